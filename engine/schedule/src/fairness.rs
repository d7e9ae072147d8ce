//! Notices a thread that spins, or that keeps the others waiting for long, and makes it rest.

use darn_vm::threads::{Action, Depth, Event, LONGEST_TURN, ThreadId};
use rustc_hash::{FxHashMap, FxHashSet};

/// A thread spins if it does this many things in a row that it has done before, and writes no plain variable.
const REPEATS: u32 = 32;
/// No thread has more events than this without a rest.
const LONGEST_RUN: u32 = LONGEST_TURN / 4;
/// The choices for which a thread rests.
const REST: u32 = 100;

#[derive(Default)]
struct Habits {
    done: FxHashSet<(u64, Action)>,
    repeats: u32,
    events: u32,
    rests_until: u32,
}

#[derive(Default)]
pub struct Fairness {
    threads: FxHashMap<ThreadId, Habits>,
    choices: u32,
    /// The spins since a plain variable was written.
    spins: u32,
    /// The spins since any variable was.
    idle_spins: u32,
}

impl Fairness {
    /// Notes that a thread has come to an event, and tells whether it must now rest.
    pub fn tires(&mut self, thread: ThreadId, event: &Event) -> bool {
        let habits = self.threads.entry(thread).or_default();
        habits.events += 1;
        match event.action {
            Action::Write(_) => {
                (habits.repeats, self.spins, self.idle_spins) = (0, 0, 0);
                if !habits.done.is_empty() {
                    habits.done = FxHashSet::default();
                }
            }
            _ if event.depth == Depth::Inside => {}
            action if habits.done.insert((event.site, action)) => habits.repeats = 0,
            _ => habits.repeats += 1,
        }
        if matches!(event.action, Action::Store(_)) {
            self.idle_spins = 0;
        }
        let spins = habits.repeats >= REPEATS;
        let tires = spins || habits.events >= LONGEST_RUN;
        if tires {
            (habits.repeats, habits.events, habits.rests_until) = (0, 0, self.choices + REST);
            self.spins += u32::from(spins);
            self.idle_spins += u32::from(spins);
        }
        tires
    }

    /// A thread that waits properly is not spinning.
    pub fn blocks(&mut self, thread: ThreadId) {
        self.threads.entry(thread).or_default().repeats = 0;
    }

    pub fn note_choice(&mut self) {
        self.choices += 1;
    }

    /// The choice until which a thread rests, if it does.
    pub fn rest(&self, thread: ThreadId) -> Option<u32> {
        Some(self.threads.get(&thread)?.rests_until).filter(|&until| until > self.choices)
    }

    /// Whether the threads have spun for so long that they must be waiting for a sleeper, or else for a timeout.
    pub fn awaits_time(&self, is_sleep: bool) -> bool {
        if is_sleep { self.idle_spins >= 4 || self.spins >= 300 } else { self.idle_spins >= 1000 }
    }
}
