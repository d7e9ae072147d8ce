//! A file as tokens and lines, and edits that keep to its layout.

use std::cell::OnceCell;
use std::ops::Range;

use darn_text::{Edit, LineIndex, Span};
use rustc_hash::FxHashMap;

const TAB_WIDTH: usize = 4;

/// How many tokens may stand between a header's `)` and its `{`, as those of a `throws` do.
const LONGEST_CLAUSE: usize = 20;

/// Tokens go by their indices. Beyond the last there are empty ones.
pub struct Text<'t> {
    pub source: &'t str,
    tokens: Vec<Span>,
    lines: LineIndex,
    counts: OnceCell<FxHashMap<String, usize>>,
}

impl<'t> Text<'t> {
    pub fn new(source: &'t str) -> Self {
        let mut tokens = darn_syntax::token_spans(source);
        // The lexer leaves it to the parser to join these.
        tokens.dedup_by(|next, token| {
            let is_one = source.get(token.to(*next).range()) == Some(">=");
            token.end = if is_one { next.end } else { token.end };
            is_one
        });
        Self { source, tokens, lines: LineIndex::new(source), counts: OnceCell::new() }
    }

    pub fn all(&self) -> Range<usize> {
        0..self.tokens.len()
    }

    pub fn span(&self, index: usize) -> Span {
        self.tokens.get(index).copied().unwrap_or(Span::at(self.source.len() as u32))
    }

    /// From the first of some tokens to the last.
    pub fn cover(&self, tokens: Range<usize>) -> Span {
        let first = self.span(tokens.start);
        if tokens.is_empty() { Span::at(first.start) } else { first.to(self.span(tokens.end - 1)) }
    }

    /// The tokens that a span overlaps.
    pub fn within(&self, span: Span) -> Range<usize> {
        self.index(span.start)..self.tokens.partition_point(|token| token.start < span.end)
    }

    /// The token at an offset, or the next.
    pub fn index(&self, offset: u32) -> usize {
        self.tokens.partition_point(|token| token.end <= offset)
    }

