//! Runs a suite, and gives each test its verdict.

use std::ops::ControlFlow;
use std::rc::Rc;

use darn_protocol::{ContractTally, Event, Output, TestResult, ThreadNote, ThreadNoteKind, ThreadRules, Verdict};
use darn_runner::outline::Member;
use darn_runner::{Console, Coverage, Error, Host, Machine, Mode, Program, contract_tallies};
use darn_vm::{Argument, Checkpoint, Vm};

use crate::discovery::{Obstacle, TestClass, TestMethod};
use crate::harness::{self, Alone, HARNESS, Setback};
use crate::plan::Plan;
use crate::{Suite, threads};

/// A test that has been run.
#[derive(Clone, Debug)]
pub struct Executed {
    pub result: TestResult,
    /// How often it, and the set-up of its class, entered each statement.
    pub coverage: Coverage,
    /// `None` for what is no runnable test: an ignored one, or a class's failed tear-down.
    pub alone: Option<Alone>,
    /// Whether it had to be stopped from outside.
    pub was_cut_off: bool,
}

/// Hears of each test as it ends, and may end the run.
pub trait Observer {
    fn ended(&mut self, test: &Executed) -> ControlFlow<()>;
}

impl<F: FnMut(&Executed) -> ControlFlow<()>> Observer for F {
    fn ended(&mut self, test: &Executed) -> ControlFlow<()> {
        self(test)
    }
}

/// Tells the host, and goes on.
impl Observer for &dyn Host {
    fn ended(&mut self, test: &Executed) -> ControlFlow<()> {
        self.report(Event::TestEnded(test.result.clone()));
        ControlFlow::Continue(())
    }
}

pub async fn run(
    machine: &mut Machine,
    host: &dyn Host,
    program: &Program,
    suite: &Suite,
    observer: &mut dyn Observer,
) -> Result<Vec<Executed>, Error> {
    machine.load(program, Mode::Tests, true)?;
    let loaded = machine.vm.checkpoint();
    let mut run = Run { machine, host, program, observer, loaded: &loaded, executed: Vec::new() };
    for class in &suite.classes {
        run.machine.vm.rollback(&loaded);
        match run.class(class, &Enclosing::default()).await {
            Ok(()) => host.pause().await,
            Err(Halt::Observer) => break,
            Err(Halt::Error(error)) => return Err(error),
        }
    }
    Ok(run.executed)
}

struct Run<'r> {
    machine: &'r mut Machine,
    host: &'r dyn Host,
    program: &'r Program,
    observer: &'r mut dyn Observer,
    loaded: &'r Checkpoint,
    executed: Vec<Executed>,
}

enum Halt {
    Observer,
    Error(Error),
}

/// What a test takes over from the classes that it is in.
#[derive(Clone, Default)]
struct Enclosing {
    fixtures: Plan,
    coverage: Coverage,
    /// Why none of their tests can run.
    setback: Option<Setback>,
}

/// What one call into the harness did.
struct Step {
    result: Result<i32, Setback>,
    output: Vec<Output>,
    coverage: Coverage,
    steps: u64,
    /// Whether the VM was rolled back to before the call.
    undone: bool,
    is_threaded: bool,
    notes: Vec<ThreadNote>,
    contracts: Vec<ContractTally>,
}

impl Step {
    fn prevented(setback: Setback) -> Self {
        let (output, coverage, notes, contracts) = Default::default();
        Self { result: Err(setback), output, coverage, steps: 0, undone: true, is_threaded: false, notes, contracts }
    }
}

