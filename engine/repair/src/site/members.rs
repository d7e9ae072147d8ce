//! The fields and methods that code at a site may use.

use darn_semantics::{ClassId, FieldId, Flags, MethodId, Program, Type};

use super::Site;

/// A method or constructor, with its types as seen through a receiver.
pub struct Member {
    pub id: MethodId,
    pub name: String,
    pub parameters: Vec<Type>,
    pub result: Type,
    pub is_static: bool,
    pub is_users: bool,
}

impl Site<'_> {
    /// The accessible methods and constructors of a type, nearest first, without `Object`'s and overridden ones.
    pub fn methods(&self, ty: &Type) -> Vec<Member> {
        let program = self.program;
        let Some(class) = program.erasure(ty).class() else { return Vec::new() };
        let erased = |member: &Member| member.parameters.iter().map(|ty| program.erasure(ty)).collect::<Vec<_>>();
        let mut members: Vec<Member> = Vec::new();
        let ancestors = program.ancestors(class).iter().filter(|&&ancestor| ancestor != ClassId::OBJECT);
        for id in ancestors.flat_map(|&ancestor| program.method_ids(ancestor)) {
            let method = program.method(id);
            let is_inherited =
                !method.is_constructor() && !(method.flags.is_static() && program.class(id.class).is_interface());
            if !is_accessible(program, self.place.class, id.class, method.flags) || id.class != class && !is_inherited {
                continue;
            }
            let signature = program.member_signature(ty, id);
            let concrete = |ty: &Type| if method.type_parameters.is_empty() { ty.clone() } else { program.erasure(ty) };
            let member = Member {
                id,
                name: method.name.to_string(),
                parameters: signature.parameters.iter().map(concrete).collect(),
                result: concrete(&signature.result),
                is_static: method.flags.is_static(),
                is_users: method.location.is_some(),
            };
            if !members.iter().any(|nearer| nearer.name == member.name && erased(nearer) == erased(&member)) {
                members.push(member);
            }
        }
        members
    }

    /// Whether the file calls a method of this name somewhere. People reuse what they know.
    pub fn mentions_call(&self, name: &str) -> bool {
        self.text.contains(&format!(".{name}("))
    }
}

/// The fields of a class and its superclasses that code in `from` may read, nearest first.
pub fn fields(program: &Program, from: ClassId, class: ClassId) -> impl Iterator<Item = FieldId> {
    let all = program.ancestors(class).iter().flat_map(|&ancestor| program.field_ids(ancestor));
    all.filter(move |&id| {
        let flags = program.field(id).flags;
        is_accessible(program, from, id.class, flags) && (id.class == class || !flags.is_private())
    })
}

/// JLS 6.6, less its finer points about `protected`: the compiler has the last word on each sketch.
pub fn is_accessible(program: &Program, from: ClassId, owner: ClassId, flags: Flags) -> bool {
    if flags.is_private() {
        return program.outermost(from) == program.outermost(owner);
    }
    flags.contains(Flags::PUBLIC)
        || program.class(from).package == program.class(owner).package
        || flags.contains(Flags::PROTECTED) && program.is_subclass(from, owner)
}
