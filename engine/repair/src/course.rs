//! The course of a whole repair: make the program compile, see what fails, search, and weigh what was found.

use darn_protocol::{Patch, RepairEnding, RepairOptions, RepairReport};
use darn_runner::{Error, Program};

use crate::agenda::{Agenda, Cure};
use crate::baseline::Baseline;
use crate::cases::{Case, Tested};
use crate::corrected::Corrected;
use crate::draft::Draft;
use crate::patch::Mended;
use crate::regressions::Regression;
use crate::repairer::{RepairInput, Repairer};
use crate::threads::{self, Trouble};
use crate::validator::{self, Validated};
use crate::verdict::{self, Deliberation, Verdict};
use crate::{mismatch, proposals};

/// If it is likelier than this that no cure is right, a longer search is worth more than a question.
const DOUBT_TO_WIDEN: f64 = 0.15;

pub async fn repair(input: RepairInput<'_>, options: &RepairOptions) -> Result<RepairReport, Error> {
    run(input, options, None).await
}

/// A repair, and every cure that it has weighed.
pub async fn deliberate(
    input: RepairInput<'_>,
    options: &RepairOptions,
) -> Result<(RepairReport, Vec<Deliberation>), Error> {
    let mut deliberation = Vec::new();
    Ok((run(input, options, Some(&mut deliberation)).await?, deliberation))
}

async fn run(
    input: RepairInput<'_>,
    options: &RepairOptions,
    observer: Option<&mut Vec<Deliberation>>,
) -> Result<RepairReport, Error> {
    let (written, started, mut options) = (input.program, input.host.now(), options.clone());
    let draft = Draft::of(written, input.host).await?;
    let may_correct = draft.is_none() && options.proposals.is_empty();
    let corrected =
        if may_correct { Corrected::of(written, input.host, &options).await? } else { Corrected::default() };
    if let Some(report) = corrected.report_without_tests(written, &options)? {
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
    let program = find_trouble(&mut repairer, program, &mut cases).await?;
    let fails = draft.is_some() || cases.iter().any(|case| repairer.trial.fails(case));
    let ranking = if fails { repairer.ranking(&program, &cases) } else { Vec::new() };
    let suspicions = ranking.iter().map(|ranked| ranked.suspicion(&program)).collect();
    (repairer.only_races, repairer.passing_is_enough) = (!fails, !fails || draft.is_some());
    if fails && !options.proposals.is_empty() {
        // Proposals are edits to the text as the user has it, holes and all.
        let as_written = written.with_settings(|settings| *settings = program.settings.clone());
        return proposals::judge(&mut repairer, &as_written, &cases, suspicions).await;
    }

    let subject = Subject { written, program: &program, draft: draft.as_ref(), corrected: &corrected };
    let mut verdict = subject.search(&mut repairer, &cases).await?;
    while let Some(Regression { suite, before, .. }) = repairer.regression.take().filter(|_| !repairer.is_late()) {
        cases.extend(repairer.trial.adopt(suite, before, &cases));
        verdict =
            Some(subject.search(&mut repairer, &cases).await?).filter(|it| !it.patches.is_empty()).unwrap_or(verdict);
    }
    let Verdict { patches: found, is_trusted, question, deliberations, .. } = verdict;
    if let Some(observer) = observer {
        *observer = deliberations;
    }
    let ending = match () {
        () if found.is_empty() && !repairer.broken_files.is_empty() => RepairEnding::DoesNotCompile,
        () if found.is_empty() && !fails && !repairer.trouble.exists() => RepairEnding::NothingFails,
        () if repairer.is_late() => RepairEnding::OutOfTime,
        () => RepairEnding::Complete,
    };
    let mut report =
        RepairReport { ending, question, suspicions, statistics: repairer.statistics, ..Default::default() };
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
    Ok(RepairReport { guesses: found, mismatch: mismatch::first(&mut repairer, tested).await?, ..report })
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
        let start = warmed(repairer, tested).await?;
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
        let first = self.weigh(repairer, original, &mut agenda).await?;
        if first.is_trusted || first.doubt < DOUBT_TO_WIDEN || !agenda.widen(repairer) {
            return Ok(first);
        }
        let mut second = self.weigh(repairer, original, &mut agenda).await?;
        second.deliberations.extend(first.deliberations);
        Ok(second)
    }

    async fn weigh(
        &self,
        repairer: &mut Repairer<'_>,
        original: Tested<'_>,
        agenda: &mut Agenda,
    ) -> Result<Verdict, Error> {
        let mut cures = agenda.run(repairer).await?;
        loop {
            let (verdict, offered) =
                verdict::reach(repairer, self.written, original, &cures, agenda.is_widened()).await?;
            match first_that_fails_cold(repairer, &cures, &offered).await? {
                Some(index) => drop(cures.remove(index)),
                None => return Ok(verdict),
            }
        }
    }
}

/// The program for the search. It starts warm if that saves time, and changes no verdict.
async fn warmed(repairer: &mut Repairer<'_>, Tested { program, cases }: Tested<'_>) -> Result<Validated, Error> {
    let gains = ["java/util/Scanner", "printf", "format"].into_iter().any(|word| program.mentions(word));
    if gains && cases.iter().all(|case| !case.is_threaded) {
        repairer.machine.warm_up(repairer.host).await?;
        let mut warm = program.clone();
        warm.starts_warm = true;
        if let Some(again) = validator::rerun(repairer, &warm, cases).await? {
            return Ok(Validated::unchanged(warm, again));
        }
    }
    Ok(Validated::unchanged(program.clone(), cases.to_vec()))
}

/// A patch has passed the tests just as the user will run them.
async fn first_that_fails_cold(
    repairer: &mut Repairer<'_>,
    cures: &[Cure],
    offered: &[usize],
) -> Result<Option<usize>, Error> {
    for &index in offered.iter().filter(|&&index| cures[index].version.program.starts_warm) {
        let mut cold = cures[index].version.program.clone();
        cold.starts_warm = false;
        let (Repairer { machine, host, trial, .. }, mut has_failed) = (&mut *repairer, false);
        trial
            .run(machine, *host, &cold, None, &mut |case| {
                has_failed |= trial.fails(case);
                !has_failed
            })
            .await?;
        if has_failed {
            return Ok(Some(index));
        }
    }
    Ok(None)
}
