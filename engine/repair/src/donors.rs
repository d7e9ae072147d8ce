//! The statements of a project as text, so that one which is nearly a copy of a suspect can lend it what it lacks.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::rc::Rc;

use darn_runner::Program;
use darn_text::FileId;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::tokens::Tokens;

/// Beside the suspect's own, so many files of its folder are looked at: those with the likest names.
const MOST_FILES: usize = 5;

/// A simple statement without its `;`, or the head of a compound one. Its text is on one line.
pub struct Phrase {
    pub text: String,
    pub start: u32,
    /// The `;`, `{` or `}` that ends it.
    pub end: char,
    /// Hashes of its tokens, in ascending order.
    bag: Vec<u64>,
}

#[derive(Default)]
pub struct Donors(RefCell<FxHashMap<FileId, Rc<[Phrase]>>>);

impl Donors {
    /// The phrases of a file, and then those of each file that is like it.
    pub fn near(&self, program: &Program, file: FileId) -> Vec<Rc<[Phrase]>> {
        let parts = |file| program.source(file).path.rsplit_once('/').unwrap_or(("", &program.source(file).path));
        let (folder, name) = parts(file);
        let others = (0..program.file_count() as u32).map(FileId).filter(|&it| it != file && parts(it).0 == folder);
        let mut others = Vec::from_iter(others.filter(|&other| !parts(other).1.contains("Test")));
        others.sort_by_cached_key(|&other| (1000.0 * (1.0 - strsim::sorensen_dice(name, parts(other).1))) as u32);
        let read = |file| {
            self.0.borrow_mut().entry(file).or_insert_with(|| Phrase::all(&program.source(file).text).into()).clone()
        };
        std::iter::once(file).chain(others.into_iter().take(MOST_FILES)).map(read).collect()
    }
}

impl Phrase {
    pub fn all(text: &str) -> Vec<Self> {
        let (tokens, mut phrases, mut first, mut depth) = (Tokens::of(text), Vec::new(), 0, 0);
        for (at, word) in tokens.words.iter().enumerate() {
            match *word {
                "(" => depth += 1,
                ")" => depth -= 1,
                ";" | "{" | "}" if depth == 0 => {
                    let range = std::mem::replace(&mut first, at + 1)..at;
                    let mut spelt = String::new();
                    for index in range.clone() {
                        let is_apart = index > range.start && tokens.spans[index - 1].end < tokens.spans[index].start;
                        spelt.extend([if is_apart { " " } else { "" }, tokens.words[index]]);
                    }
                    let mut bag =
                        Vec::from_iter(tokens.words[range.clone()].iter().map(|it| FxBuildHasher.hash_one(it)));
                    bag.sort_unstable();
                    let end = word.chars().next().unwrap_or(';');
                    phrases.push(Self { text: spelt, start: tokens.spans[range.start].start, end, bag });
                }
                _ => {}
            }
        }
        phrases
    }

    /// The share of their tokens that two have in common.
    pub fn likeness(&self, other: &Self) -> f64 {
        let (mut theirs, mut common) = (other.bag.iter().peekable(), 0);
        for token in &self.bag {
            while theirs.next_if(|other| *other < token).is_some() {}
            common += usize::from(theirs.next_if_eq(&token).is_some());
        }
        2.0 * common as f64 / (self.bag.len() + other.bag.len()).max(1) as f64
    }

    pub fn tokens(&self) -> usize {
        self.bag.len()
    }
}
