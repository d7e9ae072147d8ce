//! Switch statements and expressions.
//!
//! Numbers, enum constants and strings go through a table. A switch with patterns tries its cases in order.

use std::collections::BTreeMap;

use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{Case, ClassDef, LabelKind, Lambda, Stmt, StmtKind, Switch};
use darn_semantics::{Constant, Type};

use super::exits::{Target, TargetKind};
use super::{Emitter, Slot};
use crate::classfile::{Label, Variable, op};
use crate::codegen::class::throw_problem;
use crate::codegen::names::{Names, STRING};
use crate::flow::{Selector, must_be_exhaustive};

/// Whether it holds a handler that carries on. The JVM empties the stack on entering one.
pub(super) fn catches(switch: &Switch) -> bool {
    struct Finder(bool);

    impl Visitor<'_> for Finder {
        fn statement(&mut self, statement: &Stmt) {
            self.0 |= matches!(statement.kind, StmtKind::Try(_) | StmtKind::Synchronized { .. });
            visit::walk_statement(self, statement);
        }

        fn lambda(&mut self, _: &Lambda) {}

        fn class(&mut self, _: &ClassDef) {}
    }

    let mut finder = Finder(false);
    switch.cases.iter().flat_map(|case| &case.body).for_each(|statement| finder.statement(statement));
    finder.0
}

