//! The values of constant expressions, and the operators on them (JLS 15.29).

use std::sync::Arc;

use darn_syntax::ast::{BinaryOp, UnaryOp};

use crate::{Primitive, Type};

/// A value as a class file holds it: `boolean`, `byte`, `short` and `char` are all `Int`.
#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    /// UTF-16, which may hold lone surrogates.
    String(Arc<[u16]>),
}

/// No class file holds a longer string, and folding stops there so that doubling cannot exhaust memory.
pub(crate) const MAX_STRING_LENGTH: usize = 65_535;

macro_rules! compare {
    ($op:expr, $a:expr, $b:expr) => {
        Constant::boolean(match $op {
            BinaryOp::Lt => $a < $b,
            BinaryOp::Gt => $a > $b,
            BinaryOp::Le => $a <= $b,
            BinaryOp::Ge => $a >= $b,
            BinaryOp::Eq => $a == $b,
            BinaryOp::Ne => $a != $b,
            _ => return None,
        })
    };
}

macro_rules! integral {
    ($variant:ident, $unsigned:ty, $op:expr, $a:expr, $b:expr) => {
        match $op {
            BinaryOp::Add => Constant::$variant($a.wrapping_add($b)),
            BinaryOp::Sub => Constant::$variant($a.wrapping_sub($b)),
            BinaryOp::Mul => Constant::$variant($a.wrapping_mul($b)),
            BinaryOp::Div | BinaryOp::Rem if $b == 0 => return None,
            BinaryOp::Div => Constant::$variant($a.wrapping_div($b)),
            BinaryOp::Rem => Constant::$variant($a.wrapping_rem($b)),
            BinaryOp::Shl => Constant::$variant($a.wrapping_shl($b as u32)),
            BinaryOp::Shr => Constant::$variant($a.wrapping_shr($b as u32)),
            BinaryOp::UShr => Constant::$variant(($a as $unsigned).wrapping_shr($b as u32) as _),
            BinaryOp::BitAnd | BinaryOp::And => Constant::$variant($a & $b),
            BinaryOp::BitOr | BinaryOp::Or => Constant::$variant($a | $b),
            BinaryOp::BitXor => Constant::$variant($a ^ $b),
            op => compare!(op, $a, $b),
        }
    };
}

macro_rules! floating {
    ($variant:ident, $op:expr, $a:expr, $b:expr) => {
        match $op {
            BinaryOp::Add => Constant::$variant($a + $b),
            BinaryOp::Sub => Constant::$variant($a - $b),
            BinaryOp::Mul => Constant::$variant($a * $b),
            BinaryOp::Div => Constant::$variant($a / $b),
            BinaryOp::Rem => Constant::$variant($a % $b),
            op => compare!(op, $a, $b),
        }
    };
}

macro_rules! convert {
    ($value:expr, $to:expr) => {
        match $to {
            Primitive::Boolean | Primitive::Int => Constant::Int($value as i32),
            Primitive::Byte => Constant::Int($value as i32 as i8 as i32),
            Primitive::Short => Constant::Int($value as i32 as i16 as i32),
            Primitive::Char => Constant::Int($value as i32 as u16 as i32),
            Primitive::Long => Constant::Long($value as i64),
            Primitive::Float => Constant::Float($value as f32),
            Primitive::Double => Constant::Double($value as f64),
        }
    };
}

impl Constant {
    pub(crate) fn boolean(value: bool) -> Self {
        Self::Int(value.into())
    }

    pub(crate) fn convert(&self, to: Primitive) -> Option<Self> {
        Some(match *self {
            Self::Int(value) => convert!(i64::from(value), to),
            Self::Long(value) => convert!(value, to),
            Self::Float(value) => convert!(value, to),
            Self::Double(value) => convert!(value, to),
            Self::String(_) => return None,
        })
    }

    /// The operand is already promoted.
    pub(crate) fn unary(&self, op: UnaryOp) -> Option<Self> {
        Some(match (op, self) {
            (UnaryOp::Plus, _) => self.clone(),
            (UnaryOp::Minus, Self::Int(value)) => Self::Int(value.wrapping_neg()),
            (UnaryOp::Minus, Self::Long(value)) => Self::Long(value.wrapping_neg()),
            (UnaryOp::Minus, Self::Float(value)) => Self::Float(-value),
            (UnaryOp::Minus, Self::Double(value)) => Self::Double(-value),
            (UnaryOp::Complement, Self::Int(value)) => Self::Int(!value),
            (UnaryOp::Complement, Self::Long(value)) => Self::Long(!value),
            (UnaryOp::Not, Self::Int(value)) => Self::Int(value ^ 1),
            _ => return None,
        })
    }

    /// The operands are already promoted, so only a shift has operands of two types.
    pub(crate) fn binary(&self, op: BinaryOp, right: &Self) -> Option<Self> {
        Some(match (self, right) {
            (&Self::Int(a), &Self::Int(b)) => integral!(Int, u32, op, a, b),
            (&Self::Int(a), &Self::Long(b)) => integral!(Int, u32, op, a, b as i32),
            (&Self::Long(a), &Self::Int(b)) => integral!(Long, u64, op, a, i64::from(b)),
            (&Self::Long(a), &Self::Long(b)) => integral!(Long, u64, op, a, b),
            (&Self::Float(a), &Self::Float(b)) => floating!(Float, op, a, b),
            (&Self::Double(a), &Self::Double(b)) => floating!(Double, op, a, b),
            (Self::String(a), Self::String(b)) => compare!(op, a, b),
            _ => return None,
        })
    }

    /// String conversion (JLS 5.1.11) of this value, which has type `ty`.
    pub fn to_java_string(&self, ty: &Type) -> Vec<u16> {
        let text = match (self, ty.primitive()) {
            (Self::String(text), _) => return text.to_vec(),
            (Self::Int(unit), Some(Primitive::Char)) => return vec![*unit as u16],
            (Self::Int(value), Some(Primitive::Boolean)) => (*value != 0).to_string(),
            (Self::Int(value), _) => value.to_string(),
            (Self::Long(value), _) => value.to_string(),
            (Self::Float(value), _) => floating_text(*value),
            (Self::Double(value), _) => floating_text(*value),
        };
        text.encode_utf16().collect()
    }
}

/// What `Double.toString` and `Float.toString` give: the shortest decimal of at least two digits.
fn floating_text<F: std::fmt::LowerExp + Into<f64> + Copy>(value: F) -> String {
    let wide: f64 = value.into();
    let sign = if wide.is_sign_negative() { "-" } else { "" };
    if wide.is_nan() {
        return "NaN".into();
    } else if wide.is_infinite() {
        return format!("{sign}Infinity");
    }
    let shortest = format!("{value:e}");
    let scientific = if shortest.contains('.') { shortest } else { format!("{value:.1e}") };
    let (mantissa, exponent) = scientific.trim_start_matches('-').split_once('e').unwrap_or_default();
    let exponent: i32 = exponent.parse().unwrap_or_default();
    let digits = mantissa.replace('.', "");
    let digits = digits.trim_end_matches('0');
    match exponent {
        -3..0 => format!("{sign}0.{}{digits}", "0".repeat((-exponent - 1) as usize)),
        0..7 => {
            let point = exponent as usize + 1;
            let padded = format!("{digits:0<width$}", width = point + 1);
            format!("{sign}{}.{}", &padded[..point], &padded[point..])
        }
        _ => format!("{sign}{mantissa}E{exponent}"),
    }
}
