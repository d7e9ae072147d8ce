//! A statement's expressions, each with what its place asks of it.

use darn_semantics::tree::{Arguments, BinaryOp, Body, Code, Expr, ExprKind, StmtKind};
use darn_semantics::{MethodId, Program, Type};

use super::Surroundings;
use crate::sketch::Precedence;

/// Generated code can have statements of thousands of terms, each of which every schema would visit.
const MOST_NODES: usize = 120;

/// An expression that the user wrote, without its parentheses.
pub struct Node<'t> {
    pub expr: &'t Expr,
    pub role: Role,
    pub needs: Precedence,
    /// The type that its place accepts.
    pub wanted: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Value,
    /// A whole boolean expression, as opposed to a clause of one.
    Condition,
    Receiver,
    /// The variable that is assigned.
    Target,
    /// Its value is discarded.
    Statement,
}

impl Node<'_> {
    pub fn is_read(&self) -> bool {
        !matches!(self.role, Role::Target | Role::Statement)
    }
}

/// The arguments as the user wrote them, with a variable-arity call's spread out.
pub fn written_arguments(arguments: &Arguments) -> Vec<&Expr> {
    let spread = arguments.values.iter().flat_map(|argument| match &argument.kind {
        ExprKind::ArrayLiteral(elements) if argument.implicit => &elements[..],
        _ => std::slice::from_ref(argument),
    });
    spread.collect()
}

pub fn of<'t>(program: &Program, body: &'t Body, around: &Surroundings<'t>) -> Vec<Node<'t>> {
    let mut nodes = Nodes { program, found: Vec::new() };
    match (around.statement.map(|statement| &statement.kind), around.code) {
        (None, Code::Field { field, value, .. }) => nodes.value(value, &program.field(*field).ty),
        (Some(StmtKind::Locals(declarators)), _) => {
            for declarator in declarators {
                declarator.value.iter().for_each(|value| nodes.value(value, &body.local(declarator.local).ty));
            }
        }
        (Some(StmtKind::Expr(expr)), _) => nodes.add(expr, Role::Statement, Precedence::Any, &expr.ty),
        (Some(StmtKind::ConstructorCall(call)), _) => nodes.arguments(&call.arguments, call.constructor, None),
        (Some(StmtKind::For { condition, update, .. }), _) => {
            condition.iter().for_each(|condition| nodes.value(condition, &condition.ty));
            update.iter().for_each(|update| nodes.add(update, Role::Statement, Precedence::Any, &update.ty));
        }
        (Some(StmtKind::ForEach { iterable, element, .. }), _) => {
            let any_iterable = Type::Class(darn_semantics::ClassId::ITERABLE, [element.clone()].into_iter().collect());
            nodes.value(iterable, if iterable.ty.component().is_some() { &iterable.ty } else { &any_iterable });
        }
        (Some(StmtKind::Return(Some(value))), _) => nodes.value(value, around.result.as_ref().unwrap_or(&value.ty)),
        (Some(StmtKind::Switch(switch)), _) => nodes.value(&switch.selector, &switch.selector.ty),
        (
            Some(
                StmtKind::If { condition: value, .. }
                | StmtKind::While { condition: value, .. }
                | StmtKind::DoWhile { condition: value, .. }
                | StmtKind::Yield { value, .. }
                | StmtKind::Throw(value),
            ),
            _,
        ) => nodes.value(value, &value.ty),
        // An assertion is left alone: it is a test.
        _ => {}
    }
    nodes.found
}

struct Nodes<'p, 't> {
    program: &'p Program,
    found: Vec<Node<'t>>,
}

