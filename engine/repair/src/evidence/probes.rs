//! Makes probes from the inputs of the tests and checks, and failing that from the types of the mended method.

use std::collections::{BTreeMap, BTreeSet};

use darn_checks::Named;
use darn_compiler::Compiler;
use darn_protocol::{CallCheck, Check, RunCheck, Verdict};
use darn_runner::{EntryPoint, Error, Program, Statement};
use darn_semantics::Type;
use darn_semantics::tree::{Code, Expr, ExprKind, Stmt, StmtKind};
use darn_text::Span;

use super::Probe;
use super::inputs::Inputs;
use super::variation::{Change, Variation};
use crate::agenda::Cure;
use crate::cases::Case;
use crate::recording::{Event, Recording};
use crate::repairer::Repairer;
use crate::site::written_arguments;
use crate::tokens::Tokens;
use crate::trial::Trial;

const PROBES: usize = 50;
/// Each call is compiled.
const CALLS: usize = 40;
/// So many are made once more, with their numbers in another order.
const REORDERED: usize = 16;
/// With fewer than these, more are made from types.
const ENOUGH: usize = 12;
const OF_EACH_SIZE: usize = 6;
const MOST_SEEDS: usize = 12;
const MOST_GIVEN: usize = 40;
const MOST_RECORDED_CASES: usize = 3;
const MOST_CALLS_OF_A_CASE: usize = 4;
const LONGEST_SEED: usize = 2000;

pub async fn make(repairer: &mut Repairer<'_>, cure: &Cure) -> Result<Vec<Probe>, Error> {
    let (program, host) = (&cure.version.program, repairer.host);
    let mut cases = Vec::from_iter(cure.version.cases.iter().filter(|case| case.verdict != Verdict::Unfinished));
    let has_failed =
        |case: &Case| cure.start.version.cases.iter().any(|old| old.name == case.name && old.verdict.is_failing());
    cases.sort_by_key(|case| !has_failed(case));
    let find = |compiler: &mut Compiler| {
        Vec::from_iter(cases.iter().take(MOST_SEEDS).flat_map(|case| seeds(&repairer.trial, compiler, program, case)))
    };
    let mut seeds = program.query(host, find).await?;
    let is_fit = |seed: &Check| (1..=LONGEST_SEED).contains(&varied_text(seed).trim().len());
    seeds.retain(is_fit);
    seeds.truncate(MOST_GIVEN);
    if seeds.is_empty() || repairer.is_large {
        seeds.extend(real_calls(repairer, cure).await?.into_iter().filter(is_fit));
    }

    let file = cure
        .steps
        .first()
        .map(|(step, _)| step.file)
        .or(cases.iter().find_map(|it| Some(it.coverage.keys().next()?.file)));
    let mut variation = Variation::new(file.map_or("", |file| &cure.start.version.program.source(file).text));
    let mut seen = BTreeSet::from_iter(seeds.iter().map(|seed| varied_text(seed).to_owned()));
    let wanted = if matches!(seeds.first(), Some(Check::Call(_))) { CALLS } else { PROBES };
    let mut is_new = |check: &Check| seen.insert(varied_text(check).to_owned());
    let varied = seeds.iter().cycle().take(3 * wanted).map(|seed| changed(&mut variation, seed, Change::Values));
    let mut checks = Vec::from_iter(varied.filter(&mut is_new).take(wanted));
    let reordered = checks.iter().map(|check| changed(&mut variation, check, Change::Order));
    checks.extend(Vec::from_iter(reordered.filter(is_new).take(REORDERED)));
    let mut probes = compile(repairer, program, checks).await?;
    // What a method of a large project may be given is for its callers to say.
    if !repairer.is_large && !cases.iter().all(|case| case.entry.as_ref().is_some_and(EntryPoint::runs_main)) {
        // No variation comes to an empty list or text, so the smallest are always made.
        let count = if probes.len() < ENOUGH { CALLS } else { OF_EACH_SIZE };
        let calls = cure.start.version.program.query(host, |compiler| typed_calls(compiler, cure, count)).await?;
        probes.extend(compile(repairer, program, calls.unwrap_or_default()).await?);
    }
    let given = compile(repairer, program, seeds).await?;
    Ok(given.into_iter().map(|probe| Probe { is_given: true, ..probe }).chain(probes).collect())
}

