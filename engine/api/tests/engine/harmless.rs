//! Repair does no harm.

use darn_oracle::patched;
use darn_protocol::{
    Change, Check, File, Location, OtherTests, Position, Proposal, RepairEnding, RepairOptions, RepairReport, RunCheck,
    Workspace,
};
use pollster::block_on;

use crate::{engine, workspace, workspaces};

fn repair(workspace: &Workspace, options: RepairOptions) -> RepairReport {
    block_on(engine().repair(workspace, &RepairOptions { budget_seconds: 600, ..options }, &drop)).unwrap()
}

fn has_cure(report: &RepairReport) -> bool {
    !report.patches.is_empty() || !report.guesses.is_empty()
}

fn comment<'w>(workspace: &'w Workspace, start: &str) -> Option<&'w str> {
    workspace
        .files
        .iter()
        .filter_map(File::text)
        .flat_map(|text| text.lines())
        .find_map(|line| line.strip_prefix(start))
}

#[test]
fn what_is_not_a_mistake_gets_no_patch() {
    for (name, mut workspace) in workspaces("tests/harmless") {
        workspace.settings.input =
            comment(&workspace, "// Input: ").map(|line| format!("{line}\n")).unwrap_or_default();
        workspace.settings.input_ended = true;
        let report = repair(&workspace, RepairOptions::default());
        let ending = serde_json::to_value(report.ending).unwrap();
        assert_eq!((ending.as_str(), has_cure(&report)), (comment(&workspace, "// No patch: "), false), "{name}");
    }
}

#[test]
fn a_sample_run_shows_that_the_input_is_right() {
    let mut workspace = workspace("tests/harmless/NoInput.java");
    workspace.files[0] =
        File::from_text("NoInput.java", &workspace.files[0].text().unwrap().replace("2 * in", "in.nextInt() * in"));
    (workspace.settings.input, workspace.settings.input_ended) = ("21\n".into(), true);
    assert_eq!(repair(&workspace, RepairOptions::default()).ending, RepairEnding::NeedsInput);
    let run = RunCheck { console: "Twice that is 21".into(), input: Some("21\n".into()), ..RunCheck::default() };
    Check::add(&mut workspace.files, Check::FILE_NAME, [Check::Run(run)]).unwrap();
    assert!(has_cure(&repair(&workspace, RepairOptions::default())));
}

#[test]
fn a_slow_run_is_wrong_only_if_the_user_says_so_or_it_fails_in_the_end() {
    let program = |check: &str| {
        let text = format!("void main() {{ long n = 0; for (int i = 0; i < 9; i--) n += i % 3; {check} }}");
        let mut workspace = Workspace { files: vec![File::from_text("Main.java", &text)], ..Workspace::default() };
        workspace.settings.test_budget = Some(3_000_000);
        workspace
    };
    let hurried = RepairOptions { should_end: true, ..RepairOptions::default() };
    assert!(has_cure(&repair(&program(""), hurried)));

    let mut workspace = workspace("tests/harmless/SlowTest");
    let wrong = workspace.files[0].text().unwrap().replace("return count", "return n > 99 ? 0 : count");
    workspace.files[0] = File::from_text("Primes.java", &wrong.replace("d <= n", "d <= Math.min(n, 500_000)"));
    workspace.files[1] =
        File::from_text("PrimesTest.java", &workspace.files[1].text().unwrap().replace("49_979_687", "499_979"));
    workspace.settings.test_budget = Some(3_000_000);
    let report = repair(&workspace, RepairOptions { within: vec![line("Primes.java", 8)], ..RepairOptions::default() });
    assert_eq!(Vec::from_iter(report.patches[0].mended.iter().map(|test| &*test.name)), ["PrimesTest.large"]);
}

fn line(path: &str, line: u32) -> Location {
    Location { path: path.into(), start: Position { line, column: 1 }, end: Position { line: line + 1, column: 1 } }
}

fn only_the_discount() -> RepairOptions {
    RepairOptions { tests: Some("*.tenAreCheaper".into()), ..RepairOptions::default() }
}

#[test]
fn a_patch_breaks_no_test_that_was_not_chosen() {
    let mut workspace = workspace("tests/workspaces/discount");
    let source = workspace.files[0].text().unwrap().replace("items > 10", "items > 12");
    workspace.files[0] = File::from_text("Price.java", &source);
    let report = repair(&workspace, RepairOptions { patches: 3, ..only_the_discount() });
    assert!(has_cure(&report));
    for patch in report.patches.iter().chain(&report.guesses) {
        let tests = block_on(engine().test(&patched(&workspace, patch), None, &drop)).unwrap().tests;
        let failing = Vec::from_iter(tests.iter().filter(|test| test.verdict.is_failing()).map(|test| &*test.name));
        assert_eq!(failing, ["notWrittenYet", "failsAnyway"], "{}", patch.description);
    }
}

#[test]
fn a_models_patch_meets_the_same_demands() {
    let proposal = |body: &str| Proposal {
        model: "m".into(),
        description: body.into(),
        changes: vec![Change { location: line("Price.java", 3), text: format!("return {body};\n") }],
    };
    let proposals = vec![proposal("items * 4"), proposal("items >= 10 ? items * 4 : items * 5")];
    let report = repair(&workspace("tests/workspaces/discount"), RepairOptions { proposals, ..only_the_discount() });
    assert_eq!(report.rejections, ["Patch 1 from m breaks the test TillTest.few."]);
    // Those are the two of the till, and the other of the price.
    assert_eq!(report.patches[0].other_tests, Some(OtherTests { run: 3, left: 0 }));
}

#[test]
fn a_test_that_runs_none_of_the_program_blocks_no_patch() {
    let mut workspace = workspace("tests/workspaces/discount");
    workspace.files[1] = File::from_text("PriceTest.java", &workspace.files[1].text().unwrap().replace("(0,", "(-5,"));
    let patch = repair(&workspace, RepairOptions::default()).patches.remove(0);
    assert!(patch.assurance().ends_with("It leaves UnrelatedTest.failsAnyway, which fails for another reason."));
}
