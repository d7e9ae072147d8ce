//! Checks an edited file against the symbols of the original, keeping the bodies whose text is the same.

use std::sync::Arc;

use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{ClassDef, Unit};
use darn_semantics::{ClassId, FieldOrigin, MethodId, MethodOrigin, Program, Source};
use darn_syntax::ast::{ClassDecl, CompilationUnit, Member};
use darn_text::{Diagnostic, Edit, FileId, Span};

use crate::checked::{CheckedBody, Checker};

/// `known` are the original's bodies.
pub(crate) fn bodies(
    checker: Checker,
    original: &Source,
    edited: &Source,
    known: &[CheckedBody],
) -> Option<Vec<CheckedBody>> {
    let program = checker.program;
    let mut bodies = Vec::with_capacity(known.len());
    for known in known.chunk_by(|a, b| a.unit.class() == b.unit.class()) {
        let class = known[0].unit.class();
        let (before, after) = (program.declaration(class)?, declaration(program, class, &edited.unit)?);
        let keep = |body: &CheckedBody| {
            let (old, new) = (unit_span(program, body.unit, before)?, unit_span(program, body.unit, after)?);
            let is_same = original.file.text[old.range()] == edited.file.text[new.range()];
            let is_sound = checker.syntax_errors.is_empty() && !body.diagnostics.iter().any(Diagnostic::is_error);
            // An edit elsewhere may have renumbered a local class.
            (is_same && is_sound && !declares_class(body)).then(|| body.moved(new.start.wrapping_sub(old.start) as i32))
        };
        let mut kept: Vec<(Unit, Option<CheckedBody>)> = known.iter().map(|body| (body.unit, keep(body))).collect();
        if kept.iter().any(|(unit, body)| body.is_none() && constructs(program, *unit)) {
            kept.iter_mut().filter(|(unit, _)| constructs(program, *unit)).for_each(|(_, body)| *body = None);
        }
        let changed = kept.iter().filter(|(_, body)| body.is_none()).map(|(unit, _)| *unit).collect();
        let mut fresh = checker.class(class, changed, |unit| program.attribute_variant(unit, after)).into_iter();
        // An implicit constructor has no text but its class's name, whose span comes from the original's symbols.
        let is_implicit = |unit| matches!(unit, Unit::Method(method) if !matches!(program.method(method).origin, MethodOrigin::Declared(_)));
        let shift = after.name.span.start.wrapping_sub(before.name.span.start) as i32;
        let place = |mut body: CheckedBody| {
            body.shift = if is_implicit(body.unit) { shift } else { 0 };
            body
        };
        bodies.extend(kept.into_iter().filter_map(|(_, body)| body.or_else(|| fresh.next().map(place))));
    }
    Some(bodies)
}

/// The method whose body holds the edit, and a source with only that method, edited.
///
/// Line ends keep it on its line, and empty initialisers keep its number among the members of its class.
pub(crate) fn excerpt(program: &Program, file: FileId, text: &str, edit: &Edit) -> Option<(MethodId, String)> {
    let mut methods = program.classes_in(file).iter().flat_map(|&class| program.method_ids(class));
    let id = methods.find(|&id| program.method(id).location.is_some_and(|at| at.whole.contains(edit.span)))?;
    let MethodOrigin::Declared(member) = program.method(id).origin else { return None };
    let Member::Method(method) = program.declaration(id.class)?.members.get(member as usize)? else { return None };
    if program.method(id).is_constructor() || !method.body.as_ref()?.span.contains(edit.span) {
        return None;
    }
    let part = |start, end| &text[Span::new(start, end).range()];
    let lines = "\n".repeat(part(0, method.span.start).bytes().filter(|&byte| byte == b'\n').count());
    let (before, after) = (part(method.span.start, edit.span.start), part(edit.span.end, method.span.end));
    Some((id, ["class $ {", &"{}".repeat(member as usize), &lines, before, &edit.text, after, "}"].concat()))
}

fn constructs(program: &Program, unit: Unit) -> bool {
    !matches!(unit, Unit::Method(method) if !program.method(method).is_constructor())
}

/// The class's declaration in a tree of its file, which may be a variant's.
pub(crate) fn declaration<'a>(program: &Program, class: ClassId, tree: &'a CompilationUnit) -> Option<&'a ClassDecl> {
    let class = program.class(class);
    let is_named = |declaration: &&Arc<ClassDecl>| declaration.name.name == class.name;
    let Some(enclosing) = class.enclosing else { return tree.classes.iter().find(is_named).map(Arc::as_ref) };
    let members = declaration(program, enclosing, tree)?.members.iter();
    members
        .filter_map(|member| if let Member::Class(member) = member { Some(member) } else { None })
        .find(is_named)
        .map(Arc::as_ref)
}

fn unit_span(program: &Program, unit: Unit, class: &ClassDecl) -> Option<Span> {
    let (member, declarator) = match unit {
        Unit::Initializer(_, member) => (member, 0),
        Unit::Method(method) => match program.method(method).origin {
            MethodOrigin::Declared(member) => (member, 0),
            _ => return Some(class.name.span),
        },
        Unit::Field(field) => match program.field(field).origin {
            FieldOrigin::Declared { member, declarator } => (member, declarator),
            FieldOrigin::EnumConstant(position) => return Some(class.constants.get(position as usize)?.span),
            _ => return None,
        },
    };
    match class.members.get(member as usize)? {
        Member::Method(method) => Some(method.span),
        Member::Initializer { body, .. } => Some(body.span),
        Member::Field(field) => Some(field.declarators.get(declarator as usize)?.span),
        Member::Class(_) => None,
    }
}

fn declares_class(body: &CheckedBody) -> bool {
    struct Finder(bool);

    impl Visitor<'_> for Finder {
        fn class(&mut self, _: &ClassDef) {
            self.0 = true;
        }
    }

    let mut finder = Finder(false);
    visit::walk_code(&mut finder, &body.tree.code);
    finder.0
}
