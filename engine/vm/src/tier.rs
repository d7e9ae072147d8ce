//! What a second tier sees of the machine. It may run hot code in the interpreter's place, if it does exactly as the
//! interpreter would, and leaves ordinary frames behind.

use std::mem::offset_of;

use crate::Ref;
pub use crate::classes::{ClassId, MethodId};
pub use crate::code::{CACHE_BITS, CLASS_FACTOR, CacheSlot, Call, Edge, FITS_ARRAY, Fork, KEY_FACTOR, Op, Reg};
use crate::code::{Entry, Site};
pub use crate::heap::{Cell, FIRST_ELEMENT, FIRST_FIELD, LENGTH, PAGE_SHIFT, SLACK};
use crate::machine::Machine;
pub use crate::stack::Frame;
use crate::stack::MAX_REGISTERS;
use crate::stop::Covered;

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

/// A translated method.
pub struct Method<'m> {
    pub id: MethodId,
    /// The program counter of its first instruction.
    pub start: u32,
    pub ops: &'m [Op],
    sites: &'m [Site],
    pub frame_size: u32,
    /// The registers that its arguments take.
    pub arguments: Reg,
    /// The steps charged on entry.
    pub cost: u16,
    /// Whether it means something else in another [generation](Hot::generation).
    pub is_transient: bool,
    /// Whether a call must look at its entry first.
    pub may_be_closed: bool,
    /// Whether it is a native that [`Hot::run_leaf`] can run.
    pub is_leaf: bool,
}

impl Method<'_> {
    /// At a branch's target or at a call, no register from this one up holds anything.
    pub fn top(&self, offset: usize) -> Reg {
        self.sites[offset].top
    }
}

/// A class that a virtual call has met.
#[derive(Clone, Copy)]
pub struct Receiver {
    pub resolved: MethodId,
    pub class: ClassId,
    pub selected: MethodId,
    pub is_transient: bool,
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
    /// The start and the end of the zeroed space that objects are cut from, each a `u32`.
    pub free: usize,
    /// By method, [`ENTRY_SIZE`] bytes apart: a `u32` that is zero while the entry is closed.
    pub entries: usize,
    /// Each is an array of [`CacheSlot`].
    pub dispatch: usize,
    pub subtypes: usize,
    /// By counter, [`COUNTER_SIZE`] bytes apart: a `u64`, which only the interpreter may raise from zero.
    pub counters: usize,
    /// The running thread's first register.
    pub registers: usize,
}

pub const ENTRY_SIZE: u32 = size_of::<Entry>() as u32;
pub const COUNTER_SIZE: u32 = size_of::<Covered>() as u32;

impl Op {
    /// Of a jump, a branch or a case.
    pub fn edge(mut self) -> Option<Edge> {
        crate::translate::edge_of(&mut self).copied()
    }

