//! The parts of one statement, with the values that one execution of it gave them.
//!
//! A statement's own code runs in *gaps*: from its moment to the next, and on from the end of each call that it makes.

use std::rc::Rc;

use darn_classlib::readings::Role;
use darn_protocol::Direction;
use darn_protocol::Index;
use darn_runner::Error;
use darn_text::{FileId, Span};
use darn_vm::{Probe, Read, Stop, Value};
use rustc_hash::FxHashMap;

use crate::code::{Code, Method};
use crate::digest::Event;
use crate::replay::Replay;
use crate::values::{Named, primitive};
use crate::variables::inspect;

/// Of a statement that makes more calls, the gaps after the first so many are read, and the last.
const MOST_GAPS: usize = 12;
/// What the library may take within one gap.
pub const GAP_STEPS: u64 = 20_000_000;
const MOST_PARTS: usize = 200;
const MOST_KEPT: usize = 2000;

#[derive(Clone, Debug)]
pub struct Part {
    pub span: Span,
    /// Never `Opened`. A condition is `Settled`.
    pub role: Role,
    pub value: String,
    /// The moment after which it was read, and the reading.
    pub gap: Index,
    pub number: u32,
}

pub struct Evaluation {
    pub file: FileId,
    /// Of the statement. The update of a loop around it comes among its parts, but lies outside this.
    pub span: Span,
    pub parts: Vec<Part>,
    /// The next moment of its call, unless the run has none.
    pub next: Option<Event>,
    pub has_printed: bool,
}

/// Showing an object runs Java, so it is done only where it is wanted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Objects {
    All,
    Assigned,
}

impl Evaluation {
    /// Those within the statement.
    pub fn own_parts(&self) -> impl DoubleEndedIterator<Item = &Part> + Clone {
        self.parts.iter().filter(|part| self.span.contains(part.span))
    }

    /// Those that are worth a look. `System.out` is not, nor what goes on after the statement.
    pub fn telling_parts(&self, code: &Code) -> impl DoubleEndedIterator<Item = &Part> + Clone {
        let is_stream =
            |part: &Part| matches!(code.text(self.file, part.span), "System.out" | "System.err" | "System.in");
        self.own_parts().filter(move |part| !is_stream(part))
    }

    pub fn shown(&self, code: &Code) -> Vec<darn_protocol::Part> {
        let shown = |part: &Part| {
            let is_assigned = part.role == Role::Assigned;
            darn_protocol::Part {
                location: code.program.locator(self.file).location(part.span),
                source: if is_assigned { self.target(code, part) } else { code.phrase(self.file, part.span) },
                value: part.value.clone(),
                is_assigned,
            }
        };
        self.telling_parts(code).map(shown).collect()
    }

    /// The conditions that are no part of another.
    pub fn conditions(&self) -> impl DoubleEndedIterator<Item = &Part> + Clone {
        let all = self.parts.iter().filter(|part| part.role == Role::Settled);
        all.clone()
            .filter(move |part| !all.clone().any(|outer| outer.span != part.span && outer.span.contains(part.span)))
    }

    pub fn assignments(&self) -> impl DoubleEndedIterator<Item = &Part> + Clone {
        self.parts.iter().filter(|part| part.role == Role::Assigned)
    }

    /// What an assignment has written to, with the value of each index: `counts[2]`.
    pub fn target(&self, code: &Code, assigned: &Part) -> String {
        let source = code.program.source(self.file).text.as_bytes();
        let is_index = |it: &&Part| {
            let is_bracketed =
                |span: Span| source[span.start as usize - 1] == b'[' && source[span.end as usize] == b']';
            assigned.span.start < it.span.start && it.span.end < assigned.span.end && is_bracketed(it.span)
        };
        let mut indices = Vec::from_iter(self.parts.iter().filter(is_index));
        indices.sort_by_key(|index| index.span.start);
        let (mut text, mut copied) = (String::new(), assigned.span.start);
        for index in indices {
            if index.span.start >= copied {
                text.extend([code.text(self.file, Span::new(copied, index.span.start)), &index.value]);
                copied = index.span.end;
            }
        }
        text + code.text(self.file, Span::new(copied, assigned.span.end))
    }
}

#[derive(Default)]
pub struct Evaluations(FxHashMap<(Index, Objects), Rc<Evaluation>>);

impl Evaluations {
    /// Of the statement that begins, or goes on, at this moment.
    pub async fn at(
        &mut self,
        replay: &mut Replay<'_>,
        event: Event,
        objects: Objects,
    ) -> Result<Rc<Evaluation>, Error> {
        if let Some(known) = self.0.get(&(event.index, objects)) {
            return Ok(known.clone());
        }
        if self.0.len() > MOST_KEPT {
            self.0.clear();
        }
        let evaluation = Rc::new(evaluate(replay, event, objects).await?);
        // More may be known once the recording has come further.
        if evaluation.next.is_some() {
            self.0.insert((event.index, objects), evaluation.clone());
        }
        replay.host.pause().await;
        Ok(evaluation)
    }
}

