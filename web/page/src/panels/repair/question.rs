//! What Repair asks of the user: what should have happened, or which of some results is right.

use darn_protocol::{Answer, Check, Question};
use darn_state::{Panel, RepairStage, State};
use leptos::ev::SubmitEvent;
use leptos::prelude::*;

use crate::panels::checks::CorrectionForm;
use crate::panels::console_text::ConsoleText;
use crate::panels::sentence::Sentence;
use crate::store::Store;

/// For when nothing fails.
#[component]
pub fn Expectation() -> impl IntoView {
    let store: Store = expect_context();
    let has_main = store.select(|state| !state.testing.compilation.value().mains.is_empty());
    let follows_test = store.select(|state| state.project.settings().test.is_some());
    let passes_runs =
        store.select(|state| **state.repair.stage() == RepairStage::Asking && state.checks.runs().next().is_some());
    let follow_main = store.on(|state| state.run_otherwise(|settings| settings.test = None));
    let try_it = store.on(|State { checks, panel, .. }| {
        (checks.asked_row, *panel) = (Some(checks.calls().count()), Some(Panel::Tests));
    });
    let lead = move || match (has_main.get(), follows_test.get()) {
        (true, false) => view! {
            <Show when=move || passes_runs.get()><p>"The program already does what its sample runs say."</p></Show>
            <CorrectionForm action="Find a fix" submit=State::search_for_expected />
        }
        .into_any(),
        (has_main, _) => view! {
            <p>"Nothing fails, so Darn needs to hear from you what is wrong."</p>
            {has_main.then(|| view! { <p><button on:click=follow_main>"Correct what the program prints"</button></p> })}
        }
        .into_any(),
    };
    view! { {lead} <p class="aside"><button on:click=try_it>"Say what a method should give"</button></p> }
}

#[component]
pub fn Ask(question: Question, is_beside_patch: bool) -> impl IntoView {
    let store: Store = expect_context();
    let Question { text, check, answers, .. } = question;
    let likeliest = answers.first().map(|answer| answer.result.clone()).unwrap_or_default();
    let is_typing = store.select(|state| state.repair.own_answer.is_some());
    let answers = answers.into_iter().map(|Answer { result, gist, .. }| {
        view! { <button class="answer" title=result.clone() on:click=move |_| store.change(|state| state.answer(&result))><code>{gist}</code></button> }
    });
    let reason = match is_beside_patch {
        true => "To be surer of that, Darn has a question.",
        false => "Darn is not sure yet what you meant.",
    };
    let start_typing = move |_| store.change(|state| state.repair.own_answer = Some(likeliest.clone()));
    let is_run = matches!(check, Check::Run(_));
    view! {
        <div class="question" role="group" aria-label="A question">
            <p class="quiet">{reason}</p>
            <p class="asked"><Sentence text /></p>
            <div class="answers" hidden=is_typing>
                {answers.collect_view()}
                <button on:click=start_typing>"Something else"</button>
            </div>
            <Show when=move || is_typing.get()><OwnAnswer is_run /></Show>
            <p class="quiet advice">"Your answer is kept as a check, in Tests."</p>
        </div>
    }
}

#[component]
fn OwnAnswer(is_run: bool) -> impl IntoView {
    let store: Store = expect_context();
    let text = store.field(
        |state| state.repair.own_answer.clone().unwrap_or_default(),
        |state, text| state.repair.own_answer = Some(text),
    );
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let answer = text.0.get_untracked();
        store.change(|state| state.answer(if is_run { &answer } else { answer.trim() }));
    };
    let label = if is_run { "Correct this to what the console should show." } else { "It should give" };
    view! {
        <form class="expectation" on:submit=submit>
            <ConsoleText label text takes_focus=true />
            <p class="patch-actions">
                <span></span>
                <button type="button" on:click=store.on(|state| state.repair.own_answer = None)>"Cancel"</button>
                <button class="primary" disabled=move || text.0.read().trim().is_empty()>"Answer"</button>
            </p>
        </form>
    }
}
