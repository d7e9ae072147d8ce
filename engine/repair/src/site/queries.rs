//! The leaves that only Java can evaluate: calls without effects, and elements at computed indexes.

use darn_semantics::tree::{BinaryOp, Expr, ExprKind};
use darn_semantics::{Primitive, Type};

use super::scope::Reading;
use super::{Member, Role, Scope, Site, Variable};
use crate::sketch::{Access, Cost, Precedence, Template};

const MOST_SUBJECTS: usize = 10;
const MOST_INDEXES: usize = 3;
const MOST_CALLS_OF_A_METHOD: usize = 6;
const MOST_CALLS_ON_A_SUBJECT: usize = 12;

/// One that the method has elsewhere.
const REPEATED: Cost = 8;
const CALL: Cost = 14;
const ELEMENT: Cost = 16;
const NEIGHBOUR: Cost = 8;
const FUNCTION: Cost = 22;

const OF_A_CHARACTER: [&str; 6] =
    ["isDigit", "isLetter", "isWhitespace", "isUpperCase", "isLowerCase", "isLetterOrDigit"];

/// An expression, as text.
#[derive(Clone)]
struct Query {
    text: String,
    ty: Type,
    cost: Cost,
}

impl Site<'_> {
    /// Each is of a primitive type. What gives an object is tested for null.
    pub(super) fn queries(&self, scope: &Scope) -> Vec<Reading> {
        let own =
            self.habits.lookups.iter().filter(|lookup| self.is_one_line(lookup.span) && self.can_repeat(lookup, scope));
        let mut queries = Vec::from_iter(own.map(|it| Query {
            text: self.source(it.span).into(),
            ty: it.ty.clone(),
            cost: REPEATED,
        }));
        let values = Vec::from_iter(
            scope.variables.iter().take(MOST_SUBJECTS).map(Query::from).chain(queries.iter().take(4).cloned()),
        );
        queries.extend(self.earlier_cells(scope));
        let literals =
            self.constants().iter().filter(|it| it.ty == Type::STRING || it.ty.primitive() == Some(Primitive::Char));
        let literals = literals.map(|Reading { spelling, ty, cost, .. }| Query {
            text: spelling.clone(),
            ty: ty.clone(),
            cost: cost / 2,
        });
        let arguments = Vec::from_iter(values.iter().cloned().chain(literals));
        let indexes = indexes(scope);
        for subject in &values {
            queries.extend(elements(subject, &indexes));
            queries.extend(functions(subject));
            if self.program.as_primitive(&subject.ty).is_none() && subject.ty.component().is_none() {
                let methods = self.methods(&subject.ty).into_iter().filter(|method| !method.is_static);
                queries.extend(self.calls(Some(subject), methods, &arguments, &indexes));
            }
        }
        let own = self.methods(&self.program.class_type(self.place.class())).into_iter();
        let callable = own.filter(|it| it.is_users && !self.is_in(it.id) && (it.is_static || self.place.has_this()));
        queries.extend(self.calls(None, callable, &arguments, &indexes));
        queries.into_iter().filter_map(|query| self.reading(query)).chain(self.type_tests(scope)).collect()
    }

    /// A statement that fills a cell of a table is likely to need the cells before it.
    fn earlier_cells(&self, scope: &Scope) -> Vec<Query> {
        let target = self.nodes.iter().find(|node| node.role == Role::Target && self.can_repeat(node.expr, scope));
        let Some(Expr { kind: ExprKind::Index { array, index }, ty, .. }) = target.map(|node| node.expr) else {
            return Vec::new();
        };
        let (row, i) = (self.source(array.span), self.source(index.span));
        let texts = match &array.kind {
            _ if !matches!(index.kind, ExprKind::Local(_)) => Vec::new(),
            ExprKind::Index { array: table, index: outer } if matches!(outer.kind, ExprKind::Local(_)) => {
                let above = format!("{}[{} - 1]", self.source(table.span), self.source(outer.span));
                vec![format!("{above}[{i}]"), format!("{row}[{i} - 1]"), format!("{above}[{i} - 1]")]
            }
            _ => vec![format!("{row}[{i} - 1]"), format!("{row}[{i} - 2]")],
        };
        texts.into_iter().map(|text| Query { text, ty: ty.clone(), cost: 0 }).collect()
    }

    /// For each cast of an object in the statement.
    fn type_tests(&self, scope: &Scope) -> impl Iterator<Item = Reading> {
        self.nodes.iter().filter_map(|node| {
            let ExprKind::Cast(operand) = &node.expr.kind else { return None };
            let is_testable =
                node.expr.ty.is_reference() && operand.ty.is_reference() && self.can_repeat(operand, scope);
            let class = self.place.type_source(&self.program.erasure(&node.expr.ty)).filter(|_| is_testable)?;
            let text = format!("{} instanceof {class}", self.source(operand.span));
            let mut reading = Reading::new(text.clone(), Type::BOOLEAN, CALL, Access::Query(text.into()));
            reading.leaf.precedence = Precedence::left_of(BinaryOp::Lt);
            Some(reading)
        })
    }

    fn reading(&self, Query { text, ty, cost }: Query) -> Option<Reading> {
        let cost = cost + if self.mentions(&text) { 0 } else { super::grammar::UNRELATED };
        Some(match self.program.as_primitive(&ty) {
            Some(primitive) => {
                let access = Access::Query(format!("({}) {text}", primitive.keyword()).into());
                Reading::new(text, Type::Primitive(primitive), cost, access)
            }
            None if ty.is_reference() => null_test(&text, cost + NEIGHBOUR, Access::Query),
            None => return None,
        })
    }

    fn calls(
        &self,
        receiver: Option<&Query>,
        methods: impl Iterator<Item = Member>,
        values: &[Query],
        indexes: &[Query],
    ) -> Vec<Query> {
        let is_plain = |method: &Member| {
            let gives_a_value = self.program.as_primitive(&method.result).is_some();
            let may_give_null = method.is_users && method.parameters.is_empty();
            let is_generic = !self.program.method(method.id).type_parameters.is_empty();
            method.parameters.len() <= 2 && (gives_a_value || may_give_null) && !is_generic
        };
        let (prefix, base) = receiver.map_or((String::new(), 0), |it| (format!("{}.", it.text), it.cost));
        let mut calls = Vec::new();
        for method in methods.filter(is_plain).filter(|method| self.is_observer(method.id)) {
            let takes_an_index = matches!(&*method.name, "charAt" | "get") && method.parameters == [Type::INT];
            let fits = |value: &Query, parameter: &Type| match *parameter == Type::OBJECT {
                // `equals` and `contains` take any object, and make sense for few.
                true => receiver.is_some_and(|it| {
                    let is_like = |ty: &Type| self.program.is_assignable(&value.ty, ty) && *ty != Type::OBJECT;
                    if method.name == "equals" {
                        is_like(&it.ty)
                    } else {
                        it.ty.arguments().first().is_some_and(is_like)
                    }
                }),
                false => {
                    value.ty == *parameter
                        || !value.ty.is_primitive() && self.program.is_assignable(&value.ty, parameter)
                }
            };
            let lists = method.parameters.iter().fold(vec![Vec::new()], |lists: Vec<Vec<&Query>>, parameter| {
                let usable = if takes_an_index { indexes } else { values };
                let fitting =
                    usable.iter().filter(|it| fits(it, parameter) && receiver.is_none_or(|own| own.text != it.text));
                let longer = lists.iter().flat_map(|list| {
                    let unused = fitting.clone().filter(|value| list.iter().all(|it| it.text != value.text));
                    unused.map(|value| [list, &[value][..]].concat())
                });
                longer.take(MOST_CALLS_OF_A_METHOD).collect()
            });
            calls.extend(lists.into_iter().map(|list| Query {
                text: format!(
                    "{prefix}{}({})",
                    method.name,
                    Vec::from_iter(list.iter().map(|it| &*it.text)).join(", ")
                ),
                ty: method.result.clone(),
                cost: base + CALL + self.unfamiliarity(&method) / 2 + list.iter().map(|it| it.cost + 2).sum::<Cost>(),
            }));
        }
        calls.sort_by_key(|call| call.cost);
        calls.truncate(MOST_CALLS_ON_A_SUBJECT);
        calls
    }
}

