//! The facts of one instruction, noted before it runs.

use super::fact::{Fact, Place, Source, Width};
use crate::Ref;
use crate::classes::{ClassId, Strength};
use crate::classfile::Type;
use crate::code::{Link, Op, Reg};
use crate::heap::element_address;
use crate::machine::Machine;
use crate::value::Word;

/// A write that is yet to happen.
pub struct Write {
    pub to: Place,
    pub ty: Type,
    pub source: Source,
    pub old: Word,
}

/// What the top frame is about to do.
#[derive(Default)]
pub struct Intent {
    /// These hold even if it throws.
    pub decisions: Vec<Fact>,
    pub writes: Vec<Write>,
    /// Where the object that it makes will be.
    pub allocation: Option<Place>,
}

pub fn register(m: &Machine, register: Reg) -> Place {
    Place::Register(m.state.stack.top.base + u32::from(register))
}

pub fn element(array: Ref, index: u32, ty: Type) -> Place {
    Place::Heap(array, element_address(Ref::NULL, index, ty.shift()))
}

pub fn read(m: &Machine, place: Place, ty: Type) -> Word {
    match place {
        Place::Register(index) => m.state.stack.registers.get(index as usize).copied().unwrap_or_default(),
        Place::Heap(object, offset) => m.heap.packed(object.0.wrapping_add(offset), ty),
    }
}

/// The top frame's instruction. A cast of null runs without ever being linked, and must count as it would if it were.
pub fn current(m: &Machine) -> Op {
    let pc = m.state.stack.top.pc;
    let link = || m.code.site(pc).and_then(|(_, method)| method.link_at(pc));
    match m.code.ops[pc as usize] {
        Op::Link => match link() {
            Some(&Link::CheckCast { object, .. }) => Op::CheckCast(object, ClassId::OBJECT),
            Some(&Link::InstanceOf { to, object, .. }) => Op::InstanceOf(to, object, ClassId::OBJECT),
            _ => Op::Link,
        },
        op => op,
    }
}

impl Intent {
    pub fn clear(&mut self) {
        self.decisions.clear();
        self.writes.clear();
        self.allocation = None;
    }

    pub fn decide(&mut self, m: &Machine, registers: &[Reg]) {
        self.decisions.extend(registers.iter().map(|&it| Fact::Decides(register(m, it))));
    }

    pub fn write(&mut self, m: &Machine, to: Place, ty: Type, source: Source) {
        self.writes.push(Write { to, ty, source, old: read(m, to, ty) });
    }

    pub fn set(&mut self, m: &Machine, to: Reg, source: Source) {
        self.write(m, register(m, to), Type::Long, source);
    }

    fn copy(&mut self, m: &Machine, first: Reg, from: &[Reg]) {
        for (to, &from) in (first..).zip(from).filter(|(to, from)| to != *from) {
            self.set(m, to, Source::Copy(register(m, from)));
        }
    }

    fn sum(&mut self, m: &Machine, to: Reg, left: Reg, right: Option<(i64, Reg)>, width: Width) {
        let (sign, right) = right.map_or((1, None), |(sign, right)| (sign, Some(register(m, right))));
        self.set(m, to, Source::Sum { left: register(m, left), right, sign, width });
    }

    fn compare(&mut self, m: &Machine, left: Reg, right: Result<Reg, i32>, is_equality: bool) {
        let operand = |it| (Some(register(m, it)), m.state.stack.get(it));
        let operands = [operand(left), right.map_or_else(|constant| (None, constant.into()), operand)];
        self.decisions.push(Fact::Compares { operands, is_equality });
    }

    fn allocate(&mut self, m: &Machine, to: Reg, lengths: &[Reg]) {
        self.decide(m, lengths);
        self.set(m, to, Source::Constant);
        self.allocation = Some(register(m, to));
    }

    fn element(&mut self, m: &Machine, array: Reg, index: Reg, ty: Type) -> Place {
        self.decide(m, &[array, index]);
        element(m.state.stack.get(array).reference(), m.state.stack.get(index).0 as u32, ty)
    }

    fn load(&mut self, m: &Machine, [to, array, index]: [Reg; 3], ty: Type) {
        let from = self.element(m, array, index, ty);
        self.set(m, to, Source::Copy(from));
    }

    fn store(&mut self, m: &Machine, [value, array, index]: [Reg; 3], ty: Type) {
        let (to, value) = (self.element(m, array, index, ty), register(m, value));
        let is_cut_short = ty.shift() < 2;
        self.write(m, to, ty, if is_cut_short { Source::Function(value, value) } else { Source::Copy(value) });
    }

    fn field(&mut self, m: &Machine, holder: Reg, offset: u32) -> Place {
        self.decide(m, &[holder]);
        let object = m.state.stack.get(holder).reference();
        let class = m.class_of(object);
        let is_changed_by_collector =
            class.strength == Strength::Weak || *class.name == *"java/lang/ref/ReferenceQueue";
        self.decisions.extend(is_changed_by_collector.then_some(Fact::Unknown));
        Place::Heap(object, offset)
    }

