//! The notes at the ends of lines: what each line wrote or decided when the call last ran it.

use std::rc::Rc;

use darn_classlib::readings::Role;
use darn_protocol::{Direction, Index, Note};
use darn_runner::Error;
use darn_vm::Probe;

use crate::briefs::Briefs;
use crate::code::{Code, words};
use crate::digest::{CallId, Event};
use crate::evaluation::{Evaluation, Evaluations, Objects};
use crate::loops::declares;
use crate::replay::{Reach, Replay};
use crate::values::cut;

/// How many of a call's events, and of the chunks that have any, are looked back over.
const HINDSIGHT: Reach = Reach { events: 20_000, chunks: 4 };
const MOST_NOTES: usize = 60;
const LONGEST_NOTE: usize = 120;
/// A longer condition is not repeated in its note.
const LONGEST_CONDITION: usize = 24;

/// The latest time that a call was at a line.
struct Turn {
    first: Event,
    /// The last execution of each statement in it that is over.
    statements: Vec<Event>,
    /// The event after it, or else its last.
    next: Event,
}

/// The latest of a call's own events up to an index, in order.
pub async fn history(replay: &mut Replay<'_>, call: CallId, until: Index) -> Result<Vec<Event>, Error> {
    let search = replay.search(until, Direction::Backward, HINDSIGHT, |it| it.touches(call), |it| it.call == call);
    let mut events = search.await?;
    events.reverse();
    Ok(events)
}

pub async fn notes(
    replay: &mut Replay<'_>,
    briefs: &mut Briefs,
    evaluations: &mut Evaluations,
    history: &[Event],
) -> Result<Vec<Note>, Error> {
    let mut notes = Vec::new();
    for turn in turns(&replay.recording.code, history).into_iter().rev() {
        let mut evaluated = Vec::new();
        for &statement in &turn.statements {
            evaluated.push(evaluations.at(replay, statement, Objects::Assigned).await?);
        }
        briefs.prepare(replay, [turn.first, turn.next]).await?;
        let (code, point) = (&replay.recording.code, replay.point(&turn.first));
        let text = describe(code, briefs, &turn, &evaluated);
        let location = code.location(point.method.file, point.line);
        notes.extend((!text.is_empty()).then(|| Note { location, text: cut(&text, LONGEST_NOTE) }));
    }
    Ok(notes)
}

/// The latest first.
fn turns(code: &Code, history: &[Event]) -> Vec<Turn> {
    // A statement that is resumed at the end of the history is not over.
    let begun = history.iter().rposition(|event| code[event.point].probe != Probe::Resume).map_or(0, |at| at + 1);
    let history = Vec::from_iter(history[..begun].iter().copied().filter(|it| code[it.point].probe != Probe::Resume));
    let (Some(&last), mut turns) = (history.last(), Vec::<Turn>::new()) else { return Vec::new() };
    let (line, mut next) = (|event: &Event| code[event.point].line, last);
    for run in history.chunk_by(|a, b| line(a) == line(b)).rev() {
        let has_news = run[0].index != last.index || code[last.point].probe != Probe::Statement;
        if has_news && turns.len() < MOST_NOTES && turns.iter().all(|turn| line(&turn.first) != line(&run[0])) {
            let mut statements: Vec<Event> = Vec::new();
            for event in
                run.iter().rev().filter(|it| it.index != last.index && code[it.point].probe == Probe::Statement)
            {
                if statements.iter().all(|later| later.point != event.point) {
                    statements.insert(0, *event);
                }
            }
            turns.push(Turn { first: run[0], statements, next });
        }
        next = run[0];
    }
    turns
}

fn describe(code: &Code, briefs: &Briefs, turn: &Turn, evaluated: &[Rc<Evaluation>]) -> String {
    let (before, after) = (briefs.at(&turn.first), briefs.at(&turn.next));
    let (point, following) = (&code[turn.first.point], &code[turn.next.point]);
    let parameters = &before.values[..if point.probe == Probe::Entry { before.locals } else { 0 }];
    let mut values = Vec::from_iter(parameters.iter().filter(|(_, text)| text != "[]").cloned());
    let mut outcomes = Vec::new();
    for evaluation in evaluated {
        for (target, value) in writes(code, evaluation) {
            values.retain(|(earlier, _)| *earlier != target);
            values.push((target, value));
        }
        outcomes.extend(outcome(code, evaluation));
    }
    // A call may have changed what a variable leads to.
    let assignments = evaluated.iter().flat_map(|it| it.assignments().map(|part| code.text(it.file, part.span)));
    let assigned = Vec::from_iter(assignments.flat_map(words));
    for evaluation in evaluated {
        let read = evaluation.own_parts().filter(|part| part.role == Role::Variable);
        for name in read.map(|part| code.text(evaluation.file, part.span)) {
            let is_told =
                words(name).last().is_some_and(|it| assigned.contains(&it)) || values.iter().any(|it| it.0 == name);
            if let Some(now) = after.get(name).filter(|&now| !is_told && before.get(name).is_some_and(|old| old != now))
            {
                values.push((name.into(), now.into()));
            }
        }
    }
    let mut pieces = Vec::from_iter(values.iter().map(|(name, value)| format!("{name} = {value}")).chain(outcomes));
    if let Some(value) = after.leaving.as_ref().filter(|_| following.line == point.line) {
        pieces.push(format!("{} {value}", if following.probe == Probe::Return { "returns" } else { "throws" }));
    }
    pieces.join(", ")
}

/// A loop's update runs after the last statement of its body, so its heading tells of the values that it has tested.
fn writes(code: &Code, evaluation: &Evaluation) -> Vec<(String, String)> {
    let heading = code.heading(evaluation.file, evaluation.span);
    let is_counter = |span| declares(heading, code.text(evaluation.file, span));
    let written = evaluation
        .own_parts()
        .filter(|it| it.role == Role::Assigned || it.role == Role::Variable && is_counter(it.span));
    written.map(|part| (evaluation.target(code, part), part.value.clone())).collect()
}

fn outcome(code: &Code, evaluation: &Evaluation) -> Option<String> {
    let is_test = code.loop_keyword(evaluation.file, evaluation.span).is_some()
        || words(code.text(evaluation.file, evaluation.span)).next() == Some("if");
    let condition = evaluation.conditions().rfind(|part| is_test && evaluation.span.contains(part.span))?;
    let text = Some(code.text(evaluation.file, condition.span)).filter(|text| text.len() <= LONGEST_CONDITION);
    Some(format!("{} is {}", text.filter(|text| !text.contains('\n')).unwrap_or("the condition"), condition.value))
}
