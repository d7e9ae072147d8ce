//! Branches, switches and returns, in the blocks of the [layout](super::loops).

use darn_vm::tier::{Edge, Fork, Op, Reg};
use wasm_encoder::{BlockType, InstructionSink};

use super::registers::Form;
use super::{FUEL, GOAL, SCRATCH, Writer};
use crate::context::AT_SAFEPOINT;

/// A construct that is open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// It ends at this label.
    Block(usize),
    /// It has this head.
    Loop(usize),
    /// An inlined body returns to its end.
    Body,
    Other,
}

/// Writes an instruction that takes its operands from the stack.
pub type Operation = for<'s, 'b> fn(&'s mut InstructionSink<'b>) -> &'s mut InstructionSink<'b>;

impl Writer<'_> {
    /// Takes a condition. What `then` does to the forms of registers does not last.
    pub fn when(&mut self, then: impl FnOnce(&mut Self)) {
        let shape = self.shape.clone();
        self.code().if_(BlockType::Empty);
        self.scopes.push(Scope::Other);
        then(self);
        self.close();
        self.shape = shape;
    }

    pub fn open(&mut self, scope: Scope) {
        match scope {
            Scope::Loop(_) => _ = self.code().loop_(BlockType::Empty),
            _ => _ = self.code().block(BlockType::Empty),
        }
        self.scopes.push(scope);
    }

    pub fn close(&mut self) {
        self.scopes.pop();
        self.code().end();
    }

    pub fn open_region(&mut self, head: Option<usize>) {
        self.layout.labels_of(head).into_iter().rev().for_each(|label| self.open(Scope::Block(label)));
    }

    pub fn reach_label(&mut self) {
        let label = self.offset;
        if !self.layout.labels.contains(&label) {
            return;
        }
        if self.shape.is_some() {
            self.conform_to(label);
        }
        self.close();
        self.shape = self.labels.get(&label).cloned();
        if self.layout.loops.contains_key(&label) {
            self.open(Scope::Loop(label));
            self.open_region(Some(label));
            for goal in self.layout.goals_behind(label) {
                self.code().local_get(GOAL).i32_const(goal as i32).i32_eq();
                self.when(|writer| writer.head_for(Some(label), goal, true));
            }
        }
    }

    pub fn close_loops(&mut self) {
        while matches!(self.scopes.last(), Some(Scope::Loop(head)) if self.layout.loops[head] == self.offset) {
            self.close();
        }
    }

    pub fn come_from_interpreter(&mut self, head: usize) {
        self.conform_to(head);
        self.head_for(None, head, false);
    }

    /// Jumps to a label, or to the head of the loop that is in the way.
    fn head_for(&mut self, source: Option<usize>, label: usize, has_goal: bool) {
        let gate = self.layout.gate(source, label);
        if gate.is_some() != has_goal {
            self.code().i32_const(if has_goal { 0 } else { label as i32 }).local_set(GOAL);
        }
        let next = gate.unwrap_or(label);
        let depth =
            self.scopes.iter().rev().position(|&scope| scope == Scope::Block(next) || scope == Scope::Loop(next));
        self.code().br(depth.expect("a label is inside the scopes that lead to it") as u32);
    }

    /// `from` is the instruction that the edge counts from.
    fn take(&mut self, from: usize, Edge { offset, cost }: Edge) {
        let label = from.wrapping_add_signed(offset as isize);
        self.is_stale |= label <= from && !self.labels.contains_key(&label);
        self.conform_to(label);
        self.charge(cost);
        self.code().local_get(FUEL).i64_const(0).i64_lt_s();
        self.leave_if_at((self.method.start + label as u32) | AT_SAFEPOINT);
        self.head_for(Some(from), label, false);
    }

    /// Takes the condition.
    fn branch(&mut self, Fork { taken, otherwise }: Fork) {
        self.when(|writer| writer.take(writer.offset, taken));
        self.charge(otherwise);
    }

    fn compare(&mut self, form: Form, [a, b]: [Reg; 2], test: Operation, fork: Fork) {
        test(&mut self.get(a, form).get(b, form).code());
        self.branch(fork);
    }

    fn compare_with(&mut self, a: Reg, constant: i32, test: Operation, fork: Fork) {
        test(self.narrow(a).code().i32_const(constant));
        self.branch(fork);
    }

    /// For an instruction that serves `int`, `long` and references alike.
    pub fn is_narrow(&mut self, a: Reg, b: Reg) -> bool {
        self.form(a) == Form::Narrow || self.form(b) == Form::Narrow
    }

    fn switch(&mut self, key: Reg, count: u32, low: Option<i32>) {
        let (first, ops) = (self.offset + 1, self.method.ops);
        let case = |at: usize| {
            if let Op::Case(key, edge) = ops[at] { (key, edge) } else { unreachable!("cases follow a switch") }
        };
        let (cases, shape) = (first..=first + count as usize, self.shape.clone());
        cases.clone().for_each(|_| self.open(Scope::Other));
        self.narrow(key);
        if let Some(low) = low {
            self.code().i32_const(low).i32_sub().br_table(0..count, count);
        } else {
            self.code().local_set(SCRATCH[0]);
            for index in 0..count {
                self.code().local_get(SCRATCH[0]).i32_const(case(first + index as usize).0).i32_eq().br_if(index);
            }
            self.code().br(count);
        }
        for at in cases {
            self.close();
            self.shape.clone_from(&shape);
            self.take(at, case(at).1);
        }
        self.shape = None;
    }

    /// Takes the result, in this form.
    fn return_(&mut self, form: Form) {
        if self.is_root() {
            self.convert(form, Form::Word).code().local_get(FUEL).return_();
        } else {
            let (wanted, depth) = (self.method.result.map_or(form, Form::from), self.scopes.len() as u32 - 1);
            self.convert(form, wanted).code().local_set(wanted.result_local()).br(depth);
        }
        self.shape = None;
    }

    /// Tells whether the instruction is one of these.
    pub fn control(&mut self, op: Op) -> bool {
        use Form::{Computed, Narrow, Word};
        match op {
            Op::Goto(edge) => {
                self.take(self.offset, edge);
                self.shape = None;
            }
            Op::IfEq(a, b, fork) if self.is_narrow(a, b) => self.compare(Narrow, [a, b], |it| it.i32_eq(), fork),
            Op::IfNe(a, b, fork) if self.is_narrow(a, b) => self.compare(Narrow, [a, b], |it| it.i32_ne(), fork),
            Op::IfEq(a, b, fork) => self.compare(Word, [a, b], |it| it.i64_eq(), fork),
            Op::IfNe(a, b, fork) => self.compare(Word, [a, b], |it| it.i64_ne(), fork),
            Op::IfLt(a, b, fork) => self.compare(Narrow, [a, b], |it| it.i32_lt_s(), fork),
            Op::IfLe(a, b, fork) => self.compare(Narrow, [a, b], |it| it.i32_le_s(), fork),
            Op::IfLongLt(a, b, fork) => self.compare(Word, [a, b], |it| it.i64_lt_s(), fork),
            Op::IfLongLe(a, b, fork) => self.compare(Word, [a, b], |it| it.i64_le_s(), fork),
            Op::IfDoubleLt(a, b, fork) => self.compare(Computed, [a, b], |it| it.f64_lt(), fork),
            Op::IfDoubleLe(a, b, fork) => self.compare(Computed, [a, b], |it| it.f64_le(), fork),
            Op::UnlessDoubleLt(a, b, fork) => self.compare(Computed, [a, b], |it| it.f64_lt().i32_eqz(), fork),
            Op::UnlessDoubleLe(a, b, fork) => self.compare(Computed, [a, b], |it| it.f64_le().i32_eqz(), fork),
            Op::IfEqConst(a, b, fork) => self.compare_with(a, b, |it| it.i32_eq(), fork),
            Op::IfNeConst(a, b, fork) => self.compare_with(a, b, |it| it.i32_ne(), fork),
            Op::IfLtConst(a, b, fork) => self.compare_with(a, b, |it| it.i32_lt_s(), fork),
            Op::IfGeConst(a, b, fork) => self.compare_with(a, b, |it| it.i32_ge_s(), fork),
            Op::IfGtConst(a, b, fork) => self.compare_with(a, b, |it| it.i32_gt_s(), fork),
            Op::IfLeConst(a, b, fork) => self.compare_with(a, b, |it| it.i32_le_s(), fork),
            Op::TableSwitch { key, low, count } => self.switch(key, count, Some(low)),
            Op::LookupSwitch { key, count } => self.switch(key, count, None),
            Op::Return(value) => {
                let form = self.form(value).max(Word);
                self.get(value, form).return_(form);
            }
            Op::ReturnConst(bits) => {
                self.code().i64_const(bits as i64);
                self.return_(Word);
            }
            Op::ReturnVoid => return self.control(Op::ReturnConst(0)),
            _ => return false,
        }
        true
    }
}
