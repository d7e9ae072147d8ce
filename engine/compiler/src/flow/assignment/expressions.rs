//! JLS 16.1.

use darn_semantics::Type;
use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{BinaryOp, Block, ClassDef, Expr, ExprKind, Lambda, Pattern, PatternKind, Stmt, UnaryOp};

use super::{Analysis, Jump, State, Variable};
use crate::flow::truth;

impl Analysis<'_> {
    /// Leaves the state when the condition is true, and gives the state when it is false.
    pub(super) fn condition(&mut self, condition: &Expr) -> State {
        match &condition.kind {
            _ if let Some(value) = truth(condition) => {
                if value {
                    State::unreachable()
                } else {
                    self.state.take()
                }
            }
            ExprKind::Parenthesized(inner) => self.condition(inner),
            ExprKind::Unary { op: UnaryOp::Not, operand, .. } => {
                let when_true = self.condition(operand);
                std::mem::replace(&mut self.state, when_true)
            }
            ExprKind::Binary { op: BinaryOp::And | BinaryOp::Or, .. } => self.logical_chain(condition),
            ExprKind::Conditional { condition: test, then, otherwise }
                if then.ty == Type::BOOLEAN && otherwise.ty == Type::BOOLEAN =>
            {
                let test_false = self.condition(test);
                let mut when_false = self.condition(then);
                let then_true = std::mem::replace(&mut self.state, test_false);
                when_false.join(&self.condition(otherwise));
                self.state.join(&then_true);
                when_false
            }
            ExprKind::InstanceOf { operand, pattern } => {
                self.expression(operand);
                let (mut when_false, known) = (self.state.clone(), self.scope.len());
                self.pattern(pattern);
                self.scope[known..].iter().for_each(|&binding| when_false.set(Variable::Local(binding), false));
                when_false
            }
            ExprKind::Switch(switch) => {
                self.switch(switch, true);
                self.state = self.arrivals(Jump::Yield(switch.target, true));
                self.arrivals(Jump::Yield(switch.target, false))
            }
            _ => {
                self.expression(condition);
                self.state.clone()
            }
        }
    }

    /// A loop, since such chains can be long.
    fn logical_chain(&mut self, mut first: &Expr) -> State {
        let mut links = Vec::new();
        while let (ExprKind::Binary { op: op @ (BinaryOp::And | BinaryOp::Or), left, right, .. }, None) =
            (&first.kind, &first.constant)
        {
            links.push((*op, right));
            first = left;
        }
        let mut when_false = self.condition(first);
        for (op, right) in links.into_iter().rev() {
            if op == BinaryOp::And {
                when_false.join(&self.condition(right));
            } else {
                let left_true = std::mem::replace(&mut self.state, when_false);
                when_false = self.condition(right);
                self.state.join(&left_true);
            }
        }
        when_false
    }

    /// Evaluates what an assignment's target needs, without reading the variable itself.
    fn locate(&mut self, target: &Expr) {
        visit::walk_expression(self, target.bare());
    }
}

impl Visitor<'_> for Analysis<'_> {
    fn expression(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Local(local) => self.read_local(*local, expr.span),
            ExprKind::Field(access) => {
                visit::walk_expression(self, expr);
                self.read_field(expr, access);
            }
            _ if expr.constant.is_some() => {}
            ExprKind::Assign { target, value, .. } => {
                self.locate(target);
                self.expression(value);
                self.assign(target);
            }
            ExprKind::CompoundAssign(assign) => {
                visit::walk_expression(self, expr);
                self.assign(&assign.target);
            }
            ExprKind::Unary { op, operand, .. } if op.assigns() => {
                self.expression(operand);
                self.assign(operand);
            }
            ExprKind::Unary { op: UnaryOp::Not, .. }
            | ExprKind::Binary { op: BinaryOp::And | BinaryOp::Or, .. }
            | ExprKind::InstanceOf { .. }
            | ExprKind::Switch(_) => {
                let when_false = self.condition(expr);
                self.state.join(&when_false);
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                let when_false = self.condition(condition);
                self.expression(then);
                let after_then = std::mem::replace(&mut self.state, when_false);
                self.expression(otherwise);
                self.state.join(&after_then);
            }
            ExprKind::MethodRef(reference) => {
                reference.receiver.iter().for_each(|(_, receiver)| self.expression(receiver))
            }
            _ => visit::walk_expression(self, expr),
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        self.analyse_statement(statement);
    }

    fn block(&mut self, block: &Block) {
        self.scoped(|analysis| block.statements.iter().for_each(|statement| analysis.statement(statement)));
    }

    fn pattern(&mut self, pattern: &Pattern) {
        if let PatternKind::Type(Some(binding)) = pattern.kind {
            self.bind(binding);
        }
        visit::walk_pattern(self, pattern);
    }

    fn lambda(&mut self, lambda: &Lambda) {
        self.in_closure("lambda", |analysis| {
            lambda.parameters.iter().for_each(|&parameter| analysis.bind(parameter));
            analysis.block(&lambda.body);
        });
    }

    fn class(&mut self, class: &ClassDef) {
        self.local_class(class);
    }
}
