//! Whether Darn and javac accept the same programs: valid sources, and seeded one-token changes of them.

mod javac;
mod mutate;

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use darn_classlib::{Library, Pack, PackEntry};
use darn_compiler::{Compiler, Options};
use darn_text::{Diagnostic, LineIndex, SourceFile, apply_edits};

pub use self::javac::Javac;
use self::mutate::Mutator;

/// `sources` are one project. Those that javac rejects with java.base and JUnit alone are left out.
pub fn measure(sources: Vec<SourceFile>, mutants: u32, seed: u64) -> Result<()> {
    let mut javac = Javac::start()?;
    let given = sources.len();
    let sources = valid_sources(&mut javac, sources)?;
    let lines: usize = sources.iter().map(|source| source.text.lines().count()).sum();
    println!("javac accepts {} of {given} files, {lines} lines", sources.len());
    report_false_errors(&sources);

    // Both compilers get the changed file alone, and javac's class files for the rest.
    let mut compiler = Compiler::new(library_with(&javac.classes())?, Options::default());
    let mut mutator = Mutator::new(seed);
    let (mut accepted, mut rejected, mut told_once, mut disagreements) = (0, 0, 0, 0);
    while accepted + rejected + disagreements < mutants {
        let source = &sources[mutator.below(sources.len())];
        let Some(edit) = mutator.mutate(&source.text) else { continue };
        let mutant = [SourceFile::new(&source.path, &apply_edits(&source.text, std::slice::from_ref(&edit)))];
        let ours = errors(&mut compiler, &mutant);
        match (ours.first(), javac.check(&mutant)?.first()) {
            (None, None) => accepted += 1,
            (Some(_), Some(_)) => {
                rejected += 1;
                told_once += u32::from(ours.len() == 1);
            }
            (ours, theirs) => {
                disagreements += 1;
                let line = LineIndex::new(&source.text).line(edit.span.start);
                let text = mutant[0].text.lines().nth(line as usize - 1).unwrap_or_default().trim();
                println!(
                    "{}:{line}: `{}` became `{}` in: {text}",
                    source.name(),
                    &source.text[edit.span.range()],
                    edit.text.trim()
                );
                ours.iter().for_each(|ours| println!("  only Darn: {}", located(ours, &mutant)));
                theirs.iter().for_each(|theirs| println!("  only javac: {}", theirs.message));
            }
        }
    }
    let share = |part: u32, whole: u32| 100.0 * f64::from(part) / f64::from(whole.max(1));
    println!("{mutants} mutants: both accept {accepted}, both reject {rejected}, {disagreements} disagreements");
    println!("agreement: {:.2}%", share(accepted + rejected, mutants));
    println!("rejected with exactly one message: {:.1}%", share(told_once, rejected));
    Ok(())
}

/// Leaves their class files on javac's class path.
fn valid_sources(javac: &mut Javac, mut sources: Vec<SourceFile>) -> Result<Vec<SourceFile>> {
    loop {
        ensure!(!sources.is_empty(), "javac accepts none of these sources");
        let rejections = javac.compile(&sources, &javac.classes())?;
        if rejections.is_empty() {
            return Ok(sources);
        }
        let mut positions = 0..;
        sources.retain(|_| positions.next().is_some_and(|file| rejections.iter().all(|it| it.file != file)));
    }
}

fn report_false_errors(sources: &[SourceFile]) {
    let false_errors = errors(&mut Compiler::new(darn_bundle::library(), Options::default()), sources);
    false_errors.iter().for_each(|error| println!("  only Darn: {}", located(error, sources)));
    println!("false errors: {}", false_errors.len());
}

fn errors(compiler: &mut Compiler, sources: &[SourceFile]) -> Vec<Diagnostic> {
    compiler.compile(sources).diagnostics.into_iter().filter(Diagnostic::is_error).collect()
}

fn located(error: &Diagnostic, sources: &[SourceFile]) -> String {
    let source = &sources[error.file.index()];
    format!("{}:{}: {}", source.name(), LineIndex::new(&source.text).line(error.span.start), error.message)
}

fn library_with(classes: &Path) -> Result<Library> {
    let mut entries = Vec::new();
    for entry in walkdir::WalkDir::new(classes) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(classes)?.to_string_lossy().into_owned();
            entries.push(PackEntry { module: String::new(), path, contents: fs::read(entry.path())?.into() });
        }
    }
    Ok(darn_bundle::library().with_jar(Pack { entries }))
}
