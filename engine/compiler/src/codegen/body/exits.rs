//! Jumps, and the statements that act when they are left: `try` and `synchronized`.
//!
//! A `finally` block is copied to every way out. Each copy lies outside the handlers of the statements being left.

use std::ops::Range;

use darn_semantics::tree::{Block, Expr, Resource, TargetId, Try};
use darn_semantics::{MethodId, Name, Type};
use darn_text::Span;

use super::{Emitter, Slot};
use crate::classfile::{Fault, Label, MemberRef, State, Variable, op};
use crate::codegen::names::{Names, THROWABLE};

pub(super) enum Enclosing<'a> {
    Target(Target),
    Guard(Guard<'a>),
}

#[derive(Clone)]
pub(super) struct Target {
    pub id: TargetId,
    pub end: Label,
    pub kind: TargetKind,
}

#[derive(Clone)]
pub(super) enum TargetKind {
    /// With the label that `continue` goes to, for a loop.
    Statement(Option<Label>),
    /// A switch expression that leaves a value of this type on the stack.
    Value(Type),
    /// A switch expression that holds a `try`, and so leaves its value in a variable.
    Stored(Slot),
    /// A switch expression as a condition, which jumps to the label if it has this value.
    Branch(bool, Label),
}

/// Code that handlers cover.
pub(super) struct Guard<'a> {
    cleanup: Cleanup<'a>,
    ranges: Vec<Range<u16>>,
    open_since: u16,
}

#[derive(Clone)]
enum Cleanup<'a> {
    Nothing,
    Finally(&'a Block),
    Close(Slot, MethodId, Span),
    Unlock(Variable),
}

/// Code that has been written, ready for its handlers.
struct Guarded {
    before: Option<State>,
    ranges: Vec<Range<u16>>,
}

