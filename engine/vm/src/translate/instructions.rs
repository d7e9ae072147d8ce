//! Translates one bytecode instruction.

use std::cell::OnceCell;
use std::rc::Rc;

use super::emitter::Operand;
use super::{Translator, selection};
use crate::classfile::{Condition, Constant, FieldAccess, Instruction, Invocation, Member, Operator, Switch};
use crate::classfile::{Malformed, Name, Parsed, Signature, Type};
use crate::code::{Edge, Fork, Link, Op, Place, Reg, Site, Synthesis};
use crate::value::Word;
use crate::{Probe, synthesis};

pub fn translate(t: &mut Translator, instruction: &Instruction) -> Parsed<()> {
    match *instruction {
        Instruction::Nop => {}
        Instruction::Constant(ref value) => constant(t, value)?,
        Instruction::Load(ty, local) => {
            t.out.check_local(local, ty)?;
            t.out.push(ty, Place::Register(local))?;
        }
        Instruction::Store(_, local) if t.lock.is_some_and(|lock| local >= lock) => return Err(NO_SUCH_VARIABLE),
        Instruction::Store(ty, local) => t.out.store(local, ty)?,
        Instruction::Increment(local, amount) => {
            t.out.check_local(local, Type::Int)?;
            t.out.release_local(local);
            t.out.emit(Op::IAddConst(local, local, amount.into()));
        }
        Instruction::ArrayLoad(ty) => {
            let (index, array) = (t.out.pop_register(Type::Int)?, t.out.pop_register(Type::Reference)?);
            compute(t, ty, |to| selection::array_load(ty)(to, array, index))?;
        }
        Instruction::ArrayStore(ty) => {
            let (value, index) = (t.out.pop_register(ty)?, t.out.pop_register(Type::Int)?);
            let array = t.out.pop_register(Type::Reference)?;
            t.out.emit(selection::array_store(ty)(value, array, index));
        }
        Instruction::ArrayLength => unary(t, Type::Reference, Type::Int, Op::ArrayLength)?,
        Instruction::Pop(count) => t.out.drop_slots(count)?,
        Instruction::Dup { count, under } => t.out.duplicate(count, under)?,
        Instruction::Swap => {
            t.out.duplicate(1, 1)?;
            t.out.drop_slots(1)?;
        }
        Instruction::Binary(ty, operator) => binary(t, ty, operator)?,
        Instruction::Negate(ty) => unary(t, ty, ty, selection::negation(ty))?,
        Instruction::Convert(from, to) => unary(t, from, to, selection::conversion(from, to))?,
        Instruction::Compare { ty, unordered } => compare(t, ty, unordered)?,
        Instruction::IfZero(ty, condition, target) => {
            let value = t.out.pop_register(ty)?;
            let fork = fork(t, target)?;
            t.out.emit(selection::branch_on_constant(condition)(value, 0, fork));
        }
        Instruction::If(ty, condition, target) => branch(t, ty, condition, target)?,
        Instruction::Goto(target) => jump(t, target)?,
        Instruction::Switch(ref cases) => switch(t, cases)?,
        Instruction::Return(ty) => leave(t, ty)?,
        Instruction::Field(access, ref member) => field(t, access, member.clone())?,
        Instruction::Invoke(kind, ref method) => invoke(t, kind, method)?,
        Instruction::InvokeDynamic(ref site) => {
            synthesized(t, false, &site.descriptor, Synthesis::Dynamic(site.clone()))?
        }
        Instruction::New(ref class) => link(t, Type::Reference, |to| Link::New { to, class: class.clone() })?,
        Instruction::NewArray(ref class, dimensions) => new_array(t, class.clone(), dimensions)?,
        Instruction::CheckCast(ref class) => {
            let object = t.out.pop_register(Type::Reference)?;
            t.out.link(Link::CheckCast { object, class: class.clone() });
            t.out.push(Type::Reference, Place::Register(object))?;
        }
        Instruction::InstanceOf(ref class) => {
            let object = t.out.pop_register(Type::Reference)?;
            link(t, Type::Int, |to| Link::InstanceOf { to, object, class: class.clone() })?;
        }
        Instruction::Throw => consume(t, Op::Throw)?,
        Instruction::MonitorEnter => consume(t, Op::MonitorEnter)?,
        Instruction::MonitorExit => consume(t, Op::MonitorExit)?,
    }
    Ok(())
}

