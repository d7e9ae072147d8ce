//! A lane for each thread, and a row for each thing that one does. The rows and the time cursor move each other.

use darn_protocol::{Aim, Lanes, Operation, OperationKind, Schedule, counted};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::store::Store;

/// Further threads share the last lane.
const MOST_LANES: usize = 10;

#[component]
pub fn LaneTable(lanes: Lanes) -> impl IntoView {
    let store: Store = expect_context();
    let (names, states, more) = (headings(&lanes), states(&lanes), lanes.more);
    let (is_empty, lanes) = (lanes.operations.is_empty(), StoredValue::new(lanes));
    let (current, pick) = follow_cursor(store, lanes);
    let frame = NodeRef::<Div>::new();
    Effect::new(move || {
        keep_in_sight(frame.get(), current.get());
    });
    let row = move |(index, states): (usize, Vec<&'static str>)| {
        let all = lanes.read_value();
        let operation = &all.operations[index];
        let cell = |(column, state): (usize, &'static str)| {
            let shared =
                (all.threads.len() > MOST_LANES && column == MOST_LANES - 1).then(|| name(&all, operation.lane));
            let own = (column == column_of(operation)).then(|| {
                view! {
                    {(operation.skipped > 0).then(|| view! { <span class="skipped quiet">"… " {operation.skipped} " more"</span> })}
                    <button class="operation" class:racing=operation.is_racing class:bad=operation.kind == OperationKind::Throw title=explanation(operation) on:click=move |_| pick(index)>
                        {shared.map(|name| format!("{name}: "))} {brief(operation)}
                    </button>
                }
            });
            view! { <td class=state>{own}</td> }
        };
        view! {
            <tr class:future=move || { index > current.get() } aria-current=move || (index == current.get()).then_some("step")>
                {states.into_iter().enumerate().map(cell).collect_view()}
            </tr>
        }
    };
    (!is_empty).then(|| {
        view! {
            <Choice lanes current />
            <div class="lanes" node_ref=frame>
                <table aria-label="What each thread does">
                    <thead><tr>{names.into_iter().map(|name| view! { <th scope="col">{name}</th> }).collect_view()}</tr></thead>
                    <tbody>{states.into_iter().enumerate().map(row).collect_view()}</tbody>
                </table>
                {more.then(|| view! { <p class="quiet">"The run goes on."</p> })}
            </div>
            <p class="legend quiet">
                <span class="holding">"holds a lock"</span> <span class="waiting">"waits"</span> <span class="racing">"races"</span>
            </p>
        }
    })
}

/// The operation that comes next at the cursor, and a way to move the cursor to an operation.
///
/// Steps are counted for a straight run of statements at once, so within one the line decides.
fn follow_cursor(store: Store, lanes: StoredValue<Lanes>) -> (Memo<usize>, impl Fn(usize) + Copy + Send + Sync) {
    let (scene, moves) = (store.latest(|state| &state.run.scene), store.select(|state| state.run.cursor.moves));
    let line = move || Some(scene.read_untracked().as_ref()?.frames.first()?.location.start.line);
    // One moment may stand for several operations, so the one that was picked stays until another move.
    let (picked, is_going) = (RwSignal::new(None), StoredValue::new(false));
    Effect::new(move || {
        _ = moves.get();
        if !std::mem::take(&mut *is_going.write_value()) {
            picked.set(None);
        }
    });
    let current = Memo::new(move |_| {
        let now = (scene.read().as_ref().filter(|scene| !scene.is_end).map_or(u64::MAX, |scene| scene.steps), line());
        let is_to_come =
            |operation: &Operation| (operation.step, operation.location.as_ref().map(|it| it.start.line)) >= now;
        let operations = &lanes.read_value().operations;
        picked.get().or_else(|| operations.iter().position(is_to_come)).unwrap_or(operations.len())
    });
    let pick = move |index: usize| {
        let Operation { lane, step, location, .. } = lanes.read_value().operations[index].clone();
        picked.set(Some(index));
        is_going.set_value(true);
        store.go(Aim::Operation { thread: lane, steps: step, line: location.map(|it| it.start.line) });
    };
    (current, pick)
}

