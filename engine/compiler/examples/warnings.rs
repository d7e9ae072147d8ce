//! Lists the warnings of every Java file in some folders. On correct code, each is a false alarm or a hidden bug.
//!
//! ```text
//! cargo run -p darn-compiler --example warnings -- FOLDER...
//! ```
//!
//! Each folder is compiled as one program. With `--alone` before the folders, each file is.

use std::path::Path;
use std::{env, fs, io, thread};

use darn_compiler::{Compilation, Compiler, Options};
use darn_text::{Diagnostic, LineIndex, SourceFile, apply_edits};
use walkdir::WalkDir;

/// Trees at the limit on depth need more stack than the main thread has.
const STACK_SIZE: usize = 64 << 20;

#[derive(Default)]
struct Totals {
    files: usize,
    lines: usize,
    files_with_errors: usize,
    warnings: usize,
    fixes: usize,
    broken_fixes: usize,
}

fn java_files(folder: &Path) -> io::Result<Vec<SourceFile>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|it| it == "java") {
            files.push(SourceFile::new(&path.to_string_lossy(), &String::from_utf8_lossy(&fs::read(&path)?)));
        }
    }
    Ok(files)
}

fn errors(compilation: &Compilation) -> impl Iterator<Item = &Diagnostic> {
    compilation.diagnostics.iter().filter(|it| it.is_error())
}

fn survey(compiler: &mut Compiler, program: &[SourceFile], totals: &mut Totals) {
    let compilation = compiler.compile(program);
    totals.files += program.len();
    totals.lines += program.iter().map(|file| file.text.lines().count()).sum::<usize>();
    totals.files_with_errors += Vec::from_iter(errors(&compilation)).chunk_by(|a, b| a.file == b.file).count();
    for warning in compilation.diagnostics.iter().filter(|it| !it.is_error()) {
        let file = &program[warning.file.index()];
        println!("{}:{}: {}", file.path, LineIndex::new(&file.text).line(warning.span.start), warning.message);
        totals.warnings += 1;
        for fix in warning.fixes() {
            let mut fixed = program.to_vec();
            fixed[warning.file.index()].text = apply_edits(&file.text, &fix.edits).into();
            totals.fixes += 1;
            if errors(&compiler.compile(&fixed)).count() > errors(&compilation).count() {
                println!("    Its fix does not compile: {}", fix.title);
                totals.broken_fixes += 1;
            }
        }
    }
}

fn run() -> io::Result<()> {
    let mut arguments = env::args().skip(1).peekable();
    let is_alone = arguments.next_if_eq("--alone").is_some();
    let (mut compiler, mut totals) = (Compiler::new(darn_bundle::library(), Options::default()), Totals::default());
    for folder in arguments {
        let files = java_files(Path::new(&folder))?;
        for program in files.chunks(if is_alone { 1 } else { usize::MAX }) {
            survey(&mut compiler, program, &mut totals);
        }
    }
    let Totals { files, lines, files_with_errors, warnings, fixes, broken_fixes } = totals;
    println!("{warnings} warnings in {files} files of {lines} lines. {files_with_errors} files have errors.");
    println!("{broken_fixes} of {fixes} fixes do not compile.");
    Ok(())
}

fn main() -> io::Result<()> {
    thread::Builder::new().stack_size(STACK_SIZE).spawn(run)?.join().expect("the compiler does not panic")
}
