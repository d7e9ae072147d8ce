//! Fields, methods, constructors and initialisers.

use darn_text::{Edit, Span};

use super::classes::{class_declaration, class_kind_at};
use super::expressions::error_at;
use super::modifiers::{annotations, element_value, modifiers, variable_modifiers};
use super::primaries::variable_initializer;
use super::statements::{block, block_statement};
use super::stream::Parser;
use super::types::{array_of, dimensions, refuse_array_length, result_type, ty, type_parameters, types};
use crate::ast::*;
use crate::token::TokenKind as T;

#[derive(Clone, Copy)]
pub(super) enum Owner<'a> {
    File,
    Class { name: &'a str, kind: ClassKind },
}

/// Takes at least one token, and recovers from any error.
pub(super) fn member(p: &mut Parser, owner: Owner) -> Option<Member> {
    let (start, position) = (p.span(), p.position());
    if p.eat(T::Semicolon) {
        return None;
    }
    if is_statement(p) {
        stray_statements(p);
        return None;
    }
    let modifiers = modifiers(p);
    let member = if let Some(kind) = class_kind_at(p, 0) {
        class_declaration(p, start, modifiers, kind, false).map(Member::Class)
    } else if p.at(T::LBrace) {
        initializer(p, &modifiers, owner)
    } else {
        field_or_method(p, start, modifiers, owner)
    };
    if p.position() == position {
        p.bump();
    }
    if p.failed {
        p.recover();
    }
    member
}

fn is_statement(p: &Parser) -> bool {
    match p.kind() {
        T::If | T::For | T::While | T::Do | T::Switch | T::Try | T::Return | T::Throw | T::This => true,
        T::Ident => {
            let mut at = 1;
            while p.nth(at) == T::Dot && p.nth(at + 1) == T::Ident {
                at += 2;
            }
            match p.nth(at) {
                T::Eq | T::PlusEq | T::MinusEq | T::PlusPlus | T::MinusMinus => true,
                T::LParen => at > 1 || p.after_parentheses(at).is_some_and(|after| p.nth(after) == T::Semicolon),
                _ => false,
            }
        }
        _ => false,
    }
}

fn stray_statements(p: &mut Parser) {
    p.error(p.span(), "This statement is outside any method. Move it into one, or check the braces above it.");
    while is_statement(p) {
        block_statement(p);
    }
}

fn initializer(p: &mut Parser, modifiers: &Modifiers, owner: Owner) -> Option<Member> {
    let is_static = modifiers.has(Modifier::Static);
    let refusal = match owner {
        _ if modifiers.keywords.len() + modifiers.annotations.len() > usize::from(is_static) => {
            "Expected a declaration before this block."
        }
        Owner::File => "This block is outside any class.",
        Owner::Class { kind: ClassKind::Interface | ClassKind::Annotation, .. } => {
            "An interface cannot have an initialiser block."
        }
        Owner::Class { .. } => return Some(Member::Initializer { is_static, body: block(p) }),
    };
    p.error(p.span(), refusal);
    p.skip_group();
    None
}

fn field_or_method(p: &mut Parser, start: Span, mut modifiers: Modifiers, owner: Owner) -> Option<Member> {
    let type_parameters = type_parameters(p);
    modifiers.annotations.extend(annotations(p));
    let names_owner = matches!(owner, Owner::Class { name, .. } if name == p.word(0));
    let is_record = matches!(owner, Owner::Class { kind: ClassKind::Record, .. });
    let kind = match (p.kind(), p.nth(1)) {
        (T::Ident, T::LParen) if names_owner => MethodKind::Constructor,
        (T::Ident, T::LBrace) if names_owner && is_record => MethodKind::CompactConstructor,
        (T::Ident, T::LParen) => {
            let message = "This method needs a result type, such as `void`. If it is a constructor, it must have its class's name.";
            p.error_with_fix(p.span(), message, "Add `void`", Edit::insert(p.span().start, "void "));
            MethodKind::Method { result: Type { kind: TypeKind::Error, span: Span::at(p.span().start) } }
        }
        (T::Void, _) => MethodKind::Method { result: result_type(p) },
        (first, _) if first == T::Ident || first.primitive().is_some() => {
            let ty = ty(p);
            if type_parameters.is_empty() && !matches!(p.nth(1), T::LParen | T::LBrace) {
                let mut field = variable_declaration(p, start, modifiers, ty);
                end_declaration(p, &mut field);
                field.declarators.retain(|declarator| refuse_unnamed(p, &declarator.name));
                return Some(Member::Field(field));
            }
            MethodKind::Method { result: ty }
        }
        _ => {
            p.expected(if matches!(owner, Owner::File) { "a class or a method" } else { "a field or a method" });
            return None;
        }
    };
    let method = method(p, start, modifiers, type_parameters, kind);
    (!method.name.is_missing()).then(|| Member::Method(Box::new(method)))
}

fn refuse_unnamed(p: &mut Parser, name: &Ident) -> bool {
    if name.is_unnamed() {
        p.error(name.span, "`_` cannot be the name of a field or of a method's parameter.");
    }
    !name.is_unnamed()
}

