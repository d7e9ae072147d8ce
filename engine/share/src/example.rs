//! The examples of static/examples. Each is a folder of files and an `about.txt`, which docs/page.md describes.

use darn_protocol::{File, Settings, Workspace};
use serde_json::{Map, Value};

use crate::{Snapshot, View};

const ABOUT: &str = "about.txt";
const CLAIMS: [&str; 5] = ["prints", "fails", "ends", "mends", "migrates"];

#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    pub what_to_try: String,
    pub snapshot: Snapshot,
    /// What a test holds it to, as keys and values.
    pub claims: Vec<(String, String)>,
}

impl Example {
    pub fn new(mut files: Vec<File>) -> Result<Self, String> {
        let about = files.extract_if(.., |file| file.path == ABOUT).next().ok_or("it has no about.txt")?;
        let mut lines = about.text().into_iter().flat_map(|text| text.lines());
        let mut line = || lines.next().map(str::to_owned).ok_or("about.txt needs a title, what to try, and a file");
        let (title, what_to_try, first) = (line()?, line()?, line()?);
        if files.iter().all(|file| file.path != first) {
            return Err(format!("it has no {first}"));
        }
        files.sort_by_key(|file| file.path != first);

        let Ok(Value::Object(known)) = serde_json::to_value(Settings::default()) else { unreachable!("a struct") };
        let (mut settings, mut view, mut claims) = (Map::new(), View::default(), Vec::new());
        let mut report = Vec::new();
        for line in lines.filter(|line| !line.is_empty()) {
            match line.split_once(": ") {
                Some(("panel", name)) => view.panel = Some(name.into()),
                Some(("report", line)) => report.push(line),
                Some((key, value)) if CLAIMS.contains(&key) => claims.push((key.into(), value.into())),
                Some((key, value)) if known.contains_key(key) => {
                    let value = serde_json::from_str(value).map_err(|error| format!("{line}: {error}"))?;
                    settings.insert(key.into(), value);
                }
                _ => return Err(format!("about.txt has a line that means nothing: {line}")),
            }
        }
        let settings = serde_json::from_value(settings.into()).map_err(|error| error.to_string())?;
        let (workspace, bug_report) = (Workspace { files, settings }, report.join("\n"));
        let snapshot = Snapshot { title, bug_report, workspace, view, ..Snapshot::default() };
        Ok(Self { what_to_try, snapshot, claims })
    }
}
