//! The passing tests of a large suite. They rank statements and refute candidates, but are not all run for every version.
//!
//! A witness is run by itself, and only for an edit to code that it has entered. A patch is still run with the other tests
//! before it is shown.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::rc::Rc;

use darn_junit::{Executed, Suite};
use darn_protocol::Verdict;
use darn_runner::{EntryPoint, Error, Execution, Instrumentation, Program, Statement, TestInvocation};
use darn_text::{Edit, FileId, Span};

use crate::cases::{Case, Testimony};
use crate::repairer::Repairer;

/// Passing tests become witnesses if there are more than these, or if they take longer in a project of many files.
const MOST_CHOSEN: usize = 60;
const MOST_CHOSEN_STEPS: u64 = 5_000_000;
const MOST_WITNESSES: usize = 400;
/// The steps of one witness, of the search for witnesses, and of those that one version is run with.
const STEPS_OF_ONE: u64 = 60_000_000;
const STEPS_OF_GATHERING: u64 = 700_000_000;
const STEPS_OF_A_HEARING: u64 = 100_000_000;

/// Makes witnesses of the passing cases if they are many, and looks for more among the tests that were not chosen.
/// Tells whether any test is then outside the trial.
pub async fn gather(repairer: &mut Repairer<'_>, program: &mut Program, cases: &mut Vec<Case>) -> Result<bool, Error> {
    let are_chosen = repairer.options.tests.is_some();
    if !cases.iter().any(|case| repairer.trial.fails(case))
        || cases.iter().any(|case| case.is_threaded && repairer.trial.fails(case))
    {
        return Ok(are_chosen);
    }
    let chosen = BTreeSet::from_iter(repairer.trial.suite.method_names());
    let mut passing = narrow(repairer, program, cases).await?;
    let has_narrowed = !passing.is_empty();
    if are_chosen {
        passing.extend(neighbours(repairer, program, cases, &chosen).await?);
    }
    adopt(repairer, cases, passing);
    Ok(are_chosen || has_narrowed)
}

/// Adds those that pass, and enter some statement that a failing case has.
pub fn adopt(repairer: &Repairer, cases: &mut Vec<Case>, mut others: Vec<Case>) {
    let suspects = suspects(repairer, cases);
    others.retain_mut(|case| {
        case.coverage.retain(|statement, _| suspects.contains(statement));
        let is_fit = case.verdict == Verdict::Passed && case.entry.is_some() && case.steps <= STEPS_OF_ONE;
        is_fit && !case.is_threaded && !case.coverage.is_empty() && cases.iter().all(|known| known.name != case.name)
    });
    others.sort_by_key(|case| std::cmp::Reverse(case.coverage.len()));
    cases.extend(others.into_iter().take(MOST_WITNESSES).map(|case| Case { is_witness: true, ..case }));
}

fn suspects(repairer: &Repairer, cases: &[Case]) -> BTreeSet<Statement> {
    let entered = cases.iter().filter(|case| repairer.trial.fails(case)).flat_map(|case| case.coverage.keys());
    entered.filter(|statement| !repairer.trial.suite.is_test_code(statement.file)).copied().collect()
}

/// Takes the tests that do not fail out of the trial, unless the others then fare differently. That also ends a
/// warm start.
async fn narrow(repairer: &mut Repairer<'_>, program: &mut Program, cases: &mut Vec<Case>) -> Result<Vec<Case>, Error> {
    let (is_large, Repairer { machine, host, trial, .. }) = (repairer.is_large, repairer);
    let failing = BTreeSet::from_iter(cases.iter().filter(|it| trial.fails(it)).map(|it| it.method().to_owned()));
    let is_spare =
        |case: &Case| matches!(case.entry, Some(EntryPoint::Test(_)) | None) && !failing.contains(case.method());
    let steps = Vec::from_iter(cases.iter().filter(|case| is_spare(case)).map(|case| case.steps));
    let are_slow = is_large && steps.iter().sum::<u64>() > MOST_CHOSEN_STEPS;
    if steps.len() <= MOST_CHOSEN && !are_slow && program.initialised.is_empty() {
        return Ok(Vec::new());
    }
    let whole = trial.suite.clone();
    trial.suite.retain(&|name| failing.contains(name));
    let alone = trial.run(machine, *host, program, None, &mut |_| true).await?;
    let kept = cases.iter().filter(|case| !is_spare(case));
    if !alone.iter().map(|it| (&it.name, it.verdict)).eq(kept.map(|it| (&it.name, it.verdict))) {
        (trial.suite, program.initialised) = (whole, Rc::default());
        return Ok(Vec::new());
    }
    Ok(std::mem::replace(cases, alone).into_iter().filter(is_spare).collect())
}

