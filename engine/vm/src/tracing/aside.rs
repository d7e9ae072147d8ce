//! Running Java in the middle of a run, to learn about it.

use std::rc::Rc;

use crate::classes::ClassId;
use crate::code::Stub;
use crate::machine::{Machine, Request};
use crate::stack::Frame;
use crate::threads::Status;
use crate::{Argument, Ref, Stop, Vm, driver};

impl Vm {
    /// Makes a call on top of the running thread's frames, at any stop, for about `max_steps` at most.
    ///
    /// No other thread runs, no tick is counted, no time passes, and nothing is collected, so the host's references stay
    /// good. A call that would block ends with [`Stop::Deadlock`]. What the call wrote stays. After [`Stop::Returned`]
    /// at a probe the run can go on from there; in every other case, roll back.
    pub fn call_aside(&mut self, class: &str, method: &str, arguments: &[Argument], max_steps: u64) -> Stop {
        let m = &mut self.machine;
        let state = &mut m.state;
        let request = Rc::new(Request { class: class.into(), method: method.into(), arguments: arguments.to_vec() });
        let call = (state.request.replace(request), state.result, state.outcome.take());
        let exception = (state.raising.take(), state.unwinding.take());
        let counts = (state.clock.clone(), state.ticks, state.has_used_chance);
        let watch = (m.tracer.stop_at.take(), m.tracer.ticks.take(), m.tracer.tally.take(), m.tracer.last_read.take());
        let (depth, top) = (state.stack.callers.len(), state.stack.top);

        let base = top.end(&m.code);
        state.stack.reserve(base + 1);
        state.stack.push(Frame { pc: Stub::Start.pc(), base });
        state.threads.running_mut().status = Status::Runnable;
        (state.is_aside, state.clock.turn_end) = (true, state.clock.steps + max_steps + 1);
        let stop = driver::run(m, max_steps, None);

        let state = &mut m.state;
        state.is_aside = false;
        state.stack.callers.truncate(depth);
        state.stack.top = top;
        (state.request, state.result, state.outcome) = call;
        (state.raising, state.unwinding) = exception;
        (state.clock, state.ticks, state.has_used_chance) = counts;
        (m.tracer.stop_at, m.tracer.ticks, m.tracer.tally, m.tracer.last_read) = watch;
        stop
    }
}

pub fn blank_instance(m: &mut Machine, class: ClassId, enclosing: Ref) -> Ref {
    let object = m.heap.allocate(class, m.classes[class].instance.size);
    if let Some(index) = m.classes[class].file.fields.iter().position(|field| field.name.starts_with("this$")) {
        m.heap.set_reference(object, m.classes.field(class, index).offset, enclosing);
    }
    object
}
