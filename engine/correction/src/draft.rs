//! A state of the search: the program after some edits, and the errors that are left.

use std::cmp::Reverse;

use darn_runner::{Error, Host, Program};
use darn_syntax::Parsed;
use darn_text::{Diagnostic, Edit, FileId, SourceFile, apply_edits};

use crate::candidate::{Candidate, Candidates};
use crate::oddness::oddness;
use crate::search::Search;
use crate::text::Text;
use crate::{Correction, fixes, syntax, typing};

/// What an error that is left is expected to cost.
const ERROR_COST: i32 = 30;

/// What a warning that is left in a correction adds to its oddness.
const WARNING_COST: i32 = 30;

/// What a text that does not parse is expected to cost more, since it hides other errors.
const UNPARSED_COST: i32 = 30;

/// If more than this is spent on one error of syntax, it has been talked round rather than understood.
const CREDIBLE_DEBT: u32 = 115;

/// A line, counted from the end of its file, so that edits before it leave it alone. Later lines are greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    file: FileId,
    from_end: Reverse<usize>,
}

#[derive(Clone)]
pub struct Draft {
    pub program: Program,
    /// Those of the first file that does not parse, or else all. The one to mend next comes first.
    errors: Vec<Diagnostic>,
    parses: bool,
    /// Of all kinds, in all files.
    pub error_count: usize,
    sentences: Vec<String>,
    pub cost: u32,
    /// How much odder the text looks than it did at first.
    pub oddness: i32,
    is_guess: bool,
    /// The lines that guesses were made for. A second guess for one line would be fiction.
    guessed: Vec<Line>,
    /// The cost of the edits since one last mended an error for good.
    pub debt: u32,
}

impl Draft {
    pub fn new(program: Program, may_change: &dyn Fn(FileId) -> bool) -> Self {
        let mut all: Vec<Diagnostic> = program.diagnostics().iter().filter(|it| it.is_error()).cloned().collect();
        // An error in a test often only follows from one in the code that it tests.
        all.sort_by_key(|error| !may_change(error.file));
        let syntax_errors = |file| in_order(darn_syntax::parse(file, program.source(file)));
        let mut by_file = all.chunk_by(|a, b| a.file == b.file).map(|errors| syntax_errors(errors[0].file));
        let unparsed = by_file.find(|errors| !errors.is_empty());
        let (parses, error_count) = (unparsed.is_none(), all.len());
        let errors = unparsed.unwrap_or(all);
        let (sentences, cost, oddness, is_guess, guessed, debt) = Default::default();
        Self { program, errors, parses, error_count, sentences, cost, oddness, is_guess, guessed, debt }
    }

    /// Lower is more promising.
    pub fn score(&self) -> i32 {
        let expected = ERROR_COST * self.error_count as i32 + if self.parses { 0 } else { UNPARSED_COST };
        self.cost as i32 + self.oddness + expected
    }

    /// Its cost once the candidate has mended the first of its places.
    pub fn cost_with(&self, candidate: &Candidate) -> u32 {
        let is_repeat = !candidate.is_guess && self.sentences.contains(&candidate.sentence);
        self.cost + if is_repeat { candidate.repeat_cost() } else { candidate.cost }
    }

    pub async fn candidates(&self, host: &dyn Host) -> Result<Vec<Candidate>, Error> {
        let Some(error) = self.errors.first() else { return Ok(Vec::new()) };
        let text = Text::new(&self.program.source(error.file).text);
        let mut out = if self.parses {
            self.program.query(host, |compiler| typing::candidates(&self.program, compiler, &text, error)).await?
        } else {
            let mut out = Candidates::new(error.file);
            syntax::propose(&text, &self.errors, &mut out);
            out
        };
        fixes::propose(&text, &self.errors, &mut out);
        out.list.retain(|candidate| candidate.fits(&self.program.source(candidate.file).text));
        let has_guessed = self.line().is_some_and(|line| self.guessed.contains(&line));
        out.list.retain(|candidate| !(has_guessed && candidate.is_guess));
        Ok(out.list)
    }

    pub fn edited(&self, candidate: &Candidate) -> SourceFile {
        let source = self.program.source(candidate.file);
        SourceFile { path: source.path.clone(), text: apply_edits(&source.text, &candidate.edits).into() }
    }

