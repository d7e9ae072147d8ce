//! Makes a key: varies the inputs of the tests and checks, and keeps those that the reference solution can do.

use std::collections::BTreeSet;

use darn_checks::Key;
use darn_compiler::Compiler;
use darn_junit::Suite;
use darn_protocol::{CallCheck, Check, RepairOptions, RunCheck};
use darn_runner::{Error, Host, Machine, Program};
use darn_semantics::Type;
use darn_text::{FileId, SourceFile};

use crate::evidence::{Change, Inputs, Variation, changed, seeds, varied_text};
use crate::trial::Trial;

const RUNS: usize = 300;
/// Each call is compiled whenever a program is held to it.
const CALLS: usize = 200;
const MOST_SEEDS: usize = 40;
/// Of each input that is wanted, so many are tried at most.
const TRIES: usize = 4;
const CALLS_OF_A_METHOD: i32 = 24;
/// What is typed for a program of which no input is known. It reads as much of it as it wants.
const INVENTED: [&str; 4] = [
    "3\n5\n8\n2\n7\n4\n9\n6\n1\n5\n3\n0\n-1\n",
    "2\n40\n75\n12\n60\n33\n90\n18\n0\n-1\n",
    "apple\n3\npear\n5\nplum\n2\nquit\n",
    "hello world\nlevel\napple\nquit\n\n",
];

/// The shortest inputs come first. `others` are sources whose constants are worth trying too.
pub async fn make_key(
    machine: &mut Machine,
    host: &dyn Host,
    reference: &Program,
    others: &[SourceFile],
) -> Result<Vec<Check>, Error> {
    let (mut key, mut seen) = (Vec::new(), BTreeSet::new());
    let given = given(machine, host, reference).await?;
    // One run says nothing of what threads may do.
    if reference.mentions("java/lang/Thread") || reference.mentions("java/util/concurrent") {
        return Ok(key);
    }
    for seeds in [given, invented(host, reference).await?] {
        for seed in &seeds {
            key.extend(Key::answer(machine, host, reference, seed).await?.filter(|it| seen.insert(identity(it))));
        }
        if !key.is_empty() {
            break;
        }
    }
    let (suite, sources) = (Suite::discover(reference, None), reference.sources());
    let own = (0..).map(FileId).zip(&sources).filter(|it| !suite.is_test_code(it.0)).map(|it| it.1);
    let others = others.iter().filter(|other| !sources.contains(other));
    let mut variation = Variation::bold(&String::from_iter(own.chain(others).map(|source| &*source.text)));
    let seeds = Vec::from_iter(key.iter().filter(|it| !varied_text(it).trim().is_empty()).take(MOST_SEEDS).cloned());
    let wanted = if seeds.iter().any(|seed| matches!(seed, Check::Call(_))) { CALLS } else { RUNS };
    let mut tried = seen.clone();
    for (seed, turn) in seeds.iter().cycle().zip(0..TRIES * wanted) {
        let mut input = changed(&mut variation, seed, Change::Values);
        if turn % 5 == 4 {
            input = changed(&mut variation, &input, Change::Order);
        }
        if key.len() < wanted && tried.insert(identity(&input)) {
            key.extend(Key::answer(machine, host, reference, &input).await?.filter(|it| seen.insert(identity(it))));
        }
    }
    key.sort_by_key(|check| varied_text(check).len());
    Ok(key)
}

fn identity(check: &Check) -> (String, Vec<String>) {
    (varied_text(check).into(), if let Check::Run(run) = check { run.arguments.clone() } else { Vec::new() })
}

/// What the tests and checks run. The reference must pass them.
async fn given(machine: &mut Machine, host: &dyn Host, reference: &Program) -> Result<Vec<Check>, Error> {
    let tried = darn_checks::discover(reference, None)?.into_iter().map(|named| named.check);
    let mut checks = Vec::from_iter(tried.filter(|check| !check.has_expectation()));
    if Trial::has_expectations(reference)? {
        let trial = Trial::new(reference, &RepairOptions::default())?;
        let hurried = reference.with_settings(|settings| settings.test_budget = settings.quick_budget());
        let cases = trial.run(machine, host, &hurried, None, &mut |_| true).await?;
        if let Some(case) = cases.iter().find(|case| trial.fails(case)) {
            let why = case.failure().map(|why| format!(": {}", why.trim_end_matches('.'))).unwrap_or_default();
            return Err(Error::Refused(format!("The reference solution fails {}{why}.", case.name)));
        }
        let find = |compiler: &mut Compiler| {
            Vec::from_iter(cases.iter().flat_map(|case| seeds(&trial, compiler, reference, case)))
        };
        checks.extend(reference.query(host, find).await?);
    }
    Ok(checks)
}

async fn invented(host: &dyn Host, reference: &Program) -> Result<Vec<Check>, Error> {
    if reference.mains().is_empty() {
        return reference.query(host, |compiler| typed_calls(compiler, reference)).await;
    }
    let (typed, arguments) = (&*reference.settings.input, &reference.settings.arguments);
    let inputs = if typed.is_empty() { &INVENTED[..] } else { &[typed] };
    let run =
        |input: &&str| RunCheck { input: Some((*input).into()), arguments: arguments.clone(), ..RunCheck::default() };
    Ok(inputs.iter().map(run).map(Check::Run).collect())
}

/// Of each method that gives a result, and that other classes can call.
fn typed_calls(compiler: &Compiler, reference: &Program) -> Vec<Check> {
    let (symbols, suite, mut calls) = (compiler.program(), Suite::discover(reference, None), Vec::new());
    let files = (0..reference.file_count() as u32).map(FileId).filter(|&file| !suite.is_test_code(file));
    for id in files.flat_map(|file| symbols.classes_in(file)).flat_map(|&class| symbols.method_ids(class)) {
        let (method, mut inputs) = (symbols.method(id), Inputs::new(symbols));
        let is_private = method.flags.contains(darn_semantics::Flags::PRIVATE);
        if !is_private && !method.is_constructor() && !method.parameters.is_empty() && method.result != Type::Void {
            let arguments = (0..CALLS_OF_A_METHOD).map_while(|n| inputs.arguments(&method.parameters, 1 + n / 2));
            calls.extend(
                arguments.map(|it| {
                    Check::Call(CallCheck { call: format!("{}({it})", method.name), ..CallCheck::default() })
                }),
            );
        }
    }
    calls
}
