//! Turns one method into a function.
//!
//! It goes through the instructions in order, and again for as long as that changes what a label expects of the registers.

mod arithmetic;
mod calls;
mod control;
mod loops;
mod objects;
mod registers;

use std::collections::BTreeMap;
use std::mem::offset_of;

use darn_vm::tier::{Method, Op};
use wasm_encoder::{BlockType, Function, InstructionSink, MemArg, ValType};

use self::control::Scope;
use self::loops::Layout;
use self::registers::{Form, Shape};
use crate::context::{AT_SAFEPOINT, Context, DEPTH_BITS, LEFT, UNLINKED};
use crate::module::Plan;

// The parameters.
const FRAME: u32 = 0;
const DEPTH: u32 = 1;
const FUEL: u32 = 2;
const ARGUMENTS: [u32; 2] = [3, 4];
// The locals that every function has.
/// The label that control is on its way to, from outside a loop that has it inside; or zero.
const GOAL: u32 = 5;
/// Where the method is leaving.
const PC: u32 = 6;
const HEAP: u32 = 7;
const HEAP_LIMIT: u32 = 8;
const SCRATCH: [u32; 3] = [9, 10, 11];
const SCRATCH_FLOAT: u32 = 12;
const SCRATCH_DOUBLE: u32 = 13;
const FIRST_REGISTER: u32 = 14;

pub fn at(offset: u32) -> MemArg {
    MemArg { offset: offset.into(), align: 0, memory_index: 0 }
}

struct Writer<'p> {
    plan: &'p Plan<'p>,
    method: &'p Method<'p>,
    layout: Layout,
    bytes: Vec<u8>,
    /// Of the instruction that is being written.
    offset: usize,
    /// `None` where control cannot come.
    shape: Option<Shape>,
    /// By offset, what each label expects.
    labels: BTreeMap<usize, Shape>,
    is_stale: bool,
    scopes: Vec<Scope>,
    /// The shapes in which the method leaves. Each has a block around the whole body, the first innermost.
    exits: Vec<Shape>,
    /// The register and the form of each local from [`FIRST_REGISTER`] on.
    locals: Vec<(u16, Form)>,
    uses_heap: bool,
}

pub fn loop_heads(method: &Method) -> Vec<u32> {
    Layout::of(method.ops, false).loops.keys().map(|&head| head as u32).collect()
}

/// Only the root can be entered at its loops.
pub fn compile(plan: &Plan, number: usize) -> Function {
    let method = &plan.methods[number];
    let (bytes, offset, shape, labels, scopes, exits, locals, uses_heap) = Default::default();
    let layout = Layout::of(method.ops, number == 0);
    let mut writer =
        Writer { plan, method, layout, bytes, offset, shape, labels, is_stale: true, scopes, exits, locals, uses_heap };
    while std::mem::take(&mut writer.is_stale) {
        (writer.bytes, writer.exits, writer.locals) = Default::default();
        writer.body();
    }
    writer.finish()
}

