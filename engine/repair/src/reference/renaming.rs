//! Rewrites a reference solution in a learner's names. A variable is taken for the one that is given the same values.

use std::collections::{BTreeMap, BTreeSet};

use darn_syntax::ast::{ClassDecl, Member, MethodDecl, Node, Stmt, StmtKind};
use darn_text::{Edit, FileId, SourceFile, Span, apply_edits};
use darn_trace::Histories;

use super::alignment::{class_pairs, method_like};
use crate::tokens::Tokens;

/// Two variables whose values are less alike than this are matched only by their names.
const ALIKE: f64 = 0.3;
/// What the same name adds to the likeness of their values.
const SAME_NAME: f64 = 0.35;

/// For each of some inputs, what the learner's program did and what the reference did.
pub type Observed = [[Histories; 2]];

struct Variable<'t> {
    name: &'t str,
    ty: String,
}

pub fn renamed(own: &SourceFile, reference: &SourceFile, observed: &Observed) -> SourceFile {
    let [ours, theirs] = [own, reference].map(|source| darn_syntax::parse(FileId(0), source).unit);
    let (tokens, mut edits) = (Tokens::of(&reference.text), Vec::new());
    let mut rename = |within: Span, names: &BTreeMap<&str, String>, is_variable: bool| {
        for (at, span) in tokens.spans.iter().enumerate().filter(|(_, span)| within.contains(**span)) {
            let is_member = tokens.at(at.checked_sub(1)) == "." || tokens.at(Some(at + 1)) == "(";
            let name =
                names.get(tokens.words[at]).filter(|name| *name != tokens.words[at] && !(is_variable && is_member));
            edits.extend(name.map(|name| Edit::replace(*span, name)));
        }
    };
    let mut shared = Vec::new();
    for (class, model) in class_pairs(&ours.classes, &theirs.classes) {
        let everywhere = Span::new(0, reference.text.len() as u32);
        rename(everywhere, &BTreeMap::from([(&*model.name.name, class.name.name.to_string())]), false);
        for (method, twin) in methods(model).filter_map(|twin| Some((method_like(class, twin)?, twin))) {
            let (ours, theirs) = (variables(&own.text, method), variables(&reference.text, twin));
            let names = matched(&ours, &theirs, twin, observed);
            shared.extend(names.values().filter(|name| ours.iter().any(|it| it.name == *name)).cloned());
            rename(twin.span, &names, true);
        }
    }
    edits.sort_by_key(|edit| edit.span);
    edits.dedup_by_key(|edit| edit.span);
    let renamed = SourceFile::new(&reference.path, &apply_edits(&reference.text, &edits));
    SourceFile::new(&reference.path, &with_own_declarations(&renamed, &shared))
}

fn methods(class: &ClassDecl) -> impl Iterator<Item = &MethodDecl> {
    class.members.iter().filter_map(|member| if let Member::Method(method) = member { Some(&**method) } else { None })
}

/// The parameters first, and each name once.
fn variables<'t>(text: &str, method: &'t MethodDecl) -> Vec<Variable<'t>> {
    let mut declared = Vec::from_iter(method.parameters.iter().map(|it| (&it.name, &it.ty)));
    let statements =
        method.body.iter().flat_map(|body| &body.statements).flat_map(|it| Node::Statement(it).descendants());
    for statement in statements.filter_map(Node::statement) {
        match &statement.kind {
            StmtKind::Local(locals) => declared.extend(locals.declarators.iter().map(|it| (&it.name, &it.ty))),
            StmtKind::ForEach { variable, .. } => declared.push((&variable.name, &variable.ty)),
            _ => {}
        }
    }
    let mut seen = BTreeSet::new();
    let first = declared.into_iter().filter(|(name, _)| seen.insert(&name.name));
    first
        .map(|(name, ty)| Variable { name: &name.name, ty: Tokens::of(&text[ty.span.range()]).words.concat() })
        .collect()
}

/// A new name for each of the reference's variables. No two get the same.
fn matched<'t>(
    ours: &[Variable],
    theirs: &[Variable<'t>],
    method: &MethodDecl,
    observed: &Observed,
) -> BTreeMap<&'t str, String> {
    let (mut pairs, parameters) = (Vec::new(), method.parameters.len());
    for (at, own) in ours.iter().enumerate() {
        for (position, model) in
            theirs.iter().enumerate().filter(|(position, _)| (at < parameters) == (*position < parameters))
        {
            let values = likeness(observed, &method.name.name, [own.name, model.name])
                * if own.ty == model.ty { 1.0 } else { 0.5 };
            let score = match at < parameters {
                true => f64::from(at == position),
                false => values + if own.name == model.name { SAME_NAME } else { 0.0 },
            };
            pairs.extend((score >= ALIKE).then_some((score, own.name, model.name)));
        }
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut names = BTreeMap::<&str, String>::new();
    for (_, own, model) in pairs {
        if names.values().all(|taken| taken != own) {
            names.entry(model).or_insert(own.into());
        }
    }
    for model in theirs {
        let is_free = |name: &String| {
            let is_declared = |it: &Variable| it.name == name;
            !ours.iter().any(is_declared)
                && names.values().all(|it| it != name)
                && (name == model.name || !theirs.iter().any(is_declared))
        };
        let free = [model.name.to_owned()].into_iter().chain((2..).map(|n| format!("{}{n}", model.name))).find(is_free);
        names.entry(model.name).or_insert(free.unwrap_or_default());
    }
    names
}

/// The mean, over the inputs, of the share of their values that two variables have in common.
fn likeness(observed: &Observed, method: &str, names: [&str; 2]) -> f64 {
    let share = |histories: &[Histories; 2]| {
        let [ours, theirs] = [0, 1].map(|side| {
            BTreeSet::from_iter(histories[side].get(&(method.into(), names[side].into())).into_iter().flatten())
        });
        ours.intersection(&theirs).count() as f64 / ours.union(&theirs).count().max(1) as f64
    };
    observed.iter().map(share).sum::<f64>() / observed.len().max(1) as f64
}

/// Gives each variable that only the reference has a declaration of its own, so that it can be lent by itself.
fn with_own_declarations(source: &SourceFile, shared: &[String]) -> String {
    let (unit, text) = (darn_syntax::parse(FileId(0), source).unit, &*source.text);
    let split = |statement: &Stmt| {
        let StmtKind::Local(locals) = &statement.kind else { return None };
        let (first, whole) = (locals.declarators.first()?, &text[statement.span.range()]);
        let (common, own): (Vec<_>, Vec<_>) =
            locals.declarators.iter().partition(|it| shared.iter().any(|name| *name == it.name.name));
        // The order of calls matters, and a loop's heading has room for one declaration.
        let is_in_block = text[..statement.span.start as usize].trim_end().ends_with([';', '{', '}']);
        if locals.declarators.len() < 2 || own.is_empty() || !is_in_block || Tokens::of(whole).words.contains(&".") {
            return None;
        }
        let ty = &text[Span::new(statement.span.start, first.span.start).range()];
        let declaration = |declarators: &[&darn_syntax::ast::Declarator]| {
            format!("{ty}{};", Vec::from_iter(declarators.iter().map(|it| &text[it.span.range()])).join(", "))
        };
        let all = [&common[..]].into_iter().filter(|it| !it.is_empty()).chain(own.chunks(1));
        Some(Edit::replace(statement.span, Vec::from_iter(all.map(declaration)).join(" ")))
    };
    apply_edits(text, &Vec::from_iter(unit.nodes().filter_map(Node::statement).filter_map(split)))
}
