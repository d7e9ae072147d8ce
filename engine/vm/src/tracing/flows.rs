//! The flow of data, logged an instruction at a time.

use std::num::NonZeroU64;
use std::ops::Range;
use std::rc::Rc;

use super::effects::{self, Before};
use crate::classfile::Type;
use crate::code::{Link, Op, Reg};
use crate::interpreter::{self, Exit};
use crate::machine::{Machine, Step};
use crate::threads::ThreadId;
use crate::value::Word;
use crate::{Probe, Ref, Value, Vm, driver};

/// Where a value can be kept. Those in the heap are ordered by their addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot(NonZeroU64);

const HEAP: u64 = 1;
const REGISTER: u64 = 2;
const ARGUMENTS: u64 = 3;
const STATE: u64 = 4;
const CALL: u64 = 5;

impl Spot {
    fn new(kind: u64, thread: ThreadId, index: u32) -> Self {
        Self(NonZeroU64::MIN | kind << 61 | u64::from(thread.0 << 4 >> 4) << 33 | u64::from(index) << 1)
    }

    pub(crate) fn heap(address: u32) -> Self {
        Self::new(HEAP, ThreadId::MAIN, address)
    }

    pub(crate) fn field(object: Ref, offset: u32) -> Self {
        Self::heap(object.0.wrapping_add(offset))
    }

    pub(crate) fn register(thread: ThreadId, index: u32) -> Self {
        Self::new(REGISTER, thread, index)
    }

    pub(super) fn arguments(thread: ThreadId, depth: u32) -> Self {
        Self::new(ARGUMENTS, thread, depth)
    }

    /// Stands for a call of the user's code, and for all that the library has decided since that last called it.
    pub(super) fn call(thread: ThreadId, depth: usize) -> Self {
        Self::new(CALL, thread, depth as u32)
    }

    /// Stands for all that a string builder holds.
    pub(crate) fn state(object: Ref) -> Self {
        Self::new(STATE, ThreadId::MAIN, object.0)
    }

    /// Whether it is in an object, rather than in a call.
    pub fn is_shared(self) -> bool {
        matches!(self.0.get() >> 61, HEAP | STATE)
    }

    fn index(self) -> u32 {
        (self.0.get() >> 1) as u32
    }

    /// The spot in the heap that is this many bytes further on.
    pub fn plus(self, bytes: u32) -> Self {
        Self::heap(self.index().saturating_add(bytes))
    }

    /// How many bytes this spot in the heap is beyond an earlier one.
    pub fn since(self, earlier: Self) -> u32 {
        self.index().wrapping_sub(earlier.index())
    }
}

/// One write, or one turn that the user's code takes.
#[derive(Clone, Copy, Debug)]
pub struct Flow {
    pub to: Spot,
    pub from: Source,
    /// What has led to the value without being a part of it: a reference, an index, or the library's decisions.
    pub via: [Option<Spot>; 2],
    /// Of the instruction.
    pub address: u32,
    /// Where the user's code is. At a method's entry, that is in its caller.
    pub caller: Option<Caller>,
    pub thread: u32,
    /// The count of ticks when the instruction had run.
    pub ticks: u64,
    /// Of the frame's registers.
    base: u32,
    element: Option<Element>,
    word: Word,
}

/// An instruction in a call of the user's code.
#[derive(Clone, Copy, Debug)]
pub struct Caller {
    pub call: Spot,
    pub address: u32,
}

#[derive(Clone, Copy, Debug)]
struct Element {
    index: u32,
    ty: Type,
    /// Of the array, unless the index is a constant.
    length: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub enum Source {
    Values([Option<Spot>; 2]),
    /// This many bytes of the heap are copied, or else cleared.
    Range {
        from: Option<Spot>,
        length: u32,
    },
    /// The call `to` has branched on these.
    Branch([Spot; 2]),
    /// The call `to` begins.
    Entry,
}

/// A kind of place in the heap, as far as the code that uses it tells.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Storage {
    Field(Rc<str>),
    /// An array's elements, and all that the library keeps.
    Contents,
}

/// What a write means to the user who wrote the code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Parameter {
        slot: u16,
    },
    /// It may be a local variable's register, or a temporary one.
    Register {
        slot: u16,
    },
    Field {
        name: Rc<str>,
        descriptor: Rc<str>,
    },
    Element {
        index: u32,
        descriptor: &'static str,
    },
    Result,
    Allocation,
}

impl Flow {
    /// What was written, if it is of the type with this descriptor.
    pub fn value(&self, descriptor: &str) -> Value {
        self.word.value(Type::of(descriptor))
    }

    pub fn has_value_of(&self, other: &Self) -> bool {
        self.word == other.word
    }

    /// For a branch: the address that it has gone on to.
    pub fn outcome(&self) -> u32 {
        self.word.0 as u32
    }

    /// Where the frame keeps a local variable.
    pub fn local(&self, slot: u16) -> Spot {
        Spot::register(ThreadId(self.thread), self.base + u32::from(slot))
    }

    /// For a store in an array: the elements that another index would have led to.
    pub fn alternatives(&self) -> Option<Range<Spot>> {
        let Element { index, ty, length } = self.element?;
        let first = Spot::heap(self.to.index().wrapping_sub(index << ty.shift()));
        Some(first..first.plus(length? << ty.shift()))
    }
}

