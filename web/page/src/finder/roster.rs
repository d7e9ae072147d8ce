//! The user's models. They belong to the browser, not to a workspace, so no link or export can hold or set one.

use darn_protocol::locate::{Key, Model};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::look::{recall, remember};

const PREFERENCE: &str = "models";
const VERSION: u32 = 1;

#[derive(Clone, PartialEq)]
pub struct Member {
    pub id: u32,
    pub model: Model,
    pub keeps_key: bool,
    /// It had a key on an earlier visit, or has one now.
    pub takes_key: bool,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    models: Vec<StoredModel>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredModel {
    model: Model,
    takes_key: bool,
}

#[derive(Clone, Copy)]
pub struct Roster {
    pub members: RwSignal<Vec<Member>>,
    is_stored: bool,
}

impl Roster {
    pub fn new(is_stored: bool) -> Self {
        let stored =
            recall(PREFERENCE).filter(|_| is_stored).and_then(|json| serde_json::from_str::<Stored>(&json).ok());
        let models = stored.filter(|stored| stored.version == VERSION).map(|stored| stored.models).unwrap_or_default();
        let member = |(StoredModel { model, takes_key }, id): (StoredModel, u32)| Member {
            id,
            keeps_key: model.key.reveal().is_some(),
            takes_key,
            model,
        };
        Self { members: RwSignal::new(models.into_iter().zip(0..).map(member).collect()), is_stored }
    }

    pub fn models(self) -> Vec<Model> {
        self.members.read_untracked().iter().map(|member| member.model.clone()).collect()
    }

    pub fn add(self, model: Model, keeps_key: bool) -> Result<(), String> {
        model.check()?;
        let id = self.members.read_untracked().iter().map(|member| member.id + 1).max().unwrap_or_default();
        self.members.write().push(Member { id, takes_key: model.key.reveal().is_some(), model, keeps_key });
        self.store();
        Ok(())
    }

    pub fn change(self, id: u32, change: impl FnOnce(&mut Member)) {
        if let Some(member) = self.members.write().iter_mut().find(|member| member.id == id) {
            change(member);
        }
        self.store();
    }

    pub fn remove(self, id: u32) {
        self.members.write().retain(|member| member.id != id);
        self.store();
    }

    fn store(self) {
        let stored = |Member { model, keeps_key, takes_key, .. }: Member| StoredModel {
            model: if keeps_key { model } else { Model { key: Key::default(), ..model } },
            takes_key,
        };
        if self.is_stored {
            let models = self.members.get_untracked().into_iter().map(stored).collect();
            remember(
                PREFERENCE,
                &serde_json::to_string(&Stored { version: VERSION, models }).expect("models are plain data"),
            );
        }
    }
}
