//! Classes and their members, whether they come from source or from class files.

mod complete;
mod flags;
mod table;

use darn_text::{FileId, Span};

pub use darn_syntax::ast::ClassKind;

pub use self::flags::Flags;
pub(crate) use self::table::{Entry, Lease, MAX_SUPERTYPES, Members, Origin, Table};
use crate::{Name, Primitive, Type, Types};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassId(u32);

macro_rules! well_known_classes {
    ($($constant:ident = $name:literal,)*) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms)]
        enum WellKnown { $($constant,)* }

        impl ClassId {
            $(#[doc = concat!("`", $name, "`")] pub const $constant: Self = Self(WellKnown::$constant as u32);)*
        }

        const WELL_KNOWN_NAMES: &[&str] = &[$($name,)*];
    };
}

well_known_classes! {
    OBJECT = "java/lang/Object",
    STRING = "java/lang/String",
    CLASS = "java/lang/Class",
    ENUM = "java/lang/Enum",
    RECORD = "java/lang/Record",
    ITERABLE = "java/lang/Iterable",
    AUTO_CLOSEABLE = "java/lang/AutoCloseable",
    CLONEABLE = "java/lang/Cloneable",
    SERIALIZABLE = "java/io/Serializable",
    THROWABLE = "java/lang/Throwable",
    EXCEPTION = "java/lang/Exception",
    RUNTIME_EXCEPTION = "java/lang/RuntimeException",
    ERROR = "java/lang/Error",
    BOOLEAN = "java/lang/Boolean",
    BYTE = "java/lang/Byte",
    SHORT = "java/lang/Short",
    CHARACTER = "java/lang/Character",
    INTEGER = "java/lang/Integer",
    LONG = "java/lang/Long",
    FLOAT = "java/lang/Float",
    DOUBLE = "java/lang/Double",
    VOID = "java/lang/Void",
    ANNOTATION = "java/lang/annotation/Annotation",
    RETENTION = "java/lang/annotation/Retention",
    TARGET = "java/lang/annotation/Target",
    REPEATABLE = "java/lang/annotation/Repeatable",
    OVERRIDE = "java/lang/Override",
    FUNCTIONAL_INTERFACE = "java/lang/FunctionalInterface",
    SAFE_VARARGS = "java/lang/SafeVarargs",
}

impl ClassId {
    const BOXES: [(Primitive, Self); 8] = [
        (Primitive::Boolean, Self::BOOLEAN),
        (Primitive::Byte, Self::BYTE),
        (Primitive::Short, Self::SHORT),
        (Primitive::Char, Self::CHARACTER),
        (Primitive::Int, Self::INTEGER),
        (Primitive::Long, Self::LONG),
        (Primitive::Float, Self::FLOAT),
        (Primitive::Double, Self::DOUBLE),
    ];

    pub fn box_of(primitive: Primitive) -> Self {
        Self::BOXES[primitive as usize].1
    }

    /// The primitive type that this class boxes.
    pub fn boxed(self) -> Option<Primitive> {
        Self::BOXES.iter().find(|(_, class)| *class == self).map(|&(primitive, _)| primitive)
    }
}

/// A position in [`Program::methods`](crate::Program::methods).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MethodId {
    pub class: ClassId,
    pub index: u32,
}

/// A position in [`Program::fields`](crate::Program::fields).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FieldId {
    pub class: ClassId,
    pub index: u32,
}

/// Where something is declared in source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: FileId,
    pub name: Span,
    pub whole: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nesting {
    TopLevel,
    Member,
    Local,
    Anonymous,
}

/// A class or interface. Its supertypes and members are completed on demand, through [`Program`](crate::Program).
#[derive(Debug)]
pub struct Class {
    /// Empty if anonymous.
    pub name: Name,
    /// `java/util/Map$Entry`. Empty for a class declared within a body, which code generation names.
    pub binary_name: Name,
    /// `java/util`.
    pub package: Name,
    pub kind: ClassKind,
    /// Written and implied, as an `InnerClasses` attribute has them.
    pub flags: Flags,
    pub nesting: Nesting,
    pub enclosing: Option<ClassId>,
    /// Whether each instance has an instance of `enclosing`. Not so in a static context or before `super(…)`.
    pub has_outer_instance: bool,
    /// The names of its own type parameters.
    pub type_parameters: Vec<Name>,
    /// The type variables of its enclosing instances' classes, then its own.
    pub variables: Types,
    pub location: Option<Location>,
}

impl Class {
    pub fn is_interface(&self) -> bool {
        self.flags.contains(Flags::INTERFACE)
    }

    /// The variables of its own type parameters.
    pub fn own_variables(&self) -> &[Type] {
        &self.variables[self.variables.len() - self.type_parameters.len()..]
    }
}

#[derive(Clone, Debug, Default)]
pub struct Supertypes {
    /// `Object` for an interface, and `None` only for `Object`. Always a class type.
    pub superclass: Option<Type>,
    pub interfaces: Vec<Type>,
    /// A written supertype was erroneous and is left out, so the class may have members that we cannot know.
    pub is_incomplete: bool,
}

impl Supertypes {
    pub fn iter(&self) -> impl Iterator<Item = &Type> {
        self.superclass.iter().chain(&self.interfaces)
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    pub flags: Flags,
    pub ty: Type,
    pub origin: FieldOrigin,
    pub location: Option<Location>,
}

/// Positions are within the class's [`ClassDecl`](darn_syntax::ast::ClassDecl).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldOrigin {
    Library,
    Declared { member: u32, declarator: u32 },
    EnumConstant(u32),
    RecordComponent(u32),
}

/// A method, or a constructor, whose name is `<init>` and whose parameters are only the declared ones.
#[derive(Clone, Debug)]
pub struct Method {
    pub name: Name,
    pub flags: Flags,
    pub type_parameters: Vec<TypeParameter>,
    pub parameters: Vec<Type>,
    /// Empty for a library's method.
    pub parameter_names: Vec<Name>,
    pub result: Type,
    pub throws: Vec<Type>,
    pub origin: MethodOrigin,
    pub location: Option<Location>,
}

impl Method {
    pub const CONSTRUCTOR: &str = "<init>";

    pub fn is_constructor(&self) -> bool {
        self.name == Self::CONSTRUCTOR
    }
}

/// Of the implicit methods, only the constructors are [units](crate::tree::Unit); code generation writes the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodOrigin {
    Library,
    /// By its position among the members of the class's [`ClassDecl`](darn_syntax::ast::ClassDecl).
    Declared(u32),
    DefaultConstructor,
    CanonicalConstructor,
    Accessor(FieldId),
    /// A record's `toString`, `hashCode` or `equals`.
    RecordObjectMethod,
    EnumValues,
    EnumValueOf,
}

#[derive(Clone, Debug)]
pub struct TypeParameter {
    pub name: Name,
    /// An intersection where there are several.
    pub bound: Type,
}

#[derive(Clone, Debug)]
pub struct RecordComponent {
    pub name: Name,
    pub ty: Type,
    pub field: FieldId,
    pub accessor: MethodId,
}
