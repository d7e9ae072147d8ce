//! Finds the statements that cannot be compiled.

use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{Body, ClassDef, Code, Expr, ExprKind, Lambda, LocalId, Pattern, Stmt, StmtKind};
use darn_text::{Diagnostic, Span};
use rustc_hash::FxHashMap;

const INDIRECT: &str = "This statement depends on code that has an error.";

/// For each broken statement or field initialiser, by its span, the message to throw. An error breaks only the
/// innermost statement that holds it.
#[derive(Clone, Default)]
pub(crate) struct Problems(FxHashMap<Span, String>);

impl Problems {
    pub fn find<'a>(body: &'a Body, diagnostics: impl Iterator<Item = &'a Diagnostic>) -> Self {
        let mut errors: Vec<&Diagnostic> = diagnostics.filter(|diagnostic| diagnostic.is_error()).collect();
        errors.sort_by_key(|error| error.span);
        let mut finder =
            Finder { body, unclaimed: errors.clone(), errors, is_erroneous: false, problems: Self::default() };
        finder.code(&body.code);
        finder.problems
    }

    pub fn get(&self, span: Span) -> Option<&str> {
        self.0.get(&span).map(String::as_str)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

struct Finder<'a> {
    body: &'a Body,
    /// In order of position.
    errors: Vec<&'a Diagnostic>,
    /// Those that no statement has been found to hold yet.
    unclaimed: Vec<&'a Diagnostic>,
    /// Whether the current statement holds an erroneous node or type.
    is_erroneous: bool,
    problems: Problems,
}

impl Finder<'_> {
    fn code(&mut self, code: &Code) {
        match code {
            Code::Field { span, value, .. } => self.enclose(*span, |finder| finder.expression(value)),
            _ => visit::walk_code(self, code),
        }
    }

    fn enclose(&mut self, span: Span, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::take(&mut self.is_erroneous);
        walk(self);
        let within = |errors: &[&Diagnostic]| {
            errors.partition_point(|error| error.span.start < span.start)
                ..errors.partition_point(|error| error.span.start < span.end)
        };
        let mut claimed = self.unclaimed.extract_if(within(&self.unclaimed), |error| span.contains(error.span));
        let own = claimed.next();
        claimed.for_each(drop);
        if std::mem::replace(&mut self.is_erroneous, outer) || own.is_some() {
            let cause = own.or(self.errors[within(&self.errors)].first().copied());
            self.problems.0.insert(span, cause.map_or(INDIRECT, |error| &error.message).into());
        }
    }

    fn locals(&mut self, locals: impl IntoIterator<Item = LocalId>) {
        self.is_erroneous |= locals.into_iter().any(|local| self.body.local(local).ty.is_erroneous());
    }
}

impl Visitor<'_> for Finder<'_> {
    fn statement(&mut self, statement: &Stmt) {
        self.enclose(statement.span, |finder| {
            match &statement.kind {
                StmtKind::Error => finder.is_erroneous = true,
                StmtKind::Locals(declarators) => finder.locals(declarators.iter().map(|declarator| declarator.local)),
                StmtKind::ForEach { variable, element, .. } => {
                    finder.is_erroneous |= element.is_erroneous();
                    finder.locals([*variable]);
                }
                StmtKind::Try(attempt) => {
                    finder.locals(attempt.resources.iter().filter_map(|resource| resource.local));
                    finder.is_erroneous |=
                        attempt.catches.iter().flat_map(|catch| &catch.types).any(|(ty, _)| ty.is_erroneous());
                }
                _ => {}
            }
            visit::walk_statement(finder, statement);
        });
        // As with any other class, mistakes in a local one's declarations stop nothing.
        if matches!(statement.kind, StmtKind::Class(_)) {
            self.problems.0.remove(&statement.span);
        }
    }

    fn expression(&mut self, expression: &Expr) {
        self.is_erroneous |= matches!(expression.kind, ExprKind::Error) || expression.ty.is_erroneous();
        visit::walk_expression(self, expression);
    }

    fn pattern(&mut self, pattern: &Pattern) {
        self.is_erroneous |= pattern.ty.is_erroneous();
        visit::walk_pattern(self, pattern);
    }

    fn lambda(&mut self, lambda: &Lambda) {
        self.locals(lambda.parameters.iter().copied());
        self.block(&lambda.body);
    }

    fn class(&mut self, class: &ClassDef) {
        class.code.iter().for_each(|code| self.code(code));
        class.member_classes.iter().for_each(|member| self.class(member));
    }
}
