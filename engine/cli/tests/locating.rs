//! `darn locate`, `darn evaluate`, and a report's and a model's part in `darn repair`.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::process::Command;
use std::sync::mpsc::{Receiver, channel};

use serde_json::{Value, json};
use tempfile::TempDir;

const SHOP: &str = "static/examples/50-bookshop";
const KEY: &str = "sk-not-a-real-key";

/// The status, stdout and stderr. REPORT in the arguments stands for a file with that text.
fn darn(arguments: &str, report: &str) -> (i32, String, String) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("report");
    fs::write(&path, report).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_darn"));
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).env("DARN_API_KEY", KEY);
    let output =
        command.args(arguments.split(' ').map(|it| it.replace("REPORT", path.to_str().unwrap()))).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!stdout.contains(KEY) && !stderr.contains(KEY));
    (output.status.code().unwrap(), stdout, stderr)
}

/// Answers each request by its number, from 0; `None` is silence. Gives the arguments that name it, and the requests.
fn mock(answer: impl Fn(usize) -> Option<String> + Send + 'static) -> (String, Receiver<String>) {
    let (listener, (sender, requests)) = (TcpListener::bind("127.0.0.1:0").unwrap(), channel());
    let arguments = format!("--endpoint http://{} --model mock", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let mut silent = Vec::new();
        for (number, stream) in listener.incoming().enumerate() {
            let (mut stream, mut request) = (BufReader::new(stream.unwrap()), String::new());
            while stream.read_line(&mut request).unwrap() > 2 {}
            let length = request.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
            stream.by_ref().take(length.unwrap()).read_to_string(&mut request).unwrap();
            drop(sender.send(request));
            match answer(number) {
                Some(response) => stream.get_mut().write_all(response.as_bytes()).unwrap(),
                None => silent.push(stream),
            }
        }
    });
    (arguments, requests)
}

fn response(head: &str, body: &str) -> Option<String> {
    Some(format!("HTTP/1.1 {head}\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}", body.len()))
}

fn says(content: Value) -> Option<String> {
    response("200 OK", &json!({ "choices": [{ "message": { "content": content.to_string() } }] }).to_string())
}

#[test]
fn files_are_ranked_a_line_each_with_the_path_first() {
    let (status, stdout, stderr) = darn(&format!("locate {SHOP} --report REPORT"), "Charged for postage");
    assert!(status == 0 && stdout.starts_with("checkout/src/DeliveryFee.java\t1.000"), "{stdout}{stderr}");
    assert!(stderr.contains("and the knowledge base. No model took part."));
    let (_, stdout, _) = darn(&format!("locate {SHOP}/catalog {SHOP}/mailer --report REPORT --explain"), "Bad receipt");
    assert!(stdout.starts_with("mailer/receipt.py\t1.000\treceipt:8\n    in mailer (1.00)"), "{stdout}");
    assert_eq!(darn(&format!("locate {SHOP} --report REPORT"), "xylophone").0, 1);
    assert_eq!(darn(&format!("locate {SHOP} --report REPORT"), "").0, 2);
}

#[test]
fn the_examples_knowledge_base_is_up_to_date() {
    let (arguments, _) = mock(|_| None);
    let (_, stdout, _) = darn(&format!("locate {SHOP} --report REPORT --dry-run --json {arguments}"), "Postage");
    let plan = &serde_json::from_str::<Value>(&stdout).unwrap()["plan"];
    assert_eq!((plan.as_array().unwrap().len(), &plan[0]["files"]), (1, &json!([])));
}

#[test]
fn evaluation_reads_both_kinds_of_data_set() {
    let bugs = json!([{ "report": "Bad postcode", "files": ["Address.java"] }, { "report": "Bad postcode", "files": ["Stock.java"] }]);
    let (_, stdout, _) = darn(&format!("evaluate {SHOP} --reports REPORT"), &bugs.to_string());
    assert!(stdout.ends_with("bm25     0.500   0.500    0.500\nlexical  0.500   0.500    0.500\n"), "{stdout}");
    let xml =
        "<r><bug id='7'><summary>Postage</summary><fixedFiles><file>src.DeliveryFee.java</file></fixedFiles></bug></r>";
    let measures = &serde_json::from_str::<Value>(&darn(&format!("evaluate {SHOP} --reports REPORT --json"), xml).1)
        .unwrap()["measures"];
    assert_eq!((&measures[0]["ranks"], &measures[1]["ranks"]), (&json!([null]), &json!([1])));
    let (arguments, _) = mock(|_| says(json!({ "ranking": [{ "name": "Stock.java", "score": 1 }] })));
    let (_, stdout, _) =
        darn(&format!("evaluate {SHOP}/catalog --reports REPORT --no-summaries {arguments}"), &bugs.to_string());
    assert!(stdout.ends_with("lexical  0.000   0.000    0.000\nfused    0.500   0.500    0.500\n"), "{stdout}");
}

