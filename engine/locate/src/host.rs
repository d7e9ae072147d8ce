use std::pin::Pin;
use std::time::Duration;

use darn_protocol::locate::News;

pub type Pending<'p, T> = Pin<Box<dyn Future<Output = T> + 'p>>;

/// Why a job was not done, in a sentence or two.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub String);

/// What a [`Finder`](crate::Finder) needs from the world.
pub trait Host {
    /// The one way out. A host refuses any address that the user did not give, and follows no redirect, since the
    /// headers hold a key.
    fn post(&self, request: Request) -> Pending<'_, Result<Response, NoReply>>;

    fn sleep(&self, time: Duration) -> Pending<'_, ()>;

    /// Since 1970.
    fn now(&self) -> Duration;

    fn report(&self, _: News) {}

    /// Called often during long work, so that the host can stop it.
    fn pause(&self) -> Pending<'_, ()> {
        Box::pin(async {})
    }
}

/// It has no `Debug`, so that it cannot reach a log.
pub struct Request {
    pub url: String,
    pub headers: Vec<(&'static str, String)>,
    pub body: String,
    /// For the whole exchange.
    pub timeout: Duration,
}

#[derive(Clone)]
pub struct Response {
    pub status: u16,
    pub retry_after: Option<String>,
    pub body: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoReply {
    TimedOut,
    /// The connection broke while the reply was arriving.
    Interrupted,
    Redirected,
    /// The server is there, but does not let pages of this origin call it.
    CrossOrigin {
        origin: String,
    },
    /// With the reason, as a phrase.
    Unreachable(String),
}

/// A host with no network, which is all that a search without models needs.
pub struct Offline;

impl Host for Offline {
    fn post(&self, _: Request) -> Pending<'_, Result<Response, NoReply>> {
        Box::pin(async { Err(NoReply::Unreachable("there is no network".into())) })
    }

    fn sleep(&self, _: Duration) -> Pending<'_, ()> {
        self.pause()
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }
}
