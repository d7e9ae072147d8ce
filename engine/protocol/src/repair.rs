use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Change, Check, Explored, File, Location, Patch, Shortcuts, Suspicion};

/// With more sources than this, compiling them all or running all tests takes a while.
pub const LARGE_PROJECT: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RepairOptions {
    /// Globs over `package.Class.method`, with commas between them. It chooses the tests to mend. The others must only not be broken.
    pub tests: Option<String>,
    /// The user's word that a run which uses up the workspace's work budget is wrong, and not merely slow.
    pub should_end: bool,
    pub goal: Goal,
    /// If there are any, only statements that start within one of these are changed.
    pub within: Vec<Location>,
    /// The paths of files that must not change.
    pub locked: Vec<String>,
    /// Wall time cuts the search short, but never changes its order.
    pub budget_seconds: u32,
    /// How many of the most suspicious statements are searched.
    pub statements: u32,
    /// How many patches that behave differently are wanted, trusted or not.
    pub patches: u32,
    /// How many schemas may be combined at one place.
    pub schemas: u32,
    /// Where a bug report points. Such statements are searched sooner than coverage alone would have them.
    pub leads: Vec<Lead>,
    /// If there are any, these are validated, and nothing is searched.
    pub proposals: Vec<Proposal>,
    /// An edit of the user's own. The report says which test refutes it, or where it ranks.
    pub own_fix: Vec<Change>,
    pub shortcuts: Shortcuts,
    /// Whether progress tells of each sketch, with its candidates.
    pub shows_search: bool,
}

/// What a patch is for. Whatever passes already must go on passing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Goal {
    /// The tests and the checks pass. If there are none, `main` ends normally.
    #[default]
    Tests,
    /// The checks pass.
    Checks,
    /// `main` ends normally.
    Ending,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lead {
    pub location: Location,
    /// How strongly, up to 100.
    pub percent: u8,
}

/// A model's patch, which nothing has checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proposal {
    pub model: String,
    pub description: String,
    pub changes: Vec<Change>,
}

impl Default for RepairOptions {
    fn default() -> Self {
        Self {
            tests: None,
            should_end: false,
            goal: Goal::Tests,
            within: Vec::new(),
            locked: Vec::new(),
            budget_seconds: 30,
            statements: 200,
            patches: 1,
            schemas: 2,
            leads: Vec::new(),
            proposals: Vec::new(),
            own_fix: Vec::new(),
            shortcuts: Shortcuts::ALL,
            shows_search: false,
        }
    }
}

/// An input on which the likely patches disagree, or for which nobody has said what should come out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// One sentence, with code between backticks.
    pub text: String,
    /// The call, or what is typed.
    pub call: String,
    /// Any answer is this check, [expecting](Check::expecting) that result.
    pub check: Check,
    /// Likeliest first.
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    /// What the call gives, or the whole console.
    pub result: String,
    /// Just what sets it apart from the other answers.
    pub gist: String,
    /// The program's file of checks, with this answer in it.
    pub test: File,
}

/// The first thing that is not as expected.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mismatch {
    pub test: String,
    /// Absent if the run failed without a comparison.
    pub expected: Option<String>,
    pub actual: String,
    /// The statements that the wrong value came from, the last first.
    pub sources: Vec<Location>,
    /// At the nearest of those, as the failing run last came to them.
    #[serde(default)]
    pub values: Vec<Observed>,
}

/// An input on which a program does not do as its reference solution does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difference {
    /// It expects what the reference gives.
    pub check: Check,
    /// Which input, and how the program fails it. Code is between backticks.
    pub text: String,
}

/// The variables at a statement, just before it runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Observed {
    pub location: Location,
    /// Such as `low = 3, word = "ab"`.
    pub variables: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RepairStatistics {
    /// Sketches that the schemas made.
    pub sketches: u64,
    /// Sketches compiled.
    pub compiled: u64,
    /// The size of their space: the candidate patches that they stand for, each now known to pass or to fail.
    pub candidates: u64,
    /// Runs of a test that it took to decide them.
    pub executed: u64,
    /// The steps of those runs.
    #[serde(default)]
    pub steps: u64,
    /// Runs on inputs that no test has.
    #[serde(default)]
    pub probed: u64,
    /// The wall time of the tests' first run, which gives the coverage.
    pub first_run_millis: u64,
    /// The wall time of trying patches as plain source.
    pub validation_millis: u64,
}

impl std::ops::AddAssign for RepairStatistics {
    fn add_assign(&mut self, other: Self) {
        self.sketches += other.sketches;
        self.compiled += other.compiled;
        self.candidates = self.candidates.saturating_add(other.candidates);
        self.executed += other.executed;
        self.steps += other.steps;
        self.probed += other.probed;
        self.first_run_millis += other.first_run_millis;
        self.validation_millis += other.validation_millis;
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RepairProgress {
    pub statistics: RepairStatistics,
    /// The statement being worked on, and its text with `??` for each hole.
    pub location: Option<Location>,
    pub sketch: String,
    /// If the options ask for it: the sketch that has just been decided.
    pub explored: Option<Box<Explored>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum RepairEnding {
    /// The search ran its course.
    #[default]
    Complete,
    OutOfTime,
    NothingFails,
    /// The program has compile errors.
    DoesNotCompile,
    /// What fails lacks its input, or cannot read it.
    NeedsInput,
    /// What fails needs something that Darn lacks.
    Unsupported,
}

/// Why there is no patch, if there is none.
impl fmt::Display for RepairEnding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Complete => "None of the small changes that Darn knows makes every test pass.",
            Self::OutOfTime => "Time ran out before a change made every test pass.",
            Self::NothingFails => "Nothing fails, so there is nothing to repair.",
            Self::DoesNotCompile => "The program has errors that Darn cannot mend. Mend those first.",
            Self::NeedsInput => "The failure may come from the input, so Darn changes nothing.",
            Self::Unsupported => "The failure is no mistake in the program, so Darn changes nothing.",
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RepairReport {
    pub ending: RepairEnding,
    /// What keeps Darn from a patch: the input, a feature that it lacks, a lock, or a test of another program.
    pub obstacle: Option<String>,
    /// Best first. There are none unless the best is probably right.
    pub patches: Vec<Patch>,
    /// Patches that pass too, but that Darn does not trust. Best first.
    pub guesses: Vec<Patch>,
    pub question: Option<Question>,
    /// If nothing passes, and the program does not compile: a patch with which it at least does that.
    pub correction: Option<Patch>,
    /// Present if there is no patch.
    pub mismatch: Option<Mismatch>,
    /// The shortest, if there is a reference solution or an exercise's key.
    #[serde(default)]
    pub difference: Option<Difference>,
    pub statistics: RepairStatistics,
    /// The statements that were searched, most suspicious first.
    pub suspicions: Vec<Suspicion>,
    /// For each proposal that did not become a patch, a sentence that says why.
    pub rejections: Vec<String>,
    /// What has become of the user's own fix, in a sentence or two.
    #[serde(default, rename = "ownFix")]
    pub own_fix: Option<String>,
}

impl RepairReport {
    /// Whether there was something to mend, and no patch that Darn trusts.
    pub fn is_at_a_loss(&self) -> bool {
        self.patches.is_empty() && matches!(self.ending, RepairEnding::Complete | RepairEnding::OutOfTime)
    }
}
