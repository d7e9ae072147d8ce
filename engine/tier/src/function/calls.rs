//! Calls, as the [context](crate::context) describes them. One of a method that is not compiled leaves.

use std::mem::offset_of;

use darn_vm::tier::{Call, ENTRY_SIZE, MethodId, Op};

use super::control::Scope;
use super::objects::{CLASS, KEY};
use super::registers::Form;
use super::{ARGUMENTS, DEPTH, FRAME, FUEL, Writer, at};
use crate::context::{Context, Helper, LEFT, run_leaf};
use crate::module::{HELPER_TYPE, METHOD_TYPE};

/// The first argument's local is free by now, and holds a call's result.
pub const RESULT: u32 = ARGUMENTS[0];

impl Writer<'_> {
    /// Tells whether the instruction is a call.
    pub fn call(&mut self, op: Op) -> bool {
        if let Op::Native(_) = op {
            self.run_leaf();
            return true;
        }
        let (Op::CallStatic { call, .. } | Op::CallDirect { call, .. } | Op::CallVirtual { call, .. }) = op else {
            return false;
        };
        self.code().local_get(DEPTH).i32_eqz();
        self.leave_if();
        self.write_to_frame(call.base + 2..self.method.top(self.offset));
        match op {
            Op::CallStatic { method, ready, .. } => self.check_cell(ready).invoke(call, method),
            Op::CallDirect { method, .. } => self.narrow(call.sources[0]).check_object().invoke(call, method),
            Op::CallVirtual { resolved, .. } => self.dispatch(call, resolved),
            _ => {}
        }
        self.shape().forget_from(call.base);
        self.code().local_get(FUEL).i64_const(LEFT).i64_le_s();
        self.leave_if();
        self.code().local_get(RESULT);
        self.set(call.base, Form::Word);
        true
    }

    /// Takes its arguments, and leaves what it gives in [`RESULT`].
    pub fn call_helper(&mut self, helper: Helper) {
        let mut code = self.code();
        code.i32_const(helper as usize as i32).call_indirect(0, HELPER_TYPE).local_tee(RESULT).i64_const(0).i64_lt_s();
        self.leave_if();
    }

    /// The whole of a native method.
    fn run_leaf(&mut self) {
        self.write_to_frame(0..self.method.arguments);
        self.shape().forget_from(0);
        let (context, method) = (self.plan.context, self.method.id.0);
        self.code().i32_const(context as i32).i32_const(method as i32).local_get(FRAME);
        self.call_helper(run_leaf);
        self.get(0, Form::Word).code().local_get(FUEL).local_get(RESULT).i64_sub().return_();
        self.shape = None;
    }

    fn dispatch(&mut self, call: Call, resolved: MethodId) {
        self.narrow(call.sources[0]).check_object().address().i32_load(at(0)).local_set(CLASS);
        self.open(Scope::Other);
        for &(class, selected) in self.plan.receivers.get(&resolved).into_iter().flatten() {
            self.code().local_get(CLASS).i32_const(class.0 as i32).i32_eq();
            self.when(|writer| {
                writer.invoke(call, selected);
                writer.code().br(1);
            });
        }
        self.code().i32_const(resolved.0 as i32).local_set(KEY);
        self.look_up(offset_of!(Context, machine.dispatch)).i32_load(at(0)).local_set(KEY);
        self.invoke_by_table(call);
        self.close();
    }

    fn invoke(&mut self, call: Call, method: MethodId) {
        self.code().i32_const(method.0 as i32).local_set(KEY);
        let Some(function) = self.plan.function_of(method) else { return self.invoke_by_table(call) };
        if self.plan.methods[function].may_be_closed {
            self.check_entry();
        }
        self.push_arguments(call);
        self.code().call(function as u32).local_set(FUEL).local_set(RESULT);
    }

    /// Calls the method that is in [`KEY`].
    fn invoke_by_table(&mut self, call: Call) {
        self.check_entry();
        let mut code = self.context(offset_of!(Context, functions)).code();
        code.local_get(KEY).i32_const(2).i32_shl().i32_add().i32_load(at(0)).local_tee(KEY).i32_eqz();
        self.leave_if();
        self.push_arguments(call);
        self.code().local_get(KEY).call_indirect(0, METHOD_TYPE).local_set(FUEL).local_set(RESULT);
    }

    /// The driver wants to see the first call of a user's method in each run.
    fn check_entry(&mut self) {
        let mut code = self.context(offset_of!(Context, machine.entries)).code();
        code.local_get(KEY).i32_const(ENTRY_SIZE as i32).i32_mul().i32_add().i32_load(at(0)).i32_eqz();
        self.leave_if();
    }

    fn push_arguments(&mut self, Call { base, sources }: Call) {
        self.code().local_get(FRAME).i32_const(8 * i32::from(base)).i32_add();
        self.code().local_get(DEPTH).i32_const(1).i32_sub().local_get(FUEL);
        sources.into_iter().for_each(|source| _ = self.get(source, Form::Word));
    }
}
