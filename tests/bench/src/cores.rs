//! The command's engine on one thread, beside the same on a thread for each core.

use std::fmt::Debug;
use std::time::Instant;

use anyhow::{Result, ensure};
use darn_api::{Engine, Error, NativeHost};
use darn_protocol::{RepairEnding, RepairOptions};

use crate::{Benchmarked, median};

const ROUNDS: usize = 3;
/// In tests that pass.
const LARGE_SUITE: u32 = 100;

/// A large suite is run, and any other workspace is repaired.
pub async fn measure(subjects: &[Benchmarked], budget_seconds: u32) -> Result<()> {
    for subject in subjects {
        let (Benchmarked { name, workspace, .. }, tests) = (subject, subject.glob());
        let test = async |engine: &mut Engine| engine.test(workspace, tests.as_deref(), &drop).await;
        let tally = test(&mut crate::engine()).await?.tally;
        if tally.passed >= LARGE_SUITE {
            compare(&format!("{name}, {} tests", tally.passed + tally.failed), test).await?;
            continue;
        }
        let options = RepairOptions { tests: tests.clone(), budget_seconds, ..RepairOptions::default() };
        let repair = async |engine: &mut Engine| {
            let report = engine.repair(workspace, &options, &drop).await?;
            match report.ending {
                RepairEnding::OutOfTime => Err(Error::Refused(format!("{name} needs more --seconds"))),
                ending => Ok((ending, report.patches, report.guesses, report.statistics.candidates)),
            }
        };
        compare(&format!("{name}, repair"), repair).await?;
    }
    Ok(())
}

async fn compare<T: PartialEq + Debug>(name: &str, work: impl AsyncFn(&mut Engine) -> Result<T, Error>) -> Result<()> {
    let cores = std::thread::available_parallelism()?.get();
    let (mut seconds, mut first) = ([Vec::new(), Vec::new()], None);
    for _ in 0..ROUNDS {
        for (threads, seconds) in [1, cores].into_iter().zip(&mut seconds) {
            let (start, mut engine) = (Instant::now(), NativeHost::engine(darn_bundle::library, threads));
            let result = work(&mut engine).await?;
            seconds.push(start.elapsed().as_secs_f64());
            ensure!(first.as_ref().is_none_or(|first| *first == result), "{name}: another result on {threads} threads");
            first = Some(result);
        }
    }
    let [one, all] = seconds.map(median);
    println!(
        "{name}: {one:.2} s on one thread, {all:.2} s on {cores}: {:.2} times as fast, with the same results.",
        one / all
    );
    Ok(())
}
