//! Puts another variable, constant or field in place of an expression.

use darn_semantics::Type;
use darn_semantics::tree::ExprKind;

use super::Proposals;
use crate::site::{Node, Role, Site, Wanted};
use crate::sketch::{Cost, Precedence};

const ATOM: Cost = 100;
/// Whoever wrote a literal seldom meant a variable.
const VARIABLE_FOR_LITERAL: Cost = 25;
/// Nor did whoever wrote a variable mean a constant.
const CONSTANT_FOR_VARIABLE: Cost = 30;
const VARIABLE_ASSIGNED: Cost = 125;
/// The hole cannot change a static type, so such a variable is a sketch of its own.
const VARIABLE_OF_ANOTHER_TYPE: Cost = 140;
const CONDITION_FOR_CONSTANT: Cost = 140;
/// A call or an element that the method has elsewhere.
const LOOKUP: Cost = 150;
const COMPOUND: Cost = 150;
const CONDITION: Cost = 190;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    for node in &site.nodes {
        other_variables(site, node, proposals);
        if !node.is_read() || matches!(node.expr.kind, ExprKind::Super(_)) {
            continue;
        }
        let is_atom = matches!(
            node.expr.kind,
            ExprKind::Literal
                | ExprKind::Null
                | ExprKind::Local(_)
                | ExprKind::Field(_)
                | ExprKind::ArrayLength(_)
                | ExprKind::This(_)
        );
        // The more text a patch throws away, the less likely it is.
        let discarded = node.expr.span.len().min(80) / 4;
        // A primitive keeps its own type, which may have chosen an overload or an operator.
        let keeps_type = site.program.as_primitive(&node.expr.ty).is_some();
        let surcharge = if matches!(node.expr.kind, ExprKind::Literal) { VARIABLE_FOR_LITERAL } else { 0 };
        let wanted = Wanted {
            ty: if keeps_type { &node.expr.ty } else { &node.wanted },
            instead_of: Some(node.expr),
            surcharge,
            constants_surcharge: if node.expr.constant.is_some() { 0 } else { CONSTANT_FOR_VARIABLE },
        };
        if let Some(hole) = site.value_hole(&site.inside, wanted) {
            proposals.fill(if is_atom { ATOM } else { COMPOUND + discarded }, node, hole);
        }
        let is_lookup = matches!(node.expr.kind, ExprKind::Call(_) | ExprKind::Index { .. });
        if is_lookup || is_atom && node.expr.constant.is_none() {
            let others = site
                .lookups(&site.inside, &node.expr.ty)
                .into_iter()
                .filter(|it| !it.contains(site.source(node.expr.span)));
            others.for_each(|other| proposals.replace(LOOKUP + discarded, node, Precedence::Primary, other.into()));
        }
        if node.expr.ty == Type::BOOLEAN {
            let cost = if is_atom { CONDITION_FOR_CONSTANT } else { CONDITION + discarded };
            proposals.fill(cost, node, site.condition_hole(&site.inside));
        }
    }
}

fn other_variables(site: &Site, node: &Node, proposals: &mut Proposals) {
    if !matches!(node.expr.kind, ExprKind::Local(_) | ExprKind::Field(_)) {
        return;
    }
    let (program, ty) = (site.program, &node.expr.ty);
    for variable in site.inside.variables.iter().filter(|variable| variable.name != site.source(node.expr.span)) {
        let is_alike = program.erasure(&variable.ty) == program.erasure(ty);
        let cost = match node.role {
            Role::Target if variable.ty == *ty && !variable.is_final => VARIABLE_ASSIGNED,
            Role::Receiver if is_alike && !program.is_assignable(&variable.ty, ty) => VARIABLE_OF_ANOTHER_TYPE,
            _ => continue,
        };
        proposals.replace(cost + variable.cost, node, Precedence::Primary, variable.name.as_str().into());
    }
}
