//! Class, interface, enum and record declarations (JLS chapters 8 and 9).

use std::sync::Arc;

use darn_text::Span;

use super::members::{Owner, member, parameters};
use super::modifiers::{annotations, skip_annotations};
use super::primaries::arguments;
use super::stream::Parser;
use super::types::{ty, type_parameters, types};
use crate::ast::{ClassDecl, ClassKind, EnumConstant, Ident, Modifiers, Name};
use crate::token::TokenKind as T;

pub(super) fn class_kind_at(p: &Parser, distance: usize) -> Option<ClassKind> {
    match (p.nth(distance), p.nth(distance + 1)) {
        (T::Class, _) => Some(ClassKind::Class),
        (T::Interface, _) => Some(ClassKind::Interface),
        (T::Enum, _) => Some(ClassKind::Enum),
        (T::At, T::Interface) => Some(ClassKind::Annotation),
        (T::Ident, T::Ident) if p.word(distance) == "record" => Some(ClassKind::Record),
        _ => None,
    }
}

pub(super) fn empty_class(kind: ClassKind, name: Ident, span: Span) -> ClassDecl {
    ClassDecl {
        modifiers: Modifiers::default(),
        kind,
        name,
        is_implicit: false,
        ordinal: 0,
        type_parameters: Vec::new(),
        components: Vec::new(),
        superclass: None,
        interfaces: Vec::new(),
        permits: Vec::new(),
        constants: Vec::new(),
        members: Vec::new(),
        body_span: span,
        span,
    }
}

/// What follows the modifiers, which began at `start`. A class without a name yields nothing.
pub(super) fn class_declaration(
    p: &mut Parser,
    start: Span,
    modifiers: Modifiers,
    kind: ClassKind,
    is_local: bool,
) -> Option<Arc<ClassDecl>> {
    p.skip(if kind == ClassKind::Annotation { 2 } else { 1 });
    let name = p.ident();
    if matches!(name.name.as_str(), "var" | "yield" | "record" | "sealed" | "permits") {
        p.error(name.span, format!("`{}` has a meaning in Java, so it cannot name a class.", name.name));
    }
    let mut class = ClassDecl { modifiers, ..empty_class(kind, name, start) };
    if is_local {
        class.ordinal = next_ordinal(p, &class.name.name);
    }
    class_header(p, &mut class);
    if !p.at(T::LBrace) {
        p.expect(T::LBrace);
        while !matches!(p.kind(), T::LBrace | T::RBrace | T::Semicolon | T::End) {
            p.bump();
        }
    }
    class_body(p, &mut class);
    p.failed = false;
    (!class.name.is_missing()).then(|| Arc::new(class))
}

fn class_header(p: &mut Parser, class: &mut ClassDecl) {
    if !matches!(class.kind, ClassKind::Enum | ClassKind::Annotation) {
        class.type_parameters = type_parameters(p);
    }
    if class.kind == ClassKind::Record {
        class.components = parameters(p);
        class.components.retain(|component| !component.name.is_missing());
    }
    if p.at(T::Extends) {
        let keyword = p.bump();
        match class.kind {
            ClassKind::Class => class.superclass = Some(ty(p)),
            ClassKind::Interface => class.interfaces = types(p),
            _ => p.fail(keyword, "Only a class or an interface can use `extends`."),
        }
        if p.at(T::Comma) {
            p.fail(p.span(), "A class can extend only one class. Interfaces go after `implements`.");
        }
    }
    if p.at(T::Implements) {
        let keyword = p.bump();
        if matches!(class.kind, ClassKind::Interface | ClassKind::Annotation) {
            p.error(keyword, "An interface cannot use `implements`. It `extends` other interfaces.");
        }
        class.interfaces.extend(types(p));
    }
    if matches!(class.kind, ClassKind::Class | ClassKind::Interface) && p.eat_word("permits") {
        class.permits = types(p);
    }
}

fn next_ordinal(p: &mut Parser, name: &Name) -> u32 {
    let Some(siblings) = p.local_classes.last_mut() else { return 1 };
    siblings.push(name.clone());
    siblings.iter().filter(|sibling| *sibling == name).count() as u32
}

/// The body that may follow `new C()` or an enum constant.
pub(super) fn anonymous_class(p: &mut Parser) -> Option<Arc<ClassDecl>> {
    if !p.at(T::LBrace) || p.failed {
        return None;
    }
    let name = Ident { name: Name::default(), span: Span::at(p.span().start) };
    let mut class = ClassDecl { ordinal: next_ordinal(p, &name.name), ..empty_class(ClassKind::Class, name, p.span()) };
    class_body(p, &mut class);
    Some(Arc::new(class))
}

fn class_body(p: &mut Parser, class: &mut ClassDecl) {
    let start = p.span();
    p.local_classes.push(Vec::new());
    p.braced(|p| {
        p.nested(|p| {
            if class.kind == ClassKind::Enum {
                class.constants = enum_constants(p);
            }
            let owner = Owner::Class { name: &class.name.name, kind: class.kind };
            p.until_closing_brace(|p| class.members.extend(member(p, owner)));
        })
    });
    p.local_classes.pop();
    class.body_span = p.span_from(start);
    class.span = p.span_from(class.span);
}

fn enum_constants(p: &mut Parser) -> Vec<EnumConstant> {
    let is_constant = |p: &Parser| {
        let at = skip_annotations(p, 0);
        p.nth(at) == T::Ident && (p.nth(at + 1) != T::Ident || p.token(at + 1).starts_line)
    };
    let mut constants = Vec::new();
    while is_constant(p) && !p.failed {
        let start = p.span();
        let annotations = annotations(p);
        let name = p.ident();
        let arguments = if p.at(T::LParen) { arguments(p).0 } else { Vec::new() };
        let body = anonymous_class(p);
        constants.push(EnumConstant { annotations, name, arguments, body, span: p.span_from(start) });
        if !p.eat(T::Comma) && is_constant(p) {
            p.error(p.previous().span, "A `,` is missing after this constant.");
        }
    }
    if constants.is_empty() {
        p.eat(T::Comma);
    }
    if p.failed || !p.at(T::RBrace) {
        p.terminator();
    }
    constants
}
