//! A format for `printf` that does not fit its arguments.

use darn_semantics::tree::{BinaryOp, Expr, ExprKind};
use darn_semantics::{Primitive, Type};
use darn_text::{Edit, Span};

use super::context::Context;
use super::edits::as_primary;
use super::shapes::Shape;

/// `%-8.2f`
struct Specifier<'a> {
    span: Span,
    /// The flags, the width and the precision.
    options: &'a str,
    /// The letter, with any `l` that C would have before it. Empty where the `%` starts no specifier.
    conversion: &'a str,
}

/// Those in a literal that take an argument. `None` if they choose their arguments, or format dates.
fn specifiers<'a>(cx: &Context<'a>, literal: &Expr) -> Option<Vec<Specifier<'a>>> {
    let text = cx.text(literal.span);
    let (mut found, mut end) = (Vec::new(), 0);
    while let Some(start) = text[end..].find('%').map(|distance| end + distance) {
        let rest = text[start + 1..].trim_start_matches(|c: char| c.is_ascii_digit() || "-#+ ,(.".contains(c));
        let options = &text[start + 1..text.len() - rest.len()];
        let length = match rest.as_bytes() {
            // In "50% off" a word follows.
            [_, next, ..] if options.ends_with(' ') && next.is_ascii_alphabetic() => 0,
            [b'$' | b'<' | b't' | b'T', ..] => return None,
            [b'l', b'd' | b'f', ..] => 2,
            [b'%' | b'n', ..] if options.is_empty() => 1,
            [letter, ..] if b"bBhHsScCdioxXeEfgGaA".contains(letter) => 1,
            _ => 0,
        };
        end = start + 1 + if length == 0 { 0 } else { options.len() + length };
        let span = Span::new(literal.span.start + start as u32, literal.span.start + end as u32);
        found.push(Specifier { span, options, conversion: &rest[..length] });
    }
    found.retain(|it| !matches!(it.conversion, "%" | "n"));
    Some(found)
}

pub(super) fn mismatch<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<()> {
    let call = cx.call(expr).filter(|call| matches!(call.name, "printf" | "format" | "formatted"))?;
    let (format, gathered) = match (call.class, call.arguments) {
        ("java/lang/String", [gathered]) => (call.receiver?, gathered),
        ("java/lang/String" | "java/io/PrintStream" | "java/io/PrintWriter", [.., format, gathered]) => {
            (format, gathered)
        }
        _ => return None,
    };
    let ExprKind::ArrayLiteral(arguments) = &gathered.kind else { return None };
    if !format.is_literal() {
        return arguments.is_empty().then(|| joined_argument(cx, format))?;
    }
    let specifiers = specifiers(cx, format)?;
    if let Some(stray) = specifiers.iter().find(|it| it.conversion.is_empty()) {
        cx.warn(stray.span, "In a format, `%` starts a placeholder. A percent sign is written `%%`.");
        let is_percent_sign = specifiers.iter().filter(|it| !it.conversion.is_empty()).count() == arguments.len();
        return is_percent_sign.then(|| cx.fix("Change to `%%`", [Edit::insert(stray.span.end, "%")]))?;
    } else if specifiers.len() != arguments.len() {
        let count = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let (wanted, given) = (count(specifiers.len(), "placeholder"), count(arguments.len(), "value"));
        cx.warn(format.span, format!("This format has {wanted}, but is given {given}."));
        let [unshown] = arguments.get(specifiers.len()..)? else { return None };
        return add_placeholder(cx, format, unshown);
    }
    for (specifier, argument) in specifiers.iter().zip(arguments) {
        wrong_conversion(cx, specifier, argument);
    }
    Some(())
}

/// `printf("Total: %d" + total)`
fn joined_argument<'a>(cx: &Context<'a>, format: &'a Expr) -> Option<()> {
    let join =
        format.binary().filter(|it| it.op == BinaryOp::Add && it.left.is_literal() && it.right.constant.is_none())?;
    let specifiers = specifiers(cx, join.left)?;
    specifiers.first().filter(|only| specifiers.len() == 1 && !only.conversion.is_empty())?;
    cx.warn(
        join.op_span,
        "`+` joins this value to the format, so the placeholder gets none. Put a comma between them.",
    );
    cx.fix("Use a comma", [Edit::replace(Span::new(join.left.span.end, join.right.span.start), ", ")])
}

/// `printf("Total: ", total)`
fn add_placeholder(cx: &Context, format: &Expr, value: &Expr) -> Option<()> {
    let text = cx.text(format.span).strip_suffix('"').filter(|it| !it.starts_with(r#""""#))?;
    let line = text.strip_suffix("%n").or(text.strip_suffix("\\n")).unwrap_or(text);
    let placeholder = format!("%{}", conversion_for(cx, &value.bare().ty).unwrap_or("s"));
    let end = format.span.start + line.len() as u32;
    line.ends_with([' ', ':', '=', '$'])
        .then(|| cx.fix(format!("Add `{placeholder}`"), [Edit::insert(end, placeholder)]))?
}

fn conversion_for(cx: &Context, ty: &Type) -> Option<&'static str> {
    match cx.program.as_primitive(ty) {
        Some(Primitive::Float | Primitive::Double) => Some("f"),
        Some(Primitive::Char) => Some("c"),
        Some(Primitive::Boolean) => Some("b"),
        Some(_) => Some("d"),
        None => (*ty == Type::STRING).then_some("s"),
    }
}

fn wrong_conversion(cx: &Context, specifier: &Specifier, argument: &Expr) -> Option<()> {
    let Specifier { span, options, conversion } = *specifier;
    let ty = &argument.bare().ty;
    let fitting = conversion_for(cx, ty)?;
    let has_precision = options.contains('.');
    let fits = match conversion {
        "d" | "o" | "x" | "X" => fitting == "d" && !has_precision,
        "e" | "E" | "f" | "g" | "G" => fitting == "f",
        "c" | "C" => matches!(fitting, "c" | "d"),
        _ => !matches!(conversion, "i" | "ld" | "lf"),
    };
    if fits {
        return None;
    }
    let (written, value) = (cx.text(span), cx.text(argument.span));
    cx.warn(
        span,
        format!(
            "`{written}` cannot format `{value}`, whose type is `{}`, so this throws an exception.",
            cx.program.display(ty)
        ),
    );
    if fitting == "d" && has_precision {
        let cast = Edit::replace(argument.span, format!("(double) {}", as_primary(cx, argument)));
        // The fraction of `sum / count` is gone before a cast of the whole could keep it.
        let is_quotient = argument.binary().is_some_and(|it| it.op == BinaryOp::Div);
        let cast = if is_quotient { Edit::insert(argument.span.start, "(double) ") } else { cast };
        return (conversion == "f" && ty.is_primitive()).then(|| cx.fix("Convert it to a double", [cast]))?;
    }
    let options = if matches!(fitting, "d" | "f") { options } else { options.split(['.', ',']).next()? };
    cx.fix(format!("Change to `%{options}{fitting}`"), [Edit::replace(span, format!("%{options}{fitting}"))])
}
