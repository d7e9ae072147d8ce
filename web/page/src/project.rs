//! The user's files and settings. They live in the page, so nothing that befalls the worker can touch them.

use darn_protocol::{Change, Contents, File, Location, Workspace};
use leptos::prelude::*;

use crate::editor::Editor;

#[derive(Clone, Copy)]
pub struct Project {
    pub workspace: RwSignal<Workspace>,
    /// What the workers are to run: the workspace, but for edits to files while live running is paused.
    pub running: Memo<Workspace>,
    /// While live running is paused, the files as they were last run.
    pub held: RwSignal<Option<Vec<File>>>,
    /// The path of the file in the editor.
    pub shown: RwSignal<String>,
    /// The paths of the files that Repair must leave alone.
    pub locked: RwSignal<Vec<String>>,
    editor: StoredValue<Editor, LocalStorage>,
}

impl Project {
    pub fn new() -> Self {
        let workspace = RwSignal::new(Workspace::default());
        let editor = Editor::new(move |path, text| {
            if let Some(file) = workspace.write().files.iter_mut().find(|file| file.path == path) {
                file.contents = Contents::Text(text.into());
            }
        });
        let held = RwSignal::new(None::<Vec<File>>);
        let running = Memo::new(move |_| match held.get() {
            Some(files) => Workspace { files, settings: workspace.read().settings.clone() },
            None => workspace.get(),
        });
        Self {
            workspace,
            running,
            held,
            shown: RwSignal::default(),
            locked: RwSignal::default(),
            editor: StoredValue::new_local(editor),
        }
    }

    pub fn editor(self) -> Editor {
        self.editor.get_value()
    }

    pub fn paths(self) -> Vec<String> {
        self.workspace.read().files.iter().map(|file| file.path.clone()).collect()
    }

    /// Replaces everything, and shows the first file.
    pub fn open(self, workspace: Workspace) {
        let editor = self.editor();
        untrack(|| self.paths()).iter().for_each(|path| editor.remove(path));
        for file in &workspace.files {
            if let Some(text) = file.text() {
                editor.add(&file.path, text);
            }
        }
        self.show(workspace.files.first().map_or("", |file| &file.path));
        self.locked.set(Vec::new());
        self.workspace.set(workspace);
        self.held.notify();
    }

    pub fn show(self, path: &str) {
        self.editor().show(path);
        self.shown.set(path.into());
    }

    pub fn reveal(self, location: &Location) {
        self.show(&location.path);
        self.editor().reveal(location);
    }

    pub fn apply(self, changes: &[Change]) {
        if let Some(first) = changes.first() {
            self.show(&first.location.path);
        }
        self.editor().apply(changes);
    }

    /// Adds a file. A name without an ending is taken for a Java class's.
    pub fn create(self, name: &str) -> Result<(), String> {
        let name = name.trim();
        if name.split('/').any(|part| matches!(part, "" | "." | "..")) {
            return Err("Give a name such as Cart.java or data/words.txt.".into());
        }
        let path = if name.contains('.') { name.to_owned() } else { format!("{name}.java") };
        if untrack(|| self.paths()).contains(&path) {
            return Err(format!("There is already a file called {path}."));
        }
        let class = path.rsplit('/').next().and_then(|name| name.strip_suffix(".java"));
        let text = class.map(|class| format!("class {class} {{\n    \n}}\n")).unwrap_or_default();
        self.add(File::from_text(&path, &text));
        self.show(&path);
        Ok(())
    }

    pub fn add(self, file: File) {
        if let Some(text) = file.text() {
            self.editor().add(&file.path, text);
        }
        self.workspace.write().files.push(file);
    }

    /// Gives tests and `main` ten times as many steps.
    pub fn raise_budgets(self) {
        let settings = &mut self.workspace.write().settings;
        for budget in [&mut settings.test_budget, &mut settings.main_budget] {
            // Beyond this a number no longer survives JavaScript, and no run would get there.
            *budget = budget.map(|steps| steps * 10).filter(|&steps| steps < 1 << 53);
        }
    }

    pub fn delete(self, path: &str) {
        self.editor().remove(path);
        self.workspace.write().files.retain(|file| file.path != path);
        if self.shown.get_untracked() == path {
            self.show(untrack(|| self.paths()).first().map_or("", String::as_str));
        }
    }
}
