//! A whole repair: one place if that is enough, and otherwise several, each of which leaves fewer tests failing.

use std::rc::Rc;
use std::time::Duration;

use darn_compiler::Compiler;
use darn_junit::Executed;
use darn_protocol::{RepairEnding, RepairOptions, RepairReport, RepairStatistics, Verdict};
use darn_runner::{Error, Host, Machine, Program};

use crate::cases::{Case, Trial};
use crate::draft::Draft;
use crate::patch::Mended;
use crate::search::{Extent, Search, Shortcuts};
use crate::threads::{self, Trouble};
use crate::{leads, proposals, question};

const MOST_PLACES: usize = 4;

/// A program to repair, and the tools that hold it.
pub struct Subject<'s> {
    /// Its last compilation must be `program`'s.
    pub compiler: &'s mut Compiler,
    pub machine: &'s mut Machine,
    pub program: &'s Program,
    pub has_errors: bool,
    /// The run of the chosen tests, if the caller has made it already.
    pub tested: Option<&'s [Executed]>,
}

/// What all searches of one repair share.
pub(crate) struct Repairer<'r> {
    pub compiler: &'r mut Compiler,
    pub machine: &'r mut Machine,
    pub host: &'r dyn Host,
    pub options: &'r RepairOptions,
    pub trial: Trial,
    /// With the user's own holes, passing is enough: nothing need have failed before.
    pub fills_holes: bool,
    /// What goes wrong under other schedules than the usual one.
    pub trouble: Rc<Trouble>,
    /// Whether nothing fails, so that a patch must take away a data race.
    pub only_races: bool,
    pub shortcuts: Shortcuts,
    pub deadline: Duration,
    pub statistics: RepairStatistics,
}

pub async fn repair(subject: Subject<'_>, host: &dyn Host, options: &RepairOptions) -> Result<RepairReport, Error> {
    let (original, has_errors) = (subject.program, subject.has_errors);
    let draft = Draft::of(subject.compiler, original)?;
    let subject = match &draft {
        Some(draft) => Subject { program: &draft.program, tested: None, ..subject },
        None => subject,
    };
    let program = subject.program;
    let (mut repairer, mut cases) = Repairer::begin(subject, host, options).await?;
    if !has_errors || draft.is_some() {
        repairer.trouble = Trouble::find(&mut repairer, program, &mut cases).await?.into();
    }
    // The failing schedule is the first test of each patch.
    let (trouble, mut program) = (repairer.trouble.clone(), program.clone());
    if let Some(finding) = &trouble.finding {
        program.settings.schedule = Some(finding.schedule.clone());
    }
    let program = &program;
    let suspicions = repairer.ranking(program, &cases).iter().map(|ranked| ranked.suspicion(program)).collect();
    let fails = draft.is_some() || cases.iter().any(|case| case.verdict.is_failing());
    repairer.only_races = !fails;
    if fails && !options.proposals.is_empty() {
        // Proposals are edits to the text as the user has it, holes and all.
        let program = if draft.is_some() { original } else { program };
        return proposals::judge(&mut repairer, program, &cases, suspicions).await;
    }
    let mut mends = match &draft {
        Some(draft) => repairer.fill(draft, &cases).await?,
        None if trouble.exists() || cases.iter().any(|case| case.is_threaded && case.verdict.is_failing()) => {
            threads::mend(&mut repairer, (program, &cases), &trouble).await?
        }
        None => Vec::new(),
    };
    if draft.is_none() && fails && mends.is_empty() {
        mends = repairer.mend(program, &cases, 1).await?;
    }
    let ending = match () {
        () if has_errors && draft.is_none() && mends.is_empty() => RepairEnding::DoesNotCompile,
        () if !fails && !trouble.exists() => RepairEnding::NothingFails,
        () if repairer.is_late() => RepairEnding::OutOfTime,
        () => RepairEnding::Complete,
    };
    // Patches for threads differ in no result of a call.
    let question = if trouble.exists() { None } else { question::compare(&mut repairer, program, &mut mends).await? };
    let patches = mends.iter().map(|mended| mended.patch(original, &cases)).collect();
    Ok(RepairReport { ending, patches, question, statistics: repairer.statistics, suspicions, rejections: Vec::new() })
}

