//! Finds a statement in the typed tree, and notes what is around it.

use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{Block, Body, ClassDef, Code, Expr, Lambda, Stmt, StmtKind};
use darn_semantics::{Program, Type};
use darn_text::Span;

#[derive(Clone)]
pub struct Surroundings<'t> {
    /// `None` for a field's initialiser.
    pub statement: Option<&'t Stmt>,
    /// The innermost method, field or initialiser.
    pub code: &'t Code,
    /// What a `return` here gives, if one is allowed.
    pub result: Option<Type>,
    /// The block or switch case that the statement stands in. Empty if it is a body without braces.
    pub siblings: &'t [Stmt],
    /// The statement whose body it is in, and whether that one stands in a block.
    pub parent: Option<(&'t Stmt, bool)>,
    pub can_break: bool,
    pub can_continue: bool,
}

impl<'t> Surroundings<'t> {
    pub fn find(program: &Program, body: &'t Body, span: Span) -> Option<Self> {
        let mut finder = Finder { program, span, here: Self::at_start(program, &body.code), found: None };
        finder.code(&body.code);
        finder.found
    }

    fn at_start(program: &Program, code: &'t Code) -> Self {
        let result =
            if let Code::Method { method, .. } = code { Some(program.method(*method).result.clone()) } else { None };
        Self { statement: None, code, result, siblings: &[], parent: None, can_break: false, can_continue: false }
    }

    /// The statement `offset` places on in the same block.
    pub fn sibling(&self, offset: isize) -> Option<&'t Stmt> {
        let own =
            self.siblings.iter().position(|sibling| self.statement.is_some_and(|it| std::ptr::eq(it, sibling)))?;
        self.siblings.get(own.checked_add_signed(offset)?).filter(|sibling| !sibling.implicit)
    }
}

struct Finder<'p, 't> {
    program: &'p Program,
    span: Span,
    here: Surroundings<'t>,
    found: Option<Surroundings<'t>>,
}

impl<'t> Finder<'_, 't> {
    fn code(&mut self, code: &'t Code) {
        self.here = Surroundings::at_start(self.program, code);
        if matches!(code, Code::Field { span, value, .. } if *span == self.span || value.span == self.span) {
            self.found = Some(self.here.clone());
        }
        visit::walk_code(self, code);
    }
}

/// Only one path leads to the span, so what is noted on the way down is never undone.
impl<'t> Visitor<'t> for Finder<'_, 't> {
    fn statement(&mut self, statement: &'t Stmt) {
        if !statement.span.contains(self.span) || self.found.is_some() {
            return;
        }
        let in_block = self.here.siblings.iter().any(|sibling| std::ptr::eq(sibling, statement));
        if statement.span == self.span && !matches!(statement.kind, StmtKind::Block(_)) {
            let siblings = if in_block { self.here.siblings } else { &[] };
            self.found = Some(Surroundings { statement: Some(statement), siblings, ..self.here.clone() });
            return;
        }
        match &statement.kind {
            StmtKind::While { .. } | StmtKind::DoWhile { .. } | StmtKind::For { .. } | StmtKind::ForEach { .. } => {
                (self.here.can_break, self.here.can_continue) = (true, true);
            }
            StmtKind::Switch(switch) => {
                let case = switch.cases.iter().find(|case| case.span.contains(self.span) && !case.is_rule);
                self.here.siblings = case.map_or(&[], |case| &case.body);
                self.here.can_break = true;
            }
            _ => {}
        }
        if !matches!(statement.kind, StmtKind::Block(_)) {
            self.here.parent = Some((statement, in_block));
        }
        visit::walk_statement(self, statement);
    }

    fn expression(&mut self, expression: &'t Expr) {
        if expression.span.contains(self.span) {
            visit::walk_expression(self, expression);
        }
    }

    fn block(&mut self, block: &'t Block) {
        if block.span.contains(self.span) {
            self.here.siblings = &block.statements;
            block.statements.iter().for_each(|statement| self.statement(statement));
        }
    }

    fn lambda(&mut self, lambda: &'t Lambda) {
        self.here = Surroundings {
            result: Some(lambda.result.clone()),
            ..Surroundings::at_start(self.program, self.here.code)
        };
        self.block(&lambda.body);
    }

    fn class(&mut self, class: &'t ClassDef) {
        class.code.iter().for_each(|code| self.code(code));
        class.member_classes.iter().for_each(|member| self.class(member));
    }
}
