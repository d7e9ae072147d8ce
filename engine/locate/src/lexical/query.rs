//! A report, as the index sees it.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::terms::{Term, Vocabulary, words};

/// What a term gains by being in the report's first line, which is its title.
const TITLE: f64 = 2.0;

pub struct Query<'r> {
    pub terms: BTreeMap<Term, Use<'r>>,
    /// Each word as written, and whether the title has it.
    pub words: FxHashMap<&'r str, bool>,
}

pub struct Use<'r> {
    pub count: u32,
    in_title: bool,
    pub spelling: &'r str,
}

impl Use<'_> {
    /// A pasted log repeats its words, so repeats count for less and less.
    pub fn weight(&self) -> f64 {
        1.0 + f64::from(self.count).ln() + if self.in_title { TITLE } else { 0.0 }
    }
}

impl<'r> Query<'r> {
    pub fn new(report: &'r str, vocabulary: &Vocabulary) -> Self {
        let mut query = Self { terms: BTreeMap::new(), words: FxHashMap::default() };
        for (number, line) in report.trim_start().lines().enumerate() {
            let in_title = number == 0;
            for word in words(line) {
                query.words.entry(word).or_insert(in_title);
                for (term, spelling) in vocabulary.known(word) {
                    query.terms.entry(term).or_insert(Use { count: 0, in_title, spelling }).count += 1;
                }
            }
        }
        query
    }

    pub fn weighted(&self) -> impl Iterator<Item = (Term, f64)> {
        self.terms.iter().map(|(&term, used)| (term, used.weight()))
    }
}
