//! Joins an `if` to the one before it, parts it from that, changes the order of the branches, or changes a kind of loop.

use darn_semantics::tree::{Stmt, StmtKind};
use darn_text::Span;

use super::Proposals;
use crate::site::Site;
use crate::sketch::{Cost, Template, template};

const JOIN: Cost = 95;
const PART: Cost = 115;
const REORDER: Cost = 105;
const PLAIN_ELSE: Cost = 125;
const DROP_ELSE: Cost = 150;
const OTHER_LOOP: Cost = 120;
const ONCE: Cost = 140;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    let Some(statement) = site.statement() else { return };
    if let StmtKind::DoWhile { condition, body, .. } = &statement.kind {
        let sentence = "Test the condition before the first round, with `while` in place of `do`.";
        proposals.add(OTHER_LOOP, site.span, template!["while (", condition.span, ") ", body.span], sentence.into());
    }
    if let StmtKind::While { condition, body, .. } = &statement.kind {
        let sentence = "Run the loop at least once, with `do … while` in place of `while`.";
        proposals.add(
            OTHER_LOOP,
            site.span,
            template!["do ", body.span, " while (", condition.span, ");"],
            sentence.into(),
        );
        proposals.change(ONCE, Span::new(site.span.start, site.span.start + "while".len() as u32), "if".into());
    }
    let StmtKind::If { then, otherwise, .. } = &statement.kind else { return };
    let head = site.quote(Span::new(site.span.start, then.span.start));
    let Some(otherwise) = otherwise else {
        return join(site, statement, proposals);
    };
    let (own, keyword) = (Span::new(site.span.start, then.span.end), Span::new(then.span.end, otherwise.span.start));
    let sentence = template!["Remove the `else` part of ", head.as_str(), "."];
    proposals.add(DROP_ELSE, keyword.to(otherwise.span), "".into(), sentence);
    join(site, statement, proposals);

    let outermost = site.text[..site.span.start as usize].rfind('\n').map_or(0, |end| end + 1);
    let indentation =
        &site.text[outermost..][..site.text[outermost..].len() - site.text[outermost..].trim_start().len()];
    let line_end = if site.text.contains("\r\n") { "\r\n" } else { "\n" };
    let later = std::iter::successors(Some(&**otherwise), |it| branch(it)?.1);
    for (distance, (other, _)) in later.map_while(branch).enumerate() {
        let other_head = site.quote(other);
        if distance == 0 {
            let sentence = template!["Remove the `else` before ", other_head.as_str(), "."];
            proposals.add(PART, keyword, format!("{line_end}{indentation}").into(), sentence);
        }
        let moved = template![other, keyword, Span::new(own.start, branch_end(statement, other))];
        let sentence = template!["Test ", other_head, " before ", head.as_str(), "."];
        proposals.add(REORDER + 5 * distance as Cost, own.to(other), moved, sentence);
    }
}

/// An `if` without its `else`, and what follows that.
fn branch(statement: &Stmt) -> Option<(Span, Option<&Stmt>)> {
    let StmtKind::If { then, otherwise, .. } = &statement.kind else { return None };
    Some((Span::new(statement.span.start, then.span.end), otherwise.as_deref()))
}

/// Where the last branch before `later` ends.
fn branch_end(first: &Stmt, later: Span) -> u32 {
    let branches = std::iter::successors(branch(first), |(_, next)| branch((*next)?));
    branches.map(|(span, _)| span.end).take_while(|&end| end < later.end).last().unwrap_or(first.span.end)
}

/// Makes the `if` that follows this one, or all that do, its `else`.
fn join(site: &Site, statement: &Stmt, proposals: &mut Proposals) {
    let is_open = |it: &Stmt| {
        std::iter::successors(branch(it), |(_, next)| branch((*next)?)).last().is_some_and(|(_, next)| next.is_none())
    };
    let (mut last, mut joined) = (statement, Template::from(statement.span));
    for (count, next) in (1..).map_while(|offset| site.around.sibling(offset)).enumerate() {
        let StmtKind::If { then, otherwise, .. } = &next.kind else { break };
        if !is_open(last) {
            break;
        }
        let gap = Span::new(last.span.end, next.span.start);
        let is_braced = site.source(last.span).ends_with('}') && site.source(gap).trim().is_empty();
        let keyword = if is_braced { template![" else "] } else { template![gap, "else "] };
        if otherwise.is_none() && count == 0 {
            let sentence = template!["Change ", site.quote(Span::new(next.span.start, then.span.start)), " to `else`."];
            proposals.add(PLAIN_ELSE, statement.span.to(next.span), template![&joined, &keyword, then.span], sentence);
        }
        (joined, last) = (template![joined, keyword, next.span], next);
        let first = site.quote(site.around.sibling(1).map_or(next.span, |it| it.span));
        let others = if count == 0 { "." } else { ", and before each `if` that follows it." };
        // Whoever leaves out one `else` of a chain leaves out all.
        let is_whole = site.around.sibling(count as isize + 2).and_then(branch).is_none() || !is_open(last);
        let cost = if is_whole { JOIN } else { JOIN + 15 };
        proposals.add(
            cost,
            statement.span.to(next.span),
            joined.clone(),
            template!["Add `else` before ", first, others],
        );
    }
}
