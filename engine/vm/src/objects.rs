//! Reading the heap from the host.

use crate::{Ref, StackFrame, Value};

/// A read-only view of a [`Vm`](crate::Vm)'s heap. Each method gives `None` for null, or for an object of the wrong kind.
#[derive(Clone, Copy)]
pub struct Objects<'a> {
    machine: &'a (),
}

impl<'a> Objects<'a> {

    /// The internal name of the object's class: `java/lang/String`, `[I`.
    pub fn class_name(self, object: Ref) -> Option<&'a str> {
        unimplemented!()
    }

    /// Whether the object's class is, extends or implements the class or interface with this internal name.
    pub fn is_instance(self, object: Ref, class: &str) -> bool {
        unimplemented!()
    }

    /// An instance field that `class` declares or inherits.
    pub fn field(self, object: Ref, class: &str, name: &str) -> Option<Value> {
        unimplemented!()
    }

    /// A static field that `class` declares, or `None` if the class has not been initialised.
    pub fn static_field(self, class: &str, name: &str) -> Option<Value> {
        unimplemented!()
    }

    /// An array's length.
    pub fn array_length(self, array: Ref) -> Option<u32> {
        unimplemented!()
    }

    /// An array's element, or `None` if the index is out of bounds.
    pub fn array_element(self, array: Ref, index: u32) -> Option<Value> {
        unimplemented!()
    }

    /// A `String`'s text, with U+FFFD for each unpaired surrogate.
    pub fn string(self, string: Ref) -> Option<String> {
        unimplemented!()
    }

    /// The calls that were in progress when a `Throwable` was made, innermost first; at most 1,024.
    pub fn stack_trace(self, throwable: Ref) -> Option<Vec<StackFrame>> {
        unimplemented!()
    }

}
