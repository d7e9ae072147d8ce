//! One test on one sketch. At a hole, the run forks once for each value that its candidates give there, and it
//! backtracks by rolling back.

use std::collections::BTreeSet;

use darn_runner::{Error, Execution, Host, Machine};
use darn_vm::{Stop, Value, Vm};

use super::explore::Explorer;
use super::job::SketchJob;
use super::region::{Region, Split};
use crate::cases::Case;
use crate::oracle::Shortfall;
use crate::sketch::{Outcome, Sketch};

/// Candidates evaluated between two looks at the host. An arrival at a hole costs about as much as ten.
const EVALUATIONS_PER_PAUSE: u64 = 100_000;

pub struct Run<'r> {
    pub explorer: &'r Explorer,
    pub sketch: &'r Sketch,
    pub case: &'r Case,
    pub start: State,
    /// The step count, and the number of arrivals at holes, at which a run counts as endless.
    pub limit: u64,
    pub most_arrivals: u64,
}

#[derive(Clone)]
pub struct State {
    pub execution: Execution,
    /// The bytes that its checkpoint holds, with those of the forks that lead to it.
    pub held: usize,
}

/// What the runs of one sketch have taken.
#[derive(Default)]
pub struct Effort {
    pub runs: u64,
    pub holes_reached: BTreeSet<usize>,
}

impl State {
    /// The present state, if there is room for it beside checkpoints that hold `held` bytes.
    pub fn if_affordable(vm: &mut Vm, execution: &Execution, held: usize, allowance: usize) -> Option<Self> {
        let cost = vm.checkpoint_cost();
        let held = held + cost.now;
        (held + cost.later <= allowance).then(|| Self { execution: execution.advanced(vm), held })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Passed,
    Failed(Shortfall),
    Endless,
}

/// A run that is yet to be made.
struct Fork {
    from: State,
    region: Region,
    /// The hole that `from` stopped at, and what to fill it with.
    answer: Option<(usize, Outcome)>,
    arrivals: u64,
}

impl Run<'_> {
    /// The parts of a region, each with how its run ended. `None` if time ran out.
    pub async fn all_forks(
        &self,
        machine: &mut Machine,
        host: &dyn Host,
        region: Region,
        effort: &mut Effort,
    ) -> Result<Option<Vec<(Region, End)>>, Error> {
        let mut forks = vec![self.afresh(region)];
        let mut ends = Vec::new();
        while let Some(fork) = forks.pop() {
            effort.runs += 1;
            ends.extend(self.follow(machine, host, fork, &mut forks, effort).await?);
            host.pause().await;
            if host.now() >= self.explorer.deadline {
                return Ok(None);
            }
        }
        Ok(Some(ends))
    }

    fn afresh(&self, region: Region) -> Fork {
        Fork { from: self.start.clone(), region, answer: None, arrivals: 0 }
    }

    /// Runs to the end with the first value at each hole, and leaves the other values in `forks`.
    async fn follow(
        &self,
        machine: &mut Machine,
        host: &dyn Host,
        fork: Fork,
        forks: &mut Vec<Fork>,
        effort: &mut Effort,
    ) -> Result<Option<(Region, End)>, Error> {
        let Fork { from: State { execution, mut held }, mut region, mut answer, mut arrivals } = fork;
        let (SketchJob { oracle, shortcuts, .. }, allowance) = (&self.explorer.job, self.explorer.checkpoint_allowance);
        let mut evaluations = 0;
        execution.restore(&mut machine.vm);
        while answer.is_none_or(|(id, outcome)| self.fill(&mut machine.vm, id, outcome)) {
            let (id, operands) = match execution.run(machine, host, self.limit).await? {
                Stop::Hole { id, operands } if arrivals < self.most_arrivals => (id as usize, operands),
                Stop::Hole { .. } | Stop::Paused => return Ok(Some((region, End::Endless))),
                stop => {
                    let shortfall = oracle.shortfall(self.case, &execution, &stop, &machine.vm);
                    return Ok(Some((region, shortfall.map_or(End::Passed, End::Failed))));
                }
            };
            let Some(hole) = self.sketch.holes.get(id) else { break };
            effort.holes_reached.insert(id);
            arrivals += 1;
            evaluations += region.width(id) + 10;
            let outcome;
            (region, outcome) = match region.split(id, hole, &operands, machine.vm.objects(), shortcuts.value_pruning) {
                Split::Whole(region, outcome) => (region, outcome),
                Split::Parts(mut parts) => {
                    parts.retain(|(_, outcome)| !matches!(outcome, Outcome::Invalid));
                    parts.reverse();
                    let Some(first) = parts.pop() else { return Ok(None) };
                    let here = (shortcuts.checkpoints && !parts.is_empty())
                        .then(|| State::if_affordable(&mut machine.vm, &execution, held, allowance))
                        .flatten();
                    held = here.as_ref().map_or(held, |here| here.held);
                    forks.extend(parts.into_iter().map(|(region, outcome)| match &here {
                        Some(here) => Fork { from: here.clone(), region, answer: Some((id, outcome)), arrivals },
                        None => self.afresh(region),
                    }));
                    first
                }
            };
            answer = Some((id, outcome));
            if evaluations > EVALUATIONS_PER_PAUSE {
                evaluations = 0;
                host.pause().await;
            }
        }
        Ok(Some((region, End::Failed(Shortfall::ENDLESS))))
    }

    /// Says whether the run can go on.
    fn fill(&self, vm: &mut Vm, id: usize, outcome: Outcome) -> bool {
        match outcome {
            Outcome::Value(value) => vm.fill_hole(value),
            Outcome::Text(leaf) => {
                let string = vm.string_literal(self.sketch.holes[id].text(leaf));
                vm.fill_hole(Value::Ref(string))
            }
            Outcome::DivisionByZero => vm.throw_from_hole("java/lang/ArithmeticException", Some("/ by zero")),
            Outcome::Invalid => false,
        }
    }
}
