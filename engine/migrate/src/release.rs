//! One version of a library, laid out as it would be installed.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::Read;

use darn_classlib::archive::{self, ArchiveError, MAX_UNPACKED_BYTES};
use darn_protocol::File;
use darn_protocol::migrate::Package;
use pep440_rs::Version;

use crate::Error;
use crate::source::{Source, is_python};

/// What a source tree holds beside its packages.
const NOT_INSTALLED: [&str; 14] = [
    "benchmarks",
    "build",
    "conftest",
    "doc",
    "docs",
    "example",
    "examples",
    "noxfile",
    "scripts",
    "setup",
    "test",
    "tests",
    "tools",
    "versioneer",
];

pub struct Release {
    pub name: String,
    /// `None` if neither its metadata nor its name tells.
    pub version: Option<Version>,
    /// Such as `click 8.1.7`, or else its name.
    pub title: String,
    /// The names by which it is imported.
    pub packages: BTreeSet<String>,
    pub sources: Vec<Source>,
    /// With its data, and with any other libraries of the environment that it came in.
    pub files: Vec<File>,
}

impl Release {
    pub fn open(Package { name, files }: Package, library: &str) -> Result<Self, Error> {
        let refuse = |why: String| Error::Unusable(format!("{name} was not opened: {why}."));
        let mut files = unpacked(files).map_err(refuse)?;
        files.retain(|file| !file.path.split('/').any(|part| matches!(part, "" | ".." | "__MACOSX" | "__pycache__")));
        let library = library.replace('-', "_");
        let is_environment =
            strip_environment(&mut files) || files.iter().filter(|it| is_metadata(&it.path)).count() > 1;
        let is_distribution = !is_environment && files.iter().any(|file| describes_distribution(&file.path));
        let identity = identity(&files, &name, if is_environment { Some(&library) } else { None });
        if !is_environment {
            install(&mut files, &name, &library);
        }
        let python = files.iter().filter(|file| is_python(&file.path));
        let mut packages: BTreeSet<String> = python.filter_map(|file| package_of(&file.path)).map(Into::into).collect();
        // A distribution may hold several packages, under any names: attrs has `attr` too.
        let recorded = installed_by(&library, &files);
        let is_library = |package: &String| package.eq_ignore_ascii_case(&library) || recorded.contains(package);
        if !is_distribution && packages.iter().any(is_library) {
            packages.retain(is_library);
        } else if is_environment && library.is_empty() {
            return Err(refuse("it holds several libraries, so the one to check must be named".into()));
        } else if is_environment {
            return Err(refuse(format!("it has no package called {library}")));
        } else if packages.iter().any(|package| !NOT_INSTALLED.contains(&package.as_str())) {
            packages.retain(|package| !NOT_INSTALLED.contains(&package.as_str()));
        } else if packages.is_empty() {
            return Err(refuse("it holds no Python package".into()));
        }
        let is_own = |file: &&File| package_of(&file.path).is_some_and(|package| packages.contains(package));
        let sources = files.iter().filter(is_own).filter_map(Source::of).collect();
        if !is_environment {
            files.retain(|file| is_own(&file) || file.path.contains(".dist-info/"));
        }
        // A folder's name may end in any number, such as that of its Python.
        let is_its_own =
            |it: &str| is_distribution || [&library].into_iter().chain(&packages).any(|own| is_same(own, it));
        let identity = identity.filter(|(it, _)| is_its_own(it));
        let title = identity.as_ref().map_or(name.clone(), |(it, version)| format!("{it} {version}"));
        Ok(Self { name, version: identity.map(|(_, version)| version), title, packages, sources, files })
    }
}

/// The packages that an environment's records list for a library. Only the files called `RECORD` are looked at.
pub fn installed_by(library: &str, files: &[File]) -> BTreeSet<String> {
    let is_record = |file: &&File| {
        let folder = file.path.strip_suffix(".dist-info/RECORD").and_then(|path| path.rsplit('/').next());
        folder.and_then(|it| it.split_once('-')).is_some_and(|(name, _)| is_same(name, library))
    };
    let records: String = files.iter().filter(is_record).map(text_of).collect();
    let paths = records.lines().filter_map(|line| line.split(',').next()).filter(|path| is_python(path));
    paths.filter_map(package_of).map(Into::into).collect()
}

fn text_of(file: &File) -> String {
    String::from_utf8_lossy(&file.bytes()).into_owned()
}

/// Whether PyPI takes two names for one.
fn is_same(a: &str, b: &str) -> bool {
    a.replace(['-', '.'], "_").eq_ignore_ascii_case(&b.replace(['-', '.'], "_"))
}

fn describes_distribution(path: &str) -> bool {
    let name = path.split_once('/').map_or(path, |(_, inside)| inside);
    is_metadata(path) || ["PKG-INFO", "pyproject.toml", "setup.py"].contains(&name)
}

/// A distribution's name and version: by its metadata, or else by the name of its archive or folder. `among_others` picks
/// it out of an environment.
fn identity(files: &[File], name: &str, among_others: Option<&str>) -> Option<(String, Version)> {
    let described = files.iter().filter(|file| describes_distribution(&file.path)).filter_map(|file| {
        let text = text_of(file);
        let header = |name| text.lines().find_map(|line| line.strip_prefix(name)).map(str::trim);
        Some((header("Name:")?.to_owned(), header("Version:")?.parse().ok()?))
    });
    let named = || {
        let stem = [".tar.gz", ".zip"].iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name);
        let (name, version) = stem.rsplit_once('-')?;
        Some((name.to_owned(), version.parse().ok()?))
    };
    described.into_iter().find(|(it, _)| among_others.is_none_or(|library| is_same(it, library))).or_else(named)
}

