//! What happens when a variable is declared, read or assigned.

use darn_semantics::tree::{Expr, ExprKind, FieldAccess, LocalId, LocalKind};
use darn_semantics::{Flags, Primitive, Type};
use darn_text::{Edit, Span};

use super::{Analysis, History, Variable};

impl Analysis<'_> {
    pub(super) fn declare(&mut self, local: LocalId, has_initializer: bool) {
        self.histories[local.index()] =
            History { depth: self.depth, is_declared: true, has_initializer, is_reassigned: false };
        self.state.set(Variable::Local(local), false);
        self.scope.push(local);
    }

    /// Declares a variable that has a value from the start.
    pub(super) fn bind(&mut self, local: LocalId) {
        self.declare(local, true);
        self.state.set(Variable::Local(local), true);
    }

    fn is_captured(&self, local: LocalId) -> bool {
        let history = self.histories[local.index()];
        history.is_declared && history.depth.closures < self.depth.closures
    }

    pub(super) fn is_effectively_final(&self, local: LocalId) -> bool {
        !self.histories[local.index()].is_reassigned || self.check.body.local(local).is_final
    }

    pub(super) fn probe_at(&mut self, span: Span) {
        if self.probe.take_if(|probe| *probe == span).is_some() {
            let assigned =
                self.scope.iter().filter(|&&local| self.state.assigned.contains(Variable::Local(local).bit()));
            self.probed = assigned.map(|&local| (local, self.is_captured(local))).collect();
        }
    }

    pub(super) fn read_local(&mut self, local: LocalId, span: Span) {
        if self.is_captured(local) {
            self.captures.push((local, span, self.closure));
        }
        let declaration = self.check.body.local(local);
        if self.histories[local.index()].is_declared && self.is_read_too_soon(Variable::Local(local)) {
            self.check.error(
                span,
                format!("`{}` may not have a value yet. Give it one on every path that leads here.", declaration.name),
            );
            let is_bare =
                self.check.text.get(declaration.span.end as usize..).is_some_and(|rest| rest.starts_with([';', ',']));
            if is_bare && !declaration.is_final {
                let zero = match declaration.ty.primitive() {
                    Some(Primitive::Boolean) => "false",
                    Some(_) => "0",
                    None if declaration.ty == Type::STRING => "\"\"",
                    None => "null",
                };
                self.check
                    .fix(format!("Start it at {zero}"), vec![Edit::insert(declaration.span.end, format!(" = {zero}"))]);
            }
        }
    }

    /// True only once on a path, so that one mistake gives one message.
    fn is_read_too_soon(&mut self, variable: Variable) -> bool {
        let is_too_soon = !self.state.assigned.contains(variable.bit());
        self.state.assigned.set(variable.bit(), true);
        is_too_soon
    }

    /// The blank final field being initialised, if this names it as `x` or `this.x`.
    fn followed_field(&self, expr: &Expr, access: &FieldAccess) -> Option<Variable> {
        let construction = self.construction.as_ref()?;
        let is_plain = match &access.receiver {
            Some(receiver) => matches!(receiver.bare().kind, ExprKind::This(class) if class == access.field.class),
            None => expr.span == access.name_span,
        };
        let position = construction.fields.clone().find(|&position| self.fields[position] == access.field);
        position.filter(|_| is_plain).map(Variable::Field)
    }

    pub(super) fn read_field(&mut self, expr: &Expr, access: &FieldAccess) {
        if self.followed_field(expr, access).is_some_and(|field| self.is_read_too_soon(field)) {
            let name = &self.program.field(access.field).name;
            self.check.error(expr.span, format!("The final field `{name}` may not have a value yet."));
        }
    }

    pub(super) fn assign(&mut self, target: &Expr) {
        let target = target.bare();
        match &target.kind {
            ExprKind::Local(local) => self.assign_local(*local, target.span),
            ExprKind::Field(access) if self.program.field(access.field).flags.is_final() => {
                self.assign_final_field(target, access)
            }
            _ => {}
        }
    }

    fn assign_local(&mut self, local: LocalId, span: Span) {
        let (declaration, history) = (self.check.body.local(local), self.histories[local.index()]);
        let name = &declaration.name;
        if declaration.is_final && (history.has_initializer || self.is_captured(local)) {
            let reason = if declaration.kind == LocalKind::Resource { "a resource" } else { "final" };
            self.check.error(span, format!("`{name}` is {reason}, so it cannot be changed."));
        } else if self.is_captured(local) {
            self.captures.retain(|(captured, ..)| *captured != local);
            self.check.error(
                span,
                format!("`{name}` is declared outside this {0}, so the {0} cannot change it.", self.closure),
            );
        } else {
            // As in javac, this holds too for a variable whose initialiser a later `case` has skipped.
            self.assign_once(Variable::Local(local), span);
        }
        self.state.set(Variable::Local(local), true);
    }

    fn assign_final_field(&mut self, target: &Expr, access: &FieldAccess) {
        let field = self.program.field(access.field);
        let construction =
            self.construction.as_ref().filter(|construction| construction.closures == self.depth.closures);
        match construction.zip(self.followed_field(target, access)) {
            Some((construction, _)) if construction.assigns_implicitly => {
                let message = format!(
                    "A compact constructor assigns its fields by itself. To change the value, assign `{}` without `this`.",
                    field.name
                );
                self.check.error(target.span, message);
            }
            Some((_, variable)) => {
                self.assign_once(variable, target.span);
                self.state.set(variable, true);
            }
            None if field.flags.contains(Flags::ENUM) => {
                self.check.error(target.span, "An enum constant cannot be changed.")
            }
            None => self.check.error(target.span, format!("`{}` is final, so it cannot be changed.", field.name)),
        }
    }

    fn assign_once(&mut self, variable: Variable, span: Span) {
        self.untouched.set(variable.bit(), false);
        if self.state.unassigned.contains(variable.bit()) {
            self.first_assignments.push((variable, span));
        } else {
            self.assigned_again(variable, span, "may already have a value");
        }
    }

    pub(super) fn assigned_again(&mut self, variable: Variable, span: Span, why: &str) {
        let name = match variable {
            Variable::Field(position) => &self.program.field(self.fields[position]).name,
            Variable::Local(local) if self.check.body.local(local).is_final => &self.check.body.local(local).name,
            Variable::Local(local) => return self.histories[local.index()].is_reassigned = true,
        };
        self.check.error(span, format!("`{name}` is final, and {why}."));
    }

    /// Whether a variable is effectively final is known only when its whole body has been seen.
    pub(super) fn report_captures(&mut self) {
        let mut reported = Vec::new();
        for (local, span, place) in std::mem::take(&mut self.captures) {
            if !self.is_effectively_final(local) && !reported.contains(&local) {
                reported.push(local);
                let name = &self.check.body.local(local).name;
                let message = format!(
                    "`{name}` is changed elsewhere, so this {place} cannot use it. Copy it to a new variable that never changes."
                );
                self.check.error(span, message);
            }
        }
    }
}
