//! Adds one more value to those that a condition tests for: `|| c == 'i'`, or `&& month != 11`.

use darn_semantics::tree::{BinaryOp, Expr, ExprKind};
use darn_semantics::{Constant, Primitive};
use darn_vm::Value;

use super::Proposals;
use crate::site::{Role, Site};
use crate::sketch::{Access, Candidate, Cost, Hole, Leaf, Precedence, Term, template};

const ALTERNATIVE: Cost = 115;
/// What it adds that the condition is no list yet.
const SECOND: Cost = 30;
/// A new number is this near to the last one.
const REACH: i32 = 12;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    for node in site.nodes.iter().filter(|node| node.role == Role::Condition) {
        let (last, surcharge) = match &node.expr.bare().kind {
            ExprKind::Binary { op: BinaryOp::Or | BinaryOp::And, right, .. } => (right.bare(), 0),
            _ => (node.expr.bare(), SECOND),
        };
        let ExprKind::Binary { op: test @ (BinaryOp::Eq | BinaryOp::Ne), left, right, .. } = &last.kind else {
            continue;
        };
        let Some(others) = values_like(right.bare()) else { continue };
        let joint = if *test == BinaryOp::Eq { BinaryOp::Or } else { BinaryOp::And };
        let (precedence, subject) = (Precedence::left_of(joint), site.source(left.span));
        let clause = format!(" {} {subject} {} ", joint.symbol(), test.symbol());
        let longer = template![site.operand(node.expr, precedence), clause, others];
        proposals.replace(ALTERNATIVE + surcharge, node, precedence, longer);
    }
}

/// A hole for the letters of a letter's case, or for the neighbours of a number.
fn values_like(literal: &Expr) -> Option<Hole> {
    let (ExprKind::Literal, &Some(Constant::Int(value))) = (&literal.kind, &literal.constant) else { return None };
    let characters = |all: &str| Vec::from_iter(all.chars().map(|it| (format!("'{it}'"), it as i32)));
    let ty = literal.ty.primitive()?;
    let values = match (ty, char::from_u32(value as u32)) {
        (Primitive::Char, Some(letter @ ('a'..='z' | 'A'..='Z'))) => {
            let (own, other) = (String::from_iter('a'..='z'), letter.to_ascii_uppercase());
            match letter.is_lowercase() {
                true => characters(&format!("{own}{other}")),
                false => characters(&format!("{}{}", own.to_uppercase(), letter.to_ascii_lowercase())),
            }
        }
        (Primitive::Char, _) => characters(" .,;:!?+-*/%()[]{}"),
        (Primitive::Int, _) => {
            let near = value.saturating_sub(REACH).max(0)..=value.saturating_add(REACH);
            near.map(|it| (it.to_string(), it)).collect()
        }
        _ => return None,
    };
    let leaf = |(spelling, value): (String, i32)| Leaf {
        spelling: spelling.into(),
        precedence: Precedence::Primary,
        access: Access::Constant(Value::Int(value)),
    };
    let count = values.len();
    let each = move || (0..count).map(|leaf| Candidate { term: Term::Leaf(leaf), cost: 0 }).collect();
    Some(Hole::primitive(ty, values.into_iter().map(leaf).collect(), each))
}
