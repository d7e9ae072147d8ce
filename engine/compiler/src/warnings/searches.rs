//! Searches that let one element decide for all: the first, or the last.

use darn_semantics::Type;
use darn_semantics::tree::{Expr, LocalId, Stmt, StmtKind};
use darn_text::Edit;

use super::context::Context;
use super::edits::{negated, remove, remove_from_branch};
use super::shapes::{Parts, Shape, contents, expression_of, loop_body, same};
use super::uses::{is_result_of, value_before, within};

const LAST_ROUND_DECIDES: &str = "so only the last round decides its value.";

/// The value that a flag has before the innermost loop, if it is read only after that loop has run to its end.
fn initial_truth(cx: &Context, flag: LocalId, writes: usize) -> Option<bool> {
    let (whole, uses) = (cx.loops().next()?, cx.uses_of(flag)?);
    let initial = value_before(uses, whole.span)?.truth()?;
    (within(uses, whole.span).len() == writes && is_result_of(whole, uses)).then_some(initial)
}

/// The statement of a branch that sets a flag, with the flag and the value.
fn setting(branch: &Stmt) -> Option<(&Stmt, LocalId, bool)> {
    contents(branch).iter().find_map(|statement| {
        let assignment = expression_of(statement)?.assignment()?;
        Some((statement, assignment.target.local()?, assignment.value.truth()?))
    })
}

/// `if (n == wanted) found = true; else found = false;` in a loop.
pub(super) fn reset_flag<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let StmtKind::If { then, otherwise: Some(otherwise), .. } = &statement.kind else { return None };
    let ((first, flag, truth), (second, other, other_truth)) = (setting(then)?, setting(otherwise)?);
    if flag != other || truth == other_truth {
        return None;
    }
    let reset = if initial_truth(cx, flag, 2)? == truth { first } else { second };
    let name = &cx.local(flag).name;
    cx.warn(reset.span, format!("This undoes what earlier rounds put in `{name}`, {LAST_ROUND_DECIDES}"));
    cx.fix(format!("Do not reset `{name}`"), remove_from_branch(cx, statement, reset)?)
}

/// `found = n == wanted;` in a loop.
pub(super) fn overwritten_flag<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let assignment = expression_of(statement)?.assignment().filter(|it| it.target.ty == Type::BOOLEAN)?;
    contents(loop_body(cx.loops().next()?)?).element_offset(statement)?;
    let (flag, value) = (assignment.target.local()?, assignment.value.bare());
    let initial = initial_truth(cx, flag, 1).filter(|_| value.constant.is_none() && value.variable().is_none())?;
    let name = &cx.local(flag).name;
    cx.warn(statement.span, format!("Each round sets `{name}` afresh, {LAST_ROUND_DECIDES}"));
    let condition = if initial { negated(cx, value) } else { cx.text(value.span).into() };
    let settled = !initial;
    cx.fix(
        format!("Only ever set it to {settled}"),
        [Edit::replace(statement.span, format!("if ({condition}) {name} = {settled};"))],
    )
}

/// The `return` that a branch ends with, and its value.
fn final_return(branch: &Stmt) -> Option<(&Stmt, &Expr)> {
    let last = contents(branch).last()?;
    if let StmtKind::Return(value) = &last.kind { Some((last, value.as_ref()?)) } else { None }
}

/// `for (…) { if (n == wanted) return true; else return false; }`
pub(super) fn single_round<'a>(cx: &Context<'a>, whole: &'a Stmt) -> Option<()> {
    let body = loop_body(whole)?;
    let last = contents(body).last()?;
    let (early, other) = match &last.kind {
        StmtKind::If { then, otherwise: Some(otherwise), .. } => (final_return(otherwise)?, Some(final_return(then)?)),
        // A loop that only returns is a way to take the first element.
        _ => (final_return(last).filter(|_| contents(body).len() > 1)?, None),
    };
    let is_endless = matches!(&whole.kind, StmtKind::While { condition, .. } if condition.constant.is_some())
        || matches!(whole.kind, StmtKind::For { condition: None, .. });
    let parts = Parts::of(body);
    if is_endless || parts.statements.iter().any(|it| matches!(it.kind, StmtKind::Continue(_))) {
        return None;
    }
    let afterwards = cx.following(whole).and_then(<[_]>::first).and_then(final_return).map(|(_, value)| value);
    // A loop that ends by returning true checks that all elements pass, so it is its `true` that comes too early.
    let passes_all =
        |(_, value): &(&Stmt, &Expr)| value.truth() == Some(true) && afterwards.and_then(Shape::truth) == Some(true);
    let (early, value) = other.filter(passes_all).unwrap_or(early);
    cx.warn(early.span, "With this `return`, the loop always ends in its first round, and never looks at the rest.");
    let afterwards = afterwards?;
    if Parts::of_expression(value).locals().any(|local| whole.span.contains(cx.local(local).span)) {
        return None;
    }
    let mut edits = match &last.kind {
        StmtKind::If { .. } => remove_from_branch(cx, last, early)?,
        _ => vec![remove(cx, early.span)],
    };
    if !same(cx, value, afterwards) {
        edits.push(Edit::replace(afterwards.span, cx.text(value.span)));
    }
    cx.fix("Return after the loop", edits)
}
