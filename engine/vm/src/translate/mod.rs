//! Translates a method's bytecode to the register form.
//!
//! The translator is also the verifier that the interpreter and the collector rely on: every register is inside the
//! frame, every branch lands on an instruction, control never runs off the end, and a primitive is never used as a
//! reference. It looks at no other class, so a translation stays right whatever those turn out to be.

mod emitter;
mod guards;
mod instructions;
mod selection;
#[cfg(test)]
mod tests;
mod typing;

use darn_classlib::readings::{Reading, Role};

use crate::classes::{Instruments, MethodId, Origin};
use crate::classfile::{Body, Flags, Handler, Instruction, Malformed, MethodInfo, Name, Parsed, Signature, Type};
use crate::code::{Catch, Edge, Entry, Link, NATIVE_REGISTERS, NativeMethod, Op, Reg, Site, Translation};
use crate::machine::{Machine, Step, Trap};
use crate::threads::points;
use crate::{Probe, driver, natives};
use emitter::{Emitter, Kind, Shape};
pub use guards::Guards;
pub use selection::edge_of;

/// These bound the time and space that one method can take. Compilers' output stays far below them.
const MAX_REGISTERS: u32 = 8192;
const MAX_WORK: usize = 1 << 28;

type Output = (Vec<(Op, Site)>, Translation);

/// Translates a method and installs its code.
pub fn install(m: &mut Machine, id: MethodId) -> Step<Entry> {
    let (class_id, info) = (m.classes[id].class, m.classes[id].info.clone());
    let (name, origin) = (m.classes[class_id].name.clone(), m.classes[class_id].origin);
    let refuse = |reason: &str| {
        Trap::raise("java/lang/VerifyError", format!("cannot run {}.{}: {reason}", name.replace('/', "."), info.name))
    };
    let malformed = |Malformed(reason)| refuse(reason);
    let native = (origin == Origin::Platform).then(|| natives::find(&name, &info)).flatten();
    let body = if native.is_some() { None } else { info.body().map_err(malformed)? };
    let (code, mut translation) = match &body {
        Some(body) => {
            let mut instruments = if let Origin::User(instruments) = origin { instruments } else { Default::default() };
            // What the compiler wrote unasked, such as a record's accessor, is passed over like the library.
            instruments.probes &= !body.statements.is_empty();
            let guards = (instruments.guards != 0).then_some(&*m.state.settings.guards);
            bytecode(SourceMethod { id, class: &name, info: &info, instruments, guards }, body).map_err(malformed)?
        }
        None => native_frame(id, &info, Op::Native(NativeMethod(native.unwrap_or(natives::missing)))),
    };
    // The platform's and the user's classes come from compilers that we trust, and are worth not checking again.
    if let Some(body) = body.filter(|_| origin == Origin::Jar) {
        for (from, to) in typing::assumptions(&name, &info, &body).map_err(malformed)? {
            if !typing::is_assignable(m, &from, &to)? {
                return Err(refuse(&format!("it uses a {from} as a {to}").replace('/', ".")));
            }
        }
    }
    translation.leaf = native.and_then(|_| natives::find_leaf(&name, &info));
    let class = &m.classes[class_id];
    translation.hidden = match class.origin {
        Origin::Platform => [driver::LAUNCHER, VM].contains(&&*class.name) || info.attributes.has_marker(HIDDEN),
        origin => matches!(origin, Origin::Synthesized { .. }),
    };
    let entry = m.code.install(&class.name, &code, translation, class.is_transient);
    points::mark_method(m, id, entry.pc, code.len());
    Ok(entry)
}

const VM: &str = "jdk/internal/darn/Vm";
const HIDDEN: &str = "Ljdk/internal/vm/annotation/Hidden;";

fn native_frame(id: MethodId, info: &MethodInfo, op: Op) -> Output {
    let arguments = argument_kinds(info);
    let mut emitter = Emitter::new(id, arguments.len().max(NATIVE_REGISTERS) as Reg, 0);
    emitter.restore(&Shape { locals: arguments, stack: Vec::new() });
    emitter.emit(op);
    let frame_size = emitter.frame_size();
    (emitter.code, Translation { frame_size, cost: 1, maps: emitter.maps, ..Translation::default() })
}

fn argument_kinds(info: &MethodInfo) -> Vec<Kind> {
    info.argument_types().flat_map(|ty| [Kind::of(ty), Kind::Unusable].into_iter().take(ty.slots().into())).collect()
}

#[derive(Clone, Copy)]
struct SourceMethod<'a> {
    id: MethodId,
    class: &'a Name,
    info: &'a MethodInfo,
    instruments: Instruments,
    guards: Option<&'a Guards>,
}

