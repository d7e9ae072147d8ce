use darn_api::Engine;
use darn_oracle::patched;
use darn_protocol::{
    Conclusion, Exploration, ExploreOptions, Extent, File, RepairEnding, RepairOptions, Strategy, ThreadNoteKind,
    ThreadRules, Verdict, Workspace,
};
use pollster::block_on;

use crate::{engine, workspace, workspaces};

/// No test here is about time.
fn options(schedules: u32) -> ExploreOptions {
    ExploreOptions { schedules, budget_seconds: 600, ..ExploreOptions::default() }
}

fn explore(engine: &mut Engine, workspace: &Workspace, options: &ExploreOptions) -> Exploration {
    block_on(engine.explore(workspace, options, &drop)).unwrap().searches.remove(0)
}

/// What follows a marker in each line that has it, with the line's place.
fn claims<'w>(workspace: &'w Workspace, marker: &'w str) -> impl Iterator<Item = (&'w str, u32, &'w str)> {
    workspace.files.iter().flat_map(move |file| {
        let lines = (1..).zip(file.text().unwrap().lines());
        lines.filter_map(move |(n, line)| Some((&*file.path, n, line.split_once(marker)?.1.trim_end_matches(" -->"))))
    })
}

fn edited(workspace: &Workspace, old: &str, new: &str) -> Workspace {
    let edit = |file: &File| File::from_text(&file.path, &file.text().unwrap().replace(old, new));
    Workspace { files: workspace.files.iter().map(edit).collect(), settings: workspace.settings.clone() }
}

#[test]
fn correct_programs_raise_no_alarm() {
    let (mut engine, programs) = (engine(), workspaces("tests/threads/correct"));
    assert!(programs.len() >= 20);
    for (name, workspace) in programs {
        let search = explore(&mut engine, &workspace, &options(300));
        assert_ne!(search.extent, Extent::OneThread, "{name}");
        assert_eq!((search.finding.map(|it| it.failure), search.races), (None, Vec::new()), "{name}");
    }
}

#[test]
fn broken_programs_fail_as_they_say_and_their_schedules_replay() {
    let mut warm = engine();
    let mut other = engine();
    for (name, mut workspace) in workspaces("tests/threads/broken") {
        let search = explore(&mut warm, &workspace, &options(300));
        let found = match &search.finding {
            Some(finding) => format!("{:?}", finding.failure.kind),
            None => search.races.iter().map(|race| format!("race on {}", race.variable)).collect(),
        };
        assert_eq!(found, claims(&workspace, "// Fails: ").next().unwrap().2, "{name}");
        let Some(finding) = search.finding else { continue };
        assert!(finding.schedule.turns.len() <= 6, "{name}: {:?}", finding.schedule);
        workspace.settings.schedule = Some(finding.schedule);
        for engine in [&mut warm, &mut other] {
            let again = block_on(engine.replay(&workspace)).unwrap().unwrap().finding.unwrap();
            assert_eq!((&again.failure, &again.lanes), (&finding.failure, &finding.lanes), "{name}");
        }
    }
}

