//! Where a node stands, and what a rule may ask about it.

use std::cell::OnceCell;

use darn_semantics::tree::{Block, Code, Expr, ExprKind, Local, LocalId, LocalKind, Stmt, StmtKind};
use darn_semantics::{ClassId, Method, Program};
use darn_syntax::ast::MethodDecl;
use darn_text::{Edit, FileId, Span};

use super::shapes::{Shape, Variable, is_repeatable, loop_body};
use super::uses::{Role, Use, Uses};
use crate::flow::BodyCheck;

/// How much of the text before a value may say what it is for, in characters.
const LABEL_LENGTH: usize = 60;

pub(super) struct Context<'a> {
    pub check: &'a BodyCheck<'a>,
    pub program: &'a Program,
    pub code: &'a Code,
    /// The statements around the node within its method or lambda, outermost first. A statement is the last of its own.
    pub statements: Vec<&'a Stmt>,
    /// The expressions around the node within its statement, outermost first.
    pub expressions: Vec<&'a Expr>,
    pub blocks: Vec<&'a Block>,
    uses: OnceCell<Uses<'a>>,
}

/// A call, by its names.
pub(super) struct Invocation<'a> {
    /// The binary name of the class that declares the method.
    pub class: &'a str,
    pub name: &'a str,
    pub name_span: Span,
    pub method: &'a Method,
    pub receiver: Option<&'a Expr>,
    pub arguments: &'a [Expr],
}

impl Invocation<'_> {
    pub fn is(&self, class: &str, name: &str) -> bool {
        self.name == name && self.class == class
    }

    /// Whether it turns its one argument into text.
    pub fn prints(&self) -> bool {
        self.arguments.len() == 1
            && match self.class {
                "java/io/PrintStream" | "java/io/PrintWriter" | "java/lang/IO" => self.name.starts_with("print"),
                "java/lang/StringBuilder" | "java/lang/StringBuffer" => self.name == "append",
                _ => self.is("java/lang/String", "valueOf"),
            }
    }
}

impl<'a> Context<'a> {
    pub fn new(check: &'a BodyCheck<'a>, code: &'a Code) -> Self {
        let (statements, expressions, blocks, uses) = Default::default();
        Self { check, program: check.program, code, statements, expressions, blocks, uses }
    }

    pub fn warn(&self, span: Span, message: impl Into<String>) {
        self.check.warning(span, message);
    }

    /// Gives the latest warning a fix. The best comes first.
    pub fn fix(&self, title: impl Into<String>, edits: impl Into<Vec<Edit>>) -> Option<()> {
        self.check.fix(title, edits.into());
        Some(())
    }

