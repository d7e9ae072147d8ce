//! Finds each learner's files in what a course system exports. docs/exercises.md lists the layouts.

use std::collections::BTreeMap;

use darn_protocol::{Exercise, File, Import, LeftOut, Submission};
use darn_runner::Error;
use darn_share::{Snapshot, link};

use super::assembly::name_of;
use crate::import::{admit, unpack, unpack_within};

const MOST_SUBMISSIONS: usize = 5000;
/// What one submission may hold, once it is unpacked, and what its sources may.
const MOST_BYTES: u64 = 16 << 20;
const MOST_SOURCE_BYTES: usize = 512 << 10;
const MOST_FILES: usize = 500;
/// A larger file that is no source is left out.
const LARGEST_DATA: usize = 256 << 10;

/// How the files end that course systems add to an export.
const LISTINGS: [&str; 7] = [".csv", ".tsv", ".xlsx", ".html", ".xml", ".yml", ".json"];

/// By name. `wanted` are the names of the sources that a learner is to write.
pub fn submissions(mut files: Vec<File>, wanted: &[&str]) -> Result<Vec<Submission>, Error> {
    if let [only] = &files[..]
        && is_zip(&only.path)
    {
        let (whole, stem) = (unpack(&only.path, only.contents.as_bytes())?.files, stem(name_of(&only.path)).to_owned());
        files = Vec::from_iter(whole.into_iter().map(|file| File { path: format!("{stem}/{}", file.path), ..file }));
    }
    LeftOut::default().sweep(&mut files, |file| &file.path);
    while let Some(folder) = wrapping_folder(&files, wanted) {
        files.iter_mut().for_each(|file| file.path.replace_range(..folder.len(), ""));
    }
    let mut owners = BTreeMap::<(String, String), Vec<File>>::new();
    for file in files.into_iter().filter(|file| !file.path.starts_with('.')) {
        if let Some(Owner { key, name, path }) = owner(&file) {
            owners.entry((name, key)).or_default().push(File { path, ..file });
        }
    }
    match owners.len() {
        0 => {
            Err(Error::Refused("No submissions were found: there is no folder, zip, Java source or Darn file.".into()))
        }
        count if count > MOST_SUBMISSIONS => {
            Err(Error::Refused(format!("There are {count} submissions, and the limit is {MOST_SUBMISSIONS}.")))
        }
        _ => Ok(named_apart(owners.into_iter().map(|((name, _), files)| opened(name, files)).collect())),
    }
}

