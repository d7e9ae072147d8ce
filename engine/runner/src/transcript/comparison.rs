//! Compares a transcript with the console of a check, line by line.

use darn_protocol::RunCheck;

use super::{Line, Transcript};

/// Beyond so many words that differ, more tell nothing.
const MOST_WORDS: usize = 300;
/// Of a run that prints far too much, so many lines more than were expected are kept.
const SURPLUS_LINES: usize = 20;
/// One space before every line is a program's mistake, and no margin.
const LEAST_MARGIN: usize = 2;

/// The lines of both, without what does not count. A line that agrees is spelt alike in both.
pub struct Comparison {
    pub expected: Vec<String>,
    pub actual: Vec<String>,
}

impl Comparison {
    pub(super) fn of(check: &RunCheck, transcript: &Transcript) -> Self {
        let mut expected: Vec<&str> = check.console.trim_end().lines().map(str::trim_end).collect();
        let end = transcript.lines.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1);
        let mut actual = Vec::from_iter(&transcript.lines[..end]);
        if check.is_pasted {
            expected.retain(|line| !line.is_empty());
            actual.retain(|line| !line.is_blank());
            remove_margin(&mut expected, &actual);
        }
        actual.truncate(if check.is_start { expected.len() } else { 2 * expected.len() + SURPLUS_LINES });
        let spelt = |(index, line): (usize, &Line)| match expected.get(index) {
            Some(&wanted) if fits(line, wanted, check.is_pasted) => wanted.into(),
            _ => line.text(),
        };
        let actual = actual.into_iter().enumerate().map(spelt).collect();
        Self { expected: expected.into_iter().map(Into::into).collect(), actual }
    }

    /// The closer of the two.
    pub(super) fn or(self, other: Self) -> Self {
        if other.distance() < self.distance() { other } else { self }
    }

    pub fn agrees(&self) -> bool {
        self.expected == self.actual
    }

    /// The index of the first line that differs.
    pub fn first_difference(&self) -> Option<usize> {
        (0..self.expected.len().max(self.actual.len())).find(|&at| self.expected.get(at) != self.actual.get(at))
    }

    pub fn distance(&self) -> u32 {
        distance(&self.expected.join("\n"), &self.actual.join("\n"))
    }
}

fn fits(line: &Line, wanted: &str, is_pasted: bool) -> bool {
    let prompt = line.printed.trim_end();
    match &line.typed {
        // A pasted tab has often become spaces.
        _ if is_pasted && line.printed.contains('\t') => wanted.split_whitespace().eq(line.text().split_whitespace()),
        Some(typed) => wanted.strip_prefix(prompt).is_some_and(|rest| rest.trim() == typed.trim()),
        None => wanted == prompt,
    }
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Takes away the indentation that all lines have beyond the program's. A selection often leaves out the first line's.
fn remove_margin(expected: &mut [&str], actual: &[&Line]) {
    let has_lost_first = expected.len() > 1 && indentation(expected[0]).is_empty();
    let skipped = usize::from(has_lost_first);
    let Some(least) = expected[skipped..].iter().map(|line| indentation(line)).min_by_key(|it| it.len()) else {
        return;
    };
    let own = actual.iter().skip(skipped).map(|line| indentation(&line.printed).len()).min().unwrap_or(0);
    let margin = &least[..least.len().saturating_sub(own)];
    if margin.len() >= LEAST_MARGIN << skipped || margin.contains('\t') && !has_lost_first {
        expected[skipped..].iter_mut().for_each(|line| *line = &line[margin.len()..]);
    }
}

/// How many words, numbers and signs must be changed to make one text of the other.
pub fn distance(expected: &str, actual: &str) -> u32 {
    let (expected, actual) = (words(expected), words(actual));
    let start = expected.iter().zip(&actual).take_while(|(a, b)| a == b).count();
    let (expected, actual) = (&expected[start..], &actual[start..]);
    let end = expected.iter().rev().zip(actual.iter().rev()).take_while(|(a, b)| a == b).count();
    let [expected, actual] = [expected, actual].map(|words| &words[..words.len() - end]);
    let beyond = expected.len().max(actual.len()).saturating_sub(MOST_WORDS);
    let [expected, actual] = [expected, actual].map(|words| words[..words.len().min(MOST_WORDS)].to_vec());
    (strsim::generic_levenshtein(&expected, &actual) + beyond) as u32
}

fn words(text: &str) -> Vec<&str> {
    let (mut words, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let is_within = |c: char| c.is_alphanumeric() || first.is_ascii_digit() && c == '.';
        let length = if first.is_alphanumeric() { rest.find(|c| !is_within(c)) } else { Some(first.len_utf8()) };
        let word;
        (word, rest) = rest.split_at(length.unwrap_or(rest.len()));
        words.push(word);
    }
    words
}
