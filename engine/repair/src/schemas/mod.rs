//! The schemas: each is one kind of small edit, in one file. The first six are SketchFix's.
//!
//! A schema proposes whatever is likely to compile, and the compiler has the last word. Its costs put common slips and
//! small edits first.

mod accessor;
mod alternative;
mod branching;
mod case;
mod clause;
mod conversion;
mod deletion;
mod donor;
mod elements;
mod exit;
mod expression;
mod grouping;
mod guard;
mod header;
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
mod synthesised;
mod twins;
mod wrapping;
pub mod written;

use std::rc::Rc;

use darn_text::Span;

use crate::donors::Phrase;
use crate::site::{Node, Position, Role, Site};
use crate::sketch::{Cost, Hole, Mutation, Precedence, Template, template};

type Schema = fn(&Site, &mut Proposals);

/// Each with its name, and the hint that tells of its kind of mistake.
const SCHEMAS: [(&str, Schema, &str); 28] = [
    ("operator", operator::propose, "An operator is wrong."),
    ("expression", expression::propose, "A variable or a value is the wrong one."),
    ("overloading", overloading::propose, "A call has too many or too few arguments."),
    ("clause", clause::propose, "A condition misses a case."),
    ("guard", guard::propose, "A statement should run only in some cases."),
    ("exit", exit::propose, "A special case needs to be handled apart."),
    ("alternative", alternative::propose, "A condition misses a value."),
    ("case", case::propose, "A case is missing."),
    ("offset", offset::propose, "A calculation misses a step."),
    ("swap", swap::propose, "Two things are in the wrong order."),
    ("simplification", simplification::propose, "An expression does too much, or the opposite of what is meant."),
    ("method", method::propose, "The wrong method is called."),
    ("wrapping", wrapping::propose, "A value needs a call around it."),
    ("numeric", numeric::propose, "A calculation is done in the wrong type of number."),
    ("grouping", grouping::propose, "Java groups this expression differently from how it is meant."),
    ("conversion", conversion::propose, "A value needs to be converted."),
    ("branching", branching::propose, "The branches of an `if` do not fit together."),
    ("printing", printing::propose, "Something is never printed."),
    ("literal", literal::propose, "A text is not quite right."),
    ("slips", slips::propose, "Java reads this line differently from how it looks."),
    ("step", step::propose, "Nothing takes a loop towards its end."),
    ("deletion", deletion::propose, "A statement should not be there."),
    ("movement", movement::propose, "A statement, or a brace, is in the wrong place."),
    ("accessor", accessor::propose, "A variable is read where a method should be asked."),
    ("header", header::propose, "A loop goes over the wrong range, or the wrong way."),
    ("elements", elements::propose, "A list of values is not quite right."),
    ("twins", twins::propose, "A comparison is of the wrong pair of variables."),
    ("donor", donor::propose, "Like code elsewhere does this differently."),
];

/// These take long to make, are seldom needed, and are not combined with others.
const LATE_SCHEMAS: [(&str, Schema, &str); 2] = [
    ("insertion", insertion::propose, "A statement is missing."),
    ("synthesised", synthesised::propose, "A calculation or a condition is missing, or has to be another."),
];

/// A site's mutations are made in two batches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Batch {
    Early,
    Late,
}

impl Batch {
    pub const ALL: [Self; 2] = [Self::Early, Self::Late];

    /// None of its mutations costs less.
    pub fn least_cost(self) -> Cost {
        if self == Self::Early { 70 } else { 150 }
    }
}

/// Cheapest first.
pub fn mutations(site: &Site, donors: &[Rc<[Phrase]>], batch: Batch) -> Vec<Rc<Mutation>> {
    let mut proposals = Proposals::new(site, donors);
    for &(schema, propose, hint) in if batch == Batch::Early { &SCHEMAS[..] } else { &LATE_SCHEMAS } {
        (proposals.schema, proposals.hint) = (schema, hint);
        propose(site, &mut proposals);
    }
    proposals.mutations.sort_by_key(|mutation| mutation.cost);
    proposals.mutations
}

/// Makes the statement's condition a hole, so that an angel can turn it.
pub fn flip(site: &Site) -> Option<Rc<Mutation>> {
    let node = site.nodes.iter().find(|node| node.role == Role::Condition && node.expr.constant.is_none())?;
    let mut proposals = Proposals::new(site, &[]);
    proposals.fill(0, node, site.flipping_hole(node.expr));
    proposals.mutations.pop()
}

struct Proposals<'p> {
    site: &'p Site<'p>,
    /// The phrases of the site's file, and of those that are like it.
    donors: &'p [Rc<[Phrase]>],
    schema: &'static str,
    hint: &'static str,
    /// Whether the site's statement only stands in for one that is to be inserted.
    is_vacant: bool,
    mutations: Vec<Rc<Mutation>>,
}

impl<'p> Proposals<'p> {
    fn new(site: &'p Site<'p>, donors: &'p [Rc<[Phrase]>]) -> Self {
        Self { site, donors, schema: "", hint: "", is_vacant: false, mutations: Vec::new() }
    }

    fn add(&mut self, cost: Cost, span: Span, replacement: Template, sentence: Template) {
        let (schema, hint) = (self.schema, self.hint);
        self.mutations.push(Rc::new(Mutation { cost, span, replacement, sentence, schema, hint }));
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
        match position {
            Position::Before if self.is_vacant => {
                return self.add(cost, self.site.span, statement.clone(), template!["Write `", shown, "`."]);
            }
            Position::After if self.is_vacant => return,
            _ => {}
        }
        let side = if position == Position::Before { "` before " } else { "` after " };
        let sentence = template!["Add `", shown, side, self.site.quote(self.site.span), "."];
        self.add(cost, self.site.span, self.site.with_statement(position, statement), sentence);
    }
}
