//! Runs the classes of a suite on the pool. Each starts from a fresh VM, so it does not matter where it runs.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use darn_protocol::{TestReport, TestResult};
use darn_runner::{Error, Host, Job, Machine, Program, SharedWork};
use darn_text::FileId;
use serde::{Deserialize, Serialize};

use crate::run::{ClassRun, ClassRunner};
use crate::{Executed, Suite};

/// Which of a program's tests are meant. By default it is all.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Selection {
    /// Over `package.Class.method`.
    pub glob: Option<String>,
    pub files: Option<BTreeSet<FileId>>,
}

/// Its units are the indices of the suite's top-level classes.
#[derive(Clone, Serialize, Deserialize)]
pub struct TestJob {
    selection: Selection,
    budget: Option<u64>,
}

impl Job for TestJob {
    type Unit = usize;
    type Output = ClassRun;
    type State = (Suite, ClassRunner);

    const UNITS_AHEAD: usize = 4;

    async fn prepare(self, program: Program, machine: &mut Machine, host: &dyn Host) -> Result<Self::State, Error> {
        Ok((Suite::select(&program, &self.selection, host).await, ClassRunner::new(machine, &program, self.budget)?))
    }

    async fn perform(
        state: &mut Self::State,
        class: usize,
        machine: &mut Machine,
        host: &dyn Host,
    ) -> Result<ClassRun, Error> {
        let (suite, runner) = state;
        runner.run(machine, host, &suite.classes[class], &mut |_| ControlFlow::Continue(())).await
    }
}

/// Some tests, and the results that they have so far.
pub struct SuiteRun {
    program: Program,
    selection: Selection,
    suite: Suite,
    /// `None` for a class that has yet to run.
    results: Vec<Option<ClassRun>>,
}

impl SuiteRun {
    pub async fn discover(program: &Program, selection: Selection, host: &dyn Host) -> Self {
        let suite = Suite::select(program, &selection, host).await;
        Self { program: program.clone(), selection, results: vec![None; suite.classes.len()], suite }
    }

    /// Runs each class that has no results yet, or has a test that a shorter budget has left still running. The other
    /// tests of such a class may depend on what the slow one does, so they get new results too.
    pub async fn advance(
        &mut self,
        machine: &mut Machine,
        host: &dyn Host,
        budget: Option<u64>,
        ended: &dyn Fn(&TestResult),
    ) -> Result<(), Error> {
        let runner = ClassRunner::new(machine, &self.program, budget)?;
        let mut work = SharedWork::new(host, &self.program, TestJob { selection: self.selection.clone(), budget });
        let unfinished = Vec::from_iter(self.unfinished_classes());
        unfinished.iter().for_each(|&class| work.push(class));
        for class in unfinished {
            // The tests of the class that is next are told as they end, if it runs here. Others wait for their turn.
            let mut told = 0;
            let perform = async |class: usize, is_next: bool| {
                let mut tell = |test: &Executed| {
                    if is_next {
                        ended(&test.result);
                        told += 1;
                    }
                    ControlFlow::Continue(())
                };
                runner.run(machine, host, &self.suite.classes[class], &mut tell).await
            };
            let run = work.next(perform).await?.unwrap_or_default();
            run.executed[told..].iter().for_each(|test| ended(&test.result));
            self.results[class] = Some(run);
        }
        Ok(())
    }

    pub fn is_finished(&self) -> bool {
        self.unfinished_classes().next().is_none()
    }

    pub fn executed(&self) -> impl Iterator<Item = &Executed> {
        self.results.iter().flatten().flat_map(|class| &class.executed)
    }

    /// `checks` come first in it.
    pub fn report(&self, checks: &[Executed]) -> TestReport {
        let uses_entropy = self.results.iter().flatten().any(|class| class.uses_entropy);
        TestReport {
            uses_entropy,
            ..crate::spectrum::report(&self.program, &self.suite, &Vec::from_iter(checks.iter().chain(self.executed())))
        }
    }

    fn unfinished_classes(&self) -> impl Iterator<Item = usize> {
        let is_slow = |run: &ClassRun| run.executed.iter().any(|test| test.result.is_still_running());
        (0..self.results.len()).filter(move |&class| self.results[class].as_ref().is_none_or(is_slow))
    }
}
