//! What `??` can be filled with.

use darn_oracle::patched;
use darn_protocol::{File, RepairOptions, Workspace};
use pollster::block_on;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::engine;

fn program(method: &str, main: &str) -> Workspace {
    let text = format!("{method}\n\nvoid main() {{\n{main}}}\n");
    Workspace { files: vec![File::from_text("Main.java", &text)], ..Workspace::default() }
}

/// Fills the holes of `draft` from what `right` gives for some `calls`. The result must agree with it on the `others` too.
fn fill(draft: &str, right: &str, calls: &[String], others: &[String]) -> String {
    let mut engine = engine();
    let mut assertions = |calls: &[String]| {
        let printing = String::from_iter(calls.iter().map(|call| format!("IO.println({call});\n")));
        let output = block_on(engine.run(&program(right, &printing))).unwrap().output;
        let results = String::from_iter(output.iter().map(|piece| &*piece.text));
        assert_eq!(results.lines().count(), calls.len(), "{results}");
        String::from_iter(
            calls.iter().zip(results.lines()).map(|(call, result)| format!("assert {call} == {result};\n")),
        )
    };
    let (shown, hidden) = (assertions(calls), assertions(others));
    let (workspace, options) =
        (program(draft, &shown), RepairOptions { budget_seconds: 600, ..RepairOptions::default() });
    let report = block_on(engine.repair(&workspace, &options, &drop)).unwrap();
    let patch = report.patches.first().or(report.guesses.first()).unwrap_or_else(|| panic!("nothing for {right}"));
    let mended = patched(&workspace, patch).files[0].text().unwrap().replace(&shown, &hidden);
    let tested = Workspace { files: vec![File::from_text("Main.java", &mended)], ..Workspace::default() };
    let ending =
        block_on(engine.repair(&tested, &RepairOptions { budget_seconds: 0, ..options }, &drop)).unwrap().ending;
    assert_eq!(ending, darn_protocol::RepairEnding::NothingFails, "{} is not {right}", patch.description);
    patch.description.clone()
}

/// Calls with three numbers, none of them 0.
fn calls(seed: u64, count: usize, largest: u64) -> Vec<String> {
    let mut state = seed;
    let mut number = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (1 + (state >> 40) % largest) as i64 * if state >> 62 == 0 { -1 } else { 1 }
    };
    (0..count).map(|_| format!("f({}, {}, {})", number(), number(), number())).collect()
}

fn of_three(result: &str, hidden: &str, shown: usize, largest: u64) -> String {
    let method = |value: &str| format!("static {result} f(int a, int b, int c) {{\n    return {value};\n}}");
    // Small numbers show what happens if two are equal.
    let shown = [calls(1, shown / 2, largest), calls(3, shown / 2, 3)].concat();
    fill(&method("??"), &method(hidden), &shown, &calls(2, 60, largest))
}

/// Up to five nodes. A divisor is a leaf, and so is never 0.
fn hidden_number() -> impl Strategy<Value = String> {
    let leaf = || prop::sample::select(vec!["a", "b", "c", "a", "b", "c", "1", "2"]);
    let operation =
        || prop::sample::select(vec!["X + Y", "X - Y", "Y - X", "X * Y", "X / Y", "X % Y", "Math.max(X, Y)"]);
    let step =
        |term: String, (operation, leaf): (&str, &str)| operation.replace('Y', leaf).replace('X', &format!("({term})"));
    let first = prop::sample::select(vec!["a", "b", "c"]);
    (first, prop::collection::vec((operation(), leaf()), 0..=2))
        .prop_map(move |(first, steps)| steps.into_iter().fold(first.to_owned(), step))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_hidden_number_of_up_to_five_nodes_is_found(hidden in hidden_number()) {
        of_three("int", &hidden, 60, 40);
    }

    #[test]
    fn a_hidden_condition_of_five_nodes_is_found(
        operator in prop::sample::select(vec!["+", "-", "*"]),
        relation in prop::sample::select(vec!["<", "<=", ">", ">="]),
        names in Just(vec!["a", "b", "c"]).prop_shuffle(),
    ) {
        of_three("boolean", &format!("{} {operator} {} {relation} {}", names[0], names[1], names[2]), 150, 5);
    }
}

#[test]
fn seven_nodes_and_more_are_within_reach() {
    of_three("int", "(a + b) * (b - c)", 12, 40);
    of_three("int", "a * b + c * c", 12, 40);
    of_three("int", "a < b ? c : a + 1", 24, 40);
    of_three("boolean", "a < b && b < c || c < b && b < a", 50, 9);
}

fn listed(calls: &str) -> Vec<String> {
    calls.split("; ").map(String::from).collect()
}

#[test]
fn a_term_may_index_and_call() {
    let rises = "static int f(int... a) {\n    int n = 0;\n    for (int i = 1; i < a.length; i++) if (??) n++;\n    return n;\n}";
    let (shown, others) =
        (listed("f(1, 2); f(5, 3); f(4, 4); f(9, 2, 7, 8); f(-3, -1, -7, 0, 0)"), listed("f(3, 9, 9, 1, 2, 30)"));
    fill(rises, &rises.replace("??", "a[i] > a[i - 1]"), &shown, &others);

    let digits =
        "static int f(String s) {\n    int n = 0;\n    for (char c : s.toCharArray()) if (??) n++;\n    return n;\n}";
    let (shown, others) = (listed(r#"f("a1"); f("77 x!"); f("Ab-"); f("0 9 5")"#), listed(r#"f("x12y3 Z")"#));
    assert!(fill(digits, &digits.replace("??", "Character.isDigit(c)"), &shown, &others).contains("isDigit"));

    let own = "static int cube(int n) { return n * n * n; }\nstatic int f(int a, int b, int c) {\n    return ??;\n}";
    assert!(
        fill(own, &own.replace("??", "cube(a) + cube(c)"), &calls(1, 8, 40), &calls(2, 20, 40)).contains("cube(c)")
    );
}

#[test]
fn a_hole_may_be_a_statement() {
    let (shown, others) = (listed("f(1, 2); f(5, 3, 2); f(); f(9, -2, 7)"), listed("f(3, 9, -9, 1, 2, 30)"));
    for (hole, statement) in [("??", "sum = sum + x * x;"), ("??;", "if (x > sum) sum = x;")] {
        let draft = format!(
            "static int f(int... a) {{\n    int sum = 0;\n    for (int x : a) {{\n        {hole}\n    }}\n    return sum;\n}}"
        );
        fill(&draft, &draft.replace(hole, statement), &shown, &others);
    }
    let draft = "static int f(int a, int b, int c) {\n    ??\n}";
    assert_eq!(
        fill(draft, &draft.replace("??", "return a - c;"), &calls(1, 8, 40), &calls(2, 20, 40)),
        "Write `return a - c;`."
    );
}
