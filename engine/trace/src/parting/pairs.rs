//! Which statements of a program are still the same in its patched version.

use darn_text::{Edit, FileId, Span, diff};
use rustc_hash::FxHashMap;

use crate::code::Code;

pub struct Pairs {
    /// Of each file that differs.
    edits: FxHashMap<FileId, Vec<Edit>>,
    /// In those files, from the patched span of each statement that is the same to its original one.
    origins: FxHashMap<(FileId, Span), Span>,
    twins: FxHashMap<(FileId, Span), Span>,
}

impl Pairs {
    pub fn between(original: &mut Code, patched: &mut Code) -> Self {
        let (edits, origins, twins) = Default::default();
        let mut pairs = Self { edits, origins, twins };
        for file in (0..original.program.file_count() as u32).map(FileId) {
            let (old, new) = (&original.program.source(file).text, &patched.program.source(file).text);
            if old == new {
                continue;
            }
            pairs.edits.insert(file, diff::edits(old, new));
            let later =
                FxHashMap::from_iter(statements(patched, file).into_iter().map(|it| ((it.0.start, it.1), it.0)));
            for (span, text) in statements(original, file) {
                if let Some(&twin) = later.get(&(pairs.moved(file, span).start, text)) {
                    pairs.twins.insert((file, span), twin);
                    pairs.origins.insert((file, twin), span);
                }
            }
        }
        pairs
    }

    /// Where a span of the original is in the patched text. It takes in what has replaced its ends.
    pub fn moved(&self, file: FileId, span: Span) -> Span {
        let (mut start, mut end) = (i64::from(span.start), i64::from(span.end));
        for edit in self.edits.get(&file).into_iter().flatten() {
            let growth = edit.text.len() as i64 - i64::from(edit.span.len());
            if edit.span.end <= span.start {
                start += growth;
            } else if edit.span.start < span.start {
                start -= i64::from(span.start - edit.span.start);
            }
            if edit.span.start < span.end {
                end += growth + i64::from(edit.span.end.saturating_sub(span.end));
            }
        }
        Span::new(start as u32, end.max(start) as u32)
    }

    /// A statement of the original, if the patch leaves it as it is.
    pub fn kept(&self, file: FileId, span: Span) -> Option<Span> {
        Some(span).filter(|_| !self.edits.contains_key(&file) || self.twins.contains_key(&(file, span)))
    }

    /// The statement of the original that one of the patched program is.
    pub fn origin(&self, file: FileId, span: Span) -> Option<Span> {
        if self.edits.contains_key(&file) { self.origins.get(&(file, span)).copied() } else { Some(span) }
    }
}

/// Each with its own text: without white space, braces, and the statements in it.
fn statements(code: &mut Code, file: FileId) -> Vec<(Span, String)> {
    let mut spans = Vec::from_iter(code.methods_in(file).iter().flat_map(|method| method.statements.clone()));
    spans.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
    spans.dedup();
    let own_text = |(at, &span): (usize, &Span)| {
        let (mut text, mut copied) = (String::new(), span.start);
        for inner in spans[at + 1..].iter().take_while(|inner| span.contains(**inner)) {
            text += code.text(file, Span::new(copied, inner.start.max(copied)));
            copied = copied.max(inner.end);
        }
        text += code.text(file, Span::new(copied, span.end));
        let is_told =
            |(at, piece): (usize, &str)| if at % 2 == 1 { piece.into() } else { piece.replace(is_layout, "") };
        (span, text.split('"').enumerate().map(is_told).collect::<String>().replace("else", ""))
    };
    spans.iter().enumerate().map(own_text).collect()
}

fn is_layout(c: char) -> bool {
    c.is_whitespace() || matches!(c, '{' | '}')
}
