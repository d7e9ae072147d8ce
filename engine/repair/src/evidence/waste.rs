//! What a program has to no purpose, and what is odd in it.

use std::collections::BTreeSet;

use darn_compiler::Compiler;
use darn_runner::{Program, Statement};
use darn_semantics::FieldId;
use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{Expr, ExprKind, LocalId, Stmt, StmtKind};
use darn_text::FileId;

use super::oddities::{self, is_variable};
use crate::ranker::Feature;

#[derive(Default)]
pub struct Waste {
    /// Stretches of statements that no run has entered.
    pub dead: f64,
    /// Variables that are never read, but to be written again.
    pub unused: f64,
    pub oddities: Vec<Feature>,
}

impl Waste {
    pub fn of(
        compiler: &Compiler,
        program: &Program,
        files: &BTreeSet<FileId>,
        entered: &BTreeSet<&Statement>,
    ) -> Self {
        let mut waste = Self::default();
        for &file in files {
            let mut uses = Uses { file, entered, dead: 0, locals: BTreeSet::new(), fields: BTreeSet::new() };
            for body in compiler.bodies(file).iter() {
                visit::walk_code(&mut uses, &body.code);
                waste.oddities.extend(oddities::of(body, &program.source(file).text));
                waste.unused += (body.locals.len() - std::mem::take(&mut uses.locals).len()) as f64;
            }
            let symbols = compiler.program();
            let fields = symbols.classes_in(file).iter().flat_map(|&class| symbols.field_ids(class));
            waste.unused += fields.filter(|field| !uses.fields.contains(field)).count() as f64;
            waste.dead += f64::from(uses.dead);
        }
        waste
    }
}

struct Uses<'u> {
    file: FileId,
    entered: &'u BTreeSet<&'u Statement>,
    dead: u32,
    /// Those that are read.
    locals: BTreeSet<LocalId>,
    fields: BTreeSet<FieldId>,
}

impl<'t> Visitor<'t> for Uses<'_> {
    fn statement(&mut self, statement: &'t Stmt) {
        let is_simple = matches!(
            statement.kind,
            StmtKind::Expr(_) | StmtKind::Return(_) | StmtKind::Break(_) | StmtKind::Continue(_) | StmtKind::Throw(_)
        );
        let is_entered = self.entered.contains(&Statement { file: self.file, span: statement.span });
        self.dead += u32::from(is_simple && !statement.implicit && !is_entered);
        match &statement.kind {
            StmtKind::Expr(Expr { kind: ExprKind::Assign { target, value, .. }, .. }) if is_variable(target) => {
                self.expression(value)
            }
            StmtKind::Expr(Expr { kind: ExprKind::CompoundAssign(assign), .. }) if is_variable(&assign.target) => {
                self.expression(&assign.value)
            }
            StmtKind::Expr(Expr { kind: ExprKind::Unary { operand, .. }, .. }) if is_variable(operand) => {}
            _ => visit::walk_statement(self, statement),
        }
    }

    fn expression(&mut self, expression: &'t Expr) {
        match &expression.kind {
            ExprKind::Local(local) => drop(self.locals.insert(*local)),
            ExprKind::Field(access) => drop(self.fields.insert(access.field)),
            _ => {}
        }
        visit::walk_expression(self, expression);
    }
}
