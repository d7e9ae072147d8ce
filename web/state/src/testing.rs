//! What the compiler and the tests have said.

use std::collections::HashMap;
use std::sync::Arc;

use darn_protocol::{Check, Compilation, RunTests, TestProgress, TestReport, TestResult};

use crate::{Outstanding, Requester, Revision, Shared, Stamped, Text};

#[derive(Default)]
pub struct Testing {
    pub compilation: Stamped<Compilation>,
    /// The last that covered every test.
    pub report: Stamped<TestReport>,
    /// Those of that report, each replaced as its test ends again.
    rows: Shared<Vec<TestRow>>,
    /// The rows of each class and name. Tests that are overloads share theirs.
    rows_by_name: HashMap<(String, String), Vec<usize>>,
    request: Outstanding<RunTests>,
    /// The revision whose tests are to be run, and how that has ended if it has.
    followed: Option<Revision>,
    ending: Option<Ending>,
}

#[derive(Clone, Debug)]
pub struct TestRow {
    pub result: Arc<TestResult>,
    text: Text,
}

#[derive(PartialEq)]
enum Ending {
    Complete,
    Stopped,
    Failed(String),
}

impl Testing {
    /// Keeps the tests of this revision running until they end, unless their worker is needed for a search.
    pub(crate) fn follow(&mut self, revision: &Revision, must_wait: bool) {
        let is_new = self.followed.as_ref() != Some(revision);
        if is_new {
            (self.followed, self.ending) = (Some(revision.clone()), None);
        }
        if must_wait || self.ending.is_some() {
            self.request.cancel();
        } else if is_new || !self.request.is_some() {
            self.request.send(revision, RunTests(revision.workspace()));
        }
    }

    pub fn stop(&mut self) {
        self.ending.get_or_insert(Ending::Stopped);
    }

    pub fn resume(&mut self) {
        self.ending = None;
    }

    pub fn is_running(&self) -> bool {
        self.request.is_some()
    }

    /// Whether every test of the followed revision has had its whole work budget.
    pub(crate) fn is_complete(&self) -> bool {
        self.ending == Some(Ending::Complete)
    }

    /// Whether every test has had a first try, or nothing more is to come.
    pub(crate) fn has_first_results(&self, text: &Text) -> bool {
        self.report.is_of_text(text) || self.ending.is_some()
    }

    pub fn failure(&self) -> Option<&str> {
        if let Some(Ending::Failed(reason)) = &self.ending { Some(reason) } else { None }
    }

    pub fn rows(&self) -> &Shared<Vec<TestRow>> {
        &self.rows
    }

    /// By its name without the class.
    pub fn result_of_check(&self, name: &str) -> Option<&Arc<TestResult>> {
        let rows = self.rows_by_name.get(&(Check::CLASS.into(), name.into()))?;
        rows.iter().map(|&row| &self.rows[row].result).find(|result| result.check.is_some())
    }

    pub fn results(&self) -> impl Iterator<Item = &TestResult> {
        self.rows.iter().map(|row| &*row.result)
    }

    pub(crate) fn results_of(&self, text: &Text) -> impl Iterator<Item = &TestResult> {
        self.rows.iter().filter(move |row| row.text == *text).map(|row| &*row.result)
    }

    /// Whether any row is of other text.
    pub fn is_outdated(&self, text: &Text) -> bool {
        self.rows.iter().any(|row| row.text != *text)
    }

    /// The user's own holes are none.
    pub fn has_errors(&self) -> bool {
        self.compilation.value().problems.iter().any(|problem| problem.is_error() && !problem.is_hole)
    }

    pub(crate) fn forget_results(&mut self) {
        self.report.clear();
        (self.rows, self.rows_by_name) = Default::default();
    }

    pub(crate) fn forget_checks(&mut self) {
        let rows = std::mem::take(&mut self.rows);
        self.rows_by_name.clear();
        let tests = rows.iter().filter(|row| row.result.check.is_none());
        tests.for_each(|row| self.add_row(&row.text, TestResult::clone(&row.result)));
    }

    fn take_report(&mut self, revision: &Revision, report: TestReport) {
        self.forget_results();
        report.tests.iter().for_each(|test| self.add_row(&revision.text, test.clone()));
        self.report.set(revision, report);
    }

    fn add_row(&mut self, text: &Text, result: TestResult) {
        self.rows_by_name.entry((result.class.clone(), result.name.clone())).or_default().push(self.rows.len());
        self.rows.push(TestRow { result: result.into(), text: text.clone() });
    }

    fn replace_row(&mut self, text: &Text, result: TestResult) {
        let namesakes = self.rows_by_name.get(&(result.class.clone(), result.name.clone())).map_or(&[][..], |it| it);
        match namesakes.iter().find(|&&row| self.rows[row].text != *text).or(namesakes.first()) {
            Some(&row) => self.rows[row] = TestRow { result: result.into(), text: text.clone() },
            None => self.add_row(text, result),
        }
    }
}

impl Requester<RunTests> for Testing {
    fn outstanding(&self) -> &Outstanding<RunTests> {
        &self.request
    }

    fn outstanding_mut(&mut self) -> &mut Outstanding<RunTests> {
        &mut self.request
    }

    fn on_progress(&mut self, revision: &Revision, progress: TestProgress) {
        match progress {
            TestProgress::Compiled(compilation) => {
                // Another program's tests may have the same names.
                let folder = |it: &Compilation| it.programs.current().map(|program| program.folder.clone());
                if folder(self.compilation.value()) != folder(&compilation) {
                    self.forget_results();
                }
                self.compilation.set(revision, compilation);
            }
            TestProgress::Ended(result) => self.replace_row(&revision.text, *result),
            TestProgress::FirstResults(report) => self.take_report(revision, report),
        }
    }

    fn on_response(&mut self, revision: &Revision, response: Result<TestReport, String>) {
        self.ending = Some(match response {
            Ok(report) => {
                self.take_report(revision, report);
                Ending::Complete
            }
            Err(reason) => {
                self.compilation.clear_unless_of(revision);
                self.forget_results();
                Ending::Failed(reason)
            }
        });
    }
}
