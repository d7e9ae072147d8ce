//! What right programs seldom do with their variables and loops, though too often for the compiler to warn of it.
//!
//! Variables are known by their text, within one method.

use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{BinaryOp, Body, Expr, ExprKind, Stmt, StmtKind, UnaryOp};
use darn_text::Span;

use crate::ranker::Feature;

/// One entry for each oddity in a method.
pub fn of(body: &Body, text: &str) -> Vec<Feature> {
    let mut uses = Uses { body, text, loops: Vec::new(), starts: Vec::new(), uses: Vec::new(), found: Vec::new() };
    visit::walk_code(&mut uses, &body.code);
    let of_starts = uses.starts.iter().filter_map(|start| uses.of_start(start));
    let of_loops = uses.loops.iter().flat_map(|it| uses.overwritten(it)).map(|_| Feature::Overwritten);
    of_starts.chain(of_loops).chain(uses.found.iter().copied()).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Read,
    /// It is read as one side of `<` or its like, in a loop.
    Compared,
    /// `++` or `+=`.
    Added,
    Assigned,
}

/// A variable that is declared with a literal.
struct Start<'t> {
    name: &'t str,
    literal: &'t str,
}

struct Loop<'t> {
    span: Span,
    body: &'t Stmt,
    counter: Option<&'t str>,
}

struct Uses<'t> {
    body: &'t Body,
    text: &'t str,
    loops: Vec<Loop<'t>>,
    starts: Vec<Start<'t>>,
    uses: Vec<(&'t str, Span, Use)>,
    found: Vec<Feature>,
}

impl<'t> Uses<'t> {
    fn source(&self, expression: &Expr) -> &'t str {
        &self.text[expression.bare().span.range()]
    }

    fn loops_around(&self, span: Span) -> impl Iterator<Item = &Loop<'t>> {
        self.loops.iter().filter(move |it| it.span.contains(span))
    }

    fn of_start(&self, Start { name, literal }: &Start) -> Option<Feature> {
        let has = |kind: Use| self.uses.iter().any(|(other, _, it)| other == name && *it == kind);
        match (has(Use::Assigned), has(Use::Added), has(Use::Compared)) {
            (false, true, false) if literal.parse::<f64>() != Ok(0.0) => Some(Feature::HeadStart),
            (false, false, true) => Some(Feature::NeverUpdated),
            _ => None,
        }
    }

    /// The variables that each round assigns, and that no round reads.
    fn overwritten(&self, Loop { span, body, .. }: &Loop<'t>) -> Vec<&'t str> {
        let StmtKind::Block(block) = &body.kind else { return Vec::new() };
        let target = |statement: &Stmt| match &statement.kind {
            StmtKind::Expr(Expr { kind: ExprKind::Assign { target, .. }, .. }) if is_variable(target) => {
                Some(self.source(target))
            }
            _ => None,
        };
        let is_read = |name: &str| {
            self.uses.iter().any(|&(other, at, kind)| other == name && kind != Use::Assigned && span.contains(at))
        };
        block.statements.iter().filter_map(target).filter(|name| !is_read(name)).collect()
    }

    /// Gives the name of its counter.
    fn header(&mut self, init: &[Stmt], condition: Option<&Expr>) -> Option<&'t str> {
        let StmtKind::Locals(declarators) = &init.first()?.kind else { return None };
        let counter = declarators.first()?;
        if let (Some(first), Some(ExprKind::Binary { op, right, .. })) = (&counter.value, condition.map(|it| &it.kind))
        {
            let bound = self.source(right);
            let is_odd = match (self.source(first), op) {
                ("0", BinaryOp::Le) => !bound.contains('-'),
                ("0", BinaryOp::Lt) => bound.ends_with("+ 1"),
                ("1", BinaryOp::Lt) => !bound.contains('+'),
                (first, BinaryOp::Gt) => bound == "0" && first.ends_with("- 1"),
                _ => false,
            };
            let is_roundabout = bound.replace(' ', "").ends_with(if *op == BinaryOp::Le { "-1" } else { "+1" });
            self.found.extend(is_odd.then_some(Feature::OddRange));
            self.found.extend(is_roundabout.then_some(Feature::Roundabout));
        }
        Some(&self.body.local(counter.local).name)
    }

    fn note(&mut self, variable: &'t Expr, kind: Use) {
        match is_variable(variable.bare()) {
            true => self.uses.push((self.source(variable), variable.span, kind)),
            false => self.expression(variable),
        }
    }

    /// Whether a clause holds a loop's counter against a literal.
    fn names_a_round(&self, clause: &Expr) -> bool {
        let ExprKind::Binary { left, right, .. } = &clause.bare().kind else { return false };
        matches!(right.bare().kind, ExprKind::Literal)
            && self.loops_around(clause.span).any(|it| it.counter == Some(self.source(left)))
    }
}

