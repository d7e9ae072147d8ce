//! One warm javac, asked many times.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail};
use darn_text::SourceFile;
use tempfile::TempDir;

const PROGRAM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../oracle/java/Acceptance.java");

pub struct Javac {
    process: Child,
    answers: BufReader<ChildStdout>,
    folder: TempDir,
}

pub struct Rejection {
    /// The source's position among those compiled.
    pub file: usize,
    pub message: String,
}

impl Javac {
    pub fn start() -> Result<Self> {
        let folder = TempDir::new()?;
        fs::create_dir(folder.path().join("classes"))?;
        let class_path = std::env::join_paths(darn_bundle::jars().into_iter().chain([folder.path().join("classes")]))?;
        let mut command = Command::new(darn_bundle::jdk().join("bin/java"));
        command.args(["-XX:+UseSerialGC", "-Xss16m", PROGRAM]).arg(class_path);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(process.stdout.take().context("javac has no output")?);
        Ok(Self { process, answers, folder })
    }

    /// A folder on the class path.
    pub fn classes(&self) -> PathBuf {
        self.folder.path().join("classes")
    }

    /// Compiles without changing the class path.
    pub fn check(&mut self, sources: &[SourceFile]) -> Result<Vec<Rejection>> {
        self.compile(sources, &self.folder.path().join("discarded"))
    }

    pub fn compile(&mut self, sources: &[SourceFile], output: &Path) -> Result<Vec<Rejection>> {
        let mut paths = Vec::new();
        for (number, source) in sources.iter().enumerate() {
            let path = self.folder.path().join(format!("{number}-{}", source.name()));
            fs::write(&path, source.text.as_bytes())?;
            paths.push(path.display().to_string());
        }
        let request = format!("{}\t{}\n", output.display(), paths.join("\t"));
        self.process.stdin.as_mut().context("javac has no input")?.write_all(request.as_bytes())?;
        let mut rejections = Vec::new();
        for line in (&mut self.answers).lines() {
            let line = line?;
            let Some((path, message)) = line.split_once('\t') else { return Ok(rejections) };
            let file = paths.iter().position(|it| it == path).with_context(|| format!("javac says: {message}"))?;
            rejections.push(Rejection { file, message: message.replace('\t', ": ") });
        }
        bail!("javac has stopped")
    }
}

impl Drop for Javac {
    fn drop(&mut self) {
        // It ends when its input does.
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}
