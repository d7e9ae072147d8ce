//! "How it searched": the tree, what the shortcuts save, and other ways to search.

use darn_protocol::{RepairOptions, RepairStatistics, Shortcuts, counted, grouped};
use leptos::prelude::*;

use super::tree::{Tree, track_opening};
use crate::editor;
use crate::store::Store;

struct Switch {
    name: &'static str,
    effect: &'static str,
    flag: fn(&mut Shortcuts) -> &mut bool,
}

const SWITCHES: [Switch; 3] = [
    Switch { name: "Laziness", effect: "A hole is filled only when a run comes to it.", flag: |it| &mut it.laziness },
    Switch {
        name: "Value pruning",
        effect: "Fixes that give the same values share a run.",
        flag: |it| &mut it.value_pruning,
    },
    Switch {
        name: "Checkpoints",
        effect: "A run starts where it parts from the last.",
        flag: |it| &mut it.checkpoints,
    },
];

/// The tree shows what passes, so it stays hidden while the user wants only hints.
#[component]
pub fn HowItSearched(statistics: Memo<Option<RepairStatistics>>, shows_tree: Signal<bool>) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let total = move || {
        let RepairStatistics { compiled, candidates, executed, probed, .. } = statistics.get().unwrap_or_default();
        let (sketches, fixes) = (counted(compiled, "sketch", "sketches"), counted(candidates, "fix", "fixes"));
        format!(
            "{sketches}, {fixes}, {} of a test, and {} on other inputs.",
            counted(executed, "run", "runs"),
            grouped(probed)
        )
    };
    view! {
        <details class="searched" on:toggle=track_opening(is_open)>
            <summary>"How it searched"</summary>
            <p class="quiet">
                "A sketch is your program with holes (??) in one suspicious statement. It is compiled once, and the fixes that could fill it are tried together. This follows "
                <cite>"Towards Practical Program Repair with On-Demand Candidate Generation"</cite>
                " (SketchFix), by Hua, Zhang, Wang and Khurshid, ICSE 2018."
            </p>
            <p class="total">{total}</p>
            <Show when=move || is_open.get() && shows_tree.get()><Tree /></Show>
            <Switches />
            <SearchAgain />
        </details>
    }
}

#[component]
fn Switches() -> impl IntoView {
    let store: Store = expect_context();
    let switch = |&Switch { name, effect, flag }: &Switch| {
        let is_on = store.field(
            move |state| *flag(&mut state.repair.shortcuts()),
            move |state, is_on| state.repair.switch(|shortcuts| *flag(shortcuts) = is_on),
        );
        view! { <label><input type="checkbox" bind:checked=is_on /> {name} <span class="quiet">{effect}</span></label> }
    };
    let efforts = store.select(|state| state.repair.efforts().to_vec());
    let table = move || {
        let efforts = efforts.get();
        let each = |it: &RepairStatistics| it.steps as f64 / it.candidates.max(1) as f64;
        let least = efforts.iter().find(|(shortcuts, _)| *shortcuts == Shortcuts::ALL).map(|(_, it)| each(it));
        let row = |(shortcuts, it): &(Shortcuts, RepairStatistics)| {
            let off = Vec::from_iter(
                SWITCHES.iter().filter(|it| !*(it.flag)(&mut { *shortcuts })).map(|it| it.name.to_lowercase()),
            );
            let name = if off.is_empty() { "With all three".into() } else { format!("No {}", off.join(", no ")) };
            let ratio = least.filter(|least| *least > 0.0).map(|least| format!("{:.1}×", each(it) / least));
            view! {
                <tr>
                    <th scope="row">{name}</th>
                    <td>{grouped(it.candidates)}</td><td>{grouped(it.executed)}</td><td>{grouped(it.steps)}</td><td>{ratio}</td>
                </tr>
            }
        };
        (efforts.len() > 1).then(|| view! {
            <table class="effects" aria-label="What the shortcuts save">
                <thead><tr>{["Search", "Fixes", "Runs", "Steps", "Work per fix"].map(|name| view! { <th scope="col">{name}</th> })}</tr></thead>
                <tbody>{efforts.iter().map(row).collect_view()}</tbody>
            </table>
        })
    };
    view! {
        <fieldset class="switches">
            <legend>"Turn a shortcut off, to see what it saves"</legend>
            {SWITCHES.iter().map(switch).collect_view()}
        </fieldset>
        {table}
    }
}

#[component]
fn SearchAgain() -> impl IntoView {
    let store: Store = expect_context();
    let search_again =
        move |change: &dyn Fn(&mut RepairOptions)| store.change(|state| state.repair.search_again(change));
    let in_method = move |event: leptos::ev::MouseEvent| match editor::method_at_caret(store) {
        Some(method) => search_again(&|options| options.within = vec![method.clone()]),
        None => event_target::<web_sys::HtmlElement>(&event).set_text_content(Some("Click in a method, and then here")),
    };
    let deeper = move |_| {
        search_again(&|options| (options.schemas, options.statements, options.budget_seconds) = (3, 1000, 120))
    };
    view! {
        <p class="search-again">
            <button on:click=in_method>"Search only the method at the cursor"</button>
            <button title="Up to three edits to a statement, 1,000 statements, and two minutes" on:click=deeper>"Search deeper"</button>
        </p>
    }
}
