//! Opens saved work: when it is chosen, when another tab has changed it, and when a presentation is reset.

use std::sync::Arc;

use darn_share::Snapshot;
use darn_state::{Source, State, is_edit};
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::arrival::Bookmark;
use super::database::{self, Entry, Stored};
use super::slot::{Slot, Stage};
use super::{Desk, Notice, Status, embed, journal};
use crate::address;
use crate::look::Mode;

impl Desk {
    /// Brings the database up to date with every edit that is on its way there. Reading comes after this, so that it
    /// never shows old text.
    pub(super) async fn settle(self) -> Result<(), String> {
        self.saving.flush().await;
        journal::replay().await
    }

    pub async fn saved(self) -> Result<Vec<Entry>, String> {
        // If storage is full, the list is where room is made.
        _ = self.settle().await;
        database::list().await
    }

    pub async fn delete_saved(self, id: &str) -> Result<(), String> {
        database::delete(id).await
    }

    pub fn open_saved(self, id: String) {
        self.stop_import();
        self.is_opening.set(true);
        address::forget_fragment();
        let load = async move {
            let settled = self.settle().await;
            self.open_stored(database::read(&id).await?.ok_or("That workspace has been deleted.")?, None);
            settled
        };
        spawn_local(async move { load.await.unwrap_or_else(|trouble| self.complain(trouble)) });
    }

    /// As [`Self::open`], but an exercise comes with the work that has been done on it.
    pub(super) fn open_or_resume(self, snapshot: Snapshot, source: Source) -> bool {
        let is_embedded = self.look.mode.get_untracked() == Mode::Embed;
        let Some(id) = database::id_of_exercise(&snapshot).filter(|_| !is_embedded) else {
            return self.open(snapshot, source);
        };
        self.is_opening.set(true);
        spawn_local(async move {
            _ = self.settle().await;
            match database::read(&id).await.ok().flatten() {
                Some(stored) => {
                    self.open_stored(stored, None);
                    self.notice.set(Some(Notice::News("Your work on this exercise is as you left it.".into())));
                }
                None => _ = self.open(snapshot, source),
            }
        });
        true
    }

    pub(super) fn open_stored(self, stored: Stored, stage: Option<Stage>) {
        let slot = Slot::of(stored, stage);
        if self.open_with_origin(&slot.latest, slot.origin.clone(), Source::Own) {
            self.saving.enter(slot);
        }
    }

    /// Goes back to the workspace as the presentation or the frame opened it. The edits of a presentation stay saved,
    /// as a workspace of their own.
    pub fn reset(self) {
        let Some(slot) = self.saving.current() else { return self.reopen_origin() };
        let (stage, latest) = (slot.borrow().stage.clone(), slot.borrow().latest.clone());
        match stage {
            None => self.show(&latest, self.origin(), self.store.peek(|state| state.document.source.clone())),
            Some(Stage { presented: None }) => self.reopen_origin(),
            Some(Stage { presented: Some(id) }) => {
                self.is_opening.set(true);
                spawn_local(async move {
                    self.saving.flush().await;
                    // Another tab may have changed or deleted it during the presentation.
                    let is_intact = |stored: &Stored| !is_edit(&self.origin(), &stored.work);
                    match database::read(&id).await.ok().flatten().filter(is_intact) {
                        Some(stored) => self.open_stored(stored, None),
                        None => self.reopen_origin(),
                    }
                });
            }
        }
    }

    fn reopen_origin(self) {
        let (origin, id) = (self.origin(), self.saving.current_id());
        let source = match self.store.peek(|state| state.document.source.clone()) {
            Source::Own => Source::Shared,
            source => source,
        };
        if self.open_with_origin(&origin, Arc::clone(&origin), source) {
            id.into_iter().for_each(|id| Bookmark::Origin { id }.keep());
        }
    }

    /// In a frame, what was typed before a reload is put back.
    pub(super) fn with_typing(self, origin: &Snapshot) -> Snapshot {
        let is_embedded = self.look.mode.get_untracked() == Mode::Embed;
        is_embedded.then(|| embed::recall(origin)).flatten().unwrap_or_else(|| origin.clone())
    }
}

/// A tab that the user comes back to takes up what was edited elsewhere meanwhile.
pub fn follow_other_tabs(desk: Desk) {
    let look = move || spawn_local(async move { _ = catch_up(desk).await });
    window_event_listener(ev::focus, move |_| look());
    window_event_listener(ev::visibilitychange, move |_| {
        if !document().hidden() {
            look()
        }
    });
}

async fn catch_up(desk: Desk) -> Option<()> {
    let resting_entry = || {
        let is_at_rest = untrack(|| desk.saving.status.get() == Status::Saved && !desk.is_opening.get());
        let slot = desk.saving.current().filter(|_| is_at_rest && desk.look.mode.get_untracked() == Mode::Full)?;
        Some(slot.borrow().entry.clone())
    };
    let ours = resting_entry()?;
    desk.saved().await.ok()?.iter().find(|entry| entry.id == ours.id && entry.revision > ours.revision)?;
    let mut stored = database::read(&ours.id).await.ok()?.filter(|_| resting_entry().as_ref() == Some(&ours))?;
    let view = desk.store.peek(State::snapshot).view;
    (stored.work.view.file, stored.work.view.panel) = (view.file, view.panel);
    desk.open_stored(stored, None);
    desk.notice.set(Some(Notice::News("Another tab has changed this workspace, and its edits are shown here.".into())));
    Some(())
}
