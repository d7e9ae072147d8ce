//! Runs a statement only under a condition, or repeats one that ran once.

use darn_semantics::tree::StmtKind;
use darn_text::Span;

use super::Proposals;
use crate::site::{Position, Site};
use crate::sketch::{Cost, Template, template};

const REPEAT: Cost = 150;
const GUARD: Cost = 195;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    let Some(statement) = site.statement().filter(|_| site.positions().contains(&Position::Before)) else { return };
    match &statement.kind {
        StmtKind::Locals(_) | StmtKind::Class(_) => return,
        StmtKind::If { otherwise: None, .. } => {
            proposals.change(REPEAT, Span::new(site.span.start, site.span.start + "if".len() as u32), "while".into());
        }
        _ => {}
    }
    let condition = Template::from(site.condition_hole(&site.before));
    let head = template!["if (", &condition, ")"];
    let guarded = if site.is_one_line(site.span) {
        site.braced(&head, &site.span.into())
    } else {
        template![head, " ", site.span]
    };
    proposals.add(GUARD, site.span, guarded, template!["Run ", site.quote(site.span), " only if `", condition, "`."]);
}
