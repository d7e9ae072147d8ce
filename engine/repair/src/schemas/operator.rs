//! Puts another operator of the same family in place of one.

use darn_semantics::tree::BinaryOp::{self, *};
use darn_semantics::tree::{Expr, ExprKind, UnaryOp};
use darn_semantics::{Primitive, Type};
use darn_text::Span;

use super::Proposals;
use crate::site::{Node, Role, Site};
use crate::sketch::{Candidate, Cost, Hole, Precedence, Term, template};

const OPERATOR: Cost = 90;
const ASSIGNMENT: Cost = 105;
const OTHER_STEP: Cost = 125;

const RELATIONAL: &[BinaryOp] = &[Lt, Le, Gt, Ge, Eq, Ne];
const ARITHMETIC: &[BinaryOp] = &[Add, Sub, Mul, Div, Rem];
const BITWISE: &[BinaryOp] = &[BitAnd, BitOr, BitXor];
const SHIFTS: &[BinaryOp] = &[Shl, Shr, UShr];
/// Operators that are easily taken for each other.
const TWINS: [[BinaryOp; 2]; 8] =
    [[Lt, Le], [Gt, Ge], [Lt, Gt], [Le, Ge], [Eq, Ne], [Add, Sub], [Mul, Div], [Div, Rem]];

pub fn propose(site: &Site, proposals: &mut Proposals) {
    for node in &site.nodes {
        let whole = node.expr.span;
        match &node.expr.kind {
            ExprKind::Binary { op, op_span, left, right } => {
                binary(site, node, *op, *op_span, [left, right], proposals)
            }
            ExprKind::CompoundAssign(assign) => {
                for (op, cost) in alternatives(assign.op, &assign.operation) {
                    proposals.change_part(ASSIGNMENT + cost, whole, assign.op_span, &format!("{}=", op.symbol()));
                }
                proposals.change_part(ASSIGNMENT + 10, whole, assign.op_span, "=");
            }
            ExprKind::Assign { op_span, target, .. } => {
                let others: &[&str] = match site.program.as_primitive(&target.ty) {
                    Some(Primitive::Boolean) if node.role != Role::Statement => &["=="],
                    Some(Primitive::Boolean) => &["|=", "&="],
                    Some(_) => &["+=", "-=", "*="],
                    None if target.ty == Type::STRING => &["+="],
                    None => &[],
                };
                for (other, cost) in others.iter().zip([0, 40, 50]) {
                    proposals.change_part(ASSIGNMENT + cost, whole, *op_span, other);
                }
            }
            ExprKind::Unary { op, op_span, operand } if op.assigns() => {
                let goes_up = matches!(op, UnaryOp::PreIncrement | UnaryOp::PostIncrement);
                proposals.change_part(ASSIGNMENT, whole, *op_span, if goes_up { "--" } else { "++" });
                if node.role == Role::Statement {
                    let step = site.value_hole(&site.inside, &operand.ty);
                    let longer = step.map(|step| template![operand.span, if goes_up { " += " } else { " -= " }, step]);
                    longer.into_iter().for_each(|longer| proposals.change(OTHER_STEP, whole, longer));
                } else {
                    let is_prefix = op_span.start == whole.start;
                    let moved =
                        if is_prefix { template![operand.span, *op_span] } else { template![*op_span, operand.span] };
                    proposals.change(ASSIGNMENT, whole, moved);
                }
            }
            _ => {}
        }
    }
}

fn binary(site: &Site, node: &Node, op: BinaryOp, op_span: Span, [left, right]: [&Expr; 2], proposals: &mut Proposals) {
    let mut others = alternatives(op, &left.ty);
    // `x * 1` is a roundabout way to drop an operand, which another schema does.
    let is_one = |operand: &Expr| site.source(operand.span) == "1";
    others.retain(|&(other, _)| !(other == Mul && is_one(left) || matches!(other, Mul | Div) && is_one(right)));
    let (before, after) = (Span::new(left.span.end, op_span.start), Span::new(op_span.end, right.span.start));
    match (left.ty.primitive(), node.expr.ty.primitive()) {
        (Some(operands), Some(result)) if operands != Primitive::Boolean && !SHIFTS.contains(&op) => {
            let leaves = vec![site.operand_leaf(left, operands), site.operand_leaf(right, operands)];
            let each =
                move || others.iter().map(|&(op, cost)| Candidate { term: Term::Binary(op, 0, 1), cost }).collect();
            let hole = Hole::primitive(result, leaves, each).spaced(before.into(), after.into());
            proposals.fill(OPERATOR, node, hole.shown_as(template![left.span, " ?? ", right.span]));
        }
        // A hole evaluates all of its operands, which `&&` must not.
        _ => {
            for (other, cost) in others {
                let (left, right) =
                    (site.operand(left, Precedence::left_of(other)), site.operand(right, Precedence::right_of(other)));
                proposals.replace(
                    OPERATOR + cost,
                    node,
                    Precedence::left_of(other),
                    template![left, before, other.symbol(), after, right],
                );
            }
        }
    }
}

fn alternatives(op: BinaryOp, operands: &Type) -> Vec<(BinaryOp, Cost)> {
    let is_integral = matches!(operands.primitive(), Some(Primitive::Int | Primitive::Long));
    let is_number = operands.primitive().is_some_and(|ty| ty != Primitive::Boolean);
    let (family, cousins): (&[BinaryOp], &[BinaryOp]) = match op {
        And | Or => (&[And, Or], &[]),
        Shl | Shr | UShr => (SHIFTS, &[]),
        Eq | Ne if !is_number => (&[Eq, Ne], &[]),
        Lt | Le | Gt | Ge | Eq | Ne => (RELATIONAL, &[]),
        BitAnd | BitOr | BitXor => (BITWISE, if is_integral { ARITHMETIC } else { &[] }),
        _ if is_number => (ARITHMETIC, if is_integral { BITWISE } else { &[] }),
        _ => (&[], &[]),
    };
    let cost = |other| if TWINS.iter().any(|twins| twins.contains(&op) && twins.contains(&other)) { 0 } else { 8 };
    let family = family.iter().filter(|&&other| other != op).map(|&other| (other, cost(other)));
    family.chain(cousins.iter().map(|&other| (other, 70))).collect()
}
