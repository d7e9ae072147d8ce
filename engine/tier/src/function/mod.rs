//! Turns a plan into a function.
//!
//! Each body is gone through in order, and again for as long as that changes what a label expects of the registers. Only
//! the last time writes its calls. An inlined body is written like a function of its own: it has its own locals, its own
//! frame and its own exits, which lead to the exit at its call.

mod arithmetic;
mod calls;
mod control;
mod exits;
mod loops;
mod natives;
mod objects;
mod probes;
mod registers;

use std::collections::BTreeMap;
use std::mem::offset_of;

use darn_vm::tier::{Method, Op};
use wasm_encoder::{BranchHint, Function, InstructionSink, MemArg, ValType};

use self::control::Scope;
use self::loops::Layout;
use self::registers::{Form, Locals, Shape};
use crate::context::{AT_SAFEPOINT, Context, DEPTH_SHIFT, LABEL_SHIFT, TICK_BITS};
use crate::plan::{Body, Plan};

// The parameters.
const FRAME: u32 = 0;
const DEPTH: u32 = 1;
const FUEL: u32 = 2;
const ARGUMENTS: [u32; 2] = [3, 4];
// The locals that every function has.
/// The label that control is on its way to, from outside a loop that has it inside; or zero.
const GOAL: u32 = 5;
/// Where a body is leaving.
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

#[derive(Default)]
struct Text {
    bytes: Vec<u8>,
    /// Where the branches are that are seldom taken.
    rare: Vec<usize>,
}

impl Text {
    fn append(&mut self, other: Self) {
        self.rare.extend(other.rare.iter().map(|offset| offset + self.bytes.len()));
        self.bytes.extend(other.bytes);
    }
}

/// Where a body is.
#[derive(Clone, Copy)]
struct Setting<'p> {
    plan: &'p Plan<'p>,
    /// The address of the [`Context`].
    context: u32,
    /// Whether the next tick may count for an old call, if the depth says so.
    may_be_in_old_call: bool,
}

struct Writer<'p> {
    setting: Setting<'p>,
    body: &'p Body<'p>,
    method: &'p Method<'p>,
    layout: Layout,
    text: Text,
    /// Of the instruction that is being written.
    offset: usize,
    /// `None` where control cannot come.
    shape: Option<Shape>,
    /// By offset, what each label expects.
    labels: BTreeMap<usize, Shape>,
    is_stale: bool,
    is_draft: bool,
    scopes: Vec<Scope>,
    /// The shapes in which the body leaves. Each has a block around all of it, the first innermost.
    exits: Vec<Shape>,
    locals: Locals,
}

pub struct Written {
    pub function: Function,
    pub hints: Vec<BranchHint>,
}

pub fn loop_heads(method: &Method) -> Vec<u32> {
    Layout::of(method.ops, false).loops.keys().map(|&head| head as u32).collect()
}

pub fn compile(plan: &Plan, context: u32) -> Written {
    let (setting, mut locals) = (Setting { plan, context, may_be_in_old_call: true }, Locals::default());
    let text = Writer::write(setting, &plan.bodies[0], &mut locals);
    let own = [ValType::I32; (SCRATCH_FLOAT - GOAL) as usize].into_iter().chain([ValType::F32, ValType::F64]);
    let mut function = Function::new_with_locals_types(own.chain(locals.types()));
    for (field, local) in
        [(offset_of!(Context, machine.heap), HEAP), (offset_of!(Context, machine.heap_limit), HEAP_LIMIT)]
    {
        function.instructions().i32_const(0).i32_load(at(context + field as u32)).local_set(local);
    }
    let start = function.byte_len();
    function.raw(text.bytes).instructions().i64_const(0).local_get(FUEL).end();
    let hint = |offset: usize| BranchHint { branch_func_offset: (start + offset) as u32, branch_hint_value: 0 };
    Written { function, hints: text.rare.into_iter().map(hint).collect() }
}

