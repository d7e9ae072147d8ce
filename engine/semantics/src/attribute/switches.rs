//! Switch statements and expressions (JLS 14.11 and 15.28).

use std::sync::Arc;

use darn_syntax::ast::{self, CaseBody, CaseLabel};
use darn_text::Span;
use rustc_hash::FxHashSet;

use super::completion::{self, case_statements, completes_normally};
use super::poly::Pending;
use super::{Attributor, Target};
use crate::names::closest;
use crate::tree::{Case, Expr, ExprKind, Label, LabelKind, LocalId, StmtKind, Switch};
use crate::{ClassId, ClassKind, Constant, FieldId, Flags, Primitive, Type};

pub(super) struct PendingSwitch<'a> {
    /// Each `yield` in it holds a placeholder.
    pub switch: Switch,
    pub results: Vec<Pending<'a>>,
}

/// What no two labels of a switch may share.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Int(i32),
    String(Arc<[u16]>),
    Enum(FieldId),
    Null,
    /// `default`, or a pattern that matches everything.
    Rest,
}

pub(super) fn with_results(mut switch: Switch, results: Vec<Expr>, ty: Type) -> Expr {
    completion::fill(switch.cases.iter_mut().flat_map(|case| &mut case.body), results);
    let span = switch.span;
    Expr::new(ExprKind::Switch(Box::new(switch)), ty, span)
}

/// Whether the statements of the case at `index` can be reached without passing its labels, or it has none of its own.
fn falls_through(cases: &[ast::Case], index: usize) -> bool {
    let is_open =
        |case: &ast::Case| matches!(&case.body, CaseBody::Statements(it) if it.iter().all(completes_normally));
    let has_statements = |case: &ast::Case| !case_statements(case).is_empty();
    let (before, from_here) = cases.split_at(index);
    from_here.iter().any(has_statements) && (before.last().is_some_and(is_open) || !has_statements(&cases[index]))
}

