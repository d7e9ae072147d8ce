use darn_locate::{Finder, NoReply};
use darn_protocol::File;
use darn_protocol::locate::{Consultation, News, Purpose};
use serde_json::json;

use crate::{Call, KEY, Reply, SHOP, files, finder, model, paths, reopen, says, server};

/// The first release wrote these.
const VERSION_1: &[(&str, &str)] = &[
    ("kb/stock_summaries/darn.jsonl", include_str!("../version-1.jsonl")),
    ("kb/stock_summaries/file_summaries/labels.ts.txt", "Makes the stickers.\n"),
    ("kb/stock_summaries/dir_summaries/_root.txt", "The warehouse.\n"),
    ("kb/stock_summaries/project_summary.txt", "Inventory.\n"),
];

fn summarises(_: usize, call: &Call) -> Reply {
    says(json!({ "summary": format!("About {}", call.material().lines().next().unwrap()) }))
}

/// The first line of each question.
fn summarise(finder: &mut Finder) -> Vec<String> {
    let server = server(summarises);
    server.consult(finder, Purpose::Summarise, "", &[model("m")]).unwrap();
    server.calls.take().iter().map(|call| call.material().lines().next().unwrap().into()).collect()
}

fn text_of(finder: &Finder, place: &str) -> String {
    finder.entries().find(|entry| entry.place == place).unwrap().summary.text
}

#[test]
fn with_no_model_summaries_are_drawn_from_the_code() {
    let finder = finder(SHOP);
    let invoice = "What a customer owes. Declares Invoice. Does: addLine (Adds a line), settle. Keeps: cents.";
    assert_eq!(text_of(&finder, "billing/src/Invoice.java"), invoice);
    let shelf = "Where goods are kept. Declares Shelf. Does: restock (Takes a delivery in), take. Keeps: Shelf.count.";
    assert_eq!(text_of(&finder, "stock/shelf.py"), shelf);
    assert!(text_of(&finder, "stock/labels.ts").starts_with("Prints shelf labels."));
    assert_eq!(text_of(&finder, "billing"), "Takes the money. Directories: src. Files: Invoice, Tax.");
}

#[test]
fn each_level_is_written_from_the_one_below_and_the_plan_foretells_it() {
    let (mut finder, server) = (finder(SHOP), server(summarises));
    let consultation = Consultation { purpose: Purpose::Summarise, report: String::new(), models: vec![model("m")] };
    let plan = finder.plan(&consultation).unwrap().remove(0);
    server.consult(&mut finder, Purpose::Summarise, "", &[model("m")]).unwrap();
    let calls = server.calls.take();
    assert_eq!((plan.calls, plan.files.len(), &plan.endpoint), (calls.len() as u64, SHOP.len(), &calls[0].url));
    let material = |start: &str| calls.iter().map(Call::material).find(|it| it.starts_with(start)).unwrap();
    assert!(material("Directory: src").contains("About File: src/Tax.java"));
    for part in ["Takes the money", "About Directory: src", "Tree:\nsrc/Invoice.java\nsrc/Tax.java"] {
        assert!(material("Repository: billing").contains(part), "{part}");
    }
    assert_eq!(finder.plan(&consultation).unwrap(), []);
}

#[test]
fn only_what_changed_is_summarised_again() {
    let (mut finder, mut shop) = (finder(SHOP), files(SHOP));
    assert_eq!(summarise(&mut finder).len(), 8);
    shop[1] = File::from_text(SHOP[1].0, &SHOP[1].1.replace('\n', "\r\n"));
    shop[2] = File::from_text(SHOP[2].0, "class Tax {}");
    shop[3] = File::from_text(SHOP[3].0, "Another README");
    reopen(&mut finder, &shop);
    assert_eq!(
        summarise(&mut finder),
        ["File: src/Tax.java", "Directory: src", "Repository: billing", "Repository: stock"]
    );
}

#[test]
fn what_a_host_has_heard_lets_another_finder_resume() {
    let failing = server(|number, call| if number < 3 { summarises(number, call) } else { Err(NoReply::TimedOut) });
    assert!(failing.consult(&mut finder(SHOP), Purpose::Summarise, "", &[model("m")]).is_err());
    let mut resumed = finder(SHOP);
    let summary = |news| if let News::Summarised(entry) = news { Some(entry.summary) } else { None };
    resumed.remember(failing.news.take().into_iter().filter_map(summary));
    assert_eq!(summarise(&mut resumed).len(), 8 - 3);
}

#[test]
fn an_export_has_the_papers_layout_and_comes_back_whole() {
    let (mut first, mut second) = (finder(SHOP), finder(SHOP));
    summarise(&mut first);
    let exported = first.export();
    let billing = exported.iter().filter_map(|file| file.path.strip_prefix("billing_summaries/"));
    let layout = "project_summary.txt dir_summaries/src.txt file_summaries/src/Invoice.java.txt file_summaries/src/Tax.java.txt darn.jsonl";
    assert_eq!(billing.collect::<Vec<_>>().join(" "), layout);
    assert!(
        exported.iter().all(|file| !file.text().unwrap().contains(KEY) && !file.text().unwrap().contains("m.test"))
    );
    assert_eq!(second.import(&exported).unwrap().current, 8);
    assert!(second.entries().eq(first.entries()));
    second.import(&finder(SHOP).export()).unwrap();
    assert!(second.entries().eq(first.entries()), "drawn summaries replace no model's");
}

#[test]
fn version_1_still_opens_and_helps_the_search_by_words() {
    let mut finder = finder(SHOP);
    assert_eq!(finder.import(&files(VERSION_1)).unwrap().current, 3);
    let ranking = finder.search("The stickers are smudged", 10).unwrap();
    assert_eq!((paths(&ranking), ranking.uses_summaries), (vec!["stock/labels.ts"], true));
}

#[test]
fn a_knowledge_base_among_the_files_goes_when_they_go() {
    let mut finder = finder(&[SHOP, VERSION_1].concat());
    assert_eq!((&*text_of(&finder, "stock"), finder.paths().count()), ("Inventory.", 4));
    reopen(&mut finder, &files(SHOP));
    assert_ne!(text_of(&finder, "stock"), "Inventory.");
}

#[test]
fn summaries_with_no_manifest_are_matched_by_name() {
    let mut finder = finder(SHOP);
    let papers = [("billing/file_summaries/Tax.java.txt", "Levies."), ("billing/file_summaries/Gone.java.txt", "?")];
    assert_eq!(finder.import(&files(&papers)).unwrap().strays, [papers[1].0]);
    assert_eq!(text_of(&finder, "billing/src/Tax.java"), "Levies.");
}

#[test]
fn a_damaged_or_newer_manifest_is_refused_but_a_cut_last_line_is_not() {
    let import =
        |manifest: &str| finder(SHOP).import(&files(&[&VERSION_1[1..], &[(VERSION_1[0].0, manifest)]].concat()));
    assert!(import("{\"darnKnowledge\":2}\n").unwrap_err().0.contains("newer Darn, in version 2"));
    assert!(import(&format!("{}oops\n", VERSION_1[0].1)).unwrap_err().0.ends_with("darn.jsonl is damaged in line 5."));
    assert_eq!(import(&format!("{}{{\"file\":\"fi", VERSION_1[0].1)).unwrap().current, 3);
}
