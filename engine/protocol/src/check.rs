//! Checks say what should happen, without JUnit. They are kept in a file of the workspace, so they go wherever it goes.

use darn_text::diff::DiffLine;
use serde::{Deserialize, Serialize};

use crate::{File, stored};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Check {
    Run(RunCheck),
    Call(CallCheck),
}

/// What the console should show when `main` runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RunCheck {
    /// With or without what is typed.
    pub console: String,
    /// What is typed. If this is absent, it is worked out from the console.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    /// Whether more could be typed after the input, so that the program may be left waiting.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_open: bool,
    /// Whether the console holds only the first lines of the run.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_start: bool,
    /// Whether the console came from elsewhere, so that its blank lines and its margin mean nothing.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_pasted: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<String>,
    /// The class to run, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub main: Option<String>,
}

/// What a call should give.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CallCheck {
    /// A Java expression, perhaps after some statements. An argument may be written as `[1, 2]`.
    pub call: String,
    /// Written alike, or as Darn shows it. If it is empty, the call is only tried.
    pub result: String,
    /// The class whose names the call uses. By default it is that of the method which is called.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<String>,
}

/// How a check has fared, beyond its verdict.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CheckResult {
    /// What the call gave, or the start of the console.
    pub actual: String,
    /// What the run has read.
    pub input: String,
    /// From what was expected to what came. It is empty if they agree.
    pub diff: Vec<DiffLine>,
}

/// The contents of a file of checks.
#[derive(Serialize, Deserialize)]
struct Stored<Checks> {
    checks: Checks,
}

impl Check {
    pub const FILE_NAME: &str = "darn-checks.json";
    /// Checks are reported as the tests of a class with this name.
    pub const CLASS: &str = "Checks";
    const VERSION: u32 = 1;

    /// The path of the checks of the program in this folder, which is empty or ends with `/`.
    pub fn path(folder: &str) -> String {
        format!("{}{}", folder.trim_start_matches("./"), Self::FILE_NAME)
    }

    /// The checks in the file with this path, if there is one. The error is a sentence.
    pub fn read(files: &[File], path: &str) -> Result<Vec<Self>, String> {
        Ok(stored::read::<Stored<_>>(files, path, Self::VERSION)?.map(|it| it.checks).unwrap_or_default())
    }

    pub fn file(checks: &[Self], path: &str) -> File {
        stored::file(path, Self::VERSION, &Stored { checks })
    }

    /// Adds checks to those in the file with this path.
    pub fn add(files: &mut Vec<File>, path: &str, new: impl IntoIterator<Item = Self>) -> Result<(), String> {
        let mut checks = Self::read(files, path)?;
        checks.extend(new);
        files.retain(|file| file.path != path);
        files.push(Self::file(&checks, path));
        Ok(())
    }

    /// Each with its name as a test: `run1`, `run2`, `call1`.
    pub fn named(checks: &[Self]) -> impl Iterator<Item = (String, &Self)> {
        let (mut runs, mut calls) = (0, 0);
        checks.iter().map(move |check| {
            let (kind, count) = if let Self::Run(_) = check { ("run", &mut runs) } else { ("call", &mut calls) };
            *count += 1;
            (format!("{kind}{count}"), check)
        })
    }

    /// The call, or the input on one line.
    pub fn subject(&self) -> String {
        match self {
            Self::Run(RunCheck { input, .. }) => Vec::from_iter(input.iter().flat_map(|it| it.lines())).join(" ⏎ "),
            Self::Call(call) => call.call.clone(),
        }
    }

    /// Whether it says what should come out.
    pub fn has_expectation(&self) -> bool {
        match self {
            Self::Run(run) => !run.is_start || !run.console.trim().is_empty(),
            Self::Call(call) => !call.result.trim().is_empty(),
        }
    }

    /// The same run or call, which should give this whole console or this result.
    pub fn expecting(&self, result: &str) -> Self {
        match self {
            Self::Run(run) => Self::Run(RunCheck { console: result.into(), is_start: false, ..run.clone() }),
            Self::Call(call) => Self::Call(CallCheck { result: result.into(), ..call.clone() }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_a_later_version_is_refused_by_name() {
        let files = [File::from_text("darn-checks.json", r#"{"version": 2, "checks": {"other": 1}}"#)];
        let refusal = Check::read(&files, "darn-checks.json").unwrap_err();
        assert_eq!(refusal, "darn-checks.json is of version 2, which this Darn cannot read.");
    }
}
