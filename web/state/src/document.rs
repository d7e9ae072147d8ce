//! What is known of the open workspace besides its files: its name, where it came from, and how it first ran.

use std::sync::Arc;

use darn_protocol::{File, Settings};
use darn_share::{Outcome, Snapshot};

use crate::{Project, Revision};

#[derive(Default)]
pub struct Document {
    pub title: String,
    /// What was expected.
    pub note: String,
    pub source: Source,
    /// The workspace as it first arrived, or as a presentation found it. A patch starts from it.
    pub origin: Arc<Snapshot>,
    /// Counts the workspaces that have been opened.
    pub openings: u32,
    first_run: Option<FirstRun>,
    has_been_mended: bool,
}

/// What came of running the origin here.
struct FirstRun {
    has_failed: bool,
    /// Only if there is a sender's to compare it with, since its digest takes in all of the output.
    outcome: Option<Outcome>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Source {
    Example {
        what_to_try: String,
    },
    /// A link or a file that someone sent.
    Shared,
    #[default]
    Own,
}

/// Whether what a link's sender saw has happened here too.
#[derive(Clone, Debug, PartialEq)]
pub enum Reproduction {
    Running,
    /// The receiver turned to another run before the sender's had ended.
    Interrupted,
    /// With the outcome here.
    Ran(Outcome),
    Changed,
}

impl Document {
    pub(crate) fn open(&mut self, Snapshot { title, note, .. }: &Snapshot, origin: Arc<Snapshot>, source: Source) {
        let (title, note, openings) = (title.clone(), note.clone(), self.openings + 1);
        *self = Self { title, note, source, origin, openings, first_run: None, has_been_mended: false };
    }

    /// Whether the program, or the world that it runs in, differs from what arrived. To choose what to look at is no change.
    pub fn is_changed(&self, project: &Project) -> bool {
        let origin = &self.origin.workspace;
        **project.text() != origin.files || world(project.settings()) != world(&origin.settings)
    }

    /// Whether a run of this revision is the one that the sender made.
    fn is_origin(&self, revision: &Revision) -> bool {
        *revision.settings == self.origin.workspace.settings && *revision.text == self.origin.workspace.files
    }

    /// Called when all results of a revision are in.
    pub(crate) fn note_results(&mut self, revision: &Revision, fails: bool, outcome: impl FnOnce() -> Outcome) {
        match self.first_run {
            None if self.is_origin(revision) => {
                self.first_run =
                    Some(FirstRun { has_failed: fails, outcome: self.origin.outcome.is_some().then(outcome) })
            }
            Some(FirstRun { has_failed: true, .. }) if revision.settings.test.is_none() => {
                let is_kept = |old: &File| revision.text.iter().any(|file| file.path == old.path);
                self.has_been_mended = !fails && self.origin.workspace.files.iter().all(is_kept);
            }
            _ => {}
        }
    }

    /// Whether it failed as it arrived, and has been edited so that it does not. Deleting a test mends nothing.
    pub fn is_mended(&self, project: &Project) -> bool {
        self.has_been_mended && **project.text() != self.origin.workspace.files
    }

    pub fn reproduction(&self, project: &Project) -> Reproduction {
        match &self.first_run {
            _ if self.is_changed(project) => Reproduction::Changed,
            Some(FirstRun { outcome: Some(outcome), .. }) => Reproduction::Ran(outcome.clone()),
            _ if self.is_origin(&project.revision()) => Reproduction::Running,
            _ => Reproduction::Interrupted,
        }
    }
}

/// The settings without those that only say which run to look at, and for how long.
fn world(settings: &Settings) -> Settings {
    let Settings { program, main, test, focus, schedule, animation_seconds, test_budget, main_budget, .. } =
        Settings::default();
    Settings { program, main, test, focus, schedule, animation_seconds, test_budget, main_budget, ..settings.clone() }
}

/// Whether the user has typed something that is worth keeping. Clicking around in a run is not.
pub fn is_edit(before: &Snapshot, after: &Snapshot) -> bool {
    fn typed(it: &Snapshot) -> impl PartialEq {
        let settings = &it.workspace.settings;
        (
            &it.title,
            &it.note,
            &it.bug_report,
            &it.view.locked,
            &settings.input,
            &settings.arguments,
            &it.workspace.files,
        )
    }
    typed(before) != typed(after)
}
