//! Candidate expressions, and their values.

use darn_arithmetic::{Fault, Number, Operator};
use darn_semantics::operator_of;
use darn_semantics::tree::BinaryOp;
use darn_vm::Value;

use super::Cost;

/// An expression. Its operands are numbers: first come the leaves of its hole, and then the parts of its [`Space`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    Leaf(usize),
    Constant(Number),
    Not(usize),
    Negated(usize),
    Absolute(usize),
    Binary(BinaryOp, usize, usize),
    Call(Function, usize, usize),
    Conditional(usize, usize, usize),
}

#[derive(Clone, Copy)]
pub struct Candidate {
    pub term: Term,
    pub cost: Cost,
}

/// The candidates of a hole.
#[derive(Default)]
pub struct Space {
    /// The terms that larger ones are made of.
    pub parts: Vec<Term>,
    /// Cheapest first.
    pub candidates: Vec<Candidate>,
}

impl Space {
    pub fn new(parts: Vec<Term>, mut candidates: Vec<Candidate>) -> Self {
        candidates.sort_by_key(|candidate| candidate.cost);
        Self { parts, candidates }
    }

    /// The term that an operand stands for, in a hole with so many leaves.
    pub fn operand(&self, leaves: usize, operand: usize) -> Term {
        operand.checked_sub(leaves).map_or(Term::Leaf(operand), |part| self.parts[part])
    }

    pub fn for_each_leaf(&self, leaves: usize, term: Term, visit: &mut impl FnMut(usize)) {
        for operand in term.operands() {
            match operand.checked_sub(leaves) {
                Some(part) => self.for_each_leaf(leaves, self.parts[part], visit),
                None => visit(operand),
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Min,
    Max,
}

/// What evaluating a candidate gives. Candidates with equal outcomes cannot be told apart by the rest of the run.
#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    Value(Value),
    /// The string constant that is this leaf.
    Text(usize),
    DivisionByZero,
    /// It went through null, or outside an array. No patch should do that, so the search backtracks.
    Invalid,
}

impl Outcome {
    pub fn number(self) -> Option<Number> {
        if let Self::Value(value) = self { value.number() } else { None }
    }

    /// Equal exactly when the outcomes are the same, bit for bit.
    pub fn key(self) -> Key {
        match self {
            Self::Value(Value::Int(n)) => Key::Bits(n as u64),
            Self::Value(Value::Long(n)) => Key::Bits(n as u64),
            Self::Value(Value::Float(n)) => Key::Bits(n.to_bits().into()),
            Self::Value(Value::Double(n)) => Key::Bits(n.to_bits()),
            Self::Value(Value::Ref(object)) => Key::Object(object),
            Self::Text(leaf) => Key::Text(leaf),
            Self::DivisionByZero => Key::DivisionByZero,
            Self::Invalid => Key::Invalid,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Bits(u64),
    Object(darn_vm::Ref),
    Text(usize),
    DivisionByZero,
    Invalid,
}

impl Term {
    pub fn operands(self) -> impl Iterator<Item = usize> {
        let operands = match self {
            Self::Constant(_) => [None; 3],
            Self::Leaf(a) | Self::Not(a) | Self::Negated(a) | Self::Absolute(a) => [Some(a), None, None],
            Self::Binary(_, a, b) | Self::Call(_, a, b) => [Some(a), Some(b), None],
            Self::Conditional(a, b, c) => [Some(a), Some(b), Some(c)],
        };
        operands.into_iter().flatten()
    }

    pub fn evaluate(self, operand: &mut dyn FnMut(usize) -> Outcome) -> Outcome {
        let (first, second) = match self {
            Self::Leaf(only) => return operand(only),
            Self::Constant(number) => return Outcome::Value(number.into()),
            Self::Not(only) | Self::Negated(only) | Self::Absolute(only) => (only, only),
            Self::Binary(_, left, right) | Self::Call(_, left, right) | Self::Conditional(left, right, _) => {
                (left, right)
            }
        };
        let a = match operand(first) {
            Outcome::Value(value) => value,
            Outcome::DivisionByZero => return Outcome::DivisionByZero,
            _ => return Outcome::Invalid,
        };
        let is_true = a != Value::Int(0);
        match self {
            Self::Conditional(_, then, otherwise) => return operand(if is_true { then } else { otherwise }),
            Self::Binary(BinaryOp::And, ..) => return if is_true { operand(second) } else { Outcome::Value(a) },
            Self::Binary(BinaryOp::Or, ..) => return if is_true { Outcome::Value(a) } else { operand(second) },
            _ => {}
        }
        let b = match if first == second { Outcome::Value(a) } else { operand(second) } {
            Outcome::Value(value) => value,
            Outcome::DivisionByZero => return Outcome::DivisionByZero,
            _ => return Outcome::Invalid,
        };
        let Some((left, right)) = a.number().zip(b.number()) else {
            let wants_same_object = matches!(self, Self::Binary(BinaryOp::Eq, ..));
            return Outcome::Value(Value::Int(((a == b) == wants_same_object).into()));
        };
        let result = match self {
            Self::Leaf(_) | Self::Constant(_) | Self::Conditional(..) => Ok(left),
            Self::Not(_) => left.apply(Operator::Xor, true.into()),
            Self::Negated(_) => Ok(left.negated()),
            Self::Absolute(_) => Ok(left.absolute()),
            Self::Binary(op, ..) => left.apply(operator_of(op), right),
            Self::Call(Function::Min, ..) => left.apply(Operator::Min, right),
            Self::Call(Function::Max, ..) => left.apply(Operator::Max, right),
        };
        match result {
            Ok(number) => Outcome::Value(number.into()),
            Err(Fault::DivisionByZero) => Outcome::DivisionByZero,
            Err(Fault::NotIntegral) => Outcome::Invalid,
        }
    }
}
