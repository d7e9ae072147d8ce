//! One submission: what it fails, its repair, and its code.

use darn_protocol::{File, Patch};
use leptos::html::Div;
use leptos::prelude::*;

use crate::browser;
use crate::grader::Grader;
use crate::panels::{Diff, Sentence};

/// Next and Previous go through `listed`.
#[component]
pub fn Submission(position: usize, listed: Memo<Vec<usize>>, chosen: RwSignal<Option<usize>>) -> impl IntoView {
    let Grader { report, grading, .. } = expect_context();
    let grade = Memo::new(move |_| report.read().grades.get(position).cloned().unwrap_or_default());
    let previous = move || listed.read().iter().copied().rfind(|&other| other < position);
    let next = move || listed.read().iter().copied().find(|&other| other > position);
    let failures = move || {
        let results = grade.get().results.into_iter().zip(grading.read().criteria.clone());
        let failure =
            |title: String, text: String| view! { <li><b class="bad">"✕ " {title}</b> <p><Sentence text /></p></li> };
        results
            .filter(|(result, _)| !result.passed)
            .map(|(result, it)| failure(it.title, result.message.unwrap_or_default()))
            .collect_view()
    };
    let repair = |Patch { description, lines, .. }| {
        view! {
            <article class="patch">
                <p class="patch-title"><Sentence text=description /></p>
                <Diff lines />
            </article>
        }
    };
    let source = |file: &File| {
        let text = file.text().filter(|_| file.is_java_source())?.to_string();
        Some(view! { <details open><summary>{file.path.clone()}</summary><pre tabindex="0">{text}</pre></details> })
    };
    let sources = grading.with_untracked(|it| Vec::from_iter(it.submissions[position].files.iter().filter_map(source)));
    let frame = NodeRef::<Div>::new();
    frame.on_load(|frame| request_animation_frame(move || browser::bring_into_view(&frame)));
    view! {
        <div node_ref=frame class="submission" role="group" aria-label="Submission">
            <div class="line">
                <p><b>{move || grade.read().name.clone()}</b></p>
                <button data-repeats disabled=move || previous().is_none() on:click=move |_| chosen.set(untrack(previous))>"Previous"</button>
                <button data-repeats disabled=move || next().is_none() on:click=move |_| chosen.set(untrack(next))>"Next"</button>
                <button class="plain" aria-label="Close the submission" on:click=move |_| chosen.set(None)>"×"</button>
            </div>
            <div class="faults">
                {move || grade.get().trouble.map(|text| view! { <p class="bad"><Sentence text /></p> })}
                {move || grade.get().repair.map(repair)}
                <ul>{failures}</ul>
            </div>
            <div class="sources">{sources}</div>
        </div>
    }
}