impl From<&Variable> for Query {
    fn from(Variable { name, ty, cost, .. }: &Variable) -> Self {
        Self { text: name.clone(), ty: ty.clone(), cost: *cost }
    }
}

pub(super) fn null_test(subject: &str, cost: Cost, access: fn(Template) -> Access<Template>) -> Reading {
    let text = format!("{subject} == null");
    let mut reading = Reading::new(text.clone(), Type::BOOLEAN, cost, access(text.into()));
    reading.leaf.precedence = Precedence::left_of(BinaryOp::Eq);
    reading
}

/// The nearest counters, and then their neighbours.
fn indexes(scope: &Scope) -> Vec<Query> {
    let counters = || scope.variables.iter().filter(|it| it.ty == Type::INT && !it.is_field).take(MOST_INDEXES);
    let shifted = |shift: &'static str, surcharge| {
        counters().map(move |it| Query {
            text: format!("{}{shift}", it.name),
            ty: Type::INT,
            cost: it.cost + surcharge,
        })
    };
    shifted("", 0).chain(shifted(" - 1", NEIGHBOUR)).chain(shifted(" + 1", NEIGHBOUR)).collect()
}

fn elements(array: &Query, indexes: &[Query]) -> Vec<Query> {
    let Some(ty) = array.ty.component() else { return Vec::new() };
    let at =
        |index: &str, cost| Query { text: format!("{}[{index}]", array.text), ty: ty.clone(), cost: array.cost + cost };
    let last = format!("{}.length - 1", array.text);
    let mirrored = indexes.first().map(|index| at(&format!("{last} - {}", index.text), ELEMENT + 2 * NEIGHBOUR));
    let own = indexes.iter().map(|index| at(&index.text, ELEMENT + index.cost));
    let all = own.chain([at(&last, ELEMENT + NEIGHBOUR)]).chain(mirrored);
    match ty.component() {
        None => all.collect(),
        Some(_) => all.flat_map(|row| elements(&Query { cost: row.cost - ELEMENT / 2, ..row }, indexes)).collect(),
    }
}

fn functions(Query { text, ty, cost }: &Query) -> Vec<Query> {
    let call = |name: String, ty: Type, surcharge| Query {
        text: format!("{name}({text})"),
        ty,
        cost: cost + FUNCTION + surcharge,
    };
    let root = |surcharge| call("Math.sqrt".into(), Type::Primitive(Primitive::Double), surcharge);
    match ty.primitive() {
        Some(Primitive::Char) => OF_A_CHARACTER.map(|name| call(format!("Character.{name}"), Type::BOOLEAN, 0)).into(),
        Some(Primitive::Double | Primitive::Float) => {
            let tests = ["Double.isNaN", "Double.isInfinite"].map(|name| call(name.into(), Type::BOOLEAN, 0));
            tests.into_iter().chain([root(FUNCTION / 2)]).collect()
        }
        Some(Primitive::Int | Primitive::Long) => vec![root(FUNCTION)],
        _ => Vec::new(),
    }
}
