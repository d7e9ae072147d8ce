//! Which `main` or test a request is about.

use std::ops::ControlFlow;

use darn_junit::Suite;
use darn_runner::{EntryPoint, Error, Host, Machine, Program};

/// The chosen test or check, or else a `main`, or else the first test or check. The page has a menu, so any is better than
/// a refusal.
pub async fn traced(program: &Program, machine: &mut Machine, host: &dyn Host) -> Result<Option<EntryPoint>, Error> {
    let test = |name| Suite::discover(program, None).invocation(name).map(EntryPoint::Test);
    let main = || program.main().ok().or_else(|| program.mains().into_iter().next()).map(EntryPoint::Main);
    let chosen = match program.settings.test.as_deref() {
        Some(name) => check(program, name, machine, host).await?.or_else(|| test(Some(name))),
        None => None,
    };
    match chosen.or_else(main).or_else(|| test(None)) {
        None => check(program, "*", machine, host).await,
        found => Ok(found),
    }
}

/// By the name that a schedule gives it.
pub async fn named(
    program: &Program,
    name: &str,
    machine: &mut Machine,
    host: &dyn Host,
) -> Result<Option<EntryPoint>, Error> {
    let main = program.mains().into_iter().map(EntryPoint::Main).find(|main| main.name() == name);
    match main.or_else(|| Some(EntryPoint::Test(Suite::discover(program, None).invocation(Some(name))?))) {
        None => check(program, name, machine, host).await,
        found => Ok(found),
    }
}

/// The first check that matches. Only a run settles how its sample is to be read.
async fn check(
    program: &Program,
    glob: &str,
    machine: &mut Machine,
    host: &dyn Host,
) -> Result<Option<EntryPoint>, Error> {
    if glob == darn_checks::key_test() {
        let test = darn_checks::Key::test(machine, host, program, program.settings.quick_budget()).await?;
        return Ok(test.and_then(|it| it.standalone));
    }
    let Some(check) = darn_checks::discover(program, Some(glob)).unwrap_or_default().into_iter().next() else {
        return Ok(None);
    };
    Ok(check.run(machine, host, program, program.settings.quick_budget()).await?.standalone)
}

/// Those whose schedules are to be searched.
pub async fn explored(
    program: &Program,
    glob: Option<&str>,
    machine: &mut Machine,
    host: &dyn Host,
) -> Result<Vec<EntryPoint>, Error> {
    let suite = Suite::discover(program, glob);
    match (glob, &program.settings.main) {
        (Some(glob), _) if suite.is_empty() => {
            return Err(Error::Refused(format!("No test's package.Class.method matches {glob}.")));
        }
        (None, main) if main.is_some() || suite.is_empty() => return Ok(vec![EntryPoint::Main(program.main()?)]),
        _ => {}
    }
    // Only a run tells how many invocations a test has, and whether they start threads.
    let mut executed = darn_junit::run(machine, host, program, &suite, &mut |_| ControlFlow::Continue(())).await?;
    if executed.iter().any(|test| test.result.threaded) {
        executed.retain(|test| test.result.threaded);
    }
    let tests = executed.into_iter().filter_map(|test| test.standalone);
    Ok(program.main().ok().filter(|_| glob.is_none()).map(EntryPoint::Main).into_iter().chain(tests).collect())
}
