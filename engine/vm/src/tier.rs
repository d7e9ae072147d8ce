//! What a second tier sees of the machine. It may run hot code in the interpreter's place, if it does exactly as the
//! interpreter would, and leaves ordinary frames behind.

use std::mem::offset_of;

pub use crate::classes::{ClassId, MethodId};
use crate::classfile::Signature;
pub use crate::classfile::Type;
pub use crate::code::Receivers;
pub use crate::code::{CACHE_BITS, CLASS_FACTOR, CacheSlot, Call, Edge, FITS_ARRAY, Fork, KEY_FACTOR, Op, Reg};
use crate::code::{Entry, Question, Site};
pub use crate::heap::{Cell, FIRST_ELEMENT, FIRST_FIELD, LENGTH, PAGE_SHIFT, Run, SLACK};
pub use crate::machine::BYTES_PER_STEP;
use crate::machine::{Machine, State, Step};
pub use crate::natives::Access;
pub use crate::stack::Frame;
use crate::stack::MAX_REGISTERS;
use crate::stop::Covered;
pub use crate::tracing::{Counter, Probe};
use crate::value::Word;
use crate::{Ref, driver};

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
    /// By instruction. It is empty unless the method has probes.
    pub counters: &'m [Counter],
    pub frame_size: u32,
    /// The first register of each.
    pub parameters: Vec<(Reg, Sort)>,
    pub result: Option<Sort>,
    /// The steps charged on entry.
    pub cost: u16,
    /// Whether it means something else in another [generation](Hot::generation).
    pub is_transient: bool,
    /// If it is the user's: a cell that is null until the driver has seen its first call in this run.
    pub entered: Option<Cell>,
    pub leaf: Option<Leaf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    /// An `int`, a `float` or a reference.
    Narrow,
    Long,
    Double,
}

impl Sort {
    fn of(ty: Type) -> Self {
        match ty {
            Type::Long => Self::Long,
            Type::Double => Self::Double,
            _ => Self::Narrow,
        }
    }
}

/// A native that [`Hot::run_leaf`] can run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaf {
    /// It gives the bits of its argument.
    SameBits,
    /// `System.arraycopy`, which takes a step for each [`BYTES_PER_STEP`].
    ArrayCopy,
    /// One of `Unsafe`.
    Access(Access, Type),
    /// It takes from the [free space](Hot::free_space).
    Allocating,
    Other,
}

impl Method<'_> {
    /// At a branch's target or at a call, no register from this one up holds anything.
    pub fn top(&self, offset: usize) -> Reg {
        self.sites[offset].top
    }
}

/// The side of a [`Counter`] that is raised, and why.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    NewCall,
    OldCall,
    /// An entry counts as an old call's. Any other probe is for the interpreter.
    Nobody,
}

/// A class that a virtual call has met.
#[derive(Clone, Copy)]
pub struct Receiver {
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

impl Op {
    /// Of a jump, a branch or a case.
    pub fn edge(mut self) -> Option<Edge> {
        crate::translate::edge_of(&mut self).copied()
    }

    pub fn call(self) -> Option<Call> {
        match self {
            Self::CallStatic { call, .. } | Self::CallDirect { call, .. } | Self::CallVirtual { call, .. } => {
                Some(call)
            }
            _ => None,
        }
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

    /// The method that a program counter is in, its instructions, and the offset there.
    pub fn instructions_around(&self, pc: u32) -> Option<(MethodId, &[Op], usize)> {
        let (site, installed) = self.machine.code.site(pc)?;
        Some((site.method, &self.machine.code.ops[installed.range()], (pc - installed.start) as usize))
    }

    /// `None` if it has not been translated.
    pub fn method(&self, id: MethodId) -> Option<Method<'_>> {
        let Machine { code, classes, .. } = &*self.machine;
        let installed = code.installed(id)?;
        let (method, range) = (&classes[id], installed.range());
        let parameter = |next: &mut Reg, ty: Type| Some((std::mem::replace(next, *next + ty.slots()), Sort::of(ty)));
        Some(Method {
            id,
            start: installed.start,
            is_transient: classes[method.class].is_transient || code.has_transient_links(&range),
            entered: method.entered,
            leaf: installed.translation.leaf.map(|leaf| match &*method.info.name {
                "floatToRawIntBits" | "intBitsToFloat" | "doubleToRawLongBits" | "longBitsToDouble" => Leaf::SameBits,
                "arraycopy" => Leaf::ArrayCopy,
                name if let Some((access, ty)) = Access::of(name, &method.info.descriptor) => Leaf::Access(access, ty),
                _ if leaf.allocates => Leaf::Allocating,
                _ => Leaf::Other,
            }),
            ops: &code.ops[range.clone()],
            sites: &code.sites[range],
            counters: &installed.counters,
            frame_size: installed.translation.frame_size,
            parameters: method.info.argument_types().scan(0, parameter).collect(),
            result: self.result_of(id),
            cost: installed.translation.cost,
        })
    }

