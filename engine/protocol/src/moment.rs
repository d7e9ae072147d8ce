//! Names for points in a run that hold across edits and across versions of the engine. Links store them.

use serde::{Deserialize, Serialize};

/// One moment of a run, by the calls that lead to it. All counts start at 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    /// Threads are numbered in the order that they start.
    pub thread: u32,
    /// Outermost first.
    pub calls: Vec<Callee>,
    pub place: Place,
    /// How often the last call had been at the place before.
    pub occurrence: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Callee {
    /// As `package.Class.method`.
    pub method: String,
    /// How often its caller had called a method of this name before.
    pub occurrence: u64,
    /// How many more calls just like it follow, each inside the last.
    pub recursions: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Place {
    Entry,
    /// A statement that is about to run. It is found by its first line's text, or else by its position in its method.
    Statement {
        number: u32,
        text: String,
    },
    Return,
    /// An exception is about to be handled.
    Catch,
    /// An exception is about to end the call.
    Escape,
    /// The thread has got its turn back, in the middle of a statement.
    Resume,
}

/// Where tracing starts: a line, which may be a method's heading.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Focus {
    pub path: String,
    pub line: u32,
    /// How many visits to the line come before.
    pub visit: u64,
    pub assignments: Vec<Assignment>,
}

/// A variable, field or element that is given another value at the focus. Both sides are Java.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assignment {
    pub target: String,
    pub value: String,
}
