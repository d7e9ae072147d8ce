//! The conversation between the page and its worker. Both come from one build, so it needs no version.

use serde::{Deserialize, Serialize};

use crate::{
    Output, Problem, RepairOptions, RepairProgress, RepairReport, RepairStatistics, RunReport, TestReport, TestResult,
    Workspace,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Message {
    Request(Box<Request>),
    /// A scout's word, for the search that is under way.
    Barren(Barren),
}

/// A request replaces the one before it, whose work is dropped.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    pub id: u32,
    pub task: Task,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Task {
    /// Compile, run the tests, and run `main`.
    Refresh(Workspace),
    Repair(Workspace, RepairOptions),
    /// Help with another worker's repair.
    Scout(Workspace, RepairOptions, Share),
    Stop,
}

/// One of `of` equal parts of a search. The worker that leads it has part 0.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Share {
    pub index: u32,
    pub of: u32,
}

/// A sketch in which a scout found nothing, and what that took.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Barren {
    pub sketch: Vec<u32>,
    pub statistics: RepairStatistics,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Reply {
    /// The worker has loaded, and listens.
    Ready,
    /// Sent often during long work, even with no events, so that the page can tell a busy worker from a stuck one.
    Events {
        request: u32,
        events: Vec<Event>,
    },
    Done {
        request: u32,
    },
    /// The request could not be carried out. The worker can take another.
    Refused {
        request: u32,
        reason: String,
    },
    /// The worker can take no more requests.
    Crashed {
        reason: String,
    },
}

/// News from a job, as it happens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    Checked {
        problems: Vec<Problem>,
        mains: Vec<String>,
    },
    /// More output from `main`.
    Printed(Output),
    Ran(Option<RunReport>),
    TestEnded(TestResult),
    Tested(TestReport),
    Repairing(RepairProgress),
    Repaired(RepairReport),
    Barren(Barren),
}
