//! Swaps that lose a value, or are undone.

use darn_semantics::tree::{BinaryOp, Expr, Stmt};
use darn_text::Edit;

use super::context::Context;
use super::counters::Counted;
use super::edits::insert_before;
use super::shapes::{Parts, Shape, contents, declaration, element, expression_of, is_length_of, same};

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
    if let Some(saved) = saved_copy(cx, statement, first.target) {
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
    let (array, indexes) = swapped(cx, contents(counted.body))?;
    let (length, is_counter) = (counted.test.right, |it: &Expr| it.local() == Some(counted.variable));
    let is_mirror = |index: &'a Expr| match cx.origin(index).unwrap_or(index).operands(BinaryOp::Sub)[..] {
        [whole, a, b] => {
            same(cx, whole, length) && [a, b].into_iter().any(is_counter) && a.number().or(b.number()) == Some(1.0)
        }
        _ => false,
    };
    let swaps_ends = indexes.into_iter().any(is_counter) && indexes.into_iter().any(is_mirror);
    let visits_all = counted.start(cx)?.number() == Some(0.0) && counted.update(cx)?.step() == Some(1.0);
    let can_be_halved = is_length_of(cx, length, array) || length.variable().is_some();
    if !swaps_ends || !visits_all || !can_be_halved {
        return None;
    }
    cx.warn(length.span, "The second half of this loop swaps each pair back, so the array ends up as it was.");
    cx.fix("Stop in the middle", [Edit::insert(length.span.end, " / 2")])
}

/// The array and the two indexes of statements that end with `a[i] = a[j]; a[j] = saved;`.
fn swapped<'a>(cx: &Context<'a>, statements: &'a [Stmt]) -> Option<(&'a Expr, [&'a Expr; 2])> {
    let [.., first, second] = statements else { return None };
    let (first, second) = (expression_of(first)?.assignment()?, expression_of(second)?.assignment()?);
    let ((array, index), (other_array, other_index)) = (element(cx, first.target)?, element(cx, second.target)?);
    let is_swap =
        same(cx, array, other_array) && same(cx, first.value, second.target) && second.value.local().is_some();
    is_swap.then_some((array, [index, other_index]))
}
