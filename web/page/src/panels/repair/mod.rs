//! The Repair panel: a patch that Darn trusts, or else a question, or else what is known.

mod doubt;
mod hint;
mod own_fix;
mod patch;
mod question;
mod reference;
mod search;
mod story;
mod tree;

use darn_protocol::{Check, Disclosure, Patch, counted};
use darn_state::RepairStage;
use leptos::prelude::*;

use self::doubt::Doubt;
use self::hint::HintCard;
use self::own_fix::WhyNot;
use self::patch::{Applied, PatchCard, Standing};
use self::question::{Ask, Expectation};
use self::reference::{Differs, Reference};
use self::search::HowItSearched;
use super::checks;
use super::link::SourceLink;
use super::running::SlowOrEndless;
use super::sentence::Sentence;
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
        RepairStage::Failed(why) => view! { <p class="bad" role="alert"><Sentence text=why /></p> }.into_any(),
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
        RepairStage::Applied(patch) => view! { <Applied patch=*patch /> }.into_any(),
    };
    view! {
        <section class="repair" aria-label="Repair">
            <p class="tried quiet">{tried}</p>
            <Show when=move || statistics.read().is_some()><ChosenTests /></Show>
            <Show when=shows_patches fallback=move || hint.get().map(|hint| view! { <HintCard hint /> })>
                <Differs />
                <For each=move || patches.get() key=Patch::clone let:patch><PatchCard patch standing=Standing::Trusted /></For>
            </Show>
            {status}
            <Reference />
            <Show when=move || statistics.read().is_some()>
                <Show when=shows_patches><WhyNot /></Show>
                <HowItSearched statistics shows_tree=Signal::derive(shows_patches) />
            </Show>
        </section>
    }
}

/// In a large project, a repair is for some of the failing tests.
#[component]
fn ChosenTests() -> impl IntoView {
    let store: Store = expect_context();
    let tests = store.select(|state| Vec::from_iter(state.repair.tests().map(str::to_owned)));
    move || {
        let tests = tests.read();
        let first = tests.first()?;
        let package_end = first.rmatch_indices('.').nth(1).map_or(0, |(dot, _)| dot + 1);
        let others = (tests.len() > 1).then(|| format!(" and {} more of its class", tests.len() - 1));
        let name = first[package_end..].to_owned();
        Some(
            view! { <p class="quiet chosen">"For " <code>{name}</code> {others} ". Choose another test under Tests."</p> },
        )
    }
}

/// A check is called as the Tests panel calls it.
fn test_title(name: &str) -> String {
    name.strip_prefix(Check::CLASS).and_then(|rest| rest.strip_prefix('.')).map_or_else(|| name.into(), checks::title)
}
