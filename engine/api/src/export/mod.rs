//! A workspace on its way out. docs/formats.md describes what is written.

mod maven;
mod patch;

pub use maven::maven;
pub use patch::patch;
