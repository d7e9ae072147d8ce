//! What a tab opens with: its link, or what it held before a reload, or the latest work, or the first example.

use darn_share::github::Address;
use darn_share::link;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Desk, Notice, Source, saving};
use crate::look::Mode;
use crate::{address, examples};

const LAST: &str = "darn.open";
const EXAMPLE: &str = "example:";

pub fn begin(desk: Desk) {
    window_event_listener(leptos::ev::hashchange, move |_| {
        if let Err(Some(notice)) = follow_link(desk) {
            desk.notice.set(Some(notice));
        }
    });
    let Err(notice) = follow_link(desk) else { return };
    spawn_local(async move {
        let trouble = resume(desk).await.err().map(Notice::Trouble);
        if desk.is_opening.get_untracked() {
            let example = examples::first();
            desk.open(example.snapshot, Source::Example { what_to_try: example.what_to_try });
        }
        desk.notice.set(notice.or(trouble));
    });
}

/// If the address holds no workspace, what there is to say about that.
fn follow_link(desk: Desk) -> Result<(), Option<Notice>> {
    let fragment = address::fragment();
    if fragment.is_empty() {
        return Err(None);
    } else if let Some(place) = fragment.strip_prefix("from=") {
        let damaged = |_| Notice::Trouble("This link is damaged: it names no repository or gist.".into());
        return Err(Some(Address::parse(place).map_or_else(damaged, Notice::Fetch)));
    }
    let snapshot = link::decode(&fragment).map_err(|error| Some(Notice::Trouble(format!("This link {error}."))))?;
    desk.open(snapshot, Source::Shared);
    Ok(())
}

async fn resume(desk: Desk) -> Result<(), String> {
    if desk.look.mode.get_untracked() == Mode::Embed {
        return Ok(());
    }
    let last = tab_storage().and_then(|storage| storage.get_item(LAST).ok()?).unwrap_or_default();
    if let Some(example) = examples::all().find(|it| last.strip_prefix(EXAMPLE) == Some(&it.snapshot.title)) {
        desk.open(example.snapshot, Source::Example { what_to_try: example.what_to_try });
        return Ok(());
    }
    let entries = saving::list().await?;
    match entries.iter().find(|entry| entry.id == last).or(entries.first()) {
        Some(entry) if desk.is_opening.get_untracked() => saving::load(desk, &entry.id).await,
        _ => Ok(()),
    }
}

pub fn note_example(title: &str) {
    note_saved(&format!("{EXAMPLE}{title}"));
}

pub fn note_saved(id: &str) {
    drop(tab_storage().map(|storage| storage.set_item(LAST, id)));
}

fn tab_storage() -> Option<web_sys::Storage> {
    window().session_storage().ok()?
}
