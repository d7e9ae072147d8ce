//! A deterministic Java virtual machine with cheap checkpoints.
#![allow(unused, clippy::unimplemented)]

mod objects;
mod settings;
mod stop;
mod value;
mod vm;

pub use objects::Objects;
pub use settings::Settings;
pub use stop::{Covered, DefineError, Fault, StackFrame, Stop, Stream};
pub use value::{Argument, Ref, Value};
pub use vm::{Checkpoint, Vm};
