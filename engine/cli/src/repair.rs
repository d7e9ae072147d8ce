use std::process::ExitCode;

use darn_api::{Engine, Error};
use darn_protocol::{
    Effect, Goal, Mismatch, Patch, RepairEnding, RepairOptions, RepairProgress, RepairReport, Workspace, counted,
};
use indicatif::ProgressBar;

use crate::arguments::Repair;
use crate::errors::CompileErrors;
use crate::terminal::remark;
use crate::test::one_line;
use crate::{checks, question};

pub async fn execute(engine: &mut Engine, arguments: Repair, json: bool) -> Result<ExitCode, Error> {
    let (test, root) = (&arguments.test, &arguments.test.program.path);
    let mut workspace = test.program.workspace()?;
    workspace.settings.main = test.program.main(&arguments.given.main);
    engine.choose_program(&mut workspace, test.tests.as_deref()).await?;
    arguments.given.add_to(engine, &mut workspace).await?;
    let options = options(&arguments, &workspace)?;
    if arguments.apply && !root.is_dir() && root.extension() != Some("java".as_ref()) {
        return Err(Error::Refused("--apply cannot write into a zip. Unpack it first.".into()));
    }

    let (as_given, mut workspace) = (&workspace, workspace.clone());
    let errors = CompileErrors::of(engine, as_given, json).await?;
    let may_ask = !json && !arguments.guess && question::can_be_asked();
    let mut report = loop {
        let report = search(engine, &arguments, &workspace, &options).await?;
        match report.question.as_ref().filter(|_| may_ask && report.patches.is_empty()).and_then(question::ask) {
            Some(answer) => checks::add(engine, &mut workspace, vec![answer]).await?,
            None => break report,
        }
    };
    if json {
        errors.print_with(&report);
    } else {
        report.question.take_if(|_| may_ask && report.patches.is_empty());
        summarise(&report, arguments.guess);
    }
    let guess = report.guesses.first().or(report.correction.as_ref()).filter(|_| arguments.guess);
    let chosen = report.patches.first().or(guess);
    crate::patch::deliver(root, &workspace.files, chosen.map_or(&[], |it| &it.changes), arguments.apply, json)?;
    Ok(crate::exit_code(chosen.is_some() || report.ending == RepairEnding::NothingFails))
}

async fn search(
    engine: &mut Engine,
    arguments: &Repair,
    workspace: &Workspace,
    options: &RepairOptions,
) -> Result<RepairReport, Error> {
    let spinner = ProgressBar::new_spinner();
    let show = |progress: RepairProgress| {
        let tried = counted(progress.statistics.candidates, "fix", "fixes");
        spinner.set_message(progress.location.map_or(progress.sketch, |at| format!("tried {tried}, now at {at}")));
        spinner.tick();
    };
    let report = arguments.advice.repair(engine, &arguments.test.program.path, workspace, options.clone(), &show).await;
    spinner.finish_and_clear();
    report
}

fn options(arguments: &Repair, workspace: &Workspace) -> Result<RepairOptions, Error> {
    let mut named = arguments.lock.iter().chain(arguments.within.iter().map(|lines| &lines.path));
    if let Some(path) = named.find(|&path| workspace.files.iter().all(|file| file.path != *path)) {
        return Err(Error::Refused(format!("There is no file {path}. Name it from inside PATH.")));
    }
    Ok(RepairOptions {
        tests: arguments.test.tests.clone(),
        should_end: arguments.test.program.limits_work(),
        goal: if arguments.given.has_checks() { Goal::Checks } else { Goal::Tests },
        within: arguments.within.clone(),
        locked: arguments.lock.clone(),
        budget_seconds: arguments.budget,
        statements: arguments.statements,
        schemas: arguments.schemas,
        patches: arguments.patches,
        ..RepairOptions::default()
    })
}

fn summarise(report: &RepairReport, shows_guesses: bool) {
    let RepairReport { ending, obstacle, patches, guesses, correction, statistics, .. } = report;
    report.rejections.iter().for_each(|rejection| remark!("{rejection}"));
    patches.iter().for_each(|patch| tell(patch, ""));
    if patches.is_empty() {
        report.mismatch.iter().for_each(|mismatch| tell_mismatch(mismatch, guesses.is_empty()));
        match (guesses.is_empty(), shows_guesses) {
            (true, _) => remark!("{ending}"),
            (false, true) => guesses.iter().for_each(|guess| tell(guess, "A guess: ")),
            (false, false) => remark!("Darn has found a change that passes, and is not sure of it. --guess prints it."),
        }
        obstacle.iter().for_each(|obstacle| remark!("{}", one_line(obstacle)));
        match correction {
            Some(correction) if shows_guesses => {
                remark!("This only makes it compile: {}", one_line(&correction.description))
            }
            Some(_) => remark!("Darn can make the program compile, but not pass. --guess prints that change."),
            None => {}
        }
        if *ending == RepairEnding::NeedsInput {
            remark!("--input FILE gives the input, -- ARGS the arguments, and --expect FILE what should be printed.");
        }
    }
    if let Some(question) = &report.question {
        question::show(question);
        remark!("Give the answer with --expect FILE, or with --call CALL RESULT.");
    }
    if statistics.sketches > 0 {
        let tried = counted(statistics.candidates, "fix", "fixes");
        let (sketches, runs) =
            (counted(statistics.compiled, "sketch", "sketches"), counted(statistics.executed, "run", "runs"));
        remark!("Tried {tried}, with {sketches} compiled and {runs} of a test.");
    }
}

fn tell(patch: &Patch, label: &str) {
    let place = patch.changes.first().map(|change| format!("{}: ", change.location)).unwrap_or_default();
    let label = patch.model.as_ref().map_or(label.into(), |model| format!("A model's patch, by {model}: "));
    remark!("{place}{label}{} {}", patch.description, patch.assurance());
    for Effect { input, before, after } in &patch.effects {
        remark!("  With {}: {} becomes {}", one_line(input), one_line(before), one_line(after));
    }
}

fn tell_mismatch(Mismatch { test, expected, actual, sources }: &Mismatch, tells_sources: bool) {
    match expected {
        Some(expected) => {
            remark!("{test} fails.\n  Expected: {}\n  Actual:   {}", one_line(expected), one_line(actual))
        }
        None => remark!("{test} fails: {}", one_line(actual)),
    }
    if tells_sources && !sources.is_empty() {
        remark!("That comes from {}.", Vec::from_iter(sources.iter().map(ToString::to_string)).join(", "));
    }
}
