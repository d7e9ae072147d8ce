//! The page. It holds the text and draws reports; all Java work happens in the worker, so typing never waits.

mod app;
mod editor;
mod engine;
mod examples;
mod panels;
mod project;
mod results;
mod scouts;
mod session;

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(app::App);
}
