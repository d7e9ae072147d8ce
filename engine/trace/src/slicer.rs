//! Follows flows of data backwards, and keeps those writes that the user's own code shows.
//!
//! The result is a graph. Node 0 is the question, and node `n` is write `n - 1`.

use std::collections::{BTreeMap, BTreeSet};

use darn_vm::{Flow, Source, Spot, Target, Value, Vm};

use crate::code::{Code, Method};

const MOST_WRITES: usize = 40;

pub struct Write {
    /// Such as `total =`, to be followed by the value.
    pub label: String,
    /// With the descriptor of its type.
    pub value: Option<(Value, String)>,
    /// The VM's count just after it.
    pub ticks: u64,
    /// Whether it belongs to a call's entry or return, rather than to a statement.
    pub is_at_probe: bool,
}

/// A node that depends on whatever last wrote some spot.
#[derive(Clone, Copy)]
struct Waiter {
    node: usize,
    /// The library's store through which it does so. A collection moves its elements about, so only the first store
    /// of a value becomes a node: that is the one that the user asked for.
    store: Option<Flow>,
}

pub struct Slicer {
    waiting: BTreeMap<Spot, Vec<Waiter>>,
    pub writes: Vec<Write>,
    /// From a node to one that it was made from.
    edges: BTreeSet<(usize, usize)>,
}

impl Slicer {
    pub fn new(spots: Vec<Spot>) -> Self {
        let waiting = spots.into_iter().map(|spot| (spot, vec![Waiter { node: 0, store: None }])).collect();
        Self { waiting, writes: Vec::new(), edges: BTreeSet::new() }
    }

    pub fn is_full(&self) -> bool {
        self.writes.len() >= MOST_WRITES
    }

    pub fn is_done(&self) -> bool {
        self.waiting.is_empty() || self.is_full()
    }

    pub fn is_waiting(&self, node: usize) -> bool {
        self.waiting.values().flatten().any(|waiter| waiter.node == node)
    }

    pub fn inputs(&self, node: usize) -> Vec<u32> {
        self.edges.range((node, 0)..(node + 1, 0)).map(|&(_, input)| input as u32).collect()
    }

    /// Takes flows that come just before those that it has had.
    pub fn take(&mut self, code: &mut Code, vm: &Vm, flows: &[Flow]) {
        for flow in flows.iter().rev() {
            match flow.from {
                _ if self.is_full() => return,
                Source::Values(sources) => {
                    let Some(waiters) = self.waiting.remove(&flow.to) else { continue };
                    let waiters = self.pass(code, vm, flow, waiters, sources == [None; 2]);
                    sources.into_iter().flatten().for_each(|source| self.wait(source, &waiters));
                }
                Source::Range { from, length } => {
                    let range = flow.to..flow.to.plus(length).max(flow.to);
                    let hit: Vec<_> = self.waiting.extract_if(range, |_, _| true).collect();
                    match from {
                        Some(from) => hit.iter().for_each(|(spot, it)| self.wait(from.plus(spot.since(flow.to)), it)),
                        None if hit.is_empty() => {}
                        None => drop(self.pass(code, vm, flow, hit.into_iter().flat_map(|it| it.1).collect(), true)),
                    }
                }
            }
        }
    }

    fn wait(&mut self, spot: Spot, waiters: &[Waiter]) {
        let known = self.waiting.entry(spot).or_default();
        for waiter in waiters {
            if known.iter().all(|other| other.node != waiter.node) {
                known.push(*waiter);
            }
        }
    }

    /// Who waits for a write's sources, given who waited for it.
    fn pass(
        &mut self,
        code: &mut Code,
        vm: &Vm,
        flow: &Flow,
        mut waiters: Vec<Waiter>,
        is_origin: bool,
    ) -> Vec<Waiter> {
        let method = code.method_at(vm, flow.address);
        let is_store = method.is_none() && flow.to.is_shared() && !matches!(flow.from, Source::Range { .. });
        for waiter in &mut waiters {
            let ends = |store: &mut Flow| method.is_some() || is_origin || is_store && !store.has_value_of(flow);
            if let Some(store) = waiter.store.take_if(ends) {
                waiter.node = self.add_store(vm, &store, waiter.node);
            }
            if is_store {
                waiter.store = Some(*flow);
            }
        }
        let Some(write) =
            method.and_then(|(method, instruction)| name(code, &method, instruction, flow, vm.target_of(flow)?))
        else {
            return waiters;
        };
        self.writes.push(write);
        let node = self.writes.len();
        self.edges.extend(waiters.iter().map(|waiter| (waiter.node, node)));
        vec![Waiter { node, store: None }]
    }

    /// The node for a store that the library made on some statement's behalf, which `reader` depends on.
    fn add_store(&mut self, vm: &Vm, store: &Flow, reader: usize) -> usize {
        // What a statement has the library keep only for itself is no news.
        if reader > 0 && self.writes[reader - 1].ticks == store.ticks {
            return reader;
        }
        let (label, descriptor) = match vm.target_of(store) {
            Some(Target::Field { descriptor, .. }) => ("stored", Some(descriptor.to_string())),
            Some(Target::Element { descriptor, .. }) => ("stored", Some(descriptor.into())),
            _ => ("added to it", None),
        };
        let value = descriptor.map(|descriptor| (store.value(&descriptor), descriptor));
        let known =
            self.writes.iter().position(|it| (it.ticks, &it.value) == (store.ticks, &value) && it.label == label);
        let node = 1 + known.unwrap_or_else(|| {
            self.writes.push(Write { label: label.into(), value, ticks: store.ticks, is_at_probe: false });
            self.writes.len() - 1
        });
        self.edges.insert((reader, node));
        node
    }
}

/// `None` for a write that has no name in the source.
fn name(code: &Code, method: &Method, instruction: u32, flow: &Flow, target: Target) -> Option<Write> {
    let local = |slot, instruction| method.locals_at(instruction).find(|local| local.slot == slot);
    let is_at_probe = matches!(target, Target::Parameter { .. } | Target::Result);
    let (label, descriptor) = match target {
        Target::Parameter { slot } => local(slot, 0).map(|it| (format!("{} =", it.name), it.descriptor.to_string()))?,
        // A variable is live only after its first store, which may be fused with the instruction before that.
        Target::Register { slot } => {
            let local = local(slot, instruction + 1).or_else(|| local(slot, instruction + 2))?;
            (format!("{} =", local.name), local.descriptor.to_string())
        }
        Target::Field { name, descriptor } => (format!("{name} ="), descriptor.to_string()),
        Target::Element { index, descriptor } => {
            let statement = code.heading(method.file, method.statements[method.statement_at(instruction) as usize]);
            let target = statement.split('=').next().unwrap_or_default().trim_end_matches(|c| !"]".contains(c));
            let array = target.rsplit_once('[').map(|(array, _)| array).filter(|array| !array.contains([' ', '(']));
            (format!("{}[{index}] =", array.filter(|_| !target.ends_with("[]")).unwrap_or_default()), descriptor.into())
        }
        Target::Result => (format!("{} returned", method.title()), method.result().into()),
        Target::Allocation => {
            return Some(Write { label: "never set since new".into(), value: None, ticks: flow.ticks, is_at_probe });
        }
    };
    Some(Write { label, value: Some((flow.value(&descriptor), descriptor)), ticks: flow.ticks, is_at_probe })
}
