//! What each instruction reads and writes.
//!
//! Values are kept apart from the references, indices and decisions by which they are reached. That is *thin slicing*, and
//! it leads from `list.get(i)` first to the `add` of that element, and only then to all that the list has ever done.

use super::flows::{Source, Spot};
use crate::Ref;
use crate::classes::{Class, MethodId};
use crate::classfile::{Signature, Type};
use crate::code::{Call, Op, Question, Reg};
use crate::heap::{FIRST_FIELD, array_size, element_address};
use crate::machine::Machine;
use crate::objects::Objects;
use crate::stack::Frame;
use crate::threads::element_access;

/// What these classes compute is taken to follow from all of their arguments, however they go about it: `valueOf` may
/// find its box in a table, and a string's characters are no part of the reference to it.
const OPAQUE: [&str; 8] = [
    "java/lang/",
    "java/math/",
    "java/time/",
    "java/text/",
    "java/io/",
    "java/util/regex/",
    "java/util/Random",
    "java/util/Scanner",
];
/// But these pass values on, to and from the user's code.
const TRANSPARENT: [&str; 5] =
    ["java/lang/Iterable", "java/lang/System", "java/lang/Object", "java/lang/ThreadLocal", "java/lang/invoke/"];
const BUILDER: &str = "java/lang/AbstractStringBuilder";

fn is_opaque(class: &Class) -> bool {
    let starts = |prefix: &&str| class.name.starts_with(prefix);
    class.name.ends_with("$$Link") || OPAQUE.iter().any(starts) && !TRANSPARENT.iter().any(starts)
}

/// The top frame as it is before its instruction runs.
pub struct Before<'m> {
    m: &'m Machine,
    frame: Frame,
    /// The innermost call of the user's code.
    call: Option<Spot>,
    via: [Option<Spot>; 2],
    /// Each write, with what it is made from.
    pub effects: &'m mut Vec<(Spot, Source)>,
}

impl<'m> Before<'m> {
    pub fn new(m: &'m Machine, call: Option<Spot>, effects: &'m mut Vec<(Spot, Source)>) -> Self {
        Self { m, frame: m.state.stack.top, call, via: [None; 2], effects }
    }

    fn is_users(&self) -> bool {
        self.m.code.has_probes(self.frame.pc)
    }

    fn register(&self, register: Reg) -> Spot {
        Spot::register(self.m.state.threads.current, self.frame.base + u32::from(register))
    }

    fn object(&self, register: Reg) -> Ref {
        self.m.state.stack.get(register).reference()
    }

    fn element(&self, array: Reg, index: Reg, shift: u8) -> Spot {
        Spot::heap(element_address(self.object(array), self.m.state.stack.get(index).0 as u32, shift))
    }

    /// Stands for all the arguments of the call that is this far above the top frame.
    fn arguments(&self, above: usize) -> Spot {
        Spot::arguments(self.m.state.threads.current, (self.m.state.stack.callers.len() + above) as u32)
    }

    fn write(&mut self, to: Spot, from: &[Spot]) {
        let (first, rest) = from.split_at(from.len().min(2));
        self.effects.push((to, Source::Values([first.first().copied(), first.get(1).copied()])));
        self.effects.extend(rest.iter().map(|&more| (to, Source::Values([Some(to), Some(more)]))));
    }

    fn compute(&mut self, to: Reg, from: &[Reg]) {
        let spot = |index: usize| from.get(index).map(|&register| self.register(register));
        self.effects.push((self.register(to), Source::Values([spot(0), spot(1)])));
    }

    fn copy(&mut self, first: Reg, from: &[Reg]) {
        (first..).zip(from).filter(|(to, from)| to != *from).for_each(|(to, &from)| self.compute(to, &[from]));
    }

    fn load(&mut self, to: Reg, from: Spot) {
        self.write(self.register(to), &[from]);
    }

    fn store(&mut self, from: Reg, to: Spot) {
        self.write(to, &[self.register(from)]);
    }

    fn method(&self) -> Option<MethodId> {
        Some(self.m.code.site(self.frame.pc)?.0.method)
    }

