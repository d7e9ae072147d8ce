//! Blocks and statements (JLS chapter 14).

use darn_text::{Edit, Span};

use super::classes::{class_declaration, class_kind_at};
use super::expressions::{error_at, expression, is_statement_hole};
use super::members::{Owner, end_declaration, member, rest_of_parameter, variable_declaration};
use super::modifiers::{modifiers, skip_modifiers, variable_modifiers};
use super::primaries::arguments;
use super::stream::{ELSE_IF_COST, Parser};
use super::switches::switch;
use super::types::{local_type, skip_type, ty, type_arguments};
use crate::HoleKind;
use crate::ast::*;
use crate::token::TokenKind as T;

pub(super) fn block(p: &mut Parser) -> Block {
    let start = p.span();
    let mut statements = Vec::new();
    if p.braced(|p| p.until_closing_brace(|p| statements.push(block_statement(p)))).is_none() {
        statements.push(Stmt { kind: StmtKind::Error, span: p.previous().span });
    }
    Block { statements, span: p.span_from(start) }
}

/// Takes at least one token unless at a `}` or the end, and recovers from any error.
pub(super) fn block_statement(p: &mut Parser) -> Stmt {
    let (start, position) = (p.span(), p.position());
    let kind = p.nested(statement_kind).unwrap_or(StmtKind::Error);
    if p.position() == position && !matches!(p.kind(), T::RBrace | T::End) {
        p.skip_group();
        p.failed = p.previous().kind != T::Semicolon;
    }
    if p.failed {
        p.recover();
    }
    Stmt { kind, span: p.span_from(start) }
}

/// The body of an `if`, a loop or a label.
fn substatement(p: &mut Parser) -> Box<Stmt> {
    if p.at(T::LBrace) {
        // Braces add no level of their own to the limit on nesting.
        let block = block(p);
        return Box::new(Stmt { span: block.span, kind: StmtKind::Block(block) });
    }
    let mut statement = block_statement(p);
    if matches!(statement.kind, StmtKind::Local(_) | StmtKind::Class(_)) {
        p.error(statement.span, "A declaration cannot stand alone here. Put braces around it.");
        statement.kind = StmtKind::Error;
    }
    Box::new(statement)
}

fn statement_kind(p: &mut Parser) -> StmtKind {
    match p.kind() {
        T::LBrace => StmtKind::Block(block(p)),
        T::Semicolon => simple(p, |_| StmtKind::Empty),
        T::Hole if is_statement_hole(p) || p.token(1).starts_line => {
            p.hole(HoleKind::Statement);
            StmtKind::Error
        }
        T::If => p.chain(if_chain),
        T::While => while_loop(p),
        T::Do => do_loop(p),
        T::For => for_loop(p),
        T::Switch => StmtKind::Switch(Box::new(switch(p, false))),
        T::Try => try_statement(p),
        T::Synchronized if p.nth(1) == T::LParen => {
            p.bump();
            StmtKind::Synchronized { lock: condition(p), body: block(p) }
        }
        T::Break => after_keyword(p, |p| StmtKind::Break(label(p))),
        T::Continue => after_keyword(p, |p| StmtKind::Continue(label(p))),
        T::Return => after_keyword(p, |p| {
            StmtKind::Return((!matches!(p.kind(), T::Semicolon | T::RBrace)).then(|| expression(p)))
        }),
        T::Throw => after_keyword(p, |p| StmtKind::Throw(expression(p))),
        T::Assert => after_keyword(p, |p| StmtKind::Assert {
            condition: expression(p),
            message: p.eat(T::Colon).then(|| expression(p)),
        }),
        T::Else => orphan(p, "This `else` has no `if`. Look for a stray `;` or missing braces after the `if` above."),
        T::Catch | T::Finally => orphan(p, "This has no `try` block directly before it."),
        T::Case | T::Default => orphan(p, "This label is outside any `switch`."),
        T::Import => orphan(p, "Imports go at the top of the file, before any class."),
        T::Ident if p.nth(1) == T::Colon => {
            let label = p.ident();
            p.bump();
            StmtKind::Labeled { label, body: substatement(p) }
        }
        T::Ident if is_yield(p) => after_keyword(p, |p| StmtKind::Yield(expression(p))),
        _ => declaration_or_expression(p),
    }
}

/// A statement that ends in `;`.
pub(super) fn simple(p: &mut Parser, rule: impl FnOnce(&mut Parser) -> StmtKind) -> StmtKind {
    let kind = rule(p);
    if p.terminator() { kind } else { StmtKind::Error }
}

fn after_keyword(p: &mut Parser, rule: impl FnOnce(&mut Parser) -> StmtKind) -> StmtKind {
    p.bump();
    simple(p, rule)
}

fn label(p: &mut Parser) -> Option<Ident> {
    (p.at(T::Ident) && (!p.token(0).starts_line || p.nth(1) == T::Semicolon)).then(|| p.ident())
}

fn orphan(p: &mut Parser, message: &str) -> StmtKind {
    let keyword = p.bump();
    p.fail(keyword, message);
    StmtKind::Error
}

