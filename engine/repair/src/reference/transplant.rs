//! Takes all the edits that would turn a program into its reference solution, and gives back those that it does not need.

use std::time::Duration;

use darn_checks::{Key, Named};
use darn_protocol::{MendedTest, Patch, RepairOptions, RepairProgress};
use darn_runner::{Error, Host, Machine, Program};
use darn_text::{Edit, FileId, SourceFile, Span, apply_edits};
use darn_trace::Histories;

use super::{alignment, renaming};
use crate::corrected::Corrected;
use crate::repairer::RepairInput;
use crate::tokens::Tokens;
use crate::trial::Trial;
use crate::{mistakes, patch};

/// Variables are matched by their values on so many inputs.
const OBSERVED: usize = 8;
/// What a test may take of a version that may well be endless.
const STEPS: u64 = 20_000_000;
const LONGEST_QUOTE: usize = 80;

type Graft = (FileId, Edit);

struct Transplant<'t> {
    machine: &'t mut Machine,
    host: &'t dyn Host,
    /// The first version that compiles, if there is one.
    base: Program,
    key: &'t mut Key,
    /// `None` if there are no tests and no checks.
    trial: Option<Trial>,
    deadline: Duration,
}

/// `None` if the program needs no edit, or if even all of them do not make it pass.
pub async fn lend(
    input: &mut RepairInput<'_>,
    reference: &Program,
    key: &mut Key,
    options: &RepairOptions,
    deadline: Duration,
) -> Result<Option<Patch>, Error> {
    let (written, host) = (input.program, input.host);
    (input.progress)(RepairProgress {
        sketch: "Comparing with the reference solution…".into(),
        ..RepairProgress::default()
    });
    let corrected = Corrected::of(written, host, options).await?;
    let base = corrected.best().unwrap_or(written).with_settings(|settings| settings.test_budget = Some(STEPS));
    let trial =
        if Trial::has_expectations(&base)? { Some(Trial::new(&base, &RepairOptions::default())?) } else { None };
    let mut transplant = Transplant { machine: input.machine, host, base, key, trial, deadline };
    if corrected.best().is_none() && transplant.passes(&[]).await? {
        return Ok(None);
    }
    let observed = transplant.observe(reference).await?;
    // A matching of variables may be so wrong that even the whole reference fails in its names.
    for observed in [&observed[..], &[]] {
        let all = transplant.grafts(reference, observed, options);
        if transplant.passes(&all).await? {
            let needed = transplant.minimise(all).await?;
            return transplant.patch(written, &corrected, &needed).await.map(Some);
        }
    }
    Ok(None)
}

