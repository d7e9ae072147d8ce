//! Candidate expressions, and Java's arithmetic on the values that they are made of.

use darn_semantics::Primitive;
use darn_semantics::tree::BinaryOp;
use darn_vm::Value;

/// A candidate, over the leaves of its hole. Deeper expressions come from combining schemas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Leaf(usize),
    Not(usize),
    Negated(usize),
    Absolute(usize),
    Binary(BinaryOp, usize, usize),
    Call(Function, usize, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Min,
    Max,
}

/// What evaluating a candidate gives. Candidates with equal outcomes cannot be told apart by the rest of the run.
#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    Value(Value),
    /// The string constant that is this leaf.
    Text(usize),
    DivisionByZero,
    /// It went through null, or outside an array. No patch should do that, so the search backtracks.
    Invalid,
}

impl Outcome {
    /// Equal exactly when the outcomes are the same, bit for bit.
    pub fn key(self) -> Key {
        match self {
            Self::Value(Value::Int(n)) => Key::Bits(n as u64),
            Self::Value(Value::Long(n)) => Key::Bits(n as u64),
            Self::Value(Value::Float(n)) => Key::Bits(n.to_bits().into()),
            Self::Value(Value::Double(n)) => Key::Bits(n.to_bits()),
            Self::Value(Value::Ref(object)) => Key::Object(object),
            Self::Text(leaf) => Key::Text(leaf),
            Self::DivisionByZero => Key::DivisionByZero,
            Self::Invalid => Key::Invalid,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Bits(u64),
    Object(darn_vm::Ref),
    Text(usize),
    DivisionByZero,
    Invalid,
}

impl Term {
    pub fn evaluate(self, mut leaf: impl FnMut(usize) -> Outcome) -> Outcome {
        let (first, second) = match self {
            Self::Leaf(only) => return leaf(only),
            Self::Not(only) | Self::Negated(only) | Self::Absolute(only) => (only, only),
            Self::Binary(_, left, right) | Self::Call(_, left, right) => (left, right),
        };
        let (Outcome::Value(a), Outcome::Value(b)) = (leaf(first), leaf(second)) else { return Outcome::Invalid };
        let promoted =
            [Primitive::Double, Primitive::Float, Primitive::Long].into_iter().find(|&ty| has(a, ty) || has(b, ty));
        let result = match (widen(a, promoted), widen(b, promoted)) {
            (Value::Int(a), Value::Int(b)) => self.on_ints(a, b),
            (Value::Long(a), Value::Long(b)) => self.on_longs(a, b),
            (Value::Float(a), Value::Float(b)) => self.on_floats(a, b),
            (Value::Double(a), Value::Double(b)) => self.on_doubles(a, b),
            (a, b) => Some(Value::Int(((a == b) == matches!(self, Self::Binary(BinaryOp::Eq, ..))).into())),
        };
        result.map_or(Outcome::DivisionByZero, Outcome::Value)
    }

    fn compare<T: PartialOrd>(self, a: T, b: T) -> Option<Value> {
        let Self::Binary(op, ..) = self else { return None };
        let holds = match op {
            BinaryOp::Lt => a < b,
            BinaryOp::Le => a <= b,
            BinaryOp::Gt => a > b,
            BinaryOp::Ge => a >= b,
            BinaryOp::Eq => a == b,
            BinaryOp::Ne => a != b,
            _ => return None,
        };
        Some(Value::Int(holds.into()))
    }
}

macro_rules! integer_arithmetic {
    ($name:ident, $type:ty, $variant:ident) => {
        impl Term {
            /// `None` for a division by zero.
            fn $name(self, a: $type, b: $type) -> Option<Value> {
                Some(Value::$variant(match self {
                    Self::Not(_) => a ^ 1,
                    Self::Negated(_) => a.wrapping_neg(),
                    Self::Absolute(_) => a.wrapping_abs(),
                    Self::Call(Function::Min, ..) => a.min(b),
                    Self::Call(Function::Max, ..) => a.max(b),
                    Self::Binary(BinaryOp::Div | BinaryOp::Rem, ..) if b == 0 => return None,
                    Self::Binary(BinaryOp::Add, ..) => a.wrapping_add(b),
                    Self::Binary(BinaryOp::Sub, ..) => a.wrapping_sub(b),
                    Self::Binary(BinaryOp::Mul, ..) => a.wrapping_mul(b),
                    Self::Binary(BinaryOp::Div, ..) => a.wrapping_div(b),
                    Self::Binary(BinaryOp::Rem, ..) => a.wrapping_rem(b),
                    Self::Binary(BinaryOp::BitAnd | BinaryOp::And, ..) => a & b,
                    Self::Binary(BinaryOp::BitOr | BinaryOp::Or, ..) => a | b,
                    Self::Binary(BinaryOp::BitXor, ..) => a ^ b,
                    _ => return self.compare(a, b),
                }))
            }
        }
    };
}

macro_rules! floating_arithmetic {
    ($name:ident, $type:ty, $variant:ident) => {
        impl Term {
            fn $name(self, a: $type, b: $type) -> Option<Value> {
                let result = match self {
                    Self::Negated(_) => -a,
                    Self::Absolute(_) => a.abs(),
                    Self::Call(..) if a.is_nan() || b.is_nan() => <$type>::NAN,
                    Self::Call(Function::Min, ..) => std::cmp::min_by(a, b, <$type>::total_cmp),
                    Self::Call(Function::Max, ..) => std::cmp::max_by(a, b, <$type>::total_cmp),
                    Self::Binary(BinaryOp::Add, ..) => a + b,
                    Self::Binary(BinaryOp::Sub, ..) => a - b,
                    Self::Binary(BinaryOp::Mul, ..) => a * b,
                    Self::Binary(BinaryOp::Div, ..) => a / b,
                    Self::Binary(BinaryOp::Rem, ..) => a % b,
                    _ => return self.compare(a, b),
                };
                // Hosts differ in the bits of a NaN.
                Some(Value::$variant(if result.is_nan() { <$type>::NAN } else { result }))
            }
        }
    };
}

integer_arithmetic!(on_ints, i32, Int);
integer_arithmetic!(on_longs, i64, Long);
floating_arithmetic!(on_floats, f32, Float);
floating_arithmetic!(on_doubles, f64, Double);

fn has(value: Value, ty: Primitive) -> bool {
    matches!(
        (value, ty),
        (Value::Long(_), Primitive::Long) | (Value::Float(_), Primitive::Float) | (Value::Double(_), Primitive::Double)
    )
}

/// Widening primitive conversion (JLS 5.1.2), where one applies.
pub fn widen(value: Value, to: Option<Primitive>) -> Value {
    match (value, to) {
        (Value::Int(n), Some(Primitive::Long)) => Value::Long(n.into()),
        (Value::Int(n), Some(Primitive::Float)) => Value::Float(n as f32),
        (Value::Int(n), Some(Primitive::Double)) => Value::Double(n.into()),
        (Value::Long(n), Some(Primitive::Float)) => Value::Float(n as f32),
        (Value::Long(n), Some(Primitive::Double)) => Value::Double(n as f64),
        (Value::Float(n), Some(Primitive::Double)) => Value::Double(n.into()),
        _ => value,
    }
}
