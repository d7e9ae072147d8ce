//! The one way to become a patch, for sketches, holes, thread schemas and models alike.
//!
//! The edits are compiled as plain source. Then the chosen tests run in JUnit's order and with their thread contracts, then
//! the witnesses, and then a fresh search of schedules. A cure that is to be shown is last [confirmed](confirm) by the
//! other tests that can reach it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use darn_protocol::{OtherTests, Verdict};
use darn_runner::{Error, Program, Statement};
use darn_text::{Edit, FileId, apply_edits};

use crate::cases::{Case, Tested};
use crate::repairer::Repairer;
use crate::rounds::rounds_left;
use crate::trial::Trial;
use crate::witnesses;

/// When only progress is looked for, the work budget is this many times the longest run that ended, and at least this.
const PROGRESS_SLACK: u64 = 20;
const LEAST_PROGRESS_BUDGET: u64 = 2_500_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    /// No test fails. One that is undecided may stay so.
    Cure,
    /// No test that passed fails.
    NoHarm,
}

/// A changed program that has met the demand.
#[derive(Clone)]
pub struct Validated {
    pub program: Program,
    pub cases: Vec<Case>,
    /// How often it runs what `main` repeated without end, if nothing says what `main` should do.
    pub rounds: Option<u64>,
    pub others: Option<OtherTests>,
    /// How many schedules it has survived, and the data races that they showed.
    pub schedules: u32,
    pub races: u32,
}

impl Validated {
    pub fn unchanged(program: Program, cases: Vec<Case>) -> Self {
        Self { program, cases, rounds: None, others: None, schedules: 0, races: 0 }
    }
}

/// Its text ends a sentence about the change.
pub enum Rejection {
    EditsBrokenFile,
    DoesNotCompile(String),
    /// With why it fails, if that is known.
    Fails(String, Option<String>),
    MendsNothing,
    BreaksContract,
    AvoidsAssertion,
    AvoidsLoop,
    Breaks(String),
    FailsSchedule,
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::EditsBrokenFile => write!(f, "changes a file that has compile errors"),
            Self::DoesNotCompile(error) if error == darn_syntax::Hole::MESSAGE => {
                write!(f, "leaves a hole (??). Fill the other holes in the editor first")
            }
            Self::DoesNotCompile(error) => write!(f, "does not compile: {}", error.trim_end_matches('.')),
            Self::Fails(test, None) => write!(f, "fails {test}"),
            Self::Fails(test, Some(why)) => write!(f, "fails {test}: {}", why.trim_end_matches('.')),
            Self::MendsNothing => write!(f, "does not make every test pass"),
            Self::BreaksContract => write!(f, "breaks a thread contract"),
            Self::AvoidsAssertion => write!(f, "gets round an assert"),
            Self::AvoidsLoop => write!(f, "ends a loop by never running it"),
            Self::Breaks(test) => write!(f, "breaks the test {test}"),
            Self::FailsSchedule => write!(f, "does not survive a search of schedules"),
        }
    }
}

/// `before` is how `original` fares in the chosen tests.
pub async fn validate(
    repairer: &mut Repairer<'_>,
    Tested { program: original, cases: before }: Tested<'_>,
    edits: &[(FileId, Edit)],
    demand: Demand,
) -> Result<Result<Validated, Rejection>, Error> {
    repairer.validations += 1;
    let program = match compile(repairer, original, edits).await? {
        Ok(compiled) => compiled,
        Err(rejection) => return Ok(Err(rejection)),
    };
    let started = repairer.host.now();
    let outcome = run_all(repairer, Tested { program: original, cases: before }, program, edits, demand).await?;
    repairer.statistics.validation_millis += (repairer.host.now() - started).as_millis() as u64;
    Ok(outcome)
}

