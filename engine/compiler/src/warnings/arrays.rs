//! Arrays treated as if they had a `toString` and an `equals` of their own.

use darn_semantics::tree::{BinaryOp, Expr, ExprKind};
use darn_semantics::{Primitive, Type};
use darn_text::{Edit, Span};

use super::context::Context;
use super::edits::util_class;

/// `println(scores)`, `scores.toString()`
pub(super) fn printed<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<()> {
    let call = cx.call(expr)?;
    match call.arguments {
        [] if call.name == "toString" => shown_as_text(cx, call.receiver?, expr.span),
        [only] if call.prints() && call.method.parameters == [Type::OBJECT] => shown_as_text(cx, only, only.span),
        _ => None,
    }
}

/// `"Scores: " + scores`
pub(super) fn concatenated<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<()> {
    let operand = match &expr.kind {
        ExprKind::Binary { op: BinaryOp::Add, left, .. } if left.ty.component().is_some() => left,
        ExprKind::Binary { op: BinaryOp::Add, right, .. } => right,
        ExprKind::CompoundAssign(assign) => &assign.value,
        _ => return None,
    };
    shown_as_text(cx, operand, operand.span)
}

fn shown_as_text(cx: &Context, array: &Expr, whole: Span) -> Option<()> {
    let (element, name) = (array.ty.component()?, cx.text(array.span));
    cx.warn(whole, "As text, an array is a code such as `[I@1b6d3586`, and not its elements.");
    if element.primitive() == Some(Primitive::Char) {
        return cx.fix("Make a string of the characters", [Edit::replace(whole, format!("new String({name})"))]);
    }
    call_arrays(cx, if element.component().is_some() { "deepToString" } else { "toString" }, name, whole)
}

/// `scores.equals(others)`
pub(super) fn compared_by_identity<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<()> {
    let call = cx.call(expr).filter(|call| call.name == "equals")?;
    let (array, [other]) = (call.receiver?, call.arguments) else { return None };
    let element = array.ty.component().filter(|_| array.ty == other.ty)?;
    cx.warn(
        call.name_span,
        "`equals` asks whether two arrays are the same object, and does not compare their elements.",
    );
    let method = if element.component().is_some() { "deepEquals" } else { "equals" };
    call_arrays(cx, method, &format!("{}, {}", cx.text(array.span), cx.text(other.span)), expr.span)
}

fn call_arrays(cx: &Context, method: &str, arguments: &str, whole: Span) -> Option<()> {
    let (arrays, mut edits) = util_class(cx, "Arrays", whole)?;
    edits.push(Edit::replace(whole, format!("{arrays}.{method}({arguments})")));
    cx.fix(format!("Use `Arrays.{method}`"), edits)
}
