//! Types (JLS chapter 4), and the look-ahead that tells them from expressions.

use darn_text::{Edit, Span};

use super::modifiers::{annotations, skip_annotations};
use super::stream::Parser;
use crate::ast::{Type, TypeKind, TypeParameter, TypeSegment, WildcardBound};
use crate::token::TokenKind as T;

/// Keeps look-ahead linear on text such as `a < b < c < …`.
const MAX_LOOKAHEAD: usize = 2000;

/// The distance past a type that starts at a distance, if one does.
pub(super) fn skip_type(p: &Parser, distance: usize) -> Option<usize> {
    let mut at = skip_annotations(p, distance);
    if p.nth(at).primitive().is_some() || p.nth(at) == T::Void {
        at += 1;
    } else {
        loop {
            if p.nth(at) != T::Ident || at > MAX_LOOKAHEAD {
                return None;
            }
            at += 1;
            if p.nth(at) == T::Lt {
                at = skip_type_arguments(p, at)?;
            }
            if p.nth(at) != T::Dot || !matches!(p.nth(at + 1), T::Ident | T::At) {
                break;
            }
            at = skip_annotations(p, at + 1);
        }
    }
    while let Some(after) = skip_brackets(p, at) {
        at = after;
    }
    Some(at)
}

fn skip_brackets(p: &Parser, distance: usize) -> Option<usize> {
    let at = skip_annotations(p, distance);
    (p.nth(at) == T::LBracket && p.nth(at + 1) == T::RBracket).then_some(at + 2)
}

fn skip_type_arguments(p: &Parser, mut at: usize) -> Option<usize> {
    let mut open = 0;
    while at < MAX_LOOKAHEAD {
        at = skip_annotations(p, at);
        match p.nth(at) {
            T::Lt => open += 1,
            T::Gt if open == 1 => return Some(at + 1),
            T::Gt => open -= 1,
            T::Ident | T::Dot | T::Comma | T::Question | T::Extends | T::Super | T::LBracket | T::RBracket => {}
            kind if kind.primitive().is_some() => {}
            _ => return None,
        }
        at += 1;
    }
    None
}

pub(super) fn ty(p: &mut Parser) -> Type {
    let element = element_type(p, false);
    dimensions(p, element)
}

pub(super) fn result_type(p: &mut Parser) -> Type {
    if p.at(T::Void) { Type { kind: TypeKind::Void, span: p.bump() } } else { ty(p) }
}

/// A type, or `var`.
pub(super) fn local_type(p: &mut Parser) -> Type {
    if p.word(0) == "var" && p.nth(1).is_variable_name() { Type { kind: TypeKind::Var, span: p.bump() } } else { ty(p) }
}

pub(super) fn types(p: &mut Parser) -> Vec<Type> {
    p.separated(T::Comma, ty)
}

/// A type without brackets.
pub(super) fn element_type(p: &mut Parser, allows_diamond: bool) -> Type {
    annotations(p);
    let start = p.span();
    let kind = if let Some(primitive) = p.kind().primitive() {
        p.bump();
        TypeKind::Primitive(primitive)
    } else if p.at(T::Void) {
        p.error(start, "`void` can only be a method's result.");
        p.bump();
        TypeKind::Error
    } else if p.word(0) == "var" && p.nth(1) != T::Dot {
        p.error(start, "`var` is only for local variables. Write the type here.");
        p.bump();
        TypeKind::Error
    } else if p.at(T::Ident) {
        named_type(p, allows_diamond)
    } else {
        p.expected("a type");
        TypeKind::Error
    };
    Type { kind, span: p.span_from(start) }
}

