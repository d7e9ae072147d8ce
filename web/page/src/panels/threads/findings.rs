use darn_protocol::{Access, ContractTally, Failure, Location, Race, Wait, counted};
use leptos::prelude::*;

use crate::panels::link::SourceLink;
use crate::panels::sentence::Sentence;

const MOST_SHOWN: usize = 12;

fn link(location: Option<Location>) -> impl IntoView {
    location.map(|location| view! { " " <SourceLink location /> })
}

#[component]
pub fn FailureCard(failure: Failure) -> impl IntoView {
    let wait = |Wait { description, location, is_in_cycle, .. }| {
        view! { <li class:in-cycle=is_in_cycle><Sentence text=description /> {link(location)}</li> }
    };
    view! {
        <article class="finding failure" aria-label="Failure">
            <p><span class="bad">{failure.message}</span> {link(failure.location)}</p>
            <ul>{failure.waits.into_iter().take(MOST_SHOWN).map(wait).collect_view()}</ul>
        </article>
    }
}

#[component]
pub fn Races(races: Vec<Race>) -> impl IntoView {
    let access = |access: Access| view! { {access.to_string()} {link(access.location)} };
    let race = move |Race { variable, accesses: [first, second] }| {
        view! {
            <article class="finding race" aria-label="Data race">
                <p>"Data race on " <code>{variable}</code> ": " {access(first)} " and " {access(second)} ", and nothing puts the two in order."</p>
            </article>
        }
    };
    races.into_iter().take(MOST_SHOWN).map(race).collect_view()
}

#[component]
pub fn Contracts(mut tallies: Vec<ContractTally>) -> impl IntoView {
    let total = |count: fn(&ContractTally) -> u64| tallies.iter().map(count).sum::<u64>();
    let (passes, violations) = (total(|tally| tally.passes), total(|tally| tally.violations));
    tallies.sort_by_key(|tally| tally.violation.is_none());
    let counts = |passes, violations| {
        format!("{}, {}", counted(passes, "pass", "passes"), counted(violations, "violation", "violations"))
    };
    let row = move |ContractTally { method, passes, violations, violation }| {
        let first = violation.map(|note| view! { <p class="quiet">{note.message} {link(note.location)}</p> });
        view! { <li><code>{method}</code> ": " {counts(passes, violations)} {first}</li> }
    };
    (!tallies.is_empty()).then(|| {
        view! {
            <details class="contracts" open={violations > 0}>
                <summary>"Thread contracts: " {counts(passes, violations)}</summary>
                <ul>{tallies.into_iter().map(row).collect_view()}</ul>
            </details>
        }
    })
}
