//! Waits for threads to end before their results are used.

use darn_semantics::tree::{Block, ExprKind, StmtKind};
use darn_text::{Edit, FileId};

use super::{Remedy, Scene, listed};
use crate::sketch::Cost;
use crate::threads::routines::{Routine, call_statement};

const JOIN: Cost = 75;
/// What it adds if the routine joins threads already, so that this is less likely what it forgot.
const JOINS_ALREADY: Cost = 110;
const MOST_PLACES: usize = 8;
const HINT: &str = "A result is used before the threads that make it have ended.";

/// The threads that one block starts.
struct Starts<'t> {
    block: &'t Block,
    /// The index of the last statement that starts any.
    last: usize,
    joins: Vec<String>,
    /// Those that give a thread a name, so that it can be joined.
    edits: Vec<(FileId, Edit)>,
}

pub fn propose(scene: &Scene) -> Vec<Remedy> {
    let mut remedies = Vec::new();
    for routine in &scene.routines {
        let waits = routine.calls(scene.program, &["join", "awaitTermination", "await"]).next().is_some();
        let cost = if waits { JOIN + JOINS_ALREADY } else { JOIN };
        starts(scene, routine).iter().for_each(|starts| add_joins(scene, routine, starts, cost, &mut remedies));
        for (call, _) in routine.calls(scene.program, &["shutdown"]) {
            let description = "Change `shutdown` to `close`, which also waits for the tasks.".into();
            remedies.push(Remedy {
                cost,
                edits: vec![routine.source.replace(call.name_span, "close")],
                description,
                hint: HINT,
            });
        }
    }
    remedies
}

fn starts<'t>(scene: &Scene, routine: &Routine<'t>) -> Vec<Starts<'t>> {
    let (source, mut all) = (routine.source, Vec::<Starts>::new());
    for placed in routine.statements.iter().filter(|placed| !placed.node.implicit) {
        let call = call_statement(scene.program, placed.node, &["start"]);
        let Some(thread) = call.and_then(|call| call.receiver.as_ref()).filter(|it| !it.implicit) else { continue };
        let is_loop = |kind: &StmtKind| matches!(kind, StmtKind::For { .. } | StmtKind::ForEach { .. });
        let in_loop = placed.path.iter().rfind(|rung| is_loop(&rung.statement().kind));
        let Some(rung) = in_loop.or(placed.path.last()) else { continue };
        let name = source.new_name("thread", all.iter().map(|starts| starts.edits.len()).sum());
        let each = |threads| format!("for (Thread {name} : {}) {name}.join();", source.at(threads));
        let (join, edit) = match (&rung.statement().kind, &thread.kind) {
            (StmtKind::For { .. }, ExprKind::Index { array, .. }) => (each(array.span), None),
            (StmtKind::ForEach { iterable, .. }, _) => (each(iterable.span), None),
            (_, ExprKind::New(_)) => {
                let (made, gap) = (source.at(thread.span), source.gap_before(placed.node.span.start));
                let named = format!("Thread {name} = {made};{gap}{name}.start();");
                (format!("{name}.join();"), Some(source.replace(placed.node.span, named)))
            }
            _ => (format!("{}.join();", source.at(thread.span)), None),
        };
        let starts = match all.iter().position(|starts| starts.block.span == rung.block.span) {
            Some(index) => &mut all[index],
            None => all.push_mut(Starts { block: rung.block, last: 0, joins: Vec::new(), edits: Vec::new() }),
        };
        starts.last = rung.index;
        starts.joins.push(join);
        starts.edits.extend(edit);
    }
    all
}

/// The later a join comes, the more runs side by side, so the latest is cheapest.
fn add_joins(scene: &Scene, routine: &Routine, starts: &Starts, cost: Cost, remedies: &mut Vec<Remedy>) {
    let (source, description) = (routine.source, format!("Wait for the threads with {}.", listed(&starts.joins)));
    let throws = routine.method.filter(|_| !routine.is_lambda).and_then(|method| scene.syntax(method)).and_then(|it| {
        let heading = source.text[..it.body.as_ref()?.span.start as usize].trim_end();
        let word = if it.throws.is_empty() { " throws" } else { "," };
        Some(source.insert(heading.len() as u32, format!("{word} InterruptedException")))
    });
    let places = starts.block.statements[starts.last..].iter().take(MOST_PLACES).rev();
    for (earliness, after) in (0..).zip(places) {
        let gap = source.gap_before(after.span.start);
        let joins = starts.joins.join(gap);
        let caught = source.braced(gap, "try", &joins)
            + &source.braced(gap, " catch (InterruptedException e)", "Thread.currentThread().interrupt();");
        for (surcharge, text, further) in [(0, &joins, None), (1, &joins, throws.clone()), (2, &caught, None)] {
            let join = source.insert(after.span.end, format!("{gap}{text}"));
            let edits = starts.edits.iter().cloned().chain([join]).chain(further).collect();
            let cost = cost + 3 * earliness + surcharge;
            remedies.push(Remedy { cost, edits, description: description.clone(), hint: HINT });
        }
    }
}
