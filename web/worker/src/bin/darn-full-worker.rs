//! The worker that also repairs, explores threads, completes, imports and grades.

fn main() {
    darn_worker::serve(env!("CARGO_BIN_NAME"), darn_api::server());
}
