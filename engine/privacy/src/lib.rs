//! Which of a workspace's files stay on the user's machine, when the rest go into a link or to a model, and which
//! [secrets](Secrets) are masked in what does go.
//!
//! - There is no I/O. The `.gitignore` files that count are those in the workspace.
//! - No `.gitignore` can let a credential or a virtual environment through.

mod credentials;
mod gitignore;
mod request;
mod secrets;
mod tokens;

use std::fmt;

use darn_protocol::File;
use serde::{Deserialize, Serialize};

use gitignore::Gitignores;
pub use request::{ScreenFiles, Verdicts};
pub use secrets::Secrets;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Reason {
    Credentials,
    VirtualEnvironment,
    /// The folder of a version control system or an editor, which holds history, addresses and tokens.
    ToolFolder,
    IgnoredByGit,
    Solution,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Credentials => "may hold a key or a password",
            Self::VirtualEnvironment => "a virtual environment",
            Self::ToolFolder => "a tool's own folder",
            Self::IgnoredByGit => "ignored by git",
            Self::Solution => "the reference solution",
        })
    }
}

/// A file, or a whole folder, that is left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Withheld {
    /// A folder's ends with `/`.
    pub path: String,
    pub reason: Reason,
}

impl Withheld {
    pub fn covers(&self, path: &str) -> bool {
        if self.path.ends_with('/') { path.starts_with(&self.path) } else { path == self.path }
    }
}

impl fmt::Display for Withheld {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({})", self.path, self.reason)
    }
}

/// Both lists are in the order of the files.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Screened {
    pub kept: Vec<File>,
    pub withheld: Vec<Withheld>,
}

/// Parts the files that may leave the machine from those that may not.
pub fn screen(files: &[File]) -> Screened {
    let filter = Filter::of(files);
    Screened::by(files, |file| filter.withholds(file))
}

impl Screened {
    /// For a host that knows more than a [`Filter`] does, such as what the user has chosen to send.
    pub fn by(files: &[File], withholds: impl Fn(&File) -> Option<Withheld>) -> Self {
        let mut screened = Self::default();
        let mut listed = std::collections::BTreeSet::new();
        for file in files {
            match withholds(file) {
                None => screened.kept.push(file.clone()),
                Some(withheld) if listed.insert(withheld.path.clone()) => screened.withheld.push(withheld),
                Some(_) => {}
            }
        }
        screened
    }
}

const TOOL_FOLDERS: [&str; 7] = [".git", ".hg", ".svn", ".idea", ".vscode", ".gradle", ".terraform"];
const ENVIRONMENT_FOLDERS: [&str; 7] =
    [".venv", ".tox", ".nox", "site-packages", "dist-packages", "__pypackages__", "node_modules"];
/// What Python's `venv` and conda put at the top of an environment, whatever it is called.
const ENVIRONMENT_MARKS: [&str; 2] = ["/pyvenv.cfg", "/conda-meta/history"];

pub struct Filter {
    gitignores: Gitignores,
    environments: Vec<String>,
}

impl Filter {
    pub fn of(files: &[File]) -> Self {
        let marked =
            |file: &File| ENVIRONMENT_MARKS.iter().find_map(|mark| file.path.strip_suffix(mark).map(Into::into));
        Self { gitignores: Gitignores::of(files), environments: files.iter().filter_map(marked).collect() }
    }

    /// The outermost folder that keeps the file back, or else the file itself.
    pub fn withholds(&self, file: &File) -> Option<Withheld> {
        let mut folders = file.path.match_indices('/').map(|(slash, _)| &file.path[..slash]);
        let by_folder =
            folders.find_map(|folder| Some(Withheld { reason: self.of_folder(folder)?, path: format!("{folder}/") }));
        by_folder.or_else(|| Some(Withheld { reason: self.of_file(file)?, path: file.path.clone() }))
    }

    fn of_folder(&self, folder: &str) -> Option<Reason> {
        let name = name_of(folder);
        if credentials::FOLDERS.contains(&name) {
            Some(Reason::Credentials)
        } else if ENVIRONMENT_FOLDERS.contains(&name) || self.environments.iter().any(|it| it == folder) {
            Some(Reason::VirtualEnvironment)
        } else if darn_protocol::Exercise::SOLUTION.strip_suffix('/') == Some(name) {
            Some(Reason::Solution)
        } else if TOOL_FOLDERS.contains(&name) {
            Some(Reason::ToolFolder)
        } else {
            self.gitignores.ignore(folder, true).then_some(Reason::IgnoredByGit)
        }
    }

    fn of_file(&self, file: &File) -> Option<Reason> {
        if credentials::is_named_for_them(name_of(&file.path)) || credentials::are_in(file) {
            Some(Reason::Credentials)
        } else {
            self.gitignores.ignore(&file.path, false).then_some(Reason::IgnoredByGit)
        }
    }
}

fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}
