use std::time::{Duration, Instant};

use anyhow::Result;
use darn_correction::corrections;
use darn_runner::{Database, Host, Program};
use darn_text::SourceFile;

use crate::{Benchmarked, median};

struct Clock(Instant);

impl Host for Clock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }
}

/// How many corrections are asked for.
const WANTED: usize = 5;

/// What became of one broken program.
struct Outcome {
    seconds: f64,
    /// `None` if it got no correction.
    is_guess: Option<bool>,
    /// The place among the corrections of the one that has the original's tokens.
    rank: Option<usize>,
}

/// Each workspace holds a program twice, in the folders `broken` and `original`.
pub async fn measure(subjects: &[Benchmarked], seconds: u32) -> Result<()> {
    let (database, host) = (Database::new(darn_bundle::library()), Clock(Instant::now()));
    let (mut outcomes, mut bad_originals, mut unbroken) = (Vec::new(), 0, 0);
    for subject in subjects {
        let compile =
            |folder| database.compile(version(subject, folder), Default::default(), Default::default(), &host);
        let (original, broken) = (compile("original/").await?, compile("broken/").await?);
        if !compiles(&original) {
            bad_originals += 1;
            continue;
        } else if compiles(&broken) {
            unbroken += 1;
            continue;
        }
        let started = host.now();
        let found =
            corrections(&broken, &host, &|_| true, WANTED, started + Duration::from_secs(seconds.into())).await?;
        let seconds = (host.now() - started).as_secs_f64();
        let rank = found.iter().position(|it| tokens(&it.program.sources()) == tokens(&original.sources()));
        let verdict = match (rank, found.first()) {
            (_, None) => "none".into(),
            (rank, Some(first)) => {
                let (is_same, is_guess) = (usize::from(rank == Some(0)), usize::from(first.is_guess));
                format!(
                    "{}{}: {}",
                    ["other", "original"][is_same],
                    ["", ", a guess"][is_guess],
                    first.sentences.join(" ")
                )
            }
        };
        println!("{}: {seconds:.3} s, {verdict}", subject.name);
        if let Some(first) = found.first().filter(|_| rank != Some(0)) {
            print_changes(&broken, &first.program);
        }
        outcomes.push(Outcome { seconds, is_guess: found.first().map(|first| first.is_guess), rank });
    }
    println!("Left out: {bad_originals} whose original does not compile, and {unbroken} whose broken version does.");
    summarise(&outcomes);
    Ok(())
}

fn print_changes(before: &Program, after: &Program) {
    for (before, after) in before.sources().iter().zip(after.sources()) {
        let diff = darn_text::diff::unified(&before.path, before.text.as_bytes(), after.text.as_bytes());
        let diff = String::from_utf8_lossy(&diff);
        diff.lines().skip(2).filter(|line| line.starts_with(['-', '+'])).for_each(|line| println!("    {line}"));
    }
}

fn summarise(outcomes: &[Outcome]) {
    let count = |is_counted: fn(&Outcome) -> bool| outcomes.iter().filter(|it| is_counted(it)).count();
    println!(
        "Of {}, {} compile after correction. The first has the original's tokens for {}, and one of {WANTED} for {}.",
        outcomes.len(),
        count(|it| it.is_guess.is_some()),
        count(|it| it.rank == Some(0)),
        count(|it| it.rank.is_some()),
    );
    println!(
        "Of {} first corrections that are no guess, {} have the original's tokens.",
        count(|it| it.is_guess == Some(false)),
        count(|it| it.is_guess == Some(false) && it.rank == Some(0)),
    );
    let times: Vec<f64> = outcomes.iter().map(|it| it.seconds).collect();
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!("Median {:.3} s, slowest {slowest:.2} s.", median(times));
}

fn version(subject: &Benchmarked, folder: &str) -> Vec<SourceFile> {
    let inside = |file: SourceFile| Some(SourceFile::new(file.path.strip_prefix(folder)?, &file.text));
    subject.sources().into_iter().filter_map(inside).collect()
}

fn compiles(program: &Program) -> bool {
    !program.diagnostics().iter().any(|diagnostic| diagnostic.is_error())
}

fn tokens(files: &[SourceFile]) -> Vec<&str> {
    let spans = |file| darn_syntax::token_spans(file).into_iter().map(move |span| &file[span.range()]);
    files.iter().flat_map(|file| spans(&file.text)).collect()
}
