//! Text to tokens (JLS chapter 3).

mod cursor;
mod lookalikes;
mod numbers;
mod strings;

use darn_text::{Diagnostic, Edit, FileId, Span};

use crate::ast::{Literal, Name};
use crate::token::{Token, TokenKind};
use cursor::Cursor;
use lookalikes::lookalike;
pub use lookalikes::plain_form;

#[derive(Default)]
pub(crate) struct Lexed {
    /// The last is `End`.
    pub tokens: Vec<Token>,
    pub names: Vec<Name>,
    pub literals: Vec<Literal>,
    pub diagnostics: Vec<Diagnostic>,
    /// Whether an unclosed comment or text block took the rest of the file.
    pub is_cut_short: bool,
}

pub(crate) fn lex(file: FileId, text: &str) -> Lexed {
    let mut lexer =
        Lexer { file, text, cursor: Cursor::new(text), start: 0, odd_spaces: Vec::new(), out: Lexed::default() };
    lexer.cursor.eat('\u{feff}');
    loop {
        let starts_line = lexer.skip_trivia() || lexer.out.tokens.is_empty();
        lexer.start = lexer.cursor.offset();
        let (kind, value) = lexer.token();
        lexer.out.tokens.push(Token { kind, starts_line, value, span: lexer.span() });
        if kind == TokenKind::End {
            lexer.report_odd_spaces();
            return lexer.out;
        }
    }
}

struct Lexer<'a> {
    file: FileId,
    text: &'a str,
    cursor: Cursor<'a>,
    /// Where the current token starts.
    start: u32,
    odd_spaces: Vec<(Span, char)>,
    out: Lexed,
}

/// A token's kind and value.
type Lexeme = (TokenKind, u32);

