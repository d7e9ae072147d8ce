//! Edits that look like the code around them.

use darn_semantics::tree::{Stmt, StmtKind};
use darn_text::{Edit, FileId, Span};

#[derive(Clone, Copy)]
pub struct Source<'t> {
    pub file: FileId,
    pub text: &'t str,
}

impl<'t> Source<'t> {
    pub fn at(self, span: Span) -> &'t str {
        &self.text[span.range()]
    }

    pub fn replace(self, span: Span, text: impl Into<String>) -> (FileId, Edit) {
        (self.file, Edit::replace(span, text))
    }

    pub fn insert(self, offset: u32, text: impl Into<String>) -> (FileId, Edit) {
        (self.file, Edit::insert(offset, text))
    }

    /// What sets a statement apart from the one before it: a line end and its indentation, or else a space.
    pub fn gap_before(self, offset: u32) -> &'t str {
        let before = self.text[..offset as usize].trim_end_matches([' ', '\t']);
        let line = before.strip_suffix("\r\n").or_else(|| before.strip_suffix(['\r', '\n']));
        line.map_or(" ", |line| &self.text[line.len()..offset as usize])
    }

    /// The lines that are neither blank nor comments.
    fn code(self) -> impl Iterator<Item = &'t str> {
        self.text.lines().filter(|line| line.trim_start().starts_with(|c| !matches!(c, '*' | '/')))
    }

    /// One level of indentation, which is that of the file's first indented line of code.
    fn step(self) -> &'t str {
        self.code()
            .map(|line| &line[..line.len() - line.trim_start().len()])
            .find(|it| !it.is_empty())
            .unwrap_or("    ")
    }

    /// `head { body }`, for a place that has `gap` before it and before the lines of `body`.
    pub fn braced(self, gap: &str, head: &str, body: &str) -> String {
        if gap == " " {
            return format!("{head} {{ {body} }}");
        }
        let deeper = format!("{gap}{}", self.step());
        format!("{head} {{{deeper}{}{gap}}}", body.replace(gap, &deeper))
    }

    /// Puts neighbouring statements into a block. That of a lambda with an expression for its body is written out.
    pub fn wrap(self, statements: &[Stmt], head: &str) -> Option<(FileId, Edit)> {
        let (first, last) = (statements.first()?, statements.last()?);
        let (span, gap) = (first.span.to(last.span), self.gap_before(first.span.start));
        let text = match (first.implicit, &first.kind) {
            (false, _) => self.braced(gap, head, self.at(span)),
            (true, StmtKind::Expr(_)) => format!("{{ {head} {{ {}; }} }}", self.at(span)),
            (true, StmtKind::Return(_)) => format!("{{ {head} {{ return {}; }} }}", self.at(span)),
            _ => return None,
        };
        Some(self.replace(span, text))
    }

    /// `stem`, with a number if the file has that word already or it has been `taken`.
    pub fn new_name(self, stem: &str, taken: usize) -> String {
        let words = || self.code().flat_map(|line| line.split(|c: char| !c.is_alphanumeric()));
        let is_used = |name: &String| words().any(|word| word == name);
        let names = (1..).map(|number| if number == 1 { stem.to_owned() } else { format!("{stem}{number}") });
        names.filter(|name| !is_used(name)).nth(taken).unwrap_or_default()
    }
}
