//! Least upper bounds (JLS 4.10.4), greatest lower bounds (5.1.10) and upward projection (4.10.5).

use std::rc::Rc;

use super::{Type, Variable, Wildcard};
use crate::{ClassId, Program};

/// How deeply a least upper bound's type arguments nest before an unbounded wildcard ends the infinite type.
const MAX_LUB_DEPTH: u32 = 2;

const UNBOUNDED: Type = Type::Wildcard(Wildcard::Unbounded);

impl Program {
    /// The members of the greatest lower bound, any class first.
    pub(crate) fn meet(&self, types: &[Type]) -> Vec<Type> {
        let mut parts: Vec<Type> = Vec::new();
        let is_open = |ty: &Type| matches!(ty, Type::Inference(_));
        // Of two types of one class, or where one is a subclass of the other, the first or the subclass says the most.
        let implies = |a: &Type, b: &Type| match b {
            _ if is_open(a) || is_open(b) => a == b || *b == Type::OBJECT,
            Type::Class(class, arguments) => {
                self.as_super(a, *class).is_some_and(|it| arguments.is_empty() || !it.arguments().is_empty())
            }
            _ => self.is_subtype(a, b),
        };
        for ty in types.iter().flat_map(Type::conjuncts) {
            let is_sharper = |part: &Type| {
                part != ty && part.class() == ty.class() && part.has_wildcard_arguments() && self.is_subtype(ty, part)
            };
            if !parts.iter().any(|part| implies(part, ty) && !is_sharper(part)) {
                parts.retain(|part| !implies(ty, part));
                parts.push(ty.clone());
            }
        }
        parts.sort_by_key(|part| part.class().is_some_and(|class| self.class(class).is_interface()));
        parts
    }

    /// `None` if no class could extend them all.
    pub(crate) fn glb(&self, types: &[Type]) -> Option<Type> {
        if types.contains(&Type::Error) {
            return Some(Type::Error);
        }
        let parts = self.meet(types);
        let is_interface = |ty: &Type| ty.class().is_some_and(|class| self.class(class).is_interface());
        if parts.iter().filter(|part| !is_interface(part)).count() <= 1 {
            return Some(Type::intersection(parts));
        }
        // A captured `? super T` has a known subtype, which may serve in its place.
        let lowered: Vec<Type> = parts.iter().map(|part| part.lower_bound().unwrap_or_else(|| part.clone())).collect();
        if lowered == parts { None } else { self.glb(&lowered) }
    }

    pub(crate) fn lub(&self, types: &[Type]) -> Type {
        self.lub_within(types, 0)
    }

    fn lub_within(&self, types: &[Type], depth: u32) -> Type {
        let types: Vec<&Type> = types.iter().filter(|ty| **ty != Type::Null).collect();
        let Some(first) = types.first() else { return Type::Null };
        if types.contains(&&Type::Error) {
            return Type::Error;
        } else if let Some(top) = types.iter().find(|top| types.iter().all(|ty| self.is_subtype(ty, top))) {
            return (*top).clone();
        }
        let component = |ty: &&Type| self.skip_variables(ty).component().filter(|it| it.is_reference()).cloned();
        if let Some(components) = types.iter().map(component).collect::<Option<Vec<_>>>() {
            return Type::array_of(self.lub_within(&components, depth));
        }
        let mut shared = self.erased_supertypes(first);
        shared.retain(|&class| types.iter().all(|ty| self.as_super(ty, class).is_some()));
        let is_minimal = |&&class: &&ClassId| !shared.iter().any(|&it| it != class && self.is_subclass(it, class));
        let candidate = |&class: &ClassId| {
            let relevant = types.iter().filter_map(|ty| self.as_super(ty, class));
            relevant.reduce(|a, b| self.merge(class, &a, &b, depth))
        };
        let mut parts: Vec<Type> = shared.iter().filter(is_minimal).filter_map(candidate).collect();
        parts.sort_by_key(|part| part.class().is_some_and(|class| self.class(class).is_interface()));
        Type::intersection(parts)
    }

