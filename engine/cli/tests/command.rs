//! The command as a user runs it.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const SEARCH: &str = "static/examples/01-search";

struct Ran {
    status: i32,
    stdout: Vec<u8>,
    stderr: String,
}

impl Ran {
    fn text(&self) -> &str {
        str::from_utf8(&self.stdout).unwrap()
    }

    fn json(&self) -> Value {
        serde_json::from_slice(&self.stdout).unwrap()
    }
}

fn repository() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

fn run(command: &mut Command, stdin: &[u8]) -> Ran {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(stdin).unwrap();
    let output = child.wait_with_output().unwrap();
    Ran {
        status: output.status.code().unwrap(),
        stdout: output.stdout,
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

fn darn_reading(arguments: &[&str], stdin: &[u8]) -> Ran {
    run(Command::new(env!("CARGO_BIN_EXE_darn")).current_dir(repository()).args(arguments), stdin)
}

fn darn(arguments: &[&str]) -> Ran {
    darn_reading(arguments, b"")
}

#[test]
fn explore_saves_a_schedule_that_replays() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("schedule.json");
    let (program, file) = ("static/examples/41-deadlock", file.to_str().unwrap());
    let found = darn(&["explore", program, "--save", file]);
    assert!(found.status == 1 && found.text().contains("Ada waits for the lock `knife`, which Bob holds."));
    let again = darn(&["explore", program, "--replay", file, "--json"]).json();
    let search = &again["searches"][0];
    assert_eq!((&search["schedules"], &search["finding"]["failure"]["kind"]), (&json!(1), &json!("deadlock")));

    let other = darn(&["explore", "tests/threads/correct/HandOff.java", "--replay", file]);
    assert!(other.stderr.contains("Searching again.") && other.text().contains("The search was exhaustive"));
    assert_eq!(other.status, 0);
    assert_eq!(darn(&["explore", program, "--replay", "README.md"]).status, 2);
}

#[test]
fn a_schedule_that_the_first_release_saved_replays() {
    let replayed =
        darn(&["explore", "static/examples/41-deadlock", "--replay", "tests/stored/deadlock.schedule.json", "--json"]);
    let search = &replayed.json()["searches"][0];
    assert_eq!((&search["schedules"], &search["finding"]["failure"]["kind"]), (&json!(1), &json!("deadlock")));
    assert!(!replayed.stderr.contains("Searching again."));
}

#[test]
fn test_keeps_junits_verdict_unless_threads_are_strict() {
    let lenient = darn(&["test", "static/examples/43-hidden-failure"]);
    assert_eq!((lenient.status, lenient.text().matches("  warning").count()), (0, 2));
    let strict = darn(&["test", "static/examples/43-hidden-failure", "--threads", "strict"]);
    assert_eq!((strict.status, strict.text().matches("Plain JUnit would have passed").count()), (1, 2));
}

#[test]
fn run_has_javas_input_output_and_status() {
    let ran = darn_reading(&["run", "tests/workspaces/receipt/Receipt.java"], b"2.5\n3\n");
    assert_eq!((ran.status, ran.text(), &*ran.stderr), (0, "Price? How many? Total: 5.50\n", ""));
    assert_eq!(darn(&["run", "tests/workspaces/runaway", "--", "exit"]).status, 3);

    let ran = darn(&["run", "tests/workspaces/runaway", "--", "index"]);
    let trace = "Exception in thread \"main\" java.lang.ArrayIndexOutOfBoundsException: Index 5 out of bounds for length 1\n\
        \tat Runaway.main(Runaway.java:25)\n";
    assert_eq!((ran.status, &*ran.stderr), (1, trace));

    let ran = darn(&["run", "tests/workspaces/runaway", "--work-budget", "1000000", "--json", "--", "loop"]);
    assert_eq!((ran.status, &ran.json()["ending"]), (1, &json!({ "kind": "unfinished", "cause": "endless" })));
}

#[test]
fn check_gives_file_and_line() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("A.java"), "class A {\n    int n = \"one\";\n}\n").unwrap();
    let path = folder.path().to_str().unwrap();
    let ran = darn(&["check", path]);
    assert_eq!(ran.status, 1);
    assert!(ran.text().starts_with("A.java:2:13: error: ") && ran.text().contains("^^^^^"), "{}", ran.text());
    assert_eq!(
        darn(&["check", path, "--json"]).json()["problems"][0]["location"]["start"],
        json!({ "line": 2, "column": 13 })
    );
    assert_eq!(darn(&["check", SEARCH]).status, 0);
}

