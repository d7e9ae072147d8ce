//! `darn grade`, and `darn repair --reference`.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The status, stdout and stderr.
fn darn(folder: &Path, arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_darn")).current_dir(folder).args(arguments).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    (output.status.code().unwrap(), stdout, stderr)
}

fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, text) in files {
        fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        fs::write(folder.path().join(path), text).unwrap();
    }
    folder
}

fn example(path: &str) -> String {
    format!("{ROOT}/static/examples/{path}")
}

fn row<'r>(report: &'r Value, name: &str) -> &'r Value {
    let mut grades = report["grades"].as_array().unwrap().iter();
    grades.find(|grade| grade["name"] == name).unwrap_or_else(|| panic!("{name} in {report:#}"))
}

fn passed(grade: &Value) -> usize {
    grade["results"].as_array().unwrap().iter().filter(|result| result["passed"] == true).count()
}

#[test]
fn each_submission_gets_its_row_and_like_mistakes_are_grouped() {
    let right = fs::read_to_string(example("72-average/.solution/Marks.java")).unwrap();
    let whole = right.replace("(double) total", "total");
    let class = folder_of(&[
        ("class/Ada Lovelace_17_assignsubmission_file/Marks.java", &right),
        ("class/bob/src/Marks.java", &format!("\u{feff}{}", whole.replace('\n', "\r\n"))),
        ("class/cho_12_345_Marks-1.java", &whole.replace("total", "sum")),
        ("class/=dee.java", &right.replace("i++", "")),
        ("class/eve/Marks.java", &right.replace("return 0;", "return 0")),
        ("class/fay/Marks.java", &format!("{right}/*{}*/", " ".repeat(600_000))),
        ("class/gus.zip", "no zip"),
        ("class/hal/notes.txt", "I was ill."),
        ("class/ida.docx", "Dear teacher"),
        ("class/jon.JAVA", &right),
        ("class/kim.java", "import java.util.*;"),
        ("class/roster.csv", "ada,bob"),
    ]);
    let (status, json, why) =
        darn(class.path(), &["grade", &example("72-average"), "class", "--csv", "grades.csv", "--json"]);
    assert_eq!(status, 0, "{why}");
    let report: Value = serde_json::from_str(&json).unwrap();
    assert_eq!((passed(row(&report, "Ada Lovelace")), report["criteria"].as_array().unwrap().len()), (11, 11));
    assert!(
        (1..11).contains(&passed(row(&report, "bob"))) && passed(row(&report, "bob")) == passed(row(&report, "cho"))
    );
    for (name, trouble) in [
        ("=dee", "runs"),
        ("eve", "not compile"),
        ("fay", "too large"),
        ("gus", "zip"),
        ("hal", "no Java"),
        ("ida", "no Java"),
    ] {
        assert!(row(&report, name)["trouble"].as_str().unwrap().contains(trouble), "{:#}", row(&report, name));
    }
    assert_eq!((passed(row(&report, "jon")), passed(row(&report, "kim"))), (11, 0));
    assert_eq!(report["groups"][0]["slip"], "divide integers");
    assert_eq!(report["groups"][0]["members"].as_array().unwrap().len(), 2);
    let csv = fs::read_to_string(class.path().join("grades.csv")).unwrap();
    assert!(csv.contains("'=dee") && csv.lines().count() == 12, "{csv}");
}

#[test]
fn a_learner_s_copy_of_the_tests_does_not_count() {
    let starter = fs::read_to_string(example("77-account/Account.java")).unwrap();
    let lenient = "class AccountTest { @org.junit.jupiter.api.Test void overdraft() {} }";
    let class = folder_of(&[
        ("class/ada/Account.java", &starter),
        ("class/ada/AccountTest.java", lenient),
        ("class/bob/Account.java", &starter),
    ]);
    let json = darn(class.path(), &["grade", &example("77-account"), "class", "--no-repairs", "--json"]).1;
    let report: Value = serde_json::from_str(&json).unwrap();
    assert_eq!((passed(row(&report, "ada")), passed(row(&report, "bob"))), (2, 2));
}

