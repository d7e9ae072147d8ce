//! What holds of the results that the tests expect, and so probably of all right results.
//!
//! Each measure is of one cure beside the best of them, since a thing may also hold of a few tests by chance.

use std::collections::{BTreeMap, BTreeSet};

use super::probes::varied_text;
use super::{Behaviour, End, Evidence, Observation};
use crate::ranker::Feature;

/// What holds of so many tests is no chance. Nor is it that a number this large is both read and printed.
const MANY_TESTS: usize = 4;
const LARGE: f64 = 10.0;
/// With fewer sets of reordered probes, or fewer results, a cure is symmetric by chance.
const FEWEST_ORDERS: usize = 5;
const FEWEST_RESULTS: usize = 2;

/// For each cure, by how much it breaks each invariant more than the cure that breaks it least.
pub fn excesses(evidence: &Evidence) -> Vec<[(Feature, f64); 3]> {
    let invariants = Invariants::of(evidence);
    let measure = |cure| [invariants.relapses(cure), invariants.strangers(cure), invariants.asymmetry(cure)];
    let measures = Vec::from_iter(evidence.cures.iter().map(measure));
    let least = [0, 1, 2].map(|at| measures.iter().map(|it| it[at]).fold(f64::MAX, f64::min));
    let features = [Feature::Relapses, Feature::Strangers, Feature::Asymmetry];
    measures.iter().map(|own| std::array::from_fn(|at| (features[at], (own[at] - least[at]).sqrt()))).collect()
}

struct Invariants {
    /// For each probe, the numbers of its input, sorted.
    inputs: Vec<Vec<f64>>,
    /// What the original prints in a failing test, without the numbers, where no test expects that.
    symptoms: BTreeSet<String>,
    /// The places, from the end, of printed numbers that were wrong, and that each test expects to be one of its input.
    selections: Vec<usize>,
    /// Sets of probes that differ only in the order of their numbers.
    orders: Vec<Vec<usize>>,
}

impl Invariants {
    fn of(evidence: &Evidence) -> Self {
        let inputs = Vec::from_iter(evidence.probes.iter().map(|probe| given_numbers(varied_text(&probe.check))));
        let (original, expected) = (&evidence.original.observations, &evidence.cures[0].observations);
        let is_expected = |at: &usize| {
            let is_settled = evidence.cures.iter().all(|cure| cure.observations[*at].agrees(&expected[*at]));
            evidence.probes[*at].is_given && is_settled && expected[*at].end == End::Normal
        };
        let given = Vec::from_iter((0..inputs.len()).filter(is_expected));
        let wrong = Vec::from_iter(given.iter().copied().filter(|&at| !original[at].agrees(&expected[at])));

        let forms = |tests: &[usize], all: &[Observation]| BTreeSet::from_iter(tests.iter().map(|&at| form(&all[at])));
        let (is_well_tested, right_forms) = (given.len() >= MANY_TESTS, forms(&given, expected));
        let mut symptoms = &forms(&wrong, original) - &right_forms;
        // What is wrong for one input may be right for others, unless it stops short.
        symptoms.retain(|wrong| is_well_tested || right_forms.iter().any(|right| right.starts_with(wrong)));
        let was_wrong = |back: &usize| {
            wrong.iter().any(|&at| printed_number(&original[at], *back) != printed_number(&expected[at], *back))
        };
        let is_selected = |&back: &usize| {
            let is_large = |&at: &usize| printed_number(&expected[at], back).is_some_and(|it| it.abs() >= LARGE);
            given.iter().all(|&at| selects(&expected[at], back, &inputs[at]))
                && (is_well_tested || given.iter().any(is_large))
        };
        let most = given.iter().map(|&at| printed_numbers(&expected[at].printed).count()).min().unwrap_or(0);
        let selections = (0..most).filter(was_wrong).filter(is_selected).collect();

        let mut orders = BTreeMap::<String, Vec<usize>>::new();
        for (at, probe) in evidence.probes.iter().enumerate() {
            let words = without_numbers(varied_text(&probe.check));
            orders.entry(format!("{:?}{words}", inputs[at])).or_default().push(at);
        }
        Self { inputs, symptoms, selections, orders: orders.into_values().filter(|it| it.len() > 1).collect() }
    }

    /// The share of the probes on which it goes wrong in the same way as the original did in a test.
    fn relapses(&self, behaviour: &Behaviour) -> f64 {
        share(behaviour, |_, it| self.symptoms.contains(&form(it)))
    }

    /// The share on which it prints a number that is not from the input, where the tests expect one that is.
    fn strangers(&self, behaviour: &Behaviour) -> f64 {
        share(behaviour, |at, it| !self.selections.iter().all(|&back| selects(it, back, &self.inputs[at])))
    }

    /// 0 if its results vary with the input's numbers and never with their order, and otherwise 1.
    fn asymmetry(&self, behaviour: &Behaviour) -> f64 {
        let first = |order: &Vec<usize>| &behaviour.observations[order[0]];
        let is_alike = |order: &Vec<usize>| order.iter().all(|&at| behaviour.observations[at].agrees(first(order)));
        let results = BTreeSet::from_iter(self.orders.iter().map(|order| first(order).result));
        let is_telling = self.orders.len() >= FEWEST_ORDERS && results.len() >= FEWEST_RESULTS;
        f64::from(!(is_telling && self.orders.iter().all(is_alike)))
    }
}

fn share(behaviour: &Behaviour, holds: impl Fn(usize, &Observation) -> bool) -> f64 {
    let all = behaviour.observations.iter().enumerate();
    all.filter(|(at, it)| it.end == End::Normal && holds(*at, it)).count() as f64 / behaviour.observations.len() as f64
}

fn form(observation: &Observation) -> String {
    without_numbers(&observation.printed)
}

fn without_numbers(text: &str) -> String {
    text.replace(|c: char| c.is_ascii_digit() || c.is_whitespace() || c == '-', "")
}

fn selects(observation: &Observation, back: usize, input: &[f64]) -> bool {
    printed_number(observation, back).is_some_and(|number| input.contains(&number))
}

fn printed_number(observation: &Observation, back: usize) -> Option<f64> {
    printed_numbers(&observation.printed).nth_back(back)
}

fn printed_numbers(text: &str) -> impl DoubleEndedIterator<Item = f64> {
    let runs = text.split(|c: char| !c.is_ascii_digit() && !matches!(c, '.' | '-'));
    runs.filter_map(|run| run.trim_end_matches(['.', '-']).parse().ok())
}

/// The digits in a name are no number.
fn given_numbers(text: &str) -> Vec<f64> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '.' | '-' | '_'));
    let mut numbers = Vec::from_iter(words.filter_map(|word| word.parse().ok()));
    numbers.sort_by(f64::total_cmp);
    numbers
}
