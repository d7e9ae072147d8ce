//! Lambda expressions (JLS 15.27), and what they share with method references.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use darn_syntax::ast::{self, LambdaBody};
use darn_text::Span;

use super::completion::{self, Shape};
use super::method_refs::Reference;
use super::poly::{Constraints, Mismatch, Pending};
use super::{Attributor, Jumps, Returns};
use crate::names::Scope;
use crate::tree::{Block, Expr, ExprKind, Lambda, LocalId, LocalKind, MethodRef, Stmt, StmtKind};
use crate::types::{Context, FunctionType, NotFunctional};
use crate::{MethodId, Type};

/// A lambda or a method reference.
pub(super) struct Function<'a> {
    pub syntax: Syntax<'a>,
    pub scope: Scope,
    pub span: Span,
    /// Present once the parameters' types are known: at once, for an explicitly typed lambda.
    pub body: RefCell<Option<FunctionBody<'a>>>,
}

pub(super) enum Syntax<'a> {
    Lambda { lambda: &'a ast::Lambda, shape: Shape, parameter_types: Option<Vec<Type>> },
    Reference(Box<Reference<'a>>),
}

pub(super) struct FunctionBody<'a> {
    pub parameters: Vec<LocalId>,
    /// Each `return` in it holds a placeholder. `None` where the body is the one expression in `results`.
    pub block: Option<Block>,
    pub results: Vec<Pending<'a>>,
}

impl<'a> Function<'a> {
    pub fn noun(&self) -> &'static str {
        if let Syntax::Lambda { .. } = self.syntax { "lambda" } else { "method reference" }
    }

    /// An explicitly typed lambda or an exact method reference.
    pub fn is_explicit(&self) -> bool {
        match &self.syntax {
            Syntax::Lambda { parameter_types, .. } => parameter_types.is_some(),
            Syntax::Reference(reference) => reference.is_exact(),
        }
    }

    pub fn exact_method(&self) -> Option<MethodId> {
        if let Syntax::Reference(reference) = &self.syntax { reference.exact } else { None }
    }

    pub fn results(&self) -> Ref<'_, [Pending<'a>]> {
        Ref::map(self.body.borrow(), |body| body.as_ref().map_or(&[][..], |body| &body.results))
    }

    /// Where a message about the function as a whole points.
    fn head(&self) -> Span {
        if let Syntax::Lambda { lambda, .. } = self.syntax {
            Span::new(self.span.start, lambda.arrow_span.end)
        } else {
            self.span
        }
    }
}

