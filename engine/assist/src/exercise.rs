//! Completes a `class Solution` from a practice site, which leaves out its imports and the nodes of lists and trees.

use std::collections::BTreeSet;

use darn_text::{Edit, apply_edits};

use crate::tokens::Tokens;
use crate::{Assistant, Query, classes};

const NODES: [(&str, &str); 2] =
    [("ListNode", include_str!("../java/ListNode.java")), ("TreeNode", include_str!("../java/TreeNode.java"))];

/// `None` if the file declares no `Solution`, or lacks nothing.
pub fn completed(assistant: &Assistant, query: &Query) -> Option<String> {
    let text = &*query.file.text;
    let tokens = Tokens::of(text);
    let names_after = |is_wanted: fn(&str) -> bool| -> BTreeSet<&str> {
        (0..tokens.spans.len()).filter(|&it| is_wanted(tokens.before(it, 1))).map(|it| tokens.get(it)).collect()
    };
    let declared = names_after(|before| matches!(before, "class" | "interface" | "enum" | "record"));
    if !declared.contains("Solution") {
        return None;
    }
    let missing = &names_after(|before| before != ".") - &declared;
    let missing = classes::not_in_scope(assistant, query, missing);
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut edits = Vec::new();
    let imports = classes::likely_imports(assistant, &missing);
    if !imports.is_empty() {
        edits.push(assistant.program.import(query.id, &imports.join(&format!(";{line_end}import "))));
    }
    let end = text.trim_end().len() as u32;
    for (_, node) in NODES.iter().filter(|(name, _)| missing.contains(name)) {
        edits.push(Edit::insert(end, format!("\n\n{}", node.trim_end()).replace('\n', line_end)));
    }
    (!edits.is_empty()).then(|| apply_edits(text, &edits))
}
