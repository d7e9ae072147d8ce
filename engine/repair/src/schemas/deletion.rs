//! Deletes a statement.

use darn_semantics::tree::StmtKind;

use super::Proposals;
use crate::site::Site;
use crate::sketch::{Cost, template};

const DELETION: Cost = 170;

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
    if is_optional {
        let cost = DELETION + site.span.len().min(200) / 3;
        proposals.add(cost, site.with_gap(site.span), template![""], template!["Remove ", site.quote(site.span), "."]);
    }
}
