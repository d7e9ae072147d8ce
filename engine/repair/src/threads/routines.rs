//! The code that may be changed, cut into routines: what one thread runs in one piece of text.

use std::rc::Rc;

use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{Block, Body, Call, ClassDef, Code, Expr, ExprKind, Lambda, Stmt, StmtKind};
use darn_semantics::{MethodId, Program};
use darn_text::Span;

use super::source::Source;

/// The body of a method or of a lambda, without the lambdas and classes in it.
pub struct Routine<'t> {
    pub source: Source<'t>,
    pub body: &'t Body,
    /// The method whose text holds it.
    pub method: Option<MethodId>,
    pub is_lambda: bool,
    pub span: Span,
    pub statements: Vec<Placed<'t, Stmt>>,
    pub expressions: Vec<Placed<'t, Expr>>,
}

pub struct Placed<'t, T> {
    pub node: &'t T,
    /// The statements around it that stand in a block, outermost first.
    pub path: Rc<[Rung<'t>]>,
}

#[derive(Clone, Copy)]
pub struct Rung<'t> {
    pub block: &'t Block,
    pub index: usize,
}

impl<'t> Rung<'t> {
    pub fn statement(self) -> &'t Stmt {
        &self.block.statements[self.index]
    }
}

impl<'t> Routine<'t> {
    pub fn all_in(source: Source<'t>, body: &'t Body) -> Vec<Self> {
        let mut gatherer = Gatherer { source, body, open: Vec::new(), closed: Vec::new(), path: Rc::default() };
        gatherer.code(&body.code);
        gatherer.closed
    }

    /// Its calls of the library's methods that have one of these names.
    pub fn calls<'r>(
        &'r self,
        program: &'r Program,
        names: &'r [&str],
    ) -> impl Iterator<Item = (&'t Call, &'r Placed<'t, Expr>)> {
        self.expressions.iter().filter_map(move |placed| Some((library_call(program, placed.node, names)?, placed)))
    }

    /// Whether it starts threads or hands them work.
    pub fn starts_threads(&self, program: &Program) -> bool {
        self.calls(program, &["start", "startVirtualThread", "submit", "execute", "invokeAll"]).next().is_some()
    }
}

pub fn library_call<'t>(program: &Program, expression: &'t Expr, names: &[&str]) -> Option<&'t Call> {
    let ExprKind::Call(call) = &expression.kind else { return None };
    let method = program.method(call.method);
    (method.location.is_none() && names.contains(&&*method.name)).then_some(call)
}

/// The call that a statement consists of.
pub fn call_statement<'t>(program: &Program, statement: &'t Stmt, names: &[&str]) -> Option<&'t Call> {
    let StmtKind::Expr(expression) = &statement.kind else { return None };
    library_call(program, expression, names)
}

struct Gatherer<'t> {
    source: Source<'t>,
    body: &'t Body,
    open: Vec<Routine<'t>>,
    closed: Vec<Routine<'t>>,
    path: Rc<[Rung<'t>]>,
}

impl<'t> Gatherer<'t> {
    fn code(&mut self, code: &'t Code) {
        match code {
            Code::Method { method, body, .. } => self.routine(Some(*method), false, body),
            _ => {
                // No other thread has the object yet, so only the lambdas and classes in here matter.
                let outer = std::mem::take(&mut self.open);
                visit::walk_code(self, code);
                self.open = outer;
            }
        }
    }

    fn routine(&mut self, method: Option<MethodId>, is_lambda: bool, block: &'t Block) {
        let (source, body, outer) = (self.source, self.body, std::mem::take(&mut self.path));
        let (statements, expressions) = Default::default();
        self.open.push(Routine { source, body, method, is_lambda, span: block.span, statements, expressions });
        self.block(block);
        self.closed.extend(self.open.pop());
        self.path = outer;
    }
}

impl<'t> Visitor<'t> for Gatherer<'t> {
    fn block(&mut self, block: &'t Block) {
        let outer = self.path.clone();
        for (index, statement) in block.statements.iter().enumerate() {
            self.path = outer.iter().copied().chain([Rung { block, index }]).collect();
            self.statement(statement);
        }
        self.path = outer;
    }

    fn statement(&mut self, node: &'t Stmt) {
        if let Some(routine) = self.open.last_mut() {
            routine.statements.push(Placed { node, path: self.path.clone() });
        }
        // An assertion is left alone: it is a test.
        if !matches!(node.kind, StmtKind::Assert { .. }) {
            visit::walk_statement(self, node);
        }
    }

    fn expression(&mut self, node: &'t Expr) {
        if let Some(routine) = self.open.last_mut() {
            routine.expressions.push(Placed { node, path: self.path.clone() });
        }
        if !matches!(node.kind, ExprKind::MethodRef(_)) {
            visit::walk_expression(self, node);
        }
    }

    fn lambda(&mut self, lambda: &'t Lambda) {
        self.routine(self.open.last().and_then(|outer| outer.method), true, &lambda.body);
    }

    fn class(&mut self, class: &'t ClassDef) {
        class.code.iter().for_each(|code| self.code(code));
        class.member_classes.iter().for_each(|member| self.class(member));
    }
}
