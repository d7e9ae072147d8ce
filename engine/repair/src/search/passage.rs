//! One run's way from hole to hole. It stops only where it may fork, or has something to ask or to record.

use darn_vm::{Objects, Value};

use super::agreement::Agreement;
use super::region::Region;
use super::run::Run;
use crate::sketch::{Hole, Outcome};

/// Candidates evaluated between two looks at the host, and how many of those a stop is worth.
const EVALUATIONS_PER_PAUSE: u64 = 100_000;
const EVALUATIONS_OF_A_STOP: u64 = 10;

pub struct Passage<'r> {
    run: &'r Run<'r>,
    pub arrivals: u64,
    /// Since the last look at the host.
    evaluations: u64,
    /// For each hole, since the run last forked there.
    agreements: Vec<Option<Agreement<'r>>>,
    /// The value for the last stop of a hole with queries, whose first has been passed.
    filling: Option<Value>,
}

impl<'r> Passage<'r> {
    pub fn new(run: &'r Run<'r>, arrivals: u64) -> Self {
        let agreements = run.sketch.holes.iter().map(|_| None).collect();
        Self { run, arrivals, evaluations: 0, agreements, filling: None }
    }

    /// The value at a hole, if the run need not stop there.
    pub fn pass(&mut self, region: &Region, id: i32, operands: &[Value], objects: Objects) -> Option<Value> {
        if id == Hole::FILLING {
            return self.filling.take();
        }
        let (run, id, arrival) = (self.run, usize::try_from(id).ok()?, self.arrivals);
        let (hole, angel) = (run.sketch.holes.get(id)?, run.angel.filter(|angel| angel.hole == id));
        let must_stop = match angel {
            Some(angel) => !angel.is_idle(region, arrival) || run.is_recorded(region, arrival),
            None => !region.has_reached(id),
        };
        if must_stop || arrival >= run.start.patience.arrivals || self.evaluations > EVALUATIONS_PER_PAUSE {
            return None;
        }
        let agreement = self.agreements[id].get_or_insert_with(|| {
            let candidates = if angel.is_some() { [0].into() } else { region.candidates(run.sketch, id) };
            Agreement::new(hole, run.sketch.space(id), &candidates)
        });
        let Outcome::Value(value) = agreement.outcome(operands, objects, &mut self.evaluations)? else { return None };
        self.arrivals += 1;
        if hole.queries.is_empty() {
            return Some(value);
        }
        self.filling = Some(value);
        Some(Hole::NO_QUERY)
    }

    pub fn note_stop(&mut self, candidates: usize) {
        self.arrivals += 1;
        self.evaluations += candidates as u64 + EVALUATIONS_OF_A_STOP;
    }

    pub fn note_fork(&mut self, hole: usize) {
        self.agreements[hole] = None;
    }

    /// Whether it is time to look at the host.
    pub fn take_pause(&mut self) -> bool {
        let is_due = self.evaluations > EVALUATIONS_PER_PAUSE;
        if is_due {
            self.evaluations = 0;
        }
        is_due
    }
}
