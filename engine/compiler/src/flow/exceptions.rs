//! Checked exceptions (JLS 11.2).

use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{Block, Catch, ClassDef, Code, Expr, ExprKind, Lambda, LocalId, Stmt, StmtKind, Try};
use darn_semantics::{ClassId, MethodId, MethodOrigin, Nesting, Program, Type};
use darn_text::{Edit, Span};

use super::BodyCheck;

/// `endless` are the spans of the `finally` blocks that cannot complete normally.
pub(super) fn check(check: &BodyCheck, endless: &[Span]) {
    Exceptions { check, endless, program: check.program, thrown: Vec::new(), rethrowable: Vec::new() }
        .code(&check.body.code);
}

struct Exceptions<'a> {
    check: &'a BodyCheck<'a>,
    program: &'a Program,
    endless: &'a [Span],
    /// The checked exceptions that nothing has handled yet, and what throws them.
    thrown: Vec<(Type, Span)>,
    /// What each effectively final catch parameter in scope can really hold (JLS 11.2.2).
    rethrowable: Vec<(LocalId, Vec<Type>)>,
}

impl Exceptions<'_> {
    fn throws(&mut self, types: &[Type], span: Span) {
        self.thrown
            .extend(types.iter().filter(|ty| self.program.is_checked_exception(ty)).map(|ty| (ty.clone(), span)));
    }

    fn is_among(&self, ty: &Type, handled: &[Type]) -> bool {
        handled.iter().any(|handled| self.program.is_subtype(ty, handled))
    }

    /// What the code that `walk` visits throws.
    fn thrown_by(&mut self, walk: impl FnOnce(&mut Self)) -> Vec<(Type, Span)> {
        let earlier = self.thrown.len();
        walk(self);
        self.thrown.split_off(earlier)
    }

    /// The first throw of each exception that is not allowed, since one cure mends them all.
    fn unhandled(&self, thrown: Vec<(Type, Span)>, is_allowed: impl Fn(&Type) -> bool) -> Vec<(Type, Span)> {
        let mut unhandled: Vec<(Type, Span)> = Vec::new();
        for (ty, span) in thrown {
            if !is_allowed(&ty) && !unhandled.iter().any(|(known, at)| *known == ty || *at == span) {
                unhandled.push((ty, span));
            }
        }
        unhandled
    }

    fn report(&self, ty: &Type, span: Span, advice: &str) {
        self.check.error(
            span,
            format!("This can throw `{}`, which is a checked exception. {advice}", self.program.display(ty)),
        );
    }

    fn code(&mut self, code: &Code) {
        let thrown = self.thrown_by(|exceptions| exceptions.check.walk(exceptions, code));
        let (class, is_static) = match code {
            Code::Method { method, body, .. } => return self.method(*method, body, thrown),
            Code::Field { field, .. } => (field.class, self.program.field(*field).flags.is_static()),
            Code::Initializer { class, is_static, .. } => (*class, *is_static),
        };
        if !is_static && self.program.class(class).nesting == Nesting::Anonymous {
            return self.thrown.extend(thrown);
        }
        let constructors = || self.program.methods(class).iter().filter(|method| method.is_constructor());
        let is_declared =
            |ty: &Type| !is_static && constructors().all(|constructor| self.is_among(ty, &constructor.throws));
        for (ty, span) in self.unhandled(thrown, is_declared) {
            self.report(&ty, span, "Catch it with `try` in an initialiser block.");
        }
    }

    fn method(&self, id: MethodId, body: &Block, thrown: Vec<(Type, Span)>) {
        let method = self.program.method(id);
        for (ty, span) in self.unhandled(thrown, |ty| self.is_among(ty, &method.throws)) {
            if !matches!(method.origin, MethodOrigin::Declared(_)) {
                let message = format!(
                    "The superclass's constructor can throw `{}`, so this class needs a constructor that says so too.",
                    self.program.display(&ty)
                );
                return self.check.error(span, message);
            }
            let name = self.program.display(&ty);
            self.report(&ty, span, &format!("Catch it with `try`, or add `throws {name}` to the method."));
            let header_end =
                self.check.text.get(..body.span.start as usize).unwrap_or_default().trim_end().len() as u32;
            let keyword = if method.throws.is_empty() { " throws" } else { "," };
            let (written, import) = self.name_in_file(&ty);
            let edits = import.into_iter().chain([Edit::insert(header_end, format!("{keyword} {written}"))]);
            self.check.fix(format!("Add `throws {name}`"), edits.collect());
        }
    }

    /// A name for the type, and the import that it needs.
    fn name_in_file(&self, ty: &Type) -> (String, Option<Edit>) {
        let (program, file) = (self.program, self.check.file);
        let Some(id) = ty.class().filter(|&class| !program.class(class).binary_name.is_empty()) else {
            return (program.display(ty), None);
        };
        let (class, qualified) = (program.class(id), program.qualified_name(id));
        match program.cursor(file, 0).class_named(&class.name) {
            Some(visible) if visible == id => (class.name.to_string(), None),
            None if class.location.is_none() => (class.name.to_string(), Some(program.import(file, &qualified))),
            _ => (qualified, None),
        }
    }

    fn attempt(&mut self, attempt: &Try) {
        let earlier = self.thrown.len();
        let in_body = self.thrown_by(|exceptions| {
            for resource in &attempt.resources {
                exceptions.expression(&resource.value);
                exceptions.throws(&resource.throws, resource.span);
            }
            exceptions.block(&attempt.body);
        });
        let mut caught: Vec<Type> = Vec::new();
        let mut uncaught = in_body.clone();
        for catch in &attempt.catches {
            let types: Vec<Type> = catch.types.iter().map(|(ty, _)| ty.clone()).collect();
            catch.types.iter().for_each(|(ty, span)| self.check_catch(ty, *span, &caught, &in_body));
            let narrower =
                uncaught.iter().flat_map(|(thrown, _)| types.iter().filter(|ty| self.program.is_subtype(ty, thrown)));
            let mut held: Vec<Type> = narrower.cloned().collect();
            held.extend(uncaught.extract_if(.., |(thrown, _)| self.is_among(thrown, &types)).map(|(thrown, _)| thrown));
            caught.extend(types);
            self.catch_block(catch, held);
        }
        self.thrown.splice(earlier..earlier, uncaught);
        if let Some(finally) = &attempt.finally {
            if self.endless.contains(&finally.span) {
                self.thrown.truncate(earlier);
            }
            self.block(finally);
        }
    }

    fn catch_block(&mut self, catch: &Catch, held: Vec<Type>) {
        let outer = self.rethrowable.len();
        if !assigns(&catch.body, catch.parameter) {
            self.rethrowable.push((catch.parameter, held));
        }
        self.block(&catch.body);
        self.rethrowable.truncate(outer);
    }

    fn check_catch(&self, ty: &Type, span: Span, caught: &[Type], thrown: &[(Type, Span)]) {
        let program = self.program;
        let is_related = |(thrown, _): &(Type, Span)| {
            program.is_subtype(thrown, ty) || program.is_subtype(ty, &program.erasure(thrown))
        };
        let is_broad = matches!(ty.class(), Some(ClassId::EXCEPTION | ClassId::THROWABLE));
        if let Some(earlier) = caught.iter().find(|earlier| program.is_subtype(ty, earlier)) {
            let message = format!(
                "`{}` is already caught above, as `{}`. Put the more specific `catch` first.",
                program.display(ty),
                program.display(earlier)
            );
            self.check.error(span, message);
        } else if program.is_checked_exception(ty)
            && !is_broad
            && !thrown.iter().any(is_related)
            && self.check.is_whole()
        {
            self.check.error(
                span,
                format!("Nothing in the `try` block can throw `{}`, so it cannot be caught.", program.display(ty)),
            );
        }
    }

    fn throw(&mut self, exception: &Expr, span: Span) {
        let is_thrown = |local: &LocalId| matches!(exception.bare().kind, ExprKind::Local(thrown) if thrown == *local);
        let held = self.rethrowable.iter().find(|(local, _)| is_thrown(local)).map(|(_, held)| held.clone());
        if exception.ty != Type::Null {
            self.throws(&held.unwrap_or_else(|| vec![exception.ty.clone()]), span);
        }
    }
}

