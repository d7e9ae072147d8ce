//! How a body can end: what scoping and overload resolution need to know before the flow checks have run.

use darn_syntax::ast::{self, CaseBody, CaseLabel, LambdaBody, StmtKind as Written};
use darn_text::Span;
use rustc_hash::FxHashMap;

use super::lambdas::FunctionBody;
use super::poly::Pending;
use crate::tree::visit::{self, Visitor};
use crate::tree::{ClassDef, Expr, ExprKind, Lambda, LocalId, Stmt, StmtKind};
use crate::{Program, Type};

/// Whether a lambda's body is void-compatible and value-compatible (JLS 15.27.2).
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub may_be_void: bool,
    pub may_have_value: bool,
}

pub(super) fn shape(body: &LambdaBody) -> Shape {
    let block = match body {
        LambdaBody::Block(block) => &block.statements,
        LambdaBody::Expr(expr) => {
            let may_be_void = match &expr.kind {
                ast::ExprKind::Unary { op, .. } => op.assigns(),
                kind => matches!(
                    kind,
                    ast::ExprKind::Call(_)
                        | ast::ExprKind::New(_)
                        | ast::ExprKind::Assign { .. }
                        | ast::ExprKind::Error
                ),
            };
            return Shape { may_be_void, may_have_value: true };
        }
    };
    let has = |test: &dyn Fn(&Written) -> bool| block.iter().any(|statement| contains(statement, test));
    let returns_value = has(&|kind| matches!(kind, Written::Return(Some(_))));
    let returns_nothing = has(&|kind| matches!(kind, Written::Return(None)));
    // A body that returns a value on only some paths gets a better message from the flow checks.
    let may_have_value = !returns_nothing
        && (returns_value || !block.iter().all(completes_normally) || has(&|kind| *kind == Written::Error));
    Shape { may_be_void: !returns_value, may_have_value }
}

fn children(statement: &ast::Stmt) -> Vec<&ast::Stmt> {
    match &statement.kind {
        Written::Block(block) | Written::Synchronized { body: block, .. } => block.statements.iter().collect(),
        Written::If { then, otherwise, .. } => [&**then].into_iter().chain(otherwise.as_deref()).collect(),
        Written::While { body, .. }
        | Written::Do { body, .. }
        | Written::For { body, .. }
        | Written::ForEach { body, .. }
        | Written::Labeled { body, .. } => vec![body],
        Written::Switch(switch) => switch.cases.iter().flat_map(case_statements).collect(),
        Written::Try(attempt) => {
            let blocks =
                [&attempt.body].into_iter().chain(attempt.catches.iter().map(|it| &it.body)).chain(&attempt.finally);
            blocks.flat_map(|block| &block.statements).collect()
        }
        _ => Vec::new(),
    }
}

pub(super) fn case_statements(case: &ast::Case) -> &[ast::Stmt] {
    match &case.body {
        CaseBody::Statements(statements) => statements,
        CaseBody::Rule(statement) => std::slice::from_ref(statement),
    }
}

fn contains(statement: &ast::Stmt, test: &dyn Fn(&Written) -> bool) -> bool {
    test(&statement.kind) || children(statement).into_iter().any(|child| contains(child, test))
}

/// Whether a `break` without a label leaves the loop or switch that has `statement` in its body.
pub(super) fn breaks(statement: &ast::Stmt) -> bool {
    match &statement.kind {
        Written::Break(None) => true,
        Written::While { .. }
        | Written::Do { .. }
        | Written::For { .. }
        | Written::ForEach { .. }
        | Written::Switch(_) => false,
        _ => children(statement).into_iter().any(breaks),
    }
}

/// JLS 14.22, taking only the literal `true` as a constant condition.
pub(super) fn completes_normally(statement: &ast::Stmt) -> bool {
    let is_true = |condition: &ast::Expr| {
        condition.without_parentheses().kind == ast::ExprKind::Literal(ast::Literal::Boolean(true))
    };
    let all = |statements: &[ast::Stmt]| statements.iter().all(completes_normally);
    match &statement.kind {
        Written::Break(_) | Written::Continue(_) | Written::Yield(_) | Written::Return(_) | Written::Throw(_) => false,
        Written::Block(block) | Written::Synchronized { body: block, .. } => all(&block.statements),
        Written::If { then, otherwise: Some(otherwise), .. } => {
            completes_normally(then) || completes_normally(otherwise)
        }
        Written::While { condition, body } => !is_true(condition) || breaks(body),
        Written::For { condition, body, .. } => !condition.as_ref().is_none_or(is_true) || breaks(body),
        Written::Do { body, condition } => {
            let repeats = completes_normally(body) || contains(body, &|kind| matches!(kind, Written::Continue(_)));
            (repeats && !is_true(condition)) || breaks(body)
        }
        Written::Labeled { label, body } => {
            completes_normally(body)
                || contains(body, &|kind| matches!(kind, Written::Break(Some(it)) if it.name == label.name))
        }
        Written::Switch(switch) => {
            let is_exhaustive =
                switch.cases.iter().flat_map(|case| &case.labels).any(|label| !matches!(label, CaseLabel::Expr(_)));
            let ends = |case: &ast::Case| all(case_statements(case));
            !is_exhaustive
                || switch.cases.last().is_none_or(ends)
                || switch.cases.iter().any(|case| {
                    (matches!(case.body, CaseBody::Rule(_)) && ends(case)) || case_statements(case).iter().any(breaks)
                })
        }
        Written::Try(attempt) => {
            (all(&attempt.body.statements) || attempt.catches.iter().any(|catch| all(&catch.body.statements)))
                && attempt.finally.as_ref().is_none_or(|finally| all(&finally.statements))
        }
        _ => true,
    }
}

