//! `^` taken for a power.

use darn_semantics::Type;
use darn_semantics::tree::{BinaryOp, Expr, ExprKind, UnaryOp};
use darn_text::Edit;

use super::context::Context;
use super::shapes::{Binary, Shape, is_repeatable};
use super::words::has_word;

/// `side ^ 2`, `10 ^ n`
pub(super) fn caret<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<()> {
    let Binary { op_span, left, right, .. } =
        expr.binary().filter(|it| it.op == BinaryOp::BitXor && expr.ty != Type::BOOLEAN)?;
    // A power binds tightly and `^` loosely, so in `3 * x ^ 2 + 1` its author means the nearest operands.
    let (mut base, mut exponent, mut is_divisor) = (left, right, false);
    while let Some(link) = base.binary() {
        (base, is_divisor) = (link.right, matches!(link.op, BinaryOp::Div | BinaryOp::Rem));
    }
    if let ExprKind::Unary { op: UnaryOp::Minus, operand, .. } = &base.kind {
        base = operand;
    }
    while let Some(link) = exponent.binary() {
        exponent = link.left;
    }
    let (base_text, exponent_text) = (cx.text(base.span), cx.text(exponent.span));
    let is_usual_power = matches!(exponent_text, "2" | "3")
        || matches!(base_text, "2" | "10")
        || exponent.variable().is_some() && has_word(exponent_text, &["exp", "exponent", "power"]);
    let is_index = || cx.consumer().is_some_and(|it| matches!(it.kind, ExprKind::Index { .. }));
    let knows_bits = || ["<<", "^="].iter().any(|operator| cx.check.text.contains(operator));
    if !is_usual_power || is_index() || cx.uses()?.works_on_bits || knows_bits() {
        return None;
    }
    cx.warn(op_span, "In Java `^` is not a power: it compares the bits of two numbers. Multiply, or use `Math.pow`.");
    let (title, power) = match exponent_text.parse() {
        Ok(times @ 2..=3) if is_repeatable(cx, base) && !base.is_literal() => {
            let product = vec![base_text; times].join(" * ");
            ("Multiply instead", if is_divisor { format!("({product})") } else { product })
        }
        _ => {
            let [base, exponent] = [base, exponent].map(|it| cx.text(it.bare().span));
            ("Use `Math.pow`", format!("({}) Math.pow({base}, {exponent})", expr.ty.primitive()?.keyword()))
        }
    };
    cx.fix(title, [Edit::replace(base.span.to(exponent.span), power)])
}
