//! What generators propose.

use darn_text::{Edit, FileId};

/// Edits that may mend one mistake.
pub struct Candidate {
    pub file: FileId,
    pub edits: Vec<Edit>,
    /// As [`Correction::cost`](crate::Correction::cost). The commonest slip, a missing semicolon, costs 20.
    pub cost: u32,
    pub is_guess: bool,
    pub sentence: String,
    /// At how many places it mends that mistake.
    pub places: u32,
}

impl Candidate {
    pub fn guess(&mut self) -> &mut Self {
        self.guess_if(true)
    }

    pub fn guess_if(&mut self, invents_meaning: bool) -> &mut Self {
        self.is_guess |= invents_meaning;
        self
    }

    /// One misunderstanding repeats, so the same mistake costs less the next time.
    pub fn repeat_cost(&self) -> u32 {
        self.cost * 2 / 3
    }

    /// Generators read broken trees, whose spans can be out of order.
    pub fn fits(&self, text: &str) -> bool {
        let mut spans: Vec<_> = self.edits.iter().map(|edit| edit.span).collect();
        spans.sort();
        spans.iter().all(|span| text.get(span.range()).is_some()) && spans.is_sorted_by(|a, b| a.end <= b.start)
    }
}

/// The candidates for an error. They edit its file, unless they are given another.
pub struct Candidates {
    file: FileId,
    pub list: Vec<Candidate>,
}

impl Candidates {
    pub fn new(file: FileId) -> Self {
        Self { file, list: Vec::new() }
    }

    pub fn add(
        &mut self,
        cost: u32,
        sentence: impl Into<String>,
        edits: impl IntoIterator<Item = Edit>,
    ) -> &mut Candidate {
        let (edits, sentence) = (edits.into_iter().collect(), sentence.into());
        self.list.push_mut(Candidate { file: self.file, edits, cost, is_guess: false, sentence, places: 1 })
    }
}
