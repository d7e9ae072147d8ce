//! The furthest point that a run has reached, and taking it a slice further.

use darn_protocol::{Cutoff, Output, RunReport, Stream};
use darn_runner::{Console, EntryPoint, Error, Execution, Host, Instrumentation, Machine, Program, Watchdog};
use darn_vm::{Stop, Tick, Vm};

/// A point of the run, by the VM's count of ticks. Any tick from this one on can be reached.
#[derive(Clone)]
pub struct Mark {
    pub ticks: u64,
    pub execution: Execution,
}

impl Mark {
    /// The same run, at the point to which the VM has taken it.
    pub fn advanced(&self, vm: &mut Vm) -> Self {
        Self { ticks: vm.ticks(), execution: self.execution.advanced(vm) }
    }

    pub fn restore(&self, vm: &mut Vm) {
        self.execution.restore(vm);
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
    pub watchdog: Watchdog,
}

/// What a run did next. The VM stands at its end.
pub struct Slice {
    pub stop: Stop,
    pub ticks: Vec<Tick>,
    /// Why the run is to go no further, though it could.
    pub cutoff: Option<Cutoff>,
    watchdog: Watchdog,
}

impl Head {
    pub fn start(machine: &mut Machine, program: &Program, entry: &EntryPoint) -> Result<Self, Error> {
        let execution = Execution::start(machine, program, entry, Instrumentation::Probes)?;
        let (console, watchdog) = (Console::following(&machine.vm), execution.watchdog(&machine.vm));
        Ok(Self { mark: Mark { ticks: machine.vm.ticks(), execution }, console, echoes: Vec::new(), watchdog })
    }

    /// Runs a slice without moving the head. It ends early when the budget is used up, or at the tick `until`.
    pub async fn run(&self, machine: &mut Machine, host: &dyn Host, until: Option<u64>) -> Result<Slice, Error> {
        self.mark.restore(&mut machine.vm);
        machine.vm.stop_at_tick(until);
        machine.vm.begin_logging_ticks();
        let slice = self.advance(machine, host).await?;
        Ok(Slice { ticks: machine.vm.end_logging_ticks(), ..slice })
    }

    /// As [`run`](Self::run), but keeps no ticks.
    pub async fn run_unseen(&self, machine: &mut Machine, host: &dyn Host) -> Result<Slice, Error> {
        self.mark.restore(&mut machine.vm);
        self.advance(machine, host).await
    }

    async fn advance(&self, machine: &mut Machine, host: &dyn Host) -> Result<Slice, Error> {
        let (mut watchdog, budget) = (self.watchdog, self.mark.execution.budget());
        let stop = machine.advance(host, watchdog.limit(budget)).await?;
        let cutoff = if stop == Stop::Paused { watchdog.check(machine, host, budget).await? } else { None };
        Ok(Slice { stop, ticks: Vec::new(), cutoff, watchdog })
    }

    /// Moves the head to the end of the slice that has just run, and tells whether the run can go on.
    pub fn pass(&mut self, vm: &mut Vm, slice: &Slice, mut hear: impl FnMut(&Output)) -> bool {
        self.watchdog = slice.watchdog;
        self.console.catch_up(vm, &mut hear);
        let goes_on = match slice.stop {
            Stop::Paused => slice.cutoff.is_none(),
            Stop::Tick | Stop::Entering => true,
            Stop::NeedsInput => self.mark.execution.type_line(vm).is_some_and(|line| {
                let echo = Output { stream: Stream::In, text: line.to_string() };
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
        self.mark = self.mark.advanced(vm);
        goes_on
    }

    pub fn report(&self, vm: &Vm, slice: &Slice) -> RunReport {
        self.mark.execution.report(vm, &slice.stop, slice.cutoff, self.console.output.clone())
    }

    /// The bytes of the console, input included, at a tick by which so much had been printed.
    pub fn console_bytes(&self, tick: u64, printed: u32) -> u32 {
        printed + self.echoes.iter().take_while(|echo| echo.ticks <= tick).map(|echo| echo.length).sum::<u32>()
    }
}
