use leptos::prelude::*;

use crate::examples::Example;
use crate::results::Session;

#[component]
pub fn Header() -> impl IntoView {
    let session: Session = expect_context();
    let Session { project, results, .. } = session;

    let example = RwSignal::new(Example::all().next().expect("static/examples has a first example"));
    project.open(example.get_untracked().workspace());
    let choose = move |title: String| {
        let edited = project.workspace.read_untracked().files != example.get_untracked().workspace().files;
        let agreed = || !edited || window().confirm_with_message("Replace your edits with the example?") == Ok(true);
        match Example::all().find(|example| example.title == title) {
            Some(chosen) if agreed() => {
                project.open(chosen.workspace());
                example.set(chosen);
            }
            _ => example.notify(),
        }
    };

    let obstacle = move || match (results.has_errors(), results.tests.read().tally.failed) {
        (true, _) => Some("Mend the errors first"),
        (false, 0) => Some("No test fails"),
        (false, _) => None,
    };
    let act = move |_| if untrack(|| results.is_searching()) { session.stop_repair() } else { session.repair() };

    view! {
        <header>
            <h1><img src="icon.svg" alt="" />"Darn"</h1>
            <select aria-label="Examples" on:change:target=move |event| choose(event.target().value()) prop:value=move || example.get().title>
                {Example::all().map(|example| view! { <option>{example.title}</option> }).collect_view()}
            </select>
            <p class="what-to-try">{move || example.get().what_to_try}</p>
            <button
                class="primary"
                class:stop=move || results.is_searching()
                disabled=move || !results.is_searching() && obstacle().is_some()
                title=obstacle
                on:click=act
            >
                {move || if results.is_searching() { "Stop" } else { "Repair" }}
            </button>
        </header>
    }
}
