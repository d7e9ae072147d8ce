//! Does a calculation, or keeps a variable, in a wider type of number.

use darn_semantics::tree::{BinaryOp, ExprKind, StmtKind};
use darn_semantics::{Primitive, Type};
use darn_text::Span;

use super::Proposals;
use crate::site::Site;
use crate::sketch::{Cost, Precedence, template};

const CAST: Cost = 85;
const DECLARATION: Cost = 130;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    for node in &site.nodes {
        let ExprKind::Binary { op, left, .. } = &node.expr.kind else { continue };
        // The cast helps only where the result was about to be widened anyway, or printed.
        let wider = match (op, node.expr.ty.primitive(), site.program.as_primitive(&node.wanted)) {
            (BinaryOp::Div, Some(Primitive::Int | Primitive::Long), _) => "double",
            (
                BinaryOp::Mul | BinaryOp::Add | BinaryOp::Sub | BinaryOp::Shl,
                Some(Primitive::Int),
                Some(Primitive::Long | Primitive::Double),
            ) => "long",
            _ => continue,
        };
        let rest = Span::new(left.span.end, node.expr.span.end);
        proposals.change(
            CAST,
            node.expr.span,
            template![format!("({wider}) "), site.operand(left, Precedence::Prefix), rest],
        );
    }

    if let Some(StmtKind::Locals(declarators)) = site.statement().map(|statement| &statement.kind)
        && let Some(first) = declarators.first()
        && let Type::Primitive(declared) = site.body.local(first.local).ty
        && let Some(offset) = site.source(Span::new(site.span.start, first.span.start)).rfind(declared.keyword())
    {
        let wider: &[&str] = match declared {
            Primitive::Byte | Primitive::Short => &["int"],
            Primitive::Int => &["long", "double"],
            Primitive::Long | Primitive::Float => &["double"],
            Primitive::Boolean | Primitive::Char | Primitive::Double => &[],
        };
        let start = site.span.start + offset as u32;
        let (keyword, name) =
            (Span::new(start, start + declared.keyword().len() as u32), site.body.local(first.local).span);
        wider.iter().for_each(|wider| proposals.change_part(DECLARATION, keyword.to(name), keyword, wider));
    }
}
