//! The call stack and the call tree.

use darn_protocol::{Aim, Call, counted};
use leptos::prelude::*;

use crate::editor;
use crate::store::Store;

#[component]
pub fn Stack() -> impl IntoView {
    let store: Store = expect_context();
    let scene = store.latest(|state| &state.run.scene);
    let frames = Memo::new(move |_| scene.read().as_ref().map(|scene| scene.frames.clone()).unwrap_or_default());
    let hidden = move || scene.read().as_ref().map_or(0, |scene| scene.depth as usize - scene.frames.len());
    let row = move |number: usize| {
        let frame = move || frames.read().get(number).cloned();
        let choose = move |_| {
            store.look(|view| view.frame = number as u32);
            untrack(frame).iter().for_each(|frame| editor::scroll_to(store, &frame.location));
        };
        let is_chosen = move || scene.read().as_ref().is_some_and(|scene| scene.frame as usize == number);
        view! {
            <li>
                <button aria-current=move || is_chosen().to_string() on:click=choose>
                    <code>{move || frame().map(|frame| frame.method)}</code>
                    <span class="quiet">{move || frame().map(|frame| format!(" line {}", frame.location.start.line))}</span>
                </button>
            </li>
        }
    };
    view! {
        <Show when=move || { frames.read().len() > 1 }>
            <h3>"Calls in progress"</h3>
            <ul class="calls" aria-label="Call stack"><For each=move || 0..frames.read().len() key=Clone::clone children=row /></ul>
            <Show when=move || { hidden() > 0 }><p class="quiet">"and " {move || counted(hidden() as u64, "more call", "more calls")}</p></Show>
        </Show>
    }
}

#[component]
pub fn CallTree() -> impl IntoView {
    let store: Store = expect_context();
    let scene = store.latest(|state| &state.run.scene);
    let details = store.latest(|state| &state.run.details);
    let row = move |Call { index, depth, text, result, threw, gaps, .. }| {
        let is_open = move || details.read().calls.iter().any(|call| call.index == index && call.is_open);
        let is_current = move || scene.read().as_ref().is_some_and(|scene| scene.extent.0 == index);
        // Constructors, initialisers and lambdas are told in several words.
        let is_method = text.split('(').next().is_some_and(|name| !name.contains(' ') && !name.ends_with(".main"));
        let correct = (is_method && result.is_some()).then(|| {
            view! { <button class="act shy" aria-label=format!("Correct {text}") on:click=move |_| store.change(|state| state.doubt(index))>"Wrong?"</button> }
        });
        view! {
            <li style:--depth=depth.to_string() class:gap-before=gaps.0 class:gap-after=gaps.1 class:open=is_open>
                <button aria-current=move || is_current().to_string() on:click=move |_| store.go(Aim::Index(index))>
                    <code>{text}</code>
                    {result.map(|result| view! { <code class="result" class:bad=threw>{if threw { " throws " } else { " → " }} {result}</code> })}
                </button>
                {correct}
            </li>
        }
    };
    view! {
        <ul class="calls" aria-label="Call tree">
            <For each=move || details.read().calls.clone() key=|call| Call { is_open: false, ..call.clone() } children=row />
        </ul>
    }
}