#[test]
fn test_prints_a_line_a_test_and_a_tally() {
    let ran = darn(&["test", SEARCH, "--tests", "SearchTest.findsE*"]);
    let expected = "FAIL SearchTest.findsEveryOne (SearchTest.java:21): expected: <1> but was: <-1>\n0 passed, 1 failed, 0 skipped\n";
    assert_eq!((ran.status, ran.text()), (1, expected));
    let ran = darn(&["test", SEARCH, "--tests", "*Middle", "--json"]);
    assert_eq!((ran.status, &ran.json()["tally"]), (0, &json!({ "passed": 1, "failed": 0, "skipped": 0 })));
}

#[test]
fn a_repairs_diff_applies_to_a_file_as_it_was_saved() {
    let folder = TempDir::new().unwrap();
    let (source, path) = (folder.path().join("my code/Search.java"), folder.path().to_str().unwrap());
    let read = |name| fs::read_to_string(repository().join(SEARCH).join(name)).unwrap();
    let saved = |text: &str| {
        let text = text.replace("int low = 0;", "int low = 0; // é").replace('\n', "\r\n");
        darn_text::Encoding::Windows1252.encode(&text)
    };
    fs::create_dir(source.parent().unwrap()).unwrap();
    fs::write(&source, saved(&read("Search.java"))).unwrap();
    fs::write(folder.path().join("SearchTest.java"), read("SearchTest.java")).unwrap();

    assert_eq!(darn(&["repair", path, "--within", "my code/Search.java:1-2"]).status, 1);
    let repaired = darn(&["repair", path, "--budget", "600", "--within", "my code/Search.java:1-30"]);
    assert_eq!(repaired.status, 0);
    assert_eq!(run(Command::new("patch").current_dir(path).args(["-p1", "--fuzz=0"]), &repaired.stdout).status, 0);
    assert_eq!(fs::read(&source).unwrap(), saved(&read("Search.java").replace("low < high", "low <= high")));
    assert_eq!(darn(&["test", path]).status, 0);
    let again = darn(&["repair", path]);
    assert_eq!((again.status, again.text()), (0, ""));
}

#[test]
fn a_guessed_encoding_is_named_and_kept_with_mixed_line_ends() {
    let folder = TempDir::new().unwrap();
    let (source, path) = (folder.path().join("Search.java"), folder.path().to_str().unwrap());
    let read = |name| fs::read_to_string(repository().join(SEARCH).join(name)).unwrap();
    let saved = |text: &str| {
        [b"// \xc4\xe2\xee\xe8\xf7\xed\xfb\xe9 \xef\xee\xe8\xf1\xea\r\n", text.replace(";\n", ";\r\n").as_bytes()]
            .concat()
    };
    fs::write(&source, saved(&read("Search.java"))).unwrap();
    fs::write(folder.path().join("SearchTest.java"), read("SearchTest.java")).unwrap();
    let repaired = darn(&["repair", path, "--budget", "600", "--apply"]);
    assert!(repaired.stderr.contains("Read as windows-1251, not being UTF-8: Search.java."), "{}", repaired.stderr);
    assert_eq!(fs::read(&source).unwrap(), saved(&read("Search.java").replace("low < high", "low <= high")));
}

#[test]
fn apply_keeps_an_edit_that_was_made_during_the_search() {
    let folder = TempDir::new().unwrap();
    let (source, sample) = (folder.path().join("Sum.java"), folder.path().join("sample"));
    fs::write(&source, "void main() { int a = 5, b = 3; IO.println(a - b); }").unwrap();
    assert!(Command::new("mkfifo").arg(&sample).status().unwrap().success());
    let arguments = ["repair", source.to_str().unwrap(), "--expect", sample.to_str().unwrap(), "--apply"];
    let ran = std::thread::scope(|scope| {
        let repair = scope.spawn(|| darn(&arguments));
        // The pipe opens once the command asks for the sample, which is after it has read the source.
        let mut pipe = fs::File::create(&sample).unwrap();
        fs::write(&source, "// Edited").unwrap();
        pipe.write_all(b"8\n").unwrap();
        drop(pipe);
        repair.join().unwrap()
    });
    assert!(ran.stderr.contains("Sum.java has changed since it was read"), "{}", ran.stderr);
    assert_eq!((ran.status, fs::read_to_string(&source).unwrap().as_str()), (2, "// Edited"));
}

#[test]
fn no_patch_is_status_1_and_refusal_is_status_2() {
    let ran = darn(&["repair", SEARCH, "--lock", "Search.java"]);
    assert_eq!((ran.status, ran.text()), (1, ""));
    let refusals = [
        (&["run", "nowhere"][..], "nowhere cannot be read"),
        (&["run", "Cargo.toml"], "is not a .java file, a folder or a zip"),
        (&["check", "scripts"], "has no .java files"),
        (&["run", SEARCH, "--main", "Other"], "No class Other has a main method"),
        (&["test", SEARCH, "--tests", "Other*"], "matches Other*"),
        (&["test", SEARCH, "--work-budget", "lots"], "give a whole number"),
    ];
    for (arguments, cause) in refusals {
        let ran = darn(arguments);
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{arguments:?}: {}", ran.stderr);
    }
}

