//! The checks that follow the flow of control (JLS chapters 11, 14.22 and 16).
//!
//! They skip statements that are already broken, and assume the best of them, so one mistake gives one message.

mod assignment;
mod exceptions;
mod exhaustiveness;
mod reachability;
mod switches;

use std::cell::RefCell;

use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{Body, ClassDef, Code, Expr, Stmt};
use darn_semantics::{ClassId, Constant, Program};
use darn_text::{Diagnostic, Edit, FileId, Fix, Span};

use crate::problems::Problems;
pub(crate) use assignment::usable_locals;
pub(crate) use switches::{Selector, must_be_exhaustive};

/// One body under examination, and what has been found in it.
pub(crate) struct BodyCheck<'a> {
    pub program: &'a Program,
    file: FileId,
    pub text: &'a str,
    pub body: &'a Body,
    problems: &'a Problems,
    findings: RefCell<Vec<Diagnostic>>,
}

impl<'a> BodyCheck<'a> {
    pub fn new(program: &'a Program, file: FileId, text: &'a str, body: &'a Body, problems: &'a Problems) -> Self {
        Self { program, file, text, body, problems, findings: RefCell::default() }
    }

    pub fn into_findings(self) -> Vec<Diagnostic> {
        self.findings.into_inner()
    }

    pub fn is_broken(&self, statement: &Stmt) -> bool {
        self.problems.get(statement.span).is_some()
    }

    /// Whether no statement is broken, so that what is absent from the tree is absent from the source.
    pub fn is_whole(&self) -> bool {
        self.problems.is_empty()
    }

    /// Visits the code, unless it is a broken field initialiser.
    pub fn walk<'t>(&self, visitor: &mut impl Visitor<'t>, code: &'t Code) {
        if !self.is_broken_field(code) {
            visit::walk_code(visitor, code);
        }
    }

    fn is_broken_field(&self, code: &Code) -> bool {
        matches!(code, Code::Field { span, .. } if self.problems.get(*span).is_some())
    }

    pub fn walk_class<'t>(&self, visitor: &mut impl Visitor<'t>, class: &'t ClassDef) {
        class.code.iter().for_each(|code| self.walk(visitor, code));
        class.member_classes.iter().for_each(|member| visitor.class(member));
    }

    pub fn error(&self, span: Span, message: impl Into<String>) {
        self.findings.borrow_mut().push(Diagnostic::error(self.file, span, message));
    }

    pub fn warning(&self, span: Span, message: impl Into<String>) {
        self.findings.borrow_mut().push(Diagnostic::warning(self.file, span, message));
    }

    /// Gives the latest finding a likely cure, after any that it has.
    pub fn fix(&self, title: impl Into<String>, edits: Vec<Edit>) {
        if let Some(latest) = self.findings.borrow_mut().last_mut() {
            latest.offer(Fix { title: title.into(), edits });
        }
    }

    /// A line end, and the indentation of the line that holds `offset`.
    pub fn new_line_like(&self, offset: u32) -> String {
        let before = self.text.get(..offset as usize).unwrap_or_default();
        let line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        let line_end = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        format!("{line_end}{}", &line[..line.len() - line.trim_start().len()])
    }
}

/// Checks units of one class. If any is a constructor or an initialiser, all such units are there.
pub(crate) fn check_class(program: &Program, class: ClassId, subjects: &[BodyCheck]) {
    assignment::check(program, class, subjects);
    for check in subjects {
        exceptions::check(check, &reachability::check(check));
        switches::check(check);
    }
}

/// The value of a constant condition.
fn truth(condition: &Expr) -> Option<bool> {
    condition.constant.as_ref().map(|constant| *constant != Constant::Int(0))
}

fn closing_brace(block: Span) -> Span {
    Span::new(block.end.saturating_sub(1).max(block.start), block.end)
}
