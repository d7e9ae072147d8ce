//! The compiler's tests. HotSpot runs and verifies what it writes.

mod diagnostics;
mod editing;
mod harness;
mod limits;
mod programs;
mod properties;
mod repair;
mod warnings;
