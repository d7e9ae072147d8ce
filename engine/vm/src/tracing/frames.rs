//! The calls in progress in the user's code, and what the compiler has recorded of their methods.

use std::ops::Range;
use std::rc::Rc;

use bytes::Bytes;
use darn_classlib::readings::Reading;
use darn_text::Span;

use super::Spot;
use crate::classes::Class;
use crate::classfile::{Body, ClassFile, Role, Signature, Type};
use crate::code::Op;
use crate::machine::Machine;
use crate::value::Word;
use crate::{Value, Vm};

/// A bytecode instruction of a method that has probes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    /// The internal name.
    pub class: Rc<str>,
    pub method: Rc<str>,
    pub descriptor: Rc<str>,
    /// Its position in the method.
    pub instruction: u32,
}

/// A call in progress on the running thread. It is good until the VM next runs or rolls back.
#[derive(Clone, Copy, Debug)]
pub struct Activation {
    /// For [`Vm::code_at`].
    pub address: u32,
    base: u32,
}

/// How a method's instructions relate to its source.
#[derive(Clone, Debug, Default)]
pub struct MethodText {
    pub name: Rc<str>,
    pub descriptor: Rc<str>,
    /// The line of its name.
    pub heading: u32,
    /// The first instruction of each line, in order.
    pub lines: Vec<(u32, u16)>,
    /// The first instruction of each statement, in order.
    pub statements: Vec<(u32, Span)>,
    pub locals: Vec<Local>,
    /// In the order of the instructions.
    pub readings: Vec<Reading>,
}

/// A local variable, for a stretch of instructions in which it has a value.
#[derive(Clone, Debug)]
pub struct Local {
    pub name: Rc<str>,
    pub descriptor: Rc<str>,
    pub slot: u16,
    pub live: Range<u32>,
}

impl MethodText {
    /// Those methods of a class file that get probes.
    pub fn read_all(class: Bytes) -> Vec<Self> {
        let Ok(file) = ClassFile::parse(class, Role::Ordinary) else { return Vec::new() };
        let texts = file.methods.iter().filter_map(|info| {
            let Body { heading, lines, statements, .. } =
                info.body().ok()?.filter(|body| !body.statements.is_empty())?;
            Some(Self {
                name: info.name.clone(),
                descriptor: info.descriptor.clone(),
                heading,
                lines,
                statements,
                locals: info.locals(),
                readings: info.readings(),
            })
        });
        texts.collect()
    }
}

pub fn class_at(m: &Machine, address: u32) -> Option<&Class> {
    Some(&m.classes[m.classes[m.code.site(address)?.0.method].class])
}

impl Vm {
    /// `None` unless the address is in a method that has probes.
    pub fn code_at(&self, address: u32) -> Option<Code> {
        let m = &self.machine;
        let (site, _) = m.code.site(address).filter(|(_, installed)| installed.translation.has_probes)?;
        let method = &m.classes[site.method];
        Some(Code {
            class: m.classes[method.class].name.clone(),
            method: method.info.name.clone(),
            descriptor: method.info.descriptor.clone(),
            instruction: site.instruction,
        })
    }

    /// The calls of methods that have probes, innermost first.
    pub fn activations(&self) -> impl Iterator<Item = Activation> {
        let Machine { state, code, .. } = &self.machine;
        let frames = state.stack.frames().filter(|frame| code.has_probes(frame.pc));
        frames.map(|frame| Activation { address: frame.pc, base: frame.base })
    }

    /// The value of a variable that is live in the call, and where it is kept.
    pub fn local(&self, call: Activation, local: &Local) -> Option<(Value, Spot)> {
        let (state, register) = (&self.machine.state, call.base + u32::from(local.slot));
        let value = state.stack.registers.get(register as usize)?.value(Type::of(&local.descriptor));
        Some((value, Spot::register(state.threads.current, register)))
    }

    /// Gives such a variable another value of its type.
    pub fn set_local(&mut self, call: Activation, local: &Local, value: Value) {
        if let Some(word) = self.machine.state.stack.registers.get_mut(call.base as usize + usize::from(local.slot)) {
            *word = value.into();
        }
    }

    /// What is about to be returned or thrown at the probe that the run has stopped at, and where it is kept.
    pub fn leaving(&self) -> Option<(Value, Option<Spot>)> {
        let Machine { state, code, classes, .. } = &self.machine;
        if let Some(exception) = state.unwinding {
            return Some((Value::Ref(exception), None));
        }
        let top = state.stack.top;
        let ty = Signature::of(&classes[code.site(top.pc)?.0.method].info.descriptor).result_type()?;
        match code.ops.get(top.pc as usize..)? {
            [Op::Probe(super::Probe::Return), Op::Return(register), ..] => {
                let spot = Spot::register(state.threads.current, top.base + u32::from(*register));
                Some((state.stack.get(*register).value(ty), Some(spot)))
            }
            [Op::Probe(super::Probe::Return), Op::ReturnConst(bits), ..] => Some((Word(*bits).value(ty), None)),
            _ => None,
        }
    }

    /// The name of the running thread.
    pub fn thread_name(&self) -> String {
        let m = &self.machine;
        self.objects().string(m.get(m.state.threads.running().object, "name").reference()).unwrap_or_default()
    }
}
