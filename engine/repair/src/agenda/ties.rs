//! Whoever forgets that two values can be equal forgets it in every comparison. One of those alone often changes nothing.

use std::collections::BTreeSet;

use darn_compiler::Compiler;
use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{BinaryOp, Expr, ExprKind, Stmt, StmtKind};
use darn_text::{Edit, FileId, Span};

use super::{Origin, Step};
use crate::places::Place;
use crate::sketch::Cost;
use crate::tokens::{Tokens, is_word};

const IN_A_METHOD: Cost = 105;
const CHAINING: Cost = 10;
const IN_A_CONDITION: Cost = 115;
/// The methods of so many of the most suspicious statements are changed.
const MOST_SUSPECTS: usize = 20;

pub fn steps(compiler: &Compiler, ranking: &[Place], text: impl Fn(FileId) -> std::sync::Arc<str>) -> Vec<Step> {
    let suspects = &ranking[..ranking.len().min(MOST_SUSPECTS)];
    let mut steps = Vec::new();
    for file in BTreeSet::from_iter(suspects.iter().map(|it| it.statement.file)) {
        let is_suspect = |span: Span| suspects.iter().any(|it| it.statement.file == file && it.statement.span == span);
        for body in compiler.bodies(file).iter() {
            let mut conditions = Conditions(Vec::new());
            visit::walk_code(&mut conditions, &body.code);
            if !conditions.0.iter().any(|it| is_suspect(it.statement)) {
                continue;
            }
            let all = Vec::from_iter(conditions.0.iter().flat_map(|it| it.comparisons.clone()));
            let everywhere = flips(file, &all, "this method's `if` statements", IN_A_METHOD);
            let joints = joints(&conditions.0, &text(file));
            steps.extend(everywhere.iter().filter(|_| !joints.is_empty()).map(|step| chained(step, &joints)));
            steps.extend(everywhere);
            for condition in conditions.0.iter().filter(|it| is_suspect(it.statement)) {
                let place =
                    format!("`{}`", Vec::from_iter(text(file)[condition.span.range()].split_whitespace()).join(" "));
                steps.extend(flips(file, &condition.comparisons, &place, IN_A_CONDITION));
            }
        }
    }
    steps
}

/// An `else` before each `if` that follows another, if their conditions are about the same things.
fn joints(conditions: &[Condition], text: &str) -> Vec<Edit> {
    let names = |it: &Condition| {
        BTreeSet::from_iter(Tokens::of(&text[it.span.range()]).words.into_iter().filter(|it| is_word(it)))
    };
    let joint = |later: &Condition| {
        let is_before = |it: &&Condition| {
            text.get(it.statement.end as usize..later.statement.start as usize).is_some_and(|gap| gap.trim().is_empty())
        };
        let earlier = conditions.iter().find(is_before).filter(|it| !it.has_else && names(it) == names(later))?;
        Some(match text[earlier.statement.range()].ends_with('}') {
            true => Edit::replace(Span::new(earlier.statement.end, later.statement.start), " else "),
            false => Edit::insert(later.statement.start, "else "),
        })
    };
    conditions.iter().filter_map(joint).collect()
}

/// Once equal values satisfy several conditions, only the first may have its way.
fn chained(step: &Step, joints: &[Edit]) -> Step {
    let mut edits = [&step.edits, joints].concat();
    edits.sort_by_key(|edit| edit.span);
    let description = format!("{} Join them with `else`, so that only one applies.", step.description);
    Step { edits, description, cost: step.cost + CHAINING, ..step.clone() }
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
        let step = Step::new(file, edits, sentence, "Equal values are not handled rightly.", cost);
        (step.edits.len() > 1).then_some(Step { origin: Origin::Repetition, ..step })
    };
    let all: [&[_]; 4] = [&[(Lt, Le), (Gt, Ge)], &[(Le, Lt), (Ge, Gt)], &[(Lt, Le)], &[(Gt, Ge)]];
    all.into_iter().filter_map(flip).collect()
}

struct Condition {
    statement: Span,
    span: Span,
    has_else: bool,
    /// Each with where its operator is.
    comparisons: Vec<(BinaryOp, Span)>,
}

struct Conditions(Vec<Condition>);

impl<'t> Visitor<'t> for Conditions {
    fn statement(&mut self, statement: &'t Stmt) {
        if let StmtKind::If { condition, otherwise, .. } = &statement.kind {
            self.0.push(Condition {
                statement: statement.span,
                span: condition.span,
                has_else: otherwise.is_some(),
                comparisons: Vec::new(),
            });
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
