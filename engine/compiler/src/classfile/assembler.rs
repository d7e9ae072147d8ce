//! Assembles one method: its variables, labels and handlers.
//!
//! The assembler follows the operand stack and the set of assigned variables as instructions are added, so stack map
//! frames need no pass of their own. Instructions that nothing can reach are dropped.

use std::ops::Range;

use darn_classlib::readings::{Operand, Reading, Role};
use darn_classlib::spans::StatementStart;
use darn_semantics::Name;
use darn_text::Span;

use super::tables::{Frame, Handler, LiveRange, Tables};
use super::{Pool, Put, Value, op};
use crate::bits::Bits;

const MAX_CODE_LENGTH: usize = 65_535;

/// Why a method could not be assembled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// Assemble it again with wide jumps.
    JumpTooFar,
    TooLarge,
    StringTooLong,
    /// The code makes no sense: it reads an unassigned variable, say.
    Invalid,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Label(usize);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Variable(usize);

/// The variables that were in scope at some point.
#[derive(Clone, Copy)]
pub(crate) struct Scope(usize);

/// What the verifier knows at one instruction.
#[derive(Clone, Default)]
pub(crate) struct State {
    assigned: Bits,
    pub(super) stack: Vec<Value>,
    /// In a constructor, before `super(…)` or `this(…)`.
    pub(super) is_constructing: bool,
}

#[derive(Default)]
struct Target {
    pc: Option<usize>,
    /// What the forward jumps to it have in common.
    incoming: Option<State>,
    /// Where the last condition that jumps to it goes on if it does not jump.
    alternative: Option<u16>,
}

struct Jump {
    instruction: usize,
    operand: Range<usize>,
    label: Label,
}

struct Declaration {
    slot: usize,
    value: Value,
    /// The name and descriptor that a debugger sees.
    debug: Option<(Name, Name)>,
    live_since: Option<u16>,
}

pub(crate) struct Assembler<'a> {
    pub pool: &'a Pool,
    pub(super) code: Vec<u8>,
    /// `None` where nothing can reach.
    pub(super) state: Option<State>,
    max_stack: usize,
    max_locals: usize,
    declarations: Vec<Declaration>,
    in_scope: Vec<Variable>,
    /// The locals on entry, which are known once the first instruction or label arrives.
    entry: Option<Vec<Value>>,
    targets: Vec<Target>,
    jumps: Vec<Jump>,
    has_wide_jumps: bool,
    tables: Tables,
    fault: Option<Fault>,
}

impl<'a> Assembler<'a> {
    pub fn new(pool: &'a Pool, is_constructor: bool, has_wide_jumps: bool) -> Self {
        Self {
            pool,
            code: Vec::new(),
            state: Some(State { is_constructing: is_constructor, ..State::default() }),
            max_stack: 0,
            max_locals: 0,
            declarations: Vec::new(),
            in_scope: Vec::new(),
            entry: None,
            targets: Vec::new(),
            jumps: Vec::new(),
            has_wide_jumps,
            tables: Tables::default(),
            fault: None,
        }
    }

    pub fn pc(&self) -> u16 {
        self.code.len() as u16
    }

    pub fn is_reachable(&self) -> bool {
        self.state.is_some()
    }

    /// Gives up on the method, unless this place cannot be reached.
    pub fn fail(&mut self, fault: Fault) {
        if self.state.take().is_some() {
            self.fault = Some(fault);
        }
    }

    /// Adds an instruction that pops some values and may push one.
    pub fn emit(&mut self, bytes: &[u8], pops: usize, push: Option<Value>) {
        self.note_entry();
        let Some(state) = &mut self.state else { return };
        let Some(kept) = state.stack.len().checked_sub(pops) else { return self.fail(Fault::Invalid) };
        state.stack.truncate(kept);
        state.stack.extend(push);
        self.measure_stack();
        self.code.extend_from_slice(bytes);
        if self.code.len() > MAX_CODE_LENGTH {
            self.fail(Fault::TooLarge);
        }
    }

    pub(super) fn measure_stack(&mut self) {
        self.max_stack = self.max_stack.max(self.stack().iter().map(Value::size).sum());
    }

    pub fn stack(&self) -> &[Value] {
        self.state.as_ref().map_or(&[], |state| &state.stack)
    }

    fn note_entry(&mut self) {
        if self.entry.is_none() {
            self.entry = self.state.as_ref().map(|state| self.locals(state));
        }
    }

