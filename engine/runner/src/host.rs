use std::pin::Pin;
use std::time::Duration;

use darn_classlib::{Pack, PackId};

use crate::Pool;

pub type Pending<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// The world, as far as the engine may touch it. The defaults suit a host that has the whole library, one core and no user.
pub trait Host {
    /// The time since some fixed moment. It can cut a search short, and has no other effect.
    fn now(&self) -> Duration;

    /// Awaited between slices of work, which last a few milliseconds at most.
    fn pause(&self) -> Pending<'_, ()> {
        Box::pin(async {})
    }

    /// Awaited before long work that is in no hurry, so that a host whose user is typing can let newer requests come first.
    fn debounce(&self) -> Pending<'_, ()> {
        Box::pin(async {})
    }

    fn fetch_pack(&self, _pack: PackId) -> Pending<'_, Result<Pack, String>> {
        Box::pin(async { Err("this host has no packs".into()) })
    }

    /// Further engines, which share long work.
    fn pool(&self) -> Option<&Pool> {
        None
    }

    /// For a new VM. Without one, it only interprets.
    fn tier(&self) -> Option<Box<dyn darn_vm::tier::Tier>> {
        None
    }
}

/// Why a job could not be done. What a Java program does wrong is a result, not an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("Part of the Java library could not be loaded: {0}.")]
    Pack(String),
    #[error("Java could not start: {0}")]
    Boot(String),
    /// A helper of a pool has stopped a run that needs much memory. The engine that leads makes that run itself.
    #[error("The run needs more memory than a helper may take.")]
    TooLargeToShare,
    /// The workspace or the request is not acceptable. The text names the cause.
    #[error("{0}")]
    Refused(String),
}