fn assigns(block: &Block, local: LocalId) -> bool {
    struct Finder(LocalId, bool);

    impl Visitor<'_> for Finder {
        fn expression(&mut self, expression: &Expr) {
            self.1 |= matches!(&expression.kind, ExprKind::Assign { target, .. } if matches!(target.bare().kind, ExprKind::Local(local) if local == self.0));
            visit::walk_expression(self, expression);
        }
    }

    let mut finder = Finder(local, false);
    finder.block(block);
    finder.1
}

impl Visitor<'_> for Exceptions<'_> {
    fn statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            _ if self.check.is_broken(statement) => return,
            StmtKind::Try(attempt) => return self.attempt(attempt),
            _ => visit::walk_statement(self, statement),
        }
        match &statement.kind {
            StmtKind::Throw(exception) => self.throw(exception, statement.span),
            StmtKind::ConstructorCall(call) => self.throws(&call.throws, statement.span),
            _ => {}
        }
    }

    fn expression(&mut self, expression: &Expr) {
        visit::walk_expression(self, expression);
        match &expression.kind {
            ExprKind::Call(call) => self.throws(&call.throws, call.name_span.to(call.arguments.span)),
            ExprKind::New(new) => self.throws(
                &new.throws,
                Span::new(expression.span.start, new.arguments.span.end.max(expression.span.start)),
            ),
            _ => {}
        }
    }

    fn lambda(&mut self, lambda: &Lambda) {
        let thrown = self.thrown_by(|exceptions| exceptions.block(&lambda.body));
        for (ty, span) in self.unhandled(thrown, |ty| self.is_among(ty, &lambda.throws)) {
            self.report(&ty, span, "This kind of function cannot pass it on, so catch it with `try` inside a lambda.");
        }
    }

    fn class(&mut self, class: &ClassDef) {
        class.code.iter().for_each(|code| self.code(code));
        class.member_classes.iter().for_each(|member| self.class(member));
    }
}
