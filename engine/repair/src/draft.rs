//! Holes that the user has written: `??` for a value, a condition, an operator or a statement.
//!
//! A draft has no types until it compiles. So each hole first gets a stand-in that does compile, and the search then
//! puts a real hole in its place.

use darn_runner::{Error, Host, Program};
use darn_syntax::{Hole, HoleKind};
use darn_text::{Edit, FileId, SourceFile, Span, apply_edits};

const MOST_HOLES: usize = 4;

/// The program with stand-ins, and where they are.
pub struct Draft {
    pub program: Program,
    pub file: FileId,
    pub stand_ins: Vec<Hole>,
}

/// The boolean is no constant, so that a loop on it leaves no code unreachable.
fn stand_ins(kind: HoleKind) -> &'static [&'static str] {
    match kind {
        HoleKind::Value => &["0", "Boolean.FALSE", "null"],
        HoleKind::Operator => &["+", "<", "&&"],
        HoleKind::Statement => &[";", "throw new Error();"],
    }
}

impl Draft {
    /// `None` if the program has no holes.
    pub async fn of(program: &Program, host: &dyn Host) -> Result<Option<Self>, Error> {
        let mut files =
            Vec::from_iter(program.diagnostics().iter().filter(|it| it.message == Hole::MESSAGE).map(|it| it.file));
        files.dedup();
        let Some(&file) = files.first() else { return Ok(None) };
        let SourceFile { path, text } = program.source(file);
        let holes = darn_syntax::parse(file, program.source(file)).holes;
        if files.len() > 1 || holes.len() > MOST_HOLES {
            return Err(Error::Refused(format!(
                "Darn fills up to {MOST_HOLES} holes (??) at a time, all in one file."
            )));
        }
        let combinations = holes.iter().fold(vec![Vec::new()], |earlier, hole| {
            let edits = stand_ins(hole.kind).iter().map(|stand_in| Edit::replace(hole.span, *stand_in));
            edits.flat_map(|edit| earlier.iter().map(move |it| [it, &[edit.clone()][..]].concat())).collect()
        });
        for edits in combinations {
            let text = apply_edits(text, &edits);
            let variant = program.query(host, |compiler| compiler.variant(file, &text)).await?;
            if variant.is_none_or(|compilation| compilation.has_errors()) {
                continue;
            }
            let (mut sources, mut growth) = (program.sources(), 0);
            sources[file.index()].text = text.into();
            let stand_ins = edits.iter().zip(&holes).map(|(edit, hole)| {
                let start = edit.span.start.wrapping_add_signed(growth);
                growth += edit.text.len() as i32 - edit.span.len() as i32;
                Hole { span: Span::new(start, start + edit.text.len() as u32), ..*hole }
            });
            let program = program.with_sources(sources, host).await?;
            return Ok(Some(Self { program, file, stand_ins: stand_ins.collect() }));
        }
        Err(Error::Refused(format!("{path} does not compile, whatever its holes (??) stand for.")))
    }
}
