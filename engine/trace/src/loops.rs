//! The table of a loop's iterations.

use darn_protocol::{Direction, Iteration, Iterations};
use darn_runner::Error;
use darn_text::Span;
use darn_vm::Probe;

use crate::briefs::Briefs;
use crate::code::{Code, words};
use crate::digest::Event;
use crate::replay::Reach;
use crate::replay::Replay;
use crate::series;

/// The rows before the current one, and after it.
const ROWS: usize = 12;
const FORESIGHT: Reach = Reach { events: 20_000, chunks: 2 };
const MOST_COLUMNS: usize = 8;

/// The innermost loop that a call is in at the end of its `history`, or else the last that it has run.
pub async fn iterations(
    replay: &mut Replay<'_>,
    briefs: &mut Briefs,
    history: &[Event],
) -> Result<Option<Iterations>, Error> {
    let Some((span, inside)) = find(&replay.recording.code, history) else { return Ok(None) };
    let (here, call) = (history[history.len() - 1].index, history[0].call);
    let ahead = replay.search(here + 1, Direction::Forward, FORESIGHT, |it| it.touches(call), |it| it.call == call);
    let events = [history, &ahead.await?].concat();

    let code = &replay.recording.code;
    let file = code[events[inside].point].method.file;
    let is_head = |event: &Event| code[event.point].probe == Probe::Statement && code[event.point].span() == span;
    let is_outside = |event: &Event| !is_within(code, event, span);
    let start = events[..inside].iter().rposition(is_outside).map_or(0, |outside| outside + 1);
    let end = events[inside..].iter().position(is_outside).map_or(events.len(), |outside| inside + outside);
    let heads: Vec<usize> = (start..end).filter(|&position| is_head(&events[position])).collect();
    // Each round has the positions of its first event and of the one after its last.
    let rounds: Vec<(usize, usize)> = match code.loop_keyword(file, span) {
        Some("do") => [start].into_iter().chain(heads.iter().map(|head| head + 1)).zip(heads.iter().copied()).collect(),
        _ => heads
            .iter()
            .copied()
            .zip(heads.iter().skip(1).copied().chain([end]))
            .filter(|&(from, to)| to > from + 1 || to < end)
            .collect(),
    };
    // If the loop began too long ago to be seen, it is taken to be the call's first time through it.
    let unseen_head = heads.first().filter(|_| start == 0 && !events[0].opens()).map(|&head| events[head]);
    let current = rounds.partition_point(|&(from, _)| events[from].index <= here).saturating_sub(1);
    let first = current.saturating_sub(ROWS);
    let rounds = &rounds[first..rounds.len().min(current + ROWS + 1)];
    let ends = |&(_, to): &(usize, usize)| [events[to - 1], events[to.min(events.len() - 1)]];
    let Some(&head) = heads.first() else { return Ok(None) };
    let location = code.location(file, code[events[head].point].line);
    let (heading, text) = (code.heading(file, span).to_owned(), code.text(file, span).to_owned());

    let unseen = match unseen_head {
        Some(head) => series::occurrence(replay, &head).await?,
        None => 0,
    };
    briefs.prepare(replay, rounds.iter().flat_map(ends).chain([events[head]])).await?;
    let value = |round: &(usize, usize), name: &str| {
        let [last, next] = ends(round).map(|event| briefs.at(&event));
        let value = if declares(&heading, name) { last.get(name) } else { next.get(name).or(last.get(name)) };
        value.unwrap_or_default().to_owned()
    };
    let at_start = briefs.at(&events[head]);
    let mut variables: Vec<String> = Vec::new();
    for name in words(&text) {
        let varies = || rounds.iter().any(|round| value(round, name) != at_start.get(name).unwrap_or_default());
        if variables.len() < MOST_COLUMNS && !variables.iter().any(|known| known == name) && varies() {
            variables.push(name.into());
        }
    }
    let row = |(position, round): (usize, &(usize, usize))| Iteration {
        number: unseen + position as u64 + 1,
        index: events[round.0].index,
        is_current: position == current && inside == history.len() - 1,
        values: variables.iter().map(|name| value(round, name)).collect(),
    };
    let rows = (first..).zip(rounds).map(row).collect();
    Ok(Some(Iterations { location, heading, variables, rows }))
}

fn is_within(code: &Code, event: &Event, span: Span) -> bool {
    let point = &code[event.point];
    matches!(point.probe, Probe::Statement | Probe::Catch | Probe::Resume) && span.contains(point.span())
}

/// The loop, and the position of the last event in it.
fn find(code: &Code, history: &[Event]) -> Option<(Span, usize)> {
    let method = &code[history.last()?.point].method;
    let is_loop = |span: &Span| code.loop_keyword(method.file, *span).is_some();
    let loops: Vec<Span> = method.statements.iter().copied().filter(is_loop).collect();
    let position = history.iter().rposition(|event| loops.iter().any(|&span| is_within(code, event, span)))?;
    let mut around = loops.iter().filter(|&&span| is_within(code, &history[position], span));
    Some((*if position == history.len() - 1 { around.next_back() } else { around.next() }?, position))
}

/// Whether a `for` loop's heading declares or sets a variable.
pub fn declares(heading: &str, name: &str) -> bool {
    let after = |word: &str| heading[word.as_ptr() as usize - heading.as_ptr() as usize + word.len()..].trim_start();
    let is_set = |rest: &str| rest.starts_with(['=', ':']) && !rest.starts_with("==");
    heading.starts_with("for") && words(heading).filter(|word| *word == name).map(after).any(is_set)
}
