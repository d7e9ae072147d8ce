mod cases;
mod properties;

use std::path::PathBuf;
use std::time::Duration;

use darn_correction::Correction;
use darn_runner::{Database, Host, Program};
use darn_text::{FileId, SourceFile};

/// Its clock counts the times that it is read, so a deadline cuts every run at the same step.
#[derive(Default)]
struct CountingHost(std::cell::Cell<u64>);

impl Host for CountingHost {
    fn now(&self) -> Duration {
        Duration::from_millis(self.0.replace(self.0.get() + 1))
    }
}

fn compile(sources: Vec<SourceFile>) -> Program {
    thread_local!(static DATABASE: Database = Database::new(darn_bundle::library()));
    let (files, settings) = Default::default();
    DATABASE
        .with(|database| pollster::block_on(database.compile(sources, files, settings, &CountingHost::default())))
        .unwrap()
}

/// Files whose names end in `Test.java` may not be changed.
fn correct(program: &Program, steps: u64) -> Vec<Correction> {
    let may_change = |file: FileId| !program.source(file).path.ends_with("Test.java");
    let (host, deadline) = (CountingHost::default(), Duration::from_millis(steps));
    pollster::block_on(darn_correction::corrections(program, &host, &may_change, 5, deadline)).unwrap()
}

fn errors(program: &Program) -> Vec<&str> {
    program.diagnostics().iter().filter(|it| it.is_error()).map(|it| it.message.as_str()).collect()
}

/// The files of a folder under `tests`, in order of name.
fn files(folder: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(format!("{}/../../tests/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}
