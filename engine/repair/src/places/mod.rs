//! Where the mistake is likely to be. Coverage ranks the statements, and what the failing runs did moves them.

mod scaffolding;
mod slice;
mod uses;

use std::collections::BTreeSet;

use darn_junit::Ranked;
use darn_protocol::{Suspect, Verdict, counted};
use darn_runner::{Error, Program, Statement};
use darn_text::{FileId, Span};
use serde::{Deserialize, Serialize};

pub use self::slice::distances;
use crate::cases::{Case, Tested};
use crate::mismatch;
use crate::recording::Recording;
use crate::repairer::Repairer;
use crate::search::Search;
use crate::sketch::Cost;

/// What it adds to a statement's handicap
struct Weights {
    /// that Ochiai's measure is lower than the highest, by a factor of e;
    less_covered: f64,
    /// that the number of more suspicious statements is twice as large;
    outranked: Cost,
    /// that some failing test never runs it, so that changing it alone cannot be enough;
    insufficient: Cost,
    /// that the failure was thrown by another, and that it is not in the stack trace at all;
    not_thrower: Cost,
    not_on_the_stack: Cost,
    /// that the wrong value does not depend on it, and else that it is twice as far from that value;
    unsliced: Cost,
    distant: f64,
    scaffolding: Cost,
    /// and that another condition mends a test by going the other way once.
    uncritical: Cost,
}

/// In a small program nearly every statement is near every value, so the slice and the trace say little.
const IN_A_PROGRAM: Weights = Weights {
    less_covered: 60.0,
    outranked: 4,
    insufficient: 40,
    not_thrower: 8,
    not_on_the_stack: 7,
    unsliced: 30,
    distant: 1.0,
    scaffolding: 60,
    uncritical: 6,
};
/// These are rounded from a fit to the places of real bugs.
const IN_A_PROJECT: Weights = Weights {
    less_covered: 36.0,
    outranked: 0,
    insufficient: 40,
    not_thrower: 0,
    not_on_the_stack: 20,
    unsliced: 70,
    distant: 12.0,
    scaffolding: 24,
    uncritical: 35,
};
/// A place has half the suspicion of one whose handicap is less by this.
const HALVING: f64 = 60.0;

const MOST_SLICES: usize = 3;
const MOST_FLIPS: usize = 40;
/// A flip takes about so many runs of the test, and all flips together may take so many steps.
const RUNS_OF_A_FLIP: u64 = 8;
const STEPS_OF_FLIPS: u64 = 400_000_000;

