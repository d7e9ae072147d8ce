//! Adds the case that is missing: a statement that prints gets a twin, with the message that was expected in its place.

use std::collections::BTreeSet;

use darn_checks::quoted;
use darn_semantics::Constant;
use darn_semantics::tree::{Expr, ExprKind, StmtKind};
use darn_text::Span;

use super::Proposals;
use super::literal::{SLIP, likeness};
use crate::site::{Site, written_arguments};
use crate::sketch::{Cost, Template, template};

const CASE: Cost = 135;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    if !matches!(site.statement().map(|it| &it.kind), Some(StmtKind::Expr(_))) || site.positions().is_empty() {
        return;
    }
    let Some((arguments, old)) = message(site) else { return };
    let texts = site.clues.mismatches.iter().filter_map(|(expected, actual)| in_place_of(site, &old, expected, actual));
    for text in BTreeSet::from_iter(texts) {
        let line_end = ["%n", "\n"].into_iter().find(|end| old.ends_with(end)).unwrap_or_default();
        let new = quoted(&format!("{text}{line_end}"));
        let (before, after) = (Span::new(site.span.start, arguments.start), Span::new(arguments.end, site.span.end));
        let twin = template![site.source(before), new.as_str(), site.source(after)];
        let condition = Template::from(site.condition_hole(&site.before));
        let branches = template![
            site.braced(&template!["if (", &condition, ")"], &twin),
            " ",
            site.braced(&"else".into(), &site.span.into())
        ];
        proposals.add(CASE, site.span, branches, template!["Add a case that gives `", new, "` if `", condition, "`."]);
    }
}

/// The arguments of the innermost call that starts with a text, and that text.
fn message(site: &Site) -> Option<(Span, String)> {
    let of_call = |expression: &Expr| {
        let ExprKind::Call(call) = &expression.kind else { return None };
        let arguments = written_arguments(&call.arguments);
        let Some(Constant::String(units)) = &leftmost(arguments.first()?).constant else { return None };
        Some((arguments.first()?.span.to(arguments.last()?.span), String::from_utf16(units).ok()?))
    };
    site.nodes.iter().filter_map(|node| of_call(node.expr)).min_by_key(|(span, _)| span.len())
}

fn leftmost(expression: &Expr) -> &Expr {
    if let ExprKind::Binary { left, .. } = &expression.bare().kind { leftmost(left) } else { expression.bare() }
}

/// What was expected from where the message starts, if that is a message of its own which the program does not have.
fn in_place_of(site: &Site, message: &str, expected: &str, actual: &str) -> Option<String> {
    let opening = message.trim_start().split(['%', '\n']).next().filter(|it| !it.trim().is_empty())?;
    let start = actual.rfind(opening.trim_end()).or_else(|| actual.rfind(&opening.replace(' ', "")))?;
    let text = site.clues.spelt(expected.strip_prefix(&actual[..start])?.trim_end());
    let is_computed = text.contains(|c: char| c.is_ascii_digit() || c == '%');
    let is_new = text.len() > 3 && !site.text.contains(&text) && likeness(message.trim(), &text) < SLIP;
    (is_new && !is_computed).then_some(text)
}
