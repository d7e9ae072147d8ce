//! Python text to a tree with spans, by Ruff's parser.
//!
//! Parsing never fails: what cannot be read is reported, and the rest is kept. No tree is much deeper than
//! [`MAX_DEPTH`], so later passes may recurse freely.

mod outline;

use darn_text::Span;
pub use ruff_python_ast as ast;
use ruff_python_ast::PySourceType;
use ruff_python_ast::token::{Token, TokenKind};
use ruff_text_size::Ranged;

pub use crate::outline::{Definition, DefinitionKind};

/// The most links in chains such as `a + b + c` and `a.b().c()`. Ruff itself limits other nesting.
pub const MAX_DEPTH: usize = 1000;

pub struct Module {
    pub body: Vec<ast::Stmt>,
    /// Comments among them.
    pub tokens: Vec<Token>,
    pub errors: Vec<SyntaxError>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub span: Span,
    pub message: String,
}

pub fn parse(text: &str) -> Module {
    let parsed = ruff_python_parser::parse_unchecked_source(text, PySourceType::Python);
    let tokens = parsed.tokens().to_vec();
    if let Some(token) = too_deep(&tokens) {
        // Even freeing such a tree would recurse through all of it.
        std::mem::forget(parsed);
        let errors = vec![SyntaxError { span: span(token), message: "This expression is too long.".into() }];
        return Module { body: Vec::new(), tokens, errors };
    }
    let errors =
        parsed.errors().iter().map(|it| SyntaxError { span: span(&it.location), message: it.error.to_string() });
    Module { errors: errors.collect(), tokens, body: parsed.into_suite().into_iter().collect() }
}

impl Module {
    /// The tokens that lie wholly in a span.
    pub fn tokens_in(&self, within: Span) -> &[Token] {
        let rest = &self.tokens[self.tokens.partition_point(|token| span(token).start < within.start)..];
        &rest[..rest.partition_point(|token| span(token).end <= within.end)]
    }
}

/// Of any node or token.
pub fn span(node: &impl Ranged) -> Span {
    Span::new(node.start().into(), node.end().into())
}

/// Each operator or bracket since the last comma may add a level to the tree.
fn too_deep(tokens: &[Token]) -> Option<&Token> {
    let (mut depth, mut outer) = (0, Vec::new());
    tokens.iter().find(|token| {
        match token.kind() {
            TokenKind::Newline => (depth, outer) = (0, Vec::new()),
            TokenKind::Comma => depth = outer.last().copied().unwrap_or(0),
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => {
                depth += 1;
                outer.push(depth);
            }
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => depth = outer.pop().unwrap_or(depth),
            kind => depth += usize::from(kind.is_operator()),
        }
        depth > MAX_DEPTH
    })
}