impl<'a> Emitter<'a, '_> {
    pub(super) fn within_target(
        &mut self,
        id: TargetId,
        end: Label,
        next: Option<Label>,
        write: impl FnOnce(&mut Self),
    ) {
        self.within(Target { id, end, kind: TargetKind::Statement(next) }, write);
    }

    pub(super) fn within(&mut self, target: Target, write: impl FnOnce(&mut Self)) {
        self.enclosing.push(Enclosing::Target(target));
        write(self);
        self.enclosing.pop();
    }

    fn target(&mut self, id: TargetId) -> Option<(usize, Target)> {
        let found = self.enclosing.iter().enumerate().rev().find_map(|(depth, enclosing)| match enclosing {
            Enclosing::Target(target) if target.id == id => Some((depth, target.clone())),
            _ => None,
        });
        if found.is_none() {
            self.asm.fail(Fault::Invalid);
        }
        found
    }

    /// Cleans up after all enclosing statements beyond the first `depth`, then jumps.
    fn leave(&mut self, depth: usize, jump: impl FnOnce(&mut Self)) {
        let mut left = Vec::new();
        while self.enclosing.len() > depth
            && let Some(mut enclosing) = self.enclosing.pop()
        {
            if let Enclosing::Guard(guard) = &mut enclosing {
                guard.ranges.push(guard.open_since..self.asm.pc());
                self.clean_up(&guard.cleanup);
            }
            left.push(enclosing);
        }
        jump(self);
        for mut enclosing in left.into_iter().rev() {
            if let Enclosing::Guard(guard) = &mut enclosing {
                guard.open_since = self.asm.pc();
            }
            self.enclosing.push(enclosing);
        }
    }

    pub(super) fn break_to(&mut self, id: TargetId) {
        if let Some((depth, target)) = self.target(id) {
            self.leave(depth, |emitter| emitter.asm.goto(target.end));
        }
    }

    pub(super) fn continue_at(&mut self, id: TargetId) {
        match self.target(id) {
            Some((depth, Target { kind: TargetKind::Statement(Some(next)), .. })) => {
                self.leave(depth, |emitter| emitter.asm.goto(next))
            }
            _ => self.asm.fail(Fault::Invalid),
        }
    }

    pub(super) fn yield_to(&mut self, id: TargetId, value: &'a Expr) {
        match self.target(id).map(|(_, target)| target.kind) {
            Some(TargetKind::Value(ty)) => self.merging_value(value, &ty),
            Some(TargetKind::Stored(result)) => {
                self.value(value, &result.ty);
                self.asm.store(result.variable);
            }
            Some(TargetKind::Branch(when, label)) => self.branch(value, when, label),
            _ => self.asm.fail(Fault::Invalid),
        }
        self.break_to(id);
    }

    pub(super) fn return_statement(&mut self, value: Option<&'a Expr>, span: Span) {
        let Some(value) = value else { return self.leave(0, |emitter| emitter.asm.return_void()) };
        self.value(value, &self.result.clone());
        let has_cleanup = self.enclosing.iter().any(
            |enclosing| matches!(enclosing, Enclosing::Guard(guard) if !matches!(guard.cleanup, Cleanup::Nothing)),
        );
        let stashed = has_cleanup.then(|| self.asm.stash());
        self.leave(0, |emitter| {
            stashed.into_iter().for_each(|stashed| emitter.asm.load(stashed));
            emitter.at(span);
            emitter.asm.return_value();
        });
    }

    fn clean_up(&mut self, cleanup: &Cleanup<'a>) {
        match cleanup {
            Cleanup::Nothing => {}
            Cleanup::Finally(block) => self.block(block),
            Cleanup::Close(resource, close, body) => {
                let end = self.asm.label();
                self.at_end_of(*body);
                self.asm.load(resource.variable);
                self.asm.jump_if(op::IFNULL, end);
                self.close(resource, *close);
                self.asm.bind(end);
            }
            Cleanup::Unlock(lock) => {
                self.asm.load(*lock);
                self.asm.emit(&[op::MONITOREXIT], 1, None);
            }
        }
    }

    /// Writes guarded code and its normal way out, which ends with a jump to `end`.
    fn guard(&mut self, cleanup: Cleanup<'a>, end: Label, write: impl FnOnce(&mut Self)) -> Guarded {
        let (before, depth) = (self.asm.snapshot(), self.enclosing.len());
        self.enclosing.push(Enclosing::Guard(Guard { cleanup, ranges: Vec::new(), open_since: self.asm.pc() }));
        self.scoped(write);
        self.leave(depth, |emitter| emitter.asm.goto(end));
        let ranges = if let Some(Enclosing::Guard(guard)) = self.enclosing.pop() { guard.ranges } else { Vec::new() };
        Guarded { before, ranges }
    }

    /// Runs `cleanup` however the code is left, and `on_throw` with what it throws, before that goes on its way.
    fn guard_all(
        &mut self,
        cleanup: Cleanup<'a>,
        write: impl FnOnce(&mut Self),
        on_throw: impl FnOnce(&mut Self, Variable),
    ) {
        let end = self.asm.label();
        let Guarded { before, ranges } = self.guard(cleanup, end, write);
        self.asm.handler(&before, &ranges, &[], THROWABLE);
        self.scoped(|emitter| {
            let thrown = emitter.asm.stash();
            on_throw(emitter, thrown);
            emitter.asm.load(thrown);
            emitter.asm.throw();
        });
        self.asm.bind(end);
    }

    pub(super) fn synchronized(&mut self, lock: &'a Expr, body: &'a Block) {
        self.value(lock, &Type::OBJECT);
        self.asm.dup();
        let unlock = Cleanup::Unlock(self.temporary(&Type::OBJECT).variable);
        self.asm.emit(&[op::MONITORENTER], 1, None);
        self.guard_all(unlock.clone(), |emitter| emitter.block(body), |emitter, _| emitter.clean_up(&unlock));
    }

    pub(super) fn try_statement(&mut self, attempt: &'a Try) {
        match &attempt.finally {
            Some(finally) => self.guard_all(
                Cleanup::Finally(finally),
                |emitter| emitter.try_catch(attempt),
                |emitter, _| emitter.block(finally),
            ),
            None => self.try_catch(attempt),
        }
    }

    fn try_catch(&mut self, attempt: &'a Try) {
        if attempt.catches.is_empty() {
            return self.with_resources(&attempt.resources, &attempt.body);
        }
        let end = self.asm.label();
        let Guarded { before, ranges } =
            self.guard(Cleanup::Nothing, end, |emitter| emitter.with_resources(&attempt.resources, &attempt.body));
        for (index, catch) in attempt.catches.iter().enumerate() {
            if index > 0 {
                self.asm.goto(end);
            }
            let classes: Vec<Name> = catch.types.iter().map(|(ty, _)| self.program.type_name(ty)).collect();
            self.asm.handler(&before, &ranges, &classes, &self.program.type_name(&self.type_of(catch.parameter)));
            self.scoped(|emitter| {
                emitter.at(catch.span);
                let variable = emitter.declare(catch.parameter);
                emitter.asm.store(variable);
                emitter.block(&catch.body);
            });
        }
        self.asm.bind(end);
    }

    /// JLS 14.20.3.1.
    fn with_resources(&mut self, resources: &'a [Resource], body: &'a Block) {
        let Some((first, rest)) = resources.split_first() else { return self.block(body) };
        self.at(first.span);
        let ty =
            self.program.runtime_type(&first.local.map_or_else(|| first.value.ty.clone(), |local| self.type_of(local)));
        self.value(&first.value, &ty);
        let resource = match first.local {
            Some(local) => {
                let variable = self.declare(local);
                self.asm.store(variable);
                Slot { variable, ty }
            }
            None => self.temporary(&ty),
        };
        let cleanup = Cleanup::Close(resource.clone(), first.close, body.span);
        self.guard_all(
            cleanup,
            |emitter| emitter.with_resources(rest, body),
            |emitter, thrown| {
                let end = emitter.asm.label();
                emitter.at(first.span);
                emitter.asm.load(resource.variable);
                emitter.asm.jump_if(op::IFNULL, end);
                let Guarded { before, ranges } =
                    emitter.guard(Cleanup::Nothing, end, |emitter| emitter.close(&resource, first.close));
                emitter.asm.handler(&before, &ranges, &[THROWABLE.into()], THROWABLE);
                emitter.asm.load(thrown);
                emitter.asm.swap();
                emitter.asm.invoke(op::INVOKEVIRTUAL, THROWABLE, "addSuppressed", "(Ljava/lang/Throwable;)V");
                emitter.asm.bind(end);
            },
        );
    }

    fn close(&mut self, resource: &Slot, close: MethodId) {
        self.asm.load(resource.variable);
        let class = self.cast(&resource.ty, &Type::raw(close.class)).class().unwrap_or(close.class);
        let opcode = if self.program.class(class).is_interface() { op::INVOKEINTERFACE } else { op::INVOKEVIRTUAL };
        self.asm.member(&MemberRef::new(opcode, &self.program.binary_name(class), "close", "()V"));
    }
}
