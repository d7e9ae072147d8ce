//! The forms of expressions and statements that several rules look for.

use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{BinaryOp, Expr, ExprKind, LocalId, Stmt, StmtKind, UnaryOp};
use darn_semantics::{Constant, FieldId, Primitive, Type};
use darn_text::Span;

use super::context::Context;

/// Methods of the library that give the same result each time, and change nothing.
const QUERIES: &[&str] =
    &["length", "size", "get", "charAt", "equals", "equalsIgnoreCase", "isEmpty", "toLowerCase", "toUpperCase", "trim"];

/// A local variable, or a field of this object or of a class.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Variable {
    Local(LocalId),
    Field(FieldId),
}

#[derive(Clone, Copy)]
pub(super) struct Binary<'a> {
    pub op: BinaryOp,
    pub op_span: Span,
    pub left: &'a Expr,
    pub right: &'a Expr,
}

#[derive(Clone, Copy)]
pub(super) struct Assignment<'a> {
    pub op_span: Span,
    pub target: &'a Expr,
    pub value: &'a Expr,
}

/// `x += y`, `x = x + y` or `x++`, with any operator.
#[derive(Clone, Copy)]
pub(super) struct Update<'a> {
    pub op: BinaryOp,
    pub op_span: Span,
    pub target: &'a Expr,
    /// `None` for `++` and `--`.
    pub operand: Option<&'a Expr>,
}

impl Update<'_> {
    /// What it adds, if that is a constant.
    pub fn step(&self) -> Option<f64> {
        let amount = self.operand.map_or(Some(1.0), Shape::number)?;
        match self.op {
            BinaryOp::Add => Some(amount),
            BinaryOp::Sub => Some(-amount),
            _ => None,
        }
    }
}

/// Each of these sees through implicit conversions. All but `binary` and `operands` see through parentheses too.
pub(super) trait Shape {
    fn local(&self) -> Option<LocalId>;
    fn variable(&self) -> Option<Variable>;
    /// The value of a constant that is a number or a character.
    fn number(&self) -> Option<f64>;
    fn truth(&self) -> Option<bool>;
    fn is_literal(&self) -> bool;
    fn is_char(&self) -> bool;
    fn binary(&self) -> Option<Binary<'_>>;
    /// The operands of `a op b op c`, or else the expression alone.
    fn operands(&self, op: BinaryOp) -> Vec<&Expr>;
    fn assignment(&self) -> Option<Assignment<'_>>;
    fn update(&self) -> Option<Update<'_>>;
}

impl Shape for Expr {
    fn local(&self) -> Option<LocalId> {
        if let ExprKind::Local(local) = self.bare().kind { Some(local) } else { None }
    }

    fn variable(&self) -> Option<Variable> {
        match &self.bare().kind {
            ExprKind::Local(local) => Some(Variable::Local(*local)),
            ExprKind::Field(access) if access.receiver.iter().all(|it| matches!(it.kind, ExprKind::This(_))) => {
                Some(Variable::Field(access.field))
            }
            _ => None,
        }
    }

    fn number(&self) -> Option<f64> {
        match *self.bare().constant.as_ref().filter(|_| self.bare().ty != Type::BOOLEAN)? {
            Constant::Int(value) => Some(value.into()),
            Constant::Long(value) => Some(value as f64),
            Constant::Float(value) => Some(value.into()),
            Constant::Double(value) => Some(value),
            Constant::String(_) => None,
        }
    }

    fn truth(&self) -> Option<bool> {
        self.bare().constant.as_ref().filter(|_| self.bare().ty == Type::BOOLEAN).map(|it| *it != Constant::Int(0))
    }

    fn is_literal(&self) -> bool {
        matches!(self.bare().kind, ExprKind::Literal)
    }

    fn is_char(&self) -> bool {
        self.bare().ty.primitive() == Some(Primitive::Char)
    }

