//! Where mistakes are collected.

use darn_text::{Diagnostic, Edit, FileId, Span};
use rustc_hash::FxHashSet;

use crate::{Program, Type, check};

pub(crate) const UNKNOWN_CLASS: &str = "Cannot find a class named";
pub(crate) const UNKNOWN_VARIABLE: &str = "Cannot find a variable named";
pub(crate) const UNKNOWN_METHOD: &str = "Cannot find a method named";
pub(crate) const UNKNOWN_FIELD: &str = "has no field named";
pub(crate) const UNKNOWN_MEMBER_METHOD: &str = "has no method named";
pub(crate) const MISSING_LIBRARY: &str = "This import needs";

/// The mistakes found in one part of a file.
#[derive(Clone, Debug)]
pub(crate) struct Findings {
    pub file: FileId,
    pub diagnostics: Vec<Diagnostic>,
    /// Parameterised types whose arguments have yet to be held to their bounds, which may not be known so early.
    pub parameterized: Vec<(Type, Span)>,
}

impl Findings {
    pub fn new(file: FileId) -> Self {
        Self { file, diagnostics: Vec::new(), parameterized: Vec::new() }
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::error(self.file, span, message));
    }

    /// Gives the latest mistake its likely cure.
    pub fn fix(&mut self, title: impl Into<String>, edits: Vec<Edit>) {
        if let Some(latest) = self.diagnostics.pop() {
            self.diagnostics.push(latest.with_fix(title, edits));
        }
    }

    /// Reports a name that means nothing, offering the `similar` one in its place.
    pub fn misspelt(&mut self, span: Span, message: String, similar: Option<impl AsRef<str>>) {
        let Some(similar) = similar.as_ref().map(AsRef::as_ref) else { return self.error(span, message) };
        self.error(span, format!("{message} Did you mean `{similar}`?"));
        self.fix(format!("Change to {similar}"), vec![Edit::replace(span, similar)]);
    }

    pub fn append(&mut self, mut other: Self) {
        self.diagnostics.append(&mut other.diagnostics);
        self.parameterized.append(&mut other.parameterized);
    }

    /// In order of position, with one message for each span.
    pub fn finish(mut self, program: &Program) -> Vec<Diagnostic> {
        for (ty, span) in std::mem::take(&mut self.parameterized) {
            if let Some(message) = check::bound_violation(program, &ty) {
                self.error(span, message);
            }
        }
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        self.diagnostics.dedup_by_key(|diagnostic| diagnostic.span);
        self.diagnostics
    }
}

/// Keeps only the first message about each missing library, and about each unknown name in a file.
///
/// Units are attributed alone, so each reports what it meets. Apply this to what is shown, in order of position.
pub fn drop_repeats(diagnostics: &mut Vec<Diagnostic>) {
    let unknown = [UNKNOWN_CLASS, UNKNOWN_VARIABLE, UNKNOWN_METHOD, UNKNOWN_FIELD, UNKNOWN_MEMBER_METHOD];
    let mut seen = FxHashSet::default();
    diagnostics.retain(|Diagnostic { file, message, .. }| match message {
        _ if message.starts_with(MISSING_LIBRARY) => seen.insert((None, message.clone())),
        _ if unknown.iter().any(|words| message.contains(words)) => seen.insert((Some(*file), message.clone())),
        _ => true,
    });
}