const NO_SUCH_VARIABLE: Malformed = Malformed("it uses a variable that it does not have");

/// Has `emit` compute a value, straight into a local if the next instruction would store it there.
fn produce(t: &mut Translator, ty: Type, emit: impl FnOnce(&mut Translator, Reg)) -> Parsed<()> {
    let local = match t.next() {
        Some(&Instruction::Store(_, local)) => Some(local).filter(|&local| t.out.can_overwrite(local)),
        _ => None,
    };
    let to = local.unwrap_or(t.out.top());
    emit(t, to);
    t.out.push_result(ty, to)
}

fn compute(t: &mut Translator, ty: Type, op: impl FnOnce(Reg) -> Op) -> Parsed<()> {
    produce(t, ty, |t, to| t.out.emit(op(to)))
}

fn link(t: &mut Translator, ty: Type, link: impl FnOnce(Reg) -> Link) -> Parsed<()> {
    produce(t, ty, |t, to| t.out.link(link(to)))
}

fn unary(t: &mut Translator, from: Type, to: Type, op: fn(Reg, Reg) -> Op) -> Parsed<()> {
    let value = t.out.pop_register(from)?;
    compute(t, to, |to| op(to, value))
}

fn consume(t: &mut Translator, op: fn(Reg) -> Op) -> Parsed<()> {
    let object = t.out.pop_register(Type::Reference)?;
    t.out.emit(op(object));
    Ok(())
}

fn constant(t: &mut Translator, value: &Constant) -> Parsed<()> {
    let unsupported = |t: &mut Translator, ty: Type, feature| {
        synthesized(t, false, &format!("(){}", ty.descriptor()), Synthesis::Unsupported(feature))
    };
    match *value {
        Constant::Null => t.out.push(Type::Reference, Place::Constant(0)),
        Constant::Int(value) => t.out.push(Type::Int, Place::Constant(Word::from(value).0)),
        Constant::Long(value) => t.out.push(Type::Long, Place::Constant(value as u64)),
        Constant::Float(bits) => t.out.push(Type::Float, Place::Constant(bits.into())),
        Constant::Double(bits) => t.out.push(Type::Double, Place::Constant(bits)),
        Constant::String(ref text) => {
            link(t, Type::Reference, |to| Link::String { to, text: text.clone(), cell: OnceCell::new() })
        }
        Constant::Class(ref name) => link(t, Type::Reference, |to| Link::Class { to, name: name.clone() }),
        Constant::MethodType(_) | Constant::Handle(_) => unsupported(t, Type::Reference, "method handle constants"),
        Constant::Dynamic(ref site) => unsupported(t, Type::of(&site.descriptor), "dynamic constants"),
    }
}

fn is_constant(operand: Operand) -> bool {
    matches!(operand.place, Place::Constant(_))
}

fn binary(t: &mut Translator, ty: Type, operator: Operator) -> Parsed<()> {
    let mut right = t.out.pop(if operator.is_shift() { Type::Int } else { ty })?;
    let mut left = t.out.pop(ty)?;
    if operator.commutes() && is_constant(left) {
        (left, right) = (right, left);
    }
    let left = t.out.register(left);
    if let Place::Constant(bits) = right.place
        && let Some(op) = selection::with_constant(ty, operator, left, Word(bits))
    {
        return compute(t, ty, op);
    }
    let right = t.out.register(right);
    compute(t, ty, |to| selection::binary(ty, operator)(to, left, right))
}

fn compare(t: &mut Translator, ty: Type, unordered: i8) -> Parsed<()> {
    if let (Type::Long, Some(&Instruction::IfZero(Type::Int, condition, target))) = (ty, t.next()) {
        t.index += 1;
        return branch(t, ty, condition, target);
    }
    let (right, left) = (t.out.pop_register(ty)?, t.out.pop_register(ty)?);
    if let (Type::Double, Some(&Instruction::IfZero(Type::Int, condition, target))) = (ty, t.next())
        && !matches!(condition, Condition::Eq | Condition::Ne)
    {
        t.index += 1;
        let fork = fork(t, target)?;
        t.out.emit(selection::branch_on_doubles(condition, unordered, left, right, fork));
        return Ok(());
    }
    compute(t, Type::Int, |to| match ty {
        Type::Float => Op::FCompare(to, left, right, unordered),
        Type::Double => Op::DCompare(to, left, right, unordered),
        _ => Op::LCompare(to, left, right),
    })
}

