//! Checks that are given on the command line. They join those of the workspace, and are never written to it.

use std::path::PathBuf;

use clap::Args;
use darn_api::{Engine, Error};
use darn_protocol::{CallCheck, Check, RunCheck, Workspace, samples};

use crate::files;

#[derive(Args)]
pub struct Given {
    /// Check that main prints what this file holds: one sample run or several, with or without what is typed
    #[arg(long, value_name = "FILE", conflicts_with = "tests")]
    pub expect: Vec<PathBuf>,
    /// What main reads; give it once for each --expect, or leave it to be worked out from the samples
    #[arg(long, value_name = "FILE")]
    pub input: Vec<PathBuf>,
    /// Check that a call gives a result, as in --call 'twice([1, 2])' '[2, 4]'
    #[arg(long, num_args = 2, value_names = ["CALL", "RESULT"], allow_hyphen_values = true, conflicts_with = "tests")]
    pub call: Vec<String>,
    /// The class to run; or a file or folder of the program, if there are several
    #[arg(long, value_name = "CLASS|PATH")]
    pub main: Option<String>,
    /// The arguments of main
    #[arg(last = true, value_name = "ARGS")]
    pub arguments: Vec<String>,
}

impl Given {
    pub fn has_checks(&self) -> bool {
        !self.expect.is_empty() || !self.call.is_empty()
    }

    /// The workspace's program must have been chosen.
    pub async fn add_to(&self, engine: &mut Engine, workspace: &mut Workspace) -> Result<(), Error> {
        let inputs = self.input.iter().map(|path| files::read_text(path)).collect::<Result<Vec<_>, _>>()?;
        if inputs.len() > 1 && inputs.len() != self.expect.len() {
            return Err(Error::Refused("Give --input once, or once for each --expect.".into()));
        }
        let settings = &mut workspace.settings;
        (settings.input, settings.input_ended) = (inputs.first().cloned().unwrap_or_default(), true);
        settings.arguments.clone_from(&self.arguments);

        let mut checks = Vec::new();
        for (index, path) in self.expect.iter().enumerate() {
            let mut runs = samples(&files::read_text(path)?);
            if runs.is_empty() {
                runs.push(RunCheck::default());
            }
            checks.extend(runs.into_iter().map(|mut run| {
                run.input = run.input.or(inputs.get(index).or(inputs.first()).cloned());
                if !self.arguments.is_empty() {
                    run.arguments.clone_from(&self.arguments);
                }
                Check::Run(run)
            }));
        }
        let call = |pair: &[String]| CallCheck { call: pair[0].clone(), result: pair[1].clone(), within: None };
        checks.extend(self.call.chunks_exact(2).map(call).map(Check::Call));
        if checks.is_empty() { Ok(()) } else { add(engine, workspace, checks).await }
    }
}

pub async fn add(engine: &mut Engine, workspace: &mut Workspace, checks: Vec<Check>) -> Result<(), Error> {
    let path = engine.compile(workspace).await?.programs.checks();
    Check::add(&mut workspace.files, &path, checks).map_err(Error::Refused)
}
