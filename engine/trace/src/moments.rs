//! Names a moment by the calls that lead to it, and finds it again in another run.

use std::rc::Rc;

use darn_protocol::{Callee, Moment, Place};
use darn_vm::Probe;

use crate::code::{Code, Method};
use crate::digest::{CallId, Event, ROOT};

/// `chain` has the first events of the calls in progress, innermost first.
pub fn name(code: &Code, event: &Event, chain: &[Event]) -> Moment {
    let mut calls: Vec<Callee> = Vec::new();
    for opening in chain.iter().rev() {
        let (method, occurrence) = (&code[opening.point].method.name, opening.occurrence);
        match calls.last_mut() {
            Some(last) if last.method == **method && last.occurrence == occurrence => last.recursions += 1,
            _ => calls.push(Callee { method: method.to_string(), occurrence, recursions: 0 }),
        }
    }
    let occurrence = if event.opens() { 0 } else { event.occurrence };
    Moment { thread: event.thread, calls, place: code.place(&code[event.point]), occurrence }
}

/// Looks through a run's events, in order, for a moment or else the nearest to it.
pub struct Seeker {
    pub moment: Moment,
    /// The chunks that it has seen.
    pub chunks: usize,
    /// The next of the moment's calls to find, and how many of its recursions have been found.
    wanted: (usize, u32),
    /// The last call found.
    call: CallId,
    /// The moment's statement in that call's method, once that is the last.
    statement: Option<u32>,
    pub nearest: Option<u32>,
    pub is_exact: bool,
    pub is_done: bool,
}

impl Seeker {
    pub fn new(moment: Moment) -> Self {
        let is_done = moment.calls.is_empty();
        Self { moment, chunks: 0, wanted: (0, 0), call: ROOT, statement: None, nearest: None, is_exact: false, is_done }
    }

    pub fn see(&mut self, code: &Code, events: &[Event]) {
        self.chunks += 1;
        for event in events {
            if !self.is_done
                && event.thread == self.moment.thread
                && (event.call == self.call || event.caller == self.call)
            {
                self.consider(code, event);
            }
        }
    }

    fn consider(&mut self, code: &Code, event: &Event) {
        let point = &code[event.point];
        if let Some(callee) = self.moment.calls.get(self.wanted.0)
            && event.opens()
            && *point.method.name == callee.method
        {
            self.nearest = Some(event.index);
            if event.occurrence == callee.occurrence {
                let (level, recursions) = self.wanted;
                self.wanted = if recursions < callee.recursions { (level, recursions + 1) } else { (level + 1, 0) };
                (self.call, self.nearest) = (event.call, None);
                if self.wanted.0 == self.moment.calls.len() {
                    self.statement = statement(code, &point.method, &self.moment.place);
                }
            }
        }
        if event.call != self.call {
            return;
        }
        let is_there = match (&self.moment.place, point.probe) {
            _ if self.wanted.0 < self.moment.calls.len() => false,
            (Place::Statement { .. }, Probe::Statement) => self.statement == Some(point.statement),
            (Place::Entry, Probe::Entry) | (Place::Catch, Probe::Catch) | (Place::Resume, Probe::Resume) => true,
            (Place::Return | Place::Escape, _) => point.closes(),
            _ => false,
        };
        self.is_exact = is_there && self.moment.occurrence == if event.opens() { 0 } else { event.occurrence };
        self.is_done = self.is_exact || point.closes();
        let is_last_chance = self.is_done && self.nearest.is_none();
        // An exception says more than an earlier round of a loop does about why the run got no further.
        if is_there || point.probe == Probe::Escape || is_last_chance {
            self.nearest = Some(event.index);
        }
    }
}

/// The statement that still has the same first line, or else the one that is now in its position.
fn statement(code: &Code, method: &Rc<Method>, place: &Place) -> Option<u32> {
    let Place::Statement { number, text } = place else { return None };
    let same = (0_u32..).zip(&method.statements).filter(|&(_, &span)| code.heading(method.file, span) == text);
    let last = method.statements.len().saturating_sub(1) as u32;
    Some(same.map(|(found, _)| found).min_by_key(|found| found.abs_diff(*number)).unwrap_or(last.min(*number)))
}