#[test]
fn broken_programs_get_the_repair_that_they_name() {
    let mut engine = engine();
    let options = RepairOptions { budget_seconds: 600, ..RepairOptions::default() };
    let mut wrong = Vec::new();
    for (name, workspace) in workspaces("tests/threads/broken") {
        let Some((_, _, expected)) = claims(&workspace, "// Repair: ").next() else { continue };
        let report = block_on(engine.repair(&workspace, &options, &drop)).unwrap();
        match report.patches.first().or(report.guesses.first()) {
            Some(patch) if patch.description == expected && patch.schedules > 0 => {
                let again = block_on(engine.repair(&patched(&workspace, patch), &options, &drop)).unwrap();
                assert_eq!(again.ending, RepairEnding::NothingFails, "{name}");
            }
            other => wrong.push(format!("{name}: {:?}", other.map(|patch| &patch.description))),
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_strategy_finds_a_lost_update_with_both_accesses() {
    let (mut engine, workspace) = (engine(), workspace("static/examples/40-lost-update"));
    for strategy in Strategy::ALL {
        let search = explore(&mut engine, &workspace, &ExploreOptions { strategy, ..options(300) });
        assert!(search.finding.unwrap().failure.message.contains("expected: <2> but was: <1>"), "{strategy}");
        let [race] = &search.races[..] else { panic!("{:?}", search.races) };
        assert_eq!(race.variable, "Counter.visits");
        assert_ne!(race.accesses[0].thread, race.accesses[1].thread);
        assert!(race.accesses.iter().all(|access| (6..=7).contains(&access.location.as_ref().unwrap().start.line)));
    }
}

#[test]
fn a_deadlock_comes_with_its_cycle() {
    let search = explore(&mut engine(), &workspace("tests/threads/broken/LockOrder.java"), &options(300));
    let waits: Vec<_> = search.finding.unwrap().failure.waits.into_iter().map(|wait| wait.description).collect();
    let cycle =
        ["main waits for the lock `paper`, which writer holds.", "writer waits for the lock `pen`, which main holds."];
    assert_eq!(waits, cycle);
}

#[test]
fn a_search_says_how_much_it_covered() {
    let (mut engine, workspace) = (engine(), workspace("tests/threads/correct/Philosophers.java"));
    let mut extent = |schedules, preemptions| {
        let options = ExploreOptions { strategy: Strategy::Systematic, preemptions, ..options(schedules) };
        explore(&mut engine, &workspace, &options).extent
    };
    assert_eq!(extent(2, None), Extent::Sampled);
    assert_eq!(extent(10_000, Some(0)), Extent::Bounded { preemptions: 0 });
    assert_eq!(extent(10_000, None), Extent::Exhaustive);
}

#[test]
fn a_saved_schedule_directs_the_test_until_an_edit_makes_it_impossible() {
    let mut engine = engine();
    let mut workspace = workspace("static/examples/40-lost-update");
    assert_eq!(block_on(engine.test(&workspace, None, &drop)).unwrap().tally.failed, 0);
    workspace.settings.schedule = explore(&mut engine, &workspace, &options(300)).finding.map(|it| it.schedule);

    let moved = edited(&workspace, "int seen", "\n\nSystem.out.print(\"\".length());\nint seen");
    for workspace in [&workspace, &moved] {
        assert_eq!(block_on(engine.test(workspace, None, &drop)).unwrap().tally.failed, 1);
    }
    let miss = block_on(engine.replay(&edited(&workspace, "visits", "calls"))).unwrap().unwrap_err();
    assert!(miss.starts_with("The saved schedule no longer fits the program."), "{miss}");
}

#[test]
fn a_schedule_of_the_first_version_replays() {
    let mut workspace = workspace("static/examples/40-lost-update");
    let saved = std::fs::read(crate::in_repository("tests/threads/lost-update-1.json")).unwrap();
    workspace.settings.schedule = serde_json::from_slice(&saved).unwrap();
    let search = block_on(engine().replay(&workspace)).unwrap().unwrap();
    assert!(search.finding.unwrap().failure.message.contains("expected: <2> but was: <1>"));
}

#[test]
fn tests_see_every_thread() {
    use ThreadNoteKind::*;
    let (mut engine, mut workspace) = (engine(), workspace("tests/threads/OverlookedTest.java"));
    for rules in [ThreadRules::Strict, ThreadRules::Warn] {
        workspace.settings.threads = rules;
        let report = block_on(engine.test(&workspace, None, &drop)).unwrap();
        assert_eq!(report.tests.len(), 6);
        for test in report.tests {
            let expected = match &*test.name {
                "uncaught" => Some(Uncaught),
                "leftRunning" => Some(LeftRunning),
                "eventsPending" => Some(EventsPending),
                "lucky" => Some(Unjoined),
                _ => None,
            };
            assert_eq!(Vec::from_iter(test.notes.iter().map(|note| note.kind)), Vec::from_iter(expected), "{test:?}");
            let fails = rules == ThreadRules::Strict && expected.is_some_and(|kind| kind != Unjoined);
            assert_eq!((test.verdict == Verdict::Failed, test.overlooked), (fails, fails), "{test:?}");
        }
    }
}

#[test]
fn contracts_are_counted_and_warned_of_as_their_comments_say() {
    let mut engine = engine();
    for (name, workspace) in workspaces("tests/threads/contracts") {
        let mut problems = block_on(engine.check(&workspace)).unwrap().problems;
        for (path, line, text) in claims(&workspace, " Warning: ") {
            let at = problems.iter().position(|it| (&*it.location.path, it.location.start.line) == (path, line));
            let problem = problems.remove(at.unwrap_or_else(|| panic!("{path}:{line} has no warning")));
            assert!(problem.message.contains(text) && !problem.is_error(), "{problem:?}");
        }
        assert_eq!(problems, [], "{name}");

        let tallies = block_on(engine.run(&workspace)).unwrap().contracts;
        assert!(tallies.iter().all(|tally| tally.violation.is_some() == (tally.violations > 0)));
        let telling = tallies.iter().filter(|tally| tally.violations > 0 || !tally.method.starts_with("Annotated"));
        let mut counted: Vec<_> = telling.map(|it| format!("{} {} {}", it.method, it.passes, it.violations)).collect();
        let mut expected: Vec<_> = claims(&workspace, "// Tally: ").map(|claim| claim.2).collect();
        counted.sort();
        expected.sort();
        assert_eq!(counted, expected, "{name}");
    }
}

#[test]
fn schedules_that_print_different_things_are_shown_and_replay() {
    let (mut engine, mut hits) = (engine(), workspace("tests/workspaces/hits"));
    let search = explore(&mut engine, &hits, &options(300));
    let mut counts = Vec::from_iter(search.outputs.iter().map(|output| output.lines[1].as_str()));
    counts.sort_unstable();
    assert_eq!((search.conclusion, counts), (Conclusion::Differs, vec!["Hits: 1", "Hits: 2"]));
    assert!(!search.differs_at(0) && search.differs_at(1) && !search.assurance().contains("equivalent"));
    for output in search.outputs {
        hits.settings.schedule = Some(output.schedule);
        let run = block_on(engine.run(&hits)).unwrap();
        assert_eq!(run.output[0].text, output.lines.join("\n") + "\n");
    }
}

#[test]
fn the_same_lines_in_another_order_are_shown_and_are_no_alarm() {
    let source = r#"void main() { new Thread(() -> System.out.println("a")).start(); System.out.println("b"); }"#;
    let workspace = Workspace { files: vec![File::from_text("Main.java", source)], ..Workspace::default() };
    let search = explore(&mut engine(), &workspace, &options(300));
    assert_eq!((search.conclusion, search.outputs.len()), (Conclusion::Passes, 2));
}

#[test]
fn a_search_in_which_no_schedule_finishes_does_not_pass() {
    let mut engine = engine();
    for (rest, budget_seconds) in [("for (long n = 0; n < 9_000_000; n++) Math.sqrt(n);", 0), ("IO.readln();", 600)] {
        let source = format!("void main() {{ new Thread(() -> {{}}).start(); {rest} }}");
        let workspace = Workspace { files: vec![File::from_text("Main.java", &source)], ..Workspace::default() };
        let search = explore(&mut engine, &workspace, &ExploreOptions { budget_seconds, ..options(20) });
        assert_eq!((search.conclusion, search.finished), (Conclusion::Unfinished, 0));
    }
}
