//! Calls, as the [context](crate::context) describes them. One of a method that is not compiled leaves.

use std::mem::offset_of;

use darn_vm::tier::{Call, ENTRY_SIZE, Method, MethodId, Op, Receivers};

use super::control::Scope;
use super::objects::{CLASS, KEY};
use super::registers::Form;
use super::{DEPTH, FRAME, FUEL, HEAP, Writer, at};
use crate::context::{Context, DEPTH_SHIFT, IN_OLD_CALL, LEFT};
use crate::module::{METHOD_TYPE, ROOT_FUNCTION};
use crate::plan::{Body, Target};

/// The call that is being written.
#[derive(Clone, Copy)]
struct Site {
    call: Call,
    result: Option<Form>,
}

impl<'p> Writer<'p> {
    /// Tells whether the instruction is a call, or a native.
    pub fn call(&mut self, op: Op) -> bool {
        let (Some(call), Some(callees)) = (op.call(), self.body.calls.get(&self.offset)) else {
            return self.native();
        };
        let site = Site { call, result: callees.result.map(Form::from) };
        match op {
            _ if self.is_draft => {}
            Op::CallStatic { ready, .. } => self.check_cell(ready).invoke(site, &callees.targets[0]),
            Op::CallVirtual { resolved, .. } => self.dispatch(site, resolved, &callees.targets),
            _ => self.narrow(call.sources[0]).check_object().invoke(site, &callees.targets[0]),
        }
        self.shape().forget_from(call.base);
        if let Some(form) = site.result {
            self.code().local_get(form.result_local());
            self.set(call.base, form);
        }
        true
    }

    fn dispatch(&mut self, site: Site, resolved: MethodId, targets: &[Target]) {
        self.narrow(site.call.sources[0]).check_object().address().i32_load(at(0)).local_set(CLASS);
        self.open(Scope::Other);
        for (position, target) in targets.iter().enumerate() {
            self.open(Scope::Other);
            self.code().local_get(CLASS).i32_const(target.class.unwrap_or_default().0 as i32).i32_ne();
            if position + 1 == targets.len() { self.rarely() } else { &mut *self }.code().br_if(0);
            let shape = self.shape.clone();
            self.invoke(site, target);
            self.code().br(1);
            self.close();
            self.shape = shape;
        }
        let ways = at(self.setting.plan.hot.receiver_table().ways(self.pc()).as_ptr().expose_provenance() as u32);
        let mut code = self.code();
        code.local_get(CLASS).i32_const(Receivers::WAYS as i32 - 1).i32_and().i32_const(2).i32_shl();
        code.local_get(CLASS).i32_store(ways).i32_const(resolved.0 as i32).local_set(KEY);
        self.look_up(offset_of!(Context, machine.dispatch)).i32_load(at(0)).local_set(KEY);
        self.invoke_by_table(site);
        self.close();
    }

    fn invoke(&mut self, site: Site, target: &Target) {
        let plan = self.setting.plan;
        if let Some(body) = target.body {
            self.inline(site, &plan.bodies[body]);
        } else if target.method == plan.root().id {
            self.check_entered(plan.root());
            self.push_arguments(site.call);
            self.code().call(ROOT_FUNCTION);
            self.take_result(site);
        } else {
            self.code().i32_const(target.method.0 as i32).local_set(KEY);
            self.invoke_by_table(site);
        }
    }

    fn inline(&mut self, Site { call, .. }: Site, body: &'p Body<'p>) {
        self.check_entered(&body.method);
        for &(register, sort) in &body.method.parameters {
            let source = call.sources.get(usize::from(register)).copied().unwrap_or(call.base + register);
            let local = self.locals.of(body.level, register, sort.into());
            self.get(source, sort.into()).code().local_set(local);
        }
        self.shape().forget_from(call.base);
        let text = Self::write(self.setting, body, &mut self.locals);
        self.open(Scope::Other);
        self.text.append(text);
        self.follow_callee();
        self.close();
    }

    /// The driver wants to see the first call of a user's method in each run.
    fn check_entered(&mut self, method: &Method) {
        if let Some(cell) = method.entered {
            self.code().local_get(HEAP).i32_load(at(cell.address())).i32_eqz();
            self.leave_if();
        }
    }

    /// Calls the method that is in [`KEY`].
    fn invoke_by_table(&mut self, site: Site) {
        let mut code = self.context(offset_of!(Context, machine.entries)).code();
        code.local_get(KEY).i32_const(ENTRY_SIZE as i32).i32_mul().i32_add().i32_load(at(0)).i32_eqz();
        self.leave_if();
        let mut code = self.context(offset_of!(Context, functions)).code();
        code.local_get(KEY).i32_const(2).i32_shl().i32_add().i32_load(at(0)).local_tee(KEY).i32_eqz();
        self.leave_if();
        self.push_arguments(site.call);
        self.code().local_get(KEY).call_indirect(0, METHOD_TYPE);
        self.take_result(site);
    }

    fn push_arguments(&mut self, Call { base, sources }: Call) {
        self.write_to_frame(base + 2..self.method.top(self.offset));
        let (frame, nested) = (8 * (self.body.base + u32::from(base)), (self.body.level + 1) << DEPTH_SHIFT);
        let sides = if self.setting.may_be_in_old_call { !0 } else { !IN_OLD_CALL };
        let mut code = self.code();
        code.local_get(FRAME).i32_const(frame as i32).i32_add();
        code.local_get(DEPTH).i32_const(nested as i32).i32_sub().i32_const(sides).i32_and().local_get(FUEL);
        sources.into_iter().for_each(|source| _ = self.get(source, Form::Word));
    }

    fn take_result(&mut self, Site { call, result }: Site) {
        self.code().local_set(FUEL);
        let form = result.unwrap_or(Form::Word);
        self.convert(Form::Word, form).code().local_set(form.result_local());
        self.shape().forget_from(call.base);
        self.code().local_get(FUEL).i64_const(LEFT).i64_eq();
        self.leave_if();
    }
}
