//! Assignments that do not do what they seem to.

use darn_semantics::tree::{Expr, ExprKind, Stmt, StmtKind, UnaryOp};
use darn_text::{Edit, Span};

use super::context::Context;
use super::shapes::{Assignment, Parts, Shape, expression_of, same};
use super::uses::{Role, after, within};

/// `sum =+ n;`
pub(super) fn reversed_operator<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let Assignment { op_span, target, value } = expression_of(statement)?.assignment()?;
    let sign = match cx.text(value.span).as_bytes() {
        _ if op_span.end != value.span.start => return None,
        [b'+', next, ..] if *next != b'+' => '+',
        // `x=-1` and `x =-1` are how some people write a negative number.
        [b'-', b' ', ..] if target.span.end < op_span.start => '-',
        _ => return None,
    };
    let (both, name) = (Span::new(op_span.start, op_span.end + 1), cx.text(target.span));
    cx.warn(
        both,
        format!("`={sign}` is `=` and then a sign, so the old value of `{name}` is lost. The operator is `{sign}=`."),
    );
    cx.is_initialised(target)
        .then(|| cx.fix(format!("Change to `{sign}=`"), [Edit::replace(both, format!("{sign}="))]))?
}

/// `count = count++;`
pub(super) fn undone_increment<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let expr = expression_of(statement)?;
    let Assignment { target, value, .. } = expr.assignment()?;
    let ExprKind::Unary { op: UnaryOp::PostIncrement | UnaryOp::PostDecrement, operand, .. } = &value.bare().kind
    else {
        return None;
    };
    if !same(cx, target, operand) {
        return None;
    }
    let (name, step) = (cx.text(target.span), cx.text(value.bare().span));
    cx.warn(expr.span, format!("`{step}` gives the old value, and `=` puts that back, so `{name}` does not change."));
    cx.fix(format!("Write just `{step}`"), [Edit::replace(expr.span, step)])
}

/// `if (done = true)`
pub(super) fn as_condition<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let (StmtKind::If { condition, .. } | StmtKind::While { condition, .. }) = &statement.kind else { return None };
    let Assignment { op_span, target, value } = condition.assignment()?;
    let (truth, name) = (value.truth()?, cx.text(target.span));
    cx.warn(
        op_span,
        format!("One `=` sets `{name}` to {truth}, so this condition is always {truth}. To compare, use `==`."),
    );
    cx.fix("Change to `==`", [Edit::replace(op_span, "==")])
}

/// `for (int score : scores) score = score + 5;`
pub(super) fn to_loop_copy<'a>(cx: &Context<'a>, whole: &'a Stmt) -> Option<()> {
    let StmtKind::ForEach { variable, iterable, element, body, .. } = &whole.kind else { return None };
    let (local, uses) = (cx.local(*variable), within(cx.uses_of(*variable)?, body.span));
    let write = uses.iter().rfind(|it| !it.is_read()).filter(|it| it.in_loop == Some(whole.span))?;
    let writes_it = |it: &&Stmt| expression_of(it).is_some() && it.span.start == write.span.start;
    let statement = Parts::of(body).statements.into_iter().find(writes_it)?;
    if !after(uses, statement.span).is_empty() || matches!(write.role, Role::Set(Expr { kind: ExprKind::Null, .. })) {
        return None;
    }
    let (name, array) = (&local.name, cx.text(iterable.span));
    cx.warn(write.span, format!("`{name}` is only a copy of an element, so this does not change `{array}`."));
    let is_plain_array = iterable.ty.component().is_some() && iterable.variable().is_some() && *element == local.ty;
    let index = cx.unused_name(&["i", "j", "k", "index"]).filter(|_| is_plain_array)?;
    let head = format!("for (int {index} = 0; {index} < {array}.length; {index}++");
    let names =
        Parts::of(body).expressions.into_iter().filter(|it| matches!(it.kind, ExprKind::Local(it) if it == *variable));
    let mut edits = vec![Edit::replace(Span::new(whole.span.start, iterable.span.end), head)];
    edits.extend(names.map(|it| Edit::replace(it.span, format!("{array}[{index}]"))));
    cx.fix("Loop over the indexes", edits)
}
