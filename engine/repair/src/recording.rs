//! The statements that one run has entered, in their order, and its variables at any of them.

use std::rc::Rc;

use darn_runner::{Error, Execution, Host, Instrumentation, Machine, Program, Statement};
use darn_vm::{Local, MethodText, Objects, Probe, Ref, Stop, Tick, Value, Vm};
use rustc_hash::FxHashMap;

use crate::cases::Case;

/// A longer run is not recorded, and of any only the end is kept.
const MOST_STEPS: u64 = 40_000_000;
const MOST_EVENTS: usize = 150_000;
/// Of a run that would not end, so many steps are recorded.
const STEPS_OF_A_RUNAWAY: u64 = 400_000;
const SLICE: u64 = 400_000;
const MOST_ELEMENTS: u32 = 24;
const LONGEST_STRING: usize = 120;

pub struct Recording {
    execution: Execution,
    /// The VM's count of ticks at the first event.
    first_tick: u64,
    pub events: Vec<Event>,
}

pub struct Event {
    pub probe: Probe,
    pub thread: u32,
    pub point: Rc<Point>,
}

/// An instruction of the user's code.
pub struct Point {
    /// The internal name.
    pub class: Rc<str>,
    pub method: Rc<MethodText>,
    /// The one that began last, or else the method's first.
    pub statement: Statement,
    instruction: u32,
}

/// With its value as a check would have it, unless it is too large for that or is some other object.
pub struct Variable {
    pub name: String,
    pub literal: Option<String>,
}

impl Recording {
    /// `None` if the case cannot be run by itself, or takes too long.
    pub async fn of(
        machine: &mut Machine,
        host: &dyn Host,
        program: &Program,
        case: &Case,
    ) -> Result<Option<Self>, Error> {
        let is_brief = !case.is_threaded && (case.ran_away || case.steps <= MOST_STEPS);
        let steps = if case.ran_away { STEPS_OF_A_RUNAWAY } else { 2 * MOST_STEPS };
        let Some(entry) = case.entry.as_ref().filter(|_| is_brief) else { return Ok(None) };
        let execution = Execution::start(machine, program, entry, Instrumentation::Probes)?;
        let (mut first_tick, mut ticks, end) = (machine.vm.ticks(), Vec::new(), machine.limit(Some(steps)));
        let mut stop = Stop::Paused;
        while stop == Stop::Paused && machine.vm.steps() < end {
            machine.vm.begin_logging_ticks();
            stop = execution.run(machine, host, machine.limit(Some(SLICE))).await?;
            ticks.extend(machine.vm.end_logging_ticks());
            if ticks.len() > 2 * MOST_EVENTS {
                first_tick += ticks.drain(..ticks.len() - MOST_EVENTS).len() as u64;
            }
        }
        Ok(events(&machine.vm, program, &ticks).map(|events| Self { execution, first_tick, events }))
    }

    /// The local variables at an event, in the order of their declarations, and then the fields of `this`.
    pub async fn variables(
        &self,
        machine: &mut Machine,
        host: &dyn Host,
        event: usize,
    ) -> Result<Vec<Variable>, Error> {
        self.execution.restore(&mut machine.vm);
        machine.vm.stop_at_tick(Some(self.first_tick + event as u64));
        let stop = self.execution.run(machine, host, machine.limit(Some(2 * MOST_STEPS))).await?;
        let (vm, point) = (&machine.vm, &self.events[event].point);
        let Some(call) = vm.activations().next().filter(|_| stop == Stop::Tick) else { return Ok(Vec::new()) };
        let mut locals = Vec::from_iter(point.method.locals.iter().filter(|it| it.live.contains(&point.instruction)));
        locals.sort_by_key(|local| local.slot);
        let variable = |name: &str, value, descriptor| Variable {
            name: name.into(),
            literal: literal(vm.objects(), value, descriptor),
        };
        let value = |local: &Local| vm.local(call, local).map(|(value, _)| value);
        let mut variables =
            Vec::from_iter(locals.iter().filter_map(|it| Some(variable(&it.name, value(it)?, &it.descriptor))));
        if let Some(Value::Ref(this)) = locals.iter().find(|local| &*local.name == "this").and_then(|it| value(it)) {
            let fields = vm.objects().user_fields(this).into_iter();
            variables
                .extend(fields.map(|field| variable(&format!("this.{}", field.name), field.value, field.descriptor)));
        }
        Ok(variables)
    }
}

