//! Puts a hole where the user wrote one, in place of its [stand-in](crate::draft).

use std::rc::Rc;

use darn_semantics::Primitive;
use darn_semantics::tree::BinaryOp::{self, *};
use darn_semantics::tree::ExprKind;
use darn_syntax::HoleKind;

use super::{Proposals, exit, insertion, synthesised};
use crate::site::{Node, Position, Site, Today};
use crate::sketch::{Candidate, Cost, Hole, Mutation, Template, Term, template};
use crate::synthesis::Reach;

/// A number may be made of two of this many leaves.
const MOST_OPERANDS: usize = 12;
const OPERATION: Cost = 20;
/// What it adds to synthesise one of several holes. The others then have plain candidates.
const SYNTHESIS: Cost = 40;
/// What statements cost less than where they are a guess.
const EXPECTED: Cost = 140;

/// The ways to fill a hole.
pub fn fill(site: &Site, stand_in: darn_syntax::Hole, is_alone: bool) -> Vec<Rc<Mutation>> {
    let mut proposals = Proposals { schema: "hole", hint: "There is a hole to fill.", ..Proposals::new(site, &[]) };
    if stand_in.kind == HoleKind::Statement {
        return statements(proposals);
    }
    let mut write = |cost, node: &Node, hole: Hole| {
        let replacement = Template::from(hole.in_place_of(node.needs));
        proposals.add(cost, node.expr.span, replacement.clone(), template!["Write `", replacement, "`."]);
    };
    for node in &site.nodes {
        if matches!(node.expr.kind, ExprKind::Binary { op_span, .. } if op_span == stand_in.span) {
            operator(site, node).into_iter().for_each(|hole| write(0, node, hole));
        } else if node.expr.span == stand_in.span {
            let synthesised =
                site.synthesised_hole(&site.inside, &node.wanted, Today::Constant(false), &Reach::THOROUGH);
            value(site, node)
                .into_iter()
                .filter(|_| !is_alone || synthesised.is_none())
                .for_each(|hole| write(0, node, hole));
            synthesised.into_iter().for_each(|hole| write(if is_alone { 0 } else { SYNTHESIS }, node, hole));
        }
    }
    proposals.mutations
}

fn statements(mut proposals: Proposals) -> Vec<Rc<Mutation>> {
    let site = proposals.site;
    proposals.is_vacant = true;
    for (exit, cost) in exit::exits(&proposals) {
        proposals.insert(EXPECTED + 10 + cost, Position::Before, &exit, &exit);
    }
    let result = site.around.result.as_ref();
    if let Some(value) =
        result.and_then(|ty| site.synthesised_hole(&site.before, ty, Today::Constant(false), &Reach::THOROUGH))
    {
        let statement = template!["return ", value, ";"];
        proposals.insert(EXPECTED + SYNTHESIS, Position::Before, &statement, &statement);
    }
    insertion::propose(site, &mut proposals);
    synthesised::statements(site, &Reach::THOROUGH, &mut proposals);
    let cheaper = |it: Mutation| Rc::new(Mutation { cost: it.cost.saturating_sub(EXPECTED), ..it });
    proposals.mutations.into_iter().filter_map(Rc::into_inner).map(cheaper).collect()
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
