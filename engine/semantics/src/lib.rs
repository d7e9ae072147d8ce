//! The front half of the Java compiler: names, types and inference, from syntax trees to [typed trees](tree).
#![allow(dead_code)]

mod annotation;
mod constant;
mod symbols;
pub mod tree;
mod types;

pub use darn_syntax::ast::Name;

pub use annotation::{Annotated, Annotation, ElementValue, Retention};
pub use constant::Constant;
pub use symbols::{
    Class, ClassId, ClassKind, Field, FieldId, FieldOrigin, Flags, Location, Method, MethodId, MethodOrigin, Nesting,
    RecordComponent, Supertypes, TypeParameter,
};
pub use types::{FreshVariables, Primitive, Signature, Type, Types, Variable, Wildcard};
