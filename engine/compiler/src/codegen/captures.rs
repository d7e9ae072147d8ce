//! What a lambda or a local class uses of its surroundings.

use std::collections::BTreeSet;

use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{ClassDef, Code, Expr, ExprKind, Lambda, LocalId, Pattern, PatternKind, Stmt, StmtKind};
use darn_semantics::{ClassId, Program};

use super::plan::Plan;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Capture {
    /// `C.this`.
    Instance(ClassId),
    Local(LocalId),
}

/// The free variables of a piece of code.
pub(super) struct Uses<'a> {
    program: &'a Program,
    used: BTreeSet<Capture>,
    declared: BTreeSet<Capture>,
    /// Classes whose constructors it calls, and whose captures it must therefore supply.
    constructed: BTreeSet<ClassId>,
}

impl<'a> Uses<'a> {
    fn new(program: &'a Program) -> Self {
        Self { program, used: BTreeSet::new(), declared: BTreeSet::new(), constructed: BTreeSet::new() }
    }

    pub fn of_class(program: &'a Program, class: &ClassDef) -> Self {
        let mut uses = Self::new(program);
        uses.class(class);
        uses
    }

    pub fn of_lambda(program: &'a Program, lambda: &Lambda) -> Self {
        let mut uses = Self::new(program);
        uses.lambda(lambda);
        uses
    }

    /// Given what the plan knows so far of other classes' captures.
    pub fn free(&self, plan: &Plan) -> Vec<Capture> {
        let mut used = self.used.clone();
        used.extend(self.constructed.iter().flat_map(|&class| plan.captures(class)).map(|captured| captured.capture));
        used.difference(&self.declared).copied().collect()
    }

    fn declare(&mut self, locals: impl IntoIterator<Item = LocalId>) {
        self.declared.extend(locals.into_iter().map(Capture::Local));
    }
}

impl<'t> Visitor<'t> for Uses<'_> {
    fn statement(&mut self, statement: &'t Stmt) {
        match &statement.kind {
            StmtKind::Locals(declarators) => self.declare(declarators.iter().map(|declarator| declarator.local)),
            StmtKind::ForEach { variable, .. } => self.declare([*variable]),
            StmtKind::Try(attempt) => {
                self.declare(attempt.resources.iter().filter_map(|resource| resource.local));
                self.declare(attempt.catches.iter().map(|catch| catch.parameter));
            }
            StmtKind::ConstructorCall(call) => self.constructed.extend([call.constructor.class]),
            _ => {}
        }
        visit::walk_statement(self, statement);
    }

    fn expression(&mut self, expression: &'t Expr) {
        match &expression.kind {
            _ if expression.constant.is_some() => return,
            ExprKind::Local(local) => self.used.extend([Capture::Local(*local)]),
            ExprKind::This(class) | ExprKind::Super(class) => self.used.extend([Capture::Instance(*class)]),
            ExprKind::MethodRef(reference) => self.declare(reference.receiver.iter().map(|(local, _)| *local)),
            ExprKind::New(new) => {
                self.constructed.insert(new.constructor.class);
                let anonymous = new.body.as_ref().map(|body| self.program.class(body.class));
                let outer = anonymous.filter(|class| class.has_outer_instance).and_then(|class| class.enclosing);
                self.used.extend(outer.map(Capture::Instance));
            }
            _ => {}
        }
        visit::walk_expression(self, expression);
    }

    fn pattern(&mut self, pattern: &'t Pattern) {
        if let PatternKind::Type(binding) = pattern.kind {
            self.declare(binding);
        }
        visit::walk_pattern(self, pattern);
    }

    fn lambda(&mut self, lambda: &'t Lambda) {
        self.declare(lambda.parameters.iter().copied());
        self.block(&lambda.body);
    }

    fn class(&mut self, class: &'t ClassDef) {
        self.declared.insert(Capture::Instance(class.class));
        self.constructed
            .extend(self.program.supertypes(class.class).superclass.as_ref().and_then(|superclass| superclass.class()));
        for code in &class.code {
            if let Code::Method { parameters, .. } = code {
                self.declare(parameters.iter().copied());
            }
        }
        visit::walk_class(self, class);
    }
}
