//! Statements (JLS chapter 14).

use darn_classlib::readings::Role;
use darn_semantics::tree::{Block, Declarator, Expr, ExprKind, LocalId, Stmt, StmtKind, TargetId};
use darn_semantics::{ClassId, Primitive, Type};
use darn_text::Span;

use super::Emitter;
use crate::classfile::{Fault, Label, Variable, op};
use crate::codegen::class::throw_problem;
use crate::codegen::names::Names;

const ITERATOR: &str = "java/util/Iterator";

impl<'a> Emitter<'a, '_> {
    pub(super) fn block(&mut self, block: &'a Block) {
        self.scoped(|emitter| block.statements.iter().for_each(|statement| emitter.statement(statement)));
    }

    fn is_broken(&self, statement: &Stmt) -> bool {
        self.body.is_some_and(|body| body.problem(statement.span).is_some())
    }

    /// Throws if the statement with this span has an error, and tells whether it has.
    pub(super) fn throws_problem(&mut self, span: Span) -> bool {
        let Some(message) = self.body.and_then(|body| body.problem(span)) else { return false };
        throw_problem(self.asm, message);
        true
    }

    pub(super) fn statement(&mut self, statement: &'a Stmt) {
        let span = statement.span;
        match &statement.kind {
            StmtKind::Block(_)
            | StmtKind::While { .. }
            | StmtKind::DoWhile { .. }
            | StmtKind::For { .. }
            | StmtKind::ForEach { .. }
                if !self.is_broken(statement) => {}
            StmtKind::ConstructorCall(_) if statement.implicit => self.at(span),
            _ => self.start_statement(span),
        }
        if self.throws_problem(span) || !self.asm.is_reachable() {
            // A later case of a switch can still reach these variables.
            if let StmtKind::Locals(declarators) = &statement.kind {
                declarators.iter().for_each(|declarator| _ = self.declare(declarator.local));
            }
            return;
        }
        // A pattern's variables may outlive an `if` or a loop (JLS 6.3.2), so those have no scope of their own.
        match &statement.kind {
            StmtKind::Empty | StmtKind::Class(_) => {}
            StmtKind::Block(block) => self.block(block),
            StmtKind::Locals(declarators) => declarators.iter().for_each(|declarator| self.local(declarator)),
            StmtKind::Expr(expr) => self.scoped(|emitter| emitter.discard(expr)),
            StmtKind::ConstructorCall(call) => self.constructor_call(call, span),
            StmtKind::If { .. } => self.if_chain(statement),
            StmtKind::While { target, condition, body } => self.repeat(*target, span, Some(condition), body, &[]),
            StmtKind::DoWhile { target, body, condition } => self.do_loop(*target, span, body, condition),
            StmtKind::For { target, init, condition, update, body } => {
                let scope = self.asm.scope();
                init.iter().for_each(|statement| self.statement(statement));
                self.repeat(*target, span, condition.as_ref(), body, update);
                if !condition.as_ref().is_some_and(binds) {
                    self.asm.leave(scope);
                }
            }
            StmtKind::ForEach { target, variable, iterable, element, body } => {
                self.scoped(|emitter| emitter.for_each(*target, span, *variable, element, iterable, body));
            }
            StmtKind::Labeled { target, body, .. } => {
                let end = self.asm.label();
                self.within_target(*target, end, None, |emitter| emitter.statement(body));
                self.asm.bind(end);
            }
            StmtKind::Switch(switch) => self.switch_statement(switch),
            StmtKind::Break(target) => self.break_to(*target),
            StmtKind::Continue(target) => self.continue_at(*target),
            StmtKind::Yield { target, value } => self.scoped(|emitter| emitter.yield_to(*target, value)),
            StmtKind::Return(value) => self.scoped(|emitter| emitter.return_statement(value.as_ref(), span)),
            StmtKind::Throw(exception) => {
                self.value(exception, &Type::raw(ClassId::THROWABLE));
                self.at(span);
                self.asm.throw();
            }
            StmtKind::Try(attempt) => self.scoped(|emitter| emitter.try_statement(attempt)),
            StmtKind::Synchronized { lock, body } => self.scoped(|emitter| emitter.synchronized(lock, body)),
            StmtKind::Assert { condition, message } => {
                self.scoped(|emitter| emitter.assertion(condition, message.as_ref()))
            }
            StmtKind::Error => self.asm.fail(Fault::Invalid),
        }
    }

    fn local(&mut self, declarator: &'a Declarator) {
        let variable = self.declare(declarator.local);
        if let Some(value) = &declarator.value {
            self.scoped(|emitter| emitter.value(value, &emitter.type_of(declarator.local)));
            self.initialise(declarator.local, variable);
        }
    }

    fn initialise(&mut self, local: LocalId, variable: Variable) {
        if let Some(declared) = self.body.map(|body| body.local(local)) {
            self.read_stack(declared.span, Role::Assigned, &declared.ty);
        }
        self.asm.store(variable);
    }

    /// A loop, since `else if` chains can be long.
    fn if_chain(&mut self, first: &'a Stmt) {
        let (end, mut next) = (self.asm.label(), Some(first));
        while let Some(link @ Stmt { kind: StmtKind::If { condition, then, otherwise }, .. }) = next
            && !self.is_broken(link)
        {
            if link.span != first.span {
                self.start_statement(link.span);
            }
            let second = self.asm.label();
            self.branch(condition, false, second);
            self.statement(then);
            if otherwise.is_some() {
                self.asm.goto(end);
            }
            self.asm.bind(second);
            next = otherwise.as_deref();
        }
        next.into_iter().for_each(|last| self.statement(last));
        self.asm.bind(end);
    }

    /// Writes a loop's body, and places the label that `continue` goes to after it.
    fn loop_body(&mut self, target: TargetId, end: Label, body: &'a Stmt) {
        let next = self.asm.label();
        self.within_target(target, end, Some(next), |emitter| emitter.statement(body));
        self.asm.bind(next);
    }

    fn repeat(
        &mut self,
        target: TargetId,
        span: Span,
        condition: Option<&'a Expr>,
        body: &'a Stmt,
        update: &'a [Expr],
    ) {
        let (head, end) = (self.asm.loop_head(), self.asm.label());
        self.start_statement(span);
        if let Some(condition) = condition {
            self.at(condition.span);
            self.branch(condition, false, end);
        }
        self.loop_body(target, end, body);
        for step in update {
            self.at(step.span);
            self.discard(step);
        }
        self.asm.goto(head);
        self.asm.bind(end);
    }

    fn do_loop(&mut self, target: TargetId, span: Span, body: &'a Stmt, condition: &'a Expr) {
        let (head, end) = (self.asm.loop_head(), self.asm.label());
        self.loop_body(target, end, body);
        self.start_statement(span);
        self.at(condition.span);
        self.branch(condition, true, head);
        self.asm.bind(end);
    }

    fn for_each(
        &mut self,
        target: TargetId,
        span: Span,
        local: LocalId,
        element: &Type,
        iterable: &'a Expr,
        body: &'a Stmt,
    ) {
        self.at(span);
        let array_type = self.program.runtime_type(&iterable.ty);
        let end = self.asm.label();
        let (head, actual, index) = if let Some(component) = array_type.component() {
            self.own_value(iterable);
            let array = self.temporary(&array_type).variable;
            self.asm.load(array);
            self.asm.array_length();
            let length = self.asm.stash();
            self.asm.int(0);
            let index = self.asm.stash();
            let head = self.asm.loop_head();
            self.start_statement(span);
            self.asm.load(index);
            self.asm.load(length);
            self.asm.jump_if(op::IF_ICMPGE, end);
            self.asm.load(array);
            self.asm.load(index);
            self.asm.load_element(&self.program.descriptor(component));
            (head, component.clone(), Some(index))
        } else {
            self.iterator(iterable);
            let iterator = self.asm.stash();
            let head = self.asm.loop_head();
            self.start_statement(span);
            self.asm.load(iterator);
            self.asm.invoke(op::INVOKEINTERFACE, ITERATOR, "hasNext", "()Z");
            self.asm.jump_if(op::IFEQ, end);
            self.asm.load(iterator);
            self.asm.invoke(op::INVOKEINTERFACE, ITERATOR, "next", "()Ljava/lang/Object;");
            (head, Type::OBJECT, None)
        };
        self.scoped(|emitter| {
            emitter.convert(&actual, element, &emitter.type_of(local));
            let variable = emitter.declare(local);
            emitter.initialise(local, variable);
            emitter.loop_body(target, end, body);
        });
        self.at(span);
        index.into_iter().for_each(|index| self.asm.increment(index, 1));
        self.asm.goto(head);
        self.asm.bind(end);
    }

    /// Names the iterable's own class, as a message about a null one then does too.
    fn iterator(&mut self, iterable: &'a Expr) {
        let own = self
            .program
            .runtime_type(&iterable.ty)
            .class()
            .filter(|&class| self.program.is_subclass(class, ClassId::ITERABLE));
        let class = own.unwrap_or(ClassId::ITERABLE);
        self.value(iterable, &Type::raw(class));
        let opcode = if self.program.class(class).is_interface() { op::INVOKEINTERFACE } else { op::INVOKEVIRTUAL };
        self.asm.invoke(opcode, &self.program.binary_name(class), "iterator", "()Ljava/util/Iterator;");
    }

    /// Asks the class each time rather than keep a flag, so that an `assert` never changes a class's shape.
    fn assertion(&mut self, condition: &'a Expr, message: Option<&'a Expr>) {
        let end = self.asm.label();
        self.asm.class_constant(&self.program.binary_name(self.program.outermost(self.class)));
        self.asm.invoke(op::INVOKEVIRTUAL, "java/lang/Class", "desiredAssertionStatus", "()Z");
        self.asm.jump_if(op::IFEQ, end);
        self.branch(condition, true, end);
        self.asm.allocate("java/lang/AssertionError");
        let parameter = message.map(|message| {
            let ty = match message.ty.primitive() {
                Some(Primitive::Byte | Primitive::Short) => Type::INT,
                Some(primitive) => Type::Primitive(primitive),
                None => Type::OBJECT,
            };
            self.value(message, &ty);
            ty
        });
        self.asm.invoke(
            op::INVOKESPECIAL,
            "java/lang/AssertionError",
            "<init>",
            &self.program.descriptor_of(&parameter, &Type::Void),
        );
        self.asm.throw();
        self.asm.bind(end);
    }
}

/// Whether a condition may declare variables.
fn binds(condition: &Expr) -> bool {
    match &condition.bare().kind {
        ExprKind::InstanceOf { .. } => true,
        ExprKind::Unary { operand, .. } => binds(operand),
        ExprKind::Binary { left, right, .. } => binds(left) || binds(right),
        _ => false,
    }
}
