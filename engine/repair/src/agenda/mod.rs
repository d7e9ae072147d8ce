//! Decides what is tried next, over all versions of the program that are under way.
//!
//! A program may have several mistakes. So an edit that does not cure it may still be a first step, and gives a version
//! with a [search](Search) of its own. The nearer a step has brought the tests, the sooner its version has its turn.

mod attempts;
mod likeness;
mod shown;
mod step;
mod ties;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::hash::Hasher;

use darn_compiler::Compiler;
use darn_protocol::Verdict;
use darn_runner::Error;
use darn_text::{FileId, apply_edits};
use rustc_hash::FxHasher;

pub use self::step::{Cure, Origin, Step};
use crate::cases::{Case, Tested};
use crate::draft::Draft;
use crate::oracle::Shortfall;
use crate::places::{Means, Places};
use crate::repairer::Repairer;
use crate::search::{Plausible, Promise, Search};
use crate::sketch::Cost;
use crate::validator::{self, Demand, Validated};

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
/// Some term passes nearly any few tests. So a synthesised cure counts as this much dearer where it would end the search.
const SYNTHESIS_MARGIN: Cost = 130;
const SYNTHESIS_EFFORT: u64 = 1500;
/// Efforts are for a program with up to so many suspects, and grow with more. With more, no step is followed blindly.
const FEW_SUSPECTS: usize = 60;
/// What a further step adds to the wait for a version's turn.
const FURTHER_STEP: Cost = 30;
/// The share of a step's cost that its version need not wait for, if it has brought the tests all the way.
const MOST_RELIEF: f64 = 0.9;
/// A step that brings the tests no nearer is followed only if it costs no more than this.
const DEAREST_BLIND_STEP: Cost = 135;
/// A step that brings the tests this much nearer has mended something, so the wrong value is sliced afresh.
const TELLING_GAIN: f64 = 0.3;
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
    places: Places,
    /// Whether its steps must bring the tests nearer. A step to it may not have.
    is_blind: bool,
}

