//! Folders that declare the same class cannot be compiled together, so they are separate programs.

use serde::{Deserialize, Serialize};

/// The programs of a workspace. Most workspaces are one program, and then this is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Programs {
    pub all: Vec<ProgramFolder>,
    /// The index of the one that has been compiled.
    pub current: usize,
    /// The sources that it uses of the others.
    pub borrowed: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProgramFolder {
    /// With a final `/`; `./` for the workspace's own.
    pub folder: String,
    pub sources: Vec<String>,
}

impl Programs {
    pub fn current(&self) -> Option<&ProgramFolder> {
        self.all.get(self.current)
    }

    /// The path of the current one's file of checks.
    pub fn checks(&self) -> String {
        crate::Check::path(self.current().map_or("", |program| &program.folder))
    }

    /// Whether a source is another program's, and no part of the current one.
    pub fn is_elsewhere(&self, path: &str) -> bool {
        let owner = self.all.iter().position(|program| program.sources.iter().any(|source| source == path));
        owner.is_some_and(|owner| owner != self.current) && !self.borrowed.iter().any(|source| source == path)
    }
}

/// Whether `path` is `place`, or is in the folder `place`, which may end with `/`. All paths are in the empty folder.
pub fn is_within(path: &str, place: &str) -> bool {
    let is_folder = place.is_empty() || place.ends_with('/');
    path.strip_prefix(place).is_some_and(|rest| is_folder || rest.is_empty() || rest.starts_with('/'))
}
