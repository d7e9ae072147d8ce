//! What compiled code and the engine tell each other, and how one compiled method calls another.
//!
//! A method takes the address of its frame, its *depth*, the *fuel*, and its first two registers. Other arguments are in
//! the frame. It gives its result and the fuel, or [`LEFT`] for the fuel if it has left.
//!
//! | Of | Bits | Hold |
//! |---|---|---|
//! | the fuel | from [`TICK_BITS`] | the steps that are left, so that it is negative once a safepoint is due |
//! | | below | the ticks since the code was entered |
//! | the depth | from [`LABEL_SHIFT`] | the loop to begin in, if any |
//! | | from [`DEPTH_SHIFT`] | the calls that may still be nested |
//! | | [`IN_OLD_CALL`] | the side of the counters that the next tick raises |

use std::mem::offset_of;

use darn_vm::tier::{Addresses, Counter, Run};

/// The browser's own stack holds this many frames, however large.
pub const MOST_DEPTH: u32 = 63;
pub const IN_OLD_CALL: i32 = offset_of!(Counter, by_old_call) as i32;
pub const DEPTH_SHIFT: i32 = size_of::<Departure>().ilog2() as i32;
pub const LABEL_SHIFT: i32 = DEPTH_SHIFT + 6;
/// In registers. A method with more stays with the interpreter.
pub const LARGEST_FRAME: u32 = 256;

pub const TICK_BITS: i64 = 24;
/// Together these keep the ticks within their bits.
pub const MOST_FUEL: i64 = 1 << 19;
pub const MOST_PROBES_IN_A_ROW: usize = 24;
/// No true fuel has so many ticks.
pub const LEFT: i64 = -1;

/// These are set in the program counter at which code leaves.
pub const AT_SAFEPOINT: u32 = 1 << 31;
/// The instruction had not been linked when it was compiled.
pub const UNLINKED: u32 = 1 << 30;

/// A call that has left.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Departure {
    pub pc: u32,
    /// The ticks before its entry, or a negative number if compiled code has passed no such probe. Only a method that
    /// has probes writes it.
    pub opened: i32,
    /// [`LEFT`], except in the innermost.
    pub fuel: i64,
}

#[repr(C)]
pub struct Context {
    pub machine: Addresses,
    pub free: Run,
    /// By method, a `u32`: the place of its function in the table, or zero.
    pub functions: usize,
    /// The address of the [`Hot`](darn_vm::tier::Hot) that is being run.
    pub hot: usize,
    /// The method whose module has last left at an instruction that is [`UNLINKED`].
    pub root: u32,
    /// By depth.
    pub departures: [Departure; MOST_DEPTH as usize + 1],
}

impl Context {
    pub fn new() -> Self {
        let (machine, free, functions, hot, root) = Default::default();
        let departures = [Departure { pc: 0, opened: -1, fuel: 0 }; MOST_DEPTH as usize + 1];
        Self { machine, free, functions, hot, root, departures }
    }
}

pub fn ticks_of(fuel: i64) -> u32 {
    (fuel & ((1 << TICK_BITS) - 1)) as u32
}
