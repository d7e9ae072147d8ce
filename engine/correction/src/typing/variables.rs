//! Variables whose names are wrong, and those that are declared twice.

use darn_syntax::ast::{ExprKind, Stmt, StmtKind};
use darn_text::{Edit, Span};

use super::Site;
use crate::candidate::Candidates;
use crate::spelling;
use crate::syntax::comments;
use crate::text::wrap;

/// For a variable whose name is nothing like the one that is written.
const UNLIKE: u32 = 160;

/// What it costs less if nothing else uses that variable.
const OTHERWISE_UNUSED: u32 = 25;

pub fn unknown(site: &Site, out: &mut Candidates) -> Option<()> {
    let (text, name) = (site.text, site.written());
    site.expression().filter(|expr| matches!(expr.kind, ExprKind::Name(_)))?;
    let is_variable = |&index: &usize| index >= site.at && text.at(index + 1) != "(";
    let uses: Vec<Span> = site.mentions(name).filter(is_variable).map(|index| text.span(index)).collect();
    let is_declared_there =
        site.mentions(name).any(|index| index != site.at && super::undeclared::declares(text, index));
    for (variable, distance) in site.variables().iter().zip(0..) {
        let is_unused = site.mentions(&variable.name).count() == 1;
        let cost = match spelling::slip(name, &variable.name) {
            Some(cost) if is_declared_there => cost + 40,
            Some(cost) => cost,
            None => UNLIKE + 2 * distance - if is_unused { OTHERWISE_UNUSED } else { 0 },
        };
        let renamed = if is_declared_there { std::slice::from_ref(&site.span) } else { &uses };
        let edits = renamed.iter().map(|&span| Edit::replace(span, variable.name.as_str()));
        out.add(cost, spelling::sentence(name, &variable.name), edits).guess_if(cost >= spelling::DOUBTFUL);
        let is_unconventional = variable.name.starts_with(char::is_uppercase) && name.starts_with(char::is_lowercase);
        let is_alone_in_file = text.count(&variable.name) == 1;
        let is_lone_slip = cost < spelling::DOUBTFUL && is_alone_in_file && (uses.len() > 1 || is_unconventional);
        if let Some(declared) = variable.declared.filter(|it| is_lone_slip && it.file == site.file) {
            out.add(cost - 25, spelling::sentence(&variable.name, name), [Edit::replace(declared.name, name)]);
        }
    }
    constant_of_class(site, out);
    if uses.len() == 1 && !is_declared_there {
        let is_printed = site.at >= 2 && text.is(site.at - 2, "print println equals equalsIgnoreCase");
        let cost = if is_printed && name.starts_with(char::is_uppercase) { 90 } else { 190 };
        out.add(cost, format!("The text `{name}` lacked its quotes."), wrap(site.span, "\"", "\"")).guess_if(cost > 90);
        if name.len() == 1 && text.follows(site.at, "== != = case") {
            out.add(140, format!("The character `{name}` lacked its quotes."), wrap(site.span, "'", "'")).guess();
        }
    }
    comments::restore(
        text,
        &|code| code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name),
        out,
    );
    Some(())
}

fn constant_of_class(site: &Site, out: &mut Candidates) {
    let (program, name) = (site.program, site.written());
    for &class in program.classes_in(site.file) {
        if program.field_named(class, name).is_some_and(|field| program.field(field).flags.is_static()) {
            let class = &program.class(class).name;
            out.add(
                45,
                format!("`{name}` needs its class before it, `{class}`."),
                wrap(site.span, &format!("{class}."), ""),
            );
        }
    }
}

pub fn repeated(site: &Site, out: &mut Candidates) -> Option<()> {
    let (text, name, statement) = (site.text, site.written(), site.statement()?);
    let earlier = site.variables().iter().find(|variable| variable.name == name)?.declared?.name;
    let sentence = format!("`{name}` was declared twice.");
    let counts_around = |around: &Stmt| match &around.kind {
        StmtKind::For { init, .. } => init.iter().any(|init| init.span.contains(earlier)),
        _ => false,
    };
    // To share it would change how often the outer loop runs.
    let is_nested_counter = site.path.iter().flat_map(|node| node.statement()).any(counts_around);
    if let StmtKind::Local(variables) = &statement.kind
        && let [only] = &variables.declarators[..]
    {
        let edit = match only.init {
            Some(_) => Edit::replace(Span::new(statement.span.start, site.span.start), ""),
            None => text.remove(statement.span),
        };
        out.add(if is_nested_counter { 110 } else { 45 }, &sentence, [edit]).guess_if(is_nested_counter);
    }
    let scope = match statement.kind {
        StmtKind::Local(_) => site.path.get(1)?.span(),
        _ => statement.span,
    };
    let letters = ["j", "k", "m"].into_iter().filter(|_| name.len() == 1).map(String::from);
    let fresh = letters.chain([format!("{name}2")]).find(|fresh| site.mentions(fresh).next().is_none())?;
    let uses = site.mentions(name).filter(|&index| index >= site.at && scope.contains(text.span(index)));
    let sentence = format!("Two variables were named `{name}`; the second is now `{fresh}`.");
    out.add(90, sentence, uses.map(|index| Edit::replace(text.span(index), &fresh))).guess();
    Some(())
}
