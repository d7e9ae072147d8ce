//! How often Repair is right when it has the right version as its reference, and how much of the program it keeps.

use std::time::Instant;

use anyhow::Result;
use darn_api::inspection::kept_share;
use darn_oracle::patched;
use darn_protocol::{Exercise, RepairOptions};

use crate::judged::Judged;
use crate::{Benchmarked, median, sources};

const LEAST_KEPT: f64 = 2.0 / 3.0;

/// With `tells_each` off, nothing is said of any one program, so that a set stays unseen.
pub async fn measure(subjects: &[Benchmarked], budget_seconds: u32, tells_each: bool) -> Result<()> {
    let (mut engine, mut outcomes, mut times) = (crate::engine(), Vec::new(), Vec::new());
    for subject in subjects {
        let options = RepairOptions { tests: subject.glob(), budget_seconds, ..RepairOptions::default() };
        let mut subject = Judged::of(subject)?;
        let mut workspace = subject.shown.clone();
        Exercise::set_solution(&mut workspace.files, subject.right.clone());
        let started = Instant::now();
        let report = engine.repair(&workspace, &options, &drop).await;
        times.push(started.elapsed().as_secs_f64());
        let patch = report.as_ref().ok().and_then(|report| report.patches.first());
        let kept = patch.map_or(0.0, |patch| {
            let mut own = subject.shown.clone();
            own.files.retain(|file| file.text().is_some_and(|text| !text.contains("org.junit")));
            kept_share(&sources(&own), &sources(&patched(&own, patch)))
        });
        let outcome = match patch {
            Some(patch) if !subject.is_right(&mut engine, patch).await? => "wrong",
            Some(_) if kept < LEAST_KEPT => "right, but keep less",
            Some(_) => "right, and keep two thirds",
            None => "none",
        };
        if tells_each {
            let told = match &report {
                Ok(report) => {
                    patch.map_or(format!("{} {:?}", report.ending, report.obstacle), |it| it.description.clone())
                }
                Err(error) => error.to_string(),
            };
            println!("{}: {outcome} ({kept:.2}, {:.1} s). {told}", subject.name, times[times.len() - 1]);
        }
        outcomes.push(outcome);
    }
    outcomes.sort_unstable();
    for alike in outcomes.chunk_by(|a, b| a == b) {
        println!(
            "{} of {} ({:.0}%): {}",
            alike.len(),
            subjects.len(),
            100.0 * alike.len() as f64 / subjects.len() as f64,
            alike[0]
        );
    }
    println!("The median takes {:.1} s.", median(times));
    Ok(())
}
