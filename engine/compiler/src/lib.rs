//! The Java compiler: sources in, class files and diagnostics out.
//!
//! It always produces a program. A statement with an error becomes a `throw` at that spot, and every class file passes
//! the JVM's verifier. It does no I/O, and the same sources give the same bytes.

mod bits;
mod checked;
mod classfile;
mod codegen;
mod compiler;
mod echoes;
mod flow;
mod problems;
mod variant;
mod warnings;

pub use compiler::{Compilation, Compiler};
pub use darn_classlib::ClassFile;
pub use darn_semantics::Options;
