//! Decides all candidates of one sketch.
//!
//! The first test starts with every candidate in one [`Region`], and [runs](super::run) divide it. Only the parts that
//! pass go on to the next test.

use std::cmp::Reverse;
use std::time::Duration;

use darn_protocol::Verdict;
use darn_runner::{Error, Host, Machine, Program};
use darn_text::apply_edits;

use super::job::{Promise, SketchJob};
use super::patience::{self, Stage};
use super::prefix::{Code, Prefixes, Unstarted};
use super::region::Region;
use super::run::{Effort, End, Run};
use super::sites::{OpenSite, RankedSketch};
use crate::cases::Case;
use crate::oracle::Shortfall;
use crate::sketch::{Filling, Sketch};

/// A test that failed early says little about how long its right run is. So a candidate that has passed this many tests
/// is not dropped for running long in one.
const TRUSTED_AFTER: usize = 3;
/// A candidate that takes a failing test further from passing than this is no first step.
const WORST_GAIN: f64 = -0.5;
/// The checkpoints' allowance is this part of the heap limit, but no less than this.
const SHARE_OF_HEAP: usize = 8;
const LEAST_ALLOWANCE: usize = 16 << 20;
/// A sketch is tried on so many witnesses. The others are left to validation.
const MOST_WITNESSES: usize = 40;

pub struct Survivor {
    pub region: Region,
    /// How many tests it did not finish within the search's patience.
    pub unfinished: u32,
    pub promise: Promise,
}

pub struct Refuted {
    pub region: Region,
    pub case: usize,
    pub is_endless: bool,
}

/// What the tests have made of a sketch's candidates.
pub struct Decision {
    pub sketch: Sketch,
    pub survivors: Vec<Survivor>,
    /// These may be among the survivors too, as first steps.
    pub refuted: Vec<Refuted>,
    pub effort: Effort,
    /// Whether every candidate is known to pass or to fail.
    pub is_complete: bool,
}

/// A sketch that has been compiled, and what it takes to run it.
pub struct Attempt<'a> {
    pub machine: &'a mut Machine,
    pub host: &'a dyn Host,
    pub site: &'a OpenSite,
    pub code: &'a Code,
}

pub struct Explorer {
    pub(super) job: SketchJob,
    pub(super) program: Program,
    pub(super) deadline: Duration,
    /// The bytes that the checkpoints of a run's forks may hold, and as many again those of the prefixes. Beyond that,
    /// runs are repeated from further back. So a search needs little more memory than its program may use.
    pub(super) checkpoint_allowance: usize,
    pub(super) usual_steps: u64,
    pub(super) prefixes: Prefixes,
}

impl Decision {
    pub fn new(sketch: Sketch, effort: Effort) -> Self {
        Self { sketch, survivors: Vec::new(), refuted: Vec::new(), effort, is_complete: false }
    }

    pub fn has_cure(&self) -> bool {
        self.survivors.iter().any(|survivor| survivor.promise == Promise::Cure)
    }

    pub fn candidates(&self) -> u64 {
        let regions = self.refuted.iter().map(|it| &it.region);
        let passing = self.survivors.iter().filter(|it| it.promise == Promise::Cure).map(|it| &it.region);
        match self.is_complete {
            true => self.sketch.size(&self.effort.holes_reached),
            false => regions.chain(passing).map(|it| it.size(&self.sketch, &self.effort.holes_reached)).sum(),
        }
    }
}

impl Explorer {
    pub(super) fn new(job: SketchJob, program: Program, machine: &Machine, host: &dyn Host) -> Self {
        let heap = machine.vm.heap_allowance().min((program.settings.heap_megabytes as usize) << 20);
        Self {
            deadline: host.now() + job.time_left,
            checkpoint_allowance: (heap / SHARE_OF_HEAP).max(LEAST_ALLOWANCE),
            usual_steps: patience::usual_steps(&job.cases),
            prefixes: Prefixes::default(),
            job,
            program,
        }
    }

