//! Chooses the pure wheels that a library needs in order to run. The host downloads what is asked for.
//!
//! Each dependency gets the newest version that suits the first requirement on it. There is no backtracking.

mod requirement;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use darn_classlib::archive;
use darn_protocol::File;
use pep440_rs::{Version, VersionSpecifiers};
use serde::Deserialize;

use self::requirement::{PYTHON, Requirement};
use crate::release::is_metadata;

const MOST_WHEELS: usize = 100;
const MOST_BYTES: u64 = 100 << 20;

/// What the host has fetched, by address. `None` if the index has no such thing.
#[derive(Default)]
pub struct Downloads(BTreeMap<String, Option<Vec<u8>>>);

/// An address to be fetched, before asking again.
#[derive(Debug, PartialEq, Eq)]
pub struct Wanted(pub String);

#[derive(Deserialize)]
struct Listing {
    releases: BTreeMap<String, Vec<Upload>>,
}

#[derive(Deserialize)]
struct Upload {
    filename: String,
    url: String,
    requires_python: Option<String>,
    #[serde(default)]
    yanked: bool,
    #[serde(default)]
    size: u64,
}

impl Downloads {
    pub fn add(&mut self, address: String, body: Option<Vec<u8>>) {
        self.0.insert(address, body);
    }

    /// The wheels that these installed files need, directly or not. What has no pure wheel is left out, since a run may
    /// well do without it.
    pub fn wheels_for(&self, installed: &[File], index: &str) -> Result<Vec<File>, Wanted> {
        let metadata: Vec<_> = installed.iter().filter(|file| is_metadata(&file.path)).collect();
        // An environment has brought its own.
        let [metadata] = metadata[..] else { return Ok(Vec::new()) };
        let mut waiting =
            VecDeque::from(Requirement::all_in(&String::from_utf8_lossy(&metadata.bytes()), &BTreeSet::new()));
        let (mut chosen, mut followed) = (BTreeMap::new(), BTreeSet::new());
        let (mut wheels, mut room) = (Vec::new(), MOST_BYTES);
        while let Some(Requirement { name, extras, versions }) = waiting.pop_front() {
            if !chosen.contains_key(&name) && chosen.len() < MOST_WHEELS {
                let mut metadata = String::new();
                if let Some(upload) = self.newest(index, &name, &versions)?.filter(|upload| upload.size <= room)
                    && let Some(bytes) = self.get(&upload.url)?
                {
                    room = room.saturating_sub(bytes.len() as u64);
                    metadata = metadata_of(bytes).unwrap_or_default();
                    wheels.push(File::from_bytes(&format!("{name}.whl"), bytes));
                }
                chosen.insert(name.clone(), metadata);
            }
            if let Some(metadata) = chosen.get(&name).filter(|_| followed.insert((name.clone(), extras.clone()))) {
                waiting.extend(Requirement::all_in(metadata, &extras));
            }
        }
        Ok(wheels)
    }

    fn newest(&self, index: &str, name: &str, versions: &VersionSpecifiers) -> Result<Option<Upload>, Wanted> {
        let listing = self.get(&format!("{}/pypi/{name}/json", index.trim_end_matches('/')))?;
        let Some(Listing { releases }) = listing.and_then(|it| serde_json::from_slice(it).ok()) else {
            return Ok(None);
        };
        let suitable = releases.into_iter().filter_map(|(version, uploads)| {
            let version = version.parse::<Version>().ok().filter(|version| versions.contains(version))?;
            Some(((version.is_stable(), version), uploads.into_iter().find(Upload::can_run)?))
        });
        Ok(suitable.max_by(|a, b| a.0.cmp(&b.0)).map(|(_, upload)| upload))
    }

    fn get(&self, address: &str) -> Result<Option<&[u8]>, Wanted> {
        self.0.get(address).map(Option::as_deref).ok_or_else(|| Wanted(address.into()))
    }
}

