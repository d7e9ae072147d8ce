//! Missing parentheses.

use darn_semantics::tree::{BinaryOp, Expr, ExprKind, UnaryOp};
use darn_semantics::{Primitive, Type};
use darn_text::{Edit, Span};

use super::context::Context;
use super::edits::surround;
use super::shapes::{Shape, is_floating, same};
use super::words::has_word;

const SUM_WORDS: &[&str] =
    &["sum", "total", "addition", "added", "plus", "+", "=", "result", "answer", "score", "cost", "price"];
const AVERAGE_WORDS: &[&str] = &["average", "avg", "mean", "median"];
const UPPER_BOUNDS: &[&str] = &["high", "hi", "right", "end", "last", "upper", "max", "r"];

fn parenthesise(cx: &Context, span: Span) -> Option<()> {
    cx.fix("Add parentheses", surround(span, "(", ")"))
}

/// Whether the expression is all of a chain of `+`, and not just its start.
fn is_whole_sum(cx: &Context, expr: &Expr) -> bool {
    let is_sum = |expr: &Expr| expr.binary().is_some_and(|it| it.op == BinaryOp::Add);
    let goes_on = |parent: &Expr| is_sum(parent) && (parent.ty == Type::STRING) == (expr.ty == Type::STRING);
    is_sum(expr) && !cx.parent().is_some_and(goes_on)
}

/// `"Sum: " + a + b`. Digits are put side by side on purpose too, so something must say that this is a sum.
pub(super) fn sum_in_text<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<()> {
    if expr.ty != Type::STRING || !is_whole_sum(cx, expr) {
        return None;
    }
    let is_number =
        |it: &Expr| !matches!(cx.program.as_primitive(&it.ty), None | Some(Primitive::Char | Primitive::Boolean));
    let operands = expr.operands(BinaryOp::Add);
    for run in operands.chunk_by(|_, next| is_number(next)) {
        let [label, first, .., last] = *run else { continue };
        let words = cx.text(label.span);
        let is_sum =
            has_word(words, SUM_WORDS) || run.iter().any(|it| is_floating(&it.ty)) || cx.text(last.span) == "1";
        if label.is_literal() && words != "\"\"" && is_sum {
            let span = first.span.to(last.span);
            cx.warn(span, "After a string, `+` joins text, so these numbers are written side by side and not added.");
            parenthesise(cx, span);
        }
    }
    Some(())
}

/// `average = a + b / 2`
pub(super) fn average<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<()> {
    let quotient = expr.binary()?.right.binary().filter(|it| it.op == BinaryOp::Div && is_whole_sum(cx, expr))?;
    let mut terms = expr.operands(BinaryOp::Add);
    *terms.last_mut()? = quotient.left;
    let are_plain = terms.iter().all(|term| term.bare().binary().is_none() && term.number().is_none());
    if expr.ty == Type::STRING || !are_plain || quotient.right.number() != Some(terms.len() as f64) {
        return None;
    }
    let (label, last) = (cx.label(expr), cx.text(quotient.left.span));
    let is_midpoint = has_word(label, &["mid", "middle", "midpoint"]) && UPPER_BOUNDS.contains(&last);
    if terms.len() == 2 && !is_midpoint && !has_word(label, AVERAGE_WORDS) {
        return None;
    }
    cx.warn(quotient.op_span, format!("`/` comes before `+`, so only `{last}` is divided, and not the whole sum."));
    parenthesise(cx, Span::new(expr.span.start, quotient.left.span.end))
}

/// `a + b % 2 == 0`
pub(super) fn remainder_of_sum<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<()> {
    let test =
        expr.binary().filter(|it| matches!(it.op, BinaryOp::Eq | BinaryOp::Ne) && it.right.number() == Some(0.0))?;
    let sum = test.left.binary().filter(|it| matches!(it.op, BinaryOp::Add | BinaryOp::Sub))?;
    let remainder = sum.right.binary().filter(|it| it.op == BinaryOp::Rem)?;
    if cx.text(sum.left.span).contains(['%', '/']) || same(cx, sum.left, remainder.left) {
        return None;
    }
    let (symbol, last) = (sum.op.symbol(), cx.text(remainder.left.span));
    cx.warn(remainder.op_span, format!("`%` comes before `{symbol}`, so this takes the remainder of `{last}` alone."));
    parenthesise(cx, sum.left.span.to(remainder.left.span))
}

/// `(-b + root) / 2 * a`
pub(super) fn quadratic_formula<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<()> {
    let product = expr.binary().filter(|it| it.op == BinaryOp::Mul && is_floating(&expr.ty))?;
    let quotient = product.left.binary().filter(|it| it.op == BinaryOp::Div && it.right.number() == Some(2.0))?;
    let first = quotient.left.bare().binary().map_or(quotient.left, |sum| sum.left);
    let is_negation = matches!(first.bare().kind, ExprKind::Unary { op: UnaryOp::Minus, .. });
    if !is_negation || cx.text(product.right.span) != "a" {
        return None;
    }
    cx.warn(product.op_span, "`/` and `*` go from left to right, so this divides by 2 and then multiplies by `a`.");
    parenthesise(cx, quotient.right.span.to(product.right.span))
}

/// `fahrenheit - 32 * 5 / 9`
pub(super) fn celsius_formula<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<()> {
    let difference = expr.binary().filter(|it| it.op == BinaryOp::Sub)?;
    let quotient = difference.right.binary().filter(|it| it.op == BinaryOp::Div && it.right.number() == Some(9.0))?;
    let product = quotient.left.binary().filter(|it| it.op == BinaryOp::Mul)?;
    if (product.left.number(), product.right.number()) != (Some(32.0), Some(5.0)) {
        return None;
    }
    cx.warn(product.op_span, "`*` and `/` come before `-`, so only 32 is scaled, and not the whole difference.");
    parenthesise(cx, difference.left.span.to(product.left.span))
}

/// `(int) Math.random() * 6`
pub(super) fn truncated_random<'a>(cx: &Context<'a>, cast: &'a Expr) -> Option<()> {
    let ExprKind::Cast(operand) = &cast.kind else { return None };
    let is_whole = matches!(cast.ty.primitive(), Some(Primitive::Int | Primitive::Long));
    cx.call(operand).filter(|call| is_whole && call.is("java/lang/Math", "random"))?;
    cx.warn(cast.span, "`Math.random()` is less than 1, and the cast applies to it alone, so this is always 0.");
    let whole = cx.parent()?;
    let product = whole.binary().filter(|it| it.op == BinaryOp::Mul)?;
    let factor = cx.text(if product.left.span == cast.span { product.right } else { product.left }.span);
    let to = cast.ty.primitive()?.keyword();
    cx.fix(
        "Multiply before the cast",
        [Edit::replace(whole.span, format!("({to}) ({} * {factor})", cx.text(operand.bare().span)))],
    )
}