fn named_type(p: &mut Parser, allows_diamond: bool) -> TypeKind {
    let mut segments = Vec::new();
    let mut is_sound = true;
    loop {
        let name = p.ident();
        let arguments = if p.at(T::Lt) && p.nth(1) == T::Gt {
            let span = p.bump().to(p.bump());
            if !allows_diamond {
                p.error(span, "`<>` can only follow `new`. Write the type arguments here.");
                is_sound = false;
            }
            Some(Vec::new())
        } else {
            p.at(T::Lt).then(|| type_arguments(p))
        };
        segments.push(TypeSegment { name, arguments });
        if !p.at(T::Dot) || !matches!(p.nth(1), T::Ident | T::At) {
            return if is_sound && !p.failed { TypeKind::Named(segments) } else { TypeKind::Error };
        }
        p.bump();
        annotations(p);
    }
}

/// Applies any `[]` that follow.
pub(super) fn dimensions(p: &mut Parser, mut ty: Type) -> Type {
    while let Some(after) = skip_brackets(p, 0) {
        // Brackets after a variable's name stay outside the span, which would otherwise cover that name.
        let adjoins = p.previous().span.end == ty.span.end;
        p.skip(after);
        let span = if adjoins { p.span_from(ty.span) } else { ty.span };
        ty = array_of(p, ty, span);
    }
    ty
}

pub(super) fn array_of(p: &mut Parser, element: Type, span: Span) -> Type {
    let inner = std::iter::successors(Some(&element), |ty| match &ty.kind {
        TypeKind::Array(element) => Some(element),
        _ => None,
    });
    let is_too_deep = inner.count() > 255;
    let kind = match element.kind {
        TypeKind::Error => TypeKind::Error,
        TypeKind::Var => {
            p.error(span, "`var` cannot be combined with `[]`.");
            TypeKind::Error
        }
        TypeKind::Void => {
            p.error(span, "There are no arrays of `void`.");
            TypeKind::Error
        }
        _ if is_too_deep => {
            p.error(span, "An array can have at most 255 dimensions.");
            TypeKind::Error
        }
        _ => TypeKind::Array(Box::new(element)),
    };
    Type { kind, span }
}

/// Takes the `[5]` of `int[5] a` or `int a[5]`, a habit from C.
pub(super) fn refuse_array_length(p: &mut Parser, ty: Type) -> Type {
    if !(p.at(T::LBracket) && matches!(p.nth(1), T::Literal | T::Ident) && p.nth(2) == T::RBracket) {
        return ty;
    }
    let length = p.token(1).span;
    let message = "An array's length is not part of its type. It goes after `new`, as in `int[] a = new int[5]`.";
    p.error_with_fix(length, message, "Remove the length", Edit::replace(length, ""));
    p.skip(3);
    Type { kind: TypeKind::Error, span: ty.span }
}

/// `<A, B>`, or nothing.
pub(super) fn type_arguments(p: &mut Parser) -> Vec<Type> {
    if !p.eat(T::Lt) {
        return Vec::new();
    }
    let arguments = p.nested(|p| p.separated(T::Comma, type_argument)).unwrap_or_default();
    p.expect(T::Gt);
    arguments
}

fn type_argument(p: &mut Parser) -> Type {
    annotations(p);
    let start = p.span();
    if !p.eat(T::Question) {
        return ty(p);
    }
    let bound = if p.eat(T::Extends) {
        WildcardBound::Extends(Box::new(ty(p)))
    } else if p.eat(T::Super) {
        WildcardBound::Super(Box::new(ty(p)))
    } else {
        WildcardBound::None
    };
    Type { kind: TypeKind::Wildcard(bound), span: p.span_from(start) }
}

/// `<T extends A & B, U>`, or nothing.
pub(super) fn type_parameters(p: &mut Parser) -> Vec<TypeParameter> {
    if !p.eat(T::Lt) {
        return Vec::new();
    }
    let parameters = p.separated(T::Comma, |p| {
        let start = p.span();
        let annotations = annotations(p);
        let name = p.ident();
        let bounds = if p.eat(T::Extends) { p.separated(T::Amp, ty) } else { Vec::new() };
        TypeParameter { annotations, name, bounds, span: p.span_from(start) }
    });
    p.expect(T::Gt);
    parameters
}
