//! Where a recording keeps checkpoints. After each one the run must copy every page that it writes again, so they lie
//! far enough apart for that to take a small share of its time.

use darn_vm::Vm;

use crate::head::Mark;

/// Until the run has taken so many steps, each slice has one.
const EARLY_STEPS: u64 = 20_000_000;
/// To save a byte takes about as long as one step of compiled code, so this keeps saving to about a tenth of the run.
const STEPS_PER_BYTE: u64 = 12;
/// Taking one has a fixed cost too.
const LEAST_STEPS: u64 = 4_000_000;
/// Beyond either, every other one is dropped.
const MOST_BYTES: usize = 128 << 20;
const MOST_MARKS: usize = 512;

pub struct Marks {
    /// In the order of the run. The first is its start.
    kept: Vec<Mark>,
    /// The fewest steps from one to the next.
    spacing: u64,
}

impl Marks {
    pub fn new(start: Mark) -> Self {
        Self { kept: vec![start], spacing: 0 }
    }

    pub fn is_early(&self, steps: u64) -> bool {
        steps - self.kept[0].steps < EARLY_STEPS
    }

    /// The last from which a tick can be reached.
    pub fn before(&self, tick: u64) -> &Mark {
        &self.kept[self.kept.partition_point(|mark| mark.ticks <= tick).max(1) - 1]
    }

    /// `last` is the latest checkpoint, whether or not it was kept.
    pub fn is_due(&self, vm: &Vm, last: &Mark) -> bool {
        let affordable = (vm.checkpoint_cost().now as u64 * STEPS_PER_BYTE).max(LEAST_STEPS).max(self.spacing);
        let as_long_again = last.steps - self.kept[0].steps;
        self.is_early(last.steps) || vm.steps() - last.steps >= affordable.min(as_long_again)
    }

    pub fn offer(&mut self, mark: &Mark, vm: &mut Vm) {
        if self.kept.last().is_some_and(|last| mark.steps - last.steps < self.spacing) {
            return;
        }
        self.kept.push(mark.clone());
        if self.kept.len() > MOST_MARKS || self.kept.len() > 2 && vm.checkpoint_bytes() > MOST_BYTES {
            let mut keeps = [true, false].into_iter().cycle();
            self.kept.retain(|_| keeps.next() == Some(true));
            self.spacing = (mark.steps - self.kept[0].steps) / self.kept.len() as u64;
        }
    }
}
