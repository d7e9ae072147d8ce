//! `&` and `|` where the left side is there to keep the right side from running.

use darn_semantics::Type;
use darn_semantics::tree::{BinaryOp, Expr, ExprKind};
use darn_text::Edit;

use super::context::Context;
use super::shapes::{Binary, Parts, Shape, element, is_ordering, same};

/// `name != null & name.isEmpty()`, `i < a.length & a[i] > 0`, `n != 0 & sum / n > 1`
pub(super) fn eager_operator<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<()> {
    let Binary { op, op_span, left, right } = expr.binary().filter(|_| expr.ty == Type::BOOLEAN)?;
    let (lazy, unsafe_unless) = match op {
        BinaryOp::BitAnd => ("&&", BinaryOp::Ne),
        BinaryOp::BitOr => ("||", BinaryOp::Eq),
        _ => return None,
    };
    let guard = left.operands(op).pop()?.bare().binary()?;
    let is_subject = |it: &'a Expr| same(cx, it, guard.left);
    let needs_guard = |part: &&'a Expr| match (&part.kind, element(cx, part)) {
        (_, Some((sequence, index))) if is_ordering(guard.op) => {
            is_subject(index) && cx.text(guard.right.span).starts_with(&format!("{}.", cx.text(sequence.span)))
        }
        _ if guard.op != unsafe_unless => false,
        (ExprKind::Binary { op: BinaryOp::Div | BinaryOp::Rem, right, .. }, _) => {
            guard.right.number() == Some(0.0) && is_subject(right)
        }
        _ => matches!(guard.right.kind, ExprKind::Null) && dereferenced(part).is_some_and(is_subject),
    };
    if !Parts::of_expression(right).expressions.iter().any(needs_guard) {
        return None;
    }
    let symbol = op.symbol();
    cx.warn(
        op_span,
        format!("`{symbol}` always runs both sides, so the test on the left does not protect the right. Use `{lazy}`."),
    );
    // `&` and `|` bind more tightly than `&&` and `||`, so the rest of a chain changes too.
    let outer = cx.expressions.iter().rev().map_while(|it| it.binary().filter(|it| it.op == op));
    let edits = [op_span].into_iter().chain(outer.map(|it| it.op_span)).map(|span| Edit::replace(span, lazy));
    cx.fix(format!("Change to `{lazy}`"), Vec::from_iter(edits))
}

/// The object or the array that must not be null.
fn dereferenced(expr: &Expr) -> Option<&Expr> {
    match &expr.kind {
        ExprKind::Call(call) => call.receiver.as_ref(),
        ExprKind::Field(access) => access.receiver.as_ref(),
        ExprKind::ArrayLength(array) | ExprKind::Index { array, .. } => Some(array),
        _ => None,
    }
}
