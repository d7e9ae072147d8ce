//! Decides all candidates of one sketch.
//!
//! The first test starts with every candidate in one [`Region`], and [runs](super::run) divide it. Only the parts that
//! pass go on to the next test.

use std::rc::Rc;
use std::time::Duration;

use darn_classlib::ClassFile;
use darn_protocol::{RepairStatistics, Verdict};
use darn_runner::{EntryPoint, Error, Execution, Host, Instrumentation, Machine, Program};
use darn_vm::{Stop, Vm};
use rustc_hash::FxHashMap;

use super::job::{Promise, SketchJob};
use super::patience::{self, Patience};
use super::region::Region;
use super::run::{Effort, End, Run, State};
use super::sites::{OpenSite, RankedSketch};
use crate::cases::Case;
use crate::oracle::Shortfall;
use crate::sketch::Filling;

/// They are thrown away when there are this many, or when they hold more than their allowance.
const MOST_PREFIXES: usize = 400;
/// A test that failed early says little about how long its right run is. So a candidate that has passed this many tests
/// is not dropped for running long in one.
const TRUSTED_AFTER: usize = 3;
/// A candidate that takes a failing test further from passing than this is no first step.
const WORST_GAIN: f64 = -0.5;
/// The checkpoints' allowance is this part of the heap limit, but no less than this.
const SHARE_OF_HEAP: usize = 8;
const LEAST_ALLOWANCE: usize = 16 << 20;
const MOST_HELD_AT_REST: usize = 1 << 20;

pub struct Survivor {
    pub region: Region,
    /// How many tests it did not finish within the search's patience.
    pub unfinished: u32,
    pub promise: Promise,
}

pub struct Explorer {
    pub(super) job: SketchJob,
    pub(super) program: Program,
    pub(super) deadline: Duration,
    /// The bytes that the checkpoints of a run's forks may hold, and as many again those of the prefixes. Beyond that,
    /// runs are repeated from further back. So a search needs little more memory than its program may use.
    pub(super) checkpoint_allowance: usize,
    usual_steps: u64,
    prefixes: FxHashMap<PrefixKey, Option<Rc<Prefix>>>,
    /// The bytes that their checkpoints hold.
    held: usize,
}

/// A case, and a site's entry.
type PrefixKey = (usize, Option<(String, String)>);

/// The part of a test that no sketch of one method can change.
struct Prefix {
    start: State,
    /// Just before the method is first entered, unless the heap is too large by then.
    entering: Option<State>,
    entered_at: u64,
    /// What the unchanged program takes from there on.
    steps: u64,
    shortfall: Option<Shortfall>,
}

impl Explorer {
    pub(super) fn new(job: SketchJob, program: Program, machine: &Machine, host: &dyn Host) -> Self {
        let heap = machine.vm.heap_allowance().min((program.settings.heap_megabytes as usize) << 20);
        Self {
            deadline: host.now() + job.time_left,
            checkpoint_allowance: (heap / SHARE_OF_HEAP).max(LEAST_ALLOWANCE),
            usual_steps: patience::usual_steps(&job.cases),
            prefixes: FxHashMap::default(),
            held: 0,
            job,
            program,
        }
    }

    /// Between its turns, while other versions have theirs, it holds little memory.
    pub(super) fn rest(&mut self) {
        if self.held > MOST_HELD_AT_REST {
            self.prefixes.clear();
            self.held = 0;
        }
    }

