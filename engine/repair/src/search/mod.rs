//! The search for a step from one version of the program: cheapest sketch first, a few at a time.

mod explore;
mod job;
mod patience;
mod queue;
mod region;
mod run;
mod sites;
mod survey;

use std::rc::Rc;

use darn_protocol::RepairProgress;
use darn_runner::{Error, Job, Program, SharedWork};
use serde::{Deserialize, Serialize};

use self::explore::Explorer;
use self::job::{Evaluation, evaluate};
pub use self::job::{Plausible, Promise, SketchJob};
use self::queue::Queue;
use self::sites::{RankedSketch, Sites};
pub use self::survey::{Survey, survey};
use crate::cases::Tested;
use crate::draft::Draft;
use crate::repairer::Repairer;
use crate::sketch::{Cost, Filling};

/// A turn has at most so many sketches, and ends sooner once one has passed.
const LONGEST_TURN: usize = 200;

/// What makes the search fast. They can be turned off, to measure what each is worth; the patches stay the same.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shortcuts {
    /// Choose a hole's candidate only when a run reaches it.
    pub laziness: bool,
    /// Let candidates share a run for as long as they give the same values.
    pub value_pruning: bool,
    /// Resume from where runs part, not from the start of the test.
    pub checkpoints: bool,
}

impl Shortcuts {
    pub const ALL: Self = Self { laziness: true, value_pruning: true, checkpoints: true };
}

pub struct Search {
    program: Program,
    queue: Queue,
    explorer: Explorer,
}

impl Search {
    pub async fn new(repairer: &mut Repairer<'_>, tested: Tested<'_>) -> Result<Self, Error> {
        let (program, sites) = (tested.program.clone(), Rc::new(Sites::new(repairer, tested)));
        let job = SketchJob {
            sites: sites.clone(),
            cases: tested.cases.into(),
            oracle: repairer.trial.oracle(),
            shortcuts: repairer.shortcuts,
            starts_warm: program.starts_warm,
            time_left: repairer.time_left(),
        };
        let explorer = job.prepare(program.clone(), repairer.machine, repairer.host).await?;
        Ok(Self { program, queue: Queue::new(sites, repairer.options.schemas as usize), explorer })
    }

    /// No sketch that is left costs less than this.
    pub fn frontier(&self) -> Option<Cost> {
        self.queue.frontier()
    }

    /// Decides sketches that cost no more than `limit`, for one turn.
    pub async fn advance(&mut self, repairer: &mut Repairer<'_>, limit: Cost) -> Result<Vec<Plausible>, Error> {
        let (program, host) = (&self.program.clone(), repairer.host);
        let job = SketchJob { time_left: repairer.time_left(), ..self.explorer.job.clone() };
        let (mut work, mut ahead, mut found) = (SharedWork::new(host, program, job), self.queue.clone(), Vec::new());
        let is_due = |queue: &Queue| queue.frontier().is_some_and(|frontier| frontier <= limit);
        for _ in 0..LONGEST_TURN {
            let has_cure = found.iter().any(|it: &Plausible| it.promise == Promise::Cure);
            if !is_due(&self.queue) || has_cure || repairer.must_stop() {
                break;
            }
            let Some((_, sketch)) = self.queue.pop(program, host).await? else { continue };
            self.report(repairer, &sketch);
            while work.wants_more() && is_due(&ahead) {
                ahead.pop(program, host).await?.into_iter().for_each(|(id, _)| work.push(id));
            }
            let perform = async |id, _| SketchJob::perform(&mut self.explorer, id, repairer.machine, host).await;
            let Evaluation { candidates, statistics } = work.next(perform).await?.unwrap_or_default();
            repairer.statistics += statistics;
            found.extend(candidates);
        }
        self.explorer.rest();
        Ok(found)
    }

    /// Searches only the holes that the user wrote.
    pub async fn fill(&mut self, repairer: &mut Repairer<'_>, draft: &Draft) -> Result<Vec<Plausible>, Error> {
        let unfit =
            || Error::Refused("A hole (??) must stand for a value, a condition, or an operator on numbers.".into());
        let sketch = draft.program.query(repairer.host, |compiler| self.explorer.job.sites.of_draft(compiler, draft));
        let sketch = sketch.await?.ok_or_else(unfit)?;
        self.report(repairer, &sketch);
        let evaluation = evaluate(&mut self.explorer, &sketch, repairer.machine, repairer.host).await?;
        repairer.statistics += evaluation.statistics;
        Ok(evaluation.candidates)
    }

    fn report(&self, repairer: &Repairer, RankedSketch { site, sketch, .. }: &RankedSketch) {
        let statement = site.statement;
        let text = &self.program.source(statement.file).text;
        let sketch = sketch.write(text, sketch.span().to(statement.span), Filling::QuestionMarks);
        let line = sketch.lines().find(|line| line.contains("??")).or(sketch.trim_start().lines().next());
        (repairer.progress)(RepairProgress {
            statistics: repairer.statistics,
            location: Some(self.program.location(statement)),
            sketch: line.unwrap_or_default().trim().into(),
        });
    }
}
