//! The worker as a finder's host. This is its one way out, and it leads only to the models of the job in hand.

use std::time::Duration;

use darn_locate::{Host, NoReply, Pending, Request, Response};
use darn_protocol::aide::Reply;
use darn_protocol::locate::{Model, News};
use gloo_net::http::{self, RequestBuilder};
use js_sys::{Date, Promise};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, ReferrerPolicy, RequestCredentials, RequestMode, RequestRedirect, ResponseType};

use crate::{post, scope};

const PROBE_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Gate<'g>(&'g [Model]);

impl<'g> Gate<'g> {
    pub fn to(models: &'g [Model]) -> Self {
        Self(models)
    }
}

impl Host for Gate<'_> {
    fn post(&self, request: Request) -> Pending<'_, Result<Response, NoReply>> {
        Box::pin(async {
            if self.0.iter().all(|model| model.url() != request.url) {
                return Err(NoReply::Unreachable("it is not an endpoint that you named".into()));
            }
            exchange(request).await
        })
    }

    fn sleep(&self, time: Duration) -> Pending<'_, ()> {
        let alarm = Promise::new(&mut |ring, _| {
            drop(scope().set_timeout_with_callback_and_timeout_and_arguments_0(&ring, time.as_millis() as i32));
        });
        Box::pin(async { drop(JsFuture::from(alarm).await) })
    }

    fn now(&self) -> Duration {
        Duration::from_millis(Date::now() as u64)
    }

    fn report(&self, news: News) {
        post(&Reply::<_, ()>::News(news));
    }
}

async fn exchange(Request { url, headers, body, timeout }: Request) -> Result<Response, NoReply> {
    let deadline = AbortSignal::timeout_with_u32(timeout.as_millis() as u32);
    let request = private(http::Request::post(&url), &deadline).redirect(RequestRedirect::Manual);
    let request = headers.iter().fold(request, |request, (name, value)| request.header(name, value));
    let request = request.body(body).map_err(|_| NoReply::Unreachable("the browser cannot read its address".into()))?;
    let response = match request.send().await {
        Ok(response) if response.type_() == ResponseType::Opaqueredirect => return Err(NoReply::Redirected),
        Ok(response) => response,
        Err(_) if deadline.aborted() => return Err(NoReply::TimedOut),
        Err(_) => return Err(diagnose(&url).await),
    };
    let body =
        response.text().await.map_err(|_| if deadline.aborted() { NoReply::TimedOut } else { NoReply::Interrupted })?;
    Ok(Response { status: response.status(), retry_after: response.headers().get("retry-after"), body })
}

/// A browser does not say why a call failed. If an empty one gets through, whose reply we may not read, it was CORS.
async fn diagnose(url: &str) -> NoReply {
    let deadline = AbortSignal::timeout_with_u32(PROBE_TIMEOUT.as_millis() as u32);
    let origin = scope().origin();
    match private(http::Request::get(url), &deadline).mode(RequestMode::NoCors).send().await {
        Ok(_) => NoReply::CrossOrigin { origin },
        Err(_) if origin.starts_with("https:") && url.starts_with("http:") => NoReply::Unreachable(
            "either it is not running, or the browser holds the call back. A secure page may call http:// only on \
             localhost, and may need your leave to reach the local network"
                .into(),
        ),
        Err(_) => NoReply::Unreachable("nothing answers there, or the network is down".into()),
    }
}

fn private(request: RequestBuilder, deadline: &AbortSignal) -> RequestBuilder {
    request
        .credentials(RequestCredentials::Omit)
        .referrer_policy(ReferrerPolicy::NoReferrer)
        .abort_signal(Some(deadline))
}
