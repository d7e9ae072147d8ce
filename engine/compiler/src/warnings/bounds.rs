//! Indexes that go one past the end of an array, a string or a list.

use darn_semantics::tree::{BinaryOp, Expr, ExprKind, LocalId, Stmt};
use darn_text::{Edit, Span};

use super::context::Context;
use super::counters::Counted;
use super::shapes::{Parts, Shape, Update, contents, element, expression_of, is_comparison, is_length_of, same};

/// Whether the value is the sequence's length, by name or because the array was made with it.
fn equals_length<'a>(cx: &Context<'a>, value: &'a Expr, sequence: &'a Expr) -> bool {
    let is_fixed = || value.number().is_some() || value.local().is_some_and(|it| cx.has_one_value(it));
    let was_made_with_it = || match cx.origin(sequence).map(|it| &it.kind) {
        Some(ExprKind::NewArray { dimensions }) => {
            dimensions.first().is_some_and(|it| same(cx, it, value)) && is_fixed()
        }
        Some(ExprKind::ArrayLiteral(elements)) => value.number() == Some(elements.len() as f64),
        _ => false,
    };
    is_length_of(cx, value, sequence)
        || sequence.ty.component().is_some() && cx.origin(value).is_some_and(|it| is_length_of(cx, it, sequence))
        || was_made_with_it()
}

/// The 1 of `counter + 1`, and 0 for the counter alone.
fn offset(index: &Expr, counter: LocalId) -> Option<f64> {
    match index.bare().binary() {
        Some(sum) if sum.op == BinaryOp::Add && sum.left.local() == Some(counter) => sum.right.number(),
        Some(sum) if sum.op == BinaryOp::Sub && sum.left.local() == Some(counter) => Some(-sum.right.number()?),
        _ => (index.local() == Some(counter)).then_some(0.0),
    }
}

/// How far beyond the counter the body reaches, into a sequence of this length. `None` if it tests the counter first.
fn reach<'a>(cx: &Context<'a>, counted: &Counted<'a>, length: &'a Expr) -> Option<(&'a Expr, f64)> {
    let parts = Parts::of(counted.body).expressions;
    let is_counter = |it: &Expr| it.bare().binary().map_or(it, |sum| sum.left).local() == Some(counted.variable);
    let mut tests = parts.iter().filter_map(|part| part.binary()).filter(|it| is_comparison(it.op));
    let is_parity = |it: &Expr| it.bare().binary().is_some_and(|it| it.op == BinaryOp::Rem);
    if tests.any(|test| [test.left, test.right].iter().any(|side| is_counter(side) && !is_parity(side))) {
        return None;
    }
    let reaches = parts.iter().filter_map(|part| {
        let (sequence, index) = element(cx, part)?;
        Some((sequence, offset(index, counted.variable)?)).filter(|_| equals_length(cx, length, sequence))
    });
    reaches.max_by(|a, b| a.1.total_cmp(&b.1))
}

/// `for (int i = 0; i <= a.length; i++) … a[i] …`, and `i < a.length` with `a[i + 1]`.
pub(super) fn past_the_end<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let counted = Counted::of(statement).filter(Counted::is_bounded_above)?;
    let (test, update) = (counted.test, counted.update(cx).filter(|update| update.step() == Some(1.0))?);
    let (sequence, reach) = reach(cx, &counted, test.right)?;
    let (name, sequence, length) = (cx.text(test.left.span), cx.text(sequence.span), cx.text(test.right.span));
    match (test.op, reach) {
        _ if !steps_last(&counted, update) => None,
        (BinaryOp::Le, 0.0) => {
            cx.warn(
                test.op_span,
                format!(
                    "The last index of `{sequence}` is one less than `{length}`, so `<=` takes `{name}` past the end."
                ),
            );
            let shorten = Edit::replace(test.op_span, "<");
            // Whoever counts from 1 to the length means every element, unless the first is dealt with already.
            let earlier = cx.text(Span::new(cx.blocks.first()?.span.start, statement.span.start));
            let has_first = earlier.contains(&format!("{sequence}[0]")) || looks_back(cx, &counted);
            if let Some(start) = counted.start(cx).filter(|it| cx.text(it.span) == "1" && !has_first) {
                cx.fix("Count from 0, and change to `<`", [Edit::replace(start.span, "0"), shorten.clone()]);
            }
            cx.fix("Change to `<`", [shorten])
        }
        (BinaryOp::Lt, 1.0) => {
            cx.warn(test.right.span, format!("In the last round, `{name} + 1` is past the end of `{sequence}`."));
            cx.fix("Stop one earlier", [Edit::insert(test.right.span.end, " - 1")])
        }
        _ => None,
    }
}

/// `for (int i = a.length; i >= 0; i--) … a[i] …`
pub(super) fn from_the_length<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let counted = Counted::of(statement).filter(|it| !it.is_bounded_above())?;
    let update = counted.update(cx).filter(|update| update.step() == Some(-1.0))?;
    let start = counted.start(cx).filter(|_| steps_last(&counted, update))?;
    let (sequence, _) = reach(cx, &counted, start).filter(|&(_, reach)| reach == 0.0)?;
    stop_short(cx, sequence, start)
}

/// `a[a.length]`
pub(super) fn at_the_length<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<()> {
    let (sequence, index) = element(cx, expr).filter(|(sequence, index)| is_length_of(cx, index, sequence))?;
    stop_short(cx, sequence, index)
}

fn stop_short(cx: &Context, sequence: &Expr, index: &Expr) -> Option<()> {
    let (sequence, length) = (cx.text(sequence.span), cx.text(index.span));
    cx.warn(index.span, format!("Indexes start at 0, so the last index of `{sequence}` is `{length} - 1`."));
    cx.fix("Subtract 1", [Edit::insert(index.span.end, " - 1")])
}

/// Whether the body has an index such as `i - 1`.
fn looks_back<'a>(cx: &Context<'a>, counted: &Counted<'a>) -> bool {
    let indexes = Parts::of(counted.body).expressions.into_iter().filter_map(|part| element(cx, part));
    indexes.filter_map(|(_, index)| offset(index, counted.variable)).any(|offset| offset < 0.0)
}

/// Whether the body sees the counter as the test saw it.
fn steps_last(counted: &Counted, update: Update) -> bool {
    let is_last =
        |last: &Stmt| expression_of(last).and_then(Shape::update).is_some_and(|it| it.op_span == update.op_span);
    !counted.body.span.contains(update.op_span) || contents(counted.body).last().is_some_and(is_last)
}
