//! Turns a sketch into the candidates that pass. This is the unit of work that the pool shares.

use std::rc::Rc;
use std::time::Duration;

use darn_protocol::RepairStatistics;
use darn_runner::{Error, Host, Job, Machine, Program};
use darn_text::{Span, diff};
use serde::{Deserialize, Serialize};

use super::Shortcuts;
use super::explore::{Explorer, Survivor};
use super::sites::{RankedSketch, Sites, SketchId};
use crate::agenda::Step;
use crate::cases::Case;
use crate::disguises::adds_disguise;
use crate::oracle::Oracle;
use crate::sketch::{Cost, Filling};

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
    pub(super) oracle: Oracle,
    pub(super) shortcuts: Shortcuts,
    pub(super) starts_warm: bool,
    pub(super) time_left: Duration,
}

/// What has come of a sketch, and what that took.
#[derive(Default, Serialize, Deserialize)]
pub struct Evaluation {
    pub(super) candidates: Vec<Plausible>,
    pub(super) statistics: RepairStatistics,
}

impl Job for SketchJob {
    type Unit = SketchId;
    type Output = Evaluation;
    type State = Explorer;

    const UNITS_AHEAD: usize = 32;

    async fn prepare(self, mut program: Program, machine: &mut Machine, host: &dyn Host) -> Result<Explorer, Error> {
        program.starts_warm = self.starts_warm;
        if self.starts_warm {
            machine.warm_up(host).await?;
        }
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
    let mut evaluation = Evaluation::default();
    let mut first_steps = Vec::new();
    for survivor in explorer.explore(machine, host, ranked, &mut evaluation.statistics).await? {
        let candidates = (0..OF_A_REGION).filter_map(|nth| candidate(&explorer.program, ranked, &survivor, nth));
        match survivor.promise {
            Promise::Cure => evaluation.candidates.extend(candidates),
            _ => first_steps.extend(candidates.take(1)),
        }
    }
    first_steps.sort_by_key(|it| (std::cmp::Reverse(it.promise), it.step.cost));
    evaluation.candidates.extend(first_steps.into_iter().take(FIRST_STEPS));
    Ok(evaluation)
}

fn candidate(program: &Program, ranked: &RankedSketch, survivor: &Survivor, nth: usize) -> Option<Plausible> {
    let (RankedSketch { site, sketch, priority }, &Survivor { ref region, unfinished, promise }) = (ranked, survivor);
    let choice = region.nth_cheapest(sketch, nth)?;
    let holes = sketch.holes.iter().zip(&choice);
    let cost: Cost = holes.map(|(hole, &candidate)| hole.candidates()[candidate as usize].cost).sum();
    let (original, span) = (&program.source(site.statement.file).text, sketch.span().to(site.statement.span));
    let (old, new) = (&original[span.range()], sketch.write(original, span, Filling::Candidates(&choice)));
    if adds_disguise(old, &new) {
        return None;
    }
    let mut edit = diff::edit(old, &new);
    edit.span = Span::new(span.start + edit.span.start, span.start + edit.span.end);
    let cost = priority + cost + UNFINISHED * unfinished;
    let step = Step::new(site.statement.file, vec![edit], sketch.describe(original, &choice), sketch.hint(), cost);
    Some(Plausible { step: Step { is_slow: unfinished > 0, ..step }, promise })
}
