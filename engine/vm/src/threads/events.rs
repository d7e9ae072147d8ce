//! What a thread is about to do that another could notice.

use std::fmt;
use std::hash::Hasher;
use std::rc::Rc;

use rustc_hash::FxHasher;

use super::points::{Home, Kind};
use super::{ThreadId, of_object};
use crate::classfile::Type;
use crate::code::{Link, Op, Reg};
use crate::heap::element_address;
use crate::machine::Machine;
use crate::stack::Frame;
use crate::{Ref, exceptions};

/// How many of the user's calls tell one [`Event::site`] from another.
const CONTEXT_DEPTH: usize = 4;

/// A place in the heap. It names one variable until the next collection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(u32);

/// An instruction, which [`Scheduler::frame`](super::Scheduler::frame) can describe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place(pub(super) u32);

#[derive(Clone, Debug)]
pub struct Event {
    pub action: Action,
    pub depth: Depth,
    /// The event in the terms of the user's code, such as `write Account.balance` or `call ReentrantLock.lock`.
    pub label: Rc<str>,
    /// The innermost instruction of the user's code.
    pub place: Option<Place>,
    /// Equal for events in the same calls of the user's code. The number itself differs from one VM to another.
    pub site: u64,
    /// The object on which the user's code called the library, or null.
    pub receiver: Ref,
    /// Whether the thread is initialising a class, which every other user of the class waits for.
    pub is_initializing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Read(Address),
    Write(Address),
    /// A volatile or atomic read.
    Load(Address),
    /// A volatile or atomic write, which may also read.
    Store(Address),
    /// Enters a monitor that the thread does not hold, also after `wait`.
    Enter(Ref),
    Wait(Ref),
    Notify(Ref),
    NotifyAll(Ref),
    /// Begins or ends parking or sleeping.
    Pause,
    Unpark(ThreadId),
    Interrupt(ThreadId),
    ListThreads,
    /// The thread has yielded, or has gone a long way without another event.
    Compute,
    /// The program or the host's call ends.
    Exit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// The user's own instruction, or one on an unsafe collection that the user's code called.
    User,
    /// The first event of the library since the user's code last ran.
    Call,
    /// A later one.
    Inside,
}

/// A whole number or a `boolean` that was read or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Datum {
    Boolean(bool),
    Whole(i64),
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Boolean(value) => value.fmt(f),
            Self::Whole(value) => value.fmt(f),
        }
    }
}

/// The array, the index, the elements' shift, and whether the instruction writes.
pub(crate) fn element_access(op: Op) -> Option<(Reg, Reg, u8, bool)> {
    Some(match op {
        Op::LoadByte(_, array, index) => (array, index, 0, false),
        Op::LoadChar(_, array, index) | Op::LoadShort(_, array, index) => (array, index, 1, false),
        Op::Load32(_, array, index) => (array, index, 2, false),
        Op::Load64(_, array, index) => (array, index, 3, false),
        Op::Store8(_, array, index) => (array, index, 0, true),
        Op::Store16(_, array, index) => (array, index, 1, true),
        Op::Store32(_, array, index) | Op::StoreReference(_, array, index) => (array, index, 2, true),
        Op::Store64(_, array, index) => (array, index, 3, true),
        _ => return None,
    })
}

/// The object and the offset of the top frame's field, and the register that is written to it, if one is.
/// `None` if the instruction is going to be linked or to throw instead.
pub(super) fn field_access(m: &Machine) -> Option<(Ref, u32, Option<Reg>)> {
    let object = |register| m.state.stack.get(register).reference();
    let access = match m.code.ops[m.state.stack.top.pc as usize] {
        Op::Get32(_, from, offset) | Op::Get64(_, from, offset) => (object(from), offset, None),
        Op::Put32(value, to, offset) | Op::Put64(value, to, offset) => (object(to), offset, Some(value)),
        Op::GetStatic32(_, ready, offset) | Op::GetStatic64(_, ready, offset) => (m.heap.cell(ready), offset, None),
        Op::PutStatic32(value, ready, offset) | Op::PutStatic64(value, ready, offset) => {
            (m.heap.cell(ready), offset, Some(value))
        }
        _ => return None,
    };
    (!access.0.is_null()).then_some(access)
}

/// What the top frame's instruction is about to read from a field, or to write to it.
pub(super) fn datum(m: &Machine, kind: Kind) -> Option<Datum> {
    let (Kind::Field(ty) | Kind::Volatile(ty)) = kind else { return None };
    let (object, offset, written) = field_access(m)?;
    let word = written.map_or_else(|| m.heap.field(object, offset, ty), |register| m.state.stack.get(register));
    match ty {
        Type::Boolean => Some(Datum::Boolean(word.boolean())),
        Type::Byte | Type::Short | Type::Int => Some(Datum::Whole(word.int().into())),
        Type::Long => Some(Datum::Whole(word.long())),
        _ => None,
    }
}

