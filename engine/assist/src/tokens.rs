//! A file as tokens, which make sense even where its tree does not.

use darn_text::Span;

pub struct Tokens<'t> {
    pub text: &'t str,
    pub spans: Vec<Span>,
}

impl<'t> Tokens<'t> {
    pub fn of(text: &'t str) -> Self {
        Self { text, spans: darn_syntax::token_spans(text) }
    }

    /// Empty past the end.
    pub fn get(&self, index: usize) -> &'t str {
        self.spans.get(index).map_or("", |span| &self.text[span.range()])
    }

    /// The token `back` places before `index`. Empty before the start.
    pub fn before(&self, index: usize, back: usize) -> &'t str {
        index.checked_sub(back).map_or("", |index| self.get(index))
    }

    /// How many tokens start before `offset`.
    pub fn count_before(&self, offset: u32) -> usize {
        self.spans.partition_point(|span| span.start < offset)
    }

    /// The name or keyword that touches `offset`.
    pub fn word_at(&self, offset: u32) -> Option<usize> {
        let next = self.count_before(offset);
        let touches = |&index: &usize| is_word(self.get(index)) && self.spans[index].contains(Span::at(offset));
        next.checked_sub(1).into_iter().chain([next]).find(touches)
    }

    /// The names in `a.b.` before a token, and the index of the first.
    pub fn qualifiers(&self, mut index: usize) -> (Vec<&'t str>, usize) {
        let mut names = Vec::new();
        while self.before(index, 1) == "." && is_word(self.before(index, 2)) {
            index -= 2;
            names.push(self.get(index));
        }
        names.reverse();
        (names, index)
    }
}

pub fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$')
}
