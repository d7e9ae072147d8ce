//! Reads what the checker of thread contracts, `darn.contracts.Checker`, has counted.

use darn_protocol::{ContractTally, ThreadNote, ThreadNoteKind};
use darn_vm::{Objects, Ref, Value, Vm};

use crate::Program;

const TALLY: &str = "darn/contracts/Tally";

/// The contracts that have been checked in this program or test, in the order that they first were.
pub fn contract_tallies(vm: &Vm, program: &Program) -> Vec<ContractTally> {
    if program.guards.is_empty() {
        return Vec::new();
    }
    let objects = vm.objects();
    let last = reference(objects.static_field("darn/contracts/Checker", "last"));
    let all = std::iter::successors(last, |&tally| reference(objects.field(tally, TALLY, "previous")));
    let mut tallies: Vec<_> = all.filter_map(|tally| read(objects, program, tally)).collect();
    tallies.reverse();
    tallies
}

fn reference(value: Option<Value>) -> Option<Ref> {
    if let Some(Value::Ref(object)) = value { Some(object).filter(|object| !object.is_null()) } else { None }
}

fn read(objects: Objects, program: &Program, tally: Ref) -> Option<ContractTally> {
    let field = |name| objects.field(tally, TALLY, name);
    let count = |name| if let Some(Value::Long(count)) = field(name) { Some(count as u64) } else { None };
    let violation = reference(field("witness")).and_then(|witness| {
        let location = program.innermost_line(&objects.stack_trace(witness)?);
        let message = objects.string(reference(field("complaint"))?)?;
        Some(ThreadNote { kind: ThreadNoteKind::BrokenContract, message, location })
    });
    let method = objects.string(reference(field("method"))?)?;
    Some(ContractTally { method, passes: count("passes")?, violations: count("violations")?, violation })
}