impl Transplant<'_> {
    async fn observe(&mut self, reference: &Program) -> Result<Vec<[Histories; 2]>, Error> {
        let (checks, mut observed) = (self.key.checks(), Vec::new());
        for check in checks.iter().rev().step_by(checks.len().div_ceil(OBSERVED).max(1)) {
            let mut pair = <[Histories; 2]>::default();
            for (histories, program) in pair.iter_mut().zip([&self.base, reference]) {
                if let Ok(entry) =
                    (Named { name: "probe".into(), check: check.clone() }).entry(program, self.host).await?
                {
                    *histories = darn_trace::histories(self.machine, self.host, program, &entry).await?;
                }
            }
            observed.push(pair);
        }
        Ok(observed)
    }

    fn grafts(&self, reference: &Program, observed: &renaming::Observed, options: &RepairOptions) -> Vec<Graft> {
        let (ours, theirs) = (self.base.sources(), reference.sources());
        let name = |source: &SourceFile| source.path.rsplit('/').next().map(str::to_owned);
        let has_namesake = |source: &SourceFile, among: &[SourceFile]| among.iter().any(|it| name(it) == name(source));
        let mut grafts = Vec::new();
        for (file, own) in
            (0..).map(FileId).zip(&ours).filter(|(_, own)| !options.locked.iter().any(|it| **it == *own.path))
        {
            let model = theirs
                .iter()
                .find(|it| name(it) == name(own))
                .or_else(|| theirs.iter().find(|it| !has_namesake(it, &ours)));
            let Some(model) = model.filter(|model| model.text != own.text) else { continue };
            let is_allowed = |edit: &Edit| {
                let at = self.base.locator(file).location(edit.span);
                options.within.is_empty()
                    || options.within.iter().any(|it| it.path == at.path && (it.start..=it.end).contains(&at.start))
            };
            let edits = alignment::edits(own, &renaming::renamed(own, model, observed));
            let are_apart = edits.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start);
            grafts.extend(edits.into_iter().filter(|edit| are_apart && is_allowed(edit)).map(|edit| (file, edit)));
        }
        grafts
    }

    fn sources(&self, grafts: &[Graft]) -> Vec<SourceFile> {
        let mut sources = self.base.sources();
        for own in grafts.chunk_by(|a, b| a.0 == b.0) {
            let source = &mut sources[own[0].0.index()];
            source.text = apply_edits(&source.text, &Vec::from_iter(own.iter().map(|it| it.1.clone()))).into();
        }
        sources
    }

    async fn passes(&mut self, grafts: &[Graft]) -> Result<bool, Error> {
        let program = self.base.with_sources(self.sources(grafts), self.host).await?;
        if !program.broken_files().is_empty() || !self.key.admits(self.machine, self.host, &program).await? {
            return Ok(false);
        }
        let Some(trial) = &self.trial else { return Ok(true) };
        let cases = trial.run(self.machine, self.host, &program, None, &mut |case| !case.verdict.is_failing()).await?;
        Ok(cases.iter().all(|case| !case.verdict.is_failing()))
    }

    /// Another way to compute something is a run of edits that can only be given back together.
    async fn minimise(&mut self, mut kept: Vec<Graft>) -> Result<Vec<Graft>, Error> {
        for lone in [Vec::new()].into_iter().chain(kept.chunks(1).map(<[Graft]>::to_vec)) {
            if self.host.now() < self.deadline && self.passes(&lone).await? {
                return Ok(lone);
            }
        }
        let mut length = kept.len();
        while length > 0 {
            let (before, mut start) = (kept.len(), 0);
            while start + length <= kept.len() && length < kept.len() && self.host.now() < self.deadline {
                let without = [&kept[..start], &kept[start + length..]].concat();
                if self.passes(&without).await? { kept = without } else { start += 1 }
            }
            // What has been given back last may have been all that needed some declaration.
            length = if length == 1 && kept.len() < before { 1 } else { (length - 1).min(kept.len()) };
        }
        Ok(kept)
    }

    async fn patch(&mut self, written: &Program, corrected: &Corrected, grafts: &[Graft]) -> Result<Patch, Error> {
        let mended = self.base.with_sources(self.sources(grafts), self.host).await?;
        let line = |(file, edit): &Graft| (*file, self.base.locator(*file).location(edit.span).start.line);
        let by_line =
            Vec::from_iter(grafts.chunk_by(|a, b| line(a) == line(b)).map(|own| (self.sources(own), own[0].0)));
        let mistake = |(sources, file): &(Vec<SourceFile>, FileId)| {
            mistakes::between(
                &self.base,
                sources,
                None,
                &described(&self.base.source(*file).text, &sources[file.index()].text),
            )
        };
        let mut mistakes = Vec::from_iter(by_line.iter().filter_map(mistake));
        let description = match &mistakes[..] {
            [_, _, _, _, ..] => format!("Change {} places, as the reference solution has them.", mistakes.len()),
            few => Vec::from_iter(few.iter().map(|it| &*it.description)).join(" "),
        };
        if let Some(correction) = corrected.fallback(written) {
            mistakes.iter_mut().for_each(|later| later.changes.clear());
            mistakes.splice(..0, correction.mistakes);
        }
        let hint = if let [only] = &mistakes[..] { &only.kind } else { "There is more than one mistake." };
        let mut patch = corrected.told_with(patch::between(written, &mended, description, hint));
        if let Some(trial) = &self.trial {
            let before = trial.run(self.machine, self.host, &self.base, None, &mut |_| true).await?;
            let failing = before.iter().filter(|case| case.verdict.is_failing());
            patch.mended =
                failing.map(|case| MendedTest { name: case.name.clone(), was: case.message.clone() }).collect();
            patch.evidence = before.len() as u32;
        }
        // Edits of a program that only a guess could correct have no place in the text as it is written.
        let has_places = corrected.best().is_none() || corrected.fallback(written).is_some();
        Ok(if has_places { Patch { mistakes, ..patch } } else { patch })
    }
}

/// With whole statements, or the whole line.
fn described(old: &str, new: &str) -> String {
    let (ours, theirs) = (Tokens::of(old), Tokens::of(new));
    let hunks = ours.hunks(&theirs);
    let Some((first, last)) = hunks.first().zip(hunks.last()) else { return String::new() };
    let quote = |text: &str, tokens: &Tokens, start: usize, end: usize| {
        let is_end = |word: &&str| matches!(*word, ";" | "{" | "}");
        let from = tokens.words[..start].iter().rposition(is_end).map_or(0, |at| at + 1);
        let to =
            tokens.words[end.max(start + 1) - 1..].iter().position(is_end).map_or(end, |at| end.max(start + 1) + at);
        let span = tokens.spans[from..to.min(tokens.spans.len())].iter().copied().reduce(Span::to).unwrap_or_default();
        let line = Vec::from_iter(text[span.range()].split_whitespace()).join(" ");
        let line = line.trim_end_matches([' ', '{']);
        let line = line.strip_prefix("for (").filter(|_| line.ends_with(';')).unwrap_or(line);
        if line.len() > LONGEST_QUOTE {
            format!("{}…", &line[..line.floor_char_boundary(LONGEST_QUOTE)])
        } else {
            line.into()
        }
    };
    let (removed, added) = (first.old.start..last.old.end, first.new.start..last.new.end);
    let (before, after) = (quote(old, &ours, removed.start, removed.end), quote(new, &theirs, added.start, added.end));
    match () {
        () if removed.is_empty() && theirs.words[added.clone()].contains(&";") => format!("Add `{after}`."),
        () if added.is_empty() && ours.words[removed].contains(&";") => format!("Remove `{before}`."),
        () => format!("Change `{before}` to `{after}`."),
    }
}
