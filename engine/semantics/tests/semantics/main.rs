//! What the crate promises its callers. Which programs are accepted, and with what messages, is tested on the whole
//! compiler, by the files in `engine/compiler/tests/diagnostics`.

mod editing;
mod limits;
mod places;
mod trees;

use std::sync::Arc;

use darn_semantics::tree::{Body, Unit};
use darn_semantics::{Options, Program, Source};
use darn_text::{FileId, SourceFile, Span};

fn sources(texts: &[&str]) -> Vec<Source> {
    let source = |(text, index)| {
        let file = SourceFile::new(&format!("File{index}.java"), text);
        Source { unit: Arc::new(darn_syntax::parse(FileId(index), &file).unit), file }
    };
    texts.iter().copied().zip(0..).map(source).collect()
}

fn program(texts: &[&str]) -> Program {
    let mut program = Program::new(darn_bundle::library(), Options { holes: true });
    program.set_sources(sources(texts));
    program
}

fn bodies(program: &Program, file: u32) -> impl Iterator<Item = Body> {
    let units: Vec<Unit> = program.classes_in(FileId(file)).iter().flat_map(|&class| program.units(class)).collect();
    units.into_iter().map(|unit| program.attribute(unit))
}

fn messages(program: &Program, file: u32) -> Vec<String> {
    let in_bodies = bodies(program, file).flat_map(|body| body.diagnostics);
    program.check_declarations(FileId(file)).into_iter().chain(in_bodies).map(|it| it.message).collect()
}

fn span_of(text: &str, part: &str) -> Span {
    let start = text.find(part).unwrap();
    Span::new(start as u32, (start + part.len()) as u32)
}
