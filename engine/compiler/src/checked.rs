//! Typed bodies that have been through the flow checks.

use std::rc::Rc;

use darn_semantics::tree::{Body, Local, LocalId, Unit};
use darn_semantics::{ClassId, Program};
use darn_text::{Diagnostic, FileId, SourceFile, Span};

use crate::flow::{self, BodyCheck};
use crate::problems::Problems;
use crate::warnings;

pub(crate) struct CheckedBody {
    pub unit: Unit,
    pub tree: Rc<Body>,
    pub diagnostics: Vec<Diagnostic>,
    problems: Problems,
    /// How far its text has moved since it was parsed.
    pub shift: i32,
}

impl CheckedBody {
    pub fn local(&self, id: LocalId) -> &Local {
        self.tree.local(id)
    }

    /// Why the statement or field initialiser with this span cannot be compiled.
    pub fn problem(&self, span: Span) -> Option<&str> {
        self.problems.get(span)
    }

    /// The same body at another place in its file, without its warnings.
    pub fn moved(&self, shift: i32) -> Self {
        Self {
            unit: self.unit,
            tree: self.tree.clone(),
            diagnostics: Vec::new(),
            problems: self.problems.clone(),
            shift,
        }
    }

    pub fn in_file(&self, span: Span) -> Span {
        Span::new(span.start.wrapping_add_signed(self.shift), span.end.wrapping_add_signed(self.shift))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Checker<'a> {
    pub program: &'a Program,
    pub file: FileId,
    pub source: &'a SourceFile,
    pub syntax_errors: &'a [Diagnostic],
    /// Whether to look for classic mistakes too.
    pub warns: bool,
}

impl Checker<'_> {
    /// All bodies of the file, class by class.
    pub fn file(self) -> Vec<CheckedBody> {
        let classes = self.program.classes_in(self.file).iter();
        classes
            .flat_map(|&class| self.class(class, self.program.units(class), |unit| self.program.attribute(unit)))
            .collect()
    }

    /// Some units of one class. Those that construct it (fields, initialisers, constructors) are checked together, so
    /// either all of them are among the units, or none is.
    pub fn class(self, class: ClassId, units: Vec<Unit>, attribute: impl Fn(Unit) -> Body) -> Vec<CheckedBody> {
        let attributed = |unit| {
            let mut tree = attribute(unit);
            let diagnostics = std::mem::take(&mut tree.diagnostics);
            let problems = Problems::find(&tree, self.syntax_errors.iter().chain(&diagnostics));
            CheckedBody { unit, tree: Rc::new(tree), diagnostics, problems, shift: 0 }
        };
        let mut bodies: Vec<CheckedBody> = units.into_iter().map(attributed).collect();
        let subjects: Vec<BodyCheck> = bodies
            .iter()
            .map(|body| BodyCheck::new(self.program, self.file, &self.source.text, &body.tree, &body.problems))
            .collect();
        flow::check_class(self.program, class, &subjects);
        if self.warns {
            subjects.iter().for_each(warnings::check);
        }
        let findings: Vec<Vec<Diagnostic>> = subjects.into_iter().map(BodyCheck::into_findings).collect();
        for (body, found) in bodies.iter_mut().zip(findings) {
            let has_new_errors = found.iter().any(Diagnostic::is_error);
            body.diagnostics.extend(found);
            if has_new_errors {
                body.problems = Problems::find(&body.tree, self.syntax_errors.iter().chain(&body.diagnostics));
            }
        }
        bodies
    }
}