/// An instruction that control can jump to.
#[derive(Default)]
struct Label {
    /// What all the known ways here agree on.
    shape: Option<Shape>,
    offset: u32,
}

/// Goes through the bytecode in order, again if a backward jump shows that an earlier pass assumed too much.
struct Translator<'a> {
    source: SourceMethod<'a>,
    body: &'a Body,
    result: Option<Type>,
    /// There are none unless the method gets probes.
    readings: Vec<Reading>,
    /// By instruction.
    labels: Vec<Option<Label>>,
    /// By instruction: the steps from there up to and including the next transfer of control.
    costs: Vec<u16>,
    /// The local, after the method's own, that holds the object of a synchronized method.
    lock: Option<Reg>,
    out: Emitter,
    /// The instruction being translated.
    index: usize,
    /// The labels before this instruction have been entered or skipped in this pass.
    passed: usize,
    is_stale: bool,
    /// Whether the instruction is a guard's, which the method's next one does not follow.
    is_inserting: bool,
    work: usize,
}

fn bytecode(source: SourceMethod, body: &Body) -> Parsed<Output> {
    let lock = source.info.flags.any(Flags::SYNCHRONIZED).then_some(body.max_locals);
    let locals = u32::from(body.max_locals) + u32::from(lock.is_some());
    let max_stack = body.max_stack.saturating_add(source.guards.map_or(0, |_| guards::SLOTS));
    if locals + u32::from(max_stack) > MAX_REGISTERS {
        return Err(Malformed("it has too many variables"));
    }
    let mut start = Shape { locals: argument_kinds(source.info), stack: Vec::new() };
    if start.locals.len() > body.max_locals.into() {
        return Err(Malformed("its parameters do not fit its variables"));
    }
    start.locals.resize(locals as usize, Kind::Unusable);

    let mut labels: Vec<Option<Label>> = body.instructions.iter().map(|_| None).collect();
    let mut mark = |target: u32| labels[target as usize] = Some(Label::default());
    body.instructions.iter().for_each(|instruction| instruction.for_each_target(&mut mark));
    body.handlers.iter().for_each(|handler| mark(handler.target));
    let mut costs = vec![0_u16; body.instructions.len() + 1];
    for (index, instruction) in body.instructions.iter().enumerate().rev() {
        costs[index] = if instruction.transfers_control() { 1 } else { costs[index + 1].saturating_add(1) };
    }

    let result = Signature::of(&source.info.descriptor).result_type().map(Type::widened);
    let emitter = || Emitter::new(source.id, locals as Reg, max_stack);
    let mut translator = Translator {
        source,
        body,
        result,
        readings: if source.instruments.probes { source.info.readings() } else { Vec::new() },
        labels,
        costs,
        lock,
        out: emitter(),
        index: 0,
        passed: 0,
        is_stale: false,
        is_inserting: false,
        work: 0,
    };
    let mut locked_from = translator.pass(&start)?;
    while std::mem::take(&mut translator.is_stale) {
        translator.out = emitter();
        locked_from = translator.pass(&start)?;
    }
    translator.resolve_edges();

    let Translator { labels, costs, out, .. } = translator;
    let catch = |handler: Handler| {
        let label = labels[handler.target as usize].as_ref().filter(|label| label.shape.is_some())?;
        Some(Catch { offset: label.offset, cost: costs[handler.target as usize], handler })
    };
    let translation = Translation {
        frame_size: out.frame_size(),
        cost: costs[0],
        exception: locals as Reg,
        lock: lock.map(|register| (register, locked_from)),
        maps: out.maps,
        links: out.links,
        catches: body.handlers.iter().cloned().filter_map(catch).collect(),
        lines: body.lines.clone(),
        statements: body.statements.clone(),
        readouts: out.readouts,
        hidden: false,
        has_probes: source.instruments.probes,
        leaf: None,
    };
    Ok((out.code, translation))
}

