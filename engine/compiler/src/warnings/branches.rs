//! An `else if` that an earlier test leaves nothing for.

use darn_semantics::tree::{BinaryOp, Expr, Stmt, StmtKind};
use darn_text::Edit;

use super::conditions::Comparison;
use super::context::Context;
use super::shapes::{Shape, same};

/// Each branch is compared with all before it, so the rest of a longer chain is left alone.
const MOST_BRANCHES: usize = 24;
const MOST_CONJUNCTS: usize = 8;

struct Branch<'a> {
    condition: &'a Expr,
    conjuncts: Vec<&'a Expr>,
    body: &'a Stmt,
}

impl<'a> Branch<'a> {
    /// Whether its condition holds whenever the other's does.
    fn covers(&self, cx: &Context<'a>, other: &Self) -> bool {
        let is_implied =
            |wanted: &&'a Expr| other.conjuncts.iter().take(MOST_CONJUNCTS).any(|known| implies(cx, known, wanted));
        self.conjuncts.len() <= MOST_CONJUNCTS && self.conjuncts.iter().all(is_implied)
    }
}

fn implies<'a>(cx: &Context<'a>, known: &'a Expr, wanted: &'a Expr) -> bool {
    let Some((known, wanted)) = Comparison::of(cx, known).zip(Comparison::of(cx, wanted)) else {
        return known.constant.is_none() && same(cx, known, wanted);
    };
    match divisibility(known).zip(divisibility(wanted)) {
        Some(((a, multiple), (b, divisor))) => same(cx, a, b) && multiple % divisor == 0.0,
        None => known.outcomes(cx, wanted).is_some_and(|all| all.iter().all(|&(known, wanted)| !known || wanted)),
    }
}

/// The `n` and the 3 of `n % 3 == 0`.
fn divisibility(test: Comparison<'_>) -> Option<(&Expr, f64)> {
    let is_zero = test.op == BinaryOp::Eq && test.constant.number() == Some(0.0);
    let remainder = test.subject.bare().binary().filter(|it| is_zero && it.op == BinaryOp::Rem)?;
    Some((remainder.left, remainder.right.number()?))
}

fn next_in_chain(statement: &Stmt) -> Option<&Stmt> {
    if let StmtKind::If { otherwise, .. } = &statement.kind { otherwise.as_deref() } else { None }
}

/// `if (score >= 60) … else if (score >= 90) …`
pub(super) fn unreachable<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let outer = cx.statements.iter().nth_back(1).and_then(|outer| next_in_chain(outer));
    let is_first = outer.is_none_or(|it| it.span != statement.span);
    if !is_first || !matches!(next_in_chain(statement)?.kind, StmtKind::If { .. }) {
        return None;
    }
    let chain = std::iter::successors(Some(statement), |it| next_in_chain(it)).take(MOST_BRANCHES);
    let branch = |it: &'a Stmt| match &it.kind {
        StmtKind::If { condition, then, .. } if !cx.check.is_broken(it) => {
            Some(Branch { condition, conjuncts: condition.bare().operands(BinaryOp::And), body: then })
        }
        _ => None,
    };
    let branches: Vec<Branch> = chain.map_while(branch).collect();
    let (mut ordered, mut first_hidden, mut has_twins) = (Vec::<&Branch>::new(), None, false);
    for branch in &branches {
        let cover = ordered.iter().position(|earlier| earlier.covers(cx, branch));
        if let Some(cover) = cover.map(|position| ordered[position]) {
            first_hidden.get_or_insert((branch, cover));
            has_twins |= branch.covers(cx, cover);
        }
        ordered.insert(cover.unwrap_or(ordered.len()), branch);
    }
    let (hidden, cover) = first_hidden?;
    let earlier = cx.text(cover.condition.span);
    cx.warn(
        hidden.condition.span,
        format!("This branch never runs: whenever its test is true, the earlier `{earlier}` is too, and wins."),
    );
    // Where a range or a single value is hidden, the earlier test is as likely to be the wrong one.
    let is_threshold =
        |it: &Branch<'a>| Comparison::of(cx, it.condition).map(|it| matches!(it.op, BinaryOp::Lt | BinaryOp::Le));
    let faces_away = is_threshold(hidden).zip(is_threshold(cover)).is_some_and(|(a, b)| a != b);
    if has_twins || faces_away || branches.iter().any(|it| matches!(it.body.kind, StmtKind::If { .. })) {
        return None;
    }
    let moves = branches.iter().zip(ordered).filter(|(old, new)| old.body.span != new.body.span);
    let edits = moves.flat_map(|(old, new)| {
        [
            Edit::replace(old.condition.span, cx.text(new.condition.span)),
            Edit::replace(old.body.span, cx.text(new.body.span)),
        ]
    });
    cx.fix("Test the narrower condition first", Vec::from_iter(edits))
}