    fn class(&self, method: MethodId) -> &'m Class {
        &self.m.classes[self.m.classes[method].class]
    }

    /// The registers of a method's arguments, from its first.
    fn parameters(&self, method: MethodId) -> impl Iterator<Item = (Reg, Type)> + use<'m> {
        self.m.classes[method].info.argument_types().scan(0, |next, ty| {
            *next += ty.slots();
            Some((*next - ty.slots(), ty))
        })
    }

    fn call(&mut self, call: Call, method: MethodId) {
        self.copy(call.base, &call.sources);
        if let Some(own) = self.call.filter(|_| self.is_users()) {
            self.write(own, &[]);
        }
        if is_opaque(self.class(method)) {
            let mut from = Vec::new();
            for (offset, ty) in self.parameters(method) {
                let original = call.sources.get(usize::from(offset)).copied().unwrap_or(call.base + offset);
                from.push(self.register(call.base + offset));
                let object = (ty == Type::Reference).then(|| self.object(original));
                from.extend(object.and_then(|object| Objects::new(self.m).state_spot(object)));
            }
            self.write(self.arguments(1), &from);
        }
    }

    fn leave(&mut self, result: &[Reg]) {
        match self.method().is_some_and(|method| is_opaque(self.class(method))) {
            true => self.load(0, self.arguments(0)),
            false => {
                let returns_to_user = self.m.state.stack.callers.last().is_some_and(|it| self.m.code.has_probes(it.pc));
                self.via[0] = self.call.filter(|_| returns_to_user && !self.is_users());
                self.compute(0, result);
            }
        }
    }

    fn branch(&mut self, deciders: [Reg; 2]) {
        let (Some(call), [a, b]) = (self.call, deciders.map(|register| self.register(register))) else { return };
        if self.is_users() {
            self.effects.push((call, Source::Branch([a, b])));
        } else if self.method().is_some_and(|method| !is_opaque(self.class(method))) {
            self.write(call, &[call, a, b]);
        }
    }

    fn put(&mut self, value: Reg, object: Reg, offset: u32) {
        self.store(value, Spot::field(self.object(object), offset));
        if self.method().is_some_and(|method| *self.class(method).name == *BUILDER) {
            self.write(Spot::state(self.object(object)), &[self.arguments(0)]);
        }
    }

    fn native(&mut self) {
        let Some(method) = self.method() else { return };
        let (info, word) = (&self.m.classes[method].info, |register| self.m.state.stack.get(register).0 as u32);
        let is_access = info.descriptor.starts_with("(Ljava/lang/Object;J");
        let cell = Spot::field(self.object(1), word(2));
        match (&*self.class(method).name, &*info.name) {
            ("java/lang/System", "arraycopy") => {
                let shift = self.m.class_of(self.object(0)).element.map_or(0, Type::shift);
                let (from, length) = (Some(self.element(0, 1, shift)), word(4) << shift);
                self.effects.push((self.element(2, 3, shift), Source::Range { from, length }));
            }
            ("java/lang/StringUTF16", "getChars") => {
                let (from, length) = (Some(self.element(0, 1, 1)), word(2).saturating_sub(word(1)) << 1);
                self.effects.push((self.element(3, 4, 1), Source::Range { from, length }));
            }
            ("jdk/internal/misc/Unsafe", name) if is_access && name.starts_with("get") => self.load(0, cell),
            ("jdk/internal/misc/Unsafe", name) if is_access && name.starts_with("put") => self.store(4, cell),
            ("jdk/internal/misc/Unsafe", name) if is_access && name.contains("ompareAnd") => {
                let ty = Signature::of(&info.descriptor).parameters().last().map_or(Type::Int, Type::of);
                if self.m.heap.field(self.object(1), word(2), ty) == self.m.state.stack.get(4) {
                    self.store(4 + ty.slots(), cell);
                }
                self.compute(0, &[]);
            }
            _ => {
                let from: Vec<Spot> = self.parameters(method).map(|(register, _)| self.register(register)).collect();
                self.write(self.register(0), &from);
            }
        }
    }

    /// Gives what leads to the values of its writes.
    pub fn note(mut self, op: Op) -> [Option<Spot>; 2] {
        self.via = addressing(op).map(|register| Some(self.register(register?)));
        self.note_writes(op);
        self.via
    }

    fn note_writes(&mut self, op: Op) {
        use Op::*;
        let heap = &self.m.heap;
        match op {
            Move(to, a) => self.copy(to, &[a]),
            Move2(to, a, b) => self.copy(to, &[a, b]),
            Move3(to, a, b, c) => self.copy(to, &[a, b, c]),
            Move4(to, a, b, c, d) => self.copy(to, &[a, b, c, d]),
            Const(to, _) | LoadCell(to, _) | New { to, .. } | NewMultiArray { base: to, .. } => self.compute(to, &[]),

            LoadByte(to, array, index) => self.load(to, self.element(array, index, 0)),
            LoadChar(to, array, index) | LoadShort(to, array, index) => self.load(to, self.element(array, index, 1)),
            Load32(to, array, index) => self.load(to, self.element(array, index, 2)),
            Load64(to, array, index) => self.load(to, self.element(array, index, 3)),
            Store8(value, array, index) => self.store(value, self.element(array, index, 0)),
            Store16(value, array, index) => self.store(value, self.element(array, index, 1)),
            Store32(value, array, index) | StoreReference(value, array, index) => {
                self.store(value, self.element(array, index, 2));
            }
            Store64(value, array, index) => self.store(value, self.element(array, index, 3)),
            Get32(to, object, offset) | Get64(to, object, offset) => {
                self.load(to, Spot::field(self.object(object), offset))
            }
            Put32(value, object, offset) | Put64(value, object, offset) => self.put(value, object, offset),
            GetStatic32(to, ready, offset) | GetStatic64(to, ready, offset) => {
                self.load(to, Spot::field(heap.cell(ready), offset));
            }
            PutStatic32(value, ready, offset) | PutStatic64(value, ready, offset) => {
                self.store(value, Spot::field(heap.cell(ready), offset));
            }

            CallStatic { call, method, .. } | CallDirect { call, method } => self.call(call, method),
            CallVirtual { call, resolved } => {
                let receiver = heap.class(self.object(call.sources[0]));
                self.call(call, self.m.code.dispatch.get(receiver, Question::Selects(resolved)).unwrap_or(resolved));
            }
            TryCharAt(call) => self.compute(call.base, &call.sources),
            TryLength(call) | TryUnbox32(call) | TryUnbox64(call) | TryCheckIndex(call) | TryNonNull(call) => {
                self.compute(call.base, &call.sources[..1]);
            }
            Return(value) => self.leave(&[value]),
            ReturnConst(_) => self.leave(&[]),
            Native(_) => self.native(),
            // Each parameter gets a write of its own, for the host to name.
            Probe(crate::Probe::Entry) => {
                self.effects.extend(self.call.map(|call| (call, Source::Entry)));
                for (register, _) in self.method().map(|method| self.parameters(method)).into_iter().flatten() {
                    self.compute(register, &[register]);
                }
            }
            _ if let Some(deciders) = op.deciders() => self.branch(deciders),
            _ => op.operands().into_iter().for_each(|(to, from, count)| self.compute(to, &from[..count])),
        }
    }
}

