//! Decides when a run that has not ended is cut off: on proof that it will not end, or at its work budget.

use darn_protocol::{Cutoff, Settings};
use darn_vm::{Repetition, Vm};

use crate::{Error, Host, Machine};

/// A proof is first tried after so many steps, then each time that they have doubled, and at last at fixed intervals.
const FIRST_ATTEMPT: u64 = 2_000_000;
const LONGEST_INTERVAL: u64 = 1_000_000_000;
/// How many steps an attempt looks ahead. Every second one looks twice as far, every fourth four times, and so on. So
/// long rounds are seen too, and all attempts together cost a few percent of the run.
const WINDOW: u64 = 16_000;
const MOST_DOUBLINGS: u32 = 5;
/// A `main` that fills the heap within so many steps is left to end as it does on the JDK.
const SOON: u64 = 100_000_000;
/// A loop that only an overflow can end has run away if that takes more steps than this, or than a budget that was raised.
const RUNAWAY: u64 = 50_000_000_000;

/// It counts only steps, so it cuts a run off at the same place on every host.
#[derive(Clone, Copy, Debug)]
pub struct Watchdog {
    first_step: u64,
    /// Counted from the first step.
    next_attempt: u64,
    attempts: u32,
    lets_heap_fill: bool,
}

impl Watchdog {
    /// For the call that is about to start.
    pub fn new(vm: &Vm) -> Self {
        Self { first_step: vm.steps(), next_attempt: FIRST_ATTEMPT, attempts: 0, lets_heap_fill: false }
    }

    /// For a `main` that the user has asked to see run.
    pub fn of_main(vm: &Vm) -> Self {
        Self { lets_heap_fill: true, ..Self::new(vm) }
    }

    /// The step count at which a budget is used up.
    pub fn limit(&self, budget: Option<u64>) -> u64 {
        budget.map_or(u64::MAX, |budget| self.first_step.saturating_add(budget))
    }

    /// Call this whenever the run has paused. The run is left as it was.
    pub async fn check(
        &mut self,
        machine: &mut Machine,
        host: &dyn Host,
        budget: Option<u64>,
    ) -> Result<Option<Cutoff>, Error> {
        let steps = machine.vm.steps() - self.first_step;
        let spent = budget.filter(|&budget| steps >= budget).map(|steps| Cutoff::Budget { steps });
        if steps < self.next_attempt && spent.is_none() {
            return Ok(None);
        }
        let window = WINDOW << (self.attempts + 1).trailing_zeros().min(MOST_DOUBLINGS);
        let repetition = machine.query(host, |vm| vm.prove_repetition(window)).await?;
        self.attempts += 1;
        self.next_attempt = steps + steps.min(LONGEST_INTERVAL);
        let fills_heap_soon = |it: &Repetition| it.steps_to_fill_heap.is_some_and(|steps| steps < SOON);
        let is_left_to_fill_heap = |it: &Repetition| self.lets_heap_fill && spent.is_none() && fills_heap_soon(it);
        let beyond_hope = match budget {
            Some(..=Settings::WORK_BUDGET) => RUNAWAY,
            raised => raised.unwrap_or(u64::MAX),
        };
        Ok(match repetition.filter(|it| !is_left_to_fill_heap(it)).map(|it| it.steps) {
            Some(None) => Some(Cutoff::Endless),
            Some(Some(steps)) if steps > beyond_hope => Some(Cutoff::Runaway),
            _ => spent,
        })
    }
}
