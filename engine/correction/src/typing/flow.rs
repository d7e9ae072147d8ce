//! What the flow checks find: variables without a value, final ones that change, exceptions, unreachable statements.

use darn_semantics::Type;
use darn_syntax::ast::{Modifier, Node, Stmt, StmtKind};
use darn_text::Edit;

use super::Site;
use crate::candidate::Candidates;

pub const LOOP_CUT_OFF: &str = "A semicolon after the header ended the loop too soon.";

/// The usual class for an interface.
pub const IMPLEMENTATIONS: [(&str, &str); 5] =
    [("List", "ArrayList"), ("Map", "HashMap"), ("Set", "HashSet"), ("Queue", "LinkedList"), ("Deque", "ArrayDeque")];

pub fn unassigned(site: &Site, out: &mut Candidates) -> Option<()> {
    let (text, name, read) = (site.text, site.written(), site.expression()?);
    let (declared, ty) = (site.declaration_of(read)?, site.type_of(read));
    let end = (text.index(declared.start)..text.all().end).find(|&index| text.is(index, "; ,"))?;
    let mut start = |value: &str, cost, is_guess| {
        let sentence = format!("`{name}` had no starting value, and now starts at `{value}`.");
        out.add(cost, sentence, [Edit::insert(text.span(end - 1).end, format!(" = {value}"))]).guess_if(is_guess);
    };
    let changes: Vec<&str> = site.mentions(name).filter_map(|index| change_at(site, index)).collect();
    let is_only = |operators: &[&str]| !changes.is_empty() && changes.iter().all(|change| operators.contains(change));
    if is_only(&["+"]) {
        start(if ty == Type::STRING { "\"\"" } else { "0" }, 45, false);
    } else if is_only(&["*"]) {
        start("1", 45, false);
    } else if ty == Type::BOOLEAN && (is_only(&["true"]) || is_only(&["false"])) {
        start(if is_only(&["true"]) { "false" } else { "true" }, 45, false);
    }
    for (value, rank) in site.plain_values(&ty).iter().zip(0..) {
        start(value, 90 + 10 * rank, true);
    }
    if ty == Type::INT {
        let lowercase = name.to_lowercase();
        start("Integer.MIN_VALUE", if lowercase.contains("max") { 85 } else { 130 }, true);
        start("Integer.MAX_VALUE", if lowercase.contains("min") { 85 } else { 130 }, true);
    }
    let class = &site.program.class(ty.class().filter(|_| ty != Type::STRING)?).name;
    let class =
        IMPLEMENTATIONS.iter().find(|(interface, _)| class == interface).map_or(class.as_str(), |(_, class)| class);
    let diamond = if ty.arguments().is_empty() { "" } else { "<>" };
    let arguments = if class == "Scanner" { "System.in" } else { "" };
    start(&format!("new {class}{diamond}({arguments})"), 50, !changes.is_empty());
    Some(())
}

/// How a mention of a variable changes it: `+` if it adds, `*` if it multiplies, and otherwise the new value's start.
fn change_at<'a>(site: &Site<'a>, name: usize) -> Option<&'a str> {
    let text = site.text;
    match text.at(name + 1) {
        "+=" | "++" => Some("+"),
        "*=" => Some("*"),
        "=" if text.at(name + 2) == text.at(name) => Some(text.at(name + 3)),
        "=" => Some(text.at(name + 2)),
        other if other == "--" || other.ends_with('=') && !text.is(name + 1, "== != <= >=") => Some(other),
        _ => (text.before(name) == "++").then_some("+"),
    }
}

pub fn assigned_final(site: &Site, out: &mut Candidates) -> Option<()> {
    let declared = site.declaration_of(site.expression()?)?;
    let variables = site.unit.path(declared).into_iter().rev().find_map(Node::variables)?;
    let sentence = format!("`{}` was `final`, but it is changed.", site.text.slice(declared));
    out.add(60, sentence, [site.text.remove(variables.modifiers.span_of(Modifier::Final)?)]);
    Some(())
}