#[test]
fn trace_shows_a_moment_and_saves_its_picture() {
    let shop = |more: &[&str]| darn(&[&["trace", "tests/traces/Shop.java"], more].concat());
    let ran = shop(&["--at", "Shop.java:24#2", "--watch", "off * 2"]);
    for line in ["Shop.discount (Shop.java:24)", "price = 50", "off = 5  (changed)", "off * 2 = 10", "sold pen"] {
        assert!(ran.text().contains(line), "{line} in {}", ran.text());
    }
    assert!(ran.status == 0 && !ran.text().contains("sold ink"));
    let causes = shop(&["--why", "left", "--json"]).json()["causes"].take();
    assert!(causes.as_array().unwrap().iter().any(|cause| cause["text"] == "delivered = 7"), "{causes}");
    let ran = shop(&["--at", "Shop.java:24#3"]);
    assert!(ran.status == 2 && ran.stderr.contains("no such moment"), "{}", ran.stderr);

    let folder = TempDir::new().unwrap();
    let picture = folder.path().join("clock.png");
    assert_eq!(darn(&["trace", "static/examples/30-paint", "--png", picture.to_str().unwrap()]).status, 0);
    let png = fs::read(picture).unwrap();
    assert_eq!((&png[1..4], &png[16..20]), (&b"PNG"[..], &280_u32.to_be_bytes()[..]));
}

#[test]
fn a_link_holds_the_program_and_its_outcome_and_a_large_one_becomes_a_file() {
    let ran = darn(&["link", SEARCH, "--site", "https://x.test/darn/", "--note", "all pass", "--seed", "7"]);
    let snapshot = darn_share::link::decode(ran.text().strip_prefix("https://x.test/darn/#").unwrap()).unwrap();
    assert_eq!((ran.status, &*snapshot.note, snapshot.workspace.settings.seed), (0, "all pass", 7));
    assert_eq!(snapshot.outcome.unwrap().summary, "Tests: 1 failed, 3 passed. Run: Finished.");

    let folder = TempDir::new().unwrap();
    let noise: String = (0..40_000u64).map(|n| format!("{:x}", n.wrapping_pow(9) % 999_983)).collect();
    fs::write(folder.path().join("A.java"), format!("class A {{}} // {noise}")).unwrap();
    let (path, file) = (folder.path().to_str().unwrap(), folder.path().join("a.darn"));
    let refused = darn(&["link", path]);
    assert!(refused.status == 2 && refused.stderr.contains("--file"), "{}", refused.stderr);
    assert_eq!(
        darn(&["link", path, "--file", file.to_str().unwrap(), "--json"]).json()["outcome"]["summary"],
        "Nothing ran."
    );
    assert_eq!(darn_share::Snapshot::from_json(&fs::read(file).unwrap()).unwrap().workspace.files.len(), 1);
}

#[test]
fn explore_sets_different_outputs_side_by_side_and_saves_the_second() {
    let folder = TempDir::new().unwrap();
    let saved = folder.path().join("schedule.json");
    let with = |option| darn(&["explore", "tests/workspaces/hits", option, saved.to_str().unwrap()]);
    let ran = with("--save");
    let row = ran.text().lines().find(|line| line.starts_with("  * Hits: ")).unwrap();
    assert!(ran.status == 1 && ran.text().starts_with("DIFFERS Main.main"), "{}", ran.text());
    assert!(row.contains("Hits: 1") && row.contains("Hits: 2"));
    assert!(with("--replay").text().contains(row.split(" | ").nth(1).unwrap()));
}

#[test]
fn run_streams_output_without_a_cap_and_names_the_limits_that_it_has() {
    let ran = darn(&["run", "tests/workspaces/runaway", "--", "output"]);
    assert_eq!((ran.status, ran.stdout.len()), (0, 2000 * 10_001));
    let ran = darn(&["run", "tests/workspaces/runaway", "--json", "--", "output"]);
    assert!(ran.status == 1 && ran.stderr.contains("limit of 16 MB"), "{}", ran.stderr);
    let ran = darn(&["run", "tests/workspaces/runaway", "--heap", "32", "--", "allocation"]);
    assert!(ran.status == 1 && ran.stderr.contains("32 MB"), "{}", ran.stderr);
}

