//! Subtyping (JLS 4.10), which doubles as the reduction of constraints between types (18.2.3 and 18.2.4).

use super::{Primitive, Type, Wildcard};
use crate::{ClassId, Program};

/// Subtyping with wildcards is undecidable, so a question this deep is answered with yes, as a recurring one is.
const MAX_DEPTH: u32 = 40;
/// The most comparisons spent on one question.
const MAX_STEPS: u32 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    /// The type is an upper bound of the variable.
    Upper,
    Lower,
}

/// What an inference variable must satisfy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bound {
    pub variable: u32,
    pub relation: Relation,
    pub ty: Type,
}

/// Answers questions about types. Where they hold inference variables, yes means: provided that `bounds` hold.
pub(crate) struct Subtyping<'p> {
    pub(super) program: &'p Program,
    pub bounds: Vec<Bound>,
    /// Some answer relied on unchecked conversion.
    pub is_unchecked: bool,
    depth: u32,
    steps: u32,
}

impl<'p> Subtyping<'p> {
    pub fn new(program: &'p Program) -> Self {
        Self { program, bounds: Vec::new(), is_unchecked: false, depth: 0, steps: 0 }
    }

    fn bound(&mut self, variable: u32, relation: Relation, ty: &Type) -> bool {
        let is_possible = ty.is_reference() && !ty.is_wildcard();
        if is_possible {
            self.bounds.push(Bound { variable, relation, ty: ty.clone() });
        }
        is_possible
    }

    pub fn push(&mut self, variable: &Type, relation: Relation, ty: &Type) {
        if let Type::Inference(variable) = variable {
            self.bound(*variable, relation, ty);
        }
    }

    /// Hands over the bounds found so far, and starts on a new question.
    pub fn take_bounds(&mut self) -> impl Iterator<Item = Bound> {
        self.steps = 0;
        self.bounds.drain(..)
    }

    /// Whether `subject` can have `ty` as a bound of the given kind.
    pub fn relate(&mut self, subject: &Type, relation: Relation, ty: &Type) -> bool {
        match relation {
            Relation::Equal => self.same(subject, ty),
            Relation::Upper => self.convertible(subject, ty),
            Relation::Lower => self.convertible(ty, subject),
        }
    }

    /// Whatever meets an erroneous type is itself erroneous, so that it causes no second message.
    pub fn poison(&mut self, ty: &Type) -> bool {
        ty.mentions(&mut |part| {
            if let Type::Inference(variable) = part {
                self.bound(*variable, Relation::Equal, &Type::Error);
            }
            false
        });
        true
    }

    /// Whether `from` is a subtype of `to`, or becomes one by unchecked conversion (JLS 5.1.9).
    pub fn convertible(&mut self, from: &Type, to: &Type) -> bool {
        match (from, to) {
            (Type::Array(from), Type::Array(to)) if from.is_reference() && to.is_reference() => {
                self.convertible(from, to)
            }
            (_, Type::Class(class, arguments))
                if !arguments.is_empty()
                    && self.program.as_super(from, *class).is_some_and(|it| it.arguments().is_empty()) =>
            {
                self.is_unchecked |= !self.program.is_reifiable(to);
                true
            }
            _ => self.subtype(from, to),
        }
    }

    pub fn subtype(&mut self, sub: &Type, sup: &Type) -> bool {
        if matches!(sup, Type::Class(_, arguments) if !arguments.is_empty())
            && sub.has_wildcard_arguments()
            && sub != sup
        {
            return self.subtype_uncaptured(&self.program.capture(sub), sup);
        }
        self.subtype_uncaptured(sub, sup)
    }

    fn subtype_uncaptured(&mut self, sub: &Type, sup: &Type) -> bool {
        if sub == sup || self.depth >= MAX_DEPTH {
            return true;
        }
        self.steps += 1;
        self.depth += 1;
        let holds = self.steps < MAX_STEPS && self.compare(sub, sup);
        self.depth -= 1;
        holds
    }

    fn compare(&mut self, sub: &Type, sup: &Type) -> bool {
        match (sub, sup) {
            (Type::Error, other) | (other, Type::Error) => self.poison(other),
            (Type::Primitive(sub), Type::Primitive(sup)) => widens(*sub, *sup),
            (Type::Primitive(_) | Type::Void, _) | (_, Type::Primitive(_) | Type::Void) => false,
            (Type::Null, _) => true,
            (_, Type::Null) => false,
            (Type::Inference(variable), _) => self.bound(*variable, Relation::Upper, sup),
            (_, Type::Inference(variable)) => self.bound(*variable, Relation::Lower, sub),
            (_, Type::Class(ClassId::OBJECT, _)) => true,
            (_, Type::Intersection(parts)) => parts.iter().all(|part| self.subtype_uncaptured(sub, part)),
            (_, Type::Variable(_)) if let Some(lower) = sup.lower_bound() => {
                self.attempt(|this| this.subtype_uncaptured(sub, &lower)) || self.by_upper_bound(sub, sup)
            }
            (Type::Variable(_) | Type::Intersection(_), _) => self.by_upper_bound(sub, sup),
            (Type::Array(sub), Type::Array(sup)) if sub.is_primitive() || sup.is_primitive() => self.same(sub, sup),
            (Type::Array(sub), Type::Array(sup)) => self.subtype_uncaptured(sub, sup),
            (Type::Class(class, _), Type::Class(ancestor, arguments)) if arguments.is_empty() => {
                self.program.is_subclass(*class, *ancestor) || self.program.is_incomplete(*class)
            }
            (_, Type::Class(ancestor, expected)) => match self.program.as_super(sub, *ancestor) {
                Some(found) => {
                    let found = found.arguments();
                    found.len() == expected.len()
                        && (0..found.len()).all(|at| self.contained(&found[at], &expected[at], *ancestor, at))
                }
                None => sub.class().is_some_and(|class| self.program.is_incomplete(class)) && self.poison(sup),
            },
            _ => false,
        }
    }

