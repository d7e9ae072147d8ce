//! Attributes, and inheritance.

use std::rc::Rc;

use super::names::AT_THE_END;
use super::{Place, Value, World, best, remembered};
use crate::expression::{has_decorator, last_name};

/// Bases from outside that add nothing that a project would call.
const EMPTY_BASES: [&str; 5] = ["object", "Generic", "Protocol", "ABC", "NamedTuple"];
const PROPERTIES: [&str; 4] = ["property", "cached_property", "setter", "deleter"];

#[derive(Default)]
pub struct Lineage {
    /// A class and its ancestors, in the order in which Python searches them.
    pub classes: Vec<Place>,
    /// Whether it has an ancestor that we cannot see.
    pub is_open: bool,
}

impl<'w> World<'w> {
    pub fn attribute(&self, owner: Value<'w>, name: &str) -> Value<'w> {
        match owner {
            Value::Module(module) => self.module_attribute(module, name),
            Value::Class(class) => self.inherited(class, 0, name, false),
            Value::Instance(class) => self.inherited(class, 0, name, true),
            Value::Super(class) => self.inherited(class, 1, name, true),
            Value::Function { place, .. } if self.is_made_by_library(place) => {
                Value::Derived(format!("{}.{name}", self.name(place)).into())
            }
            Value::Opaque(path) | Value::Derived(path) => Value::Derived(format!("{path}.{name}").into()),
            Value::Absent(path) => self.absent(format!("{path}.{name}")),
            Value::Function { .. } | Value::Many(_) | Value::Unknown => Value::Unknown,
        }
    }

    /// A decorator from the library may turn a function into an object of its own.
    fn is_made_by_library(&self, place: Place) -> bool {
        let (Some(function), Some(outer)) = (self.function(place), self.outer(place)) else { return false };
        function.decorator_list.iter().any(|decorator| {
            let expression = &decorator.expression;
            match self.value(outer, expression.as_call_expr().map_or(expression, |call| &call.func)) {
                Value::Function { place, .. } | Value::Class(place) => self.is_library(place.file),
                value => matches!(value, Value::Opaque(_) | Value::Derived(_)),
            }
        })
    }

    pub fn lineage(&self, class: Place) -> Rc<Lineage> {
        remembered(&self.lineages, class, || {
            let mut lineage = Lineage { classes: vec![class], is_open: false };
            let (Some(definition), Some(outer)) = (self.class(class), self.outer(class)) else { return lineage.into() };
            for base in definition.bases() {
                let Value::Class(base) = self.value(outer, base) else {
                    lineage.is_open |= !EMPTY_BASES.contains(&last_name(base));
                    continue;
                };
                // An ancestor that bases share comes after all of them.
                let inherited = self.deeper(|| self.lineage(base));
                lineage.classes.retain(|&it| it == class || !inherited.classes.contains(&it));
                lineage.classes.extend(inherited.classes.iter().filter(|&&it| it != class));
                lineage.is_open |= inherited.is_open;
            }
            lineage.into()
        })
    }

    fn inherited(&self, class: Place, skipped: usize, name: &str, on_instance: bool) -> Value<'w> {
        let lineage = self.lineage(class);
        let ancestors = || lineage.classes.iter().copied().skip(skipped);
        let member = ancestors().find_map(|owner| self.bound(owner, name, AT_THE_END));
        if let Some(Value::Function { place, receiver: None }) = member {
            return self.bind(place, class, on_instance);
        }
        let fields = ancestors().flat_map(|owner| {
            self.scope(owner).fields.get(name).into_iter().flatten().map(move |it| self.given_by(owner.file, it))
        });
        let mut candidates = member.into_iter().chain(fields).peekable();
        let exists = candidates.peek().is_some();
        let value = best(candidates);
        let Some(home) = ancestors().find(|owner| self.is_library(owner.file)) else { return value };
        let dotted = format!("{}.{name}", self.full_name(home));
        let is_dynamic =
            |owner| ["__getattr__", "__getattribute__"].iter().any(|it| self.scope(owner).names.contains_key(it));
        let is_own = |owner: Place| {
            let scope = self.scope(owner);
            !self.is_library(owner.file) && (scope.names.contains_key(name) || scope.fields.contains_key(name))
        };
        if value != Value::Unknown || ancestors().any(is_own) {
            value
        } else if exists {
            Value::Opaque(dotted.into())
        } else if lineage.is_open || name.starts_with("__") || ancestors().any(is_dynamic) {
            Value::Derived(dotted.into())
        } else {
            match self.redirects.get(dotted.as_str()).and_then(|successor| successor.rsplit('.').next()) {
                Some(successor) => self.deeper(|| self.inherited(class, skipped, successor, on_instance)),
                None => Value::Absent(dotted.into()),
            }
        }
    }

    fn bind(&self, place: Place, class: Place, on_instance: bool) -> Value<'w> {
        let has = |names| self.function(place).is_some_and(|function| has_decorator(&function.decorator_list, names));
        if has(&PROPERTIES) {
            let getter = self.outer(place).and_then(|owner| self.defined_as(owner, self.name(place)).next());
            return self.result(Value::Function { place: getter.unwrap_or(place), receiver: Some(class) });
        }
        let is_bound =
            has(&["classmethod"]) || (on_instance && !has(&["staticmethod"]) && self.name(place) != "__new__");
        Value::Function { place, receiver: is_bound.then_some(class) }
    }
}
