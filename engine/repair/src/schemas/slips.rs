//! First-year slips, where the code compiles and means something else than it seems to.

use darn_semantics::Type;
use darn_semantics::tree::{BinaryOp, ExprKind, StmtKind};
use darn_text::Span;

use super::Proposals;
use crate::site::{Node, Role, Site};
use crate::sketch::{Cost, Precedence, template};

const SLIP: Cost = 70;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    site.nodes.iter().for_each(|node| in_expression(site, node, proposals));
    match site.statement().map(|statement| &statement.kind) {
        Some(
            StmtKind::If { then: body, otherwise: None, .. }
            | StmtKind::While { body, .. }
            | StmtKind::For { body, .. }
            | StmtKind::ForEach { body, .. },
        ) if matches!(body.kind, StmtKind::Empty) => {
            let head = site.quote(Span::new(site.span.start, body.span.start));
            proposals.add(SLIP, body.span, template![""], template!["Remove the `;` after ", head, "."]);
        }
        // A declaration where an assignment to a field was meant.
        Some(StmtKind::Locals(declarators)) => {
            if let [only] = &declarators[..]
                && only.value.is_some()
                && site.before.variables.iter().any(|it| it.is_field && it.name == *site.body.local(only.local).name)
            {
                proposals.change(SLIP, site.span, Span::new(only.span.start, site.span.end).into());
            }
        }
        _ => {}
    }
}

fn in_expression(site: &Site, node: &Node, proposals: &mut Proposals) {
    let is_object = |ty: &Type| ty.is_reference() && *ty != Type::Null;
    match &node.expr.kind {
        ExprKind::Binary { op: op @ (BinaryOp::Eq | BinaryOp::Ne), left, right, .. }
            if is_object(&left.ty) && is_object(&right.ty) =>
        {
            let (sign, precedence) =
                if *op == BinaryOp::Eq { ("", Precedence::Primary) } else { ("!", Precedence::Prefix) };
            let equals = template![sign, site.operand(left, Precedence::Primary), ".equals(", right.span, ")"];
            proposals.replace(SLIP, node, precedence, equals);
        }
        // A discarded result, which was meant for the receiver or the first argument.
        ExprKind::Call(call) if node.role == Role::Statement && node.expr.ty != Type::Void => {
            let inputs = call.receiver.iter().chain(call.arguments.values.first()).map(|input| input.bare());
            for input in
                inputs.filter(|it| matches!(it.kind, ExprKind::Local(_) | ExprKind::Field(_) | ExprKind::Index { .. }))
            {
                if site.program.is_assignable(&node.expr.ty, &input.ty) {
                    proposals.change(SLIP, node.expr.span, template![site.source(input.span), " = ", node.expr.span]);
                }
            }
        }
        ExprKind::Local(_) => {
            let field = format!("this.{}", site.source(node.expr.span));
            if node.role == Role::Target && site.inside.variables.iter().any(|variable| variable.name == field) {
                proposals.change(SLIP, node.expr.span, field.into());
            }
        }
        _ => {}
    }
}
