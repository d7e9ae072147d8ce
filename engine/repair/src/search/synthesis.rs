//! Gives a hole its candidates by [synthesis](crate::synthesis), from the values that an [angel](Angel) has found.
//!
//! A place that a run comes to often has too many sequences of values for that. There, small terms are simply tried.

use std::cell::RefCell;

use darn_arithmetic::Number;
use darn_protocol::Verdict;
use darn_runner::{Error, Host, Machine};

use super::angel::Angel;
use super::explore::{Attempt, Decision, Explorer};
use super::patience::Stage;
use super::prefix::Start;
use super::region::Region;
use super::run::{Effort, End, Run};
use crate::cases::Case;
use crate::sketch::Sketch;
use crate::synthesis::{Example, Grammar, Sort, State};

const MOST_FAILING_EXAMPLES: usize = 12;
const MOST_PASSING_EXAMPLES: usize = 8;
const MOST_PATHS: usize = 4;
/// Up to so many arrivals, an angel tries about all that matters.
const FEW_ARRIVALS_AT_A_CONDITION: u64 = 4;
const FEW_ARRIVALS_AT_A_NUMBER: u64 = 1;
const MOST_RUNS_OF_AN_ANGEL: u64 = 2000;

/// One hole of a sketch, and what has been spent on finding its values.
struct Subject<'s> {
    sketch: &'s Sketch,
    hole: usize,
    grammar: &'s Grammar,
    effort: Effort,
}

impl Explorer {
    pub(super) async fn synthesise(
        &mut self,
        attempt: &mut Attempt<'_>,
        sketch: &Sketch,
        hole: usize,
    ) -> Result<Vec<Decision>, Error> {
        let Some(grammar) = &sketch.holes[hole].grammar else { return Ok(Vec::new()) };
        let (mut subject, reach) = (Subject { sketch, hole, grammar, effort: Effort::default() }, grammar.reach);
        let (mut decisions, order) = (Vec::<Decision>::new(), self.order(attempt.site));
        let mut states = Vec::new();
        for &index in order.iter().take(if reach.is_thorough { 4 } else { 1 }) {
            let path = self.own_path(attempt, &mut subject, index).await?;
            states.extend(path.into_iter().map(|(state, _)| state).take(8));
        }
        if !states.is_empty() {
            let few = if grammar.sort == Sort::Truth { FEW_ARRIVALS_AT_A_CONDITION } else { FEW_ARRIVALS_AT_A_NUMBER };
            let is_often = attempt.site.arrivals_in(&self.job.cases[order[0]]) > few;
            let of_size = |nodes| sketch.with_space(hole, grammar.terms(&states, nodes));
            if is_often || reach.is_thorough {
                decisions.push(self.decide(attempt, of_size(3), reach.runs).await?);
            }
            let is_angelic = reach.is_thorough || grammar.sort == Sort::Truth || !is_often;
            if is_angelic && !decisions.iter().any(Decision::has_cure) {
                let examples = self.examples(attempt, &mut subject, &order, &states).await?;
                let solutions = examples.map(|it| grammar.solve(&it)).filter(|it| !it.candidates.is_empty());
                if let Some(solutions) = solutions {
                    decisions.push(self.decide(attempt, sketch.with_space(hole, solutions), u64::MAX).await?);
                }
            }
            if reach.is_thorough && !decisions.iter().any(Decision::has_cure) {
                decisions.push(self.decide(attempt, of_size(5), reach.runs).await?);
            }
        }
        decisions.push(Decision::new(sketch.clone(), subject.effort));
        Ok(decisions)
    }

    /// Whether the first failing test passes if a condition goes the other way just once.
    pub(super) async fn is_critical(&mut self, attempt: &mut Attempt<'_>, sketch: &Sketch) -> Result<bool, Error> {
        let (Some(grammar), Some(&index)) = (&sketch.holes[0].grammar, self.order(attempt.site).first()) else {
            return Ok(false);
        };
        let (Attempt { machine, host, site, code }, case) = (attempt, &self.job.cases.clone()[index]);
        let Ok(start) = self.start(machine, *host, site, code, index, Stage::After(0)).await? else { return Ok(false) };
        let flipping = sketch.with_space(0, grammar.angelic_values(&[], &[]));
        let angel = Some(Angel { hole: 0, most_forced: 1, arrivals: site.arrivals_in(case) });
        let run = Run { angel, most_runs: grammar.reach.runs, ..Run::new(self, &flipping, case, &start) };
        let ends = run.all_forks(machine, *host, Region::whole(&flipping), &mut Effort::default()).await?;
        Ok(ends.into_iter().flatten().any(|(_, end)| end == End::Passed))
    }

