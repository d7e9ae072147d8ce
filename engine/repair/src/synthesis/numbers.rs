//! Terms of arithmetic. Those of up to five nodes are kept; larger ones are made from two of those, and only tested.

use darn_arithmetic::{Kind, Number, Operator};
use darn_semantics::tree::BinaryOp;

use super::goal::{Goal, is_near};
use super::table::{Found, Quantity, Table};
use super::{Sort, conditions};
use crate::sketch::{Cost, Function, Term};

const LARGEST: usize = 7;
const CONDITIONAL: Cost = 35;
const MOST_BRANCHES: usize = 60;
const MOST_EXCEPTIONS: usize = 3;
const MOST_TESTS: usize = 60;

#[derive(Clone, Copy)]
enum Operation {
    Negation,
    Absolute,
    Binary(BinaryOp, Operator),
    Call(Function, Operator),
}

const UNARY: [(Operation, Cost); 2] = [(Operation::Negation, 16), (Operation::Absolute, 20)];
/// Each with whether the order of its operands matters.
const BINARY: [(Operation, Cost, bool); 7] = [
    (Operation::Binary(BinaryOp::Add, Operator::Add), 12, false),
    (Operation::Binary(BinaryOp::Sub, Operator::Sub), 12, true),
    (Operation::Binary(BinaryOp::Mul, Operator::Mul), 14, false),
    (Operation::Binary(BinaryOp::Div, Operator::Div), 18, true),
    (Operation::Binary(BinaryOp::Rem, Operator::Rem), 20, true),
    (Operation::Call(Function::Min, Operator::Min), 26, false),
    (Operation::Call(Function::Max, Operator::Max), 26, false),
];

/// An operation on terms of the table. One that takes one operand has it twice.
#[derive(Clone, Copy)]
struct Combination<'t> {
    operation: Operation,
    operands: [&'t Quantity; 2],
    cost: Cost,
}

impl Combination<'_> {
    fn value_at(&self, column: usize) -> Option<Number> {
        let left = self.operands[0].values[column]?;
        match self.operation {
            Operation::Negation => Some(left.negated()),
            Operation::Absolute => Some(left.absolute()),
            Operation::Binary(_, operator) | Operation::Call(_, operator) => {
                left.apply(operator, self.operands[1].values[column]?).ok()
            }
        }
    }

    /// `None` if the table has a term with its values.
    fn add_to(&self, table: &mut Table) -> Option<Quantity> {
        let values = Vec::from_iter((0..table.states.len()).map(|column| self.value_at(column)));
        let [a, b] = self.operands.map(|operand| operand.found.operand);
        let term = match self.operation {
            Operation::Negation => Term::Negated(a),
            Operation::Absolute => Term::Absolute(a),
            Operation::Binary(op, _) => Term::Binary(op, a, b),
            Operation::Call(function, _) => Term::Call(function, a, b),
        };
        let sort = Sort::Number(kind(self.operands[0]).max(kind(self.operands[1])));
        let found = table.is_new(&values).then(|| table.add(term, self.cost))?;
        Some(Quantity { found, sort, is_constant: false, values: values.into() })
    }
}

fn kind(term: &Quantity) -> Kind {
    if let Sort::Number(kind) = term.sort { kind } else { Kind::Int }
}

/// Each way to make a term of so many nodes from those that are kept.
fn combine<'t>(kept: &'t [Vec<Quantity>], nodes: usize, mut each: impl FnMut(Combination<'t>)) {
    let of_size = |nodes: usize| kept.get(nodes - 1).map_or(&[][..], Vec::as_slice);
    for only in of_size(nodes - 1).iter().filter(|it| !it.is_constant && it.sort != Sort::Char) {
        for (operation, cost) in UNARY {
            each(Combination { operation, operands: [only; 2], cost: cost + only.found.cost });
        }
    }
    let pairs = (1..nodes - 1).flat_map(|left| of_size(left).iter().map(move |a| (a, of_size(nodes - 1 - left))));
    for (a, b) in pairs.flat_map(|(a, others)| others.iter().map(move |b| (a, b))) {
        let is_in_order = (a.is_constant, b.found.operand) <= (b.is_constant, a.found.operand);
        let operations = match (a.sort, b.sort) {
            _ if a.is_constant && b.is_constant => &[],
            (Sort::Char, Sort::Char) => &BINARY[1..2],
            (Sort::Char, _) | (_, Sort::Char) => &[],
            _ => &BINARY[..],
        };
        for &(operation, cost, _) in operations.iter().filter(|(.., order_matters)| *order_matters || is_in_order) {
            each(Combination { operation, operands: [a, b], cost: cost + a.found.cost + b.found.cost });
        }
    }
}

/// Fills the table with terms of up to so many nodes.
pub fn grow(table: &mut Table, nodes: usize) {
    let limits = table.grammar.reach.terms;
    while let Some(&limit) = limits.get(table.numbers.len()).filter(|_| table.numbers.len() < nodes) {
        let (kept, mut combinations) = (std::mem::take(&mut table.numbers), Vec::new());
        let new = if kept.is_empty() {
            leaves(table, limit)
        } else {
            combine(&kept, kept.len() + 1, |combination| combinations.push(combination));
            combinations.sort_by_key(|combination| combination.cost);
            combinations.iter().filter_map(|combination| combination.add_to(table)).take(limit).collect()
        };
        table.numbers = kept;
        table.numbers.push(new);
    }
}

