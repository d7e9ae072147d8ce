//! Repair with a reference solution, or with the key that one has made.
//!
//! The key is the judge: a patch is trusted only if it agrees on every input, and each input that refutes one becomes a check
//! for the next search. The reference also lends its code, as the fewest of the edits that would turn the program into it.

mod alignment;
mod inputs;
mod renaming;
mod size;
mod transplant;

use std::rc::Rc;
use std::time::Duration;

use darn_checks::Key;
use darn_junit::Suite;
use darn_protocol::{Check, Exercise, Patch, RepairEnding, RepairOptions, RepairReport};
use darn_runner::{Error, Host, Origin, Program};
use darn_text::{FileId, SourceFile};

pub use self::inputs::make_key;
pub use self::size::kept_share;
use crate::course::unaided;
use crate::repairer::{RepairInput, is_large};

const MOST_ROUNDS: usize = 8;
/// Each search offers so many patches to the key.
const CANDIDATES: u32 = 8;
/// A patch that changes no more tokens than this could hardly be smaller.
const TINY: usize = 4;
/// With a patch in hand, the search for a smaller one gets this part of the time.
const SHARE_OF_TIME: u32 = 6;
/// A patch that keeps less of the program's statements is a rewrite.
const LEAST_KEPT: f64 = 2.0 / 3.0;
const REWRITE: &str = "The program is far from the reference solution, and no small edit makes it do the same.";

pub async fn repair(mut input: RepairInput<'_>, options: &RepairOptions) -> Result<RepairReport, Error> {
    let (written, host) = (input.program, input.host);
    let stored = Exercise::read(&written.origin.files).map_err(Error::Refused)?.map(|it| it.key).unwrap_or_default();
    let is_plain = !options.proposals.is_empty() || !options.own_fix.is_empty() || is_large(written);
    let reference = if is_plain { None } else { with_solution(written, host).await? };
    let mut key = Key::new(match &reference {
        Some(reference) if stored.is_empty() => make_key(input.machine, host, reference, &written.sources()).await?,
        _ => stored,
    });
    if key.checks().is_empty() && reference.is_none() || is_plain {
        return unaided(input, options).await;
    }
    let budget = Duration::from_secs(options.budget_seconds.into());
    let (deadline, compiles) = (host.now() + budget, written.broken_files().is_empty());
    let hurried = written.with_settings(|settings| settings.test_budget = settings.quick_budget());
    let difference =
        if compiles { key.first_difference(input.machine, host, &hurried).await?.map(|it| it.0) } else { None };
    let lent = match &reference {
        Some(reference) => transplant::lend(&mut input, reference, &mut key, options, deadline).await?,
        None => None,
    };
    let mut report = RepairReport::default();
    let is_small = |patch: &Patch| size::kept_by(written, patch) >= LEAST_KEPT || size::of(written, patch) <= 4 * TINY;
    let is_in_hand = lent.as_ref().is_some_and(is_small);
    let is_settled =
        lent.as_ref().is_some_and(|patch| size::of(written, patch) <= TINY || is_in_hand && !is_firm(&key));
    if key.checks().is_empty() && !is_in_hand {
        return unaided(input, options).await;
    } else if !is_settled {
        let deadline = if is_in_hand { deadline.min(host.now() + budget / SHARE_OF_TIME) } else { deadline };
        let added = Vec::from_iter(difference.iter().map(|it| it.check.clone()));
        // A guess that fits the key is often a trick, which teaches less than a longer edit from the reference.
        let trusts_guesses = is_firm(&key) && !is_in_hand;
        report = search(&mut input, options, &mut key, added, trusts_guesses, deadline).await?;
    }
    let mut patches = Vec::from_iter(report.patches.drain(..).chain(lent));
    patches.sort_by_key(|patch| size::of(written, patch));
    patches.truncate(1);
    patches.iter_mut().for_each(|patch| (patch.agreements, patch.confidence) = (key.checks().len() as u32, None));
    Ok(match patches.first().map(is_small) {
        Some(true) => {
            let RepairReport { statistics, suspicions, .. } = report;
            RepairReport { patches, difference, statistics, suspicions, ..RepairReport::default() }
        }
        Some(false) => RepairReport { guesses: patches, difference, obstacle: Some(REWRITE.into()), ..report },
        None => RepairReport { difference, ..report },
    })
}

/// Whether it has so many inputs that a guess which agrees on all can be trusted.
fn is_firm(key: &Key) -> bool {
    key.checks().len() >= 24
}

