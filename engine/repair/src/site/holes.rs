//! The two kinds of hole that most schemas use: a value of some type, and a condition.

use darn_semantics::tree::{BinaryOp, Code, Expr, ExprKind};
use darn_semantics::{Constant, Primitive, Type};
use darn_vm::{Ref, Value};

use super::scope::Reading;
use super::{Member, Scope, Site};
use crate::numbers::slips_of;
use crate::sketch::{Access, Candidate, Cost, Hole, Leaf, Precedence, Template, Term, template};

const MOST_LEAVES: usize = 40;
const MOST_CONSTANTS: usize = 10;
const MOST_LOOKUPS: usize = 3;
const MOST_DOCUMENTED: usize = 4;
const CYCLES: [i32; 6] = [7, 12, 24, 26, 60, 360];

const PLAIN_CONSTANT: Cost = 6;
const METHODS_CONSTANT: Cost = 16;
const UNRELATED: Cost = 10;
const TWO_VARIABLES: Cost = 14;
const NULL: Cost = 30;
const EXTREME: Cost = 20;
/// A patch that returns just what one test expects is probably fitted to that test.
const TESTS_CONSTANT: Cost = 70;

/// What a value hole is for.
pub struct Wanted<'w> {
    pub ty: &'w Type,
    /// What stands there now, and so is no candidate.
    pub instead_of: Option<&'w Expr>,
    /// What each candidate that is not a constant adds.
    pub surcharge: Cost,
    pub constants_surcharge: Cost,
}

impl<'w> From<&'w Type> for Wanted<'w> {
    fn from(ty: &'w Type) -> Self {
        Self { ty, instead_of: None, surcharge: 0, constants_surcharge: 0 }
    }
}

