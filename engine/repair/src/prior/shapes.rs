//! How right code goes on: a model of each token after the two before it, with no values, and no names but methods'.
//!
//! A variable is known by how recently it was last mentioned, so `x = x + 1` has another shape than `x = y + 1`.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use super::{abstracted, table};
use crate::tokens::Tokens;

const ORDER: usize = 3;
/// The last variables that were mentioned, the latest first.
const RECENT: [&str; 3] = ["a", "b", "c"];
/// In nats: what it adds to leave out a token of the context, and the surprise at a token that is in no count.
const BACKOFF: f64 = 1.2;
const UNSEEN: f64 = 8.0;
/// What is rarer may be one author's own.
const FEWEST_PROGRAMS: u32 = 12;

static SHAPES: LazyLock<HashMap<&str, f64>> = LazyLock::new(|| table(include_str!("../../data/shapes.txt")));

/// How much more surprising `new` is than `old`, in nats, and how many more tokens it has.
pub fn strangeness(old: &str, new: &str) -> (f64, f64) {
    let (old, new) = (shape(old), shape(new));
    let start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let changed = |tokens: &[&str]| {
        let last = (tokens.len() - end + ORDER - 1).min(tokens.len());
        (start..last).map(|at| surprise(&tokens[at.saturating_sub(ORDER - 1)..=at])).sum::<f64>()
    };
    (changed(&new) - changed(&old), new.len() as f64 - old.len() as f64)
}

/// At the last of these tokens.
fn surprise(tokens: &[&str]) -> f64 {
    match tokens {
        [] => UNSEEN,
        [_, rest @ ..] => SHAPES.get(&*tokens.join(" ")).copied().unwrap_or_else(|| BACKOFF + surprise(rest)),
    }
}

fn shape(text: &str) -> Vec<&str> {
    let (tokens, mut shape, mut recent) = (Tokens::of(text), Vec::new(), Vec::new());
    for (at, &token) in tokens.words.iter().enumerate() {
        let is_member = tokens.at(at.checked_sub(1)) == ".";
        let is_type = token.starts_with(char::is_uppercase) && token.contains(char::is_lowercase);
        match abstracted(&tokens, at) {
            "{" | "}" | "." => {}
            "x" if is_member => {}
            ")" if shape.last() == Some(&"(") => drop(shape.pop()),
            "f" if is_member => shape.push(token),
            "x" if is_type => shape.push("T"),
            "x" => {
                shape.push(recent.iter().position(|&name| name == token).map_or("x", |age| RECENT[age]));
                recent.retain(|&name| name != token);
                recent.insert(0, token);
                recent.truncate(RECENT.len());
            }
            other => shape.push(other),
        }
    }
    shape
}

/// The probability of each run of tokens that is common, given all of it but its last. Each text has its weight.
pub fn count<'t>(texts: impl Iterator<Item = (&'t str, f64)>) -> Vec<(String, f64)> {
    let mut counts = HashMap::<Vec<&str>, (u32, f64)>::new();
    for (text, weight) in texts {
        let (shape, mut seen) = (shape(text), BTreeSet::new());
        for run in (1..=ORDER).flat_map(|length| shape.windows(length)).chain(shape.iter().map(|_| &[][..])) {
            let (programs, share) = counts.entry(run.to_vec()).or_default();
            *programs += u32::from(seen.insert(run));
            *share += weight / shape.len() as f64;
        }
    }
    let common = counts.iter().filter(|(_, (programs, _))| *programs >= FEWEST_PROGRAMS);
    common.filter_map(|(run, (_, share))| Some((run.join(" "), share / counts[run.split_last()?.1].1))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_tells_which_variables_are_the_same() {
        assert_eq!(shape("{ p.sum = p.sum + in.nextInt() * k; }").join(" "), "x = a + x nextInt * x ;");
    }

    #[test]
    fn what_right_code_seldom_does_is_strange() {
        let of = |new| strangeness("int n = in.nextInt(); sum = n;", new).0;
        assert!(of("int n = in.nextInt() + 1; sum = n;") > of("int n = in.nextInt(); sum += n;"));
    }
}
