//! Has a model summarise files, then directories from their files' summaries, then repositories.

use darn_protocol::locate::{Level, News, Progress, Summary};
use futures::StreamExt;
use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::{Library, object, text};
use crate::Error;
use crate::corpus::{Corpus, Node};
use crate::knowledge::{Knowledge, drawn};
use crate::model::{Client, Fault, Question, Room, clipped, one_line};

/// More of a file costs more than it adds to a few sentences. The outline still covers all of it.
const MOST_MATERIAL_BYTES: usize = 24_000;
const MOST_SUMMARY_BYTES: usize = 2000;
/// A model that fails this often in a row is not up to the job, and is not asked further.
const MOST_FAILURES_IN_A_ROW: u32 = 5;

#[derive(Deserialize)]
struct Written {
    summary: String,
}

/// What no model has summarised, with one node for each hash.
pub fn pending(Library { corpus, knowledge }: Library) -> Vec<Node> {
    let mut seen = FxHashSet::default();
    let is_pending = |&node: &Node| knowledge.by_model(corpus.hash(node)).is_none() && seen.insert(corpus.hash(node));
    corpus.nodes().filter(is_pending).collect()
}

/// Gives a warning for each summary that could not be had. Each that could is kept at once.
pub async fn summarise(corpus: &Corpus, knowledge: &mut Knowledge, client: &Client<'_>) -> Result<Vec<String>, Error> {
    let pending = pending(Library { corpus, knowledge });
    let knowledge = &std::cell::RefCell::new(knowledge);
    let mut progress = Progress { doing: "Summarising".into(), done: 0, total: pending.len() as u32 };
    let (mut warnings, mut failures) = (Vec::new(), 0);
    let write = async |node: Node| {
        let attempt = async |room| {
            let question = question(Library { corpus, knowledge: &knowledge.borrow() }, node, room);
            let summary = one_line(&client.ask::<Written>(&question).await?.summary, MOST_SUMMARY_BYTES);
            if summary.is_empty() { Err(Fault::Malformed) } else { Ok(summary) }
        };
        (node, client.fitting(attempt).await)
    };
    client.report(News::Progress(progress.clone()));
    for level in [Level::File, Level::Directory, Level::Repository] {
        let nodes = pending.iter().copied().filter(|node| node.level() == level);
        let mut answers = futures::stream::iter(nodes).map(&write).buffer_unordered(client.calls_at_once());
        while let Some((node, answer)) = answers.next().await {
            match answer {
                Ok(text) => {
                    let (hash, model) = (corpus.hash(node).into(), Some(client.model.name.clone()));
                    knowledge.borrow_mut().keep(Summary { hash, text, model });
                    client.report(News::Summarised(knowledge.borrow().entry(corpus, node)));
                    failures = 0;
                }
                Err(fault) if fault.is_lasting() || failures + 1 == MOST_FAILURES_IN_A_ROW => {
                    return Err(fault.explain(client.model));
                }
                Err(fault) => {
                    warnings.push(format!(
                        "{} was not summarised: {}",
                        corpus.label(node),
                        fault.explain(client.model)
                    ));
                    failures += 1;
                }
            }
            progress.done += 1;
            client.report(News::Progress(progress.clone()));
        }
    }
    Ok(warnings)
}

pub fn question(library: Library, node: Node, room: Room) -> Question {
    let (corpus, bytes) = (library.corpus, room.bytes.min(MOST_MATERIAL_BYTES));
    let name = corpus.label(node);
    let (instructions, material) = match node {
        Node::File(file) => {
            let analysis = &corpus.files[file].analysis;
            let code = &analysis.text[analysis.outline.start as usize..];
            let outline = match code.len() > bytes {
                true => format!("Outline: {}\n", clipped(&drawn::summary(corpus, node), bytes / 3)),
                false => String::new(),
            };
            (include_str!("../prompts/file.txt"), format!("File: {name}\n{outline}\n{}", clipped(code, bytes)))
        }
        Node::Directory(directory) => {
            let files = digest(library, corpus.directories[directory].files.iter().copied().map(Node::File), bytes);
            (include_str!("../prompts/directory.txt"), format!("Directory: {name}\n\n{files}"))
        }
        Node::Repository(index) => {
            let repository = &corpus.repositories[index];
            let readme = clipped(repository.readme.as_ref().map_or("None.", |(_, text)| text), bytes / 3);
            let directories = digest(library, repository.directories.iter().copied().map(Node::Directory), bytes / 3);
            let tree = Vec::from_iter(corpus.files_in(index).map(|file| corpus.path(Node::File(file)))).join("\n");
            let material =
                format!("Repository: {name}\n\nREADME:\n{readme}\n\nDirectories:\n{directories}\nTree:\n{tree}");
            (include_str!("../prompts/repository.txt"), material)
        }
    };
    Question { instructions, material: clipped(&material, bytes).into(), schema: object([("summary", text(500))]) }
}

/// A line for each, with an equal share of the room.
fn digest(library: Library, nodes: impl ExactSizeIterator<Item = Node>, bytes: usize) -> String {
    let share = bytes / nodes.len().max(1);
    let line = |node| {
        let name = library.corpus.label(node);
        format!("{name}: {}\n", one_line(&library.summary(node), share.saturating_sub(name.len() + 8)))
    };
    clipped(&nodes.map(line).collect::<String>(), bytes).into()
}
