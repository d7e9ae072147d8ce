//! The examples in static/examples, which are compiled into the page.

use darn_protocol::File;
use darn_share::Example;
use include_dir::{Dir, include_dir};

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../static/examples");

pub fn all() -> impl Iterator<Item = Example> {
    EXAMPLES.dirs().filter_map(|folder| {
        let file = |file: &include_dir::File| {
            let name = file.path().file_name()?.to_str()?;
            Some(
                file.contents_utf8()
                    .map_or(File::from_bytes(name, file.contents()), |text| File::from_text(name, text)),
            )
        };
        Example::new(folder.files().filter_map(file).collect()).ok()
    })
}

pub fn first() -> Example {
    all().next().expect("static/examples has a first example")
}
