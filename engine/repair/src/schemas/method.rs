//! Calls another method that takes the same arguments and gives a fitting result.

use darn_semantics::tree::ExprKind;

use super::Proposals;
use crate::site::{Member, Site};
use crate::sketch::Cost;

const METHOD: Cost = 95;
/// What a name with nothing in common adds.
const UNLIKE_NAME: f64 = 30.0;
const UNLIKE_SIGNATURE: Cost = 25;
const MOST_METHODS: usize = 12;
const CONFUSION: Cost = 95;
/// Methods of the library that beginners take for each other.
const CONFUSED: [&[&str]; 8] = [
    &["equals", "equalsIgnoreCase"],
    &["compareTo", "compareToIgnoreCase"],
    &["next", "nextLine"],
    &["print", "println"],
    &["round", "ceil", "floor"],
    &["min", "max"],
    &["indexOf", "lastIndexOf"],
    &["toLowerCase", "toUpperCase"],
];

pub fn propose(site: &Site, proposals: &mut Proposals) {
    let program = site.program;
    for node in &site.nodes {
        let ExprKind::Call(call) = &node.expr.kind else { continue };
        let old = program.method(call.method);
        let confused = CONFUSED.into_iter().find(|names| names.contains(&&*old.name)).unwrap_or_default();
        for name in confused.iter().filter(|name| **name != &*old.name) {
            proposals.change_part(CONFUSION, node.expr.span, call.name_span, name);
        }
        let accepts = |other: &Member| {
            let mut pairs = call.arguments.values.iter().zip(&other.parameters);
            other.parameters.len() == call.arguments.values.len()
                && pairs.all(|(argument, parameter)| program.is_assignable(&argument.ty, &program.erasure(parameter)))
        };
        let mut others = site.methods(call.receiver.as_ref().map_or(&call.qualifying, |receiver| &receiver.ty));
        others.retain(|other| {
            let is_callable = other.is_static == old.flags.is_static();
            let is_new = other.name != *old.name && !confused.contains(&&*other.name);
            is_callable && is_new && accepts(other) && site.fits(&other.result, node)
        });
        let cost = |other: &Member| {
            let declared = program.method(other.id);
            let is_twin = declared.parameters == old.parameters && declared.result == old.result;
            let unlikeness = 1.0 - strsim::normalized_levenshtein(&old.name, &other.name);
            METHOD
                + (unlikeness * UNLIKE_NAME) as Cost
                + site.unfamiliarity(other)
                + if is_twin { 0 } else { UNLIKE_SIGNATURE }
        };
        others.sort_by_cached_key(cost);
        let mut seen = std::collections::BTreeSet::new();
        for other in others.iter().filter(|other| seen.insert(&other.name)).take(MOST_METHODS) {
            proposals.change_part(cost(other), node.expr.span, call.name_span, &other.name);
        }
    }
}
