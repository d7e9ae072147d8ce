use leptos::prelude::*;

use crate::examples::Example;
use crate::results::Disclosure;
use crate::session::Session;

#[component]
pub fn Header() -> impl IntoView {
    let session: Session = expect_context();
    let Session { project, results, .. } = session;

    let example = RwSignal::new(Example::all().next().expect("static/examples has a first example"));
    project.open(example.get_untracked().workspace());
    let is_edited = move || project.workspace.read_untracked().files != example.get_untracked().workspace().files;
    // Edits live only in this tab, so the browser should ask before it is closed.
    window_event_listener(leptos::ev::beforeunload, move |event| {
        if is_edited() {
            event.prevent_default();
        }
    });
    let choose = move |title: String| {
        let agreed =
            || !is_edited() || window().confirm_with_message("Replace your edits with the example?") == Ok(true);
        match Example::all().find(|example| example.title == title) {
            Some(chosen) if agreed() => {
                project.open(chosen.workspace());
                example.set(chosen);
            }
            _ => example.notify(),
        }
    };

    let obstacle = move || match () {
        () if results.has_errors() => Some("Mend the errors first"),
        () if results.tests.read().tests.iter().any(|test| test.verdict.is_failing()) => None,
        () => results.run.read().is_none().then_some("No test fails, and no main has run"),
    };
    let searching = Memo::new(move |_| results.is_searching());
    let act =
        move |_| if searching.get_untracked() { session.stop_repair() } else { session.repair(Disclosure::Patch) };

    view! {
        <header>
            <h1><img src="icon.svg" alt="" />"Darn"</h1>
            <select aria-label="Examples" on:change:target=move |event| choose(event.target().value()) prop:value=move || example.get().title>
                {Example::all().map(|example| view! { <option>{example.title}</option> }).collect_view()}
            </select>
            <p class="what-to-try">{move || example.get().what_to_try}</p>
            <button
                class="hint"
                disabled=move || searching.get() || obstacle().is_some()
                title="Find the mistake, but only say where it is"
                on:click=move |_| session.repair(Disclosure::Place)
            >
                "Hint"
            </button>
            <button
                class="primary"
                class:stop=move || searching.get()
                disabled=move || !searching.get() && obstacle().is_some()
                title=obstacle
                on:click=act
            >
                {move || if searching.get() { "Stop" } else { "Repair" }}
            </button>
        </header>
    }
}
