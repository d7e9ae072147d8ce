//! Passes a value through a call: one of its own methods, or one of the class's.

use darn_semantics::tree::ExprKind;

use super::Proposals;
use crate::site::{Member, Site};
use crate::sketch::{Cost, Precedence, Template, template};

const METHOD: Cost = 135;
const OWN_FUNCTION: Cost = 185;
const EACH_ARGUMENT: Cost = 30;
const MOST_METHODS: usize = 10;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    let program = site.program;
    let mut functions = site.methods(&program.class_type(site.place.class()));
    functions.retain(|it| it.is_users && it.parameters.len() == 1);

    let is_wrappable = |kind: &ExprKind| {
        matches!(kind, ExprKind::Local(_) | ExprKind::Field(_) | ExprKind::Index { .. } | ExprKind::Call(_))
    };
    for node in site.nodes.iter().filter(|node| node.is_read() && is_wrappable(&node.expr.kind)) {
        let ty = &node.expr.ty;
        let takes_it = |it: &&Member| it.parameters[0] == *ty && site.fits(&it.result, node);
        for function in functions.iter().filter(takes_it).take(MOST_METHODS / 2) {
            proposals.replace(
                OWN_FUNCTION,
                node,
                Precedence::Primary,
                template![function.name.as_str(), "(", node.expr.span, ")"],
            );
        }

        let mut methods = if program.as_primitive(ty).is_none() { site.methods(ty) } else { Vec::new() };
        methods.retain(|it| !it.is_static && it.parameters.len() <= 2 && site.fits(&it.result, node));
        let cost =
            |method: &Member| METHOD + site.unfamiliarity(method) + EACH_ARGUMENT * method.parameters.len() as Cost;
        methods.sort_by_cached_key(cost);
        let calls = methods.iter().filter_map(|method| Some((method, site.argument_holes(&site.inside, method)?)));
        for (method, arguments) in calls.take(MOST_METHODS) {
            let call: Template = template![node.expr.span, ".", method.name.as_str(), arguments];
            proposals.replace(cost(method), node, Precedence::Primary, call);
        }
    }
}