/// How much work is spent on the ranking.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Means {
    Coverage,
    Slices,
    Flips,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Reason {
    Covered { failing: u32, passing: u32 },
    Threw,
    OnTheStack,
    Sliced,
    Unsliced,
    Scaffolding,
    Critical,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Place {
    pub statement: Statement,
    /// What it adds to the costs of its edits.
    pub handicap: Cost,
    reasons: Vec<Reason>,
}

/// The statements that may be changed, most suspicious first.
pub struct Places {
    all: Vec<Place>,
    wanted: usize,
    weights: &'static Weights,
}

impl Places {
    pub async fn of(repairer: &mut Repairer<'_>, tested: Tested<'_>, means: Means) -> Result<Self, Error> {
        let Tested { program, cases } = tested;
        let failing = Vec::from_iter(cases.iter().filter(|case| case.verdict == Verdict::Failed));
        let (ranking, weights) =
            (repairer.ranking(program, cases), if repairer.is_large { &IN_A_PROJECT } else { &IN_A_PROGRAM });
        let place = |&Ranked { statement, score, failing: reached, passing }: &Ranked| {
            let insufficient = if (reached as usize) < failing.len() { weights.insufficient } else { 0 };
            let handicap = ((ranking[0].score / score).ln() * weights.less_covered) as Cost + insufficient;
            Place { statement, handicap, reasons: vec![Reason::Covered { failing: reached, passing }] }
        };
        let mut places =
            Self { all: ranking.iter().map(place).collect(), wanted: repairer.options.statements as usize, weights };
        places.follow_traces(program, &failing);
        if means >= Means::Slices {
            places.follow_slices(repairer, program, &failing).await?;
        }
        places.all.sort_by_key(|place| place.handicap);
        if means >= Means::Flips {
            places.follow_flips(repairer, tested, failing.iter().map(|case| case.steps).min().unwrap_or(0)).await?;
            places.all.sort_by_key(|place| place.handicap);
        }
        let handicaps = Vec::from_iter(places.all.iter().map(|place| place.handicap));
        for place in &mut places.all {
            // Those that are nearly as suspicious do not count as above it.
            let above = handicaps.partition_point(|&other| other + weights.outranked < place.handicap);
            place.handicap = place.handicap - handicaps[0] + weights.outranked * (above + 1).ilog2();
        }
        Ok(places)
    }

    /// As many as the user wants searched.
    pub fn best(&self) -> &[Place] {
        &self.all[..self.all.len().min(self.wanted)]
    }

    /// The innermost that holds the start of a span.
    pub fn around(&self, file: FileId, span: Span) -> Option<&Place> {
        let holds =
            |it: &&Place| it.statement.file == file && it.statement.span.range().contains(&(span.start as usize));
        self.best().iter().filter(holds).min_by_key(|place| place.statement.span.len())
    }

    /// The most suspicious whose first line has this word.
    pub fn naming(&self, program: &Program, name: &str) -> Option<&Place> {
        let is_boundary = |c: char| !c.is_alphanumeric() && c != '_';
        self.best().iter().find(|place| heading(program, place.statement).split(is_boundary).any(|word| word == name))
    }

    fn follow_traces(&mut self, program: &Program, failing: &[&Case]) {
        let thrown =
            BTreeSet::from_iter(failing.iter().flat_map(|it| &it.failed_at).map(|at| (at.path.clone(), at.start.line)));
        let frames =
            failing.iter().flat_map(|case| &case.frames).filter_map(|(class, line)| program.line_of(class, *line));
        let called = BTreeSet::from_iter(frames.map(|at| (at.path, at.start.line)));
        for place in &mut self.all {
            let at = program.location(place.statement);
            let line = (at.path, at.start.line);
            place.reasons.extend(thrown.contains(&line).then_some(Reason::Threw));
            place.reasons.extend((called.contains(&line) && !thrown.contains(&line)).then_some(Reason::OnTheStack));
        }
        if self.all.iter().any(|place| place.has(Reason::Threw)) {
            for place in self.all.iter_mut().filter(|place| !place.has(Reason::Threw)) {
                let absent = if place.has(Reason::OnTheStack) { 0 } else { self.weights.not_on_the_stack };
                place.handicap += self.weights.not_thrower + absent;
            }
        }
    }

    async fn follow_slices(
        &mut self,
        repairer: &mut Repairer<'_>,
        program: &Program,
        failing: &[&Case],
    ) -> Result<(), Error> {
        let (mut slices, mut shortest) = (Vec::new(), failing.to_vec());
        let (mut scaffolding, mut subject) = (BTreeSet::new(), BTreeSet::new());
        shortest.sort_by_key(|case| case.steps);
        for case in shortest.into_iter().take(MOST_SLICES) {
            let Some(recording) = Recording::of(repairer.machine, repairer.host, program, case).await? else {
                continue;
            };
            let own = scaffolding::statements(program, &repairer.trial.suite, &recording);
            let entered = recording.events.iter().map(|event| event.point.statement);
            subject.extend(entered.filter(|statement| !own.contains(statement)));
            scaffolding.extend(own);
            let Some(seeds) = mismatch::seeds(repairer, program, case).await? else { continue };
            let distances = program.query(repairer.host, |compiler| distances(compiler, &recording, &seeds)).await?;
            if self.all.iter().any(|place| distances.contains_key(&place.statement)) {
                slices.push((case, distances));
            }
        }
        let &Weights { unsliced, distant, scaffolding: taken_for_granted, .. } = self.weights;
        let handicap = |it: &Option<&u32>| {
            it.map_or(unsliced, |steps| unsliced.min((distant * f64::from(steps + 1).log2()) as Cost))
        };
        for place in &mut self.all {
            let own = slices.iter().filter(|(case, _)| case.coverage.contains_key(&place.statement));
            let distances = Vec::from_iter(own.map(|(_, distances)| distances.get(&place.statement)));
            if !distances.is_empty() {
                place.handicap += distances.iter().map(handicap).sum::<Cost>() / distances.len() as Cost;
                place.reasons.push(if distances.iter().any(Option::is_some) {
                    Reason::Sliced
                } else {
                    Reason::Unsliced
                });
            }
            let has_failed_there = place.has(Reason::Threw) || place.has(Reason::OnTheStack);
            if !has_failed_there && scaffolding.contains(&place.statement) && !subject.contains(&place.statement) {
                place.handicap += taken_for_granted;
                place.reasons.push(Reason::Scaffolding);
            }
        }
        Ok(())
    }

    /// `steps` are those of the test that is run.
    async fn follow_flips(&mut self, repairer: &mut Repairer<'_>, tested: Tested<'_>, steps: u64) -> Result<(), Error> {
        let mut search = Search::new(repairer, tested, self, String::new()).await?;
        let is_branch = |it: &&mut Place| {
            ["if", "while", "for"].iter().any(|word| heading(tested.program, it.statement).starts_with(word))
        };
        let affordable = (STEPS_OF_FLIPS / (RUNS_OF_A_FLIP * steps.max(1))) as usize;
        for place in self.all.iter_mut().filter(is_branch).take(affordable.min(MOST_FLIPS)) {
            place.reasons.extend(search.is_critical(repairer, place.statement).await?.then_some(Reason::Critical));
        }
        if self.all.iter().any(|place| place.has(Reason::Critical)) {
            self.all
                .iter_mut()
                .filter(|place| !place.has(Reason::Critical))
                .for_each(|place| place.handicap += self.weights.uncritical);
        }
        Ok(())
    }
}

fn heading(program: &Program, Statement { file, span }: Statement) -> &str {
    program.source(file).text[span.range()].lines().next().unwrap_or_default().trim()
}

impl Place {
    /// One that no run has pointed at.
    pub fn given(statement: Statement) -> Self {
        Self { statement, handicap: 0, reasons: Vec::new() }
    }

    fn has(&self, reason: Reason) -> bool {
        self.reasons.contains(&reason)
    }

    pub fn suspect(&self, program: &Program, after: &str) -> Suspect {
        let told = |reason: &Reason| match *reason {
            Reason::Covered { failing, passing } => {
                format!("run by {} and {passing} passing", counted(failing.into(), "failing test", "failing tests"))
            }
            Reason::Threw => "the run fails here".into(),
            Reason::OnTheStack => "in the stack trace".into(),
            Reason::Sliced => "the wrong value depends on it".into(),
            Reason::Unsliced => "the wrong value does not depend on it".into(),
            Reason::Scaffolding => "only builds the test's input, or compares results".into(),
            Reason::Critical => "a test passes if it goes the other way once".into(),
        };
        Suspect {
            after: after.into(),
            location: program.location(self.statement),
            text: heading(program, self.statement).into(),
            percent: (100.0 * (-f64::from(self.handicap) / HALVING).exp2()) as u8,
            reasons: self.reasons.iter().map(told).collect(),
        }
    }
}
