//! The page's own address: the parameters that docs/page.md lists, and the fragment that holds a link.

use leptos::prelude::window;
use wasm_bindgen::JsValue;
use web_sys::Url;

fn current() -> Url {
    Url::new(&window().location().href().unwrap_or_default()).expect("a page's address is a URL")
}

/// The address with no parameters and no fragment.
pub fn site() -> String {
    current().href().split(['?', '#']).next().unwrap_or_default().into()
}

pub fn parameter(name: &str) -> Option<String> {
    current().search_params().get(name)
}

pub fn set_parameter(name: &str, value: Option<&str>) {
    let url = current();
    match value {
        Some(value) => url.search_params().set(name, value),
        None => url.search_params().delete(name),
    }
    replace(&url.href());
}

pub fn fragment() -> String {
    current().hash().trim_start_matches('#').into()
}

/// Once the workspace is no longer the link's, a reload must not go back to the link.
pub fn forget_fragment() {
    let url = current();
    if !url.hash().is_empty() {
        url.set_hash("");
        replace(&url.href());
    }
}

/// Sends no event, and adds nothing to the history.
pub fn replace(address: &str) {
    drop(window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(address))));
}