    fn by_upper_bound(&mut self, sub: &Type, sup: &Type) -> bool {
        match sub {
            Type::Variable(variable) => {
                let bound = self.program.upper_bound(variable);
                // A declared bound's wildcards stand for unknown types, as those of an expression's type do.
                if self.depth == 1 { self.subtype(&bound, sup) } else { self.subtype_uncaptured(&bound, sup) }
            }
            Type::Intersection(parts) => parts.iter().any(|part| self.attempt(|this| this.subtype(part, sup))),
            _ => false,
        }
    }

    /// Keeps no bounds from a question whose answer is no.
    fn attempt(&mut self, question: impl FnOnce(&mut Self) -> bool) -> bool {
        let mark = self.bounds.len();
        let holds = question(self);
        if !holds {
            self.bounds.truncate(mark);
        }
        holds
    }

    /// Whether `outer` contains `inner` (JLS 4.5.1), as arguments at `position` of `class`.
    fn contained(&mut self, inner: &Type, outer: &Type, class: ClassId, position: usize) -> bool {
        let Type::Wildcard(wildcard) = outer else { return self.same(inner, outer) };
        match (inner, wildcard) {
            (_, Wildcard::Unbounded) => true,
            (Type::Wildcard(inner), Wildcard::Extends(outer)) => {
                let declared = self.program.bound_of_wildcard(class, position);
                match inner {
                    Wildcard::Extends(inner) => {
                        self.attempt(|this| this.subtype_uncaptured(inner, outer))
                            || (declared != Type::OBJECT && self.subtype_uncaptured(&declared, outer))
                    }
                    _ => self.subtype_uncaptured(&declared, outer),
                }
            }
            (Type::Wildcard(Wildcard::Super(inner)), Wildcard::Super(outer)) => self.subtype_uncaptured(outer, inner),
            (Type::Wildcard(_), Wildcard::Super(_)) => false,
            (_, Wildcard::Extends(outer)) => self.subtype_uncaptured(inner, outer),
            (_, Wildcard::Super(outer)) => match inner.lower_bound() {
                Some(lower) if **outer != *inner => self.subtype_uncaptured(outer, &lower),
                _ => self.subtype_uncaptured(outer, inner),
            },
        }
    }

    /// `?` and `? extends B` are the same argument for a parameter that extends `B`.
    fn same_argument(&mut self, a: &Type, b: &Type, class: ClassId, position: usize) -> bool {
        match (a, b) {
            (any @ Type::Wildcard(Wildcard::Unbounded), bounded @ Type::Wildcard(Wildcard::Extends(_)))
            | (bounded @ Type::Wildcard(Wildcard::Extends(_)), any @ Type::Wildcard(Wildcard::Unbounded)) => {
                self.contained(any, bounded, class, position)
            }
            _ => self.same(a, b),
        }
    }

    pub fn same(&mut self, a: &Type, b: &Type) -> bool {
        match (a, b) {
            _ if a == b => true,
            (Type::Error, other) | (other, Type::Error) => self.poison(other),
            (Type::Inference(variable), other) | (other, Type::Inference(variable)) => {
                self.bound(*variable, Relation::Equal, other)
            }
            (Type::Class(a, left), Type::Class(b, right)) => {
                a == b
                    && left.len() == right.len()
                    && (0..left.len()).all(|at| self.same_argument(&left[at], &right[at], *a, at))
            }
            (Type::Array(a), Type::Array(b)) => self.same(a, b),
            (Type::Intersection(left), Type::Intersection(right)) => {
                left.len() == right.len()
                    && left.iter().all(|a| right.iter().any(|b| self.attempt(|this| this.same(a, b))))
            }
            (Type::Wildcard(a), Type::Wildcard(b)) => match (a, b) {
                (Wildcard::Extends(a), Wildcard::Extends(b)) | (Wildcard::Super(a), Wildcard::Super(b)) => {
                    self.same(a, b)
                }
                (Wildcard::Extends(bound), Wildcard::Unbounded) | (Wildcard::Unbounded, Wildcard::Extends(bound)) => {
                    self.same(bound, &Type::OBJECT)
                }
                _ => false,
            },
            _ => false,
        }
    }
}

/// Identity or widening primitive conversion (JLS 5.1.2).
pub(super) fn widens(from: Primitive, to: Primitive) -> bool {
    from == to || (from < to && from != Primitive::Boolean && to != Primitive::Char)
}

impl Program {
    pub fn is_subtype(&self, sub: &Type, sup: &Type) -> bool {
        Subtyping::new(self).subtype(sub, sup)
    }

    pub fn is_same_type(&self, a: &Type, b: &Type) -> bool {
        Subtyping::new(self).same(a, b)
    }
}
