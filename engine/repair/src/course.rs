//! The course of a whole repair: make the program compile, see what fails, search, and weigh what was found.

use std::collections::hash_map::Entry;

use darn_junit::Suite;
use darn_protocol::{OtherTests, Patch, RepairEnding, RepairOptions, RepairReport};
use darn_runner::{Error, Program};
use rustc_hash::FxHashMap;

use crate::agenda::{Agenda, Cure, Origin};
use crate::baseline::Baseline;
use crate::cases::{Case, Tested};
use crate::corrected::Corrected;
use crate::draft::Draft;
use crate::evidence::Notes;
use crate::patch::Mended;
use crate::regressions::Regression;
use crate::repairer::{RepairInput, Repairer, is_large};
use crate::threads::{self, Trouble};
use crate::validator;
use crate::verdict::{self, Deliberation, Verdict};
use crate::{mismatch, own_fix, proposals, warmth, witnesses};

/// If it is likelier than this that no cure is right, a longer search is worth more than a question.
const DOUBT_TO_WIDEN: f64 = 0.15;

/// With no reference solution to go by.
pub async fn unaided(input: RepairInput<'_>, options: &RepairOptions) -> Result<RepairReport, Error> {
    run_either_way(input, options, None).await
}

/// A repair, and every cure that it has weighed.
pub async fn deliberate(
    input: RepairInput<'_>,
    options: &RepairOptions,
) -> Result<(RepairReport, Vec<Deliberation>), Error> {
    let mut deliberation = Vec::new();
    Ok((run_either_way(input, options, Some(&mut deliberation)).await?, deliberation))
}

/// Errors that the tests do not come to are left alone, unless nothing else is wrong.
async fn run_either_way(
    input: RepairInput<'_>,
    options: &RepairOptions,
    mut observer: Option<&mut Vec<Deliberation>>,
) -> Result<RepairReport, Error> {
    let (program, glob) = (input.program, options.tests.as_deref());
    let (broken, has_checks) = (program.broken_files(), !darn_checks::discover(program, None)?.is_empty());
    let may_be_harmless = |suite: Suite| {
        is_large(program) && !suite.is_empty() || suite.unreached_errors(program, glob.is_some()) == broken
    };
    if !broken.is_empty() && !has_checks && may_be_harmless(Suite::discover(program, glob)) {
        let report =
            run(RepairInput { machine: &mut *input.machine, ..input }, options, false, observer.as_deref_mut()).await?;
        if !matches!(report.ending, RepairEnding::NothingFails | RepairEnding::DoesNotCompile) {
            return Ok(report);
        }
    }
    run(input, options, true, observer).await
}

