//! Pictures of what a program shows, at whatever moment its VM stands.
//!
//! The overlay's `sun.awt.darn` draws straight into arrays of the heap, without double buffering. So a picture is only
//! a reading of the heap, and it can show half of a `paintComponent`. **Taking a picture never changes the run.**

mod png;
mod portrait;
mod read;

pub use png::png;
pub use portrait::{is_drawable, portrait};
pub use read::screen;
