//! One misunderstanding repeats: whoever wrote `>` for `>=` in one branch has likely done so in the next.

use std::collections::BTreeSet;

use darn_protocol::counted;
use darn_runner::Program;
use darn_text::{Edit, Span};

use super::{Origin, Step};
use crate::sketch::Cost;
use crate::tokens::{Tokens, is_number, is_string};

/// What it adds to make a step at all like places.
const REPETITION: Cost = 15;
const MOST_PLACES: usize = 16;
/// Like places are so many tokens away at most.
const REACH: usize = 400;
/// Changes within so many tokens count as one.
const LONGEST_PHRASE: usize = 12;

/// The step, made wherever the same tokens stand in like surroundings. There is one for each sense of "like".
pub fn repeated(program: &Program, step: &Step) -> Vec<Step> {
    let whole = &program.source(step.file).text;
    let (offset, text) = step.surroundings(whole);
    let mut steps = repeated_in(text, &step.applied_around(whole), step);
    for edit in steps.iter_mut().flat_map(|step| &mut step.edits) {
        edit.span = Span::new(edit.span.start + offset, edit.span.end + offset);
    }
    steps
}

fn repeated_in(text: &str, changed: &str, step: &Step) -> Vec<Step> {
    let (old, new) = (Tokens::of(text), Tokens::of(changed));
    let hunks = old.hunks(&new);
    let Some((first, last)) = hunks.first().zip(hunks.last()) else { return Vec::new() };
    let (replaced, inserted) = (first.old.start..last.old.end, first.new.start..last.new.end);
    if hunks.len() > 1 && replaced.len() > LONGEST_PHRASE {
        return Vec::new();
    }
    let (start, length) = (replaced.start, replaced.len());
    if start == 0 || replaced.end >= old.words.len() {
        return Vec::new();
    }
    if let ([before], [after]) = (&old.words[replaced.clone()], &new.words[inserted.clone()])
        && is_string(before)
        && is_string(after)
    {
        return Vec::from_iter(respelt(&old, step, before, after));
    }
    // From the end of the token before to the start of the one after, so that the spaces come along.
    let between = |tokens: &Tokens, at: usize, length: usize| {
        Span::new(tokens.spans[at - 1].end, tokens.spans[at + length].start)
    };
    let replacement = &changed[between(&new, inserted.start, inserted.len()).range()];
    if replacement.contains('\n') {
        return Vec::new();
    }
    let around = |at: usize, before: usize, after: usize| old.words.get(at.checked_sub(before)?..at + length + after);
    let is_value =
        length == 1 && (is_number(old.words[start]) && old.words[start].len() > 1 || is_string(old.words[start]));
    let is_comparison = length == 1 && matches!(old.words[start], "<" | "<=" | ">" | ">=");
    let senses: &[(usize, usize)] = match () {
        () if is_value => &[(0, 0), (1, 0)],
        () if is_comparison => &[(1, 0), (0, 1), (3, 0), (0, 0)],
        () if length == 0 => &[(1, 1), (2, 0), (0, 2)],
        () => &[(1, 1), (1, 0), (0, 1)],
    };
    let is_in_loop_header =
        |at: usize| old.words[..at].iter().rfind(|it| matches!(**it, "for" | "if" | "while" | "{")) == Some(&"for");
    let places = |&(before, after): &(usize, usize)| {
        let near = start.saturating_sub(REACH).max(1)..(start + REACH).min(old.words.len() - length);
        let is_like = |&at: &usize| {
            around(at, before, after) == around(start, before, after)
                && is_in_loop_header(at) == is_in_loop_header(start)
                && ["\n", "/*"].iter().all(|lost| !text[between(&old, at, length).range()].contains(lost))
        };
        Vec::from_iter(near.filter(is_like))
    };
    let is_apart = |places: &Vec<usize>| places.windows(2).all(|pair| pair[0] + length < pair[1]);
    let sets = senses
        .iter()
        .map(places)
        .filter(|it| (2..=MOST_PLACES).contains(&it.len()) && it.contains(&start) && is_apart(it));
    let repeat = |places: Vec<usize>| {
        at_places(step, places.iter().map(|&at| Edit::replace(between(&old, at, length), replacement)).collect())
    };
    BTreeSet::from_iter(sets).into_iter().map(repeat).collect()
}

/// The step, if it changes one word of a text, made in every text that has this word.
fn respelt(tokens: &Tokens, step: &Step, before: &str, after: &str) -> Option<Step> {
    fn words(text: &str) -> Vec<&str> {
        text.split_inclusive([' ', '"']).collect()
    }
    let (old, new) = (words(before), words(after));
    let [(wrong, right)] = Vec::from_iter(old.iter().zip(&new).filter(|(a, b)| a != b))[..] else { return None };
    let mended = |(text, span): (&&str, &Span)| {
        let words = Some(words(text)).filter(|words| is_string(text) && words.contains(wrong))?;
        Some(Edit::replace(
            *span,
            String::from_iter(words.iter().map(|word| if word == wrong { *right } else { word })),
        ))
    };
    let edits = Vec::from_iter(tokens.words.iter().zip(&tokens.spans).filter_map(mended));
    (old.len() == new.len() && wrong.contains(char::is_alphabetic) && edits.len() > 1).then(|| at_places(step, edits))
}

fn at_places(step: &Step, edits: Vec<Edit>) -> Step {
    let description = format!("{} {}", step.description, likewise(edits.len() - 1));
    Step { origin: Origin::Repetition, edits, description, cost: step.cost + REPETITION, ..step.clone() }
}

pub fn likewise(others: usize) -> String {
    format!("The same mistake is at {}.", counted(others as u64, "more place", "more places"))
}
