//! A class is initialised by the first test that uses it, so only that test's coverage has its static initialisers. Yet
//! a table that is wrong fails the later ones.

use darn_protocol::Verdict;
use darn_runner::{EntryPoint, Error, Execution, Instrumentation, Program};

use crate::cases::Case;
use crate::repairer::Repairer;

/// Runs a failing test by itself. What it enters only then is added to each test that comes to the same file.
pub async fn share(repairer: &mut Repairer<'_>, program: &Program, cases: &mut [Case]) -> Result<(), Error> {
    let is_test = |case: &Case| matches!(case.entry, Some(EntryPoint::Test(_))) && !case.is_witness;
    let later = cases.iter().filter(|case| is_test(case)).skip(1);
    let failing = later.filter(|case| case.verdict == Verdict::Failed && !case.ran_away && !case.is_threaded);
    let Some(Case { entry: Some(entry), coverage: in_suite, .. }) = failing.min_by_key(|case| case.steps) else {
        return Ok(());
    };
    let Repairer { machine, host, .. } = repairer;
    let execution = Execution::start(machine, program, entry, Instrumentation::Coverage)?;
    machine.vm.take_coverage();
    execution.run(machine, *host, machine.limit(program.settings.test_budget)).await?;
    let mut once = machine.take_coverage(program);
    once.retain(|statement, _| !in_suite.contains_key(statement));
    for case in cases.iter_mut().filter(|case| is_test(case)) {
        for (&statement, &count) in &once {
            if case.coverage.keys().any(|own| own.file == statement.file) {
                case.coverage.entry(statement).or_insert(count);
            }
        }
    }
    Ok(())
}
