//! Prints what is missing: a line end, a line of the sample, or the message of a last `else`.

use darn_checks::quoted;
use darn_semantics::tree::StmtKind;
use darn_text::{Span, diff};

use super::Proposals;
use crate::site::Site;
use crate::sketch::{Cost, Template, template};
use crate::tokens::{Tokens, is_string};

const LINE_END: Cost = 130;
const LAST_BRANCH: Cost = 130;
const LINE: Cost = 200;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    let missing = |(expected, actual): &(String, String)| {
        let edit = diff::edit(actual, expected);
        let is_text = edit.span.is_empty() && edit.text.len() > 1 && !edit.text.contains(|c: char| c.is_ascii_digit());
        Some(site.clues.spelt(&edit.text)).filter(|text| is_text && !site.text.contains(text.trim()))
    };
    let texts = std::collections::BTreeSet::from_iter(site.clues.mismatches.iter().filter_map(missing));
    for text in &texts {
        last_branch(site, text, proposals);
    }

    let line_end = site.text.contains(".print(") || site.text.contains(".printf(");
    let all = Vec::from_iter(
        texts.iter().map(|text| (LINE, quoted(text))).chain(line_end.then(|| (LINE_END, String::new()))),
    );
    for position in site.positions().into_iter().filter(|_| site.text.contains("System.out")) {
        for (cost, text) in &all {
            let statement = Template::from(format!("System.out.println({text});"));
            proposals.insert(*cost, position, &statement, &statement);
        }
    }
}

/// Gives an `if` an `else` that is like its own branch, but for the text.
fn last_branch(site: &Site, text: &str, proposals: &mut Proposals) -> Option<()> {
    let StmtKind::If { then, otherwise: None, .. } = &site.statement()?.kind else { return None };
    let tokens = Tokens::of(site.source(then.span));
    let [at] = Vec::from_iter((0..tokens.words.len()).filter(|&at| is_string(tokens.words[at])))[..] else {
        return None;
    };
    let literal = Span::new(then.span.start + tokens.spans[at].start, then.span.start + tokens.spans[at].end);
    let new = quoted(&format!("{text}{}", if tokens.words[at].ends_with("\\n\"") { "\n" } else { "" }));
    let branch =
        template![Span::new(then.span.start, literal.start), new.as_str(), Span::new(literal.end, then.span.end)];
    let gap = if site.source(then.span).ends_with('}') { " ".into() } else { site.gap_before(site.span) };
    let sentence = template!["Add an `else` for `", new, "` after ", site.quote(site.span), "."];
    proposals.add(LAST_BRANCH, site.span, template![site.span, gap, "else ", branch], sentence);
    Some(())
}
