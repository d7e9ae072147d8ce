//! A mended program, and the patch that leads to it.

use std::collections::BTreeSet;

use darn_protocol::{MendedTest, Patch, Verdict};
use darn_runner::Program;
use darn_text::{FileId, diff};

use crate::cases::Case;
use crate::sketch::Cost;

/// A version of the program that has been compiled and tested.
#[derive(Clone)]
pub struct Mended {
    pub program: Program,
    pub cases: Vec<Case>,
    pub files: BTreeSet<FileId>,
    pub description: String,
    pub hint: &'static str,
    /// The lower, the likelier it is to be right.
    pub rank: Cost,
    /// How many schedules it has survived.
    pub schedules: u32,
}

impl Mended {
    /// This mend, and then a further one.
    pub fn and_then(&self, next: Self) -> Self {
        Self {
            files: self.files.union(&next.files).copied().collect(),
            description: format!("{} {}", self.description, next.description),
            hint: "There is more than one mistake.",
            rank: self.rank + next.rank,
            ..next
        }
    }

    pub fn patch(&self, original: &Program, before: &[Case]) -> Patch {
        let mends = |old: &&Case| {
            old.verdict.is_failing()
                && self.cases.iter().any(|new| new.name == old.name && new.verdict == Verdict::Passed)
        };
        let with_verdict = |verdict| self.cases.iter().filter(move |case| case.verdict == verdict);
        let mut patch = Patch {
            description: self.description.clone(),
            changes: Vec::new(),
            diff: String::new(),
            lines: Vec::new(),
            still_unfinished: with_verdict(Verdict::Unfinished).map(|case| case.name.clone()).collect(),
            evidence: with_verdict(Verdict::Passed).count() as u32,
            mended: before
                .iter()
                .filter(mends)
                .map(|old| MendedTest { name: old.name.clone(), was: old.message.clone() })
                .collect(),
            hint: self.hint.into(),
            schedules: self.schedules,
            model: None,
        };
        for &file in &self.files {
            let (old, new) = (original.source(file), self.program.source(file));
            patch.changes.push(original.locator(file).change(&diff::edit(&old.text, &new.text)));
            patch.diff += &String::from_utf8_lossy(&diff::unified(&old.path, old.text.as_bytes(), new.text.as_bytes()));
            patch.lines.extend(diff::lines(&old.text, &new.text));
        }
        patch
    }
}
