//! Decides what is tried next, over all versions of the program that are under way.
//!
//! A program may have several mistakes. So an edit that does not cure it may still be a first step, and gives a version
//! with a [search](Search) of its own. The nearer a step has brought the tests, the sooner its version has its turn.

mod attempts;
mod likeness;
mod step;
mod ties;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::hash::BuildHasher;

use darn_protocol::Verdict;
use darn_runner::Error;
use darn_text::{FileId, apply_edits};
use rustc_hash::FxBuildHasher;

pub use self::step::{Cure, Step};
use crate::cases::Case;
use crate::draft::Draft;
use crate::oracle::Shortfall;
use crate::repairer::Repairer;
use crate::search::{Plausible, Promise, Search};
use crate::sketch::Cost;
use crate::tokens::Tokens;
use crate::validator::{self, Demand};

const MOST_STEPS: usize = 5;
/// A cure this much worse than the best is no rival.
const MARGIN: Cost = 70;
const MOST_CURES: usize = 10;
/// The same once the search has been widened, and the further effort that it may then take.
const WIDE_MARGIN: Cost = 170;
const MOST_CURES_WHEN_WIDE: usize = 24;
const WIDE_EFFORT: u64 = 1800;
/// Once there is a cure, the search may take this much more effort, or half as much again as it has.
const SECOND_THOUGHTS: u64 = 200;
/// What a further step adds to the wait for a version's turn.
const FURTHER_STEP: Cost = 30;
/// The share of a step's cost that its version need not wait for, if it has brought the tests all the way.
const MOST_RELIEF: f64 = 0.9;
/// A step that brings the tests no nearer is followed only if it costs no more than this.
const DEAREST_BLIND_STEP: Cost = 135;
/// A search keeps its turn until it is this far behind, since changing versions takes time.
const SLACK: Cost = 12;

enum Task {
    Search(usize),
    /// Validates a step from a version.
    Try(usize, Step, Promise),
}

/// A program that still fails.
struct Version {
    so_far: Cure,
    /// What it adds to the priorities of its steps.
    wait: Cost,
    search: Search,
    /// Whether a step to it has brought the tests no nearer.
    is_blind: bool,
}

#[derive(Default)]
pub struct Agenda {
    versions: Vec<Version>,
    tasks: Vec<Option<Task>>,
    /// Priorities, each with the index of its task.
    queue: BinaryHeap<Reverse<(Cost, usize)>>,
    /// The tokens of each changed file that has been tried.
    seen: HashSet<(FileId, u64)>,
    /// Cheapest first.
    cures: Vec<Cure>,
    /// The effort that the first cure took.
    first_effort: Option<u64>,
    /// The effort at which it was widened, if it has been.
    widened_at: Option<u64>,
    /// Tasks that are not worth doing unless it is widened.
    shelved: Vec<Reverse<(Cost, usize)>>,
}

impl Agenda {
    /// Adds a program to start from, which may need no more.
    pub async fn start(&mut self, repairer: &mut Repairer<'_>, start: Cure) -> Result<(), Error> {
        if start.version.cases.iter().any(|case| repairer.trial.fails(case)) {
            let wait = start.cost;
            self.open(repairer, start, wait, false).await
        } else {
            self.add_cure(repairer, start);
            Ok(())
        }
    }

    /// Starts from a draft, of which only the holes are searched.
    pub async fn fill(&mut self, repairer: &mut Repairer<'_>, start: Cure, draft: &Draft) -> Result<(), Error> {
        let mut search = Search::new(repairer, start.tested()).await?;
        let fillings = search.fill(repairer, draft).await?;
        self.versions.push(Version { so_far: start, wait: 0, search, is_blind: false });
        fillings.into_iter().filter(|it| it.promise == Promise::Cure).for_each(|it| self.propose(0, it));
        Ok(())
    }