/// Puts each of `results` in place of the placeholder with its span in a `return` or `yield`.
pub(super) fn fill<'t>(statements: impl IntoIterator<Item = &'t mut Stmt>, results: Vec<Expr>) {
    let mut results: FxHashMap<Span, Expr> = results.into_iter().map(|result| (result.span, result)).collect();
    let mut pending: Vec<&mut Stmt> = statements.into_iter().collect();
    while let Some(statement) = pending.pop().filter(|_| !results.is_empty()) {
        match &mut statement.kind {
            StmtKind::Return(Some(value)) | StmtKind::Yield { value, .. } => {
                if let Some(result) = results.remove(&value.span) {
                    *value = result;
                }
            }
            StmtKind::Block(block) | StmtKind::Synchronized { body: block, .. } => {
                pending.extend(&mut block.statements)
            }
            StmtKind::If { then, otherwise, .. } => {
                pending.extend([&mut **then].into_iter().chain(otherwise.as_deref_mut()))
            }
            StmtKind::While { body, .. }
            | StmtKind::DoWhile { body, .. }
            | StmtKind::For { body, .. }
            | StmtKind::ForEach { body, .. }
            | StmtKind::Labeled { body, .. } => pending.push(body),
            StmtKind::Switch(switch) => pending.extend(switch.cases.iter_mut().flat_map(|case| &mut case.body)),
            StmtKind::Try(attempt) => {
                let catches = attempt.catches.iter_mut().map(|catch| &mut catch.body);
                pending.extend(
                    [&mut attempt.body]
                        .into_iter()
                        .chain(catches)
                        .chain(&mut attempt.finally)
                        .flat_map(|it| &mut it.statements),
                );
            }
            _ => {}
        }
    }
}

/// The exceptions that a function's body can throw (JLS 11.2.2).
pub(super) fn thrown(program: &Program, body: &FunctionBody) -> Vec<Type> {
    let mut thrown = Thrown { program, types: Vec::new(), caught: FxHashMap::default() };
    body.block.iter().for_each(|block| thrown.block(block));
    body.results.iter().for_each(|result| thrown.pending(result));
    thrown.types
}

struct Thrown<'a> {
    program: &'a Program,
    types: Vec<Type>,
    /// What each catch parameter can hold, and so what throwing it again throws.
    caught: FxHashMap<LocalId, Vec<Type>>,
}

impl Thrown<'_> {
    fn pending(&mut self, pending: &Pending) {
        match pending {
            Pending::Done(expr) => self.expression(expr),
            Pending::Invocation(invocation) => {
                self.types.extend(invocation.choice.signature.throws.iter().filter(|ty| ty.is_proper()).cloned());
                if let super::invocation::Form::Call { receiver: Some(receiver), .. } = &invocation.form {
                    self.expression(receiver);
                }
                invocation.arguments.iter().for_each(|argument| self.pending(argument));
            }
            _ => pending.alternatives().iter().for_each(|alternative| self.pending(alternative)),
        }
    }
}

impl<'t> Visitor<'t> for Thrown<'_> {
    fn statement(&mut self, statement: &'t Stmt) {
        let StmtKind::Try(attempt) = &statement.kind else {
            if let StmtKind::Throw(value) = &statement.kind {
                let rethrown =
                    if let ExprKind::Local(local) = value.bare().kind { self.caught.get(&local) } else { None };
                self.types.extend_from_slice(rethrown.map_or(std::slice::from_ref(&value.ty), Vec::as_slice));
            }
            return visit::walk_statement(self, statement);
        };
        let outer = std::mem::take(&mut self.types);
        for resource in &attempt.resources {
            self.expression(&resource.value);
            self.types.extend_from_slice(&resource.throws);
        }
        self.block(&attempt.body);
        for catch in &attempt.catches {
            let catches = |ty: &mut Type| catch.types.iter().any(|(caught, _)| self.program.is_subtype(ty, caught));
            let mut held: Vec<Type> = self.types.extract_if(.., catches).collect();
            let may_arrive = |caught: &&Type| self.types.iter().any(|ty| self.program.is_subtype(caught, ty));
            held.extend(catch.types.iter().map(|(caught, _)| caught).filter(may_arrive).cloned());
            self.caught.insert(catch.parameter, held);
        }
        self.types.extend(outer);
        attempt.catches.iter().map(|catch| &catch.body).chain(&attempt.finally).for_each(|block| self.block(block));
    }

    fn expression(&mut self, expression: &'t Expr) {
        match &expression.kind {
            ExprKind::Call(call) => self.types.extend_from_slice(&call.throws),
            ExprKind::New(new) => self.types.extend_from_slice(&new.throws),
            _ => {}
        }
        visit::walk_expression(self, expression);
    }

    fn lambda(&mut self, _: &'t Lambda) {}

    fn class(&mut self, _: &'t ClassDef) {}
}
