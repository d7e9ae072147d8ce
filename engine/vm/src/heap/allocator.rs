//! Hands out the free space between objects, which never move.

use std::ops::Range;
use std::rc::Rc;

/// The size of the runs that small objects are cut from; free space smaller than this is a gap.
pub const RUN: u32 = 2048;
/// Larger objects get space of their own rather than end the current run early.
const SMALL: u32 = 256;
/// Gaps smaller than this are not worth a visit.
const SMALLEST_GAP: u32 = 64;
/// The least that a program may allocate between two collections.
const MIN_BUDGET: u32 = 4 << 20;
/// Up to this, it may allocate four times what is live beyond the library's own objects.
const GENEROUS_BUDGET: u32 = 48 << 20;
const LIBRARY: u32 = 2 << 20;

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Run {
    pub start: u32,
    pub end: u32,
}

/// Cloning is cheap, for checkpoints.
#[derive(Clone)]
pub struct Allocator {
    /// What is left of the current run, which is zeroed.
    run: Run,
    gaps: Rc<Vec<Range<u32>>>,
    next_gap: usize,
    /// Larger free ranges, the lowest last.
    spans: Rc<Vec<Range<u32>>>,
    /// Where the space that has never been used begins.
    pub top: u32,
    /// The bytes that survived the last collection.
    pub live: u32,
    /// The bytes handed out since then.
    pub allocated: u32,
    budget: u32,
}

impl Allocator {
    pub fn new(start: u32) -> Self {
        let (gaps, spans) = Default::default();
        Self { run: Run::default(), gaps, next_gap: 0, spans, top: start, live: 0, allocated: 0, budget: MIN_BUDGET }
    }

    pub fn current_run(&mut self) -> &mut Run {
        &mut self.run
    }

    /// Takes zeroed space from the current run, if it has enough.
    #[inline(always)]
    pub fn bump(&mut self, size: u32) -> Option<u32> {
        let start = self.run.start;
        (size <= self.run.end - start).then(|| {
            self.run.start += size;
            start
        })
    }

    /// Finds space that the current run lacks. The object goes at the start of the result, all of which must be zeroed.
    pub fn refill(&mut self, size: u32) -> Range<u32> {
        let space = if size > SMALL { self.take(size) } else { self.next_run(size) };
        if size <= SMALL {
            self.run = Run { start: space.start + size, end: space.end };
        }
        self.allocated = self.allocated.saturating_add(space.end - space.start);
        space
    }

    fn next_run(&mut self, size: u32) -> Range<u32> {
        while let Some(gap) = self.gaps.get(self.next_gap) {
            self.next_gap += 1;
            if gap.end - gap.start >= size {
                return gap.clone();
            }
        }
        self.take(RUN)
    }

    fn take(&mut self, size: u32) -> Range<u32> {
        let Some(index) = self.spans.iter().rposition(|span| span.end - span.start >= size) else {
            let start = self.top;
            self.top = start.saturating_add(size);
            return start..self.top;
        };
        let spans = Rc::make_mut(&mut self.spans);
        let start = spans[index].start;
        spans[index].start += size;
        if spans[index].len() < RUN as usize {
            spans.remove(index);
        }
        start..start + size
    }

    /// The larger free ranges.
    pub fn spans(&self) -> impl Iterator<Item = Range<u32>> {
        self.spans.iter().cloned()
    }

    pub fn wants_collection(&self, request: u32) -> bool {
        self.allocated.saturating_add(request) > self.budget
    }

    /// Whether a collection can no longer wait for an instruction that may throw `OutOfMemoryError`.
    pub fn is_overdue(&self) -> bool {
        self.allocated / 2 > self.budget
    }

    /// Starts afresh with the free ranges that a collection found, in ascending order.
    pub fn reset(&mut self, free: impl Iterator<Item = Range<u32>>, live: u32, limit: u32) {
        let useful = free.filter(|range| range.end - range.start >= SMALLEST_GAP);
        let (gaps, mut spans): (Vec<_>, Vec<_>) = useful.partition(|range| range.end - range.start < RUN);
        spans.reverse();
        // Collecting again when the heap has doubled keeps the cost per byte constant. Near the limit it must happen
        // sooner, but never so soon that a full heap thrashes.
        let generous = live.saturating_sub(LIBRARY).saturating_mul(4).clamp(MIN_BUDGET, GENEROUS_BUDGET);
        let budget = live.max(generous).min(limit.saturating_sub(live).max(limit / 8));
        *self = Self { gaps: gaps.into(), spans: spans.into(), live, budget, ..Self::new(self.top) };
    }

    /// Makes the next collection come no later than a lowered limit needs it.
    pub fn respect(&mut self, limit: u32) {
        self.budget = self.budget.min(limit);
    }
}
