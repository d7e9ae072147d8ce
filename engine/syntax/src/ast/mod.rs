//! The syntax tree. Nodes are named after the productions of JLS chapter 19.
//!
//! An `Error` node has always been reported, so later passes keep quiet about it.

mod declarations;
mod expressions;
mod node;
mod statements;
mod types;

use darn_text::Span;

pub use declarations::*;
pub use expressions::*;
pub use node::Node;
pub use statements::*;
pub use types::*;

/// An identifier's text, with Unicode escapes resolved. Cloning is cheap.
pub type Name = smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ident {
    /// Empty where the text lacks a name, which has been reported.
    pub name: Name,
    pub span: Span,
}

impl Ident {
    pub fn is_missing(&self) -> bool {
        self.name.is_empty()
    }

    /// Whether this is `_`, which declares an unnamed variable (JLS 6.1).
    pub fn is_unnamed(&self) -> bool {
        self.name == "_"
    }
}

/// One or more identifiers with dots between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QualifiedName {
    pub parts: Vec<Ident>,
    pub span: Span,
}

impl QualifiedName {
    pub fn join(&self, separator: &str) -> String {
        self.parts.iter().map(|part| part.name.as_str()).collect::<Vec<_>>().join(separator)
    }
}
