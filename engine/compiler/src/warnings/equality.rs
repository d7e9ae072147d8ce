//! Comparisons that do not compare what their author thinks.

use darn_semantics::tree::{BinaryOp, Expr, ExprKind};
use darn_semantics::{ClassId, Primitive, Type};
use darn_text::Edit;

use super::context::Context;
use super::edits::{as_primary, surround};
use super::shapes::{Binary, Shape};

/// `answer == "yes"`, and `==` between two `Integer`s.
pub(super) fn by_identity<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<()> {
    let Binary { op, op_span, left, right } =
        expr.binary().filter(|it| matches!(it.op, BinaryOp::Eq | BinaryOp::Ne))?;
    let class = left.ty.class().filter(|_| left.ty == right.ty && expr.constant.is_none())?;
    let problem = match class {
        ClassId::STRING => "two strings are the same object. To compare their text",
        ClassId::INTEGER | ClassId::LONG => {
            "these are one object, and equal numbers above 127 may not be. To compare them"
        }
        ClassId::DOUBLE => "these are one object, and equal numbers may not be. To compare them",
        _ => return None,
    };
    if is_shortcut(cx, expr) {
        return None;
    }
    cx.warn(op_span, format!("`{}` asks whether {problem}, use `equals`.", op.symbol()));
    let not = if op == BinaryOp::Ne { "!" } else { "" };
    let call = format!("{not}{}.equals({})", as_primary(cx, left), cx.text(right.span));
    cx.fix("Use `equals`", [Edit::replace(expr.span, call)])
}

/// `a == b || a.equals(b)`
fn is_shortcut(cx: &Context, test: &Expr) -> bool {
    let choice = cx.consumer().and_then(Shape::binary).filter(|it| it.left.span.contains(test.span));
    let (Some(choice), Some(test)) = (choice, test.binary()) else { return false };
    cx.text(choice.right.span).contains(&format!("{}.equals({})", cx.text(test.left.span), cx.text(test.right.span)))
}

/// `answer.equals('y')`, `word.equals(reversed)` with a `StringBuilder`.
pub(super) fn of_unlike_types<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<()> {
    let call = cx.call(expr).filter(|call| call.name == "equals")?;
    let (receiver, [argument]) = (call.receiver?, call.arguments) else { return None };
    let is_builder =
        |it: &Expr| it.ty.class().is_some_and(|it| cx.program.class(it).binary_name == "java/lang/StringBuilder");
    let is_text = |it: &Expr| it.ty == Type::STRING || is_builder(it);
    let builders: Vec<&Expr> = [receiver, argument].into_iter().filter(|it| is_builder(it)).collect();
    if is_text(receiver) && is_text(argument) && !builders.is_empty() {
        cx.warn(call.name_span, "A `StringBuilder` equals only itself, whatever its text. Compare strings instead.");
        let as_string = |it: &Expr| Edit::replace(it.span, format!("{}.toString()", as_primary(cx, it)));
        return cx.fix("Add `toString()`", Vec::from_iter(builders.into_iter().map(as_string)));
    }
    let value = argument.bare();
    let primitive = value.ty.primitive().filter(|_| receiver.ty == Type::STRING)?;
    cx.warn(
        value.span,
        format!("A string never equals a value of type `{}`, so this is always false.", primitive.keyword()),
    );
    match cx.text(value.span) {
        "'\"'" => cx.fix("Use double quotes", [Edit::replace(value.span, r#""\"""#)]),
        written if primitive == Primitive::Char && matches!(value.kind, ExprKind::Literal) => {
            cx.fix("Use double quotes", [Edit::replace(value.span, format!("\"{}\"", &written[1..written.len() - 1]))])
        }
        _ if value.is_literal() => cx.fix("Put it in quotes", surround(value.span, "\"", "\"")),
        _ => cx.fix("Convert it to a string", surround(value.span, "String.valueOf(", ")")),
    }
}
