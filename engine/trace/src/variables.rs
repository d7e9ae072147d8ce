//! The variables of one call, and the objects that they lead to.

use std::collections::VecDeque;
use std::rc::Rc;

use darn_protocol::{Object, Variable, distinct_names};
use darn_runner::Error;
use darn_vm::{Activation, Probe, Value, Vm};

use crate::code::{Code, Method, simple_name};
use crate::head::Mark;
use crate::replay::Replay;
use crate::values::{Inspector, Named, PAGE, Shape};

/// What a diagram has room for.
const MOST_OBJECTS: usize = 60;
const DIAGRAM_PARTS: u32 = 32;

/// A call in progress, where the VM stands.
#[derive(Clone)]
pub struct Site {
    pub activation: Activation,
    pub method: Rc<Method>,
    pub instruction: u32,
}

impl Site {
    /// Innermost first.
    pub fn all<'a>(code: &'a mut Code, vm: &'a Vm) -> impl Iterator<Item = Self> {
        vm.activations().filter_map(|activation| {
            let (method, instruction) = code.method_at(vm, activation.address)?;
            Some(Self { activation, method, instruction })
        })
    }

    /// Parameters first, and the rest as they were declared.
    pub fn locals(&self, vm: &Vm) -> Vec<Named> {
        let locals = self.method.locals_at(self.instruction).filter_map(|local| {
            let (value, spot) = vm.local(self.activation, local)?;
            Some(Named::new(&*local.name, value, &local.descriptor, Some(spot)))
        });
        locals.collect()
    }

    /// The static fields of its class and of those around it, with their plain names.
    pub fn statics(&self, vm: &Vm) -> Vec<(String, Named)> {
        let classes = std::iter::successors(Some(&*self.method.class), |class| Some(class.rsplit_once('$')?.0));
        let fields =
            |class| vm.objects().user_statics(class).into_iter().map(move |it| (simple_name(class), it.into()));
        classes.flat_map(fields).collect()
    }

    /// What the call is about to return or throw, if it is the innermost and at such a probe.
    pub fn leaving(&self, vm: &Vm, probe: Probe) -> Option<Named> {
        let (value, spot) = vm.leaving()?;
        match probe {
            Probe::Return => Some(Named::new("returns", value, self.method.result(), spot)),
            Probe::Catch => Some(Named::new("catches", value, "L", spot)),
            Probe::Escape => Some(Named::new("throws", value, "L", spot)),
            Probe::Entry | Probe::Statement | Probe::Resume => None,
        }
    }

    /// All that a view lists.
    pub fn roots(&self, vm: &Vm, probe: Option<Probe>) -> Vec<Named> {
        let statics =
            self.statics(vm).into_iter().map(|(class, it)| Named { name: format!("{class}.{}", it.name), ..it });
        let leaving = probe.and_then(|probe| self.leaving(vm, probe));
        leaving.into_iter().chain(self.telling_locals(vm)).chain(statics).collect()
    }

    /// An entry point's empty arguments are noise.
    pub fn telling_locals(&self, vm: &Vm) -> Vec<Named> {
        let is_noise = |local: &Named| {
            let is_empty = local.reference().is_some_and(|array| vm.objects().array_length(array) == Some(0));
            is_empty && *self.method.text.name == *"main" && self.method.locals_at(0).any(|it| *it.name == local.name)
        };
        self.locals(vm).into_iter().filter(|local| !is_noise(local)).collect()
    }

    /// The local variables apart from `this`, and then the fields that need no qualifier.
    pub fn nameable(&self, vm: &Vm) -> Vec<Named> {
        let (this, locals): (Vec<_>, Vec<_>) = self.locals(vm).into_iter().partition(|it| it.name == "this");
        let fields = this.iter().filter_map(Named::reference).flat_map(|this| vm.objects().user_fields(this));
        locals.into_iter().chain(fields.map(Named::from)).chain(self.statics(vm).into_iter().map(|it| it.1)).collect()
    }
}

