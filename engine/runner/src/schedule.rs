//! Hands the workspace's schedule to the VM, and says so if it no longer fits the program.

use darn_protocol::{Schedule, TurnStart};
use darn_vm::Vm;
use darn_vm::threads::{Move, Script, Turn};

use crate::Program;

pub fn script(schedule: &Schedule) -> Option<Script> {
    let turn = |turn: &darn_protocol::Turn| Turn {
        thread: turn.thread.as_str().into(),
        start: move_of(turn.start),
        until: turn.until.as_ref().map(|mark| (mark.event.as_str().into(), mark.count)),
    };
    let script = Script { subject: schedule.subject.clone(), turns: schedule.turns.iter().map(turn).collect() };
    (schedule.version == Schedule::VERSION).then_some(script)
}

pub fn move_of(start: TurnStart) -> Move {
    match start {
        TurnStart::Run => Move::Run,
        TurnStart::Wake => Move::Wake,
        TurnStart::Notify => Move::Notify,
    }
}

/// Why the call that has just ended, named `subject`, did not follow the schedule that is saved for it.
pub fn schedule_miss(vm: &mut Vm, program: &Program, subject: &str) -> Option<String> {
    let schedule = program.settings.schedule.as_ref().filter(|schedule| schedule.subject == subject)?;
    if schedule.version != Schedule::VERSION {
        return Some(format!("The saved schedule is of version {}, which this Darn cannot read.", schedule.version));
    }
    let index = vm.threads().unfollowed_turn()?;
    let turn = schedule.turns.get(index)?;
    Some(format!("The saved schedule no longer fits the program. Its turn {} cannot happen: {turn}.", index + 1))
}
