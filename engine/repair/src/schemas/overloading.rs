//! Calls another overload, if at most two arguments have to be added, dropped or replaced.

use darn_semantics::tree::{Arguments, Expr, ExprKind, StmtKind};
use darn_semantics::{MethodId, Type};
use darn_text::Span;

use super::Proposals;
use crate::site::{Site, written_arguments};
use crate::sketch::{Cost, Template, template};

const ONE_EDIT: Cost = 115;
const TWO_EDITS: Cost = 200;
const MOST_OVERLOADS: usize = 8;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    if let Some(StmtKind::ConstructorCall(call)) = site.statement().map(|statement| &statement.kind) {
        let owner = site.program.class_type(call.constructor.class);
        others(site, site.span.start, &owner, call.constructor, &call.arguments, proposals);
    }
    for node in &site.nodes {
        let (owner, called, arguments) = match &node.expr.kind {
            ExprKind::Call(call) => {
                (call.receiver.as_ref().map_or(&call.qualifying, |it| &it.ty), call.method, &call.arguments)
            }
            ExprKind::New(new) if new.body.is_none() => (&node.expr.ty, new.constructor, &new.arguments),
            _ => continue,
        };
        others(site, node.expr.span.start, owner, called, arguments, proposals);
    }
}

/// For the call that begins at `start`.
fn others(site: &Site, start: u32, owner: &Type, called: MethodId, arguments: &Arguments, proposals: &mut Proposals) {
    // A timeout only hides a signal that was lost.
    let method = site.program.method(called);
    if method.location.is_none() && ["wait", "await", "join"].contains(&&*method.name) {
        return;
    }
    let (written, callee) = (written_arguments(arguments), Span::new(start, arguments.span.start));
    for overload in
        site.overloads(owner, &method.name).into_iter().filter(|other| other.id != called).take(MOST_OVERLOADS)
    {
        for (edits, list) in
            alignments(site, &written, &overload.parameters, 2).into_iter().filter(|(edits, _)| *edits > 0)
        {
            let cost = if edits == 1 { ONE_EDIT } else { TWO_EDITS };
            proposals.change(cost, callee.to(arguments.span), template![callee, "(", Template::join(list, ", "), ")"]);
        }
    }
}

/// The argument lists for `parameters` that at most `allowed` edits make of `arguments`, each with its edits counted.
fn alignments(site: &Site, arguments: &[&Expr], parameters: &[Type], allowed: usize) -> Vec<(usize, Vec<Template>)> {
    if arguments.len().abs_diff(parameters.len()) > allowed {
        return Vec::new();
    }
    if arguments.is_empty() && parameters.is_empty() {
        return vec![(0, Vec::new())];
    }
    let mut found = Vec::new();
    let mut step = |first: Option<Template>, arguments: &[&Expr], parameters: &[Type], edits: usize| {
        for (later, rest) in
            allowed.checked_sub(edits).map(|left| alignments(site, arguments, parameters, left)).unwrap_or_default()
        {
            found.push((edits + later, first.iter().cloned().chain(rest).collect()));
        }
    };
    let hole = || Some(Template::from(site.value_hole(&site.inside, parameters.first()?)?));
    let accepts = |(argument, parameter): (&&Expr, &Type)| site.program.is_assignable(&argument.bare().ty, parameter);
    // An `int` fits a `double` parameter, but that overload may have been meant for another value.
    let is_widened =
        |(argument, parameter): (&&Expr, &Type)| parameter.is_primitive() && argument.bare().ty != *parameter;
    let first = arguments.first().zip(parameters.first());
    if first.is_some_and(accepts) {
        step(Some(arguments[0].span.into()), &arguments[1..], &parameters[1..], 0);
    }
    if first.is_some_and(|pair| !accepts(pair) || is_widened(pair)) {
        hole().into_iter().for_each(|hole| step(Some(hole), &arguments[1..], &parameters[1..], 1));
    }
    if arguments.len() > parameters.len() {
        step(None, &arguments[1..], parameters, 1);
    } else if arguments.len() < parameters.len() {
        hole().into_iter().for_each(|hole| step(Some(hole), arguments, &parameters[1..], 1));
    }
    found
}
