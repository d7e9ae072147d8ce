//! Makes a collection of another class: one that keeps its order, sorts, or holds each element once.

use darn_text::{Edit, FileId};

use super::Change;
use crate::agenda::Step;
use crate::sketch::Cost;
use crate::tokens::{Tokens, is_word};

/// Each class with the interface that it is usually declared as, and the classes that it may have been taken for.
const CLASSES: [(&str, &str, &[&str]); 10] = [
    ("HashMap", "Map", &["LinkedHashMap", "TreeMap"]),
    ("LinkedHashMap", "Map", &["TreeMap"]),
    ("TreeMap", "Map", &["LinkedHashMap"]),
    ("HashSet", "Set", &["LinkedHashSet", "TreeSet", "ArrayList"]),
    ("LinkedHashSet", "Set", &["TreeSet", "ArrayList"]),
    ("TreeSet", "Set", &["LinkedHashSet", "ArrayList"]),
    ("ArrayList", "List", &["LinkedHashSet", "TreeSet"]),
    ("LinkedList", "Queue", &["PriorityQueue"]),
    ("ArrayDeque", "Queue", &["PriorityQueue", "LinkedList"]),
    ("PriorityQueue", "Queue", &["ArrayDeque"]),
];
const OTHER_CLASS: Cost = 105;
/// What it adds that the interface changes too.
const OTHER_KIND: Cost = 25;

pub fn changes(file: FileId, text: &str, tokens: &Tokens) -> Vec<Change> {
    let (words, mut changes) = (&tokens.words, Vec::new());
    for at in (3..words.len()).filter(|&at| words[at - 2..at] == ["=", "new"] && is_word(words[at - 3])) {
        let Some(&(old, old_kind, others)) = CLASSES.iter().find(|(class, ..)| *class == words[at]) else { continue };
        let name = words[at - 3];
        // The nearest declaration: the first word of a type that ends just before the name.
        let declared =
            (1..at - 2).rev().filter(|&it| words[it] == name && words[it - 1].ends_with('>')).find_map(|it| {
                let statement = words[..it].iter().rposition(|word| matches!(*word, ";" | "{" | "}")).unwrap_or(0);
                (statement..it).find(|&first| words[first + 1] == "<")
            });
        for &(new, new_kind, _) in CLASSES.iter().filter(|(class, ..)| others.contains(class)) {
            let retyped = declared.and_then(|first| match words[first] {
                word if word == old => Some((first, new)),
                word if word == old_kind && old_kind != new_kind => Some((first, new_kind)),
                _ => None,
            });
            let replaced = || retyped.into_iter().chain([(at, new)]);
            let mut edits = Vec::from_iter(imports(text, replaced().map(|(_, class)| class)));
            edits.extend(replaced().map(|(at, class)| Edit::replace(tokens.spans[at], class)));
            let cost = OTHER_CLASS + if old_kind == new_kind { 0 } else { OTHER_KIND };
            let sentence = format!("Make `{name}` a `{new}` in place of a `{old}`.").replace("a `Array", "an `Array");
            let step = Step::new(file, edits, sentence, "A collection is of the wrong class.", cost);
            changes.push(Change { name: name.into(), step });
        }
    }
    changes
}

/// A file that imports classes of `java.util` one by one gets those that it lacks.
fn imports<'c>(text: &str, classes: impl Iterator<Item = &'c str>) -> Option<Edit> {
    let first = text.find("import java.util.").filter(|_| !text.contains("import java.util.*;"))?;
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let lines = std::collections::BTreeSet::from_iter(classes.map(|class| format!("import java.util.{class};")));
    let missing = String::from_iter(lines.into_iter().filter(|line| !text.contains(line)).map(|line| line + line_end));
    (!missing.is_empty()).then(|| Edit::insert(first as u32, missing))
}
