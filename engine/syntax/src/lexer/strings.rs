//! Character and string literals, and text blocks (JLS 3.10.4 to 3.10.7).

use darn_text::{Diagnostic, Edit, Span};

use super::cursor::CodePoint;
use super::{Lexeme, Lexer};
use crate::ast::Literal;

/// One line of a text block. Escapes take no part in the stripping of white space.
#[derive(Default)]
struct Line {
    units: Vec<u16>,
    leading_space: usize,
    /// The length without trailing white space; 0 for a blank line.
    content_end: usize,
    is_continued: bool,
}

impl Lexer<'_> {
    pub(super) fn string(&mut self) -> Lexeme {
        match self.quoted(|c| c == '"') {
            Some((units, _)) => self.literal(Literal::String(units.into())),
            None => self.error(self.span(), "This string has no closing `\"` on its line."),
        }
    }

    pub(super) fn character(&mut self) -> Lexeme {
        let quoted = self.quoted(|c| c == '\'');
        let span = self.span();
        match quoted {
            Some((units, _)) if units.len() == 1 => self.literal(Literal::Char(units[0])),
            Some((units, _)) if units.is_empty() => {
                self.error(span, "A char must hold one character. An empty string is written `\"\"`.")
            }
            Some((_, closing)) => {
                let message = "Single quotes hold one char. Longer text goes in double quotes.";
                let edits = [Span::new(span.start, span.start + 1), closing].map(|quote| Edit::replace(quote, "\""));
                self.report(Diagnostic::error(self.file, span, message).with_fix("Use double quotes", edits.into()))
            }
            None => self.error(span, "This char has no closing `'`."),
        }
    }

    pub(super) fn curly_quoted(&mut self, opening: char) -> Lexeme {
        let (straight, closers) = if matches!(opening, '‘' | '’') { ("'", "'‘’") } else { ("\"", "\"“”") };
        let mut edits = vec![Edit::replace(self.span(), straight)];
        edits.extend(self.quoted(|c| closers.contains(c)).map(|(_, closing)| Edit::replace(closing, straight)));
        let message = format!(
            "`{opening}` is a curly quote, which often comes with pasted text. Java needs straight quotes: `{straight}`."
        );
        self.report(Diagnostic::error(self.file, self.span(), message).with_fix("Use straight quotes", edits))
    }

    /// The text up to a closing quote on this line, and that quote's span.
    fn quoted(&mut self, closes: impl Fn(char) -> bool) -> Option<(Vec<u16>, Span)> {
        let mut units = Vec::new();
        loop {
            let start = self.cursor.offset();
            let next = self.cursor.peek().filter(|c| !matches!(c, '\n' | '\r'))?;
            let code_point = self.cursor.next_code_point()?;
            match next {
                _ if closes(next) => return Some((units, Span::new(start, self.cursor.offset()))),
                '\\' => units.push(self.escape(start)),
                _ => push_utf16(&mut units, code_point),
            }
        }
    }

    /// What follows the backslash at `start`.
    fn escape(&mut self, start: u32) -> u16 {
        let escaped = match self.cursor.eat_if(|c| !matches!(c, '\n' | '\r')) {
            Some('b') => '\x08',
            Some('s') => ' ',
            Some('t') => '\t',
            Some('n') => '\n',
            Some('f') => '\x0c',
            Some('r') => '\r',
            Some(c @ ('"' | '\'' | '\\')) => c,
            Some(first @ '0'..='7') => {
                let more = (0..if first <= '3' { 2 } else { 1 }).map_while(|_| self.cursor.eat_if(|c| c.is_digit(8)));
                return std::iter::once(first)
                    .chain(more)
                    .fold(0, |value, digit| value * 8 + (digit as u16 - '0' as u16));
            }
            _ => {
                let span = Span::new(start, self.cursor.offset());
                let message =
                    format!("`{}` is not an escape sequence. A backslash is written `\\\\`.", &self.text[span.range()]);
                self.report(
                    Diagnostic::error(self.file, span, message)
                        .with_fix("Double the backslash", vec![Edit::insert(start, "\\")]),
                );
                '\\'
            }
        };
        escaped as u16
    }

    fn eat_line_end(&mut self) -> bool {
        self.cursor.eat('\r') | self.cursor.eat('\n')
    }

    pub(super) fn text_block(&mut self) -> Lexeme {
        let opening = self.span();
        while self.cursor.eat_if(|c| matches!(c, ' ' | '\t' | '\x0c')).is_some() {}
        let opens_well = self.eat_line_end();
        let mut lines = Vec::new();
        let mut line = Line::default();
        while !self.cursor.eat_all("\"\"\"") {
            if self.eat_line_end() {
                lines.push(std::mem::take(&mut line));
                continue;
            }
            let start = self.cursor.offset();
            let Some(code_point) = self.cursor.next_code_point() else {
                self.out.is_cut_short = true;
                return self.error(opening, "This text block never ends. Close it with `\"\"\"`.");
            };
            if code_point != '\\' as CodePoint {
                push_utf16(&mut line.units, code_point);
            } else if matches!(self.cursor.peek(), Some('\n' | '\r')) {
                line.is_continued = true;
            } else {
                line.units.push(self.escape(start));
            }
            if !is_java_whitespace(code_point) {
                line.content_end = line.units.len();
            } else if line.content_end == 0 {
                line.leading_space += 1;
            }
        }
        if !opens_well {
            return self.error(opening, "A text block's text starts on the line after the opening `\"\"\"`.");
        }
        self.literal(Literal::String(strip_indentation(&lines, &line).into()))
    }
}

fn strip_indentation(lines: &[Line], last: &Line) -> Vec<u16> {
    let significant = lines.iter().filter(|line| line.content_end > 0 || line.is_continued);
    let indentation = significant.map(|line| line.leading_space).fold(last.leading_space, usize::min);
    let mut units = Vec::new();
    for line in lines.iter().chain([last]) {
        units.extend(line.units.get(indentation..line.content_end).unwrap_or_default());
        if !line.is_continued {
            units.push(b'\n'.into());
        }
    }
    units.pop();
    units
}

fn is_java_whitespace(code_point: CodePoint) -> bool {
    char::from_u32(code_point).is_some_and(|c| {
        matches!(c, '\x1c'..='\x1f')
            || (c.is_whitespace() && !matches!(c, '\u{85}' | '\u{a0}' | '\u{2007}' | '\u{202f}'))
    })
}

fn push_utf16(units: &mut Vec<u16>, code_point: CodePoint) {
    match char::from_u32(code_point) {
        Some(c) => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
        None => units.push(code_point as u16),
    }
}
