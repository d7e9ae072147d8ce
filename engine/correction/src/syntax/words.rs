//! Misspelt keywords, and words and signs from other languages.

use darn_text::{Edit, Span};

use crate::candidate::Candidates;
use crate::spelling;
use crate::text::{Text, is_word};

const KEYWORDS: &str = "abstract boolean break case catch char class continue default do double else enum extends false \
    final finally float for if implements import instanceof int interface long new null package private protected \
    public return static super switch this throw throws true try void while";

/// Tokens with spaces between them, and what Java has for them.
const PHRASES: &[(&str, &str)] = &[
    ("and", "&&"),
    ("AND", "&&"),
    ("or", "||"),
    ("OR", "||"),
    ("not", "!"),
    ("is", "=="),
    ("is not", "!="),
    ("mod", "%"),
    ("of", ":"),
    ("= !", "!="),
    ("= >", ">="),
    ("= >", "->"),
    (": =", "="),
    ("&& &", "&&"),
    ("|| |", "||"),
    ("brake", "break"),
    ("raise", "throw"),
    ("except", "catch"),
    ("self", "this"),
    ("nullptr", "null"),
    ("undefined", "null"),
    ("long long", "long"),
    ("long int", "long"),
    ("unsigned int", "int"),
    ("integer", "int"),
    ("def", "void"),
    ("function", "void"),
    ("for each", "for"),
    ("console . log", "System.out.println"),
    ("Console . WriteLine", "System.out.println"),
    ("Console . Write", "System.out.print"),
    ("print . ln", "println"),
    ("System . println", "System.out.println"),
    ("System . print", "System.out.print"),
    ("out . println", "System.out.println"),
    ("INT_MAX", "Integer.MAX_VALUE"),
    ("INT_MIN", "Integer.MIN_VALUE"),
    ("PI", "Math.PI"),
];

const PHRASE_COST: u32 = 50;

const LONGEST_WORD: usize = 60;

pub fn propose(text: &Text, index: usize, out: &mut Candidates) {
    for (phrase, meant) in PHRASES.iter().filter(|(phrase, _)| text.reads(index, phrase)) {
        let end = index + phrase.split(' ').count();
        let span = text.cover(index..end);
        let replaced = if *meant == "!" { Span::new(span.start, text.span(end).start) } else { span };
        let sentence = format!("In Java, `{}` is written `{meant}`.", text.slice(span));
        // Python's `not` binds loosely, and `!` tightly.
        out.add(PHRASE_COST, sentence, [Edit::replace(replaced, *meant)])
            .guess_if(*meant == "!" && !is_lone(text, end));
    }
    if !text.is_name(index) {
        return;
    }
    let (word, span) = (text.at(index), text.span(index));
    split(text, index, out);
    for keyword in KEYWORDS.split_whitespace() {
        let is_swapped = keyword.len() == 2 && word.chars().rev().eq(keyword.chars());
        let cost = spelling::slip(word, keyword).filter(|&cost| cost < spelling::DOUBTFUL);
        if let Some(cost) = cost.or(is_swapped.then_some(70)) {
            out.add(cost, spelling::sentence(word, keyword), [Edit::replace(span, keyword)]);
        }
        if word.strip_prefix(keyword).is_some_and(|rest| is_word(rest) || rest.parse::<u32>().is_ok()) {
            let space = Edit::insert(span.start + keyword.len() as u32, " ");
            out.add(80, format!("A space was missing after `{keyword}`."), [space]);
        }
    }
}

/// Whether no comparison follows on the line.
fn is_lone(text: &Text, operand: usize) -> bool {
    !(operand..text.line(operand).end).any(|index| text.is(index, "== != < > <= >="))
}

/// Two words that have run together, since the sign between them is missing.
fn split(text: &Text, index: usize, out: &mut Candidates) {
    let word = text.at(index);
    let is_known = |part: &str| part.parse::<u32>().is_ok() || text.count(part) > 0;
    if word.len() > LONGEST_WORD || text.count(word) > 1 {
        return;
    }
    for (place, _) in word.char_indices().skip(1) {
        let (first, second) = word.split_at(place);
        let cost = match (is_known(first) || darn_syntax::is_keyword(first), is_known(second)) {
            (true, true) => 50,
            (false, false) => continue,
            _ => 75,
        };
        for sign in ["(", "[", "."] {
            out.add(cost, super::missing(sign), [Edit::insert(text.span(index).start + place as u32, sign)]);
        }
    }
}

/// A keyword or a type that is left out before a token.
pub fn omitted(text: &Text, index: usize, out: &mut Candidates) {
    let mut add = |word: &str, cost, is_guess| {
        let separator = if text.at(index) == "[" { "" } else { " " };
        let edit = Edit::insert(text.span(index).start, [word, separator].concat());
        out.add(cost, super::missing(word), [edit]).guess_if(is_guess);
    };
    let starts_statement = text.follows(index, "; { } else )");
    if starts_statement && text.at(index) == "(" {
        [("if", 60), ("for", 60), ("switch", 60), ("while", 75)]
            .into_iter()
            .for_each(|(word, cost)| add(word, cost, false));
    }
    if starts_statement && (text.starts_line(index) || text.before(index) == ")") {
        add("return", 75, false);
    }
    let lacks_element = text.at(index) == "[" && !text.follows(index, "] )") && !(index > 0 && text.is_name(index - 1));
    let lists_variables = text.is(index + 1, "= ,") && (index..text.line(index).end).any(|it| text.at(it) == ",");
    if lacks_element || (text.follows(index, "; { } (") && (text.reads(index + 1, "[ ]") || lists_variables)) {
        for (ty, cost) in ["int", "String", "double", "char", "boolean", "long"].into_iter().zip((60..).step_by(8)) {
            add(ty, cost, false);
        }
    }
}
