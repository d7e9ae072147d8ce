//! Pattern matching (JLS 14.30.2).

use darn_semantics::tree::{Component, Expr, Pattern, PatternKind};

use super::{Emitter, Slot};
use crate::classfile::{Label, op};
use crate::codegen::names::{Names, OBJECT, THROWABLE};

const MATCH_EXCEPTION: &str = "java/lang/MatchException";

/// Whether it only tests, and neither binds nor takes apart.
pub(super) fn is_type_test(pattern: &Pattern) -> bool {
    matches!(pattern.kind, PatternKind::Type(None))
}

impl<'a> Emitter<'a, '_> {
    pub(super) fn instance_of(&mut self, whole: &'a Expr, operand: &'a Expr, pattern: &Pattern) {
        if !is_type_test(pattern) {
            return self.boolean_value(whole);
        }
        self.expression(operand);
        self.asm.instance_of(&self.program.type_name(&pattern.ty));
    }

    pub(super) fn match_operand(&mut self, operand: &'a Expr, pattern: &Pattern, mismatch: Label) {
        let actual = self.expression(operand);
        let subject = self.temporary(&actual);
        self.match_pattern(&subject, pattern, false, mismatch);
    }

    /// Jumps to `mismatch`, or goes on with the pattern's variables bound.
    pub(super) fn match_pattern(&mut self, subject: &Slot, pattern: &Pattern, may_skip_test: bool, mismatch: Label) {
        let is_total = may_skip_test && pattern.is_unconditional && matches!(pattern.kind, PatternKind::Type(_));
        if !is_total && !pattern.ty.is_primitive() {
            self.asm.load(subject.variable);
            self.asm.instance_of(&self.program.type_name(&pattern.ty));
            self.asm.jump_if(op::IFEQ, mismatch);
        }
        if is_type_test(pattern) {
            return;
        }
        self.asm.load(subject.variable);
        self.convert(&subject.ty, &subject.ty, &pattern.ty);
        match &pattern.kind {
            PatternKind::Type(binding) => binding.iter().for_each(|&binding| {
                let variable = self.declare(binding);
                self.asm.store(variable);
            }),
            PatternKind::Record(components) => {
                let record = self.temporary(&pattern.ty);
                for component in components {
                    let value = self.component(&record, component);
                    self.match_pattern(&value, &component.pattern, true, mismatch);
                }
            }
        }
    }

    /// Calls an accessor, and turns whatever it throws into a `MatchException`.
    fn component(&mut self, record: &Slot, component: &Component) -> Slot {
        let accessor = self.program.method(component.accessor);
        let (before, start, end) = (self.asm.snapshot(), self.asm.pc(), self.asm.label());
        self.asm.load(record.variable);
        let descriptor = self.program.method_descriptor(component.accessor);
        self.asm.invoke(op::INVOKEVIRTUAL, &self.program.type_name(&record.ty), &accessor.name, &descriptor);
        let call = start..self.asm.pc();
        let value = self.temporary(&accessor.result);
        self.asm.goto(end);
        self.asm.handler(&before, &[call], &[THROWABLE.into()], THROWABLE);
        self.scoped(|emitter| {
            let cause = emitter.asm.stash();
            emitter.asm.allocate(MATCH_EXCEPTION);
            emitter.asm.load(cause);
            emitter.asm.invoke(op::INVOKEVIRTUAL, OBJECT, "toString", "()Ljava/lang/String;");
            emitter.asm.load(cause);
            emitter.throw_match_exception();
        });
        self.asm.bind(end);
        value
    }

    /// For a switch that was exhaustive when it was compiled.
    pub(super) fn throw_no_match(&mut self) {
        self.asm.allocate(MATCH_EXCEPTION);
        self.asm.null();
        self.asm.null();
        self.throw_match_exception();
    }

    fn throw_match_exception(&mut self) {
        self.asm.invoke(op::INVOKESPECIAL, MATCH_EXCEPTION, "<init>", "(Ljava/lang/String;Ljava/lang/Throwable;)V");
        self.asm.throw();
    }
}
