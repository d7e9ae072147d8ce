//! Hands out sketches, cheapest first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use darn_runner::{Error, Host, Program};

use super::sites::{OpenSite, RankedSketch, Sites, SketchId};
use crate::sketch::Cost;

/// An id with no mutations stands for a site that is yet to be opened.
type Entry = Reverse<(Cost, SketchId)>;

/// A clone hands out the same sketches in the same order, so it can run ahead.
#[derive(Clone)]
pub struct Queue {
    sites: Rc<Sites>,
    entries: BinaryHeap<Entry>,
    most_schemas: usize,
}

impl Queue {
    pub fn new(sites: Rc<Sites>, most_schemas: usize) -> Self {
        let unopened = |(site, least)| Reverse((least, SketchId { site, mutations: Vec::new() }));
        let entries = sites.least_costs().enumerate().map(unopened).collect();
        Self { sites, entries, most_schemas }
    }

    /// No sketch that is left costs less than this.
    pub fn frontier(&self) -> Option<Cost> {
        self.entries.peek().map(|Reverse((priority, _))| *priority)
    }

    /// `None` if this turn went to opening a site, or to mutations that do not combine.
    pub async fn pop(&mut self, program: &Program, host: &dyn Host) -> Result<Option<(SketchId, RankedSketch)>, Error> {
        let Some(Reverse((_, id))) = self.entries.pop() else { return Ok(None) };
        let Some(site) = self.sites.open(program, host, id.site).await? else { return Ok(None) };
        let mut push = |mutations| self.push(&site, SketchId { site: id.site, mutations });
        let Some((&last, others)) = id.mutations.split_last() else {
            push(vec![0]);
            return Ok(None);
        };
        // Every set of mutations follows from exactly one that costs no more: by moving its last on, or by adding the next.
        push([others, &[last + 1]].concat());
        push([&id.mutations[..], &[last + 1]].concat());
        Ok(self.sites.sketch(program, host, &id).await?.map(|sketch| (id, sketch)))
    }

    fn push(&mut self, site: &OpenSite, id: SketchId) {
        let schemas = id.mutations.len();
        if let Some(priority) = site.priority(&id.mutations).filter(|_| schemas <= self.most_schemas.max(1)) {
            self.entries.push(Reverse((priority, id)));
        }
    }
}
