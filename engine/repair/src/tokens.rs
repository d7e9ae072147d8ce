//! A change to a source, seen as tokens.

use std::ops::Range;

use darn_text::Span;
use similar::{Algorithm, DiffTag};

/// A comparison of long stretches would take time by the square of their tokens.
const MOST_COMPARED: usize = 2000;

pub struct Tokens<'t> {
    pub words: Vec<&'t str>,
    pub spans: Vec<Span>,
}

/// Tokens that have been replaced by others, by their indices. One of the two may be empty.
#[derive(Clone)]
pub struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

impl<'t> Tokens<'t> {
    pub fn of(text: &'t str) -> Self {
        let mut spans = darn_syntax::token_spans(text);
        // The lexer leaves `>=` and `>>` in pieces, since they may close type arguments.
        spans.dedup_by(|next, span| {
            let is_joined = span.end == next.start
                && text[span.range()].ends_with('>')
                && text[span.range()].starts_with('>')
                && matches!(&text[next.range()], ">" | "=");
            span.end = if is_joined { next.end } else { span.end };
            is_joined
        });
        Self { words: spans.iter().map(|span| &text[span.range()]).collect(), spans }
    }

    /// Empty outside the text.
    pub fn at(&self, index: Option<usize>) -> &'t str {
        index.and_then(|index| self.words.get(index)).unwrap_or(&"")
    }

    pub fn hunks(&self, new: &Tokens) -> Vec<Hunk> {
        let (old, new) = (&self.words, &new.words);
        let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
        let whole = Hunk { old: start..old.len() - end, new: start..new.len() - end };
        if whole.old.len().min(whole.new.len()) > MOST_COMPARED {
            return vec![whole];
        }
        let operations = similar::capture_diff(Algorithm::Myers, old, whole.old, new, whole.new);
        let changes = operations.iter().map(|it| it.as_tag_tuple()).filter(|(tag, ..)| *tag != DiffTag::Equal);
        changes.map(|(_, old, new)| Hunk { old, new }).collect()
    }
}

pub fn is_number(token: &str) -> bool {
    token.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit())
}

pub fn is_string(token: &str) -> bool {
    token.starts_with('"')
}

pub fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$')
}
