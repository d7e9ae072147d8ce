//! One component a panel. A panel appears when it has something to say.

mod console;
mod diff;
mod expectation;
mod files;
mod header;
mod link;
mod problems;
mod repair;
mod sentence;
mod tests;

pub use console::Console;
pub use files::Files;
pub use header::Header;
pub use problems::Problems;
pub use repair::RepairPanel;
pub use tests::Tests;
