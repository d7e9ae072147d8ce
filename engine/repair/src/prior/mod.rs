//! How often people make each kind of mistake, call each method of the library, and write each [shape](shapes) of code.
//!
//! A kind is an edit with its names and values left out, such as `< => <=` or `=> - 1`. The figures are counted in pairs of
//! bug and fix by [`fit`], and kept in `data/`.

mod fit;
mod shapes;

use std::collections::HashMap;
use std::sync::LazyLock;

use darn_text::LineIndex;

pub use self::fit::{Pair, fit};
pub use self::shapes::strangeness;
use crate::tokens::{Hunk, Tokens, is_number, is_string, is_word};

/// An edit of more tokens is of no kind.
const MOST_TOKENS: usize = 7;
/// In nats: the surprise at an edit of no known kind, and what each of its tokens adds.
const UNKNOWN: f64 = 8.0;
const EACH_TOKEN: f64 = 0.15;
const KEYWORDS: &str = "if else for while do return break continue int long double float char boolean new this null \
    true false static case default length Math";

static KINDS: LazyLock<HashMap<&str, f64>> = LazyLock::new(|| table(include_str!("../../data/mistakes.txt")));
static METHODS: LazyLock<HashMap<&str, f64>> = LazyLock::new(|| table(include_str!("../../data/methods.txt")));

/// Lines of a figure and a name. Others are comments.
pub fn table(text: &str) -> HashMap<&str, f64> {
    let row = |line| str::split_once(line, '\t').and_then(|(figure, name)| Some((name, figure.parse().ok()?)));
    text.lines().filter_map(row).collect()
}

/// In nats, that someone who meant `new` wrote `old`.
pub fn surprise(old: &str, new: &str) -> f64 {
    let of_edit = |edit: &Edit| KINDS.get(&*edit.kind).copied().unwrap_or(UNKNOWN + EACH_TOKEN * edit.tokens as f64);
    edits(old, new).iter().map(of_edit).sum()
}

/// In nats, that a program calls this method of the library. `None` if hardly any does.
pub fn rarity(method: &str) -> Option<f64> {
    METHODS.get(method).copied()
}

/// What has changed on one line.
struct Edit {
    kind: String,
    /// The first token that it replaces, by its kind.
    replaced: Option<String>,
    tokens: usize,
}

fn edits(old_text: &str, new_text: &str) -> Vec<Edit> {
    let (old, new, lines) = (Tokens::of(old_text), Tokens::of(new_text), LineIndex::new(old_text));
    let line = |hunk: &Hunk| old.spans.get(hunk.old.start).map(|span| lines.line(span.start));
    let spelt = |tokens: &Tokens, range: &std::ops::Range<usize>| {
        Vec::from_iter(range.clone().map(|at| abstracted(tokens, at))).join(" ")
    };
    let edit = |hunks: &[Hunk]| {
        let tokens = hunks.iter().map(|hunk| hunk.old.len() + hunk.new.len()).sum();
        let parts =
            hunks.iter().map(|it| format!("{} => {}", spelt(&old, &it.old), spelt(&new, &it.new)).trim().to_owned());
        let kind = if tokens > MOST_TOKENS { String::new() } else { Vec::from_iter(parts).join(" … ") };
        Edit { kind, replaced: hunks[0].old.clone().next().map(|at| abstracted(&old, at).into()), tokens }
    };
    old.hunks(&new).chunk_by(|a, b| line(a) == line(b)).map(edit).collect()
}

fn abstracted<'t>(tokens: &Tokens<'t>, at: usize) -> &'t str {
    match tokens.words[at] {
        token @ ("0" | "1") => token,
        token if is_number(token) && token.contains('.') => "2.5",
        token if is_number(token) => "2",
        token if is_string(token) => "\"…\"",
        token if token.starts_with('\'') => "'…'",
        token if !is_word(token) || KEYWORDS.split_whitespace().any(|keyword| keyword == token) => token,
        _ if tokens.at(Some(at + 1)) == "(" => "f",
        _ => "x",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kind_has_no_names_or_values() {
        let kinds = |old, new| Vec::from_iter(edits(old, new).into_iter().map(|edit| edit.kind));
        assert_eq!(kinds("i < n;\nf(a + b / 2);", "i <= n;\nf((a + b) / 2);"), ["< => <=", "=> ( … => )"]);
        assert_eq!(kinds("y = size;", "y = 17;"), ["x => 2"]);
    }

    #[test]
    fn a_bound_that_is_off_by_one_is_likelier_than_a_constant_for_a_variable() {
        assert!(surprise("i < n", "i <= n") < surprise("i < n", "i < 3"));
        assert!(rarity("nextInt").is_some() && rarity("radix").is_none());
    }
}