impl Site<'_> {
    /// A hole for any one variable, constant or field of the wanted type, if there is one.
    pub fn value_hole<'w>(&self, scope: &Scope, wanted: impl Into<Wanted<'w>>) -> Option<Hole> {
        let Wanted { ty, instead_of, surcharge, constants_surcharge } = wanted.into();
        let primitive = self.program.as_primitive(ty);
        let mut readings = match primitive {
            Some(primitive) => self.primitives(scope, primitive),
            None => self.references(scope, ty),
        };
        if primitive.is_some_and(is_number) {
            let literal = instead_of.filter(|expr| matches!(expr.kind, ExprKind::Literal));
            let slips = literal.map(|literal| slips_of(self.source(literal.span))).unwrap_or_default();
            readings.extend(slips.into_iter().filter_map(|(spelling, cost)| number(spelling, cost)));
            readings.extend(
                extremes(primitive)
                    .into_iter()
                    .filter(|_| literal.is_some() || instead_of.is_some_and(|it| it.constant.is_some())),
            );
            readings.extend(self.clues.numbers.iter().map(|&n| int(n, TESTS_CONSTANT)));
        }
        readings.retain(|reading| instead_of.is_none_or(|expr| reading.spelling != self.source(expr.span)));
        for reading in &mut readings {
            reading.cost += if let Access::Constant(_) = reading.leaf.access { constants_surcharge } else { surcharge };
        }
        let (leaves, costs) = cheapest(readings);
        if leaves.is_empty() {
            return None;
        }
        let each = move || each_leaf(&costs);
        Some(match primitive {
            Some(primitive) => Hole::primitive(primitive, leaves, each),
            None => Hole::reference(format!("({}) null", self.place.type_source(ty)?), leaves, each),
        })
    }

    /// A hole for the length of a cycle: a size, or the number of days, hours, minutes, letters or degrees.
    pub fn modulus_hole(&self) -> Hole {
        let mut readings = self.primitives(&self.inside, Primitive::Int);
        readings.retain(|reading| reading.spelling.parse::<i32>().ok().is_none_or(|number| number > 2));
        readings.extend(CYCLES.map(|length| int(length, METHODS_CONSTANT)));
        let (leaves, costs) = cheapest(readings);
        Hole::primitive(Primitive::Int, leaves, move || each_leaf(&costs))
    }

    /// A hole for each of a method's parameters, in parentheses.
    pub fn argument_holes(&self, scope: &Scope, method: &Member) -> Option<Template> {
        let holes = method.parameters.iter().map(|ty| self.value_hole(scope, ty).map(Template::from));
        Some(template!["(", Template::join(holes.collect::<Option<Vec<_>>>()?, ", "), ")"])
    }

    /// One of the statement's own expressions as a leaf, converted to `ty`.
    pub fn operand_leaf(&self, expression: &Expr, ty: Primitive) -> Leaf {
        let converted = template![format!("({}) (", ty.keyword()), expression.span, ")"];
        Leaf {
            spelling: expression.span.into(),
            precedence: Precedence::of(expression),
            access: Access::Operand(converted),
        }
    }

    pub fn one(&self) -> Leaf {
        int(1, 0).leaf
    }

    /// The leaves that widen to `ty`, with their costs, cheapest first.
    pub fn number_leaves(&self, scope: &Scope, ty: Primitive) -> (Vec<Leaf>, Vec<Cost>) {
        let factors = vec![int(2, PLAIN_CONSTANT), int(10, METHODS_CONSTANT + 4), int(100, METHODS_CONSTANT)];
        cheapest([self.primitives(scope, ty), factors].concat())
    }

    /// A hole for a boolean, its negation, or a comparison. Of `a < b` and `b > a`, only one is a candidate.
    pub fn condition_hole(&self, scope: &Scope) -> Hole {
        let mut readings = scope.readings.clone();
        // A new condition is usually about something that its statement uses.
        readings.iter_mut().filter(|it| !self.mentions(&it.spelling)).for_each(|it| it.cost += UNRELATED);
        readings.sort_by_key(|reading| reading.cost);
        readings.truncate(MOST_LEAVES);
        let variables = readings.len();
        let minds_null = self.clues.has_met_null || self.text.contains("null");
        readings.extend(
            [int(0, PLAIN_CONSTANT), int(1, PLAIN_CONSTANT + 2)].into_iter().chain(minds_null.then(|| null(0))),
        );
        let is_new = |constant: &Reading| constant.ty.is_primitive() && !matches!(&*constant.spelling, "0" | "1");
        readings.extend(self.constants().iter().filter(|it| is_new(it)).cloned());

        let is_value = |ty: &Type| *ty == Type::STRING || self.program.unboxed(ty).is_some();
        let mut pairs = Vec::new();
        for (i, a) in readings[..variables].iter().enumerate() {
            for (j, b) in readings.iter().enumerate().skip(i + 1) {
                let comparable = match (a.ty.primitive(), b.ty.primitive()) {
                    (Some(x), Some(y)) => is_number(x) && is_number(y) || x == Primitive::Char && y == Primitive::Char,
                    (None, None) => b.ty == Type::Null || a.ty == b.ty && !is_value(&a.ty),
                    _ => false,
                };
                // Comparing two variables is a bolder guess than comparing one with a constant.
                let guess = a.cost + b.cost + if j < variables { TWO_VARIABLES } else { 0 };
                let cost = if self.compares(&a.spelling, &b.spelling) { guess / 4 } else { guess };
                pairs.extend(comparable.then_some((i, j, cost, a.ty.is_primitive())));
            }
        }
        let flags = readings.iter().enumerate().filter(|(_, it)| it.ty == Type::BOOLEAN);
        let flags: Vec<(usize, Cost)> = flags.map(|(leaf, reading)| (leaf, reading.cost)).collect();
        let leaves = readings.into_iter().map(|reading| reading.leaf).collect();
        Hole::primitive(Primitive::Boolean, leaves, move || {
            use BinaryOp::{Eq, Ge, Gt, Le, Lt, Ne};
            let tested = flags
                .iter()
                .flat_map(|&(leaf, cost)| [Term::Leaf(leaf), Term::Not(leaf)].map(|term| Candidate { term, cost }));
            let compared = pairs.iter().flat_map(|&(a, b, cost, is_ordered)| {
                let ops: &[BinaryOp] = if is_ordered { &[Eq, Ne, Lt, Gt, Le, Ge] } else { &[Eq, Ne] };
                ops.iter().map(move |&op| Candidate { term: Term::Binary(op, a, b), cost })
            });
            tested.chain(compared).collect()
        })
    }

    /// Whether the site's method compares these two already. A missing condition tends to be like those that are there.
    fn compares(&self, a: &str, b: &str) -> bool {
        self.habits.comparisons.iter().any(|&pair| pair == [a, b] || pair == [b, a])
    }

    fn primitives(&self, scope: &Scope, ty: Primitive) -> Vec<Reading> {
        let boolean = |value: bool| {
            Reading::new(value.to_string(), Type::BOOLEAN, PLAIN_CONSTANT, Access::Constant(Value::Int(value.into())))
        };
        let plain = [
            int(0, PLAIN_CONSTANT),
            int(1, PLAIN_CONSTANT),
            int(-1, 2 * PLAIN_CONSTANT),
            int(2, METHODS_CONSTANT),
            boolean(false),
            boolean(true),
        ];
        let widens = |from: Primitive| {
            from == ty || is_number(from) && self.program.is_assignable(&Type::Primitive(from), &Type::Primitive(ty))
        };
        let all = scope.readings.iter().chain(&plain).chain(self.constants());
        all.filter(|reading| reading.ty.primitive().is_some_and(widens)).cloned().collect()
    }

    fn references(&self, scope: &Scope, ty: &Type) -> Vec<Reading> {
        let program = self.program;
        let fits = |reading: &Reading| !reading.ty.is_primitive() && program.is_assignable(&reading.ty, ty);
        let mut readings = Vec::new();
        readings
            .extend([Reading::new("\"\"".into(), Type::STRING, METHODS_CONSTANT, Access::Text("".into())), null(NULL)]);
        if let Some((class, name)) = ty.class().zip(self.place.type_source(ty)) {
            readings.extend(program.enum_constants(class).into_iter().take(MOST_LEAVES / 2).map(|id| {
                let constant = format!("{name}.{}", program.field(id).name);
                Reading::new(constant.clone(), ty.clone(), PLAIN_CONSTANT, Access::Operand(constant.into()))
            }));
        }
        scope.readings.iter().chain(self.constants()).chain(&readings).filter(|it| fits(it)).cloned().collect()
    }

    /// The literals of the site's own method, nearest first, and then the numbers in the comment above it.
    pub(super) fn constants(&self) -> &[Reading] {
        self.constants.get_or_init(|| self.read_constants())
    }

    /// The calls and elements of this type that the method has elsewhere, and that could stand here. Nearest first.
    pub fn lookups(&self, scope: &Scope, ty: &Type) -> Vec<&str> {
        let fits = |it: &&&Expr| it.ty == *ty && self.is_one_line(it.span) && self.can_repeat(it, scope);
        let mut lookups = Vec::from_iter(self.habits.lookups.iter().filter(fits));
        lookups.sort_by_key(|lookup| lookup.span.start.abs_diff(self.span.start));
        let mut seen = std::collections::BTreeSet::from_iter(scope.readings.iter().map(|reading| &*reading.spelling));
        lookups.into_iter().map(|it| self.source(it.span)).filter(|text| seen.insert(text)).take(MOST_LOOKUPS).collect()
    }

    fn read_constants(&self) -> Vec<Reading> {
        let mut literals = self.habits.literals.clone();
        literals.sort_by_key(|literal| literal.span.start.abs_diff(self.span.start));
        let mut seen = std::collections::BTreeSet::new();
        literals.retain(|literal| seen.insert(self.source(literal.span)));
        let reading = |literal: &Expr| {
            let access = match literal.constant.as_ref()? {
                Constant::Int(n) => Access::Constant(Value::Int(*n)),
                Constant::Long(n) => Access::Constant(Value::Long(*n)),
                Constant::Float(n) => Access::Constant(Value::Float(*n)),
                Constant::Double(n) => Access::Constant(Value::Double(*n)),
                Constant::String(units) => Access::Text(String::from_utf16(units).ok()?.into()),
            };
            Some(Reading::new(self.source(literal.span).into(), literal.ty.clone(), METHODS_CONSTANT, access))
        };
        let documented =
            self.documented_numbers().filter(|number| seen.insert(number)).filter_map(|it| it.parse().ok());
        let documented =
            documented.filter(|&number| number > 2).take(MOST_DOCUMENTED).map(|it| int(it, METHODS_CONSTANT));
        literals.into_iter().filter_map(reading).take(MOST_CONSTANTS).chain(documented).collect()
    }

    fn documented_numbers(&self) -> impl Iterator<Item = &str> {
        let start = if let Code::Method { body, .. } = &self.body.code { body.span.start } else { 0 };
        let is_comment = |line: &&str| ["/*", "*", "//"].iter().any(|mark| line.trim_start().starts_with(mark));
        let above = self.text[..start as usize].lines().rev().skip(1);
        let lines = above.skip_while(|line| line.trim_start().starts_with('@')).take_while(is_comment);
        let words = lines.filter(|line| !line.contains('@')).flat_map(|line| line.split([' ', '(', ')', ';', ':']));
        words
            .map(|word| word.trim_end_matches(['.', ',']))
            .filter(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
    }
}

