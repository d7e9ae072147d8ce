//! Who decides which thread runs: the rota, the host, or a script.
//!
//! From the moment that a directed or observed call starts a thread, the run is *watched*: the interpreter leaves at
//! each [point](super::points). There the thread *arrives* at an event, may lose its turn, and performs the event when
//! it next runs. Watching costs no steps, so only a director can change a run.

use std::rc::Rc;

use super::events::{self, Action, Caller, Event};
use super::journal::{Entry, Fact, Lock, note, note_of};
use super::points::Kind;
use super::script::{self, Progress, Script};
use super::{QUANTUM, Status, ThreadId, pass_time, switch_to, wake, wake_due};
use crate::machine::{Machine, State, Step};
use crate::{Ref, Stop};

#[derive(Clone, Default)]
pub struct Control {
    /// The script for a call of its name.
    pub(super) script: Option<Rc<Script>>,
    pub(super) director: Director,
    pub(super) has_journal: bool,
    pub(super) journal: Vec<Entry>,
    /// Whether the call has started a thread.
    pub(super) has_threads: bool,
    /// The event at which the host is to choose; `None` if the running thread has blocked.
    pub(super) arrival: Option<Event>,
    /// The turn of the script that could not be followed.
    pub(super) missed: Option<usize>,
}

#[derive(Clone, Default)]
pub(super) enum Director {
    #[default]
    Rota,
    Host,
    Script(Progress),
}

/// What a director can do at an event, or when the running thread has blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Gives the turn to a runnable thread.
    Run,
    /// Wakes a blocked thread, and gives it the turn. Time passes if it has a timeout; otherwise its `wait` returns
    /// for no reason, as JLS 17.2.1 allows.
    Wake,
    /// Makes a waiting thread the one that `notify` chooses. The turn stays where it is.
    Notify,
}

impl Control {
    pub(super) fn is_directed(&self) -> bool {
        self.has_threads && !matches!(self.director, Director::Rota)
    }
}

impl State {
    /// Whether the interpreter must leave at each point.
    pub fn is_watched(&self) -> bool {
        let control = &self.threads.control;
        (control.is_directed() || control.has_threads && control.has_journal) && !self.is_aside
    }
}

/// Forgets the last call's director.
pub fn reset(m: &mut Machine) {
    let threads = &mut m.state.threads;
    threads.control = Control { script: threads.control.script.take(), ..Control::default() };
    threads.all.values_mut().for_each(|thread| (thread.pending, thread.children) = (None, 0));
}

/// The library's own initialisers run in one piece, whichever thread comes first.
fn is_in_library_initializer(m: &Machine) -> bool {
    m.state.threads.running().initializing.iter().any(|&class| !m.classes[class].is_user())
}

/// Deals with the point that the running thread is at. The interpreter may pass it once the thread has had its turn there.
pub fn at_point(m: &mut Machine) -> Step<()> {
    let kind = m.code.points.all[m.state.stack.top.pc as usize].kind;
    if let Some(event) = m.state.threads.running_mut().pending.take() {
        note(m, |m| Fact::Did(event, events::datum(m, kind)));
    } else if kind == Kind::Own {
        note_owner(m);
    } else if let Some(action) = events::action(m, kind).filter(|_| !is_in_library_initializer(m)) {
        let event = events::event(m, action);
        m.state.threads.running_mut().pending = Some(event.clone());
        return Ok(arrive(m, event)?);
    }
    m.state.stack.passes_point = true;
    Ok(())
}

fn note_owner(m: &mut Machine) {
    let Some((object, _, Some(owner))) = events::field_access(m) else { return };
    note(m, |m| {
        if m.state.stack.get(owner).reference().is_null() {
            return Fact::Released(object);
        }
        let caller = Caller::of(m);
        let is_lock = |it: &Ref| !it.is_null() && m.class_of(*it).package() == "java/util/concurrent/locks";
        let known_as = Some(caller.receiver(m)).filter(is_lock).unwrap_or(Ref::NULL);
        Fact::Acquired(Lock { object, known_as, place: caller.place })
    });
}

pub(super) fn note_monitor(m: &mut Machine, object: Ref) {
    note(m, |m| {
        let place = Caller::of(m).place;
        let is_users = place.is_some_and(|place| place.0 == m.state.stack.top.pc);
        Fact::Acquired(Lock { object, known_as: if is_users { object } else { Ref::NULL }, place })
    });
}

fn arrive(m: &mut Machine, event: Event) -> Result<(), Stop> {
    note(m, |_| Fact::Arrived(event.label.clone(), event.depth));
    if !m.state.threads.control.is_directed() {
        return Ok(());
    }
    wake_due(m);
    m.state.clock.turn_end = m.state.clock.steps + QUANTUM;
    if let Director::Script(_) = m.state.threads.control.director {
        script::at_event(m, &event.label);
        return Ok(());
    }
    m.state.threads.control.arrival = Some(event);
    Err(Stop::Choice)
}

/// Ends a directed thread's turn. Tells whether that is settled, which it is not if the script has run out.
pub(super) fn end_turn(m: &mut Machine) -> Result<bool, Stop> {
    m.state.clock.turn_end = m.state.clock.steps + QUANTUM;
    if m.state.threads.running().status == Status::Runnable {
        if !is_in_library_initializer(m) {
            let event = events::event(m, Action::Compute);
            arrive(m, event)?;
        }
        return Ok(true);
    }
    pass_time(m)?;
    if let Director::Script(_) = m.state.threads.control.director {
        return Ok(script::at_block(m));
    }
    m.state.threads.control.arrival = None;
    Err(Stop::Choice)
}

/// Makes a move, if the thread's state allows it.
pub(super) fn make(m: &mut Machine, choice: Move, id: ThreadId) -> bool {
    let threads = &mut m.state.threads;
    let Some(thread) = threads.all.get(&id) else { return false };
    match (choice, thread.status, thread.deadline) {
        (Move::Run, Status::Runnable, _) => {}
        (Move::Wake, _, Some(deadline)) => {
            note_of(m, id, |_| Fact::Woken);
            m.state.clock.skip_to(deadline);
            wake_due(m);
        }
        (Move::Wake, Status::Waiting, None) => {
            note_of(m, id, |_| Fact::Woken);
            wake(m, id);
        }
        (Move::Notify, Status::Waiting, _) => {
            threads.monitors.waiting.sort_by_key(|entry| entry.1 != id);
            note_of(m, id, |_| Fact::Chosen);
            return true;
        }
        _ => return false,
    }
    if id != m.state.threads.current {
        m.state.threads.ready.retain(|&other| other != id);
        switch_to(m, id);
    }
    true
}
