//! The one way out of the site. Only the user opens it: nothing that a link or a workspace holds can.
//!
//! The content security policy in index.html names the same origins.

use darn_share::github::{self, Response};
use serde::Deserialize;

use crate::browser::{self, Bytes};

#[derive(Clone, Copy)]
pub struct Gate(());

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Answer {
    status: u16,
    minutes_to_wait: Option<u64>,
    body: Bytes,
}

impl Gate {
    /// `None` if a script made the event.
    pub fn opened_by(event: &web_sys::Event) -> Option<Self> {
        event.is_trusted().then_some(Self(()))
    }

    pub async fn get(self, url: &str) -> Result<Response, String> {
        if !github::ORIGINS.iter().any(|origin| url.starts_with(origin)) {
            return Err(format!("Darn does not fetch {url}."));
        }
        let unreachable = |_| "GitHub could not be reached. Is the network there?".to_owned();
        let Answer { status, minutes_to_wait, body } =
            browser::outcome(browser::get(url)).await.map_err(unreachable)?;
        Ok(Response { status, minutes_to_wait, body: body.into() })
    }
}
