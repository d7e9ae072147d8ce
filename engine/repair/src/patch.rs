//! A mended program, and the patch that leads to it.

use darn_protocol::{MendedTest, Patch, Verdict};
use darn_runner::Program;
use darn_text::{FileId, diff};

use crate::cases::Case;
use crate::mistakes;
use crate::sketch::Cost;
use crate::trial::Trial;
use crate::validator::Validated;

/// A version of the program that has been validated, and what to say of it.
#[derive(Clone)]
pub struct Mended {
    pub version: Validated,
    pub description: String,
    pub hint: String,
    /// The lower, the likelier it is to be right.
    pub rank: Cost,
}

impl Mended {
    pub fn patch(&self, original: &Program, before: &[Case], trial: &Trial) -> Patch {
        let Validated { program, cases, others, schedules, .. } = &self.version;
        let mends = |old: &&Case| {
            trial.fails(old) && cases.iter().any(|new| new.name == old.name && new.verdict == Verdict::Passed)
        };
        let with_verdict = |verdict| cases.iter().filter(move |case| case.verdict == verdict);
        Patch {
            still_unfinished: with_verdict(Verdict::Unfinished).map(|case| case.name.clone()).collect(),
            evidence: with_verdict(Verdict::Passed).count() as u32,
            mended: before
                .iter()
                .filter(mends)
                .map(|old| MendedTest { name: old.name.clone(), was: old.message.clone() })
                .collect(),
            schedules: *schedules,
            set_aside: trial.excused.iter().cloned().collect(),
            other_tests: *others,
            ..between(original, program, self.description.clone(), &self.hint)
        }
    }
}

/// A patch of which nothing is known but what it changes.
pub fn between(original: &Program, changed: &Program, description: String, hint: &str) -> Patch {
    let mistakes = Vec::from_iter(mistakes::between(original, &changed.sources(), Some(hint), &description));
    let mut patch = Patch { description, hint: hint.into(), mistakes, ..Patch::default() };
    for (file, (old, new)) in (0..).map(FileId).zip(original.sources().iter().zip(changed.sources())) {
        if old.text != new.text {
            patch.changes.push(original.locator(file).change(&diff::edit(&old.text, &new.text)));
            patch.diff += &String::from_utf8_lossy(&diff::unified(&old.path, old.text.as_bytes(), new.text.as_bytes()));
            patch.lines.extend(diff::lines(&old.text, &new.text));
        }
    }
    patch
}
