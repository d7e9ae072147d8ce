//! Swaps two arguments, operands, indexes or branches, the sides of an assignment, or a receiver and its argument.

use darn_semantics::Type;
use darn_semantics::tree::{BinaryOp, Expr, ExprKind};
use darn_text::Span;

use super::Proposals;
use crate::site::{Site, written_arguments};
use crate::sketch::{Cost, Precedence, template};

const SWAP: Cost = 95;
const MOST_ARGUMENTS: usize = 6;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    for node in &site.nodes {
        let mut swap = |(first, first_needs): (&Expr, Precedence), (second, second_needs): (&Expr, Precedence)| {
            if site.source(first.span) != site.source(second.span) {
                let whole = node.expr.span;
                let swapped = template![
                    Span::new(whole.start, first.span.start),
                    site.operand(second, first_needs),
                    Span::new(first.span.end, second.span.start),
                    site.operand(first, second_needs),
                    Span::new(second.span.end, whole.end),
                ];
                proposals.change(SWAP, whole, swapped);
            }
        };
        let any = |expression| (expression, Precedence::Any);
        let (receiver, arguments) = match &node.expr.kind {
            ExprKind::Call(call) => {
                (call.receiver.as_ref().filter(|it| !it.implicit), written_arguments(&call.arguments))
            }
            ExprKind::New(new) => (None, written_arguments(&new.arguments)),
            ExprKind::NewArray { dimensions } => (None, dimensions.iter().collect()),
            ExprKind::Index { array, index } => match &array.kind {
                ExprKind::Index { index: row, .. } => (None, vec![&**row, index]),
                _ => continue,
            },
            ExprKind::Binary { op, left, right, .. } if order_matters(*op, &node.expr.ty) => {
                swap((left, Precedence::left_of(*op)), (right, Precedence::right_of(*op)));
                continue;
            }
            ExprKind::Assign { target, value, .. } if is_variable(value.bare()) => (None, vec![&**target, value]),
            ExprKind::Conditional { then, otherwise, .. } => (None, vec![&**then, otherwise]),
            _ => continue,
        };
        let arguments = &arguments[..arguments.len().min(MOST_ARGUMENTS)];
        let alike =
            |a: &Expr, b: &Expr| site.program.is_assignable(&a.ty, &b.ty) || site.program.is_assignable(&b.ty, &a.ty);
        for (i, &first) in arguments.iter().enumerate() {
            arguments[i + 1..]
                .iter()
                .copied()
                .filter(|second| alike(first, second))
                .for_each(|second| swap(any(first), any(second)));
            if let Some(receiver) = receiver.filter(|receiver| receiver.ty == first.ty) {
                swap((receiver, Precedence::Primary), any(first));
            }
        }
    }
}

fn is_variable(expression: &Expr) -> bool {
    matches!(expression.kind, ExprKind::Local(_) | ExprKind::Field(_) | ExprKind::Index { .. })
}

/// Swapping the operands of `<` is changing the operator. Those of `&&` matter when one guards the other.
fn order_matters(op: BinaryOp, result: &Type) -> bool {
    use BinaryOp::*;
    matches!(op, Sub | Div | Rem | Shl | Shr | UShr | And | Or) || *result == Type::STRING
}
