//! Builds expressions bottom-up, and keeps one for each vector of values.
//!
//! It runs no code. It is given the [states](State) in which runs came to a hole, with the values that made them pass, and
//! gives the cheapest terms that have those values. The search then tries them on all tests.

mod conditions;
mod goal;
mod numbers;
mod table;

use darn_arithmetic::{Kind, Number};
use darn_semantics::tree::BinaryOp;

pub use self::goal::Example;
use self::goal::Goal;
use self::table::Table;
use crate::sketch::{Candidate, Cost, Space, Term};

/// The value of each leaf, unless it has none.
pub type State = Vec<Option<Number>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Truth,
    Char,
    Number(Kind),
}

/// What synthesis knows of a leaf.
#[derive(Clone, Copy)]
pub struct Atom {
    pub sort: Sort,
    /// `None` if it must not be used.
    pub cost: Option<Cost>,
    pub is_constant: bool,
}

#[derive(Clone)]
pub struct Grammar {
    pub sort: Sort,
    /// One for each leaf of the hole.
    pub atoms: Vec<Atom>,
    pub reach: &'static Reach,
}

/// How much work one hole is worth.
pub struct Reach {
    /// How many terms of numbers are kept of each size, from one node up to five.
    terms: [usize; 5],
    solutions: usize,
    /// The runs of one test, for each set of candidates.
    pub runs: u64,
    pub is_thorough: bool,
}

impl Reach {
    /// For one of many places that may be wrong.
    pub const QUICK: Self = Self { terms: [12, 12, 400, 200, 5000], solutions: 24, runs: 60, is_thorough: false };
    /// For a hole that the user has written.
    pub const THOROUGH: Self =
        Self { terms: [18, 36, 1500, 3000, 50_000], solutions: 200, runs: 20_000, is_thorough: true };
}

impl Grammar {
    /// All terms of up to so many nodes, or as many as its reach allows.
    pub fn terms(&self, states: &[State], nodes: usize) -> Space {
        let mut table = Table::new(self, states);
        let found = match self.sort {
            Sort::Truth => conditions::all(&mut table, nodes),
            _ => numbers::all(&mut table, nodes),
        };
        table.into_space(found)
    }

    /// The values that are worth forcing on a place. The first is its own. `expected` are numbers that the test names.
    pub fn angelic_values(&self, states: &[State], expected: &[Number]) -> Space {
        let own = Candidate { term: Term::Leaf(0), cost: 0 };
        let Sort::Number(kind) = self.sort else {
            return Space::new(Vec::new(), vec![own, Candidate { term: Term::Not(0), cost: 1 }]);
        };
        let Space { mut parts, mut candidates } = self.terms(states, 3);
        let mut first = vec![own];
        let is_operand = |(_, atom): &(usize, &Atom)| atom.cost.is_some() && atom.sort == self.sort;
        for number in expected.iter().filter(|number| number.kind() <= kind) {
            let constant = self.atoms.len() + parts.len();
            parts.push(Term::Constant(*number));
            first.push(Candidate { term: Term::Constant(*number), cost: 1 });
            // The place may be one step short of what the test compares.
            for (leaf, _) in self.atoms.iter().enumerate().filter(is_operand).filter(|_| self.reach.is_thorough) {
                let undone = [BinaryOp::Add, BinaryOp::Sub, BinaryOp::Mul, BinaryOp::Div];
                candidates.extend(undone.map(|op| Candidate { term: Term::Binary(op, constant, leaf), cost: 100 }));
            }
        }
        Space::new(parts, [first, candidates].concat())
    }

    /// The cheapest terms that suit all examples, or failing that those that are required.
    pub fn solve(&self, examples: &[Example]) -> Space {
        let solve = |examples: &[&Example]| {
            let (goal, states) = Goal::of(examples, self.sort);
            let mut table = Table::new(self, &states);
            let mut found = match self.sort {
                Sort::Truth => conditions::solve(&mut table, &goal),
                _ => numbers::solve(&mut table, &goal),
            };
            found.sort_by_key(|found| found.cost);
            found.truncate(self.reach.solutions);
            table.into_space(found)
        };
        let (all, required) = (Vec::from_iter(examples), Vec::from_iter(examples.iter().filter(|it| it.is_required)));
        let space = solve(&all);
        if space.candidates.is_empty() && required.len() < all.len() { solve(&required) } else { space }
    }
}
