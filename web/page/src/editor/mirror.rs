//! Keeps the editor's files the same as the state's, whichever has changed.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use darn_protocol::Permission;
use darn_state::{Project, State, Text};
use wasm_bindgen::prelude::*;

use super::Editor;

#[derive(Clone)]
pub struct Mirror {
    pub editor: Editor,
    last: Rc<Reflected>,
}

#[derive(Default)]
struct Reflected {
    text: RefCell<Text>,
    /// Each workspace starts with no history of edits.
    openings: Cell<u32>,
    /// Whether one side is taking over a change from the other, which must not be handed back.
    is_following: Cell<bool>,
}

impl Mirror {
    /// `on_edit` gets a path and a text after each of the user's edits.
    pub fn new(on_edit: impl Fn(&str, &str) + 'static) -> Self {
        let last = Rc::new(Reflected::default());
        let reflected = last.clone();
        let hear = move |path: String, text: String| {
            if !reflected.is_following.replace(true) {
                on_edit(&path, &text);
                reflected.is_following.set(false);
            }
        };
        Self { editor: Editor::new(Closure::<dyn Fn(String, String)>::new(hear).into_js_value()), last }
    }

    pub fn reflect(&self, State { project, document, .. }: &State) {
        let old = self.last.text.replace(project.text().clone());
        if self.last.is_following.replace(true) {
            return;
        }
        let is_same_workspace = self.last.openings.replace(document.openings) == document.openings;
        if old != *project.text() {
            self.replace_files(texts(&old), project, is_same_workspace);
        }
        self.editor.show(project.shown());
        self.last.is_following.set(false);
    }

    fn replace_files(&self, mut old: BTreeMap<&str, &Arc<str>>, project: &Project, keeps_history: bool) {
        for (path, text) in texts(project.text()) {
            match old.remove(path).filter(|_| keeps_history) {
                Some(before) if Arc::ptr_eq(before, text) => {}
                Some(_) => self.editor.set_text(path, text),
                None => self.editor.add(path, text, project.permission(path) != Permission::Editable),
            }
        }
        old.keys().for_each(|path| self.editor.remove(path));
    }
}

fn texts(files: &Text) -> BTreeMap<&str, &Arc<str>> {
    files.iter().filter_map(|file| Some((&*file.path, file.text()?))).collect()
}
