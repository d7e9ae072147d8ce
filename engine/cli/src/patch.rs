//! Prints a patch as a diff, and on request writes it to the files.

use std::path::Path;

use darn_api::Error;
use darn_protocol::{Change, Encoding, File};
use darn_text::diff;

use crate::terminal::print;

/// `root` is the folder of the files, or the one file.
pub fn deliver(root: &Path, files: &[File], changes: &[Change], applies: bool, json: bool) -> Result<(), Error> {
    for (file, patched) in files.iter().filter_map(|file| Some((file, file.changed(changes)?.bytes()))) {
        if !json {
            print(diff::unified(&file.path, &file.bytes(), &patched));
        }
        if applies {
            crate::files::write(&if root.is_dir() { root.join(&file.path) } else { root.into() }, &patched)?;
        } else if matches!(file.encoding, Encoding::Utf16 { .. }) {
            eprintln!("{} is in UTF-16, which few tools can patch. --apply writes it.", file.path);
        }
    }
    Ok(())
}
