//! What a second tier sees of the machine. It may run hot code in the interpreter's place, if it does exactly as the
//! interpreter would, and leaves ordinary frames behind.

mod help;
mod methods;

use std::mem::offset_of;

pub use crate::classes::{ClassId, MethodId};
pub use crate::classfile::Type;
use crate::code::Entry;
pub use crate::code::Receivers;
pub use crate::code::{CACHE_BITS, CLASS_FACTOR, CacheSlot, Call, Edge, FITS_ARRAY, Fork, KEY_FACTOR, Op, Reg};
pub use crate::heap::{Cell, FIRST_ELEMENT, FIRST_FIELD, LENGTH, PAGE_SHIFT, Run, SLACK};
pub use crate::machine::BYTES_PER_STEP;
use crate::machine::{Machine, State};
pub use crate::natives::Access;
pub use crate::stack::Frame;
use crate::stack::MAX_REGISTERS;
use crate::stop::Covered;
pub use crate::tracing::{Counter, Probe};
pub use methods::{Leaf, Method, Receiver, Sort};

pub trait Tier {
    /// How often a method is entered, or a loop goes round, before the tier hears of it.
    fn threshold(&self) -> u32;

    /// Called where a countdown is at zero. It stays there until the tier [sets it](Hot::count_down).
    fn run(&mut self, hot: &mut Hot) -> Outcome;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The interpreter is to go on from the top frame.
    Interpret,
    /// The steps ran out at a taken branch or at a method's entry.
    Safepoint,
}

/// A machine whose running thread has just come to a method's entry or a loop's head, and has been charged for that.
pub struct Hot<'m> {
    machine: &'m mut Machine,
    limit: u64,
}

/// The side of a [`Counter`] that is raised, and why.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    NewCall,
    OldCall,
    /// An entry counts as an old call's. Any other probe is for the interpreter.
    Nobody,
}

/// Where the machine's parts are in the host's memory. None moves until the interpreter runs again.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Addresses {
    pub heap: usize,
    /// A well-typed program reaches no address beyond this. Each before it has [`SLACK`] bytes after it.
    pub heap_limit: usize,
    /// A byte for each page of the heap, which is zero unless the page may be written.
    pub saved: usize,
    /// By method, [`ENTRY_SIZE`] bytes apart: a `u32` that is zero while the entry is closed.
    pub entries: usize,
    /// Each is an array of [`CacheSlot`].
    pub dispatch: usize,
    pub subtypes: usize,
    /// By counter, [`COUNTER_SIZE`] bytes apart: a `u64`, which only the interpreter may raise from zero.
    pub counters: usize,
    /// The running thread's first register.
    pub registers: usize,
    pub registers_end: usize,
}

pub const ENTRY_SIZE: u32 = size_of::<Entry>() as u32;
pub const COUNTER_SIZE: u32 = size_of::<Covered>() as u32;

/// Lets the machine's tier go on from the top frame.
pub(crate) fn hand_over(machine: &mut Machine, limit: u64) -> Outcome {
    let Some(mut tier) = machine.tier.take() else {
        machine.code.countdowns[machine.state.stack.top.pc as usize] = u32::MAX;
        return Outcome::Interpret;
    };
    let outcome = tier.run(&mut Hot { machine, limit });
    machine.tier = Some(tier);
    outcome
}

impl Hot<'_> {
    pub fn top(&self) -> Frame {
        self.machine.state.stack.top
    }

    /// Changes whenever the user's classes do.
    pub fn generation(&self) -> u64 {
        self.machine.code.generation
    }

    /// The tier hears of this place again after so many more arrivals.
    pub fn count_down(&mut self, pc: u32, arrivals: u32) {
        self.machine.code.countdowns[pc as usize] = arrivals;
    }

    /// The steps that are left. A safepoint is due once there are fewer than none.
    pub fn fuel(&self) -> i64 {
        self.limit.wrapping_sub(self.machine.state.clock.steps) as i64
    }

    pub fn charge(&mut self, steps: u64) {
        self.machine.state.clock.steps += steps;
    }

    /// Whether the host lets code with probes be run in the interpreter's place.
    pub fn may_pass_probes(&self) -> bool {
        self.machine.tracer.only_counts()
    }

    /// How the next tick of the running thread counts.
    pub fn tick_owner(&mut self) -> Owner {
        let Machine { tracer, state, code, .. } = &mut *self.machine;
        let Some(tally) = &mut tracer.tally else { return Owner::NewCall };
        tally.turn_to(state.threads.current.0, state.ticks, code);
        match (tally.knows_a_call(), tally.is_in_old_call()) {
            (false, _) => Owner::Nobody,
            (true, true) => Owner::OldCall,
            (true, false) => Owner::NewCall,
        }
    }

    /// Counts ticks. `opened` says how many came before each call that is still in progress, the outermost first.
    pub fn tick(&mut self, ticks: u32, opened: impl Iterator<Item = u32>) {
        let Machine { tracer, state, .. } = &mut *self.machine;
        if let Some(tally) = &mut tracer.tally {
            opened.for_each(|before| tally.open(state.ticks + u64::from(before)));
        }
        state.ticks += u64::from(ticks);
    }

    /// Lends the zeroed space that objects are cut from. It is all zeros unless it can be written with no barrier.
    pub fn free_space(&mut self) -> Run {
        self.machine.heap.writable_run().unwrap_or_default()
    }

    /// Takes back what is left of that.
    pub fn keep_free_space(&mut self, rest: Run) {
        if rest.end != 0 {
            *self.machine.heap.allocator.current_run() = rest;
        }
    }

    /// Makes room for so many registers from the top frame's on, and tells whether the stack allows so many more calls.
    pub fn make_room(&mut self, registers: u32, calls: u32) -> bool {
        let state = &mut self.machine.state;
        let max_depth = state.settings.stack_limit.min(state.threads.depth_limit.unwrap_or(u32::MAX));
        let end = state.stack.top.base + registers;
        let has_room = end <= MAX_REGISTERS && state.stack.callers.len() as u32 + calls <= max_depth;
        if has_room {
            state.stack.reserve(end);
        }
        has_room
    }

    pub fn addresses(&mut self) -> Addresses {
        let Machine { heap, code, state, .. } = &mut *self.machine;
        let (bytes, saved) = heap.memory.exposed();
        Addresses {
            heap: bytes.as_mut_ptr().expose_provenance(),
            heap_limit: bytes.len().saturating_sub(SLACK as usize + 1),
            saved: saved.as_ptr().expose_provenance(),
            entries: code.entries.as_ptr().expose_provenance() + offset_of!(Entry, pc),
            dispatch: code.dispatch.address(),
            subtypes: code.subtypes.address(),
            counters: code.coverage.address() + offset_of!(Covered, count),
            registers_end: state.stack.registers.as_ptr_range().end.addr(),
            registers: state.stack.registers.as_mut_ptr().expose_provenance(),
        }
    }

    /// Takes the top frame to the first of these, and gives each call there a frame at the next. With none, it has returned.
    pub fn move_on(&mut self, mut program_counters: impl Iterator<Item = u32>) {
        let Machine { state: State { stack, .. }, code, .. } = &mut *self.machine;
        let Some(outermost) = program_counters.next() else {
            stack.pop();
            stack.top.pc += 1;
            return;
        };
        stack.top.pc = outermost;
        for pc in program_counters {
            let call = code.ops[stack.top.pc as usize].call().expect("a frame that has a callee is at a call");
            stack.push(Frame { pc, base: stack.top.base + u32::from(call.base) });
        }
    }
}
