//! How a teacher drafts an exercise, and how a learner hands it in.

use darn_protocol::{Exercise, File};

use crate::State;

impl State {
    /// In Markdown.
    pub fn statement(&self) -> &str {
        self.project.file(Exercise::STATEMENT).and_then(File::text).map_or("", |text| text)
    }

    pub fn write_statement(&mut self, text: &str) {
        self.change_draft(|_| {});
        self.project.add(File::from_text(Exercise::STATEMENT, text));
    }

    /// The first change makes the workspace a draft.
    pub fn change_draft(&mut self, change: impl FnOnce(&mut Exercise)) {
        let mut draft = self.project.exercise().cloned().unwrap_or_default();
        change(&mut draft);
        self.project.add(draft.file());
    }

    pub fn has_solution(&self) -> bool {
        self.project.paths().any(|path| path.starts_with(Exercise::SOLUTION))
    }

    /// Whether the engine can tell what the program should give for inputs that no check has.
    pub(super) fn has_reference(&self) -> bool {
        self.has_solution() || self.project.exercise().is_some_and(|exercise| !exercise.key.is_empty())
    }

    /// Whether the code that learners would start from is the whole solution.
    pub fn gives_solution_away(&self) -> bool {
        let solution = Exercise::solution(self.project.text());
        let is_given = |file: &File| self.project.file(&file.path).is_some_and(|own| own.contents == file.contents);
        !solution.is_empty() && solution.iter().all(is_given)
    }

    /// Sets a copy of the code aside, without its tests.
    pub fn take_code_as_solution(&mut self) {
        let is_test = |file: &File| file.text().is_some_and(|text| text.contains("org.junit"));
        self.set_solution(self.project.text().iter().filter(|file| !is_test(file)).cloned().collect());
    }

    pub fn set_solution(&mut self, sources: Vec<File>) {
        let mut files = self.project.text().to_vec();
        Exercise::set_solution(&mut files, sources);
        self.project.replace(files);
    }

    pub fn start_again(&mut self) {
        self.project.replace(self.document.origin.workspace.files.clone());
        self.repair.start_afresh();
    }

    /// The files, signed with the learner's name.
    pub fn files_to_hand_in(&self, learner: &str) -> Vec<File> {
        let exercise = self.project.exercise().cloned().unwrap_or_default();
        let signed = Exercise { learner: Some(learner.trim().into()), ..exercise }.file();
        self.project.text().iter().map(|file| if file.path == signed.path { &signed } else { file }).cloned().collect()
    }
}
