use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use crate::look::{recall, remember};

/// Which of its neighbours a splitter sizes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
    Below,
}

const STEP: f64 = 3.0;

/// A border that can be dragged, or moved with the arrow keys. It sets the CSS property `--NAME` to its neighbour's
/// share of their parent, in percent. A double click gives the share back to the style sheet.
#[component]
pub fn Splitter(name: &'static str, side: Side) -> impl IntoView {
    let share = RwSignal::new(recall(name).and_then(|share| share.parse::<f64>().ok()));
    let measured = RwSignal::new(50.0);
    Effect::new(move || {
        let text = share.get().map(|share| format!("{:.1}", share.clamp(8.0, 75.0)));
        remember(name, text.as_deref().unwrap_or_default());
        if let Some(root) = document().document_element() {
            let value = text.map(|text| text + "%").unwrap_or_default();
            drop(HtmlElement::style(root.unchecked_ref()).set_property(&format!("--{name}"), &value));
        }
    });
    let share_at = move |splitter: &Element, x: f64, y: f64| {
        let whole = splitter.parent_element()?.get_bounding_client_rect();
        Some(
            100.0
                * match side {
                    Side::Left => (x - whole.left()) / whole.width(),
                    Side::Right => (whole.right() - x) / whole.width(),
                    Side::Below => (whole.bottom() - y) / whole.height(),
                },
        )
    };
    let measure = move |splitter: &Element| {
        let own = splitter.get_bounding_client_rect();
        measured.set(share_at(splitter, own.x(), own.y()).unwrap_or(50.0));
    };
    let drag = move |event: PointerEvent| {
        let splitter: Element = event_target(&event);
        if splitter.has_pointer_capture(event.pointer_id()) {
            share.set(share_at(&splitter, event.client_x().into(), event.client_y().into()));
        }
    };
    let nudge = move |event: KeyboardEvent| {
        let step = match (event.key().as_str(), side) {
            ("ArrowRight", Side::Left) | ("ArrowLeft", Side::Right) | ("ArrowUp", Side::Below) => STEP,
            ("ArrowLeft", Side::Left) | ("ArrowRight", Side::Right) | ("ArrowDown", Side::Below) => -STEP,
            _ => return,
        };
        event.prevent_default();
        measure(&event_target(&event));
        share.set(Some(measured.get_untracked() + step));
    };
    view! {
        <div
            class=format!("splitter {name}-splitter")
            role="separator"
            tabindex="0"
            aria-label=format!("Size of the {name}")
            aria-orientation=if side == Side::Below { "horizontal" } else { "vertical" }
            aria-valuenow=move || format!("{:.0}", share.get().unwrap_or(measured.get()).clamp(0.0, 100.0))
            on:focus=move |event| measure(&event_target(&event))
            on:pointerdown=move |event| drop(event_target::<Element>(&event).set_pointer_capture(event.pointer_id()))
            on:pointermove=drag
            on:dblclick=move |_| share.set(None)
            on:keydown=nudge
        ></div>
    }
}
