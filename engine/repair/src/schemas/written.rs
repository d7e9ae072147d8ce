//! Puts a hole where the user wrote one, in place of its [stand-in](crate::draft).

use std::rc::Rc;

use darn_semantics::Primitive;
use darn_semantics::tree::BinaryOp::{self, *};
use darn_semantics::tree::ExprKind;
use darn_text::Span;

use crate::site::{Node, Site};
use crate::sketch::{Candidate, Cost, Hole, Mutation, Template, Term, template};

/// A number may be made of two of this many leaves.
const MOST_OPERANDS: usize = 12;
const OPERATION: Cost = 20;

pub fn fill(site: &Site, stand_in: Span) -> Option<Rc<Mutation>> {
    let (node, replacement) = site.nodes.iter().find_map(|node| match &node.expr.kind {
        ExprKind::Binary { op_span, .. } if *op_span == stand_in => Some((node, operator(site, node)?)),
        _ if node.expr.span == stand_in => Some((node, value(site, node)?)),
        _ => None,
    })?;
    let replacement = Template::from(replacement.in_place_of(node.needs));
    let sentence = template!["Write `", &replacement, "`."];
    Some(Rc::new(Mutation { cost: 0, span: node.expr.span, replacement, sentence, hint: "There is a hole to fill." }))
}

fn value(site: &Site, node: &Node) -> Option<Hole> {
    match site.program.as_primitive(&node.wanted) {
        Some(Primitive::Boolean) => Some(site.condition_hole(&site.inside)),
        Some(ty @ (Primitive::Int | Primitive::Long | Primitive::Float | Primitive::Double)) => {
            let (leaves, costs) = site.number_leaves(&site.inside, ty);
            Some(Hole::primitive(ty, leaves, move || arithmetic(&costs)))
        }
        _ => site.value_hole(&site.inside, &node.wanted),
    }
}

fn arithmetic(costs: &[Cost]) -> Vec<Candidate> {
    let leaves = || costs.iter().copied().enumerate();
    let mut candidates: Vec<_> = leaves().map(|(leaf, cost)| Candidate { term: Term::Leaf(leaf), cost }).collect();
    for (a, first) in leaves().take(MOST_OPERANDS) {
        for (b, second) in leaves().take(MOST_OPERANDS) {
            let ops: &[BinaryOp] = if a <= b { &[Add, Sub, Mul, Div, Rem] } else { &[Sub, Div, Rem] };
            candidates.extend(
                ops.iter().map(|&op| Candidate { term: Term::Binary(op, a, b), cost: OPERATION + first + second }),
            );
        }
    }
    candidates
}

fn operator(site: &Site, node: &Node) -> Option<Hole> {
    let ExprKind::Binary { op, left, right, .. } = &node.expr.kind else { return None };
    let ops: &[BinaryOp] = match op {
        Add => &[Add, Sub, Mul, Div, Rem],
        Lt => &[Lt, Le, Gt, Ge, Eq, Ne],
        _ => &[And, Or],
    };
    let (operands, result) = (left.ty.primitive()?, node.expr.ty.primitive()?);
    let leaves = vec![site.operand_leaf(left, operands), site.operand_leaf(right, operands)];
    Some(Hole::primitive(result, leaves, || {
        ops.iter().map(|&op| Candidate { term: Term::Binary(op, 0, 1), cost: 0 }).collect()
    }))
}
