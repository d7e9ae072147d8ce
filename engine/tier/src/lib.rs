//! The second tier: compiles the VM's hot methods to WebAssembly, which runs in the engine's own memory. So it serves
//! only a host that is WebAssembly itself.
//!
//! - **No run can tell which tier ran it.** Compiled code charges the same steps, and stops at the same safepoints.
//! - **It does only what is usual.** At anything else it writes its registers to the frame and *leaves*, and the
//!   interpreter does that instruction. So it throws nothing and collects nothing.
//!   Of the engine it calls only the allocator, the monitors and simple natives.
//! - **It nests only so deeply**, whatever the program does. A deeper call leaves too.
//! - **It touches only the heap and the frames**, even if the program is ill-typed.

mod context;
mod function;
mod heat;
mod helpers;
mod module;
mod plan;
mod tier;

pub use tier::{Eagerness, Loaded, Loader, WasmTier};
