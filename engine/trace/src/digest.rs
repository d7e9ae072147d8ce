//! Turns the VM's ticks into events, which know their calls.

use darn_vm::{Probe, Tick, Vm};
use rustc_hash::FxHashMap;

use crate::code::{Code, PointId};

/// A call is known by the index of its first moment.
pub type CallId = u32;

/// Stands for the caller of each thread's outermost calls.
pub const ROOT: CallId = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub index: u32,
    pub point: PointId,
    pub call: CallId,
    pub caller: CallId,
    /// How often its call had been at this point before; if it opens its call, how often the caller had made one like it.
    pub occurrence: u32,
    pub thread: u32,
    pub steps: u64,
    pub millis: u32,
    pub printed: u32,
}

impl Event {
    pub fn opens(&self) -> bool {
        self.index == self.call
    }
}

/// A call that was in progress when a chunk began, and that did something in it.
#[derive(Clone)]
pub struct Resumed {
    pub call: CallId,
    caller: CallId,
    thread: u32,
    counts: Box<[Count]>,
}

/// How often a call has passed a point, or called a method.
#[derive(Clone, Copy)]
struct Count {
    key: u32,
    times: u32,
    /// Which of the call's counts was raised next, the last time. Loops make this a good guess.
    successor: u32,
}

#[derive(Clone, Copy)]
struct Open {
    call: CallId,
    caller: CallId,
    /// Where its counts start.
    first: usize,
    /// The count that it raised last.
    latest: usize,
}

#[derive(Default)]
struct Stack {
    open: Vec<Open>,
    counts: Vec<Count>,
    /// How many of the outermost calls have done nothing since `chunk` began.
    untouched: usize,
    chunk: Option<u32>,
}

impl Stack {
    fn push(&mut self, call: CallId, caller: CallId) {
        self.open.push(Open { call, caller, first: self.counts.len(), latest: self.counts.len() });
    }

    fn top(&self) -> Open {
        self.open[self.open.len() - 1]
    }

    /// Raises one of the innermost call's counts, and gives what it was.
    #[inline]
    fn count(&mut self, key: u32) -> u32 {
        let Some(top) = self.open.last_mut() else { return 0 };
        let guess = self.counts.get(top.latest).map(|latest| top.first + latest.successor as usize);
        top.latest = guess.filter(|&guess| self.counts[guess].key == key).unwrap_or_else(|| {
            let found = self.counts[top.first..].iter().position(|count| count.key == key).unwrap_or_else(|| {
                self.counts.push(Count { key, times: 0, successor: 0 });
                self.counts.len() - 1 - top.first
            });
            self.counts[top.latest].successor = found as u32;
            top.first + found
        });
        self.counts[top.latest].times += 1;
        self.counts[top.latest].times - 1
    }
}

/// The calls in progress on each thread.
#[derive(Default)]
pub struct Stacks(FxHashMap<u32, Stack>);

impl Stacks {
    /// As much of them as digesting a chunk again will need.
    pub fn resuming(resumed: &[Resumed]) -> Self {
        let mut stacks = Self::default();
        for Resumed { call, caller, thread, counts } in resumed.iter().rev() {
            let stack = stacks.0.entry(*thread).or_default();
            stack.push(*call, *caller);
            stack.counts.extend(counts);
        }
        stacks
    }

    /// The events of the chunk that starts at index `start`, and the calls that it resumed, innermost first.
    pub fn digest(&mut self, code: &mut Code, vm: &Vm, start: u32, ticks: &[Tick]) -> (Vec<Event>, Vec<Resumed>) {
        // A replay stops at the chunk's last moment, and adds that itself.
        let (mut events, mut resumed) = (Vec::with_capacity(ticks.len() + 1), Vec::new());
        for turn in ticks.chunk_by(|a, b| a.thread == b.thread) {
            let stack = self.0.entry(turn[0].thread).or_default();
            if stack.open.is_empty() {
                stack.push(ROOT, ROOT);
            }
            if stack.chunk.replace(start) != Some(start) {
                stack.untouched = stack.open.len();
            }
            for &Tick { probe, address, thread, steps, millis, printed } in turn {
                let (index, point) = (start + events.len() as u32, code.point_at(vm, address, probe));
                if stack.open.len() == stack.untouched {
                    let Open { call, caller, first, .. } = stack.top();
                    resumed.push(Resumed { call, caller, thread, counts: stack.counts[first..].into() });
                    stack.untouched -= 1;
                }
                // Behind a focus, the calls that were already in progress open wherever they are next seen.
                let opening = (probe == Probe::Entry || stack.top().call == ROOT).then(|| {
                    let occurrence = stack.count(!code[point].method.key);
                    stack.push(index, stack.top().call);
                    occurrence
                });
                let (own, Open { call, caller, first, .. }) = (stack.count(point.0), stack.top());
                let occurrence = opening.unwrap_or(own);
                events.push(Event { index, point, call, caller, occurrence, thread, steps, millis, printed });
                if matches!(probe, Probe::Return | Probe::Escape) {
                    stack.open.pop();
                    stack.counts.truncate(first);
                }
            }
        }
        (events, resumed)
    }

    /// The calls in progress on a thread that began at index `start` or later.
    pub fn opened_since(&self, thread: u32, start: u32) -> impl Iterator<Item = CallId> {
        let open = self.0.get(&thread).into_iter().flat_map(|stack| stack.open.iter().rev());
        open.map(|open| open.call).take_while(move |&call| call != ROOT && call >= start)
    }
}
