//! What the engine shows of a run.

use serde::{Deserialize, Serialize};

use crate::{Index, Location, Moment};

/// The run as a whole, as far as it has been recorded.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Timeline {
    /// The class whose `main` runs, or the test.
    pub subject: String,
    pub is_test: bool,
    pub moments: Index,
    pub is_complete: bool,
    /// The virtual time of the last moment.
    pub millis: u32,
    /// The indices of moments that print. Of those that a slider could not tell apart, only the first is listed.
    pub prints: Vec<Index>,
    pub throws: Vec<Index>,
    /// Whether the program has asked for the time or for random numbers.
    pub uses_chance: bool,
    /// Whether it has drawn on the workspace's entropy.
    pub uses_entropy: bool,
    /// Whether the moments start at the focus.
    pub is_focused: bool,
    pub focus_problems: Vec<String>,
}

/// The state at one moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    pub index: Index,
    pub moment: Moment,
    /// False if another moment was asked for, which the run does not have.
    pub is_exact: bool,
    /// Whether the console and the files are those at the end of the run, which comes after its last moment.
    pub is_end: bool,
    pub steps: u64,
    pub millis: u32,
    pub thread: String,
    /// How much of the console has been written.
    pub console_bytes: u32,
    /// The innermost calls, from the inside out.
    pub frames: Vec<Frame>,
    /// How many there are in all.
    pub depth: u32,
    /// The one that all the rest is about.
    pub frame: u32,
    /// The first and last line of its method.
    pub lines: (u32, u32),
    /// The first and last index of the call.
    pub extent: (Index, Index),
    /// The stretches of that in which it runs itself rather than a callee; in a long run, roughly.
    pub own: Vec<(Index, Index)>,
    pub visit: Visit,
    pub variables: Vec<Variable>,
    pub watches: Vec<Variable>,
    pub objects: Vec<Object>,
    pub files: Vec<WrittenFile>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// As a person would say it: `Cart.total`, `new Cart`.
    pub method: String,
    pub location: Location,
    /// For a diagram: its local variables, unless those are the scene's own or the call is too far from it.
    #[serde(default)]
    pub variables: Vec<Variable>,
}

/// Which visit to the current line this is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visit {
    pub before: u64,
    /// 0 if the moment is no visit.
    pub total: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Variable {
    pub name: String,
    /// The value in one line.
    pub text: String,
    /// The id of the object, if it has parts to show; for a diagram, also of a string or a box. The scene holds only
    /// those that were asked for.
    pub object: Option<u32>,
    /// Whether the call's last statement has changed it.
    pub is_changed: bool,
    /// Whether `text` says why there is no value.
    pub is_error: bool,
    /// Whether it is a component or an image.
    pub is_drawable: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Object {
    pub id: u32,
    pub class: String,
    pub kind: ObjectKind,
    /// The first parts.
    pub parts: Vec<Variable>,
    /// How many there are in all.
    pub size: u32,
    /// For a diagram: the variables that are used as indices into it.
    #[serde(default)]
    pub markers: Vec<Marker>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marker {
    pub name: String,
    /// It may be out of bounds.
    pub index: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ObjectKind {
    /// An array or a collection.
    Sequence,
    Map,
    Fields,
    /// A string or a box. It has no parts, and only its identity is of interest.
    Text,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WrittenFile {
    pub path: String,
    /// Its start.
    pub text: String,
}

/// What takes other moments than the scene's own to work out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Details {
    pub notes: Vec<Note>,
    pub calls: Vec<Call>,
    pub iterations: Option<Iterations>,
    /// Of the statement at the moment, in the order that they are evaluated.
    #[serde(default)]
    pub parts: Vec<Part>,
    /// Whether that statement prints.
    #[serde(default)]
    pub prints: bool,
    /// The outermost statements that the whole run never came to.
    #[serde(default)]
    pub unrun: Vec<Location>,
}

/// An expression within a statement, and its value.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Part {
    pub location: Location,
    /// On one line.
    pub source: String,
    pub value: String,
    /// Whether it is a variable that is given the value.
    pub is_assigned: bool,
}

/// What a line did when the call last ran it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub location: Location,
    pub text: String,
}

/// A row of the call tree.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Call {
    /// Of its first moment.
    pub index: Index,
    pub depth: u32,
    /// The method and its arguments.
    pub text: String,
    pub result: Option<String>,
    pub threw: bool,
    /// Whether it is in progress at the scene's moment.
    pub is_open: bool,
    /// Whether calls that come before it, or after it, are left out.
    pub gaps: (bool, bool),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Iterations {
    pub location: Location,
    /// The loop's first line.
    pub heading: String,
    pub variables: Vec<String>,
    /// Those near the scene's moment.
    pub rows: Vec<Iteration>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Iteration {
    /// From 1.
    pub number: u64,
    /// Of its first moment.
    pub index: Index,
    pub is_current: bool,
    /// At its end. A variable that it does not have is empty.
    pub values: Vec<String>,
}

/// A write or a condition that a value depends on. In a list of them, the first stands for the value that was asked about.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cause {
    /// Such as `total = 12`.
    pub text: String,
    pub index: Index,
    pub location: Location,
    /// The text of that line.
    pub source: String,
    /// The positions in the list of the writes that this one was made from.
    pub inputs: Vec<u32>,
    /// Whether the search ended before it had found them all.
    pub has_more: bool,
    #[serde(default)]
    pub bearing: Bearing,
    /// How many earlier ones at the same place it stands for too.
    #[serde(default)]
    pub repeats: u32,
}

/// How a cause bears on the value, the closest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Bearing {
    /// The value was computed from it.
    #[default]
    Value,
    /// It is a condition that let such a write happen, or that kept another from happening.
    Choice,
    /// It went into such a condition or into an index, or could have changed the value in another way.
    Indirect,
}

impl Cause {
    /// The graph as an outline: each row's depth, its position in the list, and whether an earlier row has shown it.
    pub fn tree(causes: &[Self]) -> Vec<(usize, usize, bool)> {
        let (mut rows, mut seen) = (Vec::new(), vec![false; causes.len()]);
        let mut pending: Vec<(usize, usize)> = causes.first().map(|_| (0, 0)).into_iter().collect();
        while let Some((depth, node)) = pending.pop() {
            let is_repeat = std::mem::replace(&mut seen[node], true);
            rows.push((depth, node, is_repeat));
            // The latest writes come first in the list, and here last, so that an expression reads from left to right.
            pending.extend(causes[node].inputs.iter().filter(|_| !is_repeat).map(|&input| (depth + 1, input as usize)));
        }
        rows
    }
}

/// The names by which a [`View`](crate::View) leads to values that stand side by side. Two keys of a map may look alike,
/// and a field may hide another, so a name that is met again is numbered: `name`, `name (2)`.
pub fn distinct_names<'n>(names: impl IntoIterator<Item = &'n str>) -> impl Iterator<Item = String> {
    let mut counts = std::collections::BTreeMap::new();
    names.into_iter().map(move |name| match *counts.entry(name).and_modify(|count| *count += 1).or_insert(1) {
        1 => name.into(),
        count => format!("{name} ({count})"),
    })
}