#[test]
fn run_saves_what_a_program_writes_and_loses_nothing() {
    let outer = TempDir::new().unwrap();
    let folder = outer.path().join("notes");
    fs::create_dir(&folder).unwrap();
    fs::copy(repository().join("tests/workspaces/notes/Notes.java"), folder.join("Notes.java")).unwrap();
    fs::write(folder.join("old.txt"), "mine\n").unwrap();
    let (path, read) = (folder.to_str().unwrap(), |name| fs::read_to_string(folder.join(name)).unwrap());

    assert_eq!(darn(&["run", path, "--", "old.txt", "out/new.txt"]).status, 0);
    assert_eq!([read("old.txt"), read("old.txt.new"), read("out/new.txt")], ["mine\n", "mine\nmore\n", "more\n"]);
    assert_eq!(darn(&["run", path, "--write", "--", "old.txt"]).status, 0);
    assert_eq!(read("old.txt"), "mine\nmore\n");

    let ran = darn(&["run", path, "--write", "--", "../outside.txt"]);
    assert!(ran.status == 1 && ran.stderr.contains("outside the program's folder"), "{}", ran.stderr);
    assert!(!outer.path().join("outside.txt").exists());
}

#[test]
fn each_of_several_programs_writes_into_its_own_folder() {
    let course = TempDir::new().unwrap();
    for week in ["week1", "week2"].map(|week| course.path().join(week)) {
        fs::create_dir(&week).unwrap();
        fs::copy(repository().join("tests/workspaces/notes/Notes.java"), week.join("Notes.java")).unwrap();
    }
    assert_eq!(darn(&["run", course.path().to_str().unwrap(), "--main", "week2", "--", "log.txt"]).status, 0);
    assert_eq!(fs::read_to_string(course.path().join("week2/log.txt")).unwrap(), "more\n");
}

#[test]
fn repair_asks_when_in_doubt_and_takes_the_answer_as_a_call() {
    let repair = |more: &[&str]| darn(&[&["repair", "tests/workspaces/ambiguous", "--budget", "600"], more].concat());
    let asked = repair(&[]);
    assert_eq!((asked.status, asked.text()), (1, ""));
    assert!(asked.stderr.contains("What should `twice("), "{}", asked.stderr);

    let guessed = repair(&["--guess"]);
    assert!(guessed.status == 0 && guessed.text().contains("-        return n - 2;"), "{}", guessed.stderr);
    let answered = repair(&["--call", "twice(9)", "18"]);
    assert!(answered.status == 0 && answered.text().contains("+        return n * 2;"), "{}", answered.stderr);
}

#[test]
fn errors_that_a_run_cannot_reach_take_one_line_and_leave_its_status() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().to_str().unwrap();
    for name in ["Search.java", "SearchTest.java"] {
        fs::copy(repository().join(SEARCH).join(name), folder.path().join(name)).unwrap();
    }
    fs::write(folder.path().join("Old.java"), "class Old { Gone a; Lost b; }").unwrap();
    for arguments in [&["test", path, "--tests", "*Middle"][..], &["run", path]] {
        let ran = darn(arguments);
        assert_eq!((ran.status, ran.stderr.lines().count()), (0, 1), "{}", ran.stderr);
        assert!(ran.stderr.contains("errors in 1 file that this run cannot reach"));
    }
    assert_eq!(darn(&["check", path]).status, 1);
    assert!(darn(&["repair", path]).text().contains("+        while (low <= high) {"));

    fs::write(folder.path().join("OldTest.java"), "class OldTest extends org.junit.Gone { void testOld() {} }")
        .unwrap();
    assert!(darn(&["test", path]).stderr.contains("OldTest.java:1:"));
}

#[test]
fn repair_shows_its_search_and_judges_the_users_fix() {
    const LEDGER: &str = "tests/workspaces/ledger";
    let ran = darn(&["repair", LEDGER, "--tree", "4"]);
    assert!(ran.stderr.contains("\n      `amount >= limit` (value: true): passes\n"), "{}", ran.stderr);
    let report = darn(&["repair", LEDGER, "--tree", "1", "--json"]).json();
    assert_eq!(report["tree"]["counts"]["candidates"], report["statistics"]["candidates"]);

    let steps_a_fix =
        |it: &Value| it["statistics"]["steps"].as_f64().unwrap() / it["statistics"]["candidates"].as_f64().unwrap();
    let plain = darn(&["repair", LEDGER, "--without", "value-pruning,checkpoints", "--json"]).json();
    assert!(steps_a_fix(&plain) > 2.0 * steps_a_fix(&report));

    let ran = darn(&["repair", LEDGER, "--why-not", "Ledger.java:14:if (amount == limit) {"]);
    assert_eq!((ran.status, ran.text()), (0, "Your fix fails LedgerTest.above: it expects `2`, and gets `0`.\n"));
    assert_eq!(darn(&["repair", LEDGER, "--why-not", "Ledger.java:99:x"]).status, 2);
}