impl Writer<'_> {
    fn code(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.bytes)
    }

    /// Pushes a word of the context.
    fn context(&mut self, field: usize) -> &mut Self {
        let address = self.plan.context + field as u32;
        self.code().i32_const(0).i32_load(at(address));
        self
    }

    fn body(&mut self) {
        self.offset = 0;
        self.open_region(None);
        self.enter_at_loops();
        self.prologue();
        let mut is_skipped = false;
        for (offset, &op) in self.method.ops.iter().enumerate() {
            self.offset = offset;
            self.reach_label();
            if self.shape.is_some() && !is_skipped {
                self.instruction(op);
            }
            // A shortcut either stands in for its call, or leaves.
            is_skipped = op.is_shortcut();
            self.close_loops();
        }
        self.code().unreachable();
    }

    fn enter_at_loops(&mut self) {
        let heads = self.layout.entrances.clone();
        if heads.is_empty() {
            return;
        }
        self.code().local_get(DEPTH).i32_const(DEPTH_BITS).i32_shr_u().local_tee(SCRATCH[0]);
        self.when(|writer| {
            writer.code().local_get(DEPTH).i32_const((1 << DEPTH_BITS) - 1).i32_and().local_set(DEPTH);
            for head in heads {
                writer.shape = Some(Shape::in_frame(writer.method.frame_size));
                writer.code().local_get(SCRATCH[0]).i32_const(head as i32).i32_eq();
                writer.when(|writer| writer.come_from_interpreter(head));
            }
        });
    }

    fn prologue(&mut self) {
        self.shape = Some(Shape::in_frame(self.method.frame_size));
        for register in 0..self.method.arguments {
            match ARGUMENTS.get(usize::from(register)) {
                Some(&argument) => _ = self.code().local_get(argument),
                None => _ = self.get(register, Form::Word),
            }
            self.set(register, Form::Word);
        }
        self.charge(self.method.cost);
        self.code().local_get(FUEL).i64_const(0).i64_lt_s();
        self.leave_if_at(self.method.start | AT_SAFEPOINT);
    }

    fn instruction(&mut self, op: Op) {
        if !(self.arithmetic(op) || self.control(op) || self.object(op) || self.call(op)) {
            let reason = if matches!(op, Op::Link) { UNLINKED } else { 0 };
            self.code().i32_const(1);
            self.leave_if_at(self.pc() | reason);
            self.code().unreachable();
            self.shape = None;
        }
    }

    fn pc(&self) -> u32 {
        self.method.start + self.offset as u32
    }

    fn charge(&mut self, steps: u16) {
        self.code().local_get(FUEL).i64_const(steps.into()).i64_sub().local_set(FUEL);
    }

    /// Takes a condition. The interpreter will do the instruction from its start, so that must have had no effect yet.
    fn leave_if(&mut self) {
        self.leave_if_at(self.pc());
    }

    fn leave_if_at(&mut self, pc: u32) {
        let shape = self.shape().clone();
        let exit = self.exits.iter().position(|other| *other == shape).unwrap_or_else(|| {
            self.exits.push(shape);
            self.exits.len() - 1
        });
        let depth = (self.scopes.len() + exit) as u32;
        self.code().i32_const(pc as i32).local_set(PC).br_if(depth);
    }

    fn finish(mut self) -> Function {
        let body = std::mem::take(&mut self.bytes);
        if self.uses_heap {
            self.context(offset_of!(Context, machine.heap)).code().local_set(HEAP);
            self.context(offset_of!(Context, machine.heap_limit)).code().local_set(HEAP_LIMIT);
        }
        let exits = std::mem::take(&mut self.exits);
        (0..=exits.len()).for_each(|_| _ = self.code().block(BlockType::Empty));
        self.bytes.extend(body);
        for (remaining, shape) in (0..exits.len() as u32).rev().zip(exits) {
            self.code().end();
            self.shape = Some(shape);
            self.write_to_frame(0..self.method.frame_size as u16);
            self.code().br(remaining);
        }
        self.code().end();
        self.epilogue();
        let own = [ValType::I32; (SCRATCH_FLOAT - GOAL) as usize].into_iter().chain([ValType::F32, ValType::F64]);
        let mut function = Function::new_with_locals_types(own.chain(self.locals.iter().map(|(_, form)| form.ty())));
        function.raw(self.bytes);
        function
    }

    /// Notes where the method has left. The methods that called it then do the same.
    fn epilogue(&mut self) {
        let (context, root) = (self.plan.context, self.plan.methods[0].id.0);
        let field = |offset: usize| at(context + offset as u32);
        let mut code = self.code();
        for (local, offset) in [(PC, 0), (FRAME, 4)] {
            code.local_get(DEPTH)
                .i32_const(3)
                .i32_shl()
                .local_get(local)
                .i32_store(field(offset_of!(Context, frames) + offset));
        }
        code.local_get(FUEL).i64_const(LEFT).i64_gt_s().if_(BlockType::Empty);
        code.i32_const(0).local_get(FUEL).i64_store(field(offset_of!(Context, fuel)));
        code.i32_const(0).local_get(DEPTH).i32_store(field(offset_of!(Context, depth)));
        code.i32_const(0).i32_const(root as i32).i32_store(field(offset_of!(Context, root)));
        code.end().i64_const(0).i64_const(LEFT).end();
    }
}
