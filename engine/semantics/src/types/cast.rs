//! Which casts are allowed (JLS 5.5), and which of them can be checked at run time (5.1.6.2).

use rustc_hash::FxHashSet;

use super::subtype::widens;
use super::{Primitive, Relation, Subtyping, Type, Wildcard};
use crate::{ClassId, Flags, Program};

impl Program {
    pub fn is_castable(&self, from: &Type, to: &Type) -> bool {
        match (from, to) {
            (Type::Error, _) | (_, Type::Error) => true,
            (Type::Void, _) | (_, Type::Void) => false,
            (Type::Primitive(from), Type::Primitive(to)) => {
                (*from == Primitive::Boolean) == (*to == Primitive::Boolean)
            }
            (Type::Primitive(_), _) => self.is_subtype(&from.boxed(), to),
            (Type::Null, _) => to.is_reference(),
            (_, Type::Primitive(primitive)) => match self.unboxed(from) {
                Some(unboxed) => widens(unboxed, *primitive),
                None => self.is_subtype(&to.boxed(), &self.skip_variables(from)),
            },
            (_, Type::Null) => true,
            _ => {
                let targets = self.concrete_bounds(to);
                self.concrete_bounds(from).iter().all(|from| targets.iter().all(|to| self.may_overlap(from, to)))
            }
        }
    }

    /// Whether one object could have both of these class or array types.
    fn may_overlap(&self, a: &Type, b: &Type) -> bool {
        match (a, b) {
            (Type::Array(a), Type::Array(b)) if a.is_primitive() || b.is_primitive() => self.is_same_type(a, b),
            (Type::Array(a), Type::Array(b)) => self.table.nested(|| self.is_castable(a, b)).unwrap_or(true),
            (array @ Type::Array(_), other) | (other, array @ Type::Array(_)) => self.is_subtype(array, other),
            (Type::Class(left, _), Type::Class(right, _)) => {
                let differs = |&ancestor: &ClassId| match (self.as_super(a, ancestor), self.as_super(b, ancestor)) {
                    (Some(a), Some(b)) => a.arguments().iter().zip(b.arguments()).any(|(a, b)| self.are_distinct(a, b)),
                    _ => false,
                };
                let is_generic = |class: &&ClassId| !self.class(**class).variables.is_empty();
                !self.are_disjoint(*left, *right) && !self.ancestors(*left).iter().filter(is_generic).any(differs)
            }
            _ => true,
        }
    }

    /// Whether no class can be a subclass of both (JLS 5.1.6.1).
    fn are_disjoint(&self, a: ClassId, b: ClassId) -> bool {
        let mut seen = FxHashSet::default();
        let mut pending = vec![(a, b)];
        while let Some((a, b)) = pending.pop() {
            let (first, second) = (self.class(a), self.class(b));
            if self.is_subclass(a, b) || self.is_subclass(b, a) || self.is_incomplete(a) || self.is_incomplete(b) {
                return false;
            } else if !seen.insert((a, b))
                || (first.flags | second.flags).is_final()
                || !(first.is_interface() || second.is_interface())
            {
                continue;
            }
            let (sealed, other) = match (first.flags.contains(Flags::SEALED), second.flags.contains(Flags::SEALED)) {
                (true, _) => (a, b),
                (_, true) => (b, a),
                _ => return false,
            };
            pending.extend(self.permitted_subclasses(sealed).iter().map(|&subclass| (subclass, other)));
        }
        true
    }

    /// Whether two type arguments are provably distinct (JLS 4.5).
    fn are_distinct(&self, a: &Type, b: &Type) -> bool {
        let is_open = |ty: &Type| matches!(ty, Type::Variable(_) | Type::Wildcard(_));
        let has_variable = |ty: &Type| ty.mentions(&mut |part| matches!(part, Type::Variable(_)));
        let upper = |ty: &Type| match ty {
            Type::Wildcard(Wildcard::Extends(bound)) => self.erasure(bound),
            _ => self.erasure(ty),
        };
        let lower = |ty: &Type| match ty {
            Type::Wildcard(Wildcard::Super(bound)) => Some((**bound).clone()),
            _ if is_open(ty) => ty.lower_bound(),
            _ => Some(ty.clone()),
        };
        let escapes = |low: &Type, high: &Type| match lower(low) {
            Some(low @ Type::Variable(_)) => !self.is_castable(&self.erasure(&low), &upper(high)),
            Some(low) => !self.is_subtype(&self.erasure(&low), &upper(high)),
            None => false,
        };
        match (a, b) {
            _ if is_open(a) || is_open(b) => escapes(a, b) || escapes(b, a) || !self.is_castable(&upper(a), &upper(b)),
            (Type::Array(a), Type::Array(b)) => self.are_distinct(a, b),
            (Type::Class(left, these), Type::Class(right, those))
                if left == right && (has_variable(a) || has_variable(b)) =>
            {
                these.iter().zip(those.iter()).any(|(a, b)| self.are_distinct(a, b))
            }
            _ => !self.is_same_type(a, b),
        }
    }

    /// Whether a run-time test of the erased type proves that a `from` is a `to`.
    pub(crate) fn is_checked_cast(&self, from: &Type, to: &Type) -> bool {
        if self.is_reifiable(to) || self.is_subtype(from, to) || from.is_erroneous() {
            return true;
        }
        match (self.skip_variables(from), to) {
            (Type::Array(from), Type::Array(to)) => self.is_checked_cast(&from, to),
            (from, Type::Class(class, arguments)) => self.narrowed(&from, *class).is_some_and(|known| {
                // As in javac, an enclosing class's arguments are taken on trust from any parameterised type.
                let trusted = if from.arguments().is_empty() {
                    0
                } else {
                    arguments.len().saturating_sub(self.class(*class).type_parameters.len())
                };
                let known = arguments[..trusted].iter().chain(known.arguments().iter().skip(trusted));
                self.is_subtype(&Type::Class(*class, known.cloned().collect()), to)
            }),
            _ => false,
        }
    }

    /// The most that is known of the type arguments of a `class` that is also a `from` (JLS 18.5.5).
    pub(crate) fn narrowed(&self, from: &Type, class: ClassId) -> Option<Type> {
        let variables = &self.class(class).variables;
        let unknown = Type::Class(class, (0..variables.len() as u32).map(Type::Inference).collect());
        let mut subtyping = Subtyping::new(self);
        for bound in self.concrete_bounds(from) {
            let Some(shared) = bound.class().and_then(|ancestor| self.as_super(&unknown, ancestor)) else { continue };
            if !shared.arguments().is_empty() && !bound.arguments().is_empty() {
                let pairs = self.capture(&bound);
                for (ours, theirs) in shared.arguments().iter().zip(pairs.arguments()) {
                    let is_known = !ours.mentions(&mut |part| matches!(part, Type::Inference(_)));
                    let is_open = matches!(theirs, Type::Variable(_));
                    (is_known || subtyping.same(ours, theirs) || is_open).then_some(())?;
                }
            }
        }
        let argument = |variable| {
            let found = subtyping.bounds.iter().find(|it| it.variable == variable && it.relation == Relation::Equal);
            found.map_or(Type::Wildcard(Wildcard::Unbounded), |bound| bound.ty.clone())
        };
        Some(Type::Class(class, (0..variables.len() as u32).map(argument).collect()))
    }
}
