//! How long a candidate may run before it is taken for endless.
//!
//! Most wrong candidates of a loop never end, so the limit decides the search's speed. It is drawn from the runs that
//! did end, and grows with each test that the candidate has passed.

use darn_protocol::Verdict;
use darn_runner::Statement;

use crate::cases::Case;
use crate::sketch::Sketch;

/// A right run may be this many times as long as the wrong one.
const SLACK: u64 = 10;
/// The same for what a wrong run has taken beyond so many steps. One that is long already is seldom far from complete.
const LONG_RUN: u64 = 500_000;
const SLACK_WHEN_LONG: u64 = 3;
/// An attempt to prove a run endless is worth its time if it may save this many steps.
const WORTH_A_PROOF: u64 = 250_000;
const FEWEST_STEPS: u64 = 300_000;
/// With no passing test to go by, a run that was cut off may need this many for all that it never came to, such as
/// the library's first `printf`.
const UNSEEN_STEPS: u64 = 2_000_000;
/// The same in a large project, where a test that fails early may have much work ahead, or many classes to initialise.
const UNSEEN_STEPS_WHEN_LARGE: u64 = 30_000_000;
const FEWEST_ARRIVALS: u64 = 1_000;
const ARRIVALS_WHEN_GUESSING: u64 = 120;
const ARRIVALS_WHEN_SCREENING: u64 = 30;
const STEPS_WHEN_SCREENING: u64 = 40_000;
/// The limits double with each test passed, up to this many times.
const MOST_DOUBLINGS: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct Patience {
    pub steps: u64,
    /// When to try to prove the run endless.
    pub proof: Option<u64>,
    /// At holes. Counting these ends a tight loop far sooner than counting steps.
    pub arrivals: u64,
}

/// The steps that a passing test typically takes.
pub fn usual_steps(cases: &[Case]) -> u64 {
    let mut steps: Vec<u64> =
        cases.iter().filter(|case| case.verdict == Verdict::Passed).map(|case| case.steps).collect();
    steps.sort_unstable();
    steps.get(steps.len() / 2).copied().unwrap_or(0)
}

/// How far a sketch has come, which decides how long a test of it is worth waiting for.
#[derive(Clone, Copy)]
pub enum Stage {
    /// At a test that passes and goes round the loop, so that the length of a right run is known.
    Screening,
    /// At its first test, with values or terms that are made up for one of many places.
    Guessing,
    /// It has passed so many tests.
    After(usize),
}

impl Stage {
    pub fn first(sketch: &Sketch) -> Self {
        let is_guess = sketch.holes.iter().flat_map(|hole| &hole.grammar).any(|grammar| !grammar.reach.is_thorough);
        if is_guess { Self::Guessing } else { Self::After(0) }
    }
}

/// What is known of the length of a right run.
#[derive(Clone, Copy)]
pub struct Lengths {
    /// The steps of the unchanged program in this case, and those of a typical one that passes.
    pub own_steps: u64,
    pub usual_steps: u64,
    pub is_large: bool,
}

impl Patience {
    pub fn new(case: &Case, statement: Statement, lengths: Lengths, stage: Stage) -> Self {
        let Lengths { own_steps, usual_steps, is_large } = lengths;
        let own_arrivals = if case.ran_away { 0 } else { case.coverage.get(&statement).copied().unwrap_or(0) };
        let unseen = match case.cutoff {
            None if is_large && case.verdict == Verdict::Failed => UNSEEN_STEPS_WHEN_LARGE,
            Some(_) if usual_steps == 0 => UNSEEN_STEPS,
            _ => 0,
        };
        let plain = FEWEST_STEPS + 2 * usual_steps.min(LONG_RUN);
        let (spare_steps, spare_arrivals) = match stage {
            Stage::Screening => (STEPS_WHEN_SCREENING, ARRIVALS_WHEN_SCREENING),
            Stage::Guessing => (plain, ARRIVALS_WHEN_GUESSING),
            Stage::After(passed) => {
                let doublings = passed.min(MOST_DOUBLINGS);
                (plain << doublings, FEWEST_ARRIVALS << doublings)
            }
        };
        let slack = SLACK * own_steps.min(LONG_RUN) + SLACK_WHEN_LONG * own_steps.saturating_sub(LONG_RUN);
        let steps = slack + unseen + spare_steps;
        let proof = Some(own_steps + own_steps / 2 + FEWEST_STEPS / 10).filter(|doubt| doubt + WORTH_A_PROOF < steps);
        Self { steps, proof, arrivals: SLACK * own_arrivals + spare_arrivals }
    }
}
