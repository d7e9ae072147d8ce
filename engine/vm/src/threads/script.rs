//! Follows a saved schedule. How far it has come is part of the state, so stopping and rolling back change nothing.

use std::rc::Rc;

use super::control::{self, Director, Move};
use crate::machine::Machine;

/// A turn that keeps a runnable thread waiting for more events than this is taken to be stuck.
pub const LONGEST_TURN: u32 = 50_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    /// The call that it is for: `package.Class.method`.
    pub subject: String,
    /// The first is that of the thread which starts the first other one. After the last, the rota takes over.
    pub turns: Vec<Turn>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// `main`, `main/1` for the first thread that it starts, `main/1/2` for the second that this one starts.
    pub thread: Rc<str>,
    pub start: Move,
    /// The turn ends when the thread has arrived this often at an event with this label, or else when it blocks or ends.
    pub until: Option<(Rc<str>, u32)>,
}

#[derive(Clone)]
pub(super) struct Progress {
    script: Rc<Script>,
    turn: usize,
    /// The arrivals in this turn at its label.
    arrivals: u32,
    /// The events in this turn while another thread could have run.
    events: u32,
}

impl Progress {
    pub fn new(script: Rc<Script>) -> Self {
        Self { script, turn: 0, arrivals: 0, events: 0 }
    }

    fn until(&self) -> Option<&(Rc<str>, u32)> {
        self.script.turns.get(self.turn)?.until.as_ref()
    }
}

pub(super) fn at_event(m: &mut Machine, label: &str) {
    let threads = &mut m.state.threads;
    let Director::Script(progress) = &mut threads.control.director else { return };
    progress.events += u32::from(!threads.ready.is_empty());
    progress.arrivals += u32::from(progress.until().is_some_and(|(wanted, _)| **wanted == *label));
    if progress.until().is_some_and(|&(_, count)| progress.arrivals >= count) {
        next_turn(m);
    } else if progress.events > LONGEST_TURN {
        give_up(m);
    }
}

/// Tells whether the script has given the turn to a thread.
pub(super) fn at_block(m: &mut Machine) -> bool {
    match &m.state.threads.control.director {
        Director::Script(progress) if progress.until().is_none() => next_turn(m),
        _ => give_up(m),
    }
    m.state.threads.control.is_directed()
}

fn next_turn(m: &mut Machine) {
    while let Director::Script(progress) = &mut m.state.threads.control.director {
        *progress = Progress { turn: progress.turn + 1, ..Progress::new(progress.script.clone()) };
        let Some(turn) = progress.script.turns.get(progress.turn).cloned() else {
            m.state.threads.control.director = Director::Rota;
            return;
        };
        let named = m.state.threads.all.iter().find(|(_, thread)| thread.path() == &*turn.thread).map(|(&id, _)| id);
        if !named.is_some_and(|id| control::make(m, turn.start, id)) {
            give_up(m);
        } else if turn.start != Move::Notify {
            return;
        }
    }
}

fn give_up(m: &mut Machine) {
    let control = &mut m.state.threads.control;
    if let Director::Script(progress) = std::mem::take(&mut control.director) {
        control.missed = Some(progress.turn);
    }
}

/// Whether a script has turns left, or was given up.
pub(super) fn unfollowed_turn(m: &Machine) -> Option<usize> {
    match &m.state.threads.control.director {
        Director::Script(progress) => {
            Some(progress.turn).filter(|turn| turn + 1 < progress.script.turns.len() || progress.until().is_some())
        }
        _ => m.state.threads.control.missed,
    }
}