/// Where `throws` cannot be added, as in a lambda or in `run()`. The exception is passed on, and never swallowed.
pub fn uncaught(site: &Site, out: &mut Candidates) -> Option<()> {
    let text = site.text;
    let statement = site.statement_holding(site.span).filter(|it| !matches!(it.kind, StmtKind::Local(_)))?;
    let exception = site.message.split('`').find(|name| name.ends_with("Exception"))?;
    let outer = text.indentation(text.index(statement.span.start));
    let step = outer.strip_prefix(text.indentation(text.head_of_block(text.index(site.block()?.span.start))))?;
    let body = text.slice(statement.span).replace('\n', &format!("\n{step}"));
    let lines = [
        "try {".into(),
        format!("{step}{body}"),
        format!("}} catch ({exception} e) {{"),
        format!("{step}throw new RuntimeException(e);"),
        "}".into(),
    ];
    let edit = Edit::replace(statement.span, lines.join(&[text.line_end(), outer].concat()));
    out.add(100, format!("The checked exception `{exception}` was not caught."), [edit]);
    Some(())
}

pub fn unreachable(site: &Site, out: &mut Candidates) -> Option<()> {
    let (text, statement) = (site.text, site.statement()?);
    let siblings: Vec<&Stmt> = site.path.get(1)?.children().into_iter().flat_map(Node::statement).collect();
    let position = siblings.iter().position(|sibling| sibling.span == statement.span)?;
    let previous = siblings[position.checked_sub(1)?];
    match (&previous.kind, &statement.kind) {
        (_, StmtKind::Empty) => out.add(30, crate::syntax::surplus(";"), [text.remove(statement.span)]),
        (_, StmtKind::Break(_)) => out.add(40, "A `break` could never be reached.", [text.remove(statement.span)]),
        (StmtKind::While { body, .. } | StmtKind::For { body, .. }, _) if body.kind == StmtKind::Empty => {
            out.add(35, LOOP_CUT_OFF, [text.remove(body.span)])
        }
        (StmtKind::Return(_) | StmtKind::Break(_) | StmtKind::Continue(_) | StmtKind::Throw(_), _) => {
            unbraced(site, &siblings[..position], out);
            let last = text.index(siblings.last()?.span.end - 1);
            let moved = text.line_after(last, text.indentation(site.at), text.slice(previous.span));
            let sentence = format!(
                "A statement came after `{}`, where it could never run.",
                text.at(text.index(previous.span.start))
            );
            out.add(70, sentence, [text.remove(previous.span), moved]).guess_if(position + 1 < siblings.len())
        }
        _ => return None,
    };
    Some(())
}

/// The jump that some `statements` end with was meant to belong to an `if` among them.
fn unbraced(site: &Site, statements: &[&Stmt], out: &mut Candidates) -> Option<()> {
    let (text, jump) = (site.text, statements.last()?);
    let (keyword, then) = statements.iter().rev().find_map(|statement| match &statement.kind {
        StmtKind::If { then, otherwise: None, .. } => Some((text.index(statement.span.start), then)),
        _ => None,
    })?;
    let is_indented = |index| !text.starts_line(index) || text.column(index) > text.column(keyword);
    if then.kind == StmtKind::Empty {
        out.add(35, "A semicolon after the condition ended the `if` too soon.", [text.remove(then.span)]);
    } else if (keyword..text.index(jump.span.end)).skip(1).all(is_indented)
        && !text.line(keyword).contains(&text.index(then.span.start))
    {
        let closing = text.line_after(text.index(jump.span.end - 1), text.indentation(keyword), "}");
        let edits = [text.insert(text.index(then.span.start), "{"), closing];
        out.add(40, "An `if` with several statements needs braces around them.", edits);
    }
    Some(())
}
