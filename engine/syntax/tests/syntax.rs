//! The shape of trees. The messages for syntax errors are tested with all others, in the compiler's tests.

use darn_syntax::ast::*;
use darn_syntax::{Parsed, parse};
use darn_text::{FileId, SourceFile, Span};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

fn parsed(text: &str) -> Parsed {
    parse(FileId(0), &SourceFile::new("Main.java", text))
}

/// The expression with brackets around each operation, and operators as their spans have them.
fn bracketed(text: &str, expr: &Expr) -> String {
    let (source, inner) = (|span: Span| &text[span.range()], |expr| bracketed(text, expr));
    match &expr.kind {
        ExprKind::Binary { op_span, left, right, .. }
        | ExprKind::Assign { op_span, target: left, value: right, .. } => {
            format!("[{} {} {}]", inner(left), source(*op_span), inner(right))
        }
        ExprKind::Unary { op, operand, .. } => format!("[{op:?} {}]", inner(operand)),
        ExprKind::Conditional { condition, then, otherwise } => {
            format!("[{} ? {} : {}]", inner(condition), inner(then), inner(otherwise))
        }
        ExprKind::Cast { types, operand } => format!("[{} as {}]", inner(operand), source(types[0].span)),
        ExprKind::InstanceOf { operand, .. } => format!("[test {}]", inner(operand)),
        ExprKind::Lambda(lambda) if let LambdaBody::Expr(body) = &lambda.body => format!("[lambda {}]", inner(body)),
        ExprKind::MethodRef(reference) => format!("[reference {}]", reference.name.name),
        _ => source(expr.span).into(),
    }
}

#[test]
fn operators_bind_as_the_specification_says() {
    for (expression, expected) in [
        ("a - b - c * d", "[[a - b] - [c * d]]"),
        ("a = b += c >>>= d", "[a = [b += [c >>>= d]]]"),
        ("a >> b >= c >>> d", "[[a >> b] >= [c >>> d]]"),
        ("a || b && c | d ^ e & f == g", "[a || [b && [c | [d ^ [e & [f == g]]]]]]"),
        ("a ? b : c ? d : e", "[a ? b : [c ? d : e]]"),
        ("a ? x -> b : y -> c + d", "[a ? [lambda b] : [lambda [c + d]]]"),
        ("-a++ + --b", "[[Minus [PostIncrement a]] + [PreDecrement b]]"),
        ("(a) - b", "[(a) - b]"),
        ("(int) -b * c", "[[[Minus b] as int] * c]"),
        ("(List<int[]>) a", "[a as List<int[]>]"),
        ("(A & B) () -> a", "[[lambda a] as A]"),
        ("a < b == c > d", "[[a < b] == [c > d]]"),
        ("List<List<A>>::size", "[reference size]"),
        ("a + b instanceof C c == d", "[[test [a + b]] == d]"),
    ] {
        let text = format!("class A {{ Object field = {expression}; }}");
        let Parsed { unit, diagnostics, .. } = parsed(&text);
        assert_eq!(diagnostics, [], "{expression}");
        let Member::Field(field) = &unit.classes[0].members[0] else { panic!("{expression}") };
        assert_eq!(bracketed(&text, field.declarators[0].init.as_ref().unwrap()), expected);
    }
}

#[test]
fn a_compact_source_file_declares_a_class_named_after_it() {
    let Parsed { unit, diagnostics, .. } = parsed("import module java.base; class Helper {} int count; void main() {}");
    assert_eq!(diagnostics, []);
    assert_eq!(unit.imports[0].kind, ImportKind::Module);
    assert!(
        matches!(&unit.classes[..], [class] if class.is_implicit && class.name.name == "Main" && class.members.len() == 3)
    );
}

#[test]
fn any_text_gives_a_tree_and_messages_within_it() {
    let words = "class enum record interface @ A a b _ void int var new if else for do while switch case default when yield try \
                 catch finally return this super instanceof final import package ( ) { } [ ] < > ; , . ... :: : ? -> = + - & \
                 1 0x 1e 'c' ' \" \"\"\" /* // \\u0022 \\u00 \\ “ \u{a0} 😀 \n \n\t \r";
    let words: Vec<&str> = words.split(' ').collect();
    let texts = (
        proptest::sample::select(&["", "class A {", "void main() {"][..]),
        prop::collection::vec(proptest::sample::select(words), 0..40),
    );
    let mut runner = TestRunner::new_with_rng(
        ProptestConfig { cases: 20_000, failure_persistence: None, ..Default::default() },
        TestRunner::deterministic().new_rng(),
    );
    let outcome = runner.run(&texts, |(start, words)| {
        let text = format!("{start}{}", words.join(" "));
        for diagnostic in parsed(&text).diagnostics {
            prop_assert!(text.get(diagnostic.span.range()).is_some());
        }
        Ok(())
    });
    outcome.unwrap();
}
