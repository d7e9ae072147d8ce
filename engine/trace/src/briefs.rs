//! A call's values at some moment, each in one line.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use darn_protocol::Index;
use darn_runner::Error;
use darn_vm::Probe;
use rustc_hash::FxHashMap;

use crate::code::Code;
use crate::digest::Event;
use crate::replay::Replay;
use crate::values::Inspector;
use crate::variables::{Site, inspect};

const MOST_BRIEFS: usize = 4000;

#[derive(Default)]
pub struct Brief {
    /// The local variables apart from `this`, and then the fields that need no qualifier.
    pub values: Vec<(String, String)>,
    pub locals: usize,
    /// What is being returned or thrown.
    pub leaving: Option<String>,
}

impl Brief {
    pub fn get(&self, name: &str) -> Option<&str> {
        let (name, first) = name.strip_prefix("this.").map_or((name, 0), |field| (field, self.locals));
        self.values[first..].iter().find(|(own, _)| own == name).map(|(_, text)| text.as_str())
    }
}

#[derive(Default)]
pub struct Briefs(FxHashMap<Index, Rc<Brief>>);

impl Briefs {
    /// Makes sure of some briefs in the order that takes the least replaying.
    pub async fn prepare(
        &mut self,
        replay: &mut Replay<'_>,
        events: impl IntoIterator<Item = Event>,
    ) -> Result<(), Error> {
        if self.0.len() > MOST_BRIEFS {
            self.0.clear();
        }
        let mut events: Vec<Event> = events.into_iter().collect();
        events.sort_by_key(|event| event.index);
        for event in events {
            if let Entry::Vacant(place) = self.0.entry(event.index) {
                let (mark, probe) = (replay.go(event.index).await?, replay.point(&event).probe);
                let brief = inspect(replay, &mark, |inspector, code| brief(inspector, code, probe)).await?;
                place.insert(brief.unwrap_or_default().into());
                replay.host.pause().await;
            }
        }
        Ok(())
    }

    pub async fn of(&mut self, replay: &mut Replay<'_>, event: Event) -> Result<Rc<Brief>, Error> {
        self.prepare(replay, [event]).await.map(|()| self.at(&event))
    }

    /// One that has just been prepared.
    pub fn at(&self, event: &Event) -> Rc<Brief> {
        self.0.get(&event.index).cloned().unwrap_or_default()
    }
}

fn brief(inspector: &mut Inspector, code: &mut Code, probe: Probe) -> Option<Brief> {
    let site = Site::all(code, inspector.vm).next()?;
    let values = site.nameable(inspector.vm);
    let locals = site.locals(inspector.vm).iter().filter(|local| local.name != "this").count();
    let leaving = site.leaving(inspector.vm, probe).map(|value| inspector.text(&value));
    Some(Brief { values: values.iter().map(|it| (it.name.clone(), inspector.text(it))).collect(), locals, leaving })
}
