//! What can truly be said when there is no patch: what went wrong first, where that came from, and what is in the way.

mod slice;

use std::collections::BTreeSet;

use darn_protocol::{Ending, Location, Mismatch};
use darn_runner::{EntryPoint, Error, Execution, Instrumentation, Judgement, Program};
use darn_vm::Stop;

use crate::cases::{Case, Tested};
use crate::repairer::Repairer;

/// The steps between two looks at the console, and the most that are looked through.
const STRIDE: u64 = 20;
const MOST_STEPS: u64 = 3_000_000;

pub async fn first(
    repairer: &mut Repairer<'_>,
    Tested { program, cases }: Tested<'_>,
) -> Result<Option<Mismatch>, Error> {
    let Some(case) = cases.iter().find(|case| repairer.trial.fails(case)) else { return Ok(None) };
    let first_line = |text: &str| text.lines().next().unwrap_or_default().to_owned();
    let comparison = case.comparison.as_ref().filter(|it| it.is_all);
    let lines = match &case.entry {
        Some(entry @ EntryPoint::Run(_)) if comparison.is_some() => printers(repairer, program, entry).await?,
        _ => Vec::from_iter(case.failed_at.clone()),
    };
    let is_program = |file| !repairer.trial.suite.is_test_code(file);
    let sources =
        program.query(repairer.host, |compiler| slice::sources(compiler, program, case, &lines, &is_program)).await?;
    Ok(Some(Mismatch {
        test: case.name.clone(),
        expected: comparison.map(|it| first_line(&it.expected)),
        actual: comparison.map_or_else(|| case.message.clone().unwrap_or_default(), |it| first_line(&it.actual)),
        sources,
    }))
}

/// The lines of the program that printed the first wrong line of a run, the last first.
async fn printers(repairer: &mut Repairer<'_>, program: &Program, entry: &EntryPoint) -> Result<Vec<Location>, Error> {
    let (EntryPoint::Run(run), machine) = (entry, &mut *repairer.machine) else { return Ok(Vec::new()) };
    let execution = Execution::start(machine, program, entry, Instrumentation::None)?;
    let (mut printed, mut by_line) = (machine.vm.output_len(), Vec::new());
    let compare = |vm: &darn_vm::Vm| Judgement::of(&run.check, vm, &Ending::WaitingForInput).comparison;
    while machine.vm.steps() < MOST_STEPS {
        let stop = execution.run(machine, repairer.host, machine.limit(Some(STRIDE))).await?;
        if std::mem::replace(&mut printed, machine.vm.output_len()) != printed {
            let comparison = compare(&machine.vm);
            by_line.extend(program.innermost_line(&machine.vm.stack_trace()).map(|it| (comparison.actual.len(), it)));
            if comparison.first_difference().is_some_and(|wrong| wrong + 1 < comparison.actual.len()) {
                break;
            }
        }
        if stop != Stop::Paused {
            break;
        }
    }
    let wrong = compare(&machine.vm).first_difference().map(|at| at + 1);
    Ok(by_line.into_iter().rev().filter(|(line, _)| Some(*line) == wrong).map(|(_, place)| place).collect())
}

/// Names the locked files in which the mistake may be.
pub fn lock(repairer: &Repairer, Tested { program, cases }: Tested) -> Option<String> {
    let failing = cases.iter().filter(|case| repairer.trial.fails(case));
    let files = failing.flat_map(|case| case.coverage.keys()).map(|statement| statement.file);
    let paths = BTreeSet::from_iter(
        files.filter(|&file| !repairer.trial.suite.is_test_code(file)).map(|file| &*program.source(file).path),
    );
    let locked =
        Vec::from_iter(paths.iter().copied().filter(|path| repairer.options.locked.iter().any(|it| it == path)));
    let names = Some(locked.join(" and ")).filter(|names| !names.is_empty())?;
    Some(format!("The failing run goes through {names}, which Darn may not change because of a lock."))
}

/// Names a failing test that seems to be about another program.
pub fn stray_test(repairer: &Repairer, Tested { cases, .. }: Tested) -> Option<String> {
    let stray = cases.iter().find(|case| repairer.trial.fails(case) && is_of_another_program(repairer, case))?;
    Some(format!("{} has nothing to do with this program. Is it left from another one?", stray.name))
}

fn is_of_another_program(repairer: &Repairer, case: &Case) -> bool {
    let words =
        |text| BTreeSet::from_iter(str::split(text, |c: char| !c.is_alphabetic()).filter(|word| word.len() > 2));
    let shares_no_word = case.comparison.as_ref().zip(case.console.as_ref()).is_some_and(|(comparison, console)| {
        let (expected, actual) = (words(&comparison.expected), words(console));
        expected.len() > 2 && !actual.is_empty() && expected.is_disjoint(&actual)
    });
    shares_no_word || !repairer.trial.reaches_program(case)
}
