//! Characters that act as their codes, where a digit or text was meant.

use darn_semantics::tree::{BinaryOp, Expr, ExprKind, StmtKind};
use darn_semantics::{Primitive, Type};
use darn_text::Edit;

use super::context::Context;
use super::edits::surround;
use super::shapes::{Shape, is_comparison, same};
use super::words::has_word;

const NUMERAL_WORDS: &[&str] = &["digit", "num", "number", "binary", "isbn"];

/// The string that a character comes from.
fn source<'a>(cx: &Context<'a>, character: &'a Expr) -> Option<&'a Expr> {
    let call = match &cx.origin(character).unwrap_or(character.bare()).kind {
        ExprKind::Index { array, .. } => cx.call(cx.origin(array).unwrap_or(array))?,
        _ => cx.call(cx.origin(character).unwrap_or(character))?,
    };
    call.receiver.filter(|_| call.class == "java/lang/String" && matches!(call.name, "charAt" | "toCharArray"))
}

/// Whether a string was made from a number, or its name says that it holds one.
fn is_numeral<'a>(cx: &Context<'a>, string: &'a Expr) -> bool {
    let value = cx.origin(string).unwrap_or(string.bare());
    let is_whole = |it: &Expr| matches!(it.bare().ty.primitive(), Some(Primitive::Int | Primitive::Long));
    let is_converted = cx.call(value).is_some_and(|call| {
        matches!(call.name, "valueOf" | "toString" | "toBinaryString") && matches!(call.arguments, [it] if is_whole(it))
    });
    let is_joined = value.binary().is_some_and(|it| {
        [(it.left, it.right), (it.right, it.left)].iter().any(|(a, b)| cx.text(a.span) == "\"\"" && is_whole(b))
    });
    is_converted || is_joined || string.variable().is_some() && has_word(cx.text(string.span), NUMERAL_WORDS)
}

fn is_tested_as_digit<'a>(cx: &Context<'a>, character: &'a Expr) -> bool {
    cx.statements.iter().any(|outer| {
        let StmtKind::If { condition, then, .. } = &outer.kind else { return false };
        let is_test = |test: &&'a Expr| {
            cx.call(test)
                .is_some_and(|it| it.is("java/lang/Character", "isDigit") && same(cx, &it.arguments[0], character))
        };
        then.span.contains(character.span) && condition.operands(BinaryOp::And).iter().any(is_test)
    })
}

/// `sum += digits.charAt(i)`
pub(super) fn digit_as_value<'a>(cx: &Context<'a>, conversion: &'a Expr) -> Option<()> {
    let (ExprKind::Convert(character) | ExprKind::Cast(character)) = &conversion.kind else { return None };
    let is_widened = matches!(conversion.ty.primitive(), Some(Primitive::Int | Primitive::Long | Primitive::Double));
    if !is_widened || character.ty.primitive() != Some(Primitive::Char) || character.constant.is_some() {
        return None;
    }
    let is_number = |it: &Expr| it.span == conversion.span || !it.is_char();
    let needs_parentheses = match cx.consumer().map(|it| (it, &it.kind)) {
        None if matches!(cx.statements.last()?.kind, StmtKind::Locals(_)) => false,
        Some((_, ExprKind::Assign { .. })) => false,
        Some((_, ExprKind::CompoundAssign(it))) if !it.target.is_char() => false,
        Some((_, ExprKind::Binary { op: BinaryOp::Add | BinaryOp::Mul, left, right, .. })) => {
            (is_number(left) && is_number(right)).then_some(true)?
        }
        Some((call, _)) => cx.call(call).filter(|it| it.is("java/lang/Integer", "valueOf")).map(|_| false)?,
        None => return None,
    };
    let is_digit = is_tested_as_digit(cx, character)
        || source(cx, character).is_some_and(|it| is_numeral(cx, it) || has_word(cx.label(conversion), &["digit"]));
    if !is_digit || cx.uses()?.converts_digits || cx.expressions.iter().any(|outer| outer.is_char()) {
        return None;
    }
    cx.warn(
        character.span,
        "As a number, a character is its code: `'7'` is 55. To get a digit's value, subtract `'0'`.",
    );
    let (open, close) = if needs_parentheses { ("(", " - '0')") } else { ("", " - '0'") };
    cx.fix("Subtract `'0'`", surround(conversion.span, open, close))
}

/// `digits.charAt(i) == 1`
pub(super) fn compared_with_number<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<()> {
    let test = expr.binary().filter(|it| is_comparison(it.op) && it.left.is_char())?;
    let digit = cx.text(test.right.span);
    if !matches!(digit.as_bytes(), [b'0'..=b'9']) || source(cx, test.left).is_none() {
        return None;
    }
    cx.warn(
        test.right.span,
        format!("This compares the character's code with {digit}. The digit is written `'{digit}'`."),
    );
    cx.fix(format!("Change to `'{digit}'`"), surround(test.right.span, "'", "'"))
}

/// `println(first + last)` with two characters, and `println(x + ' ' + y)`.
pub(super) fn added_as_numbers<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<()> {
    let parent =
        cx.parent().filter(|_| expr.ty.is_primitive() && expr.binary().is_some_and(|it| it.op == BinaryOp::Add))?;
    let is_joined = parent.ty == Type::STRING && parent.binary().is_some();
    if !is_joined && !cx.call(parent).is_some_and(|call| call.prints()) {
        return None;
    }
    let terms = expr.operands(BinaryOp::Add);
    let is_separator = |it: &Expr| {
        let code = it.number().filter(|_| it.is_char() && it.is_literal());
        code.is_some_and(|code| " \t\n,.:-/".bytes().any(|mark| f64::from(mark) == code))
    };
    let separator = terms.iter().position(|term| is_separator(term));
    let are_characters = terms.iter().all(|term| term.is_char());
    if separator.is_none() && !are_characters {
        return None;
    }
    cx.warn(expr.span, "With no string before it, `+` adds the codes of characters and gives a number, not text.");
    match separator.filter(|&position| position < 2 || !are_characters) {
        Some(position) => {
            let literal = terms[position].bare().span;
            cx.fix("Use double quotes", [Edit::replace(literal, cx.text(literal).replace('\'', "\""))])
        }
        None => cx.fix("Start with an empty string", [Edit::insert(expr.span.start, "\"\" + ")]),
    }
}