fn each_leaf(costs: &[Cost]) -> Vec<Candidate> {
    costs.iter().enumerate().map(|(leaf, &cost)| Candidate { term: Term::Leaf(leaf), cost }).collect()
}

/// `char` is left out: mixing it with numbers is rarely what was meant.
fn is_number(ty: Primitive) -> bool {
    !matches!(ty, Primitive::Boolean | Primitive::Char)
}

pub(super) fn int(n: i32, cost: Cost) -> Reading {
    Reading::new(n.to_string(), Type::INT, cost, Access::Constant(Value::Int(n)))
}

fn number(spelling: String, cost: Cost) -> Option<Reading> {
    match spelling.parse() {
        Ok(whole) => Some(int(whole, cost)),
        Err(_) => {
            let value = Value::Double(spelling.parse().ok()?);
            Some(Reading::new(spelling, Type::Primitive(Primitive::Double), cost, Access::Constant(value)))
        }
    }
}

/// What the search for a least or a greatest value starts from.
fn extremes(ty: Option<Primitive>) -> Vec<Reading> {
    let values = match ty {
        Some(Primitive::Double) => {
            [("Double.MAX_VALUE", Value::Double(f64::MAX)), ("-Double.MAX_VALUE", Value::Double(f64::MIN))]
        }
        _ => [("Integer.MAX_VALUE", Value::Int(i32::MAX)), ("Integer.MIN_VALUE", Value::Int(i32::MIN))],
    };
    let ty = if ty == Some(Primitive::Double) { Type::Primitive(Primitive::Double) } else { Type::INT };
    values
        .into_iter()
        .map(|(name, value)| Reading::new(name.into(), ty.clone(), EXTREME, Access::Constant(value)))
        .collect()
}

fn null(cost: Cost) -> Reading {
    Reading::new("null".into(), Type::Null, cost, Access::Constant(Value::Ref(Ref::NULL)))
}

fn cheapest(mut readings: Vec<Reading>) -> (Vec<Leaf>, Vec<Cost>) {
    readings.sort_by_key(|reading| reading.cost);
    let mut seen = std::collections::BTreeSet::new();
    readings.retain(|reading| seen.insert(reading.spelling.clone()));
    // A constant is no operand of the hole, and costs next to nothing.
    let mut variables = 0;
    readings.retain(|reading| {
        variables += usize::from(!matches!(reading.leaf.access, Access::Constant(_)));
        variables <= MOST_LEAVES
    });
    readings.into_iter().map(|reading| (reading.leaf, reading.cost)).unzip()
}
