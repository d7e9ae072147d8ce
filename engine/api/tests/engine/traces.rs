//! Looking at moments of a run.

use std::cell::{Cell, RefCell};
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Waker};
use std::time::Duration;

use darn_api::{Engine, Host, Pending};
use darn_protocol::*;
use pollster::block_on;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::{engine, workspace};

#[derive(Default)]
pub struct Seen {
    timeline: Timeline,
    pub scene: Option<Box<Scene>>,
    pub details: Details,
    pub causes: Vec<Cause>,
    run: Option<RunReport>,
}

impl Seen {
    fn hear(&mut self, progress: TraceProgress) {
        match progress {
            TraceProgress::Recorded(timeline) => self.timeline = timeline,
            TraceProgress::Shown(scene) => self.scene = scene,
            TraceProgress::Detailed(details) => self.details = details,
            TraceProgress::Explained(causes) => self.causes = causes,
            TraceProgress::Ran(run) => self.run = run.map(|it| *it),
            _ => {}
        }
    }
}

/// Counts its pauses, and hangs for ever after so many.
#[derive(Default)]
struct Watcher {
    pauses: Cell<u32>,
    patience: Cell<Option<u32>>,
    /// The time that passes at each pause.
    pace: Cell<Duration>,
}

impl Host for Watcher {
    fn now(&self) -> Duration {
        self.pace.get() * self.pauses.get()
    }

    fn pause(&self) -> Pending<'_, ()> {
        self.pauses.set(self.pauses.get() + 1);
        let has_had_enough = self.patience.get() == Some(self.pauses.get());
        if has_had_enough { Box::pin(std::future::pending()) } else { Box::pin(async {}) }
    }
}

pub struct Session {
    pub engine: Engine,
    host: Rc<Watcher>,
    pub workspace: Workspace,
    pauses: u32,
}

impl Session {
    pub fn of(name: &str) -> Self {
        Self::on(workspace(&format!("tests/traces/{name}.java")))
    }

    pub fn with(source: &str) -> Self {
        Self::on(Workspace { files: vec![File::from_text("Main.java", source)], ..Workspace::default() })
    }

    fn on(workspace: Workspace) -> Self {
        let host = Rc::new(Watcher::default());
        Self { engine: Engine::new(darn_bundle::library(), host.clone()), host, workspace, pauses: 0 }
    }

    pub fn look(&mut self, view: View) -> Seen {
        let seen = RefCell::new(Seen::default());
        block_on(self.engine.trace(&self.workspace, &view, &|progress| seen.borrow_mut().hear(progress))).unwrap();
        self.pauses = self.host.pauses.take();
        seen.take()
    }

    fn scene(&mut self, aim: Aim) -> Scene {
        *self.look(View { aim, ..View::default() }).scene.unwrap()
    }

    fn text(&self) -> &str {
        self.workspace.files[0].text().unwrap()
    }

    pub fn line(&self, text: &str) -> u32 {
        self.text().lines().position(|line| line.contains(text)).unwrap() as u32 + 1
    }

    pub fn visit(&self, text: &str, visit: u32) -> Aim {
        Aim::Visit { path: self.workspace.files[0].path.clone(), line: self.line(text), visit }
    }

    fn edit(&mut self, old: &str, new: &str) {
        assert!(self.text().contains(old), "{old}");
        self.workspace.files[0].contents = Contents::Text(self.text().replace(old, new).into());
    }

    fn focus(&mut self, text: &str, visit: u64, assignments: &[(&str, &str)]) {
        let assignments =
            assignments.iter().map(|&(target, value)| Assignment { target: target.into(), value: value.into() });
        let (path, line) = (self.workspace.files[0].path.clone(), self.line(text));
        self.workspace.settings.focus = Some(Focus { path, line, visit, assignments: assignments.collect() });
    }

    fn source(&self, scene: &Scene) -> &str {
        self.text().lines().nth(scene.frames[0].location.start.line as usize - 1).unwrap().trim()
    }

