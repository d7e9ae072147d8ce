//! The Web Worker behind the Find panel. It is apart from the engine's, so that a first visit need not fetch it.

mod gate;

use std::io::{Cursor, Write};

use darn_classlib::archive;
use darn_locate::{Error, Finder, Sources};
use darn_protocol::File;
use darn_protocol::locate::{Answer, Job, Order, Reply};
use futures::StreamExt;
use futures::channel::mpsc;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::gate::Gate;

const MOST_FILES: usize = 10;

fn main() {
    std::panic::set_hook(Box::new(|panic| post(&Reply::Crashed(format!("it has a bug ({panic})")))));
    let (sender, mut orders) = mpsc::unbounded();
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |message: MessageEvent| {
        match serde_wasm_bindgen::from_value(message.data()) {
            Ok(order) => drop(sender.unbounded_send(order)),
            Err(_) => post(&Reply::Crashed("it could not read the page's request".into())),
        }
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    wasm_bindgen_futures::spawn_local(async move {
        let mut finder = Finder::default();
        post(&Reply::Ready);
        while let Some(order) = orders.next().await {
            post(&Reply::Done(carry_out(&mut finder, order).await.map_err(|Error(why)| why)));
        }
    });
}

async fn carry_out(finder: &mut Finder, Order { name, files, remembered, job }: Order) -> Result<Answer, Error> {
    finder.remember(remembered);
    finder.open(Sources { name: &name, roots: &[], files: &files }, &Gate::to(&[])).await;
    Ok(match job {
        Job::Search(report) => Answer::Ranking(finder.search(&report, MOST_FILES)?),
        Job::Browse => Answer::Entries(finder.entries().collect()),
        Job::Import(files) => Answer::Imported(finder.import(&unzipped(files)?)?),
        Job::Export => {
            let zip =
                zipped(&finder.export()).map_err(|error| Error(format!("The zip could not be made: {error}.")))?;
            Answer::Exported(File::from_bytes("knowledge.zip", &zip))
        }
        Job::Plan(consultation) => Answer::Plan(finder.plan(&consultation)?),
        Job::Consult(consultation) => {
            finder.consult(&consultation, MOST_FILES, &Gate::to(&consultation.models)).await?
        }
    })
}

fn unzipped(files: Vec<File>) -> Result<Vec<File>, Error> {
    match &files[..] {
        [zip] if zip.path.to_ascii_lowercase().ends_with(".zip") => {
            let entries = archive::unzip(&zip.bytes(), |path| !path.starts_with("__MACOSX/"));
            let entries = entries.map_err(|error| Error(format!("{} was not opened: {error}.", zip.path)))?;
            Ok(entries.iter().map(|(path, bytes)| File::from_bytes(path, bytes)).collect())
        }
        _ => Ok(files),
    }
}

fn zipped(files: &[File]) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        zip.start_file(&file.path, SimpleFileOptions::default())?;
        zip.write_all(&file.bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(reply: &Reply) {
    let message = serde_wasm_bindgen::to_value(reply).expect("replies are plain data");
    scope().post_message(&message).expect("plain data can be posted");
}
