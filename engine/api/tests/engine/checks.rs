//! Checks say what should happen, without JUnit.

use darn_protocol::{
    CallCheck, Check, File, Stream, TestResult, Trace, TraceProgress, Verdict, View, Workspace, samples,
};
use pollster::block_on;

use crate::{engine, workspace};

const AVERAGE: &str = r#"void main() {
    var in = new Scanner(System.in);
    IO.print("How many? ");
    int n = in.nextInt(), sum = 0;
    for (int i = 0; i < n; i++) {
        IO.print("Mark: ");
        sum += in.nextInt();
        IO.println("So far " + sum);
    }
}
int twice(int n) { return 2 * n; }"#;

fn checked(source: &str, checks: impl IntoIterator<Item = Check>) -> Workspace {
    let mut files = vec![File::from_text("Main.java", source)];
    Check::add(&mut files, Check::FILE_NAME, checks).unwrap();
    Workspace { files, ..Workspace::default() }
}

fn results(workspace: &Workspace) -> Vec<TestResult> {
    block_on(engine().test(workspace, None, &drop)).unwrap().tests
}

fn pasted(source: &str, text: &str) -> TestResult {
    results(&checked(source, samples(text).into_iter().map(Check::Run))).remove(0)
}

fn call(call: &str, result: &str) -> Check {
    Check::Call(CallCheck { call: call.into(), result: result.into(), within: None })
}

/// The file is as version 1 was first written, and is never changed.
#[test]
fn every_kind_of_check_passes_on_a_right_program() {
    let results = results(&workspace("tests/workspaces/checked"));
    let others = Vec::from_iter(results.iter().filter(|it| it.verdict != Verdict::Passed));
    assert_eq!((results.len(), others), (12, Vec::new()));
}

#[test]
fn what_was_typed_is_worked_out_however_the_sample_was_pasted() {
    let plain = "How many? 2\nMark: 3\nSo far 3\nMark: 4\nSo far 7\n";
    let indented = |margin: &str| String::from_iter(plain.lines().map(|line| format!("{margin}{line}\r\n")));
    for sample in [
        plain.into(),
        indented("    "),
        indented("\t"),
        indented("    ").trim_start().into(),
        plain.replace(' ', "\u{a0}").replace("\nMark", "\n\nMark"),
        format!("$ java Main\n{plain}\nProcess finished with exit code 0"),
    ] {
        let result = pasted(AVERAGE, &sample);
        assert_eq!((result.verdict, &*result.check.unwrap().input), (Verdict::Passed, "2\n3\n4\n"), "{sample}");
    }
}