async fn run_all(
    repairer: &mut Repairer<'_>,
    before: Tested<'_>,
    program: Program,
    edits: &[(FileId, Edit)],
    demand: Demand,
) -> Result<Result<Validated, Rejection>, Error> {
    let mut cases = match run_chosen(repairer, before.cases, &program, demand).await? {
        Ok(cases) => cases,
        Err(rejection) => return Ok(Err(rejection)),
    };
    match witnesses::hear(repairer, before.program, before.cases, &program, edits).await? {
        Ok(witnesses) => cases.extend(witnesses),
        Err(test) => return Ok(Err(Rejection::Breaks(test))),
    }
    let mut validated = match check_for_evasion(&repairer.trial, before, Tested { program: &program, cases: &cases }) {
        Ok(rounds) => Validated { rounds, ..Validated::unchanged(program, cases) },
        Err(rejection) => return Ok(Err(rejection)),
    };
    if demand == Demand::Cure {
        let Some(survival) = crate::threads::search_afresh(repairer, &validated.program).await? else {
            return Ok(Err(Rejection::FailsSchedule));
        };
        (validated.schedules, validated.races) = (survival.schedules, survival.races);
    }
    Ok(Ok(validated))
}

async fn compile(
    repairer: &Repairer<'_>,
    original: &Program,
    edits: &[(FileId, Edit)],
) -> Result<Result<Program, Rejection>, Error> {
    let mut by_file: BTreeMap<FileId, Vec<Edit>> = BTreeMap::new();
    edits.iter().for_each(|(file, edit)| by_file.entry(*file).or_default().push(edit.clone()));
    // The tests cannot tell an error that is mended from one that is deleted.
    if by_file.keys().any(|file| repairer.broken_files.contains(file)) {
        return Ok(Err(Rejection::EditsBrokenFile));
    }
    let mut sources = original.sources();
    for (file, edits) in by_file {
        sources[file.index()].text = apply_edits(&sources[file.index()].text, &edits).into();
    }
    let program = original.with_sources(sources, repairer.host).await?;
    Ok(match program.diagnostics().iter().find(|it| it.is_error() && !repairer.broken_files.contains(&it.file)) {
        Some(error) => Err(Rejection::DoesNotCompile(error.message.clone())),
        None => Ok(program),
    })
}

/// With a work budget that suits a version which may well be wrong, beside one that fares as in `known`.
fn hurried(program: &Program, known: &[Case]) -> Program {
    let longest = known.iter().filter(|case| !case.ran_away).map(|case| case.steps).max().unwrap_or(0);
    let enough = (longest * PROGRESS_SLACK).max(LEAST_PROGRESS_BUDGET);
    program.with_settings(|settings| settings.test_budget = Some(enough.min(settings.test_budget.unwrap_or(u64::MAX))))
}

/// How a version fares that is only a start.
pub async fn run_briefly(repairer: &mut Repairer<'_>, program: &Program, known: &[Case]) -> Result<Vec<Case>, Error> {
    repairer.trial.run(repairer.machine, repairer.host, &hurried(program, known), None, &mut |_| true).await
}

/// The same, if each case has the verdict that it has in `known`. One that ran away is taken as it is.
pub async fn rerun(repairer: &mut Repairer<'_>, program: &Program, known: &[Case]) -> Result<Option<Vec<Case>>, Error> {
    let again = run_briefly(repairer, program, known).await?;
    let is_same = again.len() == known.len() && again.iter().zip(known).all(|(new, old)| new.verdict == old.verdict);
    Ok(is_same
        .then(|| again.into_iter().zip(known).map(|(new, old)| if old.ran_away { old.clone() } else { new }).collect()))
}

/// Whether a version compiles, and no test fails.
pub async fn passes(repairer: &mut Repairer<'_>, program: &Program, known: &[Case]) -> Result<bool, Error> {
    let (Repairer { machine, host, trial, broken_files, .. }, program) = (repairer, &hurried(program, known));
    let compiles = program.diagnostics().iter().all(|it| !it.is_error() || broken_files.contains(&it.file));
    Ok(compiles
        && !trial
            .run(machine, *host, program, None, &mut |case| !trial.fails(case))
            .await?
            .iter()
            .any(|it| trial.fails(it)))
}

