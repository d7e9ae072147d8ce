//! Types (JLS chapter 4) and the relations between them.

mod bounds;
mod cast;
mod convert;
mod display;
mod functional;
mod lattice;
mod members;
mod overriding;
mod subtype;

use std::ops::Deref;
use std::rc::Rc;

pub use darn_syntax::ast::Primitive;

pub(crate) use self::convert::{Context, promote};
pub(crate) use self::functional::{FunctionType, NotFunctional};
pub(crate) use self::subtype::{Bound, Relation, Subtyping};
use crate::{ClassId, MethodId};

/// The most classes, variables and wildcards that one computed type may be made of.
pub(crate) const MAX_TYPE_PARTS: u32 = 1000;

/// A type. Cloning is cheap, and `==` is structural.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Primitive(Primitive),
    Void,
    Null,
    /// The arguments match [`Class::variables`](crate::Class::variables): those of enclosing instances' classes come
    /// first. A raw type has none.
    Class(ClassId, Types),
    Array(Rc<Type>),
    Variable(Variable),
    /// Only as a type argument.
    Wildcard(Wildcard),
    /// Two or more types, any class first.
    Intersection(Types),
    /// An inference variable. Never in a typed tree.
    Inference(u32),
    /// The type of a mistake that has been reported. It is compatible with everything.
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wildcard {
    Unbounded,
    Extends(Rc<Type>),
    Super(Rc<Type>),
}

/// A type variable. Declared ones are counted among their declaration's own type parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Variable {
    Class(ClassId, u16),
    Method(MethodId, u16),
    /// Made by capture conversion or by inference.
    Fresh(FreshVariables, u16),
    /// Within the bounds of [`FreshVariables`], one of those same variables. Never in a typed tree.
    Sibling(u16),
}

/// Type variables made together, whose bounds may mention each other. They equal only themselves.
#[derive(Clone, Debug)]
pub struct FreshVariables(Rc<FreshGroup>);

#[derive(Debug)]
struct FreshGroup {
    bounds: Vec<FreshBounds>,
    /// The inference variables that the bounds mention.
    unknowns: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct FreshBounds {
    /// Their greatest lower bound is the variable's upper bound.
    pub upper: Vec<Type>,
    pub lower: Option<Type>,
    /// What was captured.
    pub wildcard: Wildcard,
}

impl FreshVariables {
    pub(crate) fn new(bounds: Vec<FreshBounds>) -> Self {
        let mut unknowns = Vec::new();
        for bound in bounds.iter().flat_map(|bounds| bounds.upper.iter().chain(&bounds.lower)) {
            bound.collect_inference_variables(&mut unknowns);
        }
        Self(Rc::new(FreshGroup { bounds, unknowns }))
    }

    pub(crate) fn unknowns(&self) -> &[u32] {
        &self.0.unknowns
    }

    pub(crate) fn bounds(&self) -> &[FreshBounds] {
        &self.0.bounds
    }

    pub(crate) fn variable(&self, index: usize) -> Type {
        Type::Variable(Variable::Fresh(self.clone(), index as u16))
    }

    /// One of the group's bounds, with the variables themselves in place of [`Variable::Sibling`].
    fn close(&self, bound: &Type) -> Type {
        bound.map(&mut |ty| match ty {
            Type::Variable(Variable::Sibling(index)) => Some(self.variable(usize::from(*index))),
            _ => None,
        })
    }
}

impl PartialEq for FreshVariables {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for FreshVariables {}

/// A shared list of types.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Types(Option<Rc<[Type]>>);

impl Types {
    pub const NONE: Self = Self(None);
}

impl Deref for Types {
    type Target = [Type];

    fn deref(&self) -> &[Type] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl FromIterator<Type> for Types {
    fn from_iter<I: IntoIterator<Item = Type>>(types: I) -> Self {
        let types = types.into_iter();
        if types.size_hint().1 == Some(0) {
            return Self::NONE;
        }
        Self(Some(types.collect::<Rc<[Type]>>()).filter(|types| !types.is_empty()))
    }
}

impl Type {
    pub const BOOLEAN: Self = Self::Primitive(Primitive::Boolean);
    pub const INT: Self = Self::Primitive(Primitive::Int);
    pub const OBJECT: Self = Self::raw(ClassId::OBJECT);
    pub const STRING: Self = Self::raw(ClassId::STRING);

    /// The class's type without type arguments.
    pub const fn raw(class: ClassId) -> Self {
        Self::Class(class, Types::NONE)
    }

    pub fn array_of(element: Self) -> Self {
        Self::Array(Rc::new(element))
    }

    pub fn primitive(&self) -> Option<Primitive> {
        if let Self::Primitive(primitive) = self { Some(*primitive) } else { None }
    }

