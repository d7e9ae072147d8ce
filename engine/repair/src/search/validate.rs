//! Tries a candidate as the user would: as plain source, against every test, in JUnit's order.

use std::collections::{BTreeMap, BTreeSet};

use darn_protocol::Verdict;
use darn_runner::{Error, Program, Statement};
use darn_text::{Edit, FileId, SourceFile, apply_edits};

use super::{UNFINISHED, compile};
use crate::cases::Case;
use crate::patch::Mended;
use crate::repairer::Repairer;
use crate::sketch::Cost;

/// What it adds if the patch changes the course of every passing test.
const DISTURBANCE: usize = 12;
/// What it adds that a passing test ran a statement which no test runs now: the patch has deleted behaviour.
pub const DELETED_BEHAVIOUR: Cost = 90;
/// The same if only failing tests ran it. That may be just what was wrong.
const ABANDONED_STATEMENT: Cost = 20;
/// When only progress is looked for, the work budget is this many times the longest run that ended, and at least this.
const PROGRESS_SLACK: u64 = 20;
const LEAST_PROGRESS_BUDGET: u64 = 5_000_000;

/// A candidate that passed as part of its sketch.
pub struct Plausible {
    pub site: Statement,
    pub edit: Edit,
    pub description: String,
    pub hint: &'static str,
    pub rank: Cost,
    /// How many tests it seemed to leave unfinished.
    pub unfinished: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    /// No test fails. Those that were unfinished may stay so, if another is mended.
    Cure,
    /// No test that passed fails, and one that failed passes.
    Progress,
}

/// An `assert` is a test, so a patch must not get round one.
fn assertions_run<'c>(program: &Program, cases: impl Iterator<Item = &'c Case>) -> usize {
    let statements: BTreeSet<&Statement> = cases.flat_map(|case| case.coverage.keys()).collect();
    let text = |statement: &Statement| &program.source(statement.file).text[statement.span.range()];
    statements.into_iter().filter(|statement| text(statement).split([' ', '(']).next() == Some("assert")).count()
}

/// How a changed program fares in every test, and how many schedules it then survives, if that meets the demand.
/// Every patch passes here, whoever made it.
pub async fn passes(
    repairer: &mut Repairer<'_>,
    (original, before): (&Program, &BTreeMap<&str, &Case>),
    program: &Program,
    demand: Demand,
) -> Result<Option<(Vec<Case>, u32)>, Error> {
    let was = |case: &Case| before.get(case.name.as_str()).map(|old| old.verdict);
    let mut acceptable = |case: &Case| match (was(case), case.verdict) {
        (_, Verdict::Passed)
        | (Some(Verdict::Skipped), Verdict::Skipped)
        | (Some(Verdict::Unfinished), Verdict::Unfinished) => true,
        (Some(old), new) => demand == Demand::Progress && old.is_failing() && new.is_failing(),
        (None, _) => false,
    };
    let started = repairer.host.now();
    let cases = repairer.trial.run((repairer.machine, repairer.host), program, None, &mut acceptable).await?;
    repairer.statistics.validation_millis += (repairer.host.now() - started).as_millis() as u64;
    // A parameterized test whose arguments could not be made had no numbered invocations before.
    let mends = |case: &Case| {
        case.verdict == Verdict::Passed && was(case).is_none_or(|old| old.is_failing() || repairer.fills_holes)
    };
    if cases.len() < before.len() || !cases.iter().all(acceptable) || !cases.iter().any(mends) {
        return Ok(None);
    }

    if assertions_run(program, cases.iter()) < assertions_run(original, before.values().copied()) {
        return Ok(None);
    }

    let mut schedules = 0;
    if demand == Demand::Cure {
        let Some(survival) = crate::threads::search_afresh(repairer, program).await? else { return Ok(None) };
        schedules = survival.schedules;
    }
    Ok(Some((cases, schedules)))
}

impl Plausible {
    pub async fn validate(
        self,
        repairer: &mut Repairer<'_>,
        original: &Program,
        before: &[Case],
        demand: Demand,
    ) -> Result<Option<Mended>, Error> {
        let source = original.source(self.site.file);
        let text = apply_edits(&source.text, std::slice::from_ref(&self.edit));
        let Some(classes) = compile(repairer, self.site.file, &text)? else { return Ok(None) };
        let mut program =
            original.with_file(self.site.file, SourceFile { path: source.path.clone(), text: text.into() }, &classes);
        if demand == Demand::Progress {
            let longest = before.iter().filter(|case| !case.ran_away).map(|case| case.steps).max().unwrap_or(0);
            let enough = (longest * PROGRESS_SLACK).max(LEAST_PROGRESS_BUDGET);
            program.settings.test_budget = Some(enough.min(original.settings.test_budget.unwrap_or(u64::MAX)));
        }

        let before: BTreeMap<&str, &Case> = before.iter().map(|case| (case.name.as_str(), case)).collect();
        let Some((cases, schedules)) = passes(repairer, (original, &before), &program, demand).await? else {
            return Ok(None);
        };
        let unfinished = cases.iter().filter(|case| case.verdict == Verdict::Unfinished).count() as Cost;
        let rank =
            self.rank - UNFINISHED * self.unfinished.saturating_sub(unfinished) + self.side_effects(&before, &cases);
        program.settings.test_budget = original.settings.test_budget;
        let Self { site, description, hint, .. } = self;
        Ok(Some(Mended { program, cases, files: [site.file].into(), description, hint, rank, schedules }))
    }

    /// A right patch changes the passing runs little, and leaves no code dead.
    fn side_effects(&self, before: &BTreeMap<&str, &Case>, after: &[Case]) -> Cost {
        let edited = self.edit.span;
        let inserted_end = edited.start + self.edit.text.len() as u32;
        // Each statement outside the edit, by its distance from the edit's start or end, with its count.
        let course = |case: &Case, end: u32| -> Vec<(FileId, i64, u64)> {
            let key = |(&Statement { file, span }, &count): (&Statement, &u64)| match span.start {
                start if file != self.site.file => Some((file, start.into(), count)),
                start if start < edited.start => Some((file, i64::from(start) - i64::from(edited.start), count)),
                start if start > end => Some((file, (start - end).into(), count)),
                _ => None,
            };
            case.coverage.iter().filter_map(key).collect()
        };
        let mut dead = BTreeMap::new();
        let (mut passing, mut disturbed) = (0, 0);
        for (old, new) in after.iter().filter_map(|new| Some((*before.get(new.name.as_str())?, new))) {
            let (old_course, passed) = (course(old, edited.end), old.verdict == Verdict::Passed);
            if passed {
                passing += 1;
                disturbed += usize::from(old_course != course(new, inserted_end));
            }
            old_course.into_iter().for_each(|(file, place, _)| *dead.entry((file, place)).or_default() |= passed);
        }
        for (file, place, _) in after.iter().flat_map(|new| course(new, inserted_end)) {
            dead.remove(&(file, place));
        }
        let price = |&was_exercised: &bool| if was_exercised { DELETED_BEHAVIOUR } else { ABANDONED_STATEMENT };
        (DISTURBANCE * disturbed / passing.max(1)) as Cost
            + dead.values().map(price).sum::<Cost>().min(2 * DELETED_BEHAVIOUR)
    }
}
