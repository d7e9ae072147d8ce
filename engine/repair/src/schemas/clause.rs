//! Adds a clause to a condition.

use darn_semantics::tree::BinaryOp;

use super::Proposals;
use crate::site::{Role, Site};
use crate::sketch::{Cost, Precedence, template};

const AFTER: Cost = 145;
/// This is where a check for null or for an index has to go.
const BEFORE: Cost = 147;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    for node in site.nodes.iter().filter(|node| node.role == Role::Condition && node.expr.constant.is_none()) {
        for op in [BinaryOp::And, BinaryOp::Or] {
            let (precedence, joint) = (Precedence::left_of(op), format!(" {} ", op.symbol()));
            let (old, new) = (site.operand(node.expr, precedence), || site.condition_hole(&site.inside));
            proposals.replace(AFTER, node, precedence, template![&old, joint.as_str(), new()]);
            proposals.replace(BEFORE, node, precedence, template![new(), joint, old]);
        }
    }
}