impl<'a> Attributor<'a> {
    pub(super) fn lambda(&mut self, lambda: &'a ast::Lambda, span: Span) -> Pending<'a> {
        let parameter_types: Option<Vec<Type>> =
            lambda.parameters.iter().map(|it| Some(self.resolver().ty(it.ty.as_ref()?))).collect();
        let body = parameter_types.as_ref().map(|types| self.lambda_body(lambda, self.scope.clone(), types));
        let syntax = Syntax::Lambda { lambda, shape: completion::shape(&lambda.body), parameter_types };
        Pending::Function(Rc::new(Function { syntax, scope: self.scope.clone(), span, body: RefCell::new(body) }))
    }

    fn lambda_body(&mut self, lambda: &'a ast::Lambda, scope: Scope, types: &[Type]) -> FunctionBody<'a> {
        let outer =
            std::mem::replace(&mut self.jumps, Jumps { returns: Returns::Lambda(Vec::new()), targets: Vec::new() });
        let mut body = self.in_scope(scope, |this| {
            let declare = |(index, parameter): (usize, &ast::LambdaParameter)| {
                let is_final = this.variable_modifiers(&parameter.modifiers, "PARAMETER");
                this.declare(
                    &parameter.name,
                    types.get(index).cloned().unwrap_or(Type::Error),
                    LocalKind::Parameter,
                    is_final,
                )
            };
            let parameters = lambda.parameters.iter().enumerate().map(declare).collect();
            match &lambda.body {
                LambdaBody::Block(block) => {
                    FunctionBody { parameters, block: Some(this.block(block)), results: Vec::new() }
                }
                LambdaBody::Expr(expr) => {
                    this.statement_scopes.push((expr.span, this.scope.clone()));
                    FunctionBody { parameters, block: None, results: vec![this.pending(expr)] }
                }
            }
        });
        if let Returns::Lambda(returned) = std::mem::replace(&mut self.jumps, outer).returns {
            body.results.extend(returned);
        }
        body
    }

    /// Attributes the function's body, unless that has been done.
    fn enter_function(&mut self, function: &Function<'a>, parameters: &[Type]) {
        if function.body.borrow().is_none() {
            let body = match &function.syntax {
                Syntax::Lambda { lambda, .. } => self.lambda_body(lambda, function.scope.clone(), parameters),
                Syntax::Reference(reference) => {
                    self.in_scope(function.scope.clone(), |this| this.expand(reference, parameters, function.span))
                }
            };
            function.body.replace(Some(body));
        }
    }

    /// The function type that `function` must have to be a `target`. `Ok(None)` if the target is erroneous.
    fn function_type(&self, function: &Function<'a>, target: &Type) -> Result<Option<FunctionType>, Mismatch> {
        let program = self.program;
        let ground = match &function.syntax {
            Syntax::Lambda { parameter_types: Some(types), .. } => &program.parameterize_for(target, types),
            _ => target,
        };
        let why = match program.function_type(ground) {
            Ok(found) => return Ok(Some(found)),
            Err(NotFunctional::Unknown) => return Ok(None),
            Err(NotFunctional::NotAnInterface) => "is not a functional interface",
            Err(NotFunctional::NoAbstractMethod) => "has no abstract method for it to implement",
            Err(NotFunctional::SeveralAbstractMethods) => "has more than one abstract method",
            Err(NotFunctional::Sealed) => "is sealed",
        };
        Err(Mismatch::other(
            function.head(),
            format!("A {} cannot be used here, because `{}` {why}.", function.noun(), program.display(target)),
        ))
    }

    /// The variables that must be instantiated before the function can be typed (JLS 18.5.2.2).
    pub(super) fn input_variables(&self, function: &Function<'a>, target: &Type) -> Vec<u32> {
        let mut found = Vec::new();
        if let Type::Inference(variable) = target {
            found.push(*variable);
        } else if !function.is_explicit()
            && !target.is_proper()
            && let Ok(function_type) = self.program.function_type(target)
        {
            function_type
                .signature
                .parameters
                .iter()
                .for_each(|parameter| parameter.collect_inference_variables(&mut found));
        }
        found
    }

    /// Reduces ‹function → target› if it is pertinent to applicability, and otherwise defers it.
    pub(super) fn constrain_function(
        &mut self,
        function: &Rc<Function<'a>>,
        target: &Type,
        constraints: &mut Constraints<'a>,
    ) -> Result<(), Mismatch> {
        if !matches!(target, Type::Inference(_)) {
            if function.is_explicit() {
                return self.reduce_function(function, target, constraints);
            } else if let Some(function_type) = self.function_type(function, target)? {
                self.check_shape(function, &function_type)?;
            }
        }
        constraints.deferred.push((function.clone(), target.clone()));
        Ok(())
    }

    /// Potential compatibility (JLS 15.12.2.1).
    fn check_shape(&self, function: &Function<'a>, function_type: &FunctionType) -> Result<(), Mismatch> {
        let program = self.program;
        let FunctionType { method, signature, .. } = function_type;
        let (lambda, shape) = match &function.syntax {
            Syntax::Lambda { lambda, shape, .. } => (lambda, shape),
            Syntax::Reference(reference) => {
                return self.check_arity(reference, signature.parameters.len(), function.span);
            }
        };
        let name = || format!("{}.{}", program.class_name(method.class), program.method(*method).name);
        let (written, wanted) = (lambda.parameters.len(), signature.parameters.len());
        let problem = if written != wanted {
            format!("This lambda has {}, but `{}` has {wanted}.", super::explain::count(written, "parameter"), name())
        } else if !signature.variables.is_empty() {
            format!("`{}` is a generic method, so a lambda cannot implement it.", name())
        } else if signature.result == Type::Void && !shape.may_be_void {
            format!("This lambda gives a value, but `{}` returns nothing.", name())
        } else if signature.result != Type::Void && !shape.may_have_value {
            format!("This lambda must return a value on every path, as `{}` does.", name())
        } else {
            return Ok(());
        };
        Err(Mismatch::other(function.head(), problem))
    }

    /// ‹function → target›, where the function's input variables are instantiated.
    pub(super) fn reduce_function(
        &mut self,
        function: &Function<'a>,
        target: &Type,
        constraints: &mut Constraints<'a>,
    ) -> Result<(), Mismatch> {
        let Some(function_type) = self.function_type(function, target)? else { return Ok(()) };
        self.check_shape(function, &function_type)?;
        let was_unchecked = constraints.bounds.is_unchecked;
        let signature = &function_type.signature;
        match &function.syntax {
            Syntax::Reference(reference) if reference.is_exact() => {
                self.reduce_exact(reference, signature, function.span, constraints)?
            }
            syntax => {
                if let Syntax::Lambda { parameter_types: Some(types), .. } = syntax {
                    self.match_parameters(function, types, &function_type, target, constraints)?;
                }
                self.enter_function(function, &signature.parameters);
                for result in function.results().iter().filter(|_| signature.result != Type::Void) {
                    self.constrain(result, &signature.result, Context::Assignment, constraints)?;
                }
                if !signature.throws.iter().all(Type::is_proper) {
                    let thrown = function
                        .body
                        .borrow()
                        .as_ref()
                        .map(|body| completion::thrown(self.program, body))
                        .unwrap_or_default();
                    self.constrain_thrown(&thrown, &signature.throws, constraints);
                }
            }
        }
        constraints.bounds.is_unchecked = was_unchecked;
        Ok(())
    }

    fn match_parameters(
        &self,
        function: &Function<'a>,
        written: &[Type],
        function_type: &FunctionType,
        target: &Type,
        constraints: &mut Constraints<'a>,
    ) -> Result<(), Mismatch> {
        let (program, bounds) = (self.program, &mut constraints.bounds);
        let wanted = &function_type.signature.parameters;
        if written.iter().zip(wanted).all(|(a, b)| bounds.same(program, a, b).is_ok())
            && bounds.subtype(program, &function_type.interface, target).is_ok()
        {
            return Ok(());
        }
        let wanted =
            program.function_type(&bounds.guess(target)).map_or_else(|_| wanted.clone(), |it| it.signature.parameters);
        let message = format!(
            "This lambda takes `({})`, but here it must take `({})`.",
            program.display_all(written),
            program.display_all(&wanted)
        );
        Err(Mismatch::other(function.head(), message))
    }

    /// ‹function →throws target› (JLS 18.2.5). An exception that still does not fit is left to the flow checks.
    pub(super) fn constrain_thrown(&self, thrown: &[Type], allowed: &[Type], constraints: &mut Constraints<'a>) {
        let program = self.program;
        let (proper, unknown): (Vec<&Type>, Vec<&Type>) = allowed.iter().partition(|ty| ty.is_proper());
        let is_uncovered = |ty: &&Type| {
            !ty.is_proper() || (program.is_checked_exception(ty) && !proper.iter().any(|it| program.is_subtype(ty, it)))
        };
        for unknown in unknown {
            constraints.bounds.mark_thrown(unknown);
            for ty in thrown.iter().filter(is_uncovered) {
                let mut attempt = constraints.bounds.clone();
                if attempt.subtype(program, ty, unknown).is_ok() {
                    constraints.bounds = attempt;
                }
            }
        }
    }

    pub(super) fn discard_function(&mut self, function: &Function<'a>) {
        if let Syntax::Lambda { .. } = function.syntax {
            self.enter_function(function, &[]);
        }
        if let Some(body) = function.body.take() {
            self.discard_all(body.results);
        }
    }

    pub(super) fn finish_function(&mut self, function: &Function<'a>, target: &Type) -> Expr {
        let Ok(Some(FunctionType { interface, method, signature })) = self.function_type(function, target) else {
            self.discard_function(function);
            return Expr::error(function.span);
        };
        // An exact method reference was constrained without a body, so its call has yet to be inferred.
        let is_solved = function.body.borrow().is_some();
        self.enter_function(function, &signature.parameters);
        let Some(FunctionBody { parameters, block, results }) = function.body.take() else {
            return Expr::error(function.span);
        };
        let finish = |result| match &signature.result {
            Type::Void => self.standalone(result),
            wanted if is_solved => self.finish(result, wanted),
            wanted => self.complete_exact(result, wanted),
        };
        let mut results: Vec<Expr> = results.into_iter().map(finish).collect();
        let body = match block {
            Some(mut block) => {
                completion::fill(&mut block.statements, results);
                block
            }
            None => {
                let value = results.pop().unwrap_or_else(|| Expr::error(function.span));
                let span = value.span;
                let kind = if signature.result == Type::Void {
                    StmtKind::Expr(super::expressions::discarded(value))
                } else {
                    StmtKind::Return(Some(value))
                };
                Block { statements: vec![Stmt { kind, span, implicit: true }], span }
            }
        };
        let lambda = Lambda { parameters, body, method, result: signature.result, throws: signature.throws };
        let kind = match &function.syntax {
            Syntax::Lambda { .. } => ExprKind::Lambda(Box::new(lambda)),
            Syntax::Reference(reference) => {
                ExprKind::MethodRef(Box::new(MethodRef { receiver: reference.receiver.take(), lambda }))
            }
        };
        Expr::new(kind, interface, function.span)
    }

    /// The call's result is known to fit `wanted`, though a second capture of its type might not show it.
    fn complete_exact(&mut self, result: Pending<'a>, wanted: &Type) -> Expr {
        let expr = self.standalone(result);
        self.convert(expr, wanted)
    }
}
