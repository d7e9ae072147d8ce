//! Finds a JDK 25 and runs its tools.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use crate::{files_in, run};

pub struct Jdk {
    pub home: PathBuf,
    /// Its `release` file, which tells one build from another.
    release: String,
}

impl Jdk {
    /// Looks at `JAVA_HOME`, at the `javac` on the path, and where systems keep their JDKs.
    pub fn find() -> Result<Self> {
        println!("cargo::rerun-if-env-changed=JAVA_HOME");
        let path = env::var_os("PATH").unwrap_or_default();
        let on_path = env::split_paths(&path).filter_map(|folder| folder.join("javac").canonicalize().ok());
        let installed = ["/usr/lib/jvm", "/Library/Java/JavaVirtualMachines"]
            .into_iter()
            .flat_map(|folder| fs::read_dir(folder).into_iter().flatten().flatten())
            .flat_map(|entry| [entry.path(), entry.path().join("Contents/Home")]);
        let homes = env::var_os("JAVA_HOME").map(PathBuf::from).into_iter();
        let mut homes =
            homes.chain(on_path.filter_map(|javac| Some(javac.parent()?.parent()?.into()))).chain(installed);
        homes.find_map(Self::at).context("Darn is built from a JDK 25: install one and set JAVA_HOME, or use ./dev")
    }

    fn at(home: PathBuf) -> Option<Self> {
        let release = fs::read_to_string(home.join("release")).ok()?;
        (release.contains("JAVA_VERSION=\"25") && home.join("bin/javac").exists()).then_some(Self { home, release })
    }

    /// The folder that holds a module's files.
    pub fn extract(&self, module: &str, cache: &Path) -> Result<PathBuf> {
        let build = cache.join(format!("jdk-classes-{:.16x}", Sha256::digest(&self.release)));
        let folder = build.join(module);
        if !folder.exists() {
            // Renaming at the end means that an interrupted or concurrent build never sees half a module.
            let partial = build.join(format!("partial-{}", std::process::id()));
            run(Command::new(self.home.join("bin/jimage"))
                .args(["extract", "--include", &format!("regex:/{module}/.*"), "--dir"])
                .args([&partial, &self.home.join("lib/modules")]))?;
            fs::rename(partial.join(module), &folder)
                .or_else(|error| if folder.exists() { Ok(()) } else { Err(error) })?;
            fs::remove_dir_all(partial)?;
        }
        Ok(folder)
    }

    /// Compiles the Java files under `sources` into the emptied folder `classes`, which it returns.
    pub fn compile(&self, sources: &Path, options: &[&OsStr], classes: &Path) -> Result<PathBuf> {
        if classes.exists() {
            fs::remove_dir_all(classes)?;
        }
        let files: Vec<PathBuf> = files_in(sources).filter(|file| file.extension() == Some("java".as_ref())).collect();
        if !files.is_empty() {
            // Concatenation through invokedynamic is not available early in the boot.
            run(Command::new(self.home.join("bin/javac"))
                .args(["-J-XX:TieredStopAtLevel=1", "-XDstringConcat=inline", "-encoding", "UTF-8", "-d"])
                .arg(classes)
                .args(options)
                .args(files))?;
        }
        Ok(classes.into())
    }
}
