//! The examples in static/examples, which are compiled into the page.

use darn_protocol::File;
use darn_share::Example;
use include_dir::{Dir, include_dir};

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../static/examples");

/// The first digit of a folder's name says which of these it belongs to.
const TOPICS: [&str; 8] = [
    "Repair a program",
    "Write Java",
    "Explore a run",
    "Draw and animate",
    "Threads",
    "From a bug report to the file",
    "Upgrade a Python library",
    "Exercises",
];

pub fn all() -> impl Iterator<Item = Example> {
    EXAMPLES.dirs().filter_map(read)
}

pub fn first() -> Example {
    all().next().expect("static/examples has a first example")
}

pub fn by_topic() -> impl Iterator<Item = (&'static str, Vec<Example>)> {
    let topics = TOPICS.into_iter().zip('0'..).map(|(topic, digit)| {
        let folders = EXAMPLES.dirs().filter(|folder| folder.path().to_string_lossy().starts_with(digit));
        (topic, folders.filter_map(read).collect::<Vec<_>>())
    });
    topics.filter(|(_, examples)| !examples.is_empty())
}

fn read(folder: &Dir) -> Option<Example> {
    let file = |file: &include_dir::File| {
        let name = &file.path().strip_prefix(folder.path()).ok()?.to_str()?.replace('\\', "/");
        Some(file.contents_utf8().map_or(File::from_bytes(name, file.contents()), |text| File::from_text(name, text)))
    };
    Example::new(files_within(folder).into_iter().filter_map(file).collect()).ok()
}

fn files_within<'d>(folder: &Dir<'d>) -> Vec<&'d include_dir::File<'d>> {
    folder.files().chain(folder.dirs().flat_map(files_within)).collect()
}
