//! Inserts, deletes, replaces, swaps and joins single tokens.

use std::ops::Range;

use darn_text::Edit;

use super::{missing, surplus};
use crate::candidate::Candidates;
use crate::spelling;
use crate::text::{Text, is_among, is_word};

/// From this cost on, an edit changes what the code says, and is a guess.
const INVENTIVE: u32 = 110;

/// What an edit costs more if it is not where the parser stopped.
const ELSEWHERE: u32 = 15;

const INSERTIONS: &[(&str, u32)] = &[(")", 45), ("]", 50), ("(", 65), ("[", 75), (",", 65), (".", 80)];

/// Tokens, the one that each is written for, and the cost.
const CONFUSIONS: &[(&str, &str, u32)] = &[
    (": , .", ";", 55),
    ("; .", ",", 70),
    (", -> ::", ".", 70),
    (";", ":", 55),
    (", = ->", ":", 70),
    ("] } (", ")", 75),
    ("[ { )", "(", 75),
    (") }", "]", 75),
    ("( {", "[", 75),
    (") ] {", "}", 80),
    ("( [ : }", "{", 80),
    ("== :", "=", 75),
    ("=", "==", 60),
    (",", "+", 90),
    ("+", "+=", 70),
    ("-", "-=", 70),
    ("*", "*=", 70),
    ("/", "/=", 70),
    (", ;", "&&", INVENTIVE),
    ("\\", "/", 60),
];

pub fn propose(text: &Text, at: usize, near: Range<usize>, out: &mut Candidates) {
    for index in near.start..=near.end {
        let first = out.list.len();
        insert(text, index, out);
        if index < near.end {
            delete(text, index, out);
            replace(text, index, out);
            rearrange(text, index, out);
        }
        if index != at && index != at + 1 {
            out.list[first..].iter_mut().for_each(|candidate| candidate.cost += ELSEWHERE);
        }
    }
}

fn ends_value(token: &str) -> bool {
    token.ends_with(|c: char| c.is_alphanumeric() || "_)]\"'".contains(c))
}

fn starts_value(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphanumeric() || "_(\"'".contains(c))
}

fn insert(text: &Text, index: usize, out: &mut Candidates) {
    let (before, after) = (text.before(index), text.at(index));
    let mut add = |token: &str, cost| {
        out.add(cost, missing(token), [text.insert(index, token)]).guess_if(cost >= INVENTIVE);
    };
    INSERTIONS.iter().for_each(|&(token, cost)| add(token, cost));
    // Before a `)`, it would leave a `for` without its step.
    add(
        ";",
        if after == ")" {
            INVENTIVE
        } else if text.starts_line(index) {
            25
        } else {
            60
        },
    );
    if text.line(index.saturating_sub(1)).any(|index| text.is(index, "case default for ?")) {
        add(":", 50);
    }
    if before.starts_with(char::is_uppercase) || is_among(before, "> ] <") {
        add(">", 60);
        add("<", 75);
    }
    if is_among(after, "; ) ,") {
        add("}", 65);
    }
    if is_among(before, "= , { ]") {
        add("{", 75);
    }
    if is_word(before) && is_among(after, "; { ) .") {
        add("()", 60);
    }
    if before == "=" && is_word(after) {
        add("new", 60);
    }
    if text.is_name(index) && text.is(index + 1, "{ extends implements") {
        add("class", 80);
    }
    if is_among(before, "= + - * / < > <= >= == [") && !starts_value(after) {
        add("0", 150);
        add("1", 150);
    }
    if ends_value(before) && (starts_value(after) || after == "{") {
        let is_beside_string = before.ends_with('"') || after.starts_with('"');
        let is_product = before.ends_with(|c: char| c.is_ascii_digit() || c == ')') && text.gap(index).is_empty();
        let is_format = (index.saturating_sub(3)..index).any(|index| text.is(index, "printf format"));
        add("+", if is_beside_string && !is_format { 45 } else { 130 });
        add("*", if is_product { 60 } else { 135 });
        add("=", 85);
        add("->", 80);
        add("<", 125);
        ["-", "==", ">", "&&", "||"].into_iter().for_each(|operator| add(operator, 140));
    }
}

