//! How many candidates are decided in a second: alone, beside a JVM, and without each shortcut.

use std::time::Instant;

use anyhow::{Context, Result};
use darn_api::{Engine, NativeHost};
use darn_oracle::Compiled;
use darn_protocol::{File, RepairOptions, RepairStatistics, Shortcuts};

use crate::{Benchmarked, median};

/// Enough to take in every schema for a small program.
const SKETCHES: u64 = 600;
/// Without a shortcut, one sketch of an endless loop can take minutes.
const MOST_SECONDS: u32 = 5;
const WITHOUT: [(&str, Shortcuts); 3] = [
    ("laziness", Shortcuts { laziness: false, ..Shortcuts::ALL }),
    ("value pruning", Shortcuts { value_pruning: false, ..Shortcuts::ALL }),
    ("checkpoints", Shortcuts { checkpoints: false, ..Shortcuts::ALL }),
];

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Rival {
    /// A warm JVM that compiles each candidate in memory, and runs its tests
    Jvm,
    /// The same search with each shortcut off
    Shortcuts,
}

struct Timed {
    statistics: RepairStatistics,
    seconds: f64,
    /// A candidate of each sketch: its file's path and text.
    samples: Vec<(String, String)>,
}

impl Timed {
    async fn survey(engine: &mut Engine, subject: &Benchmarked, shortcuts: Shortcuts) -> Result<Self> {
        let options =
            RepairOptions { tests: subject.glob(), budget_seconds: MOST_SECONDS, shortcuts, ..Default::default() };
        let started = Instant::now();
        let survey = engine.survey(&subject.workspace, &options, SKETCHES).await?;
        let seconds = started.elapsed().as_secs_f64() - survey.statistics.first_run_millis as f64 / 1000.0;
        Ok(Self { statistics: survey.statistics, seconds, samples: survey.samples })
    }

    fn rate(&self) -> f64 {
        self.statistics.candidates as f64 / self.seconds
    }
}

pub async fn measure(subjects: &[Benchmarked], rival: Option<Rival>) -> Result<()> {
    let mut engine = NativeHost::engine(darn_bundle::library, 1);
    let (mut all, mut to_jvm, mut to_plain) = (Vec::new(), Vec::new(), WITHOUT.map(|_| Vec::new()));
    for subject in subjects {
        // The engine keeps this run, so the times below are of the search alone.
        let tests = engine.test(&subject.workspace, subject.glob().as_deref(), &drop).await?.tests;
        let ours = Timed::survey(&mut engine, subject, Shortcuts::ALL).await?;
        let RepairStatistics { candidates, compiled, executed, steps, .. } = ours.statistics;
        print!(
            "{}: {candidates} candidates of {compiled} sketches in {:.3} s, by {executed} runs of {steps} steps",
            subject.name, ours.seconds
        );
        match rival {
            Some(Rival::Jvm) => {
                let class = &tests.first().context("the workspace has no tests")?.class;
                if let Some(theirs) = rate_of_a_jvm(subject, class, &ours.samples).await? {
                    print!("; the JVM decides {theirs:.0} a second");
                    to_jvm.push(ours.rate() / theirs);
                }
            }
            Some(Rival::Shortcuts) => {
                for ((name, shortcuts), ratios) in WITHOUT.into_iter().zip(&mut to_plain) {
                    let ratio = ours.rate() / Timed::survey(&mut engine, subject, shortcuts).await?.rate();
                    print!("; {ratio:.1} times the rate without {name}");
                    ratios.push(ratio);
                }
            }
            None => {}
        }
        println!();
        all.push(ours);
    }
    let candidates: u64 = all.iter().map(|it| it.statistics.candidates).sum();
    let (seconds, typical) =
        (all.iter().map(|it| it.seconds).sum::<f64>(), median(all.iter().map(Timed::rate).collect()));
    println!("In all: {:.0} candidates a second. Median: {typical:.0}.", candidates as f64 / seconds);
    if !to_jvm.is_empty() {
        println!("Median of {}: {:.0} times the JVM's rate.", to_jvm.len(), median(to_jvm));
    }
    for ((name, _), ratios) in WITHOUT.into_iter().zip(to_plain).filter(|(_, ratios)| !ratios.is_empty()) {
        println!("Median: {:.1} times the rate without {name}.", median(ratios));
    }
    Ok(())
}

/// The JVM is spared the candidates that run long, though Darn's time includes them. `None` if all do.
async fn rate_of_a_jvm(subject: &Benchmarked, test_class: &str, samples: &[(String, String)]) -> Result<Option<f64>> {
    const MOST_SAMPLES: usize = 40;
    const QUICK: u64 = 5_000_000;
    let mut engine = NativeHost::engine(darn_bundle::library, 1);
    let mut quick = Vec::new();
    for (path, text) in samples.iter().take(MOST_SAMPLES) {
        let mut workspace = subject.workspace.clone();
        workspace.settings.test_budget = Some(QUICK);
        workspace
            .files
            .iter_mut()
            .filter(|file| file.path == *path)
            .for_each(|file| *file = File::from_text(path, text));
        let tests = engine.test(&workspace, subject.glob().as_deref(), &drop).await?.tests;
        // The JVM would run the original in place of one that does not compile, and the original may never end.
        let compiles = engine.compile(&workspace).await?.problems.iter().all(|problem| !problem.is_error());
        if compiles && tests.iter().all(|test| test.cutoff.is_none()) {
            quick.push((path.clone(), text.clone()));
        }
    }
    if quick.is_empty() {
        return Ok(None);
    }
    Ok(Some(1.0 / Compiled::new(&subject.workspace)?.time_per_candidate(test_class, &quick)?.as_secs_f64()))
}
