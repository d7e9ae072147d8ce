//! Sets of candidate patches that the runs so far have not told apart.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::sketch::{Evaluator, Outcome, Sketch};

/// For each hole, some of its candidates, cheapest first; or `None` for all, while no run has reached it. The region is
/// every combination of them.
#[derive(Clone)]
pub struct Region {
    sets: Vec<Option<Rc<[u32]>>>,
    /// The hole at which it last parted from others, and its value there.
    pub parted_at: Option<(usize, Outcome)>,
    /// The values that have been forced on a hole, each after the number of its arrival.
    pub forced: Vec<(u64, Outcome)>,
}

pub enum Split {
    Whole(Region, Outcome),
    Parts(Vec<(Region, Outcome)>),
}

impl Region {
    pub fn whole(sketch: &Sketch) -> Self {
        Self { sets: vec![None; sketch.holes.len()], parted_at: None, forced: Vec::new() }
    }

    pub fn of_choice(choice: &[u32]) -> Self {
        let sets = choice.iter().map(|&candidate| Some([candidate].into())).collect();
        Self { sets, parted_at: None, forced: Vec::new() }
    }

    /// Each hole's `n`th candidate, or its last if it has fewer.
    pub fn nth_cheapest(&self, sketch: &Sketch, n: usize) -> Option<Vec<u32>> {
        let nth = |id| self.candidates(sketch, id).iter().take(n + 1).next_back().copied();
        (0..self.sets.len()).map(nth).collect()
    }

    pub fn choices(&self, sketch: &Sketch) -> Vec<Vec<u32>> {
        (0..self.sets.len()).fold(vec![Vec::new()], |choices, id| {
            let candidates = self.candidates(sketch, id);
            choices
                .iter()
                .flat_map(|choice| candidates.iter().map(move |&next| [choice, &[next][..]].concat()))
                .collect()
        })
    }

    /// How many patches it stands for. A hole that no run has reached counts as one.
    pub fn size(&self, sketch: &Sketch, reached: &BTreeSet<usize>) -> u64 {
        reached.iter().fold(1, |size, &id| size.saturating_mul(self.candidates(sketch, id).len().max(1) as u64))
    }

    /// Divides the region by what hole `id` evaluates to now. With `share` off, each candidate is a part of its own.
    pub fn split(self, sketch: &Sketch, id: usize, evaluator: &mut Evaluator, share: bool) -> Split {
        let candidates = self.candidates(sketch, id);
        let Some(first) = candidates.first().map(|&first| evaluator.outcome(first)) else {
            return Split::Parts(Vec::new());
        };
        if candidates[1..].iter().all(|&other| share && evaluator.outcome(other).key() == first.key()) {
            return Split::Whole(self.with(id, candidates), first);
        }
        let mut parts: Vec<(Vec<u32>, Outcome)> = Vec::new();
        let mut by_value = FxHashMap::default();
        for &candidate in candidates.iter() {
            let outcome = evaluator.outcome(candidate);
            let part = if share { *by_value.entry(outcome.key()).or_insert(parts.len()) } else { parts.len() };
            match parts.get_mut(part) {
                Some((members, _)) => members.push(candidate),
                None => parts.push((vec![candidate], outcome)),
            }
        }
        let part = |(members, outcome): (Vec<u32>, Outcome)| {
            (Self { parted_at: Some((id, outcome)), ..self.clone().with(id, members.into()) }, outcome)
        };
        Split::Parts(parts.into_iter().map(part).collect())
    }

    pub fn has_reached(&self, id: usize) -> bool {
        self.sets[id].is_some()
    }

    pub fn candidates(&self, sketch: &Sketch, id: usize) -> Rc<[u32]> {
        self.sets[id].clone().unwrap_or_else(|| (0..sketch.space(id).candidates.len() as u32).collect())
    }

    fn with(mut self, id: usize, candidates: Rc<[u32]>) -> Self {
        self.sets[id] = Some(candidates);
        self
    }
}