async fn run_chosen(
    repairer: &mut Repairer<'_>,
    before: &[Case],
    program: &Program,
    demand: Demand,
) -> Result<Result<Vec<Case>, Rejection>, Error> {
    let program = if demand == Demand::NoHarm { hurried(program, before) } else { program.clone() };
    let before: BTreeMap<&str, &Case> =
        before.iter().filter(|it| !it.is_witness).map(|it| (it.name.as_str(), it)).collect();
    let was = |case: &Case| before.get(case.name.as_str()).copied();
    let mut is_acceptable = |case: &Case| match (was(case).map(|old| old.verdict), case.verdict) {
        (_, Verdict::Passed)
        | (Some(Verdict::Skipped), Verdict::Skipped)
        | (Some(Verdict::Unfinished), Verdict::Unfinished) => true,
        (Some(old), new) => demand == Demand::NoHarm && old.is_failing() && new.is_failing(),
        (None, _) => false,
    };
    let Repairer { machine, host, trial, passing_is_enough, .. } = repairer;
    let cases = trial.run(machine, *host, &program, None, &mut is_acceptable).await?;
    // A parameterized test whose arguments could not be made had no numbered invocations before.
    let is_mended = |case: &Case| {
        case.verdict == Verdict::Passed && (*passing_is_enough || was(case).is_none_or(|old| trial.fails(old)))
    };
    let breaks_contract = |case: &Case| {
        case.broken_contracts.iter().any(|method| was(case).is_none_or(|old| !old.broken_contracts.contains(method)))
    };
    let has_helped = demand == Demand::NoHarm || cases.iter().any(is_mended);
    Ok(if let Some(case) = cases.iter().find(|case| !is_acceptable(case)) {
        Err(Rejection::Fails(case.name.clone(), case.failure()))
    } else if cases.len() < before.len() || !has_helped {
        Err(Rejection::MendsNothing)
    } else if cases.iter().any(breaks_contract) {
        Err(Rejection::BreaksContract)
    } else {
        Ok(cases)
    })
}

/// Rejects a patch that passes by leaving out what failed. Gives [`Validated::rounds`].
fn check_for_evasion(
    trial: &Trial,
    Tested { program: original, cases: before }: Tested<'_>,
    Tested { program: patched, cases: after }: Tested<'_>,
) -> Result<Option<u64>, Rejection> {
    let assertions = assertions_run(patched, after);
    if assertions < assertions_run(original, before) {
        return Err(Rejection::AvoidsAssertion);
    }
    let is_unchecked = |case: &&Case| assertions == 0 && trial.has_no_expectation(case);
    let runs = before.iter().find(is_unchecked).zip(after.iter().find(is_unchecked));
    match runs.and_then(|(old, new)| rounds_left(original, old, patched, new)) {
        Some(0) => Err(Rejection::AvoidsLoop),
        rounds => Ok(rounds),
    }
}

/// An `assert` is a test, so a patch must not get round one.
pub fn assertions_run(program: &Program, cases: &[Case]) -> usize {
    let statements: BTreeSet<&Statement> = cases.iter().flat_map(|case| case.coverage.keys()).collect();
    let text = |statement: &Statement| &program.source(statement.file).text[statement.span.range()];
    statements.into_iter().filter(|statement| text(statement).split([' ', '(']).next() == Some("assert")).count()
}

/// Runs the tests that were not chosen, if there are any. The search gets that time back.
pub async fn confirm(
    repairer: &mut Repairer<'_>,
    patched: &Program,
) -> Result<Result<Option<OtherTests>, Rejection>, Error> {
    let Repairer { machine, host, trial, regressions: Some(regressions), .. } = repairer else { return Ok(Ok(None)) };
    let started = host.now();
    let outcome = regressions.check(machine, *host, patched, &trial.suite).await?;
    repairer.deadline += repairer.host.now() - started;
    Ok(outcome.map(Some).map_err(|regression| Rejection::Breaks(repairer.regression.insert(regression).test.clone())))
}

/// Both steps, for edits that are not weighed against many others first.
pub async fn validate_and_confirm(
    repairer: &mut Repairer<'_>,
    before: Tested<'_>,
    edits: &[(FileId, Edit)],
) -> Result<Result<Validated, Rejection>, Error> {
    Ok(match validate(repairer, before, edits, Demand::Cure).await? {
        Ok(validated) => confirm(repairer, &validated.program).await?.map(|others| Validated { others, ..validated }),
        Err(rejection) => Err(rejection),
    })
}
