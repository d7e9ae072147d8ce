//! A lane for each thread, and a row for each thing that one does. The rows and the time cursor move each other.

use darn_protocol::{Deed, DeedKind, Direction, Lanes, Location, Schedule, counted};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::cursor::Cursor;
use crate::session::Session;

/// Further threads share the last lane.
const MOST_LANES: usize = 10;

#[component]
pub fn LaneTable(lanes: Lanes) -> impl IntoView {
    let Session { cursor, .. } = expect_context();
    let (names, states, more) = (headings(&lanes), states(&lanes), lanes.more);
    let (is_empty, lanes) = (lanes.deeds.is_empty(), StoredValue::new(lanes));
    let (current, pick) = follow_cursor(cursor, lanes);
    let frame = NodeRef::<Div>::new();
    Effect::new(move || {
        keep_in_sight(frame.get(), current.get());
    });
    let row = move |(index, states): (usize, Vec<&'static str>)| {
        let all = lanes.read_value();
        let deed = &all.deeds[index];
        let cell = |(column, state): (usize, &'static str)| {
            let shared = (all.threads.len() > MOST_LANES && column == MOST_LANES - 1).then(|| name(&all, deed.lane));
            let own = (column == column_of(deed)).then(|| {
                view! {
                    {(deed.skipped > 0).then(|| view! { <span class="skipped quiet">"… " {deed.skipped} " more"</span> })}
                    <button class="deed" class:racing=deed.is_racing class:bad=deed.kind == DeedKind::Throw title=explanation(deed) on:click=move |_| pick(index)>
                        {shared.map(|name| format!("{name}: "))} {brief(deed)}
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

/// The deed that comes next at the cursor, and a way to move the cursor to a deed.
///
/// Steps are counted for a straight run of statements at once, so within one the line decides.
fn follow_cursor(cursor: Cursor, lanes: StoredValue<Lanes>) -> (Memo<usize>, impl Fn(usize) + Copy + Send + Sync) {
    let line = move || Some(cursor.scene.read_untracked().as_ref()?.frames.first()?.location.start.line);
    // For each move of our own that is under way, the line to go on to from there.
    let (picked, going) = (RwSignal::new(None), StoredValue::new(None::<Option<Location>>));
    Effect::new(move || {
        cursor.moved.track();
        let arrived = going.write_value().take();
        match arrived {
            None => picked.set(None),
            Some(Some(wanted)) if line() != Some(wanted.start.line) => {
                going.set_value(Some(None));
                cursor.visit(wanted.path, wanted.start.line, Direction::Forward);
            }
            Some(_) => {}
        }
    });
    let current = Memo::new(move |_| {
        let now = (cursor.step(), line());
        let is_to_come = |deed: &Deed| (deed.step, deed.location.as_ref().map(|it| it.start.line)) >= now;
        let deeds = &lanes.read_value().deeds;
        picked.get().or_else(|| deeds.iter().position(is_to_come)).unwrap_or(deeds.len())
    });
    let pick = move |index: usize| {
        let deeds = &lanes.read_value().deeds;
        let deed = &deeds[index];
        // A thread that resumes is within a statement that began in its last turn.
        let last = deeds[..index].iter().rposition(|it| it.lane == deed.lane).filter(|last| last + 1 < index);
        picked.set(Some(index));
        going.set_value(Some(deed.location.clone()));
        cursor.go_to_step(deeds[last.unwrap_or(index)].step);
    };
    (current, pick)
}

/// A lane is narrow, so a field goes without its class.
fn brief(deed: &Deed) -> String {
    match (deed.kind, deed.text.split_once(' '), deed.text.rsplit_once('.')) {
        (DeedKind::Read | DeedKind::Write, Some((verb, _)), Some((_, field))) => format!("{verb} {field}"),
        _ => deed.text.clone(),
    }
}

/// Offers to give the turn to another thread, just before the current deed.
#[component]
fn Choice(lanes: StoredValue<Lanes>, current: Memo<usize>) -> impl IntoView {
    let Session { threads, results, .. } = expect_context();
    let divert = move |lane: u32| {
        let (lanes, subject) = (lanes.read_value(), threads.run.read_untracked().as_ref().map(|it| it.subject.clone()));
        let turns = lanes.deeds[current.get_untracked()].fork.as_ref().and_then(|fork| lanes.diverted(fork, lane));
        if let Some((subject, turns)) = subject.zip(turns) {
            threads.divert(Schedule::new(&subject, turns), &results.mains.read_untracked());
        }
    };
    let offer = move || {
        let lanes = lanes.read_value();
        let Some(deed) = lanes.deeds.get(current.get()) else {
            return view! { <span class="quiet">"Pick a step to go there, or to let another thread run first."</span> }
                .into_any();
        };
        let others = deed.fork.iter().flat_map(|fork| &fork.lanes).map(|&lane| {
            view! { <button on:click=move |_| divert(lane)>"Run " {name(&lanes, lane)} " first"</button> }
        });
        view! { <span>"Next, " {name(&lanes, deed.lane)} ": " <code>{deed.text.clone()}</code></span> {others.collect_view()} }.into_any()
    };
    view! { <p class="thread-actions choice">{offer}</p> }
}

fn name(lanes: &Lanes, lane: u32) -> String {
    lanes.threads.get(lane as usize).map(|lane| lane.name.clone()).unwrap_or_default()
}

fn column_of(deed: &Deed) -> usize {
    (deed.lane as usize).min(MOST_LANES - 1)
}

fn headings(lanes: &Lanes) -> Vec<String> {
    let mut names: Vec<_> = lanes.threads.iter().map(|lane| lane.name.clone()).collect();
    if names.len() > MOST_LANES {
        let others = names.drain(MOST_LANES - 1..).count();
        names.push(counted(others as u64, "other", "others"));
    }
    names
}

/// For each deed, the class of each lane after it.
fn states(lanes: &Lanes) -> Vec<Vec<&'static str>> {
    let mut states = vec![""; lanes.threads.len().min(MOST_LANES)];
    let after = |deed: &Deed| {
        states[column_of(deed)] = match (deed.kind, deed.locks.is_empty()) {
            (DeedKind::End, _) => "",
            (DeedKind::Wait, true) => "waiting",
            (DeedKind::Wait, false) => "waiting holding",
            (_, true) => "running",
            (_, false) => "holding",
        };
        states.clone()
    };
    lanes.deeds.iter().map(after).collect()
}

fn explanation(deed: &Deed) -> String {
    let place = deed.location.as_ref().map(ToString::to_string);
    let locks = (!deed.locks.is_empty()).then(|| format!("holds {}", deed.locks.join(" and ")));
    let race = deed.is_racing.then(|| "part of a data race".to_owned());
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
