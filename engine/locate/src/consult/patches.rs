//! Has a model propose patches for a failing run. It is for repair to find out whether they are any good.

use darn_protocol::locate::{FailingRun, Round};
use darn_protocol::{Change, Location, Locator, Mismatch, Observed, Proposal};
use darn_text::{SourceFile, Span};
use serde::Deserialize;

use super::excerpts::{Excerpts, excerpts, suspects};
use super::{any_text, list, object, text};
use crate::Error;
use crate::corpus::Corpus;
use crate::kinds::ends_with;
use crate::lexical::Evidence;
use crate::model::{Client, Question, Room, clipped, one_line};

const MOST_PATCHES: usize = 3;
const MOST_FAILURES: usize = 3;
const MOST_BYTES_OF_A_TRACE: usize = 1500;
const MOST_BYTES_OF_A_LINE: usize = 400;
/// The last so many are recalled.
const MOST_ROUNDS: usize = 3;

#[derive(Deserialize)]
struct Proposed {
    patches: Vec<Draft>,
}

#[derive(Deserialize)]
struct Draft {
    description: String,
    edits: Vec<Replacement>,
}

#[derive(Deserialize)]
struct Replacement {
    file: String,
    old: String,
    new: String,
}

pub async fn propose(
    corpus: &Corpus,
    evidence: &Evidence<'_>,
    report: &str,
    run: &FailingRun,
    client: &Client<'_>,
) -> Result<Vec<Proposal>, Error> {
    client.announce("Asking for patches".into());
    let attempt = async |room| client.ask(&question(corpus, evidence, report, run, room).0).await;
    let Proposed { patches } = client.fitting(attempt).await.map_err(|fault| fault.explain(client.model))?;
    let model = &client.model.name;
    let proposal = |Draft { description, edits }: Draft| {
        let changes = edits.iter().map(|edit| change(corpus, edit)).collect::<Option<Vec<_>>>()?;
        (!changes.is_empty()).then(|| Proposal {
            model: model.clone(),
            description: one_line(&description, 300),
            changes,
        })
    };
    let proposals: Vec<Proposal> = patches.into_iter().filter_map(proposal).take(MOST_PATCHES).collect();
    if proposals.is_empty() {
        return Err(Error(format!("{model} proposed no patch that fits the files as they are.")));
    }
    Ok(proposals)
}

pub fn question(
    corpus: &Corpus,
    evidence: &Evidence,
    report: &str,
    run: &FailingRun,
    room: Room,
) -> (Question, Vec<usize>) {
    let failing = || run.tests.tests.iter().filter(|test| test.verdict.is_failing()).take(MOST_FAILURES);
    let mut account = String::new();
    for test in failing() {
        let why = test.trace.as_ref().or(test.message.as_ref()).map_or("", |why| clipped(why, MOST_BYTES_OF_A_TRACE));
        let printed: String = test.output.iter().map(|output| clipped(&output.text, 300)).take(3).collect();
        account += &format!("{}.{} fails:\n{why}\n{printed}\n", test.class, test.name);
    }
    if let Some(main) = run.run.as_ref().filter(|_| account.is_empty()) {
        let printed: String = main.output.iter().map(|output| output.text.as_str()).collect();
        account += &format!("{}.main printed:\n{}\n{}\n", main.main, clipped(&printed, room.bytes / 8), main.ending);
    }
    let suspicious = || run.tests.suspicions.iter().map(|it| &it.location).filter(|at| !run.locked.contains(&at.path));
    suspicious().take(5).for_each(|place| account += &format!("Suspicious: {place}\n"));
    let is_public = |at: &Location| corpus.file_at(&at.path).is_some_and(|file| !corpus.files[file].is_private);
    // A value that has come through a private file may be a secret that no mask knows.
    let mismatch = run.mismatch.as_ref().filter(|mismatch| mismatch.sources.iter().all(is_public));
    account.extend(mismatch.map(provenance));
    run.locked.iter().for_each(|path| account += &format!("Do not change {path}.\n"));
    if !report.trim().is_empty() {
        account += &format!("\nBug report:\n{report}");
    }
    let earlier = String::from_iter(run.earlier.iter().rev().take(MOST_ROUNDS).map(recalled));
    let account = [clipped(&account, room.bytes / 3), clipped(&earlier, room.bytes / 6)].concat();

    let failures =
        failing().filter_map(|test| test.location.as_ref()).chain(run.run.iter().flat_map(|it| &it.location));
    let places =
        suspicious().take(1).chain(failures).chain(mismatch.iter().flat_map(|it| &it.sources)).chain(suspicious());
    let wanted = places.filter_map(|place| Some((corpus.file_at(&place.path)?, Some(place.clone()))));
    let Excerpts { text: code, files } =
        excerpts(corpus, wanted.chain(suspects(corpus, evidence)), room.bytes - account.len());
    let edit = object([("file", any_text()), ("old", any_text()), ("new", any_text())]);
    let patch = object([("description", text(200)), ("edits", list(edit, 5))]);
    let schema = object([("patches", list(patch, MOST_PATCHES))]);
    (Question { instructions: include_str!("../prompts/patch.txt"), material: code + &account, schema }, files)
}

/// The slice, and the values at its nearest statements.
fn provenance(Mismatch { sources, values, .. }: &Mismatch) -> String {
    let slice = Vec::from_iter(sources.iter().map(ToString::to_string)).join(", ");
    let slice =
        (!sources.is_empty()).then(|| format!("The wrong value depends on these lines, nearest first: {slice}\n"));
    let told = |Observed { location, variables }: &Observed| {
        format!("Just before {location} last ran: {}\n", clipped(variables, MOST_BYTES_OF_A_LINE))
    };
    slice.into_iter().chain(values.iter().map(told)).collect()
}

fn recalled(Round { proposals, rejections }: &Round) -> String {
    let mut text = String::from("\nYou proposed these before. Do not repeat them.\n");
    for (Proposal { changes, .. }, number) in proposals.iter().zip(1..) {
        for Change { location, text: new } in changes {
            text += &format!("Patch {number} wrote at {location}: {}\n", clipped(new, MOST_BYTES_OF_A_LINE));
        }
    }
    text.extend(rejections.iter().map(|why| format!("{}\n", clipped(why, MOST_BYTES_OF_A_LINE))));
    text
}

/// `None` unless there is one such file, not a private one, with the old text in it once.
fn change(corpus: &Corpus, Replacement { file, old, new }: &Replacement) -> Option<Change> {
    let mut named = (0..corpus.files.len()).filter(|&it| ends_with(&corpus.files[it].analysis.path, file));
    let file = corpus.file_at(file).or(named.next().filter(|_| named.next().is_none()))?;
    let source = Some(&corpus.files[file]).filter(|source| !source.is_private)?;
    let (path, text) = (&source.analysis.path, &source.analysis.text);
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let restyled =
        |code: &str| code.replace(|c: char| c.is_control() && !"\n\t".contains(c), "").replace('\n', line_end);
    let old = restyled(old);
    let start = text.find(&old).filter(|&start| !old.is_empty() && text.rfind(&old) == Some(start))?;
    let locator = Locator::new(&SourceFile { path: path.as_str().into(), text: text.clone() });
    Some(Change {
        location: locator.location(Span::new(start as u32, (start + old.len()) as u32)),
        text: restyled(new),
    })
}
