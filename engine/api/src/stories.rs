//! Explains a patch by the run: where the failing test first goes otherwise with it.

use darn_checks::Named;
use darn_protocol::{Difference, LARGE_PROJECT, Mistake, Patch};
use darn_runner::{EntryPoint, Error, Host, Machine, Program};

use crate::entry_points;

/// What a failing check may take before its run is compared. One that is endless has parted long before.
const STEPS: u64 = 30_000_000;

/// Gives a patch its story, if it has one, and puts the mistake that the story is of first.
pub async fn tell(
    machine: &mut Machine,
    host: &dyn Host,
    written: &Program,
    difference: Option<&Difference>,
    patch: &mut Patch,
) -> Result<(), Error> {
    let is_broken = |path: &str| written.broken_files().iter().any(|&file| *written.source(file).path == *path);
    // A run of threads parts wherever the scheduler does.
    if patch.schedules > 0 || patch.changes.iter().any(|change| is_broken(&change.location.path)) {
        return Ok(());
    }
    let written = &written.with_settings(|it| (it.test_budget, it.focus) = (Some(STEPS), None));
    let entry = match (patch.mended.first(), difference) {
        (Some(test), _) => entry_points::named(written, &test.name, machine, host).await?,
        (None, Some(Difference { check, .. })) => {
            Named { name: "difference".into(), check: check.clone() }.entry(written, host).await?.ok()
        }
        (None, None) => None,
    };
    let Some(entry) = entry else { return Ok(()) };
    let patched = written.with_changes(&patch.changes, host).await?;
    patch.story = darn_trace::parting(machine, host, written, &patched, &entry).await?;
    if let Some(story) = &patch.story {
        let distance = |it: &Mistake| {
            (it.location.path != story.location.path, it.location.start.line.abs_diff(story.location.start.line))
        };
        let nearest = (0..patch.mistakes.len()).min_by_key(|&at| distance(&patch.mistakes[at]));
        nearest.into_iter().for_each(|at| patch.mistakes[..=at].rotate_right(1));
    }
    if let (Some(test), [first, _, ..]) = (patch.mended.first(), &mut patch.mistakes[..])
        && written.file_count() <= LARGE_PROJECT
        && !matches!(entry, EntryPoint::Main(_))
    {
        let partly = written.with_changes(&first.changes, host).await?;
        first.afterwards =
            failure(machine, host, &partly, &test.name).await?.filter(|now| Some(now) != test.was.as_ref());
    }
    Ok(())
}

async fn failure(
    machine: &mut Machine,
    host: &dyn Host,
    program: &Program,
    test: &str,
) -> Result<Option<String>, Error> {
    let mut executed =
        darn_checks::run(machine, host, program, Some(test), program.settings.test_budget, &|_| {}).await?;
    let suite = darn_junit::Suite::discover(program, test.split('[').next());
    executed
        .extend(darn_junit::run(machine, host, program, &suite, &mut |_| std::ops::ControlFlow::Continue(())).await?);
    let mut results = executed.into_iter().map(|it| it.result);
    Ok(results.find(|it| format!("{}.{}", it.class, it.name) == test).and_then(|it| it.message))
}
