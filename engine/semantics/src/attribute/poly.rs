//! Poly expressions (JLS 15.2): their constraints (18.2.1), and their completion once the target is known.

use std::rc::Rc;

use darn_syntax::ast;
use darn_text::Span;

use super::Attributor;
use super::invocation::Invocation;
use super::lambdas::Function;
use super::switches::PendingSwitch;
use crate::infer::BoundSet;
use crate::tree::{Expr, ExprKind};
use crate::types::{Context, promote};
use crate::{Primitive, Type};

/// An expression attributed as far as is possible without its target.
pub(super) enum Pending<'a> {
    Done(Expr),
    /// A call whose result mentions inference variables, or a diamond.
    Invocation(Box<Invocation<'a>>),
    /// A lambda or a method reference.
    Function(Rc<Function<'a>>),
    Conditional(Box<Conditional<'a>>),
    Switch(Box<PendingSwitch<'a>>),
    Parenthesized(Box<Pending<'a>>, Span),
}

pub(super) struct Conditional<'a> {
    condition: Expr,
    branches: [Pending<'a>; 2],
    span: Span,
}

/// Bounds, and the functions that must wait until their parameters' types are inferred.
#[derive(Clone, Default)]
pub(super) struct Constraints<'a> {
    pub bounds: BoundSet,
    pub deferred: Vec<(Rc<Function<'a>>, Type)>,
}

/// Why an expression does not fit its target. It is put into words only if it is reported.
pub(super) struct Mismatch {
    pub span: Span,
    pub reason: Reason,
}

pub(super) enum Reason {
    Types {
        found: Type,
        wanted: Type,
    },
    Uninferable,
    Other(String),
    /// The cause has its own message.
    Reported,
}

impl Mismatch {
    pub fn other(span: Span, message: impl Into<String>) -> Self {
        Self { span, reason: Reason::Other(message.into()) }
    }
}

impl<'a> Pending<'a> {
    pub fn error(span: Span) -> Self {
        Self::Done(Expr::error(span))
    }

    pub fn span(&self) -> Span {
        match self {
            Self::Done(expr) => expr.span,
            Self::Invocation(invocation) => invocation.span,
            Self::Function(function) => function.span,
            Self::Conditional(conditional) => conditional.span,
            Self::Switch(switch) => switch.switch.span,
            Self::Parenthesized(_, span) => *span,
        }
    }

    pub fn is_erroneous(&self) -> bool {
        match self {
            Self::Done(expr) => expr.ty.is_erroneous(),
            _ => self.alternatives().iter().any(Self::is_erroneous),
        }
    }

    /// The expressions that this one passes its target on to.
    pub fn alternatives(&self) -> &[Self] {
        match self {
            Self::Conditional(conditional) => &conditional.branches,
            Self::Switch(switch) => &switch.results,
            Self::Parenthesized(inner, _) => std::slice::from_ref(inner),
            Self::Done(_) | Self::Invocation(_) | Self::Function(_) => &[],
        }
    }
}

impl<'a> Attributor<'a> {
    pub(super) fn pending(&mut self, expr: &'a ast::Expr) -> Pending<'a> {
        match &expr.kind {
            ast::ExprKind::Call(call) => self.call(call, expr.span),
            ast::ExprKind::New(new) => self.new_object(new, expr.span),
            ast::ExprKind::Lambda(lambda) => self.lambda(lambda, expr.span),
            ast::ExprKind::MethodRef(reference) => self.method_ref(reference, expr.span),
            ast::ExprKind::Switch(switch) => self.switch_expression(switch),
            ast::ExprKind::Conditional { condition, then, otherwise } => {
                self.conditional(condition, [then, otherwise], expr.span)
            }
            ast::ExprKind::Parenthesized(inner) => match self.pending(inner) {
                Pending::Done(inner) => Pending::Done(parenthesized(inner, expr.span)),
                inner => Pending::Parenthesized(Box::new(inner), expr.span),
            },
            _ => Pending::Done(self.expression(expr)),
        }
    }

    /// An expression in an assignment context.
    pub(super) fn assigned(&mut self, expr: &'a ast::Expr, target: &Type) -> Expr {
        if let ast::ExprKind::ArrayInit(elements) = &expr.kind {
            return self.array_literal(elements, target, expr.span);
        }
        let pending = self.pending(expr);
        self.complete(pending, target)
    }

    pub(super) fn complete(&mut self, pending: Pending<'a>, target: &Type) -> Expr {
        let mut constraints = Constraints::default();
        let span = pending.span();
        let outcome = self.constrain(&pending, target, Context::Assignment, &mut constraints);
        match outcome.and_then(|()| self.solve(constraints, span)) {
            Ok(()) => self.finish(pending, target),
            Err(mismatch) => {
                self.report_mismatch(mismatch, &pending);
                self.discard(pending);
                Expr::error(span)
            }
        }
    }

    /// ‹pending → target›
    pub(super) fn constrain(
        &mut self,
        pending: &Pending<'a>,
        target: &Type,
        context: Context,
        constraints: &mut Constraints<'a>,
    ) -> Result<(), Mismatch> {
        match pending {
            Pending::Done(expr) => {
                let narrow = |to| expr.constant.as_ref().is_some_and(|constant| constant.narrows(&expr.ty, to));
                if context == Context::Assignment && narrow_target(target).is_some_and(narrow) {
                    return Ok(());
                }
                constraints.bounds.compatible(self.program, &expr.ty, target, context).map_err(|_| Mismatch {
                    span: expr.span,
                    reason: Reason::Types { found: expr.ty.clone(), wanted: constraints.bounds.guess(target) },
                })
            }
            Pending::Invocation(invocation) => self.constrain_invocation(invocation, target, context, constraints),
            Pending::Function(function) => self.constrain_function(function, target, constraints),
            _ => pending.alternatives().iter().try_for_each(|it| self.constrain(it, target, context, constraints)),
        }
    }

    /// Types the deferred functions, each once its parameters' types are known, and instantiates every variable
    /// (JLS 18.5.2.2).
    pub(super) fn solve(&mut self, mut constraints: Constraints<'a>, span: Span) -> Result<(), Mismatch> {
        let uninferable = |_| Mismatch { span, reason: Reason::Uninferable };
        while !constraints.deferred.is_empty() {
            let (index, inputs) = self.next_deferred(&mut constraints);
            let (function, target) = constraints.deferred.remove(index);
            constraints.bounds.resolve(self.program, &inputs).map_err(uninferable)?;
            let target = constraints.bounds.apply(&target);
            // An input that was the target itself now shows which of the function's parameters are inputs.
            if self.input_variables(&function, &target).is_empty() {
                self.reduce_function(&function, &target, &mut constraints)?;
            } else {
                constraints.deferred.insert(index, (function, target));
            }
        }
        let mut bounds = constraints.bounds;
        let variables = bounds.variables();
        bounds.resolve(self.program, &variables).map_err(uninferable)?;
        self.instantiations.extend(variables.into_iter().map(|it| (it, bounds.apply(&Type::Inference(it)))));
        Ok(())
    }

    /// The first deferred function that no other can influence, and the variables that it needs instantiated.
    fn next_deferred(&self, constraints: &mut Constraints<'a>) -> (usize, Vec<u32>) {
        let Constraints { bounds, deferred } = constraints;
        let mut inputs = Vec::new();
        let mut outputs = Vec::new();
        for (index, (function, target)) in deferred.iter().enumerate() {
            let target = bounds.apply(target);
            let needed = self.input_variables(function, &target);
            if needed.is_empty() {
                return (index, needed);
            }
            let mut mentioned = Vec::new();
            target.collect_inference_variables(&mut mentioned);
            mentioned.retain(|variable| !needed.contains(variable));
            inputs.push(needed);
            outputs.push(mentioned);
        }
        let is_free = |&index: &usize| {
            let influences = bounds.closure(&inputs[index]);
            outputs
                .iter()
                .enumerate()
                .all(|(other, them)| other == index || !them.iter().any(|it| influences.contains_key(it)))
        };
        let index = (0..inputs.len()).find(is_free).unwrap_or(0);
        (index, inputs.swap_remove(index))
    }

    /// The tree of an expression whose constraints against `target` have been solved, converted to it.
    pub(super) fn finish(&mut self, pending: Pending<'a>, target: &Type) -> Expr {
        let expr = match pending {
            Pending::Done(expr) => expr,
            Pending::Invocation(invocation) => self.finish_invocation(*invocation),
            Pending::Function(function) => self.finish_function(&function, target),
            Pending::Parenthesized(inner, span) => parenthesized(self.finish(*inner, target), span),
            Pending::Conditional(conditional) => {
                let Conditional { condition, branches, span } = *conditional;
                conditional_of(condition, branches.map(|branch| self.finish(branch, target)), target.clone(), span)
            }
            Pending::Switch(switch) => {
                let PendingSwitch { switch, results } = *switch;
                let results = results.into_iter().map(|result| self.finish(result, target)).collect();
                super::switches::with_results(switch, results, target.clone())
            }
        };
        self.convert(expr, target)
    }

    /// The tree of an expression that has no target.
    pub(super) fn standalone(&mut self, pending: Pending<'a>) -> Expr {
        match pending {
            Pending::Done(expr) => expr,
            Pending::Invocation(invocation) => self.infer_alone(*invocation),
            Pending::Parenthesized(inner, span) => parenthesized(self.standalone(*inner), span),
            Pending::Function(function) => {
                self.discard_function(&function);
                let message =
                    format!("A {} needs a functional interface as its type, and there is none here.", function.noun());
                self.error(function.span, message)
            }
            Pending::Conditional(conditional) => {
                let Conditional { condition, branches, span } = *conditional;
                let branches = branches.map(|branch| self.standalone_value(branch));
                let ty = self.common_type(&branches);
                conditional_of(condition, branches.map(|branch| self.convert(branch, &ty)), ty, span)
            }
            Pending::Switch(switch) => {
                let PendingSwitch { switch, results } = *switch;
                let results: Vec<Expr> = results.into_iter().map(|result| self.standalone_value(result)).collect();
                let ty = self.common_type(&results);
                let results = results.into_iter().map(|result| self.convert(result, &ty)).collect();
                super::switches::with_results(switch, results, ty)
            }
        }
    }

    pub(super) fn standalone_value(&mut self, pending: Pending<'a>) -> Expr {
        let expr = self.standalone(pending);
        self.non_void(expr)
    }

    /// Gives up on an expression, still reporting the mistakes that lie within it.
    pub(super) fn discard(&mut self, pending: Pending<'a>) {
        match pending {
            Pending::Done(_) => {}
            Pending::Invocation(invocation) => self.discard_all(invocation.arguments),
            Pending::Function(function) => self.discard_function(&function),
            Pending::Parenthesized(inner, _) => self.discard(*inner),
            Pending::Conditional(conditional) => self.discard_all(conditional.branches),
            Pending::Switch(switch) => self.discard_all(switch.results),
        }
    }

    pub(super) fn discard_all(&mut self, pendings: impl IntoIterator<Item = Pending<'a>>) {
        pendings.into_iter().for_each(|pending| self.discard(pending));
    }

    fn conditional(&mut self, condition: &'a ast::Expr, branches: [&'a ast::Expr; 2], span: Span) -> Pending<'a> {
        let (condition, bindings) = self.condition(condition);
        let branches = [
            self.with_bindings(&bindings.when_true, |this| this.pending(branches[0])),
            self.with_bindings(&bindings.when_false, |this| this.pending(branches[1])),
        ];
        let is_simple = |branch: &Pending| match branch {
            Pending::Done(expr) => {
                expr.ty.is_primitive()
                    || expr.ty == Type::Null
                    || expr.ty.class().is_some_and(|it| it.boxed().is_some())
            }
            _ => false,
        };
        let is_string = |branch: &Pending| matches!(branch, Pending::Done(expr) if expr.ty == Type::STRING);
        let is_standalone = branches.iter().all(is_simple) || branches.iter().all(is_string);
        let pending = Pending::Conditional(Box::new(Conditional { condition, branches, span }));
        if is_standalone { Pending::Done(self.standalone(pending)) } else { pending }
    }

    /// The type of a standalone conditional or switch expression (JLS 15.25 and 15.28.1).
    fn common_type(&self, results: &[Expr]) -> Type {
        let Some(first) = results.first().filter(|_| results.iter().all(|it| it.ty != Type::Error)) else {
            return Type::Error;
        };
        if results.iter().all(|result| result.ty == first.ty) {
            return first.ty.clone();
        }
        let primitives: Option<Vec<Primitive>> =
            results.iter().map(|result| self.program.as_primitive(&result.ty)).collect();
        match primitives {
            Some(all) if all.iter().all(|it| *it == Primitive::Boolean) => Type::BOOLEAN,
            Some(all) if !all.contains(&Primitive::Boolean) => {
                let holds_all = |&narrow: &Primitive| {
                    results.iter().zip(&all).all(|(result, &primitive)| {
                        primitive == narrow
                            || (primitive, narrow) == (Primitive::Byte, Primitive::Short)
                            || (primitive == Primitive::Int
                                && result.constant.as_ref().is_some_and(|it| it.narrows(&Type::INT, narrow)))
                    })
                };
                let narrow = all.iter().copied().filter(|it| *it < Primitive::Int).find(holds_all);
                Type::Primitive(narrow.unwrap_or_else(|| all.iter().copied().fold(Primitive::Int, promote)))
            }
            _ => self
                .program
                .capture(&self.program.lub(&results.iter().map(|result| result.ty.boxed()).collect::<Vec<_>>())),
        }
    }

    /// Makes explicit any conversion to or from a primitive type that takes `expr` to `target`.
    pub(super) fn convert(&self, expr: Expr, target: &Type) -> Expr {
        match (&expr.ty, target) {
            (Type::Error | Type::Void, _) | (_, Type::Error | Type::Void) => expr,
            (Type::Primitive(from), Type::Primitive(to)) if from == to => expr,
            (_, Type::Primitive(to)) => {
                let constant = expr.constant.as_ref().and_then(|constant| constant.convert(*to));
                let span = expr.span;
                Expr { constant, ..Expr::implicit(ExprKind::Convert(Box::new(expr)), target.clone(), span) }
            }
            (Type::Primitive(from), _) => {
                let primitive = Type::Primitive(narrow_target(target).unwrap_or(*from));
                let span = expr.span;
                Expr::implicit(ExprKind::Convert(Box::new(self.convert(expr, &primitive))), primitive.boxed(), span)
            }
            _ => expr,
        }
    }
}

/// The type to which assignment may narrow a constant for `target` (JLS 5.2).
fn narrow_target(target: &Type) -> Option<Primitive> {
    let primitive = target.primitive().or_else(|| target.class()?.boxed())?;
    matches!(primitive, Primitive::Byte | Primitive::Short | Primitive::Char).then_some(primitive)
}

pub(super) fn parenthesized(inner: Expr, span: Span) -> Expr {
    let (ty, constant) = (inner.ty.clone(), inner.constant.clone());
    Expr { constant, ..Expr::new(ExprKind::Parenthesized(Box::new(inner)), ty, span) }
}

fn conditional_of(condition: Expr, [then, otherwise]: [Expr; 2], ty: Type, span: Span) -> Expr {
    let constant = match (&condition.constant, &then.constant, &otherwise.constant) {
        (Some(test), Some(a), Some(b)) if ty.can_be_constant() => {
            Some(if *test == crate::Constant::Int(0) { b } else { a }.clone())
        }
        _ => None,
    };
    let kind =
        ExprKind::Conditional { condition: Box::new(condition), then: Box::new(then), otherwise: Box::new(otherwise) };
    Expr { constant, ..Expr::new(kind, ty, span) }
}
