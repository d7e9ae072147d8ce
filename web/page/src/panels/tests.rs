use darn_protocol::{Tally, TestResult, Verdict};
use leptos::prelude::*;

use super::console::{RunLonger, Transcript};
use super::link::SourceLink;
use super::settings::Explore;
use crate::session::Session;

const MOST_SHOWN: usize = 300;

#[component]
pub fn Tests() -> impl IntoView {
    let Session { results, .. } = expect_context();
    let failing_first = move || {
        let report = results.tests.read();
        let (failing, others): (Vec<_>, Vec<_>) = report.tests.iter().partition(|test| test.verdict.is_failing());
        failing.into_iter().chain(others).take(MOST_SHOWN).cloned().collect::<Vec<_>>()
    };
    let hidden = move || results.tests.read().tests.len().saturating_sub(MOST_SHOWN);
    view! {
        <section aria-label="Tests">
            <ul class="rows">
                <For each=failing_first key=TestResult::clone let:test><Row test /></For>
            </ul>
            <Show when=move || { hidden() > 0 }><p class="quiet">"and " {hidden} " more"</p></Show>
        </section>
    }
}

/// Stands beside the tabs, so that the verdict is in sight whichever panel is.
#[component]
pub fn TestTally() -> impl IntoView {
    let Session { results, .. } = expect_context();
    let tally = Memo::new(move |_| Tally::of(&results.tests.read().tests));
    view! {
        <span class="tally" role="status" class:bad=move || { tally.get().failed > 0 } class:good=move || tally.get().failed == 0>
            {move || summary(tally.get())}
        </span>
    }
}

fn summary(Tally { passed, failed, skipped }: Tally) -> String {
    let counts = [(failed, "failed"), (passed, "passed"), (skipped, "skipped")];
    let parts: Vec<String> = counts.iter().filter(|(n, _)| *n > 0).map(|(n, what)| format!("{n} {what}")).collect();
    if failed + skipped == 0 && passed > 1 { format!("All {passed} passed") } else { parts.join(", ") }
}

#[component]
fn Row(test: TestResult) -> impl IntoView {
    let (tone, sign, verdict) = match test.verdict {
        Verdict::Passed => ("good", "✓", "Passed"),
        Verdict::Failed => ("bad", "✕", "Failed"),
        Verdict::Unfinished => ("bad", "…", "Unfinished"),
        Verdict::Skipped => ("quiet", "–", "Skipped"),
    };
    let class = test.class.rsplit('.').next().unwrap_or_default().replace('$', ".");
    let name = format!("{}.{}", test.class, test.name);
    let notes = test.notes.into_iter().skip(test.overlooked.into()).map(|note| {
        view! { <p class="doubtful">{note.message} " " {note.location.map(|location| view! { <SourceLink location /> })}</p> }
    });
    let details = (test.trace.is_some() || !test.output.is_empty()).then(|| {
        view! {
            <details>
                <summary>{if test.trace.is_some() { "Stack trace" } else { "Output" }} " · " {darn_protocol::counted(test.steps, "step", "steps")}</summary>
                <pre tabindex="0"><Transcript output=test.output /> {test.trace}</pre>
            </details>
        }
    });
    view! {
        <li class="row test" data-steps=test.steps>
            <span class=format!("sign {tone}") role="img" aria-label=verdict>{sign}</span>
            <div class="row-body">
                <p class="test-name" title=class>{test.name}</p>
                {test.message.map(|message| view! { <p class="message">{message}</p> })}
                {(test.verdict == Verdict::Unfinished).then(|| view! { <RunLonger /> })}
                {test.overlooked.then(|| view! { <p class="quiet">"Plain JUnit would have passed this test."</p> })}
                {notes.collect_view()}
                {details}
                {test.verdict.is_failing().then(|| view! { <Explore test=name /> })}
            </div>
            {test.location.map(|location| view! { <SourceLink location /> })}
        </li>
    }
}
