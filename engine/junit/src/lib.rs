//! JUnit 3, 4 and Jupiter: discovery, lifecycle, verdicts and coverage.
//!
//! Assertions, annotations and rules are JUnit's own jars. Its launchers are not used: they take seconds to start, and
//! cannot stop between tests. Discovery reads class files and runs nothing. It writes plans for a small Java harness
//! (`harness/`), which calls the tests.
//!
//! Each top-level class starts from a fresh VM. Within one, tests share statics and run in JUnit's order.

mod discovery;
mod harness;
mod invocation;
mod job;
mod plan;
mod run;
mod spectrum;
mod threads;

pub use discovery::{Suite, matches};
pub use harness::failure;
pub use job::{Selection, SuiteRun, TestJob};
pub use run::{Executed, run};
pub use spectrum::{Ranked, rank};
pub use threads::uncaught;
