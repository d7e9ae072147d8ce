//! Converts a value: rounds a number or takes its root, takes a code as a character or a digit as its value, copies an array.

use darn_semantics::tree::{BinaryOp, ExprKind};
use darn_semantics::{Primitive, Type};
use darn_text::Span;

use super::Proposals;
use crate::site::{Role, Site};
use crate::sketch::{Cost, Precedence, template};

const ROUND_FOR_CAST: Cost = 105;
const CHARACTER: Cost = 115;
const COPY: Cost = 135;
const CASE: Cost = 150;
const TRUNCATE: Cost = 155;
const ROOT: Cost = 155;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    for node in site.nodes.iter().filter(|node| node.is_read() && node.expr.constant.is_none()) {
        let (expr, is_printed) = (node.expr, node.needs <= Precedence::right_of(BinaryOp::Add));
        let cast = |ty: &str| template![format!("({ty}) "), site.operand(expr, Precedence::Prefix)];
        match (&expr.kind, expr.ty.primitive()) {
            (ExprKind::Cast(operand), Some(Primitive::Int | Primitive::Long)) if is_fraction(&operand.bare().ty) => {
                let cast = Span::new(expr.span.start, operand.span.start);
                for (function, cost) in [("round", 0), ("ceil", 10)] {
                    proposals.change(
                        ROUND_FOR_CAST + cost,
                        expr.span,
                        template![cast, format!("Math.{function}("), operand.bare().span, ")"],
                    );
                }
            }
            (ExprKind::Binary { left, right, .. }, Some(Primitive::Int))
                if [left, right].iter().any(|it| it.bare().ty.primitive() == Some(Primitive::Char)) =>
            {
                proposals.replace(CHARACTER, node, Precedence::Prefix, cast("char"));
            }
            (_, Some(Primitive::Char)) => {
                let digit = template![site.operand(expr, Precedence::left_of(BinaryOp::Sub)), " - '0'"];
                proposals.replace(CHARACTER, node, Precedence::left_of(BinaryOp::Sub), digit);
                for function in ["toLowerCase", "toUpperCase"] {
                    proposals.change(CASE, expr.span, template![format!("Character.{function}("), expr.span, ")"]);
                }
            }
            (_, Some(Primitive::Double)) if is_printed => {
                proposals.replace(TRUNCATE, node, Precedence::Prefix, cast("int"));
                proposals.change(TRUNCATE, expr.span, template!["Math.round(", expr.span, ")"]);
                proposals.change(ROOT, expr.span, template!["Math.sqrt(", expr.span, ")"]);
            }
            (ExprKind::Local(_) | ExprKind::Field(_), None) if node.role == Role::Value => {
                if expr.ty.component().is_some() {
                    proposals.change(COPY, expr.span, template![expr.span, ".clone()"]);
                } else if site.is_list(&expr.ty) {
                    proposals.change(COPY, expr.span, template!["new ArrayList<>(", expr.span, ")"]);
                }
            }
            _ => {}
        }
    }
}

fn is_fraction(ty: &Type) -> bool {
    matches!(ty.primitive(), Some(Primitive::Float | Primitive::Double))
}
