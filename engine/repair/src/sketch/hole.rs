//! A hole, and the leaves that its candidates are made of.
//!
//! The compiler passes a hole the variables that its candidates read, as operands. So a lambda captures them, and the
//! VM need not say where a local lives. Fields and elements are read from the heap, only when a candidate needs them.
//!
//! A leaf that only Java can evaluate, such as a call, is a *query*. A hole with queries is a `switch` on a first stop,
//! where the search names one. That leads to a stop that tells its value, and the search rolls back. With none named, the
//! run goes on to a last stop, which is filled.

use std::cell::OnceCell;
use std::rc::Rc;

use darn_arithmetic::Number;
use darn_semantics::Primitive;
use darn_semantics::tree::BinaryOp;
use darn_vm::Value;

use super::{Candidate, Function, Outcome, Piece, Precedence, Space, Template, Term, template};
use crate::synthesis::Grammar;

/// An expression that candidates are made of: a variable, a constant, a field of a variable.
#[derive(Clone)]
pub struct Leaf {
    pub spelling: Template,
    pub precedence: Precedence,
    pub access: Access<Template>,
}

/// How a leaf gets its value. An operand is first its text, and then its position in the hole's call.
#[derive(Clone)]
pub enum Access<Operand> {
    Constant(Value),
    Text(Rc<str>),
    Operand(Operand),
    /// From an object, which must not be null.
    Through(Operand, Step<Operand>),
    /// It is evaluated only on demand, and may throw.
    Query(Operand),
}

#[derive(Clone)]
pub enum Step<Operand> {
    Field {
        class: Rc<str>,
        name: Rc<str>,
    },
    Length,
    Element(Operand),
    /// A call without side effects, which the sketch has made already unless the object is null.
    Observed(Operand),
}

pub struct Hole {
    /// An expression of the hole's type.
    pub witness: String,
    pub operands: Vec<Template>,
    pub queries: Vec<Template>,
    /// Present if its candidates are synthesised. Until they are, it has one: what the place gives today.
    pub grammar: Option<Grammar>,
    /// How people see it.
    pub appearance: Template,
    pub(super) primitive: Option<Primitive>,
    needs: Precedence,
    /// The space before and after an operator.
    spacing: (Template, Template),
    leaves: Vec<Leaf>,
    pub(super) accesses: Vec<Access<usize>>,
    generate: Box<dyn Fn() -> Vec<Candidate>>,
    space: OnceCell<Space>,
}

impl Hole {
    /// The ids of the stop that tells a query's value, and of the stop after the queries.
    pub const TELLING: i32 = -1;
    pub const FILLING: i32 = -2;
    /// What the first stop is filled with, to go past the queries.
    pub const NO_QUERY: Value = Value::Int(0);
    pub const MOST_QUERIES: usize = u64::BITS as usize;

    /// `generate` is not called until a run reaches the hole.
    pub fn primitive(ty: Primitive, leaves: Vec<Leaf>, generate: impl Fn() -> Vec<Candidate> + 'static) -> Self {
        let witness = if ty == Primitive::Boolean { "true".into() } else { format!("({}) 0", ty.keyword()) };
        Self { primitive: Some(ty), ..Self::reference(witness, leaves, generate) }
    }

    pub fn reference(witness: String, leaves: Vec<Leaf>, generate: impl Fn() -> Vec<Candidate> + 'static) -> Self {
        let (mut operands, mut queries) = (Vec::new(), Vec::new());
        let access = |leaf: &Leaf| {
            let list = if let Access::Query(_) = leaf.access { &mut queries } else { &mut operands };
            leaf.access.map(|operand| position(list, operand))
        };
        let accesses = leaves.iter().map(access).collect();
        Self {
            witness,
            operands,
            queries,
            grammar: None,
            appearance: "??".into(),
            primitive: None,
            needs: Precedence::Any,
            spacing: (" ".into(), " ".into()),
            leaves,
            accesses,
            generate: Box::new(generate),
            space: OnceCell::new(),
        }
    }

    /// Leaf 0 is what the place gives today.
    pub fn synthesised(ty: Primitive, leaves: Vec<Leaf>, grammar: Grammar) -> Self {
        let today = || vec![Candidate { term: Term::Leaf(0), cost: 0 }];
        Self { grammar: Some(grammar), ..Self::primitive(ty, leaves, today) }
    }

    pub fn in_place_of(self, needs: Precedence) -> Self {
        Self { needs, ..self }
    }

    pub fn shown_as(self, appearance: Template) -> Self {
        Self { appearance, ..self }
    }

    pub fn spaced(self, before: Template, after: Template) -> Self {
        Self { spacing: (before, after), ..self }
    }

    pub fn space(&self) -> &Space {
        self.space.get_or_init(|| Space::new(Vec::new(), (self.generate)()))
    }

    pub fn leaf_count(&self) -> usize {
        self.leaves.len()
    }

    /// A bit for each query that a term needs.
    pub fn queries_of(&self, space: &Space, term: Term) -> u64 {
        let mut queries = 0;
        space.for_each_leaf(self.leaves.len(), term, &mut |leaf| queries |= self.query(leaf).map_or(0, |it| 1 << it));
        queries
    }

    /// The number of the query that a leaf is, if it is one.
    pub fn query(&self, leaf: usize) -> Option<usize> {
        if let Access::Query(query) = self.accesses[leaf] { Some(query) } else { None }
    }

