use leptos::html::Input;
use leptos::prelude::*;

use crate::session::Session;

#[component]
pub fn Files() -> impl IntoView {
    let Session { project, .. } = expect_context();
    let paths = Memo::new(move |_| project.paths());
    view! {
        <nav class="files" aria-label="Files">
            <ul>
                <For each=move || paths.get() key=String::clone let:path>
                    <FileRow path />
                </For>
            </ul>
            <NewFile />
        </nav>
    }
}

#[component]
fn FileRow(path: String) -> impl IntoView {
    let Session { project, results, .. } = expect_context();
    let path = StoredValue::new(path);
    let is_shown = move || *project.shown.read() == *path.read_value();
    let has_error = move || {
        results.problems.read().iter().any(|problem| problem.is_error() && problem.location.path == *path.read_value())
    };
    let is_locked = move || project.locked.read().contains(&path.read_value());
    let toggle_lock = move |_| {
        let was_locked = untrack(is_locked);
        let mut locked = project.locked.write();
        if was_locked { locked.retain(|other| *other != *path.read_value()) } else { locked.push(path.get_value()) }
    };
    let delete = move |_| {
        if window().confirm_with_message(&format!("Delete {}?", *path.read_value())) == Ok(true) {
            project.delete(&path.get_value());
        }
    };
    view! {
        <li class:shown=is_shown>
            <button class="name" aria-current=move || is_shown().to_string() on:click=move |_| project.show(&path.get_value())>
                {path.get_value()}
                <Show when=has_error><span class="has-error" title="This file has errors">"!"</span></Show>
            </button>
            <button class="lock" aria-label=format!("Keep Repair out of {}", path.get_value()) title="Keep Repair out of this file" aria-pressed=move || is_locked().to_string() on:click=toggle_lock></button>
            <Show when=move || { project.workspace.read().files.len() > 1 }>
                <button class="delete" aria-label=format!("Delete {}", path.get_value()) on:click=delete>"×"</button>
            </Show>
        </li>
    }
}

#[component]
fn NewFile() -> impl IntoView {
    let Session { project, .. } = expect_context();
    let input = NodeRef::<Input>::new();
    let create = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let Some(input) = input.get_untracked() else { return };
        match project.create(&input.value()) {
            Ok(()) => input.set_value(""),
            Err(reason) => {
                input.set_custom_validity(&reason);
                input.report_validity();
            }
        }
    };
    view! {
        <form on:submit=create>
            <input
                node_ref=input
                aria-label="New file"
                placeholder="+ New file"
                spellcheck="false"
                on:input:target=|event| event.target().set_custom_validity("")
            />
        </form>
    }
}
