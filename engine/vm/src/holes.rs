//! Holes: calls whose value the host supplies.

use std::rc::Rc;

use crate::classfile::{Signature, Type};
use crate::code::{Link, Reg};
use crate::machine::{Machine, Raise};
use crate::value::Word;
use crate::{Fault, Objects, Stop, Value};

/// Gives a hole its value while the run goes on, from its id and its operands. `None` stops the run at the hole.
pub type Filler<'f> = dyn FnMut(i32, &[Value], Objects) -> Option<Value> + 'f;

/// The call of a hole. Its id is in register `base`, and the operands follow.
#[derive(Clone, Debug)]
pub struct Hole {
    base: Reg,
    operands: Box<[Type]>,
    result: Option<Type>,
}

impl Hole {
    pub fn new(base: Reg, descriptor: &str) -> Self {
        let signature = Signature::of(descriptor);
        Self { base, operands: signature.parameters().skip(1).map(Type::of).collect(), result: signature.result_type() }
    }

    /// The one that the running thread is at.
    fn current(m: &Machine) -> Option<&Self> {
        let pc = m.state.stack.top.pc;
        match m.code.site(pc)?.1.link_at(pc)? {
            Link::Hole(hole) if m.state.raising.is_none() => Some(hole),
            _ => None,
        }
    }

    fn operands(&self, m: &Machine) -> impl Iterator<Item = Value> {
        let mut register = self.base + 1;
        self.operands.iter().map(move |&ty| {
            register += ty.slots();
            m.state.stack.get(register - ty.slots()).value(ty)
        })
    }

    /// `None` if the value is of another kind than the hole.
    fn word(&self, value: Value) -> Option<Word> {
        Some(match (self.result.map(Type::widened), value) {
            (None, _) => Word(0),
            (Some(Type::Int), Value::Int(value)) => value.into(),
            (Some(Type::Long), Value::Long(value)) => value.into(),
            (Some(Type::Float), Value::Float(value)) => value.into(),
            (Some(Type::Double), Value::Double(value)) => value.into(),
            (Some(Type::Reference), Value::Ref(value)) => value.into(),
            _ => return None,
        })
    }
}

pub fn stop(m: &Machine) -> Stop {
    let Some(hole) = Hole::current(m) else { return Stop::Fault(Fault::Idle) };
    Stop::Hole { id: m.state.stack.get(hole.base).int(), operands: hole.operands(m).collect() }
}

/// Tells whether the filler has completed the hole. `operands` is only room.
pub fn offer(m: &mut Machine, filler: &mut Filler, operands: &mut Vec<Value>) -> bool {
    let Some(hole) = Hole::current(m) else { return false };
    operands.clear();
    operands.extend(hole.operands(m));
    let (base, value) = (hole.base, filler(m.state.stack.get(hole.base).int(), operands, Objects::new(m)));
    value.and_then(|value| hole.word(value)).map(|word| m.state.stack.complete(base, word)).is_some()
}

pub fn fill(m: &mut Machine, value: Value) -> bool {
    let Some((base, word)) = Hole::current(m).and_then(|hole| Some((hole.base, hole.word(value)?))) else {
        return false;
    };
    m.state.stack.complete(base, word);
    true
}

pub fn throw(m: &mut Machine, class: &str, message: Option<&str>) -> bool {
    let is_at_hole = Hole::current(m).is_some();
    if is_at_hole {
        m.state.raising = Some(Rc::new(Raise { class: class.into(), message: message.map(str::to_owned) }));
    }
    is_at_hole
}
