//! What a run adds to the text.

use darn_protocol::File;
use darn_protocol::migrate::{
    Argument, Evidence, Matched, Options, Parameter, ParameterKind, Reading, Sighting, Status, Supplied, Validation,
};

use crate::{check, upgrade};

const MADE: &str = "f = make()";
const TEXT: &str = "import lib\nlib.f(1, 2)\nlib.f(3)";
const KEY: &str = "app.py:2:11";

fn reading(names: &[&str]) -> Result<Reading, String> {
    let kind = ParameterKind::PositionalOrKeyword;
    let parameter = |name: &&str| Parameter { name: (*name).into(), kind, annotation: None, default: Some("0".into()) };
    Ok(Reading { name: "lib.f".into(), parameters: names.iter().map(parameter).collect(), source: String::new() })
}

fn options(new: Result<Reading, String>, trial: Option<Result<(), String>>) -> Options {
    let arguments = vec![Argument { keyword: None, class: "int".into() }; 2];
    let evidence = Evidence {
        sightings: [(KEY.into(), Sighting { reading: reading(&["a", "b"]), arguments })].into(),
        readings: [(KEY.into(), new)].into(),
        trials: trial.map(|trial| (KEY.into(), trial)).into_iter().collect(),
    };
    Options { keeps_defaults: false, evidence: Some(evidence) }
}

#[test]
fn a_run_matches_what_the_text_cannot_and_its_trial_decides() {
    let (upgrade, new) = (upgrade(MADE, MADE), || reading(&["a", "width", "b"]));
    let trials = upgrade.check(&[File::from_text("app.py", TEXT)], &options(new(), None)).trials;
    assert_eq!(trials[0].arguments, [(None, Supplied::Argument(0)), (Some("b".into()), Supplied::Argument(1))]);

    let (report, mended) = check(&upgrade, TEXT, &options(new(), Some(Ok(()))));
    let seen: Vec<_> = report.calls.iter().map(|it| (it.status, it.matched, it.covered, it.validation)).collect();
    assert_eq!(seen[0], (Status::Repaired, Matched::Dynamic, Some(true), Validation::Ran));
    assert_eq!(seen[1], (Status::Unknown, Matched::Unmatched, Some(false), Validation::None));
    assert!(mended.contains("lib.f(1, b=2)"));

    let (report, mended) = check(&upgrade, TEXT, &options(new(), Some(Err("ValueError: no".into()))));
    assert_eq!((report.calls[0].status, mended.as_str()), (Status::Failed, TEXT));
}

#[test]
fn the_text_decides_where_the_run_does_not_and_the_report_says_why() {
    let upgrade = upgrade("def f(a, b=0): ...", "def f(a): ...");
    let call = &check(&upgrade, TEXT, &options(Err("ImportError: imp".into()), None)).0.calls[0];
    assert_eq!((call.status, call.matched), (Status::Repaired, Matched::Definition));
    assert!(call.notes[0].contains("ImportError: imp"));
}

#[test]
fn what_was_unpacked_in_the_run_is_judged() {
    let upgrade = upgrade(MADE, MADE);
    let call = &check(&upgrade, "import lib\nlib.f(*two)", &options(reading(&["b", "a"]), None)).0.calls[0];
    assert_eq!((call.status, call.is_silent), (Status::Failed, true));
}
