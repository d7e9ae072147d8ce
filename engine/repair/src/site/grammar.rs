//! Holes whose candidates are [synthesised](crate::synthesis).

use darn_arithmetic::Kind;
use darn_semantics::tree::Expr;
use darn_semantics::{Primitive, Type, kind_of};
use darn_vm::Value;

use super::holes::int;
use super::queries::null_test;
use super::scope::Reading;
use super::{Scope, Site};
use crate::sketch::{Access, Cost, Hole, Leaf, Precedence};
use crate::synthesis::{Atom, Grammar, Reach, Sort};

const MOST_READINGS: usize = 28;
const MOST_QUERIES: usize = 20;

/// What each leaf adds to a term, beside its own cost.
const LEAF: Cost = 4;
/// What it adds that the statement does not use a variable.
pub const UNRELATED: Cost = 8;
const CONSTANTS: [(i32, Cost); 3] = [(0, 4), (1, 4), (2, 8)];
const ROUND_CONSTANTS: [(i32, Cost); 4] = [(-1, 12), (10, 16), (3, 18), (100, 20)];

/// What a place gives as long as nothing is filled in.
#[derive(Clone, Copy)]
pub enum Today<'e> {
    /// Terms may keep it as a part.
    Expression(&'e Expr),
    /// A truth value, or else zero or one.
    Constant(bool),
    Variable(&'e str),
}

fn sort(ty: Primitive) -> Sort {
    match ty {
        Primitive::Boolean => Sort::Truth,
        Primitive::Char => Sort::Char,
        _ => Sort::Number(kind_of(ty).max(Kind::Int)),
    }
}

impl Site<'_> {
    /// `None` unless the type is `boolean`, or one that arithmetic gives.
    pub fn synthesised_hole(&self, scope: &Scope, ty: &Type, today: Today, reach: &'static Reach) -> Option<Hole> {
        let ty = self
            .program
            .as_primitive(ty)
            .filter(|it| !matches!(it, Primitive::Byte | Primitive::Short | Primitive::Char))?;
        let is_useful = |reading: &Reading| ty == Primitive::Boolean || reading.ty != Type::BOOLEAN;
        let mut readings = Vec::from_iter(scope.atoms(self).iter().filter(|it| is_useful(it)).cloned());
        let mut queries = 0;
        readings.retain(|reading| {
            let is_query = matches!(reading.leaf.access, Access::Query(_));
            queries += usize::from(is_query);
            !is_query || queries <= if reach.is_thorough { Hole::MOST_QUERIES } else { MOST_QUERIES }
        });
        let round = ROUND_CONSTANTS.iter().filter(|_| reach.is_thorough);
        readings.extend(CONSTANTS.iter().chain(round).map(|&(n, cost)| int(n, cost)));
        readings.extend(self.constants().iter().filter(|constant| constant.ty.is_primitive()).cloned());
        let (first, cost) = self.today(today, ty);
        let atom = |Reading { ty, cost, leaf, .. }: &Reading| {
            let is_constant = matches!(leaf.access, Access::Constant(_));
            Some(Atom { sort: sort(ty.primitive()?), cost: Some(LEAF + cost), is_constant })
        };
        let own = Atom { sort: sort(ty), cost, is_constant: false };
        let atoms = std::iter::once(own).chain(readings.iter().filter_map(atom)).collect();
        let leaves = std::iter::once(first).chain(readings.into_iter().map(|reading| reading.leaf)).collect();
        Some(Hole::synthesised(ty, leaves, Grammar { sort: sort(ty), atoms, reach }))
    }

    /// A hole with no leaf but a condition.
    pub fn flipping_hole(&self, condition: &Expr) -> Hole {
        let atoms = vec![Atom { sort: Sort::Truth, cost: Some(0), is_constant: false }];
        let leaves = vec![self.operand_leaf(condition, Primitive::Boolean)];
        Hole::synthesised(Primitive::Boolean, leaves, Grammar { sort: Sort::Truth, atoms, reach: &Reach::QUICK })
    }

    fn today(&self, today: Today, ty: Primitive) -> (Leaf, Option<Cost>) {
        let unspelt = |access| Leaf { spelling: "??".into(), precedence: Precedence::Primary, access };
        match today {
            Today::Expression(expression) => (self.operand_leaf(expression, ty), Some(0)),
            Today::Constant(value) => (unspelt(Access::Constant(Value::Int(value.into()))), None),
            Today::Variable(name) => (unspelt(Access::Operand(name.into())), None),
        }
    }
}

impl Scope {
    /// Its readings of primitive types, its tests for null and its queries, cheapest first.
    fn atoms(&self, site: &Site) -> &[Reading] {
        self.atoms.get_or_init(|| {
            let minds_null = site.clues.has_met_null || site.text.contains("null");
            let objects = self.variables.iter().filter(|variable| minds_null && variable.ty.is_reference());
            let tests = objects.map(|variable| null_test(&variable.name, variable.cost + LEAF, Access::Operand));
            let mut readings =
                Vec::from_iter(self.readings.iter().filter(|it| it.ty.is_primitive()).cloned().chain(tests));
            readings.iter_mut().filter(|it| !site.mentions(&it.spelling)).for_each(|it| it.cost += UNRELATED);
            readings.sort_by_key(|reading| reading.cost);
            readings.truncate(MOST_READINGS);
            readings.extend(site.queries(self));
            readings.sort_by_key(|reading| reading.cost);
            let mut seen = std::collections::BTreeSet::new();
            readings.retain(|reading| seen.insert(reading.spelling.clone()));
            readings
        })
    }
}
