//! Method references (JLS 15.13), each of which becomes the lambda that means the same.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use darn_syntax::ast::{self, Ident, MethodRefTarget};
use darn_text::Span;

use super::Attributor;
use super::calls::{Receiver, Request};
use super::creation::Creation;
use super::lambdas::{Function, FunctionBody, Syntax};
use super::overloads::{Callee, Phase};
use super::poly::{Constraints, Mismatch, Pending, Reason};
use crate::infer::BoundSet;
use crate::tree::{Expr, ExprKind, LocalId, LocalKind};
use crate::types::Context;
use crate::{Flags, MethodId, Signature, Type};

pub(super) struct Reference<'a> {
    name: &'a Ident,
    kind: Kind,
    callee: Callee,
    /// The only method that it can mean, whatever its target (JLS 15.13.1).
    pub exact: Option<MethodId>,
    /// The expression before `::`, until the reference is finished.
    pub receiver: Cell<Option<(LocalId, Expr)>>,
}

enum Kind {
    /// `expression::name` or `super::name`, with the receiver as the lambda's body names it.
    Bound(Expr),
    /// `Type::name`, with the type as written.
    OfType(Type),
    Constructor,
    Array,
}

impl Reference<'_> {
    pub fn is_exact(&self) -> bool {
        self.exact.is_some() || matches!(self.kind, Kind::Array)
    }
}

impl<'a> Attributor<'a> {
    pub(super) fn method_ref(&mut self, reference: &'a ast::MethodRef, span: Span) -> Pending<'a> {
        let target = match &reference.target {
            MethodRefTarget::Expr(target) => self.receiver(target),
            MethodRefTarget::Type(ty) => Receiver::Type(self.resolver().reference(ty)),
        };
        let type_arguments =
            reference.type_arguments.iter().map(|argument| self.resolver().reference(argument)).collect();
        let Some(reference) = self.reference(target, &reference.name, type_arguments, span) else {
            return Pending::error(span);
        };
        let syntax = Syntax::Reference(Box::new(reference));
        Pending::Function(Rc::new(Function { syntax, scope: self.scope.clone(), span, body: RefCell::new(None) }))
    }

    fn reference(
        &mut self,
        target: Receiver,
        name: &'a Ident,
        type_arguments: Vec<Type>,
        span: Span,
    ) -> Option<Reference<'a>> {
        let program = self.program;
        let mut receiver = None;
        let (kind, site) = match target {
            Receiver::Type(ty @ Type::Array(_)) if name.name == "new" => (Kind::Array, self.creatable_array(ty, span)),
            Receiver::Type(ty) if name.name == "new" => {
                self.instantiable(&ty, false, span)?;
                (Kind::Constructor, ty)
            }
            Receiver::Type(ty) => (Kind::OfType(ty.clone()), self.site(&ty)),
            Receiver::Value(value) if matches!(value.kind, ExprKind::Super(_)) => {
                (Kind::Bound(value.clone()), value.ty)
            }
            Receiver::Value(value) => {
                let (local, held) = self.implicit_local(&value.ty, value.span);
                let site = self.site(&value.ty);
                receiver = Some((local, value));
                (Kind::Bound(held), site)
            }
            Receiver::Enclosing(..) | Receiver::Imported => return None,
        };
        if site == Type::Error || name.is_missing() {
            return None;
        }
        let is_raw = program.is_raw(&site) && !matches!(kind, Kind::Bound(_));
        let is_diamond = is_raw && matches!(kind, Kind::Constructor);
        let (candidates, inaccessible) = match (&kind, site.class()) {
            (Kind::Array, _) => Default::default(),
            (Kind::Constructor, Some(class)) => self.constructors(class, false),
            _ => self.methods_in(
                &site,
                &name.name,
                matches!(&kind, Kind::Bound(it) if matches!(it.kind, ExprKind::Super(_))),
            ),
        };
        if candidates.is_empty() && !matches!(kind, Kind::Array) {
            self.report_missing_method(&Receiver::Type(site.clone()), &site, &inaccessible, name);
            return None;
        }
        let is_exact = |&only: &MethodId| {
            let method = program.method(only);
            !is_raw
                && !method.flags.contains(Flags::VARARGS)
                && (method.type_parameters.is_empty() || !type_arguments.is_empty())
        };
        let exact = candidates.first().copied().filter(|it| candidates.len() == 1 && is_exact(it));
        let site = site.class().filter(|_| is_diamond).map_or(site, |class| program.class_type(class));
        Some(Reference {
            name,
            kind,
            callee: Callee { candidates, site, type_arguments, is_diamond },
            exact,
            receiver: Cell::new(receiver),
        })
    }

