//! Variables that are never declared, or not where they are needed.

use darn_syntax::ast::{Declarator, Expr, ExprKind, Modifier, Node, Stmt, StmtKind};
use darn_text::{Edit, Span};

use super::Site;
use crate::candidate::Candidates;
use crate::text::{Text, is_word};

/// Objects that beginners use without making them: how the names of their methods start, and the declaration.
const TOOLS: &[(&str, &str, &str)] =
    &[("Scanner", "next hasNext", "new Scanner(System.in)"), ("Random", "next", "new Random()")];

/// Whether a name has a type before it.
pub fn declares(text: &Text, name: usize) -> bool {
    let follows_type = is_word(text.before(name)) && !text.follows(name, "return else do case new throw yield assert");
    follows_type || (text.follows(name, "] >") && text.is(name + 1, "= :"))
}

pub fn declare(site: &Site, out: &mut Candidates) -> Option<()> {
    let (text, name) = (site.text, site.written());
    let named = site.expression().filter(|expr| matches!(expr.kind, ExprKind::Name(_)))?;
    let later = site.mentions(name).filter(|&index| index >= site.at);
    let last = later.take_while(|&index| !declares(text, index)).last()?;
    let all_uses = site.span.to(text.span(last));
    let holder = site.statement_holding(all_uses)?;
    let sentence = format!("`{name}` was never declared.");
    let was_declared = site.mentions(name).any(|index| index < site.at && declares(text, index));
    match &site.parent().map(|parent| &parent.kind) {
        Some(ExprKind::Assign { op: None, target, value, .. }) if target.span == named.span && !reads(site, value) => {
            let ty = site.name_of(&site.unboxed(&site.type_of(value)))?;
            let is_statement_start = site.statement()?.span.start == site.span.start;
            let is_counter = text.before(site.at) == "(" && is_statement_start;
            let is_in_reach = holder.span.start == site.span.start || is_counter && holder.span.contains(all_uses);
            // A variable that is never read was more likely meant to be another.
            let is_unread = last == site.at;
            let cost = if is_unread { 120 } else { 55 } + if was_declared && !is_counter { 40 } else { 0 };
            if is_in_reach || is_counter {
                out.add(cost, &sentence, [Edit::insert(site.span.start, format!("{ty} "))]).guess_if(is_unread);
            }
            if !is_in_reach {
                out.add(cost + 25, &sentence, [site.before(holder, &format!("{ty} {name};"))]).guess_if(is_unread);
            }
        }
        Some(ExprKind::Assign { target, .. } | ExprKind::Unary { operand: target, .. })
            if target.span == named.span =>
        {
            accumulator(site, holder, &sentence, out);
        }
        Some(ExprKind::Call(call)) if call.target.as_ref().is_some_and(|target| target.span == named.span) => {
            let is_random = name.to_lowercase().starts_with('r') || !call.arguments.is_empty();
            let (class, methods, value) = TOOLS[usize::from(is_random)];
            if methods.split(' ').any(|start| call.name.name.starts_with(start)) {
                let first = site.method()?.body.as_ref()?.statements.first()?;
                let sentence = format!("The `{class}` named `{name}` was never made.");
                out.add(90, sentence, [site.before(first, &format!("{class} {name} = {value};"))]);
            }
        }
        _ => {}
    }
    Some(())
}

fn reads(site: &Site, value: &Expr) -> bool {
    site.mentions(site.written()).any(|index| value.span.contains(site.text.span(index)))
}

/// A sum or a count that is added to, but never started.
fn accumulator(site: &Site, holder: &Stmt, sentence: &str, out: &mut Candidates) -> Option<()> {
    let (text, name) = (site.text, site.written());
    let is_changed = text.is(site.at + 1, "= += -= *= ++ --") || text.follows(site.at, "++ --");
    let ty = match &site.parent().filter(|_| is_changed)?.kind {
        ExprKind::Assign { op: Some(_), value, .. } => site.name_of(&site.type_of(value))?,
        ExprKind::Assign { value, .. } => match &value.kind {
            ExprKind::Binary { right, .. } => site.name_of(&site.type_of(right))?,
            _ => "int".into(),
        },
        _ => "int".into(),
    };
    let is_product = text.at(site.at + 1) == "*=" || text.reads(site.at + 2, &format!("{name} *"));
    let start = match ty.as_str() {
        "String" | "char" => format!("String {name} = \"\";"),
        _ => format!("{ty} {name} = {};", u8::from(is_product)),
    };
    let is_loop = |statement: &&Stmt| {
        matches!(
            statement.kind,
            StmtKind::For { .. } | StmtKind::ForEach { .. } | StmtKind::While { .. } | StmtKind::Do { .. }
        )
    };
    let outermost_loop = site.path.iter().flat_map(|node| node.statement()).rfind(is_loop);
    let is_read_after = site.mentions(name).any(|index| text.span(index).start >= holder.span.end);
    out.add(95, sentence, [site.before(holder, &start)]).guess_if(!is_read_after);
    let around = site.statement_holding(outermost_loop?.span).filter(|around| around.span.contains(holder.span))?;
    out.add(if is_read_after { 125 } else { 90 }, sentence, [site.before(around, &start)]).guess();
    Some(())
}

