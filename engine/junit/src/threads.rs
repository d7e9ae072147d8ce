//! What a test's other threads did wrong, by the rules of Concutest's ConcJUnit. JUnit itself sees none of this.

use darn_protocol::{ThreadNote, ThreadNoteKind};
use darn_runner::{Error, Host, Machine, Program};
use darn_vm::Vm;

const EVENT_THREAD: &str = "darn/junit/EventThread";
/// Pending events may never end.
const DRAINING_BUDGET: u64 = 20_000_000;
const MOST_NAMED: usize = 3;

/// The exceptions that have ended threads in the current call.
pub fn uncaught(vm: &mut Vm, program: &Program) -> Vec<ThreadNote> {
    let threads = vm.threads();
    let notes = threads.uncaught().iter().map(|thrown| {
        let detail = thrown.message.as_ref().map(|message| format!(": {message}")).unwrap_or_default();
        let message = format!("Exception in thread \"{}\" {}{detail}", thrown.thread, thrown.class);
        ThreadNote { kind: ThreadNoteKind::Uncaught, message, location: program.innermost_line(&thrown.stack) }
    });
    notes.take(MOST_NAMED).collect()
}

/// The notes on a test that has just returned, the gravest first. This uses up the VM's counts of coverage.
pub async fn notes(machine: &mut Machine, host: &dyn Host, program: &Program) -> Result<Vec<ThreadNote>, Error> {
    let mut notes = uncaught(&mut machine.vm, program);
    let running = unjoined(&mut machine.vm, program, ThreadNoteKind::LeftRunning);
    if running.is_none() && has_pending_events(machine, host).await? {
        let message = "The event thread still had work to do when the test ended.".into();
        notes.push(ThreadNote { kind: ThreadNoteKind::EventsPending, message, location: None });
    }
    notes.extend(running);
    notes.extend(unjoined(&mut machine.vm, program, ThreadNoteKind::Unjoined));
    Ok(notes)
}

fn unjoined(vm: &mut Vm, program: &Program, kind: ThreadNoteKind) -> Option<ThreadNote> {
    let (threads, is_running) = (vm.threads(), kind == ThreadNoteKind::LeftRunning);
    let started: Vec<_> = threads.unjoined().iter().filter(|it| threads.is_alive(it.id) == is_running).collect();
    let frame = started.first()?.place.and_then(|place| threads.frame(place));
    let mut names: Vec<_> = started.iter().take(MOST_NAMED).map(|thread| format!("\"{}\"", thread.name)).collect();
    names.extend((started.len() > MOST_NAMED).then(|| "others".into()));
    let (subject, was) = if started.len() == 1 { ("Thread", "was") } else { ("Threads", "were") };
    let message = match is_running {
        true => format!("{subject} {} {was} still running when the test ended.", names.join(", ")),
        false => format!("{subject} {} ended in time by luck, and {was} never joined.", names.join(", ")),
    };
    Some(ThreadNote { kind, message, location: program.innermost_line(frame.as_slice()) })
}

/// Whether the event thread would go on to run the user's code. Swing's own repainting does not count.
async fn has_pending_events(machine: &mut Machine, host: &dyn Host) -> Result<bool, Error> {
    let threads = machine.vm.threads();
    if !threads.alive().filter_map(|thread| threads.name(thread)).any(|name| name.starts_with("AWT-EventQueue-")) {
        return Ok(false);
    }
    let before = machine.vm.checkpoint();
    machine.vm.take_coverage();
    machine.vm.start_call(EVENT_THREAD, "drain", &[]);
    machine.run(host, machine.limit(Some(DRAINING_BUDGET))).await?;
    let has_run = !machine.vm.take_coverage().is_empty();
    machine.vm.rollback(&before);
    Ok(has_run)
}
