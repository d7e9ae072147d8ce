//! Seeds faults in a workspace, and compares which tests they break here and on the JDK.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;
use darn_compiler::{Compiler, Options};
use darn_oracle::Compiled;
use darn_protocol::{File, TestResult, Verdict, Workspace};
use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{BinaryOp, Expr, ExprKind};
use darn_text::{Edit, FileId, SourceFile, apply_edits};
use fastrand::Rng;

use crate::Benchmarked;
use crate::verdicts::{Comparison, finish};

/// How long a test may take on the JDK, in a class where a fault may have made an endless loop.
const JDK_TIMEOUT: Duration = Duration::from_secs(3);
/// The same for other classes, where it should never be reached.
const JDK_PATIENCE: Duration = Duration::from_secs(60);

pub async fn measure(subjects: &[Benchmarked], count: usize, seed: u64, seconds: u32) -> Result<()> {
    let mut engine = crate::engine();
    for subject in subjects {
        let faulty = seed_faults(&subject.sources(), count, &mut Rng::with_seed(seed));
        let with_fault = |file: &File| {
            faulty
                .iter()
                .find(|source| *source.path == file.path)
                .map(|source| File::from_text(&file.path, &source.text))
        };
        let files =
            subject.workspace.files.iter().map(|file| with_fault(file).unwrap_or_else(|| file.clone())).collect();
        let workspace = Workspace { files, settings: subject.workspace.settings.clone() };

        let mut ours = engine.test(&workspace, subject.glob().as_deref(), &drop).await?.tests;
        let theirs = on_jdk(&workspace, &ours)?;
        finish(&mut engine, &workspace, &mut ours, &theirs, Duration::from_secs(seconds.into()))?;

        let failing: BTreeSet<&str> =
            ours.iter().filter(|test| test.verdict.is_failing()).map(outermost_class).collect();
        println!("{}: {} faults break tests in {} classes here.", subject.name, faulty.len(), failing.len());
        let mut comparison = Comparison::default();
        comparison.add(&subject.name, theirs, &ours);
        println!("{comparison}");
    }
    Ok(())
}

fn outermost_class(test: &TestResult) -> &str {
    test.class.split('$').next().unwrap_or_default()
}

/// The JDK cannot stop a test that runs away, so a class that had one here gets a JVM to itself.
fn on_jdk(workspace: &Workspace, ours: &[TestResult]) -> Result<Vec<String>> {
    let ran_away = |test: &&TestResult| {
        test.verdict == Verdict::Unfinished
            || test.message.as_ref().is_some_and(|message| message.contains("OutOfMemoryError"))
    };
    let wild: BTreeSet<&str> = ours.iter().filter(ran_away).map(outermost_class).collect();
    let all: BTreeSet<&str> = ours.iter().map(outermost_class).collect();
    let tame: Vec<&str> = all.difference(&wild).copied().collect();
    eprintln!("{} classes get a JVM of their own.", wild.len());
    let compiled = Compiled::new(workspace)?;
    let mut verdicts =
        if tame.is_empty() { Vec::new() } else { compiled.verdicts_within(&tame, Some(JDK_PATIENCE))? };
    for class in wild {
        match compiled.verdicts_within(&[class], Some(JDK_TIMEOUT)) {
            Ok(lines) => verdicts.extend(lines),
            Err(error) => {
                println!("{class} brings the JDK down: {}", error.to_string().lines().nth(1).unwrap_or_default())
            }
        }
    }
    Ok(verdicts)
}

/// Changes one operator in each of `count` files `X.java` for which there is an `XTest.java`.
fn seed_faults(sources: &[SourceFile], count: usize, random: &mut Rng) -> Vec<SourceFile> {
    let mut compiler = Compiler::new(darn_bundle::library(), Options::default());
    compiler.compile(sources);
    let names: BTreeSet<&str> = sources.iter().map(SourceFile::name).collect();
    let is_tested =
        |(_, source): &(FileId, &SourceFile)| names.contains(source.name().replace(".java", "Test.java").as_str());
    let mut tested: Vec<(FileId, &SourceFile)> = (0..).map(FileId).zip(sources).filter(is_tested).collect();
    random.shuffle(&mut tested);
    let with_fault = |(file, source): (FileId, &SourceFile)| {
        let text = apply_edits(&source.text, &[random.choice(possible(&mut compiler, file))?]);
        (!compiler.variant(file, &text)?.has_errors()).then(|| SourceFile::new(&source.path, &text))
    };
    tested.into_iter().filter_map(with_fault).take(count).collect()
}

/// For each operator in a file, an edit that mistakes it for another.
pub fn possible(compiler: &mut Compiler, file: FileId) -> Vec<Edit> {
    let mut faults = Faults(Vec::new());
    compiler.bodies(file).iter().for_each(|body| visit::walk_code(&mut faults, &body.code));
    faults.0
}

struct Faults(Vec<Edit>);

impl Visitor<'_> for Faults {
    fn expression(&mut self, expr: &Expr) {
        if let ExprKind::Binary { op, op_span, .. } = expr.kind
            && expr.ty.is_primitive()
        {
            self.0.push(Edit::replace(op_span, format!(" {} ", mistaken(op).symbol())));
        }
        visit::walk_expression(self, expr);
    }
}

fn mistaken(op: BinaryOp) -> BinaryOp {
    use BinaryOp::*;
    match op {
        Add => Sub,
        Sub | Mul => Add,
        Div => Mul,
        Rem => Div,
        Shl => Shr,
        Shr | UShr => Shl,
        Lt => Le,
        Le => Lt,
        Gt => Ge,
        Ge => Gt,
        Eq => Ne,
        Ne => Eq,
        BitAnd | BitXor => BitOr,
        BitOr => BitAnd,
        And => Or,
        Or => And,
    }
}
