//! Whether a switch's labels cover its selector's type (JLS 14.11.1.1).
//!
//! The labels are the rows of a table, whose columns are the values still to be matched. The first column is split by
//! record component or by permitted subclass until every row has matched or failed.

use std::cell::Cell;

use darn_semantics::tree::{LabelKind, Pattern, PatternKind, Switch};
use darn_semantics::{ClassId, FieldId, Flags, Program, Type};

use super::switches::{Selector, includes, is_unguarded};

/// The search is exponential at worst. Past this many steps the switch is accepted, and checks itself when it runs.
const MAX_STEPS: u32 = 20_000;
/// Bounds the recursion likewise.
const MAX_DEPTH: u32 = 200;

/// `None` matches anything. The first column is last.
type Row<'a> = Vec<Option<&'a Pattern>>;

/// `None` if the switch is exhaustive; otherwise those of the missing cases that have a name.
pub(super) fn missing(program: &Program, switch: &Switch) -> Option<Vec<String>> {
    let (mut rows, mut constants) = (Vec::new(), Vec::new());
    for label in switch.cases.iter().filter(|case| is_unguarded(case)).flat_map(|case| &case.labels) {
        match &label.kind {
            LabelKind::Pattern(pattern) => rows.push(vec![Some(pattern)]),
            LabelKind::EnumConstant(constant) => constants.push(*constant),
            _ => {}
        }
    }
    let table = Table { program, constants, steps: Cell::new(0) };
    let ty = &switch.selector.ty;
    (!table.covers(ty, &[], &rows, 0)).then(|| table.names_of_missing(ty, &rows))
}

struct Table<'a> {
    program: &'a Program,
    constants: Vec<FieldId>,
    steps: Cell<u32>,
}

impl Table<'_> {
    fn covers_all(&self, columns: &[Type], rows: &[Row], depth: u32) -> bool {
        match columns.split_last() {
            Some((first, rest)) if !rows.is_empty() => self.covers(first, rest, rows, depth + 1),
            _ => !rows.is_empty(),
        }
    }

    /// Whether the rows match every `ty` followed by any values of the other columns. The selector itself has
    /// depth 0.
    fn covers(&self, ty: &Type, rest: &[Type], rows: &[Row], depth: u32) -> bool {
        self.steps.set(self.steps.get() + 1);
        if self.steps.get() > MAX_STEPS || depth > MAX_DEPTH {
            return true;
        }
        let is_total = |row: &Row| {
            first(row).is_none_or(|pattern| {
                matches!(pattern.kind, PatternKind::Type(_)) && includes(self.program, &pattern.ty, ty)
            })
        };
        let total: Vec<Row> = rows.iter().filter(|row| is_total(row)).map(|row| row[..rest.len()].to_vec()).collect();
        if self.covers_all(rest, &total, depth) {
            return true;
        }
        match self.program.skip_variables(ty) {
            _ if total.len() == rows.len() && self.constants.is_empty() => false,
            Type::Intersection(parts) => parts.iter().any(|part| self.covers(part, rest, rows, depth)),
            ref ty @ Type::Class(class, _) => match Selector::of(self.program, ty) {
                Selector::Enum(class) => depth == 0 && self.missing_constants(class).next().is_none(),
                _ if let Some(subclasses) = self.subclasses(ty) => {
                    subclasses.iter().all(|subclass| self.covers(subclass, rest, rows, depth))
                }
                _ => self.covers_components(class, rest, rows, total, depth),
            },
            _ => false,
        }
    }

    fn covers_components(&self, record: ClassId, rest: &[Type], rows: &[Row], total: Vec<Row>, depth: u32) -> bool {
        let mut columns = rest.to_vec();
        let mut expanded: Vec<Row> = Vec::new();
        for row in rows {
            if let Some(Pattern { kind: PatternKind::Record(components), ty, .. }) = first(row)
                && ty.class() == Some(record)
            {
                columns.splice(rest.len().., components.iter().rev().map(|component| component.ty.clone()));
                expanded.push(
                    row[..rest.len()]
                        .iter()
                        .copied()
                        .chain(components.iter().rev().map(|component| Some(&component.pattern)))
                        .collect(),
                );
            }
        }
        if expanded.is_empty() {
            return false;
        }
        expanded.extend(total);
        expanded.iter_mut().for_each(|row| row.resize(columns.len(), None));
        self.covers_all(&columns, &expanded, depth)
    }

    /// The subclasses that a value of this type must belong to, if it is sealed and has no instances of its own.
    fn subclasses(&self, ty: &Type) -> Option<Vec<Type>> {
        let class =
            ty.class().filter(|&class| self.program.class(class).flags.contains(Flags::SEALED | Flags::ABSTRACT))?;
        let permitted = self.program.permitted_subclasses(class).iter().map(|&subclass| Type::raw(subclass));
        Some(permitted.filter(|subclass| self.program.is_castable(ty, subclass)).collect())
    }

    fn missing_constants(&self, class: ClassId) -> impl Iterator<Item = FieldId> {
        self.program.enum_constants(class).into_iter().filter(|constant| !self.constants.contains(constant))
    }

    fn names_of_missing(&self, ty: &Type, rows: &[Row]) -> Vec<String> {
        if let Selector::Enum(class) = Selector::of(self.program, ty) {
            return self
                .missing_constants(class)
                .map(|constant| format!("`{}`", self.program.field(constant).name))
                .collect();
        }
        let subclasses = self.subclasses(&self.program.skip_variables(ty)).unwrap_or_default();
        subclasses
            .iter()
            .filter(|subclass| !self.covers(subclass, &[], rows, 0))
            .map(|subclass| format!("`{}`", self.program.display(subclass)))
            .collect()
    }
}

fn first<'a>(row: &Row<'a>) -> Option<&'a Pattern> {
    row.last().copied().flatten()
}