fn is_zip(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(".zip")
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// One that holds all files, unless it is itself what one learner has written.
fn wrapping_folder(files: &[File], wanted: &[&str]) -> Option<String> {
    let folder = files.first()?.path.split_inclusive('/').next().filter(|it| it.ends_with('/'))?;
    let inside = files.iter().map(|file| file.path.strip_prefix(folder)).collect::<Option<Vec<_>>>()?;
    let is_project = inside.iter().any(|path| wanted.contains(path) || path.starts_with("src/"));
    (!is_project && !folder.contains("_assignsubmission_")).then(|| folder.into())
}

struct Owner {
    /// Tells namesakes apart.
    key: String,
    name: String,
    /// Of the file, within the submission.
    path: String,
}

/// `None` for a loose file that is nobody's work, such as a list of the class.
fn owner(file: &File) -> Option<Owner> {
    let owned =
        |key: &str, name: &str, path: &str| Some(Owner { key: key.into(), name: name.into(), path: path.into() });
    let is_number = |part: &&str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    if let Some((folder, path)) = file.path.split_once('/') {
        // Moodle: Ada Lovelace_1234_assignsubmission_file/
        let learner = folder.split_once("_assignsubmission_").map(|it| it.0);
        return owned(
            learner.unwrap_or(folder),
            learner.and_then(|it| it.rsplit_once('_')).map_or(folder, |it| it.0),
            path,
        );
    }
    let parts = Vec::from_iter(file.path.split('_'));
    let rest = |from: usize| parts[from..].join("_");
    if let Some(at) = parts
        .iter()
        .position(|part| matches!(*part, "attempt" | "assignsubmission"))
        .filter(|&at| at >= 2 && at + 1 < parts.len())
    {
        // Blackboard: Homework_ada_attempt_2026-01-31-09-30-00_Main.java. Moodle without folders: Ada_1234_assignsubmission_file_Main.java
        let name = if parts[at] == "attempt" { parts[at - 1].into() } else { parts[..at - 1].join("_") };
        let path = if at + 2 < parts.len() { rest(at + 2) } else { file.path.clone() };
        return owned(&parts[..at].join("_"), &name, &path);
    }
    let id = 1 + usize::from(parts.get(1) == Some(&"LATE"));
    if parts.len() > id + 1
        && is_number(&parts[id])
        && (parts.len() > id + 2 && is_number(&parts[id + 1]) || file.path.ends_with(".html"))
    {
        // Canvas: lovelaceada_1234_56789_Main-1.java, or lovelaceada_1234_link.html
        return owned(parts[id], parts[0], &rest((id + 2).min(parts.len() - 1)));
    }
    let is_listing = LISTINGS.iter().any(|ending| file.path.to_ascii_lowercase().ends_with(ending));
    owned(&file.path, stem(&file.path), &file.path).filter(|_| !is_listing || linked(file).is_some())
}

/// The fragment of the first link to Darn in a text.
fn linked(file: &File) -> Option<&str> {
    let text = str::from_utf8(file.contents.as_bytes()).ok().filter(|_| !file.path.ends_with(".java"))?;
    let is_link = |rest: &&str| {
        rest.strip_prefix('v').is_some_and(|it| it.split('.').take(2).all(|it| it.parse::<u32>().is_ok()))
    };
    text.split('#').skip(1).find(is_link)
}

fn opened(name: String, files: Vec<File>) -> Submission {
    let is_anonymous = matches!(&files[..], [only] if stem(&only.path) == name);
    match contents(files) {
        Ok((learner, files)) => {
            Submission { name: learner.filter(|_| is_anonymous).unwrap_or(name), files, trouble: None }
        }
        Err(why) => Submission { name, files: Vec::new(), trouble: Some(why) },
    }
}

/// The decoded files, and the name that a Darn file has for its learner. The error is a sentence.
fn contents(handed: Vec<File>) -> Result<(Option<String>, Vec<File>), String> {
    let mut files = Vec::new();
    for file in handed {
        match is_zip(&file.path) {
            true => files.extend(
                unpack_within(&file.path, file.contents.as_bytes(), MOST_BYTES).map_err(|it| it.to_string())?.files,
            ),
            false => files.push(file),
        }
    }
    for file in &mut files {
        // An editor may have changed or added an ending.
        let name = file.path.to_ascii_lowercase();
        if let Some(stem) = name.strip_suffix(".java").or(name.strip_suffix(".java.txt")) {
            file.path.replace_range(stem.len().., ".java");
        }
    }
    let mut learner = None;
    let snapshot = files.iter().find_map(|file| match linked(file) {
        _ if file.path.ends_with(Snapshot::EXTENSION) => {
            Some((&file.path, Snapshot::from_json(file.contents.as_bytes())))
        }
        fragment => Some((&file.path, link::decode(fragment?))),
    });
    if let Some((path, snapshot)) = snapshot.filter(|_| !files.iter().any(File::is_java_source)) {
        let inside = snapshot.map_err(|error| format!("{path} {error}."))?.workspace.files;
        learner = Exercise::read(&inside)?.and_then(|exercise| exercise.learner).filter(|name| !name.trim().is_empty());
        files = inside;
    }
    LeftOut::default().sweep(&mut files, |file| &file.path);
    let size = |file: &File| file.contents.as_bytes().len();
    files.retain(|it| {
        !it.is_hidden() && !Exercise::is_apparatus(&it.path) && (it.is_java_source() || size(it) <= LARGEST_DATA)
    });
    let sources: usize = files.iter().filter(|file| file.is_java_source()).map(size).sum();
    if sources > MOST_SOURCE_BYTES {
        return Err(format!(
            "It is too large: its sources have {} kB, and the limit is {}.",
            sources >> 10,
            MOST_SOURCE_BYTES >> 10
        ));
    } else if files.len() > MOST_FILES {
        return Err(format!("It is too large: it has {} files, and the limit is {MOST_FILES}.", files.len()));
    }
    Ok((learner, admit(Import { files, ..Import::default() }).map_err(|error| error.to_string())?.files))
}

/// In the order of their names, of which no two are the same.
fn named_apart(mut submissions: Vec<Submission>) -> Vec<Submission> {
    submissions.sort_by_key(|submission| submission.name.to_lowercase());
    let names = Vec::from_iter(darn_protocol::distinct_names(submissions.iter().map(|it| &*it.name)));
    submissions.into_iter().zip(names).map(|(submission, name)| Submission { name, ..submission }).collect()
}
