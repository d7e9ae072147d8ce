//! "Why?" names all that a value depends on.

use std::collections::BTreeSet;

use darn_protocol::*;
use pollster::block_on;
use proptest::prelude::*;
use proptest::strategy::Strategy;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::traces::Session;

fn ask(session: &mut Session, aim: Aim, query: Query) -> Vec<Cause> {
    session.look(View { aim, detail: Detail::Why(query), ..View::default() }).causes
}

fn of(name: &str) -> Query {
    Query::Value(vec![name.into()])
}

fn told(causes: &[Cause], bearing: Bearing) -> Vec<&str> {
    causes[1..].iter().filter(|cause| cause.bearing == bearing).map(|cause| &*cause.text).collect()
}

const FARE: &str = r#"int twice(int n) {
    return n * 2;
}
void main() {
    int age = 65;
    int base = 4;
    int unrelated = 9;
    int fare = twice(base + 2);
    if (age > 65) {
        fare = 8;
    }
    IO.println("Fare: " + fare);
}"#;

#[test]
fn a_loop_variable_comes_from_the_update() {
    let mut session = Session::of("Step");
    let aim = session.visit("println", 1);
    let causes = ask(&mut session, aim, of("n"));
    assert_eq!(told(&causes, Bearing::Value), ["n = 3", "n = 0"]);
    assert!(causes[1..].iter().all(|cause| !cause.source.contains("println")), "{causes:#?}");
}

#[test]
fn a_printed_value_comes_from_an_argument_and_from_a_condition() {
    let mut session = Session::with(FARE);
    let aim = session.visit("println", 0);
    for query in [Query::Printed, of("fare")] {
        let causes = ask(&mut session, aim.clone(), query);
        assert!(told(&causes, Bearing::Value).contains(&"base = 4"), "{causes:#?}");
        assert_eq!(told(&causes, Bearing::Choice), ["age > 65 is false"]);
        assert!(causes.iter().all(|cause| !cause.text.contains("unrelated")), "{causes:#?}");
    }
}

#[test]
fn a_watch_and_a_line_that_did_not_run_have_their_causes() {
    let mut session = Session::with(FARE);
    let (aim, watches) = (session.visit("println", 0), vec!["base + unrelated".to_owned()]);
    let causes = session.look(View { aim, detail: Detail::Why(of(&watches[0])), watches, ..View::default() }).causes;
    assert_eq!(told(&causes, Bearing::Value), ["unrelated = 9", "base = 4"]);

    let line = session.line("fare = 8");
    assert_eq!(Vec::from_iter(session.look(View::default()).details.unrun.iter().map(|it| it.start.line)), [line]);
    let causes = ask(&mut session, Aim::End, Query::Line { path: "Main.java".into(), line });
    assert_eq!(Vec::from_iter(causes[1..].iter().map(|it| &*it.text)), ["age > 65 is false", "age = 65"]);
}

#[test]
fn what_is_printed_has_the_causes_of_its_arguments_and_of_their_contents() {
    let mut session = Session::with(
        "void main() {\nint x = 4;\nvar all = new ArrayList<Integer>();\nall.add(x);\nIO.println(all);\nSystem.out.printf(\"%d%n\", x);\n}",
    );
    for line in ["println", "printf"] {
        let aim = session.visit(line, 0);
        let causes = ask(&mut session, aim, Query::Printed);
        assert!(told(&causes, Bearing::Value).contains(&"x = 4"), "{causes:#?}");
    }
}

/// Each write has a line to itself, and ends with this, where it can be changed.
const ROOM: &str = " + 0;";

fn place() -> BoxedStrategy<String> {
    let named =
        prop::sample::select(&["a", "b", "c", "d", "shared", "box.value", "alias.value"][..]).prop_map(String::from);
    let cell = prop::sample::select(&["0", "1", "2", "Math.floorMod(a, 3)", "b & 1"][..])
        .prop_map(|at| format!("cells[{at}]"));
    prop_oneof![4 => named, 1 => cell].boxed()
}

