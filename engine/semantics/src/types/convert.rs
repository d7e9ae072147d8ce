//! Conversions in assignment, invocation and numeric contexts (JLS 5.2, 5.3 and 5.6).

use super::subtype::widens;
use super::{Primitive, Subtyping, Type};
use crate::{ClassId, Constant, Program};

/// Each allows all that the one before does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Context {
    Strict,
    /// Adds boxing and unboxing.
    Loose,
    /// Adds the narrowing of constants.
    Assignment,
}

/// Binary numeric promotion. With itself or `int` as the second type, it is unary numeric promotion.
pub(crate) fn promote(a: Primitive, b: Primitive) -> Primitive {
    a.max(b).max(Primitive::Int)
}

impl Type {
    /// The box of a primitive type. Any other type is left alone.
    pub fn boxed(&self) -> Self {
        self.primitive().map_or_else(|| self.clone(), |primitive| Self::raw(ClassId::box_of(primitive)))
    }
}

impl Constant {
    /// Whether this value, of type `from`, is an `int` or less that the narrower type `to` can hold.
    pub(crate) fn narrows(&self, from: &Type, to: Primitive) -> bool {
        let is_small = |primitive| (Primitive::Byte..=Primitive::Int).contains(&primitive);
        from.primitive().is_some_and(is_small) && is_small(to) && self.convert(to).as_ref() == Some(self)
    }
}

impl Subtyping<'_> {
    pub fn compatible(&mut self, from: &Type, to: &Type, context: Context) -> bool {
        match (from, to) {
            (Type::Error, other) | (other, Type::Error) => self.poison(other),
            (Type::Void, _) | (_, Type::Void) => false,
            (Type::Primitive(from), Type::Primitive(to)) => widens(*from, *to),
            (Type::Primitive(_), _) => context > Context::Strict && self.subtype(&from.boxed(), to),
            (Type::Inference(_), Type::Primitive(_)) => context > Context::Strict && self.subtype(from, &to.boxed()),
            (_, Type::Primitive(to)) => {
                context > Context::Strict && self.program.unboxed(from).is_some_and(|from| widens(from, *to))
            }
            _ => self.convertible(from, to),
        }
    }
}

impl Program {
    /// Whether any value of type `from` may be assigned to a variable of type `to`.
    pub fn is_assignable(&self, from: &Type, to: &Type) -> bool {
        Subtyping::new(self).compatible(from, to, Context::Assignment)
    }

    /// What a box, or a variable bounded by one, unboxes to.
    pub fn unboxed(&self, ty: &Type) -> Option<Primitive> {
        match ty {
            Type::Class(class, _) => class.boxed(),
            Type::Variable(_) | Type::Intersection(_) => {
                self.concrete_bounds(ty).iter().find_map(|bound| bound.class()?.boxed())
            }
            _ => None,
        }
    }

    /// The type if it is primitive, or else what it unboxes to.
    pub fn as_primitive(&self, ty: &Type) -> Option<Primitive> {
        ty.primitive().or_else(|| self.unboxed(ty))
    }
}