impl<'a> Attributor<'a> {
    pub(super) fn switch_expression(&mut self, written: &'a ast::Switch) -> Pending<'a> {
        match self.switch(written, Target::SwitchExpression(Vec::new())) {
            (switch, Some(Target::SwitchExpression(results))) if !results.is_empty() => {
                Pending::Switch(Box::new(PendingSwitch { switch, results }))
            }
            _ => {
                self.error(
                    Span::new(written.span.start, written.selector.span.end),
                    "This switch expression never gives a value.",
                );
                Pending::error(written.span)
            }
        }
    }

    pub(super) fn switch(&mut self, switch: &'a ast::Switch, target: Target<'a>) -> (Switch, Option<Target<'a>>) {
        let mut selector = self.value(&switch.selector);
        if selector.ty.primitive().is_some_and(|it| it == Primitive::Boolean || it > Primitive::Int) {
            let message = format!(
                "A switch cannot choose by {}. Use an `int`, a `char`, a `String`, an enum, or `if`.",
                self.a(&selector.ty)
            );
            selector = self.error(selector.span, message);
        }
        let mut seen = FxHashSet::default();
        let (target, cases, finished) = self.targeted(target, |this| {
            this.scoped(|this| {
                (0..switch.cases.len()).map(|index| this.case(&switch.cases, index, &selector.ty, &mut seen)).collect()
            })
        });
        let cases: Vec<Case> = cases;
        // A switch that has lost a label must not run, though the mistake may have been reported elsewhere.
        if cases.iter().zip(&switch.cases).any(|(case, written)| case.labels.len() < written.labels.len()) {
            selector = Expr::error(selector.span);
        }
        (Switch { target, selector, cases, span: switch.span }, finished)
    }

    fn case(&mut self, cases: &'a [ast::Case], index: usize, selector: &Type, seen: &mut FxHashSet<Key>) -> Case {
        let case = &cases[index];
        let before = self.scope.clone();
        let mut bindings = Vec::new();
        let labels: Vec<Label> =
            case.labels.iter().filter_map(|label| self.label(label, selector, &mut bindings)).collect();
        self.check_labels(case, &labels, !bindings.is_empty(), seen);
        let guard = case.guard.as_ref().map(|guard| {
            let (guard, tested) = self.condition(guard);
            self.introduce(&tested.when_true);
            if guard.constant == Some(Constant::Int(0)) {
                self.error(guard.span, "This guard is always false.")
            } else {
                guard
            }
        });
        if !bindings.is_empty() && falls_through(cases, index) {
            self.error(case.label_span, "Cases run into each other here, so this pattern's variables might have no values. End each case with `break`.");
        }
        let mut body = self.statements(case_statements(case));
        let is_rule = matches!(case.body, CaseBody::Rule(_));
        // The block's variables and classes outlive the case; those of its patterns do not.
        self.scope = before;
        for statement in &mut body {
            match &statement.kind {
                StmtKind::Locals(declarators) => declarators.iter().for_each(|it| self.bring_into_scope(it.local)),
                StmtKind::Yield { .. } => statement.implicit = is_rule,
                _ => {}
            }
        }
        Case { labels, guard, is_rule, body, span: case.span }
    }

    fn check_labels(&mut self, case: &ast::Case, labels: &[Label], has_bindings: bool, seen: &mut FxHashSet<Key>) {
        for label in labels {
            let key = match &label.kind {
                LabelKind::Constant(Constant::Int(value)) => Key::Int(*value),
                LabelKind::Constant(Constant::String(text)) => Key::String(text.clone()),
                LabelKind::EnumConstant(field) => Key::Enum(*field),
                LabelKind::Null => Key::Null,
                LabelKind::Default => Key::Rest,
                LabelKind::Pattern(pattern)
                    if pattern.is_unconditional && case.guard.is_none() && !pattern.ty.is_erroneous() =>
                {
                    Key::Rest
                }
                _ => continue,
            };
            let message = if key == Key::Rest {
                "This switch already has a case for everything else."
            } else {
                "This switch already has this case."
            };
            if !seen.insert(key) {
                self.error(label.span, message);
            }
        }
        let is_pattern = |label: &CaseLabel| matches!(label, CaseLabel::Pattern(_));
        let stands_alone =
            |label: &Label| matches!(label.kind, LabelKind::Null | LabelKind::Default | LabelKind::Pattern(_));
        let is_well_formed = match labels {
            [] | [_] | [Label { kind: LabelKind::Null, .. }, Label { kind: LabelKind::Default, .. }] => true,
            _ if case.labels.iter().all(is_pattern) => !has_bindings,
            _ => !labels.iter().any(stands_alone),
        };
        if !is_well_formed {
            self.error(case.label_span, "These labels cannot share a case. Give each its own.");
        } else if let Some(guard) = case.guard.as_ref().filter(|_| !case.labels.iter().any(is_pattern)) {
            self.error(guard.span, "Only a case with a pattern can have a `when` guard.");
        }
    }

    fn label(&mut self, label: &'a CaseLabel, selector: &Type, bindings: &mut Vec<LocalId>) -> Option<Label> {
        let (kind, span) = match label {
            CaseLabel::Default(span) => (LabelKind::Default, *span),
            CaseLabel::Expr(expr) => (self.constant_label(expr, selector)?, expr.span),
            CaseLabel::Pattern(pattern) => {
                let is_primitive = selector.is_primitive();
                if is_primitive {
                    self.error(
                        pattern.span,
                        format!("A pattern matches objects, but this switch chooses by {}.", self.a(selector)),
                    );
                }
                (
                    LabelKind::Pattern(self.pattern(
                        pattern,
                        if is_primitive { &Type::Error } else { selector },
                        bindings,
                    )),
                    pattern.span,
                )
            }
        };
        Some(Label { kind, span })
    }

    fn constant_label(&mut self, expr: &'a ast::Expr, selector: &Type) -> Option<LabelKind> {
        let program = self.program;
        let erased = program.erasure(selector);
        let of_enum = erased.class().filter(|&class| program.class(class).kind == ClassKind::Enum);
        match (&expr.kind, of_enum) {
            (ast::ExprKind::Name(name), Some(class)) => return self.enum_label(class, name),
            (ast::ExprKind::Name(_), None) if erased == Type::Error => return None,
            _ => {}
        }
        let value = self.value(expr);
        let primitive = program.as_primitive(selector).filter(|it| (Primitive::Byte..=Primitive::Int).contains(it));
        let kind = match (&value.kind, &value.constant) {
            _ if value.ty == Type::Error || erased == Type::Error => return None,
            (ExprKind::Null, _) => LabelKind::Null,
            (ExprKind::Field(access), _)
                if program.field(access.field).flags.contains(Flags::ENUM)
                    && matches!(expr.kind, ast::ExprKind::Field { .. }) =>
            {
                LabelKind::EnumConstant(access.field)
            }
            (_, Some(constant)) if primitive.is_some() || erased == Type::STRING => {
                LabelKind::Constant(constant.clone())
            }
            (_, Some(_)) => {
                self.error(
                    expr.span,
                    format!("This switch chooses by {}, so a case cannot be {}.", self.a(selector), self.a(&value.ty)),
                );
                return None;
            }
            _ => {
                self.error(
                    expr.span,
                    "A case needs a constant: a literal, a `final` variable that holds one, or an enum's constant.",
                );
                return None;
            }
        };
        (self.complete(Pending::Done(value), &erased).ty != Type::Error).then_some(kind)
    }

    fn enum_label(&mut self, class: ClassId, name: &ast::Ident) -> Option<LabelKind> {
        let program = self.program;
        let found =
            program.field_named(class, &name.name).filter(|&field| program.field(field).flags.contains(Flags::ENUM));
        if found.is_none() {
            let similar =
                closest(&name.name, program.enum_constants(class).into_iter().map(|it| &program.field(it).name));
            self.findings.misspelt(
                name.span,
                format!("`{}` has no constant named `{}`.", program.class_name(class), name.name),
                similar,
            );
        }
        found.map(LabelKind::EnumConstant)
    }
}
