//! The engine in a Web Worker.

mod host;
mod loader;
mod packs;

use std::rc::Rc;

use darn_api::Engine;

use crate::host::WorkerHost;

fn main() {
    darn_platform::serve(darn_api::server(), async {
        Ok(Engine::new(packs::open().await?, Rc::new(WorkerHost::new())))
    });
}