fn expression() -> BoxedStrategy<String> {
    let leaf =
        prop_oneof![3 => place(), 1 => (0..9).prop_map(|n: i32| n.to_string()), 1 => Just("list.get(0)".to_owned())];
    leaf.prop_recursive(2, 6, 2, |inner| {
        (inner.clone(), inner.clone(), inner, 0..6).prop_map(|(x, y, z, form)| match form {
            0 => format!("({x} + {y})"),
            1 => format!("({x} * {y} - {z})"),
            2 => format!("({x} < {y} ? {z} : 1)"),
            3 => format!("Math.max({x}, {y})"),
            4 => format!("pick({x}, {y})"),
            _ => format!("bump({x})"),
        })
    })
    .boxed()
}

fn statements() -> BoxedStrategy<String> {
    let write = (place(), expression(), 0..8).prop_map(|(place, value, form)| match form {
        0 => format!("{place} += {value}{ROOM}\n"),
        1 => format!("list.set(0, {value} + 0);\n"),
        _ => format!("{place} = {value}{ROOM}\n"),
    });
    let several = |one: BoxedStrategy<String>, most| prop::collection::vec(one, 1..most).prop_map(|all| all.concat());
    let statement = write.prop_recursive(2, 8, 3, move |inner| {
        let (body, other) = (several(inner.clone(), 3), several(inner, 3));
        (expression(), expression(), body, other, 0..6, any::<u32>()).prop_map(|(x, y, body, other, form, id)| {
            match form {
                0 => format!("if ({x} < {y}) {{\n{body}}}\n"),
                1 => format!("if ({x} > 3 && {y} != 2) {{\n{body}}} else {{\n{other}}}\n"),
                2 => format!("for (int i{id} = 0; i{id} < 3; i{id}++) {{\nif ({x} > {y}) break;\n{body}}}\n"),
                3 => format!("switch ({x} & 3) {{\ncase 0 -> {{\n{body}}}\ncase 1 -> {{\n{other}}}\n}}\n"),
                4 => format!("try {{\nif ({x} > {y}) throw new Error();\n{body}}} catch (Error e{id}) {{\n{other}}}\n"),
                _ => format!("if ({x} > {y}) alias = box;\n{body}"),
            }
        })
    });
    several(statement.boxed(), 7).boxed()
}

fn program(statements: &str, asked: &str) -> String {
    format!(
        "class Box {{ int value; }}\nstatic int shared;
int pick(int x, int y) {{\nif (x > y) return x{ROOM}\nreturn y{ROOM}\n}}
int bump(int by) {{\nshared += by{ROOM}\nreturn 1{ROOM}\n}}
void main() {{\nint a = 1{ROOM}\nint b = 2{ROOM}\nint c = 3{ROOM}\nint d = 4{ROOM}
int[] cells = new int[3];\nBox box = new Box(), alias = new Box();\nList<Integer> list = new ArrayList<>(List.of(5));
{statements}int result = {asked};\nIO.println(result);\n}}\n"
    )
}

#[test]
fn changing_a_write_that_is_not_listed_never_changes_the_value() {
    let (session, changes) = (std::cell::RefCell::new(Session::with("")), std::cell::Cell::new(0));
    let config = ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(18),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let outcome = TestRunner::new(config).run(&(statements(), place()), |(statements, asked)| {
        let (session, source) = (&mut *session.borrow_mut(), program(&statements, &asked));
        let printed = |session: &mut Session, source: &str| {
            session.workspace.files = vec![File::from_text("Main.java", source)];
            block_on(session.engine.run(&session.workspace)).unwrap().output
        };
        let value = printed(session, &source);
        let aim = session.visit("println", 0);
        let causes = ask(session, aim, of("result"));
        prop_assume!(causes.iter().all(|cause| !cause.has_more));
        let listed = BTreeSet::from_iter(causes.iter().map(|cause| cause.location.start.line));
        for (line, _) in
            (1..).zip(source.lines()).filter(|(line, text)| text.contains(" + 0") && !listed.contains(line))
        {
            for change in [" + 7", " - 1001"] {
                let changed = (1..).zip(source.lines()).map(|(at, text)| match text.rsplit_once(" + 0") {
                    Some((start, end)) if at == line => format!("{start}{change}{end}\n"),
                    _ => format!("{text}\n"),
                });
                prop_assert_eq!(
                    &printed(session, &String::from_iter(changed)),
                    &value,
                    "line {} of\n{}\n{:?}",
                    line,
                    source,
                    listed
                );
                changes.set(changes.get() + 1);
            }
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    // An answer that listed everything would pass too.
    assert!(changes.get() > 2000, "only {} changes were tried", changes.get());
}
