//! Fetches the class packs that web/packs wrote.

use std::io::Read;

use darn_classlib::{Library, Pack, PackId};
use flate2::read::GzDecoder;
use gloo_net::http::Request;
use web_sys::RequestCache;

/// The library's index, with the first pack, which every program needs.
pub async fn open() -> Result<Library, String> {
    let (index, first) = futures::future::try_join(download("index"), fetch(PackId(0))).await?;
    let library = Library::indexed(index).map_err(|error| error.to_string())?;
    library.install(PackId(0), first).map_err(|error| error.to_string())?;
    Ok(library)
}

pub async fn fetch(PackId(number): PackId) -> Result<Pack, String> {
    download(&number.to_string()).await
}

/// A build's files never change, so the workers can share one download whatever the host's headers say.
async fn download(name: &str) -> Result<Pack, String> {
    let path = format!("packs/{name}.pack");
    let unreachable = |_| format!("{path} could not be downloaded; is the network there?");
    let response = Request::get(&path).cache(RequestCache::ForceCache).send().await.map_err(unreachable)?;
    if !response.ok() {
        return Err(format!("the server answered {} for {path}", response.status()));
    }
    let compressed = response.binary().await.map_err(unreachable)?;
    let mut bytes = Vec::new();
    GzDecoder::new(&compressed[..]).read_to_end(&mut bytes).map_err(|_| format!("{path} is damaged"))?;
    Pack::decode(bytes.into()).map_err(|error| format!("{path}: {error}"))
}
