//! From a bug report to the file. All that a model wrote is put in as text.

mod knowledge;
mod models;
mod stage;
mod suspects;

use darn_protocol::File;
use darn_protocol::locate::Purpose;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use self::knowledge::Knowledge;
use self::models::Models;
use self::stage::StageView;
use self::suspects::Suspects;
use super::Panel;
use crate::session::Session;

#[component]
pub fn FindPanel() -> impl IntoView {
    let Session { finder, .. } = expect_context();
    let summarises = RwSignal::new(true);
    let cannot_start = move || finder.is_working() || finder.report.read().trim().is_empty();
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) && !untrack(cannot_start) {
            finder.search();
        }
    };
    let ask = move |_| {
        finder.prepare(Purpose::Search { summarise: summarises.get_untracked(), repositories: Purpose::REPOSITORIES })
    };
    view! {
        <section class="find" aria-label="Find" aria-busy=move || finder.is_working().to_string()>
            <textarea
                aria-label="Bug report"
                rows="4"
                placeholder="Paste a bug report: a title, what went wrong, and any message or stack trace."
                bind:value=finder.report
                on:keydown=on_key
            />
            <p class="buttons">
                <button disabled=cannot_start title="Ctrl+Enter. Nothing leaves this computer." on:click=move |_| finder.search()>"Find the file"</button>
                <Show when=move || !finder.roster.members.read().is_empty()>
                    <button disabled=cannot_start on:click=ask>"Ask the models…"</button>
                    <button disabled=cannot_start on:click=move |_| finder.prepare(Purpose::DraftTest)>"Draft a test…"</button>
                </Show>
            </p>
            <StageView />
            {move || finder.draft.get().map(|test| view! { <Draft test /> })}
            {move || finder.ranking.get().map(|ranking| view! { <Suspects ranking /> })}
            <Knowledge />
            <Models summarises />
        </section>
    }
}

#[component]
fn Draft(test: File) -> impl IntoView {
    let Session { finder, project, panel, .. } = expect_context();
    let (path, text) = (test.path.clone(), test.text().map(|text| text.to_string()));
    let is_taken = Memo::new({
        let path = path.clone();
        move |_| project.paths().contains(&path)
    });
    let add = move |_| {
        project.add(test.clone());
        project.show(&test.path);
        panel.set(Panel::Tests);
        finder.draft.set(None);
    };
    view! {
        <article class="patch draft">
            <p class="by-model">"A model’s test, not yet run: " {path}</p>
            <pre tabindex="0">{text}</pre>
            <p class="patch-actions">
                <button on:click=move |_| finder.draft.set(None)>"Discard"</button>
                <button class="primary" disabled=is_taken on:click=add>"Add and run"</button>
            </p>
        </article>
    }
}
