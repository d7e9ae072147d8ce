//! The binding to CodeMirror, which is set up in web/editor.

use darn_protocol::{Change, Location, Problem, Suspicion};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "darn-editor")]
extern "C" {
    #[derive(Clone)]
    pub type Editor;

    #[wasm_bindgen(constructor)]
    fn with_callback(on_edit: JsValue) -> Editor;
    #[wasm_bindgen(method, js_name = useAssistant)]
    pub fn use_assistant(this: &Editor, ask: JsValue, reveal: JsValue);
    #[wasm_bindgen(method)]
    pub fn mount(this: &Editor, parent: &web_sys::HtmlElement);
    #[wasm_bindgen(method)]
    pub fn add(this: &Editor, path: &str, text: &str);
    #[wasm_bindgen(method)]
    pub fn remove(this: &Editor, path: &str);
    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, path: &str);
    #[wasm_bindgen(method)]
    pub fn undo(this: &Editor, path: &str);
    #[wasm_bindgen(method, js_name = enclosingMethod)]
    fn enclosing_method_js(this: &Editor) -> JsValue;
    #[wasm_bindgen(method, js_name = reveal)]
    fn reveal_js(this: &Editor, location: JsValue);
    #[wasm_bindgen(method, js_name = apply)]
    fn apply_js(this: &Editor, changes: JsValue);
    #[wasm_bindgen(method, js_name = showProblems)]
    fn show_problems_js(this: &Editor, problems: JsValue);
    #[wasm_bindgen(method, js_name = showSuspicions)]
    fn show_suspicions_js(this: &Editor, suspicions: JsValue);
}

impl Editor {
    /// `on_edit` gets the path and the new text after every change, whoever made it.
    pub fn new(on_edit: impl Fn(String, String) + 'static) -> Self {
        Self::with_callback(Closure::<dyn Fn(String, String)>::new(on_edit).into_js_value())
    }

    /// The method that the cursor is in.
    pub fn enclosing_method(&self) -> Option<Location> {
        serde_wasm_bindgen::from_value(self.enclosing_method_js()).ok()
    }

    pub fn reveal(&self, location: &Location) {
        self.reveal_js(to_js(location));
    }

    pub fn apply(&self, changes: &[Change]) {
        self.apply_js(to_js(changes));
    }

    pub fn show_problems(&self, problems: &[Problem]) {
        self.show_problems_js(to_js(problems));
    }

    pub fn show_suspicions(&self, suspicions: &[Suspicion]) {
        self.show_suspicions_js(to_js(suspicions));
    }
}

pub fn to_js(value: &(impl Serialize + ?Sized)) -> JsValue {
    serde_wasm_bindgen::to_value(value).expect("protocol types are plain data")
}