fn is_yield(p: &Parser) -> bool {
    p.word(0) == "yield"
        && match p.nth(1) {
            T::PlusPlus | T::MinusMinus => p.nth(2) != T::Semicolon,
            T::Eq | T::Dot | T::LBracket | T::ColonColon => false,
            next => !next.text().ends_with('='),
        }
}

/// Whether a variable's declaration starts here.
fn is_declaration(p: &Parser) -> bool {
    if skip_modifiers(p, 0) > 0 {
        return true;
    }
    let Some(after) = skip_type(p, 0) else { return false };
    if p.kind().primitive().is_some() {
        return !matches!(p.nth(after), T::Dot | T::ColonColon);
    }
    // In `a.b ⏎ c.d();` a semicolon is missing, and nothing is declared.
    let starts_statement = p.token(after).starts_line && matches!(p.nth(after + 1), T::Dot | T::LParen);
    let is_reserved_name = p.nth(after).is_keyword() && p.nth(after + 1) == T::Eq;
    (p.nth(after).is_variable_name() && !starts_statement) || is_reserved_name
}

fn declaration_or_expression(p: &mut Parser) -> StmtKind {
    let start = p.span();
    let after_modifiers = skip_modifiers(p, 0);
    if let Some(kind) = class_kind_at(p, after_modifiers) {
        let modifiers = modifiers(p);
        return class_declaration(p, start, modifiers, kind, true).map_or(StmtKind::Error, StmtKind::Class);
    }
    if let Some(name) = skip_type(p, after_modifiers).filter(|&name| p.nth(name) == T::Ident)
        && p.after_parentheses(name + 1).is_some_and(|after| matches!(p.nth(after), T::LBrace | T::Throws))
    {
        p.error(
            p.token(name).span,
            "A method cannot be declared inside another method. Move it out, or check the braces above it.",
        );
        member(p, Owner::File);
        return StmtKind::Error;
    }
    if is_declaration(p) {
        let mut declaration = local_declaration(p);
        end_declaration(p, &mut declaration);
        return StmtKind::Local(declaration);
    }
    simple(p, |p| {
        if p.at(T::Lt) || (matches!(p.kind(), T::This | T::Super) && p.nth(1) == T::LParen) {
            return constructor_call(p, None);
        }
        let expr = expression(p);
        if p.eat(T::Dot) { constructor_call(p, Some(expr)) } else { expression_statement(p, expr) }
    })
}

fn local_declaration(p: &mut Parser) -> VariableDecl {
    let start = p.span();
    let modifiers = variable_modifiers(p);
    let ty = local_type(p);
    let declaration = variable_declaration(p, start, modifiers, ty);
    if let Some(unnamed) =
        declaration.declarators.iter().find(|declarator| declarator.name.is_unnamed() && declarator.init.is_none())
    {
        p.error(unnamed.span, "A variable named `_` needs a value.");
    }
    declaration
}

fn constructor_call(p: &mut Parser, qualifier: Option<Expr>) -> StmtKind {
    let type_arguments = type_arguments(p);
    let (is_super, keyword_span) = (p.at(T::Super), p.span());
    if !p.eat(T::Super) && !p.eat(T::This) {
        p.expected("`this` or `super`");
    }
    let arguments = arguments(p).0;
    StmtKind::ConstructorCall(Box::new(ConstructorCall {
        is_super,
        keyword_span,
        qualifier,
        type_arguments,
        arguments,
    }))
}

/// Checks that an expression may stand alone (JLS 14.8).
pub(super) fn expression_statement(p: &mut Parser, expr: Expr) -> StmtKind {
    match &expr.kind {
        ExprKind::Assign { .. } | ExprKind::Call(_) | ExprKind::New(_) | ExprKind::Error => {
            return StmtKind::Expr(expr);
        }
        ExprKind::Unary { op, .. } if op.assigns() => return StmtKind::Expr(expr),
        &ExprKind::Binary { op: BinaryOp::Eq, op_span, .. } => {
            p.error_with_fix(
                op_span,
                "`==` compares, and the answer is not used here. To assign, write `=`.",
                "Replace with `=`",
                Edit::replace(op_span, "="),
            );
        }
        _ if !matches!(p.kind(), T::Semicolon | T::RBrace | T::RParen | T::Comma) && !p.token(0).starts_line => {
            p.expected("an operator or `(`")
        }
        _ => p.error(expr.span, "This is not a statement: it has a value, but does nothing with it."),
    }
    p.failed = true;
    StmtKind::Error
}

/// An expression in parentheses.
pub(super) fn condition(p: &mut Parser) -> Expr {
    let start = p.span();
    match p.header(expression) {
        (condition, true) => condition,
        _ => error_at(p.span_from(start)),
    }
}