    fn why(&mut self, path: &[&str]) -> String {
        let detail = Detail::Why(Query::Value(path.iter().map(|&name| name.into()).collect()));
        let causes = self.look(View { detail, ..View::default() }).causes;
        let row = |(depth, node, _): (usize, usize, bool)| format!("{}{}\n", "  ".repeat(depth), causes[node].text);
        Cause::tree(&causes).into_iter().filter(|row| causes[row.1].bearing == Bearing::Value).map(row).collect()
    }
}

fn listed(variables: &[Variable]) -> Vec<String> {
    variables.iter().map(|it| format!("{} = {}{}", it.name, it.text, if it.is_changed { " *" } else { "" })).collect()
}

fn value<'s>(scene: &'s Scene, name: &str) -> &'s str {
    &scene.variables.iter().find(|variable| variable.name == name).unwrap().text
}

fn console(run: &RunReport) -> String {
    run.output.iter().map(|output| &*output.text).collect()
}

#[test]
fn values_show_as_their_contents() {
    let scene = Session::of("Shop").scene(Aim::End);
    let expected = [
        r#"cart = [Item{name="pen", price=200}, Item{name="ink", price=50}]"#,
        r#"stock = {"ink"=9, "pen"=7}"#,
        "delivered = 7",
        "total = 225",
        "left = 6",
        "list = Node{value=1, next=Node{value=2, next=null}}",
        "alias = Node{value=2, next=null}",
        "squares = [0, 18, 0]",
        r#"receipt = "225""#,
        "share = 112.5",
        "mark = 'x'",
        "done = true *",
        "Shop.sold = 2",
    ];
    assert_eq!(listed(&scene.variables), expected);
}

#[test]
fn a_diagram_shows_aliases_as_one_object() {
    let scene = Session::of("Shop").look(View { detail: Detail::Objects, ..View::default() }).scene.unwrap();
    let id = |name: &str| scene.variables.iter().find(|variable| variable.name == name).unwrap().object;
    let list = scene.objects.iter().find(|object| Some(object.id) == id("list")).unwrap();
    assert!(id("alias").is_some() && list.parts[1].object == id("alias"));
}

#[test]
fn steps_go_into_over_and_out_both_ways() {
    use {Direction::*, Stride::*};
    let mut session = Session::of("Shop");
    let mut scene = session.scene(session.visit("int price = discount", 1));
    let path = [
        (Into, Forward, "static int discount"),
        (Over, Forward, "int off"),
        (Out, Forward, "total += price"),
        (Into, Backward, "return price - off"),
        (Out, Backward, "int price = discount"),
        (Over, Forward, "total += price"),
        (Over, Backward, "int price = discount"),
    ];
    for (stride, direction, line) in path {
        scene = session.scene(Aim::Step { from: scene.index, stride, direction });
        assert!(session.source(&scene).starts_with(line), "{stride:?} {direction:?}: {}", session.source(&scene));
    }
    assert_eq!((value(&scene, "i"), scene.visit), ("1", Visit { before: 1, total: 2 }));
}

