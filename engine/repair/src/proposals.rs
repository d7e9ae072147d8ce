//! Holds a model's patches to the rules that a sketch's obey.

use darn_protocol::{Change, Patch, Proposal, RepairOptions, RepairReport, Suspicion};
use darn_runner::{Error, Program};
use darn_text::{Edit, FileId};

use crate::cases::{Case, Tested};
use crate::patch::Mended;
use crate::repairer::Repairer;
use crate::validator::{self, Demand};

pub async fn judge(
    repairer: &mut Repairer<'_>,
    original: &Program,
    cases: &[Case],
    suspicions: Vec<Suspicion>,
) -> Result<RepairReport, Error> {
    let (mut patches, mut rejections) = (Vec::<Patch>::new(), Vec::new());
    for (proposal, number) in repairer.options.proposals.iter().zip(1..) {
        repairer.statistics.candidates += 1;
        match validate(repairer, original, cases, proposal).await? {
            Ok(mended) => {
                let patch =
                    Patch { model: Some(proposal.model.clone()), ..mended.patch(original, cases, &repairer.trial) };
                if patches.iter().all(|other| other.diff != patch.diff) {
                    patches.push(patch);
                }
            }
            Err(reason) => rejections.push(format!("Patch {number} from {} {reason}.", proposal.model)),
        }
    }
    Ok(RepairReport { patches, statistics: repairer.statistics, suspicions, rejections, ..RepairReport::default() })
}

/// The inner error ends a sentence about the proposal.
async fn validate(
    repairer: &mut Repairer<'_>,
    original: &Program,
    cases: &[Case],
    proposal: &Proposal,
) -> Result<Result<Mended, String>, Error> {
    let edits = match permitted_edits(repairer, original, &proposal.changes) {
        Ok(edits) => edits,
        Err(reason) => return Ok(Err(reason)),
    };
    let version = validator::validate(repairer, Tested { program: original, cases }, &edits, Demand::Cure).await?;
    let description = proposal.description.clone();
    let mended =
        version.map(|version| Mended { version, description, hint: "A model found this one.".into(), rank: 0 });
    Ok(mended.map_err(|rejection| rejection.to_string()))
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
