//! Runs the original and the cures on inputs that nobody gave, and notes what speaks against each.

mod features;
mod inputs;
mod invariants;
mod oddities;
mod probes;
mod variation;
mod waste;

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

use darn_protocol::{Check, Ending};
use darn_runner::{EntryPoint, Error, Execution, Instrumentation, Program, Statement, Transcript};
use darn_vm::Stop;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use self::features::{of_cure, of_nothing};
pub use self::inputs::Inputs;
pub use self::probes::{changed, seeds, varied_text};
pub use self::variation::{Change, Variation};
use crate::agenda::Cure;
use crate::cases::Tested;
use crate::ranker::Feature;
use crate::repairer::Repairer;

/// A probe counts as endless after this many times the steps of the longest test, or at least after so many.
const SLACK: u64 = 10;
const FEWEST_STEPS: u64 = 300_000;
const MOST_STEPS: u64 = 5_000_000;
/// A version's further probes are left out once it has taken so many steps.
const STEPS_PER_VERSION: u64 = 25_000_000;
const FEWEST_PROBES: usize = 8;
const MOST_BYTES: usize = 4000;

/// A run or a call with no expectation.
#[derive(Clone)]
pub struct Probe {
    pub check: Check,
    entry: EntryPoint,
    /// It is the very input of a test or a check.
    pub is_given: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Normal,
    /// It wants more input than there is. That may be the probe's fault.
    Starved,
    Thrown,
    Endless,
    /// There was no time for it.
    Unknown,
}

/// What one version did with one probe.
#[derive(Clone)]
pub struct Observation {
    pub end: End,
    /// The console, or the call's result.
    pub shown: String,
    /// The same without what was typed.
    printed: String,
    result: u64,
    bytes_read: usize,
    /// Equal for runs that entered the same statements.
    path: u64,
}

impl Observation {
    pub fn agrees(&self, other: &Self) -> bool {
        let is_unknown = self.end == End::Unknown || other.end == End::Unknown;
        is_unknown || self.end == other.end && (self.end != End::Normal || self.result == other.result)
    }

    fn has_failed(&self) -> bool {
        matches!(self.end, End::Thrown | End::Endless)
    }
}

/// What one version did with them all.
#[derive(Clone, Default)]
pub struct Behaviour {
    pub observations: Vec<Observation>,
    entered: BTreeSet<Statement>,
}

impl Behaviour {
    /// The share of the probes on which the two differ.
    pub fn difference(&self, other: &Self) -> f64 {
        let pairs = self.observations.iter().zip(&other.observations);
        pairs.filter(|(a, b)| !a.agrees(b)).count() as f64 / self.observations.len().max(1) as f64
    }
}

#[derive(Default)]
pub struct Evidence {
    pub probes: Vec<Probe>,
    pub original: Behaviour,
    /// One for each cure.
    pub cures: Vec<Behaviour>,
    /// One for each cure.
    excesses: Vec<[(Feature, f64); 3]>,
    /// Whether the original throws or runs away, in a test or with a probe.
    has_crashed: bool,
    /// Whether a test misses an exception. Few inputs are meant to have it.
    must_throw: bool,
}

/// The probes of one search, and what has been seen of them. Cures are weighed more than once.
#[derive(Default)]
pub struct Notes {
    /// The identity of the cure that the probes were made for.
    made_for: Option<u64>,
    probes: Vec<Probe>,
    original: Behaviour,
    cures: FxHashMap<u64, Behaviour>,
}

impl Evidence {
    /// Whether there are enough probes for agreeing on them to mean something.
    pub fn is_telling(&self) -> bool {
        self.probes.iter().filter(|probe| !probe.is_given).count() >= FEWEST_PROBES
    }

