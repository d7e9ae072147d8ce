//! Adds an element to an array's initialiser or to a list of values, drops one, or swaps two neighbours.

use darn_semantics::tree::{Expr, ExprKind};
use darn_text::Span;

use super::Proposals;
use crate::site::{Node, Site, Wanted, written_arguments};
use crate::sketch::{Cost, Template, template};

const SWAP: Cost = 110;
const DROP: Cost = 120;
const ADD: Cost = 125;
const FIRST: Cost = 140;
const MOST_ELEMENTS: usize = 32;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    for node in &site.nodes {
        let elements: Vec<&Expr> = match &node.expr.kind {
            ExprKind::ArrayLiteral(elements) => elements.iter().collect(),
            ExprKind::Call(call) if matches!(&*site.program.method(call.method).name, "of" | "asList") => {
                written_arguments(&call.arguments)
            }
            ExprKind::New(new) if new.arguments.values.is_empty() && new.body.is_none() => {
                first_element(site, node, proposals);
                continue;
            }
            _ => continue,
        };
        if elements.len() > MOST_ELEMENTS {
            continue;
        }
        for pair in elements.windows(2) {
            let (first, second) = (pair[0].span, pair[1].span);
            let gap = Span::new(first.end, second.start);
            if site.source(first) != site.source(second) {
                proposals.change(SWAP, first.to(second), template![second, gap, first]);
            }
            let sentence = |gone| template!["Remove the element ", site.quote(gone), "."];
            proposals.add(DROP, gap.to(second), "".into(), sentence(second));
            if first == elements[0].span {
                proposals.add(DROP, first.to(gap), "".into(), sentence(first));
            }
        }
        for (at, neighbour) in elements.iter().enumerate() {
            let wanted = || Wanted { instead_of: Some(neighbour.bare()), ..(&neighbour.bare().ty).into() };
            let mut add = |new, whither: &str, both| {
                proposals.add(
                    ADD,
                    neighbour.span,
                    both,
                    template!["Add the element `", new, whither, site.quote(neighbour.span), "."],
                );
            };
            let hole = || site.value_hole(&site.inside, wanted()).map(Template::from);
            if let Some(new) = hole().filter(|_| at == 0) {
                add(new.clone(), "` before ", template![new, ", ", neighbour.span]);
            }
            if let Some(new) = hole() {
                add(new.clone(), "` after ", template![neighbour.span, ", ", new]);
            }
        }
    }
}

/// A list that is made empty starts with one element: a value, or another empty list.
fn first_element(site: &Site, node: &Node, proposals: &mut Proposals) {
    let ([element], true) = (node.wanted.arguments(), site.is_list(&node.wanted)) else { return };
    let empty = site.source(node.expr.span);
    let Some(start) = empty.strip_suffix(')') else { return };
    let value = if site.is_list(element) {
        Some(empty.into())
    } else {
        site.value_hole(&site.inside, element).map(Template::from)
    };
    if let Some(value) = value {
        proposals.change(FIRST, node.expr.span, template![start, site.name_of("java.util.List"), ".of(", value, "))"]);
    }
}