    // Variables.

    fn next_slot(&self) -> usize {
        self.in_scope.last().map_or(0, |last| self.declarations[last.0].slot + self.declarations[last.0].value.size())
    }

    /// An unassigned variable that lasts to the end of the current scope.
    pub fn declare(&mut self, value: Value) -> Variable {
        let variable = Variable(self.declarations.len());
        self.declarations.push(Declaration { slot: self.next_slot(), value, debug: None, live_since: None });
        self.in_scope.push(variable);
        self.max_locals = self.max_locals.max(self.next_slot());
        variable
    }

    pub fn declare_named(&mut self, name: Option<Name>, descriptor: &str) -> Variable {
        let variable = self.declare(Value::of(descriptor));
        self.declarations[variable.0].debug = name.map(|name| (name, descriptor.into()));
        variable
    }

    /// Parameters come before any instruction, the receiver first.
    pub fn parameter(&mut self, name: Option<Name>, descriptor: &str) -> Variable {
        let variable = self.declare_named(name, descriptor);
        self.assign(variable);
        variable
    }

    fn assign(&mut self, variable: Variable) {
        let pc = self.pc();
        if let Some(state) = &mut self.state {
            state.assigned.set(variable.0, true);
            self.declarations[variable.0].live_since.get_or_insert(pc);
        }
    }

    fn value_of(&self, variable: Variable, state: &State) -> Value {
        match variable.0 {
            index if !state.assigned.contains(index) => Value::Top,
            0 if state.is_constructing => Value::UninitializedThis,
            index => self.declarations[index].value.clone(),
        }
    }

    pub fn load(&mut self, variable: Variable) {
        match self.state.as_ref().map(|state| self.value_of(variable, state)) {
            None | Some(Value::Top) => self.fail(Fault::Invalid),
            Some(value) => self.access(op::ILOAD, op::ILOAD_0, variable, Some(value)),
        }
    }

    pub fn store(&mut self, variable: Variable) {
        self.access(op::ISTORE, op::ISTORE_0, variable, None);
        self.assign(variable);
    }

    fn access(&mut self, opcode: u8, short_opcode: u8, variable: Variable, loaded: Option<Value>) {
        let Declaration { slot, value, .. } = &self.declarations[variable.0];
        let (family, pops) = (value.family(), usize::from(loaded.is_none()));
        match (*slot as u16).to_be_bytes() {
            [0, slot @ ..4] => self.emit(&[short_opcode + family * 4 + slot], pops, loaded),
            [0, slot] => self.emit(&[opcode + family, slot], pops, loaded),
            [high, low] => self.emit(&[op::WIDE, opcode + family, high, low], pops, loaded),
        }
    }

    pub fn increment(&mut self, variable: Variable, amount: i16) {
        let ([high, low], [amount_high, amount_low]) =
            ((self.declarations[variable.0].slot as u16).to_be_bytes(), amount.to_be_bytes());
        if high == 0 && i8::try_from(amount).is_ok() {
            self.emit(&[op::IINC, low, amount_low], 0, None);
        } else {
            self.emit(&[op::WIDE, op::IINC, high, low, amount_high, amount_low], 0, None);
        }
    }

    /// Moves the top of the stack to a new variable.
    pub fn stash(&mut self) -> Variable {
        let variable = self.declare(self.stack().last().cloned().unwrap_or(Value::Top));
        self.store(variable);
        variable
    }

    pub fn scope(&self) -> Scope {
        Scope(self.in_scope.len())
    }

    /// Frees the variables declared since.
    pub fn leave(&mut self, scope: Scope) {
        self.note_entry();
        for variable in self.in_scope.split_off(scope.0) {
            self.end_live_range(variable);
            if let Some(state) = &mut self.state {
                state.assigned.set(variable.0, false);
            }
        }
    }

    fn end_live_range(&mut self, variable: Variable) {
        let end = self.pc();
        let Declaration { slot, debug, live_since, .. } = &mut self.declarations[variable.0];
        if let (Some(start), Some((name, descriptor))) = (live_since.take().filter(|&start| start < end), debug.clone())
        {
            self.tables.variables.push(LiveRange { range: start..end, name, descriptor, slot: *slot as u16 });
        }
    }

