use std::time::Instant;

use anyhow::{Context, Result};
use darn_api::NativeHost;
use darn_oracle::Compiled;
use darn_protocol::{File, RepairOptions, Shortcuts, Verdict};

use crate::{Benchmarked, median};

/// Enough to take in every schema for a small program.
const SKETCHES: u64 = 600;
const WITHOUT: [(&str, Shortcuts); 3] = [
    ("laziness", Shortcuts { laziness: false, ..Shortcuts::ALL }),
    ("value pruning", Shortcuts { value_pruning: false, ..Shortcuts::ALL }),
    ("checkpoints", Shortcuts { checkpoints: false, ..Shortcuts::ALL }),
];

pub async fn measure(subjects: &[Benchmarked]) -> Result<()> {
    let mut engine = NativeHost::engine(darn_bundle::library, 1);
    let mut ratios = vec![Vec::new(); 1 + WITHOUT.len()];
    for subject in subjects {
        let workspace = &subject.workspace;
        let options = RepairOptions { tests: subject.glob(), budget_seconds: 60, ..RepairOptions::default() };
        // The engine keeps this run, so the times below are of the search alone.
        let tests = engine.test(workspace, options.tests.as_deref(), &drop).await?.tests;
        let mut timed = async |shortcuts| -> Result<_> {
            let started = Instant::now();
            let survey = engine.survey(workspace, &RepairOptions { shortcuts, ..options.clone() }, SKETCHES).await?;
            Ok((started.elapsed().as_secs_f64(), survey))
        };
        let (seconds, survey) = timed(Shortcuts::ALL).await?;
        let samples = ending_quickly(subject, survey.samples).await?;
        if samples.is_empty() {
            println!("{}: left out, since no candidate ends quickly", subject.name);
            continue;
        }
        let ours = survey.statistics.candidates as f64 / seconds;
        let test_class = &tests.first().context("the workspace has no tests")?.class;
        let each = Compiled::new(workspace)?.time_per_candidate(test_class, &samples)?;
        let theirs = 1.0 / each.as_secs_f64();
        print!("{}: {ours:.0} candidates a second, the JVM {theirs:.0}", subject.name);
        ratios[0].push(ours / theirs);
        for ((name, shortcuts), ratios) in WITHOUT.into_iter().zip(&mut ratios[1..]) {
            let slowdown = timed(shortcuts).await?.0 / seconds;
            print!("; {slowdown:.1} times the time without {name}");
            ratios.push(slowdown);
        }
        println!();
    }
    let medians: Vec<f64> = ratios.into_iter().map(median).collect();
    println!("Median: {:.0} times the JVM's rate.", medians[0]);
    WITHOUT
        .iter()
        .zip(&medians[1..])
        .for_each(|((name, _), ratio)| println!("Median: {ratio:.1} times the time without {name}."));
    Ok(())
}

/// The JVM is spared the candidates that run long, though Darn's time includes them.
async fn ending_quickly(subject: &Benchmarked, samples: Vec<(String, String)>) -> Result<Vec<(String, String)>> {
    const MOST_SAMPLES: usize = 100;
    const QUICK: u64 = 5_000_000;
    let mut engine = NativeHost::engine(darn_bundle::library, 1);
    let mut kept = Vec::new();
    for (path, text) in samples.into_iter().take(MOST_SAMPLES) {
        let mut workspace = subject.workspace.clone();
        workspace.settings.test_budget = Some(QUICK);
        workspace
            .files
            .iter_mut()
            .filter(|file| file.path == path)
            .for_each(|file| *file = File::from_text(&path, &text));
        let tests = engine.test(&workspace, subject.glob().as_deref(), &drop).await?.tests;
        if tests.iter().all(|test| test.verdict != Verdict::Unfinished) {
            kept.push((path, text));
        }
    }
    Ok(kept)
}
