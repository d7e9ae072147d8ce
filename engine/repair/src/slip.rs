//! Names a mistake by the tokens that its fix changes, whatever the variables are called and however the fix was found.

use std::fmt;

use crate::tokens::{Hunk, Tokens, is_number, is_string, is_word};

const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
const REAL_TYPES: [&str; 2] = ["double", "float"];
const CONDITIONS: [&str; 5] = ["if", "while", "for", "else", "?"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slip {
    Uncompilable,
    IntegerDivision,
    Identity,
    Boundary,
    OffByOne,
    Operator { written: String, meant: String },
    StartingValue,
    Number,
    Text,
    Type,
    Grouping,
    Variable,
    Method,
    Order,
    Missing,
    Surplus,
    Condition,
    Calculation,
}

impl Slip {
    pub fn between(old: &str, new: &str) -> Self {
        let (old, new) = (Tokens::of(old), Tokens::of(new));
        let hunks = old.hunks(&new);
        let removed = Vec::from_iter(hunks.iter().flat_map(|hunk| &old.words[hunk.old.clone()]).copied());
        let added = Vec::from_iter(hunks.iter().flat_map(|hunk| &new.words[hunk.new.clone()]).copied());
        let Some(first) = hunks.first() else { return Self::Text };
        let statement = statement_around(&old, first);
        let is_real = |it: &&str| REAL_TYPES.contains(it) || is_number(it) && it.contains('.');
        let sorted = |tokens: &[&str]| {
            let mut tokens = Vec::from_iter(tokens.iter().map(|it| it.to_string()));
            tokens.sort();
            tokens
        };
        let is_alike = |hunk: &Hunk| {
            old.words[hunk.old.clone()] == old.words[first.old.clone()] && hunk.new.len() == first.new.len()
        };
        // The same slip at several places is one.
        let (removed, added) = match hunks.iter().all(is_alike) {
            true => (&old.words[first.old.clone()], &new.words[first.new.clone()]),
            false => (&removed[..], &added[..]),
        };
        let (before, after) = (old.at(first.old.start.checked_sub(1)), old.at(Some(first.old.end)));
        let is_bracket = |it: &&str| matches!(*it, "(" | ")");
        match (removed, added) {
            _ if added.iter().any(is_real)
                && !removed.iter().any(is_real)
                && old.words.contains(&"/")
                && added.len() <= 8 =>
            {
                Self::IntegerDivision
            }
            _ if added.contains(&"equals") && removed.iter().any(|it| matches!(*it, "==" | "!=")) => Self::Identity,
            (["<"], ["<="]) | (["<="], ["<"]) | ([">"], [">="]) | ([">="], [">"]) => Self::Boundary,
            ([], ["+" | "-", "1"]) | (["+" | "-", "1"], []) => Self::OffByOne,
            ([a], [b]) if [a, b].iter().all(|it| is_string(it) || it.starts_with('\'')) => Self::Text,
            ([_], [_, ..]) if before == "=" && matches!(after, ";" | ",") && is_number(removed[0]) => {
                Self::StartingValue
            }
            ([a], [b]) if is_number(a) && is_number(b) => Self::Number,
            ([a], [b]) if [a, b].iter().all(|it| darn_syntax::is_keyword(it)) && is_word(after) => Self::Type,
            ([a], [b]) if is_word(a) && is_word(b) => {
                if after == "(" {
                    Self::Method
                } else {
                    Self::Variable
                }
            }
            ([a], [b]) if [a, b].iter().all(|it| !is_word(it) && !is_number(it) && !is_string(it)) => {
                Self::Operator { written: (*a).into(), meant: (*b).into() }
            }
            _ if removed.iter().chain(added).all(is_bracket) => Self::Grouping,
            _ if sorted(removed) == sorted(added) => Self::Order,
            ([], _) if added.contains(&";") => Self::Missing,
            (_, []) if removed.contains(&";") => Self::Surplus,
            _ if statement.iter().chain(added).any(|it| CONDITIONS.contains(it) || COMPARISONS.contains(it)) => {
                Self::Condition
            }
            _ => Self::Calculation,
        }
    }

    /// A hint that does not give the fix away.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Uncompilable => "Something keeps the program from compiling.",
            Self::IntegerDivision => "A division of whole numbers drops its fraction.",
            Self::Identity => "Objects are compared by identity, and not by their contents.",
            Self::Boundary => "A comparison is wrong at its boundary.",
            Self::OffByOne => "A value is off by one.",
            Self::Operator { .. } => "An operator is wrong.",
            Self::StartingValue => "A variable is set to the wrong value.",
            Self::Number => "A number is the wrong one.",
            Self::Text => "A text is not quite right.",
            Self::Type => "A variable has the wrong type.",
            Self::Grouping => "Java groups this expression differently from how it is meant.",
            Self::Variable => "A variable is the wrong one.",
            Self::Method => "The wrong method is called.",
            Self::Order => "Two things are in the wrong order.",
            Self::Missing => "A statement is missing.",
            Self::Surplus => "A statement should not be there.",
            Self::Condition => "A condition is wrong, or misses a case.",
            Self::Calculation => "A calculation is wrong.",
        }
    }
}

/// What programs with it do.
impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Uncompilable => "do not compile",
            Self::IntegerDivision => "divide integers",
            Self::Identity => "compare objects with `==`",
            Self::Boundary => "miss the boundary of a comparison",
            Self::OffByOne => "miss a value by one",
            Self::Operator { written, meant } => return write!(f, "use `{written}` for `{meant}`"),
            Self::StartingValue => "set a variable to the wrong value",
            Self::Number => "use the wrong number",
            Self::Text => "have the wrong text",
            Self::Type => "use the wrong type",
            Self::Grouping => "group an expression wrongly",
            Self::Variable => "use the wrong variable",
            Self::Method => "call the wrong method",
            Self::Order => "have things in the wrong order",
            Self::Missing => "lack a statement",
            Self::Surplus => "have a statement too many",
            Self::Condition => "have a wrong condition",
            Self::Calculation => "have a wrong calculation",
        })
    }
}

fn statement_around<'t>(tokens: &'t Tokens, hunk: &Hunk) -> &'t [&'t str] {
    let is_end = |token: &&str| matches!(*token, ";" | "{" | "}");
    let start = tokens.words[..hunk.old.start].iter().rposition(is_end).map_or(0, |at| at + 1);
    let end = tokens.words[hunk.old.end..].iter().position(is_end).map_or(tokens.words.len(), |at| hunk.old.end + at);
    &tokens.words[start..end]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn like_mistakes_have_one_name_whatever_their_fixes_and_variables() {
        let cases = [
            ("double m = sum / n;", "double m = (double) sum / n;", "divide integers"),
            ("double a = t / 3;", "double a = t / 3.0;", "divide integers"),
            ("if (age > 65) f();", "if (age >= 65) f();", "miss the boundary of a comparison"),
            ("if (s == \"y\") f();", "if (s.equals(\"y\")) f();", "compare objects with `==`"),
            ("int p = 0;", "int p = 1;", "set a variable to the wrong value"),
            ("x = a + b;", "x = a * b;", "use `+` for `*`"),
            ("f(); h();", "f(); n++; h();", "lack a statement"),
            ("x = a + b / 2;", "x = (a + b) / 2;", "group an expression wrongly"),
        ];
        for (old, new, slip) in cases {
            assert_eq!(Slip::between(old, new).to_string(), slip, "{old}");
        }
    }
}
