//! Priorities by place: each place in the code has a random priority, which all the threads that stand there share.
//!
//! A hundred threads that run the same code then count as one, so a bug that needs all of them to be between two
//! statements is as likely to show as if there were two.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::{Offer, Policy, best};

#[derive(Default)]
pub struct Places {
    priorities: FxHashMap<u32, u32>,
}

impl Policy for Places {
    fn pick(&mut self, offers: &[Offer], random: &mut Rng) -> usize {
        let site = offers[best(offers, |it| *self.priorities.entry(it.site).or_insert_with(|| random.u32(..)))].site;
        // A loop should not meet the same order in every round.
        if random.u32(..4) == 0 {
            self.priorities.remove(&site);
        }
        best(offers, |offer| (offer.site == site).then(|| random.u32(..)))
    }
}
