use darn_protocol::Aim;
use darn_protocol::Disclosure;
use darn_state::{Panel, RepairStage, Source, State};

use crate::page::Page;
use crate::{SQUARES, main_of, shop};

pub fn apply_best(state: &mut State) {
    if let Some(patch) = state.repair.stage().patches().first().cloned() {
        state.repair.apply(&patch, &mut state.project);
    }
}

fn repaired() -> Page {
    let mut page = Page::of(shop(1));
    page.act(|state| state.ask_for_repair(Disclosure::Patch));
    page.act(apply_best);
    assert_eq!(page.passed_and_failed(), (2, 0));
    page
}

/// Things that a user does, none of which changes the text.
fn look_around(page: &mut Page) {
    page.act(|state| state.run.cursor.go(Aim::Index(1)));
    page.act(|state| state.explore_run("ShopTest.three"));
    page.act(|state| state.project.change_settings(|settings| (settings.seed, settings.test) = (7, None)));
    page.act(|state| state.project.toggle_lock("ShopTest.java"));
    page.act(|state| state.project.pause(true));
    page.act(|state| state.project.pause(false));
}

#[test]
fn repair_during_a_test_run_waits_for_that_run() {
    let mut page = Page::of(shop(1));
    page.replace("x + 2", "x * 2");
    page.act(|state| state.ask_for_repair(Disclosure::Patch));
    assert_eq!((page.passed_and_failed(), &**page.state.repair.stage()), ((2, 0), &RepairStage::Asking));
}

#[test]
fn tests_that_a_search_has_held_up_are_run_after_it() {
    let mut page = Page::of(shop(1));
    page.replace("version1", "version2");
    page.act(|state| state.ask_for_repair(Disclosure::Patch));
    assert!(!page.state.repair.stage().patches().is_empty());
    assert!(!page.state.testing.is_outdated(page.state.project.text()) && page.state.outcome().is_some());
}

#[test]
fn undo_while_paused_runs_the_tests_again() {
    let mut page = repaired();
    page.act(|state| state.project.pause(true));
    page.act(|state| state.repair.undo(&mut state.project));
    assert_eq!(page.passed_and_failed(), (0, 2));
}

#[test]
fn an_example_knows_when_it_has_been_mended() {
    let mut page = repaired();
    page.state.document.source = Source::Example { what_to_try: "Two tests fail.".into() };
    assert!(page.state.document.is_mended(&page.state.project));
    page.act(|state| state.repair.undo(&mut state.project));
    assert!(!page.state.document.is_mended(&page.state.project));
}

#[test]
fn patches_and_undo_outlast_whatever_leaves_their_text_alone() {
    let mut page = Page::of(shop(1));
    page.act(|state| state.ask_for_repair(Disclosure::Patch));
    look_around(&mut page);
    page.act(apply_best);
    look_around(&mut page);
    page.act(|state| state.project.create("notes.txt").unwrap());
    page.act(|state| state.repair.undo(&mut state.project));
    assert_eq!(page.state.project.text()[..2], shop(1));
}

#[test]
fn a_patch_for_other_text_cannot_be_applied() {
    let mut page = Page::of(shop(1));
    page.act(|state| state.ask_for_repair(Disclosure::Patch));
    let patch = page.state.repair.stage().patches()[0].clone();
    page.replace("class Shop", "\nclass Shop");
    let text = page.text();
    page.act(|state| state.repair.apply(&patch, &mut state.project));
    assert_eq!(page.text(), text);
}

#[test]
fn a_hint_stays_and_moves_with_the_text() {
    let mut page = Page::of(shop(1));
    page.act(|state| state.ask_for_repair(Disclosure::Place));
    look_around(&mut page);
    page.act(|state| state.project.show("Shop.java"));
    page.replace("class Shop", "\nclass Shop");
    page.settle();
    assert_eq!(page.state.repair.stage().hint().map(|hint| hint.mistake.location.start.line), Some(6));
    assert!(page.state.repair.stage().patches().is_empty());
}

#[test]
fn what_was_typed_as_expected_outlasts_an_edit() {
    let mut page = Page::of(main_of(SQUARES));
    page.act(|state| state.ask_for_repair(Disclosure::Patch));
    page.act(|state| state.checks.correction.typed = Some("Total: 55".into()));
    page.act(|state| state.run.cursor.go(Aim::Index(2)));
    page.replace("class Squares", "\nclass Squares");
    page.settle();
    assert!(Panel::present(&page.state).contains(&Panel::Repair));
    page.act(State::search_for_expected);
    assert_eq!(Vec::from_iter(page.state.checks.runs().map(|run| &*run.console)), ["Total: 55\n"]);
    assert!(page.passed_and_failed() == (0, 1) && page.state.repair.stage().report().is_some());
}