/// All constants, and the cheapest of the others.
fn leaves(table: &mut Table, mut room: usize) -> Vec<Quantity> {
    let widest = if let Sort::Number(kind) = table.grammar.sort { kind } else { Kind::Double };
    let leaf = |(operand, atom): (usize, &super::Atom)| {
        let (found, values) = (Found { operand, cost: atom.cost? }, table.states.iter().map(|state| state[operand]));
        let leaf = Quantity { found, sort: atom.sort, is_constant: atom.is_constant, values: values.collect() };
        (leaf.sort != Sort::Truth && kind(&leaf) <= widest).then_some(leaf)
    };
    let mut leaves = Vec::from_iter(table.grammar.atoms.iter().enumerate().filter_map(leaf));
    leaves.sort_by_key(|leaf| leaf.found.cost);
    leaves.retain(|leaf| {
        let is_kept = (leaf.is_constant || room > 0) && table.is_new(&leaf.values);
        room -= usize::from(is_kept && !leaf.is_constant);
        is_kept
    });
    leaves
}

pub fn all(table: &mut Table, nodes: usize) -> Vec<Found> {
    grow(table, nodes);
    let plain = table.numbers.iter().flatten().filter(|term| term.sort != Sort::Char).map(|term| term.found).collect();
    [plain, exceptions(table)].concat()
}

/// What the place gives today, except that under some condition it has another sign, or is a constant or a variable.
fn exceptions(table: &mut Table) -> Vec<Found> {
    let Some(own) = table.numbers[0].iter().find(|leaf| leaf.found.operand == 0).map(|leaf| leaf.found) else {
        return Vec::new();
    };
    let signed = [Term::Negated(0), Term::Absolute(0)].into_iter().zip(UNARY);
    let mut others = Vec::from_iter(signed.map(|(term, (_, cost))| table.add(term, cost)));
    others.extend(table.numbers[0].iter().map(|leaf| leaf.found).filter(|it| it.operand != 0).take(MOST_EXCEPTIONS));
    let tests = conditions::simple(table, 3);
    let pairs = tests.iter().take(MOST_TESTS).flat_map(|test| others.iter().map(move |other| (test.found, *other)));
    let exception = |(test, other): (Found, Found)| {
        table.add(Term::Conditional(test.operand, other.operand, own.operand), CONDITIONAL + test.cost + other.cost)
    };
    pairs.map(exception).collect()
}

pub fn solve(table: &mut Table, goal: &Goal) -> Vec<Found> {
    let (mut found, reach) = (Vec::new(), table.grammar.reach);
    for nodes in 1..=LARGEST {
        if found.len() >= reach.solutions / 4 {
            return found;
        }
        grow(table, nodes);
        let kept = std::mem::take(&mut table.numbers);
        if let Some(terms) = kept.get(nodes - 1) {
            found.extend(terms.iter().filter(|term| goal.accepts(|column| term.values[column])).map(|term| term.found));
        }
        // The table may have had no room for all.
        if nodes > 1 && kept.get(nodes - 1).is_none_or(|terms| terms.len() == reach.terms[nodes - 1]) {
            let mut fitting = Vec::new();
            combine(&kept, nodes, |it| fitting.extend(goal.accepts(|column| it.value_at(column)).then_some(it)));
            fitting.sort_by_key(|it| it.cost);
            found.extend(fitting.iter().filter_map(|it| Some(it.add_to(table)?.found)).take(reach.solutions));
        }
        table.numbers = kept;
    }
    found.extend(conditionals(table, goal));
    found
}

/// `c ? a : b`, for terms that are each right in a part of the states.
fn conditionals(table: &mut Table, goal: &Goal) -> Vec<Found> {
    let wanted = Vec::from_iter(goal.0.iter().filter_map(|paths| paths.first()).flatten().copied());
    let all = wanted.iter().fold(0, |all, (column, _)| all | 1 << column);
    let is_right = |term: &Quantity| {
        let wrong = wanted.iter().filter(|&&(column, value)| !is_near(term.values[column], value));
        wrong.fold(all, |right: u64, (column, _)| right & !(1 << column))
    };
    let mut branches = Vec::from_iter(table.numbers.iter().take(3).flatten().map(|term| (is_right(term), term.found)));
    branches.sort_by_key(|(_, term)| term.cost);
    let mut seen = rustc_hash::FxHashSet::from_iter([0, all]);
    branches.retain(|(right, _)| seen.insert(*right));
    branches.truncate(MOST_BRANCHES);

    let (tests, mut choices) = (conditions::simple(table, 3), Vec::new());
    for (&(then_right, then), &(otherwise_right, otherwise)) in
        branches.iter().flat_map(|then| branches.iter().map(move |otherwise| (then, otherwise)))
    {
        let separates = |test: &&conditions::Condition| {
            all & (test.invalid | test.holds & !then_right | !test.holds & !otherwise_right) == 0
        };
        let fitting = tests.iter().take_while(|_| then_right | otherwise_right == all).find(separates);
        choices.extend(fitting.map(|test| [test.found, then, otherwise]));
    }
    let conditional = |[test, then, otherwise]: [Found; 3]| {
        let cost = CONDITIONAL + test.cost + then.cost + otherwise.cost;
        table.add(Term::Conditional(test.operand, then.operand, otherwise.operand), cost)
    };
    choices.into_iter().map(conditional).collect()
}
