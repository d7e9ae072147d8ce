//! Probabilistic concurrency testing (Burckhardt, Kothari, Musuvathi and Nagarakatte, ASPLOS 2010): threads have random
//! priorities, and at a few random choices the one that would run drops below all others.

use darn_vm::threads::ThreadId;
use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::{Offer, Policy, best};

const MOST_DROPS: u32 = 4;

pub struct Pct {
    priorities: FxHashMap<ThreadId, i64>,
    /// The choices at which a priority drops.
    drops: Vec<u32>,
    now: u32,
}

impl Pct {
    pub fn new(random: &mut Rng, usual_choices: u32) -> Self {
        let drops = (0..random.u32(1..=MOST_DROPS)).map(|_| random.u32(1..=usual_choices.max(1))).collect();
        Self { priorities: FxHashMap::default(), drops, now: 0 }
    }

    fn highest(&mut self, offers: &[Offer], random: &mut Rng) -> usize {
        best(offers, |offer| *self.priorities.entry(offer.thread).or_insert_with(|| random.u32(..).into()))
    }
}

impl Policy for Pct {
    fn pick(&mut self, offers: &[Offer], random: &mut Rng) -> usize {
        self.now += 1;
        if self.drops.contains(&self.now) {
            let dropped = offers[self.highest(offers, random)].thread;
            self.priorities.insert(dropped, -i64::from(self.now));
        }
        self.highest(offers, random)
    }
}
