//! What each statement reads and writes, as far as its text tells.

use darn_compiler::Compiler;
use darn_runner::Statement;
use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{Code, Expr, ExprKind, LocalId, Stmt, StmtKind};
use darn_semantics::{FieldId, Program, Type};
use darn_text::{FileId, Span};
use rustc_hash::FxHashMap;

/// A field stands for that field of all objects.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Variable {
    Local(LocalId),
    Field(FieldId),
}

#[derive(Default)]
pub struct Uses {
    pub reads: Vec<Variable>,
    /// Those that it gives a whole new value.
    pub writes: Vec<Variable>,
    /// Those of which it may change a part, or that a statement within it may change.
    pub touches: Vec<Variable>,
    pub enclosing: Option<Statement>,
    /// Whether a statement within it may leave it early.
    pub may_jump: bool,
    /// Whether it may change an object, in a way that no field's name tells.
    pub has_effect: bool,
}

pub fn of(compiler: &Compiler, files: impl Iterator<Item = FileId>) -> FxHashMap<Statement, Uses> {
    let mut finder =
        Finder { program: compiler.program(), file: FileId(0), open: Vec::new(), found: FxHashMap::default() };
    for file in files {
        finder.file = file;
        for body in compiler.bodies(file).iter() {
            match &body.code {
                Code::Field { field, span, value, .. } => {
                    finder.within(*span, vec![Variable::Field(*field)], |finder| finder.expression(value));
                }
                code => visit::walk_code(&mut finder, code),
            }
        }
    }
    finder.found
}

struct Finder<'p> {
    program: &'p Program,
    file: FileId,
    /// The statements that the visit is within, innermost last.
    open: Vec<(Statement, Uses)>,
    found: FxHashMap<Statement, Uses>,
}

/// The variable that holds a value, or the array of which it is part.
fn holder(expression: &Expr) -> Option<Variable> {
    match &expression.bare().kind {
        ExprKind::Local(local) => Some(Variable::Local(*local)),
        ExprKind::Field(access) => Some(Variable::Field(access.field)),
        ExprKind::Index { array, .. } => holder(array),
        _ => None,
    }
}

impl Finder<'_> {
    fn within(&mut self, span: Span, writes: Vec<Variable>, visit: impl FnOnce(&mut Self)) {
        let enclosing = self.open.last().map(|(statement, _)| *statement);
        self.open.push((Statement { file: self.file, span }, Uses { writes, enclosing, ..Uses::default() }));
        visit(self);
        let Some((statement, uses)) = self.open.pop() else { return };
        if let Some((_, outer)) = self.open.last_mut() {
            let new = Vec::from_iter(uses.writes.iter().chain(&uses.touches).filter(|it| !outer.touches.contains(it)));
            outer.touches.extend(new);
            (outer.may_jump, outer.has_effect) = (outer.may_jump || uses.may_jump, outer.has_effect || uses.has_effect);
        }
        self.found.insert(statement, uses);
    }
}

impl<'t> Visitor<'t> for Finder<'_> {
    fn statement(&mut self, statement: &'t Stmt) {
        let writes = match &statement.kind {
            StmtKind::Block(block) => return self.block(block),
            StmtKind::Locals(all) => {
                all.iter().filter(|it| it.value.is_some()).map(|it| Variable::Local(it.local)).collect()
            }
            StmtKind::ForEach { variable, .. } => vec![Variable::Local(*variable)],
            _ => Vec::new(),
        };
        let jumps = matches!(
            statement.kind,
            StmtKind::Return(_) | StmtKind::Throw(_) | StmtKind::Break(_) | StmtKind::Continue(_)
        );
        self.open.iter_mut().for_each(|(_, outer)| outer.may_jump |= jumps);
        self.within(statement.span, writes, |finder| visit::walk_statement(finder, statement));
    }

    fn expression(&mut self, expression: &'t Expr) {
        let Some((statement, uses)) = self.open.last_mut() else { return visit::walk_expression(self, expression) };
        let target = match &expression.kind {
            ExprKind::Assign { target, .. } => Some(&**target),
            ExprKind::CompoundAssign(assign) => Some(&assign.target),
            ExprKind::Unary { op, operand, .. } if op.assigns() => Some(&**operand),
            _ => None,
        };
        match target.map(|target| (&target.bare().kind, holder(target))) {
            Some((ExprKind::Local(_), variable)) => uses.writes.extend(variable),
            Some((kind, variable)) => {
                uses.touches.extend(variable);
                uses.has_effect |= matches!(kind, ExprKind::Index { .. });
            }
            None => {}
        }
        match &expression.kind {
            ExprKind::Local(_) | ExprKind::Field(_) => uses.reads.extend(holder(expression)),
            ExprKind::Assign { target, value, .. } if matches!(target.kind, ExprKind::Local(_)) => {
                return self.expression(value);
            }
            // A call whose result is not used is there to change an object. Printing changes nothing that is read.
            ExprKind::Call(call) if statement.span.start == expression.span.start => {
                let method = self.program.method(call.method);
                let can_change = |it: &&Expr| it.ty != Type::STRING && self.program.as_primitive(&it.ty).is_none();
                let arguments =
                    call.arguments.values.iter().filter(|_| method.location.is_some() || call.receiver.is_none());
                if !method.name.starts_with("assert")
                    && !self.program.class(call.method.class).name.starts_with("Print")
                {
                    uses.touches.extend(call.receiver.iter().chain(arguments).filter(can_change).filter_map(holder));
                    uses.has_effect = true;
                }
            }
            _ => {}
        }
        visit::walk_expression(self, expression);
    }
}
