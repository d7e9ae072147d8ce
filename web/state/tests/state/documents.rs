use darn_protocol::Disclosure;
use darn_protocol::locate::{Mode, RankedFile, RankedMethod, Ranking};
use darn_protocol::{Aim, Location, Position};
use darn_share::Snapshot;
use darn_state::{Panel, Reproduction};

use crate::page::{Page, snapshot};
use crate::{GREETER, main_of, shop};

#[test]
fn a_receiver_who_only_looks_has_changed_nothing() {
    let mut page = Page::of(shop(1));
    let reproduction = |page: &Page| page.state.document.reproduction(&page.state.project);
    let ran = Reproduction::Ran(page.state.outcome().unwrap());
    page.open(Snapshot { outcome: page.state.outcome(), ..page.state.snapshot() });
    page.settle();
    page.act(|state| state.explore_run("ShopTest.five"));
    page.act(|state| state.project.toggle_focus("Shop.java".into(), 5));
    page.act(|state| state.run.cursor.go(Aim::Index(0)));
    page.act(|state| state.project.show("Shop.java"));
    assert_eq!(reproduction(&page), ran);
    page.replace("x + 2", "x + 3");
    assert_eq!(reproduction(&page), Reproduction::Changed);
    page.replace("x + 3", "x + 2");
    assert_eq!(reproduction(&page), ran);
}

#[test]
fn nothing_of_one_workspace_arrives_in_the_next() {
    let mut page = Page::of(shop(1));
    page.change(|state| state.ask_for_repair(Disclosure::Patch));
    page.change(|state| state.run.look(|view| view.watches.push("line".into())));
    page.open(snapshot(main_of(GREETER)));
    page.settle();
    assert_eq!((Panel::present(&page.state), &*page.console()), (vec![Panel::Run, Panel::Tests], "Name? "));
    assert!(page.state.run.view().watches.is_empty());
}

#[test]
fn finds_places_move_with_the_text() {
    let at = Position { line: 4, column: 5 };
    let method = RankedMethod {
        name: "twice".into(),
        location: Location { path: "Shop.java".into(), start: at, end: at },
        score: 1.0,
    };
    let (repository, directory, reasons) = Default::default();
    let file =
        RankedFile { path: "Shop.java".into(), repository, directory, score: 1.0, reasons, methods: vec![method] };
    let (models, repositories, warnings) = Default::default();
    let ranking =
        Ranking { mode: Mode::default(), models, uses_summaries: false, repositories, files: vec![file], warnings };
    let place = |page: &Page| Some(page.state.find.ranking().as_ref()?.files.first()?.methods[0].location.to_string());

    let mut page = Page::of(shop(1));
    let ranked = page.state.project.text().clone();
    page.replace("class Shop", "\nclass Shop");
    page.change(|state| state.find.take_ranking(ranking, &ranked, state.project.text()));
    assert_eq!(place(&page).as_deref(), Some("Shop.java:5"));
    page.replace("class Shop", "\n\nclass Shop");
    page.change(|state| state.project.rename("Shop.java", "Store.java").unwrap());
    assert_eq!(place(&page).as_deref(), Some("Store.java:7"));
    page.change(|state| state.project.delete("Store.java"));
    assert_eq!(place(&page), None);
}
