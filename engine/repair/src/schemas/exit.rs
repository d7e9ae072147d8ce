//! Inserts a `return`, `break`, `continue` or `throw`: under a condition, or plainly at the end of a block.

use darn_semantics::Type;

use super::Proposals;
use crate::donors::Phrase;
use crate::site::{Position, Site, Wanted};
use crate::sketch::{Cost, Template, template};

const AT_END_OF_BLOCK: Cost = 150;
const GUARDED: Cost = 190;
/// A special case usually has a constant result.
const VARIABLE_RESULT: Cost = 25;

pub fn propose(site: &Site, proposals: &mut Proposals) {
    for position in site.positions() {
        for (exit, cost) in exits(proposals) {
            if position == Position::After {
                proposals.insert(AT_END_OF_BLOCK + cost, position, &exit, &exit);
            } else {
                let head = template!["if (", site.condition_hole(&site.before), ")"];
                proposals.insert(GUARDED + cost, position, &site.braced(&head, &exit), &template![head, " ", exit]);
            }
        }
    }
}

pub(super) fn exits(&Proposals { site, donors, .. }: &Proposals) -> Vec<(Template, Cost)> {
    let mut exits = Vec::new();
    match &site.around.result {
        Some(Type::Void) => exits.push(("return;".into(), 5)),
        Some(result) => exits.extend(
            site.value_hole(&site.before, Wanted { surcharge: VARIABLE_RESULT, ..result.into() })
                .map(|value| (template!["return ", value, ";"], 0)),
        ),
        None => {}
    }
    exits.extend(site.around.can_break.then(|| ("break;".into(), 5)));
    exits.extend(site.around.can_continue.then(|| ("continue;".into(), 35)));
    for exception in &site.clues.exceptions {
        let start = format!("throw new {}(", site.name_of(exception));
        // An exception may need arguments, which other statements that throw it show.
        let is_usable = |it: &&Phrase| it.text.starts_with(&start) && super::donor::is_in_scope(site, &it.text);
        let borrowed = donors.iter().take(1).flat_map(|phrases| phrases.iter()).find(is_usable);
        exits.push((format!("{start});").into(), 0));
        exits.extend(borrowed.map(|phrase| (format!("{};", phrase.text).into(), 2)));
    }
    exits
}
