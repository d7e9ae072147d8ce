//! The worker as the engine's host.

use std::cell::Cell;
use std::time::Duration;

use darn_api::{Host, Pending, Pool};
use darn_classlib::{Pack, PackId};
use darn_platform::{Patience, start_worker};
use darn_rpc::Client;
use darn_tier::WasmTier;
use darn_vm::tier::Tier;
use js_sys::Promise;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageChannel, Performance, WorkerGlobalScope};

use crate::loader::{self, TableLoader};
use crate::packs;

/// How long the engine may work before its progress is sent, and the worker looks for messages.
const TURN: Duration = Duration::from_millis(12);
/// A little longer than the time from one key to the next.
const DEBOUNCE: Duration = Duration::from_millis(300);
/// Each has a compiler and a Java heap of its own.
const MOST_HELPERS: usize = 3;
const HELPER_DELAY: Duration = Duration::from_millis(500);

pub struct WorkerHost {
    clock: Performance,
    /// A message to oneself is the quickest way round the event loop: timers wait at least 4 ms.
    loopback: MessageChannel,
    turn_began: Cell<Duration>,
    /// Only work that is shared starts them.
    pool: Option<Pool>,
}

impl WorkerHost {
    pub fn new(name: &'static str) -> Self {
        let scope: WorkerGlobalScope = js_sys::global().unchecked_into();
        let spare_cores = (scope.navigator().hardware_concurrency() as usize).saturating_sub(1);
        let start =
            move |inbox| start_worker(name, Promise::resolve(&wasm_bindgen::module()), Patience::Limited, inbox);
        let helpers = (0..spare_cores.min(MOST_HELPERS)).map(|_| Client::new(start)).collect();
        Self {
            clock: scope.performance().expect("workers have a clock"),
            loopback: MessageChannel::new().expect("workers have channels"),
            turn_began: Cell::default(),
            pool: (spare_cores > 0).then_some(Pool { helpers, delay: HELPER_DELAY }),
        }
    }
}

impl Host for WorkerHost {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(self.clock.now() / 1000.0)
    }

    fn pause(&self) -> Pending<'_, ()> {
        Box::pin(async {
            if self.now() - self.turn_began.get() >= TURN {
                let returned = Promise::new(&mut |resolve, _| self.loopback.port1().set_onmessage(Some(&resolve)));
                self.loopback.port2().post_message(&0.into()).expect("a number can be posted");
                drop(JsFuture::from(returned).await);
                self.turn_began.set(self.now());
            }
        })
    }

    fn debounce(&self) -> Pending<'_, ()> {
        Box::pin(gloo_timers::future::sleep(DEBOUNCE))
    }

    fn fetch_pack(&self, pack: PackId) -> Pending<'_, Result<Pack, String>> {
        Box::pin(packs::fetch(pack))
    }

    fn pool(&self) -> Option<&Pool> {
        self.pool.as_ref()
    }

    fn tier(&self) -> Option<Box<dyn Tier>> {
        Some(Box::new(WasmTier::new(TableLoader::default(), loader::eagerness())))
    }
}
