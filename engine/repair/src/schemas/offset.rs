//! Wraps a number in one more operation: off by one, any operator, a sign, a minimum, a maximum or a modulus.

use darn_semantics::Primitive;
use darn_semantics::tree::{BinaryOp, ExprKind};

use super::Proposals;
use crate::site::Site;
use crate::sketch::{Candidate, Cost, Function, Hole, Precedence, Term, template};

const OFF_BY_ONE: Cost = 110;
const OPERATION: Cost = 145;
const MODULUS: Cost = 140;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    for node in site.nodes.iter().filter(|node| node.is_read() && !matches!(node.expr.kind, ExprKind::Literal)) {
        let ty = site.program.as_primitive(&node.expr.ty);
        let Some(ty @ (Primitive::Int | Primitive::Long | Primitive::Float | Primitive::Double)) = ty else { continue };
        let own = site.operand_leaf(node.expr, ty);

        let by_one =
            || [BinaryOp::Add, BinaryOp::Sub].map(|op| Candidate { term: Term::Binary(op, 0, 1), cost: 0 }).to_vec();
        let hole = Hole::primitive(ty, vec![own.clone(), site.one()], by_one);
        proposals.fill(OFF_BY_ONE, node, hole.shown_as(template![node.expr.span, " ?? 1"]));

        let (others, costs) = site.number_leaves(&site.inside, ty);
        let leaves = std::iter::once(own).chain(others).collect();
        let hole = Hole::primitive(ty, leaves, move || operations(&costs));
        proposals.fill(OPERATION, node, hole.shown_as(template![node.expr.span, " ?? ??"]));

        // A difference of hours, days or positions may have to go round.
        if ty == Primitive::Int && matches!(node.expr.kind, ExprKind::Binary { op: BinaryOp::Sub, .. }) {
            let wrapped = template!["Math.floorMod(", node.expr.span, ", ", site.modulus_hole(), ")"];
            proposals.replace(MODULUS, node, Precedence::Primary, wrapped);
        }
    }
}

/// Leaf 0 is the number itself, and `costs` are those of the others.
fn operations(costs: &[Cost]) -> Vec<Candidate> {
    let mut candidates =
        vec![Candidate { term: Term::Negated(0), cost: 0 }, Candidate { term: Term::Absolute(0), cost: 4 }];
    for (other, cost) in (1..).zip(costs) {
        let terms = [
            (Term::Binary(BinaryOp::Add, 0, other), 0),
            (Term::Binary(BinaryOp::Sub, 0, other), 0),
            (Term::Binary(BinaryOp::Mul, 0, other), 2),
            (Term::Call(Function::Max, 0, other), 4),
            (Term::Call(Function::Min, 0, other), 4),
            (Term::Binary(BinaryOp::Div, 0, other), 6),
            (Term::Binary(BinaryOp::Rem, 0, other), 12),
            (Term::Binary(BinaryOp::Sub, other, 0), 12),
        ];
        candidates.extend(terms.map(|(term, extra)| Candidate { term, cost: cost + extra }));
    }
    candidates
}
