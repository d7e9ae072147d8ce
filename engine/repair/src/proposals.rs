//! Holds the edits of a model, and the user's own, to the rules that a sketch's obey.

use darn_protocol::{Change, Patch, Proposal, RepairOptions, RepairReport};
use darn_runner::{Error, Program};
use darn_text::{Edit, FileId};

use crate::agenda::{Cure, Origin, Step};
use crate::cases::Tested;
use crate::evidence::Notes;
use crate::repairer::Repairer;
use crate::sketch::Cost;
use crate::validator::{self, Validated};
use crate::verdict::{self, Verdict};

/// About that of a common slip. Whoever proposes an edit has read the program.
const PROPOSED: Cost = 110;

/// The patches that pass are weighed by the same evidence as any. Of the others it says why they do not.
pub async fn judge(repairer: &mut Repairer<'_>, original: Tested<'_>) -> Result<RepairReport, Error> {
    let (mut cures, mut rejections, proposals) = (Vec::<Cure>::new(), Vec::new(), &repairer.options.proposals);
    let mut models = Vec::new();
    for (Proposal { model, description, changes }, number) in proposals.iter().zip(1..) {
        repairer.statistics.candidates += 1;
        match cure(repairer, original, changes, Origin::Model, description).await? {
            Ok(cure) if cures.iter().any(|other| other.identity() == cure.identity()) => {}
            Ok(cure) => {
                cures.push(cure);
                models.push(model);
            }
            Err(reason) => rejections.push(format!("Patch {number} from {model} {reason}.")),
        }
    }
    let (Verdict { patches, is_trusted, question, .. }, offered) =
        verdict::reach(repairer, original.program, original, &cures, true, &mut Notes::default()).await?;
    let credited = |(patch, index): (Patch, usize)| Patch { model: Some(models[index].clone()), ..patch };
    let patches = patches.into_iter().zip(offered).map(credited).collect();
    let report = RepairReport { question, rejections, statistics: repairer.statistics, ..RepairReport::default() };
    Ok(if is_trusted { RepairReport { patches, ..report } } else { RepairReport { guesses: patches, ..report } })
}

/// The inner error ends a sentence about the changes.
pub async fn cure(
    repairer: &mut Repairer<'_>,
    original: Tested<'_>,
    changes: &[Change],
    origin: Origin,
    description: &str,
) -> Result<Result<Cure, String>, Error> {
    let mut edits = match permitted_edits(repairer, original.program, changes) {
        Ok(edits) => edits,
        Err(reason) => return Ok(Err(reason)),
    };
    edits.sort_by_key(|(file, edit)| (*file, edit.span));
    let version = match validator::validate_and_confirm(repairer, original, &edits).await? {
        Ok(version) => version,
        Err(rejection) => return Ok(Err(rejection.to_string())),
    };
    let hint = if origin == Origin::Model { "A model found this one." } else { "This is your own fix." };
    let step = |(at, edits): (usize, &[(FileId, Edit)])| {
        let (own, description) =
            (edits.iter().map(|(_, edit)| edit.clone()).collect(), if at == 0 { description } else { "" });
        let step = Step::new(edits[0].0, own, description.into(), hint, PROPOSED);
        (Step { origin, ..step }, original.program.clone())
    };
    let steps = edits.chunk_by(|a, b| a.0 == b.0).enumerate().map(step).collect();
    let start = Validated::unchanged(original.program.clone(), original.cases.to_vec());
    Ok(Ok(Cure { steps, version, ..Cure::starting(start, Vec::new(), false, PROPOSED) }))
}

fn permitted_edits(repairer: &Repairer, program: &Program, changes: &[Change]) -> Result<Vec<(FileId, Edit)>, String> {
    let (RepairOptions { locked, within, .. }, sources) = (repairer.options, program.sources());
    let mut edits: Vec<(FileId, Edit)> = Vec::new();
    for Change { location: at, text } in changes {
        let path = &at.path;
        let index = sources.iter().position(|source| *source.path == **path);
        let file = FileId(index.ok_or_else(|| format!("changes {path}, which is not a Java source here"))? as u32);
        let span = program.locator(file).span(at);
        let overlaps =
            |(other, it): &(FileId, Edit)| *other == file && it.span.start < span.end && span.start < it.span.end;
        if repairer.trial.suite.is_test_code(file) {
            return Err(format!("changes {path}, which is test code"));
        } else if locked.contains(path) {
            return Err(format!("changes {path}, which is locked"));
        } else if !within.is_empty()
            && !within.iter().any(|it| it.path == *path && it.start <= at.start && at.end <= it.end)
        {
            return Err("changes code outside the part that was chosen".into());
        } else if span.start > span.end || edits.iter().any(overlaps) {
            return Err("has edits that overlap".into());
        }
        edits.push((file, Edit::replace(span, text)));
    }
    Ok(edits)
}
