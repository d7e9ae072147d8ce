//! What the threads have done, in order, for a host that wants to know.

use std::rc::Rc;

use super::{Datum, Depth, Event, Place, Status, ThreadId};
use crate::Ref;
use crate::machine::Machine;

#[derive(Clone, Debug)]
pub struct Entry {
    pub thread: ThreadId,
    pub step: u64,
    pub fact: Fact,
}

#[derive(Clone, Debug)]
pub enum Fact {
    /// The thread came to an event with this label.
    Arrived(Rc<str>, Depth),
    /// The thread performed the event that it had come to.
    Did(Event, Option<Datum>),
    /// The thread started another, which has `path` for its name in schedules.
    Started {
        child: ThreadId,
        path: Rc<str>,
        name: Rc<str>,
    },
    /// The thread took a lock that it did not hold.
    Acquired(Lock),
    Released(Ref),
    /// The thread blocked, was woken or ended.
    Became(Status),
    /// The thread's turn began.
    TookOver,
    /// A director woke the thread.
    Woken,
    /// A director chose the thread for the coming `notify`.
    Chosen,
    /// No handler took the exception that ends the thread. It was made here.
    Threw(Option<Place>),
    /// Garbage was collected, so addresses may be used again.
    Collected,
}

#[derive(Clone, Copy, Debug)]
pub struct Lock {
    /// A monitor's object, or the synchronizer inside a `Lock`.
    pub object: Ref,
    /// The object by which the user's code knows the lock, or null if the library took it for itself.
    pub known_as: Ref,
    pub place: Option<Place>,
}

/// Notes something that the running thread did.
pub fn note(m: &mut Machine, fact: impl FnOnce(&Machine) -> Fact) {
    note_of(m, m.state.threads.current, fact);
}

pub(super) fn note_of(m: &mut Machine, thread: ThreadId, fact: impl FnOnce(&Machine) -> Fact) {
    if m.state.threads.control.has_journal && m.state.is_watched() {
        let entry = Entry { thread, step: m.state.clock.steps, fact: fact(m) };
        m.state.threads.control.journal.push(entry);
    }
}
