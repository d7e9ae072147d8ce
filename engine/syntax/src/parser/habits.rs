//! Common slips, and habits from other languages. They are only looked for where parsing has already failed.

use darn_text::{Edit, Span};

use super::stream::Parser;
use crate::token::{Token, TokenKind as T};

/// A better account of a failure than what was expected.
pub(super) struct Explanation {
    pub span: Span,
    pub message: String,
    /// What should stand in the span's place.
    pub replacement: Option<&'static str>,
}

pub(super) fn explain(p: &Parser) -> Option<Explanation> {
    misspelt_keyword(p).or_else(|| foreign_operator(p)).or_else(|| misplaced_punctuation(p))
}

fn is_written(p: &Parser, span: Span, meant: &'static str) -> Explanation {
    Explanation {
        span,
        message: format!("In Java, `{}` is written `{meant}`.", p.source(span)),
        replacement: Some(meant),
    }
}

fn misspelt_keyword(p: &Parser) -> Option<Explanation> {
    const KEYWORDS: &[&str] = &[
        "if", "else", "for", "while", "do", "switch", "case", "try", "catch", "return", "new", "public", "private",
        "static", "import",
    ];
    let meant = |token: &Token| match (token.kind, p.source(token.span)) {
        (T::Const, _) => Some("final"),
        (T::Ident, "elseif" | "elsif" | "elif") => Some("else if"),
        (T::Ident, "foreach") => Some("for"),
        (T::Ident, word) if word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase) => {
            KEYWORDS.iter().copied().find(|keyword| keyword.eq_ignore_ascii_case(word))
        }
        _ => None,
    };
    p.line_so_far().iter().find_map(|token| Some(is_written(p, token.span, meant(token)?)))
}

fn foreign_operator(p: &Parser) -> Option<Explanation> {
    let (previous, here) = (p.previous(), p.span());
    let pair = previous.span.to(here);
    let (span, meant) = match (p.source(pair), p.source(here)) {
        ("=<", _) => (pair, "<="),
        ("<>" | "!==", _) => (pair, "!="),
        ("===", _) => (pair, "=="),
        ("**", _) => return advice(pair, "Java has no operator for powers. Use `Math.pow(base, exponent)`."),
        (_, "and") => (here, "&&"),
        (_, "or") => (here, "||"),
        (_, "in") => (here, ":"),
        (_, "extend") => (here, "extends"),
        (_, "implement") => (here, "implements"),
        (_, "throw") if previous.kind == T::RParen && !p.token(0).starts_line => (here, "throws"),
        _ => return None,
    };
    Some(is_written(p, span, meant))
}

fn advice(span: Span, message: &str) -> Option<Explanation> {
    Some(Explanation { span, message: message.into(), replacement: None })
}

fn misplaced_punctuation(p: &Parser) -> Option<Explanation> {
    let (here, line) = (p.span(), p.line_so_far());
    let has = |kinds: &[T]| {
        line.windows(kinds.len()).any(|tokens| tokens.iter().map(|token| token.kind).eq(kinds.iter().copied()))
    };
    let count = |kind| line.iter().filter(|token| token.kind == kind).count();
    let replace =
        |message: &str, replacement| Some(Explanation { replacement: Some(replacement), ..advice(here, message)? });
    match (p.previous().kind, p.kind()) {
        (T::If | T::While | T::Switch, _) => {
            advice(p.previous().span, "This needs a condition or a value in parentheses after it.")
        }
        (T::RParen, T::AmpAmp | T::BarBar) => advice(here, "The whole condition goes inside one pair of parentheses."),
        (T::RParen, T::LBrace) if has(&[T::Else, T::LParen]) => {
            let keyword = line.iter().rfind(|token| token.kind == T::Else)?.span;
            let message = "`else` takes no condition. For another test, write `else if`.".into();
            Some(Explanation { span: keyword, message, replacement: Some("else if") })
        }
        (T::Eq, T::LBracket) => advice(here, "An array's elements go in braces, as in `{1, 2, 3}`."),
        (_, T::Semicolon) if p.nth(1) == T::RParen && has(&[T::For]) => {
            replace("A `for` has two semicolons, and none at the end.", "")
        }
        (T::RParen, T::RParen) if count(T::RParen) > count(T::LParen) => {
            replace("This `)` has no `(` to match it.", "")
        }
        (T::LParen | T::Comma, kind) if kind.primitive().is_some() && p.nth(1) == T::Ident => {
            advice(here, "A call passes values, without their types.")
        }
        _ => None,
    }
}

impl Explanation {
    /// A title, and the edit.
    pub fn fix(&self, p: &Parser) -> Option<(String, Edit)> {
        let replacement = self.replacement?;
        let title = if replacement.is_empty() {
            format!("Remove the `{}`", p.source(self.span))
        } else {
            format!("Replace with `{replacement}`")
        };
        Some((title, Edit::replace(self.span, replacement)))
    }
}
