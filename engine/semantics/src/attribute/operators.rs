//! Unary, binary and assignment operators (JLS 15.14 to 15.26).

use darn_syntax::ast::{self, BinaryOp, ExprKind as Written, UnaryOp};
use darn_text::Span;

use super::Attributor;
use super::poly::parenthesized;
use super::variables::Use;
use crate::constant::MAX_STRING_LENGTH;
use crate::tree::{CompoundAssign, Expr, ExprKind};
use crate::types::promote;
use crate::{Constant, Primitive, Type};

/// The types to which a binary operator's operands are converted, and its result. `None` leaves an operand as it is.
struct Operation {
    left: Option<Primitive>,
    right: Option<Primitive>,
    result: Type,
}

fn is_numeric(primitive: &Primitive) -> bool {
    *primitive != Primitive::Boolean
}

fn is_integral(primitive: &Primitive) -> bool {
    (Primitive::Byte..=Primitive::Long).contains(primitive)
}

impl<'a> Attributor<'a> {
    pub(super) fn unary(&mut self, op: UnaryOp, op_span: Span, operand: &'a ast::Expr, span: Span) -> Expr {
        let operand = if op.assigns() { self.assignable(operand, Use::Read) } else { self.value(operand) };
        self.apply_unary(op, op_span, operand, span)
    }

    pub(super) fn apply_unary(&mut self, op: UnaryOp, op_span: Span, operand: Expr, span: Span) -> Expr {
        let (accepts, wanted): (fn(&Primitive) -> bool, _) = match op {
            UnaryOp::Not => (|it| *it == Primitive::Boolean, "a `boolean`"),
            UnaryOp::Complement => (is_integral, "a whole number"),
            _ => (is_numeric, "a number"),
        };
        let Some(primitive) = self.program.as_primitive(&operand.ty).filter(accepts) else {
            if operand.ty != Type::Error {
                self.error(span, format!("`{}` needs {wanted}, but this is {}.", op.symbol(), self.a(&operand.ty)));
            }
            return Expr::error(span);
        };
        let (ty, operand) = match op {
            _ if op.assigns() => (operand.ty.clone(), operand),
            UnaryOp::Not => (Type::BOOLEAN, self.convert(operand, &Type::BOOLEAN)),
            _ => {
                let promoted = Type::Primitive(promote(primitive, primitive));
                (promoted.clone(), self.convert(operand, &promoted))
            }
        };
        let constant = operand.constant.as_ref().and_then(|constant| constant.unary(op));
        Expr { constant, ..Expr::new(ExprKind::Unary { op, op_span, operand: Box::new(operand) }, ty, span) }
    }

    /// `a + b + c`, from the left and without recursion.
    pub(super) fn binary_chain(&mut self, mut expr: &'a ast::Expr) -> Expr {
        let mut links = Vec::new();
        while let Written::Binary { op, op_span, left, right } = &expr.kind
            && !matches!(op, BinaryOp::And | BinaryOp::Or)
        {
            links.push((*op, *op_span, right, expr.span));
            expr = left;
        }
        let first = self.value(expr);
        links.into_iter().rev().fold(first, |left, (op, op_span, right, span)| {
            let right = self.value(right);
            self.apply_binary(op, op_span, left, right, span)
        })
    }

    fn operation(&self, op: BinaryOp, left: &Type, right: &Type) -> Option<Operation> {
        use BinaryOp::*;
        let program = self.program;
        let on = |primitive, result| Operation { left: Some(primitive), right: Some(primitive), result };
        let is_string =
            |ty: &Type| *ty == Type::STRING || (matches!(ty, Type::Variable(_)) && program.erasure(ty) == Type::STRING);
        if op == Add && (is_string(left) || is_string(right)) {
            return Some(Operation { left: None, right: None, result: Type::STRING });
        } else if matches!(op, Eq | Ne) && left.is_reference() && right.is_reference() {
            return program.is_castable(left, right).then_some(Operation {
                left: None,
                right: None,
                result: Type::BOOLEAN,
            });
        }
        let (a, b) = (program.as_primitive(left)?, program.as_primitive(right)?);
        let promoted = promote(a, b);
        let (are_numeric, are_integral) = (is_numeric(&a) && is_numeric(&b), is_integral(&a) && is_integral(&b));
        Some(match op {
            Mul | Div | Rem | Add | Sub if are_numeric => on(promoted, Type::Primitive(promoted)),
            BitAnd | BitXor | BitOr if are_integral => on(promoted, Type::Primitive(promoted)),
            Shl | Shr | UShr if are_integral => {
                Operation { right: Some(promote(b, b)), ..on(promote(a, a), Type::Primitive(promote(a, a))) }
            }
            Lt | Gt | Le | Ge | Eq | Ne if are_numeric => on(promoted, Type::BOOLEAN),
            Eq | Ne | BitAnd | BitXor | BitOr | And | Or if !is_numeric(&a) && !is_numeric(&b) => on(a, Type::BOOLEAN),
            _ => return None,
        })
    }

