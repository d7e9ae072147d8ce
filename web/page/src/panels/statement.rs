//! An exercise's statement, beside the code.

use darn_state::State;
use leptos::prelude::*;

use super::markdown::Markdown;
use crate::desk::Desk;
use crate::dialogs::Dialog;

#[component]
pub fn Statement() -> impl IntoView {
    let Desk { store, dialog, .. } = expect_context();
    let standing = store.select(|state| state.project.exercise().map(|it| (it.is_draft(), it.learner.clone())));
    let text = store.select(|state| state.statement().to_owned());
    let opener = move |label: &'static str, kind| {
        view! { <button aria-haspopup="dialog" on:click=move |_| dialog.set(Some(kind))>{label}</button> }
    };
    let start_again = move |_| {
        if window().confirm_with_message("Put every file back as it came? Your edits will be gone.") == Ok(true) {
            store.change(State::start_again);
        }
    };
    move || {
        let (is_draft, learner) = standing.get()?;
        let (heading, actions) = match learner {
            _ if is_draft => {
                let actions = [opener("Hand out…", Dialog::Exercise), opener("Grade…", Dialog::Grade)];
                ("Exercise, as a draft".into(), actions.into_any())
            }
            Some(learner) => (format!("Exercise, handed in by {learner}"), ().into_any()),
            None => {
                let actions =
                    view! { <button on:click=start_again>"Start again"</button> {opener("Hand in…", Dialog::HandIn)} };
                ("Exercise".into(), actions.into_any())
            }
        };
        Some(view! {
            <section class="statement" aria-label="Exercise">
                <details open><summary>{heading}</summary><div class="text" tabindex="0"><Markdown text /></div></details>
                <p class="statement-actions">{actions}</p>
            </section>
        })
    }
}
