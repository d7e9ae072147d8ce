//! Seeded random programs. `DARN_CASES` multiplies how many are tried.

use darn_text::SourceFile;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::harness::*;

/// The cases are checked in one batch, since each JVM takes a second to start.
fn samples<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
    let scale: usize = std::env::var("DARN_CASES").map_or(1, |scale| scale.parse().unwrap());
    let mut runner = TestRunner::deterministic();
    (0..count * scale).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

/// Words, and other characters one by one, each with the white space before it.
fn tokens(text: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let characters: Vec<(usize, char)> = text.char_indices().collect();
    let ends =
        characters.windows(2).filter(|pair| !(pair[0].1.is_whitespace() || is_word(pair[0].1) && is_word(pair[1].1)));
    let bounds: Vec<usize> = [0].into_iter().chain(ends.map(|pair| pair[1].0)).chain([text.len()]).collect();
    bounds.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect()
}

#[test]
fn any_edit_of_a_valid_program_gives_classes_that_pass_the_verifier() {
    let edit = (0..4, any::<Index>(), any::<Index>());
    let mutant = (select(sources(LANGUAGE)), prop::collection::vec(edit, 1..3)).prop_map(|(source, edits)| {
        let mut tokens = tokens(&source.text);
        for (kind, place, other) in edits {
            let (place, other) = (place.index(tokens.len()), *other.get(&tokens));
            match kind {
                0 => drop(tokens.remove(place)),
                1 => tokens.insert(place, other),
                2 => tokens[place] = other,
                _ => drop(tokens.drain(place..tokens.len().min(place + other.len()))),
            }
        }
        SourceFile::new(&source.path, &tokens.concat())
    });
    let (mutants, mut compiler) = (samples(mutant, 600), compiler());
    let compilations: Vec<_> = mutants.iter().map(|mutant| compiler.compile(std::slice::from_ref(mutant))).collect();
    let outputs = on_hotspot(compilations.iter().map(|compilation| (compilation, "")));
    let mut failures = Vec::new();
    for ((mutant, compilation), output) in mutants.iter().zip(&compilations).zip(outputs) {
        let spans = compilation
            .diagnostics
            .iter()
            .flat_map(|found| found.fix.iter().flat_map(|fix| &fix.edits).map(|edit| edit.span).chain([found.span]));
        spans.for_each(|span| assert!(mutant.text.get(span.range()).is_some(), "{span:?} is not in {}", mutant.text));
        if !output.is_empty() || errors(compilation).iter().any(|error| error.contains("could not compile")) {
            failures.push(format!(
                "{}: {:?}\n{}",
                mutant.path,
                errors(compilation).first(),
                output.lines().take(6).collect::<Vec<_>>().join("\n")
            ));
        }
    }
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n"));
}

/// Numeric expressions over the variables of `tests/Expressions.java`, with conditions and strings inside.
fn expression() -> impl Strategy<Value = String> {
    const VARIABLES: &[&str] = &[
        "b",
        "s",
        "c",
        "i",
        "l",
        "f",
        "d",
        "boxedInt",
        "boxedLong",
        "boxedChar",
        "bytes[1]",
        "longs[i & 1]",
        "self.field",
    ];
    const CONSTANTS: &[&str] = &[
        "0",
        "1",
        "-7",
        "33",
        "'x'",
        "(byte) -3",
        "Integer.MIN_VALUE",
        "5_000_000_000L",
        "0.1f",
        "-0.0",
        "2.5",
        "Double.NaN",
    ];
    const ARITHMETIC: &[&str] = &["+", "-", "*", "/", "%"];
    const BITWISE: &[&str] = &["&", "|", "^", "<<", ">>", ">>>"];
    const TYPES: &[&str] = &["byte", "short", "char", "int", "long", "float", "double"];
    let step =
        (select(VARIABLES), select(&["(#++)", "(--#)"][..])).prop_map(|(variable, form)| form.replace('#', variable));
    let leaf = prop_oneof![3 => select(VARIABLES).prop_map(String::from), 3 => select(CONSTANTS).prop_map(String::from), 1 => step];
    leaf.prop_recursive(4, 16, 3, |inner| {
        let integer = (select(&TYPES[..5]), inner.clone()).prop_map(|(ty, value)| format!("({ty}) +({value})"));
        let comparison = (inner.clone(), select(&["<", "<=", ">", ">="][..]), inner.clone())
            .prop_map(|(a, op, b)| format!("{a} {op} {b}"));
        let condition = (comparison.clone(), select(&["&&", "||", "^", "=="][..]), comparison)
            .prop_map(|(a, op, b)| format!("{a} {op} !({b})"));
        prop_oneof![
            (inner.clone(), select(ARITHMETIC), inner.clone()).prop_map(|(a, op, b)| format!("({a} {op} {b})")),
            (integer.clone(), select(BITWISE), integer).prop_map(|(a, op, b)| format!("({a} {op} {b})")),
            (select(TYPES), inner.clone()).prop_map(|(ty, value)| format!("({ty}) -({value})")),
            (select(&VARIABLES[..7]), select(ARITHMETIC), inner.clone())
                .prop_map(|(variable, op, value)| format!("({variable} {op}= {value})")),
            (condition, inner.clone(), inner.clone())
                .prop_map(|(condition, a, b)| format!("({condition} ? {a} : {b})")),
            (inner.clone(), inner).prop_map(|(a, b)| format!("(\"\" + {a} + {b}).hashCode()")),
        ]
    })
}

#[test]
fn random_expressions_have_the_values_and_types_that_javac_gives_them() {
    let expressions = samples(expression(), 400);
    let cases: String = expressions.iter().enumerate().map(|(n, expression)| format!("void case{n}() {{ LOCALS var result = {expression}; show(result, b, s, c, i, l, f, d, boxedInt, boxedLong, boxedChar); }}\n")).collect();
    let locals = "byte b = -100; short s = 300; char c = 'q'; int i = 12345; long l = -98765432101L; float f = 1.5f; double d = -2.25;";
    let text = read("tests/Expressions.java").replace("// The cases go here.", &cases.replace("LOCALS", locals));
    let compilation = compile(&SourceFile::new("Expressions.java", &text));
    assert_eq!(errors(&compilation), [""; 0]);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Expressions.java");
    std::fs::write(&path, &text).unwrap();
    let (expected, actual) = (jdk_tool("java", [path]), on_hotspot([(&compilation, "Expressions")]).concat());
    assert_eq!(expected.lines().count(), expressions.len());
    for (n, (expected, expression)) in expected.lines().zip(&expressions).enumerate() {
        assert_eq!(actual.lines().nth(n), Some(expected), "{expression}");
    }
}
