//! Makes a workspace of files as people save them.

use darn_classlib::archive;
use darn_protocol::{Contents, Encoding, File, Import, Omission, Workspace, size_in_git_lfs};
use darn_runner::Error;
use darn_text::{FileId, SourceFile};

use crate::limits;

/// What is found at the top of a project, and not in the folder of a package.
const SIGNS_OF_A_ROOT: [&str; 6] = [".git", ".git/", ".gitignore", "pom.xml", "build.gradle", "build.gradle.kts"];

/// The files have relative paths, with `/` between folders.
pub fn import(files: Vec<(String, Vec<u8>)>) -> Result<Workspace, Error> {
    let files = files.iter().map(|(path, bytes)| File::from_bytes(path, bytes)).collect();
    Ok(Workspace { files: admit(Import { files, ..Import::default() })?.files, ..Workspace::default() })
}

/// Paths are as they are once the zip is unpacked.
pub fn import_zip(name: &str, bytes: &[u8]) -> Result<Workspace, Error> {
    Ok(Workspace { files: admit(unpack(name, bytes)?)?.files, ..Workspace::default() })
}

/// What the user has dropped or picked: a zip that comes alone, or any other files.
pub fn import_dropped(raw: Import) -> Result<Import, Error> {
    match &raw.files[..] {
        [zip] if zip.path.to_ascii_lowercase().ends_with(".zip") => {
            Ok(without_wrapping_folder(admit(unpack(&zip.path, &zip.bytes())?)?))
        }
        _ => admit(raw),
    }
}

/// Decodes files whose contents are bytes, and leaves out those that are not the user's own.
pub fn admit(Import { mut files, mut left_out }: Import) -> Result<Import, Error> {
    left_out.sweep(&mut files, |file| &file.path);
    let is_pointer = |file: &mut File| matches!(&file.contents, Contents::Binary(it) if size_in_git_lfs(it).is_some());
    files.extract_if(.., is_pointer).for_each(|pointer| left_out.add(pointer.path, Omission::InGitLfs));
    files.sort_by(|a, b| a.path.cmp(&b.path));
    let workspace =
        Workspace { files: files.into_iter().map(decoded).collect::<Result<_, _>>()?, ..Workspace::default() };
    limits::check(&workspace)?;
    Ok(Import { files: workspace.files, left_out })
}

/// A zip's files, yet to be decoded.
pub fn unpack(name: &str, bytes: &[u8]) -> Result<Import, Error> {
    unpack_within(name, bytes, archive::MAX_UNPACKED_BYTES)
}

pub(crate) fn unpack_within(name: &str, bytes: &[u8], most_bytes: u64) -> Result<Import, Error> {
    let refusal = |why: String| Error::Refused(format!("{name} was not opened: {why}."));
    let mut import = Import::default();
    for entry in archive::entries(bytes, most_bytes, |_| true).map_err(|error| refusal(error.to_string()))? {
        let path = entry.path.trim_start_matches("./");
        if path.split('/').any(|part| matches!(part, "" | "..")) {
            return Err(refusal(format!("its entry {path} leads outside it")));
        } else if entry.is_link {
            import.left_out.add(path, Omission::SymbolicLink);
        } else {
            import.files.push(File { is_executable: entry.is_executable, ..File::from_bytes(path, &entry.contents) });
        }
    }
    Ok(import)
}

/// A zip of a folder has that folder's name before every path, but a patch must name files from inside it.
fn without_wrapping_folder(mut import: Import) -> Import {
    let Some(folder) = wrapping_folder(&import) else { return import };
    let inside = |path: &str| path.strip_prefix(&folder).unwrap_or(path).to_owned();
    import.files.iter_mut().for_each(|file| file.path = inside(&file.path));
    import.left_out.0 = import.left_out.0.iter().map(|(why, path)| (*why, inside(path))).collect();
    import
}

/// With its final slash. A folder of sources or of a package is part of the project, and wraps nothing.
fn wrapping_folder(Import { files, left_out }: &Import) -> Option<String> {
    let folder = files.first()?.path.split_inclusive('/').next().filter(|it| it.ends_with('/'))?;
    let paths = files.iter().map(|file| &file.path).chain(left_out.0.iter().map(|(_, path)| path));
    let names: Vec<&str> = paths.filter_map(|path| path.strip_prefix(folder)).collect();
    let holds_all = files.iter().all(|file| file.path.starts_with(folder));
    let is_root = SIGNS_OF_A_ROOT.iter().any(|sign| names.contains(sign));
    let is_inner = || folder == "src/" || names.contains(&"__init__.py") || files.iter().any(path_is_its_package);
    (holds_all && (is_root || !is_inner())).then(|| folder.into())
}

fn path_is_its_package(file: &File) -> bool {
    let Some(text) = file.text().filter(|_| file.is_java_source()) else { return false };
    let folder = file.path.rsplit_once('/').map_or("", |(folder, _)| folder);
    let package = || darn_syntax::parse(FileId(0), &SourceFile::new(&file.path, text)).unit.package;
    // Looking for the words first spares most files the parser.
    text.contains(&folder.replace('/', ".")) && package().is_some_and(|package| package.name.join("/") == folder)
}

/// Only sources are decoded. The program reads any other file byte for byte.
fn decoded(file: File) -> Result<File, Error> {
    let Contents::Binary(bytes) = &file.contents else { return Ok(file) };
    let text = match file.is_java_source() || file.path.ends_with(".py") {
        true => Encoding::decode(bytes),
        false => str::from_utf8(bytes).ok().filter(|text| !text.contains('\0')).map(|it| (it.into(), Encoding::Utf8)),
    };
    match text {
        Some((text, encoding)) => Ok(File { contents: Contents::Text(text.into()), encoding, ..file }),
        None if file.is_java_source() => Err(Error::Refused(format!(
            "{} is not a text file, is damaged, or is UTF-16 without a byte order mark. Save it as UTF-8.",
            file.path
        ))),
        None => Ok(file),
    }
}
