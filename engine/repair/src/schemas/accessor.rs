//! Asks a method for a value that was read from a variable: `items` becomes `getItems()`.

use darn_semantics::tree::ExprKind;

use super::Proposals;
use super::literal::likeness;
use crate::site::Site;
use crate::sketch::{Cost, Precedence};

const ACCESSOR: Cost = 100;
/// What a name with nothing in common adds.
const UNLIKE_NAME: f64 = 90.0;
const MOST_METHODS: usize = 4;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    let mut methods = site.methods(&site.program.class_type(site.place.class()));
    methods.retain(|it| it.is_users && it.parameters.is_empty() && !site.is_in(it.id) && site.is_observer(it.id));
    for node in
        site.nodes.iter().filter(|it| it.is_read() && matches!(it.expr.kind, ExprKind::Local(_) | ExprKind::Field(_)))
    {
        let name = site.source(node.expr.span).trim_start_matches("this.");
        let cost =
            |method: &str| ACCESSOR + (UNLIKE_NAME * (1.0 - likeness(method.trim_start_matches("get"), name))) as Cost;
        let erased = |ty| site.program.erasure(ty);
        let mut fitting = Vec::from_iter(methods.iter().filter(|it| erased(&it.result) == erased(&node.expr.ty)));
        fitting.sort_by_cached_key(|method| cost(&method.name));
        for method in fitting.into_iter().take(MOST_METHODS) {
            proposals.replace(cost(&method.name), node, Precedence::Primary, format!("{}()", method.name).into());
        }
    }
}
