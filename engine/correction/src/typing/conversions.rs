//! Values that need converting. The compiler's own fixes have casts and `parseInt`; only what fits will compile.

use darn_semantics::{Primitive, Type};
use darn_syntax::ast::{Expr, ExprKind, Literal};
use darn_text::{Edit, Span};

use super::Site;
use super::site::select;
use crate::candidate::Candidates;
use crate::spelling;
use crate::text::wrap;

/// With what it costs to have written another for each.
const SCANNER_METHODS: [(&str, u32); 6] =
    [("nextInt", 45), ("nextLine", 45), ("nextDouble", 70), ("nextBoolean", 70), ("nextLong", 95), ("nextFloat", 95)];

const PARSERS: [&str; 3] = ["Integer.parseInt", "Double.parseDouble", "Boolean.parseBoolean"];

pub fn mismatch(site: &Site, out: &mut Candidates) -> Option<()> {
    convert(site, site.expression()?, out)
}

pub fn of_arguments(site: &Site, out: &mut Candidates) -> Option<()> {
    for argument in &site.call()?.arguments {
        convert(site, argument, out);
    }
    Some(())
}

fn convert(site: &Site, value: &Expr, out: &mut Candidates) -> Option<()> {
    let ty = site.type_of(value);
    if let ExprKind::Call(call) = &value.kind
        && call.name.name.starts_with("next")
    {
        for (method, cost) in SCANNER_METHODS {
            let sentence = format!("`{}` reads the wrong type here; `{method}` reads the right one.", call.name.name);
            out.add(cost, sentence, [Edit::replace(call.name.span, method)]);
        }
    }
    match (&value.kind, &ty) {
        (ExprKind::Literal(Literal::Int(number @ (0 | 1))), _) => {
            let truth = if *number == 1 { "true" } else { "false" };
            out.add(55, spelling::sentence(site.source(value), truth), [Edit::replace(value.span, truth)]);
        }
        (ExprKind::Literal(Literal::Null), _) => {
            for plain in ["0", "-1", "false"] {
                let sentence = format!("A primitive value cannot be `null`, and is now `{plain}`.");
                out.add(120, sentence, [Edit::replace(value.span, plain)]).guess();
            }
        }
        (_, Type::Primitive(Primitive::Int | Primitive::Long)) => {
            let sentence = "A number is no condition in Java, and has to be compared.";
            let is_loose =
                matches!(value.kind, ExprKind::Binary { op, .. } if op.symbol().starts_with(['&', '|', '^']));
            let edits = if is_loose { select(value, " != 0") } else { wrap(value.span, "", " != 0") };
            out.add(90, sentence, edits).guess();
        }
        (ExprKind::Literal(Literal::String(_)), _) => {}
        _ if ty == Type::STRING => {
            // A `char` would also fit where a number is needed.
            if site.message.contains("`char`") {
                out.add(40, "A `char` is taken from a string with `charAt(0)`.", select(value, ".charAt(0)"));
            }
            out.add(70, "A string's characters are had with `toCharArray()`.", select(value, ".toCharArray()"));
            parse(value, 85, out);
        }
        (_, Type::Array(element)) if **element == Type::Primitive(Primitive::Char) => {
            out.add(
                60,
                "An array of characters becomes a string with `new String`.",
                wrap(value.span, "new String(", ")"),
            );
        }
        (_, Type::Array(_)) => {
            out.add(110, "An array stood where its `length` is needed.", select(value, ".length")).guess();
            element(site, value, out);
        }
        (_, Type::Class(..)) => {
            let is_builder = site.program.display(&ty).starts_with("StringBu");
            let cost = if is_builder { 40 } else { 120 };
            out.add(cost, "An object becomes a string with `toString()`.", select(value, ".toString()"))
                .guess_if(!is_builder);
            out.add(110, "A collection stood where its `size()` is needed.", select(value, ".size()")).guess();
        }
        _ => {}
    }
    Some(())
}

pub fn parse(value: &Expr, cost: u32, out: &mut Candidates) {
    for (parser, extra) in PARSERS.into_iter().zip([0, 25, 25]) {
        let sentence = format!("A value had to be converted with `{parser}`.");
        out.add(cost + extra, sentence, wrap(value.span, &format!("{parser}("), ")"));
    }
}

/// An array that lacks its index.
pub fn element(site: &Site, array: &Expr, out: &mut Candidates) {
    let indices = site.variables().into_iter().filter(|variable| variable.ty == Type::INT);
    for (index, distance) in indices.zip(0..) {
        let sentence = format!("`{}` lacked an index, such as `[{}]`.", site.source(array), index.name);
        let cost = if index.name.len() == 1 { 90 } else { 120 } + 5 * distance;
        out.add(cost, sentence, select(array, &format!("[{}]", index.name))).guess();
    }
}

pub fn bad_cast(site: &Site, out: &mut Candidates) -> Option<()> {
    let (cast, types, operand) = site.expressions().find_map(|expr| match &expr.kind {
        ExprKind::Cast { types, operand } => Some((expr, types, operand)),
        _ => None,
    })?;
    let prefix = Span::new(cast.span.start, operand.span.start);
    let converter = match site.text.slice(types.first()?.span) {
        "int" | "Integer" => "Integer.parseInt",
        "long" | "Long" => "Long.parseLong",
        "double" | "Double" => "Double.parseDouble",
        _ => "String.valueOf",
    };
    let call = format!("{converter}({})", site.source(operand.without_parentheses()));
    out.add(
        45,
        format!("A cast cannot convert to or from a string; `{converter}` does."),
        [Edit::replace(cast.span, call)],
    );
    out.add(100, "A cast did not belong.", [Edit::replace(prefix, "")]).guess();
    Some(())
}
