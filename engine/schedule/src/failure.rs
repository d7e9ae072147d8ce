//! What counts as the failure of a run under some schedule.

use darn_protocol::{Cutoff, Ending, Failure, FailureKind};
use darn_runner::{EntryPoint, Error, Execution, Host, Machine, TestInvocation, contract_tallies, ending_of};
use darn_vm::Stop;

/// Whether a run that has not failed has done all that it was to do.
pub fn has_finished(execution: &Execution, stop: &Stop) -> bool {
    if execution.entry().runs_main() { *stop != Stop::NeedsInput } else { TestInvocation::has_passed(stop) }
}

/// What has gone wrong in a run that goes no further than `stop`. `cutoff` says why, if that is a pause.
pub async fn failure(
    execution: &Execution,
    machine: &mut Machine,
    host: &dyn Host,
    stop: &Stop,
    cutoff: Cutoff,
) -> Result<Option<Failure>, Error> {
    let (program, is_main) = (execution.program(), execution.entry().runs_main());
    let failure = |kind, message, location| Ok(Some(Failure { kind, message, location, waits: Vec::new() }));
    if let Some(note) = darn_junit::uncaught(&mut machine.vm, program).into_iter().next() {
        return failure(FailureKind::Exception, note.message, note.location);
    }
    if let Some(note) = contract_tallies(&machine.vm, program).into_iter().find_map(|tally| tally.violation) {
        return failure(FailureKind::BrokenContract, note.message, note.location);
    }
    let (kind, message) = match ending_of(stop) {
        ending @ Ending::Deadlocked => return failure(FailureKind::Deadlock, ending.to_string(), None),
        Ending::Unfinished(_) => (FailureKind::Unfinished, cutoff.to_string()),
        ending @ Ending::TooMuchOutput => (FailureKind::Unfinished, ending.to_string()),
        _ if matches!(execution.entry(), EntryPoint::Call(_)) && matches!(stop, Stop::Returned(_)) => {
            if TestInvocation::has_passed(stop) {
                return Ok(None);
            }
            (FailureKind::Test, "The call does not give what its check says.".into())
        }
        _ if !is_main && matches!(stop, Stop::Returned(_)) => {
            return match darn_junit::failure(machine, host, program, stop).await? {
                Some((message, location)) => failure(FailureKind::Test, message, location),
                None => Ok(None),
            };
        }
        Ending::Exited { status: 0 } | Ending::WaitingForInput | Ending::WaitingInWindow | Ending::Animating
            if is_main =>
        {
            return Ok(None);
        }
        ending => (FailureKind::Stopped, ending.to_string()),
    };
    failure(kind, message, program.innermost_line(&machine.vm.stack_trace()))
}
