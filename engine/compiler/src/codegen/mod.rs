//! Checked bodies to class files.
//!
//! There is no lowering pass: each construct is written as bytecode straight from the typed tree.

mod annotations;
mod attributes;
mod body;
mod bridges;
mod captures;
mod class;
mod implicit;
mod names;
mod plan;
mod serialization;
mod signatures;

use darn_semantics::{MethodId, Program, Source};
use darn_text::{Diagnostic, FileId};

use crate::ClassFile;
use crate::checked::CheckedBody;
use class::ClassWriter;
use plan::Plan;

/// All classes of one file, each before those nested in it.
pub(crate) fn generate(
    program: &Program,
    file: FileId,
    source: &Source,
    bodies: &[CheckedBody],
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<ClassFile> {
    let plan = Plan::new(program, file, source, bodies, diagnostics.iter().any(Diagnostic::is_error));
    // Inner classes go first, because they may ask those around them for accessors.
    let mut classes: Vec<ClassFile> =
        plan.classes.iter().rev().filter_map(|class| ClassWriter::new(&plan, class).write(diagnostics)).collect();
    classes.reverse();
    classes
}

/// A class with one method and its lambdas. `None` if the method declares a class, or needs an accessor.
pub(crate) fn generate_alone(
    program: &Program,
    file: FileId,
    source: &Source,
    method: MethodId,
    body: &CheckedBody,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<ClassFile> {
    let plan = Plan::new(program, file, source, std::slice::from_ref(body), false);
    let class = plan.class(method.class).filter(|_| plan.classes.len() == program.classes_in(file).len())?;
    let written = ClassWriter::new(&plan, class).write_alone(method, diagnostics);
    written.filter(|_| plan.classes.iter().all(|class| class.accessors.borrow().is_empty()))
}
