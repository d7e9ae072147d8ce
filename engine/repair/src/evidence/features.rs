//! Measures a cure for the [ranker](crate::ranker).

use std::collections::{BTreeMap, BTreeSet};

use darn_protocol::Verdict;
use darn_runner::{Error, Program};
use darn_text::FileId;

use super::waste::Waste;
use super::{Behaviour, End, Evidence, Observation, path};
use crate::agenda::{Cure, Origin};
use crate::cases::{Case, Testimony};
use crate::numbers::is_near;
use crate::ranker::{Feature, Features};
use crate::repairer::Repairer;
use crate::tokens::{Tokens, is_number, is_word};
use crate::{prior, validator};

const COST_OF_A_NAT: f64 = 20.0;
/// More of them say no more.
const MOST_WITNESSES: usize = 10;
/// In nats. Beyond this, a step only adds or drops names that the counts have not met.
const STRANGEST: f64 = 20.0;

pub async fn of_cure(
    repairer: &Repairer<'_>,
    evidence: &Evidence,
    cures: &[Cure],
    index: usize,
) -> Result<Features, Error> {
    let cure = &cures[index];
    let (start, mut features) = (&cure.start.version, Features::default());
    features[Feature::Cost] = f64::from(cure.cost) / COST_OF_A_NAT;
    features[Feature::FurtherSteps] = cure.steps.len().saturating_sub(1) as f64;
    features[Feature::ProvenSteps] = f64::from(cure.proven_steps);
    features[Feature::Rework] = cure.reworks_a_step().into();
    features[Feature::LeftUnfinished] = leaves_unfinished(cure).into();
    features[Feature::Invention] = cure.start.is_guess.into();
    features[Feature::UndoneLoop] = (cure.version.rounds == Some(1)).into();
    if cure.is_synthesised() {
        let siblings = cures.iter().filter(|other| other.is_synthesised() && other.lines() == cure.lines());
        (features[Feature::Synthesised], features[Feature::Siblings]) = (1.0, (siblings.count() as f64).ln());
    }
    measure_tests(cure, &mut features);
    let warnings = |program: &Program| program.diagnostics().iter().filter(|it| !it.is_error()).count() as f64;
    let added = warnings(&cure.version.program) - warnings(&start.program);
    (features[Feature::WarningsAdded], features[Feature::WarningsMended]) =
        (added.clamp(0.0, 2.0), (-added).clamp(0.0, 2.0));
    let is_in_step = |file: FileId| !repairer.is_large && cure.steps.iter().any(|(step, _)| step.file == file);
    features[Feature::WarningsLeft] = cure.version.program.diagnostics().iter().any(|it| is_in_step(it.file)).into();
    let has_grown = measure_text(cure, &mut features);

    let behaviour = evidence.cures.get(index).unwrap_or(&evidence.original);
    let files = BTreeSet::from_iter(cure.steps.iter().map(|(step, _)| step.file));
    let waste = async |program: &Program, cases: &[Case], behaviour: &Behaviour| {
        let entered = cases.iter().flat_map(|case| case.coverage.keys()).chain(&behaviour.entered).collect();
        program.query(repairer.host, |compiler| Waste::of(compiler, program, &files, &entered)).await
    };
    let before = waste(&start.program, &start.cases, &evidence.original).await?;
    let after = waste(&cure.version.program, &cure.version.cases, behaviour).await?;
    features[Feature::DeadStatements] = (after.dead - before.dead).clamp(0.0, 2.0);
    features[Feature::UnusedVariables] = (after.unused - before.unused).clamp(-1.0, 2.0);
    before.oddities.into_iter().for_each(|oddity| features[oddity] -= 1.0);
    after.oddities.into_iter().for_each(|oddity| features[oddity] += 1.0);
    if evidence.is_telling() {
        features[Feature::Unreached] = (after.dead > 0.0).into();
        measure_behaviour(evidence, behaviour, &start.cases, &mut features);
        evidence.excesses[index].into_iter().for_each(|(feature, excess)| features[feature] = excess);
        let is_narrow = has_grown && !evidence.must_throw && behaviour.difference(&evidence.original) < 0.1;
        features[Feature::Narrowness] = (is_narrow && features[Feature::OnlyRescues] == 0.0).into();
    }
    Ok(features)
}

