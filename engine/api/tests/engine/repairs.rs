use darn_oracle::patched;
use darn_protocol::{Check, File, Patch, RepairEnding, RepairOptions, RepairReport, Shortcuts, Workspace, samples};
use pollster::block_on;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{engine, workspace, workspaces};

/// No test here is about time.
fn options() -> RepairOptions {
    RepairOptions { budget_seconds: 600, ..RepairOptions::default() }
}

fn repair(workspace: &Workspace, options: &RepairOptions) -> RepairReport {
    block_on(engine().repair(workspace, options, &drop)).unwrap()
}

/// Whether or not it is trusted.
fn best(report: &RepairReport) -> Option<&Patch> {
    report.patches.first().or(report.guesses.first())
}

fn texts(workspace: &Workspace) -> impl Iterator<Item = &str> {
    workspace.files.iter().filter_map(|file| file.text().map(|text| &**text))
}

#[test]
fn each_kind_of_bug_gets_the_repair_that_its_first_line_names() {
    let mut engine = engine();
    let mut wrong = Vec::new();
    for (name, mut workspace) in workspaces("tests/repairs") {
        workspace.settings.test_budget = Some(10_000_000);
        let expected = texts(&workspace).find_map(|text| text.lines().next()?.strip_prefix("// Repair: ")).unwrap();
        let report = block_on(engine.repair(&workspace, &options(), &drop)).unwrap();
        match best(&report) {
            Some(patch) if patch.description == expected => {
                let again = block_on(engine.repair(&patched(&workspace, patch), &options(), &drop));
                assert_eq!(again.unwrap().ending, RepairEnding::NothingFails, "{name}");
            }
            other => wrong.push(format!("{name}: {:?}", other.map(|patch| &patch.description))),
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_patch_keeps_the_files_line_ends_and_indentation() {
    let mut workspace = workspace("tests/repairs/Throwing");
    let restyled = |text: &str| text.replace('\n', "\r\n").replace("    ", "\t");
    workspace.files[0] = File::from_text("Account.java", &restyled(workspace.files[0].text().unwrap()));
    let mended = patched(&workspace, best(&repair(&workspace, &options())).unwrap());
    let expected = "{\n        if (amount > balance) {\n            throw new IllegalArgumentException();\n        }\n        balance -= amount;\n";
    assert!(mended.files[0].text().unwrap().contains(&restyled(expected)), "{mended:?}");
}

#[test]
fn a_sample_run_serves_as_a_test() {
    let best = |sample: &str| {
        let mut workspace = workspace("tests/workspaces/receipt");
        Check::add(&mut workspace.files, Check::FILE_NAME, samples(sample).into_iter().map(Check::Run)).unwrap();
        best(&repair(&workspace, &options())).unwrap().clone()
    };
    let patch = best("Price? 2.5\nHow many? 3\nTotal: 7.50 \n");
    assert_eq!((&*patch.description, patch.evidence), ("Change `price + count` to `price * count`.", 1));
    assert_eq!(
        best("Price? 2.5\nHow many? 3\nSum: 5.50").description,
        r#"Change `"Total: %.2f%n"` to `"Sum: %.2f%n"`."#
    );
    assert_eq!(
        best("Price? 2.5\nHow many? 3\nTotal: 5.5").description,
        r#"Change `"Total: %.2f%n"` to `"Total: %.1f%n"`."#
    );
}

#[test]
fn an_answer_becomes_a_test_that_settles_between_patches() {
    let mut workspace = workspace("tests/workspaces/ambiguous");
    let options = RepairOptions { patches: 3, ..options() };
    let report = repair(&workspace, &options);
    let question = report.question.unwrap();
    assert!(question.call.starts_with("twice("), "{question:?}");
    for (answer, patch) in question.answers.into_iter().zip(&report.guesses).take(2) {
        workspace.files.truncate(2);
        workspace.files.push(answer.test);
        assert_eq!(best(&repair(&workspace, &options)).unwrap().description, patch.description);
    }
}

#[test]
fn a_locked_file_is_not_changed() {
    let report = repair(
        &workspace("tests/repairs/Throwing"),
        &RepairOptions { locked: vec!["Account.java".into()], ..options() },
    );
    assert_eq!((report.ending, report.patches), (RepairEnding::Complete, Vec::new()));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    /// The subject is a small loop with one operator changed, so the space always holds a patch.
    #[test]
    fn shortcuts_lose_no_patch(
        (right, wrong) in prop::sample::subsequence(vec!["+", "-", "*", "%", "/"], 2).prop_shuffle().prop_map(|ops| (ops[0], ops[1])),
        test in prop::sample::select(vec!["<", ">=", "!="]),
        (a, b) in (3..9, 2..7),
    ) {
        let program = |op: &str, check: &str| {
            let text = include_str!("../../../../tests/workspaces/fold/Fold.java").replace("+ /* op */", op).replace("< /* test */", test);
            let text = text.replace("assert true;", check).replace("fold(0, 0)", &format!("fold({a}, {b})"));
            Workspace { files: vec![File::from_text("Fold.java", &text)], ..Workspace::default() }
        };
        let mut engine = engine();
        let mut result = |op| block_on(engine.run(&program(op, ""))).unwrap().output.remove(0).text;
        let expected = result(right);
        prop_assume!(expected != result(wrong));
        let subject = program(wrong, &format!("assert result == {expected};"));

        let mut survey = |shortcuts| block_on(engine.survey(&subject, &RepairOptions { shortcuts, ..options() }, 90)).unwrap();
        let (quick, plain) = (survey(Shortcuts::ALL), survey(Shortcuts { laziness: false, value_pruning: false, checkpoints: false }));
        prop_assert!(!quick.passing.is_empty());
        prop_assert_eq!(quick.passing, plain.passing);
        prop_assert!(quick.statistics.executed < plain.statistics.executed);
    }
}
