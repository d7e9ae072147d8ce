//! Declares a number in a wider type, with all that its value goes into.

use std::collections::BTreeSet;

use darn_compiler::Compiler;
use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{Body, Code, Expr, ExprKind, Stmt, StmtKind};
use darn_semantics::{FieldId, MethodId, Type};
use darn_text::{Edit, FileId, Span};

use super::Change;
use crate::agenda::Step;
use crate::sketch::Cost;
use crate::tokens::Tokens;

const WIDER_TYPE: Cost = 115;
const EACH_FURTHER_DECLARATION: Cost = 6;

/// Something that is declared `int`, by where its name is.
type Declared = Span;

/// Each `int` that is computed, as a `long` and as a `double`, with all that its value goes into.
pub fn changes(compiler: &Compiler, file: FileId, text: &str, tokens: &Tokens, bodies: &[Body]) -> Vec<Change> {
    let mut flows = Flows { compiler, file, body: None, method: None, edges: Vec::new(), computed: BTreeSet::new() };
    for body in bodies {
        (flows.body, flows.method) =
            (Some(body), if let Code::Method { method, .. } = body.code { Some(method) } else { None });
        visit::walk_code(&mut flows, &body.code);
    }
    let mut steps = Vec::new();
    let keyword = |name: &Declared| {
        let at = tokens.spans.binary_search(name).ok()?.checked_sub(1)?;
        (tokens.words[at] == "int").then(|| tokens.spans[at])
    };
    for &first in &flows.computed {
        let (mut all, mut next) = (vec![first], 0);
        while let Some(&from) = all.get(next) {
            let new = BTreeSet::from_iter(
                flows.edges.iter().filter(|it| it.0 == from && !all.contains(&it.1)).map(|it| it.1),
            );
            all.extend(new);
            next += 1;
        }
        let Some(keywords) = all.iter().map(keyword).collect::<Option<Vec<Span>>>() else { continue };
        let names = Vec::from_iter(all.iter().map(|name| format!("`{}`", &text[name.range()]))).join(", ");
        steps.extend(["long", "double"].map(|wider| {
            let edits = keywords.iter().map(|&span| Edit::replace(span, wider)).collect();
            let cost = WIDER_TYPE + EACH_FURTHER_DECLARATION * (all.len() as Cost - 1);
            let hint = "A calculation is done in the wrong type of number.";
            let step = Step::new(file, edits, format!("Declare {names} as `{wider}`."), hint, cost);
            Change { name: text[first.range()].into(), step: Step { is_followed: all.len() <= 3, ..step } }
        }));
    }
    steps
}

/// Where the values of a file's `int` variables and methods go.
struct Flows<'f> {
    compiler: &'f Compiler,
    file: FileId,
    body: Option<&'f Body>,
    method: Option<MethodId>,
    edges: Vec<(Declared, Declared)>,
    /// Those that are given a sum or a product.
    computed: BTreeSet<Declared>,
}

impl Flows<'_> {
    fn of_method(&self, method: MethodId) -> Option<Declared> {
        let method = self.compiler.program().method(method);
        method.location.filter(|at| at.file == self.file && method.result == Type::INT).map(|at| at.name)
    }

    fn of_field(&self, field: FieldId) -> Option<Declared> {
        self.compiler.program().field(field).location.filter(|at| at.file == self.file).map(|at| at.name)
    }

    fn declared(&self, expression: &Expr) -> Option<Declared> {
        match &expression.bare().kind {
            _ if expression.bare().ty != Type::INT => None,
            ExprKind::Local(local) => Some(self.body?.local(*local).span),
            ExprKind::Field(access) => self.of_field(access.field),
            ExprKind::Call(call) => self.of_method(call.method),
            _ => None,
        }
    }

    fn flow(&mut self, value: &Expr, target: Option<Declared>) {
        let Some(target) = target else { return };
        match &value.bare().kind {
            ExprKind::Binary { left, right, .. } => {
                self.computed.insert(target);
                [left, right].into_iter().for_each(|operand| self.flow(operand, Some(target)));
            }
            _ => self.edges.extend(self.declared(value).map(|source| (source, target))),
        }
    }
}

impl<'t> Visitor<'t> for Flows<'_> {
    fn statement(&mut self, statement: &'t Stmt) {
        match (&statement.kind, self.body) {
            (StmtKind::Locals(declarators), Some(body)) => {
                for (local, value) in
                    declarators.iter().filter_map(|it| Some((body.local(it.local), it.value.as_ref()?)))
                {
                    self.flow(value, (local.ty == Type::INT).then_some(local.span));
                }
            }
            (StmtKind::Return(Some(value)), _) => self.flow(value, self.method.and_then(|it| self.of_method(it))),
            _ => {}
        }
        visit::walk_statement(self, statement);
    }

    fn expression(&mut self, expression: &'t Expr) {
        match &expression.kind {
            ExprKind::Assign { target, value, .. } => self.flow(value, self.declared(target)),
            ExprKind::CompoundAssign(assign) => {
                self.computed.extend(self.declared(&assign.target));
                self.flow(&assign.value, self.declared(&assign.target));
            }
            _ => {}
        }
        visit::walk_expression(self, expression);
    }
}
