//! Inserts an assignment to a variable, or a call that changes an object.

use darn_semantics::Type;
use darn_semantics::tree::Code;

use super::Proposals;
use crate::site::{Member, Site, Variable};
use crate::sketch::{Cost, Template, template};

const ASSIGNMENT: Cost = 175;
const COUNTING: Cost = 180;
const FAMILIAR_CALL: Cost = 175;
const OTHER_CALL: Cost = 205;
const MOST_VARIABLES: usize = 12;
const MOST_CALLS: usize = 6;

/// The methods by which the JDK's collections, builders, scanners and streams are changed, commonest first.
const MUTATORS: [&str; 14] = [
    "add", "put", "push", "append", "remove", "pop", "poll", "addAll", "set", "clear", "nextLine", "next", "close",
    "flush",
];

pub fn propose(site: &Site, proposals: &mut Proposals) {
    for position in site.positions() {
        let mut insert = |cost, statement: Template| proposals.insert(cost, position, &statement, &statement);
        for variable in site.before.variables.iter().take(MOST_VARIABLES) {
            let Variable { name, ty, cost, is_final, .. } = variable;
            if let Some(value) = site.value_hole(&site.before, ty).filter(|_| !is_final) {
                insert(ASSIGNMENT + cost, template![name.as_str(), " = ", value, ";"]);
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

fn calls(site: &Site, receiver: &Type) -> Vec<(Cost, Template)> {
    let is_own = |method: &Member| matches!(site.around.code, Code::Method { method: own, .. } if *own == method.id);
    let rank = |method: &Member| match MUTATORS.iter().position(|name| *name == method.name) {
        _ if method.parameters.len() > 2 || method.name == "main" || is_own(method) => None,
        _ if method.is_users => (method.result == Type::Void).then_some(0),
        rank => rank,
    };
    let priced = site.methods(receiver).into_iter().filter_map(|method| {
        let base = if site.mentions_call(&method.name) { FAMILIAR_CALL } else { OTHER_CALL };
        Some((base + rank(&method)? as Cost + 4 * method.parameters.len() as Cost, method))
    });
    let mut methods: Vec<(Cost, Member)> = priced.collect();
    methods.sort_by_key(|(cost, _)| *cost);
    let call = |(cost, method): (Cost, Member)| {
        Some((cost, template![method.name.as_str(), site.argument_holes(&site.before, &method)?, ";"]))
    };
    methods.into_iter().filter_map(call).take(MOST_CALLS).collect()
}
