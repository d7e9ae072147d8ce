//! A key: a few hundred inputs, each with what a reference solution gives.

use darn_junit::Executed;
use darn_protocol::{CallCheck, Check, Cutoff, Difference, Ending, Exercise, RunCheck, TestResult, Verdict};
use darn_runner::{EntryPoint, Error, Execution, Host, Instrumentation, Judgement, Machine, Program, Transcript};
use darn_vm::Stop;

use crate::{Named, shown};

/// An input is kept only if the reference takes no more steps than this, and gives no more bytes.
const MOST_STEPS: u64 = 1_000_000;
const MOST_BYTES: usize = 1500;
/// What a first try allows another program.
const QUICK_STEPS: u64 = 10_000_000;

pub struct Key {
    checks: Vec<Check>,
    /// A call is compiled once, and then serves all versions of one program.
    entries: Vec<Option<EntryPoint>>,
    /// The one that has last told a version apart.
    refuter: usize,
}

impl Key {
    pub fn new(checks: Vec<Check>) -> Self {
        Self { entries: vec![None; checks.len()], checks, refuter: 0 }
    }

    pub fn checks(&self) -> &[Check] {
        &self.checks
    }

    /// A run or a call, expecting what the reference gives. `None` unless that ends normally and soon.
    pub async fn answer(
        machine: &mut Machine,
        host: &dyn Host,
        reference: &Program,
        check: &Check,
    ) -> Result<Option<Check>, Error> {
        let Ok(entry) = named(check.expecting("")).entry(reference, host).await? else { return Ok(None) };
        let (execution, stop) = run_quickly(machine, host, reference, &entry, MOST_STEPS).await?;
        let (ending, vm) = (execution.ending(&machine.vm, &stop), &machine.vm);
        let answered = match check {
            _ if stop == Stop::Paused => None,
            Check::Call(_) => shown(vm)
                .filter(|it| !it.starts_with("throws ") && it.len() <= MOST_BYTES)
                .map(|it| check.expecting(&it)),
            Check::Run(run) => {
                let (transcript, is_open) = (Transcript::of(vm), false);
                let (console, input) = (transcript.text(), Some(transcript.input()));
                let is_fit = ending == Ending::Exited { status: 0 } && console.len() <= MOST_BYTES;
                is_fit.then(|| {
                    Check::Run(RunCheck { console, input, is_open, is_start: false, is_pasted: false, ..run.clone() })
                })
            }
        };
        // No statement of an exercise asks for these, and any other way to compute the result may give another.
        let is_accident = |check: &Check| {
            let (Check::Run(RunCheck { console: given, .. }) | Check::Call(CallCheck { result: given, .. })) = check;
            given.contains("NaN") || given.contains("Infinity")
        };
        Ok(answered.filter(|check| check.has_expectation() && !is_accident(check)))
    }