    fn locals(&self, state: &State) -> Vec<Value> {
        let mut locals = Vec::with_capacity(self.in_scope.len());
        for &variable in &self.in_scope {
            match self.value_of(variable, state) {
                Value::Top => {
                    locals.extend(std::iter::repeat_n(Value::Top, self.declarations[variable.0].value.size()))
                }
                value => locals.push(value),
            }
        }
        while locals.pop_if(|last| *last == Value::Top).is_some() {}
        locals
    }

    // Control.

    pub fn label(&mut self) -> Label {
        self.targets.push(Target::default());
        Label(self.targets.len() - 1)
    }

    fn flow_into(&mut self, label: Label) {
        let (Some(state), Target { pc: None, incoming, .. }) = (&self.state, &mut self.targets[label.0]) else {
            return;
        };
        match incoming {
            Some(known) => known.assigned.intersect(&state.assigned),
            None => *incoming = Some(state.clone()),
        }
    }

    /// Places a label that only earlier instructions jump to.
    pub fn bind(&mut self, label: Label) {
        if self.targets[label.0].incoming.is_some() {
            self.place(label);
        }
    }

    /// A label here for later instructions to jump back to.
    pub fn loop_head(&mut self) -> Label {
        let label = self.label();
        self.place(label);
        label
    }

    fn place(&mut self, label: Label) {
        self.note_entry();
        self.end_empty_statement();
        self.keep_readings_apart(label);
        self.flow_into(label);
        let target = &mut self.targets[label.0];
        target.pc = Some(self.code.len());
        let Some(state) = target.incoming.take().filter(|_| self.fault.is_none()) else { return };
        let frame = Frame { pc: self.pc(), locals: self.locals(&state), stack: state.stack.clone() };
        self.tables.frames.pop_if(|last| last.pc == frame.pc);
        self.tables.frames.push(frame);
        for variable in self.in_scope.clone() {
            if state.assigned.contains(variable.0) {
                self.declarations[variable.0].live_since.get_or_insert(self.code.len() as u16);
            } else {
                self.end_live_range(variable);
            }
        }
        self.state = Some(state);
        self.measure_stack();
    }

    /// Leaves room for the distance from an instruction to a label.
    fn offset(&mut self, instruction: usize, label: Label, width: usize) {
        if self.is_reachable() {
            self.jumps.push(Jump { instruction, operand: self.code.len()..self.code.len() + width, label });
            self.emit(&[0; 4][..width], 0, None);
            self.flow_into(label);
        }
    }

    pub fn goto(&mut self, label: Label) {
        let (opcode, width) = if self.has_wide_jumps { (op::GOTO_W, 4) } else { (op::GOTO, 2) };
        let instruction = self.code.len();
        self.emit(&[opcode], 0, None);
        self.offset(instruction, label, width);
        self.state = None;
    }

    pub fn jump_if(&mut self, opcode: u8, label: Label) {
        let pops = if (op::IF_ICMPEQ..=op::IF_ACMPNE).contains(&opcode) { 2 } else { 1 };
        let instruction = self.code.len();
        if self.has_wide_jumps {
            let skip = self.label();
            self.emit(&[op::negated(opcode)], pops, None);
            self.offset(instruction, skip, 2);
            self.goto(label);
            self.bind(skip);
        } else {
            self.emit(&[opcode], pops, None);
            self.offset(instruction, label, 2);
        }
    }

    pub fn switch(&mut self, mut cases: Vec<(i32, Label)>, default: Label) {
        cases.sort_by_key(|&(key, _)| key);
        cases.dedup_by_key(|&mut (key, _)| key);
        let bounds = cases.first().zip(cases.last()).map(|(low, high)| (low.0, high.0));
        let dense = bounds.filter(|&(low, high)| i64::from(high) - i64::from(low) < 4 * cases.len() as i64);
        let instruction = self.code.len();
        self.emit(&[if dense.is_some() { op::TABLESWITCH } else { op::LOOKUPSWITCH }], 1, None);
        self.emit(&[0; 3][instruction % 4..], 0, None);
        self.offset(instruction, default, 4);
        if let Some((low, high)) = dense {
            self.emit([low, high].map(i32::to_be_bytes).as_flattened(), 0, None);
            for key in low..=high {
                let found = cases.binary_search_by_key(&key, |&(key, _)| key);
                self.offset(instruction, found.map_or(default, |index| cases[index].1), 4);
            }
        } else {
            self.emit(&(cases.len() as u32).to_be_bytes(), 0, None);
            for (key, label) in cases {
                self.emit(&key.to_be_bytes(), 0, None);
                self.offset(instruction, label, 4);
            }
        }
        self.state = None;
    }

