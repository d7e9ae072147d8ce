//! Saves every edit. If another tab has written the same workspace meanwhile, this tab's becomes a copy.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use darn_share::Snapshot;
use futures::channel::oneshot;
use js_sys::{Date, Math};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::{Deserialize, Serialize};

use super::{Desk, Notice, Source, arrival};
use crate::address;
use crate::browser::{self, outcome};
use crate::editor::to_js;
use crate::look::Mode;

/// A write holds the page up for a time that grows with the workspace. So a large one waits this long for each of its
/// files, which lets the edit's results through first, and gathers several edits into one write.
const DELAY_PER_FILE: Duration = Duration::from_micros(500);
const FILES_WITHOUT_DELAY: usize = 100;
const LONGEST_DELAY: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub id: String,
    pub title: String,
    revision: u32,
    pub saved_at: f64,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    work: String,
    origin: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Status {
    /// An example or a link, as it arrived.
    #[default]
    Untouched,
    Saving,
    Saved,
    Failed(String),
}

/// A workspace's place in storage. Writes that are still queued when another is opened keep theirs.
type Slot = Rc<RefCell<Entry>>;

struct Write {
    slot: Slot,
    work: Snapshot,
    origin: Arc<Snapshot>,
}

#[derive(Default)]
struct Shelf {
    /// Of the workspace that is open, with what was last put there.
    current: Option<(Slot, Snapshot)>,
    queue: VecDeque<Write>,
    is_writing: bool,
    has_asked_to_persist: bool,
}

#[derive(Clone, Copy)]
pub struct Saving {
    pub status: RwSignal<Status>,
    /// The browser has not promised to keep what is saved.
    pub may_be_evicted: RwSignal<bool>,
    shelf: StoredValue<Shelf, LocalStorage>,
}

impl Entry {
    fn new() -> Self {
        let id = format!("{:x}-{:x}", Date::now() as u64, (Math::random() * 1e15) as u64);
        Self { id, title: String::new(), revision: 0, saved_at: 0.0 }
    }
}

impl Saving {
    pub(super) fn new() -> Self {
        Self {
            status: RwSignal::default(),
            may_be_evicted: RwSignal::default(),
            shelf: StoredValue::new_local(Shelf::default()),
        }
    }

    pub fn current_id(self) -> Option<String> {
        self.shelf.read_value().current.as_ref().map(|(slot, _)| slot.borrow().id.clone())
    }

    fn is_current(self, slot: &Slot) -> bool {
        self.shelf.read_value().current.as_ref().is_some_and(|(current, _)| Rc::ptr_eq(current, slot))
    }

    /// Lets go of the workspace that is open, unless it could not be saved and the user wants to stay.
    pub(super) fn leave(self) -> bool {
        let question = "Your latest edits could not be saved. Leave them behind?";
        if matches!(*self.status.read_untracked(), Status::Failed(_))
            && window().confirm_with_message(question) != Ok(true)
        {
            return false;
        }
        self.shelf.write_value().current = None;
        self.status.set(Status::Untouched);
        true
    }
}

impl Desk {
    pub async fn saved(self) -> Result<Vec<Entry>, String> {
        list().await
    }

    pub fn open_saved(self, id: String) {
        self.is_opening.set(true);
        address::forget_fragment();
        spawn_local(async move { load(self, &id).await.unwrap_or_else(|trouble| self.complain(trouble)) });
    }

    pub async fn delete_saved(self, id: &str) -> Result<(), String> {
        outcome(browser::delete_work(id)).await.map_err(|why| format!("It was not deleted: {why}."))
    }
}

pub async fn list() -> Result<Vec<Entry>, String> {
    outcome(browser::list_work()).await.map_err(|why| format!("Work cannot be saved in this browser: {why}."))
}

pub async fn load(desk: Desk, id: &str) -> Result<(), String> {
    let stored = outcome::<Option<(Entry, Contents)>>(browser::read_work(id)).await;
    let stored = stored.map_err(|why| format!("The saved workspace could not be read: {why}."))?;
    let (entry, contents) = stored.ok_or("That workspace has been deleted.")?;
    let read = |json: &str| Snapshot::from_json(json.as_bytes()).map_err(|error| format!("“{}” {error}.", entry.title));
    let work = read(&contents.work)?;
    if desk.open_with_origin(&work, Arc::new(read(&contents.origin)?), Source::Own) {
        arrival::note_saved(id);
        desk.saving.shelf.write_value().current = Some((Rc::new(entry.into()), work));
        desk.saving.status.set(Status::Saved);
    }
    Ok(())
}

