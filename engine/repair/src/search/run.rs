//! One test on one sketch. At a hole, the run forks once for each value that its candidates give there, and it
//! backtracks by rolling back.

use std::cell::RefCell;
use std::collections::BTreeSet;

use darn_arithmetic::Number;
use darn_runner::{Error, Execution, Host, Machine};
use darn_vm::{Filler, Objects, Stop, Value, Vm};

use super::angel::Angel;
use super::explore::Explorer;
use super::passage::Passage;
use super::prefix::Start;
use super::region::{Region, Split};
use crate::cases::Case;
use crate::oracle::Shortfall;
use crate::sketch::{Arrival, Evaluator, Hole, Outcome, Sketch};
use crate::synthesis;

const STEPS_OF_A_QUERY: u64 = 20_000;
/// How far a proof of endlessness looks ahead.
const WINDOW: u64 = 4_000;
/// Of the arrivals before the first forced value, of those up to the last, and of all others, so many are recorded.
const MOST_EARLY_RECORDS: usize = 8;
const MOST_FORCED_RECORDS: usize = 50;
const MOST_RECORDS: usize = 20;

pub struct Run<'r> {
    pub explorer: &'r Explorer,
    pub sketch: &'r Sketch,
    pub case: &'r Case,
    pub start: &'r Start,
    /// The forks that are left after so many runs are dropped.
    pub most_runs: u64,
    pub angel: Option<Angel>,
    /// Takes the state and the value at arrivals at the angel's hole.
    pub record: Option<&'r RefCell<Vec<(synthesis::State, Number)>>>,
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
    pub steps: u64,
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

impl<'r> Run<'r> {
    pub fn new(explorer: &'r Explorer, sketch: &'r Sketch, case: &'r Case, start: &'r Start) -> Self {
        Self { explorer, sketch, case, start, most_runs: u64::MAX, angel: None, record: None }
    }

    /// The parts of a region, each with how its run ended. `None` if time ran out.
    pub async fn all_forks(
        &self,
        machine: &mut Machine,
        host: &dyn Host,
        region: Region,
        effort: &mut Effort,
    ) -> Result<Option<Vec<(Region, End)>>, Error> {
        let (mut forks, mut ends) = (vec![self.afresh(region)], Vec::new());
        let last_run = effort.runs.saturating_add(self.most_runs);
        while let Some(fork) = forks.pop().filter(|_| effort.runs < last_run) {
            fork.from.execution.restore(&mut machine.vm);
            let first_step = machine.vm.steps();
            ends.extend(self.follow(machine, host, fork, &mut forks, effort).await?);
            (effort.runs, effort.steps) = (effort.runs + 1, effort.steps + machine.vm.steps() - first_step);
            host.pause().await;
            if host.now() >= self.explorer.deadline {
                return Ok(None);
            }
        }
        Ok(Some(ends))
    }

    fn afresh(&self, region: Region) -> Fork {
        Fork { from: self.start.state.clone(), region, answer: None, arrivals: 0 }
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
        let Fork { from: State { execution, mut held }, mut region, mut answer, arrivals } = fork;
        let (job, allowance) = (&self.explorer.job, self.explorer.checkpoint_allowance);
        let mut passage = Passage::new(self, arrivals);
        while answer.is_none_or(|(id, outcome)| self.fill(&mut machine.vm, id, outcome)) {
            let mut filler = |id, operands: &[Value], objects: Objects| passage.pass(&region, id, operands, objects);
            let (stop, arrivals) = (self.advance(machine, host, &execution, &mut filler).await?, passage.arrivals);
            let (id, operands) = match stop {
                Stop::Hole { id, operands } if arrivals < self.start.patience.arrivals => (id as usize, operands),
                Stop::Hole { .. } | Stop::Paused => return Ok(Some((region, End::Endless))),
                stop => {
                    let shortfall = job.oracle.shortfall(self.case, &execution, &stop, &machine.vm);
                    return Ok(Some((region, shortfall.map_or(End::Passed, End::Failed))));
                }
            };
            let Some(hole) = self.sketch.holes.get(id) else { break };
            let mut answers = Vec::new();
            if !hole.queries.is_empty() {
                answers = ask(machine, host, &execution, hole, self.queries(&region, id, arrivals)).await?;
                if !matches!(execution.run(machine, host, u64::MAX).await?, Stop::Hole { id: Hole::FILLING, .. }) {
                    break;
                }
            }
            effort.holes_reached.insert(id);
            passage.note_stop(region.candidates(self.sketch, id).len());
            let split =
                self.split(region, id, Arrival { operands: &operands, answers: &answers }, arrivals, &machine.vm);
            let outcome;
            (region, outcome) = match split {
                Split::Whole(region, outcome) => (region, outcome),
                Split::Parts(mut parts) => {
                    passage.note_fork(id);
                    parts.retain(|(_, outcome)| !matches!(outcome, Outcome::Invalid));
                    parts.reverse();
                    let Some(first) = parts.pop() else { return Ok(None) };
                    let here = (job.shortcuts.checkpoints && !parts.is_empty())
                        .then(|| State::if_affordable(&mut machine.vm, &execution, held, allowance))
                        .flatten();
                    held = here.as_ref().map_or(held, |here| here.held);
                    forks.extend(parts.into_iter().map(|(region, outcome)| match &here {
                        Some(here) => {
                            Fork { from: here.clone(), region, answer: Some((id, outcome)), arrivals: passage.arrivals }
                        }
                        None => self.afresh(region),
                    }));
                    first
                }
            };
            answer = Some((id, outcome));
            if passage.take_pause() {
                host.pause().await;
            }
        }
        Ok(Some((region, End::Failed(Shortfall::ENDLESS))))
    }

