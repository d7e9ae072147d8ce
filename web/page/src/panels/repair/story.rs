//! Where the failing run goes wrong, and the two runs side by side from there.

use darn_protocol::{Glimpse, Story};
use leptos::prelude::*;

use crate::panels::sentence::Sentence;

#[component]
pub fn StoryCard(story: Story) -> impl IntoView {
    let Story { sentence, instead, before, after, .. } = story;
    view! {
        <div class="story" role="group" aria-label="What goes wrong">
            <p><Sentence text=sentence /> " " <span class="quiet"><Sentence text=instead /></span></p>
            <SideBySide before after />
        </div>
    }
}

#[component]
fn SideBySide(before: Vec<Glimpse>, after: Vec<Glimpse>) -> impl IntoView {
    let (count, at) = (before.len().max(after.len()), RwSignal::new(0));
    let runs = StoredValue::new([before, after]);
    let side = move |side: usize, heading: &'static str| {
        let glimpse = move || {
            let runs = runs.read_value();
            let at_step = |run: &[Glimpse]| run.get(at.get()).cloned();
            match at_step(&runs[side]) {
                Some(glimpse) => view! { <Side glimpse other=at_step(&runs[1 - side]) /> }.into_any(),
                None => view! { <p class="quiet">"It has ended."</p> }.into_any(),
            }
        };
        view! { <div role="group" aria-label=heading><h4>{heading}</h4> {glimpse}</div> }
    };
    view! {
        <details class="side-by-side">
            <summary>"Step both runs from there"</summary>
            <p class="visits">
                <button data-repeats aria-label="Both runs back" on:click=move |_| at.update(|at| *at = at.saturating_sub(1))>"‹"</button>
                {move || format!("step {} of {count}", at.get() + 1)}
                <button data-repeats aria-label="Both runs forward" on:click=move |_| at.update(|at| *at = (*at + 1).min(count - 1))>"›"</button>
            </p>
            <div class="sides">{side(0, "As written")} {side(1, "With the patch")}</div>
        </details>
    }
}

/// A value that the other run does not have stands out.
#[component]
fn Side(glimpse: Glimpse, other: Option<Glimpse>) -> impl IntoView {
    let Glimpse { location, what, variables, printed, .. } = glimpse;
    let row = |(name, value): (String, String)| {
        let differs = other.iter().flat_map(|it| &it.variables).any(|it| it.0 == name && it.1 != value);
        view! { <li class:differs=differs><code>{name} " = " {value}</code></li> }
    };
    view! {
        <p class="what"><span class="quiet">{location.start.line} ": "</span> <code>{what}</code></p>
        <ul>{variables.into_iter().map(row).collect_view()}</ul>
        {(!printed.is_empty()).then(|| view! { <pre>{printed}</pre> })}
    }
}