#[derive(Default)]
pub struct Agenda {
    versions: Vec<Version>,
    tasks: Vec<Option<Task>>,
    /// Priorities, each with the index of its task.
    queue: BinaryHeap<Reverse<(Cost, usize)>>,
    /// The fingerprint of each changed file that has been tried.
    seen: HashSet<(FileId, u64)>,
    /// Cheapest first.
    cures: Vec<Cure>,
    /// The effort at which there have been enough second thoughts.
    last_effort: Option<u64>,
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
            self.open(repairer, start, wait, Means::Flips).await
        } else {
            self.add_cure(repairer, start);
            Ok(())
        }
    }

    /// Starts from a draft, of which only the holes are searched.
    pub async fn fill(&mut self, repairer: &mut Repairer<'_>, start: Cure, draft: &Draft) -> Result<(), Error> {
        let places = Places::of(repairer, start.tested(), Means::Coverage).await?;
        let mut search = Search::new(repairer, start.tested(), &places, String::new()).await?;
        let fillings = search.fill(repairer, draft).await?;
        self.versions.push(Version { so_far: start, wait: 0, search, places, is_blind: true });
        for Plausible { step, promise } in fillings {
            self.push(step.cost, Task::Try(0, step, promise));
        }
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
        Ok(self.cures.iter().filter(|cure| cure.cost <= self.bound()).take(MOST_CURES_WHEN_WIDE).cloned().collect())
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
        let last =
            self.cures.iter().filter(|cure| !cure.is_synthesised()).nth(room - 1).map_or(Cost::MAX, |last| last.cost);
        let bound = |cure: &Cure| cure.cost + margin + if cure.is_synthesised() { SYNTHESIS_MARGIN } else { 0 };
        self.cures.iter().map(bound).min().unwrap_or(Cost::MAX).min(last)
    }

    fn has_looked_enough(&self, repairer: &Repairer) -> bool {
        let last = self.widened_at.map(|effort| effort + WIDE_EFFORT * self.scale()).or(self.last_effort);
        last.is_some_and(|last| repairer.effort() >= last)
    }

    fn scale(&self) -> u64 {
        self.versions.first().map_or(1, |first| first.places.best().len().div_ceil(FEW_SUSPECTS).max(1) as u64)
    }

    fn push(&mut self, priority: Cost, task: Task) {
        self.queue.push(Reverse((priority, self.tasks.len())));
        self.tasks.push(Some(task));
    }

    async fn open(
        &mut self,
        repairer: &mut Repairer<'_>,
        mut so_far: Cure,
        wait: Cost,
        means: Means,
    ) -> Result<(), Error> {
        crate::initialisers::share(repairer, &so_far.version.program, &mut so_far.version.cases).await?;
        let (index, places) = (self.versions.len(), Places::of(repairer, so_far.tested(), means).await?);
        let steps = attempts::steps(repairer, so_far.tested(), &places).await?;
        let after = Vec::from_iter(so_far.steps.iter().map(|(step, _)| &*step.description)).join(" ");
        let search = Search::new(repairer, so_far.tested(), &places, after).await?;
        let is_blind =
            so_far.proven_steps < so_far.steps.len() as u32 || places.best().len() > FEW_SUSPECTS && repairer.is_large;
        self.versions.push(Version { so_far, wait, search, places, is_blind });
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
            Promise::Unknown | Promise::Trade => 0.0,
        };
        let may_go_on = promise != Promise::Trade
            && version.so_far.steps.len() + 1 < MOST_STEPS
            && version.may_take(step.cost, gain);
        let is_cheap = step.cost <= DEAREST_BLIND_STEP && (gain > 0.0 || self.scale() == 1);
        let has_mended = promise == Promise::Gain(100) || promise == Promise::Trade && step.origin != Origin::Synthesis;
        let may_repeat = is_cheap || has_mended || gain >= TELLING_GAIN && self.scale() > 1;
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
        let (before, text) = (version.so_far.tested(), &version.so_far.version.program.source(step.file).text);
        if !self.seen.insert((step.file, fingerprint(&apply_edits(text, &step.edits)))) {
            return Ok(());
        }
        if repairer.is_large && !is_worth_compiling(repairer, before, &step).await? {
            return Ok(());
        }
        let (edits, mut outcome) = (step.edits(), None);
        if promise != Promise::Cure {
            outcome = Some(validator::validate(repairer, before, &edits, Demand::NoHarm).await?);
        }
        let fails = |after: &Validated| after.cases.iter().any(|case| repairer.trial.fails(case));
        let outcome = match outcome.filter(|outcome| outcome.as_ref().map_or(true, fails)) {
            Some(outcome) => outcome,
            None => validator::validate(repairer, before, &edits, Demand::Cure).await?,
        };
        if promise == Promise::Unknown {
            shown::step(repairer, version, &step, &outcome);
        }
        let Ok(after) = outcome else { return Ok(()) };
        if !after.cases.iter().any(|case| repairer.trial.fails(case)) {
            let cure = version.so_far.and_then(step, after);
            if cure.is_minimal(repairer).await? {
                self.add_cure(repairer, cure);
            }
            return Ok(());
        }
        let gain = gain(before.cases, &after.cases);
        if version.so_far.steps.len() + 1 < MOST_STEPS && version.may_take(step.cost, gain) && step.is_followed {
            let (wait, mut so_far) = (version.wait + waiting(step.cost, gain), version.so_far.and_then(step, after));
            so_far.proven_steps += u32::from(gain > 0.0);
            self.open(repairer, so_far, wait, if gain >= TELLING_GAIN { Means::Slices } else { Means::Coverage })
                .await?;
        }
        Ok(())
    }

    fn add_cure(&mut self, repairer: &Repairer, cure: Cure) {
        let (effort, least) =
            (repairer.effort(), if cure.is_synthesised() { SYNTHESIS_EFFORT } else { SECOND_THOUGHTS });
        let last = effort + (least * self.scale()).max(effort / 2);
        self.last_effort = Some(self.last_effort.unwrap_or(last).min(last));
        self.cures.insert(self.cures.partition_point(|other| other.cost <= cure.cost), cure);
    }
}

/// Equal for texts that differ only in their layout.
fn fingerprint(text: &str) -> u64 {
    let mut hasher = FxHasher::default();
    for (at, part) in text.split('"').enumerate() {
        let is_in_string = at % 2 == 1;
        part.bytes().filter(|byte| is_in_string || !byte.is_ascii_whitespace()).for_each(|byte| hasher.write_u8(byte));
    }
    hasher.finish()
}

/// A change to a declaration has every file compiled again, so in a large project it must first pass its rehearsal.
async fn is_worth_compiling(
    repairer: &mut Repairer<'_>,
    Tested { program, cases }: Tested<'_>,
    step: &Step,
) -> Result<bool, Error> {
    let with = |edits| apply_edits(&program.source(step.file).text, edits);
    if !step.rehearsal.is_empty() {
        let Some(rehearsed) = program.with_bodies(step.file, &with(&step.rehearsal), repairer.host).await? else {
            return Ok(false);
        };
        return validator::passes(repairer, &rehearsed, cases).await;
    }
    let is_in_bodies = |compiler: &mut Compiler| compiler.variant(step.file, &with(&step.edits)).is_some();
    Ok(step.origin != Origin::Declaration || program.query(repairer.host, is_in_bodies).await?)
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
