//! Goes through a project's calls, and writes the report.

use std::rc::Rc;

use darn_protocol::migrate::{
    Call, Evidence, Matched, Options, Report, Sighting, Status, Supplied, Trial, Validation, Versions,
};
use darn_protocol::{File, Locator};
use darn_python::span;
use darn_text::{LineIndex, SourceFile, Span, diff};

use crate::Error;
use crate::judge::{Comparison, Judgement, Verdict};
use crate::matching::{Counterpart, Match, Matcher, Pair, dynamically};
use crate::moves::{Move, Mover};
use crate::release::Release;
use crate::rewrite::Draft;
use crate::scopes::Applied;
use crate::signature::Passing;
use crate::site::{Argument, Site};
use crate::source::{Source, is_python};
use crate::world::{Place, World};

/// Two versions of a library. It keeps what it has parsed of them, so a second check is quicker.
pub struct Upgrade {
    old: Release,
    new: Release,
}

pub struct Checked {
    pub report: Report,
    /// The recorded calls, as they are to be made on the new version.
    pub trials: Vec<Trial>,
}

impl Upgrade {
    pub fn open(Versions { library, old, new }: Versions) -> Result<Self, Error> {
        let (old, mut new) = (Release::open(old, &library)?, Release::open(new, &library)?);
        if old.packages.is_disjoint(&new.packages) {
            let names = |release: &Release| release.packages.iter().cloned().collect::<Vec<_>>().join(", ");
            let (first, second) = (names(&old), names(&new));
            return Err(Error(format!(
                "These are not two versions of one library: {} holds {first}, and {} holds {second}.",
                old.name, new.name
            )));
        }
        new.packages.extend(old.packages.iter().cloned());
        Ok(Self { old, new })
    }

    /// The names by which the library is imported.
    pub fn packages(&self) -> Vec<String> {
        self.new.packages.iter().cloned().collect()
    }

    /// The old version and the new, as they would be installed.
    pub fn files(&self) -> [&[File]; 2] {
        [&self.old.files, &self.new.files]
    }

    pub fn check(&self, project: &[File], options: &Options) -> Checked {
        let (sources, mut warnings) = read(project);
        let (old, mut new) = (World::new(&sources, &self.old), World::new(&sources, &self.new));
        let mut drafts: Vec<Draft> = sources.iter().map(Draft::new).collect();
        let mut mover = Mover::new(&old, &new);
        let moves: Vec<_> = old.project().zip(&mut drafts).map(|(file, draft)| mover.mend(file, draft)).collect();
        let redirects = mover.into_redirects();
        if !redirects.is_empty() {
            new = World::new(&sources, &self.new);
            new.redirects = redirects;
        }

        let mut matcher = Matcher::new(&old, &new);
        let (mut calls, mut changes, mut trials) = (Vec::new(), Vec::new(), Vec::new());
        for ((file, draft), moves) in old.project().zip(drafts).zip(&moves) {
            let mut checker = Checker::new(draft, moves, options, &mut trials);
            for &(scope, applied) in &old.scopes(file).calls {
                checker.check(applied, matcher.statically(Place { file, scope }, applied.callee()));
            }
            changes.extend(checker.draft.edits().iter().map(|edit| checker.locator.change(edit)));
            calls.extend(checker.finish());
        }
        if calls.is_empty() {
            warnings.push(format!("Nothing in the project calls {}.", self.packages().join(" or ")));
        }
        let (from, to) = (self.old.name.clone(), self.new.name.clone());
        Checked { report: Report { version: Report::VERSION, from, to, calls, changes, warnings }, trials }
    }
}

fn read(project: &[File]) -> (Vec<Source>, Vec<String>) {
    let (mut sources, mut warnings) = (Vec::new(), Vec::new());
    for file in project.iter().filter(|file| is_python(&file.path)) {
        let Some(source) = Source::of(file) else {
            warnings.push(format!("{} is not a text file, and was not checked.", file.path));
            continue;
        };
        if let Some(error) = source.tree().errors.first() {
            let line = LineIndex::new(&source.text).line(error.span.start);
            let why = error.message.trim_end_matches('.');
            warnings.push(format!("{}:{line} is not valid Python ({why}), so calls near it may be missed.", file.path));
        }
        sources.push(source);
    }
    (sources, warnings)
}

/// For one file.
struct Checker<'c> {
    draft: Draft<'c>,
    moves: &'c [Move<'c>],
    options: &'c Options,
    locator: Locator,
    lines: LineIndex,
    calls: Vec<Call>,
    trials: &'c mut Vec<Trial>,
}