#[test]
fn summarising_resumes_from_its_folder() {
    let folder = TempDir::new().unwrap();
    let (arguments, requests) = mock(|number| match number {
        0 => response("429 Too Many Requests\r\nretry-after: 0", ""),
        3 => response("401 Unauthorized", KEY),
        _ => says(json!({ "summary": "Books." })),
    });
    let summarise = || darn(&format!("locate {SHOP}/catalog --knowledge {} {arguments}", folder.path().display()), "");
    let (status, _, stderr) = summarise();
    assert!(status == 1 && stderr.contains("in 4 calls") && stderr.contains("did not accept the key"), "{stderr}");
    assert!(requests.try_iter().all(|request| request.contains(&format!("authorization: Bearer {KEY}"))));
    assert_eq!((summarise().0, requests.try_iter().count()), (0, 2));
    assert_eq!(fs::read_to_string(folder.path().join("catalog_summaries/project_summary.txt")).unwrap(), "Books.\n");
}

#[test]
fn silence_half_a_reply_and_a_redirect_leave_the_ranking_by_words() {
    let (elsewhere, strays) = mock(|_| None);
    let redirect = response(&format!("307 Moved\r\nlocation: {}", elsewhere.split(' ').nth(1).unwrap()), "");
    let half = Some("HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\n{".to_owned());
    for (reply, why) in [(None, "no answer within 1 s"), (half, "broke off"), (redirect, "redirects elsewhere")] {
        let (arguments, _) = mock(move |_| reply.clone());
        let (status, stdout, stderr) =
            darn(&format!("locate {SHOP}/catalog --report REPORT --timeout 1 {arguments}"), "Stock");
        assert!(status == 1 && stdout.starts_with("src/Stock.java") && stderr.contains(why), "{stderr}");
    }
    assert_eq!(strays.try_iter().count(), 0);
}

#[test]
fn a_report_steers_repair_between_places_that_coverage_cannot_tell_apart() {
    for class in ["Peak", "Luggage"] {
        let (_, diff, _) =
            darn("repair tests/workspaces/fare --guess --report REPORT", &format!("{class} costs too much"));
        assert!(diff.starts_with(&format!("--- a/{class}.java")), "{diff}");
    }
}

#[test]
fn a_model_is_told_the_slice_and_why_its_patches_fail_until_one_passes() {
    let patch = |file, old, new| json!({ "description": "Keep capitals.", "edits": [{ "file": file, "old": old, "new": new }] });
    let cheat = patch("NamesTest.java", "assertEquals(\"AL\"", "if (false) assertEquals(\"AL\"");
    let (wrong, broken) =
        (patch("Names.java", "return name", "return \"AL\""), patch("Names.java", "return name", "return 1"));
    let right = patch(
        "Names.java",
        "return name;",
        "return capitals(name); } static String capitals(String s) { return s.replaceAll(\"[^A-Z]\", \"\");",
    );
    let (arguments, requests) = mock(move |number| {
        says(json!({ "patches": if number == 0 { vec![&cheat, &wrong, &broken] } else { vec![&broken, &right] } }))
    });
    let (status, diff, stderr) = darn(&format!("repair tests/workspaces/initials --schemas 1 {arguments}"), "");
    for why in [
        "1 from mock changes NamesTest.java, which is test code",
        "2 from mock fails NamesTest.",
        "3 from mock does not compile",
    ] {
        assert!(stderr.contains(why), "{stderr}");
    }
    let (first, second) = (requests.recv().unwrap(), requests.recv().unwrap());
    for told in [
        "expected: <AL> but was: <Ada Lovelace>",
        "depends on these lines, nearest first: Names.java:",
        "last ran: name = ",
    ] {
        assert!(first.contains(told), "{told} is not in {first}");
    }
    assert!(!first.contains("Patch 2") && second.contains("Patch 2 wrote at Names.java:"), "{second}");
    assert!(second.contains("Patch 2 from mock fails NamesTest.") && second.contains("and gets `AL`"), "{second}");
    assert!(requests.try_recv().is_err());
    assert!(
        status == 0 && diff.contains("+        return capitals(name);") && stderr.contains("A model's patch, by mock"),
        "{stderr}"
    );
}

