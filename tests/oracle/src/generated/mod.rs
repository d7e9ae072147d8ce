//! Whole programs with odd control flow, made from a seed, and what the JDK and Darn make of them.
//!
//! A program is valid Java that always ends. It prints one line, which records the course that it took.

mod expressions;
mod statements;

use std::ops::Range;

use anyhow::{Result, ensure};
use darn_api::Engine;
use darn_protocol::{File, Stream, Workspace};

use self::statements::Scope;
use crate::Compiled;

const SUPPORT: &str = include_str!("../../java/generated/Support.java");
/// A method calls only later ones.
const METHODS: u32 = 3;

/// The state of making one program.
struct Generator {
    random: fastrand::Rng,
    /// How many names have been given out.
    names: u32,
}

/// The source of the class `Program<seed>`.
pub fn program(seed: u64) -> String {
    let mut generator = Generator { random: fastrand::Rng::with_seed(seed), names: 0 };
    let method = |number| {
        let modifier = generator.one_of(&["", "", "", "synchronized "]);
        let body = generator.method_body(&Scope::of_method(number));
        format!("{modifier}int method{number}(int a, int b, long wide, double real) throws Exception {body}\n")
    };
    format!("class Program{seed} extends Support {{\n{}}}\n", (0..METHODS).map(method).collect::<String>())
}

fn main_class(seeds: Range<u64>) -> String {
    let calls: String = seeds.map(|seed| format!("new Program{seed}().show();\n")).collect();
    format!("class Main {{ public static void main(String[] a) {{\n{calls}}} }}")
}

/// These programs, with all that it takes to run them.
pub fn source(seeds: Range<u64>) -> String {
    [SUPPORT.into(), main_class(seeds.clone())].into_iter().chain(seeds.map(program)).collect()
}

impl Generator {
    fn one_of<'t>(&mut self, texts: &[&'t str]) -> &'t str {
        texts[self.random.usize(..texts.len())]
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.random.u32(..chances) == 0
    }

    fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }
}

/// A program whose line differs from the JDK's.
#[derive(Debug)]
pub struct Difference {
    pub seed: u64,
    /// Whose compiler made the classes that Darn's VM ran.
    pub compiler: &'static str,
    pub expected: String,
    pub actual: String,
}

/// Runs these programs on the JDK, and on Darn's VM both from Darn's compiler and from javac.
pub async fn compare(engine: &mut Engine, seeds: Range<u64>) -> Result<Vec<Difference>> {
    let main = File::from_text("Main.java", &main_class(seeds.clone()));
    let programs = seeds.clone().map(|seed| File::from_text(&format!("Program{seed}.java"), &program(seed)));
    let files = [main.clone(), File::from_text("Support.java", SUPPORT)].into_iter().chain(programs).collect();
    let sources = Workspace { files, ..Workspace::default() };
    let compiled = Compiled::new(&sources)?;
    let expected = compiled.output("Main")?;
    ensure!(expected.lines().count() == seeds.clone().count(), "the JDK did not print a line for each program");
    let binaries = Workspace { files: vec![main, compiled.jar_without("Main")?], ..Workspace::default() };

    let mut differences = Vec::new();
    for (compiler, workspace) in [("Darn", sources), ("javac", binaries)] {
        let problems = engine.check(&workspace).await?.problems;
        ensure!(problems.iter().all(|it| !it.is_error()), "{:?}", problems.iter().find(|it| it.is_error()));
        let report = engine.run(&workspace).await?;
        let printed = report.output.iter().filter(|output| output.stream != Stream::In);
        let printed: String = printed.map(|output| output.text.as_str()).collect();
        let actual = printed.lines().map(String::from).chain(std::iter::repeat(report.ending.to_string()));
        let pairs =
            seeds.clone().zip(expected.lines().zip(actual)).filter(|(_, (expected, actual))| expected != actual);
        differences.extend(pairs.map(|(seed, (expected, actual))| Difference {
            seed,
            compiler,
            expected: expected.into(),
            actual,
        }));
    }
    Ok(differences)
}
