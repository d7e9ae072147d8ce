//! Members of classes that are missing, misnamed or out of reach. The cure may lie in another file than the error.

use darn_semantics::Type;
use darn_syntax::ast::{Expr, ExprKind, Modifier, Node};
use darn_text::{Edit, Span};

use super::Site;
use super::declared_types::result_of;
use super::flow::IMPLEMENTATIONS;
use crate::candidate::Candidates;
use crate::spelling;
use crate::text::Text;

pub fn unknown_field(site: &Site, out: &mut Candidates) -> Option<()> {
    let ExprKind::Field { target, .. } = &site.expression()?.kind else { return None };
    let (text, name, receiver) = (site.text, site.written(), site.receiver(target));
    if let Some(closer) = text.closer(site.at + 1).filter(|_| text.at(site.at + 1) == "[") {
        let edits = [Edit::replace(text.span(site.at + 1), "("), Edit::replace(text.span(closer), ")")];
        out.add(50, "A method's arguments go in parentheses.", edits);
    }
    for (id, _) in site.cursor.place().fields_of(&receiver) {
        let field = site.program.field(id);
        if let Some(cost) = spelling::slip(name, &field.name).or(field.location.map(|_| 160)) {
            let edit = Edit::replace(site.span, field.name.as_str());
            out.add(cost, spelling::sentence(name, &field.name), [edit]).guess_if(cost >= spelling::DOUBTFUL);
        }
    }
    for (id, _) in site.cursor.place().methods_of(&receiver).iter().filter(|(_, it)| it.parameters.is_empty()) {
        let method = &site.program.method(*id).name;
        let is_size = method == "length" && text.is(site.at, "size len");
        if let Some(cost) = spelling::slip(name, method).or(is_size.then_some(40)) {
            let call = format!("{method}()");
            let sentence = spelling::sentence(name, &call);
            out.add(cost + 20, sentence, [Edit::replace(site.span, call)]).guess_if(cost >= spelling::DOUBTFUL);
        }
    }
    let ExprKind::Assign { value, .. } = &site.parent().filter(|_| site.source(target) == "this")?.kind else {
        return None;
    };
    let field = format!("private {} {name};", site.name_of(&site.type_of(value))?);
    out.add(75, format!("The field `{name}` was never declared."), [site.new_field(&field)?]);
    Some(())
}

/// The call is right, and the method's own name is misspelt. That is all that can be done for a call in a test.
pub fn misnamed_declaration(site: &Site, out: &mut Candidates) -> Option<()> {
    let name = site.written();
    for (id, _) in site.methods_for(site.call()?) {
        let method = site.program.method(id);
        let (Some(location), Some(cost)) = (method.location, spelling::slip(name, &method.name)) else { continue };
        let text = Text::new(&site.sources.source(location.file).text);
        let uses = text.all().filter(|&index| text.at(index) == method.name && text.at(index + 1) == "(");
        let edits: Vec<Edit> = uses.map(|index| Edit::replace(text.span(index), name)).collect();
        let is_outvoted = edits.len() < site.text.count(name);
        let is_unconventional = method.name.starts_with(char::is_uppercase);
        let sentence = spelling::sentence(&method.name, name);
        let candidate = out.add(if is_unconventional || is_outvoted { cost - 25 } else { cost + 35 }, sentence, edits);
        candidate.guess_if(cost >= spelling::DOUBTFUL).file = location.file;
    }
    Some(())
}

/// `void Point(int x)` is a method.
pub fn constructor_with_result(site: &Site, out: &mut Candidates) -> Option<()> {
    let ExprKind::New(new) = &site.expression()?.kind else { return None };
    let class = site.cursor.class_named(site.text.slice(new.class.span))?;
    let name = &site.program.class(class).name;
    let location = site.program.method(site.program.methods_named(class, name).next()?).location?;
    let method = site.compiler.syntax(location.file).path(location.name).into_iter().rev().find_map(Node::method)?;
    let edit = Edit::replace(Span::new(result_of(method)?.span.start, location.name.start), "");
    out.add(35, "A constructor has no result type.", [edit]).file = location.file;
    Some(())
}