fn delete(text: &Text, index: usize, out: &mut Candidates) {
    let token = text.at(index);
    let is_foreign = token.chars().count() == 1 && !token.starts_with(|c: char| c.is_alphanumeric() || c.is_ascii());
    let cost = match token {
        _ if token == text.before(index) && (is_word(token) || is_among(token, "( ) [ ] { } ; , .")) => 55,
        ")" | ";" => 65,
        "(" | "]" | "[" | "," | "}" => 75,
        "." | ":" | "{" | "@" | "`" | "\\" | "#" | "?" => 85,
        _ if is_foreign => 85,
        "/" if text.starts_line(index + 1) && text.follows(index, "; { }") => 70,
        "+" if text.before(index).ends_with('"') || text.at(index + 1).starts_with('"') => INVENTIVE,
        _ if is_among(token, "public private protected static final void class new var") => 95,
        _ if is_among(token, "int long double float char boolean String") => 100,
        _ if is_among(token, "+ - * / % = == < > <= >= && || & |") => 120,
        "if" if text.before(index) == "else" && text.at(index + 1) == "{" => 55,
        "return" if text.before(index) == "->" => 60,
        _ if text.is_name(index) && !text.is(index + 1, "( .") => 140,
        _ => return,
    };
    out.add(cost, surplus(token), [text.remove(text.span(index))]).guess_if(cost >= INVENTIVE);
    if is_among(token, "( [") && text.closer(index) == Some(index + 1) {
        let pair = text.cover(index..index + 2);
        out.add(85, surplus(text.slice(pair)), [text.remove(pair)]);
    }
}

fn replace(text: &Text, index: usize, out: &mut Candidates) {
    let (token, span) = (text.at(index), text.span(index));
    for &(_, meant, cost) in CONFUSIONS.iter().filter(|(written, ..)| is_among(token, written)) {
        if meant == ";" && !ends_value(text.before(index)) && !text.follows(index, "++ --") {
            continue;
        }
        let needs_space = text.gap(index).is_empty() && (is_among(meant, "+ && {") || (token, meant) == (",", ":"));
        let edit = Edit::replace(span, format!("{}{meant}", if needs_space { " " } else { "" }));
        out.add(cost, spelling::sentence(token, meant), [edit]).guess_if(cost >= INVENTIVE);
    }
    let Some(closer) = text.closer(index).filter(|_| is_among(token, "( [ {")) else { return };
    for (open, close, name) in [("(", ")", "parentheses"), ("[", "]", "square brackets"), ("{", "}", "braces")] {
        let edits = [Edit::replace(span, open), Edit::replace(text.span(closer), close)];
        if open != token {
            out.add(75, format!("`{token} {}` should be {name}, `{open} {close}`.", text.at(closer)), edits);
        }
    }
}

fn rearrange(text: &Text, index: usize, out: &mut Candidates) {
    let (first, second, gap) = (text.at(index), text.at(index + 1), text.gap(index + 1));
    if text.starts_line(index + 1) {
        return;
    }
    let joined = format!("{first}{second}");
    if !gap.is_empty() && is_among(&joined, "<= >= == != ++ -- += -= *= /= %= && || ->") {
        out.add(45, format!("`{joined}` is written without a space."), [Edit::replace(gap, "")]);
    }
    let are_keywords = darn_syntax::is_keyword(first) && darn_syntax::is_keyword(second);
    let are_punctuation = [first, second].iter().all(|token| is_among(token, "; ) ] } , ("));
    let is_late_modifier = is_word(first) && is_among(second, "static final public private");
    if are_keywords || are_punctuation || is_late_modifier {
        let edits = [Edit::replace(text.span(index), second), Edit::replace(text.span(index + 1), first)];
        out.add(70, format!("`{first}` and `{second}` were the wrong way round."), edits);
    }
}
