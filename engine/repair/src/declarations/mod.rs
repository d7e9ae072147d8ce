//! Edits that no hole can stand for, since they change a declaration: a constant's value, a type that is too narrow, the
//! class of a collection, and a counter that all objects should share.

mod collections;
mod widening;

use std::collections::BTreeSet;

use darn_compiler::Compiler;
use darn_runner::Program;
use darn_semantics::tree::{Body, Code, ExprKind};
use darn_text::{Edit, FileId};

use crate::agenda::Step;
use crate::numbers::slips_of;
use crate::places::Places;
use crate::sketch::Cost;
use crate::tokens::Tokens;

const CONSTANT: Cost = 105;
const SHARED: Cost = 125;
/// There are many constants, and none has had to show any promise. So only the likeliest values are first steps.
const DEAREST_FOLLOWED_SLIP: Cost = 22;
/// A declaration bears on several statements, so this much of its likeliest one's handicap is forgiven.
const ALLOWANCE: Cost = 15;
const MOST_FILES: usize = 3;
const MOST_STEPS: usize = 120;

/// A step, and the name of what it declares otherwise.
struct Change {
    name: String,
    step: Step,
}

/// Only for what some suspect names.
pub fn steps(compiler: &Compiler, program: &Program, places: &Places) -> Vec<Step> {
    let (mut files, mut seen) = (Vec::from_iter(places.best().iter().map(|it| it.statement.file)), BTreeSet::new());
    files.retain(|&file| seen.insert(file));
    let mut changes = Vec::new();
    for file in files.into_iter().take(MOST_FILES) {
        let (text, bodies) = (&program.source(file).text, compiler.bodies(file));
        let tokens = Tokens::of(text);
        let is_suspect = |name: &str| places.naming(program, name).is_some();
        changes.extend(bodies.iter().flat_map(|body| constants(compiler, file, &tokens, body, &is_suspect)).flatten());
        changes.extend(bodies.iter().filter_map(|body| sharing(compiler, file, text, body)));
        changes.extend(widening::changes(compiler, file, text, &tokens, &bodies));
        changes.extend(collections::changes(file, text, &tokens));
    }
    let priced = |Change { name, step }| {
        // A local variable is its own method's, whatever others have its name.
        let place = places.around(step.file, step.edits.last()?.span).or_else(|| places.naming(program, &name))?;
        Some(Step { cost: step.cost + place.handicap.saturating_sub(ALLOWANCE), ..step })
    };
    let mut steps = Vec::from_iter(changes.into_iter().filter_map(priced));
    steps.sort_by_key(|step| step.cost);
    steps.truncate(MOST_STEPS);
    steps
}

/// The compiler puts a constant field's value wherever it is used, so its initialiser never runs.
fn constants(
    compiler: &Compiler,
    file: FileId,
    tokens: &Tokens,
    body: &Body,
    is_suspect: &dyn Fn(&str) -> bool,
) -> Option<Vec<Change>> {
    let Code::Field { field, value, .. } = &body.code else { return None };
    let (field, value) = (compiler.program().field(*field), value.bare());
    if !field.flags.is_final() || !matches!(value.kind, ExprKind::Literal) || !is_suspect(&field.name) {
        return None;
    }
    let old = tokens.at(tokens.spans.binary_search(&value.span).ok());
    let is_use = |&at: &usize| tokens.words[at] == &*field.name && tokens.at(Some(at + 1)) != "=";
    let uses = Vec::from_iter((0..tokens.words.len()).filter(is_use).map(|at| tokens.spans[at]));
    let change = |(new, cost): (String, Cost)| {
        let sentence = format!("Change `{}` from `{old}` to `{new}`.", field.name);
        let rehearsal = uses.iter().map(|&span| Edit::replace(span, &new)).collect();
        let step = Step::new(
            file,
            vec![Edit::replace(value.span, new)],
            sentence,
            "A constant has the wrong value.",
            CONSTANT + cost,
        );
        Change {
            name: field.name.to_string(),
            step: Step { rehearsal, is_followed: cost <= DEAREST_FOLLOWED_SLIP, ..step },
        }
    };
    Some(slips_of(old).into_iter().map(change).collect())
}

fn sharing(compiler: &Compiler, file: FileId, text: &str, body: &Body) -> Option<Change> {
    let Code::Field { field, .. } = body.code else { return None };
    let field = compiler.program().field(field);
    let before = text[..field.location?.name.start as usize].trim_end().strip_suffix("int")?;
    let (edit, hint) = (Edit::insert(before.len() as u32, "static "), "Each object has its own copy of a variable.");
    let sentence = format!("Make `{}` static, so that all objects share it.", field.name);
    let change = Change { name: field.name.to_string(), step: Step::new(file, vec![edit], sentence, hint, SHARED) };
    (!field.flags.is_static() && !field.flags.is_final()).then_some(change)
}
