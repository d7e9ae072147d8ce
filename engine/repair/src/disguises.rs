//! Code that no teacher would write, since it is something simpler in disguise: `x - 0`, `n % 1`, `0 == 2`, `!!b`.
//!
//! Another schema gives the simple spelling, where there is one.

use crate::tokens::{Tokens, is_number, is_word};

const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

pub fn adds_disguise(old: &str, new: &str) -> bool {
    count(new) > count(old)
}

fn count(text: &str) -> usize {
    let tokens = Tokens::of(text);
    let window = |at: usize| [0, 1, 2, 3, 4, 5].map(|offset| tokens.at((at + offset).checked_sub(2)));
    (0..tokens.words.len()).filter(|&at| is_disguise(window(at)) || has_twin_operands(&tokens, at)).count()
}

/// Whether the token is a comparison or a logical operator, with the same several tokens on both of its sides.
fn has_twin_operands(tokens: &Tokens, at: usize) -> bool {
    const LONGEST: usize = 14;
    let (words, is_logical) = (&tokens.words, matches!(tokens.words[at], "&&" | "||"));
    let is_twin = |length: usize| {
        let (before, after) = (tokens.at(at.checked_sub(length + 1)), tokens.at(Some(at + length + 1)));
        let is_whole = matches!(before, "(" | "!" | "&&" | "||" | "return" | "=" | ",")
            && matches!(after, ")" | "&&" | "||" | "?" | ";" | ",");
        is_whole && words[at - length..at] == words[at + 1..=at + length]
    };
    (is_logical || COMPARISONS.contains(&words[at])) && (2..=LONGEST).any(is_twin)
}

/// Of the operator in the third place.
fn is_disguise([before, left, operator, right, after, further]: [&str; 6]) -> bool {
    let is_zero = |token| matches!(token, "0" | "0.0" | "0L");
    let is_product = |token| matches!(token, "*" | "/" | "%");
    let is_arithmetic = |token| is_product(token) || matches!(token, "+" | "-");
    let is_truth = |token| matches!(token, "true" | "false");
    let is_binary = is_word(left) && left != "return" || is_number(left) || matches!(left, ")" | "]");
    let is_alone =
        !is_arithmetic(before) && before != "." && !is_arithmetic(after) && !matches!(after, "." | "[" | "(");
    let is_twice = left == right && is_word(left) && is_alone;
    let opposite = if operator == "+" { "-" } else { "+" };
    match operator {
        "+" | "-" if is_binary && (is_zero(right) || right == "-") => true,
        "+" | "-" if is_binary && after == opposite && further == right => true,
        "+" => is_zero(left) && !is_arithmetic(before),
        "-" | "^" => is_twice || is_zero(right),
        "*" | "/" | "%" => {
            let has_neutral_left = is_zero(left) || operator == "*" && left == "1";
            right == "1" || is_zero(right) || has_neutral_left && !is_product(before) || operator != "*" && is_twice
        }
        "+=" | "-=" => is_zero(right) && after == ";",
        "*=" | "/=" | "%=" => (right == "1" || is_zero(right)) && after == ";",
        "=" | "&" | "|" => is_twice,
        "!" => right == "!" || is_truth(right),
        "&&" | "||" => is_truth(right) || (is_twice || is_truth(left)) && !COMPARISONS.contains(&before),
        "(" => after == ")" && (left == "if" && is_truth(right) || left == "while" && right == "false"),
        "?" => is_truth(left) && !COMPARISONS.contains(&before),
        _ => COMPARISONS.contains(&operator) && (is_twice || is_alone && is_number(left) && is_number(right)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_simpler_in_disguise_counts() {
        for text in [
            "s.length() - 0",
            "if (0 == 2)",
            "n % 1",
            "!!b",
            "x = x;",
            "(x / x)",
            "n + 1 - 1",
            "if (true)",
            "(a[i] == a[i])",
        ] {
            assert!(adds_disguise("", text), "{text}");
        }
        for text in [
            "return -1;",
            "n % 2 == 0",
            "this.x = x;",
            "x * x",
            "a[i] - i",
            "while (true)",
            "n * 1.0 / k",
            "0 <= i && i < n",
        ] {
            assert!(!adds_disguise("", text), "{text}");
        }
    }
}
