//! The values of a hole's candidates in a running program.

use darn_semantics::{Primitive, kind_of};
use darn_vm::{Objects, Value};

use super::{Access, Hole, Outcome, Space, Step, Term};

/// What a run has handed to a hole.
#[derive(Clone, Copy)]
pub struct Arrival<'a> {
    pub operands: &'a [Value],
    /// For each of the hole's queries: its value, if it has been asked and has given one.
    pub answers: &'a [Option<Value>],
}

/// Widening primitive conversion (JLS 5.1.2), where one applies.
fn widened(value: Value, to: Option<Primitive>) -> Value {
    value.number().zip(to).map_or(value, |(number, to)| number.to(number.kind().max(kind_of(to))).into())
}

/// Evaluates candidates at one arrival at a hole. Each leaf is read at most once.
pub struct Evaluator<'e> {
    hole: &'e Hole,
    space: &'e Space,
    arrival: Arrival<'e>,
    objects: Objects<'e>,
    leaves: &'e mut [Option<Outcome>],
}

impl<'e> Evaluator<'e> {
    /// `leaves` has a place for each leaf's value, which is `None` until it has been read.
    pub fn new(
        hole: &'e Hole,
        space: &'e Space,
        arrival: Arrival<'e>,
        objects: Objects<'e>,
        leaves: &'e mut [Option<Outcome>],
    ) -> Self {
        Self { hole, space, arrival, objects, leaves }
    }

    pub fn outcome(&mut self, candidate: u32) -> Outcome {
        match self.term(self.space.candidates[candidate as usize].term) {
            Outcome::Value(value) => Outcome::Value(widened(value, self.hole.primitive)),
            other => other,
        }
    }

    fn term(&mut self, term: Term) -> Outcome {
        term.evaluate(&mut |operand| match operand.checked_sub(self.leaves.len()) {
            Some(part) => self.term(self.space.parts[part]),
            None => self.leaf(operand),
        })
    }

    /// Reads a leaf again, and compares it with its value at an earlier arrival.
    pub fn has_changed(&mut self, leaf: usize) -> bool {
        self.leaves[leaf].take().map(Outcome::key) != Some(self.leaf(leaf).key())
    }

    pub fn leaf(&mut self, index: usize) -> Outcome {
        if let Some(known) = self.leaves[index] {
            return known;
        }
        let outcome = match &self.hole.accesses[index] {
            Access::Constant(value) => Outcome::Value(*value),
            Access::Text(_) => Outcome::Text(index),
            Access::Operand(operand) => Outcome::Value(self.arrival.operands[*operand]),
            Access::Query(query) => {
                self.arrival.answers.get(*query).copied().flatten().map_or(Outcome::Invalid, Outcome::Value)
            }
            Access::Through(object, step) => {
                self.step(self.arrival.operands[*object], step).map_or(Outcome::Invalid, Outcome::Value)
            }
        };
        *self.leaves[index].insert(outcome)
    }

    fn step(&self, object: Value, step: &Step<usize>) -> Option<Value> {
        let Value::Ref(object) = object else { return None };
        match step {
            Step::Field { class, name } => self.objects.field(object, class, name),
            Step::Length => self.objects.array_length(object).map(|length| Value::Int(length as i32)),
            Step::Element(index) => match self.arrival.operands[*index] {
                Value::Int(index) => self.objects.array_element(object, index.try_into().ok()?),
                _ => None,
            },
            Step::Observed(result) => (!object.is_null()).then(|| self.arrival.operands[*result]),
        }
    }
}
