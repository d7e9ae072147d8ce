//! Emits instructions while keeping a model of the frame.
//!
//! Loads and constants emit nothing: a stack slot just remembers where its value is, until a call, a jump or a store
//! needs the value in the slot's own register. A slot only ever refers to a local or to a slot below it.

use std::num::NonZeroU32;

use darn_classlib::readings::{self, Reading};

use crate::classes::MethodId;
use crate::classfile::{Malformed, Parsed, Type};
use crate::code::{Call, Link, Op, Place, Readout, Reg, Site};

const WRONG_KIND: Malformed = Malformed("it uses a value as one of another type");
const UNDERFLOW: Malformed = Malformed("it takes more from the stack than is there");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An `int` or a `float`.
    Narrow,
    /// A `long` or a `double`, all of which is in the first of its two slots.
    Wide,
    Reference,
    /// Unassigned, assigned differently on different paths, or the second slot of a wide value.
    Unusable,
}

impl Kind {
    pub fn of(ty: Type) -> Self {
        match ty {
            Type::Reference => Self::Reference,
            Type::Long | Type::Double => Self::Wide,
            _ => Self::Narrow,
        }
    }
}

/// What a frame holds at a label, where each value is in its own register.
#[derive(Clone)]
pub struct Shape {
    pub locals: Vec<Kind>,
    pub stack: Vec<Kind>,
}

impl Shape {
    /// Keeps only what `other` agrees with, and tells whether that changed anything.
    pub fn narrow(&mut self, other: &Self) -> Parsed<bool> {
        if self.stack != other.stack {
            return Err(Malformed("two paths meet with different stacks"));
        }
        let mut changed = false;
        for (own, other) in self.locals.iter_mut().zip(&other.locals) {
            if own != other && *own != Kind::Unusable {
                (*own, changed) = (Kind::Unusable, true);
            }
        }
        Ok(changed)
    }
}

/// A stack slot.
#[derive(Clone, Copy)]
pub struct Operand {
    kind: Kind,
    pub place: Place,
    /// The slot's own register.
    home: Reg,
}

pub struct Emitter {
    method: MethodId,
    /// The index of the bytecode instruction that is being translated.
    pub instruction: u32,
    pub code: Vec<(Op, Site)>,
    pub maps: Vec<u64>,
    pub links: Vec<(u32, Link)>,
    pub readouts: Vec<Vec<Readout>>,
    /// Those that the next instruction is to carry.
    pending: Vec<Readout>,
    pub locals: Vec<Kind>,
    stack: Vec<Operand>,
    first_stack_register: Reg,
    max_stack: u16,
    /// A bit for each register that holds a reference at this point.
    references: Vec<u64>,
    /// The highest that the stack has been since its popped slots were last forgotten.
    high_water: usize,
}

impl Emitter {
    pub fn new(method: MethodId, locals: Reg, max_stack: u16) -> Self {
        Self {
            method,
            instruction: 0,
            code: Vec::new(),
            maps: Vec::new(),
            links: Vec::new(),
            readouts: Vec::new(),
            pending: Vec::new(),
            locals: Vec::new(),
            stack: Vec::new(),
            first_stack_register: locals,
            max_stack,
            references: vec![0; (usize::from(locals + max_stack) + 2).div_ceil(64)],
            high_water: 0,
        }
    }

    /// There are two registers beyond the stack, as a call always moves two arguments.
    pub fn frame_size(&self) -> u32 {
        u32::from(self.first_stack_register + self.max_stack) + 2
    }

    pub fn offset(&self) -> u32 {
        self.code.len() as u32
    }

    pub fn emit(&mut self, op: Op) {
        if !self.maps.ends_with(&self.references) {
            self.maps.extend(&self.references);
        }
        let map = (self.maps.len() - self.references.len()) as u32;
        let mut readouts = None;
        if !self.pending.is_empty() {
            self.readouts.push(std::mem::take(&mut self.pending));
            readouts = NonZeroU32::new(self.readouts.len() as u32);
        }
        let top = self.first_stack_register + self.high_water as Reg;
        self.code.push((op, Site { method: self.method, instruction: self.instruction, map, readouts, top }));
    }

    /// Has the next instruction carry a reading. No value moves before that runs.
    pub fn read(&mut self, number: u32, reading: &Reading) {
        let place = match reading.operand {
            readings::Operand::Stack => self.stack.iter().rfind(|it| it.kind != Kind::Unusable).map(|it| it.place),
            readings::Operand::Local(slot) => Some(Place::Register(slot)),
            readings::Operand::Truth(truth) => Some(Place::Constant(truth.into())),
        };
        self.pending.extend(place.map(|place| Readout { number, place, sort: reading.sort }));
    }

