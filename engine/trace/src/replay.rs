//! Finds a recording's events and states again.

use std::collections::VecDeque;
use std::rc::Rc;

use darn_protocol::Direction;
use darn_runner::{Error, Host, Machine};
use darn_vm::{Probe, Stop};

use crate::code::Point;
use crate::digest::{CallId, Event, ROOT, Stacks};
use crate::head::Mark;
use crate::recording::{Chunk, Recording};

/// The states that were visited last are kept, since the next is usually close by.
const RECENT_MARKS: usize = 4;

pub struct Replay<'a> {
    pub recording: &'a mut Recording,
    pub recent: &'a mut VecDeque<Mark>,
    pub machine: &'a mut Machine,
    pub host: &'a dyn Host,
}

/// How many events a search may find, and how many chunks it may replay for them.
#[derive(Clone, Copy)]
pub struct Reach {
    pub events: usize,
    pub chunks: usize,
}

impl Reach {
    pub const ALL: Self = Self { events: usize::MAX, chunks: usize::MAX };
}

impl Replay<'_> {
    pub fn point(&self, event: &Event) -> &Point {
        &self.recording.code[event.point]
    }

    /// Brings the VM to a moment, and gives a way back there.
    pub async fn go(&mut self, index: u32) -> Result<Mark, Error> {
        let tick = self.recording.origin + u64::from(index);
        let marks = &self.recording.marks;
        let kept = &marks[marks.partition_point(|mark| mark.ticks <= tick).max(1) - 1];
        let usable = self.recent.iter().filter(|mark| mark.ticks <= tick);
        let from = [kept].into_iter().chain(usable).max_by_key(|mark| mark.ticks).unwrap_or(kept);
        from.restore(&mut self.machine.vm);
        if self.run_to(index, u64::MAX).await? != Stop::Tick {
            return Err(Error::Refused("Darn has a bug: this run did not repeat itself.".into()));
        }
        let mark = self.recording.head.mark.advanced(&mut self.machine.vm);
        self.recent.retain(|recent| recent.ticks != tick);
        self.recent.push_front(mark.clone());
        // The earliest is kept too: a view goes back to it after visiting those that follow.
        if self.recent.len() > RECENT_MARKS {
            let chunk_start = self.recording.chunks[self.recording.chunk_of(index)].indices.start;
            let is_start = |mark: &Mark| mark.ticks == self.recording.origin + u64::from(chunk_start);
            let stale = self.recent.iter().rposition(|mark| !is_start(mark));
            self.recent.remove(stale.unwrap_or(0));
        }
        Ok(mark)
    }

    /// Runs on from where the VM stands, up to a moment or to the step count `limit`.
    pub async fn run_to(&mut self, index: u32, limit: u64) -> Result<Stop, Error> {
        self.machine.vm.stop_at_tick(Some(self.recording.origin + u64::from(index)));
        let stop = self.recording.execution().run(self.machine, self.host, limit).await;
        self.machine.vm.stop_at_tick(None);
        stop
    }

    pub async fn events(&mut self, chunk: usize) -> Result<Rc<Vec<Event>>, Error> {
        if let Some(events) = self.recording.cached(chunk) {
            return Ok(events);
        }
        let (indices, last) = (self.recording.chunks[chunk].indices.clone(), self.recording.chunks[chunk].last);
        self.go(indices.start).await?.restore(&mut self.machine.vm);
        self.machine.vm.begin_logging_ticks();
        self.run_to(last.index, u64::MAX).await?;
        let ticks = self.machine.vm.end_logging_ticks();
        let Recording { code, chunks, .. } = &mut *self.recording;
        let (mut events, _) =
            Stacks::resuming(&chunks[chunk].resumed).digest(code, &self.machine.vm, indices.start, &ticks);
        events.push(last);
        let events = Rc::new(events);
        self.recording.remember(chunk, events.clone());
        Ok(events)
    }

    pub async fn event(&mut self, index: u32) -> Result<Event, Error> {
        if let Some(call) = self.recording.long_calls.get(&index) {
            return Ok(call.opening);
        }
        let events = self.events(self.recording.chunk_of(index)).await?;
        Ok(events[(index - events[0].index) as usize])
    }

    /// The events that `wanted` picks, from the one at `from` on, nearest first. Only chunks that are `likely` are
    /// searched.
    pub async fn search(
        &mut self,
        from: u32,
        direction: Direction,
        Reach { events: most, chunks: reach }: Reach,
        likely: impl Fn(&Chunk) -> bool,
        wanted: impl Fn(&Event) -> bool,
    ) -> Result<Vec<Event>, Error> {
        let (first, count) = (self.recording.chunk_of(from), self.recording.chunks.len());
        let chunks: Vec<usize> = match direction {
            Direction::Forward => (first..count).filter(|&it| likely(&self.recording.chunks[it])).take(reach).collect(),
            Direction::Backward => {
                (0..count.min(first + 1)).rev().filter(|&it| likely(&self.recording.chunks[it])).take(reach).collect()
            }
        };
        let mut found = Vec::new();
        for chunk in chunks {
            let (events, room) = (self.events(chunk).await?, most - found.len());
            match direction {
                Direction::Forward => {
                    let after = &events[events.partition_point(|event| event.index < from)..];
                    found.extend(after.iter().filter(|event| wanted(event)).take(room));
                }
                Direction::Backward => {
                    let before = &events[..events.partition_point(|event| event.index <= from)];
                    found.extend(before.iter().rev().filter(|event| wanted(event)).take(room));
                }
            }
            if found.len() == most {
                break;
            }
        }
        Ok(found)
    }

    /// The nearest of a call's own events, from the one at `from` on.
    pub async fn own_event(&mut self, call: CallId, from: u32, direction: Direction) -> Result<Option<Event>, Error> {
        if call == ROOT {
            return Ok(None);
        }
        let found = self.search(
            from,
            direction,
            Reach { events: 1, ..Reach::ALL },
            |it| it.touches(call),
            |it| it.call == call,
        );
        Ok(found.await?.pop())
    }

    /// The first events of the calls in progress at an event, innermost first.
    pub async fn chain(&mut self, event: &Event) -> Result<Vec<Event>, Error> {
        let (mut chain, mut call) = (Vec::new(), event.call);
        while call != ROOT {
            let opening = self.event(call).await?;
            call = opening.caller;
            chain.push(opening);
        }
        Ok(chain)
    }

    /// The index at which a call returns or throws, if it is known to.
    pub async fn closing(&mut self, call: CallId) -> Result<Option<u32>, Error> {
        if let Some(long) = self.recording.long_calls.get(&call) {
            return Ok(long.closing);
        }
        let events = self.events(self.recording.chunk_of(call)).await?;
        let mut own = events[(call - events[0].index) as usize..].iter().filter(|event| event.call == call);
        Ok(own.find(|event| self.point(event).closes()).map(|event| event.index))
    }

    /// The last moment that is `early`, which must be true of all up to some moment and of none after it.
    pub async fn last_where(&mut self, early: impl Fn(&Event) -> bool) -> Result<u32, Error> {
        let chunk = self.recording.chunks.partition_point(|chunk| early(&chunk.last));
        if chunk == self.recording.chunks.len() {
            return Ok(self.recording.moments() - 1);
        }
        let events = self.events(chunk).await?;
        Ok(events[events.partition_point(early)].index.saturating_sub(1))
    }

    /// The statement that has made the call which a moment is in, or else that moment.
    pub async fn caller_of(&mut self, index: u32) -> Result<Event, Error> {
        let event = self.event(index).await?;
        Ok(self.own_event(event.caller, index, Direction::Backward).await?.unwrap_or(event))
    }

    /// The start of the statement that runs just after a moment: after a return, that is the one that made the call.
    pub async fn statement_after(&mut self, index: u32) -> Result<Event, Error> {
        let event = self.event(index).await?;
        if self.point(&event).probe == Probe::Return { self.caller_of(index).await } else { Ok(event) }
    }
}
