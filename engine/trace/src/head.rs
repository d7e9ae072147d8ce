//! The furthest point that a run has reached, and taking it a slice further.

use darn_junit::Alone;
use darn_protocol::{Output, RunReport, Stream};
use darn_runner::{Console, Error, Host, Machine, Mode, Program, Typist, conclusion};
use darn_vm::{Checkpoint, Stop, Tick, Vm};

/// What is traced.
#[derive(Clone)]
pub enum Subject {
    /// A class's `main`.
    Main(String),
    Test(String, Alone),
}

impl Subject {
    pub fn name(&self) -> &str {
        let (Self::Main(name) | Self::Test(name, _)) = self;
        name
    }
}

/// A state from which a run can go on.
#[derive(Clone)]
pub struct Mark {
    /// The VM's count. Any tick from this one on can be reached.
    pub ticks: u64,
    checkpoint: Checkpoint,
    typist: Typist,
}

impl Mark {
    pub fn new(vm: &mut Vm, typist: Typist) -> Self {
        Self { ticks: vm.ticks(), checkpoint: vm.checkpoint(), typist }
    }

    pub fn restore(&self, vm: &mut Vm) -> Typist {
        vm.rollback(&self.checkpoint);
        self.typist
    }
}

/// A line of input, as the console shows it.
#[derive(Clone, Copy)]
pub struct Echo {
    /// The VM's count when it was read.
    pub ticks: u64,
    /// The bytes of output before it.
    pub printed: u32,
    pub length: u32,
}

#[derive(Clone)]
pub struct Head {
    pub mark: Mark,
    pub console: Console,
    pub echoes: Vec<Echo>,
}

/// What a run did next. The VM stands at its end.
pub struct Slice {
    pub stop: Stop,
    pub ticks: Vec<Tick>,
    typist: Typist,
}

impl Head {
    pub fn start(machine: &mut Machine, program: &Program, subject: &Subject) -> Result<Self, Error> {
        match subject {
            Subject::Main(class) => {
                machine.load(program, Mode::TracedMain, false)?;
                machine.vm.start_main(&class.replace('.', "/"), &program.settings.arguments);
            }
            Subject::Test(_, alone) => {
                machine.load(program, Mode::TracedTest, false)?;
                alone.start(&mut machine.vm);
            }
        }
        let console = Console::following(&machine.vm);
        Ok(Self { mark: Mark::new(&mut machine.vm, Typist::default()), console, echoes: Vec::new() })
    }

    /// Runs a slice without moving the head. It ends early at the step count `limit`, or at the tick `until`.
    pub async fn run(
        &self,
        machine: &mut Machine,
        host: &dyn Host,
        limit: u64,
        until: Option<u64>,
    ) -> Result<Slice, Error> {
        let typist = self.mark.restore(&mut machine.vm);
        machine.vm.stop_at_tick(until);
        machine.vm.begin_logging_ticks();
        let stop = machine.advance(host, limit).await?;
        Ok(Slice { stop, ticks: machine.vm.end_logging_ticks(), typist })
    }

    /// As [`run`](Self::run), but keeps no ticks.
    pub async fn run_unseen(&self, machine: &mut Machine, host: &dyn Host, limit: u64) -> Result<Slice, Error> {
        let typist = self.mark.restore(&mut machine.vm);
        Ok(Slice { stop: machine.advance(host, limit).await?, ticks: Vec::new(), typist })
    }

    /// Moves the head to the end of the slice that has just run, and tells whether the run can go on.
    pub fn pass(
        &mut self,
        vm: &mut Vm,
        program: &Program,
        slice: &Slice,
        limit: u64,
        mut hear: impl FnMut(&Output),
    ) -> bool {
        let mut typist = slice.typist;
        self.console.catch_up(vm, |_, output| hear(output));
        let goes_on = match slice.stop {
            Stop::Paused => vm.steps() < limit,
            Stop::Tick | Stop::Entering => true,
            Stop::NeedsInput => typist.answer(vm, &program.settings).is_some_and(|line| {
                let echo = Output { stream: Stream::In, text: line.into() };
                hear(&echo);
                self.console.push(echo);
                self.echoes.push(Echo {
                    ticks: vm.ticks(),
                    printed: vm.output_len() as u32,
                    length: line.len() as u32,
                });
                true
            }),
            _ => false,
        };
        self.mark = Mark::new(vm, typist);
        goes_on
    }

    pub fn report(&self, vm: &Vm, program: &Program, subject: &Subject, stop: &Stop) -> RunReport {
        let (ending, location) = match subject {
            Subject::Main(_) => conclusion(vm, program, stop),
            Subject::Test(..) => Alone::conclusion(vm, program, stop),
        };
        RunReport {
            main: subject.name().into(),
            output: self.console.output.clone(),
            ending,
            location,
            steps: vm.steps(),
            threaded: vm.has_started_threads(),
            contracts: darn_runner::contract_tallies(vm, program),
        }
    }

    /// The bytes of the console, input included, at a tick by which so much had been printed.
    pub fn console_bytes(&self, tick: u64, printed: u32) -> u32 {
        printed + self.echoes.iter().take_while(|echo| echo.ticks <= tick).map(|echo| echo.length).sum::<u32>()
    }
}

/// The step count at which the run counts as unfinished.
pub fn limit(program: &Program, subject: &Subject) -> u64 {
    let budget = match subject {
        Subject::Main(_) => program.settings.main_budget,
        Subject::Test(..) => program.settings.test_budget,
    };
    budget.unwrap_or(u64::MAX)
}
