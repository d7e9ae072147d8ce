//! Follows flows backwards, and keeps those writes and conditions that the user's own code shows.
//!
//! This is a *relevant slice*: it has what the value was computed from, the conditions that let that run, and the
//! conditions and indices that could have made another write the last.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use darn_protocol::Bearing;
use darn_vm::{Caller, Flow, Source, Spot, Storage, Target, Vm};
use rustc_hash::FxHashMap;

use super::findings::{Finding, Findings, Subject};
use super::regions::{Region, Regions};
use super::waiting::{Waiter, Waiting};
use crate::code::{Code, Method};

/// Of the elements that a store has missed, so many are asked who waits for them.
const MOST_MISSED: usize = 8;

/// An instruction of the user's code.
type Place = (Rc<Method>, u32);
/// Nodes, each with the bearing that a condition would have through it.
type Dependents = BTreeSet<(usize, Bearing)>;

#[derive(Default)]
pub struct Slicer {
    pub findings: Findings,
    pub regions: Regions,
    waiting: Waiting,
    /// For each call, by their addresses: the instructions that wait for the branch which has let them run.
    governed: BTreeMap<Spot, BTreeMap<u32, Dependents>>,
    /// The instruction that the question is about, which waits for the branch that has let it run or kept it from that.
    awaited: Option<Place>,
    places: FxHashMap<u32, Option<Place>>,
}

/// What the slicer asks about the run.
struct Run<'r> {
    code: &'r mut Code,
    vm: &'r Vm,
}

impl Slicer {
    pub fn ask_about(&mut self, spot: Spot, storage: Storage) {
        self.waiting.add(spot, &[Waiter::new(0, Bearing::Value)], || storage);
    }

    pub fn ask_about_arrival(&mut self, method: Rc<Method>, instruction: u32) {
        self.awaited = Some((method, instruction));
    }

    pub fn is_full(&self) -> bool {
        self.findings.is_full()
    }

    pub fn is_done(&self) -> bool {
        self.waiting.is_empty() && self.governed.is_empty() && self.awaited.is_none()
    }

    pub fn is_waiting(&self, node: usize) -> bool {
        self.waiting.has(node)
    }

    /// Takes flows that come just before those that it has had.
    pub fn take(&mut self, code: &mut Code, vm: &Vm, flows: &[Flow]) {
        let run = &mut Run { code, vm };
        for flow in flows.iter().rev() {
            match flow.from {
                Source::Values(sources) => match self.waiting.take(flow.to) {
                    Some(waiters) => {
                        let waiters = self.pass(run, flow, waiters, sources == [None; 2]);
                        for source in sources.into_iter().flatten() {
                            self.waiting.add(source, &waiters, || vm.storage_of(flow));
                        }
                        self.follow_the_way(flow, &waiters);
                    }
                    None => self.note_miss(run, flow),
                },
                Source::Range { from, length } => self.pass_range(run, flow, from, length),
                Source::Branch(deciders) => self.pass_branch(run, flow, deciders),
                Source::Entry => {
                    let dependents = self.governed.remove(&flow.to).into_iter().flat_map(BTreeMap::into_values);
                    self.govern(flow.caller, dependents.flatten());
                }
            }
        }
    }

    fn place(&mut self, run: &mut Run, address: u32) -> Option<Place> {
        self.places.entry(address).or_insert_with(|| run.code.method_at(run.vm, address)).clone()
    }

    fn govern(&mut self, caller: Option<Caller>, dependents: impl Iterator<Item = (usize, Bearing)>) {
        let Some(Caller { call, address }) = caller else { return };
        for dependent in dependents {
            self.governed.entry(call).or_default().entry(address).or_default().insert(dependent);
        }
    }