impl<'c> Checker<'c> {
    fn new(draft: Draft<'c>, moves: &'c [Move<'c>], options: &'c Options, trials: &'c mut Vec<Trial>) -> Self {
        let Source { path, text, .. } = draft.source;
        let locator = Locator::new(&SourceFile { path: path.as_str().into(), text: text.clone() });
        Self { draft, moves, options, locator, lines: LineIndex::new(text), calls: Vec::new(), trials }
    }

    fn key(&self, Span { end, .. }: Span) -> String {
        format!("{}:{}:{}", self.draft.source.path, self.lines.line(end), end - self.lines.line_start(end))
    }

    fn entry(&self, span: Span, name: &str, matched: Matched) -> Call {
        Call {
            key: self.key(span),
            location: self.locator.location(span),
            text: self.draft.source.slice(span).into(),
            name: name.into(),
            status: Status::Unknown,
            matched,
            covered: None,
            old_signature: None,
            new_signature: None,
            differences: Vec::new(),
            is_silent: false,
            repair: None,
            lines: Vec::new(),
            validation: Validation::None,
            notes: Vec::new(),
        }
    }

    fn check(&mut self, applied: Applied<'c>, mut found: Option<Rc<Match>>) {
        let whole = applied.span();
        // A call that the parser had to finish is no call to judge.
        if matches!(applied, Applied::Call(_)) && !self.draft.source.slice(whole).ends_with(')') {
            return;
        }
        let evidence = self.options.evidence.as_ref();
        let sighting = evidence.and_then(|evidence| evidence.sightings.get(&self.key(whole)));
        let mut notes = Vec::new();
        if let (Some(evidence), Some(sighting)) = (evidence, sighting) {
            match dynamically(&sighting.reading, evidence.readings.get(&self.key(whole)), found.as_deref()) {
                Ok(seen) => found = Some(Rc::new(seen)),
                Err(why) => {
                    notes.push(format!("The run did not help: {why}."));
                    let name = sighting.reading.as_ref().map_or("", |reading| &reading.name).into();
                    found.get_or_insert_with(|| Rc::new(Match::unmatched(name, Vec::new())));
                }
            }
        }
        let Some(found) = found else { return };
        let mut call = self.entry(whole, &found.name, found.matched);
        call.covered = evidence.map(|_| sighting.is_some());
        call.notes = [notes, found.notes.clone()].concat();
        self.judge(&mut call, &Site::new(self.draft.source, applied), &found, sighting);
        self.add_move(&mut call, applied);
        if call.status == Status::Repaired {
            self.show_repair(&mut call, whole);
        }
        self.calls.push(call);
    }

    fn judge(&mut self, call: &mut Call, site: &Site, found: &Match, sighting: Option<&Sighting>) {
        let written = with_classes(&site.arguments, sighting);
        let passings: Vec<Passing> = written.iter().map(|argument| argument.passing).collect();
        let fits = |pair: &&Pair| pair.old.signatures.iter().any(|signature| signature.bind(&passings).is_ok());
        let Some(pair) = found.pairs.iter().find(fits).or(found.pairs.first()) else { return };
        call.name.clone_from(&pair.old.name);
        call.old_signature = pair.old.signatures.first().map(ToString::to_string);
        let judge = |pair: &Pair| {
            let judgements = pair.comparisons(&passings).map(|it| it.judge(&written, self.options.keeps_defaults));
            judgements.enumerate().min_by_key(|(_, it)| (rank(&it.verdict), it.differences.len()))
        };
        let Some((index, mut judgement)) = judge(pair) else {
            return match &pair.new {
                Counterpart::Gone(difference) => {
                    (call.status, call.differences) = (Status::Failed, vec![difference.clone()])
                }
                _ => call.notes.push("What it reaches in the new version could not be worked out.".into()),
            };
        };
        let Some(comparison) = pair.comparisons(&passings).nth(index) else { return };
        (call.old_signature, call.new_signature) = (Some(comparison.old.to_string()), Some(comparison.new.to_string()));
        let disagrees = |other| judge(other).is_none_or(|(_, it)| it.verdict != judgement.verdict);
        if found.pairs.iter().filter(|&other| !std::ptr::eq(other, pair)).filter(fits).any(disagrees) {
            return call.notes.push("Other definitions of that name fit too, and they changed differently.".into());
        }
        let is_unpacked = passings.iter().any(|passing| passing.is_unpacked());
        if let Some(sighting) = sighting.filter(|_| is_unpacked && judgement.verdict == Verdict::Unclear) {
            judgement = as_recorded(comparison, sighting);
        }
        let Judgement { verdict, differences, notes, is_silent } = judgement;
        (call.differences, call.is_silent) = (differences, is_silent);
        call.notes.extend(notes);
        let edits = match &verdict {
            Verdict::Fits => Vec::new(),
            Verdict::Unclear => return,
            Verdict::Broken => return call.status = Status::Failed,
            Verdict::Mend(pieces) => match self.draft.rewrite(site, pieces, comparison) {
                Ok(edits) => edits,
                Err(why) => {
                    call.status = Status::Failed;
                    return call.notes.push(format!("No repair was found: {why}."));
                }
            },
        };
        call.status = if edits.is_empty() { Status::Compatible } else { Status::Repaired };
        call.validation = if comparison.new.bind(&passings).is_ok() || !edits.is_empty() {
            Validation::Bound
        } else {
            Validation::None
        };
        if let (Some(evidence), Some(sighting)) = (&self.options.evidence, sighting) {
            self.trials.extend(trial(&call.key, &verdict, sighting, is_unpacked));
            weigh_trial(call, evidence);
        }
        if call.status == Status::Repaired {
            self.draft.add(edits);
        }
    }

    /// A call whose function has moved is as broken, or as mended, as the name that it goes by.
    fn add_move(&self, call: &mut Call, applied: Applied) {
        let callee = applied.callee();
        let name = callee.as_name_expr().map(|name| name.id.as_str());
        let is_own = |it: &&Move| it.span == span(callee) || (name.is_some() && it.binds == name);
        match self.moves.iter().find(is_own) {
            Some(it) if !it.is_repaired => {
                (call.status, call.differences) = (Status::Failed, vec![it.difference.clone()])
            }
            Some(it) => {
                call.differences.insert(0, it.difference.clone());
                if call.status != Status::Failed && it.binds.is_none() {
                    call.status = Status::Repaired;
                }
            }
            None => {}
        }
    }

    fn show_repair(&self, call: &mut Call, span: Span) {
        let last_line = self.lines.line_span(self.lines.line(span.end)).unwrap_or(span);
        let lines = Span::new(self.lines.line_start(span.start), last_line.end);
        call.repair = Some(self.draft.text(span));
        // An insertion at the start of the first line belongs to it.
        let edits = self.draft.edits();
        let leading = &edits[edits.partition_point(|it| it.span.start < lines.start)..];
        let leading: String =
            leading.iter().take_while(|it| it.span == Span::at(lines.start)).map(|it| &*it.text).collect();
        call.lines = diff::lines(self.draft.source.slice(lines), &(leading + self.draft.text(lines).as_str()));
        call.lines.iter_mut().for_each(|line| line.number += self.lines.line(span.start) - 1);
    }

    /// Adds the broken imports and names that are no call's.
    fn finish(mut self) -> Vec<Call> {
        for Move { span, edited, binds, name, difference, is_repaired } in self.moves {
            let location = self.locator.location(*span);
            if binds.is_none()
                && self
                    .calls
                    .iter()
                    .any(|call| call.location.start == location.start && call.differences.contains(difference))
            {
                continue;
            }
            let mut entry = self.entry(*span, name, Matched::Definition);
            entry.status = if *is_repaired { Status::Repaired } else { Status::Failed };
            entry.differences.push(difference.clone());
            if *is_repaired {
                self.show_repair(&mut entry, *edited);
            }
            self.calls.push(entry);
        }
        self.calls.sort_by(|a, b| a.location.cmp(&b.location));
        self.calls
    }
}

fn rank(verdict: &Verdict) -> u8 {
    match verdict {
        Verdict::Fits => 0,
        Verdict::Mend(_) => 1,
        Verdict::Unclear => 2,
        Verdict::Broken => 3,
    }
}

/// The arguments, with the classes that they had in the run.
fn with_classes<'a>(arguments: &[Argument<'a>], sighting: Option<&'a Sighting>) -> Vec<Argument<'a>> {
    let recorded = sighting.map(recorded).unwrap_or_default();
    let class = |argument: &Argument| recorded.iter().find(|it| it.passing == argument.passing)?.class;
    arguments.iter().map(|it| Argument { class: it.class.or(class(it)), ..*it }).collect()
}

