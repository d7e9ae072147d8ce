//! Inserts an assignment to a variable, or a call that changes an object.

use darn_semantics::Type;
use darn_semantics::tree::StmtKind;

use super::Proposals;
use crate::site::{Member, Site, Variable};
use crate::sketch::{Cost, Template, template};
use crate::tokens::Tokens;

const ASSIGNMENT: Cost = 150;
const COUNTING: Cost = 160;
/// In a new `else`.
const OTHERWISE: Cost = 150;
/// What it adds that the code around does not use the variable.
const UNRELATED: Cost = 25;
const FAMILIAR_CALL: Cost = 165;
const OTHER_CALL: Cost = 205;
const LOOKUP: Cost = 10;
const SORTING: Cost = 150;
const MOST_VARIABLES: usize = 12;
const MOST_CALLS: usize = 6;

/// The methods by which the JDK's collections, builders, scanners and streams are changed, commonest first.
const MUTATORS: [&str; 14] = [
    "add", "put", "push", "append", "remove", "pop", "poll", "addAll", "set", "clear", "nextLine", "next", "close",
    "flush",
];

pub fn propose(site: &Site, proposals: &mut Proposals) {
    otherwise(site, proposals);
    let around = Tokens::of(site.source(site.around.parent.map_or(site.span, |(parent, _)| parent.span))).words;
    for position in site.positions() {
        let mut insert = |cost, statement: Template| proposals.insert(cost, position, &statement, &statement);
        for variable in site.before.variables.iter().take(MOST_VARIABLES) {
            let Variable { name, ty, cost, is_final, .. } = variable;
            let cost = cost + if around.contains(&name.as_str()) { 0 } else { UNRELATED };
            if let Some(value) = site.value_hole(&site.before, ty).filter(|_| !is_final) {
                insert(ASSIGNMENT + cost, template![name.as_str(), " = ", value, ";"]);
            }
            if let Some(sorter) = sorter(site, ty) {
                insert(SORTING + cost, format!("{sorter}.sort({name});").into());
            }
            if *ty == Type::INT && !is_final {
                insert(COUNTING + cost, format!("{name}++;").into());
                insert(COUNTING + cost + 10, format!("{name}--;").into());
            }
            for (call_cost, call) in calls(site, ty) {
                insert(call_cost + cost, template![name.as_str(), ".", call]);
            }
        }
        for (cost, call) in calls(site, &site.program.class_type(site.place.class())) {
            insert(cost + 10, call);
        }
    }
}

/// The class that sorts such a value, as the file can name it.
fn sorter(site: &Site, ty: &Type) -> Option<String> {
    let name = ty.component().map(|_| "Arrays").or(site.is_list(ty).then_some("Collections"))?;
    Some(site.name_of(&format!("java.util.{name}")).into())
}

/// Gives an `if` an `else` that sets a variable which the `if` uses.
fn otherwise(site: &Site, proposals: &mut Proposals) {
    let Some(StmtKind::If { then, otherwise: None, .. }) = site.statement().map(|it| &it.kind) else { return };
    let used = Tokens::of(site.source(then.span)).words;
    for Variable { name, ty, cost, .. } in
        site.before.variables.iter().filter(|it| !it.is_final && used.contains(&&*it.name))
    {
        if let Some(value) = site.value_hole(&site.before, ty) {
            let assignment = template![name.as_str(), " = ", value, ";"];
            let sentence = template!["Add `else ", &assignment, "` after ", site.quote(site.span), "."];
            proposals.add(
                OTHERWISE + cost,
                site.span,
                template![site.span, " ", site.braced(&"else".into(), &assignment)],
                sentence,
            );
        }
    }
}

fn calls(site: &Site, receiver: &Type) -> Vec<(Cost, Template)> {
    let rank = |method: &Member| match MUTATORS.iter().position(|name| *name == method.name) {
        _ if method.parameters.len() > 2 || method.name == "main" || site.is_in(method.id) => None,
        _ if method.is_users => (method.result == Type::Void).then_some(0),
        rank => rank,
    };
    if !receiver.is_reference() || receiver.component().is_some() || *receiver == Type::STRING {
        return Vec::new();
    }
    let is_librarys = receiver.class().is_none_or(|class| site.program.class(class).package.starts_with("java/"));
    let all = if is_librarys {
        MUTATORS.iter().flat_map(|name| site.overloads(receiver, name)).collect()
    } else {
        site.methods(receiver)
    };
    let priced = all.into_iter().filter_map(|method| {
        let base = if site.mentions_call(&method.name) { FAMILIAR_CALL } else { OTHER_CALL };
        Some((base + rank(&method)? as Cost + 4 * method.parameters.len() as Cost, method))
    });
    let mut methods: Vec<(Cost, Member)> = priced.collect();
    methods.sort_by_key(|(cost, _)| *cost);
    let mut calls = Vec::new();
    for (cost, method) in methods.into_iter().take(MOST_CALLS) {
        let call = |arguments| template![method.name.as_str(), arguments, ";"];
        calls.extend(site.argument_holes(&site.before, &method).map(|arguments| (cost, call(arguments))));
        // A key is often a part of something else, which no variable holds.
        if let [key, value] = &method.parameters[..] {
            let with_key = |key: &str| Some(template!["(", key, ", ", site.value_hole(&site.before, value)?, ")"]);
            calls.extend(
                site.lookups(&site.before, key).into_iter().filter_map(with_key).map(|it| (cost + LOOKUP, call(it))),
            );
        }
    }
    calls
}
