//! Finds a missing or surplus brace from the indentation, and mends the tokens.
//!
//! A parser alone notices such a mistake at the end of the file, after misreading everything between.

use darn_text::{Diagnostic, Edit, FileId, Span};

use crate::lexer::Lexed;
use crate::token::{Token, TokenKind};

/// Each repair reads all tokens, so a file with more faults than this is left to the parser.
const MAX_REPAIRS: u32 = 8;

pub(crate) fn balance(file: FileId, text: &str, lexed: &mut Lexed) {
    let count = |kind| lexed.tokens.iter().filter(|token| token.kind == kind).count() as i32;
    let unclosed = count(TokenKind::LBrace) - count(TokenKind::RBrace);
    if lexed.is_cut_short || unclosed.unsigned_abs() > MAX_REPAIRS {
        return;
    }
    // An unclosed string may have swallowed the brace.
    let is_explained = lexed
        .tokens
        .iter()
        .any(|token| token.kind == TokenKind::Error && text[token.span.range()].contains(['{', '}']));
    for _ in 0..unclosed.unsigned_abs() {
        let mut layout = Layout { file, text, tokens: &mut lexed.tokens };
        let Some(diagnostic) = (if unclosed > 0 { layout.close_block() } else { layout.open_block() }) else { return };
        if !is_explained {
            lexed.diagnostics.push(diagnostic);
        }
    }
}

struct Layout<'a> {
    file: FileId,
    text: &'a str,
    tokens: &'a mut Vec<Token>,
}

/// An open brace, and the first token of the line on which its construct starts.
#[derive(Clone, Copy)]
struct Block {
    brace: usize,
    head: usize,
}

impl Layout<'_> {
    fn indentation(&self, token: usize) -> &str {
        let before = &self.text[..self.tokens[token].span.start as usize];
        &before[before.trim_end_matches([' ', '\t']).len()..]
    }

    fn column(&self, token: usize) -> usize {
        self.indentation(token).chars().map(|c| if c == '\t' { 4 } else { 1 }).sum()
    }

    /// The first token that starts a line and is `misplaced`, with the innermost block that is open there.
    fn first_misplaced(&self, misplaced: impl Fn(usize, Block) -> bool) -> Option<(usize, Block)> {
        let mut blocks: Vec<Block> = Vec::new();
        let mut parentheses = Vec::new();
        let mut head = 0;
        for (index, token) in self.tokens.iter().enumerate() {
            if token.starts_line || token.kind == TokenKind::End {
                if let Some(&block) = blocks.last().filter(|&&block| misplaced(index, block)) {
                    return Some((index, block));
                }
                if !matches!(token.kind, TokenKind::Throws | TokenKind::Extends | TokenKind::Implements) {
                    head = index;
                }
            }
            match token.kind {
                TokenKind::LParen => parentheses.push(head),
                TokenKind::RParen => head = parentheses.pop().unwrap_or(head),
                TokenKind::LBrace => blocks.push(Block { brace: index, head }),
                TokenKind::RBrace => drop(blocks.pop()),
                _ => {}
            }
        }
        None
    }

    fn insert(&mut self, index: usize, kind: TokenKind) -> u32 {
        let offset = self.tokens[index - 1].span.end;
        self.tokens.insert(index, Token { kind, starts_line: false, value: 0, span: Span::at(offset) });
        offset
    }

    fn close_block(&mut self) -> Option<Diagnostic> {
        let (index, block) = self.first_misplaced(|index, block| match self.tokens[index].kind {
            TokenKind::End => true,
            TokenKind::RBrace | TokenKind::Case | TokenKind::Default => self.column(index) < self.column(block.head),
            _ => {
                self.column(index) <= self.column(block.head) && self.column(block.brace + 1) > self.column(block.head)
            }
        })?;
        let line_end = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let closing = format!("{line_end}{}}}", self.indentation(block.head));
        let offset = self.insert(index, TokenKind::RBrace) as usize;
        let rest_of_line = self.text[offset..].split(['\r', '\n']).next().unwrap_or_default();
        let after_comment = offset + if rest_of_line.trim_start().starts_with("//") { rest_of_line.len() } else { 0 };
        let diagnostic =
            Diagnostic::error(self.file, self.tokens[block.brace].span, "This `{` is never closed: a `}` is missing.");
        Some(diagnostic.with_fix("Add the missing `}`", vec![Edit::insert(after_comment as u32, closing)]))
    }

    fn open_block(&mut self) -> Option<Diagnostic> {
        let is_too_deep = |index: usize, block: Block| {
            self.tokens[index].kind == TokenKind::RBrace && self.column(index) > self.column(block.head)
        };
        let closing = self.first_misplaced(is_too_deep).map(|(index, _)| index).or_else(|| self.first_unmatched())?;
        if let Some(body) = self.unopened_body(closing) {
            let last = self.tokens[body - 1].span;
            let offset = self.insert(body, TokenKind::LBrace);
            let diagnostic = Diagnostic::error(self.file, last, "A `{` is missing after this.");
            return Some(diagnostic.with_fix("Add the missing `{`", vec![Edit::insert(offset, " {")]));
        }
        let span = self.tokens.remove(closing).span;
        let diagnostic = Diagnostic::error(self.file, span, "This `}` has no `{` to match it.");
        Some(diagnostic.with_fix("Remove the `}`", vec![Edit::replace(span, "")]))
    }

    fn first_unmatched(&self) -> Option<usize> {
        let mut depth = 0;
        self.tokens.iter().position(|token| {
            depth += i32::from(token.kind == TokenKind::LBrace) - i32::from(token.kind == TokenKind::RBrace);
            depth < 0
        })
    }

    /// Where the indented lines before a `}` begin, if they follow a header that lacks its `{`.
    fn unopened_body(&self, closing: usize) -> Option<usize> {
        let line_starts = |index: &usize| self.tokens[*index].starts_line;
        let head = (0..closing).rev().filter(line_starts).find(|&index| self.column(index) <= self.column(closing))?;
        let body = (head + 1..=closing).find(line_starts)?;
        let ends_header =
            !matches!(self.tokens[body - 1].kind, TokenKind::Semicolon | TokenKind::LBrace | TokenKind::RBrace);
        (ends_header && self.column(head) == self.column(closing)).then_some(body)
    }
}