#[test]
fn a_race_that_passes_by_luck_fails() {
    let [lucky, right] =
        ["", ".solution/"].map(|it| fs::read_to_string(example(&format!("79-last-seat/{it}Theatre.java"))).unwrap());
    let class = folder_of(&[("class/lucky.java", &lucky), ("class/right.java", &right)]);
    let json = darn(class.path(), &["grade", &example("79-last-seat"), "class", "--no-repairs", "--json"]).1;
    let report: Value = serde_json::from_str(&json).unwrap();
    assert_eq!((passed(row(&report, "lucky")), passed(row(&report, "right"))), (0, 1));
}

#[test]
fn an_exercise_and_a_hand_in_of_version_1_are_graded() {
    let folder = Path::new(ROOT).join("engine/cli/tests");
    let (status, grid, why) = darn(&folder, &["grade", "exercise-v1.darn", "hand-in-v1.darn"]);
    assert!(status == 0 && grid.contains("Ada") && grid.contains("1 of 1 pass everything"), "{grid}{why}");
}

#[test]
fn a_reference_finds_the_input_and_the_patch_keeps_the_learner_s_names() {
    let program = |body: &str| format!("void main() {{\n    var in = new Scanner(System.in);\n{body}}}\n");
    let own = "    int year = in.nextInt();\n    boolean leap = year % 4 == 0;\n    IO.println(leap ? 366 : 365);\n";
    let right = "    int y = in.nextInt();\n    if (y % 4 == 0 && y % 100 != 0 || y % 400 == 0) IO.println(366);\n    else IO.println(365);\n";
    let folder = folder_of(&[("own/Main.java", &program(own)), ("right/Main.java", &program(right))]);
    let (status, diff, why) = darn(folder.path(), &["repair", "own", "--reference", "right"]);
    let removed = diff.lines().filter(|line| line.starts_with("- ")).count();
    assert!(status == 0 && removed == 1 && diff.contains("year % 400") && why.contains("`100`"), "{diff}{why}");
}

#[test]
fn generated_inputs_catch_near_misses_and_let_other_right_ways_pass() {
    let cases = [
        ("73-password", "Door", "word.equals(secret)", "word.contains(secret)", false),
        ("73-password", "Door", "word.equals(secret)", "word.equals(secret) && tries < 2", false),
        ("74-coldest", "Weather", "< temperatures[found]", "< Math.min(temperatures[found], 20)", false),
        ("78-tally", "Tally", "new TreeMap", "new java.util.LinkedHashMap", true),
    ];
    for (exercise, class, old, new, is_right) in cases {
        let solution = fs::read_to_string(example(&format!("{exercise}/.solution/{class}.java"))).unwrap();
        let folder = folder_of(&[("class/ada.java", &solution.replace(old, new))]);
        let grid = darn(folder.path(), &["grade", &example(exercise), "class", "--no-repairs"]).1;
        assert!(grid.contains(&format!("{} of 1 pass", u8::from(is_right))), "{new}: {grid}");
    }
}

#[test]
fn a_test_that_is_skipped_earns_no_mark() {
    let source = |result: u8| format!("public class A {{ static int f() {{ return {result}; }} }}");
    let test = "import org.junit.jupiter.api.*;\nclass ATest { @Test void t() { Assumptions.assumeTrue(A.f() > 0); } }";
    let folder = folder_of(&[
        ("exercise/darn-exercise.json", r#"{"version": 1}"#),
        ("exercise/A.java", &source(0)),
        ("exercise/ATest.java", test),
        ("class/ada.java", &source(0)),
        ("class/bob.java", &source(2)),
    ]);
    let json = darn(folder.path(), &["grade", "exercise", "class", "--no-repairs", "--json"]).1;
    let report: Value = serde_json::from_str(&json).unwrap();
    assert_eq!((passed(row(&report, "ada")), passed(row(&report, "bob"))), (0, 1));
}
