//! Candidates for an error of syntax. They work on tokens, since the tree is not to be trusted there.

mod braces;
pub mod comments;
pub mod declarations;
mod python;
mod quotes;
pub mod statements;
mod tokens;
mod words;

use std::ops::Range;

use darn_text::Diagnostic;

use crate::candidate::Candidates;
use crate::text::Text;

pub const COMPARING: &str = "`=` assigns a value; comparing takes `==`.";

/// How many tokens from an error the mistake may be.
const REACH: usize = 40;

/// What a token edit costs more where the code parses without it.
const PARSED_ALREADY: u32 = 90;

/// The first of the `errors` is the one to mend.
pub fn propose(text: &Text, errors: &[Diagnostic], out: &mut Candidates) {
    let Some(error) = errors.first() else { return };
    let at = text.index(error.span.start);
    let near = near(text, at);
    braces::propose(text, at, out);
    if error.message.contains("inside another method") {
        braces::unnest_method(text, at, out);
    }
    comments::propose(text, error, out);
    quotes::propose(text, at, out);
    if !is_about_braces(error) {
        tokens::propose(text, at, near.clone(), out);
    }
    for index in near {
        words::propose(text, index, out);
        words::omitted(text, index, out);
        declarations::propose(text, index, out);
        statements::propose(text, index, out);
        python::propose(text, index, out);
    }
}

/// Some slips happen to parse, as `retrun x;` does. Only a misspelling is then sure.
pub fn propose_for_parsed(text: &Text, at: usize, out: &mut Candidates) {
    (at.saturating_sub(2)..=at).for_each(|index| words::propose(text, index, out));
    if text.at(at) == "cout" {
        statements::stream(text, at, out);
    }
    let first = out.list.len();
    tokens::propose(text, at, at.saturating_sub(1)..text.all().end.min(at + 2), out);
    out.list[first..].iter_mut().for_each(|candidate| candidate.guess().cost += PARSED_ALREADY);
}

/// The tokens of the line with an error, and those of the line before if that has not ended its statement.
pub fn near(text: &Text, at: usize) -> Range<usize> {
    let line = text.line(at);
    let previous = line.start.saturating_sub(1);
    let start = if text.is(previous, "; { }") { previous } else { text.line(previous).start };
    start.max(at.saturating_sub(REACH))..line.end.min(at + REACH)
}

pub fn is_about_braces(error: &Diagnostic) -> bool {
    error.fix.as_ref().is_some_and(|fix| fix.title.ends_with("`{`") || fix.title.ends_with("`}`"))
}

pub fn missing(token: &str) -> String {
    match token {
        "()" => "A call's parentheses were missing.".into(),
        _ => format!("{} was missing.", subject(token)),
    }
}

pub fn surplus(token: &str) -> String {
    format!("{} did not belong.", subject(token))
}

fn subject(token: &str) -> String {
    match token {
        ";" => "A semicolon".into(),
        "," => "A comma".into(),
        "." => "A dot".into(),
        ":" => "A colon".into(),
        "\"" | "'" => "A quote".into(),
        _ if crate::text::is_word(token) => format!("`{token}`"),
        _ => format!("A `{token}`"),
    }
}
