//! `jdk.internal.misc` and its neighbours; above all `Unsafe`, for which an address is a reference plus an offset.

use super::{
    Arguments, Native, blank, class_argument, done, lang, lang_thread, non_null, nothing, reflect, text, text_argument,
};
use crate::classfile::{Flags, Signature, Type};
use crate::heap::{FIRST_ELEMENT, collector};
use crate::machine::{Machine, Step, Trap};
use crate::threads::Status;
use crate::value::Word;
use crate::{Ref, initialization, mirrors};

pub fn find(class: &str, name: &str, descriptor: &str) -> Option<Native> {
    Some(match (class, name) {
        ("Unsafe", _) => return access(name, descriptor).or_else(|| rest_of_unsafe(name)),
        ("VM", "initialize" | "latestUserDefinedLoader0") | ("ScopedMemoryAccess", "closeScope0") => nothing,
        ("VM", "getNanoTimeAdjustment") => |m, a| {
            let adjustment = lang::read_clock(m) - i128::from(a[0].long()) * 1_000_000_000;
            done(if adjustment.abs() < 1_000_000_000 << 32 { adjustment as i64 } else { -1 })
        },
        (
            "CDS",
            "getCDSConfigStatus" | "initializeFromArchive" | "getRandomSeedForDumping" | "needsClassInitBarrier0",
        ) => nothing,
        ("ArraysSupport", "unsignedHashCode") => text::hash,
        ("PreviewFeatures", "isPreviewEnabled") => nothing,
        // Without continuations the library backs each virtual thread with an ordinary one, which here is as cheap.
        ("ContinuationSupport", "isSupported0") => nothing,
        _ => return None,
    })
}

/// What `Unsafe` does at an object and an offset. With one thread running at a time, orderings make no difference.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Get,
    Put,
    CompareAndSet,
    CompareAndExchange,
}

impl Access {
    /// With the type of the value.
    pub(crate) fn of(name: &str, descriptor: &str) -> Option<(Self, Type)> {
        let signature = Signature::of(descriptor);
        let mut parameters = signature.parameters();
        if (parameters.next()?, parameters.next()?) != ("Ljava/lang/Object;", "J") {
            return None;
        }
        let (ty, values) = (Type::of(parameters.clone().next().unwrap_or(signature.result)), parameters.count());
        let operation = ["getAnd", "get", "put", "compareAndSet", "weakCompareAndSet", "compareAndExchange"];
        let is_exchangeable = matches!(ty, Type::Long | Type::Int | Type::Reference);
        let access = match (operation.into_iter().find(|prefix| name.starts_with(prefix))?, values) {
            ("get", 0) => Self::Get,
            ("put", 1) => Self::Put,
            ("compareAndSet" | "weakCompareAndSet", 2) if is_exchangeable => Self::CompareAndSet,
            ("compareAndExchange", 2) if is_exchangeable => Self::CompareAndExchange,
            _ => return None,
        };
        Some((access, ty))
    }
}

pub fn access(name: &str, descriptor: &str) -> Option<Native> {
    use Access::{CompareAndExchange, CompareAndSet, Get, Put};
    Some(match Access::of(name, descriptor)? {
        (Get, Type::Boolean | Type::Byte) => |m, a| done(m.heap.packed(address(a, 1), Type::Byte)),
        (Get, Type::Char) => |m, a| done(m.heap.packed(address(a, 1), Type::Char)),
        (Get, Type::Short) => |m, a| done(m.heap.packed(address(a, 1), Type::Short)),
        (Get, Type::Long | Type::Double) => |m, a| done(m.heap.packed(address(a, 1), Type::Long)),
        (Get, _) => |m, a| done(m.heap.packed(address(a, 1), Type::Int)),
        (Put, Type::Boolean | Type::Byte) => |m, a| put(m, a, 1, a[4]),
        (Put, Type::Char | Type::Short) => |m, a| put(m, a, 2, a[4]),
        (Put, Type::Long | Type::Double) => |m, a| put(m, a, 8, a[4]),
        (Put, _) => |m, a| put(m, a, 4, a[4]),
        (CompareAndExchange, Type::Long) => |m, a| done(exchange(m, a, Type::Long)),
        (CompareAndExchange, _) => |m, a| done(exchange(m, a, Type::Int)),
        (CompareAndSet, Type::Long) => |m, a| done(exchange(m, a, Type::Long) == a[4]),
        (CompareAndSet, _) => |m, a| done(exchange(m, a, Type::Int) == a[4]),
    })
}

