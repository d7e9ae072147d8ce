//! A class's type parameters, supertypes and permitted subclasses (JLS 8.1.2 to 8.1.6, 9.1.3 and 9.1.4).

use darn_syntax::ast;

use super::SourceClass;
use crate::findings::Findings;
use crate::names::Resolver;
use crate::symbols::MAX_SUPERTYPES;
use crate::{ClassId, ClassKind, Flags, Nesting, Program, Supertypes, Type, TypeParameter};

/// The supertype that a class has without naming it.
fn implicit_parent(program: &Program, id: ClassId) -> Type {
    match program.class(id).kind {
        ClassKind::Enum => Type::Class(ClassId::ENUM, [Type::raw(id)].into_iter().collect()),
        ClassKind::Record => Type::raw(ClassId::RECORD),
        ClassKind::Annotation => Type::raw(ClassId::ANNOTATION),
        ClassKind::Class | ClassKind::Interface => Type::OBJECT,
    }
}

pub(crate) fn parents(program: &Program, id: ClassId, class: &SourceClass) -> Vec<ClassId> {
    let declaration = &class.declaration;
    let scope = class.header_scope(id);
    let written = declaration.superclass.iter().chain(&declaration.interfaces);
    let unwritten = [implicit_parent(program, id)].into_iter().chain(class.anonymous_parent.clone());
    unwritten
        .filter_map(|ty| ty.class())
        .chain(written.filter_map(|ty| Resolver::class_of(program, &scope, ty)))
        .collect()
}

pub(crate) fn supertypes(program: &Program, id: ClassId, class: &SourceClass) -> Supertypes {
    let mut supertypes = Supertypes { superclass: Some(Type::OBJECT), ..Supertypes::default() };
    let mut add = |ty: Type| match ty.class() {
        Some(parent) if program.class(parent).is_interface() => supertypes.interfaces.push(ty),
        Some(_) => supertypes.superclass = Some(ty),
        None => supertypes.is_incomplete = true,
    };
    add(class.anonymous_parent.clone().unwrap_or_else(|| implicit_parent(program, id)));
    let declaration = &class.declaration;
    let scope = class.header_scope(id);
    let written =
        declaration.superclass.iter().map(|ty| (ty, false)).chain(declaration.interfaces.iter().map(|ty| (ty, true)));
    let mut seen = Vec::new();
    class.completing(|findings| {
        for (written, wants_interface) in written {
            let ty = Resolver { program, scope: &scope, findings }.ty(written);
            if ty.class().is_some() && seen.contains(&ty.class()) {
                findings.error(written.span, "This interface is already listed.");
            } else {
                seen.push(ty.class());
                add(if may_inherit(program, id, &ty, written, wants_interface, findings) { ty } else { Type::Error });
            }
        }
    });
    supertypes
}

fn may_inherit(
    program: &Program,
    id: ClassId,
    ty: &Type,
    written: &ast::Type,
    wants_interface: bool,
    findings: &mut Findings,
) -> bool {
    let Some(parent_id) = ty.class() else {
        if *ty != Type::Error {
            findings.error(written.span, "Only a class or an interface can be a supertype.");
        }
        return false;
    };
    let (class, parent) = (program.class(id), program.class(parent_id));
    let name = &parent.name;
    let problem = if program.enclosing_classes(parent_id).any(|it| depends_on(program, it, id))
        && class.nesting != Nesting::Local
        || program.descends_from(parent_id, id)
    {
        // Every class in the cycle loses its supertype, and one of them says why.
        if id > program.outermost(parent_id) && id > parent_id {
            return false;
        }
        format!("`{}` cannot inherit from `{name}`, because that would make it inherit from itself.", class.name)
    } else if program.lineage(parent_id).len() > MAX_SUPERTYPES {
        format!("This class has too many supertypes. The limit is {MAX_SUPERTYPES}.")
    } else if parent.is_interface() && !wants_interface {
        format!("`{name}` is an interface, so a class `implements` it and cannot extend it.")
    } else if !parent.is_interface() && wants_interface && class.is_interface() {
        format!("`{name}` is a class, and an interface can only extend interfaces.")
    } else if !parent.is_interface() && wants_interface {
        format!("`{name}` is a class, so a class `extends` it and cannot implement it.")
    } else if parent.kind == ClassKind::Enum || matches!(parent_id, ClassId::ENUM | ClassId::RECORD) {
        format!("`{name}` cannot be extended.")
    } else if parent.flags.is_final() {
        format!("`{name}` is final, so it cannot be extended.")
    } else if parent.flags.contains(Flags::SEALED) && !program.permitted_subclasses(parent_id).contains(&id) {
        format!("`{name}` is sealed, and it does not permit `{}`.", class.name)
    } else if !program.is_class_accessible(parent_id, &class.package, class.enclosing) {
        // Resolving its name has said so.
        return false;
    } else if ty.has_wildcard_arguments() {
        "A supertype's arguments cannot be wildcards.".into()
    } else {
        return true;
    };
    findings.error(written.span, problem);
    false
}

/// Whether `class` is `other` or inherits from it (JLS 8.1.4).
fn depends_on(program: &Program, class: ClassId, other: ClassId) -> bool {
    program.source_class(class).is_some() && program.descends_from(class, other)
}

pub(crate) fn type_parameters(program: &Program, id: ClassId, class: &SourceClass) -> Vec<TypeParameter> {
    class.completing(|findings| {
        let mut resolver = Resolver { program, scope: &class.header_scope(id), findings };
        resolver.type_parameters(&class.declaration.type_parameters, program.class(id).own_variables())
    })
}

pub(crate) fn permitted_subclasses(program: &Program, id: ClassId, class: &SourceClass) -> Vec<ClassId> {
    let scope = class.header_scope(id);
    if !program.class(id).flags.contains(Flags::SEALED) {
        return Vec::new();
    } else if class.declaration.permits.is_empty() {
        return program
            .classes_in(scope.file)
            .iter()
            .copied()
            .filter(|&it| program.parents(it).contains(&id))
            .collect();
    }
    class.completing(|findings| {
        let mut permitted = Vec::new();
        for written in &class.declaration.permits {
            let ty = Resolver { program, scope: &scope, findings }.ty(written);
            let problem = match ty {
                Type::Error => continue,
                Type::Class(sub, _) if permitted.contains(&sub) => "is already listed",
                Type::Class(sub, _)
                    if program.class(sub).package != program.class(id).package && !program.has_module() =>
                {
                    "is in another package"
                }
                Type::Class(sub, arguments) if arguments.is_empty() && program.parents(sub).contains(&id) => {
                    permitted.push(sub);
                    continue;
                }
                _ => "does not directly extend or implement it",
            };
            findings.error(
                written.span,
                format!("`{}` cannot permit this class, which {problem}.", program.class(id).name),
            );
        }
        permitted
    })
}
