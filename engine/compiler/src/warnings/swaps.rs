//! Swaps that lose a value, or are undone.

use darn_semantics::tree::{BinaryOp, Expr, ExprKind, Stmt};
use darn_text::Edit;

use super::context::Context;
use super::counters::Counted;
use super::edits::insert_before;
use super::shapes::{Assignment, Parts, Shape, contents, declaration, expression_of, is_length_of, same};

/// `a = b; b = a;`
pub(super) fn without_temporary<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let first = expression_of(statement)?.assignment()?;
    let next = cx.following(statement)?.first().filter(|it| !cx.check.is_broken(it))?;
    let second = expression_of(next)?.assignment()?;
    let is_mirrored = same(cx, first.target, second.value) && same(cx, first.value, second.target);
    // After `node = node.next`, the same words mean another variable.
    let moves_on = [(first.value, first.target), (first.target, first.value)]
        .into_iter()
        .any(|(whole, part)| Parts::of_expression(whole).expressions.iter().any(|it| same(cx, it, part)));
    if !is_mirrored || moves_on {
        return None;
    }
    let name = cx.text(first.target.span);
    cx.warn(
        next.span,
        format!(
            "The old value of `{name}` is already lost here, so both end up the same. A swap needs a third variable."
        ),
    );
    let saved = saved_copy(cx, statement, first.target);
    if let Some(saved) = saved {
        return cx.fix(format!("Assign `{saved}`"), [Edit::replace(second.value.span, saved)]);
    }
    let temporary = cx.unused_name(&["temp", "swap", "old"]).filter(|_| cx.is_initialised(first.target))?;
    let ty = cx.check.body.place(cx.program, statement.span)?.type_source(&first.target.ty)?;
    let keep = insert_before(cx, statement, &format!("{ty} {temporary} = {name};"));
    cx.fix("Swap through a third variable", [keep, Edit::replace(second.value.span, temporary)])
}

/// The variable that the statement before has declared with this value.
fn saved_copy<'a>(cx: &Context<'a>, statement: &'a Stmt, value: &'a Expr) -> Option<&'a str> {
    let siblings = &cx.blocks.last()?.statements;
    let (local, copied) = declaration(siblings.get(siblings.element_offset(statement)?.checked_sub(1)?)?)?;
    same(cx, copied, value).then(|| cx.local(local).name.as_str())
}

/// `for (int i = 0; i < a.length; i++)`, where the body swaps `a[i]` and `a[a.length - 1 - i]`.
pub(super) fn reversed_twice<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let counted = Counted::of(statement).filter(|it| it.test.op == BinaryOp::Lt)?;
    let [.., first, second] = contents(counted.body) else { return None };
    let (Assignment { target: one, value, .. }, last) =
        (expression_of(first)?.assignment()?, expression_of(second)?.assignment()?);
    let (ExprKind::Index { array, index }, ExprKind::Index { array: other, index: other_index }) =
        (&one.kind, &last.target.kind)
    else {
        return None;
    };
    let is_swap = same(cx, array, other) && same(cx, value, last.target) && last.value.local().is_some();
    let mirror = [(index, other_index), (other_index, index)]
        .into_iter()
        .find(|(own, _)| own.local() == Some(counted.variable))?
        .1;
    let length = counted.test.right;
    let is_mirror = match cx.origin(mirror).unwrap_or(mirror).operands(BinaryOp::Sub)[..] {
        [whole, a, b] => {
            same(cx, whole, length)
                && [(a, b), (b, a)].iter().any(|(a, b)| a.local() == Some(counted.variable) && b.number() == Some(1.0))
        }
        _ => false,
    };
    let is_primary = is_length_of(cx, length, array) || length.variable().is_some();
    if !is_swap
        || !is_mirror
        || !is_primary
        || counted.start(cx)?.number() != Some(0.0)
        || counted.update(cx)?.step() != Some(1.0)
    {
        return None;
    }
    cx.warn(length.span, "The second half of this loop swaps each pair back, so the array ends up as it was.");
    cx.fix("Stop in the middle", [Edit::insert(length.span.end, " / 2")])
}
