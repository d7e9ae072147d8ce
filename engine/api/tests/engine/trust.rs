//! Repair is right, or it asks.

use darn_oracle::patched;
use darn_protocol::{CallCheck, Check, File, RepairOptions, RepairReport, Workspace, samples};
use pollster::block_on;

use crate::engine;

fn program(body: &str, sample: &str) -> Workspace {
    let source = format!("void main() {{\n    var in = new Scanner(System.in);\n    {body}\n}}\n");
    let mut files = vec![File::from_text("Main.java", &source)];
    if !sample.is_empty() {
        Check::add(&mut files, Check::FILE_NAME, samples(sample).into_iter().map(Check::Run)).unwrap();
    }
    Workspace { files, ..Workspace::default() }
}

fn repair(workspace: &Workspace) -> RepairReport {
    repair_with(workspace, RepairOptions::default())
}

fn repair_with(workspace: &Workspace, options: RepairOptions) -> RepairReport {
    block_on(engine().repair(workspace, &RepairOptions { budget_seconds: 600, ..options }, &drop)).unwrap()
}

fn mended(workspace: &Workspace, report: &RepairReport) -> String {
    let patch = report.patches.first().unwrap_or_else(|| panic!("{report:#?}"));
    patched(workspace, patch).files[0].text().unwrap().to_string()
}

/// Answers each question as the right version would. Gives the mended text, and the number of questions.
fn with_answers(mut workspace: Workspace, right: &Workspace) -> (String, u32) {
    for questions in 0..=3 {
        let report = repair(&workspace);
        let Some(question) = report.question.as_ref().filter(|_| report.patches.is_empty()) else {
            return (mended(&workspace, &report), questions);
        };
        let files = vec![right.files[0].clone(), Check::file(std::slice::from_ref(&question.check), Check::FILE_NAME)];
        let tried = block_on(engine().test(&Workspace { files, ..Workspace::default() }, None, &drop)).unwrap();
        let answer = question.check.expecting(&tried.tests[0].check.as_ref().unwrap().actual);
        Check::add(&mut workspace.files, Check::FILE_NAME, [answer]).unwrap();
    }
    panic!("three answers were not enough");
}

#[test]
fn a_patch_goes_on_reading_and_shows_its_effects() {
    let workspace = program("int w = in.nextInt(), h = in.nextInt();\n    IO.println(2 * w + h);", "37\n105\n284");
    let report = repair(&workspace);
    assert!(mended(&workspace, &report).contains("2 * (w + h)"));
    let effect = &report.patches[0].effects[0];
    let [w, h] = <[i32; 2]>::try_from(Vec::from_iter(effect.input.split(" ⏎ ").map(|it| it.parse().unwrap()))).unwrap();
    assert_eq!([&*effect.before, &*effect.after], [(2 * w + h).to_string(), (2 * (w + h)).to_string()]);
}

#[test]
fn where_one_sample_cannot_decide_it_asks_and_goes_on_from_the_answer() {
    let body = "int a = in.nextInt(), b = in.nextInt();\n    IO.println(a - b);";
    let workspace = program(body, "2\n2\n4");
    let report = repair(&workspace);
    assert!(report.patches.is_empty() && !report.guesses.is_empty(), "{report:#?}");
    for right in ["a + b", "a * b"] {
        let (text, questions) = with_answers(workspace.clone(), &program(&body.replace("a - b", right), ""));
        assert!(text.contains(right) && questions > 0, "{text}");
    }
}

#[test]
fn two_mistakes_behind_one_number_are_both_mended() {
    let right = "int n = in.nextInt(), sum = 0;\n    for (int i = 1; i <= n; i++) sum += i * i;\n    IO.println(sum);";
    let wrong = right.replace("<=", "<").replace("+=", "=");
    let (text, _) = with_answers(program(&wrong, "12\n650"), &program(right, ""));
    assert!(text.contains(right), "{text}");
}

