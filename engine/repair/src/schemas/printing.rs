//! Prints a line end that is missing, or a line of the sample that the program never prints.

use darn_checks::quoted;

use super::Proposals;
use crate::site::Site;
use crate::sketch::{Cost, Template};

const LINE_END: Cost = 130;
const LINE: Cost = 200;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    let is_missing = |(expected, actual): &&(String, String)| {
        actual.is_empty() && !expected.contains(|c: char| c.is_ascii_digit()) && !site.text.contains(expected.trim())
    };
    let lines = site.clues.mismatches.iter().filter(is_missing).map(|(expected, _)| (LINE, quoted(expected)));
    let line_end = site.text.contains(".print(") || site.text.contains(".printf(");
    let all = Vec::from_iter(lines.chain(line_end.then(|| (LINE_END, String::new()))));
    for position in site.positions().into_iter().filter(|_| site.text.contains("System.out")) {
        for (cost, text) in &all {
            let statement = Template::from(format!("System.out.println({text});"));
            proposals.insert(*cost, position, &statement, &statement);
        }
    }
}
