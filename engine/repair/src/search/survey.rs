//! Lists every candidate that passes, where a repair would stop at the best. Tests and benchmarks of the search use it.

use std::collections::BTreeSet;

use darn_protocol::{RepairOptions, RepairStatistics};
use darn_runner::Error;

use super::region::Region;
use super::sites::RankedSketch;
use super::{Promise, Search};
use crate::baseline::Baseline;
use crate::cases::Tested;
use crate::places::{Means, Places};
use crate::repairer::{RepairInput, Repairer};
use crate::sketch::Filling;

pub struct Survey {
    /// For each candidate that passes, the whole text of its file.
    pub passing: BTreeSet<String>,
    /// The same for the cheapest candidate of each sketch, whether it passes or not, each after its file's path.
    pub samples: Vec<(String, String)>,
    pub statistics: RepairStatistics,
}

/// Decides all candidates of the cheapest `sketches`.
pub async fn survey(input: RepairInput<'_>, options: &RepairOptions, sketches: u64) -> Result<Survey, Error> {
    let (mut repairer, Baseline { program, cases, .. }) = Repairer::begin(input, options).await?;
    let (program, host) = (&program, repairer.host);
    let tested = Tested { program, cases: &cases };
    let places = Places::of(&mut repairer, tested, Means::Coverage).await?;
    let mut search = Search::new(&mut repairer, tested, &places, String::new()).await?;
    let (mut passing, mut samples) = (BTreeSet::new(), Vec::new());
    while repairer.statistics.sketches < sketches && !repairer.is_late() && search.queue.frontier().is_some() {
        let Some((_, ranked)) = search.queue.pop(program, host).await? else { continue };
        let decisions = search.explorer.explore(repairer.machine, host, &ranked).await?;
        repairer.statistics += super::job::statistics(&decisions);
        search.note_refuters(decisions.iter().flat_map(|it| &it.refuted).map(|refuted| refuted.case).collect());
        search.explorer.job.refutations.clone_from(&search.refutations);
        for decision in decisions {
            let ranked = RankedSketch { sketch: decision.sketch, ..ranked.clone() };
            let cures = decision.survivors.iter().filter(|survivor| survivor.promise == Promise::Cure);
            let choices = cures.flat_map(|survivor| survivor.region.choices(&ranked.sketch));
            passing.extend(choices.map(|choice| ranked.text(program, Filling::Candidates(&choice))));
        }
        if let Some(choice) = Region::whole(&ranked.sketch).nth_cheapest(&ranked.sketch, 0) {
            let path = program.source(ranked.site.statement.file).path.to_string();
            samples.push((path, ranked.text(program, Filling::Candidates(&choice))));
        }
    }
    Ok(Survey { passing, samples, statistics: repairer.statistics })
}
