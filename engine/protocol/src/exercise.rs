//! An exercise is a workspace with a few more files, so it is saved and sent as any is. docs/exercises.md describes them.

use serde::{Deserialize, Serialize};

use crate::stored;
use crate::{Check, Disclosure, File, Request, Workspace};

/// The contents of [`Exercise::FILE_NAME`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Exercise {
    /// Tells one exercise from another, so that a learner's work on it is found again. A teacher's draft has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Paths. Any other file is the learner's to edit.
    pub read_only: Vec<String>,
    pub hidden: Vec<String>,
    /// How far hints go.
    pub hints: Disclosure,
    /// The teacher's, which the learner cannot change.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<Check>,
    /// Generated inputs, each with what the model solution gives. The shortest come first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub key: Vec<Check>,
    /// The most that the model solution has taken for one test.
    pub steps: u64,
    /// Who has handed it in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub learner: Option<String>,
}

/// What a learner can do with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Permission {
    Editable,
    ReadOnly,
    Hidden,
}

impl Exercise {
    pub const FILE_NAME: &str = "darn-exercise.json";
    /// The statement, in Markdown.
    pub const STATEMENT: &str = "darn-exercise.md";
    /// The folder of a reference solution. Any workspace may have one. Its dot keeps it from being compiled.
    pub const SOLUTION: &str = ".solution/";
    /// The name of the test that holds a program to the key, among the checks.
    pub const KEY_TEST: &str = "moreInputs";
    const VERSION: u32 = 1;

    /// The error is a sentence.
    pub fn read(files: &[File]) -> Result<Option<Self>, String> {
        stored::read(files, Self::FILE_NAME, Self::VERSION)
    }

    pub fn file(&self) -> File {
        stored::file(Self::FILE_NAME, Self::VERSION, self)
    }

    pub fn is_draft(&self) -> bool {
        self.id.is_none()
    }

    pub fn permission(&self, path: &str) -> Permission {
        let is_among = |paths: &[String]| paths.iter().any(|other| other == path);
        match () {
            () if is_among(&self.hidden) || Self::is_apparatus(path) => Permission::Hidden,
            () if is_among(&self.read_only) => Permission::ReadOnly,
            () => Permission::Editable,
        }
    }

    pub fn permit(&mut self, path: &str, permission: Permission) {
        for (paths, own) in [(&mut self.read_only, Permission::ReadOnly), (&mut self.hidden, Permission::Hidden)] {
            paths.retain(|other| other != path);
            paths.extend((own == permission).then(|| path.into()));
        }
    }

    /// Whether a file is what makes the exercise, and no part of its program.
    pub fn is_apparatus(path: &str) -> bool {
        [Self::FILE_NAME, Self::STATEMENT, Check::FILE_NAME].contains(&path) || path.starts_with(Self::SOLUTION)
    }

    /// The sources of the reference solution, by their paths inside its folder.
    pub fn solution(files: &[File]) -> Vec<File> {
        let inside = |file: &File| Some(File { path: file.path.strip_prefix(Self::SOLUTION)?.into(), ..file.clone() });
        files.iter().filter_map(inside).filter(File::is_java_source).collect()
    }

    /// Makes these sources the reference solution, in place of any other.
    pub fn set_solution(files: &mut Vec<File>, sources: impl IntoIterator<Item = File>) {
        files.retain(|file| !file.path.starts_with(Self::SOLUTION));
        let sources = sources.into_iter().filter(File::is_java_source);
        files.extend(sources.map(|file| File { path: format!("{}{}", Self::SOLUTION, file.path), ..file }));
    }
}

/// Makes what learners get of a teacher's draft. It has the solution still, if the draft has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MakeExercise(pub Workspace);

impl Request for MakeExercise {
    type Progress = ();
    type Response = Workspace;

    fn files(&mut self) -> Option<&mut Vec<File>> {
        Some(&mut self.0.files)
    }
}
