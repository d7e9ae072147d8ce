//! Whoever forgets that two values can be equal forgets it in every comparison. One of those alone often changes nothing.

use darn_compiler::Compiler;
use darn_junit::Ranked;
use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{BinaryOp, Expr, ExprKind, Stmt, StmtKind};
use darn_text::{Edit, FileId, Span};

use super::Step;
use crate::sketch::Cost;

const IN_A_METHOD: Cost = 105;
const IN_A_CONDITION: Cost = 115;
/// The methods of so many of the most suspicious statements are changed.
const MOST_SUSPECTS: usize = 20;

pub fn steps(compiler: &Compiler, ranking: &[Ranked], text: impl Fn(FileId) -> std::sync::Arc<str>) -> Vec<Step> {
    let suspects = &ranking[..ranking.len().min(MOST_SUSPECTS)];
    let mut steps = Vec::new();
    for file in std::collections::BTreeSet::from_iter(suspects.iter().map(|it| it.statement.file)) {
        let is_suspect = |span: Span| suspects.iter().any(|it| it.statement.file == file && it.statement.span == span);
        for body in compiler.bodies(file).iter() {
            let mut conditions = Conditions(Vec::new());
            visit::walk_code(&mut conditions, &body.code);
            if !conditions.0.iter().any(|it| is_suspect(it.statement)) {
                continue;
            }
            let all = Vec::from_iter(conditions.0.iter().flat_map(|it| it.comparisons.clone()));
            steps.extend(flips(file, &all, "this method's `if` statements", IN_A_METHOD));
            for condition in conditions.0.iter().filter(|it| is_suspect(it.statement)) {
                let place =
                    format!("`{}`", Vec::from_iter(text(file)[condition.span.range()].split_whitespace()).join(" "));
                steps.extend(flips(file, &condition.comparisons, &place, IN_A_CONDITION));
            }
        }
    }
    steps
}

/// Makes all strict comparisons weak, or all weak ones strict.
fn flips(file: FileId, comparisons: &[(BinaryOp, Span)], place: &str, cost: Cost) -> Vec<Step> {
    use BinaryOp::{Ge, Gt, Le, Lt};
    let flip = |changes: &[(BinaryOp, BinaryOp)]| {
        let edit = |&(op, span): &(BinaryOp, Span)| {
            Some(Edit::replace(span, changes.iter().find(|it| it.0 == op)?.1.symbol()))
        };
        let edits = Vec::from_iter(comparisons.iter().filter_map(edit));
        let used = changes.iter().filter(|(old, _)| comparisons.iter().any(|(op, _)| op == old));
        let told = Vec::from_iter(used.map(|(old, new)| format!("each `{}` to `{}`", old.symbol(), new.symbol())));
        let sentence = format!("In {place}, change {}.", told.join(" and "));
        (edits.len() > 1).then(|| Step::new(file, edits, sentence, "Equal values are not handled rightly.", cost))
    };
    let all: [&[_]; 4] = [&[(Lt, Le), (Gt, Ge)], &[(Le, Lt), (Ge, Gt)], &[(Lt, Le)], &[(Gt, Ge)]];
    all.into_iter().filter_map(flip).collect()
}

struct Condition {
    statement: Span,
    span: Span,
    /// Each with where its operator is.
    comparisons: Vec<(BinaryOp, Span)>,
}

struct Conditions(Vec<Condition>);

impl<'t> Visitor<'t> for Conditions {
    fn statement(&mut self, statement: &'t Stmt) {
        if let StmtKind::If { condition, .. } = &statement.kind {
            self.0.push(Condition { statement: statement.span, span: condition.span, comparisons: Vec::new() });
        }
        visit::walk_statement(self, statement);
    }

    fn expression(&mut self, expression: &'t Expr) {
        if let ExprKind::Binary { op, op_span, .. } = expression.kind
            && let Some(condition) = self.0.last_mut().filter(|it| it.span.contains(op_span))
        {
            condition.comparisons.push((op, op_span));
        }
        visit::walk_expression(self, expression);
    }
}
