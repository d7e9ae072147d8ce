//! The two slips around `wait`: taking a wake-up for proof, and waking one thread where several wait.

use darn_semantics::tree::{Stmt, StmtKind};
use darn_text::Span;

use super::{Remedy, Scene, listed};
use crate::sketch::Cost;

const REPEAT: Cost = 60;
const WAKE_ALL: Cost = 70;

/// Each `if` around a wait is wrong, so all change at once.
pub fn repeat_waits(scene: &Scene) -> Vec<Remedy> {
    let (mut edits, mut heads) = (Vec::new(), Vec::new());
    for routine in &scene.routines {
        for (_, wait) in routine.calls(scene.program, &["wait", "await", "awaitUninterruptibly"]) {
            let decides = |it: &&Stmt| matches!(it.kind, StmtKind::If { .. } | StmtKind::While { .. });
            let around = routine.statements.iter().map(|it| it.node).filter(|it| it.span.contains(wait.node.span));
            if let Some(Stmt { kind: StmtKind::If { condition, otherwise: None, .. }, span, .. }) =
                around.rev().find(decides)
            {
                edits.push(routine.source.replace(Span::new(span.start, span.start + "if".len() as u32), "while"));
                heads.push(format!("if ({})", routine.source.at(condition.span)));
            }
        }
    }
    edits.dedup();
    let description = format!("Change {} to `while`, so that a woken thread checks again.", listed(heads));
    vec![Remedy {
        cost: REPEAT,
        edits,
        description,
        hint: "A thread that wakes takes it for granted that it can go on.",
    }]
}

pub fn wake_all(scene: &Scene) -> Vec<Remedy> {
    let (mut edits, mut names) = (Vec::new(), Vec::new());
    for routine in &scene.routines {
        for (call, _) in routine.calls(scene.program, &["notify", "signal"]) {
            edits.push(routine.source.insert(call.name_span.end, "All"));
            names.push(routine.source.at(call.name_span));
        }
    }
    let description = format!("Change {} to {}.", listed(&names), listed(names.iter().map(|it| format!("{it}All"))));
    vec![Remedy { cost: WAKE_ALL, edits, description, hint: "A signal can wake the wrong thread." }]
}
