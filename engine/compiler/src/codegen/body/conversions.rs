//! Conversions (JLS chapter 5), and the casts that erasure makes necessary.

use darn_semantics::tree::Expr;
use darn_semantics::{ClassId, Primitive, Type};

use super::Emitter;
use crate::classfile::{Value, op};
use crate::codegen::names::{Names, primitive_descriptor};

impl<'a> Emitter<'a, '_> {
    /// Evaluates an expression, and converts it to a type.
    pub(super) fn value(&mut self, expr: &'a Expr, wanted: &Type) {
        let actual = self.expression(expr);
        self.convert(&actual, &expr.ty, wanted);
    }

    /// Evaluates an expression in its own type.
    pub(super) fn own_value(&mut self, expr: &'a Expr) {
        self.value(expr, &expr.ty);
    }

    /// Converts the top of the stack, which Java knows as a `from` and the verifier as an `actual`.
    pub(super) fn convert(&mut self, actual: &Type, from: &Type, to: &Type) {
        match (actual.primitive(), to.primitive()) {
            (Some(actual), Some(to)) => self.convert_primitive(actual, to),
            (Some(actual), None) => {
                let boxed = self.program.unboxed(to).unwrap_or(actual);
                self.convert_primitive(actual, boxed);
                let class = self.program.binary_name(ClassId::box_of(boxed));
                self.asm.invoke(
                    op::INVOKESTATIC,
                    &class,
                    "valueOf",
                    &format!("({})L{class};", primitive_descriptor(boxed)),
                );
            }
            (None, Some(to)) => {
                let unboxed = self.program.unboxed(from).unwrap_or(to);
                let class = ClassId::box_of(unboxed);
                self.cast(actual, &Type::raw(class));
                let (name, descriptor) =
                    (format!("{}Value", unboxed.keyword()), format!("(){}", primitive_descriptor(unboxed)));
                self.asm.invoke(op::INVOKEVIRTUAL, &self.program.binary_name(class), &name, &descriptor);
                self.convert_primitive(unboxed, to);
            }
            (None, None) => drop(self.cast(actual, to)),
        }
    }

    /// Casts a reference unless it is known to fit, and tells what it is known to be afterwards.
    pub(super) fn cast(&mut self, actual: &Type, to: &Type) -> Type {
        let to = self.program.runtime_type(to);
        if self.program.fits(actual, &to) {
            return actual.clone();
        }
        self.asm.check_cast(&self.program.type_name(&to));
        to
    }

    pub(super) fn convert_primitive(&mut self, from: Primitive, to: Primitive) {
        if from == to {
            return;
        }
        self.asm.convert_number(Value::of(primitive_descriptor(to)));
        match (from, to) {
            (Primitive::Byte, Primitive::Short) => {}
            (_, Primitive::Byte) => self.asm.arithmetic(op::I2B, 1),
            (_, Primitive::Short) => self.asm.arithmetic(op::I2S, 1),
            (_, Primitive::Char) => self.asm.arithmetic(op::I2C, 1),
            _ => {}
        }
    }

    /// Evaluates one of several expressions whose paths meet.
    pub(super) fn merging_value(&mut self, expr: &'a Expr, wanted: &Type) {
        self.value(expr, wanted);
        self.asm.retype(if *wanted == Type::Null { Value::Null } else { Value::of(&self.program.descriptor(wanted)) });
    }

    /// Throws if the top of the stack is null.
    pub(super) fn check_not_null(&mut self) {
        self.asm.dup();
        self.asm.invoke(
            op::INVOKESTATIC,
            "java/util/Objects",
            "requireNonNull",
            "(Ljava/lang/Object;)Ljava/lang/Object;",
        );
        self.asm.pop();
    }
}