fn fork(t: &mut Translator, target: u32) -> Parsed<Fork> {
    Ok(Fork { taken: t.edge(target)?, otherwise: t.costs[t.index + 1] })
}

fn branch(t: &mut Translator, ty: Type, mut condition: Condition, target: u32) -> Parsed<()> {
    let (mut right, mut left) = (t.out.pop(ty)?, t.out.pop(ty)?);
    if is_constant(left) {
        (left, right, condition) = (right, left, condition.mirrored());
    }
    let left = t.out.register(left);
    let op = match right.place {
        Place::Constant(bits) if ty != Type::Long => {
            selection::branch_on_constant(condition)(left, Word(bits).int(), fork(t, target)?)
        }
        _ => {
            let right = t.out.register(right);
            selection::branch(ty, condition, left, right, fork(t, target)?)
        }
    };
    t.out.emit(op);
    Ok(())
}

/// A jump back to a loop's short test becomes a copy of that test, reversed, which saves a dispatch in each round.
fn jump(t: &mut Translator, target: u32) -> Parsed<()> {
    const LONGEST_TEST: usize = 4;
    let edge = t.edge(target)?;
    let head = t.labels[target as usize].as_ref().filter(|_| (target as usize) < t.passed && !t.is_stale);
    // Instruments must not move a safepoint, so their instructions do not count.
    let ops = head.into_iter().flat_map(|label| t.out.code.iter().enumerate().skip(label.offset as usize));
    let mut ops = ops.filter(|(_, (op, _))| !op.is_instrument()).take(LONGEST_TEST);
    let last = ops.find(|&(_, &(op, _))| !selection::can_be_copied(op));
    let last = last.and_then(|(offset, &(op, site))| Some((offset, site, selection::reversed(op)?)));
    let (Some(head), Some((test, site, mut reversed))) = (head, last) else {
        t.out.emit(Op::Goto(edge));
        return Ok(());
    };
    let head = head.offset as usize;
    t.out.flush_readouts();
    t.out.code.extend_from_within(head..test);
    let mut exit = Edge::default();
    if let Some(fork) = selection::fork_of(&mut reversed) {
        let taken =
            Edge { offset: test as i32 + 1 - t.out.offset() as i32, cost: edge.cost.saturating_add(fork.otherwise) };
        exit = std::mem::replace(fork, Fork { taken, otherwise: edge.cost }).taken;
    }
    t.out.code.extend([(reversed, site), (Op::Goto(exit), Site { readouts: None, ..site })]);
    Ok(())
}

fn switch(t: &mut Translator, switch: &Switch) -> Parsed<()> {
    let key = t.out.pop_register(Type::Int)?;
    let default = t.edge(switch.default)?;
    let count = switch.cases.len() as u32;
    t.out.emit(match (switch.cases.first(), switch.cases.last()) {
        (Some(&(low, _)), Some(&(high, _))) if high.abs_diff(low) == count - 1 => Op::TableSwitch { key, low, count },
        _ => Op::LookupSwitch { key, count },
    });
    for &(key, target) in &switch.cases {
        let edge = t.edge(target)?;
        t.out.emit(Op::Case(key, edge));
    }
    t.out.emit(Op::Case(0, default));
    Ok(())
}

fn leave(t: &mut Translator, ty: Option<Type>) -> Parsed<()> {
    if ty != t.result {
        return Err(Malformed("it returns a value of the wrong type"));
    }
    let value = ty.map(|ty| t.out.pop(ty)).transpose()?;
    if let Some(lock) = t.lock {
        t.out.emit(Op::MonitorExit(lock));
    }
    t.probe(Probe::Return);
    t.out.emit(match value.map(|value| value.place) {
        Some(Place::Register(register)) => Op::Return(register),
        Some(Place::Constant(bits)) => Op::ReturnConst(bits),
        None => Op::ReturnVoid,
    });
    Ok(())
}

