//! Loops over the bytes of a string, which the library's tables run through whenever they are set up.

use super::{Arguments, done, non_null};
use crate::heap::element_address;
use crate::machine::{Machine, Step, Trap};
use crate::value::Word;

/// Continues a hash over some of an array's bytes, taken as unsigned.
pub fn hash(m: &mut Machine, a: &Arguments) -> Step<Word> {
    let (start, count) = (a[2].0 as u32, a[3].int().max(0) as u32);
    let bytes = m.heap.bytes(non_null(a[1])?).iter().skip(start as usize).take(count as usize);
    let hash = bytes.fold(a[0].int(), |hash, &byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    m.state.clock.steps += u64::from(count);
    done(hash)
}

/// Copies a range of UTF-16 units into a `char[]`, whose room the caller has checked.
pub fn copy_units(m: &mut Machine, a: &Arguments) -> Step<Word> {
    let (units, start, end, target) = (non_null(a[0])?, a[1].int(), a[2].int(), non_null(a[3])?);
    if start >= end {
        return done(());
    }
    let (count, length) = (end.wrapping_sub(start) as u32, m.heap.length(units) / 2);
    if start < 0 || end as u32 > length {
        let message = format!("Range [{start}, {start} + {count}) out of bounds for length {length}");
        return Err(Trap::raise("java/lang/StringIndexOutOfBoundsException", message));
    }
    m.heap.memory.copy(element_address(units, start as u32, 1), element_address(target, a[4].0 as u32, 1), 2 * count);
    m.charge_bytes(2 * count);
    done(())
}