fn method(
    p: &mut Parser,
    start: Span,
    modifiers: Modifiers,
    type_parameters: Vec<TypeParameter>,
    mut kind: MethodKind,
) -> MethodDecl {
    let name = p.ident();
    let parameters = if kind == MethodKind::CompactConstructor { Vec::new() } else { parameters(p) };
    if let MethodKind::Method { result } = kind {
        kind = MethodKind::Method { result: dimensions(p, result) };
    }
    let throws = if p.eat(T::Throws) { types(p) } else { Vec::new() };
    let default_value = p.eat(T::Default).then(|| element_value(p));
    if p.at(T::Semicolon)
        && p.nth(1) == T::LBrace
        && !modifiers.has(Modifier::Abstract)
        && !modifiers.has(Modifier::Native)
    {
        let span = p.bump();
        p.error_with_fix(
            span,
            "This `;` cuts the method off from its body.",
            "Remove the `;`",
            Edit::replace(span, ""),
        );
    }
    if !matches!(p.kind(), T::LBrace | T::Semicolon | T::RBrace) && !p.token(0).starts_line {
        p.expect(T::LBrace);
        while !matches!(p.kind(), T::LBrace | T::Semicolon | T::RBrace | T::End) {
            p.bump();
        }
    }
    let body = p.at(T::LBrace).then(|| block(p));
    if body.is_none() {
        p.terminator();
    }
    p.failed = false;
    MethodDecl {
        modifiers,
        type_parameters,
        kind,
        name,
        parameters,
        throws,
        default_value,
        body,
        span: p.span_from(start),
    }
}

/// A method's parameters or a record's components, with their parentheses.
pub(super) fn parameters(p: &mut Parser) -> Vec<Parameter> {
    let is_closed = p.after_parentheses(0).is_some();
    let (mut parameters, _) = p.header(|p| {
        let mut parameters = Vec::new();
        let mut has_more = !p.at(T::RParen) && !p.failed;
        while has_more {
            parameters.extend(parameter(p));
            // The parameters after a broken one still count, so that calls find their method.
            if is_closed && !matches!(p.kind(), T::Comma | T::RParen) {
                p.expected("`,` or `)`");
                while !matches!(p.kind(), T::Comma | T::RParen | T::RBrace | T::End) {
                    p.skip_group();
                }
                parameters
                    .last_mut()
                    .into_iter()
                    .for_each(|last| (last.ty.kind, last.is_varargs) = (TypeKind::Error, false));
            }
            has_more = p.eat(T::Comma);
        }
        parameters
    });
    for parameter in parameters.iter_mut().rev().skip(1).filter(|parameter| parameter.is_varargs) {
        p.error(parameter.span, "Only the last parameter can have `...`.");
        parameter.is_varargs = false;
    }
    parameters
}

/// Yields nothing for a receiver parameter (JLS 8.4), which only exists to be annotated.
fn parameter(p: &mut Parser) -> Option<Parameter> {
    let start = p.span();
    let modifiers = variable_modifiers(p);
    if p.at(T::Ident) && matches!(p.nth(1), T::Comma | T::RParen) {
        let name = p.ident();
        p.error(
            name.span,
            format!("A parameter needs a type and a name, as in `int count`. `{}` is only one of them.", name.name),
        );
        return Some(Parameter {
            modifiers,
            ty: Type { kind: TypeKind::Error, span: start },
            is_varargs: false,
            name,
            span: start,
        });
    }
    let ty = ty(p);
    if p.at(T::This) || (p.nth(1) == T::Dot && p.nth(2) == T::This) {
        p.skip(if p.at(T::This) { 1 } else { 3 });
        return None;
    }
    let parameter = rest_of_parameter(p, start, modifiers, ty);
    refuse_unnamed(p, &parameter.name);
    Some(parameter)
}

/// What follows a parameter's type.
pub(super) fn rest_of_parameter(p: &mut Parser, start: Span, modifiers: Modifiers, mut ty: Type) -> Parameter {
    annotations(p);
    let is_varargs = p.eat(T::Ellipsis);
    if is_varargs {
        let span = p.span_from(ty.span);
        ty = array_of(p, ty, span);
    }
    let name = p.variable_name();
    let ty = if is_varargs { ty } else { dimensions(p, ty) };
    Parameter { modifiers, ty, is_varargs, name, span: p.span_from(start) }
}

/// The declarators after a type, without the `;`.
pub(super) fn variable_declaration(p: &mut Parser, start: Span, modifiers: Modifiers, ty: Type) -> VariableDecl {
    let ty = refuse_array_length(p, ty);
    let mut declarators = p.separated(T::Comma, |p| {
        let name = p.variable_name();
        let ty = refuse_array_length(p, ty.clone());
        let ty = dimensions(p, ty);
        let init = p.eat(T::Eq).then(|| variable_initializer(p));
        Declarator { ty, init, span: p.span_from(name.span), name }
    });
    declarators.retain(|declarator| !declarator.name.is_missing());
    if let [_, second, ..] = &declarators[..]
        && ty.kind == TypeKind::Var
    {
        p.error(second.name.span, "`var` declares one variable at a time.");
    }
    let mut declaration = VariableDecl { modifiers, declarators, span: p.span_from(start) };
    if p.failed {
        discard_last_initializer(&mut declaration);
    }
    declaration
}

/// Takes the `;`. A broken declaration still declares its variables, so that their uses are not reported too.
pub(super) fn end_declaration(p: &mut Parser, declaration: &mut VariableDecl) {
    let is_sound = p.terminator();
    declaration.span = p.span_from(declaration.span);
    if !is_sound {
        discard_last_initializer(declaration);
    }
}

fn discard_last_initializer(declaration: &mut VariableDecl) {
    if let Some(last) = declaration.declarators.last_mut() {
        last.span.end = declaration.span.end;
        last.init = Some(error_at(last.span));
    }
}
