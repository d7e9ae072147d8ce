//! Changes both variables of a comparison, as after a line was copied: `row < rows - 1` to `col < cols - 1`.

use darn_semantics::tree::ExprKind;
use darn_text::Span;

use super::Proposals;
use crate::site::{Node, Site, Wanted};
use crate::sketch::{Cost, Template, template};

/// The new names go together as the old ones do.
const LIKE_NAMES: Cost = 115;
const ANY_TWO: Cost = 175;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    for comparison in site.nodes.iter().filter(|node| is_comparison(node)) {
        let whole = comparison.expr.span;
        let is_variable = |node: &&Node| {
            whole.contains(node.expr.span)
                && site.inside.variables.iter().any(|it| it.name == site.source(node.expr.span))
        };
        let mut variables = Vec::from_iter(site.nodes.iter().filter(is_variable));
        variables.sort_by_key(|node| node.expr.span);
        let [first, second] = variables[..] else { continue };
        let (a, b) = (first.expr.span, second.expr.span);
        let with = |first: Template, second: Template| {
            let (before, between, after) =
                (Span::new(whole.start, a.start), Span::new(a.end, b.start), Span::new(b.end, whole.end));
            template![before, first, between, second, after]
        };
        let others = |node: &Node| {
            let is_other = |name: &str| name != site.source(a) && name != site.source(b);
            let alike = site.inside.variables.iter().filter(|it| it.ty == node.expr.ty && is_other(&it.name));
            Vec::from_iter(alike.map(|it| it.name.as_str()))
        };
        for (c, d) in others(first).into_iter().flat_map(|c| others(second).into_iter().map(move |d| (c, d))) {
            if are_analogous([site.source(a), site.source(b)], [c, d]) {
                proposals.change(LIKE_NAMES, whole, with(c.into(), d.into()));
            }
        }
        let hole = |node: &Node| {
            let wanted = Wanted { instead_of: Some(node.expr), constants_surcharge: ANY_TWO, ..(&node.expr.ty).into() };
            site.value_hole(&site.inside, wanted).filter(|_| node.expr.ty.is_primitive() && !others(node).is_empty())
        };
        if let Some((first, second)) = hole(first).zip(hole(second)) {
            proposals.change(ANY_TWO, whole, with(first.into(), second.into()));
        }
    }
}

fn is_comparison(node: &Node) -> bool {
    use darn_semantics::tree::BinaryOp::{Eq, Ge, Gt, Le, Lt, Ne};
    matches!(node.expr.kind, ExprKind::Binary { op: Lt | Le | Gt | Ge | Eq | Ne, .. })
}

/// Whether the same letters give way to the same others in both names: `x`, `maxX` and `y`, `maxY`.
fn are_analogous(old: [&str; 2], new: [&str; 2]) -> bool {
    let [a, b, c, d] = [old[0], old[1], new[0], new[1]].map(str::to_lowercase);
    let follows = |short: &str, long: &str, new_short: &str, new_long: &str| {
        long.match_indices(short)
            .any(|(at, _)| new_long == [&long[..at], new_short, &long[at + short.len()..]].concat())
    };
    follows(&a, &b, &c, &d) || follows(&b, &a, &d, &c)
}
