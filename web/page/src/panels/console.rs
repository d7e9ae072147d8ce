use darn_protocol::{Ending, Output, RunReport, Stream, counted};
use leptos::html::Input;
use leptos::prelude::*;

use super::link::SourceLink;
use crate::session::Session;

/// A browser takes seconds to lay out megabytes of text, so only the start of a flood is drawn.
const MOST_BYTES_SHOWN: usize = 100_000;

#[component]
pub fn Console() -> impl IntoView {
    let Session { project, results, .. } = expect_context();
    let mains = Memo::new(move |_| results.mains.get());
    let waiting =
        Memo::new(move |_| results.run.read().as_ref().is_some_and(|run| run.ending == Ending::WaitingForInput));
    let has_input = move || project.workspace.with(|it| !it.settings.input.is_empty() || it.settings.input_ended);
    let forget_input = move |_| {
        let settings = &mut project.workspace.write().settings;
        (settings.input, settings.input_ended) = (String::new(), false);
    };
    view! {
        <Show when=move || !mains.read().is_empty()>
            <section class="console" aria-label="Console">
                <h2>
                    "Console"
                    <Show when=move || { mains.read().len() > 1 }>
                        <select
                            aria-label="Class to run"
                            on:change:target=move |event| project.workspace.write().settings.main = Some(event.target().value())
                            prop:value=move || results.run.read().as_ref().map(|run| run.main.clone())
                        >
                            {move || mains.get().into_iter().map(|main| view! { <option>{main}</option> }).collect_view()}
                        </select>
                    </Show>
                    <Show when=has_input><button on:click=forget_input>"Clear input"</button></Show>
                </h2>
                <pre tabindex="0">{move || view! { <Transcript output=results.console.get() /> }}</pre>
                <Show when=move || waiting.get() fallback=move || results.run.get().map(|run| view! { <Outcome run /> })>
                    <Prompt />
                </Show>
            </section>
        </Show>
    }
}

#[component]
pub fn Transcript(output: Vec<Output>) -> impl IntoView {
    let total: usize = output.iter().map(|piece| piece.text.len()).sum();
    let mut room = MOST_BYTES_SHOWN;
    let pieces = output.into_iter().map_while(|Output { stream, mut text }| {
        text.truncate(text.floor_char_boundary(room));
        room -= text.len();
        let class = match stream {
            Stream::Out => "out",
            Stream::Err => "err",
            Stream::In => "in",
        };
        (!text.is_empty()).then(|| view! { <span class=class>{text}</span> })
    });
    let rest = (total > MOST_BYTES_SHOWN).then(|| {
        let bytes = counted((total - MOST_BYTES_SHOWN) as u64, "more byte", "more bytes");
        view! { <span class="quiet">"\n… and " {bytes}</span> }
    });
    (pieces.collect_view(), rest)
}

#[component]
fn Outcome(run: RunReport) -> impl IntoView {
    let finished = run.ending == Ending::Exited { status: 0 };
    view! {
        <p class="outcome" class:bad=!finished data-steps=run.steps>
            <span>{run.ending.to_string()}</span>
            {run.location.map(|location| view! { <SourceLink location /> })}
            {(run.ending == Ending::Unfinished).then(|| view! { <RunLonger /> })}
            <span class="quiet steps">{counted(run.steps, "step", "steps")}</span>
        </p>
    }
}

#[component]
pub fn RunLonger() -> impl IntoView {
    let Session { project, .. } = expect_context();
    view! { <button class="run-longer" title="Allow ten times as many steps" on:click=move |_| project.raise_budgets()>"Run longer"</button> }
}

/// What is typed here joins the workspace, so later runs read it again.
#[component]
fn Prompt() -> impl IntoView {
    let Session { project, .. } = expect_context();
    let input = NodeRef::<Input>::new();
    let send = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        if let Some(input) = input.get_untracked() {
            project.workspace.write().settings.input += &format!("{}\n", input.value());
            input.set_value("");
        }
    };
    view! {
        <form class="prompt" on:submit=send>
            <input node_ref=input aria-label="Input for the program" placeholder="The program is waiting: type a line and press Enter" />
            <button type="button" on:click=move |_| project.workspace.write().settings.input_ended = true>"End input"</button>
        </form>
    }
}
