//! The classes that each virtual call has met, as a guide to what is worth inlining. Calls share their places in the
//! table and so do classes, so it may lack some and have others too many.

use std::cell::Cell;

use crate::classes::ClassId;

const CALLS: usize = 1 << 14;

/// It never moves.
pub struct Receivers(Box<[[Cell<u32>; Self::WAYS]]>);

impl Receivers {
    /// A class is noted in the way that is its id modulo this.
    pub const WAYS: usize = 8;
    const NONE: u32 = u32::MAX;

    /// Only a host that has a tier needs any.
    pub(super) fn new() -> Self {
        let calls = if cfg!(target_family = "wasm") { CALLS } else { 0 };
        Self((0..calls).map(|_| [Self::NONE; Self::WAYS].map(Cell::new)).collect())
    }

    pub fn ways(&self, pc: u32) -> &[Cell<u32>; Self::WAYS] {
        &self.0[pc as usize % CALLS]
    }

    #[inline(always)]
    pub(crate) fn note(&self, pc: u32, class: ClassId) {
        if cfg!(target_family = "wasm") {
            self.ways(pc)[class.0 as usize % Self::WAYS].set(class.0);
        }
    }

    pub(crate) fn of(&self, pc: u32) -> impl Iterator<Item = ClassId> {
        self.ways(pc).iter().map(Cell::get).filter(|&class| class != Self::NONE).map(ClassId)
    }

    /// What the library met as it booted says little of a program.
    pub(crate) fn forget(&self) {
        self.0.as_flattened().iter().for_each(|way| way.set(Self::NONE));
    }
}