fn recorded(sighting: &Sighting) -> Vec<Argument<'_>> {
    let arguments = sighting.arguments.iter().enumerate();
    arguments
        .map(|(index, it)| {
            Argument::unwritten(
                it.keyword.as_deref().map_or(Passing::Position(index), Passing::Keyword),
                Some(&it.class),
            )
        })
        .collect()
}

/// Judges a call that unpacks its arguments by what they were in the run.
fn as_recorded(comparison: &Comparison, sighting: &Sighting) -> Judgement {
    let mut judgement = comparison.judge(&recorded(sighting), false);
    judgement.notes = vec!["It is judged by what it unpacked in the run.".into()];
    if let Verdict::Mend(_) = judgement.verdict {
        judgement.verdict = Verdict::Broken;
        judgement.notes.push("The repair belongs where those arguments are put together.".into());
    }
    judgement
}

fn trial(key: &str, verdict: &Verdict, sighting: &Sighting, is_unpacked: bool) -> Option<Trial> {
    let arguments = match verdict {
        Verdict::Mend(_) if is_unpacked => return None,
        Verdict::Mend(pieces) => pieces.iter().map(|piece| (piece.keyword.clone(), piece.value.clone())).collect(),
        _ => sighting
            .arguments
            .iter()
            .enumerate()
            .map(|(index, it)| (it.keyword.clone(), Supplied::Argument(index)))
            .collect(),
    };
    Some(Trial { key: key.into(), arguments })
}

fn weigh_trial(call: &mut Call, evidence: &Evidence) {
    match evidence.trials.get(&call.key) {
        Some(Ok(())) => call.validation = Validation::Ran,
        Some(Err(raised)) if call.status == Status::Repaired => {
            call.status = Status::Failed;
            call.notes.push(format!("The repair was withdrawn, since on the new version it raised {raised}"));
        }
        Some(Err(raised)) => {
            call.status = Status::Unknown;
            call.notes.push(format!("It fits the new signature, but on the new version it raised {raised}"));
        }
        None => {}
    }
}
