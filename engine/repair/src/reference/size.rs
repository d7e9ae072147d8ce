//! How much of a program a patch changes.

use darn_junit::Suite;
use darn_protocol::Patch;
use darn_runner::Program;
use darn_syntax::ast::{Node, StmtKind};
use darn_text::{FileId, SourceFile};

use crate::tokens::Tokens;

/// The tokens that it takes away, and those that it adds.
pub fn of(written: &Program, patch: &Patch) -> usize {
    let pairs = written.sources().into_iter().zip(written.sources_with(&patch.changes)).filter(|(old, new)| old != new);
    let hunks = pairs.flat_map(|(old, new)| Tokens::of(&old.text).hunks(&Tokens::of(&new.text)));
    hunks.map(|hunk| hunk.old.len() + hunk.new.len()).sum()
}

pub fn kept_by(written: &Program, patch: &Patch) -> f64 {
    let suite = Suite::discover(written, None);
    let own = |sources: Vec<SourceFile>| {
        Vec::from_iter((0..).map(FileId).zip(sources).filter(|it| !suite.is_test_code(it.0)).map(|it| it.1))
    };
    kept_share(&own(written.sources()), &own(written.sources_with(&patch.changes)))
}

/// The share of the old statements that the new sources have too, token for token. An `if` or a loop counts by its
/// heading, and blocks and empty statements do not count.
pub fn kept_share(old: &[SourceFile], new: &[SourceFile]) -> f64 {
    let [old, mut new] = [old, new].map(|sources| Vec::from_iter(sources.iter().flat_map(statements)));
    let is_kept =
        |statement: &&String| new.iter().position(|it| it == *statement).map(|at| new.swap_remove(at)).is_some();
    if old.is_empty() { 1.0 } else { old.iter().filter(is_kept).count() as f64 / old.len() as f64 }
}

fn statements(source: &SourceFile) -> Vec<String> {
    let unit = darn_syntax::parse(FileId(0), source).unit;
    let all =
        unit.nodes().filter_map(Node::statement).filter(|it| !matches!(it.kind, StmtKind::Block(_) | StmtKind::Empty));
    let heading = |statement: &darn_syntax::ast::Stmt| {
        let end = match &statement.kind {
            StmtKind::If { then: body, .. }
            | StmtKind::While { body, .. }
            | StmtKind::For { body, .. }
            | StmtKind::ForEach { body, .. } => body.span.start,
            StmtKind::Do { condition, .. } => return condition.span,
            StmtKind::Switch(switch) => switch.selector.span.end,
            StmtKind::Try(attempt) => attempt.body.span.start,
            _ => statement.span.end,
        };
        darn_text::Span::new(statement.span.start, end.max(statement.span.start))
    };
    all.map(|statement| Tokens::of(&source.text[heading(statement).range()]).words.join(" ")).collect()
}
