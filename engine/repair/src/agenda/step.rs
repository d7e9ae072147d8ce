//! One edit that mends one mistake, and the way from the user's program through several.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::rc::Rc;

use darn_runner::{Error, Program};
use darn_text::{Edit, FileId, SourceFile, Span, apply_edits};
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::cases::Tested;
use crate::patch::Mended;
use crate::repairer::Repairer;
use crate::sketch::Cost;
use crate::validator::Validated;

/// What is looked at on each side of a step, in bytes. A large file is not read again for each.
const SURROUNDINGS: usize = 6000;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    Warning,
    Declaration,
    /// The same edit at several places.
    Repetition,
    Sketch,
    Synthesis,
    Model,
    User,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Step {
    pub origin: Origin,
    pub file: FileId,
    pub edits: Vec<Edit>,
    pub description: String,
    pub hint: String,
    pub cost: Cost,
    /// Whether it seemed to leave a test unfinished.
    pub is_slow: bool,
    /// Whether it is worth going on from, if it does not cure.
    pub is_followed: bool,
    /// Edits to bodies that have the same effect. They are far quicker to try in a large project.
    pub rehearsal: Vec<Edit>,
}

impl Step {
    pub fn new(file: FileId, edits: Vec<Edit>, description: String, hint: &str, cost: Cost) -> Self {
        let (origin, hint, rehearsal) = (Origin::Declaration, hint.into(), Vec::new());
        Self { origin, file, edits, description, hint, cost, is_slow: false, is_followed: true, rehearsal }
    }

    /// The whole lines around its edits, and where they start.
    pub fn surroundings<'t>(&self, text: &'t str) -> (u32, &'t str) {
        let span = self.edits.iter().map(|edit| edit.span).reduce(Span::to).unwrap_or_default().range();
        let line_start =
            |at: usize| text.as_bytes()[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |it| it + 1);
        let start = line_start(span.start.saturating_sub(SURROUNDINGS));
        let end = if span.end + SURROUNDINGS < text.len() {
            line_start(span.end + SURROUNDINGS).max(span.end)
        } else {
            text.len()
        };
        (start as u32, &text[start..end])
    }

    /// Those lines, with the edits made.
    pub fn applied_around(&self, text: &str) -> String {
        let (start, old) = self.surroundings(text);
        let moved = |edit: &Edit| Edit::replace(Span::new(edit.span.start - start, edit.span.end - start), &edit.text);
        apply_edits(old, &Vec::from_iter(self.edits.iter().map(moved)))
    }

    pub fn edits(&self) -> Vec<(FileId, Edit)> {
        self.edits.iter().map(|edit| (self.file, edit.clone())).collect()
    }

    /// Where a span of the text before this step is after it. `None` if the step has changed it.
    fn moved(&self, span: Span) -> Option<Span> {
        let is_apart = |edit: &Edit| edit.span.end < span.start || span.end < edit.span.start;
        let earlier = self.edits.iter().filter(|edit| edit.span.end < span.start);
        let growth: i32 = earlier.map(|edit| edit.text.len() as i32 - edit.span.len() as i32).sum();
        let moved = Span::new(span.start.wrapping_add_signed(growth), span.end.wrapping_add_signed(growth));
        self.edits.iter().all(is_apart).then_some(moved)
    }
}

/// A program to start from: the user's own, or that with its compile errors corrected.
pub struct Start {
    pub version: Validated,
    /// What has been corrected.
    pub sentences: Vec<String>,
    /// Whether a correction has had to invent something.
    pub is_guess: bool,
}

/// The steps from a start to a version that passes, or on the way there.
#[derive(Clone)]
pub struct Cure {
    pub start: Rc<Start>,
    /// Each with the program that it was taken from.
    pub steps: Vec<(Step, Program)>,
    pub version: Validated,
    pub cost: Cost,
    /// How many steps before the last have brought the tests nearer.
    pub proven_steps: u32,
}

impl Cure {
    pub fn starting(version: Validated, sentences: Vec<String>, is_guess: bool, cost: Cost) -> Self {
        Self {
            start: Start { version: version.clone(), sentences, is_guess }.into(),
            steps: Vec::new(),
            version,
            cost,
            proven_steps: 0,
        }
    }

