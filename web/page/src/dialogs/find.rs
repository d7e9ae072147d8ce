use darn_protocol::{File, Location, Position};
use leptos::prelude::*;

use crate::desk::Desk;
use crate::editor;

const MOST_SHOWN: usize = 100;

#[component]
pub fn Find() -> impl IntoView {
    let desk: Desk = expect_context();
    let text = desk.store.select(|state| state.project.text().clone());
    let wanted = RwSignal::new(String::new());
    let found = Memo::new(move |_| {
        let (text, wanted) = (text.read(), wanted.read().to_ascii_lowercase());
        let files = text
            .iter()
            .filter(|file| !wanted.is_empty() && desk.store.peek(|state| state.project.is_listed(&file.path)));
        files.flat_map(|file| matches(file, &wanted)).take(MOST_SHOWN + 1).collect::<Vec<_>>()
    });
    let go = move |location: Location| {
        desk.dialog.set(None);
        // Nothing behind a dialog can take the focus until it has gone.
        request_animation_frame(move || editor::reveal(desk.store, &location));
    };
    let row = move |(location, line): (Location, String)| {
        let place = location.to_string();
        view! { <li><button on:click=move |_| go(location.clone())><code>{line}</code><span class="quiet">{place}</span></button></li> }
    };
    let to_first = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        found.get_untracked().into_iter().take(1).for_each(|(location, _)| go(location));
    };
    let count = move || match found.read().len() {
        _ if wanted.read().is_empty() => String::new(),
        0 => "No line has that.".into(),
        count if count > MOST_SHOWN => format!("The first {MOST_SHOWN} lines:"),
        count => darn_protocol::counted(count as u64, "line:", "lines:"),
    };
    view! {
        <form class="line" on:submit=to_first>
            <input autofocus aria-label="Text to find" spellcheck="false" bind:value=wanted />
        </form>
        <p class="quiet" role="status">{count}</p>
        <ul class="list">{move || found.get().into_iter().take(MOST_SHOWN).map(row).collect_view()}</ul>
    }
}

/// The first match on each line, with the start of that line.
fn matches(file: &File, wanted: &str) -> impl Iterator<Item = (Location, String)> {
    file.text().into_iter().flat_map(|text| text.lines()).zip(1..).filter_map(move |(text, line)| {
        let at = text.to_ascii_lowercase().find(wanted)?;
        let position = |offset: usize| Position { line, column: text[..offset].encode_utf16().count() as u32 + 1 };
        let location = Location { path: file.path.clone(), start: position(at), end: position(at + wanted.len()) };
        Some((location, text.trim().chars().take(120).collect()))
    })
}