    /// Goes on until nothing is left that could give a rival to the best cure. Gives the cures, cheapest first.
    pub async fn run(&mut self, repairer: &mut Repairer<'_>) -> Result<Vec<Cure>, Error> {
        // Out of time, a cure that is already in hand still deserves its last run.
        let mut grace = 3;
        while repairer.regression.is_none()
            && grace > 0
            && let Some(entry @ Reverse((_, index))) = self.queue.pop()
        {
            let may_search = !repairer.is_late() && !self.has_looked_enough(repairer);
            let bound = self.bound();
            let is_due = |task: &mut Task| {
                task.least_cost(&self.versions) <= bound
                    && (may_search || matches!(task, Task::Try(_, _, Promise::Cure)))
            };
            match self.tasks[index].take_if(is_due) {
                Some(Task::Search(version)) => self.search(repairer, version).await?,
                Some(Task::Try(version, step, promise)) => {
                    grace -= usize::from(repairer.is_late());
                    self.attempt(repairer, version, step, promise).await?;
                    repairer.host.pause().await;
                }
                None => self.shelved.push(entry),
            }
        }
        Ok(self.cures.iter().filter(|cure| cure.cost <= self.bound()).cloned().collect())
    }

    /// For when no cure so far is convincing. Tells whether there is more to try.
    pub fn widen(&mut self, repairer: &Repairer) -> bool {
        let has_more = self.widened_at.is_none() && !self.shelved.is_empty() && !repairer.must_stop();
        if has_more {
            self.widened_at = Some(repairer.effort());
            self.queue.extend(self.shelved.drain(..));
        }
        has_more
    }

    pub fn is_widened(&self) -> bool {
        self.widened_at.is_some()
    }

    /// What costs more is not worth finding.
    fn bound(&self) -> Cost {
        let (margin, room) = if self.is_widened() { (WIDE_MARGIN, MOST_CURES_WHEN_WIDE) } else { (MARGIN, MOST_CURES) };
        let last = self.cures.get(room - 1).map_or(Cost::MAX, |last| last.cost);
        self.cures.first().map_or(Cost::MAX, |best| best.cost + margin).min(last)
    }

    fn has_looked_enough(&self, repairer: &Repairer) -> bool {
        let last = match self.widened_at {
            Some(effort) => Some(effort + WIDE_EFFORT),
            None => self.first_effort.map(|first| first + SECOND_THOUGHTS.max(first / 2)),
        };
        last.is_some_and(|last| repairer.effort() >= last)
    }

    fn push(&mut self, priority: Cost, task: Task) {
        self.queue.push(Reverse((priority, self.tasks.len())));
        self.tasks.push(Some(task));
    }

    async fn open(
        &mut self,
        repairer: &mut Repairer<'_>,
        so_far: Cure,
        wait: Cost,
        is_blind: bool,
    ) -> Result<(), Error> {
        let (index, steps) = (self.versions.len(), attempts::steps(repairer, so_far.tested()).await?);
        let search = Search::new(repairer, so_far.tested()).await?;
        self.versions.push(Version { so_far, wait, search, is_blind });
        steps.into_iter().for_each(|step| self.push(wait + step.cost, Task::Try(index, step, Promise::Unknown)));
        self.push(wait + attempts::WARNED, Task::Search(index));
        Ok(())
    }

    async fn search(&mut self, repairer: &mut Repairer<'_>, index: usize) -> Result<(), Error> {
        let (bound, rival) = (self.bound(), self.queue.peek().map_or(Cost::MAX, |Reverse((priority, _))| *priority));
        let version = &mut self.versions[index];
        let worthwhile = bound.saturating_sub(version.so_far.cost);
        let turn = rival.saturating_add(SLACK).saturating_sub(version.wait);
        let found = version.search.advance(repairer, worthwhile.min(turn)).await?;
        if let Some(frontier) = version.search.frontier() {
            let priority = version.wait + frontier;
            self.push(priority, Task::Search(index));
        }
        found.into_iter().for_each(|plausible| self.propose(index, plausible));
        Ok(())
    }

