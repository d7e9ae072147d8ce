//! Forces values on a hole, to find those that would make a test pass, whatever expression might give them.

use rustc_hash::FxHashSet;

use super::region::{Region, Split};
use crate::sketch::Evaluator;

/// Of a long run, only the first and the last arrivals are changed.
const FIRST_ARRIVALS: u64 = 6;
const LAST_ARRIVALS: u64 = 10;

/// Its hole's first candidate is the value that the place has of itself, and the others are those to force.
#[derive(Clone, Copy)]
pub struct Angel {
    pub hole: usize,
    /// How many values it may force in one run.
    pub most_forced: usize,
    /// How often the unchanged run comes to the place.
    pub arrivals: u64,
}

impl Angel {
    /// Whether a run may go several ways at this arrival.
    pub fn may_force(&self, region: &Region, arrival: u64) -> bool {
        let is_open = region.forced.last().is_none_or(|(last, _)| *last < arrival);
        let is_in_reach = arrival < FIRST_ARRIVALS || arrival + LAST_ARRIVALS >= self.arrivals;
        is_open && is_in_reach && region.forced.len() < self.most_forced
    }

    /// Whether the place simply has its own value at this arrival.
    pub fn is_idle(&self, region: &Region, arrival: u64) -> bool {
        !self.may_force(region, arrival) && region.forced.iter().all(|(at, _)| *at != arrival)
    }

    /// Unlike a candidate, a value that is forced now says nothing of the next arrival.
    pub fn split(&self, region: Region, arrival: u64, candidates: usize, evaluator: &mut Evaluator) -> Split {
        let forced = region.forced.iter().find(|(at, _)| *at == arrival);
        let own = forced.map_or_else(|| evaluator.outcome(0), |(_, outcome)| *outcome);
        if !self.may_force(&region, arrival) {
            return Split::Whole(region, own);
        }
        let mut seen = FxHashSet::from_iter([own.key()]);
        let others = (1..candidates as u32).map(|candidate| evaluator.outcome(candidate));
        let force = |outcome| {
            let mut region = region.clone();
            region.forced.push((arrival, outcome));
            (region, outcome)
        };
        let others = others.filter(|it| it.number().is_some() && seen.insert(it.key())).map(force);
        Split::Parts(std::iter::once((region.clone(), own)).chain(others).collect())
    }
}
