use smallvec::SmallVec;

/// A set of small numbers, or the complement of one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bits {
    words: SmallVec<[u64; 2]>,
    /// What all later words are: no bits or all bits.
    rest: u64,
}

impl Bits {
    pub fn all() -> Self {
        Self { words: SmallVec::new(), rest: u64::MAX }
    }

    fn word(&self, index: usize) -> u64 {
        self.words.get(index).copied().unwrap_or(self.rest)
    }

    pub fn contains(&self, bit: usize) -> bool {
        self.word(bit / 64) >> (bit % 64) & 1 != 0
    }

    pub fn set(&mut self, bit: usize, value: bool) {
        self.words.resize(self.words.len().max(bit / 64 + 1), self.rest);
        let word = &mut self.words[bit / 64];
        *word = *word & !(1 << (bit % 64)) | u64::from(value) << (bit % 64);
    }

    pub fn intersect(&mut self, other: &Self) {
        self.combine(other, |a, b| a & b);
    }

    pub fn unite(&mut self, other: &Self) {
        self.combine(other, |a, b| a | b);
    }

    fn combine(&mut self, other: &Self, operator: impl Fn(u64, u64) -> u64) {
        self.words.resize(self.words.len().max(other.words.len()), self.rest);
        for (index, word) in self.words.iter_mut().enumerate() {
            *word = operator(*word, other.word(index));
        }
        self.rest = operator(self.rest, other.rest);
    }
}
