//! Tells people what has become of a sketch's candidates.

use std::collections::BTreeMap;

use darn_protocol::{Counts, Fate, Group, SketchOutcome};

use super::Promise;
use super::explore::{Decision, Explorer};
use super::region::Region;
use super::sites::RankedSketch;
use crate::sketch::Filling;

const MOST_GROUPS: usize = 8;
const MOST_EXAMPLES: usize = 3;

impl Explorer {
    pub(super) fn outcome(&self, ranked: &RankedSketch, decisions: &[Decision], counts: Counts) -> SketchOutcome {
        let (text, mut all) = (&self.program.source(ranked.site.statement.file).text, Vec::new());
        let name = |case: usize| self.job.cases[case].name.clone();
        let elsewhere = self.job.cases.iter().position(|it| it.verdict.is_failing() && !ranked.site.is_reached_by(it));
        for decision in decisions {
            let passing = decision.survivors.iter().filter(|survivor| survivor.promise == Promise::Cure);
            all.extend(passing.map(|survivor| (decision, &survivor.region, None)));
            all.extend(decision.refuted.iter().map(|it| (decision, &it.region, Some((it.case, it.is_endless)))));
        }
        all.sort_by_key(|(.., refutation)| refutation.is_some());
        let fate = |refutation| match refutation {
            None => Fate::Passes,
            Some((case, true)) => Fate::NeverEnds(name(case)),
            Some((case, false)) => Fate::Fails(name(case)),
        };
        let size = |decision: &Decision, region: &Region| region.size(&decision.sketch, &decision.effort.holes_reached);
        let group = |&(decision, region, refutation): &(&Decision, &Region, _)| {
            let (sketch, size) = (&decision.sketch, size(decision, region));
            let choices = (0..MOST_EXAMPLES.min(size as usize)).filter_map(|nth| region.nth_cheapest(sketch, nth));
            let example = |choice: Vec<u32>| match sketch.holes.is_empty() {
                true => ranked.line(&self.program, Filling::QuestionMarks),
                false => sketch.fillings(text, &choice),
            };
            let mut examples = Vec::from_iter(choices.map(example));
            examples.dedup();
            let value = region.parted_at.map(|(hole, outcome)| sketch.holes[hole].show(outcome));
            Group { size, examples, value, fate: fate(refutation) }
        };
        let mut groups = Vec::from_iter(all.iter().take(MOST_GROUPS).map(group));
        let mut rest = BTreeMap::<_, u64>::new();
        for &(decision, region, refutation) in all.iter().skip(MOST_GROUPS) {
            *rest.entry(refutation).or_default() += size(decision, region);
        }
        let unlisted = |fate, size| Group { size, examples: Vec::new(), value: None, fate };
        groups.extend(rest.into_iter().map(|(refutation, size)| unlisted(fate(refutation), size)));
        // What is left goes through null, or passes here and leaves a test that never comes to this statement.
        let left = counts.candidates.saturating_sub(groups.iter().map(|group| group.size).sum());
        groups.extend(
            (left > 0).then(|| unlisted(elsewhere.map_or(Fate::Dropped, |case| Fate::Fails(name(case))), left)),
        );
        let passing = groups.iter().filter(|group| group.fate == Fate::Passes).map(|group| group.size).sum();
        let text = ranked.line(&self.program, Filling::QuestionMarks);
        SketchOutcome { text, counts: Counts { passing, ..counts }, groups }
    }
}
