//! Makes a statement like a near-copy of it elsewhere, or adds the guard or the neighbour that the near-copy has.

use std::collections::{BTreeMap, BTreeSet};

use darn_text::{Edit, Span, apply_edits};

use super::Proposals;
use crate::donors::Phrase;
use crate::site::{Position, Site};
use crate::sketch::{Cost, Template, template};
use crate::tokens::{Tokens, is_word};

const NEAR: f64 = 0.6;
const FEWEST_TOKENS: usize = 5;
const MOST_DONORS: usize = 5;

const COPY: Cost = 125;
const GUARD: Cost = 135;
const NEIGHBOUR: Cost = 150;
/// What having nothing in common would add.
const UNLIKENESS: f64 = 100.0;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    let donors = proposals.donors;
    let Some(own) = donors.first().and_then(|all| all.iter().find(|phrase| phrase.start == site.span.start)) else {
        return;
    };
    let everywhere = donors.iter().flat_map(|phrases| (0..phrases.len()).map(move |at| (&phrases[..], at)));
    let scored = everywhere.map(|(phrases, at)| (own.likeness(&phrases[at]), phrases, at));
    let is_donor = |&(likeness, phrases, at): &(f64, &[Phrase], usize)| {
        likeness >= NEAR && phrases[at].end == own.end && !std::ptr::eq(own, &phrases[at])
    };
    let mut near = Vec::from_iter(scored.filter(is_donor).filter(|_| own.tokens() >= FEWEST_TOKENS));
    near.sort_by(|a, b| b.0.total_cmp(&a.0));

    let words = Tokens::of(site.source(site.span));
    let head = Span::new(
        site.span.start,
        site.span.start + words.spans.get(own.tokens().wrapping_sub(1)).map_or(0, |it| it.end),
    );
    let present = Vec::from_iter(
        Phrase::all(site.source(site.around.parent.map_or(site.span, |it| it.0.span))).into_iter().map(|it| it.text),
    );
    let mut seen = BTreeSet::from_iter(
        present
            .into_iter()
            .chain(site.around.siblings.iter().map(|it| site.source(it.span).trim_end_matches(';').into())),
    );
    seen.insert(own.text.clone());
    for (likeness, phrases, at) in near.into_iter().take(MOST_DONORS).filter(|_| !head.is_empty()) {
        let surcharge = (UNLIKENESS * (1.0 - likeness)) as Cost;
        let mut names = renaming(site, &phrases[at].text, &own.text);
        let all_renamed = renamed(&phrases[at].text, &names);
        names.retain(|theirs, _| !is_in_scope(site, theirs));
        let mut is_usable = |text: &String| is_in_scope(site, text) && seen.insert(text.clone());
        for copy in [all_renamed, renamed(&phrases[at].text, &names)].into_iter().filter(&mut is_usable) {
            proposals.change(COPY + surcharge, head, copy.into());
        }
        if !site.positions().contains(&Position::Before) {
            continue;
        }
        let (earlier, later) = (&phrases[..at], phrases.get(at + 1).filter(|_| own.end == ';'));
        if let [.., test, exit, Phrase { end: '}', .. }] = earlier
            && test.text.starts_with("if")
            && let [test, exit] = [test, exit].map(|phrase| renamed(&phrase.text, &names))
            && is_usable(&test)
            && is_in_scope(site, &exit)
        {
            let (test, exit) = (Template::from(test), template![exit, ";"]);
            proposals.insert(
                GUARD + surcharge,
                Position::Before,
                &site.braced(&test, &exit),
                &template![test, " ", exit],
            );
        }
        for (position, neighbour) in [(Position::Before, earlier.last()), (Position::After, later)] {
            let text = neighbour.filter(|it| it.end == ';').map(|it| renamed(&it.text, &names)).filter(&mut is_usable);
            if let Some(statement) = text.map(|text| template![text, ";"]) {
                proposals.insert(NEIGHBOUR + surcharge, position, &statement, &statement);
            }
        }
    }
}

fn is_variable(tokens: &Tokens, at: usize) -> bool {
    let word = tokens.words[at];
    let is_member = tokens.at(at.checked_sub(1)) == "." || tokens.at(Some(at + 1)) == "(";
    is_word(word) && word.starts_with(char::is_lowercase) && !is_member && !darn_syntax::is_keyword(word)
}

/// Whether each variable in a text is one that the site can use, or names already.
pub(super) fn is_in_scope(site: &Site, text: &str) -> bool {
    let (tokens, own) = (Tokens::of(text), site.source(site.span).lines().next().unwrap_or_default());
    let is_known =
        |name: &str| site.inside.variables.iter().any(|it| it.name == name) || Tokens::of(own).words.contains(&name);
    (0..tokens.words.len()).filter(|&at| is_variable(&tokens, at)).all(|at| is_known(tokens.words[at]))
}

/// For the variables of one text, those that stand where they do in the other: the first for the first, and so on.
fn renaming(site: &Site, theirs: &str, ours: &str) -> BTreeMap<String, String> {
    let variables = |text| {
        let (tokens, mut seen) = (Tokens::of(text), BTreeSet::new());
        let names =
            (0..tokens.words.len()).filter(|&at| is_variable(&tokens, at)).map(|at| tokens.words[at].to_owned());
        Vec::from_iter(names.filter(|name| seen.insert(name.clone())))
    };
    let (mut theirs, mut ours) = (variables(theirs), variables(ours));
    if theirs.len() != ours.len() {
        let shared = Vec::from_iter(theirs.extract_if(.., |name| ours.contains(name)));
        ours.retain(|name| !shared.contains(name));
    }
    if theirs.len() > ours.len() {
        theirs.retain(|name| !is_in_scope(site, name));
    }
    theirs.into_iter().zip(ours).collect()
}

fn renamed(text: &str, names: &BTreeMap<String, String>) -> String {
    let tokens = Tokens::of(text);
    let edit = |at: usize| Some(Edit::replace(tokens.spans[at], names.get(tokens.words[at])?));
    apply_edits(text, &Vec::from_iter((0..tokens.words.len()).filter(|&at| is_variable(&tokens, at)).filter_map(edit)))
}
