//! Counts the ticks of a traced run, as the VM's tally would.

use std::mem::offset_of;

use darn_vm::tier::{Counter, Op, Probe, Reg};

use super::registers::Form;
use super::{DEPTH, FUEL, SCRATCH, Writer, at};
use crate::context::{IN_OLD_CALL, TICK_BITS};

impl Writer<'_> {
    /// The local that a [departure](crate::context::Departure) takes its `opened` from, if the method has probes.
    pub fn opening(&mut self) -> Option<u32> {
        (!self.method.counters.is_empty()).then(|| self.locals.of(self.body.level, Reg::MAX, Form::Narrow))
    }

    pub fn forget_opening(&mut self) {
        if let Some(opening) = self.opening() {
            self.code().i32_const(-1).local_set(opening);
        }
    }

    /// Tells whether the instruction is a probe.
    pub fn probe(&mut self, op: Op) -> bool {
        let (Op::Probe(probe), Some(opening)) = (op, self.opening()) else { return false };
        // Only a call that has been entered at a loop can be an old one.
        let may_be_old = !self.layout.entrances.is_empty();
        match probe {
            Probe::Entry => {
                self.raise_counter();
                self.setting.may_be_in_old_call = may_be_old;
                if may_be_old {
                    self.code().local_get(DEPTH).i32_const(!IN_OLD_CALL).i32_and().local_set(DEPTH);
                }
                self.code().local_get(FUEL).i32_wrap_i64().i32_const((1 << TICK_BITS) - 1).i32_and().local_set(opening);
            }
            Probe::Return if may_be_old => {
                // The tally has the call, and must see it end.
                self.code().local_get(opening).i32_const(0).i32_lt_s();
                self.leave_if();
            }
            Probe::Return => {}
            _ => self.raise_counter(),
        }
        self.code().local_get(FUEL).i64_const(1).i64_add().local_set(FUEL);
        true
    }

    fn raise_counter(&mut self) {
        const _: () = assert!(offset_of!(Counter, by_new_calls) == 0);
        let counter = at(std::ptr::from_ref(&self.method.counters[self.offset]).expose_provenance() as u32);
        match self.setting.may_be_in_old_call {
            true => _ = self.code().local_get(DEPTH).i32_const(IN_OLD_CALL).i32_and(),
            false => _ = self.code().i32_const(0),
        }
        let mut code = self.code();
        code.local_tee(SCRATCH[0]).local_get(SCRATCH[0]).i32_load(counter).i32_const(1).i32_add().i32_store(counter);
    }
}
