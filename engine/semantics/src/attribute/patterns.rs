//! Patterns (JLS 14.30), and the conditions that bring their variables into scope (6.3.1).

use darn_syntax::ast::{self, BinaryOp, ExprKind as Written, InstanceTest, TypeKind, UnaryOp};
use darn_text::Span;

use super::Attributor;
use super::poly::{Pending, parenthesized};
use crate::tree::{Component, Expr, ExprKind, Local, LocalId, LocalKind, Pattern, PatternKind};
use crate::{ClassKind, Type};

/// The pattern variables that a condition introduces.
#[derive(Default)]
pub(super) struct Bindings {
    pub when_true: Vec<LocalId>,
    pub when_false: Vec<LocalId>,
}

impl<'a> Attributor<'a> {
    pub(super) fn with_bindings<T>(&mut self, bindings: &[LocalId], attribute: impl FnOnce(&mut Self) -> T) -> T {
        self.scoped(|this| {
            this.introduce(bindings);
            attribute(this)
        })
    }

    pub(super) fn introduce(&mut self, bindings: &[LocalId]) {
        bindings.iter().for_each(|&binding| self.bring_into_scope(binding));
    }

    /// An expression that must be a `boolean`.
    pub(super) fn condition(&mut self, expr: &'a ast::Expr) -> (Expr, Bindings) {
        if matches!(
            expr.without_parentheses().kind,
            Written::Call(_) | Written::Conditional { .. } | Written::Switch(_)
        ) {
            return (self.assigned(expr, &Type::BOOLEAN), Bindings::default());
        }
        let (condition, bindings) = self.test(expr);
        (self.complete(Pending::Done(condition), &Type::BOOLEAN), bindings)
    }

    /// An expression that may introduce pattern variables.
    pub(super) fn test(&mut self, expr: &'a ast::Expr) -> (Expr, Bindings) {
        match &expr.kind {
            Written::Parenthesized(inner) => {
                let (inner, bindings) = self.test(inner);
                (parenthesized(inner, expr.span), bindings)
            }
            Written::Unary { op: UnaryOp::Not, op_span, operand } => {
                let (operand, Bindings { when_true, when_false }) = self.test(operand);
                (
                    self.apply_unary(UnaryOp::Not, *op_span, operand, expr.span),
                    Bindings { when_true: when_false, when_false: when_true },
                )
            }
            Written::Binary { op: BinaryOp::And | BinaryOp::Or, .. } => self.logical_chain(expr),
            Written::InstanceOf { operand, test } => self.instance_of(operand, test, expr.span),
            _ => (self.value(expr), Bindings::default()),
        }
    }

    fn logical_chain(&mut self, mut expr: &'a ast::Expr) -> (Expr, Bindings) {
        let mut links = Vec::new();
        while let Written::Binary { op: op @ (BinaryOp::And | BinaryOp::Or), op_span, left, right } = &expr.kind {
            links.push((*op, *op_span, right, expr.span));
            expr = left;
        }
        let first = self.test(expr);
        links.into_iter().rev().fold(first, |(left, earlier), (op, op_span, right, span)| {
            let is_and = op == BinaryOp::And;
            let split = |Bindings { when_true, when_false }| {
                if is_and { (when_true, when_false) } else { (when_false, when_true) }
            };
            let (mut known, lost) = split(earlier);
            let (right, later) = self.with_bindings(&known, |this| this.test(right));
            let (carried, also_lost) = split(later);
            known.extend(carried);
            self.check_distinct(&lost, &also_lost);
            let (when_true, when_false) = if is_and { (known, Vec::new()) } else { (Vec::new(), known) };
            (self.apply_binary(op, op_span, left, right, span), Bindings { when_true, when_false })
        })
    }

    /// Two operands may not introduce one name on the same outcome (JLS 6.3.1.1 and 6.3.1.2).
    fn check_distinct(&mut self, earlier: &[LocalId], later: &[LocalId]) {
        for binding in later {
            let Local { name, span, .. } = self.locals[binding.index()].clone();
            if earlier.iter().any(|it| self.locals[it.index()].name == name) {
                self.report_redeclared(span, &name);
            }
        }
    }