pub fn changed(variation: &mut Variation, check: &Check, change: Change) -> Check {
    let text = varied_text(check);
    match check {
        Check::Run(run) => Check::Run(RunCheck { input: Some(variation.of_input(text, change)), ..run.clone() }),
        Check::Call(call) => Check::Call(CallCheck { call: variation.of_java(text, change), ..call.clone() }),
    }
}

pub fn varied_text(check: &Check) -> &str {
    match check {
        Check::Run(run) => run.input.as_deref().unwrap_or_default(),
        Check::Call(call) => &call.call,
    }
}

async fn compile(repairer: &Repairer<'_>, program: &Program, checks: Vec<Check>) -> Result<Vec<Probe>, Error> {
    let mut probes = Vec::new();
    for check in checks {
        let named = Named { name: "probe".into(), check };
        let entry = named.entry(program, repairer.host).await?.ok();
        probes.extend(entry.map(|entry| Probe { check: named.check, entry, is_given: false }));
        repairer.host.pause().await;
    }
    Ok(probes)
}

/// What a case runs, as checks with no expectation.
pub fn seeds(trial: &Trial, compiler: &Compiler, program: &Program, case: &Case) -> Vec<Check> {
    match &case.entry {
        Some(EntryPoint::Test(_)) => assertions(trial, compiler, program, case).unwrap_or_default(),
        Some(EntryPoint::Call(_)) => Vec::from_iter(trial.check(&case.name).map(|check| check.expecting(""))),
        Some(_) => Vec::from_iter(case.run(program)),
        None => Vec::new(),
    }
}

/// For each assertion of a test: the value that it is about, after the statements that this needs.
fn assertions(trial: &Trial, compiler: &Compiler, program: &Program, case: &Case) -> Option<Vec<Check>> {
    let (class, name) = case.method().rsplit_once('.')?;
    let file = program.class(&class.replace('.', "/"))?.file;
    let (text, bodies) = (&program.source(file).text, compiler.bodies(file));
    let statements = bodies.iter().find_map(|body| match &body.code {
        Code::Method { method, body, .. } if compiler.program().method(*method).name == name => Some(&body.statements),
        _ => None,
    })?;
    let call_of_program = |at: usize| {
        let StmtKind::Locals(declarators) = &statements[at].kind else { return None };
        let value = declarators.last()?.value.as_ref()?.bare();
        let ExprKind::Call(call) = &value.kind else { return None };
        let file = compiler.program().method(call.method).location?.file;
        (!trial.suite.is_test_code(file)).then_some((at, value))
    };
    let last_call = |before: usize| (0..before).rev().find_map(call_of_program);
    let subject = |at: usize| {
        let value = asserted(compiler, &statements[at])?;
        // What a test makes of the program's result before it compares is no part of a probe.
        let is_derived = matches!(value.bare().kind, ExprKind::Local(_));
        Some(last_call(at).filter(|_| is_derived).unwrap_or((at, value)))
    };
    let mut subjects = Vec::from_iter((0..statements.len()).filter_map(subject).take(MOST_SEEDS));
    if subjects.is_empty() {
        subjects.extend(last_call(statements.len()));
    }
    let check = |(at, value): (usize, &Expr)| {
        let mut call = text[value.span.range()].to_owned();
        for earlier in statements[..at].iter().rev().filter(|it| !it.implicit) {
            if let Some(value) = asserted(compiler, earlier) {
                // A call that is given something may well change its object.
                if matches!(&value.bare().kind, ExprKind::Call(it) if !written_arguments(&it.arguments).is_empty() && it.receiver.is_some())
                {
                    call = format!("{};\n{call}", &text[value.bare().span.range()]);
                }
                continue;
            }
            let is_needed = match &earlier.kind {
                StmtKind::Locals(declarators) => {
                    let names = declarators.iter().map(|it| Tokens::of(&text[it.span.range()]).at(Some(0)));
                    names.into_iter().any(|name| Tokens::of(&call).words.contains(&name))
                }
                _ => true,
            };
            if is_needed {
                call = format!("{}\n{call}", &text[earlier.span.range()]);
            }
        }
        Check::Call(CallCheck { call, result: String::new(), within: Some(class.into()) })
    };
    Some(subjects.into_iter().map(check).collect())
}