impl<'r> Repairer<'r> {
    /// Runs the tests on the program as it is.
    pub async fn begin(
        subject: Subject<'r>,
        host: &'r dyn Host,
        options: &'r RepairOptions,
    ) -> Result<(Self, Vec<Case>), Error> {
        let Subject { compiler, machine, program, tested, .. } = subject;
        check_packs(machine)?;
        let trial = Trial::new(program, machine, options)?;
        let started = host.now();
        let cases = trial.run((machine, host), program, tested, &mut |_| true).await?;
        let statistics =
            RepairStatistics { first_run_millis: (host.now() - started).as_millis() as u64, ..Default::default() };
        let deadline = host.now() + Duration::from_secs(options.budget_seconds.into());
        Ok((
            Self {
                compiler,
                machine,
                host,
                options,
                trial,
                fills_holes: false,
                trouble: Rc::default(),
                only_races: false,
                shortcuts: Shortcuts::ALL,
                deadline,
                statistics,
            },
            cases,
        ))
    }

    pub fn is_late(&self) -> bool {
        self.host.now() >= self.deadline
    }

    /// The statements that may be changed, most suspicious first.
    pub fn ranking(&self, program: &Program, cases: &[Case]) -> Vec<darn_junit::Ranked> {
        let RepairOptions { within, locked, statements, .. } = self.options;
        // An unfinished test may only be slow, so it counts as evidence only where there is no better.
        let any_failed = cases.iter().any(|case| case.verdict == Verdict::Failed);
        let telling = cases.iter().filter(|case| !any_failed || case.verdict != Verdict::Unfinished);
        let spectra: Vec<_> = telling.map(|case| (case.verdict, &case.coverage)).collect();
        let ranking = leads::steer(darn_junit::rank(&self.trial.suite, &spectra), program, &self.options.leads);
        let allowed = ranking.into_iter().filter(|ranked| {
            let at = program.location(ranked.statement);
            let inside = within.iter().any(|it| it.path == at.path && (it.start..=it.end).contains(&at.start));
            !locked.contains(&at.path) && (within.is_empty() || inside)
        });
        allowed.take(*statements as usize).collect()
    }

    async fn fill(&mut self, draft: &Draft, cases: &[Case]) -> Result<Vec<Mended>, Error> {
        self.fills_holes = true;
        let mut search = Search::new(self, &draft.program, cases, false);
        search.fill(self, draft).await?;
        search.finish(self).await
    }

    /// Single schemas come first, then a further place, and then combinations of schemas, of which there are far more.
    async fn mend(&mut self, program: &Program, cases: &[Case], place: usize) -> Result<Vec<Mended>, Error> {
        let mut search = Search::new(self, program, cases, place == 1);
        search.run(self, Extent::SingleSchemas).await?;
        if !search.has_patch()
            && place < MOST_PLACES
            && let Some(first) = search.best_partial(self).await?
        {
            search.suspend();
            self.compiler.compile(&first.program.sources());
            let rest = Box::pin(self.mend(&first.program, &first.cases, place + 1)).await?;
            if !rest.is_empty() {
                return Ok(rest.into_iter().map(|next| first.and_then(next)).collect());
            }
            self.compiler.compile(&program.sources());
        }
        if place == 1 {
            search.run(self, Extent::Combinations).await?;
        }
        search.finish(self).await
    }
}

/// Call this after using the compiler and before using the VM, which might fetch the pack and so hide the miss.
pub fn check_packs(machine: &Machine) -> Result<(), Error> {
    if machine.library().wanted_packs().is_empty() { Ok(()) } else { Err(Error::PackWanted) }
}
