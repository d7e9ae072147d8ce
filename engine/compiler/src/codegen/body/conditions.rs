//! Boolean expressions as jumps. The paths here are those of JLS 16.1, so the verifier agrees on definite assignment.

use darn_semantics::tree::{BinaryOp, Expr, ExprKind, UnaryOp};
use darn_semantics::{Constant, Primitive, Type};

use super::Emitter;
use super::patterns::is_type_test;
use super::switches::catches;
use crate::classfile::{Label, Value, op};

impl<'a> Emitter<'a, '_> {
    /// The jumps of a [`branch`](Self::branch).
    pub(super) fn jump_on(&mut self, condition: &'a Expr, when: bool, target: Label) {
        match &condition.kind {
            _ if let Some(constant) = &condition.constant => {
                if (*constant != Constant::Int(0)) == when {
                    self.asm.goto(target);
                }
            }
            ExprKind::Parenthesized(inner) => self.branch(inner, when, target),
            ExprKind::Unary { op: UnaryOp::Not, operand, .. } => self.branch(operand, !when, target),
            ExprKind::Binary { op: op @ (BinaryOp::And | BinaryOp::Or), left, right, .. } => {
                let (deciding, end) = (*op == BinaryOp::Or, self.asm.label());
                self.branch(left, deciding, if deciding == when { target } else { end });
                self.branch(right, when, target);
                self.asm.bind(end);
            }
            ExprKind::Binary { op, left, right, .. } if let Some(jump) = jump_against_zero(*op) => {
                let jump = self.comparison(jump, left, right);
                self.asm.jump_if(if when { jump } else { op::negated(jump) }, target);
            }
            ExprKind::Conditional { condition: test, then, otherwise } if condition.ty == Type::BOOLEAN => {
                let (second, end) = (self.asm.label(), self.asm.label());
                self.branch(test, false, second);
                self.branch(then, when, target);
                self.asm.goto(end);
                self.asm.bind(second);
                self.branch(otherwise, when, target);
                self.asm.bind(end);
            }
            ExprKind::InstanceOf { operand, pattern } if !is_type_test(pattern) => {
                let end = self.asm.label();
                self.match_operand(operand, pattern, if when { end } else { target });
                if when {
                    self.asm.goto(target);
                }
                self.asm.bind(end);
            }
            ExprKind::Switch(switch) if condition.ty == Type::BOOLEAN && !catches(switch) => {
                self.switch_branch(switch, when, target);
            }
            _ => {
                self.value(condition, &Type::BOOLEAN);
                self.asm.jump_if(if when { op::IFNE } else { op::IFEQ }, target);
            }
        }
    }

    /// Evaluates the operands, and gives the jump that is taken if the comparison holds.
    fn comparison(&mut self, jump: u8, left: &'a Expr, right: &'a Expr) -> u8 {
        self.compared_value(left);
        let Some(primitive) = left.ty.primitive() else {
            if matches!(right.bare().kind, ExprKind::Null) {
                return jump - op::IFEQ + op::IFNULL;
            }
            self.compared_value(right);
            return jump - op::IFEQ + op::IF_ACMPEQ;
        };
        // NaN must fail the test, so it counts as greater for `<` and `<=`, and as less for the others.
        let nan_is_greater = u8::from(matches!(jump, op::IFLT | op::IFLE));
        let compare = match primitive {
            Primitive::Long => op::LCMP,
            Primitive::Float => op::FCMPL + nan_is_greater,
            Primitive::Double => op::DCMPL + nan_is_greater,
            _ if right.constant == Some(Constant::Int(0)) => return jump,
            _ => {
                self.own_value(right);
                return jump - op::IFEQ + op::IF_ICMPEQ;
            }
        };
        self.own_value(right);
        self.asm.emit(&[compare], 2, Some(Value::Int));
        jump
    }

    fn compared_value(&mut self, operand: &'a Expr) {
        self.value(operand, &operand.ty.primitive().map_or(Type::OBJECT, Type::Primitive));
    }

    /// Leaves 1 or 0.
    pub(super) fn boolean_value(&mut self, condition: &'a Expr) {
        let (is_false, end) = (self.asm.label(), self.asm.label());
        self.branch(condition, false, is_false);
        self.asm.int(1);
        self.asm.goto(end);
        self.asm.bind(is_false);
        self.asm.int(0);
        self.asm.bind(end);
    }
}

fn jump_against_zero(operator: BinaryOp) -> Option<u8> {
    Some(match operator {
        BinaryOp::Eq => op::IFEQ,
        BinaryOp::Ne => op::IFNE,
        BinaryOp::Lt => op::IFLT,
        BinaryOp::Ge => op::IFGE,
        BinaryOp::Gt => op::IFGT,
        BinaryOp::Le => op::IFLE,
        _ => return None,
    })
}