    /// [`Stop::Paused`] means that the run has been proved endless, or has used up the search's patience.
    async fn advance(
        &self,
        machine: &mut Machine,
        host: &dyn Host,
        execution: &Execution,
        filler: &mut Filler<'_>,
    ) -> Result<Stop, Error> {
        let Start { entered_at, patience, .. } = self.start;
        if let Some(doubt) = patience.proof.map(|steps| entered_at + steps).filter(|&it| machine.vm.steps() < it) {
            let stop = execution.run_filling(machine, host, doubt, Some(filler)).await?;
            if stop != Stop::Paused {
                return Ok(stop);
            }
            let repetition = machine.query(host, |vm| vm.prove_repetition(WINDOW)).await?;
            if repetition.is_some_and(|it| it.steps.is_none_or(|steps| steps > patience.steps)) {
                return Ok(stop);
            }
        }
        execution.run_filling(machine, host, entered_at + patience.steps, Some(filler)).await
    }

    fn split(&self, region: Region, id: usize, arrival: Arrival, number: u64, vm: &Vm) -> Split {
        let (hole, space) = (&self.sketch.holes[id], self.sketch.space(id));
        let mut leaves = vec![None; hole.leaf_count()];
        let mut evaluator = Evaluator::new(hole, space, arrival, vm.objects(), &mut leaves);
        let Some(angel) = self.angel.filter(|angel| angel.hole == id) else {
            return region.split(self.sketch, id, &mut evaluator, self.explorer.job.shortcuts.value_pruning);
        };
        let is_recorded = self.is_recorded(&region, number);
        let split = angel.split(region, number, space.candidates.len(), &mut evaluator);
        if let (Some(record), Split::Whole(_, outcome), true) = (self.record, &split, is_recorded) {
            let state = (0..hole.leaf_count()).map(|leaf| evaluator.leaf(leaf).number()).collect();
            record.borrow_mut().extend(outcome.number().map(|value| (state, value)));
        }
        split
    }

    pub(super) fn is_recorded(&self, region: &Region, arrival: u64) -> bool {
        let room = match region.forced.first().zip(region.forced.last()) {
            Some(((first, _), _)) if arrival < *first => MOST_EARLY_RECORDS,
            Some((_, (last, _))) if arrival <= *last => MOST_FORCED_RECORDS,
            _ => MOST_RECORDS,
        };
        self.record.is_some_and(|record| record.borrow().len() < room)
    }

    /// A bit for each query whose value is needed now.
    fn queries(&self, region: &Region, id: usize, arrival: u64) -> u64 {
        let (hole, space) = (&self.sketch.holes[id], self.sketch.space(id));
        let of_candidate = |&candidate: &u32| hole.queries_of(space, space.candidates[candidate as usize].term);
        match self.angel.filter(|angel| angel.hole == id) {
            Some(_) if self.is_recorded(region, arrival) => u64::MAX,
            Some(angel) if !angel.may_force(region, arrival) => 0,
            _ => region.candidates(self.sketch, id).iter().map(of_candidate).fold(0, |all, bits| all | bits),
        }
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

/// Evaluates some queries of the hole at which the run stands, and then lets the run go past them.
async fn ask(
    machine: &mut Machine,
    host: &dyn Host,
    execution: &Execution,
    hole: &Hole,
    wanted: u64,
) -> Result<Vec<Option<Value>>, Error> {
    let mut answers = Vec::new();
    if wanted != 0 {
        let here = execution.advanced(&mut machine.vm);
        answers.resize(hole.queries.len(), None);
        for (query, answer) in answers.iter_mut().enumerate().filter(|(query, _)| wanted >> query & 1 == 1) {
            machine.vm.fill_hole(Value::Int(query as i32 + 1));
            if let Stop::Hole { id: Hole::TELLING, operands } =
                machine.run(host, machine.limit(Some(STEPS_OF_A_QUERY))).await?
            {
                *answer = operands.first().copied();
            }
            here.restore(&mut machine.vm);
        }
    }
    machine.vm.fill_hole(Hole::NO_QUERY);
    Ok(answers)
}
