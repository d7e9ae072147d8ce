use darn_text::diff::DiffLine;
use serde::{Deserialize, Serialize};

use crate::{Change, Location, Story, counted};

/// An edit that has been compiled as plain source and has passed the tests.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Patch {
    /// One plain sentence, with code between backticks.
    pub description: String,
    pub changes: Vec<Change>,
    /// A unified diff for `patch -p1`.
    pub diff: String,
    /// The same diff, for drawing.
    pub lines: Vec<DiffLine>,
    /// Tests that ran out of work budget before the patch and still do.
    pub still_unfinished: Vec<String>,
    /// Tests that failed before the patch, for reasons that it does not address.
    #[serde(default)]
    pub set_aside: Vec<String>,
    /// The tests that were not chosen, if only some were.
    #[serde(default)]
    pub other_tests: Option<OtherTests>,
    /// How many tests it passes. One run of `main` counts as one.
    pub evidence: u32,
    /// The kind of mistake that it mends, as a hint that does not give the patch away.
    pub hint: String,
    pub mended: Vec<MendedTest>,
    /// How many thread schedules a fresh search tried without a failure. It is 0 where nothing starts a thread.
    #[serde(default)]
    pub schedules: u32,
    /// The model that proposed it, and wrote its description. `None` if a sketch gave it.
    pub model: Option<String>,
    /// How likely it is to do what its author meant, in percent. `None` where Darn has no measure of that.
    #[serde(default)]
    pub confidence: Option<u8>,
    /// What it changes for a few inputs that no test has.
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// On how many generated inputs it does as the reference solution does. There is none on which it does not.
    #[serde(default)]
    pub agreements: u32,
    /// What it mends, one at a time. The story is of the first.
    #[serde(default)]
    pub mistakes: Vec<Mistake>,
    #[serde(default)]
    pub story: Option<Story>,
}

/// A part of a patch that could be applied by itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mistake {
    /// Its first line.
    pub location: Location,
    /// In a sentence that does not give the fix away.
    pub kind: String,
    /// What programs with this mistake do, such as `divide integers`. Like mistakes have the same.
    pub slip: String,
    /// Of its fix.
    pub description: String,
    pub changes: Vec<Change>,
    /// If there are others: the message of the story's test once only this one is mended, if that is a new message.
    pub afterwards: Option<String>,
}

/// How much of a patch is told. Each step of a hint tells one more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Disclosure {
    Nothing,
    /// The input that fails.
    Input,
    /// The moment at which the run goes wrong.
    Moment,
    Place,
    Kind,
    /// The fix of the first mistake.
    Fix,
    #[default]
    Patch,
}

/// What one input gives, before a patch and after it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Effect {
    /// A call, or what is typed.
    pub input: String,
    pub before: String,
    pub after: String,
}

/// Of the tests that were not chosen and can reach a patch: those that were run, and those that time did not allow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OtherTests {
    pub run: u32,
    pub left: u32,
}

impl OtherTests {
    fn assurance(self) -> Option<String> {
        let run = counted(self.run.into(), "other test", "other tests");
        match (self.run, self.left) {
            (0, 0) => None,
            (_, 0) => Some(format!("It breaks none of the {run} that can reach it.")),
            (_, left) => Some(format!("It breaks none of the nearest {run}; there was no time for {left} more.")),
        }
    }
}

/// A test that failed before a patch, and passes after it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MendedTest {
    pub name: String,
    /// Why it failed, or what `main` printed.
    pub was: Option<String>,
}

impl Patch {
    /// How far the patch can be trusted, in a sentence or a few.
    pub fn assurance(&self) -> String {
        let set_aside = match &self.set_aside[..] {
            [] => None,
            [test] => Some(format!("It leaves {test}, which fails for another reason.")),
            tests => Some(format!("It leaves {} tests that fail for other reasons.", tests.len())),
        };
        let agreement = (self.agreements > 0).then(|| {
            format!("It does as the reference solution does on {}.", counted(self.agreements.into(), "input", "inputs"))
        });
        let support = Some(self.support()).filter(|_| agreement.is_none() || self.evidence > 1);
        let sentences = [support, agreement, self.other_tests.and_then(OtherTests::assurance), set_aside];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn support(&self) -> String {
        match (self.evidence, &self.still_unfinished[..]) {
            (_, []) if self.schedules > 0 => {
                let schedules = counted(self.schedules.into(), "schedule", "schedules");
                format!("Nothing fails in a fresh search of {schedules}.")
            }
            (0, []) => "It compiles. No test says whether it does what you meant.".into(),
            (1, []) if self.mended.iter().any(|test| test.name.ends_with(".main")) => {
                "The run now ends normally. Check that it does what you meant.".into()
            }
            (1, []) => "This rests on one example, so check that it is what you meant.".into(),
            (tests, []) if !self.set_aside.is_empty() => format!("Passes {tests} tests."),
            (2, []) => "Passes both tests.".into(),
            (tests, []) => format!("Passes all {tests} tests."),
            (_, unfinished) => {
                format!("Passes every test that finishes. Unfinished, as before: {}.", unfinished.join(", "))
            }
        }
    }
}
