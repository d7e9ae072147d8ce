//! Field and method descriptors (JVMS 4.3). They are checked when read from a file, and trusted after that.

use super::{Malformed, Parsed};

const MALFORMED: Malformed = Malformed("a descriptor is malformed");

/// How a value is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Boolean,
    Byte,
    Char,
    Short,
    Int,
    Long,
    Float,
    Double,
    Reference,
}

impl Type {
    pub const PRIMITIVES: [Self; 8] =
        [Self::Boolean, Self::Byte, Self::Char, Self::Short, Self::Int, Self::Long, Self::Float, Self::Double];

    /// The type of a field descriptor.
    pub fn of(descriptor: &str) -> Self {
        match descriptor.as_bytes().first() {
            Some(b'Z') => Self::Boolean,
            Some(b'B') => Self::Byte,
            Some(b'C') => Self::Char,
            Some(b'S') => Self::Short,
            Some(b'I') => Self::Int,
            Some(b'J') => Self::Long,
            Some(b'F') => Self::Float,
            Some(b'D') => Self::Double,
            _ => Self::Reference,
        }
    }

    /// The type that the JVM computes in: `Int` for all that is narrower.
    pub fn widened(self) -> Self {
        if matches!(self, Self::Boolean | Self::Byte | Self::Char | Self::Short) { Self::Int } else { self }
    }

    pub fn is_wide(self) -> bool {
        matches!(self, Self::Long | Self::Double)
    }

    /// The local variables or stack slots that a value takes.
    pub fn slots(self) -> u16 {
        1 + u16::from(self.is_wide())
    }

    /// The base-2 logarithm of an array element's size.
    pub fn shift(self) -> u8 {
        match self {
            Self::Boolean | Self::Byte => 0,
            Self::Char | Self::Short => 1,
            Self::Int | Self::Float | Self::Reference => 2,
            Self::Long | Self::Double => 3,
        }
    }

    pub fn descriptor(self) -> &'static str {
        ["Z", "B", "C", "S", "I", "J", "F", "D", "Ljava/lang/Object;"][self as usize]
    }

    pub fn keyword(self) -> &'static str {
        ["boolean", "byte", "char", "short", "int", "long", "float", "double", "object"][self as usize]
    }

    /// The class that boxes it.
    pub fn wrapper(self) -> &'static str {
        match self {
            Self::Boolean => "java/lang/Boolean",
            Self::Byte => "java/lang/Byte",
            Self::Char => "java/lang/Character",
            Self::Short => "java/lang/Short",
            Self::Int => "java/lang/Integer",
            Self::Long => "java/lang/Long",
            Self::Float => "java/lang/Float",
            Self::Double => "java/lang/Double",
            Self::Reference => "java/lang/Object",
        }
    }
}

/// A method descriptor, split.
#[derive(Clone, Copy)]
pub struct Signature<'a> {
    parameters: &'a str,
    /// A field descriptor, or `V`.
    pub result: &'a str,
}

impl<'a> Signature<'a> {
    pub fn of(descriptor: &'a str) -> Self {
        let (parameters, result) = descriptor.get(1..).and_then(|rest| rest.split_once(')')).unwrap_or(("", "V"));
        Self { parameters, result }
    }

    pub fn parameters(self) -> impl Iterator<Item = &'a str> + Clone {
        let mut rest = self.parameters;
        std::iter::from_fn(move || {
            let parameter;
            (parameter, rest) = split_field(rest)?;
            Some(parameter)
        })
    }

    pub fn result_type(self) -> Option<Type> {
        (self.result != "V").then(|| Type::of(self.result))
    }
}

/// Splits off the field descriptor that `text` starts with.
fn split_field(text: &str) -> Option<(&str, &str)> {
    let dimensions = text.bytes().take_while(|&byte| byte == b'[').count();
    let length = match text.as_bytes().get(dimensions)? {
        b'L' => text.bytes().position(|byte| byte == b';').filter(|&end| end > dimensions + 1)? + 1,
        b'Z' | b'B' | b'C' | b'S' | b'I' | b'J' | b'F' | b'D' => dimensions + 1,
        _ => return None,
    };
    (dimensions <= 255).then(|| text.split_at(length))
}

pub fn check_field(descriptor: &str) -> Parsed<()> {
    matches!(split_field(descriptor), Some((_, ""))).then_some(()).ok_or(MALFORMED)
}

pub fn check_method(descriptor: &str) -> Parsed<()> {
    let (mut rest, result) = descriptor.strip_prefix('(').and_then(|rest| rest.split_once(')')).ok_or(MALFORMED)?;
    let mut slots = 0;
    while !rest.is_empty() && slots <= 255 {
        let parameter;
        (parameter, rest) = split_field(rest).ok_or(MALFORMED)?;
        slots += Type::of(parameter).slots();
    }
    match result {
        _ if slots > 255 => Err(Malformed("a method has too many parameters")),
        "V" => Ok(()),
        _ => check_field(result),
    }
}

/// The name by which a class file refers to a reference type: `java/lang/String`, `[I`.
pub fn class_of_descriptor(descriptor: &str) -> &str {
    descriptor.strip_prefix('L').and_then(|name| name.strip_suffix(';')).unwrap_or(descriptor)
}

pub fn descriptor_of_class(name: &str) -> String {
    if name.starts_with('[') { name.to_owned() } else { format!("L{name};") }
}

/// A type as Java source writes it: `int[]`, `java.lang.String`, `void`.
pub fn source_name(descriptor: &str) -> String {
    let element = descriptor.trim_start_matches('[');
    let name = match Type::of(element) {
        _ if element == "V" => "void".to_owned(),
        Type::Reference => class_of_descriptor(element).replace('/', "."),
        primitive => primitive.keyword().to_owned(),
    };
    name + &"[]".repeat(descriptor.len() - element.len())
}
