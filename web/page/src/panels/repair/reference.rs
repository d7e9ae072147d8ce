//! A reference solution, which stands in for tests and answers.

use darn_protocol::Disclosure;
use darn_state::RepairStage;
use leptos::prelude::*;

use crate::desk::Desk;
use crate::dialogs::FileButton;
use crate::panels::sentence::Sentence;
use crate::store::Store;

/// The input on which the program and its reference differ.
#[component]
pub fn Differs() -> impl IntoView {
    let store: Store = expect_context();
    let text = store.select(|state| Some(state.repair.stage().report()?.difference.as_ref()?.text.clone()));
    move || text.get().map(|text| view! { <p class="difference"><Sentence text /></p> })
}

/// Offered whenever Darn would otherwise have to ask.
#[component]
pub fn Reference() -> impl IntoView {
    let desk: Desk = expect_context();
    let would_help = desk.store.select(|state| {
        let is_unsure = match &**state.repair.stage() {
            RepairStage::Asking => true,
            RepairStage::Ended(report) => report.patches.is_empty() || report.question.is_some(),
            RepairStage::Failed(_) => state.has_solution(),
            _ => false,
        };
        is_unsure && state.project.assignment().is_none()
    });
    let take = move |arrival| {
        desk.take_solution(arrival, |state| state.ask_for_repair(state.repair.disclosure().max(Disclosure::Input)))
    };
    let has_solution = desk.store.select(|state| state.has_solution() && state.project.exercise().is_none());
    let remove = desk.store.on(|state| state.set_solution(Vec::new()));
    view! {
        <Show when=move || would_help.get()>
            <p class="aside">
                <FileButton label="Compare with a reference solution…" take /> " "
                <Show when=move || has_solution.get()><button on:click=remove>"Remove the reference"</button></Show>
            </p>
        </Show>
    }
}