async fn run(
    input: RepairInput<'_>,
    options: &RepairOptions,
    minds_errors: bool,
    observer: Option<&mut Vec<Deliberation>>,
) -> Result<RepairReport, Error> {
    let (written, started, mut options) = (input.program, input.host.now(), options.clone());
    let draft = Draft::of(written, input.host).await?;
    let may_correct = minds_errors && draft.is_none() && options.proposals.is_empty();
    let corrected =
        if may_correct { Corrected::of(written, input.host, &options).await? } else { Corrected::default() };
    if let Some(report) = corrected.report_without_tests(written, &options)?.filter(|_| options.own_fix.is_empty()) {
        return Ok(report);
    }
    // A stand-in may well keep a run from ending, and that is not worth waiting for.
    let hurried = draft.as_ref().map(|draft| {
        draft
            .program
            .with_settings(|it| it.test_budget = if options.should_end { it.test_budget } else { it.quick_budget() })
    });
    options.should_end |= draft.is_some();
    let input = match hurried.as_ref().or(corrected.best()) {
        Some(program) => RepairInput { program, tested: None, ..input },
        None => input,
    };
    let correcting = input.host.now() - started;
    let (mut repairer, Baseline { program, mut cases, excuse }) = Repairer::begin(input, &options).await?;
    (repairer.deadline, repairer.is_observed) = (repairer.deadline - correcting, observer.is_some());
    if let Some((ending, obstacle)) = excuse.filter(|_| draft.is_none() || cases.is_empty()).map(|it| it.ending()) {
        let correction = corrected.fallback(written);
        return Ok(RepairReport {
            ending,
            obstacle,
            correction,
            statistics: repairer.statistics,
            ..Default::default()
        });
    }
    if !minds_errors && cases.iter().any(Case::has_met_an_error) {
        return Ok(RepairReport { ending: RepairEnding::DoesNotCompile, ..Default::default() });
    }
    let program = find_trouble(&mut repairer, program, &mut cases).await?;
    let fails = draft.is_some() || cases.iter().any(|case| repairer.trial.fails(case));
    let ranking = if fails { repairer.ranking(&program, &cases) } else { Vec::new() };
    let suspicions =
        ranking.iter().take(options.statements as usize).map(|ranked| ranked.suspicion(&program)).collect();
    (repairer.only_races, repairer.passing_is_enough) = (!fails, !fails || draft.is_some());
    // Proposals are edits to the text as the user has it, holes and all.
    let as_written = written.with_settings(|settings| *settings = program.settings.clone());
    let as_written = Tested { program: &as_written, cases: &cases };
    if fails && !options.proposals.is_empty() {
        let report = proposals::judge(&mut repairer, as_written).await?;
        let mismatch = mismatch::first(&mut repairer, Tested { program: &program, cases: &cases }).await?;
        return Ok(RepairReport { suspicions, mismatch: mismatch.filter(|_| report.patches.is_empty()), ..report });
    }
    let mut own = None;
    if !options.own_fix.is_empty() {
        match proposals::cure(&mut repairer, as_written, &options.own_fix, Origin::User, "Your fix.").await? {
            Ok(cure) => own = Some(cure),
            Err(reason) => {
                return Ok(RepairReport { own_fix: Some(format!("Your fix {reason}.")), ..Default::default() });
            }
        }
    }

    let subject = Subject { written, program: &program, draft: draft.as_ref(), corrected: &corrected, own };
    let mut verdict = subject.search(&mut repairer, &cases).await?;
    while let Some(Regression { before, .. }) =
        repairer.regression.take().filter(|_| !verdict.is_trusted && !repairer.is_late())
    {
        let known = cases.len();
        witnesses::adopt(&repairer, &mut cases, before);
        if cases.len() > known {
            verdict = Some(subject.search(&mut repairer, &cases).await?)
                .filter(|it| !it.patches.is_empty())
                .unwrap_or(verdict);
        }
    }
    // What a stand-in does is nothing that the user's program did before.
    verdict.patches.iter_mut().filter(|_| draft.is_some()).for_each(|patch| patch.effects.clear());
    let Verdict { patches: found, is_trusted, question, deliberations, own_fix, .. } = verdict;
    let own_fix = own_fix.or_else(|| subject.own.as_ref().map(|_| "Your fix passes the tests.".into()));
    if let Some(observer) = observer {
        *observer = deliberations;
    }
    let ending = match () {
        () if found.is_empty() && minds_errors && !repairer.broken_files.is_empty() => RepairEnding::DoesNotCompile,
        () if found.is_empty() && !fails && !repairer.trouble.exists() => RepairEnding::NothingFails,
        () if repairer.is_late() => RepairEnding::OutOfTime,
        () => RepairEnding::Complete,
    };
    let mut report =
        RepairReport { ending, question, suspicions, own_fix, statistics: repairer.statistics, ..Default::default() };
    if is_trusted {
        return Ok(RepairReport { patches: found, ..report });
    }
    let tested = Tested { program: &program, cases: &cases };
    if let Some(stray) = mismatch::stray_test(&repairer, tested) {
        (report.obstacle, report.question) = (Some(stray), None);
    }
    if found.is_empty() {
        report.obstacle = mismatch::lock(&repairer, tested).or(report.obstacle);
    }
    report.correction = corrected.fallback(written);
    let mismatch = if draft.is_some() { None } else { mismatch::first(&mut repairer, tested).await? };
    Ok(RepairReport { guesses: found, mismatch, ..report })
}

/// Gives the program with the schedule that fails, if there is one. That is the first test of each patch.
async fn find_trouble(repairer: &mut Repairer<'_>, program: Program, cases: &mut [Case]) -> Result<Program, Error> {
    if repairer.broken_files.is_empty() {
        repairer.trouble = Trouble::find(repairer, &program, cases).await?.into();
    }
    Ok(match &repairer.trouble.finding {
        Some(finding) => program.with_settings(|settings| settings.schedule = Some(finding.schedule.clone())),
        None => program,
    })
}

struct Subject<'s> {
    /// As the user has it.
    written: &'s Program,
    /// The first version that compiles.
    program: &'s Program,
    draft: Option<&'s Draft>,
    corrected: &'s Corrected,
    /// The user's own fix, which has passed.
    own: Option<Cure>,
}