/// The registers that say which place in the heap an instruction reads or writes.
fn addressing(op: Op) -> [Option<Reg>; 2] {
    match op {
        Op::Get32(_, object, _) | Op::Get64(_, object, _) | Op::Put32(_, object, _) | Op::Put64(_, object, _) => {
            [Some(object), None]
        }
        _ => element_access(op).map_or([None; 2], |(array, index, ..)| [Some(array), Some(index)]),
    }
}

/// What else an instruction has written, which could not be known before it ran: the contents of what it allocated.
pub fn allocation(m: &Machine, op: Op, before: Frame, first_argument: Ref) -> Option<(Spot, Source)> {
    let is_clone = || m.code.site(before.pc).is_some_and(|(site, _)| *m.classes[site.method].info.name == *"clone");
    let (register, from) = match op {
        Op::New { to, .. } | Op::NewArray { to, .. } => (to, None),
        Op::Native(_) if is_clone() => (0, Some(Spot::field(first_argument, FIRST_FIELD))),
        _ => return None,
    };
    let object = m.state.stack.registers.get(before.base as usize + usize::from(register))?.reference();
    let class = m.class_of(object);
    let size =
        class.element.and_then(|ty| array_size(m.heap.length(object), ty.shift())).unwrap_or(class.instance.size);
    Some((Spot::field(object, FIRST_FIELD), Source::Range { from, length: size.saturating_sub(FIRST_FIELD) }))
}
