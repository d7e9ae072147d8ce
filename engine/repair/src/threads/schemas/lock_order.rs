//! Breaks a cycle of locks, by taking them in one order everywhere.

use darn_semantics::Type;
use darn_semantics::tree::{Expr, Stmt, StmtKind};

use super::{Remedy, Scene};
use crate::sketch::Cost;
use crate::threads::routines::{Routine, call_statement};

const SWAP: Cost = 80;
const SORT: Cost = 100;
const GATE: Cost = 170;
const HINT: &str = "Two threads take the same locks in different orders.";

/// A lock that is taken while another is held.
struct Nest<'n> {
    routine: &'n Routine<'n>,
    /// The statement that takes the first.
    start: &'n Stmt,
    outer: &'n Expr,
    inner: &'n Expr,
}

pub fn propose(scene: &Scene) -> Vec<Remedy> {
    let nests: Vec<Nest> = scene.routines.iter().flat_map(|routine| nests(scene, routine)).collect();
    let mut remedies: Vec<_> = nests.iter().rev().map(swapped).collect();
    remedies.extend(sorted(scene, &nests));
    remedies.extend(gated(scene));
    remedies
}

/// Those at whose inner lock a thread is stuck.
fn nests<'n>(scene: &Scene, routine: &'n Routine<'n>) -> Vec<Nest<'n>> {
    let lock_of = |statement: &'n Stmt| match &statement.kind {
        StmtKind::Synchronized { lock, .. } => Some(lock),
        _ => call_statement(scene.program, statement, &["lock", "lockInterruptibly"])?.receiver.as_ref(),
    };
    let nest = |statement: &'n Stmt| {
        let inner = lock_of(statement).filter(|lock| scene.stuck.touch(routine.source, lock.span))?;
        let earlier = routine.statements.iter().rev().map(|it| it.node).filter(|it| it.span.start < inner.span.start);
        let mut held = earlier.filter(|it| it.span != statement.span).filter_map(|it| Some((it, lock_of(it)?)));
        let is_monitor = |it: &Stmt| matches!(it.kind, StmtKind::Synchronized { .. });
        let (start, outer) = held.find(|(it, _)| match is_monitor(statement) {
            true => is_monitor(it) && it.span.contains(statement.span),
            false => !is_monitor(it),
        })?;
        Some(Nest { routine, start, outer, inner })
    };
    routine.statements.iter().filter_map(|placed| nest(placed.node)).collect()
}

fn swapped(&Nest { routine, outer, inner, .. }: &Nest) -> Remedy {
    let source = routine.source;
    let (first, second) = (source.at(inner.span), source.at(outer.span));
    let edits = vec![source.replace(outer.span, first), source.replace(inner.span, second)];
    Remedy { cost: SWAP, edits, description: format!("Lock `{first}` before `{second}`, as elsewhere."), hint: HINT }
}

/// Where the locks are parameters of one class, a field that never changes can put them in order.
fn sorted(scene: &Scene, nests: &[Nest]) -> Vec<Remedy> {
    let Some(class) = nests.first().and_then(|nest| nest.outer.ty.class()) else { return Vec::new() };
    if nests.iter().any(|nest| nest.outer.ty != nest.inner.ty || nest.outer.ty.class() != Some(class)) {
        return Vec::new();
    }
    let fields = scene.program.fields(class).iter().filter(|it| it.flags.is_final() && !it.flags.is_static());
    let by_field = |(key, is_number): (&str, bool)| {
        let edits = nests.iter().flat_map(|&Nest { routine, start, outer, inner }| {
            let (source, ty) = (routine.source, scene.program.display(&outer.ty));
            let (a, b, gap) = (source.at(outer.span), source.at(inner.span), source.gap_before(start.span.start));
            let (first, second) = (source.new_name("first", 0), source.new_name("second", 0));
            let is_less = if is_number {
                format!("{a}.{key} < {b}.{key}")
            } else {
                format!("{a}.{key}.compareTo({b}.{key}) < 0")
            };
            let declarations =
                format!("{ty} {first} = {is_less} ? {a} : {b};{gap}{ty} {second} = {first} == {a} ? {b} : {a};{gap}");
            [
                source.insert(start.span.start, declarations),
                source.replace(outer.span, first),
                source.replace(inner.span, second),
            ]
        });
        let description = format!("Take the two locks in the order of their `{key}`.");
        Remedy { cost: SORT, edits: edits.collect(), description, hint: HINT }
    };
    let keys = fields.filter(|field| field.ty.is_primitive() || field.ty == Type::STRING);
    keys.map(|field| by_field((&field.name, field.ty.is_primitive()))).collect()
}

/// One more lock around the nests lets in a thread at a time.
fn gated(scene: &Scene) -> Option<Remedy> {
    let (mut edits, mut gate) = (Vec::new(), None);
    for routine in &scene.routines {
        let is_stuck =
            |it: &Stmt| matches!(it.kind, StmtKind::Synchronized { .. }) && scene.stuck.touch(routine.source, it.span);
        let Some(rung) = routine.statements.iter().find(|it| is_stuck(it.node)).and_then(|it| it.path.last()) else {
            continue;
        };
        let class = scene.program.outermost(routine.method?.class);
        let gate = gate.get_or_insert_with(|| format!("synchronized ({}.class)", scene.program.class(class).name));
        edits.extend(routine.source.wrap(&rung.block.statements[rung.index..=rung.index], gate));
    }
    let description = format!("Let one thread at a time take the two locks, with `{}` around them.", gate?);
    Some(Remedy { cost: GATE, edits, description, hint: HINT })
}
