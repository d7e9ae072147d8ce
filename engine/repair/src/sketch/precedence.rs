use darn_semantics::tree::{BinaryOp, Expr, ExprKind, UnaryOp};

/// How tightly an expression binds. One that binds less tightly than its place needs gets parentheses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Any,
    Conditional,
    Binary(u8),
    Prefix,
    Primary,
}

impl Precedence {
    pub fn of(expression: &Expr) -> Self {
        match &expression.kind {
            ExprKind::Convert(inner) => Self::of(inner),
            ExprKind::Assign { .. } | ExprKind::CompoundAssign(_) | ExprKind::Lambda(_) => Self::Any,
            ExprKind::Conditional { .. } => Self::Conditional,
            ExprKind::Binary { op, .. } => Self::left_of(*op),
            ExprKind::InstanceOf { .. } => Self::left_of(BinaryOp::Lt),
            ExprKind::Unary { op: UnaryOp::PostIncrement | UnaryOp::PostDecrement, .. } => Self::Primary,
            ExprKind::Unary { .. } | ExprKind::Cast(_) | ExprKind::Switch(_) => Self::Prefix,
            _ => Self::Primary,
        }
    }

    /// That of the operator itself, since all group to the left.
    pub fn left_of(op: BinaryOp) -> Self {
        Self::Binary(op.precedence())
    }

    pub fn right_of(op: BinaryOp) -> Self {
        Self::Binary(op.precedence() + 1)
    }
}