impl Subject<'_> {
    /// One whole search, by whichever means suit the failure.
    async fn search(&self, repairer: &mut Repairer<'_>, cases: &[Case]) -> Result<Verdict, Error> {
        let (trouble, tested) = (repairer.trouble.clone(), Tested { program: self.program, cases });
        let has_failing_threads = cases.iter().any(|case| case.is_threaded && repairer.trial.fails(case));
        if self.draft.is_none() && (trouble.exists() || has_failing_threads) {
            let mends = threads::mend(repairer, tested, &trouble).await?;
            let patch = |mended: &Mended| self.corrected.told_with(mended.patch(self.written, cases, &repairer.trial));
            let patches: Vec<Patch> = mends.iter().map(patch).collect();
            if !patches.is_empty() {
                return Ok(Verdict { patches, is_trusted: true, ..Verdict::default() });
            }
        }
        if repairer.only_races && self.corrected.best().is_none() {
            return Ok(Verdict::default());
        }
        let start = warmth::with_library(repairer, tested).await?;
        let mut agenda = Agenda::default();
        match self.draft {
            Some(draft) => agenda.fill(repairer, Cure::starting(start.clone(), Vec::new(), false, 0), draft).await?,
            None => {
                for cure in self.corrected.starts(repairer, &start).await? {
                    agenda.start(repairer, cure).await?;
                }
            }
        }
        let original = Tested { program: &start.program, cases };
        let (mut cures, mut notes) = (agenda.run(repairer).await?, Notes::default());
        let mut weighed = self.weigh(repairer, original, &mut cures, false, &mut notes).await?;
        let mut earlier = Vec::new();
        if !weighed.0.is_trusted && weighed.0.doubt >= DOUBT_TO_WIDEN && agenda.widen(repairer) {
            (earlier, cures) = (weighed.0.deliberations, agenda.run(repairer).await?);
            weighed = self.weigh(repairer, original, &mut cures, true, &mut notes).await?;
        }
        let mut confirmed = FxHashMap::default();
        while let Some(index) = first_that_fails(repairer, &cures, &weighed.1, &mut confirmed).await? {
            cures.remove(index);
            weighed = self.weigh(repairer, original, &mut cures, agenda.is_widened(), &mut notes).await?;
        }
        let (mut verdict, offered) = weighed;
        for (patch, index) in verdict.patches.iter_mut().zip(offered) {
            patch.other_tests = confirmed[&cures[index].identity()];
        }
        verdict.deliberations.extend(earlier);
        Ok(verdict)
    }

    /// With the indices of the cures that the verdict's patches are.
    async fn weigh(
        &self,
        repairer: &mut Repairer<'_>,
        original: Tested<'_>,
        cures: &mut Vec<Cure>,
        is_widened: bool,
        notes: &mut Notes,
    ) -> Result<(Verdict, Vec<usize>), Error> {
        let own = self.own.as_ref().map(|own| own_fix::add(cures, own));
        let (mut verdict, offered) = verdict::reach(repairer, self.written, original, cures, is_widened, notes).await?;
        verdict.own_fix = own.map(|index| own_fix::tell(cures, index, &verdict.standings[index]));
        Ok((verdict, offered))
    }
}

/// A patch has passed the tests just as the user will run them, and the tests that were not chosen. `confirmed` has the
/// identities of those that are known to.
async fn first_that_fails(
    repairer: &mut Repairer<'_>,
    cures: &[Cure],
    offered: &[usize],
    confirmed: &mut FxHashMap<u64, Option<OtherTests>>,
) -> Result<Option<usize>, Error> {
    for &index in offered {
        let Entry::Vacant(entry) = confirmed.entry(cures[index].identity()) else { continue };
        if cures[index].steps.iter().any(|(step, _)| step.origin == Origin::User) {
            entry.insert(cures[index].version.others);
            continue;
        }
        let patched = &cures[index].version.program;
        if let Some(cold) = warmth::cold(patched) {
            let Repairer { machine, host, trial, .. } = &mut *repairer;
            let cases = trial.run(machine, *host, &cold, None, &mut |case| !trial.fails(case)).await?;
            if cases.iter().any(|case| trial.fails(case)) {
                return Ok(Some(index));
            }
        }
        let Ok(others) = validator::confirm(repairer, patched).await? else { return Ok(Some(index)) };
        entry.insert(others);
    }
    Ok(None)
}
