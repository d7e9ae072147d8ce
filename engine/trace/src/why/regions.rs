//! What each branch of the user's code decides, the effects of its calls included.

use std::collections::BTreeSet;
use std::rc::Rc;

use darn_runner::Program;
use darn_vm::{Bytecode, Effects, Storage};
use rustc_hash::FxHashMap;

use crate::code::Method;

/// In a larger program, a call is taken to go to the class that it names, and to no other.
const FEW_CLASSES: usize = 300;
/// How the names start of those methods of the library that change a collection, an array or a builder.
const CHANGERS: [&str; 22] = [
    "add",
    "append",
    "arraycopy",
    "clear",
    "compute",
    "delete",
    "fill",
    "insert",
    "merge",
    "offer",
    "poll",
    "pop",
    "push",
    "put",
    "remove",
    "replace",
    "retain",
    "reverse",
    "set",
    "shuffle",
    "sort",
    "swap",
];

pub struct Region {
    /// For each instruction, whether the branch decides if it runs.
    pub governs: Vec<bool>,
    pub effects: Effects,
}

#[derive(Default)]
pub struct Regions {
    classes: FxHashMap<String, Rc<[Bytecode]>>,
    known: FxHashMap<(*const Method, u32), Rc<Region>>,
}

impl Regions {
    /// Asks about the instructions of a method.
    pub fn with_bytecode<T>(
        &mut self,
        program: &Program,
        method: &Method,
        ask: impl FnOnce(&Bytecode) -> T,
    ) -> Option<T> {
        let is_it = |it: &&Bytecode| it.name == method.text.name && it.descriptor == method.text.descriptor;
        self.class(program, &method.class).iter().find(is_it).map(ask)
    }

    pub fn of(&mut self, program: &Program, method: &Rc<Method>, branch: u32) -> Rc<Region> {
        if let Some(known) = self.known.get(&(Rc::as_ptr(method), branch)) {
            return known.clone();
        }
        let analyse = |bytecode: &Bytecode| {
            let governs = bytecode.region(branch);
            (bytecode.effects(|at| governs[at]), governs)
        };
        let (mut effects, governs) = self.with_bytecode(program, method, analyse).unwrap_or_default();
        self.add_calls(program, &mut effects);
        self.known.entry((Rc::as_ptr(method), branch)).or_insert(Rc::new(Region { governs, effects })).clone()
    }

    fn add_calls(&mut self, program: &Program, effects: &mut Effects) {
        let (mut open, mut seen) = (Vec::from_iter(effects.calls.clone()), BTreeSet::new());
        let is_small = program.classes().nth(FEW_CLASSES).is_none();
        while let Some(call) = open.pop() {
            let [class, name, descriptor] = &call;
            if !seen.insert(call.clone()) {
                continue;
            } else if program.class(class).is_none() && changes_contents(class, name) {
                effects.storage.insert(Storage::Contents);
            }
            let may_receive = |other: &str| other == &**class || is_small && !name.starts_with('<');
            for receiver in program.classes().filter(|it| may_receive(&it.name)) {
                let methods = self.class(program, &receiver.name);
                for callee in methods.iter().filter(|it| it.name == *name && it.descriptor == *descriptor) {
                    let Effects { storage, calls, .. } = callee.effects(|_| true);
                    effects.storage.extend(storage);
                    open.extend(calls);
                }
            }
        }
    }

    fn class(&mut self, program: &Program, name: &str) -> Rc<[Bytecode]> {
        let read = || program.class(name).map(|it| Bytecode::read_all(it.bytes.clone())).unwrap_or_default().into();
        self.classes.entry(name.into()).or_insert_with(read).clone()
    }
}

fn changes_contents(class: &str, method: &str) -> bool {
    let holds_contents =
        class.starts_with("java/util/") || class.starts_with("java/lang/StringBu") || class == "java/lang/System";
    holds_contents && CHANGERS.iter().any(|start| method.starts_with(start))
}
