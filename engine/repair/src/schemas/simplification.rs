//! Negates a condition, or keeps only one part of an expression: an operand, a clause, an argument or a receiver.

use darn_semantics::Type;
use darn_semantics::tree::{BinaryOp, Expr, ExprKind, UnaryOp};

use super::Proposals;
use crate::site::{Site, written_arguments};
use crate::sketch::{Cost, Precedence, template};

const NEGATE: Cost = 105;
const DROP_OPERAND: Cost = 110;
const UNWRAP_CALL: Cost = 125;
const DROP_CLAUSE: Cost = 140;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    for node in site.nodes.iter().filter(|node| node.is_read()) {
        let (cost, parts): (Cost, Vec<&Expr>) = match &node.expr.kind {
            ExprKind::Unary { op: UnaryOp::Not | UnaryOp::Minus | UnaryOp::Complement, operand, .. } => {
                (NEGATE, vec![operand])
            }
            ExprKind::Cast(operand) => (DROP_OPERAND, vec![operand]),
            ExprKind::Binary { op: BinaryOp::And | BinaryOp::Or, left, right, .. } => (DROP_CLAUSE, vec![left, right]),
            ExprKind::Binary { left, right, .. } => (DROP_OPERAND, vec![left, right]),
            ExprKind::Conditional { then, otherwise, .. } => (DROP_CLAUSE, vec![then, otherwise]),
            ExprKind::Call(call) => {
                (UNWRAP_CALL, call.receiver.iter().chain(written_arguments(&call.arguments)).collect())
            }
            _ => (0, Vec::new()),
        };
        for part in parts.into_iter().filter(|part| !part.bare().implicit && site.fits(&part.bare().ty, node)) {
            let dropped = (node.expr.span.len() - part.span.len()).min(80) / 2;
            proposals.replace(cost + dropped, node, Precedence::of(part), part.span.into());
        }
        // Negating a comparison is changing its operator.
        let is_plain = !matches!(node.expr.kind, ExprKind::Binary { .. } | ExprKind::Unary { .. } | ExprKind::Literal);
        if node.expr.ty == Type::BOOLEAN && is_plain {
            proposals.replace(
                NEGATE,
                node,
                Precedence::Prefix,
                template!["!", site.operand(node.expr, Precedence::Prefix)],
            );
        }
    }
}
