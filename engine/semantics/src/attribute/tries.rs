//! `throw` and `try` (JLS 14.18 and 14.20). Which exceptions reach which clause is left to the flow checks.

use darn_syntax::ast;
use darn_text::Span;

use super::Attributor;
use crate::tree::{Catch, LocalKind, Resource, StmtKind, Try};
use crate::{ClassId, Type};

impl<'a> Attributor<'a> {
    pub(super) fn throw_statement(&mut self, value: &'a ast::Expr) -> StmtKind {
        let value = self.value(value);
        if !self.program.is_subtype(&value.ty, &Type::raw(ClassId::THROWABLE)) {
            return StmtKind::Throw(
                self.error(value.span, format!("Only an exception can be thrown, and this is {}.", self.a(&value.ty))),
            );
        }
        StmtKind::Throw(value)
    }

    pub(super) fn try_statement(&mut self, attempt: &'a ast::Try) -> StmtKind {
        let (resources, body) = self.scoped(|this| {
            let resources: Vec<Option<Resource>> =
                attempt.resources.iter().map(|resource| this.resource(resource)).collect();
            (resources.into_iter().collect::<Option<Vec<_>>>(), this.block(&attempt.body))
        });
        let catches = attempt.catches.iter().map(|catch| self.scoped(|this| this.catch(catch))).collect();
        let finally = attempt.finally.as_ref().map(|finally| self.block(finally));
        resources
            .map_or(StmtKind::Error, |resources| StmtKind::Try(Box::new(Try { resources, body, catches, finally })))
    }

    fn resource(&mut self, resource: &'a ast::Resource) -> Option<Resource> {
        let program = self.program;
        let (local, value, ty, span) = match resource {
            ast::Resource::Declaration(declaration) => {
                let declarator = self.local_variables(declaration, LocalKind::Resource).pop()?;
                (
                    Some(declarator.local),
                    declarator.value?,
                    self.locals[declarator.local.index()].ty.clone(),
                    declaration.span,
                )
            }
            ast::Resource::Variable(variable) => {
                let value = self.value(variable);
                let ty = value.ty.clone();
                (None, value, ty, variable.span)
            }
        };
        if !program.is_subtype(&ty, &Type::raw(ClassId::AUTO_CLOSEABLE)) {
            self.error(span, format!("A resource must be `AutoCloseable`, and {} is not.", self.a(&ty)));
            return None;
        }
        let site = self.site(&ty);
        let mut methods = self.methods_in(&site, "close", false).0;
        methods.retain(|&method| program.method(method).parameters.is_empty());
        let clauses = methods.iter().map(|&method| program.member_signature(&site, method).throws);
        let throws = clauses.reduce(|a, b| program.thrown_by_both(&a, &b))?;
        Some(Resource { local, value, close: methods[0], throws, span })
    }

    fn catch(&mut self, catch: &'a ast::Catch) -> Catch {
        let program = self.program;
        let mut types: Vec<(Type, Span)> = Vec::new();
        for written in &catch.types {
            let mut ty = self.resolver().ty(written);
            let is_related = |other: &&Type| {
                !other.is_erroneous() && (program.is_subtype(&ty, other) || program.is_subtype(other, &ty))
            };
            if ty == Type::Error {
            } else if ty.class().is_none() || !program.is_subtype(&ty, &Type::raw(ClassId::THROWABLE)) {
                ty = self
                    .error(
                        written.span,
                        format!("Only a class of exception can be caught, and `{}` is not one.", program.display(&ty)),
                    )
                    .ty;
            } else if let Some(other) = types.iter().map(|(other, _)| other).find(is_related) {
                let (a, b) = program.display_pair(other, &ty);
                self.error(
                    written.span,
                    format!("One of `{a}` and `{b}` includes the other, so list only the more general."),
                );
            }
            types.push((ty, written.span));
        }
        let is_final = self.variable_modifiers(&catch.modifiers, "PARAMETER") || types.len() > 1;
        let ty = program.lub(&types.iter().map(|(ty, _)| ty.clone()).collect::<Vec<_>>());
        let parameter = self.declare(&catch.name, ty, LocalKind::CatchParameter, is_final);
        Catch { types, parameter, body: self.block(&catch.body), span: catch.span }
    }
}
