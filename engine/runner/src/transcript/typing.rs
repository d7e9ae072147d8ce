//! Works out from a sample run what was typed. It is whatever the sample has where the program stops to read.
//!
//! The program may be wrong, so what it has printed need not be what the sample has. Its prompts keep the two in step.

use super::{Line, Transcript};

/// A prompt with a slip in it is still so like the sample's.
const LIKENESS: f64 = 0.6;
/// How far ahead of where it should be a prompt is looked for.
const REACH: usize = 40;

/// The line to type now that the program waits. `None` if the sample goes no further.
pub fn next_typed(sample: &str, transcript: &Transcript) -> Option<String> {
    let sample: Vec<&str> = sample.trim_end().lines().map(str::trim).collect();
    let (mut next, mut typed) = (0, None);
    for stretch in transcript.lines.split_inclusive(|line| line.typed.is_some()) {
        let (waiting, printed) = stretch.split_last()?;
        let (at, text) = find(&sample[next..], printed, waiting.printed.trim())?;
        (next, typed) = (next + at + 1, Some(text));
    }
    // A sample that ends at a prompt was copied while the program waited.
    typed.filter(|text| next < sample.len() || !text.is_empty()).map(|text| format!("{text}\n"))
}

/// The index of the line on which something was typed, and what, after these lines and this prompt have been printed.
fn find<'s>(sample: &[&'s str], printed: &[Line], prompt: &str) -> Option<(usize, &'s str)> {
    let printed: Vec<&str> = printed.iter().map(|line| line.printed.trim()).collect();
    let filled = printed.iter().filter(|line| !line.is_empty()).count();
    let mut lines = sample.iter().enumerate().filter(|(_, line)| !line.is_empty());
    let after_filled = if filled == 0 { 0 } else { lines.nth(filled - 1).map_or(sample.len(), |(at, _)| at + 1) };
    let mut nearest = Vec::from_iter(0..sample.len().min(after_filled + REACH));
    nearest.sort_by_key(|&at| at.abs_diff(after_filled));
    let next_filled = |from: usize| (from..sample.len()).find(|&at| !sample[at].is_empty());

    if !prompt.is_empty() {
        let exact = nearest.iter().find_map(|&at| Some((at, sample[at].strip_prefix(prompt)?.trim())));
        let alike = |at: usize| Some((at, after_alike(sample[at], prompt)?));
        let in_step = next_filled(after_filled);
        let misspelt = in_step.and_then(alike).filter(|&(at, _)| exact.is_none_or(|(other, _)| other > at));
        let last_word = || in_step.map(|at| (at, after_any_prompt(sample[at])));
        return misspelt.or(exact).or_else(|| nearest.iter().find_map(|&at| alike(at))).or_else(last_word);
    }
    let last = printed.iter().rfind(|line| !line.is_empty());
    let anchor = last.and_then(|last| {
        let same = nearest.iter().map(|&at| at.saturating_sub(1)).find(|&at| sample[at] == *last);
        let is_in_step = |at: usize| after_filled.checked_sub(1) == Some(at);
        // The sample may have on one line what the program prints with `println`, and what is typed.
        let joined = after_filled.checked_sub(1).filter(|&at| sample[at].starts_with(last) && sample[at] != *last);
        joined.filter(|_| last.ends_with([':', '?', '>'])).or(same.filter(|&at| is_in_step(at) || is_prompt(last)))
    });
    let from = match anchor.zip(last) {
        Some((at, last)) if sample[at] != *last => return Some((at, sample[at][last.len()..].trim())),
        Some((at, _)) => at + 1,
        None => after_filled,
    };
    // The blank lines that the program has just printed are passed over. Any other was typed.
    let blank = printed.iter().rev().take_while(|line| line.is_empty()).count();
    let at = from + sample.get(from..)?.iter().take(blank).take_while(|line| line.is_empty()).count();
    Some((at, sample.get(at)?))
}

/// A result that is wrong may happen to be one that the sample has elsewhere, but words are what they seem.
fn is_prompt(line: &str) -> bool {
    line.ends_with([':', '?', '>']) || !line.contains(|c: char| c.is_ascii_digit()) && line.contains(' ')
}

/// What follows the start of the line that is most like the prompt, if any is like it.
fn after_alike<'s>(line: &'s str, prompt: &str) -> Option<&'s str> {
    let ends = line.match_indices(' ').map(|(at, _)| at).take_while(|&at| at <= 2 * prompt.len());
    let likeness = |at: usize| strsim::normalized_levenshtein(&line[..at], prompt);
    let (likeness, end) = ends.map(|at| (likeness(at), at)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    (likeness >= LIKENESS).then(|| line[end..].trim())
}

fn after_any_prompt(line: &str) -> &str {
    line.split_once([':', '?', '>', '=']).or(line.rsplit_once(' ')).map_or(line, |(_, typed)| typed.trim())
}
