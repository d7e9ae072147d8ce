//! The dispatch loop. It does only what needs no lookup, no memory from the host and no other thread, and leaves the
//! rest to the driver, which puts that right and lets the instruction start again.
#![allow(unsafe_code)]

use darn_arithmetic::{compare, double, float, int, long};

use crate::Ref;
use crate::classfile::Type;
use crate::code::{Op, Question};
use crate::heap::{FIRST_FIELD, Heap};
use crate::machine::{Known, Machine, State};
use crate::stack::Frame;
use crate::threads::points::{Home, Kind};
use crate::tracing::{Arrival, Surroundings};
use crate::value::Word;

/// Why the loop stopped, with the top frame at the instruction concerned.
#[derive(Clone, Copy, Debug)]
pub enum Exit {
    /// The steps ran out at a taken branch or at a method's entry.
    Safepoint,
    /// The instruction needs the driver.
    Help,
    /// The one instruction that was asked for has run.
    Stepped,
    /// The run is watched, and the instruction may matter to another thread.
    Point,
    /// The host wants to read the values that the instruction carries.
    Readout,
    /// A countdown has ended, at a method's entry or a loop's head.
    Hot,
    NullPointer,
    OutOfBounds {
        index: i32,
        length: u32,
    },
    DivisionByZero,
}

#[inline(always)]
fn present(object: Word) -> Option<Ref> {
    Some(object.reference()).filter(|object| !object.is_null())
}

/// A string's array, its length in characters, and whether each takes two bytes.
#[inline(always)]
fn characters(heap: &Heap, known: &Known, string: Word) -> Option<(Ref, u32, bool)> {
    let string = present(string)?;
    let (bytes, is_wide) = (heap.reference(string, known.string_value), heap.u32(string, known.string_coder) != 0);
    Some((bytes, heap.length(bytes) >> u32::from(is_wide), is_wide))
}

#[inline(always)]
fn char_at(heap: &Heap, known: &Known, string: Word, index: Word) -> Option<Word> {
    let ((bytes, length, is_wide), index) = (characters(heap, known, string)?, index.0 as u32);
    (index < length).then(|| match is_wide {
        true => heap.element(bytes, index, Type::Char),
        false => Word(heap.element(bytes, index, Type::Byte).0 & 0xFF),
    })
}

