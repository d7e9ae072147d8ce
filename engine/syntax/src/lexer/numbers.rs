//! Integer and floating-point literals (JLS 3.10.1, 3.10.2).

use darn_text::{Diagnostic, Edit};

use super::{Lexeme, Lexer};
use crate::ast::Literal;
use crate::token::TokenKind;

enum Fault {
    Malformed,
    MisplacedUnderscore,
    NotOctal,
    TooBigForInt,
    TooBig(&'static str),
    TooSmall(&'static str),
    /// The magnitude of the least `int` or `long`.
    NeedsMinus(Literal),
}

impl Lexer<'_> {
    pub(super) fn number(&mut self, first: char) -> Lexeme {
        let written = self.rest_of_number(first);
        let span = self.span();
        match evaluate(&written) {
            Ok(literal) => self.literal(literal),
            Err(Fault::NeedsMinus(literal)) => (TokenKind::NegatedLiteral, self.literal(literal).1),
            Err(Fault::Malformed) => {
                let written = &self.text[span.range()];
                self.error(span, format!("`{written}` is not a number, and a name cannot start with a digit."))
            }
            Err(Fault::MisplacedUnderscore) => self.error(span, "In a number, `_` can only stand between digits."),
            Err(Fault::NotOctal) => {
                self.error(span, "A number that starts with 0 is octal, and cannot hold 8 or 9. Remove the leading 0.")
            }
            Err(Fault::TooBigForInt) => {
                let diagnostic = Diagnostic::error(
                    self.file,
                    span,
                    "This number is too large for an int. Add `L` to make it a long.",
                );
                self.report(diagnostic.with_fix("Add `L`", vec![Edit::insert(span.end, "L")]))
            }
            Err(Fault::TooBig(ty)) => self.error(span, format!("This number is too large for a {ty}.")),
            Err(Fault::TooSmall(ty)) => self.error(span, format!("This number is too close to zero for a {ty}.")),
        }
    }

    /// Takes all that looks like part of the number, in lower case.
    fn rest_of_number(&mut self, first: char) -> String {
        let mut written = String::from(first);
        loop {
            let exponent = if written.starts_with("0x") { 'p' } else { 'e' };
            let belongs = |c: char| match c {
                '.' => !written.contains(['.', exponent]),
                '+' | '-' => written.ends_with(exponent),
                _ => c.is_ascii_alphanumeric() || c == '_',
            };
            match self.cursor.eat_if(belongs) {
                Some(c) => written.push(c.to_ascii_lowercase()),
                None => return written,
            }
        }
    }
}

fn evaluate(written: &str) -> Result<Literal, Fault> {
    let (radix, body) = match written.split_at_checked(2) {
        Some(("0x", body)) => (16, body),
        Some(("0b", body)) => (2, body),
        _ => (10, written),
    };
    let is_digit = |c: char| c.is_digit(radix.max(10));
    let pieces = || body.split('_').filter(|piece| !piece.is_empty());
    let underscores_fit = !body.starts_with('_')
        && !body.ends_with('_')
        && pieces()
            .zip(pieces().skip(1))
            .all(|(before, after)| before.ends_with(is_digit) && after.starts_with(is_digit));
    if !underscores_fit {
        return Err(Fault::MisplacedUnderscore);
    }
    let body: String = pieces().collect();
    match radix {
        16 if body.contains(['.', 'p']) => floating(&body, true),
        10 if body.contains(['.', 'e', 'f', 'd']) => floating(&body, false),
        10 if body.starts_with('0') => integer(&body, 8),
        _ => integer(&body, radix),
    }
}

fn integer(body: &str, radix: u32) -> Result<Literal, Fault> {
    let digits = body.strip_suffix('l').unwrap_or(body);
    let is_long = digits.len() < body.len();
    if digits.is_empty() || !digits.chars().all(|c| c.is_digit(radix)) {
        let is_decimal = radix == 8 && digits.chars().all(|c| c.is_ascii_digit());
        return Err(if is_decimal { Fault::NotOctal } else { Fault::Malformed });
    }
    let value = u64::from_str_radix(digits, radix).map_err(|_| Fault::TooBig("long"))?;
    let (literal, sign_bit) =
        if is_long { (Literal::Long(value as i64), 1 << 63) } else { (Literal::Int(value as i32), 1 << 31) };
    let greatest = if radix == 10 { sign_bit - 1 } else { sign_bit - 1 + sign_bit };
    match value {
        _ if value <= greatest => Ok(literal),
        _ if value == sign_bit => Err(Fault::NeedsMinus(literal)),
        _ if value < 1 << 63 => Err(Fault::TooBigForInt),
        _ => Err(Fault::TooBig("long")),
    }
}

fn floating(body: &str, is_hex: bool) -> Result<Literal, Fault> {
    let is_float = body.ends_with('f');
    let body = body.strip_suffix(['f', 'd']).unwrap_or(body);
    let literal = match (is_hex, is_float) {
        (false, true) => body.parse().ok().map(Literal::Float),
        (false, false) => body.parse().ok().map(Literal::Double),
        (true, true) => hex_bits(body, 23, 127).map(|bits| Literal::Float(f32::from_bits(bits as u32))),
        (true, false) => hex_bits(body, 52, 1023).map(|bits| Literal::Double(f64::from_bits(bits))),
    };
    let (value, ty) = match literal {
        Some(Literal::Float(value)) => (value.into(), "float"),
        Some(Literal::Double(value)) => (value, "double"),
        _ => return Err(Fault::Malformed),
    };
    let significand = body.split(if is_hex { 'p' } else { 'e' }).next().unwrap_or_default();
    if value.is_infinite() {
        Err(Fault::TooBig(ty))
    } else if value == 0.0 && significand.contains(|c| c != '0' && c != '.') {
        Err(Fault::TooSmall(ty))
    } else {
        literal.ok_or(Fault::Malformed)
    }
}

/// The IEEE 754 encoding of a number such as `1.8p3`, rounded to nearest, ties to even.
fn hex_bits(body: &str, fraction_bits: i64, bias: i64) -> Option<u64> {
    let (significand, exponent) = body.split_once('p')?;
    let (whole, fraction) = significand.split_once('.').unwrap_or((significand, ""));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let mut exponent = i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64;
    let mut mantissa = 0u128;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u128::from(digit.to_digit(16)?);
        if mantissa >> 100 == 0 {
            mantissa = mantissa << 4 | digit;
        } else {
            mantissa |= u128::from(digit != 0);
            exponent += 4;
        }
    }
    if mantissa == 0 {
        return Some(0);
    }
    let magnitude = (exponent + i64::from(mantissa.ilog2())).max(1 - bias);
    let infinity = ((2 * bias + 1) as u64) << fraction_bits;
    if magnitude > bias {
        return Some(infinity);
    }
    let rounded = match (magnitude - fraction_bits - exponent).min(120) {
        dropped @ ..=0 => mantissa << -dropped,
        dropped => (mantissa + (1 << (dropped - 1)) - 1 + (mantissa >> dropped & 1)) >> dropped,
    };
    // The leading bit of a normal number carries into the exponent field, which is why that is one too small here.
    Some(((((magnitude + bias - 1) as u64) << fraction_bits) + rounded as u64).min(infinity))
}
