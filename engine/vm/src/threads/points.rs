//! Which instructions can matter to another thread. This is a cache beside the code, which only a watched run consults.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::classes::{Class, ClassId, Field, MethodId};
use crate::classfile::{Flags, Type};
use crate::code::{Op, Stub};
use crate::machine::Machine;

/// The library's classes that programs share although they are not safe to share. Their fields count as the user's.
const UNSAFE_COLLECTIONS: [&str; 10] = [
    "java/lang/AbstractStringBuilder",
    "java/util/AbstractList",
    "java/util/ArrayDeque",
    "java/util/ArrayList",
    "java/util/HashMap",
    "java/util/HashMap$Node",
    "java/util/LinkedHashMap",
    "java/util/LinkedList",
    "java/util/PriorityQueue",
    "java/util/TreeMap",
];
/// Fields that those fill in when they are only read, harmlessly.
const CACHED_VIEWS: [&str; 3] = ["entrySet", "navigableKeySet", "descendingMap"];

#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    pub kind: Kind,
    pub home: Home,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// No other thread can tell whether the instruction has run.
    #[default]
    Private,
    Field(Type),
    Volatile(Type),
    Element,
    Enter,
    /// Sets the owner of one of the locks of `java.util.concurrent`.
    Own,
    UnsafeLoad,
    UnsafeStore,
    IsAlive,
    Wait,
    Notify,
    NotifyAll,
    Park,
    Unpark,
    Interrupt,
    Sleep,
    ListThreads,
    Exit,
}

/// Whose code an instruction is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Home {
    #[default]
    Library,
    /// The part of the library through which a program reaches the unsafe collections.
    Collections,
    User,
}

pub struct Points {
    /// By program counter.
    pub all: Vec<Point>,
    /// The labels of events, by an instruction and by which of its labels is meant.
    pub(super) labels: FxHashMap<(u32, u8), Rc<str>>,
}

impl Points {
    pub fn new(stubs: usize) -> Self {
        let mut all = vec![Point::default(); stubs];
        all[Stub::Finish.pc() as usize].kind = Kind::Exit;
        Self { all, labels: FxHashMap::default() }
    }
}

fn home(class: &Class) -> Home {
    match class.package() {
        _ if class.is_user() => Home::User,
        "java/util" => Home::Collections,
        _ if matches!(&*class.name, "java/lang/StringBuilder" | "java/lang/AbstractStringBuilder") => Home::Collections,
        _ => Home::Library,
    }
}

/// Marks the instructions of a method that has just been installed. Those that use fields wait until they are linked.
pub fn mark_method(m: &mut Machine, id: MethodId, start: u32, length: usize) {
    let (method, points) = (&m.classes[id], &mut m.code.points);
    let class = &m.classes[method.class];
    let home = home(class);
    points.all.resize(m.code.ops.len(), Point::default());
    if !points.labels.is_empty() && class.is_transient {
        points.labels.clear();
    }
    for (point, op) in points.all.iter_mut().zip(&m.code.ops).skip(start as usize).take(length) {
        let kind = match op {
            Op::MonitorEnter(_) => Kind::Enter,
            Op::Native(_) => of_native(&class.name, &method.info.name, &method.info.descriptor),
            _ if home == Home::User && super::events::element_access(*op).is_some() => Kind::Element,
            _ => Kind::Private,
        };
        *point = Point { kind, home };
    }
}

fn of_native(class: &str, name: &str, descriptor: &str) -> Kind {
    match (class, name) {
        ("java/lang/Object", "wait0") => Kind::Wait,
        ("java/lang/Object", "notify") => Kind::Notify,
        ("java/lang/Object", "notifyAll") => Kind::NotifyAll,
        ("java/lang/Thread", "alive") => Kind::IsAlive,
        ("java/lang/Thread", "interrupt0") => Kind::Interrupt,
        ("java/lang/Thread", "sleepNanos0") => Kind::Sleep,
        ("java/lang/Thread", "getAllThreads" | "getThreads") => Kind::ListThreads,
        ("java/lang/Shutdown", "halt0") => Kind::Exit,
        ("jdk/internal/misc/Unsafe", "park") => Kind::Park,
        ("jdk/internal/misc/Unsafe", "unpark") => Kind::Unpark,
        ("jdk/internal/misc/Unsafe", _) if descriptor.starts_with("(Ljava/lang/Object;J") => {
            // The library publishes references with plain stores and fences, so those count as ordered too.
            let is_ordered =
                ["Volatile", "Acquire", "Release", "Opaque", "Reference"].iter().any(|it| name.ends_with(it));
            match name {
                _ if name.starts_with("compareAnd") || name.starts_with("weakCompareAnd") => Kind::UnsafeStore,
                _ if is_ordered && name.starts_with("put") => Kind::UnsafeStore,
                _ if is_ordered && name.starts_with("get") => Kind::UnsafeLoad,
                _ => Kind::Private,
            }
        }
        _ => Kind::Private,
    }
}

/// Marks the top frame's instruction, which uses this field.
pub fn mark_field(m: &mut Machine, field: Field, name: &str) {
    let declared = |class: ClassId| m.classes[class].file.fields.iter().find(|info| *info.name == *name);
    let flags = declared(field.class).map_or(Flags::default(), |info| info.flags);
    let owner = &*m.classes[field.class].name;
    let point = &mut m.code.points.all[m.state.stack.top.pc as usize];
    point.kind = match point.home {
        _ if flags.any(Flags::FINAL) => Kind::Private,
        _ if flags.any(Flags::VOLATILE) => Kind::Volatile(field.ty),
        Home::User => Kind::Field(field.ty),
        Home::Collections if UNSAFE_COLLECTIONS.contains(&owner) && !CACHED_VIEWS.contains(&name) => {
            Kind::Field(field.ty)
        }
        _ if (owner, name) == ("java/util/concurrent/locks/AbstractOwnableSynchronizer", "exclusiveOwnerThread") => {
            Kind::Own
        }
        // A skip list orders its plain reads with fences.
        _ if field.ty == Type::Reference && owner.starts_with("java/util/concurrent/ConcurrentSkipListMap") => {
            Kind::Volatile(field.ty)
        }
        // A `signal` that finds no waiter reads nothing else, and is the mark of a lost wake-up.
        _ if name == "firstWaiter" && owner.starts_with("java/util/concurrent/locks/") => Kind::Volatile(field.ty),
        _ => Kind::Private,
    };
}
