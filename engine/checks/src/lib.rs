//! Runs [checks](Check), and reports each as a test. docs/checks.md tells what they mean.
//!
//! Each check starts from a fresh VM. A call is compiled beside the program, which it leaves as it is.

mod call;
mod export;
mod key;
mod literal;
mod run;

use darn_junit::Executed;
use darn_protocol::{Check, CheckResult, Cutoff, Ending, Exercise, RunReport, Scrollback, TestResult, Verdict};
use darn_runner::{EntryPoint, Error, Execution, Host, Instrumentation, Launch, Machine, Program, Stdio, Watchdog};

pub use self::call::shown;
pub use self::export::junit_tests;
pub use self::key::Key;
pub use self::literal::quoted;

/// A report keeps the end of what a check prints.
const MOST_BYTES_OF_OUTPUT: usize = 64 << 10;

/// A check, and its name as a test.
#[derive(Clone)]
pub struct Named {
    /// Without the class.
    pub name: String,
    pub check: Check,
}

/// The program's checks whose `Checks.name` matches `glob`, or all.
pub fn discover(program: &Program, glob: Option<&str>) -> Result<Vec<Named>, Error> {
    let checks = Check::read(&program.origin.files, &program.origin.checks).map_err(Error::Refused)?;
    let named = Check::named(&checks).map(|(name, check)| Named { name, check: check.clone() });
    Ok(named.filter(|it| glob.is_none_or(|glob| darn_junit::matches(glob, &it.full_name()))).collect())
}

/// Runs those that [`discover`] finds, and tells of each as it ends. A file that cannot be read is one failing check.
/// If they all pass, an exercise's key comes last, as one test.
pub async fn run(
    machine: &mut Machine,
    host: &dyn Host,
    program: &Program,
    glob: Option<&str>,
    budget: Option<u64>,
    ended: &dyn Fn(&TestResult),
) -> Result<Vec<Executed>, Error> {
    let (checks, mut executed) = match discover(program, glob) {
        Ok(checks) => (checks, Vec::new()),
        Err(error) => (Vec::new(), vec![Runner { host, program, budget, name: "file" }.unrun(error.to_string())]),
    };
    executed.iter().for_each(|unreadable| ended(&unreadable.result));
    for check in checks {
        let result = check.run(machine, host, program, budget).await?;
        ended(&result.result);
        executed.push(result);
        host.pause().await;
    }
    let is_chosen = glob.is_none_or(|glob| darn_junit::matches(glob, &key_test()));
    if is_chosen && executed.iter().all(|check| !check.result.verdict.is_failing()) {
        executed.extend(Key::test(machine, host, program, budget).await?.inspect(|test| ended(&test.result)));
    }
    Ok(executed)
}

/// The full name of the test that holds a program to its exercise's key.
pub fn key_test() -> String {
    format!("{}.{}", Check::CLASS, Exercise::KEY_TEST)
}

impl Named {
    pub fn full_name(&self) -> String {
        format!("{}.{}", Check::CLASS, self.name)
    }

    /// What runs it, just as it is written. The inner error says why nothing can.
    pub async fn entry(&self, program: &Program, host: &dyn Host) -> Result<Result<EntryPoint, String>, Error> {
        match &self.check {
            Check::Run(check) => Ok(run::entry(program, self.full_name(), check)),
            Check::Call(check) => call::entry(program, host, self.full_name(), check).await,
        }
    }

    /// A check that uses up a budget which is not the workspace's own is reported as still running.
    pub async fn run(
        &self,
        machine: &mut Machine,
        host: &dyn Host,
        program: &Program,
        budget: Option<u64>,
    ) -> Result<Executed, Error> {
        let runner = Runner { host, program, budget, name: &self.name };
        let mut executed = match self.entry(program, host).await? {
            Ok(EntryPoint::Run(invocation)) => run::run(&runner, machine, &invocation).await?,
            Ok(entry) => call::run(&runner, machine, entry, &self.check).await?,
            Err(why) => runner.unrun(why),
        };
        if !self.check.has_expectation() {
            executed.result.verdict = Verdict::Skipped;
        }
        Ok(executed)
    }
}

struct Runner<'r> {
    host: &'r dyn Host,
    program: &'r Program,
    budget: Option<u64>,
    name: &'r str,
}

impl Runner<'_> {
    /// The VM is left at the end of the run. The result says how that ended, as if it had failed.
    async fn launch(&self, machine: &mut Machine, entry: EntryPoint) -> Result<(Executed, Ending), Error> {
        let execution = Execution::start(machine, self.program, &entry, Instrumentation::Coverage)?;
        machine.vm.take_coverage();
        let launch = Launch { budget: self.budget, watchdog: Watchdog::new(&machine.vm), stdio: Stdio::CAPTURED };
        let RunReport { output, mut ending, location, steps, threaded, contracts, .. } =
            launch.run(&execution, machine, self.host).await?;
        if matches!(ending.cutoff(), Some(Cutoff::Budget { .. })) && self.budget != self.program.settings.test_budget {
            ending = Ending::Unfinished(Cutoff::StillRunning);
        }
        let unrun = self.unrun(match &ending {
            Ending::Threw { exception, explanation: Some(explanation) } => format!("{exception}: {explanation}"),
            ending => ending.to_string(),
        });
        let result = TestResult {
            verdict: if ending.cutoff().is_some() { Verdict::Unfinished } else { Verdict::Failed },
            output: Scrollback::abridge(output, MOST_BYTES_OF_OUTPUT),
            cutoff: ending.cutoff(),
            location,
            steps,
            threaded,
            contracts,
            ..unrun.result
        };
        let was_cut_off = matches!(ending, Ending::Unfinished(_) | Ending::TooMuchOutput);
        let coverage = machine.take_coverage(self.program);
        Ok((Executed { result, coverage, standalone: Some(entry), was_cut_off, ..unrun }, ending))
    }

    fn unrun(&self, why: String) -> Executed {
        let result = TestResult {
            message: Some(why),
            check: Some(CheckResult::default()),
            ..TestResult::new(Check::CLASS, self.name, Verdict::Failed)
        };
        Executed::unrun(result)
    }
}
