//! In `Trees.java`, the comment after a `var` is its type, and the comment after a constant is its value.

use darn_semantics::Type;
use darn_text::Span;

use crate::{bodies, messages, program};

const TEXT: &str = include_str!("Trees.java");

fn comment_after(span: Span) -> Option<&'static str> {
    Some(TEXT[span.end as usize..].lines().next()?.split_once("// ")?.1)
}

#[test]
fn expressions_have_the_types_and_values_that_java_gives_them() {
    let program = program(&[TEXT]);
    assert_eq!(messages(&program, 0), [""; 0]);
    let types = bodies(&program, 0).flat_map(|body| body.locals).filter(|local| local.name != "_");
    let mut found: Vec<(Span, String)> = types.map(|local| (local.span, program.display(&local.ty))).collect();
    for field in program.field_ids(program.find_class("Trees").unwrap()) {
        let text = program.constant_value(field).unwrap().to_java_string(&Type::STRING);
        found.push((program.field(field).location.unwrap().name, String::from_utf16(&text).unwrap()));
    }
    let (expected, found): (Vec<&str>, Vec<String>) =
        found.into_iter().filter_map(|(span, it)| Some((comment_after(span)?, it))).unzip();
    assert_eq!(found, expected);
    assert_eq!(found.len(), TEXT.matches("// ").count());
}
