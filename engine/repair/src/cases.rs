//! How one version of the program fares in one test.

use darn_junit::Executed;
use darn_protocol::{Check, CheckResult, ContractTally, Cutoff, DiffLineKind, Location, RunCheck, TestResult, Verdict};
use darn_runner::{Coverage, EntryPoint, Program, distance};
use serde::{Deserialize, Serialize};

use crate::clues;
use crate::excuses::Excuse;
use crate::oracle::{BAD_ENDING, Shortfall};

/// A test, and how one version of the program fared in it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Case {
    pub name: String,
    /// A run that is known not to end has failed. One that is unfinished may only be slow.
    pub verdict: Verdict,
    pub cutoff: Option<Cutoff>,
    pub excuse: Option<Excuse>,
    /// The methods whose thread contracts it broke.
    pub broken_contracts: Vec<String>,
    pub steps: u64,
    pub coverage: Coverage,
    /// It looped, recursed or allocated without end, so its steps say nothing of what a right run needs.
    pub ran_away: bool,
    pub is_threaded: bool,
    /// `None` if it cannot be run by itself.
    pub entry: Option<EntryPoint>,
    /// The innermost line of the user's code when it failed.
    pub failed_at: Option<Location>,
    /// Why it failed.
    pub message: Option<String>,
    pub comparison: Option<Comparison>,
    pub shortfall: Shortfall,
    /// For a check of a run: what it read, and what it showed.
    pub input: Option<String>,
    pub console: Option<String>,
    /// The calls that were under way when it failed, innermost first: each a class's internal name, and a line.
    pub frames: Vec<(String, u32)>,
    /// Whether it is a [witness](crate::witnesses), and so none of the trial's.
    pub is_witness: bool,
    /// Present if it is a witness that has been run with the edits to this version.
    pub testimony: Option<Testimony>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Testimony {
    Unmoved,
    /// It still passes, but no longer enters some statement.
    Rerouted,
}

/// What a case expected and what came, as far as they differ.
#[derive(Clone, Serialize, Deserialize)]
pub struct Comparison {
    pub expected: String,
    pub actual: String,
    /// Whether this is all that is wrong, and the run ended as it should.
    pub is_all: bool,
}

/// A version of the program, and how it fares in the chosen tests.
#[derive(Clone, Copy)]
pub struct Tested<'t> {
    pub program: &'t Program,
    pub cases: &'t [Case],
}

impl Case {
    pub fn is_main(&self) -> bool {
        self.entry.as_ref().is_some_and(EntryPoint::is_main)
    }

    /// Whether it has come to code that does not compile.
    pub fn has_met_an_error(&self) -> bool {
        self.message.as_deref().is_some_and(darn_protocol::tells_of_an_error)
    }

    /// Why it has failed, on one line.
    pub fn failure(&self) -> Option<String> {
        let line = |text: &str| text.lines().next().unwrap_or_default().to_owned();
        match self.comparison.as_ref().filter(|comparison| comparison.is_all) {
            Some(it) => Some(format!("it expects `{}`, and gets `{}`", line(&it.expected), line(&it.actual))),
            None => self.message.as_deref().map(line),
        }
    }

    /// Its name without the number of an invocation.
    pub fn method(&self) -> &str {
        self.name.split('[').next().unwrap_or_default()
    }

    /// For a run of `main`: a check with its input, which expects nothing.
    pub fn run(&self, program: &Program) -> Option<Check> {
        let settings = &program.settings;
        let (main, input, arguments, is_open) = match self.entry.as_ref()? {
            EntryPoint::Main(main) => (main, &settings.input, &settings.arguments, !settings.input_ended),
            EntryPoint::Run(run) => (&run.main, self.input.as_ref()?, &run.check.arguments, run.check.is_open),
            _ => return None,
        };
        let (main, input) = (Some(main.clone()).filter(|_| program.mains().len() > 1), Some(input.clone()));
        Some(Check::Run(RunCheck {
            input,
            is_open,
            is_start: true,
            arguments: arguments.clone(),
            main,
            ..RunCheck::default()
        }))
    }

    pub fn of_test(test: &Executed) -> Self {
        let result = &test.result;
        let ran_away = test.was_cut_off || result.message.as_deref().is_some_and(is_exhaustion);
        let comparison = Comparison::of(result);
        let run = result.check.as_ref().filter(|_| matches!(test.standalone, Some(EntryPoint::Run(_))));
        let texts = comparison.as_ref().map(|it| (&*it.expected, &*it.actual));
        let frames = result.trace.as_deref().map(frames).unwrap_or_default();
        let shortfall = match run {
            _ if result.cutoff.is_some() => Shortfall::ENDLESS,
            Some(_) => {
                let ending = if comparison.as_ref().is_some_and(|it| it.is_all) { 0 } else { BAD_ENDING };
                Shortfall { distance: texts.map_or(0, |(a, b)| distance(a, b)) + ending, ..Shortfall::default() }
            }
            None => Shortfall::of_test(frames.last().map_or(0, |(_, line)| *line), texts),
        };
        Self {
            name: format!("{}.{}", result.class, result.name),
            verdict: result.verdict,
            cutoff: result.cutoff,
            excuse: Excuse::of_test(test),
            broken_contracts: broken(&result.contracts),
            steps: result.steps,
            coverage: test.coverage.clone(),
            ran_away,
            is_threaded: result.threaded,
            entry: test.standalone.clone(),
            failed_at: result.location.clone().filter(|_| result.verdict == Verdict::Failed),
            message: result.message.clone(),
            comparison,
            shortfall,
            input: run.map(|it| it.input.clone()),
            console: run.map(|it| it.actual.clone()),
            frames,
            is_witness: false,
            testimony: None,
        }
    }
}

impl Comparison {
    fn of(result: &TestResult) -> Option<Self> {
        let Some(CheckResult { diff, .. }) = &result.check else {
            let (expected, actual) = clues::unmarked(result.message.as_deref()?)?;
            return Some(Self { expected, actual, is_all: true });
        };
        let side = |kind| {
            let lines = diff.iter().filter(|line| line.kind == kind);
            Vec::from_iter(lines.map(|line| String::from_iter(line.pieces.iter().map(|(_, text)| &**text)))).join("\n")
        };
        let is_all = result.location.is_none() && result.cutoff.is_none();
        (!diff.is_empty()).then(|| Self {
            expected: side(DiffLineKind::Removed),
            actual: side(DiffLineKind::Added),
            is_all,
        })
    }
}

/// The last is the test's own.
fn frames(trace: &str) -> Vec<(String, u32)> {
    let frame = |line: &str| {
        let (method, place) = line.strip_prefix("\tat ")?.split_once('(')?;
        let class = method.rsplit_once('.')?.0.replace('.', "/");
        Some((class, place.rsplit_once(':')?.1.trim_end_matches(')').parse().ok()?))
    };
    trace.lines().take_while(|line| !line.starts_with("Caused by")).filter_map(frame).collect()
}

pub fn broken(contracts: &[ContractTally]) -> Vec<String> {
    contracts.iter().filter(|tally| tally.violations > 0).map(|tally| tally.method.clone()).collect()
}

pub fn is_exhaustion(exception: &str) -> bool {
    ["java.lang.StackOverflowError", "java.lang.OutOfMemoryError"].iter().any(|name| exception.starts_with(name))
}
