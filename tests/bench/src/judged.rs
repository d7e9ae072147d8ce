//! A faulty program, and what Repair does not get to see of it: the right version, further inputs, or further tests.
//!
//! In its folder, `right/` holds the right version and `hidden/` the further tests. `sample.txt` is a sample run, and
//! `inputs.txt` has the further inputs, with a line `---` between two. Where patches have been judged by reading,
//! `accepted.txt` has the description of each that is right, and nothing else counts.

use std::collections::HashMap;

use anyhow::{Result, anyhow};
use darn_api::Engine;
use darn_oracle::patched;
use darn_protocol::{Check, Ending, File, Patch, Question, Stream, Workspace, samples};

use crate::Benchmarked;

/// A wrong patch often makes a program endless.
const STEPS: u64 = 300_000_000;

pub struct Judged {
    pub name: String,
    /// What Repair gets.
    pub shown: Workspace,
    pub right: Vec<File>,
    hidden: Vec<File>,
    inputs: Vec<String>,
    accepted: Option<String>,
    /// Of the right version, as far as they have been needed.
    consoles: Vec<Console>,
    /// By their diffs, whether patches are right.
    judgements: HashMap<String, bool>,
}

/// Whether a run ends normally, and the lines that it prints.
type Console = (bool, Vec<String>);

impl Judged {
    pub fn of(Benchmarked { name, workspace, .. }: &Benchmarked) -> Result<Self> {
        let mut shown = workspace.clone();
        let mut take = |folder: &str| {
            let inside = shown.files.extract_if(.., |file| file.path.starts_with(folder));
            Vec::from_iter(inside.map(|file| File { path: file.path[folder.len()..].into(), ..file }))
        };
        let (right, hidden, sample, inputs) = (take("right/"), take("hidden/"), take("sample.txt"), take("inputs.txt"));
        let accepted = take("accepted.txt").first().and_then(File::text).map(ToString::to_string);
        let text = |files: &[File]| files.first().and_then(File::text).map_or(String::new(), |text| text.to_string());
        let runs = samples(&text(&sample));
        if !runs.is_empty() {
            Check::add(&mut shown.files, Check::FILE_NAME, runs.iter().cloned().map(Check::Run))
                .map_err(|why| anyhow!(why))?;
        }
        let inputs = text(&inputs);
        let lines = Vec::from_iter(inputs.split_inclusive('\n'));
        let inputs = lines.split(|line| line.trim_end() == "---").map(<[&str]>::concat).filter(|_| !runs.is_empty());
        let (consoles, judgements) = Default::default();
        Ok(Self { name: name.clone(), inputs: inputs.collect(), accepted, shown, right, hidden, consoles, judgements })
    }

    fn right_version(&self) -> Workspace {
        with_files(&self.shown, &self.right)
    }

    pub async fn is_right(&mut self, engine: &mut Engine, patch: &Patch) -> Result<bool> {
        if let Some(accepted) = &self.accepted {
            return Ok(accepted.lines().any(|line| line == patch.description));
        }
        if !self.judgements.contains_key(&patch.diff) {
            let is_right = self.judge(engine, patched(&self.shown, patch)).await?;
            self.judgements.insert(patch.diff.clone(), is_right);
        }
        Ok(self.judgements[&patch.diff])
    }

    async fn judge(&mut self, engine: &mut Engine, mut mended: Workspace) -> Result<bool> {
        (mended.settings.main_budget, mended.settings.test_budget) = (Some(STEPS), Some(STEPS));
        for (at, input) in self.inputs.iter().enumerate() {
            if self.consoles.len() == at {
                self.consoles.push(console(engine, self.right_version(), input).await?);
            }
            if console(engine, mended.clone(), input).await? != self.consoles[at] {
                return Ok(false);
            }
        }
        let compiles = engine.compile(&mended).await?.problems.iter().all(|problem| !problem.is_error());
        Ok(compiles && engine.test(&with_files(&mended, &self.hidden), None, &drop).await?.tally.failed == 0)
    }

    /// What the right version says. `None` if there is none, or it does not end normally.
    pub async fn answer(&self, engine: &mut Engine, question: &Question) -> Result<Option<Check>> {
        let mut right = self.right_version();
        right.files.retain(|file| file.path != Check::FILE_NAME);
        right.files.push(Check::file(std::slice::from_ref(&question.check), Check::FILE_NAME));
        right.settings.test_budget = Some(STEPS);
        let report = engine.test(&right, Some("Checks.*"), &drop).await?;
        let result = report.tests.into_iter().next().filter(|it| !self.right.is_empty() && it.message.is_none());
        Ok(result.and_then(|it| it.check).map(|it| question.check.expecting(&it.actual)))
    }
}

fn with_files(workspace: &Workspace, files: &[File]) -> Workspace {
    let others = workspace.files.iter().filter(|old| files.iter().all(|new| new.path != old.path));
    Workspace { files: others.chain(files).cloned().collect(), settings: workspace.settings.clone() }
}

async fn console(engine: &mut Engine, mut workspace: Workspace, input: &str) -> Result<Console> {
    (workspace.settings.input, workspace.settings.input_ended) = (input.into(), true);
    let run = engine.run(&workspace).await?;
    let printed = String::from_iter(run.output.iter().filter(|it| it.stream == Stream::Out).map(|it| &*it.text));
    let lines = printed.trim_end().lines().map(|line| line.trim_end().to_owned());
    Ok((matches!(run.ending, Ending::Exited { .. }), lines.collect()))
}
