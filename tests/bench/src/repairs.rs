use std::time::Instant;

use anyhow::Result;
use darn_oracle::{Compiled, patched};
use darn_protocol::{RepairOptions, RepairStatistics};

use crate::{Benchmarked, median};

/// Each repair has a new engine, so its time includes booting and compiling.
pub async fn measure(subjects: &[Benchmarked], budget_seconds: u32, patches: u32) -> Result<()> {
    let mut times = Vec::new();
    for subject in subjects {
        let options = RepairOptions { tests: subject.glob(), budget_seconds, patches, ..RepairOptions::default() };
        let started = Instant::now();
        let report = crate::engine().repair(&subject.workspace, &options, &drop).await?;
        let seconds = started.elapsed().as_secs_f64();
        let RepairStatistics { compiled, candidates, executed, first_run_millis, validation_millis, .. } =
            report.statistics;
        println!(
            "{}: {seconds:.2} s (first run {first_run_millis} ms, validation {validation_millis} ms); \
             {compiled} sketches, {candidates} candidates, {executed} runs; {:?}",
            subject.name, report.ending
        );
        for (rank, patch) in report.patches.iter().chain(&report.guesses).enumerate() {
            let verdicts = Compiled::new(&patched(&subject.workspace, patch))?.verdicts(&subject.classes())?;
            let passes = !verdicts.is_empty() && !verdicts.iter().any(|line| line.starts_with("failed"));
            times.extend((passes && rank == 0).then_some(seconds));
            let place = patch.changes.first().map(|change| change.location.to_string()).unwrap_or_default();
            println!("    {} on the JDK: {place}: {}", if passes { "passes" } else { "FAILS" }, patch.description);
        }
    }
    let (count, slowest) = (times.len(), times.iter().copied().fold(0.0, f64::max));
    println!(
        "{count} of {} have a first patch that passes on the JDK: median {:.2} s, slowest {slowest:.2} s.",
        subjects.len(),
        median(times)
    );
    Ok(())
}
