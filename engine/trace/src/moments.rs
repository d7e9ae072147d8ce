//! Names a moment by the calls that lead to it, and finds it again in another run.

use std::rc::Rc;

use darn_protocol::{Callee, Index, Moment, Place};
use darn_runner::Error;
use darn_vm::Probe;

use crate::code::{Code, Method, PointId};
use crate::digest::{CallId, Event, ROOT};
use crate::replay::Replay;
use crate::series::{Action, Series, occurrence};

/// `chain` has the first events of the calls in progress, innermost first.
pub async fn name(replay: &mut Replay<'_>, event: &Event, chain: &[Event]) -> Result<Moment, Error> {
    let mut calls: Vec<Callee> = Vec::new();
    for opening in chain.iter().rev() {
        let (occurrence, method) = (occurrence(replay, opening).await?, &replay.point(opening).method.name);
        match calls.last_mut() {
            Some(last) if last.method == **method && last.occurrence == occurrence => last.recursions += 1,
            _ => calls.push(Callee { method: method.to_string(), occurrence, recursions: 0 }),
        }
    }
    let occurrence = if event.opens() { 0 } else { occurrence(replay, event).await? };
    Ok(Moment { thread: event.thread, calls, place: replay.recording.code.place(replay.point(event)), occurrence })
}

/// Looks for a moment, or else the nearest to it, in a recording that may still grow.
pub struct Seeker {
    pub moment: Moment,
    /// The next of the moment's calls to find, and how many of its recursions have been found.
    wanted: (usize, u32),
    /// The last call found.
    call: CallId,
    found: Option<Index>,
}

impl Seeker {
    pub fn new(moment: Moment) -> Self {
        Self { moment, wanted: (0, 0), call: ROOT, found: None }
    }

    pub fn is_exact(&self) -> bool {
        self.found.is_some()
    }

    /// Tells whether recording more could not change the result.
    pub async fn search(&mut self, replay: &mut Replay<'_>) -> Result<bool, Error> {
        while let Some(callee) = self.moment.calls.get(self.wanted.0) {
            let Some(opening) = self.first(replay, callee.occurrence).await? else { break };
            let (level, recursions) = self.wanted;
            self.wanted = if recursions < callee.recursions { (level, recursions + 1) } else { (level + 1, 0) };
            self.call = opening;
        }
        if self.call == ROOT {
            return Ok(self.moment.calls.is_empty());
        }
        let closing = replay.closing(self.call).await?;
        if self.wanted.0 == self.moment.calls.len() && self.found.is_none() {
            self.found = match self.moment.place {
                Place::Return | Place::Escape => closing,
                _ => self.first(replay, self.moment.occurrence).await?,
            };
        }
        Ok(self.found.or(closing).is_some())
    }

    pub async fn nearest(&self, replay: &mut Replay<'_>) -> Result<Option<Index>, Error> {
        if self.is_exact() {
            return Ok(self.found);
        }
        let mut last = None;
        for series in self.series(replay).await? {
            last = last.max(series.last(replay).await?.map(|event| event.index));
        }
        let closing = if self.call == ROOT { None } else { replay.closing(self.call).await? };
        let Some(closing) = closing else { return Ok(last) };
        // An exception says more than an earlier round of a loop does about why the run got no further.
        let closing = replay.event(closing).await?;
        Ok(last.filter(|_| replay.point(&closing).probe != Probe::Escape).or(Some(closing.index)))
    }

    /// The first time that the call does what is wanted, having done it so often before.
    async fn first(&self, replay: &mut Replay<'_>, occurrence: u64) -> Result<Option<Index>, Error> {
        let mut found = Vec::new();
        for series in self.series(replay).await? {
            found.extend(series.nth(replay, occurrence).await?.map(|event| event.index));
        }
        Ok(found.into_iter().min())
    }

    /// What is wanted of the last call found: its next call, or else any of the points that the moment's place may mean.
    async fn series(&self, replay: &mut Replay<'_>) -> Result<Vec<Series>, Error> {
        let series = |action| Series { thread: self.moment.thread, call: self.call, action };
        if let Some(callee) = self.moment.calls.get(self.wanted.0) {
            return Ok(vec![series(Action::Calls(callee.method.as_str().into()))]);
        } else if self.call == ROOT {
            return Ok(Vec::new());
        }
        let (opening, code) = (replay.event(self.call).await?, &replay.recording.code);
        let (method, place) = (&code[opening.point].method, &self.moment.place);
        let statement = statement(code, method, place);
        let is_meant = |&id: &PointId| match (place, code[id].probe) {
            _ if !Rc::ptr_eq(&code[id].method, method) => false,
            (Place::Statement { .. }, Probe::Statement) => statement == Some(code[id].statement),
            (Place::Entry, Probe::Entry) | (Place::Catch, Probe::Catch) | (Place::Resume, Probe::Resume) => true,
            _ => false,
        };
        Ok((0..code.point_count() as u32).map(PointId).filter(is_meant).map(Action::Passes).map(series).collect())
    }
}

/// The statement that still has the same first line, or else the one that is now in its position.
fn statement(code: &Code, method: &Rc<Method>, place: &Place) -> Option<u32> {
    let Place::Statement { number, text } = place else { return None };
    let same = (0_u32..).zip(&method.statements).filter(|&(_, &span)| code.heading(method.file, span) == text);
    let last = method.statements.len().saturating_sub(1) as u32;
    Some(same.map(|(found, _)| found).min_by_key(|found| found.abs_diff(*number)).unwrap_or(last.min(*number)))
}
