//! Comparisons of one value with constants, and pairs of them that are always true or always false.

use darn_semantics::tree::{BinaryOp, Expr, ExprKind, UnaryOp};
use darn_semantics::{Flags, Type};
use darn_text::{Edit, Span};

use super::context::Context;
use super::edits::{negated, surround};
use super::shapes::{Shape, is_comparison, is_floating, mirrored, same};

/// `subject op constant`. `equals` is `==`.
#[derive(Clone, Copy)]
pub(super) struct Comparison<'a> {
    pub subject: &'a Expr,
    pub op: BinaryOp,
    pub constant: &'a Expr,
}

impl<'a> Comparison<'a> {
    pub fn of(cx: &Context<'a>, expr: &'a Expr) -> Option<Self> {
        let (left, op, right) = match &expr.bare().kind {
            ExprKind::Binary { op, left, right, .. } if is_comparison(*op) && left.ty != Type::STRING => {
                (&**left, *op, &**right)
            }
            ExprKind::Unary { op: UnaryOp::Not, operand, .. } => {
                let equality = Self::of(cx, operand).filter(|it| it.op == BinaryOp::Eq)?;
                return Some(Self { op: BinaryOp::Ne, ..equality });
            }
            _ => {
                let call =
                    cx.call(expr).filter(|it| it.class == "java/lang/String" && it.name.starts_with("equals"))?;
                (call.receiver?, BinaryOp::Eq, call.arguments.first()?)
            }
        };
        let is_constant = |it: &Expr| match &it.bare().kind {
            ExprKind::Field(access) if cx.program.field(access.field).flags.contains(Flags::ENUM) => true,
            _ => it.bare().constant.is_some(),
        };
        match (is_constant(left), is_constant(right)) {
            (false, true) => Some(Self { subject: left, op, constant: right }),
            (true, false) => Some(Self { subject: right, op: mirrored(op), constant: left }),
            _ => None,
        }
    }

    /// Every pair of results that this and another comparison can give, if they have one subject.
    pub fn outcomes(self, cx: &Context<'a>, other: Self) -> Option<[(bool, bool); 6]> {
        if !same(cx, self.subject, other.subject) {
            return None;
        }
        let (a, b) = match self.constant.number().zip(other.constant.number()) {
            Some(numbers) => numbers,
            None if same(cx, self.constant, other.constant) => (0.0, 0.0),
            // Whether these differ depends on whether the comparisons ignore case.
            None if cx.text(self.constant.span).eq_ignore_ascii_case(cx.text(other.constant.span)) => return None,
            None => (0.0, 1.0),
        };
        // Beyond this, neighbouring whole numbers are one `f64`.
        if a.abs().max(b.abs()) > 1e15 {
            return None;
        }
        let samples = if is_floating(&self.subject.ty) || is_floating(&other.subject.ty) {
            [a.next_down(), a, a.next_up(), b.next_down(), b, b.next_up()]
        } else {
            [a - 1.0, a, a + 1.0, b - 1.0, b, b + 1.0]
        };
        Some(samples.map(|value| (holds(value, self.op, a), holds(value, other.op, b))))
    }
}

fn holds(left: f64, op: BinaryOp, right: f64) -> bool {
    match op {
        BinaryOp::Lt => left < right,
        BinaryOp::Le => left <= right,
        BinaryOp::Gt => left > right,
        BinaryOp::Ge => left >= right,
        BinaryOp::Eq => left == right,
        _ => left != right,
    }
}

/// `x != 1 || x != 2`, `x < 0 && x > 100`
pub(super) fn foregone<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<()> {
    let op = expr.binary()?.op;
    let (result, other) = match op {
        BinaryOp::Or => (true, BinaryOp::And),
        BinaryOp::And => (false, BinaryOp::Or),
        _ => return None,
    };
    if cx.parent().and_then(Shape::binary).is_some_and(|parent| parent.op == op) {
        return None;
    }
    let is_foregone = |a: &&'a Expr, b: &&'a Expr| {
        let outcomes = Comparison::of(cx, a).zip(Comparison::of(cx, b)).and_then(|(a, b)| a.outcomes(cx, b));
        // Exact opposites are as foregone with the other operator, so that is not their mistake.
        outcomes
            .is_some_and(|all| all.iter().all(|&(a, b)| a == result || b == result) && all.iter().any(|(a, b)| a == b))
    };
    let operands = expr.operands(op);
    let run = operands.chunk_by(is_foregone).find(|run| run.len() > 1)?;
    let first = Comparison::of(cx, run[0])?;
    // A range has two ends, and a list of values any number.
    let run = if matches!(first.op, BinaryOp::Eq | BinaryOp::Ne) { run } else { &run[..2] };
    let (whole, subject) = (run[0].span.to(run.last()?.span), cx.text(first.subject.span));
    let verb = if result { "passes" } else { "fails" };
    cx.warn(whole, format!("This is always {result}: whatever `{subject}` is, it {verb} at least one of these tests."));
    let exchange = |pair: &[&Expr]| {
        let between = Span::new(pair[0].span.end, pair[1].span.start);
        Edit::replace(between, cx.text(between).replacen(op.symbol(), other.symbol(), 1))
    };
    let mut edits: Vec<Edit> = run.windows(2).map(exchange).collect();
    if other == BinaryOp::Or && run.len() < operands.len() {
        edits.extend(surround(whole, "(", ")"));
    }
    cx.fix(format!("Change `{}` to `{}`", op.symbol(), other.symbol()), edits);
    let opposites = run.iter().map(|test| Edit::replace(test.bare().span, negated(cx, test)));
    cx.fix("Turn each test into its opposite", Vec::from_iter(opposites))
}
