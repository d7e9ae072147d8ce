use serde::{Deserialize, Serialize};

use crate::{Change, Location, Suspicion};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RepairOptions {
    /// A glob over `package.Class.method` that chooses the tests.
    pub tests: Option<String>,
    /// Wall time cuts the search short, but never changes its order.
    pub budget_seconds: u32,
    /// How many of the most suspicious statements are searched.
    pub statements: u32,
    /// The search ends once it has this many patches.
    pub patches: u32,
    /// How many schemas may be combined at one place.
    pub schemas: u32,
}

impl Default for RepairOptions {
    fn default() -> Self {
        Self { tests: None, budget_seconds: 30, statements: 50, patches: 3, schemas: 2 }
    }
}

/// An edit that has been compiled as plain source and has passed the tests.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Patch {
    /// One plain sentence.
    pub description: String,
    pub changes: Vec<Change>,
    /// A unified diff for `patch -p1`.
    pub diff: String,
    /// The same diff, for drawing.
    pub lines: Vec<DiffLine>,
    /// Tests that ran out of work budget before the patch and still do.
    pub still_unfinished: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DiffLine {
    pub kind: DiffLineKind,
    /// The line's number in the text that has it: the old one, unless it is added.
    pub number: u32,
    /// The line's text in pieces, each marked `true` if it is what changed.
    pub pieces: Vec<(bool, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum DiffLineKind {
    Context,
    Removed,
    Added,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RepairStatistics {
    /// Sketches that the schemas made.
    pub sketches: u64,
    /// Sketches compiled.
    pub compiled: u64,
    /// Candidate patches that the compiled sketches stand for.
    pub space: u64,
    /// Candidate patches known to pass or to fail.
    pub decided: u64,
    /// Runs of a test that it took to decide them.
    pub executed: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RepairProgress {
    pub statistics: RepairStatistics,
    /// The statement being worked on, and its text with `??` for each hole.
    pub location: Option<Location>,
    pub sketch: String,
    pub patches: Vec<Patch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum RepairEnding {
    /// The search ran its course.
    Complete,
    OutOfTime,
    NothingFails,
    /// The program has compile errors.
    DoesNotCompile,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RepairReport {
    pub ending: RepairEnding,
    /// Best first.
    pub patches: Vec<Patch>,
    pub statistics: RepairStatistics,
    /// The statements that were searched, most suspicious first.
    pub suspicions: Vec<Suspicion>,
}
