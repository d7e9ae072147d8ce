//! Finds the methods that a long run spends its time in, from a look at its calls whenever its fuel runs out.

use darn_vm::tier::{Hot, MethodId};
use rustc_hash::FxHashMap;

use crate::plan::is_in_loop;

/// A sample counts for the innermost call, and for so many loops among so many calls around it.
const LOOPS: usize = 2;
const CALLS: usize = 14;
/// A method is worth a thorough module after so many samples, and another look whenever they have grown so many times.
const FIRST_LOOK: u32 = 16;
const GROWTH: u32 = 4;

#[derive(Default)]
pub struct Heat(FxHashMap<MethodId, Samples>);

struct Samples {
    count: u32,
    next_look: u32,
}

impl Heat {
    /// Gives the methods that are due.
    pub fn sample(&mut self, hot: &Hot) -> Vec<MethodId> {
        let looping = |pc| hot.instructions_around(pc).filter(|&(_, ops, at)| is_in_loop(ops, at)).map(|it| it.0);
        let mut methods = Vec::from_iter(hot.calls().take(CALLS).filter_map(looping).take(LOOPS));
        methods.extend(hot.method_at(hot.top().pc).filter(|innermost| !methods.contains(innermost)));
        methods.retain(|&method| {
            let samples = self.0.entry(method).or_insert(Samples { count: 0, next_look: FIRST_LOOK });
            samples.count += 1;
            let is_due = samples.count == samples.next_look;
            samples.next_look *= if is_due { GROWTH } else { 1 };
            is_due
        });
        methods
    }

    pub fn is_hot(&self, method: MethodId) -> bool {
        self.0.get(&method).is_some_and(|samples| samples.count >= FIRST_LOOK)
    }
}
