//! Tells corrections apart by what they say, rather than by how they spell it.

use std::hash::{Hash, Hasher};

use darn_runner::Program;
use darn_syntax::ast::{ExprKind, Node, StmtKind};
use darn_text::FileId;
use rustc_hash::FxHasher;

use crate::text::Text;

/// A digest of a program's words and of how they nest. Layout, comments and needless brackets leave it alone.
#[derive(PartialEq, Eq, Hash)]
pub struct Meaning(u64);

impl Meaning {
    pub fn of_changes(original: &Program, corrected: &Program) -> Self {
        let mut digest = FxHasher::default();
        let files = (0..).map(FileId).zip(corrected.sources());
        for (id, source) in files.filter(|(id, source)| source != original.source(*id)) {
            let text = Text::new(&source.text);
            let words: Vec<usize> = text.all().filter(|&index| !text.is(index, "( ) { } ; ,")).collect();
            words.iter().for_each(|&index| text.at(index).hash(&mut digest));
            let words_before = |offset| words.partition_point(|&index| text.span(index).start < offset);
            for node in darn_syntax::parse(id, &source).unit.nodes().filter(|&node| !only_groups(node)) {
                (words_before(node.span().start), words_before(node.span().end)).hash(&mut digest);
            }
        }
        Self(digest.finish())
    }
}

fn only_groups(node: Node) -> bool {
    match node {
        Node::Block(_) => true,
        Node::Statement(statement) => matches!(statement.kind, StmtKind::Block(_) | StmtKind::Empty),
        Node::Expression(expr) => matches!(expr.kind, ExprKind::Parenthesized(_)),
        _ => false,
    }
}
