//! What is downloaded is judged by the tools that it is for.

use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::Command;

use darn_protocol::{Encoding, ExportMaven, ExportPatch, File, Workspace};

use crate::workspace;
use crate::{ask, imported};

fn write_all(folder: &Path, files: &[File]) {
    for file in files {
        let path = folder.join(&file.path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, file.bytes()).unwrap();
    }
}

fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{said}");
    said
}

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in entries {
        zip.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn maven_passes_the_tests_that_darn_passes() {
    let mut workspace = workspace("tests/workspaces/export");
    workspace.files.push(File::from_bytes("lib/words & more.jar", &zip(&[("from-jar.txt", b"jar")])));
    workspace.settings.time_zone = "Asia/Tokyo".into();
    let report = pollster::block_on(crate::engine().test(&workspace, None, &drop)).unwrap();
    assert_eq!(report.tally.to_string(), "6 passed, 0 failed, 0 skipped");

    let said = tested_by_maven(workspace);
    assert!(said.contains("Tests run: 6, Failures: 0, Errors: 0, Skipped: 0"), "{said}");
}

#[test]
fn maven_passes_the_checks_as_junit_tests() {
    let said = tested_by_maven(workspace("tests/workspaces/checked"));
    assert!(said.contains("Tests run: 12, Failures: 0, Errors: 0, Skipped: 0"), "{said}");
}

fn tested_by_maven(workspace: Workspace) -> String {
    let folder = tempfile::tempdir().unwrap();
    write_all(folder.path(), &imported(ask(ExportMaven(workspace)).unwrap()).files);
    let mut maven = Command::new("mvn");
    maven.env("JAVA_HOME", darn_bundle::jdk()).env("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");
    succeed(maven.args(["--batch-mode", "test"]).current_dir(&folder))
}

#[test]
fn a_project_with_its_own_pom_leaves_as_it_came() {
    let cyrillic = Encoding::decode(b"class A {} // \xcf\xf0\xe8\xe2\xe5\xf2, \xec\xe8\xf0").unwrap();
    let own = vec![
        File::from_text(".gitignore", "target/\n"),
        File::from_text(".mvn/wrapper/Downloader.java", "class Downloader {}"),
        File { encoding: cyrillic.1, ..File::from_text("code/A.java", &cyrillic.0) },
        File { is_executable: true, ..File::from_text("mvnw", "exec mvn\n") },
        File::from_text("pom.xml", "<project/>"),
    ];
    let zipped = ask(ExportMaven(Workspace { files: own.clone(), ..Workspace::default() })).unwrap();
    assert_eq!(imported(zipped).files, own);
}

#[test]
fn git_applies_the_patch() {
    let latin = |text| File { encoding: Encoding::Windows1252, ..File::from_text("src/Café.java", text) };
    let text = File::from_text;
    let old =
        vec![text("gone.txt", "a\n"), text("same.txt", "s"), latin("// é\r\nint a;\r\n"), text("with space.txt", "x")];
    let new = vec![
        text(".gitignore", "*.class\n"),
        File { is_executable: true, ..text("build.sh", "javac *.java\n") },
        text("empty.txt", ""),
        text("new/B.java", "class B {}"),
        File { is_executable: true, ..text("same.txt", "s") },
        latin("// é\r\nint b;\r\n"),
        text("with space.txt", "y\n"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let work = folder.path().join("work");
    write_all(&work, &old);
    write_all(folder.path(), &[ask(ExportPatch { old: old.clone(), new: new.clone() }).unwrap()]);
    succeed(Command::new("git").args(["init", "--quiet"]).current_dir(&work));
    succeed(Command::new("git").args(["-c", "core.autocrlf=false", "apply", "../changes.patch"]).current_dir(&work));
    assert!(!work.join("gone.txt").exists());
    for file in &new {
        assert_eq!(fs::read(work.join(&file.path)).unwrap(), file.bytes(), "{}", file.path);
        let mode = fs::metadata(work.join(&file.path)).unwrap().mode();
        assert_eq!(mode & 0o100, file.mode() & 0o100, "{}", file.path);
    }

    let refusal = |new| ask(ExportPatch { old: old.clone(), new }).unwrap_err().to_string();
    assert!(refusal(old.clone()).contains("No file has changed"));
    assert!(refusal(vec![File::from_bytes("a.jar", b"\0")]).contains("a.jar has been added"));
}

#[test]
fn a_zip_loses_the_folder_that_wraps_it_but_not_a_package() {
    let first = |entries: &[(&str, &[u8])]| {
        imported(File::from_bytes("a.ZIP", &zip(entries))).files.into_iter().next().unwrap().path
    };
    let shop = &b"package shop;"[..];
    assert_eq!(first(&[("shop-main/A.java", b""), ("shop-main/.git/x", b""), ("__MACOSX/._A.java", b"")]), "A.java");
    assert_eq!(first(&[("shop/src/shop/A.java", shop)]), "src/shop/A.java");
    assert_eq!(first(&[("shop/shop/A.java", shop)]), "shop/A.java");
    assert_eq!(first(&[("shop/A.java", b"package shopping; // not package shop;")]), "A.java");
    assert_eq!(first(&[("shop/A.java", shop), ("shop/.git/HEAD", b"")]), "A.java");
    assert_eq!(first(&[("shop/A.java", shop)]), "shop/A.java");
    assert_eq!(first(&[("com/shop/A.java", b"/* Mine. */ package com.shop;")]), "com/shop/A.java");
    assert_eq!(first(&[("shop/__init__.py", b"")]), "shop/__init__.py");
    assert_eq!(first(&[("src/A.java", b"")]), "src/A.java");
}
