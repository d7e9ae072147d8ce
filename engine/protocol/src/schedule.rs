//! The saved form of a schedule. docs/threads.md describes it, and every later release must read it.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Which thread runs when, from the moment that a second one starts. After the last turn, threads take their usual turns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    pub version: u32,
    /// What it is a schedule of: `package.Class.main`, or a test's `package.Class.method`.
    pub subject: String,
    pub turns: Vec<Turn>,
}

impl Schedule {
    pub const VERSION: u32 = 1;

    pub fn new(subject: &str, turns: Vec<Turn>) -> Self {
        Self { version: Self::VERSION, subject: subject.into(), turns }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// `main`; `main/2` for the second thread that it starts; `main/2/1` for the first that this one starts.
    pub thread: String,
    #[serde(default, skip_serializing_if = "TurnStart::is_run")]
    pub start: TurnStart,
    /// Without this, the turn lasts until the thread blocks or ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until: Option<Mark>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TurnStart {
    #[default]
    Run,
    /// The thread's sleep or timeout ends first, or its `wait` returns without a notification.
    Wake,
    /// The thread does not run, but is the one that the coming `notify` wakes.
    Notify,
}

impl TurnStart {
    fn is_run(&self) -> bool {
        *self == Self::Run
    }
}

/// The moment just before a thread's `count`th event of a kind in one turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    /// Such as `write Counter.count` or `call ReentrantLock.lock`.
    pub event: String,
    pub count: u32,
}

impl Turn {
    /// As a sentence without its full stop, which calls the thread by its own name if it is among `lanes`.
    pub fn told(&self, lanes: &[crate::Lane]) -> String {
        let name = lanes.iter().find(|lane| lane.thread == self.thread).map_or(&self.thread, |lane| &lane.name);
        Self { thread: name.clone(), ..self.clone() }.to_string()
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let thread = &self.thread;
        match self.start {
            TurnStart::Run => write!(f, "{thread} runs")?,
            TurnStart::Wake => write!(f, "{thread} wakes by itself and runs")?,
            TurnStart::Notify => return write!(f, "{thread} is the one to be notified"),
        }
        match &self.until {
            None => write!(f, " until it waits or ends"),
            Some(Mark { event, count: 1 }) => write!(f, " until it is about to {event}"),
            Some(Mark { event, count }) => write!(f, " until it is about to {event} (time {count})"),
        }
    }
}
