//! Darn's own files in a workspace: JSON with a version.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::File;

#[derive(Deserialize)]
struct Version {
    version: u32,
}

#[derive(Serialize)]
struct Versioned<'c, Contents> {
    version: u32,
    #[serde(flatten)]
    contents: &'c Contents,
}

/// `None` if there is no file with this path. The error is a sentence.
pub fn read<Contents: DeserializeOwned>(files: &[File], path: &str, version: u32) -> Result<Option<Contents>, String> {
    let Some(file) = files.iter().find(|file| file.path == path) else { return Ok(None) };
    let unreadable = |error| format!("{path} cannot be read: {error}.");
    let bytes = file.contents.as_bytes();
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    match serde_json::from_slice::<Version>(bytes).map_err(unreadable)?.version {
        own if own == version => serde_json::from_slice(bytes).map_err(unreadable),
        other => Err(format!("{path} is of version {other}, which this Darn cannot read.")),
    }
}

pub fn file(path: &str, version: u32, contents: &impl Serialize) -> File {
    let json = serde_json::to_string_pretty(&Versioned { version, contents }).expect("it is plain data");
    File::from_text(path, &(json + "\n"))
}
