//! Sums and counts that start again in each round of their loop.

use darn_semantics::tree::{BinaryOp, Stmt};
use darn_text::Edit;

use super::context::Context;
use super::edits::{insert_before, remove};
use super::shapes::{Parts, Shape, contents, declaration, expression_of, loop_body, same};
use super::uses::{Role, Use, after, is_result_of, value_before, within};
use super::words::has_word;

pub(super) const SUM_NAMES: &[&str] = &["sum", "total"];
const OTHER_NAMES: &[&str] = &["count", "counter", "product", "factorial"];

/// The loop in each of whose rounds the statement runs.
fn repeating<'a>(cx: &Context<'a>, statement: &Stmt) -> Option<&'a Stmt> {
    let whole = cx.loops().next()?;
    contents(loop_body(whole)?).element_offset(statement).map(|_| whole)
}

fn move_before(cx: &Context, statement: &Stmt, whole: &Stmt) -> Option<()> {
    cx.following(whole)?;
    cx.fix("Move it before the loop", [insert_before(cx, whole, cx.text(statement.span)), remove(cx, statement.span)])
}

/// `for (…) { int sum = 0; sum += n; … }`
pub(super) fn declared_in_loop<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let (id, _) = declaration(statement).filter(|(_, value)| matches!(value.number(), Some(0.0 | 1.0)))?;
    let (whole, local) = (repeating(cx, statement)?, cx.local(id));
    let uses = after(cx.uses_of(id)?, statement.span);
    let writes: Vec<&Use> = uses.iter().filter(|it| !it.is_read()).collect();
    let [only @ Use { role: Role::Updated(_), .. }] = writes[..] else { return None };
    let is_named_so = has_word(&local.name, SUM_NAMES) || has_word(&local.name, OTHER_NAMES);
    // A count that a condition takes from 0 to 1 may be meant for this round alone.
    let is_each_round = cx.following(statement)?.iter().filter_map(expression_of).any(|it| it.span.contains(only.span));
    if only.in_loop != Some(whole.span) || !is_named_so || !is_each_round {
        return None;
    }
    let name = &local.name;
    cx.warn(local.span, format!("`{name}` is declared inside the loop, so it starts again in each round."));
    let clashes = cx.check.body.locals.iter().any(|other| other.name == *name && other.span.start > local.span.start);
    (!clashes).then(|| move_before(cx, statement, whole))?
}

/// `for (…) { sum = 0; sum += n; }`, where only the code after the loop reads `sum`.
pub(super) fn reset_in_loop<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let reset = expression_of(statement)?.assignment().filter(|it| it.value.bare().constant.is_some())?;
    let (whole, uses) = (repeating(cx, statement)?, cx.uses_of(reset.target.local()?)?);
    let [first, rest @ ..] = within(uses, whole.span) else { return None };
    let builds_on_it = |it: &Use| match it.role {
        Role::Set(value) => value.truth().is_some() && it.guard.is_some(),
        role => matches!(role, Role::Updated(_)),
    };
    let is_built_on = !rest.is_empty() && rest.iter().all(builds_on_it);
    if first.span != reset.target.span || !is_built_on || !is_result_of(whole, uses) {
        return None;
    }
    let name = cx.text(reset.target.span);
    cx.warn(
        statement.span,
        format!("This resets `{name}` in each round, so what the earlier rounds put in it is lost."),
    );
    if value_before(uses, whole.span).is_some_and(|initial| same(cx, initial, reset.value)) {
        return cx.fix(format!("Do not reset `{name}`"), [remove(cx, statement.span)]);
    }
    move_before(cx, statement, whole)
}

/// `for (…) { sum = n; }`
pub(super) fn overwritten_sum<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let assignment = expression_of(statement)?.assignment().filter(|it| it.value.bare().constant.is_none())?;
    let (whole, sum) = (repeating(cx, statement)?, assignment.target.local()?);
    let (name, uses) = (&cx.local(sum).name, cx.uses_of(sum)?);
    let [Use { role: Role::Set(value), .. }] = within(uses, whole.span) else { return None };
    // `=+` has a warning of its own, and a sum of other variables may be the running total.
    let is_term =
        !cx.text(value.span).starts_with(['+', '-']) && value.binary().is_none_or(|it| it.op != BinaryOp::Add);
    let is_sum = has_word(name, SUM_NAMES) && value_before(uses, whole.span)?.number() == Some(0.0);
    if !is_sum || !is_term || !is_result_of(whole, uses) {
        return None;
    }
    let adds =
        |it: &Use| matches!(it.role, Role::Updated(update) if update.op == BinaryOp::Add && update.step().is_none());
    let is_running_total = |local| cx.uses_of(local).is_some_and(|uses| within(uses, whole.span).iter().any(adds));
    if Parts::of_expression(value).locals().any(is_running_total) {
        return None;
    }
    cx.warn(
        assignment.op_span,
        format!("`=` replaces `{name}` in each round, so only the last value is kept. To add to it, use `+=`."),
    );
    cx.fix("Change to `+=`", [Edit::replace(assignment.op_span, "+=")])
}
