//! Counters of the statements entered. They belong to the host, and do not roll back.

use std::sync::Arc;

use darn_text::Span;

use crate::Covered;

#[derive(Default)]
pub struct Coverage {
    counters: Vec<Covered>,
    vacant: Vec<u32>,
    /// The counters that have left zero since they were last taken.
    entered: Vec<u32>,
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
            if counter.count == 1 {
                self.note_entry(index);
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn note_entry(&mut self, index: u32) {
        self.entered.push(index);
    }

    pub fn address(&mut self) -> usize {
        self.counters.as_mut_ptr().expose_provenance()
    }

    pub fn take(&mut self) -> Vec<Covered> {
        let take = |index: u32| {
            let counter = &mut self.counters[index as usize];
            (counter.count > 0).then(|| Covered { count: std::mem::take(&mut counter.count), ..counter.clone() })
        };
        let mut covered: Vec<_> = self.entered.drain(..).filter_map(take).collect();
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
