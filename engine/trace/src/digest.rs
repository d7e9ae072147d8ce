//! Turns the VM's ticks into events, which know their calls.

use darn_protocol::Index;
use darn_vm::{Probe, Stamp, Tick, Vm};
use rustc_hash::FxHashMap;

use crate::chunk::Chunk;
use crate::code::{Code, PointId};

/// A call is known by the index of its first moment.
pub type CallId = Index;

/// Stands for the caller of each thread's outermost calls.
pub const ROOT: CallId = Index::MAX;

#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub index: Index,
    pub point: PointId,
    pub call: CallId,
    pub caller: CallId,
    pub thread: u32,
    pub stamp: Stamp,
}

impl Event {
    pub fn opens(&self) -> bool {
        self.index == self.call
    }
}

pub fn digest(code: &mut Code, vm: &Vm, chunk: &Chunk, ticks: &[Tick]) -> Vec<Event> {
    // By thread, each call in progress with its caller.
    let mut stacks = FxHashMap::<u32, Vec<(CallId, CallId)>>::default();
    for resumed in chunk.resumed.iter().rev().filter(|resumed| resumed.call != ROOT) {
        stacks.entry(resumed.thread).or_default().push((resumed.call, resumed.caller));
    }
    let mut events = Vec::with_capacity(ticks.len());
    for turn in ticks.chunk_by(|a, b| a.thread == b.thread) {
        let stack = stacks.entry(turn[0].thread).or_default();
        for &Tick { probe, address, thread, stamp } in turn {
            let index = chunk.indices.start + events.len() as Index;
            if probe == Probe::Entry || stack.is_empty() {
                stack.push((index, stack.last().map_or(ROOT, |&(call, _)| call)));
            }
            let (call, caller) = stack[stack.len() - 1];
            events.push(Event { index, point: code.point_at(vm, address, probe), call, caller, thread, stamp });
            if matches!(probe, Probe::Return | Probe::Escape) {
                stack.pop();
            }
        }
    }
    events
}