/// The actual value of an assertion. Only a message or a tolerance comes after it.
fn asserted<'s>(compiler: &Compiler, statement: &'s Stmt) -> Option<&'s Expr> {
    let StmtKind::Expr(Expr { kind: ExprKind::Call(call), .. }) = &statement.kind else { return None };
    let is_computed = |it: &&Expr| it.bare().constant.is_none() && !matches!(it.bare().kind, ExprKind::Lambda(_));
    let is_assertion = compiler.program().method(call.method).name.starts_with("assert");
    written_arguments(&call.arguments).into_iter().rfind(is_computed).filter(|_| is_assertion)
}

/// The calls that the tests make of the static method that the cure's first step is in, whoever makes them.
async fn real_calls(repairer: &mut Repairer<'_>, cure: &Cure) -> Result<Vec<Check>, Error> {
    let Some(((step, program), edit)) = cure.steps.first().and_then(|it| Some((it, it.0.edits.last()?))) else {
        return Ok(Vec::new());
    };
    let holds_edit = |statement: &Statement| {
        statement.file == step.file && statement.span.contains(Span::new(edit.span.start, edit.span.start))
    };
    let is_entry = |Event { probe, point, .. }: &Event| {
        let whole = point.method.statements.iter().map(|(_, span)| *span).reduce(Span::to);
        *probe == darn_vm::Probe::Entry && whole.is_some_and(|span| holds_edit(&Statement { span, ..point.statement }))
    };
    let mut calls = BTreeMap::new();
    let reaching = cure.start.version.cases.iter().filter(|case| case.coverage.keys().any(holds_edit));
    for case in reaching.take(MOST_RECORDED_CASES) {
        let Some(recording) = Recording::of(repairer.machine, repairer.host, program, case).await? else { continue };
        for (at, Event { point, .. }) in
            recording.events.iter().enumerate().filter(|(_, it)| is_entry(it)).take(MOST_CALLS_OF_A_CASE)
        {
            let arguments =
                recording.variables(repairer.machine, repairer.host, at).await?.into_iter().map(|it| it.literal);
            if let Some(arguments) =
                arguments.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty() && &*point.method.name != "main")
            {
                calls.insert(format!("{}({})", point.method.name, arguments.join(", ")), point.class.replace('/', "."));
            }
        }
    }
    let check = |(call, class)| Check::Call(CallCheck { call, result: String::new(), within: Some(class) });
    Ok(calls.into_iter().map(check).collect())
}

/// Calls of the method that the cure's first step is in.
fn typed_calls(compiler: &Compiler, cure: &Cure, count: usize) -> Option<Vec<Check>> {
    let (step, symbols) = (&cure.steps.first()?.0, compiler.program());
    let span = step.edits.first()?.span;
    let mut methods = symbols.classes_in(step.file).iter().flat_map(|&class| symbols.method_ids(class));
    let id = methods.find(|&id| symbols.method(id).location.is_some_and(|at| at.whole.contains(span)))?;
    let (method, class) = (symbols.method(id), symbols.class(id.class));
    if method.parameters.is_empty() || method.is_constructor() || method.result == Type::Void && method.name == "main" {
        return None;
    }
    let (mut inputs, within) = (Inputs::new(symbols), Some(class.binary_name.replace('/', ".")));
    let call =
        |n| Some(format!("{}({})", method.name, inputs.arguments(&method.parameters, (1 + n / OF_EACH_SIZE) as i32)?));
    let calls = (0..count).map(call).collect::<Option<BTreeSet<String>>>()?;
    Some(
        calls
            .into_iter()
            .map(|call| Check::Call(CallCheck { call, result: String::new(), within: within.clone() }))
            .collect(),
    )
}