/// Runs the current thread until the first safepoint after step `limit`, or until it needs the driver; `SINGLY`, for one
/// instruction at most. Only a `WATCHFUL` loop can leave at the points of a watched run and at readouts, so the others
/// pay nothing for that.
pub fn run<const SINGLY: bool, const WATCHFUL: bool>(m: &mut Machine, limit: u64) -> Exit {
    let is_watched = WATCHFUL && m.state.is_watched();
    let mut passes_point = is_watched && std::mem::take(&mut m.state.stack.passes_point);
    let Machine { heap, code, known, tracer, state, .. } = m;
    let State { stack, threads, clock, settings, output, ticks, .. } = state;
    let (mut has_stepped, last_read) = (false, tracer.last_read.filter(|_| WATCHFUL));
    let (ops, registers, register_count) = (code.ops.as_ptr(), stack.registers.as_mut_ptr(), stack.registers.len());
    let max_depth = settings.stack_limit.min(threads.depth_limit.unwrap_or(u32::MAX)) as usize;
    let granted = limit.wrapping_sub(clock.steps) as i64;
    let mut fuel = granted;

    // SAFETY: `ip` always points at an instruction of installed code, and `fp` at a frame of that code's size inside
    // `stack.registers`. This holds on entry and for every caller by `Stack`'s invariant; a call checks the callee's
    // size before it enters. The translator guarantees that an instruction names only registers of its frame, that
    // edges stay within its method, that a switch is followed by its cases and a shortcut by its call, and that the
    // last instruction does not fall through.
    // Neither vector changes while the loop runs. The heap is reached only through checked accessors.
    unsafe {
        let mut ip = ops.add(stack.top.pc as usize);
        let mut fp = registers.add(stack.top.base as usize);

        let exit = loop {
            if SINGLY && std::mem::replace(&mut has_stepped, true) {
                break Exit::Stepped;
            }
            if let Some(last_read) = last_read {
                let pc = ip.offset_from_unsigned(ops);
                if pc != last_read as usize && code.has_readouts(pc) {
                    break Exit::Readout;
                }
            }
            if is_watched {
                let point = code.points.all[ip.offset_from_unsigned(ops)];
                stack.ran_user_code |= point.home == Home::User;
                if !std::mem::take(&mut passes_point) && point.kind != Kind::Private {
                    break Exit::Point;
                }
            }
            macro_rules! get {
                ($register:expr) => {
                    *fp.add(usize::from($register))
                };
            }
            macro_rules! set {
                ($register:expr, $value:expr) => {{
                    let value = Word::from($value);
                    get!($register) = value;
                }};
            }
            macro_rules! leave {
                ($exit:expr) => {{
                    std::hint::cold_path();
                    break $exit;
                }};
            }
            macro_rules! or_help {
                ($option:expr) => {
                    match $option {
                        Some(value) => value,
                        None => leave!(Exit::Help),
                    }
                };
            }
            macro_rules! object {
                ($register:expr) => {
                    match get!($register).reference() {
                        Ref::NULL => leave!(Exit::NullPointer),
                        object => object,
                    }
                };
            }
            macro_rules! cell {
                ($cell:expr) => {
                    or_help!(Some(heap.cell($cell)).filter(|value| !value.is_null()))
                };
            }
            macro_rules! divisor {
                ($value:expr) => {
                    match $value {
                        0 => leave!(Exit::DivisionByZero),
                        divisor => divisor,
                    }
                };
            }
            macro_rules! element {
                ($array:expr, $index:expr) => {{
                    let (array, index) = (object!($array), get!($index).int());
                    let length = heap.length(array);
                    if index as u32 >= length {
                        leave!(Exit::OutOfBounds { index, length });
                    }
                    (array, index as u32)
                }};
            }
            macro_rules! load {
                ($to:expr, $array:expr, $index:expr, $ty:expr) => {{
                    let (array, index) = element!($array, $index);
                    set!($to, heap.element(array, index, $ty));
                }};
            }
            macro_rules! store {
                ($value:expr, $array:expr, $index:expr, $ty:expr) => {{
                    let (array, index) = element!($array, $index);
                    heap.set_element(array, index, $ty, get!($value));
                }};
            }
            macro_rules! arrive {
                ($target:expr, $cost:expr, $may_be_hot:expr) => {{
                    fuel -= i64::from($cost);
                    ip = $target;
                    if fuel < 0 {
                        leave!(Exit::Safepoint);
                    }
                    if cfg!(target_family = "wasm") && !WATCHFUL && $may_be_hot {
                        match &mut code.countdowns[ip.offset_from_unsigned(ops)] {
                            0 => leave!(Exit::Hot),
                            countdown => *countdown -= 1,
                        }
                    }
                    continue;
                }};
            }
            macro_rules! branch {
                ($condition:expr, $fork:expr) => {{
                    if $condition {
                        arrive!(ip.offset($fork.taken.offset as isize), $fork.taken.cost, $fork.taken.offset <= 0);
                    }
                    fuel -= i64::from($fork.otherwise);
                }};
            }
            macro_rules! take_case {
                ($index:expr) => {{
                    let case = ip.add(1 + $index as usize);
                    let Op::Case(_, edge) = *case else { leave!(Exit::Help) };
                    arrive!(case.offset(edge.offset as isize), edge.cost, edge.offset <= 0);
                }};
            }
            macro_rules! call {
                ($call:expr, $method:expr) => {{
                    let entry = *or_help!(code.entries.get($method.0 as usize));
                    let base = fp.offset_from_unsigned(registers);
                    let end = base + usize::from($call.base) + entry.frame_size as usize;
                    if end > register_count || stack.callers.len() >= max_depth {
                        leave!(Exit::Help);
                    }
                    stack.callers.push(Frame { pc: ip.offset_from_unsigned(ops) as u32, base: base as u32 });
                    let arguments = [get!($call.sources[0]), get!($call.sources[1])];
                    fp = fp.add($call.base.into());
                    fp.cast::<[Word; 2]>().write(arguments);
                    arrive!(ops.add(entry.pc as usize), entry.cost, true);
                }};
            }
            macro_rules! shortcut {
                ($call:expr, |$first:ident, $second:pat_param| $result:expr) => {{
                    let ($first, $second) = (get!($call.sources[0]), get!($call.sources[1]));
                    if let Some(result) = $result {
                        set!($call.base, result);
                        ip = ip.add(1);
                    }
                }};
            }
            macro_rules! return_to_caller {
                () => {{
                    let caller = or_help!(stack.callers.pop());
                    (ip, fp) = (ops.add(caller.pc as usize), registers.add(caller.base as usize));
                }};
            }
            macro_rules! is_a {
                ($object:expr, $class:expr) => {{
                    let own = heap.class($object);
                    own == $class || or_help!(code.subtypes.get(own, Question::IsA($class)))
                }};
            }

            match *ip {
                Op::Move(to, from) => set!(to, get!(from)),
                Op::Move2(to, a, b) => {
                    set!(to, get!(a));
                    set!(to + 1, get!(b));
                }
                Op::Move3(to, a, b, c) => {
                    set!(to, get!(a));
                    set!(to + 1, get!(b));
                    set!(to + 2, get!(c));
                }
                Op::Move4(to, a, b, c, d) => {
                    set!(to, get!(a));
                    set!(to + 1, get!(b));
                    set!(to + 2, get!(c));
                    set!(to + 3, get!(d));
                }
                Op::Const(to, bits) => set!(to, Word(bits)),

                Op::IAdd(to, a, b) => set!(to, int::add(get!(a).int(), get!(b).int())),
                Op::ISub(to, a, b) => set!(to, int::sub(get!(a).int(), get!(b).int())),
                Op::IMul(to, a, b) => set!(to, int::mul(get!(a).int(), get!(b).int())),
                Op::IDiv(to, a, b) => set!(to, int::div(get!(a).int(), divisor!(get!(b).int()))),
                Op::IRem(to, a, b) => set!(to, int::rem(get!(a).int(), divisor!(get!(b).int()))),
                Op::IShl(to, a, b) => set!(to, int::shl(get!(a).int(), get!(b).int())),
                Op::IShr(to, a, b) => set!(to, int::shr(get!(a).int(), get!(b).int())),
                Op::IUshr(to, a, b) => set!(to, int::ushr(get!(a).int(), get!(b).int())),
                Op::IMin(to, a, b) => set!(to, int::min(get!(a).int(), get!(b).int())),
                Op::IMax(to, a, b) => set!(to, int::max(get!(a).int(), get!(b).int())),
                Op::IAddConst(to, a, b) => set!(to, int::add(get!(a).int(), b)),
                Op::IMulConst(to, a, b) => set!(to, int::mul(get!(a).int(), b)),
                Op::IDivConst(to, a, b) => set!(to, int::div(get!(a).int(), b.max(1))),
                Op::IRemConst(to, a, b) => set!(to, int::rem(get!(a).int(), b.max(1))),
                Op::IShlConst(to, a, b) => set!(to, int::shl(get!(a).int(), b)),
                Op::IShrConst(to, a, b) => set!(to, int::shr(get!(a).int(), b)),
                Op::IUshrConst(to, a, b) => set!(to, int::ushr(get!(a).int(), b)),
                Op::IAbs(to, a) => set!(to, int::abs(get!(a).int())),
                Op::INeg(to, a) => set!(to, int::neg(get!(a).int())),

                Op::And(to, a, b) => set!(to, Word(get!(a).0 & get!(b).0)),
                Op::Or(to, a, b) => set!(to, Word(get!(a).0 | get!(b).0)),
                Op::Xor(to, a, b) => set!(to, Word(get!(a).0 ^ get!(b).0)),
                Op::AndConst(to, a, b) => set!(to, Word(get!(a).0 & b)),
                Op::OrConst(to, a, b) => set!(to, Word(get!(a).0 | b)),
                Op::XorConst(to, a, b) => set!(to, Word(get!(a).0 ^ b)),

                Op::LAdd(to, a, b) => set!(to, long::add(get!(a).long(), get!(b).long())),
                Op::LSub(to, a, b) => set!(to, long::sub(get!(a).long(), get!(b).long())),
                Op::LMul(to, a, b) => set!(to, long::mul(get!(a).long(), get!(b).long())),
                Op::LDiv(to, a, b) => set!(to, long::div(get!(a).long(), divisor!(get!(b).long()))),
                Op::LRem(to, a, b) => set!(to, long::rem(get!(a).long(), divisor!(get!(b).long()))),
                Op::LShl(to, a, b) => set!(to, long::shl(get!(a).long(), get!(b).int())),
                Op::LShr(to, a, b) => set!(to, long::shr(get!(a).long(), get!(b).int())),
                Op::LUshr(to, a, b) => set!(to, long::ushr(get!(a).long(), get!(b).int())),
                Op::LAddConst(to, a, b) => set!(to, long::add(get!(a).long(), b)),
                Op::LMulConst(to, a, b) => set!(to, long::mul(get!(a).long(), b)),
                Op::LDivConst(to, a, b) => set!(to, long::div(get!(a).long(), b.max(1))),
                Op::LRemConst(to, a, b) => set!(to, long::rem(get!(a).long(), b.max(1))),
                Op::LShlConst(to, a, b) => set!(to, long::shl(get!(a).long(), b)),
                Op::LShrConst(to, a, b) => set!(to, long::shr(get!(a).long(), b)),
                Op::LUshrConst(to, a, b) => set!(to, long::ushr(get!(a).long(), b)),
                Op::LNeg(to, a) => set!(to, long::neg(get!(a).long())),
                Op::LCompare(to, a, b) => set!(to, compare(get!(a).long(), get!(b).long(), 0)),

                Op::FAdd(to, a, b) => set!(to, float::add(get!(a).float(), get!(b).float())),
                Op::FSub(to, a, b) => set!(to, float::sub(get!(a).float(), get!(b).float())),
                Op::FMul(to, a, b) => set!(to, float::mul(get!(a).float(), get!(b).float())),
                Op::FDiv(to, a, b) => set!(to, float::div(get!(a).float(), get!(b).float())),
                Op::FRem(to, a, b) => set!(to, float::rem(get!(a).float(), get!(b).float())),
                Op::FNeg(to, a) => set!(to, float::neg(get!(a).float())),
                Op::FCompare(to, a, b, unordered) => set!(to, compare(get!(a).float(), get!(b).float(), unordered)),
                Op::DAdd(to, a, b) => set!(to, double::add(get!(a).double(), get!(b).double())),
                Op::DSub(to, a, b) => set!(to, double::sub(get!(a).double(), get!(b).double())),
                Op::DMul(to, a, b) => set!(to, double::mul(get!(a).double(), get!(b).double())),
                Op::DDiv(to, a, b) => set!(to, double::div(get!(a).double(), get!(b).double())),
                Op::DRem(to, a, b) => set!(to, double::rem(get!(a).double(), get!(b).double())),
                Op::DAddConst(to, a, b) => set!(to, double::add(get!(a).double(), b)),
                Op::DMulConst(to, a, b) => set!(to, double::mul(get!(a).double(), b)),
                Op::DNeg(to, a) => set!(to, double::neg(get!(a).double())),
                Op::DAbs(to, a) => set!(to, double::abs(get!(a).double())),
                Op::DSqrt(to, a) => set!(to, double::sqrt(get!(a).double())),
                Op::DCompare(to, a, b, unordered) => set!(to, compare(get!(a).double(), get!(b).double(), unordered)),

                Op::IntToLong(to, a) => set!(to, int::to_long(get!(a).int())),
                Op::IntToFloat(to, a) => set!(to, int::to_float(get!(a).int())),
                Op::IntToDouble(to, a) => set!(to, int::to_double(get!(a).int())),
                Op::IntToByte(to, a) => set!(to, int::to_byte(get!(a).int())),
                Op::IntToShort(to, a) => set!(to, int::to_short(get!(a).int())),
                Op::LongToFloat(to, a) => set!(to, long::to_float(get!(a).long())),
                Op::LongToDouble(to, a) => set!(to, long::to_double(get!(a).long())),
                Op::FloatToInt(to, a) => set!(to, float::to_int(get!(a).float())),
                Op::FloatToLong(to, a) => set!(to, float::to_long(get!(a).float())),
                Op::FloatToDouble(to, a) => set!(to, float::to_double(get!(a).float())),
                Op::DoubleToInt(to, a) => set!(to, double::to_int(get!(a).double())),
                Op::DoubleToLong(to, a) => set!(to, double::to_long(get!(a).double())),
                Op::DoubleToFloat(to, a) => set!(to, double::to_float(get!(a).double())),

                Op::Goto(edge) => arrive!(ip.offset(edge.offset as isize), edge.cost, edge.offset <= 0),
                Op::IfEq(a, b, ref fork) => branch!(get!(a) == get!(b), fork),
                Op::IfNe(a, b, ref fork) => branch!(get!(a) != get!(b), fork),
                Op::IfLt(a, b, ref fork) => branch!(get!(a).int() < get!(b).int(), fork),
                Op::IfLe(a, b, ref fork) => branch!(get!(a).int() <= get!(b).int(), fork),
                Op::IfLongLt(a, b, ref fork) => branch!(get!(a).long() < get!(b).long(), fork),
                Op::IfLongLe(a, b, ref fork) => branch!(get!(a).long() <= get!(b).long(), fork),
                Op::IfDoubleLt(a, b, ref fork) => branch!(get!(a).double() < get!(b).double(), fork),
                Op::IfDoubleLe(a, b, ref fork) => branch!(get!(a).double() <= get!(b).double(), fork),
                Op::UnlessDoubleLt(a, b, ref fork) => branch!(!get!(a).double().lt(&get!(b).double()), fork),
                Op::UnlessDoubleLe(a, b, ref fork) => branch!(!get!(a).double().le(&get!(b).double()), fork),
                Op::IfEqConst(a, b, ref fork) => branch!(get!(a).int() == b, fork),
                Op::IfNeConst(a, b, ref fork) => branch!(get!(a).int() != b, fork),
                Op::IfLtConst(a, b, ref fork) => branch!(get!(a).int() < b, fork),
                Op::IfGeConst(a, b, ref fork) => branch!(get!(a).int() >= b, fork),
                Op::IfGtConst(a, b, ref fork) => branch!(get!(a).int() > b, fork),
                Op::IfLeConst(a, b, ref fork) => branch!(get!(a).int() <= b, fork),
                Op::TableSwitch { key, low, count } => {
                    take_case!((get!(key).int().wrapping_sub(low) as u32).min(count))
                }
                Op::LookupSwitch { key, count } => {
                    take_case!(find_case(std::slice::from_raw_parts(ip.add(1), count as usize), get!(key).int()));
                }

                Op::ArrayLength(to, array) => set!(to, heap.length(object!(array))),
                Op::LoadByte(to, array, index) => load!(to, array, index, Type::Byte),
                Op::LoadChar(to, array, index) => load!(to, array, index, Type::Char),
                Op::LoadShort(to, array, index) => load!(to, array, index, Type::Short),
                Op::Load32(to, array, index) => load!(to, array, index, Type::Int),
                Op::Load64(to, array, index) => load!(to, array, index, Type::Long),
                Op::Store8(value, array, index) => store!(value, array, index, Type::Byte),
                Op::Store16(value, array, index) => store!(value, array, index, Type::Short),
                Op::Store32(value, array, index) => store!(value, array, index, Type::Int),
                Op::Store64(value, array, index) => store!(value, array, index, Type::Long),
                Op::StoreReference(value, array, index) => {
                    let ((array, index), value) = (element!(array, index), get!(value).reference());
                    let question = Question::FitsArray(heap.class(array));
                    if !value.is_null() && code.subtypes.get(heap.class(value), question) != Some(true) {
                        leave!(Exit::Help);
                    }
                    heap.set_element(array, index, Type::Reference, value.into());
                }

                Op::Get32(to, object, offset) => set!(to, heap.u32(object!(object), offset)),
                Op::Get64(to, object, offset) => set!(to, Word(heap.u64(object!(object), offset))),
                Op::Put32(value, object, offset) => heap.set_u32(object!(object), offset, get!(value).0 as u32),
                Op::Put64(value, object, offset) => heap.set_u64(object!(object), offset, get!(value).0),
                Op::GetStatic32(to, ready, offset) => set!(to, heap.u32(cell!(ready), offset)),
                Op::GetStatic64(to, ready, offset) => set!(to, Word(heap.u64(cell!(ready), offset))),
                Op::PutStatic32(value, ready, offset) => heap.set_u32(cell!(ready), offset, get!(value).0 as u32),
                Op::PutStatic64(value, ready, offset) => heap.set_u64(cell!(ready), offset, get!(value).0),
                Op::LoadCell(to, cell) => set!(to, cell!(cell)),
                Op::New { to, class, ready, size } => {
                    cell!(ready);
                    set!(to, or_help!(heap.allocate_quickly(class, size)));
                }
                Op::NewArray { to, length, shift, class, mirror } => {
                    cell!(mirror);
                    set!(to, or_help!(heap.allocate_array_quickly(class, shift, get!(length).0 as u32)));
                }

                Op::CallStatic { ref call, method, ready } => {
                    cell!(ready);
                    call!(call, method);
                }
                Op::CallDirect { ref call, method } => {
                    object!(call.sources[0]);
                    call!(call, method);
                }
                Op::CallVirtual { ref call, resolved } => {
                    let receiver = heap.class(object!(call.sources[0]));
                    code.receivers.note(ip.offset_from_unsigned(ops) as u32, receiver);
                    call!(call, or_help!(code.dispatch.get(receiver, Question::Selects(resolved))));
                }
                Op::TryCharAt(ref call) => shortcut!(call, |string, index| char_at(heap, known, string, index)),
                Op::TryLength(ref call) => shortcut!(call, |string, _| characters(heap, known, string).map(|it| it.1)),
                Op::TryUnbox32(ref call) => {
                    shortcut!(call, |boxed, _| present(boxed).map(|it| heap.u32(it, FIRST_FIELD)))
                }
                Op::TryUnbox64(ref call) => {
                    shortcut!(call, |boxed, _| present(boxed).map(|it| Word(heap.u64(it, FIRST_FIELD))))
                }
                Op::TryCheckIndex(ref call) => {
                    shortcut!(call, |index, size| (0..size.int()).contains(&index.int()).then_some(index))
                }
                Op::TryNonNull(ref call) => shortcut!(call, |object, _| present(object)),
                Op::Return(value) => {
                    set!(0_u16, get!(value));
                    return_to_caller!();
                }
                Op::ReturnConst(bits) => {
                    set!(0_u16, Word(bits));
                    return_to_caller!();
                }
                Op::ReturnVoid => return_to_caller!(),

                Op::CheckCast(object, class) => {
                    let object = get!(object).reference();
                    if !object.is_null() && !is_a!(object, class) {
                        leave!(Exit::Help);
                    }
                }
                Op::InstanceOf(to, object, class) => {
                    let object = get!(object).reference();
                    set!(to, !object.is_null() && is_a!(object, class));
                }
                Op::MonitorEnter(object) | Op::MonitorExit(object) if is_watched => {
                    object!(object);
                    break Exit::Help;
                }
                Op::MonitorEnter(object) => {
                    or_help!(threads.monitors.try_enter(object!(object), threads.current, 1).then_some(()));
                }
                Op::MonitorExit(object) => {
                    or_help!(threads.monitors.try_exit(object!(object), threads.current).then_some(()))
                }
                Op::Nop => {}
                Op::Count(counter) => code.coverage.count(counter),
                Op::Probe(probe) => {
                    let (pc, uncounted) = (ip.offset_from_unsigned(ops) as u32, (granted - fuel) as u64);
                    let surroundings = Surroundings { code, clock, threads, output };
                    or_help!(tracer.pass(ticks, Arrival { probe, address: pc, uncounted }, surroundings));
                }

                Op::Case(..)
                | Op::Link
                | Op::NewMultiArray { .. }
                | Op::Throw(_)
                | Op::Native(_)
                | Op::Hole
                | Op::Stub(_) => {
                    break Exit::Help;
                }
            }
            ip = ip.add(1);
        };

        stack.top = Frame { pc: ip.offset_from_unsigned(ops) as u32, base: fp.offset_from_unsigned(registers) as u32 };
        clock.steps += (granted - fuel) as u64;
        exit
    }
}

/// The index of the case for `key`, or of the default that follows the cases.
#[inline(never)]
fn find_case(cases: &[Op], key: i32) -> usize {
    cases.binary_search_by_key(&key, |case| if let Op::Case(key, _) = *case { key } else { 0 }).unwrap_or(cases.len())
}
