//! Public repositories and gists: which requests fetch one, and what each failure means. The host makes the requests.

use std::fmt;

use darn_protocol::grouped;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::is_sound_path;

const API: &str = "https://api.github.com/";
const RAW: &str = "https://raw.githubusercontent.com/";
const RAW_GISTS: &str = "https://gist.githubusercontent.com/";
/// Every address that is ever asked for starts with one of these.
pub const ORIGINS: [&str; 3] = [API, RAW, RAW_GISTS];

const MOST_FILES: usize = 2000;
const MOST_BYTES: u64 = 50 << 20;
/// Larger files, sources and jars apart, are seldom what a program reads.
const MOST_BYTES_OF_DATA: u64 = 1 << 20;
/// A branch's name may hold slashes, so an address does not say where the folder starts. Each guess costs a request.
const MOST_PARTS_IN_A_BRANCH: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Address {
    /// `place` is a branch, tag or commit, and then perhaps a folder or a file.
    Repository {
        owner: String,
        name: String,
        place: Vec<String>,
    },
    Gist {
        id: String,
        revision: Option<String>,
    },
}

pub struct Response {
    pub status: u16,
    /// If the rate limit is used up, the minutes until it is renewed.
    pub minutes_to_wait: Option<u64>,
    pub body: Vec<u8>,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub files: Vec<Entry>,
    /// Paths left out for their size.
    pub too_large: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    pub path: String,
    url: String,
}

impl Address {
    /// Takes what a browser's address bar shows, or `owner/name`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim().split(['?', '#']).next().unwrap_or_default();
        let bare = ["https://", "http://", "www.", "git@"].iter().fold(text, |text, it| text.trim_start_matches(it));
        let parts: Vec<&str> = bare.split(['/', ':']).filter(|part| !part.is_empty()).collect();
        let is_hash = |part: &str| part.len() >= 7 && part.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_plain = |part: &str| part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
        let repository = |owner: &str, name: &str, place: &[&str]| {
            let place: Vec<String> = place.iter().map(|part| unescaped(part)).collect();
            let name = name.trim_end_matches(".git");
            let is_sound = is_plain(owner) && !owner.contains('.') && is_plain(name) && is_sound_path(name);
            (is_sound && place.iter().all(|part| is_sound_path(part))).then(|| Self::Repository {
                owner: owner.into(),
                name: name.into(),
                place,
            })
        };
        let address = match parts[..] {
            ["gist.github.com", id] | ["gist.github.com", _, id] if is_hash(id) => {
                Some(Self::Gist { id: id.into(), revision: None })
            }
            ["gist.github.com", _, id, revision] if is_hash(id) && is_hash(revision) => {
                Some(Self::Gist { id: id.into(), revision: Some(revision.into()) })
            }
            ["github.com", owner, name, "tree" | "blob" | "commit", ref place @ ..] => repository(owner, name, place),
            ["github.com", owner, name] | [owner, name] => repository(owner, name, &[]),
            _ => None,
        };
        address.ok_or_else(|| {
            "Give the address of a repository, folder, commit or gist on GitHub, such as github.com/owner/name.".into()
        })
    }

    pub fn title(&self) -> String {
        match self {
            Self::Repository { name, .. } => name.clone(),
            Self::Gist { id, .. } => format!("Gist {id:.7}"),
        }
    }

    /// `get` makes one request. It fails only if there is no answer at all.
    pub async fn list(&self, get: impl AsyncFn(&str) -> Result<Response, String>) -> Result<Listing, String> {
        let missing = || format!("GitHub has no public {self}. Check the spelling; private ones cannot be imported.");
        let listing = match self {
            Self::Gist { id, revision } => {
                let revision = revision.as_ref().map(|revision| format!("/{revision}")).unwrap_or_default();
                gist_listing(json(get(&format!("{API}gists/{id}{revision}")).await?)?.ok_or_else(missing)?)?
            }
            Self::Repository { owner, name, place } => {
                let head = ["HEAD".to_owned()];
                let place = if place.is_empty() { &head[..] } else { place };
                let mut found = None;
                for (branch, folder) in (1..=place.len().min(MOST_PARTS_IN_A_BRANCH)).map(|at| place.split_at(at)) {
                    let (branch, folder) = (escaped(&branch.join("/")), folder.join("/"));
                    let url = format!("{API}repos/{owner}/{name}/git/trees/{branch}?recursive=1");
                    if let Some(tree) = json(get(&url).await?)? {
                        found = Some(tree_listing(tree, &format!("{RAW}{owner}/{name}/{branch}/"), &folder)?);
                        break;
                    }
                }
                found.ok_or_else(missing)?
            }
        };
        if listing.files.is_empty() { Err(format!("There are no files at {self}.")) } else { Ok(listing) }
    }
}

