use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Location;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Stream {
    Out,
    Err,
    /// What the program read, where a terminal would have echoed it.
    In,
}

/// A stretch of the console.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Output {
    pub stream: Stream,
    pub text: String,
}

/// One run of `main`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunReport {
    pub main: String,
    pub output: Vec<Output>,
    pub ending: Ending,
    /// Where the user's own code was when the run ended early or threw.
    pub location: Option<Location>,
    pub steps: u64,
    /// Whether it started a thread.
    #[serde(default)]
    pub threaded: bool,
    #[serde(default)]
    pub contracts: Vec<crate::ContractTally>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Ending {
    Exited {
        status: i32,
    },
    /// `main` ended with an exception. The explanation is in a learner's words.
    Threw {
        exception: String,
        explanation: Option<String>,
    },
    /// The work budget ran out.
    Unfinished,
    WaitingForInput,
    /// A window is open, and nothing more will happen without the user.
    WaitingInWindow,
    /// A window is open, and has been watched for as long as the settings say.
    Animating,
    Deadlocked,
    TooMuchOutput,
    Unsupported {
        feature: String,
    },
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exited { status: 0 } => write!(f, "Finished."),
            Self::Exited { status } => write!(f, "Exited with status {status}."),
            Self::Threw { explanation: Some(explanation), .. } => write!(f, "{explanation}"),
            Self::Threw { exception, explanation: None } => write!(f, "Stopped by {exception}."),
            Self::Unfinished => write!(f, "Still running when its work budget ran out. Is there an endless loop?"),
            Self::WaitingForInput => write!(f, "Waiting for input."),
            Self::WaitingInWindow => write!(f, "Its window is open, and waits for a click or a key."),
            Self::Animating => write!(f, "Its window is open and still in motion. The run is held here."),
            Self::Deadlocked => write!(f, "Stuck: every thread is waiting, and nothing is left to wake one."),
            Self::TooMuchOutput => write!(f, "Stopped because it printed too much. Is there an endless loop?"),
            Self::Unsupported { feature } => write!(f, "The run ended because {feature}."),
        }
    }
}
