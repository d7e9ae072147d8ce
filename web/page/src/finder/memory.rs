//! The summaries that models have written for this user, so that none is paid for twice.

use std::collections::HashMap;

use darn_protocol::locate::Summary;
use leptos::prelude::*;

use crate::browser::{self, outcome};
use crate::editor::to_js;

#[derive(Clone, Copy)]
pub struct Memory {
    /// By hash. They last for this visit even if the browser stores nothing.
    recent: StoredValue<HashMap<String, Summary>>,
    is_stored: bool,
}

impl Memory {
    pub fn new(is_stored: bool) -> Self {
        Self { recent: StoredValue::default(), is_stored }
    }

    pub async fn recall(self) -> Vec<Summary> {
        let mut all: Vec<Summary> = Vec::new();
        if self.is_stored {
            all = outcome(browser::read_summaries()).await.unwrap_or_default();
        }
        all.extend(self.recent.read_value().values().cloned());
        all
    }

    /// A drawn summary is kept for this visit only, and never in place of another.
    pub fn keep(self, summaries: Vec<Summary>) -> impl Future<Output = Result<(), String>> + use<> {
        let (written, drawn): (Vec<_>, Vec<_>) = summaries.into_iter().partition(|summary| summary.model.is_some());
        let writing = self.is_stored.then(|| browser::keep_summaries(to_js(&written)));
        let recent = &mut *self.recent.write_value();
        recent.extend(written.into_iter().map(|summary| (summary.hash.clone(), summary)));
        for summary in drawn {
            recent.entry(summary.hash.clone()).or_insert(summary);
        }
        async move {
            let Some(writing) = writing else { return Ok(()) };
            outcome(writing)
                .await
                .map_err(|why| format!("The summaries last only for this visit, since {why}. Export them."))
        }
    }

    pub async fn forget(self) -> Result<(), String> {
        self.recent.write_value().clear();
        if !self.is_stored {
            return Ok(());
        }
        outcome(browser::forget_summaries()).await.map_err(|why| format!("The summaries were not deleted: {why}."))
    }
}