    fn binary(&self) -> Option<Binary<'_>> {
        match &self.kind {
            ExprKind::Convert(operand) => operand.binary(),
            ExprKind::Binary { op, op_span, left, right } => Some(Binary { op: *op, op_span: *op_span, left, right }),
            _ => None,
        }
    }

    fn operands(&self, op: BinaryOp) -> Vec<&Expr> {
        let (mut operands, mut rest) = (Vec::new(), self);
        // In `1 + 2 + "th"`, the sum is one operand of the concatenation.
        let is_alike = |rest: &Expr| (rest.ty == Type::STRING) == (self.ty == Type::STRING);
        while let Some(link) = rest.binary().filter(|link| link.op == op && is_alike(rest)) {
            operands.push(link.right);
            rest = link.left;
        }
        operands.push(rest);
        operands.reverse();
        operands
    }

    fn assignment(&self) -> Option<Assignment<'_>> {
        let ExprKind::Assign { op_span, target, value } = &self.bare().kind else { return None };
        Some(Assignment { op_span: *op_span, target, value })
    }

    fn update(&self) -> Option<Update<'_>> {
        match &self.bare().kind {
            ExprKind::Unary { op, op_span, operand } if op.assigns() => {
                let rises = matches!(op, UnaryOp::PreIncrement | UnaryOp::PostIncrement);
                let op = if rises { BinaryOp::Add } else { BinaryOp::Sub };
                Some(Update { op, op_span: *op_span, target: operand, operand: None })
            }
            ExprKind::CompoundAssign(it) => {
                Some(Update { op: it.op, op_span: it.op_span, target: &it.target, operand: Some(&it.value) })
            }
            ExprKind::Assign { target, value, .. } => {
                let (Binary { op, op_span, left, right }, variable) = (value.bare().binary()?, target.variable()?);
                let operand = match op {
                    _ if left.variable() == Some(variable) => right,
                    BinaryOp::Add | BinaryOp::Mul if right.variable() == Some(variable) => left,
                    _ => return None,
                };
                Some(Update { op, op_span, target, operand: Some(operand) })
            }
            _ => None,
        }
    }
}

/// Whether both are written alike and have no effect, so that they have one value.
pub(super) fn same<'a>(cx: &Context<'a>, a: &'a Expr, b: &'a Expr) -> bool {
    let (a, b) = (a.bare(), b.bare());
    if a.constant.is_some() || b.constant.is_some() {
        return a.constant == b.constant;
    }
    let all = |a: &'a [Expr], b: &'a [Expr]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(cx, a, b));
    match (&a.kind, &b.kind) {
        (ExprKind::Null, ExprKind::Null) => true,
        (ExprKind::Local(a), ExprKind::Local(b)) => a == b,
        (ExprKind::This(a), ExprKind::This(b)) => a == b,
        (ExprKind::Field(a), ExprKind::Field(b)) => {
            a.field == b.field && all(a.receiver.as_slice(), b.receiver.as_slice())
        }
        (ExprKind::ArrayLength(a), ExprKind::ArrayLength(b)) => same(cx, a, b),
        (ExprKind::Index { array, index }, ExprKind::Index { array: other, index: other_index }) => {
            same(cx, array, other) && same(cx, index, other_index)
        }
        (ExprKind::Binary { op, left, right, .. }, ExprKind::Binary { .. }) => {
            b.binary().is_some_and(|b| *op == b.op && same(cx, right, b.right) && same(cx, left, b.left))
        }
        (ExprKind::Call(a), ExprKind::Call(b)) => {
            a.method == b.method
                && cx.program.method(a.method).location.is_none()
                && QUERIES.contains(&cx.program.method(a.method).name.as_str())
                && a.receiver.as_ref().zip(b.receiver.as_ref()).is_some_and(|(a, b)| same(cx, a, b))
                && all(&a.arguments.values, &b.arguments.values)
        }
        _ => false,
    }
}

/// Whether a fix may write it twice.
pub(super) fn is_repeatable<'a>(cx: &Context<'a>, expr: &'a Expr) -> bool {
    same(cx, expr, expr)
}

