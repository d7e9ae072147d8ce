//! The type of a chosen invocation (JLS 15.12.2.6 and 18.5.2), and its tree.

use darn_text::Span;

use super::Attributor;
use super::creation::AnonymousClass;
use super::overloads::{Choice, Phase};
use super::poly::{Constraints, Mismatch, Pending, Reason};
use crate::tree::{Arguments, Call, Expr, ExprKind, New};
use crate::types::Context;
use crate::{ClassId, Flags, MethodId, Signature, Type};

pub(super) struct Invocation<'a> {
    pub choice: Choice<'a>,
    pub form: Form<'a>,
    pub arguments: Vec<Pending<'a>>,
    pub arguments_span: Span,
    pub span: Span,
}

pub(super) enum Form<'a> {
    Call { receiver: Option<Expr>, site: Type, name_span: Span },
    New { outer: Option<Expr>, body: Option<AnonymousClass<'a>> },
}

impl<'a> Attributor<'a> {
    /// Finishes the invocation at once unless its type depends on its target.
    pub(super) fn invocation(&mut self, mut invocation: Invocation<'a>) -> Pending<'a> {
        let Choice { method, signature, constraints, .. } = &mut invocation.choice;
        if let Form::Call { site, .. } = &invocation.form {
            self.specialize(signature, *method, site);
        }
        let is_erased = constraints.bounds.is_unchecked && !self.program.method(*method).is_constructor();
        if signature.result.is_proper() || is_erased {
            return Pending::Done(self.infer_alone(invocation));
        }
        Pending::Invocation(Box::new(invocation))
    }

    /// Adds what no declaration can state (JLS 4.3.2 and 10.7).
    pub(super) fn specialize(&self, signature: &mut Signature, id: MethodId, site: &Type) {
        match self.program.method(id).name.as_str() {
            "getClass" if id.class == ClassId::OBJECT => {
                signature.result =
                    Type::Class(ClassId::CLASS, [Type::extends(self.program.erasure(site))].into_iter().collect());
            }
            "clone" if site.component().is_some() => (signature.result, signature.throws) = (site.clone(), Vec::new()),
            _ => {}
        }
    }

    pub(super) fn infer_alone(&mut self, mut invocation: Invocation<'a>) -> Expr {
        let constraints = std::mem::take(&mut invocation.choice.constraints);
        invocation.choice.constraints.bounds.is_unchecked = constraints.bounds.is_unchecked;
        let span = invocation.span;
        match self.solve(constraints, span) {
            Ok(()) => self.finish_invocation(invocation),
            Err(mismatch) => {
                let pending = Pending::Invocation(Box::new(invocation));
                self.report_mismatch(mismatch, &pending);
                self.discard(pending);
                Expr::error(span)
            }
        }
    }

    /// ‹invocation → target›, which joins the invocation's own inference to that of its surroundings.
    pub(super) fn constrain_invocation(
        &mut self,
        invocation: &Invocation<'a>,
        target: &Type,
        context: Context,
        constraints: &mut Constraints<'a>,
    ) -> Result<(), Mismatch> {
        let Choice { signature, constraints: own, .. } = &invocation.choice;
        let mismatch = |constraints: &Constraints| Mismatch {
            span: invocation.span,
            reason: Reason::Types {
                found: own.bounds.guess(&signature.result),
                wanted: constraints.bounds.guess(target),
            },
        };
        if target.is_primitive() && context == Context::Strict {
            return Err(Mismatch::reported(invocation.span));
        }
        constraints.bounds.absorb(own.bounds.clone());
        constraints.deferred.extend(own.deferred.iter().cloned());
        self.constrain_result(&signature.result, target, context, constraints).ok_or_else(|| mismatch(constraints))
    }

    pub(super) fn constrain_result(
        &self,
        result: &Type,
        target: &Type,
        context: Context,
        constraints: &mut Constraints<'a>,
    ) -> Option<()> {
        let program = self.program;
        let bounds = &mut constraints.bounds;
        let target = bounds.apply(target);
        if let Type::Inference(variable) = bounds.apply(result)
            && bounds.resolves_before(program, variable, &target)
        {
            bounds.resolve(program, &[variable]).ok()?;
        }
        let result = program.capture(&bounds.apply(result));
        bounds.compatible(program, &result, &target, context).ok()
    }

    /// `ty` with the instantiations that inference has found.
    pub(super) fn instantiated(&self, ty: &Type) -> Type {
        if ty.is_proper() {
            return ty.clone();
        }
        ty.map(&mut |part| match part {
            Type::Inference(variable) => Some(self.instantiations.get(variable).cloned().unwrap_or(Type::Error)),
            _ => None,
        })
    }

    pub(super) fn finish_invocation(&mut self, invocation: Invocation<'a>) -> Expr {
        let Invocation { choice, form, arguments, arguments_span, span } = invocation;
        let program = self.program;
        let Choice { method, mut signature, phase, constraints } = choice;
        if !constraints.bounds.is_empty() || !signature.variables.is_empty() {
            signature = signature.map(|ty| self.instantiated(ty));
        }
        if constraints.bounds.is_unchecked {
            signature.throws = signature.throws.iter().map(|thrown| program.erasure(thrown)).collect();
            if !program.method(method).is_constructor() {
                signature.result = program.erasure(&signature.result);
            }
        }
        let is_signature_polymorphic = self.is_signature_polymorphic(method);
        let values = if is_signature_polymorphic {
            arguments.into_iter().map(|argument| self.standalone_value(argument)).collect()
        } else {
            self.finish_arguments(arguments, &signature.parameters, phase, arguments_span)
        };
        let arguments = Arguments { values, span: arguments_span };
        let throws = signature.throws;
        match form {
            Form::Call { receiver, site, name_span } => {
                let is_on_array = site.component().is_some() && program.method(method).name == "clone";
                let qualifying =
                    if is_on_array { program.erasure(&site) } else { self.qualifying_type(&site, method.class) };
                let throws = if is_on_array { Vec::new() } else { throws };
                let call =
                    Call { receiver, method, qualifying, name_span, arguments, throws, is_signature_polymorphic };
                self.member_value(ExprKind::Call(Box::new(call)), &signature.result, span)
            }
            Form::New { outer, body } => {
                let body = body.and_then(|body| self.anonymous_class(body, &signature.result));
                let ty = body.as_ref().map_or(signature.result, |body| program.class_type(body.class));
                Expr::new(
                    ExprKind::New(Box::new(New { constructor: method, outer, arguments, throws, body })),
                    ty,
                    span,
                )
            }
        }
    }

    fn finish_arguments(
        &mut self,
        arguments: Vec<Pending<'a>>,
        parameters: &[Type],
        phase: Phase,
        span: Span,
    ) -> Vec<Expr> {
        let finish = |(index, argument)| self.finish(argument, phase.parameter(parameters, index));
        let mut values: Vec<Expr> = arguments.into_iter().enumerate().map(finish).collect();
        if let Some(array) = parameters.last().filter(|_| phase == Phase::VariableArity) {
            let trailing = values.split_off(parameters.len() - 1);
            let span = trailing.iter().map(|value| value.span).reduce(Span::to).unwrap_or(Span::at(span.end));
            values.push(Expr::implicit(ExprKind::ArrayLiteral(trailing), array.clone(), span));
        }
        values
    }

    fn is_signature_polymorphic(&self, id: MethodId) -> bool {
        self.program.method(id).flags.contains(Flags::NATIVE | Flags::VARARGS)
            && matches!(
                &*self.program.class(id.class).binary_name,
                "java/lang/invoke/MethodHandle" | "java/lang/invoke/VarHandle"
            )
    }

    /// The class that a class file names for a member of `owner` that is reached through `site` (JLS 13.1).
    pub(super) fn qualifying_type(&self, site: &Type, owner: ClassId) -> Type {
        let mut sources = self.program.member_sources(site).into_iter();
        Type::raw(sources.find(|&it| owner != ClassId::OBJECT && self.program.is_subclass(it, owner)).unwrap_or(owner))
    }

    /// An expression that gives the value of a member whose type, in its site, is `ty`.
    pub(super) fn member_value(&mut self, kind: ExprKind, ty: &Type, span: Span) -> Expr {
        if ty.is_too_large() {
            self.report_too_large(span);
            return Expr::error(span);
        }
        Expr::new(kind, self.value_type(ty), span)
    }

    /// The type of an expression that reads something declared as `ty`.
    pub(super) fn value_type(&self, ty: &Type) -> Type {
        match ty {
            Type::Wildcard(_) => self.program.erasure(ty),
            _ => self.program.capture(ty),
        }
    }
}