impl<'t> Nodes<'_, 't> {
    fn value(&mut self, expr: &'t Expr, wanted: &Type) {
        // Either may be the box.
        let is_truth = expr.ty == Type::BOOLEAN || expr.bare().ty == Type::BOOLEAN;
        let role = if is_truth { Role::Condition } else { Role::Value };
        self.add(expr, role, Precedence::Any, wanted);
    }

    fn operand(&mut self, expr: &'t Expr, needs: Precedence) {
        self.add(expr, Role::Value, needs, &expr.ty);
    }

    fn receiver(&mut self, expr: &'t Expr) {
        self.add(expr, Role::Receiver, Precedence::Primary, &expr.ty);
    }

    fn arguments(&mut self, arguments: &'t Arguments, method: MethodId, receiver: Option<&Expr>) {
        let is_generic = !self.program.method(method).type_parameters.is_empty();
        let signature = receiver.map(|receiver| self.program.member_signature(&receiver.ty, method));
        let parameters =
            signature.map_or_else(|| self.program.method(method).parameters.clone(), |it| it.parameters.to_vec());
        for (argument, parameter) in arguments.values.iter().zip(&parameters) {
            // `Object` would let in every variable, and a type variable depends on the argument.
            let is_vague =
                is_generic || *parameter == Type::OBJECT || !self.program.is_assignable(&argument.ty, parameter);
            self.value(argument, if is_vague { &argument.ty } else { parameter });
        }
    }

    fn add(&mut self, expr: &'t Expr, role: Role, needs: Precedence, wanted: &Type) {
        match &expr.kind {
            _ if self.found.len() >= MOST_NODES => return,
            ExprKind::Convert(inner) => return self.add(inner, role, needs, wanted),
            ExprKind::Parenthesized(inner) => return self.add(inner, role, Precedence::Any, wanted),
            ExprKind::Lambda(_) | ExprKind::MethodRef(_) => return,
            _ if !expr.implicit => self.found.push(Node { expr, role, needs, wanted: wanted.clone() }),
            _ => {}
        }
        match &expr.kind {
            ExprKind::Field(access) => access.receiver.iter().for_each(|receiver| self.receiver(receiver)),
            ExprKind::ArrayLength(array) => self.receiver(array),
            ExprKind::Index { array, index } => {
                self.receiver(array);
                self.value(index, &Type::INT);
            }
            ExprKind::Call(call) => {
                call.receiver.iter().for_each(|receiver| self.receiver(receiver));
                self.arguments(&call.arguments, call.method, call.receiver.as_ref());
            }
            ExprKind::New(new) => self.arguments(&new.arguments, new.constructor, Some(expr)),
            ExprKind::NewArray { dimensions: values } | ExprKind::ArrayLiteral(values) => {
                values.iter().for_each(|value| self.value(value, &value.ty));
            }
            ExprKind::Unary { op, operand, .. } if op.assigns() => {
                self.add(operand, Role::Target, Precedence::Primary, &operand.ty)
            }
            ExprKind::Unary { operand, .. } | ExprKind::Cast(operand) => self.operand(operand, Precedence::Prefix),
            ExprKind::InstanceOf { operand, .. } => self.operand(operand, Precedence::left_of(BinaryOp::Lt)),
            ExprKind::Binary { op, left, right, .. } => {
                self.operand(left, Precedence::left_of(*op));
                self.add(
                    right,
                    Role::Value,
                    Precedence::right_of(*op),
                    if right.ty == Type::Null { &left.ty } else { &right.ty },
                );
            }
            ExprKind::Assign { target, value, .. } => {
                self.add(target, Role::Target, Precedence::Primary, &target.ty);
                self.value(value, &target.ty);
            }
            ExprKind::CompoundAssign(assign) => {
                self.add(&assign.target, Role::Target, Precedence::Primary, &assign.target.ty);
                self.value(&assign.value, &assign.value.ty);
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.add(condition, Role::Condition, Precedence::left_of(BinaryOp::Or), &Type::BOOLEAN);
                [then, otherwise]
                    .into_iter()
                    .for_each(|branch| self.add(branch, Role::Value, Precedence::Conditional, &expr.ty));
            }
            ExprKind::Switch(switch) => self.value(&switch.selector, &switch.selector.ty),
            _ => {}
        }
    }
}
