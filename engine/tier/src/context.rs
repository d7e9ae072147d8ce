//! What compiled code and the engine tell each other, and how one compiled method calls another.
//!
//! A method takes the address of its frame, its *depth*, the fuel, and its first two registers. Other arguments are in the
//! frame. It gives its result and the fuel, or [`LEFT`] for the fuel if it has left. The depth counts the calls that may
//! still be nested. Its upper bits name the loop to begin in, if any.

use darn_vm::tier::{Addresses, ClassId, Hot, MethodId};

/// The browser's own stack holds this many frames, however large.
pub const MOST_DEPTH: u32 = 48;
pub const DEPTH_BITS: i32 = 8;
/// In registers. A method with more stays with the interpreter.
pub const LARGEST_FRAME: u32 = 96;

/// No true fuel is as low, since a safepoint comes first.
pub const LEFT: i64 = -(1 << 31);

/// These are set in the program counter at which code leaves.
pub const AT_SAFEPOINT: u32 = 1 << 31;
/// The instruction had not been linked when it was compiled.
pub const UNLINKED: u32 = 1 << 30;

#[repr(C)]
pub struct Context {
    pub machine: Addresses,
    /// By method, a `u32`: the place of its function in the table, or zero.
    pub functions: usize,
    /// The address of the [`Hot`](darn_vm::tier::Hot) that is being run.
    pub hot: usize,
    /// These three are written by the innermost method that leaves.
    pub fuel: i64,
    pub depth: u32,
    /// The method that its module was made for.
    pub root: u32,
    /// By depth, for each method that has left: its program counter, and its frame's address.
    pub frames: [[u32; 2]; MOST_DEPTH as usize + 1],
}

impl Context {
    pub fn new() -> Self {
        let frames = [[0; 2]; MOST_DEPTH as usize + 1];
        Self { machine: Addresses::default(), functions: 0, hot: 0, fuel: 0, depth: 0, root: 0, frames }
    }
}

/// What compiled code can call in the engine. Each gives a negative number if the interpreter must do the instruction.
pub type Helper = extern "C" fn(&Context, u32, u32) -> i64;

#[allow(unsafe_code)]
fn with_hot(context: &Context, help: impl FnOnce(&mut Hot) -> Option<i64>) -> i64 {
    // SAFETY: compiled code runs only within `WasmTier::enter`, which has lent this its `Hot` for that time.
    help(unsafe { &mut *std::ptr::with_exposed_provenance_mut::<Hot>(context.hot) }).unwrap_or(-1)
}

/// Gives the steps that the native has taken.
pub extern "C" fn run_leaf(context: &Context, method: u32, frame: u32) -> i64 {
    let base = (frame as usize - context.machine.registers) / 8;
    with_hot(context, |hot| hot.run_leaf(MethodId(method), base).map(|steps| steps as i64))
}

pub extern "C" fn allocate(context: &Context, class: u32, size: u32) -> i64 {
    with_hot(context, |hot| hot.allocate(ClassId(class), size).map(|object| object.number().into()))
}
