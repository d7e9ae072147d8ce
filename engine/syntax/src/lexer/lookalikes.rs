//! Characters that word processors and input methods put in place of Java's.

/// What a character is called, and what Java needs in its place.
pub(super) fn lookalike(c: char) -> Option<(&'static str, String)> {
    let (name, meant) = match c {
        '‐' | '‑' | '–' | '—' | '−' => ("a typographic dash", "-"),
        '×' | '∗' | '⋅' => ("a multiplication sign", "*"),
        '÷' => ("a division sign", "/"),
        '≤' => ("a mathematical sign", "<="),
        '≥' => ("a mathematical sign", ">="),
        '≠' => ("a mathematical sign", "!="),
        '→' => ("an arrow", "->"),
        '…' => ("an ellipsis", "..."),
        '\u{37e}' => ("a Greek question mark", ";"),
        '。' => ("an ideographic full stop", "."),
        '、' => ("an ideographic comma", ","),
        '【' => ("a full-width bracket", "["),
        '】' => ("a full-width bracket", "]"),
        '《' => ("a full-width bracket", "<"),
        '》' => ("a full-width bracket", ">"),
        '；' => ("a full-width semicolon", ";"),
        '，' => ("a full-width comma", ","),
        '（' => ("a full-width parenthesis", "("),
        '）' => ("a full-width parenthesis", ")"),
        '！'..='～' => return Some(("a full-width character", char::from((c as u32 - 0xfee0) as u8).into())),
        _ => return None,
    };
    Some((name, meant.into()))
}

/// What Java needs in place of a typographic or full-width character. Curly quotes come in pairs, and are not among them.
pub fn plain_form(c: char) -> Option<String> {
    lookalike(c).map(|(_, meant)| meant)
}
