//! The first run of the tests, which settles what a patch must mend.
//!
//! It is made with a short work budget, which the search keeps. A run that needs more is *undecided*: it may only be slow.
//! Such runs get the long budget if nothing else fails, and are never a reason for a patch unless they fail then, or the
//! user says that they should have ended.

use darn_junit::Executed;
use darn_protocol::{Cutoff, Goal, RepairOptions, RepairProgress, Settings, Verdict};
use darn_runner::{Error, Host, Machine, Program};

use crate::cases::Case;
use crate::excuses::Excuse;
use crate::trial::Trial;

/// A failure that comes within this many times the short budget is searched as it is. A later one is taken for a loop
/// that has run away, since its run could not be repeated often enough.
const AFFORDABLE: u64 = 10;
/// What a search of schedules allows each run of `main`, at least.
const SCHEDULED_MAIN_BUDGET: u64 = 1_000_000_000;

pub struct Baseline {
    /// With the work budget of the search.
    pub program: Program,
    /// Without those that are excused.
    pub cases: Vec<Case>,
    /// Why there is nothing to mend, if something fails all the same.
    pub excuse: Option<Excuse>,
}

impl Baseline {
    /// `known` is a run of the suite with the short budget. The trial learns which cases are excused or undecided.
    pub async fn establish(
        machine: &mut Machine,
        host: &dyn Host,
        trial: &mut Trial,
        original: &Program,
        known: Option<&[Executed]>,
        options: &RepairOptions,
        progress: &dyn Fn(RepairProgress),
    ) -> Result<Self, Error> {
        let given = original.settings.test_budget;
        let short = if options.should_end { given } else { original.settings.quick_budget() };
        let mut program = original.clone();
        program.settings.test_budget = short;
        program.settings.main_budget = short.map(|steps| steps.max(SCHEDULED_MAIN_BUDGET));
        let known = known.filter(|_| short == original.settings.quick_budget());
        let mut cases = trial.run(machine, host, &program, known, &mut |_| true).await?;

        let is_fault = |case: &Case| case.excuse.is_none() && trial.fails(case);
        let is_undecided = |case: &Case| case.verdict == Verdict::Unfinished && case.excuse.is_none();
        if !cases.iter().any(is_fault) && cases.iter().any(is_undecided) {
            let sketch = "Nothing has failed yet. Waiting for a slow run to end…".into();
            progress(RepairProgress { sketch, ..RepairProgress::default() });
            let mut patient = original.clone();
            patient.settings.test_budget = given.map(|steps| steps.max(Settings::WORK_BUDGET));
            let is_news = |late: &Case| {
                late.verdict.is_failing() && cases.iter().any(|early| early.name == late.name && is_undecided(early))
            };
            let late = trial.run(machine, host, &patient, None, &mut |case| !is_news(case)).await?;
            if let Some(late) = late.into_iter().find(is_news) {
                adopt_late_failure(&mut program, &mut cases, late);
            }
        }

        let has_reachable_fault = cases.iter().any(|case| is_fault(case) && trial.reaches_program(case));
        let is_goal = |case: &Case| match options.goal {
            Goal::Tests => true,
            Goal::Checks => trial.check(&case.name).is_some(),
            Goal::Ending => case.is_main(),
        };
        let has_fault_in_goal = cases.iter().any(|case| is_goal(case) && is_fault(case));
        let fails_for_other_reasons = |case: &Case| {
            case.verdict.is_failing()
                && (case.excuse.is_some()
                    || has_fault_in_goal && !is_goal(case)
                    || has_reachable_fault && !trial.reaches_program(case))
        };
        let (excused, cases): (Vec<_>, Vec<_>) = cases.into_iter().partition(fails_for_other_reasons);
        let excuse =
            excused.iter().filter_map(|case| case.excuse.clone()).min().filter(|_| !cases.iter().any(is_fault));
        trial.excused = excused.into_iter().map(|case| case.name).collect();
        let undecided = cases.iter().filter(|case| case.verdict == Verdict::Unfinished);
        trial.undecided = Some(undecided.map(|case| case.name.clone()).collect());
        Ok(Self { program, cases, excuse })
    }
}

fn adopt_late_failure(program: &mut Program, cases: &mut [Case], late: Case) {
    let Some(early) = cases.iter_mut().find(|early| early.name == late.name) else { return };
    let short = program.settings.test_budget.unwrap_or(u64::MAX);
    if late.cutoff.is_none() && late.steps / AFFORDABLE <= short {
        program.settings.test_budget = Some(short.max(2 * late.steps));
        *early = late;
    } else {
        (early.verdict, early.message, early.excuse) = (Verdict::Failed, late.message, late.excuse);
        early.cutoff = Some(Cutoff::Budget { steps: short });
    }
}
