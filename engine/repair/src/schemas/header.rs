//! Rewrites the whole header of a loop that counts: both of its ends at once, or its direction.

use darn_semantics::Primitive;
use darn_semantics::tree::{BinaryOp, Expr, ExprKind, StmtKind, UnaryOp};
use darn_text::Span;

use super::Proposals;
use crate::site::Site;
use crate::sketch::{Candidate, Cost, Hole, Precedence, Template, Term, template};

const REVERSAL: Cost = 130;
const BOTH_ENDS: Cost = 150;
const BOTH_ENDS_REVERSED: Cost = 185;
/// What it adds to take another variable for an end, and to move an end by one.
const OTHER_END: Cost = 12;
const BY_ONE: Cost = 8;
const MOST_ENDS: usize = 10;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    let Some(StmtKind::For { init, condition: Some(condition), update, .. }) = site.statement().map(|it| &it.kind)
    else {
        return;
    };
    let ([init], [update]) = (&init[..], &update[..]) else { return };
    let (
        StmtKind::Locals(declarators),
        ExprKind::Binary { op, left, right: bound, .. },
        ExprKind::Unary { op: step, .. },
    ) = (&init.kind, &condition.bare().kind, &update.kind)
    else {
        return;
    };
    let counter = site.source(left.span);
    let [declarator] = &declarators[..] else { return };
    let is_counter = *site.body.local(declarator.local).name == *counter && left.ty.primitive() == Some(Primitive::Int);
    let Some(first) = declarator.value.as_ref().filter(|_| is_counter) else { return };
    let goes_up = matches!(step, UnaryOp::PreIncrement | UnaryOp::PostIncrement);
    let whole = Span::new(init.span.start, update.span.end);
    let mut propose = |cost, goes_up: bool, first: Template, relation: &str, bound: Template| {
        let (start, step) = (Span::new(whole.start, declarator.span.start), if goes_up { "++" } else { "--" });
        let rest = template![format!("; {counter} {relation} "), bound, format!("; {counter}{step}")];
        proposals.change(cost, whole, template![start, counter, " = ", first, rest]);
    };
    let relation = |goes_up| if goes_up { "<" } else { ">=" };
    let last = match op {
        BinaryOp::Lt => template![site.operand(bound, Precedence::left_of(BinaryOp::Sub)), " - 1"],
        BinaryOp::Gt => template![site.operand(bound, Precedence::left_of(BinaryOp::Add)), " + 1"],
        _ => bound.span.into(),
    };
    propose(REVERSAL, !goes_up, last, if goes_up { ">=" } else { "<=" }, first.span.into());
    propose(BOTH_ENDS, goes_up, end(site, first), op.symbol(), end(site, bound));
    propose(BOTH_ENDS_REVERSED, !goes_up, end(site, bound), relation(!goes_up), end(site, first));
}

/// A hole for an end as it is, or a variable or a constant, each perhaps moved by one.
fn end(site: &Site, old: &Expr) -> Template {
    let (mut others, mut costs) = site.number_leaves(&site.before, Primitive::Int);
    others.truncate(MOST_ENDS);
    costs.truncate(MOST_ENDS);
    let leaves = [vec![site.one(), site.operand_leaf(old, Primitive::Int)], others].concat();
    let each = move || {
        let ends = (1..).zip(std::iter::once(0).chain(costs.iter().map(|cost| cost + OTHER_END)));
        let around = |(leaf, cost)| {
            let moved = |op| Candidate { term: Term::Binary(op, leaf, 0), cost: cost + BY_ONE + OTHER_END };
            [Candidate { term: Term::Leaf(leaf), cost }, moved(BinaryOp::Sub), moved(BinaryOp::Add)]
        };
        ends.flat_map(around).collect()
    };
    Hole::primitive(Primitive::Int, leaves, each).in_place_of(Precedence::right_of(BinaryOp::Lt)).into()
}