/// What the top frame's instruction does, unless it turns out to concern no other thread.
pub(super) fn action(m: &Machine, kind: Kind) -> Option<Action> {
    let (stack, threads) = (&m.state.stack, &m.state.threads);
    let object = |register| Some(stack.get(register).reference()).filter(|object| !object.is_null());
    let at = |object: Ref, offset: u32| Address(object.0.wrapping_add(offset));
    let plain = |address, writes| if writes { Action::Write(address) } else { Action::Read(address) };
    let op = m.code.ops[stack.top.pc as usize];
    Some(match kind {
        Kind::Private | Kind::Own => return None,
        Kind::Field(_) => {
            let (object, offset, written) = field_access(m)?;
            let mut homes = stack.frames().map(|frame| m.code.points.all[frame.pc as usize].home);
            homes.find(|&home| home != Home::Collections).filter(|&home| home == Home::User)?;
            plain(at(object, offset), written.is_some())
        }
        Kind::Volatile(_) => match field_access(m)? {
            (object, offset, None) => Action::Load(at(object, offset)),
            (object, offset, Some(_)) => Action::Store(at(object, offset)),
        },
        Kind::Element => {
            let (array, index, shift, writes) = element_access(op)?;
            let (array, index) = (object(array)?, stack.get(index).int() as u32);
            (index < m.heap.length(array)).then(|| plain(Address(element_address(array, index, shift)), writes))?
        }
        Kind::Enter => {
            let Op::MonitorEnter(monitor) = op else { return None };
            Action::Enter(object(monitor).filter(|&it| threads.monitors.owner(it) != Some(threads.current))?)
        }
        Kind::UnsafeLoad => Action::Load(at(stack.get(1).reference(), stack.get(2).0 as u32)),
        Kind::UnsafeStore => Action::Store(at(stack.get(1).reference(), stack.get(2).0 as u32)),
        Kind::IsAlive => Action::Load(at(object(0)?, m.known.thread_id)),
        Kind::Wait if threads.running().suspension.is_some() => Action::Enter(object(0)?),
        Kind::Wait => Action::Wait(object(0)?),
        Kind::Notify => Action::Notify(object(0)?),
        Kind::NotifyAll => Action::NotifyAll(object(0)?),
        Kind::Park | Kind::Sleep => Action::Pause,
        Kind::Unpark => Action::Unpark(of_object(m, object(1)?)?),
        Kind::Interrupt => Action::Interrupt(of_object(m, object(0)?)?),
        Kind::ListThreads => Action::ListThreads,
        Kind::Exit => Action::Exit,
    })
}

/// Where the user's code is in the running thread.
pub(super) struct Caller {
    pub place: Option<Place>,
    site: u64,
    /// The frame of the library method that it has called.
    callee: Option<Frame>,
}

impl Caller {
    pub fn of(m: &Machine) -> Self {
        let is_user = |frame: &Frame| m.code.points.all[frame.pc as usize].home == Home::User;
        let (mut frames, mut callee) = (m.state.stack.frames().peekable(), None);
        while let Some(frame) = frames.next_if(|frame| !is_user(frame)) {
            callee = Some(frame).filter(|frame| exceptions::is_visible(m, frame.pc)).or(callee);
        }
        let place = frames.peek().map(|frame| Place(frame.pc));
        let mut site = FxHasher::default();
        frames.take(2 * CONTEXT_DEPTH).filter(is_user).take(CONTEXT_DEPTH).for_each(|frame| site.write_u32(frame.pc));
        if place.is_none() || m.code.points.all[m.state.stack.top.pc as usize].home == Home::Collections {
            site.write_u32(m.state.stack.top.pc);
        }
        Self { place, site: site.finish(), callee: callee.filter(|_| place.is_some()) }
    }

    pub fn receiver(&self, m: &Machine) -> Ref {
        let has_one = |frame: &Frame| m.code.site(frame.pc).is_some_and(|it| !m.classes[it.0.method].info.is_static());
        self.callee.filter(has_one).map_or(Ref::NULL, |frame| m.state.stack.registers[frame.base as usize].reference())
    }
}

/// Describes what the running thread is about to do.
pub(super) fn event(m: &mut Machine, action: Action) -> Event {
    let (caller, pc) = (Caller::of(m), m.state.stack.top.pc);
    let depth = match action {
        Action::Read(_) | Action::Write(_) | Action::Compute | Action::Exit => Depth::User,
        _ if m.code.points.all[pc as usize].home == Home::User => Depth::User,
        _ if std::mem::take(&mut m.state.stack.ran_user_code) => Depth::Call,
        _ => Depth::Inside,
    };
    let key = match (action, depth) {
        (Action::Compute, _) => (0, 3),
        (_, Depth::User) => (pc, 0),
        _ => (caller.callee.map_or(0, |frame| frame.pc), depth as u8),
    };
    let label = m.code.points.labels.get(&key).cloned().unwrap_or_else(|| {
        let label = Rc::<str>::from(label(m, action, depth, key.0));
        m.code.points.labels.insert(key, label.clone());
        label
    });
    let is_initializing = !m.state.threads.running().initializing.is_empty();
    Event {
        action,
        depth,
        label,
        place: caller.place,
        site: caller.site,
        receiver: caller.receiver(m),
        is_initializing,
    }
}

/// Saved schedules hold these words, so they must stay as they are.
fn label(m: &Machine, action: Action, depth: Depth, pc: u32) -> String {
    let simple = |class: &str| class.rsplit('/').next().unwrap_or(class).replace('$', ".");
    let site = m.code.site(pc);
    let variable = || match site.and_then(|(_, method)| method.link_at(pc)) {
        Some(Link::Field { field, .. }) => format!("{}.{}", simple(&field.class), field.name),
        _ => "an array element".to_owned(),
    };
    let method = || match site.map(|(site, _)| &m.classes[site.method]) {
        Some(method) => format!("{}.{}", simple(&m.classes[method.class].name), method.info.name),
        None => "the library".to_owned(),
    };
    match (depth, action) {
        (Depth::Call, _) => format!("call {}", method()),
        (Depth::Inside, _) => format!("go on in {}", method()),
        (_, Action::Read(_) | Action::Load(_)) => format!("read {}", variable()),
        (_, Action::Write(_) | Action::Store(_)) => format!("write {}", variable()),
        (_, Action::Exit) => "exit".to_owned(),
        (_, Action::Compute) => "compute".to_owned(),
        _ => format!("synchronize in {}", method()),
    }
}
