//! The examples in static/examples. Each is a folder of files, and an `about.txt` with a title line, a line on what to
//! try, and the name of the file to show first.

use darn_protocol::{File, Workspace};
use include_dir::{Dir, include_dir};

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../static/examples");
const ABOUT: &str = "about.txt";

#[derive(Clone, Copy)]
pub struct Example {
    pub title: &'static str,
    pub what_to_try: &'static str,
    first_file: &'static str,
    folder: &'static Dir<'static>,
}

impl Example {
    pub fn all() -> impl Iterator<Item = Self> {
        EXAMPLES.dirs().filter_map(|folder| {
            let mut about = folder.get_file(folder.path().join(ABOUT))?.contents_utf8()?.lines();
            Some(Self { title: about.next()?, what_to_try: about.next()?, first_file: about.next()?, folder })
        })
    }

    pub fn workspace(self) -> Workspace {
        let file =
            |file: &include_dir::File| Some(File::from_text(file.path().file_name()?.to_str()?, file.contents_utf8()?));
        let mut files: Vec<File> = self.folder.files().filter_map(file).filter(|file| file.path != ABOUT).collect();
        files.sort_by_key(|file| file.path != self.first_file);
        Workspace { files, ..Workspace::default() }
    }
}
