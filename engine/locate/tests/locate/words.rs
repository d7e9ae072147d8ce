use darn_protocol::locate::Mode;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{SHOP, files, finder, paths, reopen};

#[track_caller]
fn check(report: &str, path: &str, method: &str, reason: &str) {
    let ranking = finder(SHOP).search(report, 10).unwrap();
    let best = &ranking.files[0];
    assert_eq!((ranking.mode, &*best.path, &*best.methods[0].name), (Mode::Lexical, path, method), "{ranking:#?}");
    assert!(best.reasons.iter().any(|it| it.contains(reason)), "{:?}", best.reasons);
}

#[test]
fn identifiers_are_split_and_stemmed() {
    check("VAT amounts round badly", "billing/src/Tax.java", "Tax.roundedVATAmount", "amounts");
    check("Restocking loses a box", "stock/shelf.py", "Shelf.restock", "Restocking");
    check("The barcode is too wide", "stock/labels.ts", "from line 1", "barcode");
}

#[test]
fn a_stack_trace_leads_to_its_nearest_method() {
    let joined = "Crash\nat billing.Invoice.settle(Invoice.java:15) at billing.Tax.apply(Tax.java:6)";
    check(joined, "billing/src/Invoice.java", "Invoice.settle", "Nearest to the fault in the stack trace, at line 15");
    let caused = "Crash\n at billing.Tax.x(Tax.java:6)\nCaused by: Oops\n at billing.Invoice.addLine(Unknown Source)";
    check(caused, "billing/src/Invoice.java", "Invoice.addLine", "Nearest");
    let lambda = "Crash\n at app//billing.Invoice$1.lambda$0(Invoice.java:10)";
    check(lambda, "billing/src/Invoice.java", "Invoice.addLine", "Nearest");
    let python = "Crash\n File \"/srv/app.py\", line 3, in main\n File \"C:\\srv\\stock\\shelf.py\", line 12, in take";
    check(python, "stock/shelf.py", "Shelf.take", "at line 12");
    check("Crash\n at print (/srv/labels.ts:2:14)", "stock/labels.ts", "from line 1", "at line 2");
}

#[test]
fn a_frame_of_another_package_is_not_the_users() {
    let ranking = finder(SHOP).search("Crash\n at org.other.Tax.of(Tax.java:6)", 10).unwrap();
    assert!(!ranking.files[0].reasons.concat().contains("stack trace"));
}

#[test]
fn a_message_outweighs_its_loose_words() {
    check(
        "It says \"Short by 12 so nothing was booked\"",
        "billing/src/Invoice.java",
        "Invoice.settle",
        "Holds the message",
    );
}

#[test]
fn licences_prose_and_keys_are_not_searched_and_tests_come_after_code() {
    let (code, extra) = ("class A { int wombat; }", [("notes.txt", "wombat"), ("id.pem", "wombat")]);
    let mut finder = finder(&[SHOP, &extra, &[("a/test/A.java", code), ("z/A.java", code)]].concat());
    assert_eq!(paths(&finder.search("wombat zebra", 10).unwrap()), ["z/A.java", "a/test/A.java"]);
}

#[test]
fn modules_are_repositories_and_the_trail_leads_through_them() {
    let ranking = finder(SHOP).search("invoice", 10).unwrap();
    let (repository, directory) = ranking.trail(&ranking.files[0]).unwrap();
    assert_eq!((&*repository.name, &*directory.path), ("billing", "src"));
    let repositories = |paths: &[&str]| {
        let texts: Vec<_> = paths.iter().map(|&path| (path, "x")).collect();
        finder(&texts).repositories().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(repositories(&["pom.xml", "s/a/pom.xml", "s/a/A.java", "s/b/go.mod", "s/b/b.go"]), "shop s-a s-b");
    assert_eq!(repositories(&["pom.xml", "src/README", "src/A.java", "docs/README.md"]), "shop");
}

#[test]
fn a_warm_finder_ranks_as_a_cold_one_does() {
    let edited = [&SHOP[..2], &[("stock/shelf.py", "def invoice(): pass")]].concat();
    let mut warm = finder(SHOP);
    reopen(&mut warm, &files(&edited));
    let (warm, cold) =
        (warm.search("invoice tax shelf", 10).unwrap(), finder(&edited).search("invoice tax shelf", 10).unwrap());
    assert_eq!((paths(&warm), warm.files.len()), (paths(&cold), 2));
}

#[test]
fn nothing_to_search_or_to_search_for_is_said() {
    assert_eq!(finder(SHOP).search(" \n", 10).unwrap_err().0, "The bug report is empty.");
    assert_eq!(finder(&[]).search("bug", 10).unwrap_err().0, "There are no source files to search.");
    assert_eq!(finder(SHOP).search("xylophone", 10).unwrap().files, []);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_ranked_with_scores_from_0_to_1(
        code in r#"(class A|package p;|void é\(\)|def f\(\):|enum E|[{}();,"'“”\\]|/\*\*|\*/|//|\r?\n| |ab cd|名|\PC){0,40}"#,
        report in r#"A(at p\.A\.é\(A\.java:[0-9]{1,11}\)|File "a\.py", line [0-9]|a\.c:[0-9]|["'“”()]|ab cd|名| |\PC){0,20}"#,
    ) {
        let mut finder = finder(&[("A.java", &code), ("a.py", &code), ("a.c", &code)]);
        prop_assert!(finder.search(&report, 10).unwrap().files.iter().all(|file| (0.0..=1.0).contains(&file.score)));
        prop_assert_eq!(finder.entries().count(), 5);
    }
}
