//! The worker that every visit needs.

fn main() {
    darn_worker::serve(env!("CARGO_BIN_NAME"), darn_api::basic_server());
}