    pub fn slice(&self, span: Span) -> &'t str {
        self.source.get(span.range()).unwrap_or_default()
    }

    pub fn at(&self, index: usize) -> &'t str {
        self.slice(self.span(index))
    }

    pub fn before(&self, index: usize) -> &'t str {
        index.checked_sub(1).map_or("", |previous| self.at(previous))
    }

    /// Whether a token is one of some `choices`, which have spaces between them.
    pub fn is(&self, index: usize, choices: &str) -> bool {
        is_among(self.at(index), choices)
    }

    pub fn follows(&self, index: usize, choices: &str) -> bool {
        is_among(self.before(index), choices)
    }

    /// Whether the tokens from here on are those of a `phrase`, which has spaces between them.
    pub fn reads(&self, index: usize, phrase: &str) -> bool {
        phrase.split(' ').zip(index..).all(|(token, index)| self.at(index) == token)
    }

    /// How often a token stands in the file.
    pub fn count(&self, token: &str) -> usize {
        let count_all = || {
            let mut counts = FxHashMap::default();
            self.all().for_each(|index| *counts.entry(self.at(index).to_owned()).or_default() += 1);
            counts
        };
        self.counts.get_or_init(count_all).get(token).copied().unwrap_or(0)
    }

    pub fn is_name(&self, index: usize) -> bool {
        is_word(self.at(index)) && !darn_syntax::is_keyword(self.at(index))
    }

    /// The spaces and comments before a token.
    pub fn gap(&self, index: usize) -> Span {
        Span::new(index.checked_sub(1).map_or(0, |previous| self.span(previous).end), self.span(index).start)
    }

    /// The bracket that closes this one.
    pub fn closer(&self, opener: usize) -> Option<usize> {
        self.balance(opener..self.tokens.len())
    }

    /// The bracket that opens this one.
    pub fn opener(&self, closer: usize) -> Option<usize> {
        self.balance((0..=closer).rev())
    }

    fn balance(&self, indices: impl Iterator<Item = usize>) -> Option<usize> {
        let mut indices = indices.peekable();
        let first = self.at(*indices.peek()?);
        let pair = ["( )", "[ ]", "{ }"].into_iter().find(|pair| is_among(first, pair))?;
        let mut depth = 0;
        indices.filter(|&index| self.is(index, pair)).find(|&index| {
            depth += if self.at(index) == first { 1 } else { -1 };
            depth == 0
        })
    }

    /// A token of the line on which the construct that has this `{` starts.
    pub fn head_of_block(&self, brace: usize) -> usize {
        let line = self.line(brace);
        let closes_header = (line.start..brace).rev().take(LONGEST_CLAUSE).find(|&index| self.at(index) == ")");
        closes_header.and_then(|closer| self.opener(closer)).unwrap_or(brace)
    }

    // Lines.

    /// The tokens on the same line as this one.
    pub fn line(&self, index: usize) -> Range<usize> {
        let offset = self.span(index).start;
        let line = self.lines.line_span(self.lines.line(offset)).unwrap_or_default();
        let starting_before = |offset| self.tokens.partition_point(|token| token.start < offset);
        starting_before(line.start)..starting_before(line.end)
    }

    /// The line that holds an offset, without its end.
    pub fn line_span(&self, offset: u32) -> Span {
        let line = self.lines.line_span(self.lines.line(offset)).unwrap_or_default();
        Span::new(line.start, line.start + self.slice(line).trim_end_matches(['\r', '\n']).len() as u32)
    }

    pub fn starts_line(&self, index: usize) -> bool {
        index == 0 || index >= self.tokens.len() || self.slice(self.gap(index)).contains(['\r', '\n'])
    }

    pub fn indentation(&self, index: usize) -> &'t str {
        let line = self.slice(self.line_span(self.span(index).start));
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// How far the token's line is indented.
    pub fn column(&self, index: usize) -> usize {
        self.indentation(index).chars().map(|c| if c == '\t' { TAB_WIDTH } else { 1 }).sum()
    }

    pub fn line_end(&self) -> &'static str {
        if self.source.contains("\r\n") { "\r\n" } else { "\n" }
    }

    // Edits.

    /// Puts a token before this one, spaced as people space it.
    pub fn insert(&self, index: usize, token: &str) -> Edit {
        let gap = self.gap(index);
        let is_plain_gap = self.slice(gap).trim_matches(' ').is_empty();
        let needs_space = gap.is_empty() && !self.is(index, ") ] ; ,");
        let ends_label = token == ":" && (index.saturating_sub(3)..index).any(|index| self.is(index, "case default"));
        match token {
            "," | ";" if needs_space => Edit::insert(gap.start, format!("{token} ")),
            "." if is_plain_gap => Edit::replace(gap, token),
            "(" | "[" | "<" if is_plain_gap && index > 0 && self.is_name(index - 1) => Edit::replace(gap, token),
            "(" | "[" | "<" => Edit::insert(gap.end, token),
            "{" if self.follows(index, "= , {") && is_plain_gap => Edit::insert(gap.end, token),
            "," | ";" | "." | ")" | "]" | "}" | ">" | "()" | "[]" => Edit::insert(gap.start, token),
            _ if ends_label => Edit::insert(gap.start, token),
            _ if self.follows(index, "( [") && self.is(index, ") ]") => Edit::insert(gap.end, token),
            _ if is_word(token) && self.follows(index, "( [ ; { }") => Edit::insert(gap.end, format!("{token} ")),
            _ => Edit::insert(gap.start, format!(" {token}{}", if needs_space { " " } else { "" })),
        }
    }

    /// Takes a span out with the spaces that it leaves over, and with its line if nothing else is there.
    pub fn remove(&self, span: Span) -> Edit {
        let (first, last) = (self.line_span(span.start), self.line_span(span.end));
        let (before, after) =
            (self.slice(Span::new(first.start, span.start)), self.slice(Span::new(span.end, last.end)));
        let spaces_before = (before.len() - before.trim_end().len()) as u32;
        let spaces_after = (after.len() - after.trim_start().len()) as u32;
        let removed = if before.trim().is_empty() && after.trim().is_empty() {
            first.to(self.lines.line_span(self.lines.line(span.end)).unwrap_or(span))
        } else if after.trim().is_empty() || after.starts_with([')', ']', ';', ',']) {
            Span::new(span.start - spaces_before, span.end)
        } else if spaces_before > 0 || before.is_empty() || before.ends_with(['(', '[']) {
            Span::new(span.start, span.end + spaces_after)
        } else {
            span
        };
        let joins_words = removed == span && before.ends_with(char::is_alphanumeric) && is_word(after);
        Edit::replace(removed, if joins_words { " " } else { "" })
    }

    /// Puts a statement before the one that starts at this token.
    pub fn statement_before(&self, index: usize, statement: &str) -> Edit {
        let separator =
            if self.starts_line(index) { [self.line_end(), self.indentation(index)].concat() } else { " ".into() };
        Edit::insert(self.span(index).start, format!("{statement}{separator}"))
    }

    /// Puts a line after this token and any comment behind it.
    pub fn line_after(&self, index: usize, indentation: &str, line: &str) -> Edit {
        let rest = Span::new(self.span(index).end, self.line_span(self.span(index).end).end);
        let offset = if self.slice(rest).trim_start().starts_with("//") { rest.end } else { rest.start };
        Edit::insert(offset, format!("{}{indentation}{line}", self.line_end()))
    }
}

pub fn is_among(token: &str, choices: &str) -> bool {
    choices.split(' ').any(|choice| choice == token)
}

/// Whether it starts as a name or a keyword does.
pub fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$')
}

pub fn wrap(span: Span, before: &str, after: &str) -> [Edit; 2] {
    [Edit::insert(span.start, before), Edit::insert(span.end, after)]
}
