//! Checks an edited file against the symbols of the original, keeping the bodies whose text is the same.

use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{ClassDef, Unit};
use darn_semantics::{ClassId, FieldOrigin, MethodOrigin, Program, Source};
use darn_syntax::ast::{ClassDecl, Member};
use darn_text::{Diagnostic, Span};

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
        let (before, after) = (program.declaration(class)?, counterpart(program, class, original, edited)?);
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
        bodies.extend(kept.into_iter().filter_map(|(_, body)| body.or_else(|| fresh.next())));
    }
    Some(bodies)
}

fn constructs(program: &Program, unit: Unit) -> bool {
    !matches!(unit, Unit::Method(method) if !program.method(method).is_constructor())
}

/// The declaration that has the class's position in the edited file.
fn counterpart<'a>(program: &Program, class: ClassId, original: &Source, edited: &'a Source) -> Option<&'a ClassDecl> {
    let span = program.declaration(class)?.span;
    let Some(enclosing) = program.class(class).enclosing else {
        return Some(edited.unit.classes.get(original.unit.classes.iter().position(|other| other.span == span)?)?);
    };
    let members = &program.declaration(enclosing)?.members;
    let position = members.iter().position(|member| matches!(member, Member::Class(other) if other.span == span))?;
    match counterpart(program, enclosing, original, edited)?.members.get(position)? {
        Member::Class(class) => Some(class),
        _ => None,
    }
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
