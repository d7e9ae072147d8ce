//! The page. It holds the text and draws reports; all Java work happens in the worker, so typing never waits.

mod address;
mod aide;
mod app;
mod assistant;
mod browser;
mod cursor;
mod desk;
mod dialogs;
mod editor;
mod engine;
mod errands;
mod examples;
mod finder;
mod gate;
mod look;
mod marks;
mod migrator;
mod offline;
mod panels;
mod project;
mod results;
mod scouts;
mod session;
mod terminal;
mod threads;

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(app::App);
}
