//! Carries the editor's questions (web/editor/assistant.ts) to the engine.

use std::cell::RefCell;
use std::collections::BTreeMap;

use darn_protocol::{Caret, Complete, Describe, ListOverloads, Request, WrapSnippet};
use darn_rpc::Client;
use futures::future::{AbortHandle, abortable};
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

use crate::browser::{from_js, to_js};
use crate::store::Store;

pub fn connect(store: Store, worker: Client) {
    let latest = RefCell::new(BTreeMap::<String, AbortHandle>::new());
    let ask = move |question: String, path: String, position: JsValue| {
        let (answer, handle) = abortable(answer(worker.clone(), question.clone(), caret(store, path, position)));
        // A question replaces the last of its kind.
        latest.borrow_mut().insert(question, handle).inspect(AbortHandle::abort);
        future_to_promise(async { Ok(answer.await.ok().flatten().unwrap_or_default()) })
    };
    let reveal = move |location: JsValue| from_js(location).iter().for_each(|location| super::reveal(store, location));
    store.editor().use_assistant(
        Closure::<dyn Fn(String, String, JsValue) -> Promise>::new(ask).into_js_value(),
        Closure::<dyn Fn(JsValue)>::new(reveal).into_js_value(),
    );
}

fn caret(store: Store, path: String, position: JsValue) -> Option<Caret> {
    let mut files = store.peek(|state| state.project.text().to_vec());
    files.retain(|file| file.is_java_source() || file.is_on_class_path());
    Some(Caret { files, path, position: from_js(position).ok()? })
}

async fn answer(worker: Client, question: String, caret: Option<Caret>) -> Option<JsValue> {
    /// Whatever ails the workspace or the engine, the run reports it.
    async fn ask(worker: &Client, request: impl Request) -> Option<JsValue> {
        Some(to_js(&worker.call_retrying(request, drop).await.ok()?))
    }
    let caret = caret?;
    match &*question {
        "complete" => ask(&worker, Complete(caret)).await,
        "describe" => ask(&worker, Describe(caret)).await,
        "parameters" => ask(&worker, ListOverloads(caret)).await,
        "wrap" => ask(&worker, WrapSnippet(caret)).await,
        _ => None,
    }
}
