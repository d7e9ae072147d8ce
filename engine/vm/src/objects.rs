//! Reading the heap from the host.

use crate::classes::{Class, ClassId};
use crate::classfile::Flags;
use crate::heap::element_address;
use crate::machine::Machine;
use crate::{Ref, Spot, StackFrame, Value};
use crate::{exceptions, strings};

/// A read-only view of a [`Vm`](crate::Vm)'s heap. Each method gives `None` for null or the wrong kind of object.
#[derive(Clone, Copy)]
pub struct Objects<'a> {
    machine: &'a Machine,
}

/// A field, and what it holds.
#[derive(Clone, Copy, Debug)]
pub struct Member<'a> {
    pub name: &'a str,
    pub descriptor: &'a str,
    pub value: Value,
    pub spot: Spot,
}

impl<'a> Objects<'a> {
    pub(crate) fn new(machine: &'a Machine) -> Self {
        Self { machine }
    }

    /// The internal name of the object's class: `java/lang/String`, `[I`.
    pub fn class_name(self, object: Ref) -> Option<&'a str> {
        Some(&self.class(object)?.name)
    }

    /// Whether the object's class is, extends or implements the class or interface with this internal name.
    pub fn is_instance(self, object: Ref, class: &str) -> bool {
        self.class(object).is_some_and(|own| own.ancestors.iter().any(|&id| *self.machine.classes[id].name == *class))
    }

    /// An instance field that `class` declares or inherits.
    pub fn field(self, object: Ref, class: &str, name: &str) -> Option<Value> {
        let classes = &self.machine.classes;
        let named = self.class(object)?.ancestors.iter().find(|&&id| *classes[id].name == *class)?;
        let field = classes.find_field(*named, name, None).filter(|field| !field.is_static)?;
        Some(self.machine.heap.field(object, field.offset, field.ty).value(field.ty))
    }

    /// A static field that `class` declares, or `None` if the class has not been initialised.
    pub fn static_field(self, class: &str, name: &str) -> Option<Value> {
        let Machine { classes, heap, .. } = self.machine;
        let id = classes.loaded(class, heap)?;
        let field = classes.find_field(id, name, None).filter(|field| field.is_static && field.class == id)?;
        let statics = heap.cell(classes[id].ready);
        (!statics.is_null()).then(|| heap.field(statics, field.offset, field.ty).value(field.ty))
    }

    /// The object's class and its superclasses, upwards, each with whether it is the user's.
    pub fn lineage(self, object: Ref) -> impl Iterator<Item = (&'a str, bool)> {
        let classes = &self.machine.classes;
        let ids = self.class(object).into_iter().flat_map(|class| classes.lineage(class.ancestors[0]));
        ids.map(|id| (&*classes[id].name, classes[id].is_user()))
    }

    /// The instance fields that the user wrote, those of superclasses first.
    pub fn user_fields(self, object: Ref) -> Vec<Member<'a>> {
        let classes = &self.machine.classes;
        let lineage: Vec<_> =
            self.class(object).into_iter().flat_map(|own| classes.lineage(own.ancestors[0])).collect();
        lineage.into_iter().rev().flat_map(|class| self.written_fields(class, object, false)).collect()
    }

    /// The static fields that the user wrote in a class, enum constants apart, once it has begun to be initialised.
    pub fn user_statics(self, class: &str) -> Vec<Member<'a>> {
        let Machine { classes, heap, .. } = self.machine;
        let ready = classes.loaded(class, heap).filter(|&id| !heap.cell(classes[id].ready).is_null());
        ready.into_iter().flat_map(|id| self.written_fields(id, heap.cell(classes[id].ready), true)).collect()
    }

    fn written_fields(self, class: ClassId, holder: Ref, statics: bool) -> impl Iterator<Item = Member<'a>> {
        let Machine { classes, heap, .. } = self.machine;
        let fields = classes[class].file.fields.iter().enumerate().filter(move |(_, info)| {
            classes[class].is_user() && info.is_static() == statics && !info.flags.any(Flags::SYNTHETIC | Flags::ENUM)
        });
        fields.map(move |(index, info)| {
            let field = classes.field(class, index);
            let value = heap.field(holder, field.offset, field.ty).value(field.ty);
            Member { name: &info.name, descriptor: &info.descriptor, value, spot: Spot::field(holder, field.offset) }
        })
    }

    /// Where an array keeps an element.
    pub fn element_spot(self, array: Ref, index: u32) -> Option<Spot> {
        Some(Spot::heap(element_address(array, index, self.class(array)?.element?.shift())))
    }

    /// What stands for the contents of a string builder.
    pub fn state_spot(self, object: Ref) -> Option<Spot> {
        self.is_instance(object, "java/lang/AbstractStringBuilder").then(|| Spot::state(object))
    }

    /// An array's length.
    pub fn array_length(self, array: Ref) -> Option<u32> {
        self.class(array)?.element.map(|_| self.machine.heap.length(array))
    }

    /// An array's element, or `None` if the index is out of bounds.
    pub fn array_element(self, array: Ref, index: u32) -> Option<Value> {
        let ty = self.class(array)?.element?;
        (index < self.machine.heap.length(array)).then(|| self.machine.heap.element(array, index, ty).value(ty))
    }

    /// The elements of an array as they lie in memory, low bytes first.
    pub fn array_bytes(self, array: Ref) -> Option<&'a [u8]> {
        let (heap, shift) = (&self.machine.heap, self.class(array)?.element?.shift());
        Some(heap.memory.slice(crate::heap::element_address(array, 0, 0), heap.length(array) << shift))
    }

    /// A `String`'s text, with U+FFFD for each unpaired surrogate.
    pub fn string(self, string: Ref) -> Option<String> {
        (self.class_name(string)? == "java/lang/String").then(|| strings::text(self.machine, string))
    }

    /// The calls that were in progress when a `Throwable` was made, innermost first; at most 1,024.
    pub fn stack_trace(self, throwable: Ref) -> Option<Vec<StackFrame>> {
        self.is_instance(throwable, "java/lang/Throwable").then(|| exceptions::recorded_trace(self.machine, throwable))
    }

    /// The outermost of those calls that is in the user's code.
    pub fn outermost_user_frame(self, throwable: Ref) -> Option<StackFrame> {
        let trace =
            self.is_instance(throwable, "java/lang/Throwable").then(|| self.machine.get(throwable, "backtrace"))?;
        let calls = Vec::from_iter(exceptions::backtrace(self.machine, trace.reference()));
        calls.into_iter().rev().filter_map(|pc| exceptions::describe(self.machine, pc)).find(|frame| frame.is_user)
    }

    fn class(self, object: Ref) -> Option<&'a Class> {
        (!object.is_null()).then(|| self.machine.class_of(object))
    }
}
