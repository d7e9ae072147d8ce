//! Keeps the editor and the time cursor in step: the current line, values, and the focus.

use darn_protocol::{Direction, Focus, Location, Note, Place, Scene};
use leptos::prelude::*;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::editor::{Editor, to_js};
use crate::panels::Panel;
use crate::session::Session;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, js_name = useLines)]
    fn use_lines(this: &Editor, on_line: JsValue);
    #[wasm_bindgen(method, js_name = showMoment)]
    fn show_moment(this: &Editor, marks: JsValue);
    #[wasm_bindgen(method, js_name = showFocus)]
    fn show_focus(this: &Editor, path: &str, line: u32);
    #[wasm_bindgen(method, js_name = scrollToLine)]
    fn scroll_to_line(this: &Editor, line: u32);
}

/// As web/editor/moment.ts takes them.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Marks<'a> {
    location: &'a Location,
    /// The class of the current line.
    manner: &'static str,
    notes: &'a [Note],
    /// Names and texts, which hold from the first of `lines` to the last.
    values: Vec<(&'a str, &'a str)>,
    lines: (u32, u32),
}

pub fn connect(session: Session) {
    let Session { project, cursor, .. } = session;
    let on_line = move |gesture: String, path: String, line: u32| {
        if gesture == "visit" {
            return cursor.visit(path, line, Direction::Forward);
        }
        let focus = &mut project.workspace.write().settings.focus;
        match focus {
            Some(focus) if gesture == "shift" => focus.line = line,
            Some(old) if (&old.path, old.line) == (&path, line) => *focus = None,
            _ => *focus = Some(Focus { path, line, visit: 0, assignments: Vec::new() }),
        }
        if gesture == "focus" {
            session.panel.set(Panel::Run);
        }
    };
    project.editor().use_lines(Closure::<dyn Fn(String, String, u32)>::new(on_line).into_js_value());

    Effect::new(move || {
        let (scene, details) = (cursor.scene.read(), cursor.details.read());
        let is_wanted = |scene: &&Scene| !scene.is_end || Panel::shown(session) == Some(Panel::Run);
        project
            .editor()
            .show_moment(to_js(&scene.as_deref().filter(is_wanted).map(|scene| marks(scene, &details.notes))));
    });
    Effect::new(move || match &project.workspace.read().settings.focus {
        Some(focus) => project.editor().show_focus(&focus.path, focus.line),
        None => project.editor().show_focus("", 0),
    });
    // The editor follows the user's moves, but never takes them away from what they are typing.
    Effect::watch(
        move || cursor.moved.track(),
        move |(), _, _| {
            if let Some(scene) = cursor.scene.read_untracked().as_deref() {
                follow(session, &scene.frames[scene.frame as usize].location);
                session.panel.update(|panel| *panel = if *panel == Panel::Threads { *panel } else { Panel::Run });
            }
        },
        false,
    );
}

/// Brings a line into sight, and leaves the caret and the keyboard's focus alone.
pub fn follow(session: Session, location: &Location) {
    session.project.show(&location.path);
    session.project.editor().scroll_to_line(location.start.line);
}

fn marks<'a>(scene: &'a Scene, notes: &'a [Note]) -> Marks<'a> {
    let this = scene.variables.iter().find(|variable| variable.name == "this").and_then(|this| this.object);
    let fields = scene.objects.iter().filter(|object| Some(object.id) == this).flat_map(|object| &object.parts);
    let plain = |name: &'a str| name.rsplit('.').next().unwrap_or(name);
    let (statics, locals): (Vec<_>, Vec<_>) = scene.variables.iter().partition(|variable| variable.name.contains('.'));
    let values =
        locals.into_iter().chain(fields).chain(statics).map(|it| (plain(&it.name), it.text.as_str())).collect();
    let manner = match scene.moment.place {
        _ if scene.frame > 0 => "calling",
        Place::Catch | Place::Escape => "throwing",
        _ if scene.is_end => "ended",
        _ => "running",
    };
    Marks { location: &scene.frames[scene.frame as usize].location, manner, notes, values, lines: scene.lines }
}
