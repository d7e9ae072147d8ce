//! Counts a step that came from no sketch as a sketch with one candidate, and tells of it.

use darn_protocol::{Counts, Explored, Fate, Group, RepairProgress, RepairStatistics, SketchOutcome};
use darn_runner::Statement;

use super::{Origin, Step, Version};
use crate::repairer::Repairer;
use crate::validator::{Rejection, Validated};

pub(super) fn step(repairer: &mut Repairer, version: &Version, step: &Step, outcome: &Result<Validated, Rejection>) {
    repairer.statistics +=
        RepairStatistics { sketches: 1, compiled: 1, candidates: 1, executed: 1, ..Default::default() };
    let Some(edit) = step.edits.first().filter(|_| repairer.options.shows_search) else { return };
    let fate = match outcome {
        Ok(after) => after
            .cases
            .iter()
            .find(|it| repairer.trial.fails(it))
            .map_or(Fate::Passes, |it| Fate::Fails(it.name.clone())),
        Err(Rejection::Fails(test, _) | Rejection::Breaks(test)) => Fate::Fails(test.clone()),
        Err(_) => Fate::Dropped,
    };
    let locator = version.so_far.version.program.locator(step.file);
    let line = Statement { file: step.file, span: locator.span(&locator.location(edit.span).whole_line()) };
    let suspect =
        version.search.suspect(version.places.around(step.file, edit.span).map_or(line, |place| place.statement));
    let schema = match step.origin {
        Origin::Warning => "warning",
        Origin::Repetition => "like places",
        _ => "declaration",
    };
    let counts = Counts { sketches: 1, candidates: 1, runs: 1, passing: (fate == Fate::Passes).into() };
    let (text, examples) = (step.description.replace('`', ""), vec![edit.text.trim().into()]);
    let sketch =
        SketchOutcome { text: text.clone(), counts, groups: vec![Group { size: 1, examples, value: None, fate }] };
    (repairer.progress)(RepairProgress {
        statistics: repairer.statistics,
        location: Some(suspect.location.clone()),
        sketch: text,
        explored: Some(Explored { suspect, schema: schema.into(), sketch }.into()),
    });
}