fn unpacked(files: Vec<File>) -> Result<Vec<File>, String> {
    let [only] = &files[..] else { return Ok(files) };
    let bytes = only.bytes();
    let entries = match bytes[..] {
        _ if is_python(&only.path) => return Ok(files),
        [b'P', b'K', ..] => unzip(&bytes)?,
        [0x1f, 0x8b, ..] => untar(&bytes)?,
        _ => return Err("it is not a wheel, a .tar.gz or a .zip".into()),
    };
    Ok(entries.iter().map(|(path, bytes)| File::from_bytes(path.trim_start_matches("./"), bytes)).collect())
}

/// Compiled code can be most of a wheel. It cannot run here, so only its names are kept.
fn unzip(bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>, String> {
    let compiled = RefCell::new(Vec::new());
    let is_wanted = |path: &str| {
        let is_compiled = path.split('.').skip(1).any(|ending| ["so", "pyd", "dll", "dylib"].contains(&ending));
        compiled.borrow_mut().extend(is_compiled.then(|| (path.to_owned(), Vec::new())));
        !is_compiled
    };
    let mut files = archive::unzip(bytes, is_wanted).map_err(|error| error.to_string())?;
    files.extend(compiled.take());
    Ok(files)
}

fn untar(bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>, String> {
    let damaged = |error: std::io::Error| format!("it cannot be read as a .tar.gz: {error}");
    let mut tar = Vec::new();
    flate2::read::GzDecoder::new(bytes).take(MAX_UNPACKED_BYTES + 1).read_to_end(&mut tar).map_err(damaged)?;
    if tar.len() as u64 > MAX_UNPACKED_BYTES {
        return Err(ArchiveError::TooLarge(MAX_UNPACKED_BYTES).to_string());
    }
    let mut files = Vec::new();
    for entry in tar::Archive::new(&tar[..]).entries().map_err(damaged)? {
        let mut entry = entry.map_err(damaged)?;
        if entry.header().entry_type().is_file() {
            let mut contents = Vec::new();
            entry.read_to_end(&mut contents).map_err(damaged)?;
            files.push((String::from_utf8_lossy(&entry.path_bytes()).into_owned(), contents));
        }
    }
    Ok(files)
}

/// Keeps only what is installed, if the files are those of a virtual environment.
fn strip_environment(files: &mut Vec<File>) -> bool {
    const INSTALLED: &str = "site-packages/";
    let roots = files.iter().filter_map(|file| Some(&file.path[..file.path.find(INSTALLED)? + INSTALLED.len()]));
    let root = roots.filter(|root| root.to_ascii_lowercase().starts_with("lib")).min_by_key(|root| root.len());
    root.map(str::to_owned).inspect(|root| strip(files, root)).is_some()
}

fn install(files: &mut Vec<File>, name: &str, library: &str) {
    let has = |files: &[File], path: &str| files.iter().any(|file| file.path.starts_with(path));
    if has(files, "__init__.py") {
        // The folder is the package itself.
        let package = if library.is_empty() { name.split('-').next().unwrap_or(name) } else { library };
        return files.iter_mut().for_each(|file| file.path = format!("{package}/{}", file.path));
    }
    let wrapper = files.first().and_then(|file| file.path.split_inclusive('/').next()).unwrap_or_default().to_owned();
    let is_wrapped = wrapper.ends_with('/') && files.iter().all(|file| file.path.starts_with(&wrapper));
    if is_wrapped && !has(files, &format!("{wrapper}__init__.py")) {
        strip(files, &wrapper);
    }
    let holds_packages = |root: &&str| {
        !has(files, &format!("{root}__init__.py"))
            && files.iter().any(|file| file.path.starts_with(root) && is_python(&file.path))
            && (library.is_empty() || !has(files, &format!("{library}/")))
    };
    // A tree with `lib3` keeps Python 2's code in `lib`.
    if let Some(root) = ["src/", "lib3/", "lib/"].into_iter().find(holds_packages) {
        strip(files, root);
    }
    for file in files {
        let inner = [".data/purelib/", ".data/platlib/"].iter().find_map(|mark| file.path.split_once(mark));
        file.path = inner.map_or(&*file.path, |(_, path)| path).replacen("-stubs/", "/", 1);
    }
}

fn strip(files: &mut Vec<File>, folder: &str) {
    files.retain(|file| file.path.starts_with(folder));
    files.iter_mut().for_each(|file| drop(file.path.drain(..folder.len())));
}

pub fn is_metadata(path: &str) -> bool {
    path.split_once('/').is_some_and(|(folder, name)| folder.ends_with(".dist-info") && name == "METADATA")
}

fn package_of(path: &str) -> Option<&str> {
    let name = path.split_once('/').or(path.rsplit_once('.').filter(|_| is_python(path)))?.0;
    name.chars().all(|c| c.is_alphanumeric() || c == '_').then_some(name)
}
