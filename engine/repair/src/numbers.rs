//! What someone may have meant who wrote a number.

use darn_arithmetic::Number;

use crate::sketch::Cost;

const ZERO_TOO_MANY_OR_FEW: Cost = 12;
/// Whoever wrote a round number seldom meant its neighbour.
const UNROUNDING: Cost = 25;
const SWAPPED_DIGITS: Cost = 18;
const ONE_DIGIT: Cost = 34;
const ROUND_NUMBER: Cost = 30;
/// Bases, percentages, and the units of time, angle and storage.
const ROUND_NUMBERS: [&str; 14] =
    ["2", "3", "4", "7", "10", "12", "24", "26", "60", "100", "360", "1000", "1024", "3600"];

/// A tolerance is rather too loose than too tight, and seldom by just a digit.
const TOLERANCES: [(i32, Cost); 7] = [(-15, 12), (-12, 14), (-9, 16), (-6, 18), (-3, 20), (-16, 22), (-1, 24)];

/// For a decimal literal without a suffix: others of its type, each with its cost.
pub fn slips_of(literal: &str) -> Vec<(String, Cost)> {
    if let Some(exponent) = literal.to_ascii_lowercase().find("e-").filter(|_| literal.parse::<f64>().is_ok()) {
        let others = TOLERANCES.iter().map(|(power, cost)| (format!("{}{power}", &literal[..=exponent]), *cost));
        return others.filter(|(other, _)| other != literal).collect();
    }
    let is_plain = literal.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let Some(value) = literal.parse::<f64>().ok().filter(|_| is_plain && literal.len() < 10) else { return Vec::new() };
    let decimals = literal.split_once('.').map(|(_, decimals)| decimals.len());
    let by_one = if value > 0.0 && value % 10.0 == 0.0 { UNROUNDING } else { 0 };
    let mut slips = vec![(value + 1.0, by_one), (value - 1.0, by_one)];
    if value > 1.0 || decimals.is_some() {
        slips.extend([(value * 10.0, ZERO_TOO_MANY_OR_FEW), (value / 10.0, ZERO_TOO_MANY_OR_FEW)]);
        slips.extend([value * 100.0, value / 100.0].map(|it| (it, 2 * ZERO_TOO_MANY_OR_FEW)));
        slips.extend(ROUND_NUMBERS.iter().filter_map(|it| Some((it.parse().ok()?, ROUND_NUMBER))));
        slips.extend(mistypings(literal));
    }
    let spelt = |(value, cost): (f64, Cost)| match decimals {
        Some(decimals) => {
            let text = format!("{value:.0$}", decimals + 2);
            let text = text.trim_end_matches('0');
            Some((if text.ends_with('.') { format!("{text}0") } else { text.into() }, cost))
        }
        None => (value.fract() == 0.0 && value < i32::MAX.into()).then(|| (value.to_string(), cost)),
    };
    slips.retain(|&(other, _)| other != value && (other >= 0.0 || value == 0.0));
    slips.sort_by_key(|&(_, cost)| cost);
    let mut seen = std::collections::BTreeSet::new();
    slips.into_iter().filter_map(spelt).filter(|(text, _)| seen.insert(text.clone())).collect()
}

/// Whether two literals differ by one, or by a zero.
pub fn is_near(old: &str, new: &str) -> bool {
    slips_of(old).iter().any(|(slip, cost)| slip == new && *cost <= ZERO_TOO_MANY_OR_FEW)
}

fn mistypings(literal: &str) -> Vec<(f64, Cost)> {
    let (digits, mut all) = (literal.as_bytes(), Vec::new());
    let mut add = |change: &dyn Fn(&mut [u8]), cost| {
        let mut digits = digits.to_vec();
        change(&mut digits);
        all.extend(String::from_utf8_lossy(&digits).parse().ok().map(|value| (value, cost)));
    };
    for at in (0..digits.len()).filter(|&at| digits[at] != b'.') {
        if digits.get(at + 1).is_some_and(u8::is_ascii_digit) {
            add(&|digits| digits.swap(at, at + 1), SWAPPED_DIGITS);
        }
        let is_significant = digits[..=at].iter().any(|digit| (b'1'..=b'9').contains(digit));
        for other in (b'0'..=b'9').filter(|_| is_significant && digits.len() <= 5) {
            add(&|digits| digits[at] = other, ONE_DIGIT);
        }
    }
    all
}

/// The numbers in a text, with their signs.
pub fn within(text: &str) -> impl Iterator<Item = Number> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !".-_".contains(c));
    words.map(|word| word.trim_end_matches(['.', 'L', 'f', 'd']).replace('_', "")).filter_map(|word| {
        let whole = word.parse().map(Number::Int).or_else(|_| word.parse().map(Number::Long));
        whole.ok().or_else(|| word.parse().ok().filter(|it: &f64| it.is_finite()).map(Number::Double))
    })
}
