//! `darn migrate`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;

use darn_protocol::migrate::Report;
use serde_json::json;
use tempfile::TempDir;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The status, stdout and stderr.
fn migrate(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_darn"));
    let output = command
        .current_dir(folder)
        .env("NO_PROXY", "127.0.0.1")
        .arg("migrate")
        .args(arguments.split(' '))
        .output()
        .unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    (output.status.code().unwrap(), stdout, stderr)
}

fn example() -> PathBuf {
    Path::new(ROOT).join("static/examples/60-upgrade")
}

fn project(app: &[u8]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, text) in
        [("app.py", app), ("old/tea.py", b"def f(a, b=0): ...\ndef g(): ..."), ("new/tea.py", b"def f(a, *, b=0): ...")]
    {
        fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        fs::write(folder.path().join(path), text).unwrap();
    }
    folder
}

#[test]
fn the_example_gets_the_repair_that_it_claims() {
    let about = fs::read_to_string(example().join("about.txt")).unwrap();
    let claim = about.lines().find_map(|line| line.strip_prefix("migrates: ")).unwrap();
    let (status, diff, report) = migrate(&example(), "--config upgrade.json");
    assert_eq!(status, 0, "{report}");
    assert!(diff.starts_with("--- a/cafe.py\n") && diff.contains(claim), "{diff}");
    assert!(report.contains("would still run, but mean something else"), "{report}");
}

#[test]
fn a_report_of_version_1_is_read_whole_and_is_still_what_is_written() {
    let golden = fs::read_to_string(Path::new(ROOT).join("engine/cli/tests/upgrade-report-v1.json")).unwrap();
    let now = migrate(&example(), "--config upgrade.json --json").1;
    assert_eq!(serde_json::from_str::<Report>(&now).unwrap(), serde_json::from_str(&golden).unwrap());
}

#[test]
fn repairs_keep_the_encoding_and_a_failed_call_sets_the_status() {
    let folder = project(b"# coding: latin-1\r\nimport tea\r\ntea.f('\xe9', 2)\r\ntea.g()\r\n");
    let (status, _, report) = migrate(folder.path(), ". --from old --to new --apply --report report.txt");
    assert_eq!(status, 1, "{report}");
    assert_eq!(
        fs::read(folder.path().join("app.py")).unwrap(),
        b"# coding: latin-1\r\nimport tea\r\ntea.f('\xe9', b=2)\r\ntea.g()\r\n"
    );
    assert!(fs::read_to_string(folder.path().join("report.txt")).unwrap().contains("app.py:4: failed: tea.g"));
    let (status, _, why) = migrate(folder.path(), ". --from old --to missing.whl");
    assert!(status == 2 && why.contains("missing.whl cannot be read"), "{why}");
}

#[test]
fn a_version_is_fetched_from_an_index() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let index = format!("http://{}", listener.local_addr().unwrap());
    let listing = json!({ "urls": [{ "filename": "tea-1.0.tar.gz", "url": format!("{index}/file") }] }).to_string();
    std::thread::spawn(move || {
        for stream in listener.incoming() {
            let (mut stream, mut request) = (BufReader::new(stream.unwrap()), String::new());
            while stream.read_line(&mut request).unwrap() > 2 {}
            let (status, body) = match request.split(' ').nth(1).unwrap() {
                "/pypi/tea/1.0/json" => (200, listing.as_str()),
                "/file" => (200, "<html>"),
                _ => (404, ""),
            };
            write!(
                stream.get_mut(),
                "HTTP/1.1 {status} -\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}",
                body.len()
            )
            .unwrap();
        }
    });
    let folder = project(b"import tea");
    let refusal =
        |version| migrate(folder.path(), &format!("app.py --library tea --from {version} --to new --index {index}")).2;
    assert_eq!(refusal("1.0"), "darn: tea-1.0.tar.gz was not opened: it is not a wheel, a .tar.gz or a .zip.\n");
    assert_eq!(refusal("9.9"), "darn: PyPI has no tea 9.9.\n");
}
