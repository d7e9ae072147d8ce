//! The values of a statement's parts, as the run comes to them.

use super::Spot;
use crate::classfile::Type;
use crate::code::{Place, Readout};
use crate::value::Word;
use crate::{Value, Vm};

/// The value of one of the [readings](crate::MethodText::readings) of the innermost call's method.
#[derive(Clone, Copy, Debug)]
pub struct Read {
    /// The reading's position among them.
    pub number: u32,
    pub value: Value,
    /// A constant is kept nowhere.
    pub spot: Option<Spot>,
}

impl Vm {
    /// Asks for [`Stop::Readout`](crate::Stop::Readout) at the next instruction after this one that has values to read.
    pub fn stop_at_readout(&mut self) {
        self.machine.tracer.last_read = Some(self.machine.state.stack.top.pc);
    }

    /// The values at such a stop, in the order that they were computed.
    pub fn read_out(&self) -> Vec<Read> {
        let state = &self.machine.state;
        let Some((site, installed)) = self.machine.code.site(state.stack.top.pc) else { return Vec::new() };
        let read = |&Readout { number, place, sort }: &Readout| {
            let (word, spot) = match place {
                Place::Constant(bits) => (Word(bits), None),
                Place::Register(register) => {
                    let index = state.stack.top.base + u32::from(register);
                    (state.stack.get(register), Some(Spot::register(state.threads.current, index)))
                }
            };
            Read { number, value: word.value(Type::of(char::from(sort).encode_utf8(&mut [0; 4]))), spot }
        };
        site.readouts.iter().flat_map(|at| &installed.translation.readouts[at.get() as usize - 1]).map(read).collect()
    }

    /// The number of the running thread, as a [`Tick`](crate::Tick) has it.
    pub fn thread_number(&self) -> u32 {
        self.machine.state.threads.current.0
    }
}