    pub(crate) fn erased_supertypes(&self, ty: &Type) -> Vec<ClassId> {
        let mut classes = Vec::new();
        for bound in self.concrete_bounds(ty) {
            let ancestors = match bound {
                Type::Class(class, _) => self.ancestors(class),
                _ => &[ClassId::OBJECT, ClassId::SERIALIZABLE, ClassId::CLONEABLE],
            };
            for ancestor in ancestors {
                if !classes.contains(ancestor) {
                    classes.push(*ancestor);
                }
            }
        }
        classes
    }

    /// The least parameterisation of `class` that contains both.
    fn merge(&self, class: ClassId, a: &Type, b: &Type, depth: u32) -> Type {
        let upper = |ty: &Type| match ty {
            Type::Wildcard(Wildcard::Extends(bound)) => (**bound).clone(),
            Type::Wildcard(_) => Type::OBJECT,
            _ => ty.clone(),
        };
        let contains = |outer: &Type, inner: &Type| match (outer, inner) {
            (Type::Wildcard(Wildcard::Super(outer)), Type::Wildcard(Wildcard::Super(inner))) => {
                self.is_subtype(outer, inner)
            }
            (Type::Wildcard(Wildcard::Super(outer)), _) => !inner.is_wildcard() && self.is_subtype(outer, inner),
            _ => self.is_same_type(outer, inner),
        };
        let argument = |(a, b): (&Type, &Type)| match () {
            () if contains(a, b) => a.clone(),
            () if contains(b, a) => b.clone(),
            () if depth >= MAX_LUB_DEPTH => UNBOUNDED,
            () => match self.lub_within(&[upper(a), upper(b)], depth + 1) {
                Type::Class(ClassId::OBJECT, _) => UNBOUNDED,
                bound => Type::extends(bound),
            },
        };
        Type::Class(class, a.arguments().iter().zip(b.arguments()).map(argument).collect())
    }

    /// The nearest supertype that mentions no captured or inferred variable.
    pub fn upward_projection(&self, ty: &Type) -> Type {
        self.project_up(ty, &mut Vec::new())
    }

    fn project_up(&self, ty: &Type, open: &mut Vec<Type>) -> Type {
        match ty {
            _ if !has_fresh_variable(ty) => ty.clone(),
            Type::Variable(_) if open.contains(ty) => Type::OBJECT,
            Type::Variable(variable) => {
                open.push(ty.clone());
                let projected = self.project_up(&self.upper_bound(variable), open);
                open.pop();
                projected
            }
            Type::Array(component) => Type::array_of(self.project_up(component, open)),
            Type::Intersection(parts) => {
                Type::intersection(self.meet(&parts.iter().map(|part| self.project_up(part, open)).collect::<Vec<_>>()))
            }
            Type::Class(class, arguments) => {
                Type::Class(*class, arguments.iter().map(|it| self.project_argument(it, open)).collect())
            }
            _ => ty.clone(),
        }
    }

    fn project_argument(&self, argument: &Type, open: &mut Vec<Type>) -> Type {
        let (upper, lower) = match argument {
            _ if !has_fresh_variable(argument) => return argument.clone(),
            Type::Wildcard(Wildcard::Extends(bound)) => (self.project_up(bound, open), None),
            Type::Wildcard(Wildcard::Super(bound)) => (Type::OBJECT, project_down(bound)),
            _ => (self.project_up(argument, open), project_down(argument)),
        };
        match lower {
            _ if upper != Type::OBJECT => Type::extends(upper),
            Some(lower) => Type::Wildcard(Wildcard::Super(Rc::new(lower))),
            None => UNBOUNDED,
        }
    }
}

fn project_down(ty: &Type) -> Option<Type> {
    if has_fresh_variable(ty) { project_down(&ty.lower_bound()?) } else { Some(ty.clone()) }
}

fn has_fresh_variable(ty: &Type) -> bool {
    ty.mentions(&mut |part| matches!(part, Type::Variable(Variable::Fresh(..))))
}
