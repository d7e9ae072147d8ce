//! Methods that do not return what they declare.

use darn_semantics::Type;
use darn_syntax::ast::{Expr, ExprKind, MethodDecl, Node, Stmt, StmtKind};
use darn_text::Edit;

use super::Site;
use super::declared_types::result_of;
use crate::candidate::Candidates;
use crate::syntax::comments;

fn returned(method: &MethodDecl) -> impl Iterator<Item = &Expr> {
    Node::Method(method).descendants().flat_map(Node::statement).filter_map(|statement| match &statement.kind {
        StmtKind::Return(value) => value.as_ref(),
        _ => None,
    })
}

/// Declares a method with the type of what it returns.
pub fn retype(site: &Site, method: &MethodDecl, cost: u32, out: &mut Candidates) -> Option<()> {
    let mut types: Vec<String> = returned(method).filter_map(|value| site.name_of(&site.type_at(value))).collect();
    if returned(method).next().is_none() {
        types.push("void".into());
    }
    types.dedup();
    let is_mixed = types.len() > 1;
    for ty in types {
        let sentence = format!("`{}` should have the result type `{ty}`.", method.name.name);
        let cost = cost + if is_mixed { 40 } else { 0 };
        out.add(cost, sentence, [Edit::replace(result_of(method)?.span, ty)]).guess_if(is_mixed);
    }
    Some(())
}

pub fn unexpected(site: &Site, out: &mut Candidates) -> Option<()> {
    let (method, value) = (site.method()?, site.expression());
    if method.name.name == "main" {
        let value = value.or(returned(method).next()).filter(|value| site.source(value) == "0")?;
        out.add(40, "In Java, `main` returns no value.", [site.text.remove(value.span)]);
        return Some(());
    }
    retype(site, method, 45, out)
}

/// The value of a `void` method is used. The next error is then the `return` that it lacks.
pub fn void_used(site: &Site, out: &mut Candidates) -> Option<()> {
    let ExprKind::Call(call) = &site.expression()?.kind else { return None };
    let method = site.unit.nodes().flat_map(Node::method).find(|method| method.name.name == call.name.name)?;
    for (ty, cost) in [("int", 80), ("double", 85), ("String", 85), ("boolean", 90)] {
        let sentence = format!("`{}` should have the result type `{ty}`, since its value is used.", method.name.name);
        let has_value = returned(method).next().is_some();
        out.add(cost, sentence, [Edit::replace(result_of(method)?.span, ty)]).guess_if(!has_value);
    }
    retype(site, method, 45, out)
}

pub fn bare(site: &Site, out: &mut Candidates) -> Option<()> {
    let (method, statement) = (site.method()?, site.statement()?);
    for (cost, value) in values(site, method, statement)? {
        let edit = Edit::replace(statement.span, format!("return {value};"));
        out.add(cost, format!("A `return` lacked its value, and now gives `{value}`."), [edit]).guess();
    }
    retype(site, method, 70, out)
}

pub fn missing(site: &Site, out: &mut Candidates) -> Option<()> {
    let (text, method) = (site.text, site.method()?);
    let is_lambda = site.path.get(1).is_some_and(|node| node.expression().is_some());
    let Node::Block(block) = site.path.first()? else { return None };
    let last = block.statements.last()?;
    let (name, first) = (&method.name.name, text.index(last.span.start));
    let ends = if is_lambda { "A lambda".into() } else { format!("`{name}`") };
    let mut calls = endings(last);
    calls.retain(|it| matches!(&it.kind, StmtKind::Expr(Expr { kind: ExprKind::Call(_) | ExprKind::New(_), .. })));
    let returning = |statement: &&Stmt| Edit::insert(statement.span.start, "return ");
    for call in &calls {
        out.add(70, format!("{ends} did not `return` the value of its last call."), [returning(call)]).guess();
    }
    calls.retain(
        |it| matches!(&it.kind, StmtKind::Expr(Expr { kind: ExprKind::Call(call), .. }) if call.name.name == *name),
    );
    if !calls.is_empty() && !is_lambda {
        out.add(45, format!("{ends} called itself, and did not `return` what that gave."), calls.iter().map(returning));
    }
    for (cost, value) in values(site, method, last).filter(|_| !is_lambda)? {
        let statement = format!("return {value};");
        let edit = match text.starts_line(first) {
            true => text.line_after(site.at - 1, text.indentation(first), &statement),
            false => Edit::insert(last.span.end, format!(" {statement}")),
        };
        out.add(cost, format!("{ends} could end without a `return`, and now returns `{value}` there."), [edit]).guess();
    }
    comments::restore(text, &|code| code.contains("return"), out);
    let is_printing = text.within(block.span).any(|index| text.is(index, "print println printf"));
    retype(site, method, if is_printing { 50 } else { 110 }, out)
}

/// The statements with which this one can end.
fn endings(statement: &Stmt) -> Vec<&Stmt> {
    match &statement.kind {
        StmtKind::Block(block) => block.statements.last().map(endings).unwrap_or_default(),
        StmtKind::If { then, otherwise, .. } => {
            [then].into_iter().chain(otherwise).flat_map(|it| endings(it)).collect()
        }
        _ => vec![statement],
    }
}

/// What a method might return after a statement, with its cost.
fn values(site: &Site, method: &MethodDecl, after: &Stmt) -> Option<Vec<(u32, String)>> {
    let (program, text) = (site.program, site.text);
    let is_it = |id: &_| program.method(*id).location.is_some_and(|location| location.name == method.name.span);
    let result: &Type = &program.method(program.method_ids(site.cursor.place().class()).find(is_it)?).result;
    let cursor = program.cursor(site.file, after.span.start);
    let fitting = cursor
        .place()
        .variables()
        .into_iter()
        .filter(|it| it.declared.is_some() && program.is_assignable(&it.ty, result));
    let declared =
        Node::Statement(after).variables().into_iter().flat_map(|it| &it.declarators).map(|it| it.name.name.clone());
    let variables = declared.chain(fitting.map(|variable| variable.name)).zip(0..12).map(|(name, distance)| {
        let is_parameter = method.parameters.iter().any(|parameter| parameter.name.name == name);
        let is_set = site.mentions(&name).any(|index| text.is(index + 1, "= += -= *= /= ++ -- . ["));
        let cost = match (is_set, is_parameter) {
            (true, false) => 75,
            (false, false) => 85,
            (_, true) => 115,
        };
        (cost + 3 * distance, name.to_string())
    });
    let is_taken = |value: &str| returned(method).any(|other| site.source(other) == value);
    let plain = site
        .plain_values(result)
        .into_iter()
        .zip(0..)
        .map(|(value, rank)| (100 + 4 * rank + 20 * u32::from(is_taken(&value)), value));
    Some(variables.chain(plain).collect())
}
