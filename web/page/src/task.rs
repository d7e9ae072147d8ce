use futures::FutureExt;
use futures::future::{AbortHandle, LocalBoxFuture, abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;

/// A place for one piece of work at a time. Work that is stopped or replaced is dropped, and so are its requests.
#[derive(Clone, Copy, Default)]
pub struct Task(StoredValue<Option<AbortHandle>>);

impl Task {
    pub fn start(self, work: impl Future<Output = ()> + 'static) {
        self.start_boxed(work.boxed_local());
    }

    fn start_boxed(self, work: LocalBoxFuture<'static, ()>) {
        self.stop();
        let (work, handle) = abortable(work);
        self.0.set_value(Some(handle));
        spawn_local(work.map(drop));
    }

    pub fn is_started(self) -> bool {
        self.0.read_value().is_some()
    }

    /// Tells whether work had been started since it was last stopped.
    pub fn stop(self) -> bool {
        self.0.write_value().take().inspect(AbortHandle::abort).is_some()
    }
}
