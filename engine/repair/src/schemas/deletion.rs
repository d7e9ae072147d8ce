//! Deletes a statement, or the `if` around one.

use darn_semantics::tree::{Block, StmtKind};

use super::Proposals;
use crate::site::Site;
use crate::sketch::{Cost, template};

const DELETION: Cost = 170;
const UNCONDITIONAL: Cost = 175;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    let Some(statement) = site.statement().filter(|_| !site.around.siblings.is_empty()) else { return };
    let is_optional = matches!(
        statement.kind,
        StmtKind::Expr(_)
            | StmtKind::If { .. }
            | StmtKind::Break(_)
            | StmtKind::Continue(_)
            | StmtKind::Return(_)
            | StmtKind::Throw(_)
    );
    if let StmtKind::If { then, otherwise: None, .. } = &statement.kind
        && let StmtKind::Block(Block { statements, .. }) = &then.kind
        && let [only] = &statements[..]
        && site.is_one_line(only.span)
    {
        proposals.add(UNCONDITIONAL, site.span, only.span.into(), template!["Always run ", site.quote(only.span), "."]);
    }
    if is_optional {
        let cost = DELETION + site.span.len().min(200) / 3;
        proposals.add(cost, site.with_gap(site.span), template![""], template!["Remove ", site.quote(site.span), "."]);
    }
}
