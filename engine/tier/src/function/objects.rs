//! The instructions that use the heap: fields, elements, allocation and casts.

use std::mem::offset_of;

use darn_vm::tier::{
    CACHE_BITS, CLASS_FACTOR, COUNTER_SIZE, CacheSlot, Call, Cell, ClassId, FIRST_ELEMENT, FIRST_FIELD, FITS_ARRAY,
    KEY_FACTOR, LENGTH, MethodId, Op, PAGE_SHIFT, Reg, Run, SLACK, Type,
};
use wasm_encoder::{BlockType, ValType};

use super::control::Scope;
use super::natives::RESULT;
use super::registers::Form;
use super::{HEAP, HEAP_LIMIT, SCRATCH, Writer, at};
use crate::context::Context;
use crate::helpers::{self, Helper};

/// A place in the Java heap, which has been checked.
pub const PLACE: u32 = SCRATCH[0];
pub const CLASS: u32 = SCRATCH[1];
/// What a cache is asked about a class.
pub const KEY: u32 = SCRATCH[2];

/// How far a 64-bit value is followed to see whether it is a `double`.
const LOOKAHEAD: usize = 12;
/// A longer array is left to the interpreter.
const LONGEST_ARRAY: i32 = 1 << 16;

#[derive(Clone, Copy)]
pub enum Width {
    Byte,
    Char,
    Short,
    Narrow,
    Wide,
}

impl Width {
    pub fn of(ty: Type) -> Self {
        match ty {
            Type::Boolean | Type::Byte => Self::Byte,
            Type::Char => Self::Char,
            Type::Short => Self::Short,
            Type::Long | Type::Double => Self::Wide,
            _ => Self::Narrow,
        }
    }

    pub fn shift(self) -> i32 {
        match self {
            Self::Byte => 0,
            Self::Char | Self::Short => 1,
            Self::Narrow => 2,
            Self::Wide => 3,
        }
    }
}