#[test]
fn one_mistake_is_mended_at_all_its_places() {
    let right = "int mark = in.nextInt();\n    if (mark >= 90) IO.println(\"A\");\n    else if (mark >= 80) IO.println(\"B\");\n    \
                 else if (mark >= 70) IO.println(\"C\");\n    else IO.println(\"F\");";
    let samples = "Sample run 1\n90\nA\nSample run 2\n80\nB\nSample run 3\n70\nC\nSample run 4\n69\nF";
    let workspace = program(&right.replace(">=", ">"), samples);
    assert!(with_answers(workspace, &program(right, "")).0.contains(right));
}

#[test]
fn a_missing_case_gets_its_message() {
    let wrong = "int age = in.nextInt();\n    IO.println(\"Next year you are \" + (age + 1));";
    let right =
        format!("int age = in.nextInt();\n    if (age < 0) IO.println(\"That is no age\"); else {}", &wrong[24..]);
    let samples = "Sample run 1\n-1\nThat is no age\nSample run 2\n0\nNext year you are 1";
    let (text, _) = with_answers(program(wrong, samples), &program(&right, ""));
    assert!(text.contains("if (age < 0) {\n        IO.println(\"That is no age\");\n    } else {\n"), "{text}");
}

#[test]
fn errors_are_corrected_with_no_checks_and_together_with_a_mistake_of_logic() {
    let right = "int side = in.nextInt();\n    System.out.println(side * side);";
    let broken = right.replace("();", "()").replace("System", "system");
    let workspace = program(&broken, "");
    assert!(mended(&workspace, &repair(&workspace)).contains(right));
    let workspace = program(&broken.replace('*', "+"), "17\n289");
    assert!(mended(&workspace, &repair(&workspace)).contains(right));
}

#[test]
fn a_program_that_crashes_is_asked_what_it_should_print() {
    let workspace = program("int[] a = {4, 5};\n    for (int i = 0; i <= a.length; i++) IO.println(a[i]);", "");
    let question = repair(&workspace).question.unwrap();
    assert_eq!((&*question.text, &*question.answers[0].result), ("What should it print?", "4\n5\n"));
}

#[test]
fn a_call_that_is_checked_gets_a_patch() {
    let source = "class Solution {\n    private int sum(int[] a) {\n        int s = 0;\n        \
                  for (int i = 1; i < a.length; i++) s += a[i];\n        return s;\n    }\n}\n";
    let check = CallCheck { call: "sum([130, 27, 54])".into(), result: "211".into(), within: None };
    let files = vec![File::from_text("Solution.java", source), Check::file(&[Check::Call(check)], Check::FILE_NAME)];
    let right = Workspace {
        files: vec![File::from_text("Solution.java", &source.replace("i = 1", "i = 0"))],
        ..Workspace::default()
    };
    assert!(with_answers(Workspace { files, ..Workspace::default() }, &right).0.contains("i = 0"));
}

#[test]
fn with_no_patch_it_says_what_is_wrong_and_where_that_came_from() {
    let body = "int n = in.nextInt();\n    int other = 3;\n    IO.println(other);\n    int square = n * n;\n    IO.println(\"Is \" + square);";
    let locked = RepairOptions { locked: vec!["Main.java".into()], ..RepairOptions::default() };
    let report = repair_with(&program(body, "4\n3\nIs 64"), locked);
    let mismatch = report.mismatch.unwrap();
    assert_eq!((mismatch.expected.as_deref(), &*mismatch.actual), (Some("Is 64"), "Is 16"));
    assert_eq!(Vec::from_iter(mismatch.sources.iter().map(|it| it.start.line)), [7, 6, 3, 2]);
    assert!(report.obstacle.unwrap().contains("lock"));
}

#[test]
fn a_check_that_is_left_from_another_program_is_named() {
    let report =
        repair(&program("IO.println(\"Hello, world\");", "Enter the radius: 2\nThe area is 12.57\nGoodbye now"));
    assert!(report.patches.is_empty() && report.obstacle.unwrap().contains("left from another"));
}
