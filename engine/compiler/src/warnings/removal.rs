//! Removing from a collection while a loop goes through it.

use darn_semantics::Type;
use darn_semantics::tree::{Expr, ExprKind, LocalId, Stmt, StmtKind};
use darn_text::{Edit, Span};

use super::context::{Context, Invocation};
use super::counters::Counted;
use super::edits::{enclose, insert_after, insert_before, util_class};
use super::shapes::{Parts, Shape, contents, expression_of, same};
use super::uses::{after, within};

fn removal<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<(Invocation<'a>, &'a Expr, &'a Expr)> {
    let call = cx.call(expression_of(statement)?)?;
    let removes = call.name == "remove" && call.class.starts_with("java/util/") || call.name == "deleteCharAt";
    let (Some(collection), [argument], true) = (call.receiver, call.arguments, removes) else { return None };
    Some((call, collection, argument))
}

/// Whether the loop ends once the current statement has run.
fn is_left_afterwards(cx: &Context, whole: &Stmt) -> bool {
    let inside = || cx.statements.iter().rev().take_while(|it| it.span != whole.span);
    let stays_inside = |target| {
        inside().any(|it| match &it.kind {
            StmtKind::Switch(switch) => switch.target == target,
            StmtKind::While { target: own, .. }
            | StmtKind::For { target: own, .. }
            | StmtKind::ForEach { target: own, .. } => *own == target,
            _ => false,
        })
    };
    inside().filter_map(|it| cx.following(it)?.last()).any(|last| match last.kind {
        StmtKind::Break(target) => !stays_inside(target),
        _ => matches!(last.kind, StmtKind::Return(_) | StmtKind::Throw(_)),
    })
}

/// `for (String name : names) { … names.remove(name); … }`
pub(super) fn in_for_each<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let (call, collection, argument) = removal(cx, statement)?;
    let goes_through = |whole: &&'a Stmt| {
        let StmtKind::ForEach { iterable, .. } = &whole.kind else { return false };
        let view = cx.call(iterable).filter(|it| matches!(it.name, "keySet" | "values" | "entrySet"));
        same(cx, view.and_then(|it| it.receiver).unwrap_or(iterable), collection)
    };
    let whole = cx.loops().find(goes_through).filter(|whole| !is_left_afterwards(cx, whole))?;
    // Whatever the variable's type, the object may be one that allows this.
    if ["new Concurrent", "ConcurrentHashMap", "CopyOnWrite"].iter().any(|words| cx.check.text.contains(words)) {
        return None;
    }
    let name = cx.text(collection.span);
    cx.warn(
        call.name_span,
        format!(
            "Removing from `{name}` while a for-each loop goes through it throws `ConcurrentModificationException`."
        ),
    );
    let StmtKind::ForEach { variable, iterable, element, body, .. } = &whole.kind else { return None };
    let local = cx.local(*variable);
    let removes_element =
        argument.local() == Some(*variable) && cx.call(iterable).is_none_or(|view| view.name == "keySet");
    if !removes_element {
        return None;
    }
    let elements = cx.text(iterable.span);
    if let Some(condition) = sole_condition(body).filter(|it| fits_in_lambda(cx, it, *variable)) {
        let call = format!("{elements}.removeIf({} -> {});", local.name, cx.text(condition.span));
        return cx.fix("Use `removeIf`", [Edit::replace(whole.span, call)]);
    }
    let StmtKind::Block(block) = &body.kind else { return None };
    let place = cx.check.body.place(cx.program, whole.span)?;
    let it = cx.unused_name(&["iterator", "it"])?;
    let (class, mut edits) = util_class(cx, "Iterator", whole.span)?;
    let head = format!("for ({class}<{}> {it} = {elements}.iterator(); {it}.hasNext();", place.type_source(element)?);
    let next = format!("{} {} = {it}.next();", place.type_source(&local.ty)?, local.name);
    edits.extend([
        Edit::replace(Span::new(whole.span.start, iterable.span.end), head),
        insert_before(cx, block.statements.first()?, &next),
        Edit::replace(statement.span, format!("{it}.remove();")),
    ]);
    cx.fix("Remove through an iterator", edits)
}

/// The condition of a body that is just `if (condition) removal`.
fn sole_condition(body: &Stmt) -> Option<&Expr> {
    let [Stmt { kind: StmtKind::If { condition, then, otherwise: None }, .. }] = contents(body) else { return None };
    matches!(contents(then), [only] if expression_of(only).is_some()).then_some(condition)
}

fn fits_in_lambda(cx: &Context, condition: &Expr, parameter: LocalId) -> bool {
    let is_checked = |ty: &Type| cx.program.is_checked_exception(ty);
    Parts::of_expression(condition).expressions.iter().all(|part| match &part.kind {
        ExprKind::Local(local) => *local == parameter || cx.has_one_value(*local),
        ExprKind::Call(call) => !call.throws.iter().any(is_checked),
        // As the lambda's parameter an `int` is an `Integer`, and `==` would compare two objects.
        ExprKind::Binary { left, right, .. } if left.local() == Some(parameter) => {
            left.bare().ty.is_reference() || right.bare().ty.is_primitive()
        }
        ExprKind::Binary { left, right, .. } if right.local() == Some(parameter) => {
            right.bare().ty.is_reference() || left.bare().ty.is_primitive()
        }
        _ => true,
    })
}

/// `for (int i = 0; i < list.size(); i++) { … list.remove(i); … }`
pub(super) fn by_rising_index<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let (call, list, argument) = removal(cx, statement)?;
    let index = match cx.call(argument) {
        Some(get) if get.name == "get" && same(cx, get.receiver?, list) => get.arguments.first()?,
        _ => Some(argument).filter(|_| call.method.parameters == [Type::INT])?,
    };
    let whole = cx.loops().next().filter(|it| matches!(it.kind, StmtKind::For { .. }))?;
    let counted = Counted::of(whole).filter(|it| index.local() == Some(it.variable))?;
    let update = counted.update(cx).filter(|it| it.step() == Some(1.0) && !counted.body.span.contains(it.op_span))?;
    cx.call(counted.test.right)?.receiver.filter(|measured| same(cx, measured, list))?;
    let refills = |part: &&'a Expr| {
        cx.call(part)
            .is_some_and(|it| matches!(it.name, "add" | "insert") && it.receiver.is_some_and(|it| same(cx, it, list)))
    };
    if is_left_afterwards(cx, whole) || Parts::of(counted.body).expressions.iter().any(refills) {
        return None;
    }
    let name = cx.text(update.target.span);
    cx.warn(
        call.name_span,
        format!("After this, the next element moves down to index `{name}`, and the loop skips it."),
    );
    let owner = cx.statements.iter().nth_back(1)?;
    let (step, rest) = (format!("{name}--;"), cx.following(statement));
    // The step back goes last in its block, so that the rest of the block sees the index as it was.
    let last = rest
        .and_then(<[_]>::last)
        .filter(|it| !matches!(it.kind, StmtKind::Continue(_) | StmtKind::Break(_)))
        .unwrap_or(statement);
    let outermost = contents(counted.body).iter().find(|it| it.span.contains(last.span))?;
    if !after(within(cx.uses_of(counted.variable)?, counted.body.span), outermost.span).is_empty() {
        return None;
    }
    let edits = match rest {
        Some(_) => vec![insert_after(cx, last, &step)],
        None => enclose(cx, owner.span.start, statement.span, Some(&step)).into(),
    };
    cx.fix(format!("Step back with `{name}--`"), edits)
}
