//! A learner's work on an exercise, as a file or a link.

use darn_share::Snapshot;
use leptos::prelude::*;

use super::sending::LinkOrFile;
use crate::desk::{Desk, snapshot_to_send};
use crate::task::Task;

#[component]
pub fn HandIn() -> impl IntoView {
    let desk: Desk = expect_context();
    let (name, signed, task) = (RwSignal::new(String::new()), RwSignal::new(None), Task::default());
    let failing = desk.store.select(|state| state.testing.results().filter(|test| test.verdict.is_failing()).count());
    Effect::new(move || {
        let name = name.read().trim().to_owned();
        signed.set(None);
        task.start(async move {
            if name.is_empty() {
                return;
            }
            let screened = desk.without_private(desk.store.peek(|state| state.files_to_hand_in(&name))).await;
            signed.try_set(Some(screened.map(|(files, left_out)| {
                let snapshot = desk.store.peek(|state| snapshot_to_send(state, files));
                (Snapshot { title: format!("{}, {name}", snapshot.title), ..snapshot }, left_out)
            })));
        });
    });
    let result = move || match signed.get() {
        None => {
            view! { <p class="quiet">"You get a file or a link, to send to your teacher. Nothing is uploaded."</p> }
                .into_any()
        }
        Some(Err(why)) => view! { <p class="bad" role="alert">{why}</p> }.into_any(),
        Some(Ok((snapshot, left_out))) => {
            view! { <p class="doubtful">{left_out}</p> <LinkOrFile snapshot /> }.into_any()
        }
    };
    view! {
        <Show when=move || { failing.get() > 0 }><p class="doubtful">"! Not everything passes yet. You can hand it in all the same."</p></Show>
        <label class="stacked">"Your name" <input autofocus autocomplete="name" bind:value=name /></label>
        {result}
    }
}
