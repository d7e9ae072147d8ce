//! The Web Worker behind the Find and Upgrade panels. It is apart from the engine's, so that a first visit need not
//! fetch it.

mod finder;
mod gate;
mod migrator;

use darn_locate::Finder;
use darn_protocol::aide::{Reply, Role};
use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedReceiver};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

type Signal = Reply<(), ()>;

fn main() {
    std::panic::set_hook(Box::new(|panic| post(&Signal::Crashed(format!("it has a bug ({panic})")))));
    let (sender, mut messages) = mpsc::unbounded();
    let on_message =
        Closure::<dyn Fn(MessageEvent)>::new(move |message: MessageEvent| drop(sender.unbounded_send(message.data())));
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    post(&Signal::Ready);
    wasm_bindgen_futures::spawn_local(async move {
        match next(&mut messages).await {
            Some(Role::Finder) => {
                let mut finder = Finder::default();
                while let Some(order) = next(&mut messages).await {
                    post(&Reply::<(), _>::Done(finder::carry_out(&mut finder, order).await.map_err(|error| error.0)));
                }
            }
            Some(Role::Migrator) => {
                let mut migrator = migrator::Migrator::default();
                while let Some(order) = next(&mut messages).await {
                    post(&Reply::<(), _>::Done(migrator.carry_out(order)));
                }
            }
            None => {}
        }
        post(&Signal::Crashed("it could not read the page's request".into()));
    });
}

async fn next<T: DeserializeOwned>(messages: &mut UnboundedReceiver<JsValue>) -> Option<T> {
    serde_wasm_bindgen::from_value(messages.next().await?).ok()
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(reply: &impl Serialize) {
    let message = serde_wasm_bindgen::to_value(reply).expect("replies are plain data");
    scope().post_message(&message).expect("plain data can be posted");
}