/// For the chance that no cure is right.
pub fn of_nothing(repairer: &Repairer, cases: &[Case], cures: &[Cure], is_widened: bool) -> Features {
    let mut features = Features::default();
    let telling =
        cases.iter().filter(|case| case.verdict != Verdict::Skipped && !repairer.trial.has_no_expectation(case));
    let tests = telling.count() + validator::assertions_run(&cures[0].version.program, &cures[0].version.cases);
    let entered =
        BTreeSet::from_iter(cases.iter().filter(|it| it.verdict.is_failing()).flat_map(|it| it.coverage.keys()));
    features[Feature::Haystack] = if repairer.is_large { (entered.len().max(1) as f64).log10() } else { 0.0 };
    let failing = || cases.iter().filter(|case| case.verdict.is_failing());
    let digits = |case: &Case| {
        let Some(comparison) = &case.comparison else { return 0 };
        let words = |text| BTreeSet::from_iter(str::split(text, |c: char| !c.is_alphanumeric()));
        let (expected, actual) = (words(&comparison.expected), words(&comparison.actual));
        expected.difference(&actual).map(|word| if is_number(word) { word.len() } else { 1 }).sum()
    };
    (features[Feature::Nothing], features[Feature::Thoroughness]) = (1.0, is_widened.into());
    features[Feature::Information] = (1.0 + failing().map(digits).sum::<usize>().min(20) as f64).ln();
    features[Feature::Tests] = (tests.clamp(1, 20) as f64).ln();
    // A test that no cure finishes is merely slow.
    features[Feature::LeftUnfinished] = cures.iter().all(leaves_unfinished).into();
    features[Feature::Crowd] = (cures.len() as f64).ln();
    features[Feature::CrowdedHaystack] = features[Feature::Crowd] * features[Feature::Haystack];
    features[Feature::LeastCost] = f64::from(cures[0].cost) / COST_OF_A_NAT;
    features[Feature::NoExpectation] = (tests == 0).into();
    features
}

fn measure_tests(cure: &Cure, features: &mut Features) {
    let testimonies = Vec::from_iter(cure.version.cases.iter().filter_map(|case| case.testimony));
    let rerouted = testimonies.iter().filter(|&&it| it == Testimony::Rerouted).count();
    features[Feature::Witnesses] = (1.0 + testimonies.len().min(MOST_WITNESSES) as f64).ln();
    features[Feature::Rerouting] = (rerouted as f64 / testimonies.len().max(1) as f64).sqrt();
}

fn leaves_unfinished(cure: &Cure) -> bool {
    cure.version.cases.iter().any(|case| case.verdict == Verdict::Unfinished)
}

/// Tells whether the cure adds several tokens.
fn measure_text(cure: &Cure, features: &mut Features) -> bool {
    let expected = cure.start.version.cases.iter().filter_map(|case| case.comparison.as_ref());
    let expected =
        Vec::from_iter(expected.flat_map(|it| it.expected.split(|c: char| !c.is_alphanumeric() && c != '.')));
    let mut growth = 0;
    // The counts are of small slips. How a warning is mended is the compiler's choice, and a model may write anything.
    for (step, program) in cure.steps.iter().filter(|(step, _)| !matches!(step.origin, Origin::Warning | Origin::Model))
    {
        let text = &program.source(step.file).text;
        let (old, new) = (step.surroundings(text).1, step.applied_around(text));
        // The same edit again is no further surprise.
        features[Feature::Surprise] += prior::surprise(old, &new) / like_places(&step.edits);
        let (strangeness, tokens) = prior::strangeness(old, &new);
        features[Feature::Strangeness] += strangeness.clamp(-STRANGEST, STRANGEST);
        features[Feature::Length] += tokens * STRANGEST / strangeness.abs().max(STRANGEST);
        let mentioned = Vec::from_iter(old.split(|c: char| !c.is_alphanumeric()));
        let (old, new) = (Tokens::of(old).words, Tokens::of(&new).words);
        let mut surplus = BTreeMap::<&str, i32>::new();
        old.iter().for_each(|token| *surplus.entry(token).or_default() -= 1);
        new.iter().for_each(|token| *surplus.entry(token).or_default() += 1);
        let net = |is_kind: fn(&str) -> bool| {
            f64::from(surplus.iter().filter(|it| is_kind(it.0)).map(|it| it.1).sum::<i32>())
        };
        let added = || surplus.iter().filter(|(_, count)| **count > 0).map(|(token, _)| *token);
        let removed = Vec::from_iter(surplus.iter().filter(|(_, count)| **count < 0).map(|(token, _)| *token));
        let is_choice = |token: &str| is_number(token) && !matches!(token, "0" | "1");
        let is_known = |token: &str| old.contains(&token) || mentioned.contains(&token);
        let is_invented =
            |token: &str| is_choice(token) && !is_known(token) && !removed.iter().any(|it| is_near(it, token));
        features[Feature::NewNumbers] += f64::from(added().any(is_invented));
        let is_text = |token: &str| token.starts_with(['"', '\'']);
        let has_new_text = added().any(|token| is_text(token) && !old.contains(&token));
        let has_lost_text = removed.iter().any(|token| is_text(token) && !new.contains(token));
        features[Feature::LostTexts] += f64::from(has_lost_text && !has_new_text);
        features[Feature::LostNames] += (-net(is_word)).clamp(0.0, 3.0);
        let is_copied = |token: &str| is_choice(token) && expected.contains(&token);
        features[Feature::CopiedValue] += f64::from(added().any(is_copied));
        growth += new.len() as isize - old.len() as isize;
    }
    growth > 2
}