impl<'p> Writer<'p> {
    /// Control comes to the end of the text only when the body has left. An inlined one that returns skips one block more.
    fn write(setting: Setting<'p>, body: &'p Body<'p>, locals: &mut Locals) -> Text {
        let (text, offset, shape, labels, scopes, exits, draft_locals) = Default::default();
        let (method, layout) = (&body.method, Layout::of(body.method.ops, body.level == 0));
        let (is_stale, is_draft) = (true, true);
        let mut writer = Self {
            setting,
            body,
            method,
            layout,
            text,
            offset,
            shape,
            labels,
            is_stale,
            is_draft,
            scopes,
            exits,
            locals: draft_locals,
        };
        while std::mem::take(&mut writer.is_stale) {
            writer.pass(setting);
        }
        (writer.is_draft, writer.locals) = (false, std::mem::take(locals));
        writer.pass(setting);
        writer.add_exits();
        *locals = writer.locals;
        writer.text
    }

    fn code(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.text.bytes)
    }

    /// Where a field of the context is.
    fn field(&self, offset: usize) -> MemArg {
        at(self.setting.context + offset as u32)
    }

    /// Pushes a word of the context.
    fn context(&mut self, offset: usize) -> &mut Self {
        let field = self.field(offset);
        self.code().i32_const(0).i32_load(field);
        self
    }

    /// The next instruction is a branch that is seldom taken.
    fn rarely(&mut self) -> &mut Self {
        self.text.rare.push(self.text.bytes.len());
        self
    }

    fn is_root(&self) -> bool {
        self.body.level == 0
    }

    fn pass(&mut self, setting: Setting<'p>) {
        (self.setting, self.offset, self.text, self.exits) = (setting, 0, Text::default(), Vec::new());
        self.forget_opening();
        self.open(Scope::Body);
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
        self.close();
    }

    fn enter_at_loops(&mut self) {
        let heads = self.layout.entrances.clone();
        if heads.is_empty() {
            return;
        }
        self.code().local_get(DEPTH).i32_const(LABEL_SHIFT).i32_shr_u().local_tee(SCRATCH[0]);
        self.when(|writer| {
            writer.code().local_get(DEPTH).i32_const((1 << LABEL_SHIFT) - 1).i32_and().local_set(DEPTH);
            for head in heads {
                writer.shape = Some(Shape::in_frame(writer.method.frame_size));
                writer.code().local_get(SCRATCH[0]).i32_const(head as i32).i32_eq();
                writer.when(|writer| writer.come_from_interpreter(head));
            }
        });
    }

    fn prologue(&mut self) {
        self.shape = Some(Shape::in_frame(self.method.frame_size));
        for &(register, sort) in &self.method.parameters {
            if self.is_root() {
                match ARGUMENTS.get(usize::from(register)) {
                    Some(&argument) => _ = self.code().local_get(argument),
                    None => _ = self.get(register, Form::Word),
                }
                self.convert(Form::Word, sort.into()).set(register, sort.into());
            }
            // The caller has filled the locals of a body that is inlined.
            self.shape().give(register, sort.into());
        }
        self.charge(self.method.cost);
        self.code().local_get(FUEL).i64_const(0).i64_lt_s();
        self.leave_if_at(self.method.start | AT_SAFEPOINT);
        if self.is_root() && !self.body.calls.is_empty() {
            let needed = (self.setting.plan.levels() as i32 + 1) << DEPTH_SHIFT;
            self.code().local_get(DEPTH).i32_const(needed).i32_lt_u();
            self.leave_if();
            let bytes = 8 * self.setting.plan.registers() as i32;
            self.code().local_get(FRAME).i32_const(bytes).i32_add();
            self.context(offset_of!(Context, machine.registers_end)).code().i32_gt_u();
            self.leave_if();
        }
    }

    fn instruction(&mut self, op: Op) {
        if !(self.arithmetic(op) || self.control(op) || self.object(op) || self.call(op) || self.probe(op)) {
            self.leave_at(op);
        }
    }

    fn pc(&self) -> u32 {
        self.method.start + self.offset as u32
    }

    fn charge(&mut self, steps: u16) {
        self.code().local_get(FUEL).i64_const(i64::from(steps) << TICK_BITS).i64_sub().local_set(FUEL);
    }

    /// Takes the steps.
    fn charge_some(&mut self) {
        self.code().i64_const(-1 << TICK_BITS).i64_mul().local_get(FUEL).i64_add().local_set(FUEL);
    }
}
