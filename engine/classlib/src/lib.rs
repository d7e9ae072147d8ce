//! The classes that a program can use but did not write: the JDK's, JUnit's and those of its own jars.
//!
//! A [`Library`] knows every name from the start, but may get the bytes later, a [pack](Pack) at a time. It does no
//! I/O: it tells which packs a query has missed, and the runner fetches them.

pub mod archive;
mod class_file;
mod library;
mod pack;
pub mod readings;
pub mod spans;

pub use bytes::Bytes;
pub use class_file::ClassFile;
pub use library::{Library, Lookup, MissingPacks, PackId};
pub use pack::{Pack, PackEntry, PackError};
