//! Conditions: flags, comparisons, and up to four of those as clauses. A condition's values are the bits of a word.

use darn_arithmetic::{Number, Operator};
use darn_semantics::tree::BinaryOp;
use rustc_hash::FxHashSet;

use super::goal::Goal;
use super::table::{Found, Quantity, Table};
use super::{Sort, numbers};
use crate::sketch::{Cost, Term};

const NEGATION: Cost = 2;
const COMPARISON: Cost = 4;
const CLAUSE: Cost = 25;
/// Of the terms of three nodes, so many are compared with each other.
const MOST_SIDES: usize = 50;
/// How many of the cheapest are joined: simple conditions with each other, and then pairs of those as parts of more.
const MOST_CLAUSES: usize = 600;
const MOST_CLAUSES_OF_A_PAIR: usize = 90;
const MOST_PAIRS: usize = 3000;
const MOST_PARTS: usize = 500;

#[derive(Clone, Copy)]
pub struct Condition {
    pub found: Found,
    pub holds: u64,
    /// Where it would throw. There it does not hold.
    pub invalid: u64,
}

/// A condition that is not in the table yet.
#[derive(Clone, Copy)]
struct Sketched {
    term: Term,
    cost: Cost,
    holds: u64,
    invalid: u64,
}

fn bits(count: usize, is_set: impl Fn(usize) -> bool) -> u64 {
    (0..count).fold(0, |bits, column| bits | u64::from(is_set(column)) << column)
}

/// Adds the cheapest that has each vector of values, unless one that is `known` has it.
fn keep(table: &mut Table, known: &[Condition], mut sketched: Vec<Sketched>, most: usize) -> Vec<Condition> {
    let mut seen = FxHashSet::from_iter(known.iter().map(|it| (it.holds, it.invalid)));
    seen.extend([(0, 0), (bits(table.states.len(), |_| true), 0)]);
    sketched.sort_by_key(|it| it.cost);
    let new = sketched.into_iter().filter(|it| seen.insert((it.holds, it.invalid))).take(most);
    new.map(|Sketched { term, cost, holds, invalid }| Condition { found: table.add(term, cost), holds, invalid })
        .collect()
}

/// Flags, their negations, and comparisons of up to so many nodes. Cheapest first.
pub fn simple(table: &mut Table, nodes: usize) -> Vec<Condition> {
    numbers::grow(table, if nodes > 3 { 3 } else { 1 });
    let (count, mut sketched) = (table.states.len(), Vec::new());
    let all = bits(count, |_| true);
    for (leaf, atom) in table.grammar.atoms.iter().enumerate().filter(|(_, atom)| atom.sort == Sort::Truth) {
        let Some(cost) = atom.cost else { continue };
        let is = |value| bits(count, |column| table.states[column][leaf] == value);
        let (holds, invalid) = (is(Some(true.into())), is(None));
        sketched.push(Sketched { term: Term::Leaf(leaf), cost, holds, invalid });
        sketched.push(Sketched {
            term: Term::Not(leaf),
            cost: cost + NEGATION,
            holds: all & !holds & !invalid,
            invalid,
        });
    }
    let (leaves, larger) = (&table.numbers[0], table.numbers.iter().take(if nodes > 3 { 3 } else { 1 }).skip(1));
    for (at, left) in leaves.iter().enumerate() {
        leaves[at + 1..].iter().for_each(|right| compare(left, right, &mut sketched));
    }
    for left in larger.flatten() {
        leaves.iter().for_each(|right| compare(left, right, &mut sketched));
    }
    let sides = table.numbers.get(2).filter(|_| nodes > 5).map_or(&[][..], |it| &it[..it.len().min(MOST_SIDES)]);
    for (at, left) in sides.iter().enumerate() {
        sides[at + 1..].iter().for_each(|right| compare(left, right, &mut sketched));
    }
    keep(table, &[], sketched, usize::MAX)
}

fn compare(a: &Quantity, b: &Quantity, sketched: &mut Vec<Sketched>) {
    if (a.sort == Sort::Char) != (b.sort == Sort::Char) || a.is_constant && b.is_constant {
        return;
    }
    let (a, b) = if a.is_constant { (b, a) } else { (a, b) };
    let (mut valid, mut less, mut equal, mut greater) = (0, 0, 0, 0);
    for (column, pair) in a.values.iter().zip(b.values.iter()).enumerate() {
        let (Some(left), Some(right)) = pair else { continue };
        let bit = |operator| u64::from(left.apply(operator, *right) == Ok(Number::from(true))) << column;
        (valid, less) = (valid | 1 << column, less | bit(Operator::Lt));
        (equal, greater) = (equal | bit(Operator::Eq), greater | bit(Operator::Gt));
    }
    use BinaryOp::{Eq, Ge, Gt, Le, Lt, Ne};
    let (cost, invalid) = (COMPARISON + a.found.cost + b.found.cost, bits(a.values.len(), |_| true) & !valid);
    let results =
        [(Eq, equal), (Ne, valid & !equal), (Lt, less), (Gt, greater), (Le, less | equal), (Ge, greater | equal)];
    let comparison =
        |(op, holds)| Sketched { term: Term::Binary(op, a.found.operand, b.found.operand), cost, holds, invalid };
    sketched.extend(results.map(comparison));
}

