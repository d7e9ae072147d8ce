//! Mends Java that does not compile.
//!
//! Generators propose edits for one error at a time, each with a cost, and a beam search chains them until no error is
//! left.
//!
//! - A correction has been compiled, and has no errors.
//! - No edit drops what a statement did. One that has to invent meaning makes its correction a guess.
//! - Only the deadline can make two searches differ.

mod candidate;
mod draft;
mod fixes;
mod meaning;
mod oddness;
mod search;
mod spelling;
mod syntax;
mod text;
mod typing;

use std::time::Duration;

use darn_runner::{Error, Host, Program};
use darn_text::FileId;

/// A program that compiles, and that its author may have meant.
#[derive(Clone)]
pub struct Correction {
    pub program: Program,
    /// What was wrong, in plain words: one for each mistake. A mistake that was repeated is told once.
    pub sentences: Vec<String>,
    /// Twenty times the natural logarithm of the odds against these mistakes.
    pub cost: u32,
    /// Whether it invents meaning, or another correction means something else and is about as likely.
    pub is_guess: bool,
}

/// Up to `wanted` corrections that differ in meaning, cheapest first. A program without errors has none.
///
/// The search ends by itself, or when [`Host::now`] reaches the `deadline`.
pub async fn corrections(
    program: &Program,
    host: &dyn Host,
    may_change: &dyn Fn(FileId) -> bool,
    wanted: usize,
    deadline: Duration,
) -> Result<Vec<Correction>, Error> {
    let mut found = search::Search { host, may_change, deadline }.run(program).await?;
    found.truncate(wanted);
    Ok(found)
}