/// The sequence and the index of `a[i]`, `s.charAt(i)` or `list.get(i)`.
pub(super) fn element<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<(&'a Expr, &'a Expr)> {
    if let ExprKind::Index { array, index } = &expr.kind {
        return Some((array, index));
    }
    let call = cx.call(expr)?;
    let is_indexed = match call.name {
        "charAt" => call.class.starts_with("java/lang/"),
        "get" => matches!(call.class, "java/util/List" | "java/util/ArrayList" | "java/util/LinkedList"),
        _ => false,
    };
    call.receiver.zip(call.arguments.first()).filter(|_| is_indexed)
}

pub(super) fn is_length_of<'a>(cx: &Context<'a>, length: &'a Expr, sequence: &'a Expr) -> bool {
    let measured = match &length.bare().kind {
        ExprKind::ArrayLength(array) => Some(&**array),
        _ => cx.call(length).filter(|call| matches!(call.name, "length" | "size")).and_then(|call| call.receiver),
    };
    measured.is_some_and(|measured| same(cx, measured, sequence))
}

/// `<`, `<=`, `>` or `>=`.
pub(super) fn is_ordering(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::Lt | BinaryOp::Le | BinaryOp::Gt | BinaryOp::Ge)
}

pub(super) fn is_comparison(op: BinaryOp) -> bool {
    is_ordering(op) || matches!(op, BinaryOp::Eq | BinaryOp::Ne)
}

/// The comparison that means the same with its operands exchanged.
pub(super) fn mirrored(op: BinaryOp) -> BinaryOp {
    match op {
        BinaryOp::Lt => BinaryOp::Gt,
        BinaryOp::Gt => BinaryOp::Lt,
        BinaryOp::Le => BinaryOp::Ge,
        BinaryOp::Ge => BinaryOp::Le,
        _ => op,
    }
}

pub(super) fn is_floating(ty: &Type) -> bool {
    matches!(ty.primitive(), Some(Primitive::Float | Primitive::Double))
}

pub(super) fn loop_body(statement: &Stmt) -> Option<&Stmt> {
    match &statement.kind {
        StmtKind::While { body, .. }
        | StmtKind::DoWhile { body, .. }
        | StmtKind::For { body, .. }
        | StmtKind::ForEach { body, .. } => Some(body),
        _ => None,
    }
}

/// The statements of a block, or else the statement alone.
pub(super) fn contents(statement: &Stmt) -> &[Stmt] {
    if let StmtKind::Block(block) = &statement.kind { &block.statements } else { std::slice::from_ref(statement) }
}

pub(super) fn expression_of(statement: &Stmt) -> Option<&Expr> {
    if let StmtKind::Expr(expr) = &statement.kind { Some(expr) } else { None }
}

/// The variable and the value of a statement that declares just one.
pub(super) fn declaration(statement: &Stmt) -> Option<(LocalId, &Expr)> {
    let StmtKind::Locals(declarators) = &statement.kind else { return None };
    let [only] = &declarators[..] else { return None };
    Some((only.local, only.value.as_ref()?))
}

/// All the statements and expressions in a piece of code, each before its own parts.
#[derive(Default)]
pub(super) struct Parts<'a> {
    pub statements: Vec<&'a Stmt>,
    pub expressions: Vec<&'a Expr>,
}

impl<'a> Parts<'a> {
    pub fn of(statement: &'a Stmt) -> Self {
        let mut parts = Self::default();
        parts.statement(statement);
        parts
    }

    pub fn of_expression(expr: &'a Expr) -> Self {
        let mut parts = Self::default();
        parts.expression(expr);
        parts
    }

    pub fn locals(&self) -> impl Iterator<Item = LocalId> {
        self.expressions.iter().filter_map(|expr| expr.local())
    }

    /// Whether there is a `break`, a `return` or a `throw`.
    pub fn has_exit(&self) -> bool {
        self.statements
            .iter()
            .any(|it| matches!(it.kind, StmtKind::Break(_) | StmtKind::Return(_) | StmtKind::Throw(_)))
    }
}

impl<'a> Visitor<'a> for Parts<'a> {
    fn statement(&mut self, statement: &'a Stmt) {
        self.statements.push(statement);
        visit::walk_statement(self, statement);
    }

    fn expression(&mut self, expr: &'a Expr) {
        self.expressions.push(expr);
        visit::walk_expression(self, expr);
    }
}
