//! Notes where the value of each expression can be read, so that a trace can show the parts of a statement.

use darn_classlib::readings::{Operand, Role};
use darn_semantics::Type;
use darn_semantics::tree::{Expr, ExprKind, UnaryOp};
use darn_text::Span;

use super::Emitter;
use crate::classfile::Label;
use crate::codegen::names::primitive_descriptor;

impl<'a> Emitter<'a, '_> {
    /// Evaluates an expression.
    pub(super) fn expression(&mut self, expr: &'a Expr) -> Type {
        let actual = self.compute(expr);
        if let Some(role) = role(expr).filter(|_| !expr.implicit && actual != Type::Void) {
            self.read_stack(expr.span, role, &actual);
        }
        actual
    }

    /// Jumps to `target` if the condition's value is `when`, and otherwise goes on.
    pub(super) fn branch(&mut self, condition: &'a Expr, when: bool, target: Label) {
        if condition.constant.is_some() || matches!(condition.kind, ExprKind::Parenthesized(_)) {
            return self.jump_on(condition, when, target);
        }
        let span = self.in_file(condition.span);
        self.asm.reading(span, Role::Opened, Operand::Truth(when), b'Z');
        self.jump_on(condition, when, target);
        self.asm.settle(span, !when, target);
    }

    pub(super) fn read_stack(&mut self, span: Span, role: Role, ty: &Type) {
        let sort = ty.primitive().map_or(b'L', |primitive| primitive_descriptor(primitive).as_bytes()[0]);
        self.asm.reading(self.in_file(span), role, Operand::Stack, sort);
    }
}

/// `None` if its text tells its value, or it has none worth showing.
fn role(expr: &Expr) -> Option<Role> {
    match &expr.kind {
        ExprKind::Local(_) | ExprKind::Field(_) | ExprKind::Index { .. } | ExprKind::ArrayLength(_) => {
            Some(Role::Variable)
        }
        ExprKind::Call(_) => Some(Role::Result),
        ExprKind::Unary { op: UnaryOp::Minus, .. } if expr.constant.is_some() => None,
        ExprKind::Unary { .. }
        | ExprKind::Binary { .. }
        | ExprKind::Conditional { .. }
        | ExprKind::Cast(_)
        | ExprKind::InstanceOf { .. }
        | ExprKind::Switch(_) => Some(Role::Computed),
        _ => None,
    }
}
