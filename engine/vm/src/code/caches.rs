//! Direct-mapped caches of the answers that virtual calls and casts need. A miss costs time, but no steps.

use crate::classes::{ClassId, MethodId};

const BITS: u32 = 13;

/// Maps a pair of ids to an answer.
pub struct PairCache<T> {
    slots: Box<[(u32, u32, T); 1 << BITS]>,
    /// The slots that have held something about a transient class, each listed once.
    transient: Vec<u16>,
    is_listed: Vec<bool>,
}

/// From a receiver's class and a resolved method, to the method selected.
pub type DispatchCache = PairCache<MethodId>;
pub type SubtypeCache = PairCache<bool>;

/// What is asked about a class.
#[derive(Clone, Copy)]
pub enum Question {
    Selects(MethodId),
    IsA(ClassId),
    FitsArray(ClassId),
}

impl Question {
    /// No key is all ones, which marks an empty slot.
    #[inline(always)]
    fn key(self) -> u32 {
        match self {
            Self::Selects(method) => method.0,
            Self::IsA(class) => class.0,
            Self::FitsArray(class) => class.0 & 0x3FFF_FFFF | 1 << 31,
        }
    }
}

impl<T: Copy + Default> PairCache<T> {
    pub fn new() -> Self {
        let slots = vec![(0, u32::MAX, T::default()); 1 << BITS].into_boxed_slice().try_into();
        let slots = slots.unwrap_or_else(|_| unreachable!("the vector has the array's length"));
        Self { slots, transient: Vec::new(), is_listed: vec![false; 1 << BITS] }
    }

    #[inline(always)]
    fn index(class: ClassId, key: u32) -> usize {
        ((class.0.wrapping_mul(0x9E37_79B1) ^ key.wrapping_mul(0x85EB_CA6B)) >> (32 - BITS)) as usize
    }

    #[inline(always)]
    pub fn get(&self, class: ClassId, question: Question) -> Option<T> {
        let (cached_class, key, answer) = self.slots[Self::index(class, question.key())];
        (cached_class == class.0 && key == question.key()).then_some(answer)
    }

    pub fn insert(&mut self, class: ClassId, question: Question, answer: T, is_transient: bool) {
        let index = Self::index(class, question.key());
        self.slots[index] = (class.0, question.key(), answer);
        if is_transient && !std::mem::replace(&mut self.is_listed[index], true) {
            self.transient.push(index as u16);
        }
    }

    pub fn forget_transient(&mut self) {
        for index in self.transient.drain(..).map(usize::from) {
            self.slots[index].1 = u32::MAX;
            self.is_listed[index] = false;
        }
    }
}
