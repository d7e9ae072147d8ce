//! Who waits for the last write of each spot.

use std::collections::BTreeMap;
use std::ops::Range;

use darn_protocol::Bearing;
use darn_vm::{Flow, Spot, Storage};

/// Beyond so many spots, only those are waited for that the value was computed from.
const MOST_SPOTS: usize = 50_000;

/// A node that depends on whatever last wrote some spot.
#[derive(Clone, Copy)]
pub struct Waiter {
    pub node: usize,
    /// What that write is to the value in question.
    pub bearing: Bearing,
    /// The library's store through which it does so. A collection moves its elements about, so only the first store
    /// of a value becomes a node: that is the one that the user asked for.
    pub store: Option<Flow>,
}

#[derive(Default)]
pub struct Waiting {
    spots: BTreeMap<Spot, (Vec<Waiter>, Option<Storage>)>,
    /// For each kind of place in the heap: how many such spots each node waits for.
    by_storage: BTreeMap<Storage, BTreeMap<(usize, Bearing), u32>>,
}

impl Waiter {
    pub fn new(node: usize, bearing: Bearing) -> Self {
        Self { node, bearing, store: None }
    }
}

impl Waiting {
    pub fn is_empty(&self) -> bool {
        self.spots.is_empty()
    }

    pub fn has(&self, node: usize) -> bool {
        self.spots.values().flat_map(|it| &it.0).any(|waiter| waiter.node == node)
    }

    /// `storage` is asked only about a spot in the heap.
    pub fn add(&mut self, spot: Spot, waiters: &[Waiter], storage: impl FnOnce() -> Storage) {
        let has_room = self.spots.len() < MOST_SPOTS;
        let mut wanted = waiters.iter().filter(|waiter| has_room || waiter.bearing == Bearing::Value).peekable();
        if wanted.peek().is_none() {
            return;
        }
        let (known, storage) = self.spots.entry(spot).or_insert_with(|| (Vec::new(), spot.is_shared().then(storage)));
        for waiter in wanted {
            if known.iter().all(|other| other.node != waiter.node || other.bearing > waiter.bearing) {
                known.push(*waiter);
                if let Some(storage) = storage {
                    *self
                        .by_storage
                        .entry(storage.clone())
                        .or_default()
                        .entry((waiter.node, waiter.bearing))
                        .or_default() += 1;
                }
            }
        }
    }

    pub fn take(&mut self, spot: Spot) -> Option<Vec<Waiter>> {
        let (waiters, storage) = self.spots.remove(&spot)?;
        if let Some(counts) = storage.and_then(|storage| self.by_storage.get_mut(&storage)) {
            for key in waiters.iter().map(|waiter| (waiter.node, waiter.bearing)) {
                if *counts.entry(key).and_modify(|count| *count -= 1).or_default() == 0 {
                    counts.remove(&key);
                }
            }
        }
        Some(waiters)
    }

    pub fn spots_in(&self, range: Range<Spot>) -> impl Iterator<Item = Spot> {
        self.spots.range(range).map(|(spot, _)| *spot)
    }

    pub fn at(&self, spot: Spot) -> &[Waiter] {
        self.spots.get(&spot).map_or(&[], |it| &it.0)
    }

    pub fn for_storage(&self, storage: &Storage) -> impl Iterator<Item = Waiter> {
        self.by_storage
            .get(storage)
            .into_iter()
            .flat_map(BTreeMap::keys)
            .map(|&(node, bearing)| Waiter::new(node, bearing))
    }
}
