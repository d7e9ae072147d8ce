//! Random actions, with replies that come late and out of turn. Each result names the version of the text that it came
//! from, so whether it belongs to the editor's is judged without trusting the state's own stamps.

use std::fmt::Debug;

use darn_protocol::Disclosure;
use darn_protocol::{Aim, Direction, Stride, Verdict};
use darn_state::{Panel, State};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::page::{Page, snapshot};
use crate::repair::apply_best;
use crate::shop;

const BUG: &str = "x + 2";

const CLICKS: &[fn(&mut State)] = &[
    |state| state.ask_for_repair(Disclosure::Patch),
    |state| state.ask_for_repair(Disclosure::Place),
    State::disclose_more,
    |state| state.change_call(0, |call| call.call = "twice(4)".into()),
    |state| state.remove_checks(None),
    State::restore_checks,
    apply_best,
    apply_best,
    |state| state.repair.undo(&mut state.project),
    |state| state.repair.stop(),
    |state| state.project.pause(!state.project.is_paused()),
    |state| state.project.run_now(),
    |state| state.run.cursor.go(Aim::Index(2)),
    |state| state.run.cursor.go(Aim::End),
    |state| state.run.cursor.go(Aim::Step { from: 0, stride: Stride::Into, direction: Direction::Backward }),
    |state| state.run.explain(darn_protocol::Query::Value(vec!["line".into()])),
    |state| state.explore_run("ShopTest.three"),
    |state| state.choose_run("Shop".into()),
    |state| state.project.change_settings(|settings| settings.seed += 1),
    |state| state.threads.find_failure(),
    |state| state.panel = Some(Panel::Threads),
];

#[derive(Clone, Debug)]
enum Action {
    Click(usize),
    /// Types a new version, with the bug, without it, or with a name that does not compile.
    Type(u8),
    Open,
    Disconnect(bool),
    /// Some replies to one of the requests.
    Deliver {
        request: usize,
        count: usize,
    },
    Settle,
}

fn action() -> impl Strategy<Value = Action> {
    prop_oneof![
        8 => (0..CLICKS.len()).prop_map(Action::Click),
        4 => (0..3_u8).prop_map(Action::Type),
        1 => Just(Action::Open),
        1 => prop::bool::weighted(0.3).prop_map(Action::Disconnect),
        12 => (0..8_usize, 1..5_usize).prop_map(|(request, count)| Action::Deliver { request, count }),
        2 => Just(Action::Settle),
    ]
}

fn perform(page: &mut Page, action: &Action, version: u32) {
    match *action {
        Action::Click(index) => page.change(CLICKS[index]),
        Action::Type(kind) => {
            let expression = [BUG, "x * 2", &format!("version{version}")][usize::from(kind)].to_owned();
            let text = shop(version)[0].text().unwrap().replace(BUG, &expression);
            page.change(|state| state.project.edit("Shop.java", &text));
        }
        Action::Open => page.open(snapshot(shop(version))),
        Action::Disconnect(is_offline) => page.is_offline = is_offline,
        Action::Deliver { request, count } => {
            for _ in 0..count {
                request.checked_rem(page.replies.len()).into_iter().for_each(|request| page.deliver(request));
            }
        }
        Action::Settle => page.settle(),
    }
}

fn versions_in(shown: &impl Debug) -> Vec<u32> {
    let text = format!("{shown:?}");
    text.split("version")
        .skip(1)
        .filter_map(|rest| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok())
        .collect()
}

/// Whatever is not marked as outdated must be of the editor's text.
fn check(page: &Page) {
    let (State { project, testing, run, repair, .. }, text) = (&page.state, page.state.project.text());
    let source = project.file("Shop.java").unwrap().text().unwrap();
    let version = versions_in(source)[0];
    let (has_bug, is_broken) = (source.contains(BUG), source.contains("return version"));
    let patches = Vec::from_iter(repair.stage().patches().iter().map(|patch| &patch.lines));
    let parts = [
        ("console", run.console.is_outdated(text), versions_in(&(page.console(), run.console.report.value()))),
        ("run", run.is_outdated(text), versions_in(&(run.scene.value(), run.details.value(), run.causes.value()))),
        ("problems", testing.compilation.is_outdated(text), versions_in(testing.compilation.value())),
        ("tests", testing.is_outdated(text), versions_in(&Vec::from_iter(testing.results()))),
        ("patches", false, versions_in(&patches)),
    ];
    for (name, is_outdated, versions) in parts {
        assert!(
            is_outdated || versions.iter().all(|&it| it == version),
            "{name} of {versions:?} for version {version}"
        );
        let must_be_current = page.replies.is_empty() && !project.is_ahead();
        assert!(!(is_outdated && must_be_current), "{name} stay outdated");
    }
    let (should_pass, mut tests) = (!has_bug && !is_broken, testing.results().filter(|test| test.check.is_none()));
    assert!(testing.is_outdated(text) || tests.all(|test| (test.verdict == Verdict::Passed) == should_pass));
    assert!(run.console.is_outdated(text) || !page.console().contains(if has_bug { "gives 6" } else { "gives 5" }));
    assert!(patches.is_empty() || !should_pass);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, max_shrink_iters: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_result_is_shown_for_other_text(actions in prop::collection::vec(action(), 60)) {
        let mut page = Page::of(shop(0));
        for (action, version) in actions.iter().chain([&Action::Settle]).zip(1..) {
            perform(&mut page, action, version);
            check(&page);
        }
    }
}
