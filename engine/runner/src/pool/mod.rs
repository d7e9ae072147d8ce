//! Shares long work with further engines, the *helpers*, each on a core of its own.
//!
//! A [`Job`] is cut into units whose outputs depend on nothing but the job and the unit. The engine that *leads* takes
//! the outputs in the units' order, and performs units itself meanwhile. So a result is the same with any number of
//! helpers, and if they fail, the work only takes longer.

mod work;

use std::time::Duration;

use darn_protocol::{File, Request, Workspace};
use darn_rpc::Client;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::work::SharedWork;
use crate::{Error, Host, Machine, Program, Warmth};

/// The helpers' heaps together take up this part of the heap limit.
const SHARE_OF_HEAP: usize = 8;
/// An ordinary program's heap stays below this.
const LEAST_HEAP_ALLOWANCE: usize = 16 << 20;

pub struct Pool {
    pub helpers: Vec<Client>,
    /// Work that is over within this time is not shared: a helper would take about as long to start.
    pub delay: Duration,
}

impl Pool {
    fn heap_allowance(&self, program: &Program) -> usize {
        let limit = (program.settings.heap_megabytes as usize) << 20;
        (limit / SHARE_OF_HEAP / self.helpers.len()).max(LEAST_HEAP_ALLOWANCE)
    }
}

/// Work on one program, as a helper needs to know it.
#[expect(async_fn_in_trait, reason = "an engine stays on one thread")]
pub trait Job: Clone + Serialize + DeserializeOwned + 'static {
    type Unit: Clone + Serialize + DeserializeOwned;
    type Output: Serialize + DeserializeOwned;
    /// What a helper keeps from one unit to the next.
    type State: 'static;

    /// How many units a helper is given at a time. They should last until the leader next looks, some milliseconds later.
    const UNITS_AHEAD: usize;

    async fn prepare(self, program: Program, machine: &mut Machine, host: &dyn Host) -> Result<Self::State, Error>;

    async fn perform(
        state: &mut Self::State,
        unit: Self::Unit,
        machine: &mut Machine,
        host: &dyn Host,
    ) -> Result<Self::Output, Error>;
}

/// Has a helper compile the program, and prepare for the job in place of any other.
#[derive(Clone, Serialize, Deserialize)]
pub struct Prepare<J> {
    pub workspace: Workspace,
    /// Which of the workspace's programs the job is about.
    pub program: usize,
    /// The leader's, which may be from before a patch.
    pub warmth: Warmth,
    /// The bytes that the helper's heap may take up.
    pub heap_allowance: usize,
    pub job: J,
}

impl<J: Job> Request for Prepare<J> {
    type Progress = ();
    type Response = ();

    fn files(&mut self) -> Option<&mut Vec<File>> {
        Some(&mut self.workspace.files)
    }
}

/// Has a helper perform one unit of the job that it has prepared for.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Perform<J: Job>(pub J::Unit);

impl<J: Job> Request for Perform<J> {
    type Progress = ();
    type Response = J::Output;
}
