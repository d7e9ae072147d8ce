//! How a body leaves: it writes its registers to its frame, and notes its [departure](Departure).

use std::mem::offset_of;

use darn_vm::tier::Op;
use wasm_encoder::BlockType;

use super::{DEPTH, FUEL, PC, Writer, at};
use crate::context::{Context, DEPTH_SHIFT, Departure, LEFT, UNLINKED};

impl Writer<'_> {
    /// Takes a condition. The interpreter will do the instruction from its start, so that must have had no effect yet.
    pub fn leave_if(&mut self) {
        self.leave_if_at(self.pc());
    }

    pub fn leave_if_at(&mut self, pc: u32) {
        let exit = self.exit_at(pc);
        self.rarely().code().br_if(exit);
    }

    /// For when a callee has left.
    pub fn follow_callee(&mut self) {
        let exit = self.exit_at(self.pc());
        self.code().br(exit);
    }

    /// For an instruction that is never compiled.
    pub fn leave_at(&mut self, op: Op) {
        let (mut pc, root, field) = (self.pc(), self.setting.plan.root().id, self.field(offset_of!(Context, root)));
        if matches!(op, Op::Link) {
            self.code().i32_const(0).i32_const(root.0 as i32).i32_store(field);
            pc |= UNLINKED;
        }
        let exit = self.exit_at(pc);
        self.code().br(exit);
        self.shape = None;
    }

    /// Gives the depth of the block to branch to.
    fn exit_at(&mut self, pc: u32) -> u32 {
        let shape = self.shape().clone();
        let exit = self.exits.iter().position(|other| *other == shape).unwrap_or_else(|| {
            self.exits.push(shape);
            self.exits.len() - 1
        });
        self.code().i32_const(pc as i32).local_set(PC);
        (self.scopes.len() + exit) as u32
    }

    pub fn add_exits(&mut self) {
        let (body, exits) = (std::mem::take(&mut self.text), std::mem::take(&mut self.exits));
        (0..=exits.len()).for_each(|_| _ = self.code().block(BlockType::Empty));
        self.text.append(body);
        match self.is_root() {
            true => _ = self.code().unreachable(),
            false => _ = self.code().br(exits.len() as u32 + 1),
        }
        for (remaining, shape) in (0..exits.len() as u32).rev().zip(exits) {
            self.code().end();
            self.shape = Some(shape);
            self.write_to_frame(0..self.method.frame_size as u16);
            self.code().br(remaining);
        }
        self.code().end();
        self.depart();
    }

    fn depart(&mut self) {
        let first = self.setting.context + offset_of!(Context, departures) as u32 - (self.body.level << DEPTH_SHIFT);
        let part = |offset: usize| at(first + offset as u32);
        let opened = self.opening().map(|local| (local, offset_of!(Departure, opened)));
        let mut code = self.code();
        for (local, offset) in [(PC, offset_of!(Departure, pc))].into_iter().chain(opened) {
            code.local_get(DEPTH).i32_const(-1 << DEPTH_SHIFT).i32_and().local_get(local).i32_store(part(offset));
        }
        code.local_get(DEPTH).i32_const(-1 << DEPTH_SHIFT).i32_and();
        code.local_get(FUEL).i64_store(part(offset_of!(Departure, fuel))).i64_const(LEFT).local_set(FUEL);
    }
}