pub fn watch(desk: Desk) {
    let Saving { status, shelf, .. } = desk.saving;
    window_event_listener(leptos::ev::beforeunload, move |event| {
        if shelf.read_value().is_writing || matches!(*status.read_untracked(), Status::Failed(_)) {
            event.prevent_default();
        }
    });
    Effect::new(move || {
        desk.session.project.locked.track();
        let (work, origin) = (desk.snapshot(), desk.origin.get());
        let is_worth_saving = untrack(|| match &shelf.read_value().current {
            _ if desk.look.is(Mode::Embed) || work.workspace.files.is_empty() => false,
            Some((_, last)) => differs(&work, last) || work.workspace != last.workspace,
            None => *desk.source.read() == Source::Own || desk.is_edited() || differs(&work, &origin),
        });
        if is_worth_saving {
            enqueue(desk, work, origin);
        }
    });
}

/// Merely looking around is no change, so that it never forks a workspace that is open in two tabs.
fn differs(a: &Snapshot, b: &Snapshot) -> bool {
    (&a.title, &a.note, &a.bug_report, &a.view.locked) != (&b.title, &b.note, &b.bug_report, &b.view.locked)
}

fn enqueue(desk: Desk, work: Snapshot, origin: Arc<Snapshot>) {
    let shelf = &mut *desk.saving.shelf.write_value();
    let slot = shelf.current.take().map_or_else(|| Rc::new(Entry::new().into()), |(slot, _)| slot);
    shelf.current = Some((slot.clone(), work.clone()));
    shelf.queue.retain(|write| !Rc::ptr_eq(&write.slot, &slot));
    shelf.queue.push_back(Write { slot, work, origin });
    if !matches!(*desk.saving.status.read_untracked(), Status::Failed(_)) {
        desk.saving.status.set(Status::Saving);
    }
    if !std::mem::replace(&mut shelf.is_writing, true) {
        spawn_local(drain(desk));
    }
}

async fn next_write(Saving { shelf, .. }: Saving) -> Option<Write> {
    let files = shelf.read_value().queue.front()?.work.workspace.files.len();
    if files > FILES_WITHOUT_DELAY {
        let (ring, alarm) = oneshot::channel();
        set_timeout(move || _ = ring.send(()), LONGEST_DELAY.min(DELAY_PER_FILE * files as u32));
        _ = alarm.await;
    }
    shelf.write_value().queue.pop_front()
}

async fn drain(desk: Desk) {
    let Saving { status, may_be_evicted, shelf } = desk.saving;
    while let Some(mut job) = next_write(desk.saving).await {
        let result = write(desk, &mut job).await;
        match (result, desk.saving.is_current(&job.slot)) {
            (Ok(()), true) => {
                arrival::note_saved(&job.slot.borrow().id);
                address::forget_fragment();
                status.set(if shelf.read_value().queue.is_empty() { Status::Saved } else { Status::Saving });
            }
            (Ok(()), false) => {}
            (Err(why), true) => status.set(Status::Failed(why)),
            (Err(why), false) => {
                desk.complain(format!("The last edits to “{}” were not saved: {why}.", job.work.title))
            }
        }
    }
    shelf.write_value().is_writing = false;
    if !std::mem::replace(&mut shelf.write_value().has_asked_to_persist, true) {
        // Firefox asks the user, who may never answer.
        may_be_evicted.set(true);
        may_be_evicted.set(outcome(browser::ask_to_persist()).await != Ok(true));
    }
}

async fn write(desk: Desk, Write { slot, work, origin }: &mut Write) -> Result<(), String> {
    loop {
        let Entry { id, revision, .. } = slot.borrow().clone();
        let entry = Entry { id, title: work.title.clone(), revision: revision + 1, saved_at: Date::now() };
        let contents = Contents { work: work.to_json(), origin: origin.to_json() };
        if outcome(browser::write_work(to_js(&entry), to_js(&contents))).await? {
            slot.replace(entry);
            return Ok(());
        }
        slot.replace(Entry::new());
        work.title += " (copy)";
        if desk.saving.is_current(slot) {
            desk.title.set(work.title.clone());
        }
        let news = format!("Another tab has changed “{}”, so the edits in this one are saved as a copy.", entry.title);
        desk.notice.set(Some(Notice::News(news)));
    }
}
