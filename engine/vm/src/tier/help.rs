//! What compiled code can have the machine do without leaving. No [address](super::Addresses) changes by it.

use super::{BYTES_PER_STEP, ClassId, Hot, LENGTH, MethodId};
use crate::machine::{Machine, Step};
use crate::value::Word;
use crate::{Ref, driver};

impl Hot<'_> {
    /// Runs a native on the registers from `base` on, and leaves its result in the first. `ticks` have yet to be counted.
    /// Gives the steps to charge, or `None` if the interpreter must run it.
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

    /// `None` if the interpreter must do it.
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
}
