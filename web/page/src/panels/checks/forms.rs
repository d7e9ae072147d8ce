//! The forms in which a run's check is pasted, corrected or edited.

use darn_protocol::{RunCheck, counted, samples};
use darn_state::{Correction, Draft, State};
use leptos::ev::SubmitEvent;
use leptos::prelude::*;

use crate::panels::console_text::ConsoleText;
use crate::store::Store;

#[component]
pub fn SamplesForm() -> impl IntoView {
    let store: Store = expect_context();
    let text = store.field(
        |state| if let Some(Draft::Samples(text)) = &state.checks.draft { text.clone() } else { String::new() },
        |state, text| state.checks.draft = Some(Draft::Samples(text)),
    );
    let count = Memo::new(move |_| samples(&text.0.read()).len() as u64);
    let note = move || match count.get() {
        0 => "For several, put “Sample run 2:” or the command between them.".into(),
        1 => "That is 1 run. For several, put “Sample run 2:” between them.".into(),
        count => format!("That is {}.", counted(count, "run", "runs")),
    };
    view! {
        <form class="expectation" on:submit=submitting(store, State::submit_draft)>
            <ConsoleText label="Paste sample runs as they stand in your assignment, with what is typed." text takes_focus=true />
            <p class="patch-actions">
                <span class="quiet">{note}</span>
                <Cancel />
                <button class="primary" disabled=move || count.get() == 0>"Add"</button>
            </p>
        </form>
    }
}

/// Asks what the console should have shown.
#[component]
pub fn CorrectionForm(action: &'static str, submit: fn(&mut State), #[prop(optional)] is_draft: bool) -> impl IntoView {
    let store: Store = expect_context();
    let text = store.field(Correction::text, |state, text| state.checks.correction.typed = Some(text));
    let checks = store.select(Correction::checks);
    let is_corrected = store.select(|state| state.checks.correction.typed.is_some());
    let scope = move || match checks.read()[..] {
        [RunCheck { is_start: true, .. }] => "Lines after your last correction may change too.",
        [] if is_corrected.get() && !text.0.read().trim().is_empty() => "This is what the program prints.",
        _ => "",
    };
    view! {
        <form class="expectation" on:submit=submitting(store, submit)>
            <ConsoleText label="What should have happened? Correct a wrong line, or paste a sample run." text takes_focus=is_draft />
            <p class="patch-actions">
                <span class="quiet">{scope}</span>
                <button type="button" hidden=move || is_draft || !is_corrected.get() on:click=store.on(|state| state.checks.correction.typed = None)>
                    "Start from the output"
                </button>
                {is_draft.then(|| view! { <Cancel /> })}
                <button class="primary" disabled=move || checks.read().is_empty()>{action}</button>
            </p>
        </form>
    }
}

#[component]
pub fn EditForm(old: RunCheck) -> impl IntoView {
    let store: Store = expect_context();
    let field = move |get: fn(&RunCheck) -> String, set: fn(&mut RunCheck, String)| {
        store.field(
            move |state| if let Some(Draft::Edit { new, .. }) = &state.checks.draft { get(new) } else { String::new() },
            move |state, text| {
                if let Some(Draft::Edit { new, .. }) = &mut state.checks.draft {
                    set(new, text);
                }
            },
        )
    };
    let console = field(|it| it.console.clone(), |it, text| it.console = text);
    let input = field(|it| it.input.clone().unwrap_or_default(), |it, text| it.input = Some(text));
    view! {
        <form class="expectation" on:submit=submitting(store, State::submit_draft)>
            <ConsoleText label=if old.is_start { "The console should begin with" } else { "The console should show" } text=console takes_focus=true />
            {old.input.is_some_and(|it| !it.is_empty()).then(|| view! { <ConsoleText label="When this is typed" text=input /> })}
            <p class="patch-actions">
                <span></span>
                <Cancel />
                <button class="primary" disabled=move || console.0.read().trim().is_empty()>"Save"</button>
            </p>
        </form>
    }
}

#[component]
fn Cancel() -> impl IntoView {
    let store: Store = expect_context();
    let cancel = store.on(|State { checks, .. }| (checks.draft, checks.correction.typed) = (None, None));
    view! { <button type="button" on:click=cancel>"Cancel"</button> }
}

fn submitting(store: Store, submit: fn(&mut State)) -> impl Fn(SubmitEvent) {
    move |event| {
        event.prevent_default();
        store.change(submit);
    }
}