    pub fn tested(&self) -> Tested<'_> {
        Tested { program: &self.version.program, cases: &self.version.cases }
    }

    pub fn and_then(&self, step: Step, version: Validated) -> Self {
        let (cost, mut steps) = (self.cost + step.cost, self.steps.clone());
        steps.push((step, self.version.program.clone()));
        Self { start: self.start.clone(), steps, version, cost, proven_steps: self.proven_steps }
    }

    /// Equal for cures that are the same.
    pub fn identity(&self) -> u64 {
        let edits = self.steps.iter().flat_map(|(step, _)| step.edits.iter().map(|it| (step.file, it.span, &it.text)));
        FxBuildHasher.hash_one((&self.start.sentences, Vec::from_iter(edits)))
    }

    /// The lines at which its edits start.
    pub fn lines(&self) -> BTreeSet<(FileId, u32)> {
        let lines = self.steps.iter().flat_map(|(step, program)| {
            step.edits.iter().map(|edit| (step.file, program.locator(step.file).location(edit.span).start.line))
        });
        lines.collect()
    }

    pub fn is_synthesised(&self) -> bool {
        self.steps.iter().any(|(step, _)| step.origin == Origin::Synthesis)
    }

    pub fn mended(&self) -> Mended {
        let steps = || self.steps.iter().map(|(step, _)| step);
        let sentences = self.start.sentences.iter().chain(steps().map(|step| &step.description));
        let hint = match (self.start.sentences.len(), &self.steps[..]) {
            (0, [(only, _)]) => &only.hint,
            (_, []) => "Something keeps the program from compiling.",
            _ => "There is more than one mistake.",
        };
        let description = Vec::from_iter(sentences.map(String::as_str).filter(|it| !it.is_empty())).join(" ");
        Mended { version: self.version.clone(), description, hint: hint.into(), rank: self.cost }
    }

    /// Whether a step changes what an earlier one has written.
    pub fn reworks_a_step(&self) -> bool {
        (0..self.steps.len()).any(|index| self.undoing(index).is_none())
    }

    /// Whether the tests need each step. The last is needed, since the version before it failed.
    pub async fn is_minimal(&self, repairer: &mut Repairer<'_>) -> Result<bool, Error> {
        for index in 0..self.steps.len().saturating_sub(1) {
            let Some((file, undoing)) = self.undoing(index) else { continue };
            let mut sources = self.version.program.sources();
            sources[file.index()].text = apply_edits(&sources[file.index()].text, &undoing).into();
            let without = self.version.program.with_sources(sources, repairer.host).await?;
            if crate::validator::passes(repairer, &without, &self.version.cases).await? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The sources with only one of its steps. `None` if that cannot be told from another.
    pub fn with_only(&self, kept: usize) -> Option<Vec<SourceFile>> {
        let others = (0..self.steps.len()).filter(|&index| index != kept).map(|index| self.undoing(index));
        let (others, mut sources) = (others.collect::<Option<Vec<_>>>()?, self.version.program.sources());
        for (file, source) in (0..).map(FileId).zip(&mut sources) {
            let edits = Vec::from_iter(others.iter().filter(|it| it.0 == file).flat_map(|it| it.1.clone()));
            if !edits.is_empty() {
                source.text = apply_edits(&source.text, &edits).into();
            }
        }
        Some(sources)
    }

    /// The edits that take a step back from the last version, unless a later one has touched it.
    fn undoing(&self, index: usize) -> Option<(FileId, Vec<Edit>)> {
        let (step, before) = &self.steps[index];
        let (mut edits, mut growth) = (step.edits.clone(), 0);
        edits.sort_by_key(|edit| edit.span);
        let undo = |edit: &Edit| {
            let start = edit.span.start.wrapping_add_signed(growth);
            growth += edit.text.len() as i32 - edit.span.len() as i32;
            let mut later = self.steps[index + 1..].iter().filter(|(later, _)| later.file == step.file);
            let span =
                later.try_fold(Span::new(start, start + edit.text.len() as u32), |span, (it, _)| it.moved(span))?;
            Some(Edit::replace(span, &before.source(step.file).text[edit.span.range()]))
        };
        Some((step.file, edits.iter().map(undo).collect::<Option<_>>()?))
    }
}