    /// `None` if it has errors.
    pub(super) async fn compile(&self, host: &dyn Host, ranked: &RankedSketch) -> Result<Option<Code>, Error> {
        let (program, file) = (&self.program, ranked.site.statement.file);
        let edit = ranked.edit(program, Filling::Calls);
        if let Some(mut alone) = program.query(host, |compiler| compiler.method_variant(file, &edit)).await? {
            return Ok(alone.classes.pop().filter(|_| !alone.has_errors()).map(Code::Method));
        }
        let text = apply_edits(&program.source(file).text, &[edit]);
        let variant = program.query(host, |compiler| compiler.variant(file, &text)).await?;
        Ok(variant.filter(|variant| !variant.has_errors()).map(|mut variant| {
            variant.classes.retain(|class| program.class(&class.name).is_none_or(|old| old.bytes != class.bytes));
            Code::Classes(variant.classes)
        }))
    }

    /// Compiles a sketch, and runs the tests on it. Synthesis may give it several sets of candidates in turn, and
    /// there are none if it has errors.
    pub(super) async fn explore(
        &mut self,
        machine: &mut Machine,
        host: &dyn Host,
        ranked: &RankedSketch,
    ) -> Result<Vec<Decision>, Error> {
        let Some(code) = self.compile(host, ranked).await? else { return Ok(Vec::new()) };
        let mut attempt = Attempt { machine, host, site: &ranked.site, code: &code };
        match ranked.sketch.holes.iter().position(|hole| hole.grammar.is_some()) {
            Some(id) => self.synthesise(&mut attempt, &ranked.sketch, id).await,
            None => Ok(vec![self.decide(&mut attempt, ranked.sketch.clone(), u64::MAX).await?]),
        }
    }

    /// What is undecided after `most_runs` of one test is dropped.
    pub(super) async fn decide(
        &mut self,
        Attempt { machine, host, site, code }: &mut Attempt<'_>,
        sketch: Sketch,
        most_runs: u64,
    ) -> Result<Decision, Error> {
        let (cases, mut decision) = (&*self.job.cases.clone(), Decision::new(sketch, Effort::default()));
        let Decision { sketch, refuted, effort, .. } = &mut decision;
        let failing = cases.iter().filter(|case| case.verdict == Verdict::Failed);
        let is_partial = failing.clone().any(|case| !site.is_reached_by(case));
        // Whatever mends one test may mend many, which only validation shows.
        let (promise, failing) = (if is_partial { Promise::Gain(100) } else { Promise::Cure }, failing.count().max(1));
        let regions = match self.job.shortcuts.laziness {
            true => vec![Region::whole(sketch)],
            false => Region::whole(sketch).choices(sketch).iter().map(|it| Region::of_choice(it)).collect(),
        };
        let mut alive = Vec::from_iter(regions.into_iter().map(|region| Survivor { region, unfinished: 0, promise }));
        let (mut set_aside, mut passed) = (Vec::new(), 0);
        let order = self.order(site);
        let screen = self.screen(site, &order);
        for index in screen.into_iter().chain(order.into_iter().filter(|&index| Some(index) != screen)) {
            if alive.is_empty() {
                break;
            }
            let stage = match passed {
                0 if Some(index) == screen => Stage::Screening,
                0 => Stage::first(sketch),
                _ => Stage::After(passed),
            };
            let (case, start) = match self.start(machine, *host, site, code, index, stage).await? {
                Ok(start) => (&cases[index], start),
                Err(Unstarted::Skipped) => continue,
                Err(Unstarted::Refused) => return Ok(decision),
            };
            let run = Run { most_runs, ..Run::new(self, sketch, case, &start) };
            let is_trusted = case.verdict == Verdict::Failed && passed >= TRUSTED_AFTER;
            let may_run_long = passed > 0 && (case.cutoff.is_some() || is_trusted);
            for Survivor { region, unfinished, promise } in std::mem::take(&mut alive) {
                let Some(ends) = run.all_forks(machine, *host, region, effort).await? else { return Ok(decision) };
                for (region, end) in ends {
                    let first_step = match (end, case.verdict) {
                        (End::Passed, _) => {
                            alive.push(Survivor { region, unfinished, promise });
                            continue;
                        }
                        // Validation will give it the whole work budget.
                        (End::Endless, _) if may_run_long => {
                            alive.push(Survivor { region, unfinished: unfinished + 1, promise });
                            continue;
                        }
                        (End::Failed(after), _) if passed == 0 => progress(start.shortfall, after, failing),
                        (_, Verdict::Failed | Verdict::Unfinished) if passed > 0 => Some(Promise::Gain(100)),
                        (End::Failed(_), _) if promise == Promise::Cure && passed > 0 => Some(Promise::Trade),
                        _ => None,
                    };
                    set_aside.extend(first_step.map(|promise| Survivor {
                        region: region.clone(),
                        unfinished,
                        promise,
                    }));
                    refuted.push(Refuted { region, case: index, is_endless: end == End::Endless });
                }
            }
            passed += usize::from(Some(index) != screen);
        }
        alive.extend(set_aside);
        Ok(Decision { survivors: alive, is_complete: most_runs == u64::MAX, ..decision })
    }

