//! The search for a step from one version of the program: cheapest sketch first, a few at a time.

mod agreement;
mod angel;
mod explore;
mod groups;
mod job;
mod passage;
mod patience;
mod prefix;
mod queue;
mod region;
mod run;
mod sites;
mod survey;
mod synthesis;

use std::collections::BTreeSet;
use std::rc::Rc;

use darn_protocol::{Explored, RepairProgress, Suspect};
use darn_runner::{Error, Job, Program, SharedWork, Statement};

use self::explore::{Attempt, Explorer};
use self::job::{Evaluation, evaluate};
pub use self::job::{Plausible, Promise, SketchJob};
use self::queue::Queue;
use self::sites::{RankedSketch, Sites};
pub use self::survey::{Survey, survey};
use crate::cases::Tested;
use crate::draft::Draft;
use crate::places::Places;
use crate::repairer::Repairer;
use crate::sketch::{Cost, Filling};

/// A turn has at most so many sketches, and ends sooner once one has passed.
const LONGEST_TURN: usize = 200;

/// Once a draft has a cure, it is not tried in ways that cost this much more, unless they are among its first few.
/// Those have each hole synthesised in turn, and a plain value may have passed by chance.
const MARGIN_OF_A_DRAFT: Cost = 30;
const FIRST_WAYS_OF_A_DRAFT: usize = 5;

pub struct Search {
    program: Program,
    /// The steps that have led to its version, in words.
    after: String,
    queue: Queue,
    explorer: Explorer,
    /// For each case, how many sketches it has refuted candidates of.
    refutations: Vec<u32>,
}

impl Search {
    pub async fn new(
        repairer: &mut Repairer<'_>,
        Tested { program, cases }: Tested<'_>,
        places: &Places,
        after: String,
    ) -> Result<Self, Error> {
        let sites = Rc::new(Sites::new(places.best().to_vec(), repairer.trial.clues(program, cases)));
        let (options, refutations) = (repairer.options, vec![0; cases.len()]);
        let job = SketchJob {
            sites: sites.clone(),
            cases: cases.into(),
            refutations: refutations.clone(),
            shows_search: options.shows_search,
            oracle: repairer.trial.oracle(),
            shortcuts: options.shortcuts,
            starts_warm: program.starts_warm,
            initialised: program.initialised.clone(),
            time_left: repairer.time_left(),
        };
        let explorer = job.prepare(program.clone(), repairer.machine, repairer.host).await?;
        let queue = Queue::new(sites, options.schemas as usize);
        Ok(Self { program: program.clone(), after, queue, explorer, refutations })
    }

    /// Whether a failing test passes if the statement's condition goes the other way just once.
    pub async fn is_critical(&mut self, repairer: &mut Repairer<'_>, statement: Statement) -> Result<bool, Error> {
        let (explorer, host) = (&mut self.explorer, repairer.host);
        let Some(ranked) = explorer.job.sites.flipping(&self.program, host, statement).await? else { return Ok(false) };
        let Some(code) = explorer.compile(host, &ranked).await? else { return Ok(false) };
        let mut attempt = Attempt { machine: repairer.machine, host, site: &ranked.site, code: &code };
        explorer.is_critical(&mut attempt, &ranked.sketch).await
    }

    pub fn suspect(&self, statement: Statement) -> Suspect {
        self.explorer.job.sites.suspect(&self.program, statement, &self.after)
    }

    /// No sketch that is left costs less than this.
    pub fn frontier(&self) -> Option<Cost> {
        self.queue.frontier()
    }

    /// Decides sketches that cost no more than `limit`, for one turn.
    pub async fn advance(&mut self, repairer: &mut Repairer<'_>, limit: Cost) -> Result<Vec<Plausible>, Error> {
        let (program, host) = (&self.program.clone(), repairer.host);
        self.explorer.job.refutations.clone_from(&self.refutations);
        let job = SketchJob { time_left: repairer.time_left(), ..self.explorer.job.clone() };
        let (mut work, mut ahead, mut found) = (SharedWork::new(host, program, job), self.queue.clone(), Vec::new());
        let is_due = |queue: &Queue| queue.frontier().is_some_and(|frontier| frontier <= limit);
        for _ in 0..LONGEST_TURN {
            let has_cure = found.iter().any(|it: &Plausible| it.promise == Promise::Cure);
            if !is_due(&self.queue) || has_cure || repairer.must_stop() {
                break;
            }
            let Some((_, sketch)) = self.queue.pop(program, host).await? else { continue };
            while work.wants_more() && is_due(&ahead) {
                ahead.pop(program, host).await?.into_iter().for_each(|(id, _)| work.push(id));
            }
            let perform = async |id, _| SketchJob::perform(&mut self.explorer, id, repairer.machine, host).await;
            let evaluation = work.next(perform).await?.unwrap_or_default();
            found.extend(self.take(repairer, &sketch, evaluation));
        }
        self.explorer.prefixes.rest();
        Ok(found)
    }

    /// Searches only the holes that the user wrote.
    pub async fn fill(&mut self, repairer: &mut Repairer<'_>, draft: &Draft) -> Result<Vec<Plausible>, Error> {
        let unfit = || {
            Error::Refused(
                "A hole (??) must stand for a value, a condition, a statement, or an operator on numbers.".into(),
            )
        };
        let sketches = draft.program.query(repairer.host, |compiler| self.explorer.job.sites.of_draft(compiler, draft));
        let mut cures = Vec::<Plausible>::new();
        for (tried, sketch) in sketches.await?.ok_or_else(unfit)?.into_iter().enumerate() {
            let is_outdone = cures.iter().any(|cure| cure.step.cost + MARGIN_OF_A_DRAFT < sketch.priority);
            if repairer.is_late() || is_outdone && tried >= FIRST_WAYS_OF_A_DRAFT {
                break;
            }
            let evaluation = evaluate(&mut self.explorer, &sketch, repairer.machine, repairer.host).await?;
            cures.extend(self.take(repairer, &sketch, evaluation).into_iter().filter(|it| it.promise == Promise::Cure));
        }
        Ok(cures)
    }

    /// Counts a sketch, and tells of it.
    fn take(&mut self, repairer: &mut Repairer, ranked: &RankedSketch, evaluation: Evaluation) -> Vec<Plausible> {
        let (Evaluation { candidates, statistics, refuters, outcome }, statement) = (evaluation, ranked.site.statement);
        repairer.statistics += statistics;
        self.note_refuters(refuters);
        let mut suspect = self.suspect(statement);
        if ranked.site.is_draft() {
            suspect.text = "Your holes (??)".into();
        }
        let explored = |sketch| Explored { suspect, schema: ranked.sketch.schemas(), sketch };
        (repairer.progress)(RepairProgress {
            statistics: repairer.statistics,
            location: Some(self.program.location(statement)),
            sketch: ranked.line(&self.program, Filling::QuestionMarks),
            explored: outcome.map(explored).map(Box::new),
        });
        candidates
    }

    fn note_refuters(&mut self, cases: BTreeSet<usize>) {
        cases.into_iter().for_each(|case| self.refutations[case] += 1);
    }
}
