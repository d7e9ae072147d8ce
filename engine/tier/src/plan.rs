//! Chooses the calls that are inlined in a hot method, the *root*, and in those that are inlined in it.

use std::collections::BTreeMap;

use darn_vm::tier::{ClassId, Hot, Method, MethodId, Op, Sort};

use crate::context::{LARGEST_FRAME, MOST_PROBES_IN_A_ROW};

/// In instructions.
const LARGEST_ROOT: usize = 3000;
/// A call that is no larger than it would be to make is always worth inlining.
const TINY: usize = 6;
/// A loop gains little by it, unless it is short.
const LARGEST_WITH_LOOP: usize = 40;
const MOST_LEVELS: u32 = 10;
/// A virtual call that has met more classes only looks its method up.
const MOST_RECEIVERS: usize = 5;
/// Guesses of how often a call is made, for each time that its method is.
const IN_A_LOOP: f32 = 8.0;
const ELSEWHERE: f32 = 0.8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// A module for the library then holds nothing of the user's, so that it outlives edits.
    Quick,
    Thorough,
}

impl Effort {
    /// In instructions: the most of one callee, and of all.
    fn room(self) -> (usize, usize) {
        match self {
            Self::Quick => (30, 150),
            Self::Thorough => (160, 1400),
        }
    }
}

/// The root, or a method at one of the places where it is inlined.
pub struct Body<'h> {
    pub method: Method<'h>,
    /// The root's is zero.
    pub level: u32,
    /// Of its frame from the root's, in registers.
    pub base: u32,
    /// By offset.
    pub calls: BTreeMap<usize, Callees>,
    parent: usize,
}

pub struct Callees {
    pub result: Option<Sort>,
    /// The one that the call names, or for a virtual call those that it tests for.
    pub targets: Vec<Target>,
}

pub struct Target {
    /// Of the receiver of a virtual call.
    pub class: Option<ClassId>,
    pub method: MethodId,
    /// If it is inlined.
    pub body: Option<usize>,
}

struct Candidate<'h> {
    method: Method<'h>,
    /// The body, the offset in it, and the position among the call's targets.
    place: (usize, usize, usize),
    frequency: f32,
    has_transient_receiver: bool,
}

impl Candidate<'_> {
    fn worth(&self) -> f32 {
        self.frequency / self.method.ops.len().saturating_sub(TINY).max(1) as f32
    }
}

pub struct Plan<'h> {
    pub hot: &'h Hot<'h>,
    /// The root is the first.
    pub bodies: Vec<Body<'h>>,
    pub is_transient: bool,
}

impl<'h> Plan<'h> {
    /// `None` if the method is not fit for it.
    pub fn of(hot: &'h Hot<'h>, root: MethodId, effort: Effort) -> Option<Self> {
        let root = hot.method(root).filter(|root| is_fit(root) && root.ops.len() <= LARGEST_ROOT)?;
        let mut plan = Self { hot, bodies: Vec::new(), is_transient: root.is_transient };
        let may_be_transient = plan.is_transient || effort == Effort::Thorough;
        let (largest, mut room) = effort.room();
        let mut candidates = plan.add(root, None, 1.0);
        while let Some(best) =
            (0..candidates.len()).max_by(|&a, &b| candidates[a].worth().total_cmp(&candidates[b].worth()))
        {
            let Candidate { method, place: (parent, offset, position), frequency, has_transient_receiver } =
                candidates.swap_remove(best);
            let is_transient = method.is_transient || has_transient_receiver;
            let has_loop =
                (0..method.ops.len()).any(|offset| target_of(method.ops, offset).is_some_and(|to| to <= offset));
            let fits = method.ops.len() <= room.min(if has_loop { largest.min(LARGEST_WITH_LOOP) } else { largest });
            if fits && plan.may_nest(parent, method.id) && (may_be_transient || !is_transient) {
                (room, plan.is_transient) = (room - method.ops.len(), plan.is_transient || is_transient);
                let body = Some(plan.bodies.len());
                plan.bodies[parent].calls.entry(offset).and_modify(|callees| callees.targets[position].body = body);
                candidates.extend(plan.add(method, Some((parent, offset)), frequency));
            }
        }
        // To test for a class pays only where the call can then be direct.
        let root = plan.root().id;
        for callees in plan.bodies.iter_mut().flat_map(|body| body.calls.values_mut()) {
            let is_root = |it: &Target| it.method == root && plan.is_transient;
            callees.targets.retain(|it| it.class.is_none() || it.body.is_some() || is_root(it));
        }
        Some(plan)
    }