    fn operand(&self, operand: Expr, promoted: Option<Primitive>) -> Expr {
        match promoted {
            Some(primitive) => self.convert(operand, &Type::Primitive(primitive)),
            None => operand,
        }
    }

    pub(super) fn apply_binary(&mut self, op: BinaryOp, op_span: Span, left: Expr, right: Expr, span: Span) -> Expr {
        if left.ty == Type::Error || right.ty == Type::Error {
            return Expr::error(span);
        }
        let Some(operation) = self.operation(op, &left.ty, &right.ty) else {
            self.report_bad_operands(op, op_span, &left, &right);
            return Expr::error(span);
        };
        let (left, right) = (self.operand(left, operation.left), self.operand(right, operation.right));
        let constant = match (&left.constant, &right.constant) {
            (Some(a), Some(b)) if operation.result == Type::STRING => {
                let text = [a.to_java_string(&left.ty), b.to_java_string(&right.ty)].concat();
                if text.len() > MAX_STRING_LENGTH {
                    return self.error(
                        span,
                        format!("This constant string is too long. The limit is {MAX_STRING_LENGTH} characters."),
                    );
                }
                Some(Constant::String(text.into()))
            }
            (Some(a), Some(b)) => a.binary(op, b),
            _ => None,
        };
        Expr {
            constant,
            ..Expr::new(
                ExprKind::Binary { op, op_span, left: Box::new(left), right: Box::new(right) },
                operation.result,
                span,
            )
        }
    }

    /// An expression that must be a variable. Whether a final one may be assigned here is left to the flow checks.
    fn assignable(&mut self, expr: &'a ast::Expr, usage: Use) -> Expr {
        let target = match &expr.kind {
            Written::Parenthesized(inner) => return parenthesized(self.assignable(inner, usage), expr.span),
            Written::Name(name) => self.name(name, usage),
            Written::Field { target, name } => self.field_select(target, name, expr.span, usage),
            Written::Index { array, index } => self.index(array, index, expr.span, usage),
            _ => self.expression(expr),
        };
        match target.kind {
            ExprKind::Local(_) | ExprKind::Field(_) | ExprKind::Index { .. } | ExprKind::Error => {
                Expr { constant: None, ..target }
            }
            ExprKind::ArrayLength(_) => {
                self.error(expr.span, "An array's length cannot be changed. Make a new array instead.")
            }
            _ => self.error(expr.span, "Only a variable can be changed, and this is a value."),
        }
    }

    pub(super) fn assignment(
        &mut self,
        target: &'a ast::Expr,
        value: &'a ast::Expr,
        op_span: Span,
        span: Span,
    ) -> Expr {
        let target = self.assignable(target, Use::Write);
        let value = self.assigned(value, &target.ty);
        let ty = self.value_type(&target.ty);
        Expr::new(ExprKind::Assign { op_span, target: Box::new(target), value: Box::new(value) }, ty, span)
    }

    pub(super) fn compound_assignment(
        &mut self,
        op: BinaryOp,
        target: &'a ast::Expr,
        value: &'a ast::Expr,
        op_span: Span,
        span: Span,
    ) -> Expr {
        let (target, value) = (self.assignable(target, Use::Read), self.value(value));
        if target.ty == Type::Error || value.ty == Type::Error {
            return Expr::error(span);
        }
        let Some(Operation { right, result, .. }) = self.operation(op, &target.ty, &value.ty) else {
            self.report_bad_operands(op, op_span, &target, &value);
            return Expr::error(span);
        };
        if !self.program.is_castable(&result, &target.ty) {
            let (result, target) = (self.a(&result), self.a(&target.ty));
            return self
                .error(span, format!("`{}=` gives {result} here, which cannot be stored in {target}.", op.symbol()));
        }
        let ty = target.ty.clone();
        let assign = CompoundAssign { op, op_span, target, value: self.operand(value, right), operation: result };
        Expr::new(ExprKind::CompoundAssign(Box::new(assign)), ty, span)
    }
}