    pub fn result_of(&self, id: MethodId) -> Option<Sort> {
        Signature::of(&self.machine.classes[id].info.descriptor).result_type().map(Sort::of)
    }

    /// Those of the virtual call at `pc`, as far as they are remembered.
    pub fn receivers(&self, pc: u32, resolved: MethodId) -> impl Iterator<Item = Receiver> {
        let Machine { code, classes, .. } = &*self.machine;
        code.receivers.of(pc).filter_map(move |class| {
            let selected = code.dispatch.get(class, Question::Selects(resolved))?;
            Some(Receiver { class, selected, is_transient: classes[class].is_transient })
        })
    }

    pub fn receiver_table(&self) -> &Receivers {
        &self.machine.code.receivers
    }

    /// The commonest classes of arrays, each with the logarithm of its elements' size.
    pub fn array_classes(&self) -> [(ClassId, u8); 3] {
        let known = &self.machine.known;
        [(known.bytes, 0), (known.objects, 2), (known.ints, 2)]
    }

    /// The program counters of the running thread's calls, the innermost first.
    pub fn calls(&self) -> impl Iterator<Item = u32> {
        self.machine.state.stack.frames().map(|frame| frame.pc)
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

    /// Runs a native on the registers from `base` on, and leaves its result in the first. No [address](Addresses)
    /// changes. `ticks` have yet to be counted. Gives the steps to charge, or `None` if the interpreter must run it.
    #[inline]
    pub fn run_leaf(&mut self, method: MethodId, base: usize, ticks: u32) -> Option<u64> {
        let native = self.machine.code.installed(method)?.translation.leaf?.native;
        let arguments = *self.machine.state.stack.registers.get(base..)?.first_chunk()?;
        self.machine.state.ticks += u64::from(ticks);
        let steps = self.run_pinned(base, |m| native(m, &arguments));
        self.machine.state.ticks -= u64::from(ticks);
        steps
    }

    /// The same for arrays within an array, whose lengths are in the registers.
    pub fn allocate_arrays(&mut self, class: ClassId, base: usize, dimensions: usize) -> Option<u64> {
        let lengths =
            Vec::from_iter(self.machine.state.stack.registers[base..][..dimensions].iter().map(|it| it.int()));
        self.run_pinned(base, |m| driver::allocate_arrays(m, class, &lengths).map(Word::from))
    }

    #[inline]
    fn run_pinned(&mut self, to: usize, work: impl FnOnce(&mut Machine) -> Step<Word>) -> Option<u64> {
        let (before, m) = (self.machine.state.clock.steps, &mut *self.machine);
        m.heap.is_pinned = true;
        let result = work(m);
        m.heap.is_pinned = false;
        let after = std::mem::replace(&mut m.state.clock.steps, before);
        m.state.stack.registers[to] = result.ok()?;
        Some(after - before)
    }

    /// Tells whether that was done. If not, the interpreter must do it.
    pub fn enter_monitor(&mut self, object: u32) -> bool {
        let threads = &mut self.machine.state.threads;
        threads.monitors.try_enter(Ref(object), threads.current, 1)
    }

    pub fn exit_monitor(&mut self, object: u32) -> bool {
        let threads = &mut self.machine.state.threads;
        threads.monitors.try_exit(Ref(object), threads.current)
    }

    /// `None` if the interpreter must do it. No [address](Addresses) changes.
    pub fn allocate(&mut self, class: ClassId, size: u32) -> Option<Ref> {
        Some(&mut self.machine.heap).filter(|heap| !heap.exhausted)?.allocate_in_place(class, size)
    }

    /// The same for an array. It gives the steps that are to be charged too.
    pub fn allocate_array(&mut self, class: ClassId, size: u32, length: u32) -> Option<(Ref, u32)> {
        let quickly = Some(&mut self.machine.heap).filter(|heap| !heap.exhausted)?.allocate_quickly(class, size);
        let charged = || Some((self.allocate(class, size)?, size / BYTES_PER_STEP));
        let (array, steps) = quickly.map(|array| (array, 0)).or_else(charged)?;
        self.machine.heap.set_u32(array, LENGTH, length);
        Some((array, steps))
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
