//! What a consultation would send, reckoned from the very questions that it would ask.

use std::collections::BTreeSet;

use darn_protocol::counted;
use darn_protocol::locate::{Consultation, Model, Purpose, Shipment};

use super::choice::{Ballot, TOKENS_PER_PICK};
use super::search::{MOST_DIRECTORIES, MOST_FILES, repositories, routed};
use super::{Library, patches, summaries, test};
use crate::Error;
use crate::corpus::{Corpus, Node};
use crate::lexical::Evidence;
use crate::model::{Question, Room};
use crate::ranking::Opinions;

const TOKENS_PER_SUMMARY: u32 = 120;
const TOKENS_OF_CODE: u32 = 500;

pub fn plan(library: Library, evidence: &Evidence, consultation: &Consultation) -> Result<Vec<Shipment>, Error> {
    let Consultation { purpose, report, models } = consultation;
    let (corpus, writer) = (library.corpus, &models[0]);
    let room = Room::new(writer.context_tokens);
    Ok(match purpose {
        Purpose::Summarise => Vec::from_iter(of_summaries(library, writer)),
        Purpose::Search { summarise, repositories } => {
            // The models have yet to route, so the words stand in for them.
            let likely = routed(corpus, &Opinions::default().routes(corpus, evidence), *repositories as usize);
            let summaries = summarise.then(|| of_summaries(library, writer)).flatten();
            let searches = models.iter().map(|model| {
                let files = quoted_files(library, model);
                Shipment {
                    contents: ranked_contents(files.len(), *summarise),
                    files,
                    ..of_search(library, report, &likely, model)
                }
            });
            summaries.into_iter().chain(searches).collect()
        }
        Purpose::DraftTest => {
            let (question, files) = test::question(corpus, evidence, report, test::subject(corpus, evidence)?, room);
            vec![of_code(corpus, writer, "the report", &question, files)]
        }
        Purpose::Patch(run) => {
            let (question, files) = patches::question(corpus, evidence, report, run, room);
            vec![of_code(
                corpus,
                writer,
                "the failing run with its output and its variables, earlier patches, any report,",
                &question,
                files,
            )]
        }
    })
}

fn of_summaries(library: Library, model: &Model) -> Option<Shipment> {
    let (corpus, mut shipment) = (library.corpus, empty(model));
    for node in summaries::pending(library) {
        add(&mut shipment, &summaries::question(library, node, Room::new(model.context_tokens)), TOKENS_PER_SUMMARY);
        shipment.files.extend(match node {
            Node::File(_) => Some(corpus.place(node)),
            Node::Directory(_) => None,
            Node::Repository(repository) => corpus.repositories[repository].readme.as_ref().map(|it| it.0.clone()),
        });
    }
    let files = counted(shipment.files.len() as u64, "file", "files");
    shipment.contents = format!("the text of {files} and the names of the others, to be summarised");
    (shipment.calls > 0).then_some(shipment)
}

/// The files that a search may quote to this model, since summaries that no model wrote are drawn from their text.
fn quoted_files(Library { corpus, knowledge }: Library, model: &Model) -> Vec<String> {
    let has_a_say = |node| model.weight_in(&corpus.repositories[corpus.repository_of(node)].name) > 0.0;
    let path = |&file: &usize| corpus.files[file].analysis.path.clone();
    let mut paths = BTreeSet::new();
    for node in corpus.nodes().filter(|&node| knowledge.by_model(corpus.hash(node)).is_none()) {
        match node {
            Node::Repository(index) => paths.extend(corpus.repositories[index].readme.iter().map(|it| it.0.clone())),
            _ if !has_a_say(node) => {}
            Node::Directory(directory) => paths.extend(corpus.directories[directory].files.iter().map(path)),
            Node::File(file) => _ = paths.insert(path(&file)),
        }
    }
    paths.into_iter().collect()
}

fn ranked_contents(quoted_files: usize, is_summarised_first: bool) -> String {
    let always = "the report, and the files' names and summaries, to be ranked";
    let files = counted(quoted_files as u64, "file", "files");
    let quotes = format!("source text from {files} (names, comments and first lines)");
    match quoted_files {
        0 => always.into(),
        _ if is_summarised_first => format!("{always}; and wherever summarising fails, {quotes}"),
        _ => format!("{always}; and in place of missing summaries, {quotes}"),
    }
}

fn of_search(library: Library, report: &str, likely: &[usize], model: &Model) -> Shipment {
    let (corpus, room) = (library.corpus, Room::new(model.context_tokens));
    let mut shipment = empty(model);
    let mut choose = |ballot: &Ballot, mut candidates: Vec<Node>, most: usize| {
        loop {
            let heats = ballot.heats(&candidates);
            let is_final = heats.len() == 1;
            let mut winners = Vec::new();
            for heat in heats {
                let picks = most.min(if is_final { heat.len() } else { heat.len() / 2 }).max(1);
                add(&mut shipment, &ballot.question(heat, picks), picks as u32 * TOKENS_PER_PICK);
                winners.extend(heat.iter().take(picks));
            }
            if is_final {
                return;
            }
            candidates = winners;
        }
    };
    if repositories(corpus).len() > 1 {
        choose(&Ballot::new(library, room, None, report), repositories(corpus), likely.len());
    }
    for &repository in likely.iter().filter(|&&it| model.weight_in(&corpus.repositories[it].name) > 0.0) {
        let ballot = Ballot::new(library, room, Some(repository), report);
        let directories = &corpus.repositories[repository].directories;
        let mut files: Vec<Node> = corpus.files_in(repository).map(Node::File).collect();
        if directories.len() > 1 && ballot.heats(&files).len() > 1 {
            choose(&ballot, directories.iter().copied().map(Node::Directory).collect(), MOST_DIRECTORIES);
            files.truncate((files.len() * MOST_DIRECTORIES).div_ceil(directories.len()));
        }
        choose(&ballot, files, MOST_FILES);
    }
    shipment
}

fn of_code(corpus: &Corpus, model: &Model, beside: &str, question: &Question, files: Vec<usize>) -> Shipment {
    let contents = format!("{beside} and the text of {}", counted(files.len() as u64, "file", "files"));
    let files = files.into_iter().map(|file| corpus.place(Node::File(file))).collect();
    let mut shipment = Shipment { contents, files, ..empty(model) };
    add(&mut shipment, question, TOKENS_OF_CODE);
    shipment
}

fn empty(model: &Model) -> Shipment {
    Shipment {
        model: model.name.clone(),
        endpoint: model.url(),
        contents: String::new(),
        files: Vec::new(),
        calls: 0,
        tokens_sent: 0,
        tokens_received: 0,
    }
}

fn add(shipment: &mut Shipment, question: &Question, reply_tokens: u32) {
    shipment.calls += 1;
    shipment.tokens_sent += question.tokens();
    shipment.tokens_received += u64::from(reply_tokens);
}