fn like_places(edits: &[darn_text::Edit]) -> f64 {
    edits.iter().filter(|edit| edit.text == edits[0].text).count().max(1) as f64
}

fn measure_behaviour(evidence: &Evidence, behaviour: &Behaviour, cases: &[Case], features: &mut Features) {
    let (original, count) = (&evidence.original, evidence.probes.len());
    let share = |holds: &dyn Fn(usize, &Observation, &Observation) -> bool| {
        let pairs = original.observations.iter().zip(&behaviour.observations).enumerate();
        pairs.filter(|(at, (old, new))| holds(*at, old, new)).count() as f64 / count as f64
    };
    let is_broken = |it: &Observation| it.has_failed() || it.end == End::Starved;
    let breaks_any = |cure: &Behaviour| {
        original.observations.iter().zip(&cure.observations).any(|(old, new)| old.end == End::Normal && is_broken(new))
    };
    features[Feature::Breakage] = (breaks_any(behaviour) && !evidence.cures.iter().all(breaks_any)).into();
    let ending = share(&|_, old, _| old.end == End::Normal).max(f64::MIN_POSITIVE);
    features[Feature::NewFailures] = (share(&|_, old, new| old.end == End::Normal && is_broken(new)) / ending).sqrt();
    let can_end = |at: usize| evidence.cures.iter().any(|other| other.observations[at].end == End::Normal);
    features[Feature::FailuresLeft] = share(&|at, old, new| old.has_failed() && new.has_failed() && can_end(at)).sqrt();
    features[Feature::ReadsLess] = share(&|_, old, new| old.end == End::Normal && new.bytes_read < old.bytes_read);

    let results = |it: &Behaviour| {
        BTreeSet::from_iter(it.observations.iter().filter(|it| it.end == End::Normal).map(|it| it.result))
    };
    let most = evidence.cures.iter().chain([original]).map(|it| results(it).len()).max().unwrap_or(0);
    features[Feature::Sameness] = ((most + 1) as f64 / (results(behaviour).len() + 1) as f64).ln();
    let is_flipped = |old: &Observation, new: &Observation| {
        old.end == End::Normal && !old.agrees(new) && original.observations.iter().any(|it| it.result == new.result)
    };
    features[Feature::Reversal] = (share(&|_, old, new| is_flipped(old, new)) > 0.85).into();

    let paths = |is_wanted: fn(Verdict) -> bool| {
        let program_only = |case: &Case| path(case.coverage.keys().filter(|it| original.entered.contains(it)));
        BTreeSet::from_iter(cases.iter().filter(|case| is_wanted(case.verdict)).map(program_only))
    };
    let (passing, failing) = (paths(|verdict| verdict == Verdict::Passed), paths(Verdict::is_failing));
    let is_trodden = |it: &Observation| passing.contains(&it.path) && !failing.contains(&it.path);
    features[Feature::Disturbance] = share(&|_, old, new| is_trodden(old) && !old.agrees(new));

    let changes_a_result = share(&|_, old, new| old.end == End::Normal && !old.agrees(new)) > 0.0;
    let has_ends = original.observations.iter().any(|it| it.end == End::Normal);
    let still_fails = behaviour.observations.iter().any(Observation::has_failed);
    features[Feature::OnlyRescues] = (evidence.has_crashed && has_ends && !changes_a_result && !still_fails).into();
}