/// Each `a && b` and `a || b` that is wanted.
fn join(left: &[Condition], right: &[Condition], is_wanted: impl Fn(u64, u64) -> bool) -> Vec<Sketched> {
    let mut joined = Vec::new();
    for (a, b) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
        let fails = !a.holds & !a.invalid;
        let results = [
            (BinaryOp::And, a.holds & b.holds, a.invalid | a.holds & b.invalid),
            (BinaryOp::Or, a.holds | fails & b.holds, a.invalid | fails & b.invalid),
        ];
        for (op, holds, invalid) in results.into_iter().filter(|&(_, holds, invalid)| is_wanted(holds, invalid)) {
            let (term, cost) = (Term::Binary(op, a.found.operand, b.found.operand), a.found.cost + b.found.cost);
            joined.push(Sketched { term, cost: CLAUSE + cost, holds, invalid });
        }
    }
    joined
}

fn first(conditions: &[Condition], most: usize) -> &[Condition] {
    &conditions[..conditions.len().min(most)]
}

fn pairs(table: &mut Table, simple: &[Condition]) -> Vec<Condition> {
    let clauses = first(simple, MOST_CLAUSES_OF_A_PAIR);
    keep(table, simple, join(clauses, clauses, |_, _| true), MOST_PAIRS)
}

pub fn all(table: &mut Table, nodes: usize) -> Vec<Found> {
    let simple = simple(table, nodes);
    let pairs = if nodes > 3 { pairs(table, &simple) } else { Vec::new() };
    simple.iter().chain(&pairs).map(|condition| condition.found).collect()
}

pub fn solve(table: &mut Table, goal: &Goal) -> Vec<Found> {
    // A path that wants both values in one state is no condition's.
    let masks = |path: &Vec<(usize, Number)>| {
        let with = |value: bool| path.iter().filter(|it| it.1 == value.into()).fold(0, |bits, it| bits | 1 << it.0);
        Some((with(true), with(false))).filter(|(yes, no): &(u64, u64)| yes & no == 0)
    };
    let examples = Vec::from_iter(goal.0.iter().map(|paths| Vec::from_iter(paths.iter().filter_map(masks))));
    if examples.iter().any(Vec::is_empty) {
        return Vec::new();
    }
    let suits_where = |minds_yes: u64, minds_no: u64, holds: u64, invalid: u64| {
        let is_followed = |(yes, no): &(u64, u64)| minds_yes & yes & !holds | minds_no & no & (holds | invalid) == 0;
        examples.iter().all(|paths| paths.iter().any(is_followed))
    };
    let suits = |holds, invalid| suits_where(u64::MAX, u64::MAX, holds, invalid);
    let (simple, wanted) = (simple(table, 7), table.grammar.reach.solutions);
    let mut found = Vec::from_iter(simple.iter().filter(|it| suits(it.holds, it.invalid)).take(wanted).copied());
    // A condition that suits by itself would go on doing so with all sorts of further clauses.
    let simple = Vec::from_iter(simple.into_iter().filter(|it| !suits(it.holds, it.invalid)));
    let clauses = first(&simple, MOST_CLAUSES);
    found.extend(keep(table, &found, join(clauses, clauses, suits), wanted));
    if found.len() < wanted / 4 {
        // Pairs need to differ only where the goal says something.
        let asked = examples.iter().flatten().fold(0, |asked, (yes, no)| asked | yes | no);
        let where_asked = |it: &Condition| Condition { holds: it.holds & asked, invalid: it.invalid & asked, ..*it };
        let most = MOST_CLAUSES_OF_A_PAIR * if table.grammar.reach.is_thorough { 3 } else { 1 };
        let clauses = Vec::from_iter(first(&simple, most).iter().map(where_asked));
        // A part of `||` never holds wrongly, and a part of `&&` never fails wrongly.
        for (minds_yes, minds_no) in [(0, u64::MAX), (u64::MAX, 0)] {
            let is_part = |holds, invalid| suits_where(minds_yes, minds_no, holds, invalid) && !suits(holds, invalid);
            let mut parts = Vec::from_iter(clauses.iter().filter(|it| is_part(it.holds, it.invalid)).copied());
            parts.extend(keep(table, &parts, join(&clauses, &clauses, is_part), MOST_PARTS));
            found.extend(keep(table, &found, join(&parts, &parts, suits), wanted));
        }
    }
    found.iter().map(|condition| condition.found).collect()
}
