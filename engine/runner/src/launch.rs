//! Runs `main`, with a console.

use darn_protocol::{Ending, Event, Location, Output, RunReport, Settings, Stream};
use darn_vm::{Stop, Vm};

use crate::{Console, Error, Host, Input, Machine, Program, ending_of, explain};

/// Gives a program the workspace's input as a person at a terminal would: a line each time that it asks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Typist {
    typed: usize,
}

impl Typist {
    /// Types the next line or ends the input, and says what was typed. `None` if there is nothing more as yet.
    pub fn answer<'s>(&mut self, vm: &mut Vm, settings: &'s Settings) -> Option<&'s str> {
        let line = settings.input[self.typed..].split_inclusive('\n').next();
        match line {
            Some(line) => vm.push_input(line.as_bytes()),
            None if settings.input_ended => vm.close_input(),
            None => return None,
        }
        self.typed += line.map_or(0, str::len);
        Some(line.unwrap_or_default())
    }
}

/// Runs the `main` of a program that has been loaded for it.
pub async fn run_main(
    machine: &mut Machine,
    host: &dyn Host,
    program: &Program,
    main: &str,
    budget: Option<u64>,
) -> Result<RunReport, Error> {
    let settings = &program.settings;
    let limit = machine.limit(budget);
    let mut console = Console::following(&machine.vm);
    let mut typist = Typist::default();
    machine.vm.start_main(&main.replace('.', "/"), &settings.arguments);
    let stop = loop {
        let stop = machine.advance(host, limit).await?;
        let vm = &mut machine.vm;
        console.catch_up(vm, |bytes, output| {
            host.write_output(output.stream, bytes);
            host.report(Event::Printed(output.clone()));
        });
        match stop {
            Stop::Paused if vm.steps() < limit => {}
            Stop::NeedsInput => match typist.answer(vm, settings) {
                Some(line) => {
                    let echo = Output { stream: Stream::In, text: line.into() };
                    host.report(Event::Printed(echo.clone()));
                    console.push(echo);
                }
                None => match host.read_input() {
                    Input::More(bytes) => vm.push_input(&bytes),
                    Input::Ended => vm.close_input(),
                    Input::NotYet => break stop,
                },
            },
            _ => break stop,
        }
    };
    let (ending, location) = conclusion(&machine.vm, program, &stop);
    let (steps, threaded) = (machine.vm.steps(), machine.vm.has_started_threads());
    let contracts = crate::contract_tallies(&machine.vm, program);
    Ok(RunReport { main: main.into(), output: console.output, ending, location, steps, threaded, contracts })
}

/// How a run of `main` ended with its last stop, and where in the user's code.
pub fn conclusion(vm: &Vm, program: &Program, stop: &Stop) -> (Ending, Option<Location>) {
    let (ending, stack) = match (stop, vm.uncaught()) {
        (Stop::Exited(1), Some(thrown)) => {
            (explain::uncaught(vm.objects(), thrown), vm.objects().stack_trace(thrown).unwrap_or_default())
        }
        (Stop::Exited(status), _) => (Ending::Exited { status: *status }, Vec::new()),
        _ => (ending_of(stop), vm.stack_trace()),
    };
    (ending, program.innermost_line(&stack))
}
