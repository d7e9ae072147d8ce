//! What code at some place in a body could say: the questions that repair and completion ask.

use darn_syntax::ast;
use darn_text::Span;
use rustc_hash::FxHashSet;

use crate::names::Locals;
use crate::names::{Frame, Scope, TypeLookup, find_type};
use crate::tree::{Body, LocalId};
use crate::{
    ClassId, FieldId, Location, Method, MethodId, Name, Nesting, Program, Signature, Type, Variable, Wildcard,
};

/// A place in a [`Body`].
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub(crate) program: &'a Program,
    /// `None` between a class's members, where a [`Cursor`](crate::Cursor) may be.
    pub(crate) body: Option<&'a Body>,
    pub(crate) scope: &'a Scope,
}

/// A variable that its simple name stands for.
#[derive(Clone, Debug)]
pub struct VariableInScope {
    pub name: Name,
    pub ty: Type,
    pub source: VariableSource,
    /// `None` for a field inherited from the library.
    pub declared: Option<Location>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableSource {
    Local(LocalId),
    Field(FieldId),
}

impl Body {
    /// The start of the innermost statement, `for` condition, lambda body or field value that holds `span`.
    pub fn place<'a>(&'a self, program: &'a Program, span: Span) -> Option<Place<'a>> {
        Some(Place { program, body: Some(self), scope: self.scope_at(span)? })
    }

    pub(crate) fn scope_at(&self, span: Span) -> Option<&Scope> {
        let (_, scope) = self.scopes.iter().filter(|(it, _)| it.contains(span)).min_by_key(|(it, _)| it.len())?;
        Some(scope)
    }
}

impl Place<'_> {
    /// The innermost class around the place.
    pub fn class(&self) -> ClassId {
        self.scope.class.unwrap_or(ClassId::OBJECT)
    }

    /// Whether `this` may be used.
    pub fn has_this(&self) -> bool {
        self.scope.has_instance(self.program)
    }

    /// Local variables from the latest back, and each enclosing class's fields, from the inside out. Those that are
    /// shadowed, or out of reach of static code, are left out; those without a value yet are not.
    pub fn variables(&self) -> Vec<VariableInScope> {
        let program = self.program;
        let mut seen = FxHashSet::default();
        let mut found = Vec::new();
        for (frame, reach) in self.scope.walk(program, Locals::All) {
            match frame {
                Frame::Variable(local) if seen.insert(&local.name) && !reach.is_static && local.ty != Type::Void => {
                    let span = self.body.map(|body| body.local(local.id).span);
                    let declared = span.map(|span| Location { file: self.scope.file, name: span, whole: span });
                    found.push(VariableInScope {
                        name: local.name.clone(),
                        ty: local.ty.clone(),
                        source: VariableSource::Local(local.id),
                        declared,
                    });
                }
                Frame::Class(class) => {
                    for id in program.ancestors(*class).iter().flat_map(|&ancestor| program.field_ids(ancestor)) {
                        let field = program.field(id);
                        let is_in_reach = field.flags.is_static() || !(reach.is_static || reach.is_prologue);
                        if program.is_inherited(field.flags, id.class, *class)
                            && seen.insert(&field.name)
                            && is_in_reach
                        {
                            let ty = program.field_type(&program.class_type(*class), id);
                            found.push(VariableInScope {
                                name: field.name.clone(),
                                ty,
                                source: VariableSource::Field(id),
                                declared: field.location,
                            });
                        }
                    }
                }
                _ => {}
            }
        }
        found
    }

    /// The type that `var` would take from an expression here, even in a statement that has an error elsewhere.
    pub fn type_of(&self, expr: &ast::Expr) -> Type {
        let locals = self.body.map_or(&[][..], |body| &body.locals);
        self.program.upward_projection(&crate::attribute::type_of(self.program, self.scope, locals, expr))
    }

    fn site(&self, ty: &Type) -> Type {
        Type::intersection(self.program.concrete_bounds(ty).iter().map(|bound| self.program.capture(bound)).collect())
    }

    /// The fields, static or not, that may be selected here from a value of type `ty`, each with its type there. An
    /// array's `length` is not among them.
    pub fn fields_of(&self, ty: &Type) -> Vec<(FieldId, Type)> {
        let program = self.program;
        let site = self.site(ty);
        let sources = if ty.is_reference() { program.member_sources(&site) } else { Vec::new() };
        let mut seen = FxHashSet::default();
        let all =
            sources.into_iter().flat_map(|class| program.ancestors(class)).flat_map(|&class| program.field_ids(class));
        all.filter(|&id| {
            seen.insert(&program.field(id).name)
                && program.is_accessible(program.field(id).flags, id.class, &site, self.class())
        })
        .map(|id| (id, program.field_type(&site, id)))
        .collect()
    }