fn rest_of_unsafe(name: &str) -> Option<Native> {
    Some(match name {
        "fullFence" | "storeFence" | "loadFence" | "storeStoreFence" => nothing,
        "arrayBaseOffset0" => |_, _| done(FIRST_ELEMENT),
        "arrayIndexScale0" => |m, a| done(1 << m.classes[class_argument(m, a[1])?].element.map_or(0, Type::shift)),
        "objectFieldOffset0" | "staticFieldOffset0" => |m, a| {
            let (class, slot) = reflect::field_of(m, non_null(a[1])?)?;
            done(m.classes.field(class, slot).offset)
        },
        "objectFieldOffset1" => |m, a| {
            let (class, name) = (class_argument(m, a[1])?, text_argument(m, a[2])?);
            let field = m.classes.find_field(class, &name, None);
            done(field.ok_or_else(|| Trap::raise("java/lang/InternalError", name))?.offset)
        },
        "staticFieldBase0" => |m, a| done(m.get(non_null(a[1])?, "clazz")),
        "shouldBeInitialized0" => |m, a| done(!initialization::is_done(m, non_null(a[1])?)),
        "ensureClassInitialized0" => |m, a| done(initialization::ensure(m, class_argument(m, a[1])?)?),
        "allocateInstance" => allocate_instance,
        "throwException" => |_, a| Err(Trap::Throw(non_null(a[1])?)),
        "park" => lang_thread::park,
        "unpark" => |m, a| lang_thread::rouse(m, a[1].reference(), &[Status::Parked]),
        "setMemory0" => |m, a| {
            m.heap.memory.slice_mut(address(a, 1), a[4].0 as u32).fill(a[6].0 as u8);
            m.charge_bytes(a[4].0 as u32);
            done(())
        },
        "copyMemory0" => |m, a| copy(m, a, 1),
        "copySwapMemory0" => |m, a| copy(m, a, a[9].0.clamp(1, 8) as usize),
        _ => return None,
    })
}

/// The address that an object at this argument and an offset at the next give.
fn address(a: &Arguments, index: usize) -> u32 {
    a[index].reference().0.wrapping_add(a[index + 1].0 as u32)
}

fn put(m: &mut Machine, a: &Arguments, size: u32, value: Word) -> Step<Word> {
    let object = a[1].reference();
    let is_narrow_field = size < 4 && !object.is_null() && m.class_of(object).element.is_none();
    let bytes = m.heap.memory.slice_mut(address(a, 1), if is_narrow_field { 4 } else { size });
    bytes.copy_from_slice(&value.0.to_le_bytes()[..bytes.len()]);
    done(())
}

/// Stores the second value if the first is there, and gives what was.
fn exchange(m: &mut Machine, a: &Arguments, ty: Type) -> Word {
    let old = m.heap.field(Ref::NULL, address(a, 1), ty);
    if old == a[4] {
        m.heap.set_field(Ref::NULL, address(a, 1), ty, a[4 + usize::from(ty.slots())]);
    }
    old
}

/// Copies, reversing the bytes of each unit.
fn copy(m: &mut Machine, a: &Arguments, unit: usize) -> Step<Word> {
    let (target, length) = (address(a, 4), a[7].0 as u32);
    m.heap.memory.copy(address(a, 1), target, length);
    if unit > 1 {
        m.heap.memory.slice_mut(target, length).chunks_mut(unit).for_each(<[u8]>::reverse);
    }
    m.charge_bytes(length);
    done(())
}

fn allocate_instance(m: &mut Machine, a: &Arguments) -> Step<Word> {
    let class = mirrors::class(m, non_null(a[1])?);
    if m.classes[class].file.flags.any(Flags::ABSTRACT | Flags::INTERFACE) || class == m.known.class {
        return Err(Trap::raise("java/lang/InstantiationException", m.classes[class].java_name()));
    }
    initialization::ensure(m, class)?;
    collector::reserve(m, m.classes[class].instance.size.into())?;
    done(blank(m, class))
}
