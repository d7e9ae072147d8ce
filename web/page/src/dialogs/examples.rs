use leptos::prelude::*;

use crate::desk::Desk;
use crate::examples;

#[component]
pub fn Examples() -> impl IntoView {
    let desk: Desk = expect_context();
    let cards = examples::all().enumerate().map(|(number, example)| {
        let (title, what_to_try) = (example.snapshot.title.clone(), example.what_to_try.clone());
        let id = format!("example-{number}");
        view! {
            <li>
                <button aria-label=title.clone() aria-describedby=id.clone() on:click=move |_| desk.open_example(example.clone())>
                    <b>{title.clone()}</b>
                    <span class="quiet" id=id.clone()>{what_to_try}</span>
                </button>
            </li>
        }
    });
    view! { <ul class="cards">{cards.collect_view()}</ul> }
}
