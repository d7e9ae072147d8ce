//! Written types to [`Type`]s (JLS 4.3 to 4.5 and 6.5.5).
//!
//! This runs while a class's members are being entered, so it looks at no member and at no variable's bound.

use std::rc::Rc;

use darn_syntax::ast::{self, Ident, TypeKind, TypeSegment, WildcardBound};
use darn_text::{Edit, Span};

use super::{Scope, TypeLookup, closest, find_type, imports, member_class, report_unknown_class};
use crate::findings::Findings;
use crate::{ClassId, Program, Type, TypeParameter, Wildcard};

/// What may stand before a dot in a type's name.
#[derive(Clone, Debug)]
pub(crate) enum Qualifier {
    /// With its first identifier, which is the likeliest mistake if there is no such package.
    Package(String, Ident),
    Type(Type),
}

pub(crate) struct Resolver<'a> {
    pub program: &'a Program,
    pub scope: &'a Scope,
    pub findings: &'a mut Findings,
}

impl Resolver<'_> {
    fn fail(&mut self, span: Span, message: impl Into<String>) -> Type {
        self.findings.error(span, message);
        Type::Error
    }

    /// The type of a value.
    pub fn ty(&mut self, written: &ast::Type) -> Type {
        match &written.kind {
            TypeKind::Primitive(primitive) => Type::Primitive(*primitive),
            TypeKind::Named(segments) => self.named(segments, written.span),
            TypeKind::Array(component) => match self.ty(component) {
                Type::Error => Type::Error,
                component => Type::array_of(component),
            },
            TypeKind::Void => self.fail(written.span, "`void` can only be what a method returns."),
            TypeKind::Var => self.fail(written.span, "`var` cannot be used here. Write the type."),
            TypeKind::Wildcard(_) => self.fail(written.span, "A wildcard cannot be used here. Write a definite type."),
            TypeKind::Error => Type::Error,
        }
    }

    pub fn type_or_void(&mut self, written: &ast::Type) -> Type {
        if written.kind == TypeKind::Void { Type::Void } else { self.ty(written) }
    }

    pub fn reference(&mut self, written: &ast::Type) -> Type {
        let TypeKind::Primitive(primitive) = written.kind else { return self.ty(written) };
        let boxed = ClassId::box_of(primitive);
        let name = &self.program.class(boxed).name;
        self.findings.error(
            written.span,
            format!("A class is needed here, and `{}` is a primitive type. Use `{name}`.", primitive.keyword()),
        );
        self.findings.fix(format!("Change to {name}"), vec![Edit::replace(written.span, name.as_str())]);
        Type::Error
    }

    fn argument(&mut self, written: &ast::Type) -> Type {
        match &written.kind {
            TypeKind::Wildcard(WildcardBound::None) => Type::Wildcard(Wildcard::Unbounded),
            TypeKind::Wildcard(WildcardBound::Extends(bound)) => Type::extends(self.reference(bound)),
            TypeKind::Wildcard(WildcardBound::Super(bound)) => {
                Type::Wildcard(Wildcard::Super(Rc::new(self.reference(bound))))
            }
            _ => self.reference(written),
        }
    }

    /// A diamond gives the class's own variables as its arguments.
    fn named(&mut self, segments: &[TypeSegment], span: Span) -> Type {
        let mut qualifier = None;
        for (index, segment) in segments.iter().enumerate() {
            let must_be_type = index + 1 == segments.len() || segment.arguments.is_some();
            qualifier = Some(self.segment(qualifier, &segment.name, segment.arguments.as_deref(), must_be_type, span));
        }
        if let Some(Qualifier::Type(ty)) = qualifier { ty } else { Type::Error }
    }

    pub fn qualified_name(&mut self, name: &ast::QualifiedName) -> Type {
        let segments: Vec<_> =
            name.parts.iter().map(|part| TypeSegment { name: part.clone(), arguments: None }).collect();
        self.named(&segments, name.span)
    }

    /// One identifier of a name, after `qualifier`.
    pub fn segment(
        &mut self,
        qualifier: Option<Qualifier>,
        name: &Ident,
        arguments: Option<&[ast::Type]>,
        must_be_type: bool,
        span: Span,
    ) -> Qualifier {
        let program = self.program;
        let found = match &qualifier {
            _ if name.is_missing() => TypeLookup::Unknowable,
            None => find_type(program, self.scope, &name.name),
            Some(Qualifier::Package(package, _)) => {
                imports::top_level_class(program, package, &name.name).map_or(TypeLookup::NotFound, TypeLookup::Class)
            }
            Some(Qualifier::Type(Type::Class(class, _))) => member_class(program, *class, &name.name),
            Some(Qualifier::Type(Type::Error)) => TypeLookup::Unknowable,
            Some(Qualifier::Type(_)) => {
                return Qualifier::Type(self.fail(span, "A type variable has no member classes."));
            }
        };
        let is_package = |package: &str| found == TypeLookup::NotFound || program.has_package(package);
        Qualifier::Type(match (&found, qualifier) {
            (TypeLookup::NotFound | TypeLookup::Unknowable, None) if !must_be_type && is_package(&name.name) => {
                return Qualifier::Package(name.name.to_string(), name.clone());
            }
            (TypeLookup::NotFound, Some(Qualifier::Package(package, first))) if !must_be_type => {
                return Qualifier::Package(format!("{package}/{}", name.name), first);
            }
            (TypeLookup::NotFound, qualifier) => self.not_found(qualifier, name),
            (TypeLookup::Unknowable, _) => Type::Error,
            (TypeLookup::Class(class), Some(Qualifier::Type(outer))) => {
                self.class_type(*class, Some(&outer), name, arguments, span)
            }
            (TypeLookup::Class(class), _) => self.class_type(*class, None, name, arguments, span),
            (TypeLookup::Variable(variable), _) if arguments.is_none() => variable.clone(),
            (TypeLookup::Variable(_), _) => {
                self.fail(span, format!("`{}` is a type variable, so it takes no type arguments.", name.name))
            }
            (TypeLookup::NotStatic, _) => self.fail(
                name.span,
                format!("`{}` depends on an object's type arguments, so static code cannot use it.", name.name),
            ),
            (TypeLookup::Ambiguous(a, b), _) => {
                let (a, b) = (program.qualified_name(*a), program.qualified_name(*b));
                self.fail(
                    name.span,
                    format!("`{}` could mean `{a}` or `{b}`. Import one by name, or write it in full.", name.name),
                )
            }
        })
    }

    pub fn not_found(&mut self, qualifier: Option<Qualifier>, name: &Ident) -> Type {
        let program = self.program;
        // An unknown supertype may have the missing class, unless this is the very name that makes it unknown.
        let is_incomplete =
            |class| !program.entry(class).supertypes.is_busy() && program.supertypes(class).is_incomplete;
        match qualifier {
            None if self.scope.classes(program).any(|(class, _)| is_incomplete(class)) => {}
            None => report_unknown_class(program, self.scope, name, self.findings),
            Some(Qualifier::Package(package, first)) => {
                let dotted = package.replace('/', ".");
                if program.has_package(&package) {
                    self.findings
                        .error(name.span, format!("The package `{dotted}` has no class named `{}`.", name.name));
                } else if first.name.starts_with(char::is_uppercase) {
                    return self.not_found(None, &first);
                } else {
                    self.findings.error(first.span.to(name.span), format!("There is no package named `{dotted}`."));
                }
            }
            Some(Qualifier::Type(Type::Class(class, _))) if !is_incomplete(class) => {
                let similar = closest(&name.name, program.member_classes(class).iter().map(|(name, _)| name));
                let message = format!("`{}` has no member class named `{}`.", program.class(class).name, name.name);
                self.findings.misspelt(name.span, message, similar);
            }
            Some(Qualifier::Type(_)) => {}
        }
        Type::Error
    }

    /// The type of class `id` with the written `arguments`, as a member of `outer` if its name is qualified.
    pub fn class_type(
        &mut self,
        id: ClassId,
        outer: Option<&Type>,
        name: &Ident,
        arguments: Option<&[ast::Type]>,
        span: Span,
    ) -> Type {
        let program = self.program;
        let class = program.class(id);
        let package = &program.file(self.scope.file).package;
        if !program.is_class_accessible(id, package, self.scope.class) {
            let access = class.flags.access_name();
            self.findings.error(
                name.span,
                format!("The class `{}` is {access}, so it cannot be used here.", program.qualified_name(id)),
            );
        }
        let (own_count, outer_count) =
            (class.type_parameters.len(), class.variables.len() - class.type_parameters.len());
        if outer_count == 0 && outer.is_some_and(|outer| !outer.arguments().is_empty()) && !class.has_outer_instance {
            return self
                .fail(span, format!("`{}` is static, so the class before it takes no type arguments.", class.name));
        }
        let own: Vec<Type> = match arguments {
            None if own_count > 0 => return Type::raw(id),
            None => Vec::new(),
            Some(_) if own_count == 0 => {
                return self.fail(span, format!("`{}` is not generic, so it takes no type arguments.", class.name));
            }
            Some([]) => class.own_variables().to_vec(),
            Some(written) if written.len() != own_count => {
                let plural = if own_count == 1 { "" } else { "s" };
                let shape = format!("{}<{}>", class.name, class.type_parameters.join(", "));
                return self
                    .fail(span, format!("`{shape}` takes {own_count} type argument{plural}, not {}.", written.len()));
            }
            Some(written) => written.iter().map(|argument| self.argument(argument)).collect(),
        };
        let owner = class.enclosing.filter(|_| outer_count > 0).and_then(|owner| self.as_owner(outer, owner));
        let inherited = owner.as_ref().map_or(&[][..], Type::arguments);
        if inherited.len() != outer_count {
            return match arguments {
                None => Type::raw(id),
                Some(_) => self.fail(
                    span,
                    format!("`{}` has type arguments here, so the class around it needs them too.", class.name),
                ),
            };
        }
        let ty = Type::Class(id, inherited.iter().cloned().chain(own).collect());
        if arguments.is_some_and(|written| !written.is_empty()) {
            self.findings.parameterized.push((ty.clone(), span));
        }
        ty
    }

    /// `owner` as a supertype of the written `outer` type, or else of a class around the scope.
    fn as_owner(&self, outer: Option<&Type>, owner: ClassId) -> Option<Type> {
        let program = self.program;
        let of_scope = || {
            let mut around = self.scope.classes(program).map(|(class, _)| class);
            around.find(|&class| program.descends_from(class, owner)).map(|class| program.class_type(class))
        };
        program.as_super(&outer.cloned().or_else(of_scope)?, owner)
    }

    /// The declared `parameters`, whose variables are `variables`.
    pub fn type_parameters(&mut self, parameters: &[ast::TypeParameter], variables: &[Type]) -> Vec<TypeParameter> {
        let mut resolved: Vec<TypeParameter> = Vec::new();
        for parameter in parameters {
            let name = &parameter.name;
            if resolved.iter().any(|earlier| earlier.name == name.name) {
                self.findings.error(name.span, format!("There is already a type parameter named `{}`.", name.name));
            }
            let bound =
                if parameter.bounds.is_empty() { Type::OBJECT } else { self.intersection(&parameter.bounds, true) };
            resolved.push(TypeParameter { name: name.name.clone(), bound });
        }
        for (index, parameter) in parameters.iter().enumerate() {
            let next = |&at: &usize| variables.iter().position(|variable| *variable == resolved[at].bound);
            if std::iter::successors(next(&index), next).take(parameters.len()).any(|at| at == index) {
                resolved[index].bound =
                    self.fail(parameter.span, format!("`{}` cannot be its own bound.", parameter.name.name));
            }
        }
        resolved
    }

    /// `A & B & C`, in a type parameter's bound or in a cast.
    pub fn intersection(&mut self, written: &[ast::Type], is_bound: bool) -> Type {
        let mut parts: Vec<Type> = Vec::new();
        for part in written {
            let ty = if is_bound || written.len() > 1 { self.reference(part) } else { self.ty(part) };
            let is_interface = ty.class().is_some_and(|class| self.program.class(class).is_interface());
            let problem = match &ty {
                Type::Error => return Type::Error,
                Type::Array(_) if is_bound || written.len() > 1 => "An array type cannot be used here.",
                Type::Variable(_) if written.len() > 1 => "A type variable cannot be joined to other types with `&`.",
                _ if !parts.is_empty() && !is_interface => "Only interfaces can follow `&`.",
                _ if parts.iter().any(|earlier| earlier.class() == ty.class()) => "This interface is already listed.",
                _ => {
                    parts.push(ty);
                    continue;
                }
            };
            return self.fail(part.span, problem);
        }
        Type::intersection(parts)
    }

    /// The class that a written type names, without resolving its arguments or reporting anything.
    pub fn class_of(program: &Program, scope: &Scope, written: &ast::Type) -> Option<ClassId> {
        let TypeKind::Named(segments) = &written.kind else { return None };
        let mut package: Vec<&str> = Vec::new();
        let mut class = None;
        for TypeSegment { name, .. } in segments {
            let found = match class {
                Some(class) => member_class(program, class, &name.name),
                None if package.is_empty() => find_type(program, scope, &name.name),
                None => imports::top_level_class(program, &package.join("/"), &name.name)
                    .map_or(TypeLookup::NotFound, TypeLookup::Class),
            };
            match found {
                TypeLookup::Class(found) => class = Some(found),
                _ if class.is_none() => package.push(&name.name),
                _ => return None,
            }
        }
        class
    }
}
