//! Functional interfaces and their function types (JLS 9.8 and 9.9).

use super::{Relation, Signature, Subtyping, Type, Wildcard};
use crate::{ClassId, ClassKind, Flags, MethodId, Program};

#[derive(Clone, Debug)]
pub(crate) struct FunctionType {
    /// The functional interface, without wildcards.
    pub interface: Type,
    pub method: MethodId,
    pub signature: Signature,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NotFunctional {
    NotAnInterface,
    NoAbstractMethod,
    SeveralAbstractMethods,
    Sealed,
    /// Because of a mistake that has been reported.
    Unknown,
}

impl Program {
    /// The abstract methods of an interface, or an intersection of them, leaving out those that `Object` has too.
    fn own_abstract_methods(&self, ty: &Type) -> Vec<MethodId> {
        let is_of_object = |id: MethodId| {
            let method = self.method(id);
            self.methods_named(ClassId::OBJECT, &method.name)
                .map(|it| self.method(it))
                .any(|it| it.flags.contains(Flags::PUBLIC) && it.parameters == method.parameters)
        };
        let classes = ty.conjuncts().iter().filter_map(Type::class);
        classes.flat_map(|class| self.abstract_methods(class)).copied().filter(|&id| !is_of_object(id)).collect()
    }

    /// Every abstract method that a lambda of type `ty` implements, those overridden by other abstract ones included.
    pub fn functional_methods(&self, ty: &Type) -> Vec<MethodId> {
        let mut methods = self.own_abstract_methods(ty);
        for method in methods.clone() {
            for &ancestor in self.ancestors(method.class) {
                for other in self.methods_named(ancestor, &self.method(method).name) {
                    let is_abstract = self.method(other).flags.is_abstract();
                    if is_abstract && !methods.contains(&other) && self.overrides(method, other, method.class) {
                        methods.push(other);
                    }
                }
            }
        }
        methods
    }

    pub(crate) fn function_type(&self, ty: &Type) -> Result<FunctionType, NotFunctional> {
        for part in ty.conjuncts().iter().filter(|part| **part != Type::OBJECT || *part == ty) {
            let id = match part {
                Type::Class(id, _) if !self.is_incomplete(*id) => *id,
                Type::Class(..) | Type::Error => return Err(NotFunctional::Unknown),
                _ => return Err(NotFunctional::NotAnInterface),
            };
            if self.class(id).kind != ClassKind::Interface {
                return Err(NotFunctional::NotAnInterface);
            } else if self.class(id).flags.contains(Flags::SEALED) {
                return Err(NotFunctional::Sealed);
            }
        }
        let interface = Type::intersection(ty.conjuncts().iter().map(|part| self.without_wildcards(part)).collect());
        let mut methods: Vec<_> =
            self.own_abstract_methods(ty).into_iter().map(|id| (id, self.member_signature(&interface, id))).collect();
        let stands_for_all = |(id, signature): &(MethodId, Signature)| {
            methods.iter().all(|(other_id, other)| {
                other_id == id
                    || (self.method(*id).name == self.method(*other_id).name
                        && self.is_subsignature(signature, other)
                        && self.is_return_substitutable(signature, other))
            })
        };
        let chosen = match methods.iter().position(stands_for_all) {
            Some(chosen) => chosen,
            None if methods.is_empty() => return Err(NotFunctional::NoAbstractMethod),
            None => return Err(NotFunctional::SeveralAbstractMethods),
        };
        let (method, mut signature) = methods.swap_remove(chosen);
        for (_, other) in &methods {
            signature.throws = self.thrown_by_both(&signature.throws, &other.throws);
        }
        Ok(FunctionType { interface, method, signature })
    }

    /// The exceptions that two `throws` clauses both allow.
    pub(crate) fn thrown_by_both(&self, these: &[Type], those: &[Type]) -> Vec<Type> {
        let allows = |clause: &[Type], ty: &Type| clause.iter().any(|allowed| self.is_subtype(ty, allowed));
        let narrower = those.iter().filter(|ty| allows(these, ty) && !these.contains(ty));
        these.iter().filter(|ty| allows(those, ty)).chain(narrower).cloned().collect()
    }

    /// The non-wildcard parameterisation.
    fn without_wildcards(&self, ty: &Type) -> Type {
        let (Type::Class(class, arguments), true) = (ty, ty.has_wildcard_arguments()) else { return ty.clone() };
        let variables = &self.class(*class).variables;
        let argument = |(index, argument): (usize, &Type)| {
            let Type::Wildcard(wildcard) = argument else { return argument.clone() };
            let declared = self.declared_bound(*class, index);
            let is_recursive = declared.mentions(&mut |part| variables.contains(part));
            match wildcard {
                Wildcard::Super(bound) => (**bound).clone(),
                Wildcard::Extends(bound) if is_recursive || matches!(**bound, Type::Inference(_)) => (**bound).clone(),
                Wildcard::Extends(bound) => Type::intersection(self.meet(&[(**bound).clone(), declared])),
                Wildcard::Unbounded if is_recursive => self.erasure(&declared),
                Wildcard::Unbounded => declared,
            }
        };
        Type::Class(*class, arguments.iter().enumerate().map(argument).collect())
    }

    /// The parameterisation of `ty` whose function type has the `parameters` of an explicitly typed lambda (JLS 18.5.3).
    pub(crate) fn parameterize_for(&self, ty: &Type, parameters: &[Type]) -> Type {
        let (Type::Class(class, arguments), true) = (ty, ty.has_wildcard_arguments()) else { return ty.clone() };
        let unknown = Type::Class(*class, (0..arguments.len() as u32).map(Type::Inference).collect());
        let Ok(function) = self.function_type(&unknown) else { return ty.clone() };
        let mut subtyping = Subtyping::new(self);
        for (declared, written) in function.signature.parameters.iter().zip(parameters) {
            subtyping.same(declared, written);
        }
        let argument = |(argument, variable): (&Type, u32)| {
            let found = subtyping.bounds.iter().find(|it| it.variable == variable && it.relation == Relation::Equal);
            found.map_or(argument, |bound| &bound.ty).clone()
        };
        Type::Class(*class, arguments.iter().zip(0..).map(argument).collect())
    }
}