    /// A new variable, and an expression that reads it.
    fn implicit_local(&mut self, ty: &Type, span: Span) -> (LocalId, Expr) {
        let local = self.new_local(&Ident { name: "_".into(), span }, ty.clone(), LocalKind::Implicit, true);
        (local, Expr::implicit(ExprKind::Local(local), self.value_type(ty), span))
    }

    /// Whether some method could be meant for a function with `count` parameters (JLS 15.12.2.1).
    pub(super) fn check_arity(&self, reference: &Reference<'a>, count: usize, span: Span) -> Result<(), Mismatch> {
        let accepts = |method, count| {
            [Phase::Strict, Phase::VariableArity].into_iter().any(|it| self.accepts_arity(method, count, it))
        };
        let fits = |&method: &MethodId| match reference.kind {
            Kind::OfType(_) if !self.program.method(method).flags.is_static() => {
                count > 0 && accepts(method, count - 1)
            }
            _ => accepts(method, count),
        };
        if reference.callee.candidates.iter().any(fits) || (matches!(reference.kind, Kind::Array) && count == 1) {
            return Ok(());
        }
        Err(Mismatch::other(
            span,
            format!(
                "A function with {} is needed here, and this cannot be one.",
                super::explain::count(count, "parameter")
            ),
        ))
    }

    /// ‹reference → function› for an exact reference (JLS 18.2.1), which needs no parameter's type to be known.
    pub(super) fn reduce_exact(
        &mut self,
        reference: &Reference<'a>,
        function: &Signature,
        span: Span,
        constraints: &mut Constraints<'a>,
    ) -> Result<(), Mismatch> {
        let program = self.program;
        let site = &reference.callee.site;
        let mut signature = match reference.exact {
            Some(method) => self.open(&reference.callee, method, &mut BoundSet::default()),
            None => Some(Signature {
                variables: Vec::new(),
                parameters: vec![Type::INT],
                result: site.clone(),
                throws: Vec::new(),
            }),
        }
        .ok_or_else(|| Mismatch::other(span, "These type arguments do not fit the method."))?;
        let mut given = &function.parameters[..];
        let mut fits = true;
        let mut receiver = site;
        if let (Kind::OfType(ty), [first, rest @ ..]) = (&reference.kind, given)
            && rest.len() == signature.parameters.len()
        {
            fits = constraints.bounds.subtype(program, first, ty).is_ok();
            receiver = if first.is_proper() { first } else { site };
            given = rest;
        }
        if !fits
            || !given
                .iter()
                .zip(&signature.parameters)
                .all(|(a, b)| constraints.bounds.compatible(program, a, b, Context::Loose).is_ok())
        {
            let given: Vec<Type> = function.parameters.iter().map(|it| constraints.bounds.guess(it)).collect();
            return Err(Mismatch::other(
                span,
                format!(
                    "This method cannot be applied to `({})`, which is what it is given here.",
                    program.display_all(&given)
                ),
            ));
        }
        if let Some(method) = reference.exact {
            self.specialize(&mut signature, method, receiver);
        }
        if function.result != Type::Void
            && self.constrain_result(&signature.result, &function.result, Context::Loose, constraints).is_none()
        {
            return Err(Mismatch {
                span,
                reason: Reason::Types { found: signature.result, wanted: constraints.bounds.guess(&function.result) },
            });
        }
        self.constrain_thrown(&signature.throws, &function.throws, constraints);
        Ok(())
    }