/// Looks at the state of a mark, and leaves the VM there.
pub async fn inspect<T>(
    replay: &mut Replay<'_>,
    mark: &Mark,
    mut look: impl FnMut(&mut Inspector, &mut Code) -> T,
) -> Result<T, Error> {
    let inspect = |vm: &mut Vm| {
        mark.restore(vm);
        let mut inspector = Inspector::new(vm);
        let seen = look(&mut inspector, &mut replay.recording.code);
        let missing = inspector.missing;
        mark.restore(vm);
        missing.map_or(Ok(seen), Err)
    };
    replay.machine.query(replay.host, inspect).await
}

/// The value that some names lead to.
pub fn follow(inspector: &mut Inspector, roots: &[Named], path: &[String], most: u32) -> Option<Named> {
    let (first, rest) = path.split_first()?;
    let find = |values: &[Named], wanted: &String| {
        let position = distinct_names(values.iter().map(|value| &*value.name)).position(|name| name == *wanted);
        position.map(|position| values[position].clone())
    };
    rest.iter().try_fold(find(roots, first)?, |value, name| {
        let Shape::Parts(parts) = &*inspector.shape(value.reference()?, most) else { return None };
        find(&parts.first, name)
    })
}

pub fn variable(inspector: &mut Inspector, value: &Named) -> Variable {
    let object = value.reference().filter(|&object| matches!(*inspector.shape(object, 0), Shape::Parts(_)));
    let object = object.or_else(|| inspector.identify(value.reference()?));
    Variable {
        name: value.name.clone(),
        text: inspector.text(value),
        object: object.map(|object| object.number()),
        is_drawable: value.reference().is_some_and(|object| darn_graphics::is_drawable(inspector.vm, object)),
        ..Variable::default()
    }
}

/// The objects that are expanded, and `this`; for a diagram, all others that are near too.
pub fn objects(inspector: &mut Inspector, roots: &[Named], expanded: &[Vec<String>], for_diagram: bool) -> Vec<Object> {
    let pages = |path: &Vec<String>| expanded.iter().filter(|other| *other == path).count().max(1) as u32;
    let most = PAGE * expanded.iter().map(pages).max().unwrap_or(1);
    let this = vec!["this".to_owned()];
    let paths = expanded.iter().chain([&this]);
    let mut pending: VecDeque<(Value, u32)> =
        paths.filter_map(|path| Some((follow(inspector, roots, path, most)?.value, PAGE * pages(path)))).collect();
    let room = pending.len() + MOST_OBJECTS;
    pending.extend(roots.iter().filter(|_| for_diagram).map(|root| (root.value, DIAGRAM_PARTS)));

    let mut found: Vec<Object> = Vec::new();
    while let Some((value, most)) = pending.pop_front().filter(|_| found.len() < room) {
        let Value::Ref(object) = value else { continue };
        if object.is_null() || found.iter().any(|known| known.id == object.number()) {
            continue;
        }
        if let Shape::Parts(parts) = &*inspector.shape(object, most) {
            let first = &parts.first[..parts.first.len().min(most as usize)];
            pending.extend(first.iter().filter(|_| for_diagram).map(|part| (part.value, DIAGRAM_PARTS)));
            let shown = first.iter().map(|part| variable(inspector, part)).collect();
            let (id, class) = (object.number(), parts.class.clone());
            found.push(Object { id, class, kind: parts.kind, parts: shown, size: parts.size, markers: Vec::new() });
        }
    }
    found
}

pub fn mark_changes(now: &mut [Variable], before: &[Variable]) {
    for (position, variable) in now.iter_mut().enumerate() {
        let in_place = before.get(position).filter(|old| old.name == variable.name);
        let old = in_place.or_else(|| before.iter().find(|old| old.name == variable.name));
        variable.is_changed = old.is_none_or(|old| (&old.text, old.object) != (&variable.text, variable.object));
    }
}