    /// For when other paths come to the next instruction too.
    pub fn flush_readouts(&mut self) {
        if !self.pending.is_empty() {
            self.emit(Op::Nop);
        }
    }

    pub fn link(&mut self, link: Link) {
        self.emit(if matches!(link, Link::Hole(_)) { Op::Hole } else { Op::Link });
        self.links.push((self.offset() - 1, link));
    }

    /// Notes what the last instruction left in a register.
    fn wrote(&mut self, register: Reg, kind: Kind) {
        let (word, bit) = (&mut self.references[usize::from(register / 64)], register % 64);
        *word = *word & !(1 << bit) | u64::from(kind == Kind::Reference) << bit;
    }

    /// Stops counting what was popped as live.
    pub fn forget_popped(&mut self) {
        for depth in self.stack.len()..self.high_water {
            self.wrote(self.first_stack_register + depth as Reg, Kind::Unusable);
        }
        self.high_water = self.stack.len();
    }

    pub fn shape(&self) -> Shape {
        Shape { locals: self.locals.clone(), stack: self.stack.iter().map(|operand| operand.kind).collect() }
    }

    pub fn restore(&mut self, shape: &Shape) {
        self.references.fill(0);
        self.locals.clone_from(&shape.locals);
        let homes = (self.first_stack_register..).zip(&shape.stack);
        self.stack = homes.map(|(home, &kind)| Operand { kind, place: Place::Register(home), home }).collect();
        self.high_water = self.stack.len();
        for (register, &kind) in (0..).zip(shape.locals.iter().chain(&shape.stack)) {
            self.wrote(register, kind);
        }
    }

    /// The register of the next slot to be pushed.
    pub fn top(&self) -> Reg {
        self.first_stack_register + self.stack.len() as Reg
    }

    fn push_slot(&mut self, kind: Kind, place: Place) -> Parsed<()> {
        if self.stack.len() >= self.max_stack.into() {
            return Err(Malformed("it overflows its stack"));
        }
        self.stack.push(Operand { kind, place, home: self.top() });
        self.high_water = self.high_water.max(self.stack.len());
        Ok(())
    }

    pub fn push(&mut self, ty: Type, place: Place) -> Parsed<()> {
        self.push_slot(Kind::of(ty), place)?;
        if ty.is_wide() { self.push_slot(Kind::Unusable, Place::Constant(0)) } else { Ok(()) }
    }

    /// Pushes the value that the last instruction left in `register`.
    pub fn push_result(&mut self, ty: Type, register: Reg) -> Parsed<()> {
        self.wrote(register, Kind::of(ty));
        self.push(ty, Place::Register(register))
    }

    pub fn pop(&mut self, ty: Type) -> Parsed<Operand> {
        if ty.is_wide() && self.stack.pop().ok_or(UNDERFLOW)?.kind != Kind::Unusable {
            return Err(WRONG_KIND);
        }
        Some(self.stack.pop().ok_or(UNDERFLOW)?).filter(|operand| operand.kind == Kind::of(ty)).ok_or(WRONG_KIND)
    }

    pub fn drop_slots(&mut self, count: u8) -> Parsed<()> {
        self.stack.truncate(self.stack.len().checked_sub(count.into()).ok_or(UNDERFLOW)?);
        Ok(())
    }

    /// A register that holds a popped operand.
    pub fn register(&mut self, operand: Operand) -> Reg {
        match operand.place {
            Place::Register(register) => register,
            Place::Constant(_) => {
                self.copy(operand.home, operand);
                operand.home
            }
        }
    }

    pub fn pop_register(&mut self, ty: Type) -> Parsed<Reg> {
        self.pop(ty).map(|operand| self.register(operand))
    }

    fn copy(&mut self, to: Reg, operand: Operand) {
        match operand.place {
            Place::Register(from) if from == to => {}
            Place::Register(from) => self.emit(Op::Move(to, from)),
            Place::Constant(bits) => self.emit(Op::Const(to, bits)),
        }
        self.wrote(to, operand.kind);
    }

