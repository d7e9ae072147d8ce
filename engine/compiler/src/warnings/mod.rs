//! Classic mistakes that compile. Repair takes a warning as strong evidence and tries its fixes first, so a rule stays
//! quiet where the code may be meant, and gives no fix where it cannot tell which one is right.
//!
//! A rule is a function of one node and its [`Context`]. It returns `None` as soon as the node is not its mistake.
//!
//! A missing `break` is found along with [reachability](crate::flow).

mod accumulators;
mod arrays;
mod assignments;
mod bounds;
mod branches;
mod characters;
mod conditions;
mod context;
mod counters;
mod division;
mod edits;
mod equality;
mod fields;
mod formats;
mod guards;
mod layout;
mod methods;
mod powers;
mod precedence;
mod removal;
mod results;
mod scanner;
mod searches;
mod shapes;
mod starting_values;
mod swaps;
mod uses;
mod words;

use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{Block, ClassDef, Code, Expr, ExprKind, Lambda, Stmt, StmtKind};

use self::context::Context;
use crate::flow::BodyCheck;

type Rule<Node> = for<'a> fn(&Context<'a>, &'a Node) -> Option<()>;

const METHOD_RULES: &[Rule<Code>] =
    &[methods::void_constructor, methods::overloaded_equals, methods::misspelt_override];

fn statement_rules(statement: &Stmt) -> &'static [Rule<Stmt>] {
    match statement.kind {
        StmtKind::Locals(_) => &[
            fields::redeclared,
            starting_values::product,
            starting_values::sum,
            starting_values::extreme,
            accumulators::declared_in_loop,
        ],
        StmtKind::Expr(_) => &[
            results::discarded,
            results::unthrown,
            swaps::without_temporary,
            fields::shared_by_all,
            fields::self_assignment,
            fields::reversed_assignment,
            assignments::reversed_operator,
            assignments::undone_increment,
            accumulators::reset_in_loop,
            accumulators::overwritten_sum,
            searches::overwritten_flag,
            removal::in_for_each,
            removal::by_rising_index,
        ],
        StmtKind::If { .. } => &[
            layout::stray_semicolon,
            layout::misleading_indentation,
            assignments::as_condition,
            layout::dangling_else,
            branches::unreachable,
            searches::reset_flag,
        ],
        StmtKind::While { .. } | StmtKind::For { .. } | StmtKind::ForEach { .. } => &[
            layout::stray_semicolon,
            layout::misleading_indentation,
            assignments::as_condition,
            counters::of_outer_loop,
            counters::wrong_direction,
            counters::never_stepped,
            bounds::past_the_end,
            bounds::from_the_length,
            searches::single_round,
            swaps::reversed_twice,
            assignments::to_loop_copy,
        ],
        _ => &[],
    }
}

fn expression_rules(expr: &Expr) -> &'static [Rule<Expr>] {
    match expr.kind {
        ExprKind::Binary { .. } => &[
            equality::by_identity,
            guards::eager_operator,
            division::for_remainder,
            conditions::foregone,
            powers::caret,
            precedence::sum_in_text,
            precedence::average,
            precedence::remainder_of_sum,
            precedence::quadratic_formula,
            precedence::celsius_formula,
            characters::added_as_numbers,
            characters::compared_with_number,
            arrays::concatenated,
        ],
        ExprKind::CompoundAssign(_) => &[arrays::concatenated],
        ExprKind::Convert(_) => &[division::widened, characters::digit_as_value],
        ExprKind::Cast(_) => &[division::widened, characters::digit_as_value, precedence::truncated_random],
        ExprKind::Call(_) => &[
            equality::of_unlike_types,
            arrays::printed,
            arrays::compared_by_identity,
            formats::mismatch,
            bounds::at_the_length,
        ],
        ExprKind::Index { .. } => &[bounds::at_the_length],
        _ => &[],
    }
}

pub(crate) fn check(check: &BodyCheck) {
    check_code(check, &check.body.code);
}

fn check_code<'a>(check: &'a BodyCheck<'a>, code: &'a Code) {
    let mut context = Context::new(check, code);
    apply(METHOD_RULES, &context, code);
    check.walk(&mut context, code);
    scanner::check(&context);
}

fn apply<'a, Node>(rules: &[Rule<Node>], context: &Context<'a>, node: &'a Node) {
    for rule in rules {
        rule(context, node);
    }
}

impl<'a> Visitor<'a> for Context<'a> {
    fn statement(&mut self, statement: &'a Stmt) {
        if self.check.is_broken(statement) {
            return;
        }
        let outer = std::mem::take(&mut self.expressions);
        self.statements.push(statement);
        if !statement.implicit {
            apply(statement_rules(statement), self, statement);
        }
        visit::walk_statement(self, statement);
        self.statements.pop();
        self.expressions = outer;
    }

    fn expression(&mut self, expr: &'a Expr) {
        apply(expression_rules(expr), self, expr);
        self.expressions.push(expr);
        visit::walk_expression(self, expr);
        self.expressions.pop();
    }

    fn block(&mut self, block: &'a Block) {
        self.blocks.push(block);
        block.statements.iter().for_each(|statement| self.statement(statement));
        self.blocks.pop();
    }

    fn lambda(&mut self, lambda: &'a Lambda) {
        let outer = std::mem::take(&mut self.statements);
        self.block(&lambda.body);
        self.statements = outer;
    }

    fn class(&mut self, class: &'a ClassDef) {
        class.code.iter().for_each(|code| check_code(self.check, code));
        class.member_classes.iter().for_each(|member| self.class(member));
    }
}
