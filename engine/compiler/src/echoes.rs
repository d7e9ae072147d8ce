//! Hides the messages that probably only echo a syntax error. If one is a mistake of its own, it shows once the syntax
//! is mended.

use darn_text::{Diagnostic, LineIndex};
use rustc_hash::FxHashSet;

/// Keeps one syntax error on a line, and no other message there. Where the parser could not tell what a line meant, it
/// may have declared any of its words, so errors about those words go too.
pub(crate) fn without_echoes(text: &str, syntax_errors: &[Diagnostic], mut others: Vec<Diagnostic>) -> Vec<Diagnostic> {
    if syntax_errors.is_empty() {
        return others;
    }
    let lines = LineIndex::new(text);
    let line_of = |diagnostic: &Diagnostic| lines.line_start(diagnostic.span.start) as usize;
    let (mut broken_lines, mut doubtful_words) = (FxHashSet::default(), FxHashSet::default());
    let mut kept: Vec<Diagnostic> =
        syntax_errors.iter().filter(|error| broken_lines.insert(line_of(error))).cloned().collect();
    for error in kept.iter().filter(|error| error.fix.is_none()) {
        let line = text[line_of(error)..].split(['\n', '\r']).next().unwrap_or_default();
        doubtful_words.extend(line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()));
    }
    others.retain(|other| {
        !broken_lines.contains(&line_of(other))
            && text.get(other.span.range()).is_none_or(|word| !doubtful_words.contains(word))
    });
    kept.append(&mut others);
    kept
}
