//! Variables and watches, as trees.

use darn_protocol::{Query, Scene, Variable, distinct_names, grouped};
use leptos::html::Input;
use leptos::prelude::*;

use crate::store::Store;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Row {
    Value {
        path: Vec<String>,
        variable: Variable,
        is_open: bool,
    },
    /// Stands for the parts that are left out.
    More {
        path: Vec<String>,
        count: u32,
    },
}

fn rows(scene: &Scene, expanded: &[Vec<String>], variables: &[Variable], above: &[String]) -> Vec<Row> {
    let mut rows = Vec::new();
    for (variable, name) in variables.iter().zip(distinct_names(variables.iter().map(|variable| &*variable.name))) {
        let path = [above, &[name]].concat();
        let object = scene.objects.iter().find(|object| Some(object.id) == variable.object && expanded.contains(&path));
        rows.push(Row::Value { path: path.clone(), variable: variable.clone(), is_open: object.is_some() });
        if let Some(object) = object {
            rows.extend(self::rows(scene, expanded, &object.parts, &path));
            let count = object.size.saturating_sub(object.parts.len() as u32);
            rows.extend((count > 0).then_some(Row::More { path, count }));
        }
    }
    rows
}

#[component]
pub fn Variables() -> impl IntoView {
    view! { <Tree are_watches=false /> }
}

#[component]
pub fn Watches() -> impl IntoView {
    let store: Store = expect_context();
    let input = NodeRef::<Input>::new();
    let add = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let Some(input) = input.get_untracked() else { return };
        let watch = input.value().trim().to_owned();
        if !watch.is_empty() && store.peek(|state| !state.run.view().watches.contains(&watch)) {
            store.look(|view| view.watches.push(watch));
        }
        input.set_value("");
    };
    view! {
        <Tree are_watches=true />
        <form class="watch" on:submit=add>
            <input node_ref=input aria-label="Watch" placeholder="Watch any Java expression" spellcheck="false" />
        </form>
    }
}

#[component]
fn Tree(are_watches: bool) -> impl IntoView {
    let store: Store = expect_context();
    let scene = store.latest(|state| &state.run.scene);
    let expanded = store.select(|state| state.run.view().expanded.clone());
    let rows = Memo::new(move |_| {
        let Some(scene) = &**scene.read() else { return Vec::new() };
        rows(scene, &expanded.read(), if are_watches { &scene.watches } else { &scene.variables }, &[])
    });
    // A row lasts as long as its path does, and so does the keyboard's focus on one of its buttons.
    let key = |row: &Row| match row {
        Row::Value { path, .. } => (path.clone(), None),
        Row::More { path, count } => (path.clone(), Some(*count)),
    };
    let row = move |row| match row {
        Row::Value { path, .. } => {
            let own = path.clone();
            let state = Memo::new(move |_| {
                let state = |row: &Row| match row {
                    Row::Value { path, variable, is_open } if *path == own => Some((variable.clone(), *is_open)),
                    _ => None,
                };
                rows.read().iter().find_map(state).unwrap_or_default()
            });
            view! { <Value path state is_watch=are_watches /> }.into_any()
        }
        Row::More { path, count } => {
            let depth = path.len().to_string();
            view! {
                <li style:--depth=depth>
                    <button data-repeats class="more" on:click=move |_| store.look(|view| view.expanded.push(path.clone()))>
                        {format!("{} more", grouped(count.into()))}
                    </button>
                </li>
            }
            .into_any()
        }
    };
    view! {
        <ul class="values" aria-label=if are_watches { "Watches" } else { "Variables" }>
            <For each=move || rows.get() key=key children=row />
        </ul>
    }
}

#[component]
fn Value(path: Vec<String>, state: Memo<(Variable, bool)>, is_watch: bool) -> impl IntoView {
    let store: Store = expect_context();
    let (depth, path) = (path.len() - 1, StoredValue::new(path));
    let label = move |verb: &str| format!("{verb} {}", path.read_value().join(" "));
    let toggle = move |_| {
        let (path, is_open) = (path.get_value(), state.read_untracked().1);
        store
            .look(|view| if is_open { view.expanded.retain(|other| *other != path) } else { view.expanded.push(path) });
    };
    let is_drawn = store.select(move |state| state.run.view().drawn.as_ref() == Some(&*path.read_value()));
    let draw = move |_| {
        store.look(|view| view.drawn = Some(path.get_value()).filter(|path| view.drawn.as_ref() != Some(path)))
    };
    let explain = move |_| store.change(|state| state.run.explain(Query::Value(path.get_value())));
    let forget = move |_| store.look(|view| view.watches.retain(|watch| *watch != path.read_value()[0]));
    view! {
        <li style:--depth=depth.to_string() class:changed=move || state.read().0.is_changed>
            <Show when=move || state.read().0.object.is_some()>
                <button data-repeats class="fold" aria-label=label("Parts of") aria-expanded=move || state.read().1.to_string() on:click=toggle />
            </Show>
            <span class="name">{move || state.read().0.name.clone()}</span>
            <span class="text" class:quiet=move || state.read().0.is_error title=move || state.read().0.is_changed.then_some("Just changed")>
                {move || state.read().0.text.clone()}
            </span>
            <Show when=move || state.read().0.is_drawable && !is_watch>
                <button class="act" aria-label=label("Draw") aria-pressed=move || is_drawn.get().to_string() on:click=draw>"Draw"</button>
            </Show>
            <Show when=move || !state.read().0.is_error>
                <button class="act shy" aria-label=label("Why") on:click=explain>"Why?"</button>
            </Show>
            {(is_watch && depth == 0).then(|| view! {
                <button class="act" aria-label=label("Stop watching") on:click=forget>"×"</button>
            })}
        </li>
    }
}
