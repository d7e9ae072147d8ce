//! Finds the variables that a method uses as indices, for a diagram to mark on their arrays and lists.

use std::collections::BTreeSet;

use darn_protocol::{Marker, Object, ObjectKind};
use darn_text::Span;
use darn_vm::Value;

use crate::code::Code;
use crate::values::Named;
use crate::variables::Site;

const INDEXED_BY_CALL: [&str; 3] = ["get", "set", "remove"];

/// `values` are the call's variables, and the fields that it can name.
pub fn mark(objects: &mut [Object], code: &Code, site: &Site, values: &[Named]) {
    let whole = site.method.statements.iter().copied().reduce(Span::to).unwrap_or_default();
    let text = code.text(site.method.file, whole);
    let tokens = Vec::from_iter(darn_syntax::token_spans(text).into_iter().map(|span| &text[span.range()]));
    let value = |name: &str| values.iter().find(|value| value.name.rsplit('.').next() == Some(name));
    let number = |name: &str| match value(name).filter(|it| it.sort == b'I')?.value {
        Value::Int(number) => Some(number),
        _ => None,
    };
    for (array, indices) in uses(&tokens) {
        let mut id = value(array).and_then(Named::reference).map(|it| it.number());
        // Each index of `grid[row][column]` leads to the array of the next.
        for index in indices {
            let Some(object) = objects.iter_mut().find(|it| Some(it.id) == id && it.kind == ObjectKind::Sequence)
            else {
                break;
            };
            for name in with_bounds(&tokens, index) {
                let marker = number(name).map(|index| Marker { name: name.into(), index });
                object.markers.extend(marker.filter(|marker| !object.markers.contains(marker)));
            }
            id = number(index).and_then(|at| object.parts.get(usize::try_from(at).ok()?)?.object);
        }
    }
}

/// Each name that is indexed, with the first word of each of its indices.
fn uses<'t>(tokens: &[&'t str]) -> BTreeSet<(&'t str, Vec<&'t str>)> {
    let indices = |mut rest: &[&'t str]| {
        let mut indices = Vec::new();
        while let ["[", index, after @ ..] | [".", _, "(", index, after @ ..] = rest {
            if rest[0] == "." && !INDEXED_BY_CALL.contains(&rest[1]) {
                break;
            }
            indices.push(*index);
            rest = if let ["]" | ")", more @ ..] = after { more } else { &[] };
        }
        indices
    };
    (0..tokens.len()).map(|at| (tokens[at], indices(&tokens[at + 1..]))).filter(|it| !it.1.is_empty()).collect()
}

/// An index, and what it is computed from, as `middle` is from `low` and `high`.
fn with_bounds<'t>(tokens: &[&'t str], index: &'t str) -> Vec<&'t str> {
    let assignments = (0..tokens.len()).filter(|&at| tokens[at..].starts_with(&[index, "="]));
    let sides = assignments.map(|at| tokens[at + 2..].split(|it| matches!(*it, ";" | ",")).next().unwrap_or_default());
    let halving = sides.filter(|side| side.contains(&"/") || side.contains(&">"));
    [index].into_iter().chain(halving.flatten().copied()).collect()
}
