//! Annotations with their values resolved (JLS 9.7).

use crate::{ClassId, Constant, FieldId, MethodId, Name, Type};

#[derive(Clone, Debug)]
pub struct Annotation {
    pub class: ClassId,
    pub retention: Retention,
    /// Only those written, in source order.
    pub elements: Vec<(Name, ElementValue)>,
}

#[derive(Clone, Debug)]
pub enum ElementValue {
    /// With the element's type: a primitive type or `String`.
    Constant(Constant, Type),
    Enum(FieldId),
    Class(Type),
    Annotation(Annotation),
    Array(Vec<ElementValue>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Retention {
    Source,
    #[default]
    Class,
    Runtime,
}

/// A declaration whose annotations a class file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Annotated {
    Class(ClassId),
    Field(FieldId),
    Method(MethodId),
    Parameter(MethodId, usize),
    RecordComponent(ClassId, usize),
}

impl Retention {
    pub(crate) fn named(policy: &str) -> Self {
        match policy {
            "SOURCE" => Self::Source,
            "RUNTIME" => Self::Runtime,
            _ => Self::Class,
        }
    }
}

/// What the annotations on an annotation interface say about its use (JLS 9.6.3 and 9.6.4).
#[derive(Clone, Debug, Default)]
pub(crate) struct AnnotationRules {
    pub retention: Retention,
    /// Names of `ElementType` constants. `None` allows every declaration.
    pub targets: Option<Vec<Name>>,
    pub container: Option<ClassId>,
}
