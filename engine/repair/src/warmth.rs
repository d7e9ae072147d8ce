//! What every run of a search would do again is done once beforehand, if that changes no verdict. A patch is still run
//! from a cold start before it is shown.

use std::collections::BTreeSet;

use darn_runner::{Error, Instrumentation, Mode, Program};

use crate::cases::{Case, Tested};
use crate::repairer::Repairer;
use crate::validator::{self, Validated};

/// A class is initialised beforehand if that takes more steps than this.
const SLOW_TO_INITIALISE: u64 = 1_000_000;

/// For a small program, that is the library's `Scanner` and `Formatter`.
pub async fn with_library(
    repairer: &mut Repairer<'_>,
    Tested { program, cases }: Tested<'_>,
) -> Result<Validated, Error> {
    let gains = ["java/util/Scanner", "printf", "format"].into_iter().any(|word| program.mentions(word));
    if gains && !repairer.is_large && cases.iter().all(|case| !case.is_threaded && !case.is_witness) {
        let mut warm = program.clone();
        warm.starts_warm = true;
        repairer.machine.warm_up(repairer.host, &warm).await?;
        if let Some(again) = validator::rerun(repairer, &warm, cases).await? {
            return Ok(Validated::unchanged(warm, again));
        }
    }
    Ok(Validated::unchanged(program.clone(), cases.to_vec()))
}

/// For a large one, it is those of its own classes that compute tables. Gives the program, if it has any.
pub async fn with_tables(
    repairer: &mut Repairer<'_>,
    program: &Program,
    cases: &[Case],
) -> Result<Option<Program>, Error> {
    let slow =
        cases.iter().filter(|case| repairer.is_large && case.steps > SLOW_TO_INITIALISE && repairer.trial.fails(case));
    let mut files = BTreeSet::from_iter(slow.flat_map(|case| case.coverage.keys()).map(|statement| statement.file));
    files.retain(|&file| !repairer.trial.suite.is_test_code(file));
    if files.is_empty() {
        return Ok(None);
    }
    let (Repairer { machine, host, .. }, mut names) = (repairer, Vec::new());
    machine.load(program, Mode::Tests, Instrumentation::None)?;
    for class in program.classes().filter(|class| files.contains(&class.file)) {
        let steps = machine.initialise_class(*host, &class.name, program.settings.test_budget).await?;
        names.extend(steps.filter(|&steps| steps > SLOW_TO_INITIALISE).map(|_| class.name.to_string()));
    }
    let mut warm = program.clone();
    warm.initialised = names.into();
    machine.initialise(*host, &warm).await?;
    Ok(Some(warm).filter(|warm| !warm.initialised.is_empty()))
}

/// `None` if it starts cold already.
pub fn cold(program: &Program) -> Option<Program> {
    let mut cold = program.clone();
    let (was_warm, initialised) = (std::mem::take(&mut cold.starts_warm), std::mem::take(&mut cold.initialised));
    (was_warm || !initialised.is_empty()).then_some(cold)
}
