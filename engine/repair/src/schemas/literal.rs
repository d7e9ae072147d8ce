//! Changes a string literal as the expected output differs from the actual one, or changes a format's precision.

use std::collections::BTreeSet;

use darn_checks::quoted;
use darn_semantics::tree::ExprKind;
use darn_semantics::{Constant, Primitive};
use darn_text::diff;
use similar::{DiffTag, TextDiff};

use super::Proposals;
use crate::site::Site;
use crate::sketch::Cost;
use crate::tokens::{Tokens, is_string};

const FROM_EXPECTED_TEXT: Cost = 85;
/// What it adds that nothing of the text stays.
const REWRITING: f64 = 80.0;
const MOST_WORDS: usize = 4;
const LONGEST_TEXT: usize = 300;
/// A text that is this like the right one has only a slip in it.
pub const SLIP: f64 = 0.8;
const PRECISION: Cost = 100;
/// Writing a computed number into a literal is fitting the example.
const WITH_DIGITS: Cost = 150;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    let mismatches = site.clues.mismatches.iter();
    let mismatches = Vec::from_iter(
        mismatches.flat_map(|(expected, actual)| halfway(expected, actual).into_iter().map(move |it| (it, actual))),
    );
    let others = std::cell::LazyCell::new(|| {
        Vec::from_iter(
            Tokens::of(site.text).words.into_iter().filter(|it| is_string(it)).map(|it| it.trim_matches('"')),
        )
    });
    for node in &site.nodes {
        if let (ExprKind::Literal, &Some(Constant::Int(code))) = (&node.expr.kind, &node.expr.constant)
            && let Some(old) = char::from_u32(code as u32).filter(|_| node.expr.ty.primitive() == Some(Primitive::Char))
        {
            let edits = mismatches.iter().map(|(expected, actual)| (diff::edit(actual, expected), actual));
            let fitting =
                edits.filter(|(edit, actual)| actual[edit.span.range()] == old.to_string() && edit.text.len() == 1);
            for new in BTreeSet::from_iter(fitting.map(|(edit, _)| edit.text)) {
                proposals.change(FROM_EXPECTED_TEXT, node.expr.span, format!("'{}'", new.escape_default()).into());
            }
        }
        let (ExprKind::Literal, Some(Constant::String(units))) = (&node.expr.kind, &node.expr.constant) else {
            continue;
        };
        let Ok(old) = String::from_utf16(units) else { continue };
        if site.source(node.expr.span).starts_with("\"\"\"") || old.len() > LONGEST_TEXT {
            continue;
        }
        let corrected = mismatches.iter().flat_map(|(expected, actual)| corrections(site, &old, expected, actual));
        let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
        let cost = |new: &str| {
            // The program has that text already, so it is more likely that the wrong one is chosen.
            let is_another =
                others.iter().any(|other| other.len() > 3 && likeness(other, new) > likeness(&old, new).max(0.6))
                    && likeness(&old, new) < SLIP;
            // What follows a label, or stands in an empty text, has more likely been computed.
            let is_result = !old.ends_with(char::is_alphanumeric)
                && new.strip_prefix(&old).is_some_and(|added| added.starts_with(char::is_alphanumeric));
            let rewriting = (REWRITING * (1.0 - likeness(&old, new))) as Cost;
            FROM_EXPECTED_TEXT
                + if digits(new) != digits(&old) || is_another || is_result {
                    WITH_DIGITS
                } else if old.len() > 3 {
                    rewriting
                } else {
                    0
                }
        };
        let priced = corrected.map(|new| (cost(&new), new));
        let all: BTreeSet<(Cost, String)> =
            priced.chain(precisions(&old).into_iter().chain(line_ends(&old)).map(|new| (PRECISION, new))).collect();
        for (cost, new) in all.into_iter().filter(|(_, new)| *new != old) {
            proposals.change(cost, node.expr.span, quoted(&new).into());
        }
    }
}

