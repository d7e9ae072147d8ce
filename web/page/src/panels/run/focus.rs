//! Setting the focus, and the values that are changed there.

use darn_protocol::{Assignment, Focus};
use leptos::html::Input;
use leptos::prelude::*;

use crate::panels::sentence::Sentence;
use crate::session::Session;

#[component]
pub fn FocusHere() -> impl IntoView {
    let Session { project, cursor, .. } = expect_context();
    // Visits are counted from the start of the run, which a focus hides.
    let here = move || {
        let scene = cursor.scene.read();
        let scene =
            scene.as_ref().filter(|it| !it.is_end && it.visit.total > 0 && !cursor.timeline.read().is_focused)?;
        let location = &scene.frames[0].location;
        Some(Focus {
            path: location.path.clone(),
            line: location.start.line,
            visit: scene.visit.before,
            assignments: Vec::new(),
        })
    };
    let focus = move |_| {
        project.workspace.write().settings.focus = untrack(here);
        cursor.forget_moment();
    };
    view! {
        <button class="focus-here" hidden=move || here().is_none() title="Start tracing at this moment, and change values there" on:click=focus>
            "Focus here"
        </button>
    }
}

#[component]
pub fn FocusBox() -> impl IntoView {
    let Session { project, cursor, .. } = expect_context();
    let focus = Memo::new(move |_| project.workspace.read().settings.focus.clone());
    let change = move |change: &dyn Fn(&mut Vec<Assignment>)| {
        project.workspace.write().settings.focus.iter_mut().for_each(|focus| change(&mut focus.assignments));
    };
    let (target, value) = (NodeRef::<Input>::new(), NodeRef::<Input>::new());
    let assign = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let Some(inputs) = target.get_untracked().zip(value.get_untracked()) else { return };
        let new = Assignment { target: inputs.0.value().trim().into(), value: inputs.1.value().trim().into() };
        change(&|assignments| {
            assignments.retain(|old| old.target != new.target);
            assignments.push(new.clone());
        });
        inputs.0.set_value("");
        inputs.1.set_value("");
    };
    let row = move |Assignment { target, value }| {
        let label = format!("Leave {target} alone");
        view! {
            <li>
                <code>{format!("{target} = {value}")}</code>
                <button class="act" aria-label=label on:click=move |_| change(&|all| all.retain(|it| it.target != target))>"×"</button>
            </li>
        }
    };
    let place = |Focus { path, line, visit, .. }: Focus| {
        let visit = if visit == 0 { String::new() } else { format!(", visit {}", visit + 1) };
        format!("Tracing starts at {}:{line}{visit}.", path.rsplit('/').next().unwrap_or_default())
    };
    let clear = move |_| {
        project.workspace.write().settings.focus = None;
        cursor.forget_moment();
    };
    view! {
        <Show when=move || focus.read().is_some()>
            <div class="focus" role="group" aria-label="Focus">
                <p>{move || focus.get().map(place)} <button on:click=clear>"Clear focus"</button></p>
                <ul>{move || focus.get().into_iter().flat_map(|focus| focus.assignments).map(row).collect_view()}</ul>
                <form on:submit=assign>
                    <input node_ref=target required aria-label="Variable or field" placeholder="variable or field" spellcheck="false" />
                    "="
                    <input node_ref=value required aria-label="Its value at the focus" placeholder="its value there" spellcheck="false" />
                    <button>"Set"</button>
                </form>
                <For each=move || cursor.timeline.read().focus_problems.clone() key=Clone::clone let:text>
                    <p class="bad" role="alert"><Sentence text /></p>
                </For>
            </div>
        </Show>
    }
}
