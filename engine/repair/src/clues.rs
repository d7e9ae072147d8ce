//! What the failures themselves say about the repair.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

const MOST_CLUES: usize = 6;
/// So many lines of a test are read, from the one at which it has failed.
const MOST_LINES: usize = 16;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Clues {
    /// What should have been, and what was.
    pub mismatches: Vec<(String, String)>,
    /// The expected values that are whole numbers.
    pub numbers: Vec<i32>,
    /// Exceptions that were expected and not thrown, as Java source.
    pub exceptions: BTreeSet<String>,
    /// The texts in the failing tests that have spaces.
    pub spellings: Vec<String>,
    /// Whether a run has met a null.
    pub has_met_null: bool,
    /// Whether a failing run has thrown, and not merely given the wrong result.
    pub has_crashed: bool,
    /// By the names of failing cases, the assertion that failed and those after it.
    pub assertions: BTreeMap<String, Vec<String>>,
    /// Whether a failing run would not end.
    pub ran_away: bool,
}

impl Clues {
    /// A test may take the spaces out of what it compares. This puts them back, as the test has them.
    pub fn spelt(&self, text: &str) -> String {
        let find = |spelling: &String| {
            let letters = Vec::from_iter(spelling.char_indices().filter(|(_, c)| !c.is_whitespace()));
            let wanted = Vec::from_iter(text.chars().filter(|c| !c.is_whitespace()));
            let found = letters.windows(wanted.len().max(1)).find(|it| it.iter().map(|(_, c)| c).eq(&wanted))?;
            let (first, (last, letter)) = (found[0].0, found[found.len() - 1]);
            Some(text.replacen(text.trim(), &spelling[first..last + letter.len_utf8()], 1))
        };
        self.spellings.iter().find_map(find).unwrap_or_else(|| text.into())
    }

    pub fn asserted(&self, case: &str) -> impl Iterator<Item = &str> {
        self.assertions.get(case).into_iter().flatten().map(String::as_str)
    }

    /// Reads the source of a test that has failed at this line.
    pub fn add_source(&mut self, case: &str, source: &str, line: u32) {
        let lines = || source.lines().skip(line.saturating_sub(1) as usize).take(MOST_LINES).map(str::trim);
        let own = lines().take_while(|line| !line.starts_with('@') && !line.contains("void "));
        self.assertions.insert(case.into(), own.filter(|line| line.contains("assert")).map(String::from).collect());
        // An older test expects an exception by `try { …; fail(); } catch (…)`.
        let expects = lines().next().is_some_and(|line| line.contains("fail("));
        let clause = lines().take(4).find_map(|line| line.split_once("catch")).filter(|_| expects);
        let words = clause.into_iter().flat_map(|(_, rest)| rest.split([' ', '(']));
        if let Some(name) = words.into_iter().find(|word| word.ends_with("Exception")) {
            let imports = source.lines().filter_map(|line| line.strip_prefix("import ")?.trim().strip_suffix(';'));
            let imported = imports.into_iter().find(|import| import.rsplit('.').next() == Some(name));
            self.exceptions.insert(imported.unwrap_or(name).into());
        }
    }

    /// Takes the lines of the two in pairs.
    pub fn add_comparison(&mut self, expected: &str, actual: &str) {
        for (expected, actual) in expected.lines().zip(actual.lines().chain(std::iter::repeat(""))) {
            if self.mismatches.len() < MOST_CLUES
                && !self.mismatches.iter().any(|it| it.0 == expected && it.1 == actual)
            {
                self.numbers.extend(expected.parse::<i32>());
                self.mismatches.push((expected.into(), actual.into()));
            }
        }
    }

    /// Reads what JUnit, of any generation, says of an exception that was not thrown.
    pub fn add_exception(&mut self, message: &str) {
        let words = message.split([' ', '<', '>', ',', ':']).skip_while(|word| !word.eq_ignore_ascii_case("expected"));
        let is_name =
            |word: &&str| word.ends_with("Exception") && word.chars().all(|c| c.is_alphanumeric() || "._$".contains(c));
        if let Some(name) = words.into_iter().find(is_name).filter(|_| self.exceptions.len() < MOST_CLUES) {
            self.exceptions.insert(name.trim_start_matches("java.lang.").replace('$', "."));
        }
    }
}

/// The expected and the actual value in the message of an assertion.
pub fn unmarked(message: &str) -> Option<(String, String)> {
    let (expected, actual) = compared(message)?;
    // JUnit 4 puts brackets round the part of two strings that differs.
    let is_marked = expected.contains('[') && message.contains("expected:<") && !expected.starts_with("[[");
    let plain = |text: &str| if is_marked { text.replace(['[', ']'], "") } else { text.into() };
    Some((plain(expected), plain(actual)))
}

pub fn compared(message: &str) -> Option<(&str, &str)> {
    let (_, rest) = message.rsplit_once("expected:")?;
    let (expected, actual) = rest.split_once("> but was:")?;
    Some((expected.trim_start().strip_prefix('<')?, actual.trim_start().strip_prefix('<')?.strip_suffix('>')?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_of_each_junit_are_read() {
        assert_eq!(unmarked("sum ==> expected: <12> but was: <11>"), Some(("12".into(), "11".into())));
        let marked = "expected:<Hello[,] you> but was:<Hello[] you>";
        assert_eq!(unmarked(marked), Some(("Hello, you".into(), "Hello you".into())));
        let mut clues = Clues::default();
        clues.add_exception("Expected java.lang.IllegalStateException to be thrown, but nothing was thrown.");
        assert_eq!(Vec::from_iter(clues.exceptions), ["IllegalStateException"]);
    }
}
