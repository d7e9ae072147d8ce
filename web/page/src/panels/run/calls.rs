//! The call stack and the call tree.

use darn_protocol::{Aim, Call, counted};
use leptos::prelude::*;

use crate::marks;
use crate::session::Session;

#[component]
pub fn Stack() -> impl IntoView {
    let session: Session = expect_context();
    let cursor = session.cursor;
    let frames = Memo::new(move |_| cursor.scene.read().as_ref().map(|scene| scene.frames.clone()).unwrap_or_default());
    let hidden = move || cursor.scene.read().as_ref().map_or(0, |scene| scene.depth as usize - scene.frames.len());
    let row = move |number: usize| {
        let frame = move || frames.read().get(number).cloned();
        let choose = move |_| {
            cursor.look(|view| view.frame = number as u32);
            untrack(frame).iter().for_each(|frame| marks::follow(session, &frame.location));
        };
        let is_chosen = move || cursor.scene.read().as_ref().is_some_and(|scene| scene.frame as usize == number);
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
    let session: Session = expect_context();
    let cursor = session.cursor;
    let row = move |Call { index, depth, text, result, threw, gaps, .. }| {
        let is_open = move || cursor.details.read().calls.iter().any(|call| call.index == index && call.is_open);
        let is_current = move || cursor.scene.read().as_ref().is_some_and(|scene| scene.extent.0 == index);
        let correct = result.is_some().then(|| {
            let call = text.clone();
            view! { <button class="act shy" aria-label=format!("Correct {call}") on:click=move |_| session.doubt(call.clone())>"Wrong?"</button> }
        });
        view! {
            <li style:--depth=depth.to_string() class:gap-before=gaps.0 class:gap-after=gaps.1 class:open=is_open>
                <button aria-current=move || is_current().to_string() on:click=move |_| cursor.go(Aim::Index(index))>
                    <code>{text}</code>
                    {result.map(|result| view! { <code class="result" class:bad=threw>{if threw { " throws " } else { " → " }} {result}</code> })}
                </button>
                {correct}
            </li>
        }
    };
    view! {
        <ul class="calls" aria-label="Call tree">
            <For each=move || cursor.details.read().calls.clone() key=|call| Call { is_open: false, ..call.clone() } children=row />
        </ul>
    }
}