    /// The methods, static or not, that may be called here on a value of type `ty`, each with its signature there.
    pub fn methods_of(&self, ty: &Type) -> Vec<(MethodId, Signature)> {
        let program = self.program;
        let sources = if ty.is_reference() { program.member_sources(&self.site(ty)) } else { Vec::new() };
        let mut seen = FxHashSet::default();
        let all =
            sources.into_iter().flat_map(|class| program.ancestors(class)).flat_map(|&class| program.methods(class));
        all.filter(|it| !it.is_constructor() && seen.insert(&it.name))
            .flat_map(|it| self.overloads(ty, &it.name))
            .collect()
    }

    /// As [`methods_of`](Self::methods_of), for one name. [`Method::CONSTRUCTOR`] gives the constructors.
    pub fn overloads(&self, ty: &Type, name: &str) -> Vec<(MethodId, Signature)> {
        let program = self.program;
        let site = self.site(ty);
        let named = |class| match name {
            Method::CONSTRUCTOR => program.methods_named(class, name).collect(),
            _ => program.member_methods(class, name).to_vec(),
        };
        let mut seen = FxHashSet::default();
        let all = program.member_sources(&site).into_iter().flat_map(named);
        all.filter(|&id| {
            seen.insert(id) && program.is_accessible(program.method(id).flags, id.class, &site, self.class())
        })
        .map(|id| (id, program.member_signature(&site, id)))
        .collect()
    }

    /// The type as it can be written here, qualified only as far as it must be. `None` if it cannot be written.
    pub fn type_source(&self, ty: &Type) -> Option<String> {
        type_source(self.program, Some(self.scope), ty)
    }
}

impl Program {
    /// The type as source, with every class fully qualified unless it is local. `None` if it cannot be written.
    pub fn source_of(&self, ty: &Type) -> Option<String> {
        type_source(self, None, ty)
    }
}

/// Within a `scope`, names are as short as they can be there, and must be in reach.
pub(crate) fn type_source(program: &Program, scope: Option<&Scope>, ty: &Type) -> Option<String> {
    let source = |ty: &Type| type_source(program, scope, ty);
    Some(match ty {
        Type::Primitive(primitive) => primitive.keyword().into(),
        Type::Void => "void".into(),
        Type::Array(component) => source(component)? + "[]",
        Type::Wildcard(Wildcard::Unbounded) => "?".into(),
        Type::Wildcard(Wildcard::Extends(bound)) => format!("? extends {}", source(bound)?),
        Type::Wildcard(Wildcard::Super(bound)) => format!("? super {}", source(bound)?),
        Type::Variable(variable @ (Variable::Class(..) | Variable::Method(..))) => {
            let name = program.variable_name(variable);
            let is_in_reach = |scope| find_type(program, scope, &name) == TypeLookup::Variable(ty.clone());
            scope.is_none_or(is_in_reach).then(|| name.to_string())?
        }
        Type::Class(class, arguments) => class_source(program, scope, *class, arguments)?,
        Type::Variable(_) | Type::Null | Type::Intersection(_) | Type::Inference(_) | Type::Error => return None,
    })
}

fn class_source(program: &Program, scope: Option<&Scope>, id: ClassId, arguments: &[Type]) -> Option<String> {
    let class = program.class(id);
    let is_accessible = |scope: &Scope| program.is_class_accessible(id, &program.file(scope.file).package, scope.class);
    if class.nesting == Nesting::Anonymous || !scope.is_none_or(is_accessible) {
        return None;
    }
    let (inherited, own) = arguments.split_at(arguments.len().saturating_sub(class.type_parameters.len()));
    let is_implicit = |class| program.declaration(class).is_some_and(|it| it.is_implicit);
    let is_simple = match scope {
        Some(scope) => {
            class.variables.starts_with(inherited) && find_type(program, scope, &class.name) == TypeLookup::Class(id)
        }
        None => class.nesting == Nesting::Local || class.package.is_empty() && class.enclosing.is_none_or(is_implicit),
    };
    let name = match (class.nesting, class.enclosing) {
        _ if is_implicit(id) => return None,
        _ if is_simple => class.name.to_string(),
        (Nesting::Member, Some(outer)) => format!("{}.{}", class_source(program, scope, outer, inherited)?, class.name),
        (Nesting::TopLevel, _) if !class.package.is_empty() => program.qualified_name(id),
        _ => return None,
    };
    let own: Vec<String> = own.iter().map(|argument| type_source(program, scope, argument)).collect::<Option<_>>()?;
    Some(if own.is_empty() { name } else { format!("{name}<{}>", own.join(", ")) })
}