#[test]
fn a_wrong_program_is_given_the_same_input_and_told_its_first_wrong_line() {
    let sample = "How many? 2\nMark: 3\nSo far 3\nMark: 4\nSo far 7\n";
    for (old, new, message) in [
        ("sum +=", "sum =", r#"Line 5 should be "So far 7", but is "So far 4"."#),
        ("Mark:", "Mrak:", r#"Line 2 should be "Mark: 3", but is "Mrak: 3"."#),
        ("+ sum);", "+ sum + \"\\nOK\");", r#"Line 4 should be "Mark: 4", but is "OK"."#),
    ] {
        let result = pasted(&AVERAGE.replace(old, new), sample);
        assert_eq!((&*result.message.unwrap(), &*result.check.unwrap().input), (message, "2\n3\n4\n"));
    }
}

#[test]
fn a_sample_need_not_show_where_its_input_ends() {
    let reader = |body: &str| format!("void main() {{ var in = new Scanner(System.in); int sum = 0; {body} }}");
    let to_the_end = reader("while (in.hasNextInt()) sum += in.nextInt(); IO.println(sum);");
    assert_eq!(pasted(&to_the_end, "1\n2\n3\n6").verdict, Verdict::Passed);
    let wrong = pasted(&to_the_end.replace("+=", "="), "1\n2\n3\n6");
    assert_eq!(wrong.check.unwrap().input, "1\n2\n3\n");
    let by_turns = reader("for (int t = in.nextInt(); t > 0; t--) IO.println(2 * in.nextInt());");
    assert_eq!(pasted(&by_turns, "2\n5\n6\n10\n12").verdict, Verdict::Passed);
}

#[test]
fn a_program_does_not_pass_by_reading_the_whole_sample() {
    let greedy =
        "void main() { var in = new Scanner(System.in); while (in.nextLine() != \"done\") {} IO.println(\"Bye\"); }";
    assert_eq!(pasted(greedy, "a\ndone\nBye").verdict, Verdict::Failed);
}

#[test]
fn a_margin_of_one_space_is_a_mistake() {
    assert_eq!(pasted("void main() { IO.println(\"*\\n**\"); }", " *\n **").verdict, Verdict::Failed);
}

#[test]
fn a_call_is_tried_compared_or_refused_with_a_reason() {
    let checks = [call("twice(4)", ""), call("twice(4)", "9"), call("twice(\"4\")", "8"), call("twice(4", "8")];
    let results = results(&checked(AVERAGE, checks));
    assert_eq!((results[0].verdict, &*results[0].check.as_ref().unwrap().actual), (Verdict::Skipped, "8"));
    assert_eq!(results[1].message.as_deref(), Some("twice(4) should give 9, but gives 8."));
    assert!(results[2].message.as_ref().unwrap().contains("String"), "{:?}", results[2]);
    assert!(results[1..].iter().all(|it| it.verdict == Verdict::Failed));
}

#[test]
fn what_cannot_be_a_call_or_its_result_is_named() {
    let checks = [call("twice(1)", "Output: 2"), call("n = [1]", ""), call("Twice([1])", "")];
    let messages = Vec::from_iter(results(&checked(AVERAGE, checks)).into_iter().map(|it| it.message.unwrap()));
    for (message, words) in messages.iter().zip(["of type `int`", "Write a call", "Did you mean `twice`?"]) {
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn doubles_agree_as_far_as_they_are_written() {
    let source = "double same(double x) { return x; } void main() {}";
    let cases = [("0.1 + 0.2", "0.3", true), ("Math.PI", "3.14", true), ("7.04", "7", false), ("2.46", "2.5", false)];
    let results = results(&checked(source, cases.map(|(x, result, _)| call(&format!("same({x})"), result))));
    assert_eq!(Vec::from_iter(results.iter().map(|it| it.verdict == Verdict::Passed)), cases.map(|it| it.2));
}

#[test]
fn a_file_that_cannot_be_read_is_a_failing_check() {
    let files = vec![File::from_text("Main.java", AVERAGE), File::from_text(Check::FILE_NAME, "{")];
    let results = results(&Workspace { files, ..Workspace::default() });
    assert!(results[0].message.as_ref().unwrap().starts_with("darn-checks.json cannot be read"));
}

#[test]
fn a_check_can_be_explored() {
    let run = samples("How many? 1\nMark: 5\nSo far 5").into_iter().map(Check::Run);
    let mut workspace = checked(AVERAGE, run.chain([call("twice(4)", "9")]));
    let mut seen = |test: &str| {
        workspace.settings.test = Some(test.into());
        let (typed, frames) = (std::cell::RefCell::new(String::new()), std::cell::Cell::new(0));
        let Trace { workspace, view } = Trace { workspace: workspace.clone(), view: View::default() };
        let note = |progress| match progress {
            TraceProgress::Ran(Some(run)) => {
                typed.borrow_mut().extend(run.output.iter().filter(|it| it.stream == Stream::In).map(|it| &*it.text));
            }
            TraceProgress::Shown(Some(scene)) => frames.set(scene.frames.len()),
            _ => {}
        };
        block_on(engine().trace(&workspace, &view, &note)).unwrap();
        (typed.into_inner(), frames.get())
    };
    assert_eq!([seen("Checks.run1"), seen("Checks.call1")], [("1\n5\n".into(), 1), (String::new(), 1)]);
}
