//! Counts the figures of the prior. Each source of pairs weighs the same, however many it has.

use std::collections::{BTreeMap, BTreeSet};

use super::{abstracted, edits, shapes};
use crate::tokens::Tokens;

/// A pair that differs on more lines is a rewrite.
const MOST_EDITS: usize = 4;
/// What is rarer may be one author's own.
const FEWEST_PROGRAMS: u32 = 3;
const FEWEST_CALLERS: u32 = 5;
/// So many places in a program could take an insertion, for each of its statements.
const INSERTIONS: f64 = 1.0;

pub struct Pair {
    pub wrong: String,
    pub right: String,
}

#[derive(Default)]
struct Count {
    programs: u32,
    share: f64,
    replaced: Option<String>,
}

/// The texts of `mistakes.txt`, `methods.txt` and `shapes.txt`.
///
/// `is_librarys` tells whether the library has a method of some name.
pub fn fit(sources: &[Vec<Pair>], is_librarys: impl Fn(&str) -> bool) -> [String; 3] {
    let (mut kinds, mut methods) = (BTreeMap::<String, Count>::new(), BTreeMap::<String, Count>::new());
    // How often each kind of token stands in a program.
    let mut places = BTreeMap::<String, f64>::new();
    for pairs in sources {
        let weight = 1.0 / (sources.len() * pairs.len()) as f64;
        for Pair { wrong, right } in pairs {
            let (edits, tokens) = (edits(wrong, right), Tokens::of(right));
            let mut seen = BTreeSet::new();
            for edit in
                edits.iter().filter(|it| edits.len() <= MOST_EDITS && !it.kind.is_empty() && seen.insert(&it.kind))
            {
                let count = kinds.entry(edit.kind.clone()).or_default();
                *count = Count {
                    programs: count.programs + 1,
                    share: count.share + weight,
                    replaced: edit.replaced.clone(),
                };
            }
            (0..tokens.words.len()).for_each(|at| *places.entry(abstracted(&tokens, at).into()).or_default() += weight);
            let called = tokens.words.windows(3).filter(|it| it[0] == "." && it[2] == "(").map(|it| it[1]);
            for name in BTreeSet::from_iter(called) {
                let count = methods.entry(name.into()).or_default();
                (count.programs, count.share) = (count.programs + 1, count.share + weight);
            }
        }
    }
    let chances = |count: &Count| match &count.replaced {
        Some(token) => places.get(token).map_or(1.0, |places| places.max(1.0)),
        None => INSERTIONS * places.get(";").unwrap_or(&1.0),
    };
    let kinds = kinds.iter().filter(|(_, count)| count.programs >= FEWEST_PROGRAMS);
    let methods = methods.iter().filter(|(name, count)| count.programs >= FEWEST_CALLERS && is_librarys(name));
    let weighted = sources.iter().flat_map(|all| all.iter().map(|pair| (&*pair.right, 1.0 / all.len() as f64)));
    let shapes = shapes::count(weighted);
    [
        // A program's chances of a mistake are far from all alike, so their number counts by its root.
        written(
            "A kind of edit, after the surprise in nats",
            kinds.map(|(kind, it)| (kind, it.share / chances(it).sqrt())),
        ),
        written(
            "A method's name, after the surprise in nats at a program calling it",
            methods.map(|(name, it)| (name, it.share)),
        ),
        written(
            "A run of tokens, after the surprise in nats at its last",
            shapes.iter().map(|(run, probability)| (run, *probability)),
        ),
    ]
}

fn written<'r>(heading: &str, rows: impl Iterator<Item = (&'r String, f64)>) -> String {
    let mut rows = Vec::from_iter(rows);
    rows.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(b.0)));
    let lines = rows.iter().map(|(name, probability)| format!("{:.1}\t{name}\n", probability.ln().abs()));
    format!("# {heading}. Written by `./dev bench prior`.\n{}", String::from_iter(lines))
}
