use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use darn_api::{Engine, Error};
use darn_protocol::{
    Deed, DeedKind, Event, Exploration, ExploreOptions, ExploreReport, Finding, Location, Schedule, Strategy,
};

use crate::arguments::Test;
use crate::terminal::{Terminal, print};
use crate::test::one_line;

/// How many of a schedule's turns, and of the last deeds under it, are printed.
const MOST_LINES: usize = 24;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    test: Test,
    /// Search only this class's main method
    #[arg(long, value_name = "CLASS", conflicts_with = "tests")]
    main: Option<String>,
    /// The most schedules to try for main, and for each test
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), default_value_t = ExploreOptions::default().schedules)]
    schedules: u32,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value_t = ExploreOptions::default().budget_seconds)]
    budget: u32,
    /// How schedules are chosen
    #[arg(long, value_name = "NAME", value_parser = strategies(), default_value = Strategy::default().name())]
    strategy: Strategy,
    /// The most preemptions in a schedule of the systematic search
    #[arg(long, value_name = "N")]
    preemptions: Option<u32>,
    /// Write the first failing schedule to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Run the schedule in this file, which --save or --json wrote. If it no longer fits, search again
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// The program's own arguments
    #[arg(last = true, value_name = "ARGS")]
    arguments: Vec<String>,
}

fn strategies() -> impl TypedValueParser<Value = Strategy> {
    let named = |name: String| Strategy::ALL.into_iter().find(|strategy| strategy.name() == name).unwrap_or_default();
    PossibleValuesParser::new(Strategy::ALL.map(Strategy::name)).map(named)
}

pub async fn execute(engine: &mut Engine, arguments: Arguments, json: bool) -> Result<ExitCode, Error> {
    let Arguments { test: Test { program, tests }, main, schedules, budget, strategy, preemptions, .. } = arguments;
    let mut workspace = program.workspace()?;
    let settings = &mut workspace.settings;
    (settings.main, settings.arguments, settings.input_ended) = (main, arguments.arguments, true);
    settings.schedule = arguments.replay.as_deref().map(read_schedule).transpose()?;
    // A run that does not end is met again under each schedule, so it gets no more steps than in the page.
    if !program.sets_work_budget() {
        settings.main_budget = darn_protocol::Settings::default().main_budget;
    }
    let show = |event| match event {
        Event::Explored(search) if !json => print(describe(&search)),
        _ => {}
    };
    let terminal = Terminal::new(&workspace, json, &show);
    let replayed = match workspace.settings.schedule {
        Some(_) => engine
            .replay(&workspace, &terminal)
            .await?
            .inspect_err(|miss| eprintln!("darn: {} Searching again.", one_line(miss)))
            .ok(),
        None => None,
    };
    let report = match replayed {
        Some(search) => {
            show(Event::Explored(Box::new(search.clone())));
            ExploreReport { searches: vec![search] }
        }
        None => {
            let options = ExploreOptions { tests, strategy, schedules, budget_seconds: budget, preemptions };
            match engine.explore(&workspace, &options, &terminal).await {
                // The errors have been shown, and are the likely reason that there is nothing to search.
                Err(Error::Refused(_)) if !terminal.compiled() && !json => return Ok(ExitCode::FAILURE),
                report => report?,
            }
        }
    };
    if json {
        terminal.print_report(&report);
    } else if report.searches.is_empty() {
        print("Nothing starts a thread, and nothing fails.\n");
    }
    if let Some((path, finding)) = arguments.save.zip(report.searches.iter().find_map(|it| it.finding.as_ref())) {
        let text = serde_json::to_string_pretty(&finding.schedule).expect("a schedule is plain data") + "\n";
        crate::files::write(&path, text.as_bytes())?;
    }
    Ok(crate::exit_code(terminal.compiled() && !report.searches.iter().any(Exploration::is_alarming)))
}

/// Takes a schedule by itself, or the first in a report.
fn read_schedule(path: &Path) -> Result<Schedule, Error> {
    let refusal = |reason: String| Error::Refused(format!("{} holds no schedule: {reason}.", path.display()));
    let text = std::fs::read(path).map_err(|error| refusal(error.to_string()))?;
    let json: serde_json::Value = serde_json::from_slice(&text).map_err(|error| refusal(error.to_string()))?;
    let schedule = match json["searches"].as_array() {
        Some(searches) => searches.iter().find_map(|search| search["finding"].get("schedule")),
        None => Some(&json),
    };
    let schedule = schedule.ok_or_else(|| refusal("its searches found no failure".into()))?;
    serde_json::from_value(schedule.clone()).map_err(|error| refusal(error.to_string()))
}

fn at(location: &Option<Location>) -> String {
    location.as_ref().map(|location| format!(" ({location})")).unwrap_or_default()
}

fn describe(search: &Exploration) -> String {
    let mut lines = vec![match &search.finding {
        Some(Finding { failure, .. }) => {
            format!("FAIL {}{}: {}", search.subject, at(&failure.location), failure.message)
        }
        None if search.races.is_empty() => format!("PASS {}", search.subject),
        None => format!("RACE {}", search.subject),
    }];
    let waits = search.finding.iter().flat_map(|finding| &finding.failure.waits).take(MOST_LINES);
    lines.extend(waits.map(|wait| format!("  {}{}", wait.description, at(&wait.location))));
    for race in &search.races {
        let [first, second] = race.accesses.each_ref().map(|access| format!("{access}{}", at(&access.location)));
        lines.push(format!("  Data race on {}: {first}, and {second}.", race.variable));
    }
    if let Some(finding) = search.finding.as_ref().filter(|finding| !finding.schedule.turns.is_empty()) {
        lines.extend(story(finding));
    }
    let mut text: String = lines.iter().map(|line| one_line(line) + "\n").collect();
    let _ = writeln!(text, "  {}", search.assurance());
    text
}

fn story(Finding { schedule, lanes, .. }: &Finding) -> Vec<String> {
    let mut lines = vec!["  Schedule:".to_owned()];
    lines.extend(schedule.turns.iter().take(MOST_LINES).map(|turn| format!("    {}", turn.told(&lanes.threads))));
    if let Some(more @ 1..) = schedule.turns.len().checked_sub(MOST_LINES) {
        lines.push(format!("    and {more} more turns"));
    }
    let thrown = lanes.deeds.iter().position(|deed| deed.kind == DeedKind::Throw);
    let deeds = &lanes.deeds[..thrown.map_or(lanes.deeds.len(), |index| index + 1)];
    let deeds: Vec<&Deed> = deeds.iter().filter(|deed| deed.location.is_some()).collect();
    let name = |deed: &Deed| lanes.threads.get(deed.lane as usize).map_or("", |lane| lane.name.as_str());
    let shown = &deeds[deeds.len().saturating_sub(MOST_LINES)..];
    let width = shown.iter().map(|deed| name(deed).chars().count()).max().unwrap_or(0).min(40);
    if thrown.is_some() || !lanes.more {
        lines.push(if shown.len() < deeds.len() { "  What happens last:" } else { "  What happens:" }.into());
        lines
            .extend(shown.iter().map(|deed| format!("    {:width$}  {}{}", name(deed), deed.text, at(&deed.location))));
    }
    lines
}
