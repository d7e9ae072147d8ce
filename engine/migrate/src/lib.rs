//! Finds the calls of a Python project that a library's upgrade breaks, and mends them (PCART).
//!
//! The project is read twice, once beside each version, so a call is matched by what it reaches and not by how it is
//! spelt. What it reaches in the two is then compared, argument by argument.
//!
//! - No Python runs here, and there is no I/O. A host that has run the project hands in what it saw.
//! - A repair has been parsed again and bound to the new signature.
//! - What is assumed is said in the report. What cannot be decided is reported as unknown.

mod checker;
mod dependencies;
mod expression;
mod judge;
mod list;
mod matching;
mod moves;
mod release;
mod renames;
mod rewrite;
mod scopes;
mod signature;
mod site;
mod source;
mod target;
mod types;
mod world;

pub use crate::checker::{Checked, Upgrade};
pub use crate::dependencies::{Downloads, Wanted};

/// Why the input was refused, as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub String);
