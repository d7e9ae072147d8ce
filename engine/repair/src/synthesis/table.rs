//! The terms that have been built so far, each with its value in each state.

use std::hash::{Hash, Hasher};

use darn_arithmetic::Number;
use rustc_hash::{FxHashSet, FxHasher};

use super::{Grammar, Sort, State};
use crate::sketch::{Candidate, Cost, Outcome, Space, Term};

/// States that no run had. They keep terms apart that agree only by chance, such as `sum` and `0` before a mend.
const MADE_UP_FOR_NUMBERS: usize = 3;
const MADE_UP_FOR_CONDITIONS: usize = 24;
/// A run ends early at a user's hole, so it has given few states, and more are needed.
const MADE_UP_FOR_A_DRAFT: usize = 60;

pub struct Table<'g> {
    pub grammar: &'g Grammar,
    /// Those that were given, and then those that are made up.
    pub states: Vec<State>,
    parts: Vec<Term>,
    /// By their nodes less one. Each list has its cheapest first.
    pub numbers: Vec<Vec<Quantity>>,
    seen: FxHashSet<u64>,
}

/// A term whose values are numbers.
#[derive(Clone)]
pub struct Quantity {
    pub found: Found,
    pub sort: Sort,
    pub is_constant: bool,
    pub values: std::rc::Rc<[Option<Number>]>,
}

/// A term, by its number as an operand.
#[derive(Clone, Copy)]
pub struct Found {
    pub operand: usize,
    pub cost: Cost,
}

impl<'g> Table<'g> {
    pub fn new(grammar: &'g Grammar, given: &[State]) -> Self {
        let wanted = match (grammar.sort, grammar.reach.is_thorough) {
            (Sort::Truth, true) => MADE_UP_FOR_A_DRAFT,
            (Sort::Truth, false) => MADE_UP_FOR_CONDITIONS,
            (_, true) => (MADE_UP_FOR_A_DRAFT / 2).saturating_sub(given.len()).max(MADE_UP_FOR_NUMBERS),
            (_, false) => MADE_UP_FOR_NUMBERS,
        };
        let (mut states, mut random) = (given.to_vec(), fastrand::Rng::with_seed(0));
        for model in given.iter().cycle().take(wanted.min((u64::BITS as usize).saturating_sub(given.len()))) {
            // Small numbers are often equal.
            let is_small = (grammar.sort == Sort::Truth) != (states.len() % 4 == 3);
            let vary = |(value, atom): (&Option<Number>, &super::Atom)| match atom.sort {
                _ if atom.is_constant => *value,
                Sort::Truth => Some(random.bool().into()),
                Sort::Char => Some(Number::Int(random.i32(48..123))),
                Sort::Number(kind) if is_small => Some(Number::Int(random.i32(-2..5)).to(kind)),
                Sort::Number(kind) => Some(Number::Int(random.i32(-19..40)).to(kind)),
            };
            states.push(model.iter().zip(&grammar.atoms).map(vary).collect());
        }
        Self { grammar, states, parts: Vec::new(), numbers: Vec::new(), seen: FxHashSet::default() }
    }

    /// Whether no term so far has had these values.
    pub fn is_new(&mut self, values: &[Option<Number>]) -> bool {
        let mut hasher = FxHasher::default();
        for value in values {
            value.map(|number| (number.kind() as u8, Outcome::Value(number.into()).key())).hash(&mut hasher);
        }
        values.iter().any(Option::is_some) && self.seen.insert(hasher.finish())
    }

    pub fn add(&mut self, term: Term, cost: Cost) -> Found {
        self.parts.push(term);
        Found { operand: self.grammar.atoms.len() + self.parts.len() - 1, cost }
    }

    pub fn into_space(self, found: Vec<Found>) -> Space {
        let (space, leaves) = (Space::new(self.parts, Vec::new()), self.grammar.atoms.len());
        let candidate = |Found { operand, cost }| Candidate { term: space.operand(leaves, operand), cost };
        let candidates = found.into_iter().map(candidate).collect();
        Space::new(space.parts, candidates)
    }
}
