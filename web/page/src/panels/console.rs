use darn_protocol::{Aim, Ending, Output, RunReport, Stream, counted};
use leptos::html::{Input, Pre};
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::link::SourceLink;
use super::settings::{Chance, RunSettings, Subject};
use crate::browser::clicked_byte;
use crate::session::Session;
use crate::terminal::{self, Colour, Stretch};

/// A browser takes seconds to lay out megabytes of text, so only the start of a flood is drawn.
const MOST_BYTES_SHOWN: usize = 100_000;

#[component]
pub fn Console() -> impl IntoView {
    let Session { project, results, cursor, .. } = expect_context();
    let waiting =
        Memo::new(move |_| cursor.run.read().as_ref().is_some_and(|run| run.ending == Ending::WaitingForInput));
    let has_input = move || project.workspace.with(|it| !it.settings.input.is_empty() || it.settings.input_ended);
    let forget_input = move |_| {
        let settings = &mut project.workspace.write().settings;
        (settings.input, settings.input_ended) = (String::new(), false);
    };
    let has_subject =
        Memo::new(move |_| !cursor.timeline.read().subject.is_empty() || !results.mains.read().is_empty());
    let shows_settings = RwSignal::new(false);
    view! {
        <Show when=move || has_subject.get()>
            <section class="console" aria-label="Console">
                <h2>
                    "Console"
                    <Subject />
                    <Show when=has_input><button on:click=forget_input>"Clear input"</button></Show>
                    <button
                        class="run-settings-toggle"
                        aria-expanded=move || shows_settings.get().to_string()
                        on:click=move |_| shows_settings.update(|shows| *shows = !*shows)
                    >
                        "Run settings"
                    </button>
                </h2>
                <Show when=move || shows_settings.get()><RunSettings /></Show>
                <Screenful />
                <Show when=move || waiting.get() fallback=move || cursor.run.get().map(|run| view! { <Outcome run /> })>
                    <Prompt />
                </Show>
                <Chance />
            </section>
        </Show>
    }
}

/// The output as of the time cursor, with what is yet to come set apart. A click goes to the moment that wrote it.
#[component]
fn Screenful() -> impl IntoView {
    let Session { results, cursor, .. } = expect_context();
    let now = Memo::new(move |_| {
        // The beginning that is shown while a run goes on is not where the user has put the cursor.
        let scene = cursor.scene.read();
        scene.as_ref().filter(|_| cursor.moment().is_some()).map_or(u32::MAX, |scene| scene.console_bytes)
    });
    let pre = NodeRef::<Pre>::new();
    Effect::new(move || {
        results.console.track();
        now.track();
        request_animation_frame(move || {
            pre.try_get_untracked().flatten().iter().for_each(|pre| scroll_to_present(pre))
        });
    });
    view! {
        <pre tabindex="0" node_ref=pre on:click=move |_| clicked_byte().into_iter().for_each(|it| cursor.go(Aim::Console(it)))>
            {move || transcript(&results.console.read(), now.get() as usize)}
        </pre>
    }
}

fn scroll_to_present(pre: &web_sys::HtmlElement) {
    let future = pre.query_selector(".future").ok().flatten().map(JsCast::unchecked_into::<web_sys::HtmlElement>);
    let present = future.map_or(pre.scroll_height(), |future| future.offset_top());
    if !(pre.scroll_top()..pre.scroll_top() + pre.client_height() - 20).contains(&present) {
        pre.set_scroll_top(present - pre.client_height() / 2);
    }
}

#[component]
pub fn Transcript(output: Vec<Output>) -> impl IntoView {
    transcript(&output, usize::MAX)
}

fn transcript(output: &[Output], now: usize) -> impl IntoView + use<> {
    let total: usize = output.iter().map(|piece| piece.text.len()).sum();
    let span = |Stretch { offset, text, stream, style, is_future }| {
        let class = match stream {
            Stream::Out => "out",
            Stream::Err => "err",
            Stream::In => "in",
        };
        let marks = [
            (is_future, " future"),
            (style.is_bold, " bold"),
            (style.is_italic, " italic"),
            (style.is_underlined, " underlined"),
        ];
        let class =
            marks.iter().filter(|(applies, _)| *applies).fold(class.to_owned(), |class, (_, more)| class + more);
        let (colour, background) = (style.colour.map(Colour::css), style.background.map(Colour::css));
        view! { <span class=class data-offset=offset style:color=colour style:--tint=background>{text}</span> }
    };
    let rest = (total > MOST_BYTES_SHOWN).then(|| {
        let bytes = counted((total - MOST_BYTES_SHOWN) as u64, "more byte", "more bytes");
        view! { <span class="quiet">"\n… and " {bytes}</span> }
    });
    (terminal::lay_out(output, now, MOST_BYTES_SHOWN).into_iter().map(span).collect_view(), rest)
}

#[component]
fn Outcome(run: RunReport) -> impl IntoView {
    let finished = matches!(run.ending, Ending::Exited { status: 0 } | Ending::WaitingInWindow | Ending::Animating);
    view! {
        <p class="outcome" class:bad=!finished data-steps=run.steps>
            <span>{run.ending.to_string()}</span>
            {run.location.filter(|_| !finished).map(|location| view! { <SourceLink location /> })}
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