    /// Compiles a sketch, and runs the tests on it.
    pub(super) async fn explore(
        &mut self,
        machine: &mut Machine,
        host: &dyn Host,
        ranked: &RankedSketch,
        statistics: &mut RepairStatistics,
    ) -> Result<Vec<Survivor>, Error> {
        statistics.sketches += 1;
        let (file, text) = (ranked.site.statement.file, ranked.text(&self.program, Filling::Calls));
        let variant = self.program.query(host, |compiler| compiler.variant(file, &text)).await?;
        let Some(variant) = variant.filter(|variant| !variant.has_errors()) else { return Ok(Vec::new()) };
        statistics.compiled += 1;
        let mut effort = Effort::default();
        let survivors = self.run_cases(machine, host, ranked, &variant.classes, &mut effort).await?;
        statistics.executed += effort.runs;
        if survivors.is_some() {
            statistics.candidates = statistics.candidates.saturating_add(ranked.sketch.space(&effort.holes_reached));
        }
        Ok(survivors.unwrap_or_default())
    }

    /// `None` if time ran out, or the VM refuses the classes.
    async fn run_cases(
        &mut self,
        machine: &mut Machine,
        host: &dyn Host,
        RankedSketch { site, sketch, .. }: &RankedSketch,
        classes: &[ClassFile],
        effort: &mut Effort,
    ) -> Result<Option<Vec<Survivor>>, Error> {
        let cases = &*self.job.cases.clone();
        let failing = cases.iter().filter(|case| case.verdict == Verdict::Failed);
        let is_partial = failing.clone().any(|case| !site.is_reached_by(case));
        // Whatever mends one test may mend many, which only validation shows.
        let (promise, failing) = (if is_partial { Promise::Gain(100) } else { Promise::Cure }, failing.count().max(1));
        let whole = Region::whole(sketch);
        let regions = if self.job.shortcuts.laziness {
            vec![whole]
        } else {
            whole.choices(sketch).iter().map(|it| Region::of_choice(it)).collect()
        };
        let mut alive: Vec<Survivor> =
            regions.into_iter().map(|region| Survivor { region, unfinished: 0, promise }).collect();
        let mut set_aside = Vec::new();
        let mut passed = 0;
        for index in order(cases, site) {
            let case = &cases[index];
            let Some(entry) = case.entry.as_ref().filter(|_| !alive.is_empty()) else { continue };
            let Some(prefix) = self.prefix(machine, host, index, entry, site).await? else { continue };
            let Some(start) = self.begin(&mut machine.vm, &prefix, classes) else { return Ok(None) };
            let patience = Patience::new(case, site.statement, prefix.steps, self.usual_steps, passed);
            // The limit counts from the method's entry, wherever the run begins.
            let limit = prefix.entered_at + patience.steps.min(self.program.settings.test_budget.unwrap_or(u64::MAX));
            let run = Run { explorer: self, sketch, case, start, limit, most_arrivals: patience.arrivals };
            let is_trusted = case.verdict == Verdict::Failed && passed >= TRUSTED_AFTER;
            let may_run_long = case.cutoff.is_some() || is_trusted;
            for Survivor { region, unfinished, promise } in std::mem::take(&mut alive) {
                let Some(ends) = run.all_forks(machine, host, region, effort).await? else { return Ok(None) };
                for (region, end) in ends {
                    match (end, case.verdict) {
                        (End::Passed, _) => alive.push(Survivor { region, unfinished, promise }),
                        (End::Failed(after), _) if passed == 0 && after != Shortfall::ENDLESS => {
                            let changed = prefix.shortfall.filter(|before| before.fingerprint != after.fingerprint);
                            let gain =
                                changed.map(|before| Shortfall::gain(before, Some(after)) / (failing as f64).sqrt());
                            let promise = gain
                                .filter(|&gain| gain > WORST_GAIN)
                                .map(|gain| Promise::Gain((100.0 * gain).ceil() as u8));
                            set_aside.extend(promise.map(|promise| Survivor { region, unfinished, promise }));
                        }
                        _ if passed == 0 => {}
                        // Validation will give it the whole work budget.
                        (End::Endless, _) if may_run_long => {
                            alive.push(Survivor { region, unfinished: unfinished + 1, promise })
                        }
                        (_, Verdict::Failed | Verdict::Unfinished) => {
                            set_aside.push(Survivor { region, unfinished, promise: Promise::Gain(100) })
                        }
                        _ => {}
                    }
                }
            }
            passed += 1;
        }
        alive.extend(set_aside);
        Ok(Some(alive))
    }

