//! The page's end of the worker: sends it tasks, passes on the news of the latest, and replaces a worker that dies.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use darn_protocol::{Barren, Event, Ledger, Message, Reply, Request, Task};
use leptos::prelude::set_interval;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};

use crate::editor::to_js;

/// A worker that has a task and stays silent for this many of the page's one-second ticks is taken for dead. Ticks stop
/// with the page, so a laptop's sleep is not mistaken for silence.
const PATIENCE: u32 = 30;

pub enum News {
    Event(Event),
    Done,
    Failed(String),
}

#[derive(Clone)]
pub struct Engine {
    state: Rc<RefCell<State>>,
    listener: Rc<dyn Fn(News)>,
}

#[derive(Default)]
struct State {
    connection: Option<Connection>,
    /// The latest request, until it ends.
    pending: Option<Request>,
    last_id: u32,
    /// A request gets one more worker after it has lost one. If that dies too, the request is the likely cause.
    retried: bool,
    silent_ticks: u32,
}

struct Connection {
    worker: Worker,
    ready: bool,
    ledger: RefCell<Ledger>,
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}

impl Engine {
    pub fn new(listener: impl Fn(News) + 'static) -> Self {
        let engine = Self { state: Rc::default(), listener: Rc::new(listener) };
        let watched = engine.clone();
        set_interval(move || watched.tick(), Duration::from_secs(1));
        engine
    }

    /// Starts a task in place of the one before it.
    pub fn submit(&self, task: Task) {
        let mut state = self.state.borrow_mut();
        state.last_id += 1;
        state.pending = Some(Request { id: state.last_id, task });
        state.retried = false;
        drop(state);
        self.send();
    }

    /// Passes on a scout's word. If it is lost, the search only takes longer.
    pub fn tell(&self, barren: Barren) {
        if let Some(Connection { worker, ready: true, .. }) = &self.state.borrow().connection {
            drop(worker.post_message(&to_js(&Message::Barren(barren))));
        }
    }

    fn send(&self) {
        let mut state = self.state.borrow_mut();
        let sent = match (&state.connection, &state.pending) {
            (None, _) => self.connect().map(|connection| state.connection = Some(connection)),
            (Some(Connection { worker, ready: true, ledger }), Some(request)) => {
                worker.post_message(&to_js(&Message::Request(ledger.borrow_mut().abridge(request.clone()).into())))
            }
            _ => Ok(()),
        };
        drop(state);
        if sent.is_err() {
            self.died("the browser refused to run it");
        }
    }

    fn connect(&self) -> Result<Connection, JsValue> {
        let worker = crate::browser::start_worker("darn-worker")?;
        let engine = self.clone();
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |message: MessageEvent| {
            match serde_wasm_bindgen::from_value(message.data()) {
                Ok(reply) => engine.receive(reply),
                Err(_) => engine.died("it is from another version of Darn; please reload the page"),
            }
        });
        let engine = self.clone();
        let on_error = Closure::<dyn Fn()>::new(move || engine.died("it failed to load, or ran out of memory"));
        worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
        worker.set_onerror(Some(on_error.into_js_value().unchecked_ref()));
        Ok(Connection { worker, ready: false, ledger: RefCell::default() })
    }

    fn receive(&self, reply: Reply) {
        self.state.borrow_mut().silent_ticks = 0;
        let latest = self.state.borrow().last_id;
        match reply {
            Reply::Ready => {
                if let Some(connection) = &mut self.state.borrow_mut().connection {
                    connection.ready = true;
                }
                self.send();
            }
            Reply::Crashed { reason } => self.died(&reason),
            Reply::Events { request, events } if request == latest => {
                events.into_iter().map(News::Event).for_each(&*self.listener)
            }
            Reply::Done { request } if request == latest => self.end(News::Done),
            Reply::Refused { request, reason } if request == latest => self.end(News::Failed(reason)),
            Reply::Events { .. } | Reply::Done { .. } | Reply::Refused { .. } => {}
        }
    }

    fn end(&self, news: News) {
        self.state.borrow_mut().pending = None;
        (self.listener)(news);
    }

    fn tick(&self) {
        let mut state = self.state.borrow_mut();
        let working = state.pending.is_some() && state.connection.as_ref().is_some_and(|connection| connection.ready);
        state.silent_ticks = if working { state.silent_ticks + 1 } else { 0 };
        let stuck = state.silent_ticks > PATIENCE;
        drop(state);
        if stuck {
            self.died("it stopped answering");
        }
    }

    fn died(&self, reason: &str) {
        let mut state = self.state.borrow_mut();
        state.connection = None;
        state.silent_ticks = 0;
        let give_up = std::mem::replace(&mut state.retried, true);
        drop(state);
        if give_up {
            self.end(News::Failed(format!(
                "The engine stopped: {reason}. Your text is safe, and the next edit restarts it."
            )));
        } else {
            self.send();
        }
    }
}
