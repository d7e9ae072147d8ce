//! "Why did this line not run?": finds the nearest condition that the run did come to, and that led it elsewhere.

use std::rc::Rc;

use darn_protocol::Direction;
use darn_runner::Error;
use darn_text::{FileId, Span};
use darn_vm::{Bytecode, Probe};
use rustc_hash::FxHashSet;

use super::question::Question;
use super::slicer::Slicer;
use crate::chunk::Chunk;
use crate::code::{Code, Method, Point, PointId};
use crate::digest::Event;
use crate::evaluation::{Evaluations, Objects};
use crate::replay::{Reach, Replay};
use crate::{navigation, unrun};

/// How many methods that were never called are gone through, to one that was.
const MOST_CALLERS: usize = 8;
const MOST_ON_THE_WAY: usize = 10_000;
const MOST_FILES: usize = 200;

type Visited = FxHashSet<(FileId, Span)>;

enum Reason {
    /// A statement has turned the run away from an instruction of its method.
    Turned {
        method: Rc<Method>,
        instruction: u32,
        statement: Span,
    },
    /// The method was begun, and its run got no further than somewhere before.
    Stopped(Rc<Method>),
    Uncalled(Rc<Method>),
}

/// `None` if no statement starts on the line.
pub async fn question(
    replay: &mut Replay<'_>,
    evaluations: &mut Evaluations,
    path: &str,
    line: u32,
) -> Result<Option<Question>, Error> {
    let (visited, code) = (unrun::visited(replay.recording), &mut replay.recording.code);
    let Some(file) = code.file(path) else { return Ok(None) };
    let methods = code.methods_in(file);
    let mut starts =
        Vec::from_iter(methods.iter().flat_map(|it| it.text.statements.iter().map(move |start| (it, *start))));
    starts.retain(|(_, (_, span))| code.program.locator(file).location(*span).start.line == line);
    let Some(&(method, (instruction, span))) =
        starts.iter().min_by_key(|(_, (_, span))| (visited.contains(&(file, *span)), span.start))
    else {
        return Ok(None);
    };
    let (mut slicer, location) = (Slicer::default(), code.location(file, line));
    let reason =
        (!visited.contains(&(file, span))).then(|| reason(code, &mut slicer, &visited, method.clone(), instruction));
    let mut start = replay.event(navigation::final_moment(replay.recording)).await?;
    let (text, index) = match reason {
        None => (format!("line {line} does run"), last_visit(replay, file, span).await?.unwrap_or(start).index),
        Some(Reason::Uncalled(method)) => {
            (format!("line {line} does not run: nothing calls {}", method.title()), start.index)
        }
        Some(Reason::Stopped(method)) => {
            let last = last_where(replay, |point| Rc::ptr_eq(&point.method, &method)).await?.unwrap_or(start);
            (format!("line {line} does not run: {}", stop(replay, &last)), last.index)
        }
        Some(Reason::Turned { method: turning, instruction, statement }) => {
            let test = last_visit(replay, turning.file, statement).await?.unwrap_or(start);
            let next = evaluations.at(replay, test, Objects::Assigned).await?.next;
            match obstacle(replay, &mut slicer, &turning, instruction, next).await? {
                Some(last) => (format!("line {line} does not run: {}", stop(replay, &last)), last.index),
                None => {
                    let is_own = Rc::ptr_eq(&turning, method);
                    let through = if is_own { String::new() } else { format!(": {} is not called", method.title()) };
                    slicer.ask_about_arrival(turning, instruction);
                    start = next.unwrap_or(start);
                    (format!("line {line} does not run{through}"), test.index)
                }
            }
        }
    };
    Ok(Some(Question { text, location, index, slicer, start }))
}

