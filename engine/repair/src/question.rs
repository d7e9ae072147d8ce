//! Asks about the smallest input that splits the likely cures most evenly. The answer becomes a check.

use darn_protocol::{Answer, Check, Question};
use darn_runner::Program;

use crate::evidence::{End, Evidence, Observation};
use crate::verdict::Rival;

pub const MOST_ANSWERS: usize = 3;
/// What each character of a probe takes from its worth, in nats.
const LENGTH: f64 = 0.001;
/// The answer may well be none of those on offer, most of all if even the original's differs from the best cure's.
const NEWS: f64 = 0.25;
const LONGEST_GIST: usize = 4;

pub fn telling(written: &Program, evidence: &Evidence, rivals: &[Rival]) -> Option<Question> {
    let rest = 1.0 - rivals.iter().map(|rival| rival.probability).sum::<f64>();
    // If no cure is right, the original is as good a guess as any.
    let all = || rivals.iter().map(|it| (it.behaviour, it.probability)).chain([(&evidence.original, rest)]);
    let outcomes = |at: usize| {
        let mut outcomes: Vec<(&Observation, f64)> = Vec::new();
        for (observation, probability) in all().map(|(it, probability)| (&it.observations[at], probability)) {
            match outcomes.iter_mut().find(|(other, _)| other.agrees(observation)) {
                Some((_, sum)) => *sum += probability,
                None => outcomes.push((observation, probability)),
            }
        }
        outcomes
    };
    let worth = |at: usize| {
        let entropy: f64 = outcomes(at).iter().map(|(_, p)| if *p > 0.0 { -p * p.ln() } else { 0.0 }).sum();
        let is_news = !evidence.original.observations[at].agrees(&rivals[0].behaviour.observations[at]);
        entropy + if is_news { NEWS * rest } else { 0.0 } - LENGTH * evidence.probes[at].check.subject().len() as f64
    };
    let is_fit = |&at: &usize| {
        let is_open = !evidence.probes[at].is_given && outcomes(at).len() > 1;
        is_open && rivals[0].behaviour.observations[at].end == End::Normal
    };
    let best = (0..evidence.probes.len()).filter(is_fit).max_by(|&a, &b| worth(a).total_cmp(&worth(b)))?;
    let results = outcomes(best).into_iter().filter(|(it, _)| it.end == End::Normal).map(|(it, _)| &*it.shown);
    asking(written, &evidence.probes[best].check, results.collect())
}

/// `None` if the program's checks cannot be read.
pub fn asking(written: &Program, check: &Check, mut results: Vec<&str>) -> Option<Question> {
    let mut seen = std::collections::BTreeSet::new();
    results.retain(|result| seen.insert(*result));
    results.truncate(MOST_ANSWERS);
    let (origin, gists, call) = (&written.origin, gists(&results), check.subject());
    let known = Check::read(&origin.files, &origin.checks).ok()?;
    let answer = |(result, gist): (&&str, &String)| {
        let test = Check::file(&[&known[..], &[check.expecting(result)]].concat(), &origin.checks);
        Answer { result: (*result).into(), gist: gist.clone(), test }
    };
    let opening = match check {
        Check::Run(_) if call.is_empty() => "What should it print?".into(),
        Check::Run(_) => format!("With the input `{call}`, what should it print?"),
        Check::Call(_) => format!("What should `{}` give?", call.replace('\n', " ")),
    };
    Some(Question {
        text: opening,
        answers: results.iter().zip(&gists).map(answer).collect(),
        call,
        check: check.clone(),
    })
}

/// Each result without the lines that all have at their start and end. A lone one keeps its last lines.
pub fn gists(results: &[&str]) -> Vec<String> {
    let all = Vec::from_iter(results.iter().map(|result| Vec::from_iter(result.trim_end().lines())));
    let Some(first) = all.first() else { return Vec::new() };
    let shortest = all.iter().map(Vec::len).min().unwrap_or(0);
    let start = match all.len() {
        1 => shortest.saturating_sub(LONGEST_GIST),
        _ => (0..shortest).take_while(|&at| all.iter().all(|lines| lines[at] == first[at])).count(),
    };
    let is_shared =
        |back: &usize| all.len() > 1 && all.iter().all(|lines| lines[lines.len() - back] == first[first.len() - back]);
    let end = (1..=shortest - start).take_while(is_shared).count();
    let gist = |lines: &Vec<&str>| match &lines[start..lines.len() - end] {
        [] => "(nothing here)".into(),
        own if own.len() > LONGEST_GIST => format!("{}\n…", own[..LONGEST_GIST].join("\n")),
        own => own.join("\n"),
    };
    all.iter().map(gist).collect()
}
