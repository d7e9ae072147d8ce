//! Adds a pair of parentheses, takes one away, or moves a cast across one.

use darn_semantics::tree::{Expr, ExprKind};
use darn_text::Span;

use super::Proposals;
use crate::site::{Node, Site};
use crate::sketch::{Cost, Precedence, template};

const ADD: Cost = 92;
const CAST: Cost = 95;
const REMOVE: Cost = 125;
const MOST_OPERANDS: usize = 7;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    let is_operand = |node: &Node| {
        site.nodes
            .iter()
            .any(|outer| sides(outer.expr).is_some_and(|it| it.iter().any(|side| side.span == node.expr.span)))
    };
    for node in &site.nodes {
        if let ExprKind::Cast(operand) = &node.expr.kind
            && let ExprKind::Parenthesized(inner) = &unconverted(operand).kind
            && sides(inner).is_some()
        {
            let cast = Span::new(node.expr.span.start, operand.span.start);
            proposals.replace(CAST, node, Precedence::of(inner), template![cast, inner.span]);
        }
        if sides(node.expr).is_some() && !is_operand(node) {
            regroup(site, node.expr, proposals);
        }
    }
}

fn regroup(site: &Site, whole: &Expr, proposals: &mut Proposals) {
    let (mut operands, mut groups) = (Vec::new(), Vec::new());
    flatten(whole, &mut operands, &mut groups);
    operands.truncate(MOST_OPERANDS);
    let mut change = |cost, span: Span, head: &str, kept: Span, tail: &str| {
        let (before, after) = (Span::new(whole.span.start, span.start), Span::new(span.end, whole.span.end));
        proposals.change(cost, whole.span, template![before, head, kept, tail, after]);
    };
    for (at, first) in operands.iter().enumerate() {
        if let ExprKind::Parenthesized(inner) = &first.kind
            && sides(inner).is_some()
        {
            change(REMOVE, first.span, "", inner.span, "");
        }
        for last in &operands[at + 1..] {
            let span = first.span.to(last.span);
            if !groups.contains(&span) {
                change(ADD, span, "(", span, ")");
            }
            if let ExprKind::Cast(operand) = &first.kind {
                let cast = site.source(Span::new(span.start, operand.span.start));
                change(CAST, span, &format!("{cast}("), operand.span.to(last.span), ")");
            }
        }
    }
}

/// The operands of a stretch of operators, and what is grouped already.
fn flatten<'t>(expression: &'t Expr, operands: &mut Vec<&'t Expr>, groups: &mut Vec<Span>) {
    match sides(expression) {
        Some(sides) => {
            groups.push(expression.span);
            sides.into_iter().for_each(|side| flatten(side, operands, groups));
        }
        None => operands.push(unconverted(expression)),
    }
}

fn sides(expression: &Expr) -> Option<[&Expr; 2]> {
    if let ExprKind::Binary { left, right, .. } = &unconverted(expression).kind { Some([left, right]) } else { None }
}

fn unconverted(expression: &Expr) -> &Expr {
    if let ExprKind::Convert(inner) = &expression.kind { unconverted(inner) } else { expression }
}
