//! Makes what learners get of a teacher's draft. The model solution gives every expected result.

use darn_checks::Named;
use darn_junit::Suite;
use darn_protocol::{Check, Exercise, Permission, RunCheck, Settings, Verdict, Workspace};
use darn_runner::{Error, Host, Machine, Program};

use crate::Engine;
use crate::engine::Loaded;

pub async fn make_exercise(engine: &mut Engine, mut workspace: Workspace) -> Result<Workspace, Error> {
    let mut exercise = Exercise::read(&workspace.files).map_err(Error::Refused)?.unwrap_or_default();
    if !exercise.is_draft() {
        return Ok(workspace);
    }
    // What the teacher was looking at, and had typed, is no part of it.
    let Settings { main, arguments, seed, clock, locale, time_zone, threads, heap_megabytes, .. } =
        workspace.settings.clone();
    let settings =
        Settings { main, arguments, seed, clock, locale, time_zone, threads, heap_megabytes, ..Settings::default() };
    let Loaded { compiled, runtime, host } = engine.load(&workspace).await?;
    let (mut checks, machine) =
        (Check::read(&workspace.files, Check::FILE_NAME).map_err(Error::Refused)?, &mut runtime.machine);
    if let Some(solution) = darn_repair::with_solution(&compiled.program, host).await? {
        for (name, check) in Vec::from_iter(Check::named(&checks).map(|it| it.0)).into_iter().zip(&mut checks) {
            *check = completed(machine, host, &solution, Named { name, check: check.clone() }).await?;
        }
    }
    checks.retain(Check::has_expectation);
    workspace.files.retain(|file| file.path != Check::FILE_NAME && file.path != Exercise::FILE_NAME);
    workspace.files.extend((!checks.is_empty()).then(|| Check::file(&checks, Check::FILE_NAME)));

    let Loaded { compiled, runtime, host } = engine.load(&workspace).await?;
    let (program, machine) = (&compiled.program, &mut runtime.machine);
    if let Some(solution) = darn_repair::with_solution(program, host).await? {
        exercise.key = darn_repair::make_key(machine, host, &solution, &[]).await?;
        exercise.steps = most_steps(machine, host, &solution).await?;
    }
    let suite = Suite::discover(program, None);
    if checks.is_empty() && suite.is_empty() && exercise.key.is_empty() {
        return Err(Error::Refused(
            "Nothing would say whether a learner's program is right. Add a check, a test or a model solution.".into(),
        ));
    }
    // A learner who could edit the tests would pass them here, and fail them when graded.
    let tests = (0..).map(darn_text::FileId).zip(program.sources()).filter(|it| suite.is_test_code(it.0));
    for (_, test) in Vec::from_iter(tests.filter(|(_, test)| exercise.permission(&test.path) == Permission::Editable)) {
        exercise.permit(&test.path, Permission::ReadOnly);
    }
    exercise.checks = checks;
    let mut identifying =
        Vec::from_iter(workspace.files.iter().filter(|it| !it.path.starts_with(Exercise::SOLUTION)).cloned());
    identifying.push(exercise.file());
    exercise.id = Some(darn_share::fingerprint(&identifying));
    workspace.files.push(exercise.file());
    Ok(Workspace { settings, ..workspace })
}

/// A check that expects nothing gets what the solution gives. One that the solution fails is the teacher's to settle.
async fn completed(machine: &mut Machine, host: &dyn Host, solution: &Program, named: Named) -> Result<Check, Error> {
    let is_blank = |run: &RunCheck| run.console.trim().is_empty() && run.input.is_some();
    let is_open = !named.check.has_expectation() || matches!(&named.check, Check::Run(run) if is_blank(run));
    let result = named.run(machine, host, solution, solution.settings.quick_budget()).await?.result;
    let has_result = result.location.is_none() && result.cutoff.is_none();
    match result.check.map(|it| it.actual).filter(|actual| !actual.is_empty()) {
        Some(actual) if is_open && (has_result || matches!(named.check, Check::Call(_))) => {
            Ok(named.check.expecting(&actual))
        }
        _ if result.verdict == Verdict::Passed => Ok(named.check),
        _ => {
            let why = result.message.unwrap_or("It gives nothing.".into());
            Err(Error::Refused(format!("The model solution fails {}. {why}", named.full_name())))
        }
    }
}

async fn most_steps(machine: &mut Machine, host: &dyn Host, solution: &Program) -> Result<u64, Error> {
    let (hurried, suite) =
        (solution.with_settings(|it| it.test_budget = it.quick_budget()), Suite::discover(solution, None));
    let mut executed = darn_checks::run(machine, host, &hurried, None, hurried.settings.test_budget, &|_| {}).await?;
    executed
        .extend(darn_junit::run(machine, host, &hurried, &suite, &mut |_| std::ops::ControlFlow::Continue(())).await?);
    Ok(executed.iter().map(|test| test.result.steps).max().unwrap_or(0))
}
