//! Holds a model's patches to the rules that a sketch's obey.

use std::collections::{BTreeMap, BTreeSet};

use darn_protocol::{Change, Patch, Proposal, RepairEnding, RepairOptions, RepairReport, Suspicion};
use darn_runner::{Error, Program};
use darn_text::{Edit, FileId, SourceFile, apply_edits};

use crate::cases::Case;
use crate::patch::Mended;
use crate::repairer::{Repairer, check_packs};
use crate::search::{Demand, passes};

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
                let patch = Patch { model: Some(proposal.model.clone()), ..mended.patch(original, cases) };
                if patches.iter().all(|other| other.diff != patch.diff) {
                    patches.push(patch);
                }
            }
            Err(reason) => rejections.push(format!("Patch {number} from {} {reason}.", proposal.model)),
        }
    }
    let statistics = repairer.statistics;
    Ok(RepairReport { ending: RepairEnding::Complete, patches, question: None, statistics, suspicions, rejections })
}

/// The inner error ends a sentence about the proposal.
async fn validate(
    repairer: &mut Repairer<'_>,
    original: &Program,
    cases: &[Case],
    proposal: &Proposal,
) -> Result<Result<Mended, String>, Error> {
    let mut sources = original.sources();
    let edits = match permitted_edits(repairer, original, &proposal.changes) {
        Ok(edits) => edits,
        Err(reason) => return Ok(Err(reason)),
    };
    for (file, edits) in &edits {
        let SourceFile { text, .. } = &mut sources[file.index()];
        *text = apply_edits(text, edits).into();
    }
    // Unlike a sketch, it may add an import or a method, so all is compiled.
    let compilation = repairer.compiler.compile(&sources);
    check_packs(repairer.machine)?;
    if let Some(error) = compilation.diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
        return Ok(Err(format!("does not compile: {}", error.message.trim_end_matches('.'))));
    }
    let program = Program::new(sources, compilation.classes, original.files.clone(), original.settings.clone());
    let before = cases.iter().map(|case| (case.name.as_str(), case)).collect();
    let Some((cases, schedules)) = passes(repairer, (original, &before), &program, Demand::Cure).await? else {
        return Ok(Err("does not make every test pass".into()));
    };
    let (files, description) = (BTreeSet::from_iter(edits.into_keys()), proposal.description.clone());
    Ok(Ok(Mended { program, cases, files, description, hint: "A model found this one.", rank: 0, schedules }))
}

fn permitted_edits(
    repairer: &Repairer,
    program: &Program,
    changes: &[Change],
) -> Result<BTreeMap<FileId, Vec<Edit>>, String> {
    let (RepairOptions { locked, within, .. }, sources) = (repairer.options, program.sources());
    let mut edits: BTreeMap<FileId, Vec<Edit>> = BTreeMap::new();
    for Change { location: at, text } in changes {
        let path = &at.path;
        let index = sources.iter().position(|source| *source.path == **path);
        let file = FileId(index.ok_or_else(|| format!("changes {path}, which is not a Java source here"))? as u32);
        let (span, others) = (program.locator(file).span(at), edits.entry(file).or_default());
        if repairer.trial.suite.is_test_code(file) {
            return Err(format!("changes {path}, which is test code"));
        } else if locked.contains(path) {
            return Err(format!("changes {path}, which is locked"));
        } else if !within.is_empty()
            && !within.iter().any(|it| it.path == *path && it.start <= at.start && at.end <= it.end)
        {
            return Err("changes code outside the part that was chosen".into());
        } else if span.start > span.end || others.iter().any(|it| it.span.start < span.end && span.start < it.span.end)
        {
            return Err("has edits that overlap".into());
        }
        others.push(Edit::replace(span, text));
    }
    Ok(edits)
}
