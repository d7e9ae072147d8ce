use darn_protocol::{Expected, Stream, Workspace, answer_test};
use leptos::prelude::*;

use crate::session::Session;

/// Asks what the console should have shown, when no test says.
#[component]
pub fn Expectation() -> impl IntoView {
    let session: Session = expect_context();
    let console = session.results.console.get_untracked();
    let actual: String =
        console.into_iter().filter(|output| output.stream != Stream::Err).map(|output| output.text).collect();
    let (text, actual) = (RwSignal::new(actual.clone()), StoredValue::new(actual));
    let expected = Memo::new(move |_| expected(&actual.read_value(), &text.read()));
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        session.search(expected.get_untracked());
    };
    let scope = move || match *expected.read() {
        Some(Expected { whole: false, .. }) => "Lines after your last correction may change too.",
        _ => "",
    };
    view! {
        <form class="expectation" on:submit=submit>
            <label for="expected">"What should have happened? Correct a wrong line, or paste a sample run."</label>
            <textarea id="expected" rows="7" spellcheck="false" bind:value=text></textarea>
            <p class="patch-actions">
                <span class="quiet">{scope}</span>
                <button class="primary" disabled=move || expected.read().is_none()>"Find a fix"</button>
            </p>
        </form>
        <ExpectedResult />
    }
}

/// The answer becomes a test, beside the file that is shown.
#[component]
fn ExpectedResult() -> impl IntoView {
    let Session { project, results, .. } = expect_context();
    let (call, result) = (results.doubted, RwSignal::new(String::new()));
    let add_test = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let Workspace { files, .. } = project.workspace.get_untracked();
        let (shown, paths) =
            (project.shown.get_untracked(), Vec::from_iter(files.iter().map(|file| file.path.as_str())));
        let text = files.iter().find(|file| file.path == shown).and_then(|file| file.text()).map_or("", |text| text);
        project.add(answer_test((&shown, text), &paths, &call.get_untracked(), &result.get_untracked()));
    };
    view! {
        <form class="expected-result" on:submit=add_test>
            "Or say that"
            <input required aria-label="A call" placeholder="Shop.price(3)" spellcheck="false" bind:value=call />
            "should give"
            <input required aria-label="Its result" placeholder="7.5" spellcheck="false" bind:value=result />
            <button>"Make it a test"</button>
        </form>
    }
}

/// Someone who corrects a line seldom corrects every later line that the same bug spoils. `None` if nothing differs.
fn expected(actual: &str, corrected: &str) -> Option<Expected> {
    let [actual, lines] =
        [actual, corrected].map(|text| text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>());
    if actual.len() != lines.len() {
        return Some(Expected { text: corrected.into(), whole: true });
    }
    let last = actual.iter().zip(&lines).rposition(|(old, new)| old != new)?;
    Some(Expected { text: lines[..=last].join("\n"), whole: last + 1 == lines.len() })
}
