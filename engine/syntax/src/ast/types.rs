use darn_text::Span;

use super::{Annotation, Ident};

/// A type as written. Annotations inside a type are read and dropped; those before it are in the modifiers.
#[derive(Clone, Debug, PartialEq)]
pub struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TypeKind {
    Primitive(Primitive),
    Void,
    /// Only for a local variable, a lambda's parameter or a pattern.
    Var,
    /// A class or type variable, perhaps qualified: `java.util.Map<K, V>.Entry`. Never empty.
    Named(Vec<TypeSegment>),
    Array(Box<Type>),
    /// Only as a type argument.
    Wildcard(WildcardBound),
    Error,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TypeSegment {
    pub name: Ident,
    /// `Some` and empty is the diamond, `<>`, which only follows `new`.
    pub arguments: Option<Vec<Type>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum WildcardBound {
    None,
    Extends(Box<Type>),
    Super(Box<Type>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Primitive {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

impl Primitive {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Boolean => "boolean",
            Self::Byte => "byte",
            Self::Short => "short",
            Self::Char => "char",
            Self::Int => "int",
            Self::Long => "long",
            Self::Float => "float",
            Self::Double => "double",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TypeParameter {
    pub annotations: Vec<Annotation>,
    pub name: Ident,
    pub bounds: Vec<Type>,
    pub span: Span,
}