    pub fn text(&self, span: Span) -> &'a str {
        self.check.text.get(span.range()).unwrap_or_default()
    }

    pub fn local(&self, local: LocalId) -> &'a Local {
        self.check.body.local(local)
    }

    pub fn class(&self) -> ClassId {
        match *self.code {
            Code::Method { method, .. } => method.class,
            Code::Field { field, .. } => field.class,
            Code::Initializer { class, .. } => class,
        }
    }

    pub fn method(&self) -> Option<&'a Method> {
        if let Code::Method { method, .. } = self.code { Some(self.program.method(*method)) } else { None }
    }

    pub fn declaration(&self) -> Option<&'a MethodDecl> {
        if let Code::Method { method, .. } = self.code { self.program.method_declaration(*method) } else { None }
    }

    pub fn file(&self) -> Option<FileId> {
        Some(self.program.class(self.class()).location?.file)
    }

    pub fn call(&self, expr: &'a Expr) -> Option<Invocation<'a>> {
        let ExprKind::Call(call) = &expr.bare().kind else { return None };
        let method = self.program.method(call.method);
        Some(Invocation {
            class: &self.program.class(call.method.class).binary_name,
            name: &method.name,
            name_span: call.name_span,
            method,
            receiver: call.receiver.as_ref(),
            arguments: &call.arguments.values,
        })
    }

    /// The nearest written expression around the node.
    pub fn parent(&self) -> Option<&'a Expr> {
        self.expressions.iter().rfind(|outer| !matches!(outer.kind, ExprKind::Convert(_))).copied()
    }

    /// The nearest expression around the node that does something with its value.
    pub fn consumer(&self) -> Option<&'a Expr> {
        let passes_on = |outer: &Expr| matches!(outer.kind, ExprKind::Convert(_) | ExprKind::Parenthesized(_));
        self.expressions.iter().rfind(|outer| !passes_on(outer)).copied()
    }

    /// The statement, other than a block, that the current one is part of.
    pub fn owner(&self) -> Option<&'a Stmt> {
        self.statements.iter().rev().skip(1).find(|outer| !matches!(outer.kind, StmtKind::Block(_))).copied()
    }

    /// The loops around the node, innermost first.
    pub fn loops(&self) -> impl Iterator<Item = &'a Stmt> {
        self.statements.iter().rev().copied().filter(|statement| loop_body(statement).is_some())
    }

    /// The statements after one that is around the node. `None` if it is a body without braces.
    pub fn following(&self, statement: &Stmt) -> Option<&'a [Stmt]> {
        let switches = self.statements.iter().filter_map(|outer| match &outer.kind {
            StmtKind::Switch(switch) => Some(&switch.cases),
            _ => None,
        });
        let cases = switches.flatten().filter(|case| !case.is_rule).map(|case| &case.body);
        let mut lists = self.blocks.iter().rev().map(|block| &block.statements).chain(cases);
        lists.find_map(|list| Some(&list[list.element_offset(statement)? + 1..]))
    }

    /// The words that say what a value is for: the variable that gets it, the text that is printed
    /// before it, or the method that returns it.
    pub fn label(&self, value: &Expr) -> &'a str {
        let Some(statement) = self.statements.last() else { return "" };
        if let (StmtKind::Return(_), Some(method)) = (&statement.kind, self.method()) {
            return &method.name;
        }
        let before = self.text(Span::new(statement.span.start, value.span.start));
        let start = before.char_indices().nth_back(LABEL_LENGTH).map_or(0, |(start, _)| start);
        &before[start..]
    }

    /// `None` while a statement is broken, since it may hide a use.
    pub fn uses(&self) -> Option<&Uses<'a>> {
        self.check.is_whole().then(|| self.uses.get_or_init(|| Uses::of(&self.check.body.code)))
    }

    pub fn uses_of(&self, local: LocalId) -> Option<&[Use<'a>]> {
        Some(self.uses()?.of_variable(Variable::Local(local)))
    }

    /// The value of a local variable that gets no other; for the variable of a `for (x : xs)`, `xs`.
    pub fn origin(&self, expr: &Expr) -> Option<&'a Expr> {
        let mut writes = self.uses_of(expr.local()?)?.iter().filter(|it| !it.is_read());
        match (writes.next()?.role, writes.next()) {
            (Role::Set(value) | Role::Element(value), None) => Some(value.bare()),
            _ => None,
        }
    }

    /// Whether the variable keeps the value that it starts with.
    pub fn has_one_value(&self, local: LocalId) -> bool {
        let allowed = usize::from(self.local(local).kind == LocalKind::Variable);
        self.uses_of(local).is_some_and(|uses| uses.iter().filter(|it| !it.is_read()).nth(allowed).is_none())
    }

    /// Whether the variable surely has a value wherever it is in scope, so that a fix may read it.
    pub fn is_initialised(&self, variable: &Expr) -> bool {
        let Some(id) = variable.local() else { return true };
        let local = self.local(id);
        local.kind != LocalKind::Variable
            || self.uses_of(id).and_then(<[_]>::first).is_some_and(|first| first.span.start <= local.span.start)
    }

    /// Whether a fix may assign to it: it is not final, and no lambda or class needs it to be effectively so.
    pub fn can_assign(&self, variable: &'a Expr) -> bool {
        match &variable.kind {
            ExprKind::Local(id) => {
                let local = self.local(*id);
                let is_captured = |it: &Use| it.in_closure.is_some_and(|closure| !closure.contains(local.span));
                !local.is_final && !self.uses_of(*id).is_some_and(|uses| uses.iter().any(is_captured))
            }
            ExprKind::Field(access) => {
                !self.program.field(access.field).flags.is_final() && is_repeatable(self, variable)
            }
            ExprKind::Index { .. } => is_repeatable(self, variable),
            _ => false,
        }
    }

    /// The first of the names that would neither clash with a variable nor hide a field.
    pub fn unused_name(&self, names: &[&'static str]) -> Option<&'static str> {
        let is_local = |name: &str| self.check.body.locals.iter().any(|local| local.name == name);
        let is_field = |name: &str| self.program.field_named(self.class(), name).is_some();
        names.iter().copied().find(|name| !is_local(name) && !is_field(name))
    }
}