    /// The body of the equivalent lambda, whose parameters have `types`.
    pub(super) fn expand(&mut self, reference: &Reference<'a>, types: &[Type], span: Span) -> FunctionBody<'a> {
        let (parameters, mut values): (Vec<LocalId>, Vec<Expr>) =
            types.iter().map(|ty| self.implicit_local(ty, span)).unzip();
        let Callee { site, type_arguments, is_diamond, .. } = &reference.callee;
        let request = |values: Vec<Expr>| Request {
            name: reference.name,
            type_arguments: type_arguments.clone(),
            arguments: values.into_iter().map(Pending::Done).collect(),
            arguments_span: span,
            span,
        };
        let result = match &reference.kind {
            Kind::Array => {
                let dimensions = values.into_iter().map(|length| self.convert(length, &Type::INT)).collect();
                Pending::Done(Expr::implicit(ExprKind::NewArray { dimensions }, site.clone(), span))
            }
            Kind::Constructor => {
                let outer = site.class().and_then(|class| self.outer_instance(class, false, span));
                self.construct(
                    Creation { ty: site.clone(), is_diamond: *is_diamond, outer, body: None, is_super: false },
                    request(values),
                )
            }
            Kind::Bound(receiver) => {
                let call = self.call_member(Receiver::Value(receiver.clone()), request(values));
                if called_method(&call).is_some_and(|method| self.program.method(method).flags.is_static()) {
                    self.error(span, format!("`{}` is static, so its class goes before `::`.", reference.name.name));
                }
                call
            }
            Kind::OfType(ty) => match self.unbound_receiver(reference, ty, &values, span) {
                Ok(Some(ty)) => {
                    let receiver = Expr { ty, ..values.remove(0) };
                    self.call_member(Receiver::Value(receiver), request(values))
                }
                Ok(None) => self.call_member(Receiver::Type(ty.clone()), request(values)),
                Err(error) => Pending::Done(error),
            },
        };
        FunctionBody { parameters, block: None, results: vec![result] }
    }

    /// For `Type::name`: the type of the first parameter as the receiver, or `None` if the method is static.
    fn unbound_receiver(
        &mut self,
        reference: &Reference<'a>,
        ty: &Type,
        values: &[Expr],
        span: Span,
    ) -> Result<Option<Type>, Expr> {
        let program = self.program;
        if values.iter().any(|value| value.ty.is_erroneous()) {
            return Err(Expr::error(span));
        }
        let Some(first) =
            values.first().filter(|first| first.ty.is_reference() && program.is_assignable(&first.ty, ty))
        else {
            return Ok(None);
        };
        let parameterized =
            ty.class().filter(|_| program.is_raw(ty)).and_then(|class| program.as_super(&self.site(&first.ty), class));
        let is_get_class = reference.name.name == "getClass";
        let receiver = if is_get_class { first.ty.clone() } else { parameterized.unwrap_or_else(|| ty.clone()) };
        let arguments: Vec<Pending> = values.iter().cloned().map(Pending::Done).collect();
        let Callee { candidates, type_arguments, .. } = &reference.callee;
        let unbound = Callee {
            candidates: candidates.clone(),
            site: self.site(&receiver),
            type_arguments: type_arguments.clone(),
            is_diamond: false,
        };
        let is_static = |method: MethodId| program.method(method).flags.is_static();
        let by_type = self.choose(&reference.callee, &arguments).ok().map(|choice| is_static(choice.method));
        let by_receiver = self.choose(&unbound, &arguments[1..]).ok().map(|choice| is_static(choice.method));
        match (by_type, by_receiver) {
            (Some(true), Some(false)) => {
                let name = &reference.name.name;
                Err(self.error(span, format!("This could mean the static `{name}` or the one called on the first argument. Write a lambda to say which.")))
            }
            (Some(true), _) | (None, Some(true)) | (Some(false), None | Some(true)) => Ok(None),
            (None, None) if candidates.iter().all(|&method| is_static(method)) => Ok(None),
            _ => Ok(Some(receiver)),
        }
    }
}

fn called_method(call: &Pending) -> Option<MethodId> {
    match call {
        Pending::Invocation(invocation) => Some(invocation.choice.method),
        Pending::Done(Expr { kind: ExprKind::Call(call), .. }) => Some(call.method),
        _ => None,
    }
}
