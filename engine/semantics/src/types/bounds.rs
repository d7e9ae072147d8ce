//! Type variables' bounds, erasure (JLS 4.6), capture (5.1.10) and a type's supertypes.

use super::{FreshBounds, FreshVariables, Type, Variable, Wildcard};
use crate::{ClassId, Name, Program};

/// Longer chains of variables bounded by variables are cyclic, which only a malformed class file can make them.
const MAX_BOUND_CHAIN: usize = 256;

impl Type {
    /// The intersection of `parts` as they stand.
    pub(crate) fn intersection(mut parts: Vec<Self>) -> Self {
        match parts.len() {
            0 => Self::OBJECT,
            1 => parts.remove(0),
            _ => Self::Intersection(parts.into_iter().collect()),
        }
    }

    /// The lower bound of a captured or inferred variable.
    pub(crate) fn lower_bound(&self) -> Option<Self> {
        let Self::Variable(Variable::Fresh(group, index)) = self else { return None };
        group.bounds()[usize::from(*index)].lower.as_ref().map(|lower| group.close(lower))
    }
}

impl Program {
    pub fn variable_name(&self, variable: &Variable) -> Name {
        match variable {
            Variable::Class(class, index) => self.class(*class).type_parameters.get(usize::from(*index)),
            Variable::Method(method, index) => {
                self.method(*method).type_parameters.get(usize::from(*index)).map(|parameter| &parameter.name)
            }
            Variable::Fresh(..) | Variable::Sibling(_) => None,
        }
        .map_or_else(|| "?".into(), Name::clone)
    }

    pub fn upper_bound(&self, variable: &Variable) -> Type {
        let (parameters, index) = match variable {
            Variable::Class(class, index) => (self.type_parameters(*class), index),
            Variable::Method(method, index) => (&self.method(*method).type_parameters[..], index),
            Variable::Sibling(_) => return Type::OBJECT,
            Variable::Fresh(group, index) => {
                let bounds = &group.bounds()[usize::from(*index)].upper;
                return Type::intersection(bounds.iter().map(|bound| group.close(bound)).collect());
            }
        };
        parameters.get(usize::from(*index)).map_or(Type::OBJECT, |parameter| parameter.bound.clone())
    }

    /// The first upper bound that is not itself a variable. Any other type is its own.
    pub fn skip_variables(&self, ty: &Type) -> Type {
        let mut ty = ty.clone();
        for _ in 0..MAX_BOUND_CHAIN {
            let Type::Variable(variable) = &ty else { return ty };
            ty = self.upper_bound(variable);
        }
        Type::Error
    }

    /// The class and array types whose members a value of type `ty` has.
    pub(crate) fn concrete_bounds(&self, ty: &Type) -> Vec<Type> {
        let mut found = Vec::new();
        let mut pending = vec![ty.clone()];
        for _ in 0..MAX_BOUND_CHAIN {
            match pending.pop() {
                None => break,
                Some(Type::Variable(variable)) => pending.push(self.upper_bound(&variable)),
                Some(Type::Intersection(parts)) => pending.extend(parts.iter().rev().cloned()),
                Some(other) => found.push(other),
            }
        }
        found
    }

    pub fn erasure(&self, ty: &Type) -> Type {
        match ty {
            Type::Class(class, _) => Type::raw(*class),
            Type::Array(component) if component.is_primitive() => ty.clone(),
            Type::Array(component) => Type::array_of(self.erasure(component)),
            Type::Variable(_) | Type::Intersection(_) => match self.concrete_bounds(ty).first() {
                Some(first) => self.table.nested(|| self.erasure(first)).unwrap_or(Type::OBJECT),
                None => Type::OBJECT,
            },
            Type::Wildcard(Wildcard::Extends(bound)) => self.erasure(bound),
            Type::Wildcard(_) | Type::Inference(_) => Type::OBJECT,
            Type::Primitive(_) | Type::Void | Type::Null | Type::Error => ty.clone(),
        }
    }

    pub(crate) fn is_raw(&self, ty: &Type) -> bool {
        matches!(ty, Type::Class(class, arguments) if arguments.is_empty() && !self.class(*class).variables.is_empty())
    }

    /// Whether nothing of the type is lost to erasure (JLS 4.7).
    pub(crate) fn is_reifiable(&self, ty: &Type) -> bool {
        match ty {
            Type::Class(_, arguments) => {
                arguments.iter().all(|it| matches!(it, Type::Wildcard(Wildcard::Unbounded) | Type::Error))
            }
            Type::Array(component) => self.is_reifiable(component),
            Type::Variable(_) | Type::Intersection(_) => false,
            _ => true,
        }
    }