impl Run<'_> {
    async fn class(&mut self, class: &TestClass, outer: &Enclosing) -> Result<(), Halt> {
        let mut inside = outer.clone();
        inside.fixtures.add_children("fixture", [class.plan.clone()]);
        inside.setback = inside.setback.or_else(|| class.obstacle.as_ref().map(setback_of));
        let mut is_open = false;
        if inside.setback.is_none() {
            let opening = self.call("open", Some(Argument::Strings(class.plan.words.clone()))).await?;
            is_open = !opening.undone;
            inside.coverage.extend(opening.coverage);
            inside.setback = opening.result.err();
        }
        for test in &class.tests {
            self.method(class, test, &inside).await?;
        }
        for nested in &class.nested {
            Box::pin(self.class(nested, &inside)).await?;
        }
        if is_open {
            let closing = self.call("close", None).await?;
            if closing.result.is_err() {
                self.record((class, "after all tests".into(), None), closing, &inside.coverage, None)?;
            }
        }
        Ok(())
    }

    async fn method(&mut self, class: &TestClass, test: &TestMethod, inside: &Enclosing) -> Result<(), Halt> {
        let member = &test.member;
        let mut plan = inside.fixtures.clone();
        plan.add_children("test", [test.plan.clone()]);
        let plan = Rc::new(plan);
        let alone = |name: &str, invocation| Alone {
            name: format!("{}.{name}", class.name).into(),
            plan: plan.clone(),
            invocation,
        };

        let preparing = match test.obstacle.as_ref().map(setback_of).or_else(|| inside.setback.clone()) {
            Some(setback) => Step::prevented(setback),
            None => self.call("prepare", Some(Argument::Strings(test.plan.words.clone()))).await?,
        };
        let Ok(invocations) = preparing.result else {
            let runnable = Some(alone(&member.name, 0)).filter(|_| test.obstacle.is_none() && class.obstacle.is_none());
            return self.record((class, member.name.clone(), Some(member)), preparing, &inside.coverage, runnable);
        };
        let mut set_up = inside.coverage.clone();
        set_up.extend(preparing.coverage);
        for invocation in 0..invocations {
            let mut step = self.call("run", Some(Argument::Int(invocation))).await?;
            let name =
                if test.is_template { format!("{}[{}]", member.name, invocation + 1) } else { member.name.clone() };
            let alone = alone(&name, invocation);
            if self.program.settings.schedule.as_ref().is_some_and(|schedule| schedule.subject == alone.name()) {
                step = self.replay(&alone).await?;
            }
            self.record((class, name, Some(member)), step, &set_up, Some(alone))?;
        }
        Ok(())
    }

    /// Runs a test by itself, as it was when its schedule was found.
    async fn replay(&mut self, test: &Alone) -> Result<Step, Halt> {
        let in_suite = self.machine.vm.checkpoint();
        self.machine.vm.rollback(self.loaded);
        let step = self.perform(|vm| test.start(vm), true).await;
        self.machine.vm.rollback(&in_suite);
        step
    }

    async fn call(&mut self, method: &str, argument: Option<Argument>) -> Result<Step, Halt> {
        self.perform(|vm| vm.start_call(HARNESS, method, argument.as_slice()), method == "run").await
    }

    /// A call that does not return is undone, with its threads and its garbage, so that the next test has a chance.
    async fn perform(&mut self, start: impl FnOnce(&mut Vm), is_test: bool) -> Result<Step, Halt> {
        let Self { machine, host, program, .. } = self;
        let before = machine.vm.checkpoint();
        let mut console = Console::following(&machine.vm);
        machine.vm.take_coverage();
        start(&mut machine.vm);
        let called = harness::finish(machine, *host, program).await.map_err(Halt::Error)?;
        console.catch_up(&machine.vm, |_, _| {});
        let coverage = machine.take_coverage(program);
        let is_threaded = machine.vm.has_started_threads() || machine.vm.threads().alive().count() > 1;
        let contracts = contract_tallies(&machine.vm, program);
        let mut notes = match is_test && called.result.is_ok() {
            true => threads::notes(machine, *host, program).await.map_err(Halt::Error)?,
            false => threads::uncaught(&mut machine.vm, program),
        };
        notes.extend(contracts.iter().filter_map(|tally| tally.violation.clone()));
        notes.sort_by_key(|note| note.kind);
        if !called.returned {
            machine.vm.rollback(&before);
        }
        Ok(Step {
            result: called.result,
            output: abridged(console.output),
            coverage,
            steps: called.steps,
            undone: !called.returned,
            is_threaded,
            notes,
            contracts,
        })
    }

    fn record(
        &mut self,
        (class, name, member): (&TestClass, String, Option<&Member>),
        step: Step,
        set_up: &Coverage,
        alone: Option<Alone>,
    ) -> Result<(), Halt> {
        let is_strict = self.program.settings.threads == ThreadRules::Strict && step.result.is_ok();
        let overlooked = step.notes.first().filter(|note| is_strict && note.kind != ThreadNoteKind::Unjoined);
        let Setback { verdict, message, trace, location } = match overlooked.cloned() {
            Some(ThreadNote { message, location, .. }) => {
                Setback { location, ..Setback::new(Verdict::Failed, Some(message)) }
            }
            None => step.result.err().unwrap_or(Setback::new(Verdict::Passed, None)),
        };
        let first_line = || member.and_then(|it| self.program.line_of(&it.class.replace('.', "/"), it.line?));
        let result = TestResult {
            class: class.name.clone(),
            name,
            verdict,
            message,
            trace,
            location: location.or_else(first_line),
            output: step.output,
            steps: step.steps,
            threaded: step.is_threaded,
            overlooked: overlooked.is_some(),
            notes: step.notes,
            contracts: step.contracts,
        };
        let mut coverage = set_up.clone();
        coverage.extend(step.coverage);
        let executed = Executed { result, coverage, alone, was_cut_off: step.undone };
        let flow = self.observer.ended(&executed);
        self.executed.push(executed);
        if flow.is_break() { Err(Halt::Observer) } else { Ok(()) }
    }
}

fn setback_of(obstacle: &Obstacle) -> Setback {
    match obstacle {
        Obstacle::Skipped(reason) => Setback::new(Verdict::Skipped, reason.clone()),
        Obstacle::Broken(reason) => Setback::new(Verdict::Failed, Some(reason.clone())),
    }
}

/// A report keeps the start of each test's output.
fn abridged(mut output: Vec<Output>) -> Vec<Output> {
    const MOST_BYTES: usize = 64 << 10;
    let mut room = MOST_BYTES;
    output.retain_mut(|Output { text, .. }| {
        if text.len() > room && room > 0 {
            text.truncate(text.floor_char_boundary(room));
            text.push_str("\n(more output follows)\n");
        }
        let fits = room > 0;
        room = room.saturating_sub(text.len());
        fits
    });
    output
}
