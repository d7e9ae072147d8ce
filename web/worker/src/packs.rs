//! Fetches the class packs that web/packs wrote.

use darn_classlib::{Library, Pack, PackId};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// In web/site/start-worker.ts.
    #[wasm_bindgen(catch, js_name = fetchUnpacked)]
    async fn fetch_unpacked(path: &str) -> Result<JsValue, JsValue>;
}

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

async fn download(name: &str) -> Result<Pack, String> {
    let path = format!("packs/{name}.pack");
    let bytes = fetch_unpacked(&path).await.map_err(|error| error.unchecked_into::<js_sys::Error>().message())?;
    Pack::decode(bytes.unchecked_into::<Uint8Array>().to_vec().into()).map_err(|error| format!("{path}: {error}"))
}
