//! Asks a model one question, and gets JSON of the wanted shape or a [`Fault`] that says what to do about it.

mod fault;
mod room;
mod wire;

use std::cell::{Cell, RefCell};
use std::time::{Duration, UNIX_EPOCH};

use darn_protocol::locate::{Model, News, Progress};
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::fault::Fault;
pub use self::room::{Room, clipped, one_line};
use self::wire::{Manners, Outcome};
use crate::{Host, NoReply};

/// For a server that is busy, or limits our rate.
const MOST_WAITS: u32 = 4;
const LONGEST_WAIT: Duration = Duration::from_secs(120);
const CALLS_AT_ONCE: usize = 4;

pub struct Question {
    pub instructions: &'static str,
    pub material: String,
    /// Of the answer.
    pub schema: Value,
}

impl Question {
    pub fn tokens(&self) -> u64 {
        room::tokens(self.instructions.len() + self.material.len())
    }
}

/// A model, and what has been learnt of it during one job.
pub struct Client<'c> {
    pub model: &'c Model,
    host: &'c dyn Host,
    context_tokens: Cell<u32>,
    manners: Cell<Manners>,
    /// A fault that any further call would meet too.
    breakdown: RefCell<Option<Fault>>,
}

impl<'c> Client<'c> {
    pub fn new(model: &'c Model, host: &'c dyn Host) -> Self {
        let (context_tokens, manners) = (model.context_tokens.into(), Manners::of(model).into());
        Self { model, host, context_tokens, manners, breakdown: RefCell::default() }
    }

    pub fn room(&self) -> Room {
        Room::new(self.context_tokens.get())
    }

    /// A local server takes its calls in turn, and those that wait would time out.
    pub fn calls_at_once(&self) -> usize {
        if self.model.is_local() { 1 } else { CALLS_AT_ONCE }
    }

    pub fn report(&self, news: News) {
        self.host.report(news);
    }

    pub fn announce(&self, doing: String) {
        self.report(News::Progress(Progress { doing, ..Progress::default() }));
    }

    /// Does the work again with less room for as long as the server finds its questions too long.
    pub async fn fitting<T>(&self, work: impl AsyncFn(Room) -> Result<T, Fault>) -> Result<T, Fault> {
        loop {
            let context = self.context_tokens.get();
            match work(Room::new(context)).await {
                Err(Fault::TooLong { limit }) if context > Model::LEAST_CONTEXT_TOKENS => {
                    let smaller = limit.filter(|&limit| limit < context).unwrap_or(context / 2);
                    self.context_tokens.set(smaller.max(Model::LEAST_CONTEXT_TOKENS).min(self.context_tokens.get()));
                }
                result => return result,
            }
        }
    }

    pub async fn ask<T: DeserializeOwned>(&self, question: &Question) -> Result<T, Fault> {
        if let Some(fault) = &*self.breakdown.borrow() {
            return Err(fault.clone());
        }
        let result = self.persist(question).await;
        if let Some(fault) = result.as_ref().err().filter(|fault| fault.is_lasting()) {
            self.breakdown.replace(Some(fault.clone()));
        }
        result
    }

    async fn persist<T: DeserializeOwned>(&self, question: &Question) -> Result<T, Fault> {
        let (mut waits, mut is_second_try, mut reply_tokens) = (0, false, self.room().reply_tokens);
        loop {
            let manners = self.manners.get();
            let outcome = match self.host.post(wire::request(self.model, manners, question, reply_tokens)).await {
                Ok(response) => wire::read(self.model, manners, response),
                Err(no_reply) => Outcome::Failed(Fault::NoReply(no_reply)),
            };
            let fault = match outcome {
                Outcome::Text(text) => match json_in(&text) {
                    Some(answer) => return Ok(answer),
                    None => Fault::Malformed,
                },
                Outcome::Unmannerly(plainer) => {
                    self.manners.set(plainer);
                    continue;
                }
                Outcome::Busy { said, retry_after } => {
                    let asked = retry_after.and_then(|header| self.delay(&header));
                    let wait = asked.unwrap_or(Duration::from_secs(2 << waits));
                    if waits == MOST_WAITS || wait > LONGEST_WAIT {
                        return Err(Fault::Busy { said, wait: asked.filter(|&asked| asked > LONGEST_WAIT) });
                    }
                    waits += 1;
                    self.announce(format!("{} is busy. Trying again in {} s", self.model.name, wait.as_secs()));
                    self.host.sleep(wait).await;
                    continue;
                }
                Outcome::Failed(fault) => fault,
            };
            let may_pass = matches!(
                fault,
                Fault::Malformed | Fault::CutOff | Fault::NoReply(NoReply::TimedOut | NoReply::Interrupted)
            );
            if !may_pass || std::mem::replace(&mut is_second_try, true) {
                return Err(fault);
            } else if fault == Fault::CutOff {
                reply_tokens *= 2;
            }
        }
    }

    /// Retry-After holds seconds or a date (RFC 9110, 10.2.3).
    fn delay(&self, header: &str) -> Option<Duration> {
        match header.trim().parse() {
            Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
            Err(_) => {
                let date = httpdate::parse_http_date(header).ok()?.duration_since(UNIX_EPOCH).ok()?;
                Some(date.saturating_sub(self.host.now()))
            }
        }
    }
}

/// A model that is not held to a schema may think aloud first, or put its JSON in a fence.
fn json_in<T: DeserializeOwned>(text: &str) -> Option<T> {
    const MOST_STARTS: usize = 20;
    let text =
        text.trim_start().strip_prefix("<think>").and_then(|it| it.split_once("</think>")).map_or(text, |it| it.1);
    let mut starts = text.match_indices('{').take(MOST_STARTS);
    starts.find_map(|(start, _)| serde_json::Deserializer::from_str(&text[start..]).into_iter().next()?.ok())
}
