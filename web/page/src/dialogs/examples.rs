use darn_share::Example;
use leptos::prelude::*;

use crate::desk::Desk;
use crate::examples;

#[component]
pub fn Examples() -> impl IntoView {
    let topics = examples::by_topic().zip(0..).map(|((topic, examples), row)| {
        let cards = examples.into_iter().zip(0..).map(|(example, column)| {
            view! { <Card example id=format!("example-{row}-{column}") /> }
        });
        view! { <h3>{topic}</h3> <ul class="cards">{cards.collect_view()}</ul> }
    });
    topics.collect_view()
}

#[component]
fn Card(example: Example, id: String) -> impl IntoView {
    let desk: Desk = expect_context();
    let (title, what_to_try) = (example.snapshot.title.clone(), example.what_to_try.clone());
    view! {
        <li>
            <button aria-label=title.clone() aria-describedby=id.clone() on:click=move |_| desk.open_example(example.clone())>
                <b>{title.clone()}</b>
                <span class="quiet" id=id.clone()>{what_to_try}</span>
            </button>
        </li>
    }
}
