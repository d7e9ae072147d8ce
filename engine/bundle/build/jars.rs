//! Fetches the jars of `jars.txt` with Maven, which knows the user's mirrors and proxies, and checks them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256};

use crate::jdk::Jdk;
use crate::run;

const COPY_GOAL: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy";

#[derive(Default)]
pub struct Jars {
    pub shipped: Vec<PathBuf>,
    pub oracle: Vec<PathBuf>,
}

pub fn fetch(folder: &Path, jdk: &Jdk) -> Result<Jars> {
    fs::create_dir_all(folder)?;
    let mut jars = Jars::default();
    for line in fs::read_to_string("jars.txt")?.lines().filter(|line| !line.starts_with('#')) {
        let (list, coordinates, checksum) = match line.split(' ').collect::<Vec<_>>()[..] {
            [coordinates, checksum, "shipped"] => (&mut jars.shipped, coordinates, checksum),
            [coordinates, checksum, "oracle"] => (&mut jars.oracle, coordinates, checksum),
            _ => bail!("jars.txt has a malformed line: {line}"),
        };
        list.push(fetch_one(coordinates, checksum, folder, jdk)?);
    }
    Ok(jars)
}

fn fetch_one(coordinates: &str, checksum: &str, folder: &Path, jdk: &Jdk) -> Result<PathBuf> {
    let (_group, name) = coordinates.split_once(':').with_context(|| format!("{coordinates} has no group"))?;
    let jar = folder.join(format!("{}.jar", name.replace(':', "-")));
    if !jar.exists() {
        run(Command::new("mvn")
            .args(["--quiet", "--batch-mode", COPY_GOAL, &format!("-Dartifact={coordinates}")])
            .arg(format!("-DoutputDirectory={}", folder.display()))
            .env("JAVA_HOME", &jdk.home))?;
    }
    let actual = format!("{:x}", Sha256::digest(fs::read(&jar)?));
    ensure!(actual == checksum, "{} has SHA-256 {actual}, not {checksum}; delete it and build again", jar.display());
    Ok(jar)
}
