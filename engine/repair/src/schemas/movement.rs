//! Moves a statement past its neighbour, or across a brace.

use darn_semantics::tree::{Block, Stmt, StmtKind};
use darn_text::Span;

use super::Proposals;
use crate::site::Site;
use crate::sketch::{Cost, Template, template};

const ACROSS_A_CLOSING_BRACE: Cost = 150;
const PAST_A_NEIGHBOUR: Cost = 155;
/// It is the closing brace that people misplace.
const ACROSS_AN_OPENING_BRACE: Cost = 185;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    if site.statement().is_none() || site.around.siblings.is_empty() {
        return;
    }
    let (own, with_gap) = (site.span, site.with_gap(site.span));
    let (previous, next) = (site.around.sibling(-1), site.around.sibling(1));
    let mut moved = |cost, span, replacement: Template, whither: &str, other: &Stmt| {
        proposals.add(
            cost,
            span,
            replacement,
            template!["Move ", site.quote(own), whither, site.quote(other.span), "."],
        );
    };
    if let Some(next) = next {
        let swapped = template![next.span, Span::new(own.end, next.span.start), own];
        moved(PAST_A_NEIGHBOUR, own.to(next.span), swapped, " below ", next);
    }
    if !site.is_one_line(own) {
        return;
    }
    if let Some((parent, true)) = site.around.parent {
        let (before, after) = (Span::new(parent.span.start, with_gap.start), Span::new(own.end, parent.span.end));
        let gap = site.gap_before(parent.span);
        if next.is_none() {
            moved(
                ACROSS_A_CLOSING_BRACE,
                parent.span,
                template![before, after, gap.as_str(), own],
                " out of, and below, ",
                parent,
            );
        }
        if previous.is_none() {
            moved(
                ACROSS_AN_OPENING_BRACE,
                parent.span,
                template![own, gap, before, after],
                " out of, and above, ",
                parent,
            );
        }
    }
    if let Some((previous, last)) = previous.and_then(|it| Some((it, body(it)?.statements.last()?.span))) {
        let inside = template![site.gap_before(last), own, Span::new(last.end, with_gap.start)];
        moved(ACROSS_A_CLOSING_BRACE, Span::new(last.end, own.end), inside, " to the end of ", previous);
    }
    if let Some((next, first)) = next.and_then(|it| Some((it, body(it)?.statements.first()?.span))) {
        let inside = template![Span::new(own.end, first.start), own, site.gap_before(first)];
        moved(ACROSS_AN_OPENING_BRACE, Span::new(with_gap.start, first.start), inside, " to the start of ", next);
    }
}

/// The block that a statement ends with.
fn body(statement: &Stmt) -> Option<&Block> {
    match &statement.kind {
        StmtKind::Block(block) => Some(block),
        StmtKind::If { then, otherwise, .. } => body(otherwise.as_ref().unwrap_or(then)),
        StmtKind::While { body: inner, .. }
        | StmtKind::For { body: inner, .. }
        | StmtKind::ForEach { body: inner, .. } => body(inner),
        _ => None,
    }
}
