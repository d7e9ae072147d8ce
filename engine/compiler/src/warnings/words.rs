//! The words of names and messages, which say what a value is for.

/// Whether a text has one of the words or its plural, in any case. `maxScores` and `MAX_SCORE` both have "score", but
/// `minutes` does not have "min".
pub(super) fn has_word(text: &str, wanted: &[&str]) -> bool {
    let mut runs = text.as_bytes().chunk_by(|a, b| {
        a.is_ascii_alphabetic() && b.is_ascii_lowercase() || a.is_ascii_uppercase() && b.is_ascii_uppercase()
    });
    runs.any(|word| {
        let singular = word.strip_suffix(b"s").or(word.strip_suffix(b"S")).unwrap_or(word);
        wanted.iter().any(|it| word.eq_ignore_ascii_case(it.as_bytes()) || singular.eq_ignore_ascii_case(it.as_bytes()))
    })
}
