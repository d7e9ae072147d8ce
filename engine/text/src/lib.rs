//! Source files, spans, edits, diagnostics and diffs.
//!
//! Offsets are UTF-8 byte offsets into a file's decoded text, whose line ends are as the user saved them.

mod diagnostic;
mod edit;
mod source;
mod span;

pub use diagnostic::{Diagnostic, Fix, Severity};
pub use edit::{Edit, apply_edits};
pub use source::{FileId, LineIndex, SourceFile};
pub use span::Span;
