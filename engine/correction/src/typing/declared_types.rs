//! Variables and methods that are declared with the wrong type.

use darn_semantics::Type;
use darn_syntax::ast::{self, Expr, ExprKind, MethodDecl, MethodKind, Node, StmtKind};
use darn_text::{Edit, Span};

use super::{Site, returns};
use crate::candidate::Candidates;
use crate::spelling;
use crate::syntax::comments;
use crate::syntax::declarations::COMMON_TYPES;

/// Words that start a declaration in other languages.
const DECLARING_WORDS: &str = "let auto var val def dim";

/// The compiler suggests only the one class whose name is closest, which may not be the one that fits.
const FAMILIAR_CLASSES: &str = "String System Math Integer Double Character Scanner Random Arrays List ArrayList Map";

/// From this cost on, a new type is a guess.
const GUESSED: u32 = 100;

/// A type that does not exist, or a `var` without a value.
pub fn unknown(site: &Site, out: &mut Candidates) -> Option<()> {
    let (text, name) = (site.text, site.written());
    if let Some(Node::Method(method)) = site.path.first()
        && result_of(method).is_some_and(|result| result.span.contains(site.span))
    {
        returns::retype(site, method, 90, out);
    }
    let variables = site.path.first().and_then(|node| node.variables());
    if let Some(variable) = variables.and_then(|variables| variables.declarators.first()) {
        let is_untyped = text.is(text.index(variable.ty.span.start), DECLARING_WORDS);
        let assigned = || assigned_values(site, &variable.name.name).next();
        let ty = variable.init.as_ref().or_else(assigned).map_or(Type::Error, |value| site.type_at(value));
        retype(site, &variable.name.name, &variable.ty, &ty, if is_untyped { 15 } else { GUESSED }, out);
        if let Some(statement) = site.statement().filter(|_| variable.init.is_none())
            && site.mentions(&variable.name.name).count() == variables?.declarators.len()
        {
            let sentence = format!("`{}` had a type that does not exist, and was never used.", variable.name.name);
            out.add(120, sentence, [text.remove(statement.span)]).guess();
        }
    }
    let uses = || text.all().filter(|&index| text.at(index) == name).map(|index| text.span(index));
    let own = site.program.classes_in(site.file).iter().map(|&class| site.program.class(class).name.as_str());
    for class in own.chain(FAMILIAR_CLASSES.split(' ')) {
        if let Some(cost) = spelling::slip(name, class) {
            let edits = uses().map(|span| Edit::replace(span, class));
            out.add(cost + 5, spelling::sentence(name, class), edits).guess_if(cost >= spelling::DOUBTFUL);
        }
    }
    for (ty, cost) in COMMON_TYPES.into_iter().zip((130..).step_by(8)).filter(|_| text.at(site.at + 1) != ".") {
        out.add(cost, format!("`{name}` is no type, and is now `{ty}`."), uses().map(|it| Edit::replace(it, ty)))
            .guess();
    }
    comments::restore(text, &|code| code.contains(&format!("class {name}")), out);
    Some(())
}

pub fn result_of(method: &MethodDecl) -> Option<&ast::Type> {
    if let MethodKind::Method { result } = &method.kind { Some(result) } else { None }
}

fn assigned_values<'a>(site: &Site<'a>, name: &str) -> impl Iterator<Item = &'a Expr> {
    let expressions =
        site.method().into_iter().flat_map(|it| Node::Method(it).descendants()).flat_map(Node::expression);
    expressions.filter_map(move |expr| match &expr.kind {
        ExprKind::Assign { op: None, target, value, .. } if site.source(target) == name => Some(&**value),
        _ => None,
    })
}

fn retype(site: &Site, name: &str, written: &ast::Type, ty: &Type, cost: u32, out: &mut Candidates) -> Option<()> {
    let ty = site.name_of(ty)?;
    // In `int a[]` the type is on both sides of the name.
    let holds_name = site.text.within(written.span).any(|index| site.text.at(index) == name);
    let new = if holds_name { format!("{ty} {name}") } else { ty.clone() };
    let sentence = format!("`{name}` should have the type `{ty}`.");
    out.add(cost, sentence, [Edit::replace(written.span, new)]).guess_if(cost >= GUESSED);
    Some(())
}

