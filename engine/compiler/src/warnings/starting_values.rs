//! Products, sums, minimums and maximums that start from the wrong value.

use darn_semantics::tree::{BinaryOp, Expr, ExprKind, LocalId, Stmt, StmtKind};
use darn_semantics::{ClassId, Primitive};
use darn_text::Edit;

use super::accumulators::SUM_NAMES;
use super::context::Context;
use super::shapes::{Shape, is_ordering, mirrored, same};
use super::uses::{Role, Use};
use super::words::has_word;

const MINIMUM_NAMES: &[&str] = &["min", "minimum", "smallest", "lowest", "least", "shortest", "cheapest", "youngest"];
const MAXIMUM_NAMES: &[&str] = &["max", "maximum", "largest", "highest", "greatest", "biggest", "longest", "oldest"];

/// A variable that starts from a constant, and that only one statement in a loop changes.
struct Accumulator<'c, 'a> {
    local: LocalId,
    name: &'a str,
    start: &'a Expr,
    change: &'c Use<'a>,
}

fn accumulators<'c, 'a>(cx: &'c Context<'a>, statement: &'a Stmt) -> impl Iterator<Item = Accumulator<'c, 'a>> {
    let declarators = if let StmtKind::Locals(declarators) = &statement.kind { &declarators[..] } else { &[] };
    declarators.iter().filter_map(|declarator| {
        let (local, start) = (declarator.local, declarator.value.as_ref().filter(|it| it.number().is_some())?);
        let mut changes = cx.uses_of(local)?.iter().filter(|it| !it.is_read()).skip(1);
        let change = changes.next().filter(|it| it.in_loop.is_some_and(|whole| !whole.contains(statement.span)))?;
        changes.next().is_none().then(|| Accumulator { local, name: &cx.local(local).name, start, change })
    })
}

fn start_from(cx: &Context, start: &Expr, value: &str) -> Option<()> {
    cx.fix(format!("Start from `{value}`"), [Edit::replace(start.span, value)])
}

/// Whether a value comes as it is from an array, a list or the input.
fn is_datum<'a>(cx: &Context<'a>, value: &'a Expr) -> bool {
    let is_element = || cx.uses_of(value.local()?)?.first().map(|it| matches!(it.role, Role::Element(_)));
    let value = cx.origin(value).unwrap_or(value.bare());
    is_element() == Some(true)
        || matches!(value.kind, ExprKind::Index { .. })
        || cx
            .call(value)
            .is_some_and(|call| call.name.starts_with("next") || call.name.starts_with("get") || call.name == "length")
}

/// `int product = 0; … product *= n;`
pub(super) fn product<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let is_product = |it: &Accumulator| matches!(it.change.role, Role::Updated(update) if update.op == BinaryOp::Mul);
    let Accumulator { name, start, .. } =
        accumulators(cx, statement).find(|it| it.start.number() == Some(0.0) && is_product(it))?;
    cx.warn(start.span, format!("`{name}` starts at 0 and is only ever multiplied, so it stays 0."));
    let written = cx.text(start.span);
    start_from(cx, start, &written.strip_prefix('0').map_or("1".into(), |suffix| format!("1{suffix}")))
}

/// `int sum = 1; … sum += scores[i];`
pub(super) fn sum<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let adds_data = |it: &Accumulator<'_, 'a>| {
        let Role::Updated(update) = it.change.role else { return false };
        update.op == BinaryOp::Add && update.operand.is_some_and(|operand| is_datum(cx, operand))
    };
    let is_sum_from_one = |it: &Accumulator| cx.text(it.start.span) == "1" && has_word(it.name, SUM_NAMES);
    let Accumulator { name, start, .. } =
        accumulators(cx, statement).find(|it| is_sum_from_one(it) && adds_data(it))?;
    cx.warn(start.span, format!("`{name}` starts at 1, so it ends up 1 more than the sum."));
    start_from(cx, start, "0")
}

/// `int min = 0; … if (n < min) min = n;`
pub(super) fn extreme<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    for accumulator in accumulators(cx, statement) {
        wrong_extreme(cx, &accumulator);
    }
    Some(())
}

fn wrong_extreme<'a>(cx: &Context<'a>, accumulator: &Accumulator<'_, 'a>) -> Option<()> {
    let Accumulator { local, name, start, change } = *accumulator;
    let Role::Set(value) = change.role else { return None };
    let (keeps_smaller, candidate, reversal) = match cx.call(value).filter(|call| call.class == "java/lang/Math") {
        Some(call) => {
            let ([a, b], "min" | "max") = (call.arguments, call.name) else { return None };
            let candidate = [(a, b), (b, a)].into_iter().find(|(own, _)| own.local() == Some(local))?.1;
            (
                call.name == "min",
                candidate,
                Edit::replace(call.name_span, if call.name == "min" { "max" } else { "min" }),
            )
        }
        None => {
            let test = change.guard?.bare().binary().filter(|it| is_ordering(it.op))?;
            let op = match (test.left, test.right) {
                (new, own) if own.local() == Some(local) && same(cx, new, value) => test.op,
                (own, new) if own.local() == Some(local) && same(cx, new, value) => mirrored(test.op),
                _ => return None,
            };
            (matches!(op, BinaryOp::Lt | BinaryOp::Le), value, Edit::replace(test.op_span, mirrored(test.op).symbol()))
        }
    };
    let number = start.number()?;
    let is_limit = cx.text(start.span).ends_with("_VALUE") && start.bare().binary().is_none();
    let is_unbeatable = is_limit && keeps_smaller == (number < 1.0);
    let is_minimum_from_zero = keeps_smaller && number == 0.0 && is_datum(cx, candidate);
    let (own_names, other_names) =
        if keeps_smaller { (MINIMUM_NAMES, MAXIMUM_NAMES) } else { (MAXIMUM_NAMES, MINIMUM_NAMES) };
    let (is_named_so, is_named_otherwise) = (has_word(name, own_names), has_word(name, other_names));
    let side = if keeps_smaller { "smaller" } else { "larger" };
    if is_named_otherwise && !is_named_so && (is_unbeatable || is_minimum_from_zero) {
        cx.warn(
            reversal.span,
            format!("This keeps the {side} value in `{name}`, so it stays at `{}`.", cx.text(start.span)),
        );
        return cx.fix(format!("Change to `{}`", reversal.text), [reversal]);
    }
    let starts_wrong = is_unbeatable || is_minimum_from_zero && is_named_so;
    if !starts_wrong {
        return None;
    }
    let written = cx.text(start.span);
    cx.warn(start.span, format!("`{name}` starts at `{written}`, so it changes only if a value is {side} than that."));
    let primitive = cx.local(local).ty.primitive()?;
    let class = &cx.program.class(ClassId::box_of(primitive)).name;
    match primitive {
        _ if keeps_smaller => start_from(cx, start, &format!("{class}.MAX_VALUE")),
        Primitive::Float | Primitive::Double => start_from(cx, start, &format!("-{class}.MAX_VALUE")),
        _ => start_from(cx, start, &format!("{class}.MIN_VALUE")),
    }
}
