//! Most arrivals at a hole are in a loop, long after the candidates that differ have gone their own ways. There the
//! run need not stop, and only those candidates are evaluated again that read something which has changed.

use darn_vm::{Objects, Value};

use crate::sketch::{Arrival, Evaluator, Hole, Outcome, Space};

/// A bit for each leaf. Leaves may share one, which only makes for more evaluations.
type Leaves = u128;

/// Some candidates of a hole, for as long as they all give the same.
pub struct Agreement<'s> {
    hole: &'s Hole,
    space: &'s Space,
    /// Each with the leaves that it reads.
    candidates: Vec<(u32, Leaves)>,
    used: Vec<usize>,
    /// The leaves' values and the candidates', at the last arrival.
    leaves: Vec<Option<Outcome>>,
    last: Option<Outcome>,
    /// Whether some candidate needs a query, for which the run has to stop.
    has_queries: bool,
}

fn bit(leaf: usize) -> Leaves {
    1 << (leaf % Leaves::BITS as usize)
}

impl<'s> Agreement<'s> {
    pub fn new(hole: &'s Hole, space: &'s Space, candidates: &[u32]) -> Self {
        let (mut is_used, mut has_queries) = (vec![false; hole.leaf_count()], false);
        let with_leaves = |&candidate: &u32| {
            let mut leaves = 0;
            space.for_each_leaf(hole.leaf_count(), space.candidates[candidate as usize].term, &mut |leaf| {
                (leaves, is_used[leaf]) = (leaves | bit(leaf), true);
                has_queries |= hole.query(leaf).is_some();
            });
            (candidate, leaves)
        };
        let candidates = candidates.iter().map(with_leaves).collect();
        let used = (0..is_used.len()).filter(|&leaf| is_used[leaf]).collect();
        Self { hole, space, candidates, used, leaves: vec![None; is_used.len()], last: None, has_queries }
    }

    /// What they all give now, if that is the same. `evaluations` counts the work.
    pub fn outcome(&mut self, operands: &[Value], objects: Objects, evaluations: &mut u64) -> Option<Outcome> {
        if self.has_queries {
            return None;
        }
        let (last, arrival) = (self.last.take(), Arrival { operands, answers: &[] });
        let mut evaluator = Evaluator::new(self.hole, self.space, arrival, objects, &mut self.leaves);
        let changed =
            self.used.iter().filter(|&&leaf| evaluator.has_changed(leaf)).fold(0, |all, &leaf| all | bit(leaf));
        let mut agreed = None;
        for &(candidate, leaves) in &self.candidates {
            let outcome = last.filter(|_| leaves & changed == 0).unwrap_or_else(|| evaluator.outcome(candidate));
            if agreed.get_or_insert(outcome).key() != outcome.key() {
                return None;
            }
            if changed == 0 && last.is_some() {
                break;
            }
        }
        *evaluations += self.candidates.len() as u64;
        self.last = agreed;
        agreed
    }
}
