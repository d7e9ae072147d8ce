//! Makes a workspace of files as people save them.

use darn_classlib::archive;
use darn_protocol::{Contents, Encoding, File, Workspace};
use darn_runner::Error;

use crate::limits;

const BUILD_FILES: [&str; 3] = ["pom.xml", "build.gradle", "build.gradle.kts"];

/// Whether a file or folder is what tools and systems leave behind. `exists` is asked about paths beside it, since
/// `target` and `build` are also good names for a package.
pub fn is_litter(path: &str, exists: impl Fn(&str) -> bool) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default();
    let beside = |other: &&str| exists(&format!("{}{other}", &path[..path.len() - name.len()]));
    match name {
        "__MACOSX" | "Thumbs.db" | "__pycache__" | "node_modules" => true,
        "target" | "build" | "out" => BUILD_FILES.iter().any(beside),
        _ => name.starts_with('.') || name.ends_with(".class"),
    }
}

/// The files have relative paths, with `/` between folders.
pub fn import(mut files: Vec<(String, Vec<u8>)>) -> Result<Workspace, Error> {
    files.sort_by(|(a, _), (b, _)| a.cmp(b));
    let files = files.into_iter().map(|(path, bytes)| file(path, bytes)).collect::<Result<_, _>>()?;
    let workspace = Workspace { files, ..Workspace::default() };
    limits::check(&workspace)?;
    Ok(workspace)
}

/// Paths are as they are once the zip is unpacked.
pub fn import_zip(name: &str, bytes: &[u8]) -> Result<Workspace, Error> {
    let mut files =
        archive::unzip(bytes, |_| true).map_err(|error| Error::Refused(format!("{name} was not opened: {error}.")))?;
    for (path, _) in &mut files {
        *path = path.trim_start_matches("./").into();
    }
    if let Some((path, _)) = files.iter().find(|(path, _)| path.split('/').any(|part| matches!(part, "" | ".."))) {
        return Err(Error::Refused(format!("{name} was not opened: its entry {path} leads outside it.")));
    }
    let paths: std::collections::BTreeSet<String> = files.iter().map(|(path, _)| path.clone()).collect();
    files.retain(|(path, _)| {
        let mut folders_and_file = path.match_indices('/').map(|(slash, _)| &path[..slash]).chain([path.as_str()]);
        !folders_and_file.any(|part| is_litter(part, |other| paths.contains(other)))
    });
    import(files)
}

/// Only sources are decoded. The program reads any other file byte for byte.
fn file(path: String, bytes: Vec<u8>) -> Result<File, Error> {
    let (contents, encoding) = if path.ends_with(".java") {
        let not_text = || Error::Refused(format!("{path} is not a text file, or is damaged."));
        let (text, encoding) = Encoding::decode(&bytes).ok_or_else(not_text)?;
        (Contents::Text(text.into()), encoding)
    } else if let Some((text, encoding)) = path.ends_with(".py").then(|| Encoding::decode(&bytes)).flatten() {
        (Contents::Text(text.into()), encoding)
    } else {
        match str::from_utf8(&bytes) {
            Ok(text) if !text.contains('\0') => (Contents::Text(text.into()), Encoding::Utf8),
            _ => (Contents::Binary(bytes.into()), Encoding::Utf8),
        }
    };
    Ok(File { path, contents, encoding })
}
