//! Python in its sandbox, with one version of the library. web/sandbox/driver.py answers these requests. Dropping it
//! ends whatever it is doing.

use std::collections::BTreeMap;

use darn_protocol::File;
use darn_protocol::migrate::{Reading, Sighting, Trial};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::browser::{Sandbox, outcome};
use crate::gate::Gate;

type ByCall<T> = BTreeMap<String, T>;

pub struct Setting {
    /// The names by which the library is imported.
    pub packages: Vec<String>,
    pub project: Vec<File>,
    pub command: String,
    /// Where in the project the command is run.
    pub folder: String,
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct Run {
    pub output: String,
    /// Why it did not run to its end.
    pub trouble: Option<String>,
}

pub struct Python(Sandbox);

impl Python {
    pub async fn start(
        gate: Gate,
        Setting { packages, project, command, folder }: &Setting,
        library: Vec<File>,
    ) -> Result<Self, String> {
        let python = Self(gate.sandbox());
        python.ask::<()>("install", json!([packages, library, project, command, folder])).await?;
        Ok(python)
    }

    /// Also gives the receivers and the arguments, which only Python reads.
    pub async fn record(&self) -> Result<(Run, ByCall<Sighting>, Value), String> {
        self.ask("record", json!([])).await
    }

    pub async fn read(&self, records: Value) -> Result<ByCall<Result<Reading, String>>, String> {
        self.ask("read", json!([records])).await
    }

    pub async fn attempt(&self, trials: &[Trial]) -> Result<ByCall<Result<(), String>>, String> {
        self.ask("attempt", json!([trials])).await
    }

    async fn ask<T: DeserializeOwned>(&self, what: &str, arguments: Value) -> Result<T, String> {
        let answer: Result<String, String> = outcome(self.0.ask(&json!([what, arguments]).to_string())).await;
        let answer = answer.map_err(|why| format!("Python stopped: {why}."))?;
        serde_json::from_str(&answer).map_err(|_| "Python gave an answer that cannot be read.".into())
    }
}

impl Drop for Python {
    fn drop(&mut self) {
        self.0.close();
    }
}
