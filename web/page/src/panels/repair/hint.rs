//! Gives a patch away in steps, one mistake at a time.

use darn_protocol::{Disclosure, Mistake, counted};
use darn_state::{Hint, State};
use leptos::prelude::*;

use super::test_title;
use crate::panels::link::SourceLink;
use crate::panels::sentence::Sentence;
use crate::store::Store;

#[component]
pub fn HintCard(hint: Hint) -> impl IntoView {
    let store: Store = expect_context();
    let (told, next) =
        (store.select(|state| state.repair.disclosure()), store.select(|state| state.repair.next_disclosure()));
    let is_mended = store.select(State::has_mended_hint);
    let steps = Vec::from_iter(hint.steps());
    let shown = move || {
        let shown = steps.iter().filter(|&&step| step <= told.get());
        shown.map(|&step| view! { <li>{tell(&hint, step)}</li> }).collect_view()
    };
    let actions = move || match (is_mended.get(), next.get()) {
        (true, _) => view! {
            <span class="good" role="status">"✓ That mistake is mended."</span>
            <button on:click=store.on(|state| state.ask_for_repair(Disclosure::Input))>"Look for another"</button>
        }
        .into_any(),
        (false, Some(next)) => {
            view! { <button on:click=store.on(State::disclose_more)>{offer(next)}</button> }.into_any()
        }
        (false, None) => view! { <span class="quiet">"The hints go no further."</span> }.into_any(),
    };
    view! {
        <article class="patch hints" aria-label="Hints">
            <ol>{shown}</ol>
            <p class="patch-actions">{actions}</p>
        </article>
    }
}

fn offer(step: Disclosure) -> &'static str {
    match step {
        Disclosure::Nothing | Disclosure::Input => "Which input fails?",
        Disclosure::Moment => "What goes wrong?",
        Disclosure::Place => "Where is the mistake?",
        Disclosure::Kind => "What kind of mistake?",
        Disclosure::Fix => "Tell me the fix",
        Disclosure::Patch => "Show the patch",
    }
}

fn tell(Hint { test, failure, story, mistake, others }: &Hint, step: Disclosure) -> AnyView {
    let Mistake { location, kind, description, .. } = mistake.clone();
    match step {
        Disclosure::Input => view! {
            {test.as_deref().map(|test| view! { <b>{test_title(test)}</b> " fails. " })}
            <Sentence text=failure.clone().unwrap_or_default() />
        }
        .into_any(),
        Disclosure::Moment => story.as_ref().map(|story| view! { <Sentence text=story.sentence.clone() /> }).into_any(),
        Disclosure::Place => {
            let others = (*others > 0).then(|| {
                format!(" {} to come after this one.", counted(*others as u64, "more mistake is", "more mistakes are"))
            });
            view! { "Look at " <SourceLink location /> "." {others} }.into_any()
        }
        Disclosure::Kind => view! { <Sentence text=kind /> }.into_any(),
        Disclosure::Fix => view! { <Sentence text=description /> }.into_any(),
        Disclosure::Nothing | Disclosure::Patch => ().into_any(),
    }
}