    fn instance_of(&mut self, operand: &'a ast::Expr, test: &'a InstanceTest, span: Span) -> (Expr, Bindings) {
        let mut operand = self.value(operand);
        if operand.ty.is_primitive() {
            operand =
                self.error(operand.span, format!("`instanceof` tests objects, but this is {}.", self.a(&operand.ty)));
        }
        let mut bindings = Bindings::default();
        let pattern = match test {
            InstanceTest::Pattern(pattern) => {
                self.scoped(|this| this.pattern(pattern, &operand.ty, &mut bindings.when_true))
            }
            InstanceTest::Type(written) => {
                let ty = self.resolver().ty(written);
                self.tested(PatternKind::Type(None), ty, &operand.ty, written.span)
            }
        };
        (
            Expr::new(
                ExprKind::InstanceOf { operand: Box::new(operand), pattern: Box::new(pattern) },
                Type::BOOLEAN,
                span,
            ),
            bindings,
        )
    }

    /// A pattern that is matched against a `subject`. Its variables come into scope, and are added to `bindings`.
    pub(super) fn pattern(
        &mut self,
        pattern: &'a ast::Pattern,
        subject: &Type,
        bindings: &mut Vec<LocalId>,
    ) -> Pattern {
        match &pattern.kind {
            ast::PatternKind::Any => Pattern {
                kind: PatternKind::Type(None),
                ty: subject.clone(),
                is_unconditional: true,
                span: pattern.span,
            },
            ast::PatternKind::Type { modifiers, ty, name } => {
                let is_final = self.variable_modifiers(modifiers, "LOCAL_VARIABLE");
                let ty = if ty.kind == TypeKind::Var {
                    self.program.upward_projection(subject)
                } else {
                    self.resolver().ty(ty)
                };
                let local = (!name.is_unnamed()).then(|| self.declare(name, ty.clone(), LocalKind::Binding, is_final));
                bindings.extend(local);
                self.tested(PatternKind::Type(local), ty, subject, pattern.span)
            }
            ast::PatternKind::Record { ty, components } => {
                self.record_pattern(ty, components, subject, pattern.span, bindings)
            }
        }
    }

    fn record_pattern(
        &mut self,
        written: &ast::Type,
        patterns: &'a [ast::Pattern],
        subject: &Type,
        span: Span,
        bindings: &mut Vec<LocalId>,
    ) -> Pattern {
        let program = self.program;
        let mut ty = self.resolver().ty(written);
        let record = ty.class().filter(|&class| program.class(class).kind == ClassKind::Record);
        let declared = record.map_or(&[][..], |record| program.record_components(record));
        if let Some(record) = record.filter(|_| program.is_raw(&ty)) {
            ty = program.narrowed(subject, record).map_or(ty, |inferred| program.upward_projection(&inferred));
        }
        if record.is_none() && ty != Type::Error {
            ty = self
                .error(
                    written.span,
                    format!("`{}` is not a record, so a pattern cannot take it apart.", program.display(&ty)),
                )
                .ty;
        } else if record.is_some() && declared.len() != patterns.len() {
            let count = super::explain::count(declared.len(), "component");
            ty = self
                .error(span, format!("`{}` has {count}, and the pattern must have one for each.", program.display(&ty)))
                .ty;
        }
        let site = program.capture(&ty);
        let mut components = Vec::new();
        for (index, pattern) in patterns.iter().enumerate() {
            let component = declared.get(index).filter(|_| ty != Type::Error);
            let ty =
                component.map_or(Type::Error, |it| program.upward_projection(&program.field_type(&site, it.field)));
            let pattern = self.pattern(pattern, &ty, bindings);
            components.extend(component.map(|it| Component { accessor: it.accessor, ty, pattern }));
        }
        Pattern { is_unconditional: false, ..self.tested(PatternKind::Record(components), ty, subject, span) }
    }

    /// Checks that a `subject` can be tested for being a `ty` (JLS 14.30.3).
    fn tested(&mut self, kind: PatternKind, ty: Type, subject: &Type, span: Span) -> Pattern {
        let program = self.program;
        let is_comparable = if ty.is_primitive() || subject.is_primitive() {
            program.is_same_type(subject, &ty)
        } else {
            program.is_castable(subject, &ty)
        };
        if !is_comparable {
            self.error(span, format!("This tests for {}, which {} can never be.", self.a(&ty), self.a(subject)));
        } else if !program.is_checked_cast(subject, &ty) {
            self.error(
                span,
                format!("Java cannot test for {}, because type arguments are unknown at run time.", self.a(&ty)),
            );
        }
        let is_unconditional =
            program.is_subtype(&program.erasure(subject), &program.erasure(&ty)) || program.is_subtype(subject, &ty);
        Pattern { kind, ty, is_unconditional, span }
    }
}