    pub fn class(&self) -> Option<ClassId> {
        if let Self::Class(class, _) = self { Some(*class) } else { None }
    }

    /// An array type's component type.
    pub fn component(&self) -> Option<&Self> {
        if let Self::Array(component) = self { Some(component) } else { None }
    }

    pub fn arguments(&self) -> &[Self] {
        if let Self::Class(_, arguments) = self { arguments } else { &[] }
    }

    pub fn is_primitive(&self) -> bool {
        matches!(self, Self::Primitive(_))
    }

    /// Includes the null type.
    pub fn is_reference(&self) -> bool {
        !matches!(self, Self::Primitive(_) | Self::Void)
    }

    /// Whether [`Type::Error`] occurs anywhere in it.
    pub fn is_erroneous(&self) -> bool {
        self.mentions(&mut |ty| matches!(ty, Self::Error))
    }

    /// A type can double at each step of a program, and every pass over it would then take twice as long.
    pub(crate) fn is_too_large(&self) -> bool {
        let mut parts = 0;
        self.mentions(&mut |_| {
            parts += 1;
            parts > MAX_TYPE_PARTS
        })
    }

    /// Whether `test` holds of this type or of one written within it.
    pub(crate) fn mentions(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Class(_, parts) | Self::Intersection(parts) => parts.iter().any(|part| part.mentions(test)),
                Self::Array(inner) | Self::Wildcard(Wildcard::Extends(inner) | Wildcard::Super(inner)) => {
                    inner.mentions(test)
                }
                _ => false,
            }
    }

    pub(crate) fn extends(bound: Self) -> Self {
        Self::Wildcard(Wildcard::Extends(Rc::new(bound)))
    }

    pub(crate) fn is_declared_variable(&self) -> bool {
        matches!(self, Self::Variable(Variable::Class(..) | Variable::Method(..)))
    }

    pub(crate) fn is_wildcard(&self) -> bool {
        matches!(self, Self::Wildcard(_))
    }

    pub(crate) fn has_wildcard_arguments(&self) -> bool {
        self.arguments().iter().any(Self::is_wildcard)
    }

    /// The members of an intersection, or else the type alone.
    pub(crate) fn conjuncts(&self) -> &[Self] {
        if let Self::Intersection(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// Replaces each variable for which `replace` has a type.
    pub(crate) fn map(&self, replace: &mut impl FnMut(&Self) -> Option<Self>) -> Self {
        match self {
            Self::Variable(_) | Self::Inference(_) => replace(self).unwrap_or_else(|| self.clone()),
            Self::Class(class, arguments) if !arguments.is_empty() => {
                Self::Class(*class, arguments.iter().map(|argument| argument.map(replace)).collect())
            }
            Self::Intersection(parts) => Self::Intersection(parts.iter().map(|part| part.map(replace)).collect()),
            Self::Array(component) => Self::array_of(match component.map(replace) {
                Self::Wildcard(Wildcard::Extends(bound)) => (*bound).clone(),
                Self::Wildcard(_) => Self::OBJECT,
                component => component,
            }),
            Self::Wildcard(Wildcard::Extends(bound)) => match bound.map(replace) {
                nested @ Self::Wildcard(Wildcard::Extends(_)) => nested,
                Self::Wildcard(_) => Self::Wildcard(Wildcard::Unbounded),
                bound => Self::extends(bound),
            },
            Self::Wildcard(Wildcard::Super(bound)) => match bound.map(replace) {
                nested @ Self::Wildcard(Wildcard::Super(_)) => nested,
                Self::Wildcard(_) => Self::Wildcard(Wildcard::Unbounded),
                bound => Self::Wildcard(Wildcard::Super(Rc::new(bound))),
            },
            _ => self.clone(),
        }
    }

    /// Replaces each of the `variables` by the type at its position in `arguments`.
    pub fn substitute(&self, variables: &[Self], arguments: &[Self]) -> Self {
        if variables.is_empty() {
            return self.clone();
        }
        self.map(&mut |ty| arguments.get(variables.iter().position(|variable| variable == ty)?).cloned())
    }
}

/// A method's types as a member of some type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// The method's own type variables, each with its upper bound.
    pub variables: Vec<(Type, Type)>,
    pub parameters: Vec<Type>,
    pub result: Type,
    pub throws: Vec<Type>,
}

impl Signature {
    pub(crate) fn map(&self, mut change: impl FnMut(&Type) -> Type) -> Self {
        Self {
            variables: self.variables.iter().map(|(variable, bound)| (variable.clone(), change(bound))).collect(),
            parameters: self.parameters.iter().map(&mut change).collect(),
            result: change(&self.result),
            throws: self.throws.iter().map(change).collect(),
        }
    }

    pub(crate) fn variable_types(&self) -> Vec<Type> {
        self.variables.iter().map(|(variable, _)| variable.clone()).collect()
    }
}
