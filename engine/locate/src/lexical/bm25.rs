//! Okapi BM25 (Robertson and others, TREC-3) over one field of a collection.

use super::terms::{Bag, Term};

const K1: f64 = 1.2;
/// How far a document's length counts against it.
pub const USUAL_B: f64 = 0.75;

#[derive(Default)]
pub struct Field {
    /// By term: the documents that have it, in order, each with its count.
    postings: Vec<Vec<(u32, u32)>>,
    lengths: Vec<u32>,
    total_length: f64,
}

impl Field {
    pub fn add(&mut self, bag: &Bag) {
        for &(Term(term), count) in bag {
            if self.postings.len() <= term as usize {
                self.postings.resize_with(term as usize + 1, Vec::new);
            }
            self.postings[term as usize].push((self.lengths.len() as u32, count));
        }
        let length = bag.iter().map(|(_, count)| count).sum();
        self.lengths.push(length);
        self.total_length += f64::from(length);
    }

    pub fn documents_with(&self, term: Term) -> usize {
        self.posting(term).len()
    }

    /// Of every document.
    pub fn scores(&self, query: impl Iterator<Item = (Term, f64)>, b: f64) -> Vec<f64> {
        let mut scores = vec![0.0; self.lengths.len()];
        for (term, weight) in query {
            let weight = weight * self.idf(term);
            for &(document, count) in self.posting(term) {
                scores[document as usize] += weight * self.saturated(document, count, b);
            }
        }
        scores
    }

    /// What one term gives one document.
    pub fn share(&self, term: Term, document: usize, b: f64) -> f64 {
        let posting = self.posting(term);
        let found = posting.binary_search_by_key(&(document as u32), |&(document, _)| document);
        found.map_or(0.0, |at| self.idf(term) * self.saturated(document as u32, posting[at].1, b))
    }

    fn posting(&self, Term(term): Term) -> &[(u32, u32)] {
        self.postings.get(term as usize).map_or(&[], Vec::as_slice)
    }

    fn idf(&self, term: Term) -> f64 {
        let (all, with) = (self.lengths.len() as f64, self.documents_with(term) as f64);
        (1.0 + (all - with + 0.5) / (with + 0.5)).ln()
    }

    fn saturated(&self, document: u32, count: u32, b: f64) -> f64 {
        let relative_length =
            f64::from(self.lengths[document as usize]) * self.lengths.len() as f64 / self.total_length;
        f64::from(count) * (K1 + 1.0) / (f64::from(count) + K1 * (1.0 - b + b * relative_length))
    }
}
