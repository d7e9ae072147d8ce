//! Turns a sketch into the candidates that pass. This is the unit of work that the pool shares.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use darn_protocol::{Counts, RepairStatistics, Shortcuts, SketchOutcome};
use darn_runner::{Error, Host, Job, Machine, Program};
use darn_text::{Span, diff};
use serde::{Deserialize, Serialize};

use super::explore::{Decision, Explorer, Survivor};
use super::sites::{RankedSketch, Sites, SketchId};
use crate::agenda::{Origin, Step};
use crate::cases::Case;
use crate::disguises::adds_disguise;
use crate::oracle::Oracle;
use crate::sketch::{Cost, Filling, Sketch};

/// What each test adds that a candidate leaves unfinished.
const UNFINISHED: Cost = 40;
/// Of candidates that pass alike, so many are kept. Other inputs may show them to differ.
const OF_A_REGION: usize = 3;
/// Of a sketch's candidates that do not pass, so many are kept: those that come nearest.
const FIRST_STEPS: usize = 3;

/// What a candidate has shown as part of its sketch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Promise {
    /// It has not been run.
    Unknown,
    /// It mends the tests that fail, and breaks another. That may be for want of the same edit elsewhere.
    Trade,
    /// It changes a failing test, and brings the tests about so many percent nearer.
    Gain(u8),
    Cure,
}

/// A step that has yet to be tried as plain source.
#[derive(Serialize, Deserialize)]
pub struct Plausible {
    pub step: Step,
    pub promise: Promise,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SketchJob {
    pub(super) sites: Rc<Sites>,
    pub(super) cases: Rc<[Case]>,
    /// For each case, how many sketches it had refuted candidates of when this turn began.
    pub(super) refutations: Vec<u32>,
    pub(super) shows_search: bool,
    pub(super) oracle: Oracle,
    pub(super) shortcuts: Shortcuts,
    pub(super) starts_warm: bool,
    pub(super) initialised: Rc<[String]>,
    pub(super) time_left: Duration,
}

/// What has come of a sketch, and what that took.
#[derive(Default, Serialize, Deserialize)]
pub struct Evaluation {
    pub(super) candidates: Vec<Plausible>,
    pub(super) statistics: RepairStatistics,
    /// The cases that have refuted some candidate.
    pub(super) refuters: BTreeSet<usize>,
    pub(super) outcome: Option<SketchOutcome>,
}

impl Job for SketchJob {
    type Unit = SketchId;
    type Output = Evaluation;
    type State = Explorer;

    const UNITS_AHEAD: usize = 32;

    async fn prepare(self, mut program: Program, machine: &mut Machine, host: &dyn Host) -> Result<Explorer, Error> {
        (program.starts_warm, program.initialised) = (self.starts_warm, self.initialised.clone());
        machine.warm_up(host, &program).await?;
        machine.initialise(host, &program).await?;
        Ok(Explorer::new(self, program, machine, host))
    }

    async fn perform(
        explorer: &mut Explorer,
        id: SketchId,
        machine: &mut Machine,
        host: &dyn Host,
    ) -> Result<Evaluation, Error> {
        let Some(sketch) = explorer.job.sites.sketch(&explorer.program, host, &id).await? else {
            return Ok(Evaluation::default());
        };
        let evaluation = evaluate(explorer, &sketch, machine, host).await;
        host.pause().await;
        evaluation
    }
}

pub async fn evaluate(
    explorer: &mut Explorer,
    ranked: &RankedSketch,
    machine: &mut Machine,
    host: &dyn Host,
) -> Result<Evaluation, Error> {
    let decisions = explorer.explore(machine, host, ranked).await?;
    let mut evaluation = Evaluation { statistics: statistics(&decisions), ..Evaluation::default() };
    let mut first_steps = Vec::new();
    for Decision { sketch, survivors, refuted, .. } in &decisions {
        evaluation.refuters.extend(refuted.iter().map(|refuted| refuted.case));
        let step = |survivor, nth| candidate(&explorer.program, ranked, sketch, survivor, nth);
        for survivor in survivors {
            match survivor.promise {
                Promise::Cure => evaluation.candidates.extend((0..OF_A_REGION).filter_map(|nth| step(survivor, nth))),
                promise => first_steps.extend(
                    survivor
                        .region
                        .nth_cheapest(sketch, 0)
                        .map(|choice| ((std::cmp::Reverse(promise), cost_of(sketch, &choice)), sketch, survivor)),
                ),
            }
        }
    }
    first_steps.sort_by_key(|(order, ..)| *order);
    let (trades, gains): (Vec<_>, Vec<_>) = first_steps.iter().partition(|(.., it)| it.promise == Promise::Trade);
    for (kind, most) in [(gains, FIRST_STEPS), (trades, 1)] {
        let steps = kind.iter().filter_map(|(_, sketch, it)| candidate(&explorer.program, ranked, sketch, it, 0));
        evaluation.candidates.extend(steps.take(most));
    }
    if explorer.job.shows_search && !decisions.is_empty() {
        let RepairStatistics { compiled: sketches, candidates, executed: runs, .. } = evaluation.statistics;
        evaluation.outcome =
            Some(explorer.outcome(ranked, &decisions, Counts { sketches, candidates, runs, passing: 0 }));
    }
    Ok(evaluation)
}

/// Of one sketch.
pub(super) fn statistics(decisions: &[Decision]) -> RepairStatistics {
    RepairStatistics {
        sketches: 1,
        compiled: (!decisions.is_empty()).into(),
        candidates: decisions.iter().map(Decision::candidates).fold(0, u64::saturating_add),
        executed: decisions.iter().map(|decision| decision.effort.runs).sum(),
        steps: decisions.iter().map(|decision| decision.effort.steps).sum(),
        ..RepairStatistics::default()
    }
}

fn cost_of(sketch: &Sketch, choice: &[u32]) -> Cost {
    choice.iter().enumerate().map(|(hole, &candidate)| sketch.space(hole).candidates[candidate as usize].cost).sum()
}

fn candidate(
    program: &Program,
    RankedSketch { site, priority, .. }: &RankedSketch,
    sketch: &Sketch,
    &Survivor { ref region, unfinished, promise }: &Survivor,
    nth: usize,
) -> Option<Plausible> {
    let choice = region.nth_cheapest(sketch, nth)?;
    let (original, span) = (&program.source(site.statement.file).text, sketch.span().to(site.statement.span));
    let (old, new) = (&original[span.range()], sketch.write(original, span, Filling::Candidates(&choice)));
    if adds_disguise(old, &new) {
        return None;
    }
    let mut edit = diff::edit(old, &new);
    edit.span = Span::new(span.start + edit.span.start, span.start + edit.span.end);
    let cost = priority + cost_of(sketch, &choice) + UNFINISHED * unfinished;
    let step = Step::new(site.statement.file, vec![edit], sketch.describe(original, &choice), sketch.hint(), cost);
    let origin =
        if sketch.holes.iter().any(|hole| hole.grammar.is_some()) { Origin::Synthesis } else { Origin::Sketch };
    Some(Plausible { step: Step { is_slow: unfinished > 0, origin, ..step }, promise })
}
