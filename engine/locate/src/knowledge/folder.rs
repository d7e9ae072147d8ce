//! The knowledge base as files: the paper's layout, and beside it a manifest with each summary's hash and author.
//! docs/locate.md describes the format.

use std::collections::BTreeMap;

use darn_protocol::File;
use darn_protocol::locate::{Entry, Imported, Level, Summary};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::corpus::{Corpus, Node};
use crate::kinds::ends_with;

const VERSION: u64 = 1;
const SUFFIX: &str = "_summaries/";
const MANIFEST: &str = "darn.jsonl";
const PROJECT: &str = "project_summary.txt";
const DIRECTORIES: &str = "dir_summaries/";
const FILES: &str = "file_summaries/";
/// The directory that is a repository's own folder.
const TOP: &str = "_root";
/// The author of a summary that came with no manifest.
const UNKNOWN_MODEL: &str = "an unnamed model";

#[derive(Serialize, Deserialize)]
struct Header {
    #[serde(rename = "darnKnowledge")]
    version: u64,
}

/// A later line about a file replaces an earlier, so that a summary can be saved by appending.
#[derive(Serialize, Deserialize)]
struct Line {
    file: String,
    hash: String,
    model: Option<String>,
}

/// What saves one more summary in a folder that has been exported: write `file`, then append `line` to `manifest`.
pub struct Addition {
    pub file: File,
    pub manifest: String,
    pub line: String,
}

pub fn addition(Entry { repository, level, path, summary, .. }: &Entry) -> Addition {
    let name = name_for(*level, path);
    Addition {
        file: File::from_text(&format!("{repository}{SUFFIX}{name}"), &format!("{}\n", summary.text)),
        manifest: format!("{repository}{SUFFIX}{MANIFEST}"),
        line: json_line(&Line { file: name, hash: summary.hash.clone(), model: summary.model.clone() }),
    }
}

/// The manifests come last.
pub fn export(entries: impl Iterator<Item = Entry>) -> Vec<File> {
    let (mut files, mut manifests) = (Vec::new(), BTreeMap::new());
    for Addition { file, manifest, line } in entries.map(|entry| addition(&entry)) {
        files.push(file);
        *manifests.entry(manifest).or_insert_with(|| json_line(&Header { version: VERSION })) += &line;
    }
    files.extend(manifests.iter().map(|(path, text)| File::from_text(path, text)));
    files
}

pub fn is_knowledge(path: &str) -> bool {
    split(path).is_some()
}

/// Reads whatever among the files is part of a knowledge base.
pub fn import(files: &[File], corpus: &Corpus) -> Result<Imported, Error> {
    let mut folders: BTreeMap<&str, BTreeMap<&str, String>> = BTreeMap::new();
    for (file, (folder, name)) in files.iter().filter_map(|file| Some((file, split(&file.path)?))) {
        let text = String::from_utf8_lossy(&file.bytes()).trim_start_matches('\u{feff}').to_owned();
        folders.entry(folder).or_default().insert(name, text);
    }
    let mut imported = Imported::default();
    for (folder, texts) in &folders {
        match texts.get(MANIFEST) {
            Some(manifest) => {
                let lines = read_manifest(manifest).map_err(|why| Error(format!("{folder}{MANIFEST} {why}.")))?;
                let summary =
                    |Line { file, hash, model }| Some(Summary { hash, text: texts.get(&*file)?.trim().into(), model });
                imported.summaries.extend(lines.into_values().filter_map(summary));
            }
            None => adopt(folder, texts, corpus, &mut imported),
        }
    }
    let hashes: rustc_hash::FxHashSet<&str> = corpus.nodes().map(|node| corpus.hash(node)).collect();
    imported.current = imported.summaries.iter().filter(|summary| hashes.contains(&*summary.hash)).count() as u32;
    Ok(imported)
}

fn read_manifest(text: &str) -> Result<BTreeMap<String, Line>, String> {
    let mut lines = text.split_inclusive('\n').zip(1..).filter(|(line, _)| !line.trim().is_empty());
    match lines.next().and_then(|(line, _)| serde_json::from_str(line).ok()) {
        Some(Header { version: VERSION }) => {}
        Some(Header { version }) if version > VERSION => {
            return Err(format!("was made by a newer Darn, in version {version} of its format. Update Darn"));
        }
        _ => return Err("is damaged: its first line gives no version".into()),
    }
    let mut found = BTreeMap::new();
    for (text, number) in lines {
        match serde_json::from_str::<Line>(text) {
            Ok(line) => drop(found.insert(line.file.clone(), line)),
            // The writer was stopped in the middle of its last line.
            Err(_) if !text.ends_with('\n') => {}
            Err(_) => return Err(format!("is damaged in line {number}")),
        }
    }
    Ok(found)
}

/// The paper's own tool writes no hashes. Its summaries are taken to describe the files as they are now.
fn adopt(folder: &str, texts: &BTreeMap<&str, String>, corpus: &Corpus, imported: &mut Imported) {
    let name = folder.trim_end_matches('/').rsplit('/').next().unwrap_or_default().trim_end_matches("_summaries");
    let is_named = |it: &crate::corpus::Repository| it.name == name || ends_with(&it.root, name);
    let repository = corpus.repositories.iter().position(is_named).or((corpus.repositories.len() == 1).then_some(0));
    let nodes = corpus.nodes().filter(|&node| Some(corpus.repository_of(node)) == repository);
    let names: BTreeMap<String, Node> = nodes.map(|node| (name_for(node.level(), corpus.path(node)), node)).collect();
    for (&name, text) in texts {
        // It may leave out the folders above, as long as only one thing is meant.
        let abridged = || {
            let (kind, tail) = name.split_once('/')?;
            let mut fitting = names.iter().filter(|(full, _)| full.starts_with(kind) && ends_with(full, tail));
            fitting.next().filter(|_| fitting.next().is_none()).map(|(_, node)| node)
        };
        match names.get(name).or_else(abridged) {
            Some(&node) => imported.summaries.push(Summary {
                hash: corpus.hash(node).into(),
                text: text.trim().into(),
                model: Some(UNKNOWN_MODEL.into()),
            }),
            None => imported.strays.push(format!("{folder}{name}")),
        }
    }
}

/// One repository's folder, with its last slash, and the name inside it.
fn split(path: &str) -> Option<(&str, &str)> {
    let starts = [0].into_iter().chain(path.match_indices('/').map(|(slash, _)| slash + 1));
    starts.map(|start| path.split_at(start)).find(|(_, name)| {
        let is_below = (name.starts_with(FILES) || name.starts_with(DIRECTORIES)) && name.ends_with(".txt");
        is_below || [MANIFEST, PROJECT].contains(name)
    })
}

fn name_for(level: Level, path: &str) -> String {
    match (level, path) {
        (Level::Repository, _) => PROJECT.into(),
        (Level::Directory, "") => format!("{DIRECTORIES}{TOP}.txt"),
        // A directory that is really called so gains an underscore.
        (Level::Directory, _) if path.trim_end_matches('_') == TOP => format!("{DIRECTORIES}{path}_.txt"),
        (Level::Directory, _) => format!("{DIRECTORIES}{path}.txt"),
        (Level::File, _) => format!("{FILES}{path}.txt"),
    }
}

fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a manifest is plain data") + "\n"
}
