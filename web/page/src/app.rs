//! The layout of the page.

use leptos::html::Div;
use leptos::prelude::*;

use crate::panels::{Console, Files, Header, Problems, RepairPanel, Tests};
use crate::results::Activity;
use crate::session::Session;

#[component]
pub fn App() -> impl IntoView {
    let session = Session::start();
    provide_context(session);
    let activity = session.results.activity;

    let editor = NodeRef::<Div>::new();
    editor.on_load(move |element| session.project.editor().mount(&element));

    let notice = move || match activity.get() {
        Activity::Starting => Some(view! { <p class="notice" role="status">"Starting Java…"</p> }.into_any()),
        Activity::Failed(reason) => Some(view! { <p class="notice bad" role="alert">{reason}</p> }.into_any()),
        Activity::Working | Activity::Idle => None,
    };
    let busy = move || matches!(*activity.read(), Activity::Starting | Activity::Working).to_string();

    view! {
        <Header />
        <main>
            <Files />
            <div class="editor" node_ref=editor></div>
            <div class="results" aria-busy=busy>
                <div class="findings">{notice} <Problems /> <RepairPanel /> <Tests /></div>
                <Console />
            </div>
        </main>
    }
}
