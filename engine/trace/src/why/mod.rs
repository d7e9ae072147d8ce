//! "Why?": a backward slice, made by replaying the run in reverse order with its flows of data logged.

mod absence;
mod findings;
mod question;
mod regions;
mod slicer;
mod waiting;

use darn_classlib::readings::Role;
use darn_protocol::{Cause, Index, Location, Query, View};
use darn_runner::Error;
use darn_vm::Stop;

use self::findings::{Finding, Subject};
use self::question::Question;
use self::slicer::Slicer;
use crate::code::Code;
use crate::evaluation::{Evaluations, Objects};
use crate::replay::Replay;
use crate::scene::Cursor;
use crate::values::cut;
use crate::variables::inspect;

/// The steps whose flows are held at once.
const WINDOW: u64 = 100_000;
/// The steps that are divided into windows at once.
const REGION: u64 = 2_000_000;
/// How many steps back the search goes,
const REACH: u64 = 60_000_000;
/// and how many if it has found all the writes that there is room for.
const SHORT_REACH: u64 = 4_000_000;
const LONGEST_CODE: usize = 60;

/// Reports what has been found, each time that there is more. It reports nothing at all if there is no such value.
pub async fn explain(
    replay: &mut Replay<'_>,
    evaluations: &mut Evaluations,
    cursor: &Cursor,
    view: &View,
    query: &Query,
    report: &dyn Fn(Vec<Cause>),
) -> Result<(), Error> {
    let asked = match query {
        Query::Value(path) => question::of_value(replay, cursor, view, path).await?,
        Query::Part(position) => question::of_part(replay, evaluations, cursor, Some(*position as usize)).await?,
        Query::Printed => question::of_part(replay, evaluations, cursor, None).await?,
        Query::Line { path, line } => absence::question(replay, evaluations, path, *line).await?,
    };
    let Some(Question { text, location, index, mut slicer, start }) = asked else {
        report(Vec::new());
        return Ok(());
    };
    let mut causes = vec![cause(&replay.recording.code, text, index, location)];
    let mut end = start;
    loop {
        let reach = if slicer.is_full() { SHORT_REACH } else { REACH };
        let is_last = end.index == 0 || slicer.is_done() || start.stamp.steps - end.stamp.steps > reach;
        if !is_last {
            let from = replay.last_where(|at| at.steps + REGION < end.stamp.steps).await?.min(end.index - 1);
            let from = replay.event(from).await?;
            follow(replay, &mut slicer, from.index, end.index).await?;
            end = from;
        }
        for finding in &slicer.findings.all()[causes.len() - 1..] {
            causes.push(describe(replay, evaluations, finding).await?);
        }
        for (node, cause) in causes.iter_mut().enumerate() {
            cause.inputs = slicer.findings.inputs(node);
            cause.has_more = end.index > 0 && slicer.is_waiting(node);
            cause.repeats = node.checked_sub(1).map_or(0, |at| slicer.findings.all()[at].repeats);
        }
        report(causes.clone());
        if is_last {
            return Ok(());
        }
    }
}

/// Gives the slicer the flows between two moments, the last first.
async fn follow(replay: &mut Replay<'_>, slicer: &mut Slicer, start: Index, end: Index) -> Result<(), Error> {
    let mut marks = vec![replay.go(start).await?];
    marks[0].restore(&mut replay.machine.vm);
    while replay.run_to(end, replay.machine.limit(Some(WINDOW))).await? == Stop::Paused {
        marks.push(marks[0].advanced(&mut replay.machine.vm));
    }
    while let Some(mark) = marks.pop().filter(|_| !slicer.is_done()) {
        mark.restore(&mut replay.machine.vm);
        replay.machine.vm.begin_logging_flows();
        replay.run_to(end, replay.machine.limit(Some(WINDOW))).await?;
        let flows = replay.machine.vm.end_logging_flows();
        slicer.take(&mut replay.recording.code, &replay.machine.vm, &flows);
    }
    Ok(())
}

async fn describe(replay: &mut Replay<'_>, evaluations: &mut Evaluations, finding: &Finding) -> Result<Cause, Error> {
    let next = finding.ticks - replay.recording.origin;
    let before = next.saturating_sub(1);
    let mut event = match finding.subject {
        Subject::Result { .. } => replay.event(before).await?,
        // A parameter is written just after its call's entry.
        Subject::Parameter { .. } => replay.caller_of(before).await?,
        _ => replay.statement_after(before).await?,
    };
    let point = replay.point(&event).clone();
    let (method, instruction) = finding.place.clone().unzip();
    let (method, code) = (method.unwrap_or(point.method.clone()), &replay.recording.code);
    let span = match finding.subject {
        Subject::Condition => instruction.and_then(|it| method.condition_at(it)),
        Subject::Variable { .. } => instruction.and_then(|it| method.assigned_at(it)),
        _ => None,
    };
    let line = span.map(|span| code.program.locator(method.file).location(span).start.line);
    let location = code.location(method.file, line.or(instruction.map(|it| method.line_at(it))).unwrap_or(point.line));
    let text = match &finding.subject {
        Subject::Condition => {
            let evaluation = evaluations.at(replay, event, Objects::Assigned).await?;
            let code = &replay.recording.code;
            match evaluation.parts.iter().find(|part| part.role == Role::Settled && Some(part.span) == span) {
                Some(part) => format!("{} is {}", cut(&code.phrase(method.file, part.span), LONGEST_CODE), part.value),
                None if code.loop_keyword(method.file, point.span()).is_none() => "this way is chosen".into(),
                None if evaluation.assignments().next().is_some() => "the loop has another element".into(),
                None => "the loop has no more elements".into(),
            }
        }
        Subject::Variable { label, value } | Subject::Parameter { label, value } | Subject::Result { label, value } => {
            let (mark, value) = (replay.go(next.min(replay.recording.moments() - 1)).await?, value.clone());
            format!("{label} {}", inspect(replay, &mark, |inspector, _| inspector.text(&value)).await?)
        }
        Subject::Other(text) => (*text).into(),
    };
    // A loop's update has no moment of its own, and its test is the nearest.
    if span.is_some_and(|span| !point.span().contains(span)) && next < replay.recording.moments() {
        event = replay.event(next).await?;
    }
    Ok(Cause { bearing: finding.bearing, ..cause(&replay.recording.code, text, event.index, location) })
}

fn cause(code: &Code, text: String, index: Index, location: Location) -> Cause {
    let source = code.file(&location.path).map_or("", |file| code.line_text(file, location.start.line)).into();
    let (inputs, has_more, bearing, repeats) = Default::default();
    Cause { text, index, location, source, inputs, has_more, bearing, repeats }
}
