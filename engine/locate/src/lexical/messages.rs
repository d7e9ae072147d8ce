//! Finds the string literals that a report repeats, such as an error's message.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use darn_text::Span;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::terms::words;

/// Literals are matched by runs of this many words, so that values put into a message do not hide it.
const RUN: usize = 3;
/// This many runs in common are no accident.
const CONVINCING: usize = 3;
/// A run that more literals have than this tells nothing.
const MOST_SHARERS: usize = 50;

/// A literal of two words or more, with a space: a package's name or an address is no message.
pub struct Literal {
    pub span: Span,
    runs: Vec<u64>,
}

/// Quotes are read line by line, alike in every language.
pub fn literals(text: &str) -> Vec<Literal> {
    let literal = |span: Span| {
        let words = plain_words(&text[span.range()]);
        let runs: FxHashSet<u64> = runs(&words, RUN.min(words.len()).max(2)).collect();
        (!runs.is_empty()).then(|| Literal { span, runs: runs.into_iter().collect() })
    };
    quotations(text).into_iter().filter(|span| text[span.range()].contains(' ')).filter_map(literal).collect()
}

#[derive(Default)]
pub struct Messages {
    /// The file and the number of each literal that has a run.
    holders: FxHashMap<u64, Vec<(usize, usize)>>,
}

pub struct Match {
    pub file: usize,
    pub span: Span,
    /// From 0 to 1.
    pub strength: f64,
}

impl Messages {
    pub fn add(&mut self, file: usize, literals: &[Literal]) {
        for (number, literal) in literals.iter().enumerate() {
            literal.runs.iter().for_each(|&run| self.holders.entry(run).or_default().push((file, number)));
        }
    }

    /// A literal counts if the report has all of it, or much of it, or some of it between quotes.
    pub fn find<'l>(&self, report: &str, literals_of: impl Fn(usize) -> &'l [Literal]) -> Vec<Match> {
        let mut is_quoted: FxHashMap<u64, bool> = runs(&plain_words(report), RUN).map(|run| (run, false)).collect();
        for words in quotations(report).iter().map(|span| plain_words(&report[span.range()])) {
            is_quoted.extend(runs(&words, RUN).chain(runs(&words, 2)).map(|run| (run, true)));
        }
        let mut hits: BTreeMap<(usize, usize), (usize, bool, usize)> = BTreeMap::new();
        for (run, quoted) in is_quoted {
            let Some(holders) = self.holders.get(&run).filter(|it| it.len() <= MOST_SHARERS) else { continue };
            let files = holders.chunk_by(|a, b| a.0 == b.0).count();
            for &holder in holders {
                let (count, any_quoted, fewest_files) = hits.entry(holder).or_insert((0, false, files));
                (*count, *any_quoted, *fewest_files) = (*count + 1, *any_quoted || quoted, files.min(*fewest_files));
            }
        }
        let judge = |((file, number), (count, quoted, files)): ((usize, usize), (usize, bool, usize))| {
            let Literal { span, runs } = &literals_of(file)[number];
            let strength = ((count + usize::from(quoted)) as f64 / CONVINCING as f64).min(1.0) / files as f64;
            (quoted || count >= CONVINCING.min(runs.len())).then_some(Match { file, span: *span, strength })
        };
        hits.into_iter().filter_map(judge).collect()
    }
}

fn runs(words: &[String], length: usize) -> impl Iterator<Item = u64> {
    words.windows(length).map(|run| FxBuildHasher.hash_one(run))
}

/// Without numbers, and the letters of `%s` and `\n`.
fn plain_words(text: &str) -> Vec<String> {
    let text = text.replace("\\n", " ").replace("\\t", " ");
    words(&text).filter(|word| word.len() > 1 && word.starts_with(char::is_alphabetic)).map(str::to_lowercase).collect()
}

/// What stands between quotes on one line. An apostrophe after a word opens none.
fn quotations(text: &str) -> Vec<Span> {
    let (mut spans, mut open, mut word_length, mut is_escaped) = (Vec::new(), None, 0, false);
    for (at, c) in text.char_indices() {
        let after = (at + c.len_utf8()) as u32;
        match (open, c) {
            (_, '\n') => open = None,
            _ if is_escaped => {}
            (Some((start, closer)), _) if c == closer => {
                spans.push(Span::new(start, at as u32));
                open = None;
            }
            (None, '"' | '`') => open = Some((after, c)),
            // One letter may be a prefix, as in Python's f'…'.
            (None, '\'') if word_length < 2 => open = Some((after, c)),
            (None, '“') => open = Some((after, '”')),
            _ => {}
        }
        is_escaped = c == '\\' && !is_escaped;
        word_length = if c.is_alphanumeric() { word_length + 1 } else { 0 };
    }
    spans
}