    /// Most wrong candidates of a loop never end, and how long a right one takes is known only of a test that passes.
    /// So the shortest such test that goes round the loop runs before all others, with little patience.
    fn screen(&self, site: &OpenSite, order: &[usize]) -> Option<usize> {
        let (cases, first) = (&self.job.cases, &self.job.cases[*order.first()?]);
        let is_short = |case: &Case| first.ran_away || case.steps <= first.steps + first.steps / 2;
        let is_fit = |case: &Case| case.verdict == Verdict::Passed && site.arrivals_in(case) > 1 && is_short(case);
        let fit = order.iter().copied().filter(|&index| first.verdict.is_failing() && is_fit(&cases[index]));
        fit.min_by_key(|&index| cases[index].steps)
    }

    /// The cases that reach the site. Failing ones come first, since they decide the most. Of the others, those come
    /// first that have refuted the most. Among equals it is the shortest.
    pub(super) fn order(&self, site: &OpenSite) -> Vec<usize> {
        let SketchJob { cases, refutations, .. } = &self.job;
        let reaches = |case: &Case| case.verdict != Verdict::Skipped && site.is_reached_by(case);
        let mut order: Vec<usize> = (0..cases.len()).filter(|&index| reaches(&cases[index])).collect();
        let any_failed = order.iter().any(|&index| cases[index].verdict == Verdict::Failed);
        order.sort_by_key(|&index| match &cases[index] {
            Case { verdict: Verdict::Passed, steps, .. } => (2, Reverse(refutations[index]), *steps),
            Case { verdict: Verdict::Unfinished, .. } if any_failed => (3, Reverse(0), 0),
            Case { ran_away: true, .. } => (1, Reverse(0), 0),
            Case { steps, .. } => (0, Reverse(0), *steps),
        });
        let mut witnesses = 0;
        order.retain(|&index| {
            witnesses += usize::from(cases[index].is_witness);
            !cases[index].is_witness || witnesses <= MOST_WITNESSES
        });
        order
    }
}

/// What a candidate promises that fails the first test, one of so many `failing`.
fn progress(before: Option<Shortfall>, after: Shortfall, failing: usize) -> Option<Promise> {
    let before = before.filter(|before| before.fingerprint != after.fingerprint && after != Shortfall::ENDLESS)?;
    let gain = Shortfall::gain(before, Some(after)) / (failing as f64).sqrt();
    (gain > WORST_GAIN).then(|| Promise::Gain((100.0 * gain).ceil() as u8))
}
