//! Modifiers and annotations.

use darn_text::{Edit, Span};

use super::expressions::{conditional, error_at};
use super::primaries::braced_list;
use super::stream::Parser;
use crate::ast::{Annotation, ElementValue, Ident, Modifier, Modifiers, QualifiedName};
use crate::token::TokenKind as T;

/// The modifier at a distance, and its length in tokens.
fn modifier_at(p: &Parser, distance: usize) -> Option<(Modifier, usize)> {
    let next = p.nth(distance + 1);
    let modifier = match p.nth(distance) {
        T::Public => Modifier::Public,
        T::Protected => Modifier::Protected,
        T::Private => Modifier::Private,
        T::Abstract => Modifier::Abstract,
        T::Default if !matches!(next, T::Colon | T::Arrow) => Modifier::Default,
        T::Static => Modifier::Static,
        T::Final => Modifier::Final,
        T::Transient => Modifier::Transient,
        T::Volatile => Modifier::Volatile,
        T::Synchronized if next != T::LParen => Modifier::Synchronized,
        T::Native => Modifier::Native,
        T::Strictfp => Modifier::Strictfp,
        T::Ident if p.word(distance) == "sealed" && (next == T::At || next.is_keyword()) && next != T::InstanceOf => {
            Modifier::Sealed
        }
        T::Ident
            if p.word(distance) == "non" && p.is_joined(distance + 1, T::Minus) && p.word(distance + 2) == "sealed" =>
        {
            return Some((Modifier::NonSealed, 3));
        }
        _ => return None,
    };
    Some((modifier, 1))
}

fn is_annotation(p: &Parser, distance: usize) -> bool {
    p.nth(distance) == T::At && p.nth(distance + 1) != T::Interface
}

/// The distance past any annotations at a distance.
pub(super) fn skip_annotations(p: &Parser, mut at: usize) -> usize {
    while is_annotation(p, at) {
        at += 2;
        while p.nth(at) == T::Dot && p.nth(at + 1) == T::Ident {
            at += 2;
        }
        at = p.after_parentheses(at).unwrap_or(at);
    }
    at
}

/// The distance past any modifiers and annotations at a distance.
pub(super) fn skip_modifiers(p: &Parser, mut at: usize) -> usize {
    loop {
        at = skip_annotations(p, at);
        match modifier_at(p, at) {
            Some((_, length)) => at += length,
            None => return at,
        }
    }
}

pub(super) fn modifiers(p: &mut Parser) -> Modifiers {
    let mut modifiers = Modifiers::default();
    loop {
        modifiers.annotations.extend(annotations(p));
        let Some((modifier, length)) = modifier_at(p, 0) else { return modifiers };
        let start = p.span();
        p.skip(length);
        let span = p.span_from(start);
        if modifiers.has(modifier) {
            p.error_with_fix(
                span,
                format!("`{}` is written twice.", modifier.keyword()),
                "Remove it",
                Edit::replace(span, ""),
            );
        } else {
            modifiers.keywords.push((modifier, span));
        }
    }
}

/// The modifiers of a local variable or a parameter, which can only be `final`.
pub(super) fn variable_modifiers(p: &mut Parser) -> Modifiers {
    let mut modifiers = modifiers(p);
    if let Some(&(modifier, span)) = modifiers.keywords.iter().find(|(modifier, _)| *modifier != Modifier::Final) {
        let message = format!("A local variable or parameter cannot be `{}`.", modifier.keyword());
        p.error_with_fix(span, message, format!("Remove `{}`", modifier.keyword()), Edit::replace(span, ""));
    }
    modifiers.keywords.retain(|(modifier, _)| *modifier == Modifier::Final);
    modifiers
}

pub(super) fn annotations(p: &mut Parser) -> Vec<Annotation> {
    let mut annotations = Vec::new();
    while is_annotation(p, 0) {
        let annotation = annotation(p);
        if !p.failed {
            annotations.push(annotation);
        }
    }
    annotations
}

fn annotation(p: &mut Parser) -> Annotation {
    let start = p.bump();
    let name = qualified_name(p);
    let mut elements = Vec::new();
    if p.eat(T::LParen) {
        if p.at(T::Ident) && p.nth(1) == T::Eq {
            elements = p.separated(T::Comma, |p| {
                let name = p.ident();
                p.expect(T::Eq);
                (name, element_value(p))
            });
        } else if !p.at(T::RParen) {
            elements.push((Ident { name: "value".into(), span: Span::at(p.span().start) }, element_value(p)));
        }
        p.expect(T::RParen);
    }
    Annotation { name, elements, span: p.span_from(start) }
}

pub(super) fn element_value(p: &mut Parser) -> ElementValue {
    let start = p.span();
    let value = p.nested(|p| match p.kind() {
        T::At => ElementValue::Annotation(annotation(p)),
        T::LBrace => ElementValue::Array(braced_list(p, element_value), p.span_from(start)),
        _ => ElementValue::Expr(conditional(p)),
    });
    value.unwrap_or_else(|| ElementValue::Expr(error_at(p.span_from(start))))
}

/// Stops before a `.*`.
pub(super) fn qualified_name(p: &mut Parser) -> QualifiedName {
    let start = p.span();
    let mut parts = vec![p.ident()];
    while p.nth(1) != T::Star && p.eat(T::Dot) {
        parts.push(p.ident());
    }
    QualifiedName { parts, span: p.span_from(start) }
}