    #[rustfmt::skip]
    pub fn takes_doubles(self) -> bool {
        use Op::*;
        matches!(
            self,
            DAdd(..) | DSub(..) | DMul(..) | DDiv(..) | DAddConst(..) | DMulConst(..) | DNeg(..) | DAbs(..) | DSqrt(..)
            | DCompare(..) | IfDoubleLt(..) | IfDoubleLe(..) | UnlessDoubleLt(..) | UnlessDoubleLe(..)
        )
    }
}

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

    pub fn method_count(&self) -> usize {
        self.machine.code.entries.len()
    }

    pub fn method_at(&self, pc: u32) -> Option<MethodId> {
        self.machine.code.site(pc).map(|(site, _)| site.method)
    }

    /// `None` if it has not been translated, or has probes.
    pub fn method(&self, id: MethodId) -> Option<Method<'_>> {
        let Machine { code, classes, .. } = &*self.machine;
        let installed = code.installed(id).filter(|it| !it.translation.has_probes)?;
        let (method, range) = (&classes[id], installed.range());
        Some(Method {
            id,
            start: installed.start,
            is_transient: classes[method.class].is_transient || code.has_transient_links(&range),
            may_be_closed: method.entered.is_some() || code.open_entry(id).is_none(),
            is_leaf: installed.translation.leaf.is_some(),
            ops: &code.ops[range.clone()],
            sites: &code.sites[range],
            frame_size: installed.translation.frame_size,
            arguments: method.info.argument_types().map(|ty| Reg::from(ty.slots())).sum(),
            cost: installed.translation.cost,
        })
    }

    /// As far as they are remembered.
    pub fn receivers(&self) -> impl Iterator<Item = Receiver> {
        let Machine { code, classes, .. } = &*self.machine;
        code.dispatch.entries().map(|slot| {
            let class = ClassId(slot.class);
            Receiver {
                resolved: MethodId(slot.key),
                class,
                selected: slot.answer,
                is_transient: classes[class].is_transient,
            }
        })
    }

    /// The offsets of a string's array and of its coder.
    pub fn string_fields(&self) -> [u32; 2] {
        [self.machine.known.string_value, self.machine.known.string_coder]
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

    /// Makes room for up to `calls` nested calls, and tells how many the stack allows.
    pub fn make_room(&mut self, calls: u32, largest_frame: u32) -> u32 {
        let state = &mut self.machine.state;
        let max_depth = state.settings.stack_limit.min(state.threads.depth_limit.unwrap_or(u32::MAX));
        let end = state.stack.top.base + (calls + 1) * largest_frame;
        if end > MAX_REGISTERS {
            return 0;
        }
        state.stack.reserve(end);
        calls.min(max_depth.saturating_sub(state.stack.callers.len() as u32))
    }

    pub fn addresses(&mut self) -> Addresses {
        let Machine { heap, code, state, .. } = &mut *self.machine;
        let (bytes, saved) = heap.memory.exposed();
        Addresses {
            heap: bytes.as_mut_ptr().expose_provenance(),
            heap_limit: bytes.len().saturating_sub(SLACK as usize + 1),
            saved: saved.as_ptr().expose_provenance(),
            free: std::ptr::from_mut(heap.allocator.current_run()).expose_provenance(),
            entries: code.entries.as_ptr().expose_provenance() + offset_of!(Entry, pc),
            dispatch: code.dispatch.address(),
            subtypes: code.subtypes.address(),
            counters: code.coverage.address() + offset_of!(Covered, count),
            registers: state.stack.registers.as_mut_ptr().expose_provenance(),
        }
    }

    /// Runs a native on the registers from `base` on, and leaves its result in the first. No [address](Addresses)
    /// changes. Gives the steps that are to be charged, or `None` if the interpreter must run it.
    pub fn run_leaf(&mut self, method: MethodId, base: usize) -> Option<u64> {
        let m = &mut *self.machine;
        let leaf = m.code.installed(method)?.translation.leaf.filter(|_| !m.heap.allocator.is_overdue())?;
        let (arguments, before) = (*m.state.stack.registers.get(base..)?.first_chunk()?, m.state.clock.steps);
        let result = leaf(m, &arguments);
        let after = std::mem::replace(&mut m.state.clock.steps, before);
        m.state.stack.registers[base] = result.ok()?;
        Some(after - before)
    }

    /// `None` if the interpreter must do it. No [address](Addresses) changes.
    pub fn allocate(&mut self, class: ClassId, size: u32) -> Option<Ref> {
        Some(&mut self.machine.heap).filter(|heap| !heap.exhausted)?.allocate_in_place(class, size)
    }

    /// Puts these frames in the place of the top one, the outermost first. With none, that has returned.
    pub fn replace_top(&mut self, mut frames: impl Iterator<Item = Frame>) {
        let stack = &mut self.machine.state.stack;
        if let Some(outermost) = frames.next() {
            stack.top = outermost;
            frames.for_each(|frame| stack.push(frame));
        } else {
            stack.pop();
            stack.top.pc += 1;
        }
    }
}
