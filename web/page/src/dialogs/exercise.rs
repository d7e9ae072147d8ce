//! Where a teacher drafts an exercise, and makes its link.

use darn_protocol::{Disclosure, Exercise, MakeExercise, Permission, counted};
use darn_share::{Snapshot, View};
use darn_state::State;
use leptos::prelude::*;

use super::sending::{LinkOrFile, link_to};
use crate::desk::Desk;
use crate::store::Store;
use crate::task::Task;

const PERMISSIONS: [(Permission, &str); 3] =
    [(Permission::Editable, "Editable"), (Permission::ReadOnly, "Read-only"), (Permission::Hidden, "Hidden")];

const HINTS: [(Disclosure, &str); 7] = [
    (Disclosure::Nothing, "No hints"),
    (Disclosure::Input, "The input that fails"),
    (Disclosure::Moment, "The moment it goes wrong"),
    (Disclosure::Place, "The place of the mistake"),
    (Disclosure::Kind, "The kind of mistake"),
    (Disclosure::Fix, "The fix, in words"),
    (Disclosure::Patch, "The patch, with Apply"),
];

#[component]
pub fn Drafting() -> impl IntoView {
    let store: Store = expect_context();
    let statement =
        store.field(|state| state.statement().to_owned(), |state, text: String| state.write_statement(&text));
    let hints = store.field(
        |state| state.project.exercise().map_or(Disclosure::Patch, |it| it.hints),
        |state, hints| state.change_draft(|draft| draft.hints = hints),
    );
    let paths = store.select(|state| {
        Vec::from_iter(state.project.paths().filter(|it| !Exercise::is_apparatus(it)).map(str::to_owned))
    });
    let file = move |path: String| {
        let (own, other) = (path.clone(), path.clone());
        let permission = store.field(
            move |state| state.project.exercise().map_or(Permission::Editable, |it| it.permission(&own)),
            move |state, permission| state.change_draft(|draft| draft.permit(&other, permission)),
        );
        view! { <label class="choice"><code>{path}</code> <Choice field=permission options=&PERMISSIONS /></label> }
    };
    let checks = store.select(|state| {
        let tests = state.testing.results().filter(|test| test.check.is_none()).count();
        format!(
            "{} and {}",
            counted(state.checks.all().len() as u64, "check", "checks"),
            counted(tests as u64, "test", "tests")
        )
    });
    view! {
        <label class="stacked">
            "The statement, in Markdown"
            <textarea rows="5" placeholder="What are learners to do?" bind:value=statement></textarea>
        </label>
        <Solution />
        <h3>"What learners get"</h3>
        <div class="permissions"><For each=move || paths.get() key=Clone::clone children=file /></div>
        <label class="choice">"Hints go as far as" <Choice field=hints options=&HINTS /></label>
        <p class="quiet">"It has " {checks} ". Add more under Tests. Learners cannot change them."</p>
        <HandOut />
    }
}

#[component]
fn Choice<T: Copy + PartialEq + Send + Sync + 'static>(
    field: crate::store::Field<T>,
    options: &'static [(T, &'static str)],
) -> impl IntoView {
    let option = move |&(value, label): &(T, &'static str)| view! { <option prop:selected=move || field.0.get() == value>{label}</option> };
    view! {
        <select on:change:target=move |event| field.1.set(options[event.target().selected_index() as usize].0)>
            {options.iter().map(option).collect_view()}
        </select>
    }
}

#[component]
fn Solution() -> impl IntoView {
    let store: Store = expect_context();
    let standing = store.select(|state| (state.has_solution(), state.gives_solution_away()));
    let take = store.on(|state| {
        state.change_draft(|_| {});
        state.take_code_as_solution();
    });
    let told = move || {
        match standing.get() {
        (false, _) => view! {
            <p class="quiet">"With one, Darn works out what the checks should give, and tries a few hundred more inputs."</p>
            <div class="line"><button on:click=take>"This code is the solution"</button></div>
        }
        .into_any(),
        (true, true) => view! {
            <p class="doubtful">"! It is set aside in " <code>{Exercise::SOLUTION}</code> ", but the code is still the same. Close this, and take out what learners are to write."</p>
        }
        .into_any(),
        (true, false) => view! { <p class="quiet">"It is in " <code>{Exercise::SOLUTION}</code> ", where you can edit it."</p> }.into_any(),
    }
    };
    view! { <h3>"The model solution"</h3> {told} }
}

#[component]
fn HandOut() -> impl IntoView {
    let desk: Desk = expect_context();
    let (text, has_solution) =
        (desk.store.select(|state| state.project.text().clone()), desk.store.select(State::has_solution));
    let (with_solution, task) = (RwSignal::new(false), Task::default());
    // `Some(None)` while it is being made.
    let made = RwSignal::new(None);
    Effect::new(move || {
        _ = (text.get(), with_solution.get(), task.stop());
        made.set(None);
    });
    let make = move |_| {
        made.set(Some(None));
        task.start(
            async move { _ = made.try_set(Some(Some(for_learners(desk, with_solution.get_untracked()).await))) },
        );
    };
    let result = move || match made.get() {
        None => {
            view! { <div class="line"><button class="primary" on:click=make>"Make the link"</button></div> }.into_any()
        }
        Some(None) => view! { <p class="quiet" role="status">"Running the solution…"</p> }.into_any(),
        Some(Some(Err(why))) => view! { <p class="bad" role="alert">{why}</p> }.into_any(),
        Some(Some(Ok((snapshot, remark)))) => {
            let (link, embedded) = (link_to(&snapshot, false), link_to(&snapshot, true));
            view! {
                <p class="quiet">{remark}</p>
                <LinkOrFile snapshot>
                    {embedded.map(|link| view! { <super::sending::CopyEmbedding link=move || link.clone() /> })}
                    {link.map(|link| view! { <a href=link target="_blank" rel="noopener">"Preview as the learner ↗"</a> })}
                </LinkOrFile>
            }
            .into_any()
        }
    };
    view! {
        <h3>"Hand it out"</h3>
        <p class="doubtful">"! Nothing in a link is secret. A learner who digs can read its hidden files and its expected results."</p>
        <Show when=move || has_solution.get()>
            <label><input type="checkbox" bind:checked=with_solution /> "Put the solution in too" <span class="quiet">"Hints are better with it"</span></label>
        </Show>
        {result}
    }
}

/// With a remark on what it holds.
async fn for_learners(desk: Desk, with_solution: bool) -> Result<(Snapshot, String), String> {
    let draft = desk.store.peek(State::snapshot);
    let mut workspace = draft.workspace;
    let (files, left_out) = desk.without_private(workspace.files).await?;
    workspace.files = files;
    let mut workspace = desk.ask(MakeExercise(workspace)).await?;
    workspace.files.retain(|file| with_solution || !file.path.starts_with(Exercise::SOLUTION));
    let inputs = Exercise::read(&workspace.files)?.map_or(0, |exercise| exercise.key.len());
    let key = (inputs > 0).then(|| {
        format!("It holds the solution's results for {}.", counted(inputs as u64, "more input", "more inputs"))
    });
    let view = View { panel: Some("tests".into()), ..View::default() };
    let snapshot = Snapshot { title: draft.title, workspace, view, ..Snapshot::default() };
    Ok((snapshot, Vec::from_iter([key, left_out].into_iter().flatten()).join(" ")))
}
