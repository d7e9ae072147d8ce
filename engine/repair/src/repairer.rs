//! What all parts of one repair share.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use darn_junit::Executed;
use darn_protocol::{RepairOptions, RepairProgress, RepairStatistics, Verdict};
use darn_runner::{Error, Host, Machine, Program};
use darn_text::{FileId, Span};

use crate::baseline::Baseline;
use crate::cases::Case;
use crate::regressions::{Regression, Regressions};
use crate::threads::Trouble;
use crate::trial::Trial;
use crate::{leads, warmth, witnesses};

/// So many runs of a test take about as long as compiling a sketch.
const RUNS_PER_SKETCH: u64 = 20;

/// Whether a project has so many files that compiling them all, or running all tests, takes a while.
pub fn is_large(program: &Program) -> bool {
    program.file_count() > darn_protocol::LARGE_PROJECT
}

/// A program to repair, and what it takes to run it.
pub struct RepairInput<'s> {
    pub machine: &'s mut Machine,
    pub host: &'s dyn Host,
    pub program: &'s Program,
    /// The quick run of all JUnit tests, if the caller has made it already.
    pub tested: Option<&'s [Executed]>,
    pub progress: &'s dyn Fn(RepairProgress),
}

pub(crate) struct Repairer<'r> {
    pub machine: &'r mut Machine,
    pub host: &'r dyn Host,
    pub options: &'r RepairOptions,
    pub progress: &'r dyn Fn(RepairProgress),
    pub trial: Trial,
    /// The tests that were not chosen, if there are any.
    pub regressions: Option<Regressions>,
    /// One of those that a candidate has broken. The search starts again, with that test's class among the witnesses.
    pub regression: Option<Regression>,
    /// The files with compile errors that could not be corrected, which are never changed.
    pub broken_files: BTreeSet<FileId>,
    /// For the user's own holes and for data races: nothing need have failed before a patch.
    pub passing_is_enough: bool,
    /// What goes wrong under other schedules than the usual one.
    pub trouble: Rc<Trouble>,
    /// Whether nothing fails, so that a patch must take away a data race.
    pub only_races: bool,
    /// Whether the caller wants to know of every cure.
    pub is_observed: bool,
    pub is_large: bool,
    pub deadline: Duration,
    pub statistics: RepairStatistics,
    /// How many changed programs have been compiled and run as plain source.
    pub validations: u64,
}

impl<'r> Repairer<'r> {
    /// Runs the tests on the program as it is.
    pub async fn begin(input: RepairInput<'r>, options: &'r RepairOptions) -> Result<(Self, Baseline), Error> {
        let RepairInput { machine, host, program, tested, progress } = input;
        let mut trial = Trial::new(program, options)?;
        let started = host.now();
        let mut baseline = Baseline::establish(machine, host, &mut trial, program, tested, options, progress).await?;
        let mut repairer = Self {
            machine,
            host,
            options,
            progress,
            trial,
            regressions: None,
            regression: None,
            broken_files: program.broken_files(),
            passing_is_enough: false,
            trouble: Rc::default(),
            only_races: false,
            is_observed: false,
            is_large: is_large(program),
            deadline: Duration::MAX,
            statistics: RepairStatistics::default(),
            validations: 0,
        };
        if let Some(warm) = warmth::with_tables(&mut repairer, &baseline.program, &baseline.cases).await? {
            baseline.program = warm;
        }
        let budget = Duration::from_secs(options.budget_seconds.into());
        if witnesses::gather(&mut repairer, &mut baseline.program, &mut baseline.cases).await? {
            repairer.regressions = Some(Regressions::new(&baseline.program, budget / 2));
        }
        repairer.statistics.first_run_millis = (host.now() - started).as_millis() as u64;
        repairer.deadline = host.now() + budget;
        Ok((repairer, baseline))
    }

    pub fn time_left(&self) -> Duration {
        self.deadline.saturating_sub(self.host.now())
    }

    pub fn is_late(&self) -> bool {
        self.time_left().is_zero()
    }

    /// Whether the search that is under way should end.
    pub fn must_stop(&self) -> bool {
        self.is_late() || self.regression.is_some()
    }

    /// The work so far, counted in sketches, so that it is the same on every host.
    pub fn effort(&self) -> u64 {
        self.statistics.compiled + self.statistics.executed / RUNS_PER_SKETCH + 2 * self.validations
    }

    /// Whether the user allows a change that starts here.
    pub fn may_change(&self, program: &Program, file: FileId, span: Span) -> bool {
        let (RepairOptions { within, locked, .. }, path) = (self.options, &*program.source(file).path);
        let start = || program.locator(file).location(span).start;
        let is_inside = within.iter().any(|it| it.path == path && (it.start..=it.end).contains(&start()));
        let is_closed = locked.iter().any(|locked| locked == path) || self.broken_files.contains(&file);
        !is_closed && !self.trial.suite.is_test_code(file) && (within.is_empty() || is_inside)
    }

    /// The statements that may be changed, most suspicious first.
    pub fn ranking(&self, program: &Program, cases: &[Case]) -> Vec<darn_junit::Ranked> {
        // An unfinished test may only be slow, so it counts as evidence only where there is no better.
        let any_failed = cases.iter().any(|case| case.verdict == Verdict::Failed);
        let telling = cases.iter().filter(|case| !any_failed || case.verdict != Verdict::Unfinished);
        let spectra: Vec<_> = telling.map(|case| (case.verdict, &case.coverage)).collect();
        let ranking = leads::steer(darn_junit::rank(&self.trial.suite, &spectra), program, &self.options.leads);
        ranking.into_iter().filter(|it| self.may_change(program, it.statement.file, it.statement.span)).collect()
    }
}