    /// Calls of the library are [another matter](super::library).
    pub fn note(&mut self, m: &Machine, op: Op) {
        use Op::*;
        let copy_of = |it| Source::Copy(register(m, it));
        match op {
            Move(to, a) => self.copy(m, to, &[a]),
            Move2(to, a, b) => self.copy(m, to, &[a, b]),
            Move3(to, a, b, c) => self.copy(m, to, &[a, b, c]),
            Move4(to, a, b, c, d) => self.copy(m, to, &[a, b, c, d]),
            Const(to, _) | LoadCell(to, _) => self.set(m, to, Source::Constant),

            IAdd(to, a, b) => self.sum(m, to, a, Some((1, b)), Width::Int),
            ISub(to, a, b) => self.sum(m, to, a, Some((-1, b)), Width::Int),
            IAddConst(to, a, _) => self.sum(m, to, a, None, Width::Int),
            LAdd(to, a, b) => self.sum(m, to, a, Some((1, b)), Width::Long),
            LSub(to, a, b) => self.sum(m, to, a, Some((-1, b)), Width::Long),
            LAddConst(to, a, _) => self.sum(m, to, a, None, Width::Long),
            IDiv(to, a, b) | IRem(to, a, b) | LDiv(to, a, b) | LRem(to, a, b) => {
                self.decide(m, &[b]);
                self.set(m, to, Source::Function(register(m, a), register(m, b)));
            }

            IfEq(a, b, _) | IfNe(a, b, _) => self.compare(m, a, Ok(b), true),
            IfEqConst(a, b, _) | IfNeConst(a, b, _) => self.compare(m, a, Err(b), true),
            IfLt(a, b, _) | IfLe(a, b, _) | IfLongLt(a, b, _) | IfLongLe(a, b, _) => self.compare(m, a, Ok(b), false),
            IfLtConst(a, b, _) | IfGeConst(a, b, _) | IfGtConst(a, b, _) | IfLeConst(a, b, _) => {
                self.compare(m, a, Err(b), false);
            }
            IfDoubleLt(a, b, _) | IfDoubleLe(a, b, _) | UnlessDoubleLt(a, b, _) | UnlessDoubleLe(a, b, _) => {
                self.decide(m, &[a, b]);
            }
            TableSwitch { key, .. } | LookupSwitch { key, .. } => self.decide(m, &[key]),
            CheckCast(it, _) | MonitorEnter(it) | MonitorExit(it) | Throw(it) => self.decide(m, &[it]),
            ArrayLength(to, it) | InstanceOf(to, it, _) => {
                self.decide(m, &[it]);
                self.set(m, to, Source::Constant);
            }

            LoadByte(to, array, index) => self.load(m, [to, array, index], Type::Byte),
            LoadChar(to, array, index) | LoadShort(to, array, index) => self.load(m, [to, array, index], Type::Short),
            Load32(to, array, index) => self.load(m, [to, array, index], Type::Int),
            Load64(to, array, index) => self.load(m, [to, array, index], Type::Long),
            Store8(value, array, index) => self.store(m, [value, array, index], Type::Byte),
            Store16(value, array, index) => self.store(m, [value, array, index], Type::Short),
            Store32(value, array, index) => self.store(m, [value, array, index], Type::Int),
            Store64(value, array, index) => self.store(m, [value, array, index], Type::Long),
            StoreReference(value, array, index) => {
                let may_be_refused = m.heap.class(m.state.stack.get(array).reference()) != m.known.objects;
                self.decide(m, may_be_refused.then_some(value).as_slice());
                self.store(m, [value, array, index], Type::Int);
            }
            Get32(to, object, offset) | Get64(to, object, offset) => {
                let from = self.field(m, object, offset);
                self.set(m, to, Source::Copy(from));
            }
            Put32(value, object, offset) | Put64(value, object, offset) => {
                let to = self.field(m, object, offset);
                self.write(m, to, if matches!(op, Put64(..)) { Type::Long } else { Type::Int }, copy_of(value));
            }
            GetStatic32(to, ready, offset) | GetStatic64(to, ready, offset) => {
                self.set(m, to, Source::Copy(Place::Heap(m.heap.cell(ready), offset)));
            }
            PutStatic32(value, ready, offset) | PutStatic64(value, ready, offset) => {
                let ty = if matches!(op, PutStatic64(..)) { Type::Long } else { Type::Int };
                self.write(m, Place::Heap(m.heap.cell(ready), offset), ty, copy_of(value));
            }
            New { to, .. } => self.allocate(m, to, &[]),
            NewArray { to, length, .. } => self.allocate(m, to, &[length]),
            NewMultiArray { base, dimensions, .. } => {
                self.allocate(m, base, &Vec::from_iter(base..base + Reg::from(dimensions)));
            }

            CallStatic { call, .. } => self.copy(m, call.base, &call.sources),
            CallDirect { call, .. } | CallVirtual { call, .. } => {
                self.decide(m, &call.sources[..1]);
                self.copy(m, call.base, &call.sources);
            }
            TryCharAt(call) | TryCheckIndex(call) => {
                self.decide(m, &call.sources);
                self.set(m, call.base, Source::Constant);
            }
            TryLength(call) | TryUnbox32(call) | TryUnbox64(call) | TryNonNull(call) => {
                self.decide(m, &call.sources[..1]);
                self.set(m, call.base, Source::Constant);
            }
            Return(value) => self.copy(m, 0, &[value]),
            ReturnConst(_) => self.set(m, 0, Source::Constant),
            Goto(_) | ReturnVoid | Count(_) | Probe(_) | Nop | Link => {}

            _ => match op.operands() {
                Some((to, [a, b], _)) => self.set(m, to, Source::Function(register(m, a), register(m, b))),
                None => self.decisions.push(Fact::Unknown),
            },
        }
    }
}
