//! The knowledge base in a folder.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use darn_api::Error;
use darn_locate::{Addition, addition};
use darn_protocol::File;
use darn_protocol::locate::Entry;
use walkdir::WalkDir;

pub struct Shelf(pub PathBuf);

impl Shelf {
    pub fn read(&self) -> Result<Vec<File>, Error> {
        if !self.0.is_dir() {
            return Err(Error::Refused(format!("{} is not a folder. If it is a zip, unpack it.", self.0.display())));
        }
        let mut files = Vec::new();
        for entry in WalkDir::new(&self.0) {
            let entry =
                entry.map_err(|error| Error::Refused(format!("{} cannot be read: {error}.", self.0.display())))?;
            let path = entry.path().to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            if entry.file_type().is_file() && (path.ends_with(".txt") || path.ends_with(".jsonl")) {
                files.push(File::from_bytes(&path, &crate::files::read(entry.path())?));
            }
        }
        Ok(files)
    }

    pub fn write(&self, files: &[File]) -> Result<(), Error> {
        files.iter().try_for_each(|file| self.put(file)).map_err(|error| self.unwritable(error))
    }

    pub fn add(&self, entry: &Entry) -> Result<(), Error> {
        let Addition { file, manifest, line } = addition(entry);
        let append = || fs::OpenOptions::new().append(true).open(self.0.join(&manifest))?.write_all(line.as_bytes());
        self.put(&file).and_then(|()| append()).map_err(|error| self.unwritable(error))
    }

    /// A file is replaced in one step, so that an interruption leaves the old or the new.
    fn put(&self, file: &File) -> io::Result<()> {
        let (path, bytes) = (self.0.join(&file.path), file.bytes());
        if fs::read(&path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        let draft = path.with_extension("part");
        fs::create_dir_all(path.parent().unwrap_or(&self.0))?;
        fs::write(&draft, bytes)?;
        fs::rename(draft, path)
    }

    fn unwritable(&self, error: io::Error) -> Error {
        Error::Refused(format!("{} cannot be written: {error}.", self.0.display()))
    }
}
