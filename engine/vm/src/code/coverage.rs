//! Counters of the statements entered. They belong to the host, and do not roll back.

use std::sync::Arc;

use darn_text::Span;

use crate::Covered;

#[derive(Default)]
pub struct Coverage {
    counters: Vec<Covered>,
    vacant: Vec<u32>,
}

impl Coverage {
    pub fn add(&mut self, class: &Arc<str>, span: Span) -> u32 {
        let counter = Covered { class: class.clone(), span, count: 0 };
        if let Some(index) = self.vacant.pop() {
            self.counters[index as usize] = counter;
            return index;
        }
        self.counters.push(counter);
        self.counters.len() as u32 - 1
    }

    pub fn remove(&mut self, index: u32) {
        self.counters[index as usize].count = 0;
        self.vacant.push(index);
    }

    #[inline(always)]
    pub fn count(&mut self, index: u32) {
        if let Some(counter) = self.counters.get_mut(index as usize) {
            counter.count += 1;
        }
    }

    pub fn take(&mut self) -> Vec<Covered> {
        let entered = self.counters.iter_mut().filter(|counter| counter.count > 0);
        let mut covered: Vec<_> =
            entered.map(|counter| Covered { count: std::mem::take(&mut counter.count), ..counter.clone() }).collect();
        covered.sort_unstable();
        // A statement in a `finally` block or a field initialiser is compiled more than once.
        covered.dedup_by(|later, earlier| {
            let is_same = later.class == earlier.class && later.span == earlier.span;
            earlier.count += if is_same { later.count } else { 0 };
            is_same
        });
        covered
    }
}
