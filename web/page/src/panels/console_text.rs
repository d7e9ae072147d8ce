use leptos::html::Textarea;
use leptos::prelude::*;

use crate::store::Field;

/// A field for what a console shows, which grows with its text.
#[component]
pub fn ConsoleText(label: &'static str, text: Field<String>, #[prop(optional)] takes_focus: bool) -> impl IntoView {
    let area = NodeRef::<Textarea>::new();
    if takes_focus {
        // Its panel may still be hidden.
        area.on_load(|area| request_animation_frame(move || drop(area.focus())));
    }
    let rows = move || (text.0.read().lines().count() + 1).clamp(3, 12);
    view! {
        <label class="console-text">
            {label}
            <textarea node_ref=area rows=rows spellcheck="false" autocapitalize="off" bind:value=text></textarea>
        </label>
    }
}