    /// Whether a version passes all. This is for a search: it refutes soon, and has no patience with a slow run.
    pub async fn admits(&mut self, machine: &mut Machine, host: &dyn Host, program: &Program) -> Result<bool, Error> {
        let hurried = program.with_settings(|settings| settings.test_budget = Some(QUICK_STEPS));
        for at in (self.refuter..self.checks.len()).chain(0..self.refuter) {
            // Decimals, and the order of a set or a map, may be written otherwise.
            let is_loose = matches!(&self.checks[at], Check::Call(call) if call.result.contains(['.', ',']));
            let passes = self.passes_quickly(at, machine, host, program).await?
                || is_loose && self.failure(at, machine, host, &hurried).await?.is_none();
            if !passes {
                self.refuter = at;
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The first that a program fails, with that run.
    pub async fn first_difference(
        &mut self,
        machine: &mut Machine,
        host: &dyn Host,
        program: &Program,
    ) -> Result<Option<(Difference, Executed)>, Error> {
        for at in 0..self.checks.len() {
            if !self.passes_quickly(at, machine, host, program).await?
                && let Some(executed) = self.failure(at, machine, host, program).await?
            {
                let (check, why) = (self.checks[at].clone(), executed.result.message.as_deref().unwrap_or_default());
                let text = match &check {
                    Check::Run(_) if !check.subject().is_empty() => {
                        format!("With the input `{}`: {why}", check.subject())
                    }
                    Check::Call(call) if !why.starts_with(call.call.trim()) => format!("With `{}`: {why}", call.call),
                    _ => why.into(),
                };
                return Ok(Some((Difference { check, text }, executed)));
            }
        }
        Ok(None)
    }

    /// A true run has the last word on what the quick one has failed.
    async fn failure(
        &self,
        at: usize,
        machine: &mut Machine,
        host: &dyn Host,
        program: &Program,
    ) -> Result<Option<Executed>, Error> {
        let executed = named(self.checks[at].clone()).run(machine, host, program, program.settings.test_budget).await?;
        Ok(Some(executed).filter(|it| it.result.verdict.is_failing()))
    }

    async fn passes_quickly(
        &mut self,
        at: usize,
        machine: &mut Machine,
        host: &dyn Host,
        program: &Program,
    ) -> Result<bool, Error> {
        let check = &self.checks[at];
        if self.entries[at].is_none() {
            let unjudged = if let Check::Call(_) = check { check.expecting("") } else { check.clone() };
            self.entries[at] = named(unjudged).entry(program, host).await?.ok();
        }
        let Some(entry) = &self.entries[at] else { return Ok(false) };
        let (execution, stop) = run_quickly(machine, host, program, entry, QUICK_STEPS).await?;
        Ok(match check {
            _ if stop == Stop::Paused => false,
            Check::Call(call) => shown(&machine.vm).as_ref() == Some(&call.result),
            Check::Run(run) => Judgement::of(run, &machine.vm, &execution.ending(&machine.vm, &stop)).has_passed(),
        })
    }

    /// The test that holds a program to its exercise's key, if it has one. `budget` is as for [`Named::run`].
    pub async fn test(
        machine: &mut Machine,
        host: &dyn Host,
        program: &Program,
        budget: Option<u64>,
    ) -> Result<Option<Executed>, Error> {
        let exercise = Exercise::read(&program.origin.files).map_err(Error::Refused)?;
        let Some(mut key) = exercise.map(|it| Self::new(it.key)).filter(|it| !it.checks.is_empty()) else {
            return Ok(None);
        };
        let hurried = program.with_settings(|settings| settings.test_budget = budget);
        let mut executed = match key.first_difference(machine, host, &hurried).await? {
            Some((difference, mut executed)) => {
                // It may only need the whole budget.
                if budget != program.settings.test_budget
                    && matches!(executed.result.cutoff, Some(Cutoff::Budget { .. }))
                {
                    executed.result.cutoff = Some(Cutoff::StillRunning);
                }
                (executed.result.message, executed.result.check) = (Some(difference.text.replace('`', "")), None);
                executed
            }
            None => Executed::unrun(TestResult::new(Check::CLASS, Exercise::KEY_TEST, Verdict::Passed)),
        };
        executed.result.display_name = Some(format!("{} more inputs", key.checks.len()));
        Ok(Some(executed))
    }
}

fn named(check: Check) -> Named {
    Named { name: Exercise::KEY_TEST.into(), check }
}

/// Shares `Scanner`'s patterns, which are most of a short run.
async fn run_quickly(
    machine: &mut Machine,
    host: &dyn Host,
    program: &Program,
    entry: &EntryPoint,
    steps: u64,
) -> Result<(Execution, Stop), Error> {
    let mut warm = program.clone();
    warm.starts_warm = true;
    machine.warm_up(host, &warm).await?;
    let execution = Execution::start(machine, &warm, entry, Instrumentation::None)?;
    let stop = execution.run(machine, host, machine.limit(Some(steps))).await?;
    host.pause().await;
    Ok((execution, stop))
}