/// Moves a declaration to where it reaches this use too.
pub fn widen_scope(site: &Site, out: &mut Candidates) -> Option<()> {
    let (text, name) = (site.text, site.written());
    site.expression()?;
    let statements = Node::Method(site.method()?).descendants().flat_map(Node::statement);
    let all: Vec<(&Stmt, &Declarator)> = statements.filter_map(|it| Some((it, declarator(it, name)?))).collect();
    let &(declaration, variable) = all.iter().rfind(|(it, _)| it.span.end <= site.span.start).or(all.first())?;
    let ty = text.slice(Span::new(declaration.span.start, variable.name.span.start));
    let is_constant = variable.init.as_ref().is_none_or(|value| matches!(value.kind, ExprKind::Literal(_)));
    if declaration.span.start > site.span.start {
        let holder = site.statement_holding(site.span.to(declaration.span))?;
        let edits = [site.before(holder, text.slice(declaration.span)), text.remove(declaration.span)];
        out.add(70, format!("`{name}` was used before its declaration."), edits).guess_if(!is_constant);
        return Some(());
    }
    let common = site.path.iter().find_map(|node| match node {
        Node::Block(block) if block.span.contains(declaration.span) => Some(block),
        _ => None,
    })?;
    let holder = common.statements.iter().find(|statement| statement.span.contains(declaration.span))?;
    let sentence = format!("`{name}` was declared inside a block, but is needed after it.");
    let is_counter = text.before(text.index(declaration.span.start)) == "(";
    if let StmtKind::For { body, .. } = &holder.kind
        && body.kind == StmtKind::Empty
    {
        out.add(30, super::flow::LOOP_CUT_OFF, [text.remove(body.span)]);
    }
    if is_constant && !is_counter {
        let edits = [site.before(holder, text.slice(declaration.span)), text.remove(declaration.span)];
        out.add(60, &sentence, edits).guess_if(all.len() > 1 || variable.init.is_some());
    }
    // The branches of an `if` may each have declared it.
    let inside = all.iter().filter(|(it, variable)| holder.span.contains(it.span) && variable.init.is_some());
    let assignments =
        inside.map(|(it, variable)| Edit::replace(Span::new(it.span.start, variable.name.span.start), ""));
    let edits = assignments.chain([site.before(holder, &format!("{ty}{name};"))]);
    let is_alone = all.len() == 1 && is_constant && !is_counter;
    let starts_anew = text.before(site.at) == "(" && text.at(site.at + 1) == "=";
    let cost = if is_alone { 70 } else { 50 } + if starts_anew { 50 } else { 0 };
    out.add(cost, sentence, edits).guess_if(is_counter);
    Some(())
}

fn declarator<'t>(statement: &'t Stmt, name: &str) -> Option<&'t Declarator> {
    match &Node::Statement(statement).variables()?.declarators[..] {
        [only] if only.name.name == name => Some(only),
        _ => None,
    }
}

/// A local variable of another method becomes a field.
pub fn share(site: &Site, out: &mut Candidates) -> Option<()> {
    let (text, name, user) = (site.text, site.written(), site.method()?);
    site.expression()?;
    let members = site.path.iter().find(|node| matches!(node, Node::Class(_)))?.children();
    let others = members.iter().flat_map(|member| member.method()).filter(|method| method.span != user.span);
    let (owner, declaration, variable) = others.into_iter().find_map(|method| {
        method.body.as_ref()?.statements.iter().find_map(|it| Some((method, it, declarator(it, name)?)))
    })?;
    let ty = Span::new(declaration.span.start, variable.name.span.start);
    let is_static = [owner, user].iter().any(|method| method.modifiers.has(Modifier::Static));
    let field = format!("{} {}{name};", if is_static { "static" } else { "private" }, text.slice(ty));
    let assignment = if variable.init.is_some() { Edit::replace(ty, "") } else { text.remove(declaration.span) };
    let sentence = format!("`{name}` was local to `{}`, and is now a field that both methods see.", owner.name.name);
    out.add(95, sentence, [site.new_field(&field)?, assignment]).guess();
    Some(())
}
