//! Moves a statement within its block, out of it, or into a block beside it.

use darn_semantics::tree::{Block, Stmt, StmtKind};
use darn_text::Span;

use super::Proposals;
use crate::site::Site;
use crate::sketch::{Cost, Template, template};

const ACROSS_A_CLOSING_BRACE: Cost = 125;
const PAST_A_NEIGHBOUR: Cost = 130;
const ACROSS_AN_OPENING_BRACE: Cost = 140;
/// What each further statement adds that it passes.
const FURTHER: Cost = 12;
const FARTHEST: isize = 4;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    if site.statement().is_none() || site.around.siblings.is_empty() {
        return;
    }
    let (own, gone) = (site.span, site.with_gap(site.span));
    // The statement as it is written beside another.
    let beside = |other: Span| {
        let (from, to) = (site.gap_before(own), site.gap_before(other));
        (
            if from == to || site.is_one_line(own) {
                Template::from(own)
            } else {
                site.source(own).replace(&from, &to).into()
            },
            to,
        )
    };
    let mut put = |cost, other: Span, is_after: bool, whither: &str, landmark: &Stmt| {
        let ((statement, gap), at) = (beside(other), if is_after { other.end } else { other.start });
        let placed = if is_after { template![gap, statement] } else { template![statement, gap] };
        let (span, replacement) = match at <= gone.start {
            true => (Span::new(at, own.end), template![placed, Span::new(at, gone.start)]),
            false => (Span::new(gone.start, at), template![Span::new(own.end, at), placed]),
        };
        proposals.add(
            cost,
            span,
            replacement,
            template!["Move ", site.quote(own), whither, site.quote(landmark.span), "."],
        );
    };
    let passed = |direction: isize| (1..).map_while(|n| site.around.sibling(n * direction)).count() as Cost;
    if let Some((parent, true)) = site.around.parent {
        put(ACROSS_A_CLOSING_BRACE + FURTHER * passed(1).min(2), parent.span, true, " out of, and below, ", parent);
        put(ACROSS_AN_OPENING_BRACE + FURTHER * passed(-1).min(2), parent.span, false, " out of, and above, ", parent);
    }
    for distance in 1..=FARTHEST {
        let further = FURTHER * (distance - 1) as Cost;
        if let Some(next) = site.around.sibling(distance) {
            put(PAST_A_NEIGHBOUR + further, next.span, true, " below ", next);
            if let Some(([first, ..], [.., last])) = body(next).map(|it| (&it.statements[..], &it.statements[..])) {
                put(ACROSS_AN_OPENING_BRACE + further, first.span, false, " to the start of ", next);
                put(ACROSS_AN_OPENING_BRACE + further + 2 * FURTHER, last.span, true, " to the end of ", next);
            }
        }
        if let Some(previous) = site.around.sibling(-distance) {
            // Moving above its neighbour is that one moving below.
            if distance > 1 {
                put(PAST_A_NEIGHBOUR + further, previous.span, false, " above ", previous);
            }
            if let Some(last) = body(previous).and_then(|it| it.statements.last()) {
                put(ACROSS_A_CLOSING_BRACE + further, last.span, true, " to the end of ", previous);
            }
        }
    }
}

/// The block that a statement ends with.
fn body(statement: &Stmt) -> Option<&Block> {
    match &statement.kind {
        StmtKind::Block(block) => Some(block),
        StmtKind::If { then, otherwise, .. } => body(otherwise.as_ref().unwrap_or(then)),
        StmtKind::While { body: inner, .. }
        | StmtKind::DoWhile { body: inner, .. }
        | StmtKind::For { body: inner, .. }
        | StmtKind::ForEach { body: inner, .. } => body(inner),
        _ => None,
    }
}
