//! Where a failing run and the run of its patch part.

use serde::{Deserialize, Serialize};

use crate::Index;
use crate::Location;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Story {
    /// What the failing run does there, with code between backticks.
    pub sentence: String,
    /// What the patched program does in its place.
    pub instead: String,
    pub location: Location,
    /// Those that the sentence names.
    pub values: Vec<Valued>,
    /// The next moments of the failing run, from the statement where they part.
    pub before: Vec<Glimpse>,
    /// The same of the patched program's run.
    pub after: Vec<Glimpse>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Valued {
    pub expression: String,
    pub value: String,
    /// Whether the statement gives it that value.
    pub is_assigned: bool,
}

/// A moment, in brief.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Glimpse {
    pub index: Index,
    pub location: Location,
    /// The statement that is about to run, or what else happens.
    pub what: String,
    /// Each with its value.
    pub variables: Vec<(String, String)>,
    /// What has been printed since the first glimpse.
    pub printed: String,
}