async fn evaluate(replay: &mut Replay<'_>, event: Event, objects: Objects) -> Result<Evaluation, Error> {
    let (point, (gaps, next)) = (replay.point(&event).clone(), gaps(replay, event).await?);
    let (mut collector, mut has_printed) = (Collector::default(), false);
    for gap in gaps {
        replay.go(gap.index).await?.restore(&mut replay.machine.vm);
        let limit = replay.machine.limit(Some(GAP_STEPS));
        while collector.parts.len() < MOST_PARTS
            && let Some(reads) = next_reads(replay, &gap, limit).await?
        {
            for read in reads {
                collector.take(replay, &point.method, read, gap.index, objects).await?;
            }
        }
        has_printed |= replay.machine.vm.output_len() as u32 > gap.stamp.printed;
    }
    let has_thrown = next.is_some_and(|next| matches!(replay.point(&next).probe, Probe::Catch | Probe::Escape));
    if has_thrown {
        // The store itself may be what has thrown.
        collector.parts.pop_if(|last| last.role == Role::Assigned);
    } else if next.is_some() && collector.parts.len() < MOST_PARTS {
        collector.close_unless_around(None);
    }
    Ok(Evaluation { file: point.method.file, span: point.span(), parts: collector.parts, next, has_printed })
}

/// Runs on within the gap after a moment, to the next values that can be read.
pub async fn next_reads(replay: &mut Replay<'_>, gap: &Event, limit: u64) -> Result<Option<Vec<Read>>, Error> {
    replay.machine.vm.stop_at_readout();
    let stop = replay.run_to(gap.index + 1, limit).await?;
    let vm = &replay.machine.vm;
    Ok((stop == Stop::Readout && vm.thread_number() == gap.thread).then(|| vm.read_out()))
}

/// The moments after which a statement's own code runs, and its call's next moment beyond it.
async fn gaps(replay: &mut Replay<'_>, event: Event) -> Result<(Vec<Event>, Option<Event>), Error> {
    let (mut gaps, mut from) = (vec![event], event);
    let next = loop {
        let own = replay.own_event(event.call, from.index + 1, Direction::Forward).await?;
        let end = own.map_or(replay.recording.moments(), |own| own.index);
        let mut at = from.index + 1;
        while at < end && gaps.len() < MOST_GAPS {
            let callee = Some(replay.event(at).await?).filter(|it| it.opens() && it.caller == event.call);
            let Some(callee) = callee else { break };
            let Some(closing) = replay.closing(callee.call).await? else { break };
            gaps.push(replay.event(closing).await?);
            at = closing + 1;
        }
        let last = replay.event(end - 1).await?;
        if at < end && last.caller == event.call && replay.point(&last).closes() {
            gaps.push(last);
        }
        match own {
            Some(own) if replay.point(&own).probe == Probe::Resume => {
                gaps.extend((gaps.len() < 2 * MOST_GAPS).then_some(own));
                from = own;
            }
            own => break own,
        }
    };
    Ok((gaps, next))
}

/// Makes parts of readings.
#[derive(Default)]
struct Collector {
    parts: Vec<Part>,
    /// The conditions that are under way, each with the value that it has if it jumps.
    open: Vec<Part>,
    /// An instruction that starts again is read again.
    seen: Vec<u32>,
}

impl Collector {
    async fn take(
        &mut self,
        replay: &mut Replay<'_>,
        method: &Method,
        Read { number, value, .. }: Read,
        gap: Index,
        objects: Objects,
    ) -> Result<(), Error> {
        let Some(reading) = method.text.readings.get(number as usize).filter(|_| !self.seen.contains(&number)) else {
            return Ok(());
        };
        self.seen.push(number);
        let named = Named { name: String::new(), value, sort: reading.sort, spot: None };
        let value = match value {
            Value::Ref(_) if objects == Objects::Assigned && reading.role != Role::Assigned => String::new(),
            Value::Ref(_) => {
                let mark = replay.recording.head.mark.advanced(&mut replay.machine.vm);
                inspect(replay, &mark, |inspector, _| inspector.text(&named)).await?
            }
            _ => primitive(value, reading.sort),
        };
        let part = Part { span: reading.span, role: reading.role, value, gap, number };
        self.close_unless_around(Some(part.span));
        match part.role {
            Role::Opened => self.open.push(Part { role: Role::Settled, ..part }),
            // A run that has jumped past the start of a condition may still come to its end.
            Role::Settled if self.open.pop_if(|open| open.span == part.span).is_none() => {}
            _ => self.add(part),
        }
        Ok(())
    }

    fn close_unless_around(&mut self, span: Option<Span>) {
        while let Some(jumped) = self.open.pop_if(|open| span.is_none_or(|span| !open.span.contains(span))) {
            // It was decided by the last thing that was read.
            let gap = self.parts.last().map_or(jumped.gap, |last| last.gap.max(jumped.gap));
            self.add(Part { gap, ..jumped });
        }
    }

    /// A condition that is a variable or a call, or that is used as a value, is read twice.
    fn add(&mut self, part: Part) {
        let is_same = |last: &&mut Part| last.span == part.span && [last.role, part.role].contains(&Role::Settled);
        match self.parts.last_mut().filter(is_same).filter(|_| part.role != Role::Assigned) {
            Some(last) => last.role = Role::Settled,
            None => self.parts.push(part),
        }
    }
}