    /// `ty`, which is written in terms of the variables of `site`'s class, as `site` sees it.
    pub(crate) fn as_member_of(&self, site: &Type, ty: &Type) -> Type {
        match site {
            _ if self.is_raw(site) => self.erasure(ty),
            Type::Class(class, arguments) => ty.substitute(&self.class(*class).variables, arguments),
            _ => ty.clone(),
        }
    }

    /// The supertype of `ty` whose class is `ancestor`.
    pub fn as_super(&self, ty: &Type, ancestor: ClassId) -> Option<Type> {
        match ty {
            Type::Class(class, _) if *class == ancestor => Some(ty.clone()),
            Type::Class(class, _) => {
                let ancestry = self.ancestry(*class)?;
                let supertype = &ancestry.types[ancestry.classes.iter().position(|&it| it == ancestor)?];
                Some(if supertype.arguments().is_empty() {
                    supertype.clone()
                } else {
                    self.as_member_of(ty, supertype)
                })
            }
            Type::Array(_) => matches!(ancestor, ClassId::OBJECT | ClassId::CLONEABLE | ClassId::SERIALIZABLE)
                .then(|| Type::raw(ancestor)),
            Type::Variable(_) | Type::Intersection(_) => {
                self.concrete_bounds(ty).iter().find_map(|bound| self.as_super(bound, ancestor))
            }
            _ => None,
        }
    }

    /// The declared bound of the variable at `index` in [`Class::variables`](crate::Class::variables).
    pub(crate) fn declared_bound(&self, class: ClassId, index: usize) -> Type {
        match self.class(class).variables.get(index) {
            Some(Type::Variable(variable)) => self.upper_bound(variable),
            _ => Type::OBJECT,
        }
    }

    /// What is known of any argument at `index` of `class`, whatever the other arguments are.
    pub(crate) fn bound_of_wildcard(&self, class: ClassId, index: usize) -> Type {
        let is_variable = |ty: &Type| matches!(ty, Type::Variable(_));
        let loosen = |argument: &Type| {
            if argument.mentions(&mut |it| is_variable(it)) {
                Type::Wildcard(Wildcard::Unbounded)
            } else {
                argument.clone()
            }
        };
        let loosened = |bound: &Type| match bound {
            Type::Class(class, arguments) => Type::Class(*class, arguments.iter().map(loosen).collect()),
            _ => self.erasure(bound),
        };
        Type::intersection(self.declared_bound(class, index).conjuncts().iter().map(loosened).collect())
    }

    /// Replaces each wildcard argument by a fresh type variable.
    pub fn capture(&self, ty: &Type) -> Type {
        let Type::Class(class, arguments) = ty else { return ty.clone() };
        if !ty.has_wildcard_arguments() {
            return ty.clone();
        }
        let mut count = 0;
        let mut sibling = || {
            count += 1;
            Type::Variable(Variable::Sibling(count - 1))
        };
        let open: Vec<Type> =
            arguments.iter().map(|it| if it.is_wildcard() { sibling() } else { it.clone() }).collect();
        let bounds_of = |(index, argument): (usize, &Type)| {
            let Type::Wildcard(wildcard) = argument else { return None };
            let declared = self.declared_bound(*class, index).substitute(&self.class(*class).variables, &open);
            let (upper, lower) = match wildcard {
                Wildcard::Unbounded => (declared.conjuncts().to_vec(), None),
                Wildcard::Super(bound) => (declared.conjuncts().to_vec(), Some((**bound).clone())),
                Wildcard::Extends(bound) => (self.meet(&[(**bound).clone(), declared]), None),
            };
            Some(FreshBounds { upper, lower, wildcard: wildcard.clone() })
        };
        let group = FreshVariables::new(arguments.iter().enumerate().filter_map(bounds_of).collect());
        let close = |argument: &Type| match argument {
            // `? super T` for a parameter that extends `T` can only be `T`.
            Type::Variable(Variable::Sibling(index))
                if let FreshBounds { upper, lower: Some(lower), .. } = &group.bounds()[usize::from(*index)]
                    && *upper == [lower.clone()] =>
            {
                lower.clone()
            }
            _ => group.close(argument),
        };
        Type::Class(*class, open.iter().map(close).collect())
    }

    pub fn is_checked_exception(&self, ty: &Type) -> bool {
        let is_a = |class| self.is_subtype(ty, &Type::raw(class));
        !is_a(ClassId::RUNTIME_EXCEPTION) && !is_a(ClassId::ERROR)
    }
}
