//! Has a condition or a number [synthesised](crate::synthesis): in place of one, or in a new guard, branch or statement.

use darn_semantics::Type;
use darn_semantics::tree::{BinaryOp, ExprKind, StmtKind};
use darn_text::Span;

use super::Proposals;
use crate::site::{Node, Position, Role, Site, Today};
use crate::sketch::{Cost, Precedence, Template, template};
use crate::synthesis::Reach;

const CLAUSE: Cost = 150;
const CONDITION: Cost = 165;
const VALUE: Cost = 180;
const EXIT: Cost = 195;
const GUARD: Cost = 200;
const ASSIGNMENT: Cost = 200;
const BRANCH: Cost = 215;
/// The nearest so many variables may be assigned.
const MOST_TARGETS: usize = 4;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    let hole = |ty, today| site.synthesised_hole(&site.inside, ty, today, &Reach::QUICK);
    for node in
        site.nodes.iter().filter(|node| is_whole(node) && (node.expr.constant.is_none() || node.role == Role::Value))
    {
        let is_condition = node.role == Role::Condition;
        if let Some(hole) = hole(&node.expr.ty, Today::Expression(node.expr)) {
            proposals.fill(if is_condition { CONDITION } else { VALUE }, node, hole);
        }
        // A hole evaluates the condition that it replaces, which a new first clause may have to keep from throwing.
        for op in [BinaryOp::And, BinaryOp::Or].into_iter().filter(|_| is_condition && site.clues.has_crashed) {
            let precedence = Precedence::left_of(op);
            let Some(new) = hole(&Type::BOOLEAN, Today::Constant(op == BinaryOp::And)) else { continue };
            let both = template![
                new.in_place_of(precedence),
                format!(" {} ", op.symbol()),
                site.operand(node.expr, precedence)
            ];
            proposals.replace(CLAUSE, node, precedence, both);
        }
    }
    guard(site, proposals);
    statements(site, &Reach::QUICK, proposals);
}

/// Whether it is no mere operand. What is synthesised for the whole can be anything that would be for a part.
fn is_whole(node: &Node) -> bool {
    let is_open = node.needs == Precedence::Any || node.role == Role::Condition;
    is_open && node.is_read() && !matches!(node.expr.kind, ExprKind::Assign { .. } | ExprKind::CompoundAssign(_))
}

fn guard(site: &Site, proposals: &mut Proposals) -> Option<()> {
    let is_plain = matches!(
        site.statement()?.kind,
        StmtKind::Expr(_) | StmtKind::Throw(_) | StmtKind::Break(_) | StmtKind::Continue(_)
    );
    let hole = site.synthesised_hole(&site.before, &Type::BOOLEAN, Today::Constant(true), &Reach::QUICK)?;
    let condition = Template::from(hole);
    let guarded = site.braced(&template!["if (", &condition, ")"], &site.span.into());
    let sentence = template!["Run ", site.quote(site.span), " only if `", condition, "`."];
    (is_plain && site.positions().contains(&Position::Before))
        .then(|| proposals.add(GUARD, site.span, guarded, sentence))
}

/// An exit under a condition, an assignment, or an assignment under a condition.
pub(super) fn statements(site: &Site, reach: &'static Reach, proposals: &mut Proposals) {
    let hole = |ty, today| site.synthesised_hole(&site.before, ty, today, reach).map(Template::from);
    let around = site.around.parent.map_or(site.span, |(parent, _)| Span::new(parent.span.start, site.span.end));
    let is_near = |name: &str| reach.is_thorough || site.source(around).contains(name);
    let targets = site.before.variables.iter().filter(|it| !it.is_final && it.ty.is_primitive() && is_near(&it.name));
    let targets = Vec::from_iter(targets.take(if reach.is_thorough { usize::MAX } else { MOST_TARGETS }));
    for position in site.positions() {
        // A refusal belongs before what it refuses has had its effect.
        let is_late_refusal = position != Position::Before && !site.clues.exceptions.is_empty();
        let exits = super::exit::exits(proposals).into_iter().filter(|_| !is_late_refusal);
        let mut conditional = Vec::from_iter(exits.map(|(exit, cost)| (exit, EXIT + cost)));
        for target in &targets {
            let assignment = |value: Template| template![target.name.as_str(), " = ", value, ";"];
            if let Some(statement) = hole(&target.ty, Today::Variable(&target.name)).map(assignment) {
                proposals.insert(ASSIGNMENT + target.cost, position, &statement, &statement);
            }
            let plain = site.value_hole(&site.before, &target.ty).map(|value| assignment(value.into()));
            conditional.extend(plain.map(|statement| (statement, BRANCH + target.cost)));
            let counting = (reach.is_thorough && target.ty == Type::INT).then(|| format!("{}++;", target.name));
            conditional.extend(counting.map(|statement| (statement.into(), BRANCH + target.cost)));
        }
        for (statement, cost) in conditional {
            let Some(condition) = hole(&Type::BOOLEAN, Today::Constant(false)) else { continue };
            let head = template!["if (", condition, ")"];
            proposals.insert(cost, position, &site.braced(&head, &statement), &template![head, " ", statement]);
        }
    }
}
