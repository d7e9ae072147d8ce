//! Goes through the schedules depth first, with ever more preemptions, as CHESS does (Musuvathi and Qadeer, PLDI 2007).
//!
//! Its partial-order reduction is theirs too, since unlike sleep sets it stays complete under a bound: a run is dropped
//! on reaching a [partial order](Fingerprint) that an earlier one reached with no more preemptions.

use darn_protocol::Extent;
use darn_vm::threads::{Entry, Move};
use rustc_hash::FxHashMap;

use super::{Choice, Chooser};
use crate::fingerprint::Fingerprint;

/// After this bound comes none at all, which lets the reduction merge more runs.
const LAST_BOUND: u32 = 2;
/// Beyond this many states, further ones are not remembered.
const MOST_STATES: usize = 4 << 20;

#[derive(Default)]
pub struct Systematic {
    /// The most preemptions that the user allows, and that this pass does.
    most: Option<u32>,
    bound: Option<u32>,
    is_reduced: bool,
    /// For each choice of the current schedule, the offer taken and how many there are to take.
    path: Vec<(usize, usize)>,
    /// The fewest preemptions with which each state has been reached in this pass.
    seen: FxHashMap<u64, u32>,
    /// Whether the bound has ruled out an offer in this pass.
    was_bounded: bool,
    /// Whether any run was not the search's to direct in full.
    has_gaps: bool,
    /// What the passes that are over have covered.
    covered: Option<Extent>,
    is_done: bool,
    run: Position,
}

#[derive(Default)]
struct Position {
    depth: usize,
    preemptions: u32,
    fingerprint: Fingerprint,
}

impl Systematic {
    pub fn new(most: Option<u32>) -> Self {
        Self { most, bound: Some(0), is_reduced: true, ..Self::default() }
    }

    /// A single pass without a bound, with or without the reduction.
    pub fn single(is_reduced: bool) -> Self {
        Self { is_reduced, ..Self::default() }
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }

    pub fn extent(&self) -> Extent {
        self.covered.filter(|_| !self.has_gaps).unwrap_or(Extent::Sampled)
    }

    /// Moves on to the next schedule.
    pub fn end_run(&mut self, had_gaps: bool) {
        self.has_gaps |= had_gaps;
        self.path.truncate(std::mem::take(&mut self.run).depth);
        while self.path.pop_if(|(taken, count)| *taken + 1 >= *count).is_some() {}
        if let Some((taken, _)) = self.path.last_mut() {
            *taken += 1;
            return;
        }
        let bound = self.bound.filter(|_| self.was_bounded);
        self.covered = Some(bound.map_or(Extent::Exhaustive, |preemptions| Extent::Bounded { preemptions }));
        self.is_done = bound.is_none() || bound == self.most;
        self.bound = bound.map(|bound| bound + 1).filter(|&next| next <= self.most.unwrap_or(LAST_BOUND));
        self.was_bounded = false;
        self.seen.clear();
    }
}

impl Chooser for Systematic {
    fn note(&mut self, entry: &Entry) {
        self.run.fingerprint.note(entry);
    }

    fn choose(&mut self, &Choice { offers, running }: &Choice) -> Option<usize> {
        // Waking a thread early is as unusual as a preemption, and costs as much.
        let is_free = |index: usize| offers[index].action != Move::Wake && (running.is_none() || index == 0);
        if self.run.depth == self.path.len() {
            let (state, cost) = match self.bound {
                Some(_) => (self.run.fingerprint.with_running(running), self.run.preemptions),
                None => (self.run.fingerprint.value, 0),
            };
            if self.is_reduced && offers[0].action != Move::Notify {
                if self.seen.get(&state).is_some_and(|&least| least <= cost) {
                    return None;
                }
                if self.seen.len() < MOST_STATES {
                    self.seen.insert(state, cost);
                }
            }
            let may_preempt = self.bound.is_none_or(|bound| self.run.preemptions < bound);
            let count = (0..offers.len()).take_while(|&index| may_preempt || is_free(index)).count();
            self.was_bounded |= count < offers.len();
            self.path.push((0, count));
        }
        let index = self.path[self.run.depth].0.min(offers.len() - 1);
        self.run.depth += 1;
        self.run.preemptions += u32::from(!is_free(index));
        Some(index)
    }
}
