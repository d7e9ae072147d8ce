//! The graph of the writes and conditions behind a value: a row for each, the latest first, and an arc from each to what was made of it.

use darn_protocol::{Aim, Bearing, Cause, counted};
use leptos::html::Div;
use leptos::prelude::*;

use crate::browser;
use crate::store::Store;

/// In the drawing's units, in which the margin is as wide as a row is high.
const ROW: usize = 40;

#[component]
pub fn Why() -> impl IntoView {
    let store: Store = expect_context();
    let causes = store.latest(|state| &state.run.causes);
    let question = Memo::new(move |_| causes.read().first().map(|first| (first.text.clone(), first.index)));
    move || question.get().map(|_| view! { <Answer /> })
}

#[component]
fn Answer() -> impl IntoView {
    let store: Store = expect_context();
    let causes = store.latest(|state| &state.run.causes);
    let shows_all = RwSignal::new(false);
    // Their positions among the causes.
    let shown = Memo::new(move |_| {
        let causes = causes.read();
        Vec::from_iter((0..causes.len()).filter(|&node| shows_all.get() || causes[node].bearing != Bearing::Indirect))
    });
    let hidden = move || causes.read().len() - shown.read().len();
    let rows =
        move || Vec::from_iter(shown.read().iter().filter_map(|&node| Some((node, causes.read().get(node)?.clone()))));
    let frame = NodeRef::<Div>::new();
    frame.on_load(|frame| request_animation_frame(move || browser::bring_into_view(&frame)));
    view! {
        <div node_ref=frame class="why" role="group" aria-label="Why this value?">
            <button class="act" aria-label="Close" on:click=store.on(|state| state.run.forget_causes())>"×"</button>
            <div class="graph">
                {move || arcs(&rows())}
                <ul><For each=rows key=Clone::clone let:((node, cause))><Row node cause /></For></ul>
            </div>
            <Show when=move || { hidden() > 0 }>
                <button class="plain quiet" on:click=move |_| shows_all.set(true)>
                    {move || format!("{} less directly", counted(hidden() as u64, "more bears on it", "more bear on it"))}
                </button>
            </Show>
        </div>
    }
}

fn arcs(rows: &[(usize, Cause)]) -> impl IntoView + use<> {
    let y = |row: usize| row * ROW + ROW / 3;
    let row_of = |node: &u32| rows.iter().position(|(other, _)| *other == *node as usize);
    let edges =
        rows.iter().enumerate().flat_map(|(row, (_, it))| it.inputs.iter().filter_map(row_of).map(move |it| (row, it)));
    let arcs = edges.map(|(row, input)| {
        let bend = 24 - 9 * row.abs_diff(input).min(4) as i32;
        format!("M34 {}C{bend} {0} {bend} {1} 34 {1}", y(input), y(row))
    });
    let dots = (0..rows.len()).map(|row| format!("M34 {}h0", y(row)));
    view! {
        <svg viewBox=format!("0 0 {ROW} {}", rows.len() * ROW) aria-hidden="true">
            <path class="arcs" d=String::from_iter(arcs) />
            <path class="dots" d=String::from_iter(dots) />
        </svg>
    }
}

#[component]
fn Row(node: usize, cause: Cause) -> impl IntoView {
    let store: Store = expect_context();
    let Cause { text, index, location, source, inputs, has_more, bearing, repeats } = cause;
    let is_here =
        store.select(move |state| node > 0 && state.run.scene.value().as_ref().is_some_and(|it| it.index == index));
    let from = store.peek(|state| {
        let causes = state.run.causes.value();
        Vec::from_iter(inputs.iter().filter_map(|&input| Some(&*causes.get(input as usize)?.text))).join(", ")
    });
    let origin = match () {
        () if node > 0 && repeats > 0 => format!("{}: {source} (and {repeats} earlier)", location.start.line),
        () if node > 0 => format!("{}: {source}", location.start.line),
        () if !inputs.is_empty() => "because of these, the latest first".into(),
        () if has_more => "Darn has found no cause so far.".into(),
        () => "Nothing earlier in the run bears on it.".into(),
    };
    view! {
        <li class:choice=bearing == Bearing::Choice class:indirect=bearing == Bearing::Indirect>
            <button aria-current=move || is_here.get().to_string() title=(!from.is_empty()).then(|| format!("From {from}")) on:click=move |_| store.go(Aim::Index(index))>
                <code>{text} {(has_more && node > 0).then_some(" ← …")}</code>
                <span class="quiet">{origin}</span>
            </button>
        </li>
    }
}
