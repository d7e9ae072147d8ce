//! The page's end of the finder's worker. Dropping it ends the worker, and with it any call that is under way.

use darn_protocol::locate::{Answer, News, Order, Reply};
use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedReceiver};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use web_sys::MessageEvent;

use crate::editor::to_js;

const SCRIPT: &str = "./darn-finder_loader.js";
const ABSENT: &str = "it could not be loaded, or ran out of memory. Its first use needs the network";

pub struct Worker {
    worker: web_sys::Worker,
    replies: UnboundedReceiver<Reply>,
}

impl Worker {
    pub async fn start() -> Result<Self, String> {
        // A worker whose code cannot be fetched says nothing at all, so that is tried first.
        let fetched = wasm_bindgen_futures::JsFuture::from(window().fetch_with_str("./darn-finder_bg.wasm")).await;
        if !fetched.is_ok_and(|response| js_sys::Reflect::get(&response, &"ok".into()).is_ok_and(|ok| ok.is_truthy())) {
            return Err(stopped(ABSENT));
        }
        let worker = web_sys::Worker::new(SCRIPT).map_err(|_| stopped("the browser refused to run it"))?;
        let (sender, replies) = mpsc::unbounded();
        let mourner = sender.clone();
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |message: MessageEvent| {
            let unreadable = |_| Reply::Crashed("it is from another version of Darn; please reload the page".into());
            drop(sender.unbounded_send(serde_wasm_bindgen::from_value(message.data()).unwrap_or_else(unreadable)));
        });
        let on_error = Closure::<dyn Fn()>::new(move || drop(mourner.unbounded_send(Reply::Crashed(ABSENT.into()))));
        worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
        worker.set_onerror(Some(on_error.into_js_value().unchecked_ref()));
        let mut worker = Self { worker, replies };
        match worker.replies.next().await {
            Some(Reply::Ready) => Ok(worker),
            _ => Err(stopped(ABSENT)),
        }
    }

    /// After the outer error the worker is of no more use.
    pub async fn carry_out(&mut self, order: &Order, hear: impl Fn(News)) -> Result<Result<Answer, String>, String> {
        self.worker.post_message(&to_js(order)).map_err(|_| stopped("the files are too large to pass to it"))?;
        loop {
            match self.replies.next().await {
                Some(Reply::News(news)) => hear(news),
                Some(Reply::Done(result)) => return Ok(result),
                Some(Reply::Crashed(why)) => return Err(stopped(&why)),
                Some(Reply::Ready) | None => return Err(stopped("it lost its place")),
            }
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

fn stopped(why: &str) -> String {
    format!("The search stopped: {why}.")
}