    /// Waits for what has led the run to a flow, and the flow to its place.
    fn follow_the_way(&mut self, flow: &Flow, waiters: &[Waiter]) {
        if flow.via != [None; 2] {
            let indirect = Vec::from_iter(waiters.iter().map(|waiter| Waiter::new(waiter.node, Bearing::Indirect)));
            flow.via.into_iter().flatten().for_each(|spot| self.waiting.add(spot, &indirect, || Storage::Contents));
        }
        self.govern(flow.caller, waiters.iter().map(through_condition));
    }

    fn pass_range(&mut self, run: &mut Run, flow: &Flow, from: Option<Spot>, length: u32) {
        let mut cleared = Vec::new();
        let spots = Vec::from_iter(self.waiting.spots_in(flow.to..flow.to.plus(length).max(flow.to)));
        for (spot, waiters) in Vec::from_iter(spots.into_iter().filter_map(|it| Some((it, self.waiting.take(it)?)))) {
            match from {
                Some(from) => self.waiting.add(from.plus(spot.since(flow.to)), &waiters, || Storage::Contents),
                None => cleared.extend(waiters),
            }
        }
        if !cleared.is_empty() {
            let waiters = self.pass(run, flow, cleared, true);
            self.follow_the_way(flow, &waiters);
        }
    }

    /// Who waits for a write's sources, given who waited for it.
    fn pass(&mut self, run: &mut Run, flow: &Flow, mut waiters: Vec<Waiter>, is_origin: bool) -> Vec<Waiter> {
        let place = self.place(run, flow.address);
        let is_store = place.is_none() && flow.to.is_shared() && !matches!(flow.from, Source::Range { .. });
        for waiter in &mut waiters {
            let ends = |store: &mut Flow| place.is_some() || is_origin || is_store && !store.has_value_of(flow);
            if let Some(store) = waiter.store.take_if(ends) {
                *waiter = self.add_store(run, &store, *waiter);
            }
            if is_store {
                waiter.store = Some(*flow);
            }
        }
        let bearing = waiters.iter().map(|waiter| waiter.bearing).min().unwrap_or(Bearing::Indirect);
        match place.and_then(|place| self.add_write(run, flow, place, bearing)) {
            Some(node) => {
                waiters.iter().for_each(|waiter| self.findings.link(waiter.node, node));
                vec![Waiter::new(node, self.findings.bearing(node))]
            }
            None => waiters,
        }
    }

    /// `None` for a write that has no name in the source.
    fn add_write(&mut self, run: &mut Run, flow: &Flow, (method, at): Place, bearing: Bearing) -> Option<usize> {
        let target = run.vm.target_of(flow)?;
        let subject = Subject::of(run.code, &method, at, flow, &target)?;
        let (place, detail) = match target {
            // The line of the call has computed the argument.
            Target::Parameter { slot } => (flow.caller.and_then(|it| self.place(run, it.address)), 1 + u32::from(slot)),
            _ => (None, 0),
        };
        let place = place.or(Some((method, at)));
        Some(self.findings.add(Finding { subject, bearing, place, ticks: flow.ticks, repeats: 0 }, detail))
    }

    /// Who waits in place of `reader`, for a store that the library has made on some statement's behalf.
    fn add_store(&mut self, run: &mut Run, store: &Flow, reader: Waiter) -> Waiter {
        let is_then = |finding: &Finding| finding.ticks == store.ticks;
        // What a statement has the library keep only for itself is no news.
        if reader.node.checked_sub(1).is_some_and(|at| is_then(&self.findings.all()[at])) {
            return reader;
        }
        // Much of what the library stores is its own bookkeeping.
        let subject = match reader.bearing {
            Bearing::Value => Subject::stored(store, run.vm.target_of(store)),
            _ => Subject::Other("what this call changes"),
        };
        let known = self.findings.all().iter().position(|it| is_then(it) && it.subject.is_same(&subject));
        let Some(place) = store.caller.and_then(|it| self.place(run, it.address)) else { return reader };
        let finding = Finding { subject, bearing: reader.bearing, place: Some(place), ticks: store.ticks, repeats: 0 };
        let node = known.map_or_else(|| self.findings.add(finding, u32::MAX), |at| at + 1);
        self.findings.link(reader.node, node);
        Waiter::new(node, self.findings.bearing(node))
    }

