//! The memory that a repair takes, beside the heap limit. Linux only, as it reads `/proc`.

use std::fs;

use anyhow::{Context, Result};
use darn_protocol::RepairOptions;

use crate::Benchmarked;

/// The figure is the peak of the whole process, with all its threads, less the pages of the executable itself.
pub async fn measure(subjects: &[Benchmarked], budget_seconds: u32) -> Result<()> {
    let mut worst: f64 = 0.0;
    for subject in subjects {
        // This resets the peak.
        fs::write("/proc/self/clear_refs", "5")?;
        let options = RepairOptions { tests: subject.glob(), budget_seconds, ..RepairOptions::default() };
        let report = crate::engine().repair(&subject.workspace, &options, &drop).await?;
        let (peak, limit) = (peak_megabytes()?, subject.workspace.settings.heap_megabytes);
        let ratio = peak / f64::from(limit);
        let outcome = report
            .patches
            .first()
            .or(report.guesses.first())
            .map_or(report.ending.to_string(), |patch| patch.description.clone());
        println!("{}: {peak:.0} MB, {ratio:.2} times the limit of {limit} MB. {outcome}", subject.name);
        worst = worst.max(ratio);
    }
    println!("At most {worst:.2} times the heap limit.");
    Ok(())
}

pub fn peak_megabytes() -> Result<f64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let kilobytes = |field: &str| {
        let value =
            status.lines().find_map(|line| line.strip_prefix(field)?.trim().strip_suffix(" kB")?.parse::<f64>().ok());
        value.context("the system does not tell the peak")
    };
    Ok((kilobytes("VmHWM:")? - kilobytes("RssFile:")?) / 1024.0)
}
