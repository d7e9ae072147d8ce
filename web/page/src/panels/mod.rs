//! One component a panel. A panel appears when it has something to say.

mod banners;
mod canvas;
mod checks;
mod console;
mod console_text;
mod diff;
mod files;
mod find;
mod gestures;
mod header;
mod keys;
mod link;
mod problems;
mod repair;
mod run;
mod running;
mod sentence;
mod settings;
mod splitter;
mod tabs;
mod tests;
mod threads;
mod timeline;
mod transcript;
mod upgrade;

pub use banners::{Banners, SEVEN_DAYS};
pub use console::Console;
pub use files::Files;
pub use header::Header;
pub use problems::Problems;
pub use splitter::{Side, Splitter};
pub use tabs::Tabs;
pub use timeline::Timeline;