impl Translator<'_> {
    /// Emits the whole method, and returns the offset at which its prologue ends.
    fn pass(&mut self, start: &Shape) -> Parsed<u32> {
        (self.index, self.passed) = (0, 0);
        self.out.restore(start);
        self.prologue()?;
        let prologue_end = self.out.offset();
        self.probe(Probe::Entry);
        self.guard_entry()?;
        let mut statements = self.body.statements.iter().zip(0..).peekable();
        let mut is_reachable = true;
        while let Some(instruction) = self.body.instructions.get(self.index) {
            self.read(|it| is_reachable && it.precedes_label && it.role != Role::Opened);
            if self.labels[self.index].is_some() {
                if is_reachable {
                    self.out.spill_all();
                    self.out.flush_readouts();
                    self.merge(self.index, self.out.shape())?;
                }
                is_reachable = self.enter_label();
            }
            self.read(|it| is_reachable && !it.precedes_label && it.role != Role::Opened);
            (self.out.instruction, self.passed) = (self.index as u32, self.index + 1);
            while let Some((_, number)) = statements.next_if(|((index, _), _)| *index as usize <= self.index) {
                if is_reachable && self.source.instruments.coverage {
                    self.out.emit(Op::Count(number));
                }
                if is_reachable {
                    self.probe(Probe::Statement);
                }
            }
            if is_reachable {
                // A condition that opens here belongs to the statement whose probe has just been passed.
                self.read(|it| it.role == Role::Opened);
                self.reach_handlers(instruction)?;
                self.guard_before(instruction)?;
                instructions::translate(self, instruction)?;
                self.out.forget_popped();
                self.guard_after()?;
                is_reachable = instruction.falls_through();
            }
            self.index += 1;
        }
        if is_reachable { Err(Malformed("control runs off the end of its code")) } else { Ok(prologue_end) }
    }

    fn prologue(&mut self) -> Parsed<()> {
        let Some(lock) = self.lock else { return Ok(()) };
        if self.source.info.is_static() {
            self.out.link(Link::Class { to: lock, name: self.source.class.clone() });
        } else {
            self.out.emit(Op::Move(lock, 0));
        }
        self.out.set_local(lock, Type::Reference)?;
        self.out.emit(Op::MonitorEnter(lock));
        Ok(())
    }

    fn probe(&mut self, probe: Probe) {
        if self.source.instruments.probes {
            self.out.emit(Op::Probe(probe));
        }
    }

    /// Takes up some of the readings before the present instruction.
    fn read(&mut self, is_due: impl Fn(&Reading) -> bool) {
        let index = self.index as u32;
        let first = self.readings.partition_point(|reading| reading.at < index);
        let here = (first as u32..).zip(&self.readings[first..]).take_while(|(_, reading)| reading.at == index);
        here.filter(|(_, reading)| is_due(reading)).for_each(|(number, reading)| self.out.read(number, reading));
    }

    fn enter_label(&mut self) -> bool {
        let Some(Label { shape: Some(shape), offset }) = &mut self.labels[self.index] else { return false };
        *offset = self.out.offset();
        self.out.restore(shape);
        true
    }

    /// Tells the handlers that cover this instruction what the locals hold.
    fn reach_handlers(&mut self, instruction: &Instruction) -> Parsed<()> {
        self.spend(1 + self.body.handlers.len())?;
        if matches!(instruction, Instruction::Load(..) | Instruction::Store(..) | Instruction::Increment(..)) {
            return Ok(());
        }
        for handler in &self.body.handlers {
            if handler.covers.contains(&self.out.instruction) {
                let shape = Shape { locals: self.out.locals.clone(), stack: vec![Kind::Reference] };
                self.merge(handler.target as usize, shape)?;
            }
        }
        Ok(())
    }

    fn spend(&mut self, work: usize) -> Parsed<()> {
        self.work += work;
        if self.work > MAX_WORK { Err(Malformed("it is too complex")) } else { Ok(()) }
    }

    fn merge(&mut self, target: usize, shape: Shape) -> Parsed<()> {
        self.spend(16 + shape.locals.len() + shape.stack.len())?;
        let label = self.labels[target].get_or_insert_default();
        let changed = match &mut label.shape {
            Some(known) => known.narrow(&shape)?,
            unknown => unknown.replace(shape).is_none(),
        };
        self.is_stale |= changed && target < self.passed;
        Ok(())
    }

    /// The edge to a bytecode instruction. Until [`Self::resolve_edges`] its offset is that instruction's number,
    /// counted from one. An offset that leads back, or to the branch itself, is final.
    fn edge(&mut self, target: u32) -> Parsed<Edge> {
        self.out.spill_all();
        self.merge(target as usize, self.out.shape())?;
        Ok(Edge { offset: target as i32 + 1, cost: self.costs[target as usize] })
    }

    fn resolve_edges(&mut self) {
        for (offset, (op, _)) in (0..).zip(&mut self.out.code) {
            if let Some(edge) = selection::edge_of(op).filter(|edge| selection::is_unresolved(edge)) {
                let label = self.labels[edge.offset as usize - 1].as_ref().expect("every target has a label");
                edge.offset = label.offset as i32 - offset;
            }
        }
    }

    /// The next instruction, if control can only reach it from this one and nothing is counted between them.
    fn next(&self) -> Option<&Instruction> {
        let next = self.index + 1;
        let starts_statement = self.body.statements.binary_search_by_key(&(next as u32), |entry| entry.0).is_ok();
        self.body
            .instructions
            .get(next)
            .filter(|_| self.labels[next].is_none() && !starts_statement && !self.is_inserting)
    }
}
