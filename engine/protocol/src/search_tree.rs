//! What a repair's search has looked at: statements, their schemas, the sketches of each, and groups of candidates.
//!
//! The engine tells of one [sketch](Explored) at a time. The page and the command both grow a [`SearchTree`] from those.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Location, counted};

/// Of a schema's sketches at one statement, so many are kept, and all that have a candidate which passes.
const MOST_SKETCHES: usize = 30;

/// What makes the search fast. They can be turned off, to see what each saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Shortcuts {
    /// Choose a hole's candidate only when a run reaches it.
    pub laziness: bool,
    /// Let candidates share a run for as long as they give the same values.
    pub value_pruning: bool,
    /// Resume from where runs part, not from the start of the test.
    pub checkpoints: bool,
}

impl Shortcuts {
    pub const ALL: Self = Self { laziness: true, value_pruning: true, checkpoints: true };
}

/// A statement that the search may change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suspect {
    /// The changes that it is searched after, in words. Empty for the program as it is.
    pub after: String,
    pub location: Location,
    /// Its first line.
    pub text: String,
    /// Beside the most suspicious statement, which has 100.
    pub percent: u8,
    /// What speaks for it or against it, each in a few words.
    pub reasons: Vec<String>,
}

/// A sketch that has been decided.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explored {
    pub suspect: Suspect,
    pub schema: String,
    pub sketch: SketchOutcome,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SketchOutcome {
    /// The line that it changes, with `??` for each hole.
    pub text: String,
    pub counts: Counts,
    /// Those that pass come first.
    pub groups: Vec<Group>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub sketches: u64,
    pub candidates: u64,
    pub runs: u64,
    /// The candidates that pass.
    pub passing: u64,
}

/// Candidates that no run has told apart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    pub size: u64,
    /// What the cheapest of them put in the holes. Empty if it stands for all the groups that are not listed.
    pub examples: Vec<String>,
    /// What they gave where they parted from the others.
    pub value: Option<String>,
    pub fate: Fate,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", tag = "kind", content = "test")]
pub enum Fate {
    Passes,
    Fails(String),
    NeverEnds(String),
    /// It is not needed, or is rejected for a reason that is no test's.
    Dropped,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchTree {
    /// In the order in which the search came to them.
    pub statements: Vec<StatementNode>,
    pub counts: Counts,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatementNode {
    pub suspect: Suspect,
    pub counts: Counts,
    pub schemas: Vec<SchemaNode>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SchemaNode {
    pub name: String,
    pub counts: Counts,
    pub sketches: Vec<SketchOutcome>,
}

impl SearchTree {
    pub fn add(&mut self, Explored { suspect, schema, sketch }: Explored) {
        let is_it = |it: &StatementNode| it.suspect.location == suspect.location && it.suspect.after == suspect.after;
        let known = self.statements.iter().rposition(is_it);
        let statement = found_or_added(&mut self.statements, known, || StatementNode {
            suspect,
            counts: Counts::default(),
            schemas: Vec::new(),
        });
        let known = statement.schemas.iter().position(|it| it.name == schema);
        let schema = found_or_added(&mut statement.schemas, known, || SchemaNode {
            name: schema,
            counts: Counts::default(),
            sketches: Vec::new(),
        });
        for counts in [&mut self.counts, &mut statement.counts, &mut schema.counts] {
            *counts += sketch.counts;
        }
        if schema.sketches.len() < MOST_SKETCHES || sketch.counts.passing > 0 {
            schema.sketches.push(sketch);
        }
    }
}

fn found_or_added<T>(items: &mut Vec<T>, found: Option<usize>, new: impl FnOnce() -> T) -> &mut T {
    let at = found.unwrap_or(items.len());
    items.extend(found.is_none().then(new));
    &mut items[at]
}

impl std::ops::AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.sketches += other.sketches;
        self.candidates = self.candidates.saturating_add(other.candidates);
        self.runs += other.runs;
        self.passing = self.passing.saturating_add(other.passing);
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (sketches, fixes) =
            (counted(self.sketches, "sketch", "sketches"), counted(self.candidates, "fix", "fixes"));
        write!(f, "{sketches}, {fixes}, {}", counted(self.runs, "run", "runs"))?;
        if self.passing > 0 { write!(f, "; {}", counted(self.passing, "passes", "pass")) } else { Ok(()) }
    }
}

impl Group {
    /// Who is in it, with code between backticks.
    pub fn members(&self) -> String {
        let examples = Vec::from_iter(self.examples.iter().map(|example| format!("`{example}`"))).join(", ");
        let value = self.value.as_ref().map(|value| format!(" (value: {value})")).unwrap_or_default();
        match (self.examples.len() as u64, self.size) {
            (0, size) => counted(size, "other fix", "other fixes"),
            (shown, size) if shown < size => format!("{examples} and {} more{value}", crate::grouped(size - shown)),
            _ => examples + &value,
        }
    }
}

impl Fate {
    /// `title` names a test.
    pub fn told(&self, title: impl Fn(&str) -> String) -> String {
        match self {
            Self::Passes => "passes".into(),
            Self::Fails(test) => format!("refuted by {}", title(test)),
            Self::NeverEnds(test) => format!("runs too long in {}", title(test)),
            Self::Dropped => "dropped".into(),
        }
    }
}