    /// The draft that a candidate leads to, if it mends something. Most fail to parse, and are never compiled.
    pub async fn child(
        &self,
        candidate: &Candidate,
        file: SourceFile,
        search: &Search<'_>,
    ) -> Result<Option<Self>, Error> {
        let id = candidate.file;
        let parsed = darn_syntax::parse(id, &file);
        if !self.parses_further(candidate, &in_order(parsed.clone())) {
            return Ok(None);
        }
        let original = self.program.source(id);
        let oddness =
            oddness(&file.text, &parsed.unit) - oddness(&original.text, &darn_syntax::parse(id, original).unit);
        let mut sources = self.program.sources();
        sources[id.index()] = file;
        let mut child = Self::new(self.program.with_sources(sources, search.host).await?, search.may_change);
        let has_fewer_errors = child.error_count < self.error_count;
        if self.parses && !has_fewer_errors && self.survives(candidate, &child.errors) {
            return Ok(None);
        }
        let is_further_on = child.parses && (!self.parses || child.line() > self.line());
        let debt = self.debt + candidate.cost;
        child.debt = if has_fewer_errors || is_further_on { 0 } else { debt };
        child.guessed = self.guessed.iter().copied().chain(self.line().filter(|_| candidate.is_guess)).collect();
        child.sentences.clone_from(&self.sentences);
        child.sentences.extend((0..candidate.places).map(|_| candidate.sentence.clone()));
        child.cost = self.cost_with(candidate) + (candidate.places - 1) * candidate.repeat_cost();
        child.oddness = self.oddness + oddness;
        if child.error_count == 0 {
            child.oddness += WARNING_COST * child.program.diagnostics().len() as i32;
        }
        let is_far_fetched = !self.parses && self.debt > 0 && debt > CREDIBLE_DEBT;
        child.is_guess = self.is_guess || candidate.is_guess || is_far_fetched;
        Ok(Some(child))
    }

    fn parses_further(&self, candidate: &Candidate, after: &[Diagnostic]) -> bool {
        let Some(first) = after.first() else { return true };
        let edited_from = candidate.edits.iter().map(|edit| edit.span.start).min().unwrap_or(0);
        let is_later = first.span.start > edited_from && first.span.end >= self.error_after(candidate);
        let is_out_of_order = [first, &self.errors[0]].into_iter().any(syntax::is_about_braces);
        let has_moved_on = (is_later || is_out_of_order) && !self.survives(candidate, after);
        !self.parses && (after.len() < self.errors.len() || has_moved_on)
    }

    /// Whether the error that a candidate was made for is still there.
    fn survives(&self, candidate: &Candidate, after: &[Diagnostic]) -> bool {
        let (error, start) = (&self.errors[0], self.error_after(candidate));
        after.iter().any(|it| it.file == error.file && it.span.start == start && it.message == error.message)
    }

    /// Where a candidate's edits move the start of the first error to.
    fn error_after(&self, candidate: &Candidate) -> u32 {
        let Diagnostic { file, span, .. } = self.errors[0];
        let earlier = candidate.edits.iter().filter(|edit| candidate.file == file && edit.span.end <= span.start);
        earlier.fold(span.start, |start, Edit { span, text }| start + text.len() as u32 - span.len())
    }

    /// That of the first error.
    fn line(&self) -> Option<Line> {
        let &Diagnostic { file, span, .. } = self.errors.first()?;
        let rest = self.program.source(file).text.get(span.start as usize..)?;
        Some(Line { file, from_end: Reverse(rest.lines().count()) })
    }

    /// `least_oddness` is that of the best-looking correction, whose cost is just that of its edits.
    pub fn into_correction(self, least_oddness: i32) -> Correction {
        let mut sentences: Vec<String> = Vec::new();
        for (index, sentence) in self.sentences.iter().enumerate() {
            match self.sentences.iter().filter(|other| *other == sentence).count() {
                _ if self.sentences[..index].contains(sentence) => {}
                1 => sentences.push(sentence.clone()),
                places => sentences.push(format!("{} ({places} places).", sentence.trim_end_matches('.'))),
            }
        }
        let cost = self.cost + self.oddness.abs_diff(least_oddness);
        Correction { program: self.program, sentences, cost, is_guess: self.is_guess }
    }
}

/// Braces come last, since another mistake may be what has put them out of balance.
fn in_order(mut parsed: Parsed) -> Vec<Diagnostic> {
    parsed.diagnostics.sort_by_key(syntax::is_about_braces);
    parsed.diagnostics
}