pub fn is_variable(expression: &Expr) -> bool {
    matches!(expression.kind, ExprKind::Local(_) | ExprKind::Field(_))
}

impl<'t> Visitor<'t> for Uses<'t> {
    fn statement(&mut self, statement: &'t Stmt) {
        let span = statement.span;
        match &statement.kind {
            StmtKind::For { init, condition, body, .. } => {
                let counter = self.header(init, condition.as_ref());
                self.loops.push(Loop { span, body, counter });
            }
            StmtKind::While { body, .. } | StmtKind::DoWhile { body, .. } | StmtKind::ForEach { body, .. } => {
                self.loops.push(Loop { span, body, counter: None });
            }
            StmtKind::Locals(declarators) => {
                for declarator in declarators {
                    let local = self.body.local(declarator.local);
                    let is_counter = self.loops_around(span).any(|it| it.counter == Some(&local.name));
                    let value = declarator.value.as_ref().map(Expr::bare).filter(|it| it.ty.is_primitive());
                    let literal = value.filter(|it| it.constant.is_some() && !local.is_final && !is_counter);
                    self.starts.extend(literal.map(|it| Start { name: &local.name, literal: self.source(it) }));
                }
            }
            _ => {}
        }
        visit::walk_statement(self, statement);
    }

    fn expression(&mut self, expression: &'t Expr) {
        use BinaryOp::{Add, And, Ge, Gt, Le, Lt, Or};
        let is_in_a_round = self.loops.iter().any(|it| it.body.span.contains(expression.span));
        match &expression.kind {
            ExprKind::Local(_) | ExprKind::Field(_) => self.note(expression, Use::Read),
            ExprKind::Assign { target, value, .. } => {
                let field = self.source(target).strip_prefix("this.");
                let is_variable = matches!(value.bare().kind, ExprKind::Local(_));
                let is_misfiled = is_variable && field.is_some_and(|field| field != self.source(value));
                self.found.extend(is_misfiled.then_some(Feature::Misfiled));
                self.note(target, Use::Assigned);
                self.expression(value);
            }
            ExprKind::CompoundAssign(assign) => {
                self.note(&assign.target, if assign.op == Add { Use::Added } else { Use::Assigned });
                self.note(&assign.target, Use::Read);
                self.expression(&assign.value);
            }
            ExprKind::Unary { op, operand, .. } if op.assigns() => {
                let goes_up = matches!(op, UnaryOp::PreIncrement | UnaryOp::PostIncrement);
                self.note(operand, if goes_up { Use::Added } else { Use::Assigned });
                self.note(operand, Use::Read);
            }
            ExprKind::Binary { op: Lt | Le | Gt | Ge, left, right, .. } if is_in_a_round => {
                [left, right].into_iter().for_each(|side| self.note(side, Use::Compared));
            }
            ExprKind::Binary { op: And | Or, left, right, .. } => {
                let is_odd = self.names_a_round(left) || self.names_a_round(right);
                self.found.extend(is_odd.then_some(Feature::SpecialRound));
                visit::walk_expression(self, expression);
            }
            _ => visit::walk_expression(self, expression),
        }
    }
}
