//! Direct-mapped caches of the answers that virtual calls and casts need. A miss costs time, but no steps.

use crate::classes::{ClassId, MethodId};

/// A slot's index is the upper bits of the class and the key, each times its factor, with `^` between them.
pub const CACHE_BITS: u32 = 13;
pub const CLASS_FACTOR: u32 = 0x9E37_79B1;
pub const KEY_FACTOR: u32 = 0x85EB_CA6B;
/// The bits of an array's class that [`Question::FitsArray`] keeps in its key, and those that it sets.
pub const FITS_ARRAY: [u32; 2] = [0x3FFF_FFFF, 1 << 31];
const EMPTY: u32 = u32::MAX;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct CacheSlot<T> {
    pub class: u32,
    pub key: u32,
    pub answer: T,
}

/// Maps a pair of ids to an answer.
pub struct PairCache<T> {
    slots: Box<[CacheSlot<T>; 1 << CACHE_BITS]>,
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
    /// No key is [`EMPTY`].
    #[inline(always)]
    fn key(self) -> u32 {
        match self {
            Self::Selects(method) => method.0,
            Self::IsA(class) => class.0,
            Self::FitsArray(class) => class.0 & FITS_ARRAY[0] | FITS_ARRAY[1],
        }
    }
}

impl<T: Copy + Default> PairCache<T> {
    pub fn new() -> Self {
        let slots = vec![CacheSlot { class: 0, key: EMPTY, answer: T::default() }; 1 << CACHE_BITS]
            .into_boxed_slice()
            .try_into();
        let slots = slots.unwrap_or_else(|_| unreachable!("the vector has the array's length"));
        Self { slots, transient: Vec::new(), is_listed: vec![false; 1 << CACHE_BITS] }
    }

    #[inline(always)]
    fn index(class: ClassId, key: u32) -> usize {
        ((class.0.wrapping_mul(CLASS_FACTOR) ^ key.wrapping_mul(KEY_FACTOR)) >> (32 - CACHE_BITS)) as usize
    }

    #[inline(always)]
    pub fn get(&self, class: ClassId, question: Question) -> Option<T> {
        let CacheSlot { class: cached_class, key, answer } = self.slots[Self::index(class, question.key())];
        (cached_class == class.0 && key == question.key()).then_some(answer)
    }

    pub fn insert(&mut self, class: ClassId, question: Question, answer: T, is_transient: bool) {
        let index = Self::index(class, question.key());
        self.slots[index] = CacheSlot { class: class.0, key: question.key(), answer };
        if is_transient && !std::mem::replace(&mut self.is_listed[index], true) {
            self.transient.push(index as u16);
        }
    }

    pub fn address(&self) -> usize {
        self.slots.as_ptr().expose_provenance()
    }

    pub fn forget_transient(&mut self) {
        for index in self.transient.drain(..).map(usize::from) {
            self.slots[index].key = EMPTY;
            self.is_listed[index] = false;
        }
    }
}
