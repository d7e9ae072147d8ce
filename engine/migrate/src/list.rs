//! Edits to a list with commas, which leave its comments and its layout alone.

use darn_python::ast::token::TokenKind;
use darn_python::span;
use darn_text::{Edit, Span};

use crate::source::Source;

/// An expression with any brackets that are round it inside `bounds`.
pub fn with_brackets(source: &Source, mut inner: Span, bounds: Span) -> Span {
    let code = |from, to| source.tree().tokens_in(Span::new(from, to)).iter().filter(|it| !it.kind().is_trivia());
    while let (Some(left), Some(right)) =
        (code(bounds.start, inner.start).next_back(), code(inner.end, bounds.end).next())
        && (left.kind(), right.kind()) == (TokenKind::Lpar, TokenKind::Rpar)
    {
        inner = span(left).to(span(right));
    }
    inner
}

/// Deletes the items that are not kept. The list ends at `end`.
pub fn prune(source: &Source, items: &[Span], end: u32, is_kept: impl Fn(usize) -> bool) -> Vec<Edit> {
    let tokens = |from| source.tree().tokens_in(Span::new(from, end)).iter();
    let comma =
        |item: Span| tokens(item.end).find(|it| !it.kind().is_trivia()).filter(|it| it.kind() == TokenKind::Comma);
    let last_kept = (0..items.len()).rfind(|&index| is_kept(index));
    let mut edits = Vec::new();
    for (index, &item) in items.iter().enumerate().filter(|&(index, _)| !is_kept(index)) {
        if let (Some(kept), Some(&last)) = (last_kept.filter(|&kept| kept + 1 == index), items.last()) {
            // The end of the list goes in one piece, with the comma before it, unless that would take a comment.
            let tail = Span::new(items[kept].end, last.end);
            let has_comment = tokens(tail.start).any(|token| token.kind() == TokenKind::Comment);
            if !has_comment {
                edits.push(Edit::replace(tail, ""));
                break;
            }
        }
        let stop = comma(item).map_or(item.end, |comma| span(comma).end);
        let between = Span::new(item.end, stop);
        if source.slice(between).contains('#') {
            edits.extend([item, Span::new(stop - 1, stop)].map(|span| Edit::replace(span, "")));
        } else {
            let floor = edits.last().map_or(0, |edit: &Edit| edit.span.end);
            let deleted = with_blanks(source, Span::new(item.start, stop));
            edits.push(Edit::replace(Span::new(deleted.start.max(floor), deleted.end), ""));
        }
    }
    edits
}

/// With the spaces after it, or with its whole line if nothing else is on that.
fn with_blanks(source: &Source, span: Span) -> Span {
    let (before, after) = (source.line_before(span.start), &source.text[span.end as usize..]);
    let rest = after.trim_start_matches([' ', '\t']);
    let end = span.end + (after.len() - rest.len()) as u32;
    let margin = (before.len() - before.trim_end().len()) as u32;
    match ["\r\n", "\n", "\r"].iter().find(|line_end| rest.starts_with(**line_end)) {
        Some(line_end) if before.trim().is_empty() => Span::new(span.start - margin, end + line_end.len() as u32),
        Some(_) => Span::new(span.start - margin, end),
        None => Span::new(span.start, end),
    }
}