impl Writer<'_> {
    /// Pops a reference into [`PLACE`]. One test finds both null and what lies beyond the heap.
    pub fn check_object(&mut self) -> &mut Self {
        self.code().local_tee(PLACE).i32_const(1).i32_sub().local_get(HEAP_LIMIT).i32_ge_u();
        self.leave_if();
        self
    }

    /// Pushes the address that [`PLACE`] has in the engine's memory.
    pub fn address(&mut self) -> wasm_encoder::InstructionSink<'_> {
        let mut code = self.code();
        code.local_get(HEAP).local_get(PLACE).i32_add();
        code
    }

    /// Puts a cell's value into [`PLACE`].
    pub fn check_cell(&mut self, cell: Cell) -> &mut Self {
        self.code().local_get(HEAP).i32_load(at(cell.address()));
        self.check_object()
    }

    fn check_element(&mut self, array: Reg, index: Reg, width: Width) -> &mut Self {
        self.narrow(array).check_object().narrow(index).address().i32_load(at(LENGTH)).i32_ge_u();
        self.leave_if();
        self.narrow(index).code().i32_const(width.shift()).i32_shl().local_get(PLACE).i32_add();
        self.code().local_tee(PLACE).local_get(HEAP_LIMIT).i32_ge_u();
        self.leave_if();
        self
    }

    fn is_used_as_double(&self, register: Reg) -> bool {
        let uses = |op: &&Op| match op.operands() {
            Some((_, operands, count)) => operands[..count].contains(&register),
            None => op.deciders().is_some_and(|deciders| deciders.contains(&register)),
        };
        let next = self.method.ops[self.offset + 1..].iter().take(LOOKAHEAD).find(uses);
        next.is_some_and(|op| op.takes_doubles())
    }

    pub fn load(&mut self, to: Reg, offset: u32, width: Width) {
        let form = match width {
            Width::Wide if self.is_used_as_double(to) => Form::Double,
            Width::Wide => Form::Word,
            _ => Form::Narrow,
        };
        let mut code = self.address();
        match (width, form) {
            (Width::Byte, _) => code.i32_load8_s(at(offset)),
            (Width::Char, _) => code.i32_load16_u(at(offset)),
            (Width::Short, _) => code.i32_load16_s(at(offset)),
            (Width::Narrow, _) => code.i32_load(at(offset)),
            (Width::Wide, Form::Double) => code.f64_load(at(offset)),
            (Width::Wide, _) => code.i64_load(at(offset)),
        };
        self.set(to, form);
    }

    /// The write barrier. Takes a place in the heap, and pushes whether the interpreter has yet to save its page.
    pub fn is_unsaved(&mut self) -> wasm_encoder::InstructionSink<'_> {
        self.code().i32_const(PAGE_SHIFT as i32).i32_shr_u();
        let mut code = self.context(offset_of!(Context, machine.saved)).code();
        code.i32_add().i32_load8_u(at(0)).i32_eqz();
        code
    }

    /// The write is aligned, so that it stays within one page.
    pub fn store(&mut self, value: Reg, offset: u32, width: Width) {
        self.code()
            .local_get(PLACE)
            .i32_const(offset as i32)
            .i32_add()
            .i32_const(-1 << width.shift())
            .i32_and()
            .local_tee(PLACE);
        self.is_unsaved();
        self.leave_if();
        self.address();
        match (width, self.form(value)) {
            (Width::Byte, _) => _ = self.narrow(value).code().i32_store8(at(0)),
            (Width::Char | Width::Short, _) => _ = self.narrow(value).code().i32_store16(at(0)),
            (Width::Narrow, _) => _ = self.narrow(value).code().i32_store(at(0)),
            (Width::Wide, Form::Computed | Form::Double) => _ = self.get(value, Form::Double).code().f64_store(at(0)),
            (Width::Wide, _) => _ = self.get(value, Form::Word).code().i64_store(at(0)),
        }
    }

    /// Pushes the address of a cache's answer to [`KEY`] for [`CLASS`]. This overwrites [`PLACE`].
    pub fn look_up(&mut self, cache: usize) -> wasm_encoder::InstructionSink<'_> {
        type Slot = CacheSlot<MethodId>;
        let mut code = self.context(cache).code();
        code.local_get(CLASS)
            .i32_const(CLASS_FACTOR as i32)
            .i32_mul()
            .local_get(KEY)
            .i32_const(KEY_FACTOR as i32)
            .i32_mul();
        code.i32_xor()
            .i32_const(32 - CACHE_BITS as i32)
            .i32_shr_u()
            .i32_const(size_of::<Slot>() as i32)
            .i32_mul()
            .i32_add();
        code.local_tee(PLACE).i32_load(at(offset_of!(Slot, class) as u32)).local_get(CLASS).i32_ne();
        code.local_get(PLACE).i32_load(at(offset_of!(Slot, key) as u32)).local_get(KEY).i32_ne().i32_or();
        self.leave_if();
        let mut code = self.code();
        code.local_get(PLACE).i32_const(offset_of!(Slot, answer) as i32).i32_add();
        code
    }

    /// Leaves in [`KEY`] whether an object is of a class, or `of_null` for null.
    fn test_class(&mut self, object: Reg, class: ClassId, of_null: bool) {
        self.open(Scope::Other);
        self.code().i32_const(of_null.into()).local_set(KEY);
        self.narrow(object).code().i32_eqz().br_if(0);
        self.narrow(object).check_object().address().i32_load(at(0)).local_tee(CLASS);
        self.code().i32_const(class.0 as i32).i32_eq().local_tee(KEY).br_if(0).i32_const(class.0 as i32).local_set(KEY);
        self.look_up(offset_of!(Context, machine.subtypes)).i32_load8_u(at(0)).local_set(KEY);
        self.close();
    }

    fn store_reference(&mut self, value: Reg, array: Reg, index: Reg) {
        self.narrow(value).when(|writer| {
            writer.narrow(value).check_object().address().i32_load(at(0)).local_set(CLASS);
            let [mask, mark] = FITS_ARRAY.map(|bits| bits as i32);
            writer
                .narrow(array)
                .check_object()
                .address()
                .i32_load(at(0))
                .i32_const(mask)
                .i32_and()
                .i32_const(mark)
                .i32_or()
                .local_set(KEY);
            writer.look_up(offset_of!(Context, machine.subtypes)).i32_load8_u(at(0)).i32_eqz();
            writer.leave_if();
        });
        self.check_element(array, index, Width::Narrow).store(value, FIRST_ELEMENT, Width::Narrow);
    }

    /// Allocates as many bytes as [`KEY`] says. Where the free space lacks them, `help` leaves the object in [`RESULT`].
    fn allocate(&mut self, to: Reg, class: ClassId, length: Option<Reg>, help: impl FnOnce(&mut Self)) {
        let free = self.setting.context + offset_of!(Context, free) as u32;
        let [start, end] = [offset_of!(Run, start), offset_of!(Run, end)].map(|offset| at(free + offset as u32));
        self.open(Scope::Other);
        self.code().i32_const(0).i32_load(end).i32_const(0).i32_load(start).local_tee(PLACE);
        self.code().i32_sub().local_get(KEY).i32_lt_u();
        self.rarely().when(|writer| {
            help(writer);
            writer.code().local_get(RESULT).i32_wrap_i64().local_set(PLACE).br(1);
        });
        self.code().i32_const(0).local_get(PLACE).local_get(KEY).i32_add().i32_store(start);
        self.address().i32_const(class.0 as i32).i32_store(at(0));
        if let Some(length) = length {
            self.address();
            self.narrow(length).code().i32_store(at(LENGTH));
        }
        self.close();
        self.code().local_get(PLACE);
        self.set(to, Form::Narrow);
    }

    fn new_object(&mut self, to: Reg, class: ClassId, size: u32) {
        self.code().i32_const(size as i32).local_set(KEY);
        self.allocate(to, class, None, |writer| {
            writer.call_helper(helpers::allocate, |it| {
                _ = it.code().i32_const(class.0 as i32).local_get(KEY).i32_const(0)
            });
        });
    }

    fn new_array(&mut self, to: Reg, length: Reg, shift: u8, class: ClassId) {
        self.narrow(length).code().i32_const(LONGEST_ARRAY).i32_gt_u();
        self.leave_if();
        self.narrow(length).code().i32_const(shift.into()).i32_shl();
        self.code().i32_const(FIRST_ELEMENT as i32 + 7).i32_add().i32_const(-8).i32_and().local_set(KEY);
        self.allocate(to, class, Some(length), |writer| {
            writer.call_helper(helpers::allocate_array, |it| {
                it.code().i32_const(class.0 as i32).local_get(KEY);
                it.narrow(length);
            });
            writer.code().local_get(RESULT).i64_const(32).i64_shr_u();
            writer.charge_some();
        });
    }

    fn use_monitor(&mut self, helper: Helper) {
        self.call_helper(helper, |it| _ = it.code().local_get(PLACE).i32_const(0).i32_const(0));
    }

    /// Pushes a string's length, and leaves its array in [`PLACE`] and its coder in [`KEY`].
    fn string_length(&mut self, string: Reg) {
        let [value, coder] = self.setting.plan.hot.string_fields();
        self.narrow(string).check_object().address().i32_load(at(coder)).i32_const(0).i32_ne().local_set(KEY);
        self.address().i32_load(at(value));
        self.check_object().address().i32_load(at(LENGTH)).local_get(KEY).i32_shr_u();
    }

    fn char_at(&mut self, Call { base, sources: [string, index] }: Call) {
        self.string_length(string);
        self.narrow(index).code().i32_le_u();
        self.leave_if();
        self.narrow(index).code().local_get(KEY).i32_shl().local_get(PLACE).i32_add();
        self.check_object().code().local_get(KEY).if_(BlockType::Result(ValType::I32));
        self.address().i32_load16_u(at(FIRST_ELEMENT)).else_();
        self.address().i32_load8_u(at(FIRST_ELEMENT)).end();
        self.set(base, Form::Narrow);
    }

    fn count(&mut self, counter: u32) {
        let counter = at(counter * COUNTER_SIZE);
        self.context(offset_of!(Context, machine.counters)).code().local_tee(PLACE).i64_load(counter).i64_eqz();
        self.leave_if();
        self.code().local_get(PLACE).local_get(PLACE).i64_load(counter).i64_const(1).i64_add().i64_store(counter);
    }

    /// Tells whether the instruction is one of these.
    #[rustfmt::skip]
    pub fn object(&mut self, op: Op) -> bool {
        use Width::{Byte, Char, Narrow, Short, Wide};
        match op {
            Op::Get32(.., offset) | Op::Get64(.., offset) | Op::Put32(.., offset) | Op::Put64(.., offset)
            | Op::GetStatic32(.., offset) | Op::GetStatic64(.., offset)
            | Op::PutStatic32(.., offset) | Op::PutStatic64(.., offset) if offset > SLACK - 8 => return false,
            Op::Get32(to, object, offset) => self.narrow(object).check_object().load(to, offset, Narrow),
            Op::Get64(to, object, offset) => self.narrow(object).check_object().load(to, offset, Wide),
            Op::Put32(value, object, offset) => self.narrow(object).check_object().store(value, offset, Narrow),
            Op::Put64(value, object, offset) => self.narrow(object).check_object().store(value, offset, Wide),
            Op::GetStatic32(to, ready, offset) => self.check_cell(ready).load(to, offset, Narrow),
            Op::GetStatic64(to, ready, offset) => self.check_cell(ready).load(to, offset, Wide),
            Op::PutStatic32(value, ready, offset) => self.check_cell(ready).store(value, offset, Narrow),
            Op::PutStatic64(value, ready, offset) => self.check_cell(ready).store(value, offset, Wide),
            Op::LoadCell(to, cell) => {
                self.check_cell(cell).code().local_get(PLACE);
                self.set(to, Form::Narrow);
            }

            Op::ArrayLength(to, array) => self.narrow(array).check_object().load(to, LENGTH, Narrow),
            Op::LoadByte(to, array, index) => self.check_element(array, index, Byte).load(to, FIRST_ELEMENT, Byte),
            Op::LoadChar(to, array, index) => self.check_element(array, index, Char).load(to, FIRST_ELEMENT, Char),
            Op::LoadShort(to, array, index) => self.check_element(array, index, Short).load(to, FIRST_ELEMENT, Short),
            Op::Load32(to, array, index) => self.check_element(array, index, Narrow).load(to, FIRST_ELEMENT, Narrow),
            Op::Load64(to, array, index) => self.check_element(array, index, Wide).load(to, FIRST_ELEMENT, Wide),
            Op::Store8(from, array, index) => self.check_element(array, index, Byte).store(from, FIRST_ELEMENT, Byte),
            Op::Store16(from, array, index) => self.check_element(array, index, Char).store(from, FIRST_ELEMENT, Char),
            Op::Store32(from, array, index) => self.check_element(array, index, Narrow).store(from, FIRST_ELEMENT, Narrow),
            Op::Store64(from, array, index) => self.check_element(array, index, Wide).store(from, FIRST_ELEMENT, Wide),
            Op::StoreReference(from, array, index) => self.store_reference(from, array, index),

            Op::New { to, class, ready, size } => self.check_cell(ready).new_object(to, class, size),
            Op::NewArray { to, length, shift, class, mirror } => self.check_cell(mirror).new_array(to, length, shift, class),
            Op::NewMultiArray { base, dimensions, class } => {
                self.write_to_frame(base..base + Reg::from(dimensions));
                self.help_in_frame(helpers::allocate_arrays, class.0, base, |it| _ = it.code().i32_const(dimensions.into()));
                self.narrow(base).set(base, Form::Narrow);
            }
            Op::CheckCast(object, class) => {
                self.test_class(object, class, true);
                self.code().local_get(KEY).i32_eqz();
                self.leave_if();
            }
            Op::InstanceOf(to, object, class) => {
                self.test_class(object, class, false);
                self.code().local_get(KEY);
                self.set(to, Form::Narrow);
            }

            Op::TryCharAt(call) => self.char_at(call),
            Op::TryLength(Call { base, sources }) => {
                self.string_length(sources[0]);
                self.set(base, Form::Narrow);
            }
            Op::TryUnbox32(Call { base, sources }) => self.narrow(sources[0]).check_object().load(base, FIRST_FIELD, Narrow),
            Op::TryUnbox64(Call { base, sources }) => self.narrow(sources[0]).check_object().load(base, FIRST_FIELD, Wide),
            Op::TryCheckIndex(Call { base, sources: [index, size] }) => {
                self.narrow(index).narrow(size).code().i32_ge_s();
                self.narrow(index).code().i32_const(0).i32_lt_s().i32_or();
                self.leave_if();
                self.copy(base, index);
            }
            Op::TryNonNull(Call { base, sources }) => self.narrow(sources[0]).check_object().copy(base, sources[0]),
            Op::MonitorEnter(object) => self.narrow(object).check_object().use_monitor(helpers::enter_monitor),
            Op::MonitorExit(object) => self.narrow(object).check_object().use_monitor(helpers::exit_monitor),
            Op::Count(counter) => self.count(counter),
            _ => return false,
        }
        true
    }
}
