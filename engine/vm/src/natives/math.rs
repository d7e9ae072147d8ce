//! The inner loops of `java.math.BigInteger`, whose numbers are `int[]`s with the most significant word first.
//!
//! Initialising `BigDecimal` alone would otherwise take millions of steps, and again after each rollback.

use super::{Arguments, Native, done, non_null};
use crate::Ref;
use crate::heap::element_address;
use crate::machine::{Machine, Step};
use crate::value::Word;

pub fn find(name: &str) -> Option<Native> {
    Some(match name {
        "implMulAdd" => multiply_add,
        "implMultiplyToLen" => multiply,
        _ => return None,
    })
}

fn words(m: &Machine, array: Ref, count: Word) -> Vec<u32> {
    m.heap.references(array).take(count.int() as usize).map(|word| word.0).collect()
}

/// Adds `factor` times `number` to as many words of `sum`, and gives the carry.
fn accumulate(sum: &mut [[u8; 4]], number: &[u32], factor: u32) -> u32 {
    sum.iter_mut().rev().zip(number.iter().rev()).fold(0, |carry, (word, &digit)| {
        let total = u64::from(digit) * u64::from(factor) + u64::from(u32::from_le_bytes(*word)) + u64::from(carry);
        *word = (total as u32).to_le_bytes();
        (total >> 32) as u32
    })
}

fn words_mut(m: &mut Machine, array: Ref, range: std::ops::Range<u32>) -> &mut [[u8; 4]] {
    let count = range.end.min(m.heap.length(array)).saturating_sub(range.start);
    m.heap.memory.slice_mut(element_address(array, range.start, 2), count.saturating_mul(4)).as_chunks_mut().0
}

/// Adds a multiple of one number's first words to another, leaving some of that one's last words out.
fn multiply_add(m: &mut Machine, a: &Arguments) -> Step<Word> {
    let (sum, number) = (non_null(a[0])?, words(m, non_null(a[1])?, a[3]));
    let end = m.heap.length(sum).saturating_sub(a[2].0 as u32);
    m.state.clock.steps += number.len() as u64;
    done(accumulate(words_mut(m, sum, end.saturating_sub(number.len() as u32)..end), &number, a[4].0 as u32))
}

/// Multiplies the first words of two numbers, into a third.
fn multiply(m: &mut Machine, a: &Arguments) -> Step<Word> {
    let (left, right) = (words(m, non_null(a[0])?, a[1]), words(m, non_null(a[2])?, a[3]));
    let (product, length) = (non_null(a[4])?, (left.len() + right.len()) as u32);
    m.state.clock.steps += left.len() as u64 * right.len() as u64;
    let mut sum = vec![[0; 4]; length as usize];
    for (index, &factor) in left.iter().enumerate().rev() {
        sum[index] = accumulate(&mut sum[index + 1..][..right.len()], &right, factor).to_le_bytes();
    }
    words_mut(m, product, 0..length).iter_mut().zip(sum).for_each(|(target, word)| *target = word);
    done(product)
}
