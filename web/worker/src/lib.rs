//! The engine in a Web Worker. It is built twice: a first visit waits only for the build that runs, tests and traces.

mod host;
mod loader;
mod packs;

use std::rc::Rc;

use darn_api::{Engine, Error};
use darn_rpc::Server;

use crate::host::WorkerHost;

/// `name` is the binary's own, which its helpers are started from too.
pub fn serve(name: &'static str, server: Server<Engine, Error>) {
    darn_platform::serve(server, async move { Ok(Engine::new(packs::open().await?, Rc::new(WorkerHost::new(name)))) });
}
