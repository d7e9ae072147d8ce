//! The knowledge base: summaries by the hash of what they describe. Whatever has none gets one [drawn](drawn) from its
//! names, comments and structure.

pub mod drawn;
pub mod folder;

use darn_protocol::locate::{Entry, Summary};
use rustc_hash::FxHashMap;

use crate::corpus::{Corpus, Node};

#[derive(Default)]
pub struct Knowledge {
    kept: FxHashMap<String, Summary>,
    /// Those among the workspace's own files. They may have come in a link, so they go when the workspace goes.
    enclosed: FxHashMap<String, Summary>,
}

impl Knowledge {
    /// A model's summary never gives way to a drawn one.
    pub fn keep(&mut self, summary: Summary) {
        if summary.model.is_some() || self.kept.get(&summary.hash).is_none_or(|old| old.model.is_none()) {
            self.kept.insert(summary.hash.clone(), summary);
        }
    }

    pub fn enclose(&mut self, summaries: Vec<Summary>) {
        self.enclosed = summaries.into_iter().map(|summary| (summary.hash.clone(), summary)).collect();
    }

    pub fn by_model(&self, hash: &str) -> Option<&Summary> {
        self.stored(hash).find(|summary| summary.model.is_some())
    }

    pub fn summary(&self, corpus: &Corpus, node: Node) -> Summary {
        let hash = corpus.hash(node);
        let stored = self.by_model(hash).or(self.stored(hash).next()).cloned();
        stored.unwrap_or_else(|| Summary { hash: hash.into(), text: drawn::summary(corpus, node), model: None })
    }

    pub fn entry(&self, corpus: &Corpus, node: Node) -> Entry {
        Entry {
            repository: corpus.repositories[corpus.repository_of(node)].name.clone(),
            level: node.level(),
            path: corpus.path(node).into(),
            place: corpus.place(node),
            summary: self.summary(corpus, node),
        }
    }

    fn stored(&self, hash: &str) -> impl Iterator<Item = &Summary> {
        self.kept.get(hash).into_iter().chain(self.enclosed.get(hash))
    }
}
