//! What can truly be said when Darn trusts no patch.

use darn_protocol::locate::Purpose;
use darn_protocol::{Disclosure, Location, Mismatch, Patch, RepairEnding, RepairReport, counted};
use darn_state::{Panel, State};
use leptos::prelude::*;

use super::patch::{PatchCard, Standing};
use super::question::{Ask, Expectation};
use super::test_title;
use crate::finder::Finder;
use crate::panels::link::SourceLink;
use crate::panels::sentence::Sentence;
use crate::store::Store;

/// If no guess is this likely, in percent, an answer may well not help, and the user is also told what is wrong.
const FAR_OFF: u8 = 20;

#[component]
pub fn Doubt(report: RepairReport) -> impl IntoView {
    let store: Store = expect_context();
    let is_at_a_loss = report.is_at_a_loss();
    let RepairReport { ending, obstacle, guesses, question, correction, mismatch, rejections, .. } = report;
    let is_withheld = !guesses.is_empty() || correction.is_some();
    let may_disclose = is_withheld && store.peek(|state| state.repair.most_disclosure()) == Disclosure::Patch;
    let summary = match () {
        () if guesses.is_empty() => ending.to_string(),
        () if mismatch.is_none() => "Darn can make this compile, but is not sure what you meant.".into(),
        () => "Darn found no fix that it trusts.".into(),
    };
    // A sample run settles that the input is right.
    let wants_sample = ending == RepairEnding::NeedsInput || ending == RepairEnding::NothingFails;
    let is_far_off = guesses.iter().all(|guess| guess.confidence.is_some_and(|percent| percent < FAR_OFF));
    let lead = match question {
        Some(question) => view! {
            <Ask question is_beside_patch=false />
            {mismatch.filter(|_| is_far_off).map(|mismatch| view! { <Wrong mismatch /> })}
        }
        .into_any(),
        None => view! {
            <p>{summary}</p>
            {obstacle.map(|text| view! { <p><Sentence text /></p> })}
            {mismatch.map(|mismatch| view! { <Wrong mismatch /> })}
            {wants_sample.then(|| view! { <Expectation /> })}
        }
        .into_any(),
    };
    let disclosed =
        store.select(|state| state.repair.disclosed().map(|it| (it.correction.clone(), it.guesses.clone())));
    let offers = move || {
        match disclosed.get() {
        Some((correction, guesses)) => view! {
            {correction.map(|patch| view! { <PatchCard patch standing=Standing::Compiles /> })}
            {(is_at_a_loss && guesses.is_empty()).then(|| view! { <AskModel /> })}
            {(!guesses.is_empty()).then(|| view! { <Guesses guesses /> })}
        }
        .into_any(),
        None => may_disclose
            .then(|| view! { <p><button on:click=store.on(State::disclose_more)>"Show what Darn would change"</button></p> })
            .into_any(),
    }
    };
    let rejections =
        rejections.into_iter().map(|why| view! { <p class="quiet"><Sentence text=why /></p> }).collect_view();
    view! { {lead} {rejections} {offers} }
}

#[component]
fn Wrong(mismatch: Mismatch) -> impl IntoView {
    let store: Store = expect_context();
    let Mismatch { test, expected, actual, sources, .. } = mismatch;
    let is_check = test_title(&test) != test;
    let or_nothing = |text: String| if text.is_empty() { "(nothing)".into() } else { text };
    let values = match expected {
        Some(expected) => view! {
            <dl>
                <dt>"Expected"</dt><dd><code>{or_nothing(expected)}</code></dd>
                <dt>"Actual"</dt><dd><code class="bad">{or_nothing(actual)}</code></dd>
            </dl>
        }
        .into_any(),
        None => view! { <p class="message">{actual}</p> }.into_any(),
    };
    let has_sources = !sources.is_empty();
    let sources = sources.into_iter().map(|location| view! { <Source location /> }).collect_view();
    view! {
        <div class="mismatch" role="group" aria-label="What is wrong">
            <p class="check-tools">
                <b>{test_title(&test)}</b>
                {is_check.then(|| view! { <button on:click=store.on(|state| state.panel = Some(Panel::Tests))>"See the check"</button> })}
            </p>
            {values}
            {has_sources.then(|| view! { <p class="quiet advice">"That came from these lines, the last first:"</p> <ul>{sources}</ul> })}
        </div>
    }
}

#[component]
fn Source(location: Location) -> impl IntoView {
    let line = expect_context::<Store>().peek(|state| {
        let text = state.project.file(&location.path)?.text()?;
        Some(text.lines().nth((location.start.line as usize).checked_sub(1)?)?.trim().to_owned())
    });
    view! { <li class="searching"><code>{line}</code> <SourceLink location /></li> }
}

#[component]
fn Guesses(guesses: Vec<Patch>) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let label = format!("Show {}", counted(guesses.len() as u64, "guess", "guesses"));
    let cards = move || {
        let cards = guesses.iter().map(|patch| view! { <PatchCard patch=patch.clone() standing=Standing::Guess /> });
        view! { <p class="doubtful advice">"A guess may well be wrong. Read it before you apply it."</p> {cards.collect_view()} }
    };
    view! {
        <p class="aside"><button aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.update(|it| *it = !*it)>
            {move || if is_open.get() { "Hide the guesses".into() } else { label.clone() }}
        </button></p>
        {move || is_open.get().then(&cards)}
    }
}

#[component]
fn AskModel() -> impl IntoView {
    let (store, finder): (Store, Finder) = (expect_context(), expect_context());
    let ask = move |_| {
        store.change(|state| state.panel = Some(Panel::Find));
        store.peek(State::failing_run).into_iter().for_each(|run| finder.prepare(Purpose::Patch(run.into())));
    };
    let is_first = store.peek(|state| state.repair.rounds().is_empty());
    let label = if is_first { "Ask a model for a patch…" } else { "Tell the model why, and ask again…" };
    view! { <p class="aside"><button on:click=ask>{label}</button></p> }
}
