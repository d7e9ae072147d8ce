//! The page's end of the worker behind Find and Upgrade. Dropping it ends the worker, and any call that is under way.

use darn_protocol::aide::{Reply, Role};
use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedReceiver};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};

use crate::editor::to_js;

const ABSENT: &str = "it could not be loaded, or ran out of memory. Its first use needs the network";

pub struct Aide {
    worker: Worker,
    /// `None` for an error.
    messages: UnboundedReceiver<Option<JsValue>>,
}

impl Aide {
    pub async fn start(role: Role) -> Result<Self, String> {
        let worker = crate::browser::start_worker("darn-aide").map_err(|_| stopped("the browser refused to run it"))?;
        let (sender, messages) = mpsc::unbounded();
        let mourner = sender.clone();
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |message: MessageEvent| {
            drop(sender.unbounded_send(Some(message.data())))
        });
        let on_error = Closure::<dyn Fn(web_sys::Event)>::new(move |error: web_sys::Event| {
            error.prevent_default();
            drop(mourner.unbounded_send(None));
        });
        worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
        worker.set_onerror(Some(on_error.into_js_value().unchecked_ref()));
        let mut aide = Self { worker, messages };
        aide.reply::<(), ()>().await?;
        aide.post(&role)?;
        Ok(aide)
    }

    /// After the outer error the aide is of no more use.
    pub async fn carry_out<News: DeserializeOwned, Answer: DeserializeOwned>(
        &mut self,
        order: &impl Serialize,
        hear: impl Fn(News),
    ) -> Result<Result<Answer, String>, String> {
        self.post(order)?;
        loop {
            match self.reply().await? {
                Reply::News(news) => hear(news),
                Reply::Done(result) => return Ok(result),
                Reply::Crashed(why) => return Err(stopped(&why)),
                Reply::Ready => return Err(stopped("it lost its place")),
            }
        }
    }

    fn post(&self, message: &impl Serialize) -> Result<(), String> {
        self.worker.post_message(&to_js(message)).map_err(|_| stopped("the files are too large to pass to it"))
    }

    async fn reply<News: DeserializeOwned, Answer: DeserializeOwned>(&mut self) -> Result<Reply<News, Answer>, String> {
        let message = self.messages.next().await.flatten().ok_or_else(|| stopped(ABSENT))?;
        serde_wasm_bindgen::from_value(message)
            .map_err(|_| stopped("it is from another version of Darn; please reload the page"))
    }
}

impl Drop for Aide {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

fn stopped(why: &str) -> String {
    format!("The worker stopped: {why}.")
}
