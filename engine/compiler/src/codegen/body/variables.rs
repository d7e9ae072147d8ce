//! Local variables and enclosing instances, whether they are in this frame or were captured.

use darn_semantics::tree::LocalId;
use darn_semantics::{ClassId, Name, Type};

use super::{Emitter, Slot};
use crate::classfile::{Fault, Variable, op};
use crate::codegen::captures::Capture;
use crate::codegen::names::Names;

impl Emitter<'_, '_> {
    /// What a debugger calls it.
    fn debug_name(&self, capture: Capture) -> Option<Name> {
        match capture {
            Capture::Instance(class) => (class == self.class).then(|| "this".into()),
            Capture::Local(local) => {
                Some(self.body?.local(local).name.clone()).filter(|name| !name.is_empty() && name != "_")
            }
        }
    }

    pub(super) fn type_of(&self, local: LocalId) -> Type {
        self.body.map_or(Type::Error, |body| body.local(local).ty.clone())
    }

    pub(super) fn receiver_parameter(&mut self) {
        self.parameter(Capture::Instance(self.class), &Type::raw(self.class));
    }

    pub(super) fn parameter(&mut self, capture: Capture, ty: &Type) {
        let variable = self.asm.parameter(self.debug_name(capture), &self.program.descriptor(ty));
        self.slots.insert(capture, Slot { variable, ty: self.program.runtime_type(ty) });
    }

    pub(super) fn declare(&mut self, local: LocalId) -> Variable {
        let ty = self.program.runtime_type(&self.type_of(local));
        let variable = self.asm.declare_named(self.debug_name(Capture::Local(local)), &self.program.descriptor(&ty));
        self.slots.insert(Capture::Local(local), Slot { variable, ty });
        variable
    }

    /// Moves a value of this type from the stack to a new variable.
    pub(super) fn temporary(&mut self, ty: &Type) -> Slot {
        let variable = self.asm.declare_named(None, &self.program.descriptor(ty));
        self.asm.store(variable);
        Slot { variable, ty: self.program.runtime_type(ty) }
    }

    pub(super) fn instance(&mut self, class: ClassId) -> Type {
        self.load(Capture::Instance(class))
    }

    pub(super) fn load(&mut self, capture: Capture) -> Type {
        if let Some(slot) = self.slots.get(&capture) {
            self.asm.load(slot.variable);
            return slot.ty.clone();
        }
        // A constructor has its outer instance at hand, and before `super(…)` cannot go through `this`.
        let outer = self.plan.outer_instance(self.class).filter(|_| matches!(capture, Capture::Instance(_)));
        let start =
            outer.into_iter().chain([self.class]).find(|&class| self.slots.contains_key(&Capture::Instance(class)));
        let mut holder = start.inspect(|&class| drop(self.instance(class)));
        while let Some(class) = holder {
            let name = self.program.binary_name(class);
            if capture == Capture::Instance(class) {
                return Type::raw(class);
            }
            if let Some(captured) = self.plan.captures(class).iter().find(|captured| captured.capture == capture) {
                self.asm.invoke(op::GETFIELD, &name, &captured.field, &self.program.descriptor(&captured.ty));
                return captured.ty.clone();
            }
            holder = self.plan.outer_instance(class).inspect(|&outer| {
                self.asm.invoke(
                    op::GETFIELD,
                    &name,
                    &self.plan.outer_field(class),
                    &self.program.descriptor(&Type::raw(outer)),
                );
            });
        }
        self.asm.fail(Fault::Invalid);
        Type::OBJECT
    }
}
