//! "Why not my fix?": the user writes a line otherwise, and is told which test refutes that, or where it ranks.

use darn_protocol::Change;
use darn_state::{OwnFix, RepairStage, State};
use leptos::ev::SubmitEvent;
use leptos::prelude::*;

use crate::panels::sentence::Sentence;
use crate::store::Store;

#[component]
pub fn WhyNot() -> impl IntoView {
    let store: Store = expect_context();
    let is_over =
        store.select(|state| matches!(**state.repair.stage(), RepairStage::Ended(_) | RepairStage::Stopped(_)));
    view! {
        <Show when=move || is_over.get()>
            <details class="own-fix"><summary>"Why not my fix?"</summary><Form /></details>
        </Show>
    }
}

/// The line of the best patch, or else the most suspicious.
fn likeliest_line(state: &State) -> (String, u32) {
    let place = state.repair.stage().report().and_then(|report| {
        let patched = report.patches.first().or(report.guesses.first()).and_then(|patch| patch.changes.first());
        patched.map(|change| &change.location).or(report.suspicions.first().map(|it| &it.location))
    });
    place.map_or((state.project.shown().into(), 1), |at| (at.path.clone(), at.start.line))
}

#[component]
fn Form() -> impl IntoView {
    let store: Store = expect_context();
    let (path, line) = store.peek(likeliest_line);
    let (path, line, text) = (RwSignal::new(path), RwSignal::new(line.to_string()), RwSignal::new(String::new()));
    let paths = store.peek(|state| {
        Vec::from_iter(
            state
                .project
                .text()
                .iter()
                .filter(|it| it.is_java_source() && state.project.is_listed(&it.path))
                .map(|it| it.path.clone()),
        )
    });
    let old = Memo::new(move |_| {
        let (path, line) = (path.get(), line.read().parse::<usize>().ok()?);
        store
            .peek(|state| Some(state.project.file(&path)?.text()?.lines().nth(line.checked_sub(1)?)?.trim().to_owned()))
    });
    Effect::new(move |_| text.set(old.get().unwrap_or_default()));
    let forget = store.on(|state| state.repair.forget_own_fix());
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        store.change(|state| {
            let (file, line) = (state.project.file(&path.read_untracked()), line.read_untracked().parse().ok());
            let change = file.zip(line).and_then(|(file, line)| Change::of_line(file, line, &text.read_untracked()));
            change.into_iter().for_each(|change| state.repair.try_own_fix(vec![change]));
        });
    };
    let own_fix = store.select(|state| state.repair.own_fix().clone());
    let outcome = move || match own_fix.get() {
        OwnFix::NotAsked if old.read().is_none() => {
            view! { <span class="quiet">"The file has no such line."</span> }.into_any()
        }
        OwnFix::NotAsked => ().into_any(),
        OwnFix::Trying => view! { <span class="quiet">"Trying it…"</span> }.into_any(),
        OwnFix::Told(text) => view! { <Sentence text /> }.into_any(),
    };
    let option = move |name: String| view! { <option selected=name == path.get_untracked()>{name.clone()}</option> };
    view! {
        <form on:submit=submit on:input=forget>
            <select aria-label="File of your fix" hidden=paths.len() == 1 bind:value=path>{paths.clone().into_iter().map(option).collect_view()}</select>
            <label>"Line " <input type="number" min="1" bind:value=line /></label>
            <input class="code" aria-label="Your line" spellcheck="false" autocapitalize="off" bind:value=text />
            <button disabled=move || old.get().is_none_or(|old| old == text.read().trim())>"Try my fix"</button>
        </form>
        <p role="status">{outcome}</p>
    }
}