/// A lane is narrow, so a field goes without its class.
fn brief(operation: &Operation) -> String {
    match (operation.kind, operation.text.split_once(' '), operation.text.rsplit_once('.')) {
        (OperationKind::Read | OperationKind::Write, Some((verb, _)), Some((_, field))) => format!("{verb} {field}"),
        _ => operation.text.clone(),
    }
}

/// Offers to give the turn to another thread, just before the current operation.
#[component]
fn Choice(lanes: StoredValue<Lanes>, current: Memo<usize>) -> impl IntoView {
    let store: Store = expect_context();
    let divert = move |lane: u32| {
        let (lanes, subject) =
            (lanes.read_value(), store.peek(|state| Some(state.threads.run.value().as_ref()?.subject.clone())));
        let turns = lanes.operations[current.get_untracked()].fork.as_ref().and_then(|fork| lanes.diverted(fork, lane));
        if let Some((subject, turns)) = subject.zip(turns) {
            store.change(|state| state.choose_schedule(Some(Schedule::new(&subject, turns))));
        }
    };
    let offer = move || {
        let lanes = lanes.read_value();
        let Some(operation) = lanes.operations.get(current.get()) else {
            return view! { <span class="quiet">"Pick a step to go there, or to let another thread run first."</span> }
                .into_any();
        };
        let others = operation.fork.iter().flat_map(|fork| &fork.lanes).map(|&lane| {
            view! { <button on:click=move |_| divert(lane)>"Run " {name(&lanes, lane)} " first"</button> }
        });
        view! { <span>"Next, " {name(&lanes, operation.lane)} ": " <code>{operation.text.clone()}</code></span> {others.collect_view()} }.into_any()
    };
    view! { <p class="thread-actions choice">{offer}</p> }
}

fn name(lanes: &Lanes, lane: u32) -> String {
    lanes.threads.get(lane as usize).map(|lane| lane.name.clone()).unwrap_or_default()
}

fn column_of(operation: &Operation) -> usize {
    (operation.lane as usize).min(MOST_LANES - 1)
}

fn headings(lanes: &Lanes) -> Vec<String> {
    let mut names: Vec<_> = lanes.threads.iter().map(|lane| lane.name.clone()).collect();
    if names.len() > MOST_LANES {
        let others = names.drain(MOST_LANES - 1..).count();
        names.push(counted(others as u64, "other", "others"));
    }
    names
}

/// For each operation, the class of each lane after it.
fn states(lanes: &Lanes) -> Vec<Vec<&'static str>> {
    let mut states = vec![""; lanes.threads.len().min(MOST_LANES)];
    let after = |operation: &Operation| {
        states[column_of(operation)] = match (operation.kind, operation.locks.is_empty()) {
            (OperationKind::End, _) => "",
            (OperationKind::Wait, true) => "waiting",
            (OperationKind::Wait, false) => "waiting holding",
            (_, true) => "running",
            (_, false) => "holding",
        };
        states.clone()
    };
    lanes.operations.iter().map(after).collect()
}

fn explanation(operation: &Operation) -> String {
    let place = operation.location.as_ref().map(ToString::to_string);
    let locks = (!operation.locks.is_empty()).then(|| format!("holds {}", operation.locks.join(" and ")));
    let race = operation.is_racing.then(|| "part of a data race".to_owned());
    [place, locks, race].into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// Scrolls only the lanes, so that the page stays where it is.
fn keep_in_sight(frame: Option<web_sys::HtmlDivElement>, index: usize) -> Option<()> {
    let frame = frame?;
    let row = frame.query_selector(&format!("tbody tr:nth-child({})", index + 1)).ok()??;
    let row = row.unchecked_into::<web_sys::HtmlElement>();
    let margin = 2 * row.offset_height();
    let lowest = row.offset_top() + margin - frame.client_height();
    frame.set_scroll_top(frame.scroll_top().max(lowest).min(row.offset_top() - margin));
    Some(())
}