fn events(vm: &Vm, program: &Program, ticks: &[Tick]) -> Option<Vec<Event>> {
    let (mut classes, mut points) = (FxHashMap::<Rc<str>, Vec<Rc<MethodText>>>::default(), FxHashMap::default());
    let mut point = |address| {
        let code = vm.code_at(address)?;
        let class = program.class(&code.class)?;
        let read = || MethodText::read_all(class.bytes.clone()).into_iter().map(Rc::new).collect();
        let methods = classes.entry(code.class.clone()).or_insert_with(read);
        let method = methods.iter().find(|it| it.name == code.method && it.descriptor == code.descriptor)?.clone();
        let begun = method.statements.partition_point(|(start, _)| *start <= code.instruction);
        let statement = Statement { file: class.file, span: method.statements.get(begun.saturating_sub(1))?.1 };
        Some(Rc::new(Point { class: code.class, method, statement, instruction: code.instruction }))
    };
    let event = |&Tick { probe, thread, address, .. }: &Tick| {
        Some(Event { probe, thread, point: points.entry(address).or_insert_with(|| point(address)).clone()? })
    };
    ticks.iter().map(event).collect()
}

fn literal(objects: Objects, value: Value, descriptor: &str) -> Option<String> {
    Some(match (value, descriptor) {
        (Value::Int(n), "Z") => (n != 0).to_string(),
        (Value::Int(n), "C") => format!("'{}'", char::from_u32(n as u32).filter(char::is_ascii_alphanumeric)?),
        (Value::Int(n), _) => n.to_string(),
        (Value::Long(n), _) => format!("{n}L"),
        (Value::Float(n), _) => format!("{:?}f", Some(n).filter(|n| n.is_finite())?),
        (Value::Double(n), _) => format!("{:?}", Some(n).filter(|n| n.is_finite())?),
        (Value::Ref(object), _) if object.is_null() => "null".into(),
        (Value::Ref(object), _) => match objects.class_name(object)? {
            "java/lang/String" => darn_checks::quoted(&objects.string(object).filter(|it| it.len() <= LONGEST_STRING)?),
            class @ ("java/lang/Integer" | "java/lang/Long" | "java/lang/Double") => {
                literal(objects, objects.field(object, class, "value")?, "")?
            }
            class @ "java/util/ArrayList" => {
                match (objects.field(object, class, "elementData")?, objects.field(object, class, "size")?) {
                    (Value::Ref(array), Value::Int(size)) => list(objects, array, size as u32, "")?,
                    _ => return None,
                }
            }
            class => list(objects, object, objects.array_length(object)?, class.strip_prefix('[')?)?,
        },
    })
}

fn list(objects: Objects, array: Ref, length: u32, descriptor: &str) -> Option<String> {
    // A list that may hold lists may hold itself.
    let is_flat = |value: &Value| match value {
        Value::Ref(it) if !descriptor.starts_with('[') => {
            objects.class_name(*it).is_none_or(|class| class.starts_with("java/lang/"))
        }
        _ => true,
    };
    let element = |at| literal(objects, objects.array_element(array, at).filter(is_flat)?, descriptor);
    let elements = (length <= MOST_ELEMENTS).then(|| (0..length).map(element).collect::<Option<Vec<_>>>())??;
    Some(format!("[{}]", elements.join(", ")))
}
