//! Try it: a table of calls, whose results come as the user types.

use darn_protocol::{CallCheck, Check, TestResult, Verdict};
use darn_state::{GAP, is_given};
use leptos::html::Input;
use leptos::prelude::*;

use super::full_name;
use crate::panels::link::SourceLink;
use crate::panels::running::{RunLonger, TestProgress};
use crate::panels::sentence::Sentence;
use crate::panels::settings::Explore;
use crate::panels::tests::Sign;
use crate::store::Store;

#[component]
pub fn TryIt() -> impl IntoView {
    let count = expect_context::<Store>().select(|state| state.checks.calls().count());
    view! {
        <div class="checks" role="group" aria-label="Try it">
            <h3>"Try it"</h3>
            <ul class="rows"><For each=move || 0..=count.get() key=Clone::clone let:row><Row row /></For></ul>
        </div>
    }
}

#[component]
fn Row(row: usize) -> impl IntoView {
    let store: Store = expect_context();
    let name = move || format!("call{}", row + 1);
    let check = store.select(move |state| state.checks.calls().nth(row).cloned());
    let is_given = store.select(move |state| check.get().is_some_and(|it| is_given(&state.project, &Check::Call(it))));
    let field = move |get: fn(&CallCheck) -> &String, set: fn(&mut CallCheck, String)| {
        store.field(
            move |state| state.checks.calls().nth(row).map(get).cloned().unwrap_or_default(),
            move |state, text| state.change_call(row, |check| set(check, text)),
        )
    };
    let call = field(|it| &it.call, |it, text| it.call = text);
    let expected = field(|it| &it.result, |it, text| it.result = text);
    let result = store.select(move |state| {
        let has_call = state.checks.calls().nth(row).is_some_and(|check| !check.call.trim().is_empty());
        state.testing.result_of_check(&name()).filter(|_| has_call).cloned()
    });
    let outcome = move || match call.0.read().contains(GAP) {
        true => {
            view! { <p class="quiet">"A value was too long to copy. Fill in what belongs at " {GAP}</p> }.into_any()
        }
        false => result.get().map(|test| view! { <Outcome row test=TestResult::clone(&test) /> }).into_any(),
    };
    let (input, is_asked) = (NodeRef::<Input>::new(), store.select(move |state| state.checks.asked_row == Some(row)));
    Effect::new(move || {
        if let Some(input) = input.get().filter(|_| is_asked.get()) {
            store.change(|state| state.checks.asked_row = None);
            // The panel is still hidden.
            request_animation_frame(move || drop(input.focus()));
        }
    });
    view! {
        <li class="row check call">
            {move || view! { <Sign test=result.get().filter(|test| test.verdict != Verdict::Skipped) /> }}
            <div class="row-body">
                <p class="call-fields">
                    <input aria-label="A call" placeholder="A call, such as sum([1, 2])" spellcheck="false" autocapitalize="off" autocomplete="off" readonly=is_given bind:value=call />
                    <input node_ref=input aria-label="What it should give" placeholder="should give" spellcheck="false" autocapitalize="off" autocomplete="off" readonly=is_given bind:value=expected />
                    <button
                        class="plain"
                        aria-label="Remove this call"
                        style:visibility=move || if check.read().is_some() && !is_given.get() { "visible" } else { "hidden" }
                        on:click=move |_| store.change(|state| state.remove_checks(Some(&name())))
                    >
                        "×"
                    </button>
                </p>
                {outcome}
            </div>
        </li>
    }
}

#[component]
fn Outcome(row: usize, test: TestResult) -> impl IntoView {
    let store: Store = expect_context();
    if test.is_still_running() {
        return view! { <TestProgress /> }.into_any();
    }
    let TestResult { name, verdict, message, location, cutoff, check, steps, .. } = test;
    let (actual, has_run) = (check.as_ref().map(|it| it.actual.clone()).unwrap_or_default(), steps > 0);
    let has_thrown = actual.starts_with("throws ");
    // The two fields say all that there is to say of a wrong result.
    let why = message.filter(|_| actual.is_empty() || has_thrown).map(|text| {
        view! { <p class="why-not"><Sentence text /> " " {location.map(|location| view! { <SourceLink location /> })}</p> }
    });
    let may_keep = verdict == Verdict::Skipped && !actual.is_empty() && !actual.ends_with('…');
    let given = (!actual.is_empty()).then(|| {
        let lead = match verdict {
            _ if has_thrown => "",
            Verdict::Failed => "but it gives ",
            _ => "gives ",
        };
        view! { <span class="given" class:bad=verdict.is_failing()>{lead} <code>{actual}</code></span> }
    });
    view! {
        <p class="check-tools">
            {given}
            {may_keep.then(|| view! {
                <button title="Keep this as the expected result" on:click=move |_| store.change(|state| state.keep_result(row))>"That is right"</button>
            })}
            {has_run.then(|| view! { <Explore test=full_name(&name) /> })}
        </p>
        {why}
        <RunLonger cutoff />
    }
    .into_any()
}