    pub fn root(&self) -> &Method<'h> {
        &self.bodies[0].method
    }

    /// The most calls that are nested in the root before one is really made.
    pub fn levels(&self) -> u32 {
        self.bodies.iter().map(|body| body.level).max().unwrap_or(0)
    }

    /// From the root's first: those of its own frames, and those of any method that it may really call.
    pub fn registers(&self) -> u32 {
        self.bodies.iter().map(|body| body.base + body.method.frame_size).max().unwrap_or(0) + LARGEST_FRAME
    }

    /// Recursion is unrolled once.
    fn may_nest(&self, parent: usize, method: MethodId) -> bool {
        let around = std::iter::successors(Some(parent), |&body| (body > 0).then(|| self.bodies[body].parent));
        self.bodies[parent].level < MOST_LEVELS && around.filter(|&it| self.bodies[it].method.id == method).count() < 2
    }

    /// `call` is the body that it is inlined in, and the offset there. Gives the calls that could be inlined in it.
    fn add(&mut self, method: Method<'h>, call: Option<(usize, usize)>, frequency: f32) -> Vec<Candidate<'h>> {
        let (hot, mut calls, mut candidates) = (self.hot, BTreeMap::new(), Vec::new());
        for (offset, &op) in method.ops.iter().enumerate() {
            let (named, targets) = match op {
                // A shortcut either stands in for its call, or leaves.
                _ if offset > 0 && method.ops[offset - 1].is_shortcut() => continue,
                Op::CallStatic { method, .. } | Op::CallDirect { method, .. } => (method, vec![(None, method, false)]),
                Op::CallVirtual { resolved, .. } => {
                    let met = hot.receivers(method.start + offset as u32, resolved);
                    let met = Vec::from_iter(met.map(|it| (Some(it.class), it.selected, it.is_transient)));
                    (resolved, if met.len() <= MOST_RECEIVERS { met } else { Vec::new() })
                }
                _ => continue,
            };
            let share = if is_in_loop(method.ops, offset) { IN_A_LOOP } else { ELSEWHERE } / targets.len() as f32;
            for (position, &(_, callee, has_transient_receiver)) in targets.iter().enumerate() {
                let (place, frequency) = ((self.bodies.len(), offset, position), frequency * share);
                let callee = hot.method(callee).filter(is_fit);
                candidates.extend(callee.map(|method| Candidate { method, place, frequency, has_transient_receiver }));
            }
            let targets = targets.into_iter().map(|(class, method, _)| Target { class, method, body: None }).collect();
            calls.insert(offset, Callees { result: hot.result_of(named), targets });
        }
        let (parent, level, base) = call.map_or((0, 0, 0), |(parent, offset)| {
            let caller = &self.bodies[parent];
            (parent, caller.level + 1, caller.base + caller.method.ops[offset].call().map_or(0, |it| it.base.into()))
        });
        self.bodies.push(Body { method, level, base, calls, parent });
        candidates
    }
}

fn is_fit(method: &Method) -> bool {
    let mut rows_of_probes = method.ops.split(|op| !matches!(op, Op::Probe(_)));
    method.frame_size <= LARGEST_FRAME
        && rows_of_probes.all(|row| row.len() <= MOST_PROBES_IN_A_ROW)
        && (method.leaf.is_some() || !matches!(method.ops[0], Op::Native(_)))
}

/// Where the instruction at an offset may jump to.
pub fn target_of(ops: &[Op], offset: usize) -> Option<usize> {
    offset.checked_add_signed(ops[offset].edge()?.offset as isize)
}

pub fn is_in_loop(ops: &[Op], offset: usize) -> bool {
    (offset..ops.len()).any(|from| target_of(ops, from).is_some_and(|to| to <= offset))
}
