use crate::harness::*;
use darn_text::{LineIndex, SourceFile, apply_edits};
use std::io::Write;
#[test]
#[ignore]
fn scratch() {
    with_large_stack(|| {
        let list = std::fs::read_to_string(std::env::var("LIST").unwrap()).unwrap();
        let mut out = std::fs::File::create(std::env::var("OUT").unwrap()).unwrap();
        let mut compiler = compiler();
        let (mut n, mut clean) = (0, 0);
        for path in list.lines() {
            let Ok(text) = std::fs::read_to_string(path) else { continue };
            let name = if path.ends_with("Version.java") { "Main.java" } else { path.rsplit('/').next().unwrap() };
            let c = compiler.compile(&[SourceFile::new(name, &text)]);
            n += 1;
            clean += usize::from(!c.has_errors());
            let lines = LineIndex::new(&text);
            for d in c.diagnostics.iter().filter(|d| !d.is_error()) {
                let line = lines.line(d.span.start);
                let state = match &d.fix {
                    None => "nofix",
                    Some(f) => {
                        let after = compiler.compile(&[SourceFile::new(name, &apply_edits(&text, &f.edits))]);
                        if errors(&after).len() > errors(&c).len() { "BREAKS" } else { "ok" }
                    }
                };
                let source = text[lines.line_start(d.span.start) as usize..].lines().next().unwrap_or("").trim();
                writeln!(out, "{}\t{state}\t{path}:{line}\t{}", d.message.replace(['\n', '\t', '\r'], " "), source.replace('\t', " ")).unwrap();
            }
        }
        println!("{n} files, {clean} without errors");
    });
}
