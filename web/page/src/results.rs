//! What the engine has said about the workspace, and the requests that make it say more.

use std::collections::BTreeSet;

use darn_protocol::{
    Ending, Event, Expected, Output, Patch, Problem, RepairOptions, RepairProgress, RepairReport, RunReport, Task,
    TestReport, TestResult,
};
use leptos::prelude::*;

use crate::engine::{Engine, News};
use crate::project::Project;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Activity {
    #[default]
    Starting,
    Working,
    Idle,
    Failed(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Repair {
    #[default]
    NotAsked,
    /// Nothing fails, so the user is asked what should have happened.
    Asking,
    Searching(RepairProgress),
    Stopped(RepairProgress),
    Ended(RepairReport),
    Applied(Patch),
}

/// How much of a patch the user wants to be told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Disclosure {
    Place,
    Kind,
    #[default]
    Patch,
}

/// Old results stay on show until new ones replace them, so that typing causes no flicker.
#[derive(Clone, Copy, Default)]
pub struct Results {
    pub activity: RwSignal<Activity>,
    pub problems: RwSignal<Vec<Problem>>,
    /// False between an edit and its check, when a fix's places may have moved.
    pub problems_are_current: RwSignal<bool>,
    pub mains: RwSignal<Vec<String>>,
    pub console: RwSignal<Vec<Output>>,
    pub run: RwSignal<Option<RunReport>>,
    pub tests: RwSignal<TestReport>,
    pub repair: RwSignal<Repair>,
    pub disclosure: RwSignal<Disclosure>,
    /// Whether the console still shows the run before this one.
    console_is_old: StoredValue<bool>,
    /// A patch that has been put into the text, whose edit has yet to reach us.
    applying: StoredValue<Option<Patch>>,
}

impl Results {
    pub fn has_errors(self) -> bool {
        self.problems.read().iter().any(|problem| problem.is_error() && !problem.is_hole)
    }

    pub fn is_searching(self) -> bool {
        matches!(*self.repair.read(), Repair::Searching(_))
    }

    fn hear(self, news: News) {
        match news {
            News::Event(event) => self.take(event),
            News::Done => self.activity.set(Activity::Idle),
            News::Failed(reason) => {
                self.activity.set(Activity::Failed(reason));
                self.halt_search();
            }
        }
    }

    fn take(self, event: Event) {
        match event {
            Event::Checked { problems, mains } => {
                self.activity.set(Activity::Working);
                self.console_is_old.set_value(true);
                self.problems.set(problems);
                self.problems_are_current.set(true);
                self.mains.set(mains);
            }
            Event::Printed(output) => {
                if std::mem::take(&mut *self.console_is_old.write_value()) {
                    self.console.write().clear();
                    self.run.set(None);
                }
                self.console.write().push(output);
            }
            Event::Ran(report) => {
                self.console.set(report.as_ref().map(|report| report.output.clone()).unwrap_or_default());
                self.run.set(report);
            }
            Event::TestEnded(result) => self.replace_test(result),
            Event::Tested(report) => self.tests.set(report),
            Event::Repairing(progress) => self.repair.set(Repair::Searching(progress)),
            Event::Repaired(report) => self.repair.set(Repair::Ended(report)),
        }
    }

    fn replace_test(self, result: TestResult) {
        let tests = &mut self.tests.write().tests;
        match tests.iter_mut().find(|old| old.class == result.class && old.name == result.name) {
            Some(old) => *old = result,
            None => tests.push(result),
        }
    }

    fn halt_search(self) {
        let repair = &mut *self.repair.write();
        if let Repair::Searching(progress) = repair {
            *repair = Repair::Stopped(std::mem::take(progress));
        }
    }
}

/// Joins the project to the engine: every edit refreshes the results.
#[derive(Clone, Copy)]
pub struct Session {
    pub project: Project,
    pub results: Results,
    engine: StoredValue<Engine, LocalStorage>,
}

impl Session {
    pub fn start() -> Self {
        let (project, results) = (Project::new(), Results::default());
        let engine = StoredValue::new_local(Engine::new(move |news| results.hear(news)));
        let session = Self { project, results, engine };
        Effect::new(move || {
            project.workspace.track();
            // Patches hold only for the text that they were found for.
            results.repair.set(results.applying.write_value().take().map_or(Repair::NotAsked, Repair::Applied));
            results.problems_are_current.set(false);
            session.refresh();
        });
        Effect::new(move || project.editor().show_problems(&results.problems.read()));
        let suspicions = Memo::new(move |_| results.tests.read().suspicions.clone());
        Effect::new(move || project.editor().show_suspicions(&suspicions.read()));
        session
    }

    fn submit(self, task: Task) {
        if *self.results.activity.read_untracked() != Activity::Starting {
            self.results.activity.set(Activity::Working);
        }
        self.engine.get_value().submit(task);
    }

    fn refresh(self) {
        self.submit(Task::Refresh(self.project.workspace.get_untracked()));
    }

    /// Failing tests say what is wrong, and so does a crash or an endless run. Otherwise only the user can.
    pub fn repair(self, disclosure: Disclosure) {
        let Results { tests, run, repair, .. } = self.results;
        self.results.disclosure.set(disclosure);
        let went_wrong =
            |run: &RunReport| matches!(run.ending, Ending::Threw { .. } | Ending::Unfinished | Ending::TooMuchOutput);
        if tests.read_untracked().tests.iter().any(|test| test.verdict.is_failing()) {
            self.search(None);
        } else if run.read_untracked().as_ref().is_some_and(went_wrong) {
            self.search(Some(Expected { text: String::new(), whole: false }));
        } else {
            repair.set(Repair::Asking);
        }
    }

    pub fn search(self, expected: Option<Expected>) {
        /// The best patch, and any that are nearly as good.
        const PATCHES: u32 = 3;
        let mut workspace = self.project.workspace.get_untracked();
        if expected.is_some() {
            workspace.settings.main = self.results.run.read_untracked().as_ref().map(|run| run.main.clone());
        }
        let locked = self.project.locked.get_untracked();
        self.results.repair.set(Repair::Searching(RepairProgress::default()));
        self.submit(Task::Repair(
            workspace,
            RepairOptions { expected, locked, patches: PATCHES, ..RepairOptions::default() },
        ));
    }

    pub fn stop_repair(self) {
        self.results.halt_search();
        self.submit(Task::Stop);
    }

    pub fn apply(self, patch: Patch) {
        self.project.apply(&patch.changes);
        self.results.applying.set_value(Some(patch));
    }

    pub fn undo(self, patch: &Patch) {
        let paths: BTreeSet<&str> = patch.changes.iter().map(|change| change.location.path.as_str()).collect();
        paths.into_iter().for_each(|path| self.project.editor().undo(path));
    }
}
