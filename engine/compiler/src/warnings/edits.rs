//! Edits that keep the layout of the code around them.

use darn_semantics::Type;
use darn_semantics::tree::{BinaryOp, Expr, ExprKind, Stmt, StmtKind, UnaryOp};
use darn_text::{Edit, Span};

use super::context::Context;
use super::shapes::{Shape, contents};

const BLANKS: [char; 2] = [' ', '\t'];
const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub(super) fn surround(span: Span, before: &str, after: &str) -> [Edit; 2] {
    [Edit::insert(span.start, before), Edit::insert(span.end, after)]
}

/// The expression as it must be written before a dot or after a `!`.
pub(super) fn as_primary(cx: &Context, expr: &Expr) -> String {
    match &expr.kind {
        ExprKind::Convert(operand) => as_primary(cx, operand),
        ExprKind::Binary { .. }
        | ExprKind::Cast(_)
        | ExprKind::Switch(_)
        | ExprKind::Conditional { .. }
        | ExprKind::InstanceOf { .. }
        | ExprKind::Assign { .. }
        | ExprKind::CompoundAssign(_) => format!("({})", cx.text(expr.span)),
        _ => cx.text(expr.span).into(),
    }
}

pub(super) fn negated(cx: &Context, condition: &Expr) -> String {
    let condition = condition.bare();
    if let ExprKind::Unary { op: UnaryOp::Not, operand, .. } = &condition.kind {
        return cx.text(operand.bare().span).into();
    }
    let opposite = condition.binary().and_then(|test| {
        let op = match test.op {
            BinaryOp::Eq => BinaryOp::Ne,
            BinaryOp::Ne => BinaryOp::Eq,
            BinaryOp::Lt => BinaryOp::Ge,
            BinaryOp::Ge => BinaryOp::Lt,
            BinaryOp::Gt => BinaryOp::Le,
            BinaryOp::Le => BinaryOp::Gt,
            _ => return None,
        };
        Some(format!("{} {} {}", cx.text(test.left.span), op.symbol(), cx.text(test.right.span)))
    });
    opposite.unwrap_or_else(|| format!("!{}", as_primary(cx, condition)))
}

/// The white space before `offset`, if nothing else is before it on its line.
pub(super) fn indentation<'a>(cx: &Context<'a>, offset: u32) -> Option<&'a str> {
    let before = cx.text(Span::new(0, offset));
    let earlier = before.trim_end_matches(BLANKS);
    earlier.ends_with(LINE_ENDS).then(|| &before[earlier.len()..])
}

/// The end of the line, if no code follows `offset` on it.
pub(super) fn line_end(cx: &Context, offset: u32) -> Option<u32> {
    let rest = cx.check.text.get(offset as usize..)?;
    let next = rest.trim_start_matches(BLANKS);
    let has_no_code = next.starts_with(LINE_ENDS) || next.starts_with("//");
    Some(offset + has_no_code.then(|| rest.find(LINE_ENDS))?? as u32)
}

/// The end of the last text before `offset` that is not white space.
pub(super) fn end_before(cx: &Context, offset: u32) -> u32 {
    cx.text(Span::new(0, offset)).trim_end().len() as u32
}

/// What parts a statement from one that is put beside it.
fn separator(cx: &Context, statement: &Stmt) -> String {
    match indentation(cx, statement.span.start) {
        Some(_) => cx.check.new_line_like(statement.span.start),
        None => " ".into(),
    }
}

/// For a statement in a block.
pub(super) fn insert_before(cx: &Context, statement: &Stmt, text: &str) -> Edit {
    Edit::insert(statement.span.start, format!("{text}{}", separator(cx, statement)))
}

/// For a statement in a block. A comment at the end of its line stays with it.
pub(super) fn insert_after(cx: &Context, statement: &Stmt, text: &str) -> Edit {
    let end = line_end(cx, statement.span.end).filter(|_| indentation(cx, statement.span.start).is_some());
    match end {
        Some(end) => Edit::insert(end, format!("{}{text}", separator(cx, statement))),
        None => Edit::insert(statement.span.end, format!(" {text}")),
    }
}

/// Puts braces around `body`, which follows the head of the statement that starts at `owner`. `last` goes before the
/// closing one.
pub(super) fn enclose(cx: &Context, owner: u32, body: Span, last: Option<&str>) -> [Edit; 2] {
    let head_end = end_before(cx, body.start);
    let head_has_comment =
        cx.text(Span::new(owner, head_end)).rsplit(LINE_ENDS).next().is_some_and(|it| it.contains("//"));
    match line_end(cx, body.end).filter(|_| indentation(cx, body.start).is_some() && !head_has_comment) {
        Some(end) => {
            let last = last.map(|last| cx.check.new_line_like(body.start) + last).unwrap_or_default();
            [Edit::insert(head_end, " {"), Edit::insert(end, format!("{last}{}}}", cx.check.new_line_like(owner)))]
        }
        None => surround(body, "{ ", &last.map_or(" }".into(), |last| format!(" {last} }}"))),
    }
}

/// Takes out the code, and its line if nothing else is on it.
pub(super) fn remove(cx: &Context, span: Span) -> Edit {
    let before = cx.text(Span::new(0, span.start)).trim_end_matches(BLANKS);
    let rest = cx.check.text.get(span.end as usize..).unwrap_or_default();
    let next = rest.trim_start_matches(BLANKS);
    let end = span.end + (rest.len() - next.len()) as u32;
    if !next.starts_with(LINE_ENDS) {
        return Edit::replace(Span::new(span.start, end), "");
    }
    let kept = before.strip_suffix('\n').unwrap_or(before);
    Edit::replace(Span::new(kept.strip_suffix('\r').unwrap_or(kept).len() as u32, end), "")
}

/// Takes a statement out of a branch of an `if` that has an `else`, and the branch too if that leaves it empty.
pub(super) fn remove_from_branch(cx: &Context, choice: &Stmt, unwanted: &Stmt) -> Option<Vec<Edit>> {
    let StmtKind::If { condition, then, otherwise: Some(otherwise) } = &choice.kind else { return None };
    let is_first = then.span.contains(unwanted.span);
    if contents(if is_first { then } else { otherwise }).len() > 1 {
        return Some(vec![remove(cx, unwanted.span)]);
    }
    let kept_end = line_end(cx, then.span.end).filter(|_| line_end(cx, otherwise.span.end).is_some());
    Some(match kept_end {
        _ if is_first => vec![
            Edit::replace(condition.span, negated(cx, condition)),
            Edit::replace(Span::new(then.span.start, otherwise.span.start), ""),
        ],
        Some(end) => vec![Edit::replace(Span::new(end, line_end(cx, otherwise.span.end)?), "")],
        None => vec![Edit::replace(Span::new(then.span.end, otherwise.span.end), "")],
    })
}

/// How to name a class of `java.util` at a place, and any import that this takes.
pub(super) fn util_class(cx: &Context, name: &str, at: Span) -> Option<(String, Vec<Edit>)> {
    let program = cx.program;
    let class = program.find_class(&format!("java/util/{name}"))?;
    let written = cx.check.body.place(program, at)?.type_source(&Type::raw(class))?;
    let file = cx.file()?;
    let is_taken = || {
        program.classes_in(file).iter().any(|&own| program.class(own).name == name)
            || cx.check.text.contains(&format!(".{name};"))
            || program.find_class(name).is_some()
    };
    if written == name || is_taken() {
        return Some((written, Vec::new()));
    }
    Some((name.into(), vec![program.import(file, &written)]))
}
