//! What a test must answer for apart from its own thread: exceptions that nothing caught, and threads never joined.

use std::rc::Rc;

use super::events::{Caller, Place};
use super::points::Home;
use crate::machine::Machine;
use crate::{Ref, StackFrame, exceptions, strings};

/// Beyond this many of a kind, more are not noted.
const MOST_NOTED: usize = 256;
/// Threads that are started from these packages and classes are a pool's, which nobody is expected to join.
const POOLS: [&str; 4] = ["java/util/concurrent/", "java/util/Timer", "java/awt/", "javax/swing/"];

#[derive(Clone, Default)]
pub struct Census {
    pub(super) uncaught: Vec<Rc<Uncaught>>,
    pub(super) unjoined: Vec<Rc<Started>>,
}

/// An exception that no handler took, so that it was printed.
#[derive(Debug)]
pub struct Uncaught {
    pub thread: String,
    /// The binary name of its class.
    pub class: String,
    pub message: Option<String>,
    pub stack: Vec<StackFrame>,
}

/// A thread that the user's code started, and has not seen ended.
#[derive(Debug)]
pub struct Started {
    pub name: String,
    pub place: Option<Place>,
    pub id: super::ThreadId,
    /// What `threadId` gives.
    number: i64,
}

pub(super) fn name_of(m: &Machine, thread: Ref) -> String {
    match m.get(thread, "name").reference() {
        Ref::NULL => String::new(),
        name => strings::text(m, name),
    }
}

pub(super) fn note_start(m: &mut Machine, id: super::ThreadId, thread: Ref) {
    let library = m.state.stack.frames().take_while(|it| m.code.points.all[it.pc as usize].home != Home::User);
    let mut classes = library.filter_map(|it| Some(&m.classes[m.classes[m.code.site(it.pc)?.0.method].class].name));
    let is_pooled = classes.any(|class| POOLS.iter().any(|pool| class.starts_with(pool)));
    drop(classes);
    if let place @ Some(_) = Caller::of(m).place
        && !is_pooled
        && m.state.threads.census.unjoined.len() < MOST_NOTED
    {
        let started = Started { name: name_of(m, thread), place, id, number: m.get(thread, "tid").long() };
        m.state.threads.census.unjoined.push(Rc::new(started));
    }
}

/// Seeing that a thread has ended is as good as joining it (JLS 17.4.4).
pub fn note_seen_ended(m: &mut Machine, thread: Ref) {
    let number = m.get(thread, "tid").long();
    m.state.threads.census.unjoined.retain(|started| started.number != number);
}

pub fn note_uncaught(m: &mut Machine, thread: Ref, thrown: Ref) {
    super::journal::note(m, |m| {
        let mut trace = exceptions::backtrace(m, m.get(thrown, "backtrace").reference());
        let is_user = |&pc: &u32| m.code.points.all.get(pc as usize).is_some_and(|point| point.home == Home::User);
        super::Fact::Threw(trace.find(is_user).map(Place))
    });
    let message = Some(m.get(thrown, "detailMessage").reference()).filter(|message| !message.is_null());
    if m.state.threads.census.uncaught.len() < MOST_NOTED {
        let uncaught = Uncaught {
            thread: name_of(m, thread),
            class: m.class_of(thrown).java_name(),
            message: message.map(|message| strings::text(m, message)),
            stack: exceptions::recorded_trace(m, thrown),
        };
        m.state.threads.census.uncaught.push(Rc::new(uncaught));
    }
}
