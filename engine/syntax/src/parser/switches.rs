//! Switches (JLS 14.11, 15.28) and patterns (JLS 14.30).

use super::expressions::{conditional, error_at, expression};
use super::modifiers::{skip_modifiers, variable_modifiers};
use super::statements::{block_statement, condition, expression_statement, simple};
use super::stream::Parser;
use super::types::{local_type, skip_type};
use crate::ast::*;
use crate::token::TokenKind as T;

pub(super) fn switch(p: &mut Parser, is_expression: bool) -> Switch {
    let start = p.bump();
    let had_failed = p.failed;
    let mut selector = condition(p);
    let mut cases: Vec<Case> = Vec::new();
    let mut is_sound = true;
    p.braced(|p| {
        p.until_closing_brace(|p| match case(p, is_expression) {
            Some(case) => cases.push(case),
            None => is_sound = false,
        });
    });
    let is_rule = |case: &Case| matches!(case.body, CaseBody::Rule(_));
    if let Some(odd) = cases.iter().find(|case| is_rule(case) != is_rule(&cases[0])) {
        p.error(odd.label_span, "A switch uses either `->` or `:` after its cases, not both.");
    }
    if !is_sound || p.failed {
        selector = error_at(selector.span);
    }
    p.failed |= had_failed;
    Switch { selector, cases, span: p.span_from(start) }
}

fn at_label(p: &Parser) -> bool {
    matches!(p.kind(), T::Case | T::Default)
}

fn case(p: &mut Parser, is_expression: bool) -> Option<Case> {
    let start = p.span();
    if !at_label(p) {
        p.expected("`case` or `default`");
        skip_case(p);
        return None;
    }
    p.in_case_label = true;
    let labels = if p.eat(T::Case) { p.separated(T::Comma, case_label) } else { vec![CaseLabel::Default(p.bump())] };
    let guard = p.eat_word("when").then(|| expression(p));
    p.in_case_label = false;
    let label_span = p.span_from(start);
    let is_rule = p.eat(T::Arrow);
    if (!is_rule && !p.expect(T::Colon)) || p.failed {
        skip_case(p);
        return None;
    }
    let body = if is_rule {
        CaseBody::Rule(Box::new(rule_body(p, is_expression)))
    } else {
        CaseBody::Statements(case_statements(p))
    };
    Some(Case { labels, guard, body, label_span, span: p.span_from(start) })
}

fn skip_case(p: &mut Parser) {
    while !at_label(p) && !matches!(p.kind(), T::RBrace | T::End) {
        if p.at(T::LBrace) { p.skip_group() } else { p.skip(1) }
    }
    p.failed = false;
}

fn case_statements(p: &mut Parser) -> Vec<Stmt> {
    let mut statements = Vec::new();
    while !at_label(p) && !matches!(p.kind(), T::RBrace | T::End) {
        statements.push(block_statement(p));
    }
    statements
}

fn rule_body(p: &mut Parser, is_expression: bool) -> Stmt {
    if matches!(p.kind(), T::LBrace | T::Throw) {
        return block_statement(p);
    }
    let start = p.span();
    if matches!(p.kind(), T::Return | T::If | T::For | T::While | T::Break | T::Continue | T::Try) {
        p.error(start, "After `->`, this statement needs braces around it.");
        return Stmt { kind: StmtKind::Error, ..block_statement(p) };
    }
    let kind = simple(p, |p| {
        let expr = expression(p);
        if is_expression { StmtKind::Yield(expr) } else { expression_statement(p, expr) }
    });
    Stmt { kind, span: p.span_from(start) }
}

fn case_label(p: &mut Parser) -> CaseLabel {
    if p.at(T::Default) && p.previous().kind == T::Comma {
        CaseLabel::Default(p.bump())
    } else if is_pattern(p) {
        CaseLabel::Pattern(pattern(p))
    } else {
        CaseLabel::Expr(conditional(p))
    }
}

pub(super) fn is_pattern(p: &Parser) -> bool {
    skip_type(p, skip_modifiers(p, 0)).is_some_and(|after| p.nth(after).is_variable_name() || p.nth(after) == T::LParen)
}

pub(super) fn pattern(p: &mut Parser) -> Pattern {
    let start = p.span();
    let modifiers = variable_modifiers(p);
    let ty = local_type(p);
    let kind = if p.eat(T::LParen) {
        let components = if p.at(T::RParen) { None } else { p.nested(|p| p.separated(T::Comma, component_pattern)) };
        p.expect(T::RParen);
        PatternKind::Record { ty, components: components.unwrap_or_default() }
    } else {
        PatternKind::Type { modifiers, ty, name: p.variable_name() }
    };
    Pattern { kind, span: p.span_from(start) }
}

fn component_pattern(p: &mut Parser) -> Pattern {
    if p.at(T::Underscore) { Pattern { kind: PatternKind::Any, span: p.bump() } } else { pattern(p) }
}
