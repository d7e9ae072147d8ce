//! Seeded changes of one token.

use darn_text::{Edit, Span};
use fastrand::Rng;
use regex::Regex;

const TYPES: &str = "boolean byte short char int long float double void var Object String Integer Long";
const MODIFIERS: &str = "public protected private static final abstract default sealed non-sealed native volatile";
const KEYWORDS: &str = "class interface enum record extends implements super this new return break continue throw \
                        yield if while else case throws instanceof";
const LITERALS: &str = "0 1 300 1L 1.5 1.5f 'c' \"s\" true false null";
const OPERATORS: &str = "+ - * / % = == != < > <= >= && || & | ^ ! ~ << >> ++ -- += -= <<= ? : -> :: . ...";
const PUNCTUATION: &str = "( ) [ ] { } ; , @";
const KINDS: [&str; 6] = [TYPES, MODIFIERS, KEYWORDS, LITERALS, OPERATORS, PUNCTUATION];

/// How far, in tokens, a name is borrowed from, so that it is often in scope.
const NEIGHBOURHOOD: usize = 80;

pub struct Mutator {
    token: Regex,
    random: Rng,
}

impl Mutator {
    pub fn new(seed: u64) -> Self {
        let comment = r"//[^\n]*|/\*(?s:.*?)\*/";
        let quoted = r#""""(?s:\\.|.)*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"#;
        let word = r"\d[\w.]*|[\w$]+";
        let operator = r"->|::|\.\.\.|\+\+|--|&&|\|\||<<=?|[-+*/%&|^!=<>]=|\S";
        let token = Regex::new(&[comment, quoted, word, operator].join("|")).expect("the pattern is valid");
        Self { token, random: Rng::with_seed(seed) }
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.random.usize(..limit)
    }

    /// Mostly replaces a token by another of its kind, which leaves more to decide than syntax. Otherwise deletes it,
    /// or puts another before it.
    pub fn mutate(&mut self, text: &str) -> Option<Edit> {
        let is_comment = |token: &str| token.starts_with("//") || token.starts_with("/*");
        let tokens: Vec<_> = self.token.find_iter(text).filter(|token| !is_comment(token.as_str())).collect();
        let at = self.random.choice(0..tokens.len())?;
        let (token, span) = (tokens[at].as_str(), Span::new(tokens[at].start() as u32, tokens[at].end() as u32));
        let is_literal = token.starts_with(|first: char| first.is_ascii_digit() || "\"'".contains(first));
        let kind = if is_literal { Some(LITERALS) } else { kind_of(token) };
        // Punctuation is half of all tokens, and changing it nearly always breaks the syntax.
        if (kind == Some(PUNCTUATION) || token == ".") && self.below(8) > 0 {
            return None;
        }
        let nearby = &tokens[at.saturating_sub(NEIGHBOURHOOD)..tokens.len().min(at + NEIGHBOURHOOD)];
        let is_name = |it: &&str| it.starts_with(char::is_alphabetic) && kind_of(it).is_none();
        let is_alike = |it: &&str| it.starts_with(char::is_uppercase) == token.starts_with(char::is_uppercase);
        let names: Vec<&str> = nearby.iter().map(|it| it.as_str()).filter(is_name).filter(is_alike).collect();
        let any_kind = KINDS[self.below(KINDS.len())];
        let (span, replacement) = match (self.below(10), kind) {
            (0, _) => (span, ""),
            (1, _) => (Span::at(span.start), self.word_of(any_kind)?),
            (2, _) => (span, self.word_of(any_kind)?),
            (3, _) | (_, None) => (span, self.random.choice(names)?),
            (_, Some(kind)) => (span, self.word_of(kind)?),
        };
        (replacement != token).then(|| Edit::replace(span, format!(" {replacement} ")))
    }

    fn word_of(&mut self, kind: &'static str) -> Option<&'static str> {
        self.random.choice(kind.split_whitespace().collect::<Vec<_>>())
    }
}

fn kind_of(token: &str) -> Option<&'static str> {
    KINDS.into_iter().find(|kind| kind.split_whitespace().any(|word| word == token))
}