fn field(t: &mut Translator, access: FieldAccess, field: Rc<Member>) -> Parsed<()> {
    let ty = Type::of(&field.descriptor);
    let stored =
        matches!(access, FieldAccess::Put | FieldAccess::PutStatic).then(|| t.out.pop_register(ty)).transpose()?;
    let object =
        if matches!(access, FieldAccess::Get | FieldAccess::Put) { t.out.pop_register(Type::Reference)? } else { 0 };
    let Some(value) = stored else { return link(t, ty, |value| Link::Field { access, value, object, field }) };
    t.out.link(Link::Field { access, value, object, field });
    Ok(())
}

fn new_array(t: &mut Translator, class: Name, dimensions: u8) -> Parsed<()> {
    if dimensions == 0 || class.bytes().take_while(|&byte| byte == b'[').count() < dimensions.into() {
        return Err(Malformed("it makes an array with the wrong number of dimensions"));
    }
    if dimensions == 1 {
        let length = t.out.pop_register(Type::Int)?;
        return link(t, Type::Reference, |to| Link::NewArray { to, length, class });
    }
    let base = t.out.pop_arguments(&vec![Type::Int; dimensions.into()])?;
    t.out.link(Link::NewMultiArray { base, dimensions, class });
    t.out.push_result(Type::Reference, base)
}

fn invoke(t: &mut Translator, kind: Invocation, method: &Rc<Member>) -> Parsed<()> {
    let Member { class, name, descriptor } = &**method;
    if kind == Invocation::Static {
        match (&**class, &**name, &**descriptor) {
            ("darn/Hole", "fill", _) if descriptor.starts_with("(I") => {
                let base = t.out.pop_arguments(&argument_types(false, descriptor))?;
                return finish_call(t, descriptor, base, Link::Hole(crate::holes::Hole::new(base, descriptor)));
            }
            ("java/lang/Math", "min" | "max", "(II)I") => {
                let (right, left) = (t.out.pop_register(Type::Int)?, t.out.pop_register(Type::Int)?);
                return compute(t, Type::Int, |to| if **name == *"min" { Op::IMin } else { Op::IMax }(to, left, right));
            }
            ("java/lang/Math", "abs", "(I)I") => return unary(t, Type::Int, Type::Int, Op::IAbs),
            ("java/lang/Math", "abs", "(D)D") => return unary(t, Type::Double, Type::Double, Op::DAbs),
            ("java/lang/Math", "sqrt", "(D)D") => return unary(t, Type::Double, Type::Double, Op::DSqrt),
            _ => {}
        }
    } else if (&**class, &**name, &**descriptor) == ("java/lang/Object", "<init>", "()V") {
        return t.out.pop(Type::Reference).map(drop);
    } else if synthesis::is_polymorphic(method) {
        return synthesized(t, true, descriptor, Synthesis::Polymorphic(method.clone()));
    }
    let call = t.out.pop_call(&argument_types(kind != Invocation::Static, descriptor))?;
    if let Some(shortcut) = selection::shortcut(kind, method) {
        t.out.emit(shortcut(call));
    }
    finish_call(t, descriptor, call.base, Link::Invoke { kind, call, method: method.clone() })
}

fn synthesized(t: &mut Translator, has_receiver: bool, descriptor: &str, request: Synthesis) -> Parsed<()> {
    let call = t.out.pop_call(&argument_types(has_receiver, descriptor))?;
    finish_call(t, descriptor, call.base, Link::Synthesized { call, request, class: OnceCell::new() })
}

fn argument_types(has_receiver: bool, descriptor: &str) -> Vec<Type> {
    let receiver = has_receiver.then_some(Type::Reference);
    receiver.into_iter().chain(Signature::of(descriptor).parameters().map(Type::of)).collect()
}

fn finish_call(t: &mut Translator, descriptor: &str, base: Reg, link: Link) -> Parsed<()> {
    t.out.link(link);
    t.out.forget_popped();
    Signature::of(descriptor).result_type().map_or(Ok(()), |ty| t.out.push_result(ty, base))
}
