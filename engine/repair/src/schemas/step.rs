//! Gives an endless loop the step that it lacks: a change to a variable of its condition.

use darn_semantics::Primitive;
use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{BinaryOp, Block, Expr, ExprKind, Stmt, StmtKind, TargetId};
use darn_text::Span;

use super::Proposals;
use crate::site::{Site, Variable};
use crate::sketch::{Cost, template};

const STEP: Cost = 70;
const COUNTING: Cost = 75;
/// What it adds to counting that the loop shows a step of its own.
const OUTDONE: Cost = 50;
/// A variable that the body never reads is more likely the bound.
const UNREAD: Cost = 10;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    let Some(statement) = site.statement().filter(|_| site.clues.ran_away) else { return };
    let (StmtKind::While { target, condition, body } | StmtKind::DoWhile { target, condition, body }) = &statement.kind
    else {
        return;
    };
    let StmtKind::Block(block) = &body.kind else { return };
    let Some(last) = block.statements.last() else { return };
    let (mut header, mut round) = (Uses::new(site), Uses::new(site));
    header.expression(condition);
    round.block(block);

    let variables = header.read.iter().filter_map(|name| site.before.variables.iter().find(|it| it.name == *name));
    let is_stuck = |name: &str| !round.assigned.contains(&name) && !header.assigned.contains(&name);
    for variable in variables.filter(|it| !it.is_final && is_stuck(&it.name)) {
        let surcharge = if round.read.contains(&variable.name.as_str()) { 0 } else { UNREAD };
        for (cost, step) in steps(site, variable, &round) {
            let sentence = template!["Add `", step.as_str(), "` at the end of the loop."];
            proposals.add(
                cost + surcharge,
                last.span,
                template![last.span, site.gap_before(last.span), step],
                sentence,
            );
        }
    }

    let mut ending = Uses::new(site);
    ending.statement(last);
    if matches!(last.kind, StmtKind::Expr(_)) && ending.assigned.iter().any(|name| header.read.contains(name)) {
        let step = site.source(last.span);
        for jump in round.continues.iter().filter(|jump| jump.target == *target) {
            let both = template![step, site.gap_before(jump.span), jump.span];
            let replacement = if jump.is_in_block { both } else { template!["{ ", step, " ", jump.span, " }"] };
            proposals.add(
                STEP,
                jump.span,
                replacement,
                template!["Add `", step, "` before `continue`, which skips it."],
            );
        }
    }
}

fn steps(site: &Site, Variable { name, ty, .. }: &Variable, round: &Uses) -> Vec<(Cost, String)> {
    let mut steps = Vec::from_iter(priming_read(site, name).map(|read| (STEP, format!("{name} = {read};"))));
    if matches!(site.program.as_primitive(ty), Some(Primitive::Int | Primitive::Long | Primitive::Char)) {
        let bases = round.remainders.iter().filter(|(dividend, _)| dividend == name);
        steps.extend(bases.map(|(_, base)| (STEP + 1, format!("{name} /= {base};"))));
        let counting = COUNTING + if steps.is_empty() { 0 } else { OUTDONE };
        steps.extend([(counting, format!("{name}++;")), (counting, format!("{name}--;"))]);
    }
    let member = format!("{name}.");
    let links = site.before.readings.iter().filter(|it| it.ty == *ty && it.spelling.starts_with(&member));
    steps.extend(links.map(|link| (COUNTING, format!("{name} = {};", link.spelling))));
    steps
}

/// The call that gave the variable its value just before the loop, as in `line = in.nextLine()`.
fn priming_read<'s>(site: &Site<'s>, name: &str) -> Option<&'s str> {
    let value_in = |statement: &'s Stmt| match &statement.kind {
        StmtKind::Locals(declarators) => {
            declarators.iter().find(|it| *site.body.local(it.local).name == *name)?.value.as_ref()
        }
        StmtKind::Expr(Expr { kind: ExprKind::Assign { target, value, .. }, .. }) => {
            (site.source(target.span) == name).then_some(&**value)
        }
        _ => None,
    };
    let value = (1..).map_while(|back| site.around.sibling(-back)).find_map(value_in)?;
    matches!(value.bare().kind, ExprKind::Call(_)).then(|| site.source(value.span))
}

struct Continue {
    target: TargetId,
    span: Span,
    is_in_block: bool,
}

/// What a part of a loop does with variables, which are known by their text.
struct Uses<'s> {
    text: &'s str,
    read: Vec<&'s str>,
    assigned: Vec<&'s str>,
    /// The operands of each `%`.
    remainders: Vec<(&'s str, &'s str)>,
    continues: Vec<Continue>,
}

impl<'s> Uses<'s> {
    fn new(site: &Site<'s>) -> Self {
        Self { text: site.text, read: Vec::new(), assigned: Vec::new(), remainders: Vec::new(), continues: Vec::new() }
    }

    fn source(&self, expression: &Expr) -> &'s str {
        &self.text[expression.span.range()]
    }
}

impl<'t> Visitor<'t> for Uses<'_> {
    fn expression(&mut self, expression: &'t Expr) {
        match &expression.kind {
            ExprKind::Local(_) | ExprKind::Field(_) if !self.read.contains(&self.source(expression)) => {
                self.read.push(self.source(expression));
            }
            ExprKind::Assign { target, .. } => self.assigned.push(self.source(target)),
            ExprKind::CompoundAssign(assign) => self.assigned.push(self.source(&assign.target)),
            ExprKind::Unary { op, operand, .. } if op.assigns() => self.assigned.push(self.source(operand)),
            ExprKind::Binary { op: BinaryOp::Rem, left, right, .. } => {
                self.remainders.push((self.source(left), self.source(right)));
            }
            _ => {}
        }
        visit::walk_expression(self, expression);
    }

    fn statement(&mut self, statement: &'t Stmt) {
        if let StmtKind::Continue(target) = statement.kind {
            self.continues.push(Continue { target, span: statement.span, is_in_block: false });
        }
        visit::walk_statement(self, statement);
    }

    fn block(&mut self, block: &'t Block) {
        for statement in &block.statements {
            self.statement(statement);
            if let Some(jump) = self.continues.last_mut().filter(|jump| jump.span == statement.span) {
                jump.is_in_block = true;
            }
        }
    }
}
