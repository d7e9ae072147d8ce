//! The library that Darn ships: OpenJDK's classes under our overlay, JUnit's jars, and the test harness.
//!
//! The build script takes them from a JDK 25 and from Maven Central, so none of them is in the repository. The command
//! embeds the whole library; the site serves it in packs.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use darn_classlib::{Bytes, Library, Pack};

static PACK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/library.pack"));

/// Every file of the library.
pub fn pack() -> Pack {
    Pack::decode(Bytes::from_static(PACK)).expect("the build script wrote a valid pack")
}

pub fn library() -> Library {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::whole(pack()));
    LIBRARY.clone()
}

/// The home of the JDK that the library came from, which is the oracle in tests.
pub fn jdk() -> &'static Path {
    Path::new(env!("DARN_BUILD_JDK"))
}

/// The jars in the library, for compiling with the oracle.
pub fn jars() -> Vec<PathBuf> {
    std::env::split_paths(env!("DARN_SHIPPED_JARS")).collect()
}

/// JUnit's own launcher and engines, for running tests on the oracle.
pub fn junit_launcher() -> &'static Path {
    Path::new(env!("DARN_ORACLE_JARS"))
}
