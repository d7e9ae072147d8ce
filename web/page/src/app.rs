//! The layout of the page.

use leptos::html::Div;
use leptos::prelude::*;

use crate::panels::{Console, Files, Header, Problems, Tabs};
use crate::results::Activity;
use crate::session::Session;

#[component]
pub fn App() -> impl IntoView {
    let session = Session::start();
    provide_context(session);
    let editor = NodeRef::<Div>::new();
    editor.on_load(move |element| session.project.editor().mount(&element));
    view! {
        <Header />
        <main>
            <Files />
            <div class="editor" node_ref=editor></div>
            <Findings />
        </main>
        <Foot />
    }
}

#[component]
fn Findings() -> impl IntoView {
    let session: Session = expect_context();
    let activity = session.results.activity;
    let notice = move || match activity.get() {
        Activity::Starting => Some(view! { <p class="notice" role="status">"Starting Java…"</p> }.into_any()),
        Activity::Failed(reason) => Some(view! { <p class="notice bad" role="alert">{reason}</p> }.into_any()),
        Activity::Working | Activity::Idle => None,
    };
    view! {
        <div class="results" aria-busy=move || session.is_busy().to_string()>
            <div class="findings">{notice} <Problems /> <Tabs /></div>
            <Console />
        </div>
    }
}

/// The full-width row for the timeline. It takes no room while it is empty.
#[component]
fn Foot() -> impl IntoView {
    view! { <footer></footer> }
}