    /// `None` if some failing test passes with none of the values that are tried.
    async fn examples(
        &mut self,
        attempt: &mut Attempt<'_>,
        subject: &mut Subject<'_>,
        order: &[usize],
        states: &[State],
    ) -> Result<Option<Vec<Example>>, Error> {
        let (cases, mut examples) = (self.job.cases.clone(), Vec::new());
        let with_verdict = |verdict| order.iter().copied().filter(|&index| cases[index].verdict == verdict).collect();
        let (failing, passing): (Vec<_>, Vec<_>) = (with_verdict(Verdict::Failed), with_verdict(Verdict::Passed));
        for index in failing.into_iter().take(MOST_FAILING_EXAMPLES) {
            let paths = self.angelic_paths(attempt, subject, index, states).await?;
            match paths.is_empty() {
                true if subject.grammar.reach.is_thorough => {}
                true => return Ok(None),
                false => examples.push(Example { paths, is_required: true }),
            }
        }
        for index in passing.into_iter().take(MOST_PASSING_EXAMPLES) {
            examples.push(Example { paths: vec![self.own_path(attempt, subject, index).await?], is_required: false });
        }
        Ok(examples.iter().any(|example| example.is_required).then_some(examples))
    }

    /// Those that force the fewest values come first.
    async fn angelic_paths(
        &mut self,
        Attempt { machine, host, site, code }: &mut Attempt<'_>,
        subject: &mut Subject<'_>,
        index: usize,
        states: &[State],
    ) -> Result<Vec<Vec<(State, Number)>>, Error> {
        let (case, Grammar { reach, sort, .. }) = (&self.job.cases.clone()[index], subject.grammar);
        let Ok(start) = self.start(machine, *host, site, code, index, Stage::first(subject.sketch)).await? else {
            return Ok(Vec::new());
        };
        let arrivals = site.arrivals_in(case);
        let most_forced = match (sort, arrivals) {
            // A user's hole ends its run early, so it is not known how often a right run comes there.
            _ if reach.is_thorough => usize::MAX,
            (Sort::Truth, ..=FEW_ARRIVALS_AT_A_CONDITION) => FEW_ARRIVALS_AT_A_CONDITION as usize,
            (Sort::Truth, ..=8) => 2,
            _ => 1,
        };
        let values = subject.grammar.angelic_values(states, &self.expected_numbers(case));
        let sketch = subject.sketch.with_space(subject.hole, values);
        let angel = Some(Angel { hole: subject.hole, most_forced, arrivals });
        let run =
            Run { angel, most_runs: reach.runs.min(MOST_RUNS_OF_AN_ANGEL), ..Run::new(self, &sketch, case, &start) };
        let mut ends =
            run.all_forks(machine, *host, Region::whole(&sketch), &mut subject.effort).await?.unwrap_or_default();
        ends.retain(|(_, end)| *end == End::Passed);
        ends.sort_by_key(|(region, _)| region.forced.len());
        let mut paths = Vec::new();
        for (region, _) in ends.into_iter().take(MOST_PATHS) {
            paths.push(self.record(machine, *host, subject, case, &start, region).await?);
        }
        Ok(paths)
    }

    /// The states and the values of a test's run with nothing forced.
    async fn own_path(
        &mut self,
        Attempt { machine, host, site, code }: &mut Attempt<'_>,
        subject: &mut Subject<'_>,
        index: usize,
    ) -> Result<Vec<(State, Number)>, Error> {
        let Ok(start) = self.start(machine, *host, site, code, index, Stage::first(subject.sketch)).await? else {
            return Ok(Vec::new());
        };
        self.record(machine, *host, subject, &self.job.cases[index], &start, Region::whole(subject.sketch)).await
    }

    async fn record(
        &self,
        machine: &mut Machine,
        host: &dyn Host,
        subject: &mut Subject<'_>,
        case: &Case,
        start: &Start,
        region: Region,
    ) -> Result<Vec<(State, Number)>, Error> {
        let (path, angel) = (RefCell::default(), Some(Angel { hole: subject.hole, most_forced: 0, arrivals: 0 }));
        let run = Run { angel, record: Some(&path), most_runs: 1, ..Run::new(self, subject.sketch, case, start) };
        run.all_forks(machine, host, region, &mut subject.effort).await?;
        Ok(path.into_inner())
    }

    /// The numbers in what a case expected, and in the assertions that it has.
    fn expected_numbers(&self, case: &Case) -> Vec<Number> {
        let texts = case.comparison.iter().map(|it| &*it.expected).chain(self.job.sites.clues.asserted(&case.name));
        let mut numbers = Vec::new();
        for number in texts.flat_map(crate::numbers::within) {
            numbers.extend(Some(number).filter(|number| !numbers.contains(number)));
        }
        numbers
    }
}
