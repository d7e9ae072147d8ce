//! The values that each variable is given in a short run.

use std::collections::BTreeMap;

use darn_classlib::readings::Role;
use darn_runner::{EntryPoint, Error, Execution, Host, Instrumentation, Machine, Program};
use darn_vm::{Stop, Value};

use crate::code::{Code, words};
use crate::values::primitive;

const MOST_STEPS: u64 = 2_000_000;
const MOST_READOUTS: usize = 3000;

/// By the name of a method and that of a variable. What is stored in an object or an array counts for the variable that
/// leads to it. Only numbers, characters, truth values and strings are noted.
pub type Histories = BTreeMap<(String, String), Vec<String>>;

pub async fn histories(
    machine: &mut Machine,
    host: &dyn Host,
    program: &Program,
    entry: &EntryPoint,
) -> Result<Histories, Error> {
    let execution = Execution::start(machine, program, entry, Instrumentation::Probes)?;
    let (mut code, limit, mut histories) =
        (Code::new(program.clone().into()), machine.limit(Some(MOST_STEPS)), Histories::new());
    for _ in 0..MOST_READOUTS {
        machine.vm.stop_at_readout();
        if execution.run(machine, host, limit).await? != Stop::Readout {
            break;
        }
        let vm = &machine.vm;
        let Some((method, _)) = vm.activations().next().and_then(|call| code.method_at(vm, call.address)) else {
            continue;
        };
        for read in vm.read_out() {
            let Some(reading) = method.text.readings.get(read.number as usize).filter(|it| it.role == Role::Assigned)
            else {
                continue;
            };
            let value = match read.value {
                Value::Ref(object) => vm.objects().string(object),
                value => Some(primitive(value, reading.sort)),
            };
            if let Some((name, value)) =
                words(code.text(method.file, reading.span)).find(|word| *word != "this").zip(value)
            {
                histories.entry((method.text.name.to_string(), name.into())).or_default().push(value);
            }
        }
    }
    Ok(histories)
}
