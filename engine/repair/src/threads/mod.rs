//! Repair of what only some schedules show. These [schemas] have no holes, since the failure tells where and what to try.

mod routines;
mod schemas;
mod source;
mod trouble;

use darn_protocol::RepairProgress;
use darn_runner::Error;

use self::schemas::Remedy;
pub use self::trouble::{Trouble, search_afresh};
use crate::cases::Tested;
use crate::patch::Mended;
use crate::repairer::Repairer;
use crate::sketch::Cost;
use crate::validator;

/// What each data race adds that a patch leaves.
const RACE: Cost = 100;
/// A patch this much worse than the best is not worth showing.
const MARGIN: Cost = 45;
/// The cheapest so many remedies are also tried in pairs.
const MOST_PAIRED: usize = 12;

/// The patches, best first.
pub async fn mend(
    repairer: &mut Repairer<'_>,
    Tested { program, cases }: Tested<'_>,
    trouble: &Trouble,
) -> Result<Vec<Mended>, Error> {
    let remedies =
        program.query(repairer.host, |compiler| schemas::remedies(repairer, compiler, program, trouble)).await?;
    let mut mends = try_each(repairer, Tested { program, cases }, &remedies).await?;
    if mends.is_empty() {
        let cheapest = &remedies[..remedies.len().min(MOST_PAIRED)];
        let with_earlier = |n: usize| cheapest[..n].iter().filter_map(move |first| first.and(&cheapest[n]));
        let mut pairs: Vec<_> = (0..cheapest.len()).flat_map(with_earlier).collect();
        pairs.sort_by_key(|pair| pair.cost);
        mends = try_each(repairer, Tested { program, cases }, &pairs).await?;
    }
    Ok(mends)
}

/// Of remedies that mend one kind of mistake, only the best that passes is kept.
async fn try_each(
    repairer: &mut Repairer<'_>,
    Tested { program, cases }: Tested<'_>,
    remedies: &[Remedy],
) -> Result<Vec<Mended>, Error> {
    let (mut mends, wanted) = (Vec::<Mended>::new(), repairer.options.patches as usize);
    for remedy in remedies {
        let is_beaten = |(place, mended): (usize, &Mended)| {
            mended.rank + MARGIN < remedy.cost
                || mended.rank <= remedy.cost && (mended.hint == remedy.hint || place + 1 >= wanted)
        };
        if repairer.must_stop() || mends.iter().enumerate().any(is_beaten) {
            continue;
        }
        let (file, edit) = &remedy.edits[0];
        (repairer.progress)(RepairProgress {
            statistics: repairer.statistics,
            location: Some(program.locator(*file).location(edit.span)),
            sketch: remedy.description.replace('`', ""),
            explored: None,
        });
        if let Some(mended) = validate(repairer, Tested { program, cases }, remedy).await?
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
    Tested { program: original, cases: before }: Tested<'_>,
    remedy: &Remedy,
) -> Result<Option<Mended>, Error> {
    let statistics = &mut repairer.statistics;
    statistics.sketches += 1;
    statistics.compiled += 1;
    statistics.candidates += 1;
    statistics.executed += before.len() as u64;
    let version =
        validator::validate_and_confirm(repairer, Tested { program: original, cases: before }, &remedy.edits).await?;
    Ok(version.ok().map(|version| Mended {
        rank: remedy.cost + RACE * version.races,
        description: remedy.description.clone(),
        hint: remedy.hint.into(),
        version,
    }))
}