impl Lexer<'_> {
    fn span(&self) -> Span {
        Span::new(self.start, self.cursor.offset())
    }

    fn error(&mut self, span: Span, message: impl Into<String>) -> Lexeme {
        self.report(Diagnostic::error(self.file, span, message))
    }

    fn report(&mut self, diagnostic: Diagnostic) -> Lexeme {
        let follows_error =
            self.out.tokens.last().is_some_and(|last| last.kind == TokenKind::Error && last.span.end == self.start);
        if !follows_error {
            self.out.diagnostics.push(diagnostic);
        }
        (TokenKind::Error, 0)
    }

    fn literal(&mut self, literal: Literal) -> Lexeme {
        self.out.literals.push(literal);
        (TokenKind::Literal, self.out.literals.len() as u32 - 1)
    }

    /// Skips spaces and comments, and tells whether a line ended.
    fn skip_trivia(&mut self) -> bool {
        let mut line_ended = false;
        loop {
            self.cursor.skip_ascii(|byte| byte == b' ');
            let before = self.cursor;
            match self.cursor.bump() {
                Some('\n' | '\r') => line_ended = true,
                Some(' ' | '\t' | '\x0c') => {}
                Some('\x1a') if self.cursor.peek().is_none() => {}
                Some('/') if self.cursor.eat('/') => loop {
                    self.cursor.skip_ascii(|byte| byte.is_ascii() && !matches!(byte, b'\n' | b'\r' | b'\\'));
                    if self.cursor.eat_if(|c| !matches!(c, '\n' | '\r')).is_none() {
                        break;
                    }
                },
                Some('/') if self.cursor.eat('*') => self.block_comment(before.offset()),
                Some(c) if !c.is_ascii() && (c.is_whitespace() || is_invisible(c)) => {
                    self.odd_spaces.push((Span::new(before.offset(), self.cursor.offset()), c));
                }
                _ => {
                    self.cursor = before;
                    return line_ended;
                }
            }
        }
    }

    fn block_comment(&mut self, start: u32) {
        let opening = Span::new(start, self.cursor.offset());
        loop {
            self.cursor.skip_ascii(|byte| byte.is_ascii() && !matches!(byte, b'*' | b'\\'));
            match self.cursor.bump() {
                Some('*') if self.cursor.eat('/') => return,
                Some(_) => {}
                None => {
                    self.out.is_cut_short = true;
                    self.error(opening, "This comment never ends. Close it with `*/`.");
                    return;
                }
            }
        }
    }

    /// Pasted text has such spaces by the dozen, so they are one mistake with one fix.
    fn report_odd_spaces(&mut self) {
        let Some(&(span, first)) = self.odd_spaces.first() else { return };
        let name = match first {
            '\u{a0}' | '\u{202f}' => "a non-breaking space",
            c if is_invisible(c) => "an invisible character",
            _ => "a typographic space",
        };
        let message = format!(
            "This is {name} (U+{:04X}), which often comes with pasted text. Java needs ordinary spaces.",
            first as u32
        );
        let edits =
            self.odd_spaces.iter().map(|&(span, c)| Edit::replace(span, if is_invisible(c) { "" } else { " " }));
        self.out
            .diagnostics
            .push(Diagnostic::error(self.file, span, message).with_fix("Use ordinary spaces", edits.collect()));
    }

    fn token(&mut self) -> Lexeme {
        let before = self.cursor;
        let Some(c) = self.cursor.bump() else { return (TokenKind::End, 0) };
        match c {
            _ if starts_identifier(c) => self.word(before),
            '0'..='9' => self.number(c),
            '.' if self.cursor.peek().is_some_and(|next| next.is_ascii_digit()) => self.number(c),
            '"' if self.cursor.eat_all("\"\"") => self.text_block(),
            '"' => self.string(),
            '\'' => self.character(),
            '“' | '”' | '„' | '‘' | '’' => self.curly_quoted(c),
            _ => match self.symbol(c) {
                Some(kind) => (kind, 0),
                None => self.stray(c),
            },
        }
    }

    fn word(&mut self, start: Cursor<'_>) -> Lexeme {
        self.cursor.skip_ascii(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        while self.cursor.eat_if(continues_identifier).is_some() {}
        let written = &self.text[self.span().range()];
        let name = if written.is_ascii() && !written.contains('\\') {
            Name::new(written)
        } else {
            let (mut cursor, end) = (start, self.cursor.offset());
            std::iter::from_fn(|| if cursor.offset() < end { cursor.bump() } else { None })
                .filter(|&c| !is_invisible(c))
                .collect()
        };
        if let Some(keyword) = TokenKind::keyword(&name) {
            return (keyword, 0);
        }
        self.out.names.push(name);
        (TokenKind::Ident, self.out.names.len() as u32 - 1)
    }

    fn symbol(&mut self, first: char) -> Option<TokenKind> {
        use TokenKind::*;
        let (single, longer): (TokenKind, &[TokenKind]) = match first {
            '(' => (LParen, &[]),
            ')' => (RParen, &[]),
            '{' => (LBrace, &[]),
            '}' => (RBrace, &[]),
            '[' => (LBracket, &[]),
            ']' => (RBracket, &[]),
            ';' => (Semicolon, &[]),
            ',' => (Comma, &[]),
            '@' => (At, &[]),
            '~' => (Tilde, &[]),
            '?' => (Question, &[Hole]),
            '>' => (Gt, &[]),
            '.' => (Dot, &[Ellipsis]),
            ':' => (Colon, &[ColonColon]),
            '=' => (Eq, &[EqEq]),
            '!' => (Bang, &[BangEq]),
            '<' => (Lt, &[LtLtEq, LtLt, LtEq]),
            '&' => (Amp, &[AmpAmp, AmpEq]),
            '|' => (Bar, &[BarBar, BarEq]),
            '+' => (Plus, &[PlusPlus, PlusEq]),
            '-' => (Minus, &[MinusMinus, MinusEq, Arrow]),
            '*' => (Star, &[StarEq]),
            '/' => (Slash, &[SlashEq]),
            '^' => (Caret, &[CaretEq]),
            '%' => (Percent, &[PercentEq]),
            _ => return None,
        };
        Some(longer.iter().copied().find(|kind| self.cursor.eat_all(&kind.text()[1..])).unwrap_or(single))
    }

    fn stray(&mut self, c: char) -> Lexeme {
        let span = self.span();
        let (name, meant) = match lookalike(c) {
            Some(lookalike) => lookalike,
            None if c == '#' => return self.error(span, "`#` has no meaning in Java. A comment starts with `//`."),
            None => {
                return self.error(span, format!("The character {c:?} (U+{:04X}) has no meaning in Java.", c as u32));
            }
        };
        let diagnostic = Diagnostic::error(self.file, span, format!("`{c}` is {name}. Java needs `{meant}`."));
        self.report(diagnostic.with_fix(format!("Replace with `{meant}`"), vec![Edit::replace(span, meant)]))
    }
}

fn starts_identifier(c: char) -> bool {
    matches!(c, '_' | '$' | '¢'..='¥' | '\u{20a0}'..='\u{20c0}') || unicode_ident::is_xid_start(c)
}

fn continues_identifier(c: char) -> bool {
    starts_identifier(c) || unicode_ident::is_xid_continue(c) || is_invisible(c)
}

/// Format characters, which Java ignores inside an identifier and refuses elsewhere.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2064}' | '\u{feff}')
}
