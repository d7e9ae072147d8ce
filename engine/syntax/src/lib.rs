//! Java 25 text to a tree with spans.
//!
//! Parsing never fails: what cannot be read becomes an `Error` node and a diagnostic. No tree is deeper than
//! [`MAX_DEPTH`], so later passes may recurse freely.

pub mod ast;

/// The greatest depth of a tree. A link in a chain (`a + b + c`, `a.b().c()`, `else if`) counts once, and other nesting
/// four times.
pub const MAX_DEPTH: u32 = 1000;
