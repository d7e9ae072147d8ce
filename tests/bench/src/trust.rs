//! How often Repair is right, wrong or silent, and the fitting of its data.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, anyhow};
use darn_api::Engine;
use darn_api::inspection::{Example, Pair, fit_prior, fit_ranker};
use darn_classlib::Lookup;
use darn_protocol::{Check, Patch, RepairOptions, RepairReport};
use darn_runner::outline::Outline;

use crate::judged::Judged;
use crate::{Benchmarked, median};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../engine/repair/data");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Right,
    Wrong,
    /// It asks, or only guesses.
    UnsureAndRight,
    UnsureAndWrong,
    Nothing,
}

async fn outcome(engine: &mut Engine, subject: &mut Judged, report: &RepairReport) -> Result<Outcome> {
    Ok(match (report.patches.first(), report.guesses.first()) {
        (Some(patch), _) if subject.is_right(engine, patch).await? => Outcome::Right,
        (Some(_), _) => Outcome::Wrong,
        (None, Some(guess)) if subject.is_right(engine, guess).await? => Outcome::UnsureAndRight,
        (None, Some(_)) => Outcome::UnsureAndWrong,
        (None, None) => Outcome::Nothing,
    })
}

/// With `tells_each` off, nothing is said of any one program, so that a set stays unseen. With `fits`, the ranker is
/// fitted to all that was weighed.
pub async fn measure(
    subjects: &[Benchmarked],
    budget_seconds: u32,
    most_questions: usize,
    tells_each: bool,
    fits: bool,
) -> Result<()> {
    let mut engine = crate::engine();
    let (mut tallies, mut times, mut examples) =
        (vec![BTreeMap::<Outcome, u32>::new(); most_questions + 1], Vec::new(), Vec::new());
    for subject in subjects {
        let options = RepairOptions { tests: subject.glob(), budget_seconds, ..RepairOptions::default() };
        let mut subject = Judged::of(subject)?;
        let (mut workspace, mut last) = (subject.shown.clone(), None);
        for (questions, tally) in tallies.iter_mut().enumerate() {
            if let Some(settled) = last {
                *tally.entry(settled).or_default() += 1;
                continue;
            }
            let started = Instant::now();
            let (report, weighed) = engine.deliberate(&workspace, &options).await?;
            let seconds = started.elapsed().as_secs_f64();
            let outcome = outcome(&mut engine, &mut subject, &report).await?;
            times.extend((questions == 0 && outcome != Outcome::Nothing).then_some(seconds));
            *tally.entry(outcome).or_default() += 1;
            if tells_each {
                let best = report.patches.first().or(report.guesses.first());
                let tell = |it: &Patch| {
                    let place = it.changes.first().map(|change| change.location.to_string()).unwrap_or_default();
                    format!(
                        "{}% {}: {}",
                        it.confidence.unwrap_or(100),
                        place.rsplit('/').next().unwrap_or_default(),
                        it.description
                    )
                };
                let told = best.map_or_else(|| format!("{:?}", report.ending), tell);
                println!(
                    "{}, {questions} answers: {outcome:?}, {seconds:.2} s, {} sketches. {told}",
                    subject.name, report.statistics.compiled
                );
            }
            for weighed in weighed.into_iter().filter(|_| fits) {
                let mut are_right = Vec::new();
                for patch in &weighed.patches {
                    are_right.push(subject.is_right(&mut engine, patch).await?);
                }
                are_right.push(!are_right.contains(&true));
                examples.push(Example { options: weighed.features, are_right });
            }
            let answer = match report.question.filter(|_| report.patches.is_empty()) {
                Some(question) => subject.answer(&mut engine, &question).await?,
                None => None,
            };
            last = answer.is_none().then_some(outcome);
            Check::add(&mut workspace.files, Check::FILE_NAME, answer).map_err(|why| anyhow!(why))?;
        }
    }
    for (questions, tally) in tallies.iter().enumerate() {
        println!("Of {}, after up to {questions} questions: {tally:?}", subjects.len());
    }
    println!("The median time to a patch or a question is {:.2} s.", median(times));
    if fits {
        std::fs::write(Path::new(DATA).join("weights.txt"), fit_ranker(&examples))?;
    }
    Ok(())
}

/// Each entry of the folder is one source: a folder of workspaces, each with its right version. One that has no other
/// version adds no mistakes.
pub fn fit_the_prior(sources: &[Benchmarked]) -> Result<()> {
    let pairs = |source: &Benchmarked| {
        let texts = BTreeMap::from_iter(source.workspace.files.iter().filter_map(|it| Some((&*it.path, it.text()?))));
        let pair = |(path, right): (&&str, &&std::sync::Arc<str>)| {
            let wrong = texts.get(&*path.replacen("/right/", "/", 1)).unwrap_or(right);
            path.contains("/right/").then(|| Pair { wrong: wrong.to_string(), right: right.to_string() })
        };
        Vec::from_iter(texts.iter().filter_map(pair))
    };
    let library = darn_bundle::library();
    let is_common =
        |name: &&str| ["java/lang/", "java/util/", "java/io/", "java/math/"].iter().any(|it| name.starts_with(it));
    let classes = library.class_names().filter(is_common).filter_map(|name| match library.class(name) {
        Lookup::Found(bytes) => Outline::read(&bytes),
        _ => None,
    });
    let methods: std::collections::BTreeSet<String> =
        classes.flat_map(|class| class.methods).map(|method| method.name).collect();
    let tables = fit_prior(&Vec::from_iter(sources.iter().map(pairs)), |name| methods.contains(name));
    for (name, table) in ["mistakes.txt", "methods.txt", "shapes.txt"].into_iter().zip(tables) {
        std::fs::write(Path::new(DATA).join(name), table)?;
    }
    Ok(())
}
