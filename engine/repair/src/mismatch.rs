//! What can truly be said when there is no patch: what went wrong first, where that came from, and what is in the way.

use std::collections::BTreeSet;

use darn_protocol::{Ending, Location, Mismatch, Observed};
use darn_runner::{EntryPoint, Error, Execution, Instrumentation, Judgement, Program, Statement};
use darn_vm::{Probe, Stop};

use crate::cases::{Case, Tested};
use crate::places;
use crate::recording::{Event, Recording};
use crate::repairer::Repairer;

/// The steps between two looks at the console, and the most that are looked through.
const STRIDE: u64 = 20;
const MOST_STEPS: u64 = 3_000_000;
const MOST_SOURCES: usize = 6;
const MOST_OBSERVED: usize = 3;

pub async fn first(
    repairer: &mut Repairer<'_>,
    Tested { program, cases }: Tested<'_>,
) -> Result<Option<Mismatch>, Error> {
    let Some(case) = cases.iter().find(|case| repairer.trial.fails(case)) else { return Ok(None) };
    let first_line = |text: &str| text.lines().next().unwrap_or_default().to_owned();
    let comparison = case.comparison.as_ref().filter(|it| it.is_all);
    let (mut sources, mut values) =
        (Vec::from_iter(case.failed_at.clone().filter(|_| case.comparison.is_none())), Vec::new());
    if let Some(seeds) = seeds(repairer, program, case).await?
        && let Some(recording) = Recording::of(repairer.machine, repairer.host, program, case).await?
    {
        let distances =
            program.query(repairer.host, |compiler| places::distances(compiler, &recording, &seeds)).await?;
        let mut nearest =
            Vec::from_iter(distances.into_iter().rev().filter(|(it, _)| !repairer.trial.suite.is_test_code(it.file)));
        nearest.sort_by_key(|(_, distance)| *distance);
        let mut lines = BTreeSet::new();
        nearest.retain(|(it, _)| lines.insert((it.file, program.location(*it).start.line)));
        sources = nearest.iter().take(MOST_SOURCES).map(|(statement, _)| program.location(*statement)).collect();
        for &(statement, _) in nearest.iter().take(MOST_OBSERVED) {
            values.extend(observe(repairer, program, &recording, statement).await?);
        }
    }
    Ok(Some(Mismatch {
        test: case.name.clone(),
        expected: comparison.map(|it| first_line(&it.expected)),
        actual: comparison.map_or_else(|| case.message.clone().unwrap_or_default(), |it| first_line(&it.actual)),
        sources,
        values,
    }))
}

async fn observe(
    repairer: &mut Repairer<'_>,
    program: &Program,
    recording: &Recording,
    statement: Statement,
) -> Result<Option<Observed>, Error> {
    let is_there = |event: &Event| event.probe == Probe::Statement && event.point.statement == statement;
    let Some(last) = recording.events.iter().rposition(is_there) else { return Ok(None) };
    let variables = recording.variables(repairer.machine, repairer.host, last).await?;
    let told = Vec::from_iter(variables.into_iter().filter_map(|it| Some(format!("{} = {}", it.name, it.literal?))));
    Ok((!told.is_empty()).then(|| Observed { location: program.location(statement), variables: told.join(", ") }))
}

/// The statements that gave a failing case its wrong value. There are none if that is whatever ended the run, and it is
/// `None` if the case fails for what it has left out, or does not end.
pub async fn seeds(
    repairer: &mut Repairer<'_>,
    program: &Program,
    case: &Case,
) -> Result<Option<Vec<Statement>>, Error> {
    if case.ran_away {
        return Ok(None);
    }
    let is_misprint = case.comparison.as_ref().is_some_and(|it| it.is_all);
    let Some(entry @ EntryPoint::Run(_)) = case.entry.as_ref().filter(|_| is_misprint) else {
        return Ok(Some(Vec::new()));
    };
    let lines = printers(repairer, program, entry).await?;
    let has_printed = |statement: &Statement| {
        let at = program.location(*statement).whole_line();
        lines.iter().any(|line| line.clone().whole_line() == at)
    };
    Ok(Some(Vec::from_iter(case.coverage.keys().copied().filter(has_printed))).filter(|seeds| !seeds.is_empty()))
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