impl Upload {
    fn can_run(&self) -> bool {
        let pythons = self.requires_python.as_deref().and_then(|it| it.parse::<VersionSpecifiers>().ok());
        let fits = pythons.zip(PYTHON.parse().ok()).is_none_or(|(pythons, ours)| pythons.contains(&ours));
        fits && !self.yanked && self.filename.ends_with("py3-none-any.whl")
    }
}

fn metadata_of(wheel: &[u8]) -> Option<String> {
    let (_, bytes) = archive::unzip(wheel, is_metadata).ok()?.pop()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Write};

    use serde_json::json;

    use super::*;

    fn metadata(needs: &[&str]) -> String {
        needs.iter().map(|it| format!("Requires-Dist: {it}\n")).collect()
    }

    /// The wheels that are fetched from an index that has these, each with what it needs.
    fn fetched(needs: &[&str], index: &[(&str, &[&str])]) -> Vec<String> {
        let serve = |address: &str| {
            if let Some((_, needs)) = index.iter().find(|(wheel, _)| *wheel == address) {
                let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
                zip.start_file("it.dist-info/METADATA", zip::write::SimpleFileOptions::default()).unwrap();
                zip.write_all(metadata(needs).as_bytes()).unwrap();
                return Some(zip.finish().unwrap().into_inner());
            }
            let name = address.strip_prefix("index/pypi/")?.strip_suffix("/json")?;
            let release = |&(wheel, _): &(&str, _)| {
                let version = wheel.strip_prefix(name)?.split('-').nth(1)?;
                let python = if version == "9" { "<3" } else { ">=3.6" };
                let upload =
                    json!({ "filename": wheel, "url": wheel, "requires_python": python, "yanked": version == "8" });
                Some((version.to_owned(), json!([upload])))
            };
            let releases: BTreeMap<_, _> = index.iter().filter_map(release).collect();
            (!releases.is_empty()).then(|| json!({ "releases": releases }).to_string().into())
        };
        let (mut downloads, mut wheels) = (Downloads::default(), Vec::new());
        let installed = [File::from_bytes("tea-1.dist-info/METADATA", metadata(needs).as_bytes())];
        while let Err(Wanted(address)) = downloads.wheels_for(&installed, "index/") {
            wheels.extend(address.strip_suffix("-py3-none-any.whl").map(String::from));
            downloads.add(address.clone(), serve(&address));
        }
        assert_eq!(downloads.wheels_for(&installed, "index/").unwrap().len(), wheels.len());
        wheels
    }

    #[test]
    fn the_newest_version_that_can_run_is_taken() {
        let versions = ["1.9", "1.10", "2.0", "3.0rc1", "8", "9"].map(|it| format!("pot-{it}-py3-none-any.whl"));
        let mut index: Vec<(&str, &[&str])> = versions.iter().map(|it| (it.as_str(), &[][..])).collect();
        index.push(("pot-2.1-cp314-cp314-linux_x86_64.whl", &[]));
        assert_eq!(fetched(&["pot"], &index), ["pot-2.0"]);
        assert_eq!(fetched(&["pot<2"], &index), ["pot-1.10"]);
        assert_eq!(fetched(&["pot>=3.0rc1"], &index), ["pot-3.0rc1"]);
        assert_eq!(fetched(&["absent", "pot==2.1"], &index), [""; 0]);
    }

    #[test]
    fn dependencies_are_followed_through_extras_and_circles() {
        let index: [(&str, &[&str]); 4] = [
            ("pot-1-py3-none-any.whl", &["cup", "lid; extra == 'warm'", "milk; extra == 'white'"]),
            ("cup-1-py3-none-any.whl", &["pot[warm]"]),
            ("lid-1-py3-none-any.whl", &["pot"]),
            ("milk-1-py3-none-any.whl", &[]),
        ];
        assert_eq!(fetched(&["pot"], &index), ["pot-1", "cup-1", "lid-1"]);
    }
}