    /// With another index, a store in an array would have been the write that someone waits for.
    fn note_miss(&mut self, run: &mut Run, flow: &Flow) {
        let missed = flow.alternatives().into_iter().flat_map(|range| self.waiting.spots_in(range).take(MOST_MISSED));
        let readers = Vec::from_iter(missed.flat_map(|spot| self.waiting.at(spot)).map(|waiter| waiter.node));
        if !readers.is_empty()
            && let Some(place) = self.place(run, flow.address)
            && let Some(node) = self.add_write(run, flow, place, Bearing::Indirect)
        {
            readers.into_iter().for_each(|reader| self.findings.link(reader, node));
            self.follow_the_way(flow, &[Waiter::new(node, Bearing::Indirect)]);
        }
    }

    fn pass_branch(&mut self, run: &mut Run, flow: &Flow, deciders: [Spot; 2]) {
        let Some((method, at)) = self.place(run, flow.address) else { return };
        let region = self.regions.of(&run.code.program, &method, at);
        let dependents = self.dependents(run, flow, &method, &region);
        let Some(bearing) = dependents.iter().map(|(_, bearing)| *bearing).min() else { return };
        let span = method.condition_at(at);
        let is_same_test =
            |it: &(u64, _, usize)| (it.0, Some(it.1)) == (flow.ticks, span) && self.findings.bearing(it.2) <= bearing;
        let node = self.findings.last_condition.filter(is_same_test).map(|it| it.2).unwrap_or_else(|| {
            let (subject, place) = (Subject::Condition, Some((method, at)));
            self.findings.add(Finding { subject, bearing, place, ticks: flow.ticks, repeats: 0 }, flow.outcome())
        });
        self.findings.last_condition = span.map(|span| (flow.ticks, span, node));
        dependents.into_iter().for_each(|(reader, _)| self.findings.link(reader, node));
        let waiter = Waiter::new(node, Bearing::Indirect);
        deciders.into_iter().for_each(|spot| self.waiting.add(spot, &[waiter], || Storage::Contents));
        // What has let a choice be made is a choice too.
        self.govern(flow.caller, [(node, bearing)].into_iter());
    }

    /// Those that a branch has let run, and those that it might have given another value.
    fn dependents(&mut self, run: &mut Run, flow: &Flow, method: &Rc<Method>, region: &Region) -> Dependents {
        let governs = |(own, at): &Place| Rc::ptr_eq(own, method) && region.governs.get(*at as usize) == Some(&true);
        let mut dependents =
            Dependents::from_iter(self.awaited.take_if(|it| governs(it)).map(|_| (0, Bearing::Choice)));
        if let Some(mut waiting) = self.governed.remove(&flow.to) {
            let decided = waiting.extract_if(.., |&address, _| self.place(run, address).is_some_and(|it| governs(&it)));
            dependents.extend(decided.flat_map(|(_, dependents)| dependents));
            self.governed.extend((!waiting.is_empty()).then_some((flow.to, waiting)));
        }
        let locals = region.effects.slots.iter().flat_map(|&slot| self.waiting.at(flow.local(slot)));
        dependents.extend(locals.map(through_condition));
        for storage in &region.effects.storage {
            // All arrays and collections count as one, so that is far from certain.
            let least = if *storage == Storage::Contents { Bearing::Indirect } else { Bearing::Choice };
            dependents.extend(self.waiting.for_storage(storage).map(|it| (it.node, it.bearing.max(least))));
        }
        dependents
    }
}

fn through_condition(waiter: &Waiter) -> (usize, Bearing) {
    (waiter.node, waiter.bearing.max(Bearing::Choice))
}