/// The expected line, and the actual one with only some of its words put right: each alone, and all but the numbers.
fn halfway(expected: &str, actual: &str) -> BTreeSet<String> {
    let words = TextDiff::from_words(actual, expected);
    let parts = Vec::from_iter(words.ops().iter().map(|op| {
        let (tag, old, new) = op.as_tag_tuple();
        (tag != DiffTag::Equal, words.old_slices()[old].concat(), words.new_slices()[new].concat())
    }));
    let with = |is_mended: &dyn Fn(usize) -> bool| {
        String::from_iter(
            parts.iter().enumerate().map(|(at, (_, old, new))| if is_mended(at) { &**new } else { &**old }),
        )
    };
    let singly = (0..parts.len()).filter(|&at| parts[at].0).take(MOST_WORDS).map(|only| with(&|at| at == only));
    let but_numbers = with(&|at| !parts[at].1.contains(|c: char| c.is_ascii_digit()));
    singly.chain([expected.into(), but_numbers]).filter(|line| line != actual).collect()
}

/// The literal with the edit that turns `actual` into `expected`, at each place where its text agrees with the context.
fn corrections(site: &Site, literal: &str, expected: &str, actual: &str) -> Vec<String> {
    let edit = diff::edit(actual, expected);
    let (before, removed, after) =
        (&actual[..edit.span.start as usize], &actual[edit.span.range()], &actual[edit.span.end as usize..]);
    // A test may take the spaces out before it compares, and JUnit leaves out what is far from a difference.
    let is_spaceless = !actual.contains(' ') && !expected.contains(' ') && literal.trim().contains(' ');
    let seen = |text: &str| if is_spaceless { text.replace([' ', '\n'], "") } else { text.to_owned() };
    let breaks: &[char] = if is_spaceless { &[] } else { &['\n'] };
    let follows =
        |last: &str| before.ends_with(last) || before.strip_prefix("...").is_some_and(|it| last.ends_with(it));
    let precedes =
        |next: &str| after.starts_with(next) || after.strip_suffix("...").is_some_and(|it| next.starts_with(it));
    let ends = Vec::from_iter((0..=literal.len()).filter(|&at| literal.is_char_boundary(at)));
    let takes_a_space = |start: usize| is_spaceless && !removed.is_empty() && literal[start..].starts_with(' ');
    let fitting = ends.iter().filter(|&&start| !takes_a_space(start)).filter_map(|&start| {
        let mut near = ends.iter().filter(|&&end| (start..=start + 2 * removed.len()).contains(&end));
        let (head, tail) = (&literal[..start], &literal[*near.find(|&&end| seen(&literal[start..end]) == removed)?..]);
        // Only what lies between a format's specifiers, and on the same line, appears as it is written.
        let line = head.rsplit(breaks).next()?;
        let (last, next) = (
            line.rsplit_once('%').map_or(line, |(_, it)| after_specifier(it)),
            tail.split('%').next()?.split(breaks).next()?,
        );
        let stretch = format!("{last}{}{next}", edit.text);
        let stretch = if is_spaceless && !stretch.trim().contains('\n') { site.clues.spelt(&stretch) } else { stretch };
        let (head, tail) = (&head[..head.len() - last.len()], &tail[next.len()..]);
        (follows(&seen(last)) && precedes(seen(next).trim_end())).then(|| format!("{head}{stretch}{tail}"))
    });
    fitting.take(if is_spaceless { 1 } else { usize::MAX }).collect()
}

/// A format with the line end that it lacks, or a text without the one that it has.
fn line_ends(text: &str) -> Option<String> {
    match text.strip_suffix("%n").or(text.strip_suffix('\n')) {
        Some(without) => Some(without.into()),
        None => text.contains('%').then(|| format!("{text}%n")),
    }
}

fn after_specifier(text: &str) -> &str {
    text.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, rest)| rest)
}

/// The format with each `%f` in turn given another number of decimals, and each `%d` a width.
fn precisions(format: &str) -> Vec<String> {
    let mut formats = Vec::new();
    for (percent, _) in format.match_indices('%') {
        let Some(length) = format[percent..].find(|c: char| c.is_ascii_alphabetic()) else { continue };
        let (start, rest) = format.split_at(percent + length);
        if rest.starts_with('d') && length == 1 {
            formats.extend(["02", "2", "3", "4", "5", ","].map(|width| format!("{start}{width}{rest}")));
        } else if rest.starts_with('f') {
            let head = &start[..start[percent..].find('.').map_or(start.len(), |dot| percent + dot)];
            formats.extend((0..=4).map(|decimals| format!("{head}.{decimals}{rest}")));
        }
    }
    formats
}

pub fn likeness(a: &str, b: &str) -> f64 {
    strsim::normalized_levenshtein(&a.to_lowercase(), &b.to_lowercase())
}
