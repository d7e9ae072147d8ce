//! Changes a string literal as the expected output differs from the actual one, or changes a format's precision.

use std::collections::BTreeSet;

use darn_checks::quoted;
use darn_semantics::Constant;
use darn_semantics::tree::ExprKind;
use darn_text::diff;

use super::Proposals;
use crate::site::Site;
use crate::sketch::Cost;

const FROM_EXPECTED_TEXT: Cost = 95;
const PRECISION: Cost = 100;
/// Writing a computed number into a literal is fitting the example.
const WITH_DIGITS: Cost = 150;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    for node in &site.nodes {
        let (ExprKind::Literal, Some(Constant::String(units))) = (&node.expr.kind, &node.expr.constant) else {
            continue;
        };
        let Ok(old) = String::from_utf16(units) else { continue };
        if site.source(node.expr.span).starts_with("\"\"\"") {
            continue;
        }
        let corrected = site.clues.mismatches.iter().flat_map(|(expected, actual)| corrections(&old, expected, actual));
        let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
        let priced =
            corrected.map(|new| (FROM_EXPECTED_TEXT + if digits(&new) == digits(&old) { 0 } else { WITH_DIGITS }, new));
        let all: BTreeSet<(Cost, String)> =
            priced.chain(precisions(&old).into_iter().map(|new| (PRECISION, new))).collect();
        for (cost, new) in all.into_iter().filter(|(_, new)| *new != old) {
            proposals.change(cost, node.expr.span, quoted(&new).into());
        }
    }
}

/// The literal with the edit that turns `actual` into `expected`, at each place where its text agrees with the context.
fn corrections(literal: &str, expected: &str, actual: &str) -> Vec<String> {
    let edit = diff::edit(actual, expected);
    let (before, removed, after) =
        (&actual[..edit.span.start as usize], &actual[edit.span.range()], &actual[edit.span.end as usize..]);
    let starts =
        (0..=literal.len()).filter(|&start| literal.get(start..).is_some_and(|rest| rest.starts_with(removed)));
    let fitting = starts.filter_map(|start| {
        let (head, tail) = (&literal[..start], &literal[start + removed.len()..]);
        // Only what lies between a format's specifiers, and on the same line, appears as it is written.
        let last =
            head.rsplit('\n').next()?.rsplit_once('%').map_or(head.rsplit('\n').next()?, |(_, it)| after_specifier(it));
        let next = tail.split(['%', '\n']).next()?;
        (before.ends_with(last) && after.starts_with(next.trim_end())).then(|| format!("{head}{}{tail}", edit.text))
    });
    fitting.collect()
}

fn after_specifier(text: &str) -> &str {
    text.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, rest)| rest)
}

/// The format with each `%f` in turn given another number of decimals.
fn precisions(format: &str) -> Vec<String> {
    let mut formats = Vec::new();
    for (percent, _) in format.match_indices('%') {
        let Some(length) = format[percent..].find(|c: char| c.is_ascii_alphabetic()) else { continue };
        let (start, rest) = format.split_at(percent + length);
        if rest.starts_with('f') {
            let head = &start[..start[percent..].find('.').map_or(start.len(), |dot| percent + dot)];
            formats.extend((0..=4).map(|decimals| format!("{head}.{decimals}{rest}")));
        }
    }
    formats
}
