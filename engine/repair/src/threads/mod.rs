//! Repair of what only some schedules show. These [schemas] have no holes, since the failure tells where and what to try.

mod routines;
mod schemas;
mod source;
mod trouble;

use std::collections::BTreeSet;

use darn_protocol::{Event, RepairProgress, Verdict};
use darn_runner::{Error, Program};
use darn_text::{Edit, FileId, apply_edits};

use self::schemas::Remedy;
pub use self::trouble::{Trouble, search_afresh};
use crate::cases::Case;
use crate::patch::Mended;
use crate::repairer::{Repairer, check_packs};
use crate::sketch::Cost;

/// What each data race adds that a patch leaves.
const RACE: Cost = 100;
/// A patch this much worse than the best is not worth showing.
const MARGIN: Cost = 45;
/// The cheapest so many remedies are also tried in pairs.
const MOST_PAIRED: usize = 12;

/// The patches, best first. The compiler is left holding `program`.
pub async fn mend(
    repairer: &mut Repairer<'_>,
    (program, cases): (&Program, &[Case]),
    trouble: &Trouble,
) -> Result<Vec<Mended>, Error> {
    let remedies = schemas::remedies(repairer, program, trouble);
    check_packs(repairer.machine)?;
    let mut mends = try_each(repairer, (program, cases), &remedies).await?;
    if mends.is_empty() {
        let cheapest = &remedies[..remedies.len().min(MOST_PAIRED)];
        let with_earlier = |n: usize| cheapest[..n].iter().filter_map(move |first| first.and(&cheapest[n]));
        let mut pairs: Vec<_> = (0..cheapest.len()).flat_map(with_earlier).collect();
        pairs.sort_by_key(|pair| pair.cost);
        mends = try_each(repairer, (program, cases), &pairs).await?;
    }
    repairer.compiler.compile(&program.sources());
    Ok(mends)
}

/// Of remedies that mend one kind of mistake, only the best that passes is kept.
async fn try_each(
    repairer: &mut Repairer<'_>,
    (program, cases): (&Program, &[Case]),
    remedies: &[Remedy],
) -> Result<Vec<Mended>, Error> {
    let (mut mends, wanted) = (Vec::<Mended>::new(), repairer.options.patches as usize);
    for remedy in remedies {
        let is_beaten = |(place, mended): (usize, &Mended)| {
            mended.rank + MARGIN < remedy.cost
                || mended.rank <= remedy.cost && (mended.hint == remedy.hint || place + 1 >= wanted)
        };
        if repairer.is_late() || mends.iter().enumerate().any(is_beaten) {
            continue;
        }
        let (file, edit) = &remedy.edits[0];
        repairer.host.report(Event::Repairing(RepairProgress {
            statistics: repairer.statistics,
            location: Some(program.locator(*file).location(edit.span)),
            sketch: remedy.description.replace('`', ""),
            patches: mends.iter().map(|mended| mended.patch(program, cases)).collect(),
        }));
        if let Some(mended) = validate(repairer, (program, cases), remedy).await?
            && !mends.iter().any(|other| other.hint == mended.hint && other.rank <= mended.rank)
        {
            mends.retain(|other| other.hint != mended.hint);
            mends.insert(mends.partition_point(|other| other.rank <= mended.rank), mended);
        }
        repairer.host.pause().await;
    }
    let cutoff = mends.first().map_or(0, |best| best.rank + MARGIN);
    Ok(mends.into_iter().filter(|mended| mended.rank <= cutoff).take(wanted).collect())
}

async fn validate(
    repairer: &mut Repairer<'_>,
    (original, before): (&Program, &[Case]),
    remedy: &Remedy,
) -> Result<Option<Mended>, Error> {
    let (mut sources, files) = (original.sources(), BTreeSet::<FileId>::from_iter(remedy.edits.iter().map(|it| it.0)));
    for &file in &files {
        let edits: Vec<Edit> = remedy.edits.iter().filter(|it| it.0 == file).map(|it| it.1.clone()).collect();
        sources[file.index()].text = apply_edits(&original.source(file).text, &edits).into();
    }
    repairer.statistics.sketches += 1;
    let compilation = repairer.compiler.compile(&sources);
    check_packs(repairer.machine)?;
    if compilation.has_errors() {
        return Ok(None);
    }
    repairer.statistics.compiled += 1;
    repairer.statistics.candidates += 1;
    let mut program = Program::new(sources, compilation.classes, original.files.clone(), original.settings.clone());
    program.guards = original.guards.clone();

    let was_skipped = |case: &Case| before.iter().any(|old| old.name == case.name && old.verdict == Verdict::Skipped);
    let mut is_fine = |case: &Case| case.verdict == Verdict::Passed || !case.verdict.is_failing() && was_skipped(case);
    let cases = repairer.trial.run((repairer.machine, repairer.host), &program, None, &mut is_fine).await?;
    repairer.statistics.executed += cases.len() as u64;
    if !cases.iter().all(is_fine) {
        return Ok(None);
    }
    Ok(search_afresh(repairer, &program).await?.map(|survival| Mended {
        rank: remedy.cost + RACE * survival.races,
        schedules: survival.schedules,
        description: remedy.description.clone(),
        hint: remedy.hint,
        program,
        cases,
        files,
    }))
}