impl<'a> Emitter<'a, '_> {
    pub(super) fn switch_statement(&mut self, switch: &'a Switch) {
        self.switch(switch, TargetKind::Statement(None));
    }

    pub(super) fn switch_branch(&mut self, switch: &'a Switch, when: bool, target: Label) {
        self.switch(switch, TargetKind::Branch(when, target));
    }

    pub(super) fn switch_value(&mut self, switch: &'a Switch, ty: &Type) {
        if !catches(switch) {
            return self.switch(switch, TargetKind::Value(ty.clone()));
        }
        self.scoped(|emitter| {
            let spilled: Vec<Variable> = (0..emitter.asm.stack().len()).map(|_| emitter.asm.stash()).collect();
            let variable = emitter.asm.declare_named(None, &emitter.program.descriptor(ty));
            emitter.switch(switch, TargetKind::Stored(Slot { variable, ty: emitter.program.runtime_type(ty) }));
            spilled.into_iter().rev().chain([variable]).for_each(|variable| emitter.asm.load(variable));
        });
    }

    fn switch(&mut self, switch: &'a Switch, kind: TargetKind) {
        let is_statement = matches!(kind, TargetKind::Statement(_));
        let (end, no_match) = (self.asm.label(), self.asm.label());
        let starts: Vec<Label> = switch.cases.iter().map(|_| self.asm.label()).collect();
        let scope = self.asm.scope();
        self.dispatch(switch, &starts, no_match);
        let is_exhaustive = !is_statement || must_be_exhaustive(self.program, switch);
        if is_exhaustive {
            self.asm.bind(no_match);
            if self.asm.is_reachable() {
                self.throw_no_match();
            }
        }
        self.within(Target { id: switch.target, end, kind }, |emitter| {
            for (case, &start) in switch.cases.iter().zip(&starts) {
                emitter.asm.bind(start);
                case.body.iter().for_each(|statement| emitter.statement(statement));
                if case.is_rule && is_statement {
                    emitter.asm.goto(end);
                } else if case.is_rule {
                    emitter.end_without_yield();
                }
            }
        });
        if !is_statement {
            self.end_without_yield();
        }
        self.asm.leave(scope);
        if !is_exhaustive {
            self.asm.bind(no_match);
        }
        self.asm.bind(end);
    }

    fn end_without_yield(&mut self) {
        if self.asm.is_reachable() {
            throw_problem(self.asm, "This case ends without a value.");
        }
    }

    fn dispatch(&mut self, switch: &'a Switch, starts: &[Label], no_match: Label) {
        let labels = || {
            switch
                .cases
                .iter()
                .zip(starts)
                .flat_map(|(case, &start)| case.labels.iter().map(move |label| (&label.kind, start)))
        };
        let start_of = |wanted: fn(&LabelKind) -> bool| labels().find(|(kind, _)| wanted(kind)).map(|(_, start)| start);
        let default = start_of(|kind| matches!(kind, LabelKind::Default)).unwrap_or(no_match);
        let on_null = start_of(|kind| matches!(kind, LabelKind::Null));
        let has_patterns = start_of(|kind| matches!(kind, LabelKind::Pattern(_))).is_some();
        let selector = if has_patterns { Selector::Other } else { Selector::of(self.program, &switch.selector.ty) };

        self.own_value(&switch.selector);
        if selector == Selector::Other && on_null.is_none() {
            self.check_not_null();
        }
        let needs_variable = on_null.is_some() || matches!(selector, Selector::String | Selector::Other);
        let subject = needs_variable.then(|| self.temporary(&switch.selector.ty));
        if let Some(subject) = &subject {
            if let Some(on_null) = on_null {
                self.asm.load(subject.variable);
                self.asm.jump_if(op::IFNULL, on_null);
            }
            match selector {
                Selector::String => return self.dispatch_on_string(subject, labels(), default),
                Selector::Other => {
                    switch.cases.iter().zip(starts).for_each(|(case, &start)| self.try_case(subject, case, start));
                    return self.asm.goto(default);
                }
                _ => self.asm.load(subject.variable),
            }
        }
        let ty = self.program.runtime_type(&switch.selector.ty);
        let constants = if let Selector::Enum(class) = selector {
            self.cast(&ty, &Type::raw(class));
            self.asm.invoke(op::INVOKEVIRTUAL, &self.program.binary_name(class), "ordinal", "()I");
            self.program.enum_constants(class)
        } else {
            self.convert(&ty, &switch.selector.ty, &Type::INT);
            Vec::new()
        };
        let key = |kind: &LabelKind| match kind {
            LabelKind::Constant(Constant::Int(key)) => Some(*key),
            LabelKind::EnumConstant(constant) => {
                constants.iter().position(|known| known == constant).map(|ordinal| ordinal as i32)
            }
            _ => None,
        };
        self.asm.switch(labels().filter_map(|(kind, start)| Some((key(kind)?, start))).collect(), default);
    }

    fn dispatch_on_string<'l>(
        &mut self,
        subject: &Slot,
        labels: impl Iterator<Item = (&'l LabelKind, Label)>,
        default: Label,
    ) {
        let mut buckets = BTreeMap::new();
        for (kind, start) in labels {
            if let LabelKind::Constant(constant @ Constant::String(text)) = kind {
                let hash = text.iter().fold(0i32, |hash, &unit| hash.wrapping_mul(31).wrapping_add(unit.into()));
                buckets.entry(hash).or_insert_with(|| (self.asm.label(), Vec::new())).1.push((constant, start));
            }
        }
        self.asm.load(subject.variable);
        self.cast(&subject.ty, &Type::STRING);
        self.asm.invoke(op::INVOKEVIRTUAL, STRING, "hashCode", "()I");
        self.asm.switch(buckets.iter().map(|(&hash, (bucket, _))| (hash, *bucket)).collect(), default);
        for (bucket, candidates) in buckets.into_values() {
            self.asm.bind(bucket);
            candidates.into_iter().for_each(|(constant, start)| self.jump_if_equal(subject, constant, start));
            self.asm.goto(default);
        }
    }

    fn jump_if_equal(&mut self, subject: &Slot, constant: &Constant, start: Label) {
        self.asm.constant(constant);
        self.asm.load(subject.variable);
        if let Constant::String(_) = constant {
            self.asm.invoke(op::INVOKEVIRTUAL, STRING, "equals", "(Ljava/lang/Object;)Z");
            self.asm.jump_if(op::IFNE, start);
        } else {
            self.convert(&subject.ty, &subject.ty, &Type::INT);
            self.asm.jump_if(op::IF_ICMPEQ, start);
        }
    }

    /// Jumps to `start` if the case applies.
    fn try_case(&mut self, subject: &Slot, case: &'a Case, start: Label) {
        let (matched, next_case) = (self.asm.label(), self.asm.label());
        for label in &case.labels {
            match &label.kind {
                LabelKind::Constant(constant) => self.jump_if_equal(subject, constant, matched),
                LabelKind::EnumConstant(constant) => {
                    let class = self.program.binary_name(constant.class);
                    self.asm.load(subject.variable);
                    self.asm.invoke(op::GETSTATIC, &class, &self.program.field(*constant).name, &format!("L{class};"));
                    self.asm.jump_if(op::IF_ACMPEQ, matched);
                }
                LabelKind::Pattern(pattern) => {
                    let next_label = self.asm.label();
                    self.match_pattern(subject, pattern, true, next_label);
                    self.asm.goto(matched);
                    self.asm.bind(next_label);
                }
                LabelKind::Null | LabelKind::Default => {}
            }
        }
        self.asm.goto(next_case);
        self.asm.bind(matched);
        if let Some(guard) = &case.guard {
            self.at(guard.span);
            self.branch(guard, false, next_case);
        }
        self.asm.goto(start);
        self.asm.bind(next_case);
    }
}
