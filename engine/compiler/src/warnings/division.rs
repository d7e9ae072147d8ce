//! Division of whole numbers, where the fraction or the remainder was wanted.

use darn_semantics::Primitive;
use darn_semantics::tree::{BinaryOp, Expr, ExprKind};
use darn_text::Edit;

use super::context::Context;
use super::shapes::{Binary, Shape, is_floating, loop_body, same};
use super::words::has_word;

const PARITY_WORDS: &[&str] = &["even", "odd"];

/// `double mean = sum / count`, `(double) (sum / count)`
pub(super) fn widened<'a>(cx: &Context<'a>, conversion: &'a Expr) -> Option<()> {
    let (ExprKind::Convert(operand) | ExprKind::Cast(operand)) = &conversion.kind else { return None };
    let whole = operand.bare();
    if !is_floating(&conversion.ty) || !matches!(whole.ty.primitive(), Some(Primitive::Int | Primitive::Long)) {
        return None;
    }
    let quotient @ Binary { op_span, left, right, .. } = lossy_quotient(cx, whole)?;
    let is_constant = left.number().is_some() && right.number().is_some();
    if !is_constant && is_meant_whole(cx, conversion) {
        return None;
    }
    let to = conversion.ty.primitive()?.keyword();
    cx.warn(
        op_span,
        format!("Both sides are whole numbers, so this division drops the fraction before the result becomes a {to}."),
    );
    let is_cast_of_quotient = !conversion.implicit && whole.binary()?.op_span == op_span;
    let edit = if is_cast_of_quotient
        && cx.parent().and_then(Shape::binary).is_none_or(|it| it.left.span == conversion.span)
    {
        Edit::replace(operand.span, cx.text(whole.span))
    } else {
        as_floating(cx, quotient, to)
    };
    cx.fix(format!("Divide as {to}s"), [edit])
}

/// The division in `a / b`, `a / b * 100` or `a * 9 / 5 + 32`, unless it is known to leave no remainder.
fn lossy_quotient<'a>(cx: &Context<'a>, mut expr: &'a Expr) -> Option<Binary<'a>> {
    loop {
        let link @ Binary { op, left, right, .. } = expr.bare().binary()?;
        let is_constant_quotient = |it: &Expr| it.number().is_some() && it.bare().binary().is_some();
        expr = match op {
            BinaryOp::Div => {
                let is_exact = left.number().zip(right.number()).is_some_and(|(a, b)| a % b == 0.0);
                return (!is_exact && !is_triangular(cx, link)).then_some(link);
            }
            BinaryOp::Mul if is_constant_quotient(left) => left,
            BinaryOp::Mul if is_constant_quotient(right) => right,
            // `n / 10 * 10` rounds down on purpose.
            BinaryOp::Mul if left.bare().binary().is_some_and(|it| same(cx, it.right, right)) => return None,
            BinaryOp::Mul | BinaryOp::Add if right.number().is_some_and(|it| it > 1.0) => left,
            _ => return None,
        };
    }
}

/// `n * (n + 1) / 2`
fn is_triangular<'a>(cx: &Context<'a>, quotient: Binary<'a>) -> bool {
    let are_neighbours = |a: &'a Expr, b: &'a Expr| {
        b.bare().binary().is_some_and(|it| it.right.number() == Some(1.0) && same(cx, it.left, a))
    };
    let product = quotient.left.bare().binary().filter(|it| it.op == BinaryOp::Mul);
    quotient.right.number() == Some(2.0)
        && product.is_some_and(|it| are_neighbours(it.left, it.right) || are_neighbours(it.right, it.left))
}

/// Whether it became floating only because a method wants that, and a whole number serves as well there.
fn is_meant_whole(cx: &Context, conversion: &Expr) -> bool {
    let call = cx.consumer().and_then(|consumer| cx.call(consumer));
    call.is_some_and(|call| {
        let is_exponent = call.arguments.get(1).is_some_and(|it| it.span.contains(conversion.span));
        call.is("java/lang/Math", "floor") || call.is("java/lang/Math", "pow") && is_exponent
    })
}

fn as_floating(cx: &Context, Binary { left, right, .. }: Binary, to: &str) -> Edit {
    let is_decimal = |it: &Expr| {
        let digits = cx.text(it.span);
        digits.bytes().all(|byte| byte.is_ascii_digit()) && !digits.starts_with('0')
    };
    match [left, right].into_iter().find(|it| is_decimal(it)) {
        Some(literal) => Edit::insert(literal.span.end, if to == "float" { "f" } else { ".0" }),
        None => Edit::insert(if left.binary().is_some() { right } else { left }.span.start, format!("({to}) ")),
    }
}

/// `if (n / 2 == 0)`, in code that speaks of even and odd.
pub(super) fn for_remainder<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<()> {
    let test = expr
        .binary()
        .filter(|it| matches!(it.op, BinaryOp::Eq | BinaryOp::Ne) && matches!(it.right.number(), Some(0.0 | 1.0)))?;
    let half = test.left.bare().binary().filter(|it| it.op == BinaryOp::Div && cx.text(it.right.span) == "2")?;
    let statement = cx.statements.last().filter(|it| loop_body(it).is_none())?;
    if !has_word(cx.text(statement.span), PARITY_WORDS) && !has_word(&cx.method()?.name, PARITY_WORDS) {
        return None;
    }
    cx.warn(half.op_span, "`/ 2` gives half of a number. To tell even from odd, take the remainder with `% 2`.");
    cx.fix("Change to `%`", [Edit::replace(half.op_span, "%")])
}
