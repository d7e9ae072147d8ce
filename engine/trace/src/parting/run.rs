//! One of the two runs that are compared.

use std::collections::VecDeque;
use std::rc::Rc;

use darn_protocol::{Glimpse, Index, Stream};
use darn_runner::{EntryPoint, Error, Host, Machine, Program};
use darn_vm::Probe;

use crate::briefs::{Brief, Briefs};
use crate::code::Code;
use crate::digest::Event;
use crate::evaluation::{Evaluation, Evaluations, Objects};
use crate::head::{Head, Mark};
use crate::recording::Recording;
use crate::replay::Replay;
use crate::values::cut;

/// Only so much of a run is recorded.
const MOST_MOMENTS: Index = 200_000;
const MOST_STEPS: u64 = 30_000_000;
/// Of the statements in a stretch, so many are looked into.
const MOST_STATEMENTS: usize = 40;
const GLIMPSES: usize = 40;
const MOST_VARIABLES: usize = 12;

pub struct Run {
    recording: Recording,
    recent: VecDeque<Mark>,
    events: Vec<Event>,
    printed: String,
    briefs: Briefs,
    evaluations: Evaluations,
}

/// What a run does from one landmark to the next.
pub struct Stretch {
    pub first: Event,
    /// `None` if the run ends before.
    pub next: Option<Event>,
    /// The values at the next.
    pub brief: Rc<Brief>,
    pub printed: String,
    /// The statements whose own code runs in it, each with its first moment. They are read only once it is of interest.
    pub statements: Vec<(Event, Rc<Evaluation>)>,
}

impl Stretch {
    pub fn differs(&self, other: &Self) -> bool {
        self.printed != other.printed || self.leaves_otherwise(other) || self.other_value(other).is_some()
    }

    pub fn leaves_otherwise(&self, other: &Self) -> bool {
        self.brief.leaving.as_ref().zip(other.brief.leaving.as_ref()).is_some_and(|(a, b)| !is_same_value(a, b))
    }

    /// The first variable that has another value in the other, with the two values.
    pub fn other_value<'s>(&'s self, other: &'s Self) -> Option<[&'s str; 3]> {
        let differing = |name: &'s str| Some([name, self.brief.get(name)?, other.brief.get(name)?]);
        self.brief.values.iter().filter_map(|(name, _)| differing(name)).find(|[_, a, b]| !is_same_value(a, b))
    }
}

/// A patch may change a type, and 3 is no other value than 3.0.
pub fn is_same_value(a: &str, b: &str) -> bool {
    a == b || a.strip_suffix(".0") == Some(b) || b.strip_suffix(".0") == Some(a)
}

impl Run {
    pub async fn record(
        machine: &mut Machine,
        host: &dyn Host,
        program: &Program,
        entry: &EntryPoint,
    ) -> Result<Self, Error> {
        let head = Head::start(machine, program, entry)?;
        let (limit, recording) =
            (machine.limit(Some(MOST_STEPS)), Recording::new(Code::new(program.clone().into()), head));
        let (recent, events, printed, briefs, evaluations) = Default::default();
        let mut run = Self { recording, recent, events, printed, briefs, evaluations };
        while !run.is_complete() && run.recording.moments() < MOST_MOMENTS && machine.vm.steps() < limit {
            run.recording.extend(machine, host, &mut ()).await?;
        }
        for chunk in 0..run.recording.chunks.len() {
            let events = run.replay(machine, host).0.events(chunk).await?;
            run.events.extend(events.iter());
        }
        let output = run.recording.head.console.output.iter().filter(|output| output.stream != Stream::In);
        run.printed = output.map(|output| &*output.text).collect();
        Ok(run)
    }

    fn replay<'r>(
        &'r mut self,
        machine: &'r mut Machine,
        host: &'r dyn Host,
    ) -> (Replay<'r>, &'r mut Briefs, &'r mut Evaluations) {
        (
            Replay { recording: &mut self.recording, recent: &mut self.recent, machine, host },
            &mut self.briefs,
            &mut self.evaluations,
        )
    }

    pub fn is_complete(&self) -> bool {
        self.recording.report.is_some()
    }

    pub fn code(&self) -> &Code {
        &self.recording.code
    }

    pub fn code_mut(&mut self) -> &mut Code {
        &mut self.recording.code
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    fn printed_between(&self, from: &Event, to: Option<&Event>) -> String {
        let end = to.map_or(self.printed.len(), |to| to.stamp.printed as usize);
        self.printed.get(from.stamp.printed as usize..end).unwrap_or_default().into()
    }

    pub async fn stretch(
        &mut self,
        machine: &mut Machine,
        host: &dyn Host,
        from: Index,
        to: Option<Index>,
    ) -> Result<Stretch, Error> {
        let (first, next) = (self.events[from as usize], to.map(|to| self.events[to as usize]));
        let (mut replay, briefs, _) = self.replay(machine, host);
        let brief = match next {
            Some(next) => briefs.of(&mut replay, next).await?,
            None => Rc::default(),
        };
        Ok(Stretch { first, next, brief, printed: self.printed_between(&first, next.as_ref()), statements: Vec::new() })
    }

    pub async fn evaluate(
        &mut self,
        machine: &mut Machine,
        host: &dyn Host,
        mut stretch: Stretch,
    ) -> Result<Stretch, Error> {
        let end = stretch.next.map_or(self.events.len() as Index, |next| next.index);
        let (mut replay, _, evaluations) = self.replay(machine, host);
        for index in (stretch.first.index..end).take(MOST_STATEMENTS) {
            let event = replay.statement_after(index).await?;
            if replay.point(&event).probe == Probe::Statement {
                stretch.statements.push((event, evaluations.at(&mut replay, event, Objects::All).await?));
            }
        }
        Ok(stretch)
    }

    pub async fn glimpses(
        &mut self,
        machine: &mut Machine,
        host: &dyn Host,
        from: Index,
    ) -> Result<Vec<Glimpse>, Error> {
        let (events, mut glimpses) =
            (Vec::from_iter(self.events[from as usize..].iter().copied().take(GLIMPSES)), Vec::new());
        for event in &events {
            let (mut replay, briefs, _) = self.replay(machine, host);
            let brief = briefs.of(&mut replay, *event).await?;
            let (code, point) = (self.code(), &self.code()[event.point]);
            let leaving = brief.leaving.as_deref().unwrap_or_default();
            let what = match point.probe {
                Probe::Entry => format!("{} begins", point.method.title()),
                Probe::Statement | Probe::Resume => code.line_text(point.method.file, point.line).into(),
                Probe::Return => format!("{} returns {leaving}", point.method.title()).trim_end().into(),
                Probe::Catch | Probe::Escape => format!("throws {leaving}"),
            };
            let telling = brief.values.iter().filter(|(_, value)| !["[]", "Scanner"].contains(&&**value));
            let mut variables: Vec<(String, String)> = Vec::new();
            for (name, value) in telling.take(MOST_VARIABLES) {
                let is_shadowed = variables.iter().any(|(other, _)| other == name);
                variables.push((if is_shadowed { format!("this.{name}") } else { name.clone() }, value.clone()));
            }
            glimpses.push(Glimpse {
                index: event.index,
                location: code.location(point.method.file, point.line),
                what,
                variables,
                printed: cut(&self.printed_between(&events[0], Some(event)), 400),
            });
        }
        Ok(glimpses)
    }
}