/// The type in the declaration that has this name, unless other variables share it.
fn written_type<'a>(site: &Site<'a>, name: Span) -> Option<&'a ast::Type> {
    site.unit.path(name).into_iter().rev().find_map(|node| match (node, node.variables()) {
        (_, Some(variables)) => {
            variables.declarators.first().filter(|_| variables.declarators.len() == 1).map(|it| &it.ty)
        }
        (Node::Method(method), _) => method.parameters.iter().find(|it| it.name.span == name).map(|it| &it.ty),
        (Node::Statement(ast::Stmt { kind: StmtKind::ForEach { variable, .. }, .. }), _) => {
            (variable.name.span == name).then_some(&variable.ty)
        }
        _ => None,
    })
}

fn redeclare(site: &Site, name: Span, ty: &Type, cost: u32, out: &mut Candidates) -> Option<()> {
    retype(site, site.text.slice(name), written_type(site, name)?, ty, cost, out)
}

/// Gives a value's type to the variable, the parameter or the method that it does not fit.
pub fn mismatch(site: &Site, out: &mut Candidates) -> Option<()> {
    let value = site.expression()?;
    let ty = site.type_of(value);
    // A number in a `String`, or the other way round, is more often meant to be converted.
    let is_text = |ty: &Type| *ty == Type::STRING;
    let cost_between = |was_text: bool| if was_text == is_text(&ty) { 45 } else { 85 };
    match site.path.get(1)? {
        node if let Some(variables) = node.variables() => {
            let variable = variables.declarators.iter().find(|it| it.span.contains(value.span))?;
            let is_written_text = site.text.slice(variable.ty.span) == "String";
            let is_library_result = site.source(value).contains("Math.");
            let cost = if is_library_result { 95 } else { cost_between(is_written_text) };
            let element = match &value.kind {
                ExprKind::ArrayInit(elements) => elements.first(),
                _ => None,
            };
            let ty = element.map_or(ty, |element| Type::array_of(site.type_of(element)));
            redeclare(site, variable.name.span, &ty, cost, out)
        }
        Node::Expression(Expr { kind: ExprKind::ArrayInit(_), .. }) => {
            let variable = site.path.get(2)?.variables()?.declarators.first()?;
            redeclare(site, variable.name.span, &Type::array_of(ty), 60, out)
        }
        Node::Expression(Expr { kind: ExprKind::Assign { target, .. }, .. }) => {
            redeclare(site, site.declaration_of(target)?, &ty, cost_between(is_text(&site.type_of(target))) + 15, out)
        }
        Node::Statement(ast::Stmt { kind: StmtKind::Return(_), .. }) => {
            returns::retype(site, site.method()?, if is_text(&ty) { 75 } else { 60 }, out)
        }
        Node::Expression(Expr { kind: ExprKind::Call(call), .. }) => {
            let position = call.arguments.iter().position(|argument| argument.span == value.span)?;
            let (id, signature) =
                site.methods_for(call).into_iter().find(|(id, _)| site.program.method(*id).name == call.name.name)?;
            site.declaration_of(value)
                .and_then(|name| redeclare(site, name, signature.parameters.get(position)?, GUESSED, out));
            let declared = site.program.method(id).location.filter(|location| location.file == site.file)?;
            let method = site.unit.path(declared.name).into_iter().rev().find_map(Node::method)?;
            redeclare(site, method.parameters.get(position)?.name.span, &ty, 80, out)
        }
        _ => None,
    }
}

pub fn of_element(site: &Site, out: &mut Candidates) -> Option<()> {
    let StmtKind::ForEach { variable, iterable, .. } = &site.statement()?.kind else { return None };
    let ty = site.type_of(iterable);
    let element = ty.component().or(ty.arguments().first())?;
    redeclare(site, variable.name.span, &site.unboxed(element), 45, out)
}

/// `int a` that is used as `a[i]`.
pub fn of_indexed(site: &Site, out: &mut Candidates) -> Option<()> {
    let ExprKind::Index { array, .. } = &site.expression()?.kind else { return None };
    redeclare(site, site.declaration_of(array)?, &Type::array_of(site.type_of(array)), 70, out)
}

/// A variable that has to be of the other operand's type.
pub fn of_operand(site: &Site, out: &mut Candidates) -> Option<()> {
    let ExprKind::Binary { left, right, .. } = &site.expression()?.kind else { return None };
    for (operand, other) in [(left, right), (right, left)] {
        site.declaration_of(operand).and_then(|name| redeclare(site, name, &site.type_of(other), 90, out));
    }
    Some(())
}
