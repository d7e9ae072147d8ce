//! A library whose packs arrive on demand, as in the browser.

use std::cell::Cell;
use std::time::Duration;

use darn_api::{Engine, Error, Host, Pending, Quiet};
use darn_classlib::{Library, Pack, PackId};
use darn_protocol::RepairOptions;
use pollster::block_on;

use crate::{engine, workspace};

struct Server {
    packs: Vec<Pack>,
    is_reachable: Cell<bool>,
    served: Cell<usize>,
}

impl Host for Server {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn fetch_pack(&self, PackId(number): PackId) -> Pending<'_, Result<Pack, String>> {
        self.served.set(self.served.get() + 1);
        Box::pin(
            async move { self.is_reachable.get().then(|| self.packs[number as usize].clone()).ok_or("offline".into()) },
        )
    }
}

#[test]
fn waiting_for_packs_changes_no_result() {
    let packs: Vec<Pack> =
        darn_bundle::pack().entries.chunks(20).map(|entries| Pack { entries: entries.to_vec() }).collect();
    let mut lazy = Engine::new(Library::indexed(Pack::index(&packs)).unwrap());
    let server = Server { packs, is_reachable: Cell::new(false), served: Cell::new(0) };
    let workspace = workspace("static/examples/02-grades");
    assert_eq!(block_on(lazy.run(&workspace, &server)), Err(Error::Pack("offline".into())));

    server.is_reachable.set(true);
    assert_eq!(block_on(lazy.run(&workspace, &server)), block_on(engine().run(&workspace, &Quiet::default())));
    assert_eq!(
        block_on(lazy.test(&workspace, None, &server)),
        block_on(engine().test(&workspace, None, &Quiet::default()))
    );
    let options = RepairOptions { budget_seconds: 600, ..RepairOptions::default() };
    let ours = block_on(lazy.repair(&workspace, &options, &server)).unwrap();
    let whole = block_on(engine().repair(&workspace, &options, &server)).unwrap();
    assert_eq!((ours.patches.len(), ours), (1, whole));
    assert!((20..server.packs.len()).contains(&server.served.get()));
}