/// Runs first the classes that name the rarest of the files in which the mistake may be.
async fn neighbours(
    repairer: &mut Repairer<'_>,
    program: &Program,
    cases: &[Case],
    chosen: &BTreeSet<String>,
) -> Result<Vec<Case>, Error> {
    let entered = |case: &Case| Vec::from_iter(case.coverage.keys().map(|statement| statement.file));
    let own = BTreeSet::from_iter(cases.iter().flat_map(entered));
    let files = BTreeSet::from_iter(suspects(repairer, cases).iter().map(|statement| statement.file));
    let users = Vec::from_iter(files.into_iter().map(|file| program.files_using(file)));
    let nearness = |file: FileId| {
        let shared: usize = users.iter().filter(|it| it.contains(&file)).map(|it| 10_000 / it.len()).sum();
        (own.contains(&file), shared)
    };
    let mut classes =
        Vec::from_iter(Suite::discover(program, None).split(program).filter(|(it, _)| nearness(*it) > (false, 0)));
    classes.sort_by_cached_key(|(file, _)| std::cmp::Reverse(nearness(*file)));
    let hurried =
        program.with_settings(|it| it.test_budget = Some(it.test_budget.unwrap_or(u64::MAX).min(STEPS_OF_ONE)));
    let (mut steps, mut found) = (0, Vec::new());
    for (_, mut suite) in classes {
        if steps > STEPS_OF_GATHERING || found.len() > 4 * MOST_WITNESSES {
            break;
        }
        suite.retain(&|name| !chosen.contains(name));
        let mut observer = |test: &Executed| {
            steps += test.result.steps;
            if steps > STEPS_OF_GATHERING { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        found.extend(
            darn_junit::run(repairer.machine, repairer.host, &hurried, &suite, &mut observer)
                .await?
                .iter()
                .map(Case::of_test),
        );
    }
    Ok(found)
}

/// The witnesses among `before`, as they fare once `edits` have turned `original` into `patched`. The inner error names
/// one that fails.
pub async fn hear(
    repairer: &mut Repairer<'_>,
    original: &Program,
    before: &[Case],
    patched: &Program,
    edits: &[(FileId, Edit)],
) -> Result<Result<Vec<Case>, String>, Error> {
    let mut witnesses = Vec::from_iter(before.iter().filter(|case| case.is_witness).cloned());
    let touches = |statement: &Statement, (file, edit): &(FileId, Edit)| {
        statement.file == *file && statement.span.start <= edit.span.end && edit.span.start <= statement.span.end
    };
    // An edit that is in no statement is to a declaration, which any code of its file may use.
    let is_in_code =
        |edit: &&(FileId, Edit)| before.iter().flat_map(|it| it.coverage.keys()).any(|it| touches(it, edit));
    let (local, wide): (Vec<_>, Vec<_>) = edits.iter().filter(|_| !witnesses.is_empty()).partition(is_in_code);
    let is_affected =
        |it: &Statement| local.iter().any(|edit| touches(it, edit)) || wide.iter().any(|(file, _)| *file == it.file);
    let (mut order, mut steps) = (Vec::from_iter(&mut witnesses), 0);
    order.sort_by_key(|witness| witness.steps);
    for witness in order {
        let is_heard = steps < STEPS_OF_A_HEARING && witness.coverage.keys().any(is_affected);
        let moved = |(statement, count): (&Statement, &u64)| (moved(*statement, edits), *count);
        witness.coverage = witness.coverage.iter().map(moved).collect();
        if is_heard {
            if passes(repairer, patched, witness).await? {
                let mut coverage = repairer.machine.take_coverage(patched);
                let is_edited = |it: &Statement| {
                    edits.iter().any(|(file, edit)| {
                        *file == it.file
                            && it.span.start <= edit.span.end + edit.text.len() as u32
                            && edit.span.start <= it.span.end
                    })
                };
                let is_elsewhere = |it: &&Statement| edits.iter().any(|(file, _)| *file == it.file) && !is_edited(it);
                let has_gone_otherwise =
                    witness.coverage.keys().filter(is_elsewhere).any(|it| !coverage.contains_key(it));
                coverage.retain(|statement, _| witness.coverage.contains_key(statement) || is_edited(statement));
                (witness.coverage, witness.testimony) =
                    (coverage, Some(if has_gone_otherwise { Testimony::Rerouted } else { Testimony::Unmoved }));
                steps += repairer.machine.vm.steps();
            } else if passes(repairer, original, witness).await? {
                return Ok(Err(witness.name.clone()));
            }
        }
    }
    Ok(Ok(witnesses))
}

async fn passes(
    Repairer { machine, host, .. }: &mut Repairer<'_>,
    program: &Program,
    witness: &Case,
) -> Result<bool, Error> {
    let Some(entry) = &witness.entry else { return Ok(true) };
    let execution = Execution::start(machine, program, entry, Instrumentation::Coverage)?;
    machine.vm.take_coverage();
    let limit = machine.limit(Some(STEPS_OF_ONE / 2 + 4 * witness.steps));
    Ok(TestInvocation::has_passed(&execution.run(machine, *host, limit).await?))
}

fn moved(Statement { file, span }: Statement, edits: &[(FileId, Edit)]) -> Statement {
    let growth = |is_before: &dyn Fn(Span) -> bool| {
        let earlier = edits.iter().filter(|(own, edit)| *own == file && is_before(edit.span));
        earlier.map(|(_, edit)| edit.text.len() as i32 - edit.span.len() as i32).sum()
    };
    let start = span.start.wrapping_add_signed(growth(&|edit| edit.end <= span.start));
    let end = span.end.wrapping_add_signed(growth(&|edit| edit.end < span.end));
    Statement { file, span: Span::new(start, end.max(start)) }
}
