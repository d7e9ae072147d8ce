//! From a bug report to the file: the models to ask, the knowledge base, and the ranking.

mod model;
mod ranking;
mod requests;

use serde::{Deserialize, Serialize};

pub use self::model::{Dialect, Key, Model};
pub use self::ranking::{Mode, RankedDirectory, RankedFile, RankedMethod, RankedRepository, Ranking, Strategy};
pub use self::requests::{
    Answer, Codebase, Consult, ExportKnowledge, ImportKnowledge, ListSummaries, News, PlanConsultation, Remember,
    Search,
};
use crate::{Mismatch, Proposal, RunReport, TestReport, counted, grouped};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Level {
    Repository,
    Directory,
    File,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Summary {
    /// Of all that it was drawn from. It holds for whatever has this hash, wherever that lies.
    pub hash: String,
    pub text: String,
    /// The model that wrote it. `None` if it was drawn from names, comments and structure.
    pub model: Option<String>,
}

/// A repository, directory or file in the knowledge base.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Entry {
    pub repository: String,
    pub level: Level,
    /// From inside the repository.
    pub path: String,
    /// The same place, from inside the workspace.
    pub place: String,
    pub summary: Summary,
}

/// Something to ask of models.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Consultation {
    pub purpose: Purpose,
    pub report: String,
    /// All of them rank. The first also writes summaries, tests and patches.
    pub models: Vec<Model>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Purpose {
    /// Summarise whatever no model has.
    Summarise,
    /// Rank the files of the likeliest `repositories`, after summarising if `summarise` is set.
    Search {
        summarise: bool,
        repositories: u32,
    },
    DraftTest,
    Patch(Box<FailingRun>),
}

impl Purpose {
    /// How many repositories a search is routed to, unless the user says otherwise.
    pub const REPOSITORIES: u32 = 3;
}

/// What a model is shown when it is asked for a patch.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FailingRun {
    pub tests: TestReport,
    pub run: Option<RunReport>,
    pub locked: Vec<String>,
    /// Where the wrong value came from, and the variables there.
    pub mismatch: Option<Mismatch>,
    /// What the model has proposed before, the last round last.
    pub earlier: Vec<Round>,
}

/// Some patches of a model, and why none would do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    pub proposals: Vec<Proposal>,
    pub rejections: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub shipments: Vec<Shipment>,
    /// The private files and folders, each with the reason.
    pub withheld: Vec<String>,
}

/// What a consultation would send to one model. The numbers are estimates, and count no retries.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Shipment {
    pub model: String,
    pub endpoint: String,
    /// A phrase, such as "the report and the summaries".
    pub contents: String,
    /// The files whose own text is sent, whole or in part.
    pub files: Vec<String>,
    pub calls: u64,
    pub tokens_sent: u64,
    pub tokens_received: u64,
}

impl Shipment {
    pub fn sentence(&self) -> String {
        let Self { model, endpoint, contents, .. } = self;
        let (sent, received) = (grouped(self.tokens_sent), grouped(self.tokens_received));
        let calls = counted(self.calls, "call", "calls");
        format!(
            "To {model} at {endpoint}: {contents}. About {sent} tokens in {calls}, and {received} back beside any reasoning."
        )
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub doing: String,
    pub done: u32,
    /// 0 if it is not known.
    pub total: u32,
}

/// What came of importing a knowledge base.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Imported {
    pub summaries: Vec<Summary>,
    /// How many of them describe the files as they are now.
    pub current: u32,
    /// Summaries that came with no hash, and name nothing in the workspace.
    pub strays: Vec<String>,
}

impl Imported {
    pub fn sentence(&self) -> String {
        let read = counted(self.summaries.len() as u64, "summary", "summaries");
        let strays = match &self.strays[..] {
            [] => String::new(),
            [first, ..] => format!(" Left out, naming nothing here: {}, such as {first}.", self.strays.len()),
        };
        format!("Read {read}, {} for the files as they are now.{strays}", self.current)
    }
}