    /// `None` if the case behaves differently by itself, and so is left to validation.
    async fn prefix(
        &mut self,
        machine: &mut Machine,
        host: &dyn Host,
        index: usize,
        entry: &EntryPoint,
        site: &OpenSite,
    ) -> Result<Option<Rc<Prefix>>, Error> {
        let key = (index, site.entry.clone());
        if let Some(known) = self.prefixes.get(&key) {
            return Ok(known.clone());
        }
        let (program, case) = (&self.program, &self.job.cases[index]);
        if self.prefixes.len() >= MOST_PREFIXES || self.held > self.checkpoint_allowance {
            self.prefixes.clear();
            self.held = 0;
        }
        let execution = Execution::start(machine, program, entry, Instrumentation::None)?;
        let start = State { execution: execution.clone(), held: 0 };
        let limit = machine.limit(program.settings.test_budget);
        let mut is_entering = true;
        if let Some((class, method)) = &site.entry {
            machine.vm.stop_before(class, method, None);
            is_entering = execution.run(machine, host, limit).await? == Stop::Entering;
        }
        let mut prefix = None;
        if is_entering {
            let entering = State::if_affordable(&mut machine.vm, &execution, 0, self.checkpoint_allowance);
            let entered_at = machine.vm.steps();
            self.held += entering.as_ref().map_or(0, |state| state.held);
            let mut shortfall = Some(Shortfall::ENDLESS);
            if !case.ran_away {
                let stop = execution.run(machine, host, limit).await?;
                shortfall = self.job.oracle.shortfall(case, &execution, &stop, &machine.vm);
            }
            let is_same_alone = shortfall.is_none() == (case.verdict == Verdict::Passed);
            let steps = machine.vm.steps() - entered_at;
            prefix = is_same_alone.then(|| Rc::new(Prefix { start, entering, entered_at, steps, shortfall }));
        }
        machine.vm.clear_stop_before();
        Ok(self.prefixes.entry(key).or_insert(prefix).clone())
    }

    /// Puts the sketch's classes in place, as late in the test as the VM allows.
    fn begin(&self, vm: &mut Vm, prefix: &Prefix, classes: &[ClassFile]) -> Option<State> {
        // Work that was dropped may have left this set.
        vm.clear_stop_before();
        let is_changed =
            |class: &&ClassFile| self.program.class(&class.name).is_none_or(|old| old.bytes != class.bytes);
        let changed = || classes.iter().filter(is_changed).map(|class| (&*class.name, class.bytes.clone()));
        let mut states = prefix.entering.iter().filter(|_| self.job.shortcuts.checkpoints).chain([&prefix.start]);
        let latest = states.find(|state| {
            state.execution.restore(vm);
            vm.define(changed()).is_ok()
        })?;
        Some(State { execution: latest.execution.advanced(vm), held: 0 })
    }
}

/// The cases that reach the site: failing ones first, since they decide the most, and among equals the shortest.
fn order(cases: &[Case], site: &OpenSite) -> Vec<usize> {
    let reaches = |case: &Case| case.verdict != Verdict::Skipped && site.is_reached_by(case);
    let mut order: Vec<usize> = (0..cases.len()).filter(|&index| reaches(&cases[index])).collect();
    let any_failed = order.iter().any(|&index| cases[index].verdict == Verdict::Failed);
    order.sort_by_key(|&index| match &cases[index] {
        Case { verdict: Verdict::Passed, steps, .. } => (2, *steps),
        Case { verdict: Verdict::Unfinished, .. } if any_failed => (3, 0),
        Case { ran_away: true, .. } => (1, 0),
        Case { steps, .. } => (0, *steps),
    });
    order
}
