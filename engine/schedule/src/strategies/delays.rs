//! Concutest's random delays: a thread runs on, unless a delay is inserted where it is.

use darn_vm::threads::ThreadId;
use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::{Offer, Policy, best};

pub struct Delays {
    /// One point in so many gets a delay, of at most so many choices.
    rarity: u32,
    longest: u32,
    now: u32,
    /// When each thread's last delay ends.
    due: FxHashMap<ThreadId, u32>,
}

impl Delays {
    pub fn new(random: &mut Rng, usual_choices: u32) -> Self {
        let longest = usual_choices.max(2);
        Self { rarity: 2 << random.u32(..longest.ilog2()), longest, now: 0, due: FxHashMap::default() }
    }
}

impl Policy for Delays {
    fn pick(&mut self, offers: &[Offer], random: &mut Rng) -> usize {
        self.now += 1;
        loop {
            let wait = |offer: &Offer| self.due.get(&offer.thread).map_or(0, |due| due.saturating_sub(self.now));
            let index = best(offers, |offer| std::cmp::Reverse(wait(offer)));
            if wait(&offers[index]) > 0 || random.u32(..self.rarity) > 0 {
                return index;
            }
            self.due.insert(offers[index].thread, self.now + random.u32(1..=self.longest));
        }
    }
}
