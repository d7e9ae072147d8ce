//! The checks of what `main` prints.

use std::sync::Arc;

use darn_protocol::{Check, CheckResult, Exercise, RunCheck, TestResult};
use darn_state::{Draft, State, is_given};
use leptos::prelude::*;

use super::forms::{CorrectionForm, EditForm, SamplesForm};
use super::{full_name, title};
use crate::panels::diff::Comparison;
use crate::panels::link::SourceLink;
use crate::panels::running::{RunLonger, TestProgress};
use crate::panels::sentence::Sentence;
use crate::panels::settings::Explore;
use crate::panels::tests::Sign;
use crate::store::Store;

/// Which form is open. It is not drawn anew as the user types in it.
#[derive(Clone, PartialEq)]
enum Form {
    Samples,
    Correction,
    Edit(RunCheck),
}

#[component]
pub fn Runs() -> impl IntoView {
    let store: Store = expect_context();
    let count = store.select(|state| state.checks.runs().count());
    let has_main =
        store.select(|state| !state.testing.compilation.value().mains.is_empty() || state.testing.has_errors());
    let form = store.select(|state| {
        state.checks.draft.as_ref().map(|draft| match draft {
            Draft::Samples(_) => Form::Samples,
            Draft::Correction => Form::Correction,
            Draft::Edit { old, .. } => Form::Edit(old.clone()),
        })
    });
    let paste = store.on(|state| state.open_draft(Draft::Samples(String::new())));
    let open_form = move || match form.get() {
        Some(Form::Samples) => view! { <SamplesForm /> }.into_any(),
        Some(Form::Correction) => {
            view! { <CorrectionForm action="Add the check" submit=State::submit_draft is_draft=true /> }.into_any()
        }
        Some(Form::Edit(old)) => view! { <EditForm old /> }.into_any(),
        None if count.get() == 0 => {
            view! { <p class="quiet advice">"Say what the program should print, and Darn checks it as you type."</p> }
                .into_any()
        }
        None => ().into_any(),
    };
    view! {
        <Show when=move || { has_main.get() || count.get() > 0 || form.read().is_some() }>
            <div class="checks" role="group" aria-label="Runs">
                <h3>"Runs" <button hidden=move || form.get() == Some(Form::Samples) on:click=paste>"Paste sample runs"</button></h3>
                {open_form}
                <ul class="rows"><For each=move || 0..count.get() key=Clone::clone let:index><Row index /></For></ul>
            </div>
        </Show>
    }
}

#[component]
fn Row(index: usize) -> impl IntoView {
    let store: Store = expect_context();
    let name = StoredValue::new(format!("run{}", index + 1));
    let key = name.get_value();
    let result = store.select(move |state| state.testing.result_of_check(&key).cloned());
    let check = store.select(move |state| state.checks.runs().nth(index).cloned().unwrap_or_default());
    let typed = move || {
        let read = result.read().as_ref().and_then(|result| Some(result.check.as_ref()?.input.clone()));
        let typed = Vec::from_iter(read.iter().flat_map(|input| input.lines())).join(" ⏎ ");
        (!typed.is_empty()).then(|| view! { <span class="quiet">" typed " <code>{typed}</code></span> })
    };
    let arguments = move || {
        let arguments = check.read().arguments.join(" ");
        (!arguments.is_empty()).then(|| view! { <span class="quiet">" with " <code>{arguments}</code></span> })
    };
    let is_given = store.select(move |state| is_given(&state.project, &Check::Run(check.get())));
    let edit = move |_| {
        let old = check.get_untracked();
        store.change(|state| state.open_draft(Draft::Edit { new: old.clone(), old }));
    };
    view! {
        <li class="row check" data-steps=move || result.get().map(|test| test.steps)>
            {move || view! { <Sign test=result.get() /> }}
            <div class="row-body">
                <p class="check-name">{title(&name.read_value())} {arguments} {typed}</p>
                {move || result.get().map(|test| view! { <Failure test /> })}
                <p class="check-tools">
                    <Explore test=full_name(&name.read_value()) />
                    <button hidden=is_given on:click=edit>"Edit"</button>
                    <button hidden=is_given on:click=move |_| store.change(|state| state.remove_checks(Some(&name.get_value())))>"Remove"</button>
                </p>
            </div>
        </li>
    }
}

/// The check that holds a learner's program to the exercise's generated inputs.
#[component]
pub fn MoreInputs() -> impl IntoView {
    let result = expect_context::<Store>().select(|state| state.testing.result_of_check(Exercise::KEY_TEST).cloned());
    move || {
        result.get().map(|test| view! {
            <ul class="rows checks" aria-label="More inputs">
                <li class="row check">
                    <Sign test=Some(test.clone()) />
                    <div class="row-body">
                        <p class="check-name">{test.display_name.clone().unwrap_or_else(|| title(&test.name))}</p>
                        {test.verdict.is_failing().then(|| view! { <Failure test /> <p class="check-tools"><Explore test=full_name(Exercise::KEY_TEST) /></p> })}
                    </div>
                </li>
            </ul>
        })
    }
}

#[component]
fn Failure(test: Arc<TestResult>) -> impl IntoView {
    if test.is_still_running() {
        return view! { <TestProgress /> }.into_any();
    }
    let TestResult { message, location, cutoff, check, .. } = TestResult::clone(&test);
    let CheckResult { diff, .. } = check.unwrap_or_default();
    view! {
        {message.map(|message| view! { <p class="why-not"><Sentence text=message /> " " {location.map(|location| view! { <SourceLink location /> })}</p> })}
        <RunLonger cutoff />
        {(!diff.is_empty()).then(|| view! { <Comparison lines=diff /> })}
    }
    .into_any()
}
