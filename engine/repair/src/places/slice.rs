//! A dynamic slice: the statements on which the wrong value of one run depends, by data or by control.
//!
//! A branch that was not taken counts too, if it would have written what was then read. That is where a missing write is
//! to be found. Local variables are followed exactly, and objects by the names of their fields and variables.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use darn_compiler::Compiler;
use darn_runner::Statement;
use darn_vm::Probe;
use rustc_hash::FxHashMap;

use super::uses::{self, Uses, Variable};
use crate::recording::{Event, Recording};

/// Of the statements that have each changed a part of a variable, the last so many are kept.
const MOST_WRITERS: usize = 8;

/// An entry into a statement, by its place in their order.
type Instance = usize;

#[derive(Default)]
struct Frame {
    caller: Option<Instance>,
    current: Option<Instance>,
    /// The last that could have left what it was in, and so has decided that the next ones run.
    last_fork: Option<Instance>,
    latest: FxHashMap<Statement, Instance>,
    writers: FxHashMap<Variable, Vec<Instance>>,
}

#[derive(Default)]
struct Graph {
    statements: Vec<Statement>,
    /// For each instance, those that it depends on.
    sources: Vec<Vec<Instance>>,
    stacks: FxHashMap<u32, Vec<Frame>>,
    fields: FxHashMap<Variable, Vec<Instance>>,
    /// The instance that has thrown what is now passing through the calls.
    thrower: Option<Instance>,
    /// The one that threw what nothing caught, and the last of an outermost call.
    fatal: Option<Instance>,
    last: Option<Instance>,
}

/// For each statement of the slice, how many steps of dependence it is from the wrong value. That comes from the
/// statements that are `seeds`, or else from whatever ended the run.
pub fn distances(compiler: &Compiler, recording: &Recording, seeds: &[Statement]) -> BTreeMap<Statement, u32> {
    let files = BTreeSet::from_iter(recording.events.iter().map(|event| event.point.statement.file));
    let (all, none, mut graph) = (uses::of(compiler, files.into_iter()), Uses::default(), Graph::default());
    for event in &recording.events {
        graph.take(event, all.get(&event.point.statement).unwrap_or(&none));
    }
    let mut queue =
        VecDeque::from_iter((0..graph.statements.len()).filter(|&at| seeds.contains(&graph.statements[at])));
    queue.extend(graph.fatal.or(graph.last).filter(|_| seeds.is_empty()));
    let (mut steps, mut distances) = (vec![None; graph.statements.len()], BTreeMap::new());
    queue.iter().for_each(|&seed| steps[seed] = Some(0));
    while let Some(instance) = queue.pop_front() {
        let distance = steps[instance].unwrap_or(0);
        distances.entry(graph.statements[instance]).or_insert(distance);
        for &source in &graph.sources[instance] {
            if steps[source].is_none() {
                steps[source] = Some(distance + 1);
                queue.push_back(source);
            }
        }
    }
    distances
}

impl Graph {
    fn take(&mut self, event: &Event, uses: &Uses) {
        let mut stack = self.stacks.remove(&event.thread).unwrap_or_default();
        let current = stack.last().and_then(|frame| frame.current);
        match event.probe {
            Probe::Entry => stack.push(Frame { caller: current, ..Frame::default() }),
            Probe::Statement => {
                // The start of a long run is not kept.
                let mut frame = stack.pop().unwrap_or_default();
                self.enter(&mut frame, event.point.statement, uses);
                if uses.has_effect {
                    let callers = stack.iter().rev().map(|outer| outer.current).take(1).flatten();
                    callers.for_each(|caller| self.sources[caller].extend(frame.current));
                }
                stack.push(frame);
            }
            Probe::Resume => {}
            Probe::Catch => {
                let thrower = self.thrower.take().or(current);
                stack.last_mut().into_iter().for_each(|frame| frame.last_fork = thrower);
            }
            Probe::Return | Probe::Escape => {
                if let Some(caller) = stack.pop().and_then(|frame| frame.caller) {
                    self.sources[caller].extend(current);
                }
                self.thrower = self.thrower.or(current).filter(|_| event.probe == Probe::Escape);
                if stack.is_empty() {
                    (self.fatal, self.last) = (self.fatal.or(self.thrower.take()), current);
                }
            }
        }
        self.stacks.insert(event.thread, stack);
    }

    fn enter(&mut self, frame: &mut Frame, statement: Statement, uses: &Uses) {
        let instance = self.statements.len();
        let enclosing = uses.enclosing.and_then(|outer| frame.latest.get(&outer).copied());
        let mut sources = Vec::from_iter(enclosing.or(frame.caller).into_iter().chain(frame.last_fork));
        for variable in &uses.reads {
            let writers = if let Variable::Local(_) = variable { &frame.writers } else { &self.fields };
            match writers.get(variable) {
                Some(writers) => sources.extend(writers),
                None => sources.extend(frame.caller),
            }
        }
        // `fail()` reads nothing. It is there because the statement before it should have thrown.
        sources.extend(frame.current.filter(|_| uses.reads.is_empty() && uses.writes.is_empty()));
        self.statements.push(statement);
        self.sources.push(sources);
        for (variable, is_whole) in
            uses.touches.iter().map(|it| (it, false)).chain(uses.writes.iter().map(|it| (it, true)))
        {
            let all = if let Variable::Local(_) = variable { &mut frame.writers } else { &mut self.fields };
            // What a parameter held before a part of it changed has come from the caller.
            let writers = all.entry(*variable).or_insert_with(|| Vec::from_iter(frame.caller));
            writers.retain(|&other| !is_whole && self.statements[other] != statement);
            writers.drain(..writers.len().saturating_sub(MOST_WRITERS - 1));
            writers.push(instance);
        }
        frame.latest.insert(statement, instance);
        (frame.current, frame.last_fork) =
            (Some(instance), if uses.may_jump { Some(instance) } else { frame.last_fork });
    }
}
