//! What the views show of a moment: notes, parts, identities, markers, and a thread's own steps.

use darn_protocol::*;
use pollster::block_on;

use crate::traces::Session;

#[test]
fn a_note_has_what_its_statement_wrote_or_how_its_condition_came_out() {
    let mut session = Session::of("Writes");
    let notes = session.look(View::default()).details.notes;
    let note = |text| &*notes.iter().find(|note| note.location.start.line == session.line(text)).unwrap().text;
    assert_eq!(note("p.x = 99"), "p.x = 99");
    assert!(note("while (n > 0)").contains("false"), "{notes:#?}");
}

#[test]
fn the_parts_of_a_statement_come_in_the_order_of_evaluation() {
    let mut session = Session::with("void main() {\nint a = 7, b = 2;\nboolean is = a / b > 3 && a > 0;\n}");
    let aim = session.visit("boolean", 0);
    let parts = session.look(View { aim, ..View::default() }).details.parts;
    let told = Vec::from_iter(parts.iter().map(|part| format!("{}: {}", part.source, part.value)));
    assert_eq!(told[..4], ["a: 7", "b: 2", "a / b: 3", "a / b > 3: false"]);
    assert!(told.last().unwrap() == "is: false" && told.iter().all(|it| !it.starts_with("a > 0")), "{told:?}");
}

#[test]
fn strings_and_boxes_have_their_identity() {
    let mut session = Session::of("Identity");
    let aim = session.visit("println", 0);
    let scene = session.look(View { aim, detail: Detail::Objects, ..View::default() }).scene.unwrap();
    let id = |name: &str| scene.variables.iter().find(|it| it.name == name).unwrap().object.unwrap();
    assert!(id("first") == id("same") && id("first") != id("copy") && id("big") != id("other"));
}

#[test]
fn a_diagram_has_every_call_and_marks_indices() {
    let source = "int at(int[] row, int i) {\nint n = 1;\nreturn row[i] + n;\n}\nvoid main() {\nint[] all = {4, 5, 6};\nat(all, 2);\n}";
    let mut session = Session::with(source);
    let aim = session.visit("return", 0);
    let scene = session.look(View { aim, detail: Detail::Objects, ..View::default() }).scene.unwrap();
    let all = scene.frames[1].variables.iter().find(|it| it.name == "all").unwrap();
    let array = scene.objects.iter().find(|it| Some(it.id) == all.object).unwrap();
    assert_eq!(array.markers, [Marker { name: "i".into(), index: 2 }]);
}

#[test]
fn every_operation_in_a_lane_is_a_moment_of_its_thread() {
    let mut session = Session::of("Lost");
    let options = ExploreOptions { budget_seconds: 600, ..ExploreOptions::default() };
    let search = block_on(session.engine.explore(&session.workspace, &options, &drop)).unwrap().searches.remove(0);
    let lost = search.outputs.into_iter().find(|output| output.lines == ["Balance: 110"]).unwrap();
    session.workspace.settings.schedule = Some(lost.schedule);
    let lanes = crate::ask(WatchThreads(session.workspace.clone())).unwrap().unwrap().lanes;
    let mut balances = Vec::new();
    for operation in lanes.operations.iter().filter(|it| it.location.is_some()) {
        let line = operation.location.as_ref().map(|it| it.start.line);
        let aim = Aim::Operation { thread: operation.lane, steps: operation.step, line };
        let scene = session.look(View { aim, watches: vec!["balance".into()], ..View::default() }).scene.unwrap();
        assert_eq!(scene.thread, lanes.threads[operation.lane as usize].name, "{operation:?}");
        if operation.kind == OperationKind::Write && scene.thread == "Ann" {
            balances.push(scene.watches[0].text.clone());
        }
    }
    assert_eq!(balances, ["125"]);
}
