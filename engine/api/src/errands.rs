//! The page's short jobs, which run no Java.

use darn_assist::{Assistant, wrap};
use darn_classlib::Library;
use darn_protocol::{Delivery, Errand, File};
use darn_runner::{Error, Host, fetch_packs};

use crate::{export, import, import_zip, is_litter};

/// `assistant` is kept warm from one errand to the next.
pub async fn run(
    errand: &Errand,
    assistant: &mut Option<Assistant>,
    library: &Library,
    host: &dyn Host,
) -> Result<Delivery, Error> {
    let mut ask = async |question: &dyn Fn(&mut Assistant) -> Delivery| loop {
        let answer = question(assistant.get_or_insert_with(|| Assistant::new(library.clone())));
        let wanted = library.wanted_packs();
        if wanted.is_empty() {
            break answer;
        }
        // It has taken some classes for empty. Offline, part of an answer is better than none.
        *assistant = None;
        if fetch_packs(host, library, &wanted).await.is_err() {
            break answer;
        }
    };
    Ok(match errand {
        Errand::Complete(caret) => ask(&|assistant| Delivery::Completions(assistant.complete(caret))).await,
        Errand::Describe(caret) => ask(&|assistant| Delivery::Description(assistant.describe(caret))).await,
        Errand::Parameters(caret) => ask(&|assistant| Delivery::Overloads(assistant.parameters(caret))).await,
        Errand::Wrap(file) => {
            let wrapped = file.text().and_then(|text| wrap(&file.path, text));
            Delivery::Files(wrapped.map(|text| File::from_text(&file.path, &text)).into_iter().collect())
        }
        Errand::Import(files) => Delivery::Files(decoded(files)?),
        Errand::Maven(workspace) => Delivery::Files(vec![File::from_bytes("project.zip", &export::maven(workspace)?)]),
        Errand::Patch { old, new } => {
            Delivery::Files(vec![File::from_bytes("changes.patch", &export::patch(old, new)?)])
        }
    })
}

fn decoded(files: &[File]) -> Result<Vec<File>, Error> {
    match files {
        [zip] if zip.path.to_ascii_lowercase().ends_with(".zip") => {
            Ok(without_wrapping_folder(import_zip(&zip.path, &zip.bytes())?.files))
        }
        _ => {
            let paths: std::collections::BTreeSet<&str> = files.iter().map(|file| file.path.as_str()).collect();
            let is_wanted = |file: &&File| {
                let folders = file.path.match_indices('/').map(|(slash, _)| &file.path[..slash]);
                !folders.chain([file.path.as_str()]).any(|part| is_litter(part, |other| paths.contains(other)))
            };
            Ok(import(files.iter().filter(is_wanted).map(|file| (file.path.clone(), file.bytes())).collect())?.files)
        }
    }
}

/// A zip of a folder has that folder's name before every path, but a patch must name files from inside it.
fn without_wrapping_folder(mut files: Vec<File>) -> Vec<File> {
    let folder = files.first().and_then(|file| file.path.split_once('/')).map(|(folder, _)| folder.to_owned());
    let Some(folder) = folder.filter(|folder| folder != "src") else { return files };
    let is_package = |file: &File| file.text().is_some_and(|text| text.contains(&format!("package {folder}")));
    if files.iter().all(|file| file.path.starts_with(&format!("{folder}/")) && !is_package(file)) {
        files.iter_mut().for_each(|file| drop(file.path.drain(..=folder.len())));
    }
    files
}