#[test]
fn notes_calls_and_iterations_tell_what_happened() {
    let mut session = Session::of("Shop");
    let aim = session.visit("int left", 0);
    let details = session.look(View { aim: aim.clone(), detail: Detail::Loop, ..View::default() }).details;
    let note = |text: &str| {
        details.notes.iter().find(|note| note.location.start.line == session.line(text)).map(|it| &*it.text)
    };
    assert_eq!(note("total += price"), Some("total = 225"));
    assert_eq!(note("stock.put(\"pen\""), Some(r#"stock = {"pen"=7}"#));
    assert_eq!((note("System.out.println(\"sold"), note("int left")), (None, None));
    let table = details.iterations.unwrap();
    assert_eq!(table.variables, ["i", "price", "total", "sold"]);
    let rows: Vec<_> = table.rows.iter().map(|row| row.values.join(" ")).collect();
    assert_eq!(rows, ["0 180 180 1", "1 45 225 2"]);

    let calls = session.look(View { aim, detail: Detail::Calls, ..View::default() }).details.calls;
    let rows: Vec<_> = calls.iter().map(|call| (call.depth, &*call.text, call.result.as_deref())).collect();
    assert_eq!(rows[1..3], [(1, "Shop.discount(200, 10)", Some("180")), (1, "Shop.discount(50, 10)", Some("45"))]);
    assert_eq!(rows[rows.len() - 2..], [(1, "Node.sum()", Some("3")), (2, "Node.sum()", Some("2"))]);
}

#[test]
fn watches_are_any_java() {
    let mut session = Session::of("Shop");
    let mut watch = |aim: Aim, watches: &[&str]| {
        let watches = watches.iter().map(|&watch| watch.into()).collect();
        listed(&session.look(View { aim, watches, ..View::default() }).scene.unwrap().watches)
    };
    let seen = watch(Aim::End, &["cart.stream().mapToInt(Item::price).sum() + share", "squares[9]", "totl", "1; }"]);
    assert_eq!(seen[0], "cart.stream().mapToInt(Item::price).sum() + share = 362.5");
    assert!(
        seen[1].contains("throws ArrayIndexOutOfBoundsException: Index 9") && seen[2].contains("`total`"),
        "{seen:?}"
    );
    assert_eq!(seen.len(), 4);
    let in_sum = Aim::Visit { path: "Shop.java".into(), line: 18, visit: 0 };
    let endless = "java.util.stream.Stream.iterate(0, i -> i).count()";
    let seen = watch(in_sum, &["this.value + next.sum()", endless]);
    assert_eq!(seen, ["this.value + next.sum() = 3".into(), format!("{endless} = This takes too long to evaluate.")]);
}

#[test]
fn why_follows_calls_and_collections() {
    let mut session = Session::of("Shop");
    assert_eq!(session.why(&["left"]), "left is 6\n  left = 6\n    stored 7\n      delivered = 7\n");
    assert_eq!(session.why(&["stock", "\"ink\""]), "stock[\"ink\"] is 9\n  stored 9\n");
    assert_eq!(session.why(&["squares", "0"]), "squares[0] is 0\n  never set since new\n");
    let squares = session.why(&["squares", "1"]);
    assert!(squares.starts_with("squares[1] is 18\n  squares[1] = 18\n"), "{squares}");
    for cause in ["    Node.sum returned 3\n", "      Node.sum returned 2\n", "    left = 6\n", "value = 1\n"] {
        assert!(squares.contains(cause), "{cause} in {squares}");
    }
    let receipt = session.why(&["receipt"]);
    assert!(
        receipt.contains("total = 225") && receipt.contains("off = 20") && !receipt.contains("delivered"),
        "{receipt}"
    );
}

#[test]
fn why_follows_characters_out_of_a_string() {
    for sign in ["$", "€"] {
        let mut session = Session::of("Shop");
        let marks = format!("char[] marks = new String(new char[] {{'{sign}', (char) left}}).toCharArray();");
        session.edit("double share", &format!("{marks}\ndouble share"));
        let why = session.why(&["marks", "1"]);
        assert!(why.contains("left = 6"), "{sign}: {why}");
    }
}

#[test]
fn a_moment_is_found_again_after_edits() {
    let mut session = Session::of("Shop");
    let moment = session.scene(session.visit("return price - off", 1)).moment;
    session.edit("int off =", "int unused = 0;\n        int off =");
    session.edit("int total = 0;", "int total = new Node(5, null).sum();");
    let scene = session.scene(Aim::Moment(moment.clone()));
    assert_eq!((session.source(&scene), value(&scene, "price"), scene.is_exact), ("return price - off;", "50", true));

    session.edit("price * percent", "price * ");
    let scene = session.scene(Aim::Moment(moment.clone()));
    assert!(!scene.is_exact);
    session.edit("price * ", "price * percent");
    assert_eq!(value(&session.scene(Aim::Moment(moment)), "off"), "5");
}

#[test]
fn a_focus_skips_what_an_edit_has_not_touched() {
    let mut session = Session::of("Slow");
    session.focus("int scale", 0, &[]);
    assert_eq!(console(&session.look(View::default()).run.unwrap()), "prepared\n10\n");
    let whole_run = session.pauses;

    session.edit("n * base + 1", "n * base + 2");
    session.edit("int base = 1;", "int base = 1; // This moves every later statement.");
    let seen = session.look(View { aim: Aim::Index(1), ..View::default() });
    assert_eq!(console(&seen.run.unwrap()), "prepared\n11\n");
    assert_eq!(
        seen.scene.unwrap().moment.place,
        Place::Statement { number: 0, text: "int result = n * base + 2;".into() }
    );
    assert!(session.pauses < whole_run / 2 && seen.timeline.moments < 10, "{} of {whole_run}", session.pauses);

    session.edit("i % 3", "i % 2");
    assert_eq!(console(&session.look(View::default()).run.unwrap()), "prepared\n2\n");

    session.edit("int base = 1;", "int base = 1, bonus;");
    session.edit("base + 2", "base + bonus");
    session.focus("int scale", 0, &[("n", "6 * 7"), ("bonus", "100"), ("base", "\"two\"")]);
    let seen = session.look(View::default());
    assert_eq!(console(&seen.run.unwrap()), "prepared\n142\n");
    assert!(matches!(&seen.timeline.focus_problems[..], [problem] if problem.starts_with("base was not set")));
}

#[test]
fn reports_of_progress_change_nothing() {
    let mut session = Session::of("Slow");
    session.host.pace.set(Duration::from_millis(50));
    let (seen, patient) = (session.look(View::default()), Session::of("Slow").look(View::default()));
    assert_eq!((seen.run, seen.timeline, seen.scene), (patient.run, patient.timeline, patient.scene));
}

/// Most of this run is only tallied, and the program's own counters are the oracle.
#[test]
fn a_moment_of_a_long_run_knows_how_many_like_it_came_before() {
    let mut session = Session::of("Counts");
    for patience in [30, 45, 20, 7, 60] {
        session.host.patience.set(Some(patience));
        let view = View::default();
        let _ =
            pin!(session.engine.trace(&session.workspace, &view, &drop)).poll(&mut Context::from_waker(Waker::noop()));
        session.host.pauses.set(0);
    }
    session.host.patience.set(None);
    let Seen { run, timeline, .. } = session.look(View::default());
    assert_eq!(run, Some(block_on(engine().run(&session.workspace)).unwrap()));
    assert!(run.unwrap().steps > 60_000_000);

    let mut fresh = Session::of("Counts");
    let rounds = 4 * (9000 + 6 * (7000 + 5 * (5000 + 4 * 3000)));
    for part in 1..=12 {
        let scene = session.scene(session.visit("sum += leaf", rounds / 12 * part - 1));
        assert_eq!(
            (scene.visit.total, scene.moment.occurrence),
            (rounds.into(), value(&scene, "round").parse().unwrap())
        );
        let walks = scene.moment.calls.iter().filter(|call| call.method == "Counts.walk");
        let named = walks.flat_map(|call| (0..=call.recursions).map(|_| call.occurrence.to_string()));
        let like = |frame| {
            value(&session.look(View { aim: Aim::Index(scene.index), frame, ..View::default() }).scene.unwrap(), "like")
                .to_owned()
        };
        assert_eq!(Vec::from_iter(named), Vec::from_iter((0..scene.depth - 1).rev().map(like)));

        let scene = session.scene(Aim::Index(timeline.moments / 13 * u64::from(part)));
        let found = fresh.scene(Aim::Moment(scene.moment.clone()));
        assert_eq!((found.index, found.is_exact, found.extent), (scene.index, true, scene.extent));
    }
}

#[test]
fn a_trace_outlasts_other_compilations() {
    let mut session = Session::of("Slow");
    let view = View { watches: vec!["1 + 1".into()], ..View::default() };
    let (before, whole_run) = (session.look(view.clone()).scene, session.pauses);
    block_on(session.engine.run(&workspace("tests/traces/Shop.java"))).unwrap();
    session.host.pauses.set(0);
    assert_eq!(session.look(view).scene, before);
    assert!(session.pauses < whole_run / 2, "it was recorded again");
}

#[test]
fn the_outside_world_is_as_of_the_moment() {
    let mut session = Session::of("Diary");
    session.workspace.settings.input = "Ada\n".into();
    let Seen { timeline, run, .. } = session.look(View::default());
    let console = console(&run.unwrap());
    assert_eq!((&*console, timeline.millis / 100, timeline.uses_chance), ("Name? Ada\nHello Ada\n", 5, false));
    let asleep = session.scene(Aim::Millis(200));
    assert_eq!((session.source(&asleep), &*asleep.files[0].text), ("Thread.sleep(500);", "one\n"));
    let greeting = session.scene(Aim::Console(console.find("Hello").unwrap() as u32));
    assert_eq!((&console[..greeting.console_bytes as usize], &*greeting.files[0].text), ("Name? Ada\n", "one\ntwo\n"));
    let typing = session.scene(Aim::Console(7));
    assert!(session.source(&typing).starts_with("String name"));
    session.edit("Thread.sleep(500)", "Math.random()");
    assert!(session.look(View::default()).timeline.uses_chance);
}

#[test]
fn a_test_is_traced_to_where_it_fails() {
    let mut session = Session { workspace: workspace("static/examples/01-search"), ..Session::of("Shop") };
    let tests = block_on(session.engine.test(&session.workspace, None, &drop)).unwrap().tests;
    let failing = tests.iter().find(|test| test.verdict.is_failing()).unwrap();
    session.workspace.settings.test = Some(format!("{}.{}", failing.class, failing.name));
    let scene = session.scene(Aim::End);
    assert_eq!((&scene.moment.place, Some(&scene.frames[0].location)), (&Place::Escape, failing.location.as_ref()));
}

/// The program prints its variables, so a plain run of it is the oracle for what a trace shows.
#[test]
fn any_moment_is_as_in_a_fresh_run_and_looking_changes_nothing() {
    let (mut session, mut fresh) = (Session::of("Churn"), Session::of("Churn"));
    session.workspace.settings.input = "3\n4\n".into();
    let plain = block_on(engine().run(&session.workspace)).unwrap();
    let meddling =
        View { watches: vec!["last.poll() + Churn.mix(1, 3) + new Object().hashCode()".into()], ..View::default() };

    // The recording is interrupted again and again, by views that meddle with it.
    for patience in 1..40 {
        let view =
            View { aim: Aim::Index((patience * patience * 50).into()), detail: Detail::Calls, ..meddling.clone() };
        session.host.patience.set(Some(patience));
        let _ =
            pin!(session.engine.trace(&session.workspace, &view, &drop)).poll(&mut Context::from_waker(Waker::noop()));
        session.host.pauses.set(0);
    }
    session.host.patience.set(None);
    let Seen { run, timeline, .. } = session.look(meddling.clone());
    assert_eq!(run.as_ref(), Some(&plain));

    let printed = console(&plain);
    let sessions = RefCell::new((&mut session, &mut fresh));
    let config =
        ProptestConfig { cases: 20, rng_seed: RngSeed::Fixed(1), max_shrink_iters: 0, ..ProptestConfig::default() };
    let outcome = TestRunner::new(config).run(&(0..timeline.moments, 0..300_u32), |(index, visit)| {
        let (session, fresh) = &mut *sessions.borrow_mut();
        let scene = session.look(View { aim: session.visit("println", visit), ..meddling.clone() }).scene.unwrap();
        let line = ["name", "round", "seed", "last"].map(|name| value(&scene, name).trim_matches('"')).join(" ");
        prop_assert!(printed[scene.console_bytes as usize..].lines().any(|printed| printed == line), "{line}");

        // A run to a focus goes straight there, with no replay.
        let scene = session.scene(Aim::Index(index));
        prop_assert_eq!(session.scene(Aim::Moment(scene.moment.clone())).index, index);
        prop_assume!(scene.visit.total > 0 && !session.source(&scene).contains("->"));
        fresh.workspace = session.workspace.clone();
        fresh.focus(session.source(&scene), scene.visit.before, &[]);
        let stopped = fresh.scene(Aim::Index(0));
        let state = |scene: &Scene| {
            let values: Vec<_> =
                scene.variables.iter().map(|it| (it.name.clone(), it.text.clone(), it.object)).collect();
            (values, scene.frames.clone(), scene.steps, scene.console_bytes, scene.thread.clone())
        };
        prop_assert_eq!(state(&scene), state(&stopped));
        Ok(())
    });
    outcome.unwrap();
}