    pub fn snapshot(&self) -> Option<State> {
        self.state.clone()
    }

    /// Starts a handler for code that began in the state `before`, with a `caught` on the stack. No classes means any.
    pub fn handler(&mut self, before: &Option<State>, ranges: &[Range<u16>], classes: &[Name], caught: &str) {
        let Some(before) = before.as_ref().filter(|_| ranges.iter().any(|range| !range.is_empty())) else { return };
        let classes: Vec<u16> =
            if classes.is_empty() { vec![0] } else { classes.iter().map(|class| self.pool.class(class)).collect() };
        let target = self.pc();
        for range in ranges.iter().filter(|range| !range.is_empty()) {
            self.tables.handlers.extend(classes.iter().map(|&class| Handler { range: range.clone(), target, class }));
        }
        let label = self.label();
        self.targets[label.0].incoming = Some(State { stack: vec![Value::reference(caught)], ..before.clone() });
        self.bind(label);
    }

    // Positions in the source.

    pub fn heading(&mut self, line: u32) {
        self.tables.heading = line;
    }

    pub fn line(&mut self, line: u32) {
        if self.is_reachable() {
            let (pc, line) = (self.pc(), line.min(u16::MAX.into()) as u16);
            self.tables.lines.pop_if(|last| last.0 == pc);
            if self.tables.lines.last().is_none_or(|last| last.1 != line) {
                self.tables.lines.push((pc, line));
            }
        }
    }

    pub fn statement(&mut self, span: Span) {
        self.end_empty_statement();
        if self.is_reachable() {
            self.tables.statements.push(StatementStart { pc: self.pc(), span });
        }
    }

    /// Says that the value of an expression can be read here.
    pub fn reading(&mut self, span: Span, role: Role, operand: Operand, sort: u8) {
        if self.is_reachable() {
            let precedes_label = self.tables.frames.last().is_none_or(|frame| frame.pc != self.pc());
            self.tables.readings.push(Reading { at: self.pc().into(), precedes_label, span, role, operand, sort });
        }
    }

    /// Says that a condition has this value here, and that it would have jumped to `target` with the other.
    pub fn settle(&mut self, span: Span, value: bool, target: Label) {
        self.targets[target.0].alternative = Some(self.pc());
        self.reading(span, Role::Settled, Operand::Truth(value), b'Z');
    }

    pub fn operand_of(&self, variable: Variable) -> Operand {
        Operand::Local(self.declarations[variable.0].slot as u16)
    }

    /// A run that jumps to a label must not pass the readings that come just before it.
    fn keep_readings_apart(&mut self, label: Label) {
        if self.targets[label.0].alternative == Some(self.pc()) {
            self.emit(&[op::NOP], 0, None);
        }
        let (pc, readings) = (u32::from(self.pc()), &mut self.tables.readings);
        let first = readings.partition_point(|reading| reading.at < pc);
        let is_between_labels = |it: &mut Reading| !it.precedes_label && it.operand == Operand::Stack;
        readings.extract_if(first.., is_between_labels).for_each(drop);
    }

    /// Gives a statement without code an instruction of its own, so that reaching it can be told from reaching the next.
    fn end_empty_statement(&mut self) {
        if self.tables.statements.last().is_some_and(|last| last.pc == self.pc()) {
            self.emit(&[op::NOP], 0, None);
        }
    }

    /// The contents of the `Code` attribute.
    pub fn finish(mut self) -> Result<Vec<u8>, Fault> {
        self.fail(Fault::Invalid);
        self.fault.map_or(Ok(()), Err)?;
        self.leave(Scope(0));
        for Jump { instruction, operand, label } in self.jumps {
            let distance = self.targets[label.0].pc.ok_or(Fault::Invalid)? as i32 - instruction as i32;
            if operand.len() == 2 && i16::try_from(distance).is_err() {
                return Err(Fault::JumpTooFar);
            }
            self.code[operand.clone()].copy_from_slice(&distance.to_be_bytes()[4 - operand.len()..]);
        }
        let mut out = Vec::with_capacity(self.code.len() * 3);
        for limit in [self.max_stack, self.max_locals] {
            out.u16(u16::try_from(limit).map_err(|_| Fault::TooLarge)?);
        }
        out.u32(self.code.len() as u32);
        out.extend(&self.code);
        self.tables.write(&mut out, self.pool, &self.entry.unwrap_or_default());
        Ok(out)
    }
}
