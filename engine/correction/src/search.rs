//! A beam search that mends one error a round, and widens if it finds nothing.
//!
//! Mending one error often brings others to light, so the count of errors says little of the way that is left. A single
//! queue would go back to ever worse edits of the first error; rounds keep the work in proportion to the mistakes.

use std::time::Duration;

use darn_runner::{Error, Host, Program};
use darn_text::FileId;
use rustc_hash::FxHashSet;

use crate::Correction;
use crate::draft::Draft;
use crate::meaning::Meaning;

/// How much one pass of the search looks at.
struct Beam {
    /// How many drafts go on to the next round.
    width: usize,
    /// By how much a draft's edits may cost more than those of the cheapest that has mended an error.
    window: u32,
    /// By how much a draft's score may be worse than the best.
    spread: i32,
    /// The greatest [debt](Draft::debt) that a draft may have.
    debt: u32,
    /// How many candidates may be tried without the errors getting fewer than ever.
    patience: usize,
}

const BEAMS: [Beam; 3] = [
    Beam { width: 5, window: 100, spread: 130, debt: 130, patience: 4000 },
    Beam { width: 12, window: 180, spread: 400, debt: 200, patience: 6000 },
    Beam { width: 24, window: 300, spread: 1000, debt: 260, patience: 8000 },
];

const MOST_ROUNDS: usize = 200;

/// A correction is a guess unless every other meaning costs at least this much more.
const CLEAR_LEAD: u32 = 20;

pub struct Search<'a> {
    pub host: &'a dyn Host,
    pub may_change: &'a dyn Fn(FileId) -> bool,
    pub deadline: Duration,
}

impl Search<'_> {
    pub async fn run(&self, program: &Program) -> Result<Vec<Correction>, Error> {
        let start = Draft::new(program.clone(), self.may_change);
        for beam in &BEAMS {
            let found = self.pass(&start, beam).await?;
            if !found.is_empty() {
                return Ok(ranked(program, found));
            }
        }
        Ok(Vec::new())
    }

    async fn pass(&self, start: &Draft, beam: &Beam) -> Result<Vec<Draft>, Error> {
        let (mut drafts, mut found) = (vec![start.clone()], Vec::<Draft>::new());
        let (mut fewest_errors, mut tries_left) = (start.error_count, beam.patience);
        for _ in 0..MOST_ROUNDS {
            let limit = found.iter().map(|draft| draft.cost + beam.window).min().unwrap_or(u32::MAX);
            let mut children = self.round(&drafts, beam, limit, &mut tries_left).await?;
            if let Some(fewer) = children.iter().map(|child| child.error_count).min().filter(|&it| it < fewest_errors) {
                (fewest_errors, tries_left) = (fewer, beam.patience);
            }
            children.sort_by_key(Draft::score);
            let best = children.iter().chain(&found).map(Draft::score).min().unwrap_or(0);
            found.extend(children.extract_if(.., |child| child.error_count == 0));
            children.retain(|child| child.debt <= beam.debt && child.score() <= best + beam.spread);
            children.truncate(beam.width);
            drafts = children;
        }
        Ok(found)
    }

    /// Tries the candidates of all drafts, cheapest first, while their whole cost is within a `limit`.
    async fn round(
        &self,
        drafts: &[Draft],
        beam: &Beam,
        mut limit: u32,
        tries_left: &mut usize,
    ) -> Result<Vec<Draft>, Error> {
        let mut steps = Vec::new();
        for draft in drafts {
            if self.is_late().await {
                break;
            }
            let allowed = draft.candidates(self.host).await?.into_iter().filter(|it| (self.may_change)(it.file));
            steps.extend(allowed.map(|candidate| (draft.cost_with(&candidate), draft, candidate)));
        }
        steps.sort_by_key(|(cost, ..)| *cost);
        let fewest_errors = drafts.iter().map(|draft| draft.error_count).min().unwrap_or(0);
        let (mut children, mut seen) = (Vec::new(), FxHashSet::default());
        for (cost, draft, candidate) in steps.into_iter().take(*tries_left) {
            if cost > limit || self.is_late().await {
                break;
            }
            *tries_left -= 1;
            let file = draft.edited(&candidate);
            if seen.insert(file.text.clone())
                && let Some(child) = draft.child(&candidate, file, self).await?
            {
                if child.error_count < fewest_errors {
                    limit = limit.min(cost + beam.window);
                }
                children.push(child);
            }
        }
        Ok(children)
    }

    /// Also gives the host its turn.
    async fn is_late(&self) -> bool {
        self.host.pause().await;
        self.host.now() >= self.deadline
    }
}

/// Keeps the best spelling of each meaning.
fn ranked(original: &Program, mut found: Vec<Draft>) -> Vec<Correction> {
    found.sort_by_key(Draft::score);
    let mut seen = FxHashSet::default();
    found.retain(|draft| seen.insert(Meaning::of_changes(original, &draft.program)));
    let least_oddness = found.iter().map(|draft| draft.oddness).min().unwrap_or(0);
    let mut corrections: Vec<_> = found.into_iter().map(|draft| draft.into_correction(least_oddness)).collect();
    let has_clear_lead = corrections.get(1).is_none_or(|second| second.cost >= corrections[0].cost + CLEAR_LEAD);
    corrections.iter_mut().skip(has_clear_lead.into()).for_each(|correction| correction.is_guess = true);
    corrections
}
