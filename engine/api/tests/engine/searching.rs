//! What a search tells of itself, where it looks first, and how it fares in a large project.

use std::cell::RefCell;

use darn_protocol::{Change, Fate, File, RepairOptions, RepairProgress, RepairReport, SearchTree, Workspace};
use pollster::block_on;

use crate::{engine, workspace};

fn search(workspace: &Workspace, options: RepairOptions) -> (RepairReport, SearchTree) {
    let tree = RefCell::new(SearchTree::default());
    let grow = |progress: RepairProgress| progress.explored.into_iter().for_each(|it| tree.borrow_mut().add(*it));
    let options = RepairOptions { budget_seconds: 600, shows_search: true, ..options };
    (block_on(engine().repair(workspace, &options, &grow)).unwrap(), tree.take())
}

#[test]
fn the_tree_accounts_for_every_sketch_and_candidate() {
    let (report, tree) = search(&workspace("tests/workspaces/ledger"), RepairOptions::default());
    let (statistics, counts) = (report.statistics, tree.counts);
    assert_eq!(
        (counts.sketches, counts.candidates, counts.runs),
        (statistics.compiled, statistics.candidates, statistics.executed)
    );
    let sketches = Vec::from_iter(tree.statements.iter().flat_map(|it| &it.schemas).flat_map(|it| &it.sketches));
    for sketch in &sketches {
        assert_eq!(sketch.groups.iter().map(|group| group.size).sum::<u64>(), sketch.counts.candidates, "{sketch:?}");
    }
    let comparison = sketches.iter().find(|sketch| sketch.text == "if (amount ?? limit) {").unwrap();
    let fate =
        |example: &str| &comparison.groups.iter().find(|it| it.examples.iter().any(|it| it == example)).unwrap().fate;
    assert_eq!(*fate("amount >= limit"), Fate::Passes);
    assert!(matches!(fate("amount < limit"), Fate::Fails(test) if test.starts_with("LedgerTest.")));
}

#[test]
fn slices_flips_and_scaffolding_order_the_places() {
    let (_, tree) =
        search(&workspace("tests/workspaces/ledger"), RepairOptions { patches: 3, ..RepairOptions::default() });
    let suspect =
        |text: &str| &tree.statements.iter().find(|it| it.suspect.text.starts_with(text)).expect(text).suspect;
    let guilty = suspect("if (amount > limit)");
    assert!(guilty.percent == 100 && guilty.reasons.iter().any(|it| it.contains("goes the other way")), "{guilty:?}");
    for (text, reason) in [("looks++", "does not depend"), ("this.limit = limit", "only builds")] {
        let innocent = suspect(text);
        assert!(innocent.percent < 90 && innocent.reasons.iter().any(|it| it.contains(reason)), "{innocent:?}");
    }
}

#[test]
fn the_users_own_fix_is_refuted_or_ranked() {
    let workspace = workspace("tests/workspaces/ledger");
    let told = |text: &str| {
        let own_fix = vec![Change::of_line(&workspace.files[0], 14, text).unwrap()];
        search(&workspace, RepairOptions { own_fix, ..RepairOptions::default() }).0.own_fix.unwrap()
    };
    assert!(told("if (amount >> limit) {").starts_with("Your fix does not compile"));
    assert_eq!(told("if (amount == limit) {"), "Your fix fails LedgerTest.above: it expects `2`, and gets `0`.");
    assert!(
        told("if (amount>=limit) {").contains("Darn found it too. Beside the other fixes that pass it ranks first")
    );
    let fitted = told("if (amount > limit || amount == 100) {");
    assert!(fitted.contains("ranks number 2") && fitted.contains("`amount >= limit`"), "{fitted}");
}

/// The ledger among many files. One of those does not compile, and one has a test that only the right patch passes.
fn large_project() -> Workspace {
    let mut workspace = workspace("tests/workspaces/ledger");
    let tests = workspace.files[1].text().unwrap().replace("LedgerTest", "AuditTest");
    let own = workspace.files[1].text().unwrap().replace("@Test\n    void above", "void above");
    workspace.files[1] = File::from_text("LedgerTest.java", &own);
    workspace
        .files
        .push(File::from_text("AuditTest.java", &tests.replace("@Test\n    void atTheLimit", "void atTheLimit")));
    workspace.files.push(File::from_text("Legacy.java", "class Legacy { Missing gone; int x = 1 }"));
    let filler =
        |n| File::from_text(&format!("Part{n}.java"), &format!("class Part{n} {{ int size() {{ return {n}; }} }}"));
    workspace.files.extend((0..60).map(filler));
    workspace
}

#[test]
fn errors_out_of_reach_are_no_obstacle_and_other_tests_bear_witness() {
    let options = RepairOptions { tests: Some("LedgerTest.atTheLimit, Nothing.*".into()), ..RepairOptions::default() };
    let (report, tree) = search(&large_project(), options);
    assert_eq!(report.patches[0].description, "Change `amount > limit` to `amount >= limit`.");
    let groups =
        tree.statements.iter().flat_map(|it| &it.schemas).flat_map(|it| &it.sketches).flat_map(|it| &it.groups);
    assert!(groups.into_iter().any(|group| group.fate == Fate::Fails("AuditTest.above".into())));
}