pub fn private(site: &Site, out: &mut Candidates) -> Option<()> {
    let name = site.written();
    let location = match &site.expression()?.kind {
        ExprKind::Field { target, name: field } => {
            let (initial, rest) = name.split_at_checked(1)?;
            for getter in ["get", "is"].map(|verb| format!("{verb}{}{rest}()", initial.to_uppercase())) {
                let sentence = format!("`{name}` is private, and is read with `{getter}`.");
                out.add(45, sentence, [Edit::replace(site.span, getter)]);
            }
            site.field(target, field)?
        }
        ExprKind::Call(call) => {
            let class = site.receiver(call.target.as_ref()?).class()?;
            site.program.method(site.program.methods_named(class, name).next()?).location?
        }
        _ => return None,
    };
    let member = site.compiler.syntax(location.file).path(location.name).pop()?;
    let modifiers = member.method().map(|it| &it.modifiers).or(member.variables().map(|it| &it.modifiers))?;
    let edit = Edit::replace(modifiers.span_of(Modifier::Private)?, "public");
    out.add(90, format!("`{name}` was private, but another class uses it."), [edit]).file = location.file;
    Some(())
}

/// A member is used on its class, or on nothing, where there is an object that has it.
pub fn needs_object(site: &Site, out: &mut Candidates) -> Option<()> {
    let (name, whole) = (site.written(), site.expression()?);
    let target: Option<&Expr> = match &whole.kind {
        ExprKind::Call(call) => call.target.as_ref(),
        ExprKind::Field { target, .. } => Some(target),
        _ => None,
    };
    let class = target.map_or(Some(site.cursor.place().class()), |target| site.receiver(target).class())?;
    for object in site.variables().into_iter().filter(|variable| variable.ty.class() == Some(class)) {
        let edit = Edit::replace(Span::new(whole.span.start, site.span.start), format!("{}.", object.name));
        out.add(25, format!("`{name}` belongs to an object, such as `{}`.", object.name), [edit]);
    }
    Some(())
}

/// An interface where a class is needed, or the other way round.
pub fn wrong_kind(site: &Site, out: &mut Candidates) -> Option<()> {
    let text = site.text;
    let (sentence, meant) = match text.before(site.at) {
        "extends" => ("A class `implements` an interface.", "implements"),
        "implements" => ("A class `extends` another class.", "extends"),
        _ => {
            let name = text.index(site.expression()?.span.start) + 1;
            let (interface, class) = IMPLEMENTATIONS.into_iter().find(|(interface, _)| text.at(name) == *interface)?;
            let sentence =
                format!("`{interface}` is an interface, so the object has to be of a class such as `{class}`.");
            out.add(45, sentence, [Edit::replace(text.span(name), class)]);
            return Some(());
        }
    };
    out.add(40, sentence, [Edit::replace(text.span(site.at - 1), meant)]);
    Some(())
}

/// A method that was meant to implement an inherited one, but is misspelt.
pub fn unimplemented(site: &Site, out: &mut Candidates) -> Option<()> {
    let (program, class) = (site.program, site.cursor.place().class());
    let inherited = site.cursor.place().methods_of(&Type::raw(class));
    for wanted in inherited.iter().map(|(id, _)| program.method(*id)).filter(|method| method.flags.is_abstract()) {
        for method in program.methods(class) {
            if let (Some(location), Some(cost)) = (method.location, spelling::slip(&method.name, &wanted.name)) {
                let edit = Edit::replace(location.name, wanted.name.as_str());
                out.add(cost, spelling::sentence(&method.name, &wanted.name), [edit])
                    .guess_if(cost >= spelling::DOUBTFUL);
            }
        }
    }
    Some(())
}