/// Reads `else if` with a loop, since such chains are long in real programs.
fn if_chain(p: &mut Parser) -> StmtKind {
    let mut branches = Vec::new();
    let mut fits = true;
    let mut otherwise = loop {
        branches.push((p.bump(), condition(p), substatement(p)));
        if !p.eat(T::Else) {
            break None;
        }
        if !p.at(T::If) {
            break Some(substatement(p));
        }
        fits &= p.link(ELSE_IF_COST);
        p.failed = false;
    };
    if !fits {
        return StmtKind::Error;
    }
    for (start, condition, then) in branches.into_iter().rev() {
        otherwise =
            Some(Box::new(Stmt { kind: StmtKind::If { condition, then, otherwise }, span: p.span_from(start) }));
    }
    otherwise.map_or(StmtKind::Error, |first| first.kind)
}

fn while_loop(p: &mut Parser) -> StmtKind {
    p.bump();
    StmtKind::While { condition: condition(p), body: substatement(p) }
}

fn do_loop(p: &mut Parser) -> StmtKind {
    p.bump();
    let body = substatement(p);
    if !p.expect(T::While) {
        return StmtKind::Error;
    }
    let condition = condition(p);
    p.terminator();
    StmtKind::Do { body, condition }
}

fn for_loop(p: &mut Parser) -> StmtKind {
    let start = p.bump();
    let declares = skip_type(p, skip_modifiers(p, 1)).filter(|&name| p.nth(name).is_variable_name());
    let after_name = declares
        .and_then(|name| (name + 1..).map(|at| p.nth(at)).find(|kind| !matches!(kind, T::LBracket | T::RBracket)));
    if after_name == Some(T::Colon) {
        return for_each_loop(p, start);
    }
    let ((init, condition, update), is_sound) = p.header(|p| {
        let init = if is_declaration(p) {
            let declaration = local_declaration(p);
            vec![Stmt { span: declaration.span, kind: StmtKind::Local(declaration) }]
        } else {
            if p.at(T::Ident) && p.nth(1) == T::Colon {
                let span = p.span();
                p.error_with_fix(
                    span,
                    "The loop's variable needs a type.",
                    "Add `var`",
                    Edit::insert(span.start, "var "),
                );
                p.failed = true;
            }
            expression_statements(p, T::Semicolon)
        };
        p.expect(T::Semicolon);
        let condition = (!p.at(T::Semicolon)).then(|| expression(p));
        p.expect(T::Semicolon);
        (init, condition, expression_statements(p, T::RParen))
    });
    let body = substatement(p);
    if is_sound { StmtKind::For { init, condition, update, body } } else { StmtKind::Error }
}

fn for_each_loop(p: &mut Parser, start: Span) -> StmtKind {
    let ((variable, iterable), is_sound) = p.header(|p| {
        let start = p.span();
        let modifiers = variable_modifiers(p);
        let ty = local_type(p);
        let variable = Box::new(rest_of_parameter(p, start, modifiers, ty));
        p.expect(T::Colon);
        (variable, expression(p))
    });
    let iterable = if is_sound { iterable } else { error_at(p.span_from(start)) };
    StmtKind::ForEach { variable, iterable, body: substatement(p) }
}

fn expression_statements(p: &mut Parser, end: T) -> Vec<Stmt> {
    if p.at(end) {
        return Vec::new();
    }
    p.separated(T::Comma, |p| {
        let expr = expression(p);
        Stmt { span: expr.span, kind: expression_statement(p, expr) }
    })
}

fn try_statement(p: &mut Parser) -> StmtKind {
    let keyword = p.bump();
    let (resources, mut is_sound) = if p.at(T::LParen) { p.header(resources) } else { (Vec::new(), true) };
    let body = block(p);
    let mut catches = Vec::new();
    while p.at(T::Catch) {
        let start = p.bump();
        let ((modifiers, types, name), has_sound_header) =
            p.header(|p| (variable_modifiers(p), p.separated(T::Bar, ty), p.variable_name()));
        is_sound &= has_sound_header;
        catches.push(Catch { modifiers, types, name, body: block(p), span: p.span_from(start) });
    }
    let finally = p.eat(T::Finally).then(|| block(p));
    if is_sound && resources.is_empty() && catches.is_empty() && finally.is_none() {
        p.error(keyword, "This `try` needs a `catch` or a `finally`.");
        is_sound = false;
    }
    if is_sound { StmtKind::Try(Box::new(Try { resources, body, catches, finally })) } else { StmtKind::Error }
}

fn resources(p: &mut Parser) -> Vec<Resource> {
    let mut resources = Vec::new();
    loop {
        let start = p.span();
        let resource = if is_declaration(p) {
            Resource::Declaration(local_declaration(p))
        } else {
            Resource::Variable(expression(p))
        };
        let is_valid = match &resource {
            Resource::Declaration(declaration) => matches!(&declaration.declarators[..], [only] if only.init.is_some()),
            Resource::Variable(expr) => {
                matches!(expr.kind, ExprKind::Name(_) | ExprKind::Field { .. } | ExprKind::This(_))
            }
        };
        if !is_valid {
            p.fail(
                p.span_from(start),
                "A resource is a variable, or declares one with its value: `try (var in = open())`.",
            );
        }
        resources.push(resource);
        if p.failed || !p.eat(T::Semicolon) || p.at(T::RParen) {
            return resources;
        }
    }
}