    /// Puts a step that a search has found on the agenda, and the same step at like places.
    fn propose(&mut self, index: usize, Plausible { step, promise }: Plausible) {
        let version = &self.versions[index];
        let gain = match promise {
            Promise::Gain(percent) => f64::from(percent) / 100.0,
            Promise::Cure => 1.0,
            Promise::Unknown => 0.0,
        };
        let may_go_on = version.so_far.steps.len() + 1 < MOST_STEPS && version.may_take(step.cost, gain);
        let may_repeat = step.cost <= DEAREST_BLIND_STEP || promise == Promise::Gain(100);
        let repeated = if may_repeat { likeness::repeated(&version.so_far.version.program, &step) } else { Vec::new() };
        let (wait, total) = (version.wait, version.so_far.cost + step.cost);
        repeated.into_iter().for_each(|step| self.push(wait + step.cost, Task::Try(index, step, Promise::Unknown)));
        if promise == Promise::Cure {
            // Confirming that a test is still unfinished takes its whole work budget.
            let leads = !step.is_slow && self.cures.first().is_none_or(|best| total < best.cost);
            self.push(if leads { 0 } else { wait + step.cost }, Task::Try(index, step, promise));
        } else if may_go_on {
            self.push(wait + waiting(step.cost, gain) + attempts::WARNED, Task::Try(index, step, promise));
        }
    }

    async fn attempt(
        &mut self,
        repairer: &mut Repairer<'_>,
        index: usize,
        step: Step,
        promise: Promise,
    ) -> Result<(), Error> {
        let version = &self.versions[index];
        let old = &version.so_far.version.program.source(step.file).text;
        let new = apply_edits(old, &step.edits);
        let is_new = self.seen.insert((step.file, FxBuildHasher.hash_one(Tokens::of(&new).words)));
        if !is_new {
            return Ok(());
        }
        let (before, edits) = (version.so_far.tested(), step.edits());
        if promise != Promise::Cure {
            let Ok(after) = validator::validate(repairer, before, &edits, Demand::NoHarm).await? else { return Ok(()) };
            if after.cases.iter().any(|case| repairer.trial.fails(case)) {
                let gain = gain(before.cases, &after.cases);
                let may_go_on = version.so_far.steps.len() + 1 < MOST_STEPS && version.may_take(step.cost, gain);
                if may_go_on && step.is_followed {
                    let (wait, is_blind) = (version.wait + waiting(step.cost, gain), version.is_blind || gain <= 0.0);
                    let mut so_far = version.so_far.and_then(step, after);
                    so_far.proven_steps += u32::from(gain > 0.0);
                    self.open(repairer, so_far, wait, is_blind).await?;
                }
                return Ok(());
            }
        }
        if let Ok(after) = validator::validate(repairer, before, &edits, Demand::Cure).await? {
            let cure = version.so_far.and_then(step, after);
            if cure.is_minimal(repairer).await? {
                self.add_cure(repairer, cure);
            }
        }
        Ok(())
    }

    fn add_cure(&mut self, repairer: &Repairer, cure: Cure) {
        self.first_effort.get_or_insert(repairer.effort());
        self.cures.insert(self.cures.partition_point(|other| other.cost <= cure.cost), cure);
    }
}

impl Task {
    /// Of any cure that it can lead to.
    fn least_cost(&self, versions: &[Version]) -> Cost {
        match self {
            Self::Search(at) => versions[*at].so_far.cost + versions[*at].search.frontier().unwrap_or(0),
            Self::Try(at, step, Promise::Gain(_)) => versions[*at].so_far.cost + step.cost + attempts::WARNED,
            Self::Try(at, step, _) => versions[*at].so_far.cost + step.cost,
        }
    }
}

impl Version {
    /// Whether a step that does not cure is worth a version of its own.
    fn may_take(&self, cost: Cost, gain: f64) -> bool {
        let is_warned = cost < attempts::LEAST_UNWARNED;
        gain > 0.0 || is_warned || cost <= DEAREST_BLIND_STEP && !self.is_blind
    }
}

fn waiting(cost: Cost, gain: f64) -> Cost {
    // The compiler's word counts for about as much as mending half of what is wrong.
    let gain = if cost < attempts::LEAST_UNWARNED { gain.max(0.5) } else { gain.max(0.0) };
    FURTHER_STEP + (f64::from(cost) * (1.0 - MOST_RELIEF * gain.sqrt())) as Cost
}

/// The mean over the cases that failed.
fn gain(before: &[Case], after: &[Case]) -> f64 {
    let gains = before.iter().filter(|old| old.verdict.is_failing()).filter_map(|old| {
        let new = after.iter().find(|new| new.name == old.name)?;
        Some(Shortfall::gain(old.shortfall, (new.verdict != Verdict::Passed).then_some(new.shortfall)))
    });
    let gains = Vec::from_iter(gains);
    gains.iter().sum::<f64>() / gains.len().max(1) as f64
}