    /// As the compiler gets it.
    pub(super) fn call(&self, id: usize) -> Template {
        let stop = |id: i32, witness: &str, operands: &[Template]| {
            let head = std::iter::once(format!("$hole({id}, {witness}").into());
            template![Template::join(head.chain(operands.iter().cloned()), ", "), ")"]
        };
        if self.queries.is_empty() {
            return stop(id as i32, &self.witness, &self.operands);
        }
        let case = |(number, query): (usize, &Template)| {
            template![
                format!("case {number} -> "),
                stop(Self::TELLING, &self.witness, std::slice::from_ref(query)),
                ";"
            ]
        };
        let (cases, last) =
            (Template::from_iter((1..).zip(&self.queries).map(case)), stop(Self::FILLING, &self.witness, &[]));
        template!["(switch (", stop(id as i32, "0", &self.operands), ") {", cases, "default -> ", last, ";})"]
    }

    /// For people.
    pub fn show(&self, outcome: Outcome) -> String {
        match (outcome, self.primitive) {
            (Outcome::Value(value), Some(Primitive::Boolean)) => (value != Value::Int(0)).to_string(),
            (Outcome::Value(Value::Int(code)), Some(Primitive::Char)) => {
                format!("{:?}", char::from_u32(code as u32).unwrap_or_default())
            }
            (Outcome::Value(Value::Ref(object)), _) => if object.is_null() { "null" } else { "an object" }.into(),
            (Outcome::Text(leaf), _) => darn_checks::quoted(self.text(leaf)),
            _ => outcome.number().map_or("none".into(), literal),
        }
    }

    pub fn text(&self, leaf: usize) -> &str {
        if let Access::Text(text) = &self.accesses[leaf] { text } else { "" }
    }

    pub(super) fn spell(&self, space: &Space, candidate: u32) -> Template {
        self.spell_term(space, space.candidates[candidate as usize].term, self.needs)
    }

    fn spell_term(&self, space: &Space, term: Term, needs: Precedence) -> Template {
        let part = |operand, needs| self.spell_term(space, space.operand(self.leaves.len(), operand), needs);
        let (spelling, precedence) = match term {
            Term::Leaf(only) => (self.leaves[only].spelling.clone(), self.leaves[only].precedence),
            Term::Constant(number) => (literal(number).into(), Precedence::Prefix),
            Term::Not(only) => match self.leaves.get(only).and_then(Leaf::tested_for_null) {
                Some(subject) => (format!("{subject} != null").into(), self.leaves[only].precedence),
                None => (template!["!", part(only, Precedence::Prefix)], Precedence::Prefix),
            },
            Term::Negated(only) => (template!["-", part(only, Precedence::Primary)], Precedence::Prefix),
            Term::Absolute(only) => (template!["Math.abs(", part(only, Precedence::Any), ")"], Precedence::Primary),
            Term::Call(function, a, b) => {
                let name = if function == Function::Min { "Math.min(" } else { "Math.max(" };
                (template![name, part(a, Precedence::Any), ", ", part(b, Precedence::Any), ")"], Precedence::Primary)
            }
            Term::Binary(op, a, b) => {
                let regroups = matches!(op, BinaryOp::And | BinaryOp::Or);
                let right = part(b, if regroups { Precedence::left_of(op) } else { Precedence::right_of(op) });
                let left = part(a, Precedence::left_of(op));
                (template![left, &self.spacing.0, op.symbol(), &self.spacing.1, right], Precedence::left_of(op))
            }
            Term::Conditional(condition, then, otherwise) => {
                let [condition, then] = [condition, then].map(|it| part(it, Precedence::left_of(BinaryOp::Or)));
                (
                    template![condition, " ? ", then, " : ", part(otherwise, Precedence::Conditional)],
                    Precedence::Conditional,
                )
            }
        };
        spelling.parenthesized_if(precedence < needs)
    }
}

impl Leaf {
    fn tested_for_null(&self) -> Option<&str> {
        if let [Piece::Text(text)] = &self.spelling.0[..] { text.strip_suffix(" == null") } else { None }
    }
}

fn literal(number: Number) -> String {
    match number {
        Number::Int(n) => n.to_string(),
        Number::Long(n) => format!("{n}L"),
        Number::Float(n) => format!("{n:?}f"),
        Number::Double(n) => format!("{n:?}"),
    }
}

/// Adds an operand, unless it is a plain text that is there already.
fn position(operands: &mut Vec<Template>, operand: &Template) -> usize {
    let same =
        |other: &Template| matches!((&other.0[..], &operand.0[..]), ([Piece::Text(a)], [Piece::Text(b)]) if a == b);
    operands.iter().position(same).unwrap_or_else(|| {
        operands.push(operand.clone());
        operands.len() - 1
    })
}

impl Access<Template> {
    fn map(&self, mut place: impl FnMut(&Template) -> usize) -> Access<usize> {
        match self {
            Self::Constant(value) => Access::Constant(*value),
            Self::Text(text) => Access::Text(text.clone()),
            Self::Operand(operand) => Access::Operand(place(operand)),
            Self::Query(query) => Access::Query(place(query)),
            Self::Through(object, step) => Access::Through(
                place(object),
                match step {
                    Step::Field { class, name } => Step::Field { class: class.clone(), name: name.clone() },
                    Step::Length => Step::Length,
                    Step::Element(index) => Step::Element(place(index)),
                    Step::Observed(result) => Step::Observed(place(result)),
                },
            ),
        }
    }
}
