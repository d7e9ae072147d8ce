//! Partial-order sampling (Yuan, Yang and Gu, CAV 2018): each pending event has a random priority, and gets a new one
//! when an event that conflicts with it runs. Steps that race with nothing are never offered, and so run first.

use darn_vm::threads::ThreadId;
use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::{Offer, Policy, best};

#[derive(Default)]
pub struct Pos {
    priorities: FxHashMap<ThreadId, u32>,
}

impl Policy for Pos {
    fn pick(&mut self, offers: &[Offer], random: &mut Rng) -> usize {
        let index = best(offers, |offer| *self.priorities.entry(offer.thread).or_insert_with(|| random.u32(..)));
        let taken = &offers[index];
        for offer in offers.iter().filter(|offer| offer.thread == taken.thread || offer.conflicts_with(taken)) {
            self.priorities.remove(&offer.thread);
        }
        index
    }
}
