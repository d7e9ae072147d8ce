//! A suspicious statement, and all that schemas need to know about it.

mod effects;
mod grammar;
mod habits;
mod holes;
mod layout;
mod members;
mod nodes;
mod queries;
mod scope;
mod surroundings;

use std::cell::OnceCell;

use darn_compiler::Compiler;
use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{Body, Code, Expr, Stmt, StmtKind};
use darn_semantics::{Place, Program, Type};
use darn_text::Span;

pub use self::grammar::Today;
use self::habits::Habits;
pub use self::holes::Wanted;
pub use self::layout::Position;
pub use self::members::Member;
pub use self::nodes::{Node, Role, written_arguments};
use self::scope::Reading;
pub use self::scope::{Scope, Variable};
pub use self::surroundings::Surroundings;
use crate::clues::Clues;
use crate::sketch::{Precedence, Template};

pub struct Site<'s> {
    pub program: &'s Program,
    pub text: &'s str,
    pub body: &'s Body,
    /// All of its file's.
    bodies: &'s [Body],
    pub clues: &'s Clues,
    pub span: Span,
    pub place: Place<'s>,
    pub around: Surroundings<'s>,
    /// The statement's own expressions, not those of statements within it.
    pub nodes: Vec<Node<'s>>,
    /// What its expressions can use.
    pub inside: Scope,
    /// What a statement before it can use.
    pub before: Scope,
    habits: Habits<'s>,
    constants: OnceCell<Vec<Reading>>,
}

impl<'s> Site<'s> {
    /// `None` if no body has a statement or a field's initialiser with this span.
    pub fn find(
        compiler: &'s Compiler,
        text: &'s str,
        bodies: &'s [Body],
        span: Span,
        clues: &'s Clues,
    ) -> Option<Self> {
        let program = compiler.program();
        let (body, around) = bodies.iter().find_map(|body| Some((body, Surroundings::find(program, body, span)?)))?;
        // A field's name is outside the scope of its initialiser.
        let start = match around.code {
            Code::Field { value, .. } if around.statement.is_none() => value.span,
            _ => span,
        };
        let scope_at = |span| {
            Some(Scope::new(
                program,
                body,
                body.place(program, span)?,
                around.code,
                &compiler.usable_locals(body, span),
            ))
        };
        let (before, inside) = match around.statement.map(|statement| &statement.kind) {
            Some(StmtKind::For { body, .. }) => (scope_at(start)?, scope_at(body.span)?),
            _ => (scope_at(start)?, scope_at(start)?),
        };
        let nodes = nodes::of(program, body, &around);
        Some(Self {
            program,
            text,
            body,
            bodies,
            clues,
            span,
            place: body.place(program, start)?,
            habits: Habits::of(around.code, text),
            constants: OnceCell::new(),
            around,
            nodes,
            inside,
            before,
        })
    }

    /// The span of the innermost statement, or field's initialiser, that holds `inner`.
    pub fn around(bodies: &[Body], inner: Span) -> Option<Span> {
        struct Innermost(Span, Option<Span>);
        impl<'t> Visitor<'t> for Innermost {
            fn statement(&mut self, statement: &'t Stmt) {
                if statement.span.contains(self.0) {
                    self.1 = Some(statement.span);
                    visit::walk_statement(self, statement);
                }
            }
        }
        bodies.iter().find_map(|body| {
            let field = if let Code::Field { span, .. } = body.code { Some(span) } else { None };
            let mut innermost = Innermost(inner, field.filter(|span| span.contains(inner)));
            visit::walk_code(&mut innermost, &body.code);
            innermost.1
        })
    }

    /// The statement, if the user wrote one: an initialiser or the expression after an arrow is none.
    pub fn statement(&self) -> Option<&'s Stmt> {
        self.around.statement.filter(|statement| !statement.implicit)
    }

    pub fn source(&self, span: Span) -> &'s str {
        &self.text[span.range()]
    }

    /// An expression's text, for a place that needs this precedence.
    pub fn operand(&self, expression: &Expr, needs: Precedence) -> Template {
        Template::from(expression.span).parenthesized_if(Precedence::of(expression) < needs)
    }

    /// Whether the statement's own expressions have this name in them.
    pub fn mentions(&self, name: &str) -> bool {
        let is_boundary = |c: char| !c.is_alphanumeric() && c != '_';
        let variable = name.trim_start_matches("this.").split(is_boundary).next().unwrap_or_default();
        self.nodes.iter().any(|node| self.source(node.expr.span) == variable)
    }

    /// A class as the file can name it.
    pub fn name_of<'n>(&self, qualified: &'n str) -> &'n str {
        let Some((package, simple)) = qualified.rsplit_once('.') else { return qualified };
        let lines = [format!("import {qualified};"), format!("import {package}.*;"), format!("package {package};")];
        if lines.iter().any(|line| self.text.contains(line)) { simple } else { qualified }
    }

    pub fn is_list(&self, ty: &Type) -> bool {
        self.program.display(&self.program.erasure(ty)).ends_with("List")
    }

    /// Whether a value of type `ty` could stand where `node` does.
    pub fn fits(&self, ty: &Type, node: &Node) -> bool {
        let erased = |ty| self.program.erasure(ty);
        node.role == Role::Statement
            || *ty != Type::Void && self.program.is_assignable(&erased(ty), &erased(&node.wanted))
    }

    /// The class and the name of the method that a run enters before it can reach the site.
    pub fn entry(&self) -> (String, String) {
        let initialiser = |is_static| if is_static { "<clinit>" } else { "<init>" };
        let (class, method) = match &self.body.code {
            Code::Method { method, .. } => (method.class, &*self.program.method(*method).name),
            Code::Field { field, .. } => (field.class, initialiser(self.program.field(*field).flags.is_static())),
            Code::Initializer { class, is_static, .. } => (*class, initialiser(*is_static)),
        };
        (self.program.class(class).binary_name.to_string(), method.into())
    }
}