    /// `original` compiles. There is at least one cure.
    pub async fn gather(
        repairer: &mut Repairer<'_>,
        original: Tested<'_>,
        cures: &[Cure],
        notes: &mut Notes,
    ) -> Result<Self, Error> {
        let ended = cures[0].version.cases.iter().filter(|case| !case.ran_away && !case.is_witness);
        let budget = (SLACK * ended.map(|case| case.steps).max().unwrap_or(0)).clamp(FEWEST_STEPS, MOST_STEPS);
        // A large project's classes take long to initialise, so its probes start where a test has ended.
        let primer = original.cases.iter().filter(|case| repairer.is_large && !case.ran_away && !case.is_witness);
        let primer = primer.filter_map(|case| case.entry.as_ref()).find(|entry| matches!(entry, EntryPoint::Test(_)));
        if notes.made_for != Some(cures[0].identity()) {
            let probes = probes::make(repairer, &cures[0]).await?;
            let original = observe(repairer, original.program, primer, &probes, budget).await?;
            *notes = Notes { made_for: Some(cures[0].identity()), probes, original, cures: FxHashMap::default() };
        }
        let (probes, mut evidence) =
            (notes.probes.clone(), Self { original: notes.original.clone(), ..Self::default() });
        for cure in cures {
            evidence.cures.push(match notes.cures.entry(cure.identity()) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(entry) => {
                    entry.insert(observe(repairer, &cure.version.program, primer, &probes, budget).await?).clone()
                }
            });
        }
        // To throw what a test asks for is a result like any other.
        let clues = repairer.trial.clues(original.program, original.cases);
        let demanded = Vec::from_iter(clues.exceptions.iter().filter_map(|name| name.rsplit('.').next()));
        for observation in evidence.cures.iter_mut().chain([&mut evidence.original]).flat_map(|it| &mut it.observations)
        {
            if observation.shown.strip_prefix("throws ").is_some_and(|name| demanded.contains(&name)) {
                observation.end = End::Normal;
            }
        }
        evidence.must_throw = !demanded.is_empty();
        let has_test_crashed = clues.ran_away || clues.has_crashed && !evidence.must_throw;
        evidence.has_crashed = has_test_crashed || evidence.original.observations.iter().any(Observation::has_failed);
        // An input that no version can do anything with is no input of this program.
        let all = || evidence.cures.iter().chain([&evidence.original]);
        let is_valid =
            Vec::from_iter((0..probes.len()).map(|at| all().any(|it| it.observations[at].end == End::Normal)));
        for behaviour in evidence.cures.iter_mut().chain([&mut evidence.original]) {
            behaviour.observations = kept(std::mem::take(&mut behaviour.observations), &is_valid);
        }
        evidence.probes = kept(probes, &is_valid);
        Ok(Self { excesses: invariants::excesses(&evidence), ..evidence })
    }
}

fn kept<T>(items: Vec<T>, is_kept: &[bool]) -> Vec<T> {
    items.into_iter().zip(is_kept).filter_map(|(item, is_kept)| is_kept.then_some(item)).collect()
}

async fn observe(
    repairer: &mut Repairer<'_>,
    program: &Program,
    primer: Option<&EntryPoint>,
    probes: &[Probe],
    budget: u64,
) -> Result<Behaviour, Error> {
    let (machine, host, mut behaviour, mut steps) = (&mut *repairer.machine, repairer.host, Behaviour::default(), 0);
    let mut primed = None;
    if let Some(entry) = primer.filter(|_| !probes.is_empty()) {
        let execution = Execution::start(machine, program, entry, Instrumentation::Coverage)?;
        execution.run(machine, host, machine.limit(program.settings.test_budget)).await?;
        primed = Some(execution.advanced(&mut machine.vm));
    }
    for Probe { entry, .. } in probes {
        if steps > STEPS_PER_VERSION {
            behaviour.observations.push(Observation {
                end: End::Unknown,
                shown: String::new(),
                printed: String::new(),
                result: 0,
                bytes_read: 0,
                path: 0,
            });
            continue;
        }
        let execution = match primed.as_ref().filter(|_| matches!(entry, EntryPoint::Call(_))) {
            Some(primed) => {
                primed.restore(&mut machine.vm);
                Execution::start_loaded(&mut machine.vm, program, entry)
            }
            None => Execution::start(machine, program, entry, Instrumentation::Coverage)?,
        };
        machine.vm.take_coverage();
        let first_step = machine.vm.steps();
        let stop = execution.run(machine, host, machine.limit(Some(budget))).await?;
        let (coverage, vm) = (machine.take_coverage(program), &machine.vm);
        let end = match execution.ending(vm, &stop) {
            _ if stop == Stop::Paused => End::Endless,
            Ending::Exited { .. } => End::Normal,
            Ending::WaitingForInput => End::Starved,
            Ending::Threw { .. } if vm.input_ends_met() > 0 => End::Starved,
            _ => End::Thrown,
        };
        let (mut shown, mut printed) = match darn_checks::shown(vm) {
            Some(shown) => (shown.clone(), shown),
            None if end == End::Endless => Default::default(),
            None => {
                let transcript = Transcript::of(vm);
                (transcript.text(), transcript.printed())
            }
        };
        let result = FxBuildHasher.hash_one(Vec::from_iter(printed.trim_end().lines().map(str::trim_end)));
        for text in [&mut shown, &mut printed] {
            text.truncate(text.floor_char_boundary(MOST_BYTES));
        }
        let path = path(coverage.keys());
        behaviour.observations.push(Observation { end, shown, printed, result, bytes_read: vm.input_len(), path });
        behaviour.entered.extend(coverage.into_keys());
        steps += vm.steps() - first_step;
        host.pause().await;
    }
    repairer.statistics.probed += probes.len() as u64;
    Ok(behaviour)
}

fn path<'s>(statements: impl Iterator<Item = &'s Statement>) -> u64 {
    FxBuildHasher.hash_one(Vec::from_iter(statements))
}
