//! The search as a tree that grows: statements, schemas, sketches, and groups of candidates. Only what is open is drawn.

use darn_protocol::{Counts, Fate, Group, SchemaNode, SketchOutcome, StatementNode, Suspect};
use darn_state::State;
use leptos::prelude::*;

use super::test_title;
use crate::panels::link::SourceLink;
use crate::panels::sentence::Sentence;
use crate::store::Store;

/// So many more statements are shown with each click. Those with a fix that passes always are.
const STATEMENTS: usize = 12;

#[component]
pub fn Tree() -> impl IntoView {
    let store: Store = expect_context();
    let wanted = RwSignal::new(STATEMENTS);
    let listed = store.select(move |state| {
        let (all, search, wanted) = (&state.repair.tree().statements, state.repair.searches(), wanted.get());
        let shown = Vec::from_iter(
            (0..all.len()).filter(|&at| at < wanted || all[at].counts.passing > 0).map(|at| (search, at)),
        );
        (all.len() - shown.len(), shown)
    });
    let hidden = move || listed.read().0;
    view! {
        <div class="search-tree" role="group" aria-label="The search">
            <For each=move || listed.get().1 key=|key| *key children=|(_, at)| view! { <StatementBranch at /> } />
            <Show when=move || { hidden() > 0 }>
                <button class="source-link" on:click=move |_| wanted.update(|it| *it += 4 * STATEMENTS)>"Show more (" {hidden} " left)"</button>
            </Show>
        </div>
    }
}

fn statement(state: &State, at: usize) -> Option<&StatementNode> {
    state.repair.tree().statements.get(at)
}

fn schema(state: &State, (at, index): (usize, usize)) -> Option<&SchemaNode> {
    statement(state, at)?.schemas.get(index)
}

/// For the `toggle` events of a `details` element.
pub fn track_opening(is_open: RwSignal<bool>) -> impl Fn(leptos::ev::Event) {
    move |event| is_open.set(event_target::<web_sys::Element>(&event).has_attribute("open"))
}

#[component]
fn Branch(heading: AnyView, counts: Signal<Counts>, children: ChildrenFn) -> impl IntoView {
    let is_open = RwSignal::new(false);
    view! {
        <details on:toggle=track_opening(is_open) class:passes=move || { counts.read().passing > 0 }>
            <summary>{heading} <span class="counts">{move || counts.read().to_string()}</span></summary>
            {move || is_open.get().then(|| children())}
        </details>
    }
}

#[component]
fn StatementBranch(at: usize) -> impl IntoView {
    let store: Store = expect_context();
    let Suspect { after, location, text, percent, reasons } =
        store.peek(|state| Some(statement(state, at)?.suspect.clone()))?;
    let counts = store.select(move |state| statement(state, at).map(|it| it.counts).unwrap_or_default());
    let schemas = store.select(move |state| statement(state, at).map_or(0, |it| it.schemas.len()));
    let heading = view! {
        <progress max="100" value=percent aria-label="Suspicion" title=format!("Suspicion: {percent}%")></progress>
        <code>{text}</code>
        {(!after.is_empty()).then(|| view! { <span class="quiet after">"after: " <Sentence text=after.clone() /></span> })}
    };
    Some(view! {
        <Branch heading=heading.into_any() counts=counts.into()>
            <p class="quiet"><SourceLink location=location.clone() /> " " {reasons.join("; ")}</p>
            <For each=move || 0..schemas.get() key=|index| *index let:index><SchemaBranch place=(at, index) /></For>
        </Branch>
    })
}

#[component]
fn SchemaBranch(place: (usize, usize)) -> impl IntoView {
    let store: Store = expect_context();
    let name = store.peek(|state| schema(state, place).map(|it| it.name.clone()));
    let counts = store.select(move |state| schema(state, place).map(|it| it.counts).unwrap_or_default());
    let kept = store.select(move |state| schema(state, place).map_or(0, |it| it.sketches.len()));
    let sketch = move |index: usize| {
        store
            .peek(|state| schema(state, place)?.sketches.get(index).cloned())
            .map(|sketch| view! { <SketchBranch sketch /> })
    };
    let unlisted = move || Some(counts.read().sketches.saturating_sub(kept.get() as u64)).filter(|count| *count > 0);
    view! {
        <Branch heading=view! { <span class="name">{name}</span> }.into_any() counts=counts.into()>
            <For each=move || 0..kept.get() key=|index| *index children=sketch />
            {move || unlisted().map(|count| view! { <p class="quiet">"And " {count} " more, in which nothing passes."</p> })}
        </Branch>
    }
}

#[component]
fn SketchBranch(sketch: SketchOutcome) -> impl IntoView {
    let SketchOutcome { text, counts, groups } = sketch;
    let row = |group: &Group| {
        let class = if group.fate == Fate::Passes { "good" } else { "quiet" };
        view! { <li><Sentence text=group.members() /> " " <span class=class>{group.fate.told(test_title)}</span></li> }
    };
    view! {
        <Branch heading=view! { <code>{text}</code> }.into_any() counts=Signal::stored(counts)>
            <ul>{groups.iter().map(row).collect_view()}</ul>
        </Branch>
    }
}