#[test]
fn a_drafted_test_is_run() {
    let source = "class PeakReportTest { @org.junit.jupiter.api.Test void free() { org.junit.jupiter.api.Assertions.assertEquals(N, Peak.surcharge(5)); } }";
    let (arguments, _) = mock(move |number| says(json!({ "source": source.replace('N', ["5", "6", "x"][number]) })));
    for (expected, said) in [(0, "fails, as it should"), (1, "does not fail"), (1, "does not compile")] {
        let (status, diff, stderr) =
            darn(&format!("locate tests/workspaces/fare --report REPORT --draft-test {arguments}"), "Peak");
        assert!(status == expected && stderr.contains(said) && diff.contains("+++ b/PeakReportTest.java"), "{stderr}");
    }
}

/// A repository whose folder `app` has a failing test, and files that are private for each of git's reasons and ours.
fn guarded_project() -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let initials = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/workspaces/initials/");
    let read = |name| fs::read_to_string(format!("{initials}{name}")).unwrap();
    for (path, text) in [
        (".gitignore", "Above.java"),
        (".git/info/exclude", "Excluded.java"),
        ("app/.gitignore", "local/"),
        ("app/Names.java", &read("Names.java")),
        ("app/NamesTest.java", &read("NamesTest.java")),
        ("app/Above.java", "class Above { int initials, hushAbove; }"),
        ("app/Excluded.java", "class Excluded { int initials, hush; }"),
        ("app/local/Own.java", "class Own { int initials, hush; }"),
        ("app/credentials.json", r#"{"initials": "hush"}"#),
        ("app/py/pyvenv.cfg", ""),
        ("app/py/lib/names.py", "initials = 'hush'"),
    ] {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let app = folder.path().join("app").display().to_string();
    (folder, app)
}

/// Each command that calls models, with its REPORT.
fn consultations(app: &str) -> [(String, &'static str); 6] {
    [
        (format!("locate {app} --report REPORT"), "Bad initials"),
        (format!("locate {app} {SHOP}/mailer --report REPORT --no-summaries"), "Bad initials"),
        (format!("locate {app} --report REPORT --draft-test"), "Bad initials"),
        (format!("locate {app} --knowledge REPORT.kb"), ""),
        (format!("evaluate {app} --reports REPORT"), r#"[{"report": "Bad initials", "files": ["Names.java"]}]"#),
        (format!("repair {app} --schemas 1 --report REPORT"), "Bad initials"),
    ]
}

#[test]
fn private_files_go_to_no_model_and_what_does_is_listed() {
    let (_folder, app) = guarded_project();
    let (arguments, requests) = mock(|_| says(json!({ "summary": "Names.", "ranking": [] })));
    for (command, report) in consultations(&app) {
        let (_, _, stderr) = darn(&format!("{command} {arguments}"), report);
        let sent: String = requests.try_iter().collect();
        assert!(sent.contains("Names") && !sent.contains("hush") && !sent.contains("Above"), "{command}: {sent}");
        let (listed, left_out) = stderr.split_once("Left out").expect(&stderr);
        assert!(listed.contains("Names.java\n") && !listed.contains("Above"), "{stderr}");
        for line in ["Above.java (ignored by git)", "local/ (ignored", "credentials.json (may", "py/ (a virtual"] {
            assert!(left_out.contains(line), "{stderr}");
        }
    }
    darn(&format!("locate {app} --report REPORT --include Above.java {arguments}"), "Bad initials");
    let sent: String = requests.try_iter().collect();
    assert!(sent.contains("hushAbove") && !sent.contains("Excluded"));
}

/// Ollama passes such a model's calls on to its own servers. So the mock, though on this machine, stands for a remote one.
#[test]
fn nothing_leaves_the_machine_until_the_user_agrees() {
    let (_folder, app) = guarded_project();
    let (arguments, requests) = mock(|_| says(json!({ "summary": "Names.", "ranking": [] })));
    for (command, report) in consultations(&app) {
        let (status, _, stderr) = darn(&format!("{command} {arguments}:cloud"), report);
        let refused = if command.starts_with("repair") { 1 } else { 2 };
        assert!(status == refused && stderr.contains("Add --yes to send it"), "{command}: {stderr}");
        assert_eq!(requests.try_iter().count(), 0);
        darn(&format!("{command} {arguments}:cloud --yes"), report);
        assert_ne!(requests.try_iter().count(), 0, "{command}");
    }
    let (status, stdout, _) =
        darn(&format!("locate {app} --report REPORT --dry-run {arguments}:cloud"), "Bad initials");
    assert!(status == 0 && stdout.contains("  Names.java\n") && requests.try_iter().count() == 0, "{stdout}");
}
