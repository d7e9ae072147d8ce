//! Lines and indentation, so that a patch looks like the code around it.

use darn_semantics::tree::StmtKind;
use darn_text::Span;

use super::Site;
use crate::sketch::{Template, template};

/// Where a statement is inserted, from the site's point of view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Before,
    After,
}

impl Site<'_> {
    /// After one statement is before the next, so `After` is offered only at the end of a block.
    pub fn positions(&self) -> Vec<Position> {
        let Some(statement) = self.statement() else { return Vec::new() };
        let in_header = matches!(self.around.parent, Some((parent, _)) if matches!(&parent.kind, StmtKind::For { body, .. } if statement.span.end <= body.span.start));
        let jumps = matches!(
            statement.kind,
            StmtKind::Return(_)
                | StmtKind::Throw(_)
                | StmtKind::Break(_)
                | StmtKind::Continue(_)
                | StmtKind::Yield { .. }
        );
        let before = !in_header && !matches!(statement.kind, StmtKind::ConstructorCall(_) | StmtKind::Assert { .. });
        let after = !in_header && !jumps && self.around.sibling(1).is_none();
        [(before, Position::Before), (after, Position::After)]
            .into_iter()
            .filter_map(|(ok, it)| ok.then_some(it))
            .collect()
    }

    /// The site's statement with another beside it.
    pub fn with_statement(&self, position: Position, statement: &Template) -> Template {
        let gap = if self.around.siblings.is_empty() { " ".into() } else { self.gap_before(self.span) };
        let both = match position {
            Position::Before => template![statement, gap, self.span],
            Position::After => template![self.span, gap, statement],
        };
        if self.around.siblings.is_empty() { template!["{ ", both, " }"] } else { both }
    }

    /// What sets a statement apart from the one before it: a line end and its indentation, or else a space.
    pub fn gap_before(&self, statement: Span) -> String {
        let gap = self.source(Span::new(self.with_gap(statement).start, statement.start));
        if gap.contains(['\r', '\n']) { gap.into() } else { " ".into() }
    }

    /// A statement's span, from the end of the line before it if it starts its line.
    pub fn with_gap(&self, statement: Span) -> Span {
        let before = self.text[..statement.start as usize].trim_end_matches([' ', '\t']);
        let before = before.strip_suffix("\r\n").or_else(|| before.strip_suffix(['\r', '\n'])).unwrap_or(before);
        Span::new(before.len() as u32, statement.end)
    }

    /// `head { body }`, laid out on lines of its own if the site is.
    pub fn braced(&self, head: &Template, body: &Template) -> Template {
        let gap = self.gap_before(self.span);
        if gap == " " || self.around.siblings.is_empty() {
            return template![head, " { ", body, " }"];
        }
        let outer = self.around.parent.map(|(parent, _)| self.gap_before(parent.span)).unwrap_or_default();
        let step = match gap.strip_prefix(&outer) {
            Some(step) if outer.len() > 1 && !step.is_empty() => step,
            _ => self.text.lines().filter_map(indentation).min_by_key(|it| it.len()).unwrap_or("    "),
        };
        template![head, " {", gap.as_str(), step, body, gap.as_str(), "}"]
    }

    pub fn is_one_line(&self, span: Span) -> bool {
        !self.source(span).contains(['\r', '\n'])
    }

    /// The start of a statement or expression, to name it in a sentence.
    pub fn quote(&self, span: Span) -> String {
        const MOST_CHARACTERS: usize = 48;
        let text = self.source(span);
        let start: String = text.lines().next().unwrap_or_default().chars().take(MOST_CHARACTERS).collect();
        format!("`{}{}`", start.trim_end_matches([' ', '{']), if start.len() < text.len() { " …" } else { "" })
    }
}

/// Of a line of code that has any.
fn indentation(line: &str) -> Option<&str> {
    let code = line.trim_start();
    (code.len() < line.len() && code.starts_with(char::is_alphabetic)).then(|| &line[..line.len() - code.len()])
}
