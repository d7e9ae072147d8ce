use leptos::prelude::*;

/// Text from the engine, in which backticks mark code.
#[component]
pub fn Sentence(text: String) -> impl IntoView {
    let parts = text.split('`').map(str::to_owned).enumerate();
    let parts =
        parts.map(|(i, part)| if i % 2 == 1 { view! { <code>{part}</code> }.into_any() } else { part.into_any() });
    view! { <span class="sentence">{parts.collect_view()}</span> }
}