/// As [`Address::parse`] reads it, and safe in a link's fragment.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Repository { owner, name, place } if place.is_empty() => write!(f, "github.com/{owner}/{name}"),
            Self::Repository { owner, name, place } => {
                write!(f, "github.com/{owner}/{name}/tree/{}", escaped(&place.join("/")))
            }
            Self::Gist { id, revision: None } => write!(f, "gist.github.com/{id}"),
            Self::Gist { id, revision: Some(revision) } => write!(f, "gist.github.com/-/{id}/{revision}"),
        }
    }
}

impl Entry {
    pub async fn fetch(&self, get: impl AsyncFn(&str) -> Result<Response, String>) -> Result<Vec<u8>, String> {
        body(get(&self.url).await?)?.ok_or_else(|| format!("GitHub listed {}, but no longer has it.", self.path))
    }
}

/// `None` if there is no such thing.
fn body(Response { status, minutes_to_wait, body }: Response) -> Result<Option<Vec<u8>>, String> {
    const INSTEAD: &str = "or download its zip from GitHub and drop that here";
    match (status, minutes_to_wait) {
        (200, _) => Ok(Some(body)),
        (404 | 422, _) => Ok(None),
        (409, _) => Err("That repository is empty.".into()),
        (403 | 429, Some(minutes)) => {
            Err(format!("GitHub's rate limit for your network is used up. Try again in {minutes} min, {INSTEAD}."))
        }
        (403 | 429, None) => Err(format!("GitHub is limiting requests from your network. Try again later, {INSTEAD}.")),
        _ => Err(format!("GitHub answered with status {status}. Try again later, {INSTEAD}.")),
    }
}

fn json<T: DeserializeOwned>(response: Response) -> Result<Option<T>, String> {
    let read = |body: Vec<u8>| serde_json::from_slice(&body).map_err(|_| "GitHub's answer could not be read.".into());
    body(response)?.map(read).transpose()
}

#[derive(Deserialize)]
struct Tree {
    tree: Vec<Node>,
    truncated: bool,
}

#[derive(Deserialize)]
struct Node {
    path: String,
    mode: String,
    #[serde(default)]
    size: u64,
}

fn tree_listing(Tree { tree, truncated }: Tree, base: &str, place: &str) -> Result<Listing, String> {
    if truncated {
        return Err("That repository is so large that GitHub lists only part of it, so nothing was imported. \
                    Download it, and drop the folder that you need here."
            .into());
    }
    // Other modes are folders, symbolic links and submodules.
    let files = tree.into_iter().filter(|node| node.mode.starts_with("100")).filter_map(|node| {
        let path = match node.path.strip_prefix(place)? {
            rest if place.is_empty() => rest,
            "" => place.rsplit('/').next()?,
            rest => rest.strip_prefix('/')?,
        };
        Some((Entry { path: path.into(), url: format!("{base}{}", escaped(&node.path)) }, node.size))
    });
    listing(files)
}

#[derive(Deserialize)]
struct Gist {
    files: std::collections::BTreeMap<String, GistFile>,
    #[serde(default)]
    truncated: bool,
}

#[derive(Deserialize)]
struct GistFile {
    raw_url: String,
    size: u64,
}

fn gist_listing(Gist { files, truncated }: Gist) -> Result<Listing, String> {
    if truncated {
        return Err("That gist has so many files that GitHub lists only some, so nothing was imported.".into());
    }
    let files = files.into_iter().filter(|(_, file)| file.raw_url.starts_with(RAW_GISTS));
    listing(files.map(|(path, file)| (Entry { path, url: file.raw_url }, file.size)))
}

fn listing(files: impl Iterator<Item = (Entry, u64)>) -> Result<Listing, String> {
    let (mut listing, mut bytes) = (Listing::default(), 0u64);
    for (entry, size) in files {
        let is_hidden = entry.path.split('/').any(|part| part.starts_with('.'));
        let is_code = [".java", ".jar", crate::Snapshot::EXTENSION].iter().any(|ending| entry.path.ends_with(ending));
        if is_hidden || !is_sound_path(&entry.path) {
            continue;
        } else if is_code || size <= MOST_BYTES_OF_DATA {
            bytes = bytes.saturating_add(size);
            listing.files.push(entry);
        } else {
            listing.too_large.push(entry.path);
        }
    }
    if listing.files.len() > MOST_FILES || bytes > MOST_BYTES {
        return Err(format!(
            "That is {} files and {} MB, and at most {} files and {} MB are fetched. Give the address of a folder, or \
             download the zip and drop it here.",
            grouped(listing.files.len() as u64),
            bytes.div_ceil(1 << 20),
            grouped(MOST_FILES as u64),
            MOST_BYTES >> 20
        ));
    }
    Ok(listing)
}

fn escaped(path: &str) -> String {
    const RESERVED: &percent_encoding::AsciiSet =
        &percent_encoding::NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    percent_encoding::utf8_percent_encode(path, RESERVED).to_string()
}

fn unescaped(part: &str) -> String {
    percent_encoding::percent_decode_str(part).decode_utf8_lossy().into_owned()
}
