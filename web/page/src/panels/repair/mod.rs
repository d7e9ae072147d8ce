//! The Repair panel: a patch that Darn trusts, or else a question, or else what is known.

mod doubt;
mod patch;
mod question;

use darn_protocol::{Check, Patch, RepairOptions, RepairStatistics, counted, grouped};
use darn_state::{Disclosure, RepairStage};
use leptos::prelude::*;

use self::doubt::Doubt;
use self::patch::{Applied, HintCard, PatchCard, Standing};
use self::question::{Ask, Expectation};
use super::checks;
use super::link::SourceLink;
use super::running::SlowOrEndless;
use crate::editor;
use crate::store::Store;

#[component]
pub fn RepairPanel() -> impl IntoView {
    let store: Store = expect_context();
    let stage = store.select(|state| state.repair.stage().clone());
    let patches = Memo::new(move |_| stage.read().patches().to_vec());
    let hint = Memo::new(move |_| stage.read().hint());
    let statistics = Memo::new(move |_| stage.read().statistics());
    let tried = move || {
        let count = statistics.get().map(|statistics| statistics.candidates).filter(|&count| count > 0)?;
        Some(format!("tried {}", counted(count, "fix", "fixes")))
    };
    let disclosure = store.select(|state| state.repair.disclosure());
    let shows_patches = move || disclosure.get() == Disclosure::Patch;
    let status = move || match RepairStage::clone(&stage.read()) {
        RepairStage::NotAsked | RepairStage::Hinted(_) => ().into_any(),
        RepairStage::Waiting => view! { <p class="quiet">"Waiting for the run…"</p> }.into_any(),
        RepairStage::Failed(why) => view! { <p class="bad" role="alert">{why}</p> }.into_any(),
        RepairStage::Asking => view! { <Expectation /> }.into_any(),
        RepairStage::AskingIfSlow => view! { <SlowOrEndless /> }.into_any(),
        RepairStage::Searching(_) if !shows_patches() => view! { <p class="quiet">"Looking…"</p> }.into_any(),
        RepairStage::Searching(progress) => view! {
            <p class="searching">
                <code>{progress.sketch}</code>
                {progress.location.map(|location| view! { <SourceLink location /> })}
            </p>
        }
        .into_any(),
        RepairStage::Stopped(_) => view! { <p class="quiet">"Stopped."</p> }.into_any(),
        RepairStage::Ended(report) if report.patches.is_empty() => view! { <Doubt report=*report /> }.into_any(),
        RepairStage::Ended(report) => {
            report.question.map(|question| view! { <Ask question is_beside_patch=true /> }).into_any()
        }
        RepairStage::Applied(patch) => view! { <Applied patch /> }.into_any(),
    };
    view! {
        <section class="repair" aria-label="Repair">
            <p class="tried quiet">{tried}</p>
            <Show when=shows_patches fallback=move || hint.get().map(|hint| view! { <HintCard hint disclosure /> })>
                <For each=move || patches.get() key=Patch::clone let:patch><PatchCard patch standing=Standing::Trusted /></For>
            </Show>
            {status}
            <Show when=move || statistics.read().is_some()>
                <details>
                    <summary>"How it searched"</summary>
                    {move || statistics.get().map(|statistics| view! { <Statistics statistics /> })}
                    <SearchAgain />
                </details>
            </Show>
        </section>
    }
}

/// A check is called as the Tests panel calls it.
fn test_title(name: &str) -> String {
    name.strip_prefix(Check::CLASS).and_then(|rest| rest.strip_prefix('.')).map_or_else(|| name.into(), checks::title)
}

#[component]
fn SearchAgain() -> impl IntoView {
    let store: Store = expect_context();
    let search_again =
        move |change: &dyn Fn(&mut RepairOptions)| store.change(|state| state.repair.search_again(change));
    let in_method = move |event: leptos::ev::MouseEvent| match editor::method_at_caret(store) {
        Some(method) => search_again(&|options| options.within = vec![method.clone()]),
        None => event_target::<web_sys::HtmlElement>(&event).set_text_content(Some("Click in a method, and then here")),
    };
    let deeper = move |_| {
        search_again(&|options| (options.schemas, options.statements, options.budget_seconds) = (3, 1000, 120))
    };
    view! {
        <p class="search-again">
            <button on:click=in_method>"Search only the method at the cursor"</button>
            <button title="Up to three edits to a statement, 1,000 statements, and two minutes" on:click=deeper>"Search deeper"</button>
        </p>
    }
}

#[component]
fn Statistics(statistics: RepairStatistics) -> impl IntoView {
    let RepairStatistics { sketches, compiled, candidates, executed, probed, .. } = statistics;
    let rows = [
        ("Sketches made", sketches),
        ("Sketches compiled", compiled),
        ("Candidates in them", candidates),
        ("Test runs", executed),
        ("Runs on other inputs", probed),
    ];
    view! {
        <p class="quiet">
            "A sketch is your program with holes in one suspicious statement. It is compiled once, and each hole is filled only when a test reaches it."
        </p>
        <dl>{rows.map(|(name, count)| view! { <dt>{name}</dt> <dd>{grouped(count)}</dd> })}</dl>
    }
}