/// Runs one instruction, helping it if need be, and logs its writes if it has then run.
pub fn step(m: &mut Machine, limit: u64) -> Step<Exit> {
    let (before, depth) = (m.state.stack.top, m.state.stack.callers.len());
    let (op, thread, first) = (m.code.ops[before.pc as usize], m.state.threads.current, m.state.stack.get(0));
    let (mut writes, user) = (Vec::new(), caller(m, 0));
    let via = Before::new(m, user.map(|it| it.call), &mut writes).note(op);
    let user = if let Op::Probe(Probe::Entry) = op { caller(m, 1) } else { user };
    let get = |register| m.state.stack.get(register);
    let element = |(array, index): (Reg, Reg)| {
        let array = Some(get(array).reference()).filter(|array| !array.is_null())?;
        let is_constant = matches!(m.code.ops[before.pc as usize - 1], Op::Const(to, _) if to == index);
        let length = (!is_constant).then(|| m.heap.length(array));
        Some(Element { index: get(index).0 as u32, ty: m.class_of(array).element?, length })
    };
    let stored = stored(op).map(|(value, place)| (get(value), place.and_then(element)));

    let exit = match interpreter::run::<true, true>(m, limit) {
        Exit::Help => driver::help(m).map(|()| Exit::Stepped)?,
        exit => exit,
    };
    let stack = &m.state.stack;
    let has_run = match op.is_shortcut() {
        true => stack.top.pc == before.pc + 2,
        false => (stack.top.pc, stack.callers.len()) != (before.pc, depth),
    };
    if has_run && m.state.threads.current == thread {
        writes.extend(effects::allocation(m, op, before, first.reference()));
        let flows = writes.into_iter().map(|(to, from)| {
            let in_register = || stack.registers.get(to.index() as usize).copied().unwrap_or_default();
            let (word, element) = match from {
                Source::Branch(_) => (Word(stack.top.pc.into()), None),
                _ if to.is_shared() => stored.unwrap_or_default(),
                _ => (in_register(), None),
            };
            let (address, ticks) = (before.pc, m.state.ticks);
            Flow { to, from, via, address, caller: user, thread: thread.0, ticks, base: before.base, element, word }
        });
        m.tracer.flows.get_or_insert_default().extend(flows);
    }
    Ok(exit)
}

/// The innermost call of the user's code, beyond so many frames.
fn caller(m: &Machine, skipped: usize) -> Option<Caller> {
    let stack = &m.state.stack;
    let (above, frame) = stack.frames().enumerate().skip(skipped).find(|(_, frame)| m.code.has_probes(frame.pc))?;
    Some(Caller { call: Spot::call(m.state.threads.current, stack.callers.len() - above), address: frame.pc })
}

/// The registers of the value that an instruction stores in the heap, and of the array and the index.
fn stored(op: Op) -> Option<(Reg, Option<(Reg, Reg)>)> {
    match op {
        Op::Store8(value, array, index)
        | Op::Store16(value, array, index)
        | Op::Store32(value, array, index)
        | Op::Store64(value, array, index)
        | Op::StoreReference(value, array, index) => Some((value, Some((array, index)))),
        Op::Put32(value, ..) | Op::Put64(value, ..) | Op::PutStatic32(value, ..) | Op::PutStatic64(value, ..) => {
            Some((value, None))
        }
        _ => None,
    }
}

/// Notes that the VM itself has filled some of the top frame's registers.
pub fn note_unexplained(m: &mut Machine, registers: Range<Reg>) {
    let (Some(flows), state) = (&mut m.tracer.flows, &m.state) else { return };
    let (thread, base) = (state.threads.current, state.stack.top.base);
    flows.extend(registers.map(|register| Flow {
        to: Spot::register(thread, base + u32::from(register)),
        from: Source::Values([None; 2]),
        via: [None; 2],
        address: 0,
        caller: None,
        thread: thread.0,
        ticks: state.ticks,
        base,
        element: None,
        word: Word(0),
    }));
}

impl Vm {
    /// The kind of place that a flow reads, if it reads the heap.
    pub fn storage_of(&self, flow: &Flow) -> Storage {
        let installed = self.machine.code.site(flow.address).map(|(_, it)| it).filter(|it| it.translation.has_probes);
        match installed.and_then(|it| it.link_at(flow.address)) {
            Some(Link::Field { field, .. }) => Storage::Field(field.name.clone()),
            _ => Storage::Contents,
        }
    }

    /// `None` for a write that no source could show.
    pub fn target_of(&self, flow: &Flow) -> Option<Target> {
        let code = &self.machine.code;
        let (_, installed) = code.site(flow.address)?;
        let slot = flow.to.index().wrapping_sub(flow.base) as u16;
        Some(match (flow.to.0.get() >> 61, code.ops[flow.address as usize], installed.link_at(flow.address)) {
            (HEAP, Op::New { .. } | Op::NewArray { .. }, _) => Target::Allocation,
            (HEAP, _, Some(Link::Field { field, .. })) => {
                Target::Field { name: field.name.clone(), descriptor: field.descriptor.clone() }
            }
            (HEAP, ..) => flow.element.map(|it| Target::Element { index: it.index, descriptor: it.ty.descriptor() })?,
            (REGISTER, Op::Probe(Probe::Entry), _) => Target::Parameter { slot },
            (REGISTER, Op::Return(_) | Op::ReturnConst(_), _) => Target::Result,
            (REGISTER, ..) => Target::Register { slot },
            _ => return None,
        })
    }
}