/// The program with its reference solution in place of its own sources, if it has one. Its tests stay, and so does
/// what the solution has no counterpart of.
pub async fn with_solution(written: &Program, host: &dyn Host) -> Result<Option<Program>, Error> {
    let solution = Exercise::solution(&written.origin.files);
    let solution = Vec::from_iter(solution.iter().filter_map(|file| Some(SourceFile::new(&file.path, file.text()?))));
    if solution.is_empty() {
        return Ok(None);
    }
    let (suite, name) =
        (Suite::discover(written, None), |it: &SourceFile| it.path.rsplit('/').next().map(str::to_owned));
    let (tests, own): (Vec<_>, Vec<_>) =
        (0..).map(FileId).zip(written.sources()).partition(|it| suite.is_test_code(it.0));
    let solution = Vec::from_iter(solution.into_iter().filter(|it| tests.iter().all(|test| name(&test.1) != name(it))));
    let declared = Vec::from_iter(solution.iter().flat_map(|it| darn_syntax::parse(FileId(0), it).unit.classes));
    let has_main = solution.iter().any(|it| it.text.contains("void main"));
    let is_replaced = |(file, source): &(FileId, SourceFile)| {
        let classes = darn_syntax::parse(*file, source).unit.classes;
        classes.iter().any(|class| declared.iter().any(|it| it.name.name == class.name.name))
            || solution.iter().any(|it| name(it) == name(source))
            || has_main && source.text.contains("void main")
    };
    let kept = own.into_iter().filter(|it| !is_replaced(it)).chain(tests).map(|(_, source)| source);
    let mut reference = written.with_sources(kept.chain(solution.clone()).collect(), host).await?;
    reference.settings.main.take_if(|_| has_main);
    match reference.diagnostics().iter().find(|it| it.is_error()) {
        Some(error) => {
            let place = reference.locator(error.file).location(error.span);
            Err(Error::Refused(format!(
                "The reference solution does not compile. {}{place}: {}",
                Exercise::SOLUTION,
                error.message
            )))
        }
        None => Ok(Some(reference)),
    }
}

/// The report's patches agree with the key. `added` are the inputs that are known to fail.
async fn search(
    input: &mut RepairInput<'_>,
    options: &RepairOptions,
    key: &mut Key,
    mut added: Vec<Check>,
    trusts_guesses: bool,
    deadline: Duration,
) -> Result<RepairReport, Error> {
    let (written, host, mut last) = (input.program, input.host, RepairReport::default());
    let known = Vec::from_iter(darn_checks::discover(written, None)?.iter().map(|it| it.full_name()));
    let is_added = |name: &str| name.starts_with(Check::CLASS) && known.iter().all(|it| it != name);
    for _ in 0..MOST_ROUNDS {
        let budget_seconds = deadline.saturating_sub(host.now()).as_secs_f64().ceil().max(1.0) as u32;
        let (program, options) =
            (with_checks(written, &added)?, RepairOptions { budget_seconds, patches: CANDIDATES, ..options.clone() });
        let mut report =
            unaided(RepairInput { machine: input.machine, program: &program, tested: None, ..*input }, &options)
                .await?;
        report.statistics += last.statistics;
        report.mismatch.iter_mut().filter(|it| is_added(&it.test)).for_each(|it| it.test = darn_checks::key_test());
        let trusted = report.patches.len();
        let (offered, refuted) =
            (Vec::from_iter(report.patches.drain(..).chain(report.guesses.drain(..))), added.len());
        last = RepairReport { question: None, ..report };
        for (rank, mut patch) in offered.into_iter().enumerate() {
            let patched = written
                .with_changes(&patch.changes, host)
                .await?
                .with_settings(|it| it.test_budget = it.quick_budget());
            let Some((difference, _)) = key.first_difference(input.machine, host, &patched).await? else {
                patch.mended.retain(|test| !is_added(&test.name));
                patch.evidence = patch.evidence.saturating_sub(refuted as u32);
                let is_trusted = rank < trusted || trusts_guesses;
                if is_trusted { &mut last.patches } else { &mut last.guesses }.push(patch);
                return Ok(last);
            };
            added.extend(Some(difference.check).filter(|check| !added.contains(check)));
        }
        if host.now() >= deadline && last.ending == RepairEnding::Complete {
            last.ending = RepairEnding::OutOfTime;
        }
        if added.len() == refuted || host.now() >= deadline {
            break;
        }
    }
    Ok(last)
}

fn with_checks(program: &Program, checks: &[Check]) -> Result<Program, Error> {
    let (Origin { files, index, checks: path }, mut program) = (&*program.origin, program.clone());
    let mut files = files.clone();
    Check::add(&mut files, path, checks.iter().cloned()).map_err(Error::Refused)?;
    program.origin = Rc::new(Origin { files, index: *index, checks: path.clone() });
    Ok(program)
}
