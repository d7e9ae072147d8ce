//! What a module defines, outside the bodies of its functions.

use darn_text::Span;

use crate::ast::statement_visitor::{StatementVisitor, walk_stmt};
use crate::ast::{Expr, Stmt};
use crate::{Module, span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition<'m> {
    pub kind: DefinitionKind,
    /// With the classes round it, as in `Cart.add`.
    pub name: String,
    pub docstring: Option<&'m str>,
    /// With any decorators.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefinitionKind {
    Class,
    Function,
    Variable,
}

impl Module {
    pub fn docstring(&self) -> Option<&str> {
        docstring(&self.body)
    }

    /// In the order of the text. Definitions under `if`, `try` and the like count.
    pub fn outline(&self) -> Vec<Definition<'_>> {
        let mut outliner = Outliner::default();
        outliner.visit_body(&self.body);
        outliner.definitions
    }
}

#[derive(Default)]
struct Outliner<'m> {
    classes: Vec<&'m str>,
    definitions: Vec<Definition<'m>>,
}

impl<'m> Outliner<'m> {
    fn define(&mut self, kind: DefinitionKind, name: &str, statement: &Stmt, body: &'m [Stmt]) {
        let name = [&self.classes[..], &[name]].concat().join(".");
        self.definitions.push(Definition { kind, name, docstring: docstring(body), span: span(statement) });
    }

    fn assign(&mut self, target: &Expr, statement: &Stmt) {
        if let Expr::Name(name) = target {
            self.define(DefinitionKind::Variable, &name.id, statement, &[]);
        }
    }
}

impl<'m> StatementVisitor<'m> for Outliner<'m> {
    fn visit_stmt(&mut self, statement: &'m Stmt) {
        match statement {
            Stmt::FunctionDef(function) => {
                self.define(DefinitionKind::Function, &function.name, statement, &function.body)
            }
            Stmt::ClassDef(class) => {
                self.define(DefinitionKind::Class, &class.name, statement, &class.body);
                self.classes.push(&class.name);
                self.visit_body(&class.body);
                self.classes.pop();
            }
            Stmt::Assign(assignment) => assignment.targets.iter().for_each(|target| self.assign(target, statement)),
            Stmt::AnnAssign(assignment) => self.assign(&assignment.target, statement),
            _ => walk_stmt(self, statement),
        }
    }
}

fn docstring(body: &[Stmt]) -> Option<&str> {
    Some(body.first()?.as_expr_stmt()?.value.as_string_literal_expr()?.value.to_str())
}