/// If a condition has sent the run towards an instruction after all: the moment at which it threw or ended on the way.
async fn obstacle(
    replay: &mut Replay<'_>,
    slicer: &mut Slicer,
    method: &Rc<Method>,
    instruction: u32,
    next: Option<Event>,
) -> Result<Option<Event>, Error> {
    let Some(mut event) = next else { return replay.event(replay.recording.moments() - 1).await.map(Some) };
    let program = replay.recording.code.program.clone();
    let start = method.text.statements.iter().find(|(_, span)| *span == replay.point(&event).span()).map(|it| it.0);
    let leads_there = |it: &Bytecode| start.is_some_and(|start| it.leads(start, instruction));
    let is_on_the_way = slicer.regions.with_bytecode(&program, method, leads_there) == Some(true);
    for _ in 0..MOST_ON_THE_WAY {
        if matches!(replay.point(&event).probe, Probe::Catch | Probe::Escape) {
            return Ok(Some(event).filter(|_| is_on_the_way || next.is_some_and(|next| next.index == event.index)));
        }
        match replay.own_event(event.call, event.index + 1, Direction::Forward).await?.filter(|_| is_on_the_way) {
            Some(later) => event = later,
            None => break,
        }
    }
    Ok(Some(event).filter(|it| is_on_the_way && !replay.point(it).closes()))
}

fn stop(replay: &Replay, last: &Event) -> String {
    let point = replay.point(last);
    match point.probe {
        Probe::Escape | Probe::Catch => format!("line {} throws before it", point.line),
        Probe::Return => "no exception leads there".into(),
        _ => format!("the run gets no further than line {}", point.line),
    }
}

fn reason(
    code: &mut Code,
    slicer: &mut Slicer,
    visited: &Visited,
    mut method: Rc<Method>,
    mut instruction: u32,
) -> Reason {
    let program = code.program.clone();
    let has_run = |method: &Method, span: &Span| visited.contains(&(method.file, *span));
    let was_entered = |method: &Method| method.statements.iter().any(|span| has_run(method, span));
    for _ in 0..MOST_CALLERS {
        if was_entered(&method) {
            let branches = slicer.regions.with_bytecode(&program, &method, |it| Vec::from_iter(it.branches()));
            let statement = |branch| method.statements[method.statement_at(branch) as usize];
            let mut earlier = branches.into_iter().flatten().rev().filter(|&branch| branch < instruction);
            let turns = |&branch: &u32| {
                has_run(&method, &statement(branch))
                    && slicer.regions.of(&program, &method, branch).governs[instruction as usize]
            };
            return match earlier.find(turns).map(statement) {
                Some(statement) => Reason::Turned { method, instruction, statement },
                None => Reason::Stopped(method),
            };
        }
        let files = (0..program.file_count().min(MOST_FILES) as u32).map(FileId);
        let mut calls = Vec::new();
        for caller in Vec::from_iter(files.flat_map(|file| code.methods_in(file)))
            .into_iter()
            .filter(|it| !Rc::ptr_eq(it, &method))
        {
            let first = |bytecode: &Bytecode| bytecode.calls_of(&method.text.name, &method.text.descriptor).next();
            calls.extend(slicer.regions.with_bytecode(&program, &caller, first).flatten().map(|at| (caller, at)));
        }
        // A call that has run has gone to another class, or has only made a lambda.
        calls.retain(|(caller, at)| !has_run(caller, &caller.statements[caller.statement_at(*at) as usize]));
        match calls.into_iter().min_by_key(|(caller, _)| !was_entered(caller)) {
            Some(call) => (method, instruction) = call,
            None => break,
        }
    }
    Reason::Uncalled(method)
}

async fn last_visit(replay: &mut Replay<'_>, file: FileId, span: Span) -> Result<Option<Event>, Error> {
    last_where(replay, |point| point.probe == Probe::Statement && (point.method.file, point.span()) == (file, span))
        .await
}

/// The last moment at such a point.
async fn last_where(replay: &mut Replay<'_>, is_wanted: impl Fn(&Point) -> bool) -> Result<Option<Event>, Error> {
    let code = &replay.recording.code;
    let wanted = FxHashSet::from_iter((0..code.point_count() as u32).map(PointId).filter(|&id| is_wanted(&code[id])));
    let (last, one) = (replay.recording.moments() - 1, Reach { events: 1, ..Reach::ALL });
    let is_likely = |chunk: &Chunk| chunk.visits.iter().any(|(point, _)| wanted.contains(point));
    Ok(replay.search(last, Direction::Backward, one, is_likely, |event| wanted.contains(&event.point)).await?.pop())
}
