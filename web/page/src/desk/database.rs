//! Saved workspaces, as the browser's database holds them. docs/formats.md describes it.

use darn_protocol::Exercise;
use darn_share::Snapshot;
use js_sys::{Date, Math};
use serde::{Deserialize, Serialize};

use crate::browser::database::{Database, Store};

const ENTRIES: Store = Store { name: "entries", key_path: Some("id") };
const CONTENTS: Store = Store { name: "contents", key_path: None };
static DATABASE: Database = Database { name: "darn", version: 1, stores: &[ENTRIES, CONTENTS] };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub id: String,
    pub title: String,
    /// Counts the edits that have been written.
    pub revision: u32,
    pub saved_at: f64,
    /// It holds the edits that were made during a presentation. A new tab does not start with such a one.
    #[serde(default)]
    pub on_stage: bool,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    work: String,
    origin: String,
}

pub struct Stored {
    pub entry: Entry,
    pub work: Snapshot,
    pub origin: Snapshot,
}

pub fn new_id() -> String {
    format!("{:x}-{:x}", Date::now() as u64, (Math::random() * 1e15) as u64)
}

/// Where the work on an exercise is saved, so that its link finds that again. One that has been handed in has no such
/// place, and always opens as it was sent.
pub fn id_of_exercise(origin: &Snapshot) -> Option<String> {
    let exercise = Exercise::read(&origin.workspace.files).ok()??;
    let is_to_be_done = !exercise.is_draft() && exercise.learner.is_none();
    is_to_be_done.then(|| format!("exercise-{}", darn_share::fingerprint(&origin.workspace.files)))
}

impl Entry {
    pub fn new() -> Self {
        Self { id: new_id(), title: String::new(), revision: 0, saved_at: 0.0, on_stage: false }
    }

    /// The entry for one more edit.
    pub fn next(&self, work: &Snapshot) -> Self {
        Self { title: work.title.clone(), revision: self.revision + 1, saved_at: Date::now(), ..self.clone() }
    }
}

/// The latest first.
pub async fn list() -> Result<Vec<Entry>, String> {
    let entries = DATABASE.read(async |stored| stored.all::<Entry>(ENTRIES).await).await;
    let mut entries = entries.map_err(|why| format!("Work cannot be saved in this browser: {why}."))?;
    entries.sort_by(|a, b| b.saved_at.total_cmp(&a.saved_at));
    Ok(entries)
}

pub async fn read(id: &str) -> Result<Option<Stored>, String> {
    let stored = DATABASE
        .read(async |it| Ok(it.get::<Entry>(ENTRIES, id).await?.zip(it.get::<Contents>(CONTENTS, id).await?)))
        .await;
    let stored = stored.map_err(|why| format!("The saved workspace could not be read: {why}."))?;
    let Some((entry, contents)) = stored else { return Ok(None) };
    let read = |json: &str| Snapshot::from_json(json.as_bytes()).map_err(|error| format!("“{}” {error}.", entry.title));
    Ok(Some(Stored { work: read(&contents.work)?, origin: read(&contents.origin)?, entry }))
}

/// Gives the entry that now holds `work`, or `None` if another tab has written since the revision `base`. An error is a
/// phrase.
pub async fn write(entry: &Entry, base: u32, work: &Snapshot, origin: &Snapshot) -> Result<Option<Entry>, String> {
    let contents = Contents { work: work.to_json(), origin: origin.to_json() };
    DATABASE
        .write(async |transaction| match transaction.get::<Entry>(ENTRIES, &entry.id).await? {
            Some(theirs) if theirs.revision != base => {
                let stored = transaction.get::<Contents>(CONTENTS, &entry.id).await?;
                Ok(stored.is_some_and(|stored| stored.work == contents.work).then_some(theirs))
            }
            // Only an edit brings back a workspace that has been deleted.
            None if entry.revision == base => Ok(None),
            _ => {
                transaction.put(CONTENTS, &entry.id, &contents)?;
                transaction.put(ENTRIES, &entry.id, entry)?;
                Ok(Some(entry.clone()))
            }
        })
        .await
}

pub async fn delete(id: &str) -> Result<(), String> {
    let deleted = DATABASE.write(async |stored| stored.delete(ENTRIES, id).and(stored.delete(CONTENTS, id)));
    deleted.await.map_err(|why| format!("It was not deleted: {why}."))
}
