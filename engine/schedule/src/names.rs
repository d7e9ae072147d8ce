//! What to call the threads, objects and places of one run.

use darn_protocol::{Access, Location, Race};
use darn_runner::Program;
use darn_vm::threads::{Place, ThreadId};
use darn_vm::{Ref, Vm};
use rustc_hash::FxHashMap;

use crate::order::{DataRace, Touch};
use crate::recording::Recording;

pub struct Names<'n> {
    program: &'n Program,
    objects: FxHashMap<Ref, String>,
    /// How many objects of each class have been given a number.
    numbers: FxHashMap<String, u32>,
}

impl<'n> Names<'n> {
    pub fn new(program: &'n Program) -> Self {
        Self { program, objects: FxHashMap::default(), numbers: FxHashMap::default() }
    }

    pub fn location(&self, vm: &mut Vm, place: Option<Place>) -> Option<Location> {
        let frame = vm.threads().frame(place?)?;
        self.program.line_of(&frame.class, frame.line?)
    }

    /// The static field that holds an object, or else its class and a number.
    pub fn object(&mut self, vm: &mut Vm, object: Ref) -> String {
        let name = self.objects.entry(object).or_insert_with(|| {
            vm.threads().expression_for(object, self.program.classes().map(|class| &*class.name)).unwrap_or_else(|| {
                let class = vm.objects().class_name(object).unwrap_or_default();
                let class = class.rsplit(['/', '$']).find(|part| part.parse::<u32>().is_err()).unwrap_or(class);
                let number = self.numbers.entry(class.into()).or_default();
                *number += 1;
                format!("{class} #{number}")
            })
        });
        name.clone()
    }

    pub fn race(&self, vm: &mut Vm, recording: &Recording, race: &DataRace) -> Race {
        let access = |touch: Touch| Access {
            thread: thread(recording, touch.thread),
            writes: touch.changes,
            location: self.location(vm, touch.plain),
        };
        let variable = race.label.split_once(' ').map_or(&*race.label, |(_, variable)| variable);
        Race { variable: variable.into(), accesses: race.touches.map(access) }
    }
}

/// What `getName` gave when the thread started.
pub fn thread(recording: &Recording, thread: ThreadId) -> String {
    recording.names.get(thread.0 as usize).map_or_else(|| format!("thread {}", thread.0), |name| name.to_string())
}
