//! Strings treated as if they were numbers, or could change.

use darn_semantics::Type;
use darn_semantics::tree::{BinaryOp, Expr, ExprKind, Stmt};
use darn_text::Edit;

use super::context::Context;
use super::edits::as_primary;
use super::shapes::{Binary, Shape, expression_of};

/// `answer == "yes"`
pub(super) fn compared_by_identity<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<()> {
    let Binary { op, op_span, left, right } = expr.binary().filter(|it| matches!(it.op, BinaryOp::Eq | BinaryOp::Ne))?;
    if left.ty != Type::STRING || right.ty != Type::STRING || expr.constant.is_some() {
        return None;
    }
    let symbol = op.symbol();
    cx.warn(op_span, format!("`{symbol}` asks whether two strings are the same object. To compare their text, use `equals`."));
    let not = if op == BinaryOp::Ne { "!" } else { "" };
    let call = format!("{not}{}.equals({})", as_primary(cx, left), cx.text(right.span));
    cx.fix("Use `equals`", [Edit::replace(expr.span, call)])
}

/// `name.trim();`
pub(super) fn discarded_result<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let expr = expression_of(statement)?;
    let call = cx.call(expr).filter(|call| call.class == "java/lang/String" && call.method.result == Type::STRING)?;
    let mut root = call.receiver?;
    cx.warn(call.name_span, format!("A string never changes: `{}` gives a new one, which is thrown away here.", call.name));
    while let Some(receiver) = cx.call(root).and_then(|call| call.receiver) {
        root = receiver;
    }
    let is_variable = match &root.kind {
        ExprKind::Local(local) => !cx.local(*local).is_final,
        ExprKind::Field(access) => !cx.program.field(access.field).flags.is_final(),
        _ => false,
    };
    if !is_variable || root.ty != Type::STRING {
        return None;
    }
    let name = cx.text(root.span);
    cx.fix(format!("Assign it to `{name}`"), [Edit::insert(expr.span.start, format!("{name} = "))])
}
