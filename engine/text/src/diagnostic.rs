use serde::{Deserialize, Serialize};

use crate::{Edit, FileId, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// One mistake, told once, in a learner's words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub file: FileId,
    pub span: Span,
    pub message: String,
    pub fix: Option<Fix>,
    /// Less likely cures than `fix`, the best first.
    pub other_fixes: Vec<Fix>,
}

/// The likely cure for a diagnostic, as edits to the same file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// What a button would say: "Import java.util.List".
    pub title: String,
    pub edits: Vec<Edit>,
}

impl Diagnostic {
    pub fn error(file: FileId, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, file, span, message: message.into(), fix: None, other_fixes: Vec::new() }
    }

    pub fn warning(file: FileId, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(file, span, message) }
    }

    pub fn with_fix(self, title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { fix: Some(Fix { title: title.into(), edits }), ..self }
    }

    /// Adds a fix after those that it has.
    pub fn offer(&mut self, fix: Fix) {
        match self.fix {
            None => self.fix = Some(fix),
            Some(_) => self.other_fixes.push(fix),
        }
    }

    /// The best first.
    pub fn fixes(&self) -> impl Iterator<Item = &Fix> {
        self.fix.iter().chain(&self.other_fixes)
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
