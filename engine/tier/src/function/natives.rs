//! Calls of the engine's helpers, and the natives that need none.

use darn_vm::tier::{Access, BYTES_PER_STEP, FIRST_ELEMENT, LENGTH, Leaf, Op, PAGE_SHIFT, Reg, Type};
use wasm_encoder::BlockType;

use super::control::Scope;
use super::objects::{CLASS, KEY, PLACE, Width};
use super::registers::Form;
use super::{ARGUMENTS, FRAME, FUEL, HEAP, HEAP_LIMIT, Writer, at};
use crate::helpers::{self, Helper};
use crate::module::HELPER_TYPE;

/// The first argument's local is free by now.
pub const RESULT: u32 = ARGUMENTS[0];

/// In bytes. A shorter copy is quicker one byte at a time.
const SHORT_COPY: i32 = 12;

impl Writer<'_> {
    /// Leaves what it gives in [`RESULT`].
    pub fn call_helper(&mut self, helper: Helper, push_arguments: impl FnOnce(&mut Self)) {
        let context = self.setting.context;
        self.code().i32_const(context as i32);
        push_arguments(self);
        let mut code = self.code();
        code.i32_const(helper as usize as i32).call_indirect(0, HELPER_TYPE).local_tee(RESULT).i64_const(0).i64_lt_s();
        self.leave_if();
    }

    /// For a helper that works on the registers from `base` on, which the frame must have.
    pub fn help_in_frame(&mut self, helper: Helper, subject: u32, base: Reg, push_last: impl FnOnce(&mut Self)) {
        let offset = 8 * (self.body.base + u32::from(base));
        self.shape().forget_from(base);
        self.call_helper(helper, |it| {
            it.code().i32_const(subject as i32).local_get(FRAME).i32_const(offset as i32).i32_add();
            push_last(it);
        });
        self.code().local_get(RESULT);
        self.charge_some();
    }

    /// Writes the whole method, if it is a leaf. A quick way returns, or else branches out of its block to the helper.
    pub fn native(&mut self) -> bool {
        let Some(leaf) = self.method.leaf else { return false };
        let shape = self.shape.clone();
        self.open(Scope::Other);
        match leaf {
            Leaf::ArrayCopy => self.copy_array(),
            Leaf::Access(access, ty) => self.access(access, ty),
            _ => {}
        }
        self.close();
        self.shape = shape;
        if leaf != Leaf::SameBits {
            let helper = if leaf == Leaf::Allocating { helpers::run_allocating_leaf } else { helpers::run_leaf };
            self.write_to_frame(0..self.method.frame_size as Reg);
            self.help_in_frame(helper, self.method.id.0, 0, |it| _ = it.code().local_get(FUEL).i32_wrap_i64());
        }
        self.control(Op::Return(0))
    }

    /// For a place within the heap. A write must be aligned, and a short one be to an array of bytes.
    fn access(&mut self, access: Access, ty: Type) {
        // The offset takes two registers.
        let [object, offset, spare, value] = [1, 2, 3, 4];
        let width = Width::of(ty);
        if access != Access::Get && width.shift() < 2 {
            let bytes = self.setting.plan.hot.array_classes()[0].0;
            self.narrow(object).code().i32_eqz().br_if(0);
            self.narrow(object).check_object().address().i32_load(at(0)).i32_const(bytes.0 as i32).i32_ne().br_if(0);
        }
        self.narrow(object).narrow(offset).code().i32_add().local_tee(PLACE).local_get(HEAP_LIMIT).i32_ge_u().br_if(0);
        if access != Access::Get {
            self.code().local_get(PLACE).i32_const((1 << width.shift()) - 1).i32_and().br_if(0).local_get(PLACE);
            self.is_unsaved().br_if(0);
        }
        match access {
            Access::Get => self.load(spare, 0, width),
            Access::Put => self.store(value, 0, width),
            Access::CompareAndSet | Access::CompareAndExchange => {
                // An exchange that fails is left to the helper.
                self.load(spare, 0, width);
                self.get(spare, Form::Word).get(value, Form::Word).code().i64_ne().br_if(0);
                self.store(value + Reg::from(ty.slots()), 0, width);
            }
        }
        self.control(if access == Access::CompareAndSet { Op::ReturnConst(1) } else { Op::Return(spare) });
    }

    /// For no more than a page, between two arrays of one common class.
    fn copy_array(&mut self) {
        let [source, from, target, to, count] = [0, 1, 2, 3, 4];
        // KEY is the size of an element, or zero.
        self.narrow(source).check_object().address().i32_load(at(0)).local_set(CLASS);
        self.code().i32_const(0);
        for (class, shift) in self.setting.plan.hot.array_classes() {
            self.code().local_get(CLASS).i32_const(class.0 as i32).i32_eq().i32_const(shift.into()).i32_shl().i32_or();
        }
        self.code().local_tee(KEY).i32_eqz().br_if(0);
        self.narrow(target).check_object().address().i32_load(at(0)).local_get(CLASS).i32_ne().br_if(0);
        self.narrow(count).code().i32_const(1 << (PAGE_SHIFT - 2)).i32_gt_u().br_if(0);
        // Each place goes to a local: first the source's to CLASS, and then the target's stays in PLACE.
        for (array, start, local) in [(source, from, CLASS), (target, to, PLACE)] {
            self.narrow(array).code().local_set(PLACE);
            self.narrow(start).code().i32_const(0).i32_lt_s().br_if(0);
            self.narrow(start).narrow(count).code().i32_add();
            self.address().i32_load(at(LENGTH)).i32_gt_u().br_if(0);
            self.narrow(start).code().local_get(KEY).i32_mul().local_get(PLACE).i32_add();
            let mut code = self.code();
            code.i32_const(FIRST_ELEMENT as i32).i32_add().local_tee(local).local_get(HEAP_LIMIT).i32_ge_u().br_if(0);
        }
        self.narrow(count).code().local_get(KEY).i32_mul().local_set(KEY);
        self.code().local_get(PLACE);
        self.is_unsaved().br_if(0).local_get(PLACE).local_get(KEY).i32_add();
        self.is_unsaved().br_if(0).local_get(KEY).i32_const(BYTES_PER_STEP as i32).i32_div_u().i64_extend_i32_u();
        self.charge_some();
        let mut code = self.code();
        for local in [PLACE, CLASS] {
            code.local_get(HEAP).local_get(local).i32_add().local_set(local);
        }
        // Copying from the end is right unless the target lies just before the source.
        code.local_get(KEY).i32_const(SHORT_COPY).i32_gt_u();
        code.local_get(CLASS).local_get(PLACE).i32_sub().local_get(KEY).i32_lt_u().i32_or().if_(BlockType::Empty);
        code.local_get(PLACE).local_get(CLASS).local_get(KEY).memory_copy(0, 0).else_();
        code.loop_(BlockType::Empty).local_get(KEY).i32_eqz().br_if(1);
        code.local_get(KEY).i32_const(1).i32_sub().local_tee(KEY).local_get(PLACE).i32_add();
        code.local_get(KEY).local_get(CLASS).i32_add().i32_load8_u(at(0)).i32_store8(at(0)).br(0).end().end();
        self.control(Op::ReturnVoid);
    }
}
