//! Java values, as the host sees them and as registers hold them.

/// A reference to a Java object, or null.
///
/// One that the host holds does not keep its object alive: it is good until the VM next runs, and again after a
/// rollback to a checkpoint taken while it was good. Equal references name the same object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ref(pub(crate) u32);

impl Ref {
    /// Java's `null`.
    pub const NULL: Self = Self(0);

    /// Whether this is `null`.
    pub fn is_null(self) -> bool {
        self == Self::NULL
    }
}

/// A Java value. As in the JVM, `boolean`, `byte`, `char` and `short` are `Int`s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    Ref(Ref),
}

/// An argument of a call that the host starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// An `int`, or a `boolean` as 0 or 1.
    Int(i32),
    String(String),
    Strings(Vec<String>),
}
