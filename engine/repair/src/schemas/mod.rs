//! The schemas: each is one kind of small edit, in one file. The first six are SketchFix's.
//!
//! A schema proposes whatever is likely to compile, and the compiler has the last word. Its costs put common slips and
//! small edits first.

mod alternative;
mod branching;
mod case;
mod clause;
mod conversion;
mod deletion;
mod exit;
mod expression;
mod grouping;
mod guard;
mod insertion;
mod literal;
mod method;
mod movement;
mod numeric;
mod offset;
mod operator;
mod overloading;
mod printing;
mod simplification;
mod slips;
mod step;
mod swap;
mod wrapping;
pub mod written;

use std::rc::Rc;

use darn_text::Span;

use crate::site::{Node, Position, Site};
use crate::sketch::{Cost, Hole, Mutation, Precedence, Template, template};

type Schema = fn(&Site, &mut Proposals);

/// Each with the hint that tells of its kind of mistake.
const SCHEMAS: [(Schema, &str); 24] = [
    (operator::propose, "An operator is wrong."),
    (expression::propose, "A variable or a value is the wrong one."),
    (overloading::propose, "A call has too many or too few arguments."),
    (clause::propose, "A condition misses a case."),
    (guard::propose, "A statement should run only in some cases."),
    (exit::propose, "A special case needs to be handled apart."),
    (alternative::propose, "A condition misses a value."),
    (case::propose, "A case is missing."),
    (offset::propose, "A calculation misses a step."),
    (swap::propose, "Two things are in the wrong order."),
    (simplification::propose, "An expression does too much, or the opposite of what is meant."),
    (method::propose, "The wrong method is called."),
    (wrapping::propose, "A value needs a call around it."),
    (numeric::propose, "A calculation is done in the wrong type of number."),
    (grouping::propose, "Java groups this expression differently from how it is meant."),
    (conversion::propose, "A value needs to be converted."),
    (branching::propose, "The branches of an `if` do not fit together."),
    (printing::propose, "Something is never printed."),
    (literal::propose, "A text is not quite right."),
    (slips::propose, "Java reads this line differently from how it looks."),
    (step::propose, "Nothing takes a loop towards its end."),
    (insertion::propose, "A statement is missing."),
    (deletion::propose, "A statement should not be there."),
    (movement::propose, "A statement, or a brace, is in the wrong place."),
];

/// Every mutation of a site, cheapest first.
pub fn mutations(site: &Site) -> Vec<Rc<Mutation>> {
    let mut proposals = Proposals { site, hint: "", mutations: Vec::new() };
    for (propose, hint) in SCHEMAS {
        proposals.hint = hint;
        propose(site, &mut proposals);
    }
    proposals.mutations.sort_by_key(|mutation| mutation.cost);
    proposals.mutations
}

struct Proposals<'p> {
    site: &'p Site<'p>,
    hint: &'static str,
    mutations: Vec<Rc<Mutation>>,
}

impl Proposals<'_> {
    fn add(&mut self, cost: Cost, span: Span, replacement: Template, sentence: Template) {
        self.mutations.push(Rc::new(Mutation { cost, span, replacement, sentence, hint: self.hint }));
    }

    fn change(&mut self, cost: Cost, span: Span, replacement: Template) {
        let sentence = template!["Change ", self.site.quote(span), " to `", &replacement, "`."];
        self.add(cost, span, replacement, sentence);
    }

    /// Replaces an expression by one that binds as tightly as `precedence`.
    fn replace(&mut self, cost: Cost, node: &Node, precedence: Precedence, replacement: Template) {
        self.change(cost, node.expr.span, replacement.parenthesized_if(precedence < node.needs));
    }

    fn fill(&mut self, cost: Cost, node: &Node, hole: Hole) {
        self.change(cost, node.expr.span, hole.in_place_of(node.needs).into());
    }

    /// Changes only `part` of an expression, so that other mutations can change the rest.
    fn change_part(&mut self, cost: Cost, whole: Span, part: Span, replacement: &str) {
        let (before, after) = (Span::new(whole.start, part.start), Span::new(part.end, whole.end));
        self.change(cost, whole, template![before, replacement, after]);
    }

    /// `shown` is the statement as a sentence gives it, on one line.
    fn insert(&mut self, cost: Cost, position: Position, statement: &Template, shown: &Template) {
        let side = if position == Position::Before { "` before " } else { "` after " };
        let sentence = template!["Add `", shown, side, self.site.quote(self.site.span), "."];
        self.add(cost, self.site.span, self.site.with_statement(position, statement), sentence);
    }
}