    /// Moves the values of the slots from `depth` up that `chosen` picks into their own registers.
    fn spill(&mut self, depth: usize, chosen: impl Fn(Place) -> bool) {
        let first = self.code.len();
        for index in depth..self.stack.len() {
            let operand @ Operand { kind, place, home } = self.stack[index];
            if kind == Kind::Unusable || place == Place::Register(home) || !chosen(place) {
                continue;
            }
            self.stack[index].place = Place::Register(home);
            if let (Some((last, _)), Place::Register(from)) = (self.code[first..].last_mut(), place) {
                let longer = match *last {
                    Op::Move(to, a) if to + 1 == home => Some(Op::Move2(to, a, from)),
                    Op::Move2(to, a, b) if to + 2 == home => Some(Op::Move3(to, a, b, from)),
                    Op::Move3(to, a, b, c) if to + 3 == home => Some(Op::Move4(to, a, b, c, from)),
                    _ => None,
                };
                if let Some(longer) = longer {
                    *last = longer;
                    self.wrote(home, kind);
                    continue;
                }
            }
            self.copy(home, operand);
        }
    }

    pub fn spill_all(&mut self) {
        self.spill(0, |_| true);
    }

    /// Pops a call's arguments, having put them in consecutive registers, and returns the first of those.
    pub fn pop_arguments(&mut self, types: &[Type]) -> Parsed<Reg> {
        let slots = types.iter().map(|ty| usize::from(ty.slots())).sum();
        self.spill(self.stack.len().checked_sub(slots).ok_or(UNDERFLOW)?, |_| true);
        types.iter().rev().try_for_each(|&ty| self.pop(ty).map(drop))?;
        Ok(self.top())
    }

    /// Like [`Self::pop_arguments`], but leaves the first two registers for the call to fill if it can.
    pub fn pop_call(&mut self, types: &[Type]) -> Parsed<Call> {
        let slots = types.iter().map(|ty| usize::from(ty.slots())).sum();
        let depth = self.stack.len().checked_sub(slots).ok_or(UNDERFLOW)?;
        let base = self.first_stack_register + depth as Reg;
        let mut sources = [base, base + 1];
        for (source, operand) in sources.iter_mut().zip(&mut self.stack[depth..]) {
            if let Place::Register(register) = operand.place {
                (*source, operand.place) = (register, Place::Register(operand.home));
            }
        }
        self.pop_arguments(types)?;
        Ok(Call { base, sources })
    }

    pub fn duplicate(&mut self, count: u8, under: u8) -> Parsed<()> {
        let (count, under) = (usize::from(count), usize::from(under));
        let bottom = self.stack.len().checked_sub(count + under).ok_or(UNDERFLOW)?;
        for index in bottom + under..bottom + under + count {
            self.push_slot(self.stack[index].kind, self.stack[index].place)?;
        }
        if under == 0 {
            return Ok(());
        }
        // Shift the slots up, from the top down, and then copy the top ones into the room that this leaves.
        let lowest = self.stack[bottom].home;
        let shifts = (bottom..bottom + count + under).rev().map(|from| (from, from + count));
        for (from, to) in shifts.chain((bottom..bottom + count).map(|to| (to + count + under, to))) {
            let (mut operand, home) = (self.stack[from], self.stack[to].home);
            if operand.kind != Kind::Unusable
                && matches!(operand.place, Place::Register(register) if register >= lowest)
            {
                self.copy(home, operand);
                operand.place = Place::Register(home);
            }
            self.stack[to] = Operand { home, ..operand };
        }
        Ok(())
    }

    pub fn check_local(&self, local: Reg, ty: Type) -> Parsed<()> {
        if self.locals.get(usize::from(local)) == Some(&Kind::of(ty)) { Ok(()) } else { Err(WRONG_KIND) }
    }

    /// Whether a result can go straight to a local: it exists, and no stack slot needs its old value.
    pub fn can_overwrite(&self, local: Reg) -> bool {
        local < self.first_stack_register && self.stack.iter().all(|operand| operand.place != Place::Register(local))
    }

    /// Saves the stack slots that refer to a local which is about to change.
    pub fn release_local(&mut self, local: Reg) {
        self.spill(0, |place| place == Place::Register(local));
    }

    /// Notes that the last instruction left a value in a local.
    pub fn set_local(&mut self, local: Reg, ty: Type) -> Parsed<()> {
        let slots = self.locals.get_mut(usize::from(local)..usize::from(local) + usize::from(ty.slots()));
        let slots = slots.ok_or(Malformed("it uses a variable that it does not have"))?;
        slots.fill(Kind::Unusable);
        slots[0] = Kind::of(ty);
        self.wrote(local, Kind::of(ty));
        Ok(())
    }

    pub fn store(&mut self, local: Reg, ty: Type) -> Parsed<()> {
        let operand = self.pop(ty)?;
        if operand.place != Place::Register(local) && local < self.first_stack_register {
            self.release_local(local);
            self.copy(local, operand);
        }
        self.set_local(local, ty)
    }
}
